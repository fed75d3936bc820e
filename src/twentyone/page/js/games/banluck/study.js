// Ban-Luck on the odds and drills pages.

/** @import { RulesQuery, Spot } from "../../learn/types.js" */
/** @import { Game } from "../types.js" */
import { Setting, typed } from "../../parts/controls.js";
import { t } from "../../text.js";
import { html, useState } from "../../ui.js";

const CARD_COUNTS = [2, 3, 4, 5];

/** @param {RulesQuery | null} query A banker knows how many cards each player holds. */
function useOpponent(query) {
  const [banking, setBanking] = useState(false);
  const [counts, setCounts] = useState([2]);
  const facing = Array.from({ length: query?.players ?? 1 }, (_, seat) => counts[seat] ?? 2);
  /** @type {(held: number, seat: number) => unknown} */
  const seatRow = (held, seat) => {
    const name = t("page.odds.holds", { seat: seat + 1 });
    return html`<div class="keys counts" role="group" aria-label=${name}><span>${name}</span>
      ${CARD_COUNTS.map(
        (count) => html`<button type="button" class="toggle" aria-pressed=${held === count}
        onClick=${() => setCounts(facing.map((old, place) => (place === seat ? count : old)))}>${count}</button>`,
      )}
    </div>`;
  };
  const tab = (
    /** @type {boolean} */ bank,
  ) => html`<button type="button" class="toggle" aria-pressed=${banking === bank}
    onClick=${() => setBanking(bank)}>${t(bank ? "page.odds.as_banker" : "page.odds.as_player")}</button>`;
  const controls = html`<div class="tabs">${tab(false)}${tab(true)}</div>${banking && facing.map(seatRow)}`;
  return { controls, fields: banking ? { facing } : {} };
}

/** @type {(spot: Spot & { facing: { player: string, cards: number }[] }, madeUp?: boolean) => ReturnType<Game["spotSides"]>} */
function spotSides({ kind, facing }, madeUp) {
  const me = t(facing.length ? "page.bank.yours" : "page.you");
  if (kind === "player") return { against: [{ name: t("page.banker"), cards: [null, null] }], me };
  const nameless = madeUp && facing.length === 1 && t("page.chart.player");
  const against = facing.map(({ player, cards }) => ({ name: nameless || player, cards: Array(cards).fill(null) }));
  return { against, me };
}

/** @type {NonNullable<Game["seating"]>} Where the bank stays, a table's chips are judged by the banker's, as they swing most. */
const seating = {
  at: ({ bank_rounds }) => ({ bank_rounds, start_as: bank_rounds ? "any" : "banker" }),
  Fields({ given, usual, onChange }) {
    const choose = (/** @type {Event} */ event) =>
      onChange(typed(event) === "any" ? usual : { bank_rounds: 0, start_as: typed(event) });
    return html`<${Setting} name=${t("trip.bank.name")} help=${t("trip.bank.help")} wrapping>
      <select value=${given.start_as} onChange=${choose}>
        ${["any", "banker", "player"].map((side) => html`<option value=${side}>${t(`trip.bank.choice.${side}`)}</option>`)}
      </select>
    <//>`;
  },
  inWords: ({ start_as }, players) => t(`trip.bank.words.${start_as}`, { people: players + 1 }),
};

export const study = {
  // The banker's edge changes with the table's size, so it is also shown for a usual party.
  edgesFor: [1, 5],
  edgeCondition: (/** @type {number} */ players) =>
    t(players > 1 ? "page.edge.table_of" : "page.edge.one_on_one", { players }),
  edgeAgainst: "page.edge.banker",
  oddsNotes: () => [t("page.odds.honest_bank")],
  seating,
  useOpponent,
  spotSides,
};
