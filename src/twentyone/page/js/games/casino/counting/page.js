// The counting page: choose rules and a system, find their indices and bets, and practise them.

/** @import { Answer } from "../../../api.js" */
/** @import { BodyProps } from "../../../learn/study.js" */
/** @import { RulesQuery } from "../../../learn/types.js" */
/** @import { Preset } from "../../../types.js" */
/** @import { Plan, Ramp, System, TabProps, Work } from "./types.js" */
import { ask, useAnswer, useSolved } from "../../../api.js";
import { rulesInWords } from "../../../learn/setting.js";
import { Study } from "../../../learn/study.js";
import { Waiting } from "../../../learn/waiting.js";
import { say, t } from "../../../text.js";
import { html, useEffect, useRef } from "../../../ui.js";
import { Bets } from "./bets.js";
import { FIRST_CHOICE, planName, SystemChoice, shareDealt, startOf } from "./choice.js";
import { Drills } from "./drills.js";
import { Indices } from "./indices.js";
import { useKept } from "./kept.js";
import { useOpening } from "./opening.js";
import { Betting, exactPercent, Tags } from "./parts.js";
import { useSearches } from "./searches.js";
import { SitDown } from "./sit-down.js";

/** @type {Record<string, unknown>} */
const TABS = { indices: Indices, bets: Bets, drills: Drills, table: SitDown };

const COUNTABLE = {
  fits: (/** @type {{ countable: boolean }} */ preset) => preset.countable,
  refusal: "refusal.counting.game",
};

export const Page = () =>
  html`<${Study} title=${t("counting.title")} body=${Counting} keepsProgress only=${COUNTABLE} />`;

/** @param {BodyProps} props */
function Counting(props) {
  /** @type {Answer<System[]>} */
  const answer = useAnswer(() => ask(`/counting/systems?rules=${props.preset.name}`), []);
  return answer.value ? html`<${Plans} ...${props} systems=${answer.value} />` : html`<${Waiting} answer=${answer} />`;
}

/** @param {BodyProps & { systems: System[] }} props */
function Plans(props) {
  const { query, preset, systems } = props;
  const [choice, choose] = useKept("choice", FIRST_CHOICE);
  const { openings, open, report } = useOpening({ ...props, choice, choose });
  const name = query && planName(query, choice, systems);
  return html`<${SystemChoice} systems=${systems} choice=${choice} choose=${choose} onFile=${open} />
    ${report}
    ${
      name &&
      html`<${Tabs} key="${openings} ${name}" ...${{ name, query, preset }} start=${startOf(choice, systems)}
      penetration=${shareDealt(choice)} tab=${choice.tab} openTab=${(/** @type {string} */ tab) => choose({ tab })} />`
    }`;
}

/** @param {Pick<TabProps, "name" | "penetration" | "openTab"> & { query: RulesQuery, preset: Preset, start: string, tab: string }} props */
function Tabs({ name, query, preset, start, penetration, tab, openTab }) {
  const [work, keep] = useKept(`work.${name}`, /** @type {Work} */ ({ count: start }));
  const asked = { rules: query.rules, set: query.set, penetration, count: work.count };
  const { answers, ...searches } = useSearches(asked, work, keep, tab);
  const last = useRef(/** @type {Plan | undefined} */ (undefined));
  // A ramp brings all that it changes on its own tab, so that tab need not wait for the plan at each new one.
  const ramp = tab === "bets" && last.current && work.ramp?.betting && work.ramp;
  /** @type {Answer<Plan>} */
  const described = useSolved(ramp ? null : "/counting/plan", ramp ? undefined : asked);
  last.current = described.value ?? last.current;
  const plan = ramp && last.current ? withRamp(last.current, ramp) : described.value;

  const bar = useRef(/** @type {HTMLElement | null} */ (null));
  const first = useRef(`${tab} ${answers}`);
  // On a phone, the choices above fill the screen.
  useEffect(() => {
    if (!bar.current || first.current === `${tab} ${answers}`) return;
    first.current = "";
    bar.current.scrollIntoView();
  }, [tab, answers, !plan]);
  if (!plan) return html`<div class="panel awaited"><${Waiting} answer=${described} /></div>`;
  const dealt = t("counting.filled", { field: t("counting.field.penetration"), value: 100 * penetration });
  /** @type {TabProps} */
  const props = {
    ...{ name, query, penetration, plan, work, keepWork: keep, openTab, ...searches },
    game: preset.game,
    details: [
      ...rulesInWords(query, preset),
      say(plan.system),
      t("counting.plan.dealt", { percent: exactPercent(penetration) }),
    ],
  };
  return html`<section class="panel system"><p>${t("counting.plan.intro")}</p><${Tags} plan=${plan} />
      ${tab !== "bets" && html`<${Betting} plan=${plan} />`}
    </section>
    <div class="tabs" ref=${bar}>
      ${Object.keys(TABS).map(
        (each) =>
          html`<button type="button" class="toggle" aria-pressed=${tab === each} onClick=${() => openTab(each)}>${t(`counting.tab.${each}`)}</button>`,
      )}
    </div>
    ${plan.other_game && html`<p class="panel problem other-game">${t("counting.plan.other_game")}</p>`}
    ${
      plan.shuffled && ["indices", "bets"].includes(tab)
        ? html`<p class="panel headline">${t("refusal.counting.shallow", { penetration: dealt })}</p>`
        : html`<${TABS[tab]} ...${props} />`
    }`;
}

/** @type {(plan: Plan, ramp: Ramp) => Plan} */
const withRamp = (plan, { steps, betting, count, side_count }) => ({
  ...plan,
  ...{ bets: steps, betting: betting ?? [], file: count, side_count: !!side_count, other_game: false },
});
