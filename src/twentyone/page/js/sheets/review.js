// My evening: what the game, my decisions and luck each did to my chips, and my worst moves again.

/** @import { Answer } from "../api.js" */
/** @import { Game } from "../games/types.js" */
/** @import { Mistake, Review } from "../learn/types.js" */
import { useSolved } from "../api.js";
import { GAMES } from "../games/index.js";
import { SpotFelt, Values } from "../learn/spot.js";
import { Waiting } from "../learn/waiting.js";
import { chips, signed, t, tone } from "../text.js";
import { html } from "../ui.js";
import { RoundLines } from "./history.js";

/** @param {{ code: string, game: Game }} props */
export function MyReview({ code, game }) {
  /** @type {Answer<Review>} */
  const answer = useSolved(`/tables/${code}/review`);
  const review = answer.value;
  if (!review) return html`<${Waiting} answer=${answer} />`;
  if (!review.rounds) return html`<p class="quiet">${t("page.ledger.no_rounds")}</p>`;
  const { expected, cost, luck, mistakes, decisions } = review;
  /** @type {(name: string, amount: number) => { name: string, help: string, amount: number }} */
  const part = (name, amount) => ({
    name: t(`page.review.${name}`),
    help: t(`page.review.${name}_help`, { mistakes, decisions }),
    amount,
  });
  const own = game.reviewed?.(review);
  const parts = [...(own?.parts ?? [part("expected", expected), part("cost", -cost || 0)]), part("luck", luck)];
  const widest = Math.max(1, ...parts.map(({ amount }) => Math.abs(amount)));
  return html`<div class="review">
    <p class="hstack result">${t("page.review.result", { rounds: review.rounds })} <b class=${tone(review.result)}>${signed(review.result)}</b></p>
    ${parts.map(
      ({ name, help, amount }) => html`<div class="hstack part">
      <span class="words"><b>${name}</b><small>${help}</small></span>
      <span class="meter"><i class=${tone(amount)} style=${{ width: `${(50 * Math.abs(amount)) / widest}%` }}></i></span>
      <b class=${tone(amount)}>${signed(amount)}</b>
    </div>`,
    )}
    ${own?.more}
    <h3>${t("page.review.worst")}</h3>
    ${review.worst.length ? review.worst.map(drawMistake) : html`<p class="quiet">${t("page.review.flawless")}</p>`}
  </div>`;
}

/** @param {Mistake} mistake */
const drawMistake = (mistake) => html`<section class="mistake" data-game=${mistake.end.game}>
  <h4>${t("page.review.mistake", {
    round: mistake.round,
    move: GAMES[mistake.end.game].moveName(mistake, mistake.hint.spot.kind),
    cost: chips(mistake.cost),
  })}</h4>
  <${SpotFelt} game=${GAMES[mistake.end.game]} spot=${mistake.hint.spot} />
  <${Values} game=${GAMES[mistake.end.game]} hint=${mistake.hint} played=${mistake} />
  <details class="past-round">
    <summary>${t("page.review.ending")}</summary>
    <${RoundLines} round=${mistake.end} />
  </details>
</section>`;
