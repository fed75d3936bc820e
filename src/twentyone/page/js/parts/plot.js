// The axes for chips won and lost, round by round.

import { chips, signed, t } from "../text.js";
import { html } from "../ui.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 190, 54, 10, 10, 26];

/** @param {number} span A round step that cuts the span into about four. */
export function roundStep(span) {
  const power = 10 ** Math.floor(Math.log10(span / 4));
  return power * ([1, 2, 5, 10].find((factor) => power * factor >= span / 4) ?? 10);
}

/**
 * @param {object} props
 * @param {string} props.label
 * @param {number} props.rounds
 * @param {number[]} props.values All that must fit.
 * @param {(point: (round: number, value: number) => string) => unknown} props.draw `point` gives "x,y".
 */
export function Plot({ label, rounds, values, draw }) {
  const step = roundStep(Math.max(400, Math.max(...values) - Math.min(...values)));
  const low = Math.floor(Math.min(-1, ...values) / step) * step;
  const high = Math.ceil(Math.max(1, ...values) / step) * step;
  const x = (/** @type {number} */ round) => LEFT + (round / rounds) * (WIDTH - LEFT - RIGHT);
  const y = (/** @type {number} */ value) => TOP + ((high - value) / (high - low)) * (HEIGHT - TOP - BOTTOM);
  const levels = Array.from({ length: Math.round((high - low) / step) + 1 }, (_, index) => low + index * step);
  return html`<svg class="graph" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${label}>
    ${levels.map(
      (level) => html`<path class=${level ? "level" : "level zero"} d="M${LEFT} ${y(level)}H${WIDTH - RIGHT}" />
      <text x=${LEFT - 6} y=${y(level)} dy=".35em" text-anchor="end">${level ? signed(level) : chips(0)}</text>`,
    )}
    <text x=${LEFT} y=${HEIGHT - 6}>${t("page.ledger.start")}</text>
    <text x=${WIDTH - RIGHT} y=${HEIGHT - 6} text-anchor="end">${t("page.round", { number: rounds })}</text>
    ${draw((round, value) => `${x(round)},${y(value)}`)}
  </svg>`;
}
