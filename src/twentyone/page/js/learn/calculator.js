// Any hand, tapped in card by card, and what each move is worth.

/** @import { Answer } from "../api.js" */
/** @import { Game } from "../games/types.js" */
/** @import { RulesQuery, Hint } from "./types.js" */
import { useSolved } from "../api.js";
import { Fan } from "../art/cards.js";
import { IconButton } from "../art/icons.js";
import { Pending } from "../parts/sheet.js";
import { chips, say, t } from "../text.js";
import { html, useState } from "../ui.js";
import { rankKeys, Values, withSuits } from "./spot.js";
import { Waiting } from "./waiting.js";

const MOST_CARDS = 20;

/** @param {{ query: RulesQuery | null, game: Game }} props */
export function Calculator({ query, game }) {
  const [hand, setHand] = useState(["T", "6"]);
  const { controls, fields } = game.useOpponent(query);
  const question = { ...query, hand: hand.join(" "), ...fields };
  /** @type {Answer<Hint>} */
  const answer = useSolved(hand.length < 2 || !query ? null : "/advice", question);
  const hint = answer.value;

  return html`<div class="calculator stack">
    ${controls}
    <div class="hstack held">
      <${Fan} cards=${withSuits(hand)} />
      <span class="words"><small>${t("page.odds.my_cards")}</small><b>${hint && say(hint.spot.hand)}</b></span>
      <${IconButton} icon="undo" label=${t("page.odds.take_back")} onClick=${() => setHand(hand.slice(0, -1))} />
      <${IconButton} icon="close" label=${t("page.odds.clear")} onClick=${() => setHand([])} />
    </div>
    ${rankKeys(t("page.odds.my_cards"), (rank) => setHand([...hand, rank].slice(0, MOST_CARDS)))}
    <div class="answer" aria-live="polite">
      ${
        hint
          ? html`<${Advice} game=${game} hint=${hint} />`
          : hand.length < 2
            ? html`<${Pending} waiting=${t("page.odds.tap_cards")} />`
            : html`<${Waiting} answer=${answer} />`
      }
    </div>
  </div>`;
}

/** @param {{ game: Game, hint: Hint }} props */
const Advice = ({ game, hint }) =>
  html`${
    hint.earlier &&
    html`<h3>${t(`page.chart.${hint.earlier.spot.kind}`)}</h3><${Values} game=${game} hint=${hint.earlier} /><h3>${t("page.odds.later")}</h3>`
  }
    <${Values} game=${game} hint=${hint} />
    ${hint.cases.map((each) => html`<h3>${say(each.title)}</h3><${Values} game=${game} hint=${each.hint} />`)}
    <p class="quiet">${t("page.coach.worth", { stake: chips(hint.spot.stake) })}</p>`;
