// My bets, and what they win and risk, beside the other ramp that I could choose.

import { percent, say, signedCount, t } from "../../../text.js";
import { classes, html } from "../../../ui.js";
import { Betting, betCountName, Card, exactPercent } from "./parts.js";
/** @import { Plan, Ramp, Step, TabProps } from "./types.js" */
import { betText } from "./practice.js";

/**
 * `name` is null where there is no choice to make.
 * @typedef {{ name: string | null, chosen: boolean, steps: Plan["bets"], ramp?: Ramp }} Column
 */

const LEAST_RISK = 1e-6;
/** @type {Step} A plan that bets 1 at every count has no steps. */
const UNIT = { count: 0, bet: 100 };

/** @param {Step} step */
const staked = ({ bet, boxes = 1 }) => bet * boxes;

/** @param {number} risk Small ones have more decimals, so that two can be compared, and none reads as no risk. */
const riskText = (risk) => (risk < LEAST_RISK ? `<${percent(LEAST_RISK, 4)}` : percent(risk, risk < 0.0005 ? 4 : 2));

/** @param {number} risk As `riskText`, for a sentence. */
const riskInWords = (risk) =>
  risk < LEAST_RISK ? t("trip.under", { chance: percent(LEAST_RISK, 4) }) : riskText(risk);

/** @type {Record<string, (figure: number) => string>} */
const FIGURES = {
  win_per_hour: say,
  deviation_per_hour: say,
  risk_of_ruin: riskText,
  hours_needed: (hours) => say(Math.round(hours)),
  score: say,
};

/** @param {TabProps & { onObjective: (objective: string) => void }} props */
export function MyBets(props) {
  const { plan, work, keepWork, onObjective } = props;
  const { ramp } = work;
  const other = ramp?.alternative;
  /** @type {Column[]} */
  const columns = [{ name: other ? ramp.objective : null, chosen: true, steps: plan.bets, ramp }];
  if (other) columns.push({ name: other.objective, chosen: false, steps: other.steps, ramp: other });
  if (other?.objective === "win") columns.reverse();
  const chooseOther = () => {
    if (!other) return;
    const alternative = /** @type {Ramp} */ ({ ...ramp, alternative: null });
    keepWork({ count: other.count, ramp: /** @type {Ramp} */ ({ ...other, alternative }) });
    onObjective(other.objective);
  };
  return html`<${Card} ...${props} title=${t("counting.bets.title")}>
    ${ramp && html`<p class="headline">${verdict(ramp)}</p>`}
    ${other && html`<${Objectives} columns=${columns} onOther=${chooseOther} />`}
    ${other === null && ramp?.beatable && ramp.safe && html`<p class="quiet">${t("counting.bets.both")}</p>`}
    <${Betting} plan=${plan} />
    ${ramp?.table_hop && ramp.beatable && ramp.leave === null && html`<p class="quiet">${t("counting.bets.stay")}</p>`}
    <div class="fields">
      <${Steps} plan=${plan} columns=${columns} />
      ${ramp ? html`<${Figures} ramp=${ramp} columns=${columns} />` : html`<p class="quiet">${t("counting.bets.no_figures")}</p>`}
    </div>
  <//>`;
}

/** @param {Ramp} ramp What fits under a field of the form. */
export function inBrief(ramp) {
  if (!ramp.beatable || !ramp.safe) return verdict(ramp);
  const { bet, boxes } = (ramp.steps ?? []).reduce((most, step) => (staked(step) > staked(most) ? step : most), UNIT);
  const figures = { win: ramp.win_per_hour, risk: riskInWords(ramp.risk_of_ruin), most: betText(bet, boxes) };
  return t("counting.bets.in_brief", figures);
}

/** @param {Ramp} ramp */
function verdict({ beatable, safe, win_per_hour, risk, bankroll_needed }) {
  const params = { win: Math.abs(win_per_hour), risk: exactPercent(risk), bankroll: Math.ceil(bankroll_needed) };
  return t(!beatable ? "counting.bets.unbeatable" : safe ? "counting.bets.wins" : "counting.bets.unsafe", params);
}

/** @param {{ columns: Required<Column>[], onOther: () => void }} props */
const Objectives = ({
  columns,
  onOther,
}) => html`<div class="objectives" role="radiogroup" aria-label=${t("counting.bets.choose")}>
  ${columns.map(
    ({ name, chosen, ramp }) => html`<label key=${name} class=${classes("hstack objective", chosen && "chosen")}>
    <input type="radio" name="objective" checked=${chosen} onChange=${onOther} />
    <span class="words">
      <b>${t(`counting.objective.${name}`)}</b>
      <small>${t("counting.objective.figures", { win: ramp.win_per_hour, risk: riskInWords(ramp.risk_of_ruin) })}</small>
      <small>${t(`counting.objective.${name}_help`)}</small>
    </span>
  </label>`,
  )}
</div>`;

