// Finding the bet for each count.

/** @import { Ramp, TabProps } from "./types.js" */
import { Icon } from "../../../art/icons.js";
import { host } from "../../../host/index.js";
import { Waiting } from "../../../learn/waiting.js";
import { submitting } from "../../../parts/controls.js";
import { t } from "../../../text.js";
import { classes, html, useState } from "../../../ui.js";
import { useFollowing } from "./following.js";
import { PlaysToLearn, usePlaysToLearn } from "./indices.js";
import { useKept } from "./kept.js";
import { BOXES, DecimalSetting, NumberSetting, SwitchSetting } from "./parts.js";
import { inBrief, MyBets } from "./ramps.js";

const FIRST = {
  ...{ bankroll: 20_000, min_bet: 10, max_bet: 200, chip: 5, risk: 5, rounds_per_hour: 100 },
  ...{ others: 0, hop_minutes: 5, sit_out: false, objective: "win" },
};
const CHIPS = { least: 1, most: 100_000, step: 0.01 };
/** @type {Record<string, object>} The server checks them against each other. Any other field is a switch. */
const RANGES = {
  bankroll: { ...CHIPS, most: 100_000_000 },
  min_bet: CHIPS,
  max_bet: CHIPS,
  chip: { ...CHIPS, least: 0.01 },
  risk: { least: 0.01, most: 99.9 },
  rounds_per_hour: { least: 1, most: 10_000 },
  others: { least: 0, most: BOXES - 1 },
  boxes: { least: 1, most: BOXES },
  hop_minutes: { least: 0, most: 60 },
};

/** @param {TabProps} props */
export function Bets(props) {
  const { plan, work, keepWork, find, searching } = props;
  const [{ objective, ...limits }, keep] = useKept("limits", FIRST);
  const [top, setTop] = usePlaysToLearn();
  // Plays that were picked at a flat bet are not the best at any ramp.
  const withPlays = work.withPlays ?? !!work.indices?.flat;
  // These are written in a plan's file, so each plan has its own.
  const ofPlan = {
    boxes: work.boxes ?? Math.max(1, ...plan.bets.map(({ boxes = 1 }) => boxes)),
    side_count: work.side_count ?? plan.side_count,
    table_hop: work.table_hop ?? plan.hops,
  };
  /** @type {Record<string, any>} */
  const values = { ...limits, ...ofPlan };
  const question = { ...values, risk: limits.risk / 100 };
  const { beside, setEdited, stale, answer } = useFollowing(props, question, objective);
  const [unfolded] = useState(limits.others > 0 || ofPlan.boxes > 1 || ofPlan.side_count || ofPlan.table_hop);
  const search = () => {
    setEdited("");
    keepWork({ withPlays, ...ofPlan });
    find("ramp", { ...question, objective, ...(withPlays && { top }) });
  };

  /** @param {string} key */
  const field = (key) => {
    const name = key.replace(/_/g, "-");
    const onChange = (/** @type {number | boolean | ""} */ value) => {
      if (value === "") return;
      (key in ofPlan ? keepWork : keep)({ [key]: value });
      setEdited(key);
    };
    const Field = ["others", "boxes"].includes(key) ? NumberSetting : key in RANGES ? DecimalSetting : SwitchSetting;
    const outcome = () =>
      answer.error
        ? html`<${Waiting} answer=${answer} />`
        : html`<p class=${classes("in-brief", stale && "stale")} role="status" aria-busy=${stale}>${inBrief(/** @type {Ramp} */ (work.ramp))}</p>`;
    return html`<div key=${key} data-field=${key}>
      <${Field} name=${name} value=${values[key]} ...${RANGES[key]} onChange=${onChange} />${beside === key && outcome()}
    </div>`;
  };
  const found =
    (work.ramp || plan.bets.length + plan.betting.length > 0) &&
    html`<${MyBets} ...${props} onObjective=${(/** @type {string} */ objective) => keep({ objective })} />`;
  if (!host.simulates) return html`${found}<p class="panel">${t("app.needs_laptop")}</p>`;
  return html`${found}
    <form class="panel finder setup" onSubmit=${submitting(search)}>
      <p>${t("counting.bets.intro")}</p>
      <div class="fields">
        ${["bankroll", "min_bet", "max_bet", "chip", "risk", "rounds_per_hour", "sit_out"].map(field)}
        <${SwitchSetting} name="with-plays" value=${withPlays} onChange=${(/** @type {boolean} */ withPlays) => keepWork({ withPlays })} />
        ${withPlays && html`<${PlaysToLearn} value=${top} onChange=${setTop} />`}
      </div>
      <details open=${unfolded}>
        <summary class="hstack"><h2>${t("counting.bets.real_table")}</h2><${Icon} name="next" /></summary>
        <div class="fields">
          ${["others", "boxes"].map(field)}
          ${plan.tags.A !== plan.tags.T && field("side_count")}
          ${field("table_hop")}
          ${ofPlan.table_hop && field("hop_minutes")}
        </div>
      </details>
      <button class="primary">${t("counting.bets.find")}</button>
      ${searching("ramp")}
    </form>`;
}
