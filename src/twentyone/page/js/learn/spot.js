// One decision on a small felt, and what each of its moves is worth.

/** @import { Game } from "../games/types.js" */
/** @import { Hint, Spot, ValuedMove } from "./types.js" */
import { Fan, rankName } from "../art/cards.js";
import { say, signed, t, tone } from "../text.js";
import { classes, html } from "../ui.js";

/** @type {(cards: string[], first?: number) => string[]} Where suits do not matter, the cards still need one. */
export const withSuits = (cards, first = 0) =>
  cards.map((card, place) => (card[1] ? card : card + "SHCD"[(first + place) % 4]));

/** @type {(name: string, cards: (string | null)[], note?: string) => unknown} */
const side = (name, cards, note) => html`<figure>
  <${Fan} cards=${cards} />
  <figcaption>${name}${note && html`<b>${note}</b>`}</figcaption>
</figure>`;

/** @type {(label: string, press: (rank: string) => void, pressed?: string) => unknown} */
export const rankKeys = (label, press, pressed) => html`<div class="keys" role="group" aria-label=${label}>
  ${[..."A23456789T"].map(
    (rank) => html`<button type="button" class="toggle" aria-label=${rankName(rank)}
    aria-pressed=${pressed && pressed === rank} onClick=${() => press(rank)}>${rank.replace("T", "10")}</button>`,
  )}
</div>`;

/** @param {{ game: Pick<Game, "spotSides">, spot: Spot, madeUp?: boolean }} props */
export function SpotFelt({ game, spot, madeUp }) {
  const { against, me } = game.spotSides(spot, madeUp);
  return html`<div class="scrap">
    <div class=${classes("against", against.length > 1 && "many")}>${against.map(({ name, cards }) => side(name, cards))}</div>
    ${side(me, withSuits(spot.cards), say(spot.hand))}
  </div>`;
}

/** @type {(hint: Hint, move: ValuedMove) => boolean} A move that the player's own plan makes is right, whatever the values say. */
export const isRight = (hint, move) => (hint.planned ? move.share > 0 : !move.cost);

/** @param {{ game: Game, hint: Hint, played?: { verb: string, target: string | null } }} props */
export function Values({ game, hint, played }) {
  // A mixed strategy needs two different verbs: opening either of two hands is not one.
  const mixed = new Set(hint.moves.filter(({ share }) => share >= 0.005).map(({ verb }) => verb)).size > 1;
  return html`<ul class="values">
      ${hint.moves.map((move) => {
        const chosen = move.verb === played?.verb && move.target === played.target;
        const value = Math.round(move.value) || 0;
        return html`<li class=${classes(isRight(hint, move) && "best", chosen && "tried")}>
          ${game.moveName(move, hint.spot.kind)} <b class=${tone(value)}>${signed(value)}</b>
          ${mixed && move.share >= 0.005 && html`<small>${t("page.coach.share", { percent: Math.round(move.share * 100) })}</small>`}
          ${isRight(hint, move) && html`<span class="unseen">${t("page.coach.best")}</span>`}
        </li>`;
      })}
    </ul>
    <p class="because">${say(hint.reason)}</p>`;
}
