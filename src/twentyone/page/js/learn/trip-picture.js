// A hundred evenings: how their chips spread over time, and a dot where each one ends.

/** @import { Trip, TripEnd, TripQuestion } from "./types.js" */
import { roundStep } from "../parts/plot.js";
import { chips, language, say, t } from "../text.js";
import { html } from "../ui.js";
import { chance } from "./trip-question.js";

const [WIDTH, HEIGHT, LEFT, RIGHT] = [340, 262, 44, 284];
/** A dot's share of the picture, and the room for a pile of them under the floor or over the goal. */
const [DOT, PILE] = [6.2, 30];

/** @param {{ trip: Trip, question: TripQuestion }} props */
export function TripPicture({ trip, question: { bankroll, goal } }) {
  const { rounds, bands, ends, evenings } = trip;
  // With a goal or a progression, every evening may be over long before its time.
  const longest = Math.max(...[...ends, ...evenings].map((each) => each.rounds));
  const last = rounds.find((round) => round >= longest) ?? longest;
  const has = (/** @type {TripEnd["end"]} */ kind) => ends.some(({ end }) => end === kind);
  const ceiling = goal ?? Infinity;
  const held = [...ends.map((each) => each.chips), ...evenings.flatMap(({ path }) => path), ...bands[5], ...bands[95]];
  const [least, most] = [
    has("broke") ? 0 : Math.max(0, Math.min(...held)),
    Math.min(ceiling, Math.max(bankroll + 1, ...held)),
  ];
  const step = roundStep(Math.max(4, most - least));
  const low = Math.floor(least / step) * step;
  const [top, floor] = [has("goal") ? PILE + 6 : 10, HEIGHT - 22 - (has("broke") ? PILE : 0)];
  const x = (/** @type {number} */ round) => LEFT + (round / last) * (RIGHT - LEFT);
  const y = (/** @type {number} */ value) =>
    floor - ((Math.min(most, Math.max(low, value)) - low) / (most - low)) * (floor - top);
  const line = (/** @type {number[]} */ values, until = last) =>
    values.flatMap((each, place) => (place && rounds[place - 1] >= until ? [] : `${x(rounds[place])},${y(each)}`));
  /** @type {(under: number[], over: number[]) => unknown} */
  const band = (under, over) =>
    html`<polygon class="band" points=${[...line(under), ...line(over).reverse()].join(" ")} />`;
  const levels = Array.from({ length: Math.floor((most - low) / step) + 1 }, (_, index) => low + index * step);
  const short = new Intl.NumberFormat(
    language.get(),
    most >= 1e7 ? { notation: "compact", maximumSignificantDigits: 4 } : {},
  );

  // An evening that ends early is piled at its time, and any other at its chips, with winners above the start.
  const start = y(bankroll);
  const places = ends.map(({ end, rounds, chips }) => {
    if (end === "broke" || end === "goal") return Math.round(x(rounds) / (2 * DOT)) * 2 * DOT;
    return start + (end === "up" ? -DOT : DOT) * (Math.floor(Math.abs(y(chips) - start) / DOT) + 0.5);
  });
  const piles = ends.map(({ end }, at) => end + places[at]);
  const count = (/** @type {number} */ at, before = ends.length) =>
    piles.slice(0, before).filter((pile) => pile === piles[at]).length;
  const dots = ends.map(({ end }, at) => {
    const early = end === "broke" || end === "goal";
    const out = DOT * 0.8 + count(at, at) * Math.min(DOT, ((early ? PILE : WIDTH - RIGHT) - DOT) / count(at));
    const [cx, cy] = early ? [places[at], end === "broke" ? floor + out : top - out] : [RIGHT + out, places[at]];
    return html`<circle class=${`end-${end}`} cx=${cx} cy=${cy} r="2.6" />`;
  });

  const shares = {
    ...(goal && { goal: trip.reached_goal }),
    up: trip.ahead - trip.reached_goal,
    down: 1 - trip.ahead - trip.broke,
    broke: trip.broke,
  };
  // Where many go broke, a range from 0 would hide that.
  const range = t(trip.broke < 0.05 ? "trip.range" : "trip.ceiling", {
    low: chips(Math.max(0, bands[5][rounds.length - 1])),
    high: chips(Math.max(0, bands[95][rounds.length - 1])),
  });
  return html`<h2>${t("trip.picture")}</h2>
    <svg class="graph" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${range}>
      ${levels.map(
        (level) => html`<path class="level" d="M${LEFT} ${y(level)}H${RIGHT}" />
        <text x=${LEFT - 5} y=${y(level)} dy=".35em" text-anchor="end">${short.format(level / 100)}</text>`,
      )}
      ${band(bands[5], bands[95])}${band(bands[25], bands[75])}
      ${evenings.map(({ end, path, rounds }) => html`<polyline class=${`end-${end}`} points=${line(path, rounds).join(" ")} />`)}
      <path class="start" d="M${LEFT} ${start}H${WIDTH}" />
      ${!low && html`<path class="limit end-broke" d="M${LEFT} ${floor}H${RIGHT}" />`}
      ${most === goal && html`<path class="limit end-goal" d="M${LEFT} ${top}H${RIGHT}" />`}
      ${dots}
      <text x=${LEFT} y=${HEIGHT - 4}>${t("page.ledger.start")}</text>
      ${last % 2 === 0 && html`<text x=${x(last / 2)} y=${HEIGHT - 4} text-anchor="middle">${say(last / 2)}</text>`}
      <text x=${RIGHT} y=${HEIGHT - 4} text-anchor="middle">${t("page.round", { number: last })}</text>
    </svg>
    <ul class="legend">
      ${Object.entries(shares).map(([end, share]) => html`<li><i class=${`end-${end}`}></i>${t(`trip.end.${end}`)}<b>${chance(share)}</b></li>`)}
    </ul>
    <p>${range}</p>
    <p class="quiet">${t("trip.how_to_read")}</p>`;
}
