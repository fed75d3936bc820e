// Starting a practice table, with limits and chips that fit my bets.

/** @import { TabProps } from "./types.js" */
import { startTable } from "../../../lobby/new-table.js";
import { NameField, submitting } from "../../../parts/controls.js";
import { t } from "../../../text.js";
import { html } from "../../../ui.js";
import { useKept } from "./kept.js";
import { BOXES, NumberSetting } from "./parts.js";
import { QuizSetting } from "./practice.js";

const MOST_CHIPS = 1_000_000;
const TOP_BETS_IN_A_STACK = 50;

/** @param {TabProps["plan"]} plan */
const mostBoxes = (plan) => Math.max(1, ...plan.bets.map(({ boxes = 1 }) => boxes));

/** @type {(props: TabProps) => Record<string, number>} */
function limitsFor({ plan }) {
  const bets = plan.bets.map(({ bet }) => bet / 100).filter(Boolean);
  if (!bets.length) return {};
  const max_bet = Math.ceil(Math.max(...bets));
  return {
    min_bet: Math.floor(Math.min(...bets)),
    max_bet,
    starting_chips: Math.min(MOST_CHIPS, TOP_BETS_IN_A_STACK * max_bet * mostBoxes(plan)),
  };
}

/** @param {TabProps} props */
export function SitDown(props) {
  const { query, penetration, plan, work } = props;
  const [kept, keep] = useKept("table", { bots: 2 });
  const mostBots = BOXES - mostBoxes(plan);
  const bots = kept.bots && Math.min(kept.bots, mostBots);
  const table = { penetration: Math.round(100 * penetration), ...limitsFor(props) };
  const setup = { rules: query.rules, set: query.set, table, count: work.count };
  return html`<form class="panel finder" onSubmit=${submitting(() => startTable(setup, bots, "/practices"))}>
    <p>${t("counting.table.intro")}</p>
    ${!plan.plays.length && html`<p class="quiet">${t("counting.table.no_indices")}</p>`}
    ${!plan.bets.length && html`<p class="quiet">${t("counting.table.no_bets")}</p>`}
    <label class="hstack lead"><b>${t("page.your_name")}</b><${NameField} required /></label>
    <${NumberSetting} name="bots" value=${bots} least=${0} most=${mostBots} onChange=${(/** @type {number} */ bots) => keep({ bots })} />
    ${!bots && (plan.hops || plan.bets.some(({ bet }) => !bet)) && html`<p class="quiet">${t("counting.table.needs_bot")}</p>`}
    <${QuizSetting} />
    <button class="primary">${t("counting.table.sit")}</button>
  </form>`;
}
