// The felt, with the deck and whichever game is on it.

/** @import { Scene } from "../types.js" */
import { CardFace } from "../art/cards.js";
import { t } from "../text.js";
import { html, lessMotion, useEffect, useRef } from "../ui.js";
import { BanLuckFelt, bankTurn } from "./banluck.js";
import { CasinoFelt } from "./casino.js";
import { Effects } from "./effects.js";

/** @param {{ scene: Scene }} props */
export function Felt({ scene }) {
  const { casino, game, waiting } = scene.calm.table;
  const turn = bankTurn(scene);
  const felt = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    // At a table too full for the screen, follow the turn.
    const behavior = lessMotion() ? "auto" : "smooth";
    felt.current?.querySelector(".others .active")?.scrollIntoView({ block: "nearest", behavior });
  }, [waiting[0]]);
  return html`<div class="felt" ref=${felt}>
    <div class="deck">
      <span aria-hidden="true"><${CardFace} card=${null} /></span>
      ${turn && html`<small>${t("page.bank.turn_short", turn)}</small>`}
      ${casino && html`<small>${casino.shuffle_due && scene.round ? t("page.cut_card") : t("page.cards_left", { count: casino.cards_left })}</small>`}
    </div>
    <${game === "banluck" ? BanLuckFelt : CasinoFelt} scene=${scene} />
    <${Effects} scene=${scene} />
  </div>`;
}