/** @param {Column} column */
const look = ({ chosen }) => (chosen ? "chosen" : "other");

/** @param {Column} column */
const heading = (column) =>
  html`<th scope="col" class=${look(column)}>${t(column.name ? `counting.objective.${column.name}` : "counting.bets.bet")}</th>`;

/** @param {{ plan: Plan, columns: Column[] }} props A row for each run of counts over which no bet changes. */
function Steps({ plan, columns }) {
  const borders = [...new Set(columns.flatMap(({ steps }) => steps.slice(1).map(({ count }) => count)))];
  const starts = [-Infinity, ...borders.sort((a, b) => a - b)];
  const most = Math.max(...columns.flatMap(({ steps }) => steps.map(staked)));
  /** @param {number} place */
  const counts = (place) => {
    const [least, next] = [starts[place], starts[place + 1]];
    if (next === undefined)
      return place ? t("counting.bets.or_more", { count: signedCount(least) }) : t("counting.bets.any");
    if (!place) return t("counting.bets.or_less", { count: signedCount(next - 1) });
    const range = { least: signedCount(least), most: signedCount(next - 1) };
    return next - 1 === least ? range.least : t("counting.bets.between", range);
  };
  /** @type {(column: Column, least: number) => unknown} */
  const cell = (column, least) => {
    const step = column.steps.filter(({ count }) => count <= least).pop() ?? column.steps[0] ?? UNIT;
    return html`<td class=${look(column)}>
      <span class="bar-cell"><span><i style=${{ width: `${100 * Math.min(1, staked(step) / most)}%` }}></i></span><b>${betText(step.bet, step.boxes)}</b></span>
    </td>`;
  };
  const several = columns.some(({ steps }) => steps.some(({ boxes = 1 }) => boxes > 1));
  return html`<table class=${classes("figures steps", columns.length > 1 && "compared", several && "several-boxes")}>
    <thead><tr><th scope="col">${betCountName(plan)}</th>${columns.map(heading)}</tr></thead>
    <tbody>${starts.map(
      (least, place) =>
        html`<tr><th scope="row">${counts(place)}</th>${columns.map((column) => cell(column, least))}</tr>`,
    )}</tbody>
    ${several && html`<caption class="quiet">${t("counting.bets.boxes")}</caption>`}
  </table>`;
}

/** @param {{ ramp: Ramp, columns: Required<Column>[] }} props `ramp` is the chosen one. */
function Figures({ ramp, columns }) {
  const { bankroll, rounds_per_hour: pace, rounds, others, hops_per_hour: hops, hop_minutes: minutes } = ramp;
  const basis = [
    t("counting.bets.basis", { bankroll, pace, rounds }),
    others > 0 && t("counting.bets.others", { others }),
    hops > 0 && t("counting.bets.hops", { hops: +hops.toFixed(1), minutes }),
  ];
  const limits = { least: ramp.min_bet, most: ramp.max_bet };
  /** @type {(column: Required<Column>, name: string) => unknown} */
  const cell = (column, name) => {
    const [figure, error] = [column.ramp[name], column.ramp[`${name}_error`]];
    const text = FIGURES[name];
    return html`<td class=${look(column)}>${figure === null ? "–" : html`<b>${text(figure)}</b> <small>± ${text(error)}</small>`}</td>`;
  };
  return html`<div>
    <table class=${classes("figures", columns.length > 1 && "compared")}>
      ${columns.length > 1 && html`<thead><tr><td></td>${columns.map(heading)}</tr></thead>`}
      <tbody>${Object.keys(FIGURES)
        .filter((name) => ramp[name] !== null)
        .map(
          (name) =>
            html`<tr><th scope="row">${t(`counting.bets.${name}`)}</th>${columns.map((column) => cell(column, name))}</tr>`,
        )}</tbody>
    </table>
    ${
      !!ramp.best_score &&
      html`<p class="game-score">
      <b>${t("counting.bets.best_score", { score: ramp.best_score })}</b> <small>± ${say(ramp.best_score_error)}</small>
      <span class="quiet">${t("counting.bets.best_score_help", limits)}</span>
    </p>`
    }
    <p class="quiet">${basis.filter(Boolean).join(" ")}</p>
  </div>`;
}
