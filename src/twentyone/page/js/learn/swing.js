// How a player's chips may swing over an evening, and where they drift over many.

/** @import { Answer } from "../api.js" */
/** @import { RulesQuery, Swing } from "./types.js" */
import { useSolved } from "../api.js";
import { Plot } from "../parts/plot.js";
import { chips, say, signed, t, tone } from "../text.js";
import { html } from "../ui.js";
import { chance } from "./trip-question.js";
import { Waiting } from "./waiting.js";

/** @param {{ query: RulesQuery }} props */
export function SwingPicture({ query }) {
  /** @type {Answer<Swing>} */
  const answer = useSolved("/swing", query);
  const { value } = answer;
  if (!value) return html`<${Waiting} answer=${answer} />`;
  const { rounds, bands, evenings, outlook } = value;
  const last = rounds.length - 1;
  const summary = t("page.odds.range", {
    rounds: rounds[last],
    stake: chips(value.stake),
    low: signed(bands[5][last]),
    high: signed(bands[95][last]),
  });

  /** @param {(round: number, value: number) => string} point */
  const draw = (point) => {
    const line = (/** @type {number[]} */ values) => values.map((each, place) => point(rounds[place], each));
    /** @type {(low: number[], high: number[]) => unknown} */
    const band = (low, high) =>
      html`<polygon class="band" points=${[...line(low), ...line(high).reverse()].join(" ")} />`;
    return html`${band(bands[5], bands[95])}${band(bands[25], bands[75])}
      ${evenings.map((values, place) => html`<polyline class="evening" color=${`hsl(${200 + 70 * place} 70% 72%)`} points=${line(values).join(" ")} />`)}`;
  };
  return html`<div class="swing">
    <p>${summary}</p>
    <${Plot} label=${summary} rounds=${rounds[last]} values=${[bands[5], bands[95], ...evenings].flat()} draw=${draw} />
    <p class="quiet">${t("page.odds.bands")}</p>
    <table>
      <thead><tr>${["rounds", "ahead", "expected"].map((name) => html`<th scope="col">${t(`page.odds.outlook_${name}`)}</th>`)}</tr></thead>
      <tbody>${outlook.map(
        ({ rounds, ahead, expected }) => html`<tr>
        <td>${say(rounds)}</td><td>${chance(ahead)}</td><td class=${tone(expected)}>${signed(expected)}</td>
      </tr>`,
      )}</tbody>
    </table>
  </div>`;
}
