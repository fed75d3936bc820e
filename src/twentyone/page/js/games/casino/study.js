// Blackjack on the odds and drills pages.

/** @import { Game } from "../types.js" */
/** @import { Odds, Spot } from "../../learn/types.js" */
import { HIT_AND_STAND } from "../../dock/parts.js";
import { rankKeys, withSuits } from "../../learn/spot.js";
import { percent, t } from "../../text.js";
import { html, useState } from "../../ui.js";

export const MOVES = {
  ...HIT_AND_STAND,
  double: { shortcut: "D" },
  split: { shortcut: "P" },
  surrender: { shortcut: "U" },
  rescue: { shortcut: "R" },
  insure: { shortcut: "I" },
  decline: { shortcut: "N" },
};

/** @type {Game["moveName"]} */
export const moveName = ({ verb }, kind) => t(verb === "decline" ? `page.move.decline_${kind}` : `page.move.${verb}`);

/** @type {(field: [string, unknown]) => string[]} Each side bet on offer has a field `TITLE_ev`. */
function sideBetEdge([field, ev]) {
  if (field === "player_ev" || !field.endsWith("_ev") || typeof ev !== "number") return [];
  const params = { bet: t(`page.${field.replace(/_ev$/, "")}`), edge: percent(Math.abs(ev), 2) };
  return [t(ev < 0 ? "page.odds.side_house" : "page.odds.side_player", params)];
}

export const study = {
  edgesFor: [1],
  edgeCondition: () => t("page.edge.best_play"),
  edgeAgainst: "page.edge.house",
  oddsNotes: (/** @type {Odds} */ odds) => [
    t(odds.player_ev < 0 ? "page.odds.honest_house" : "page.odds.honest_rare"),
    ...Object.entries(odds).flatMap(sideBetEdge),
  ],
  useOpponent() {
    const [up, setUp] = useState("T");
    const label = t("page.chart.dealer");
    return { fields: { up }, controls: html`<small>${label}</small>${rankKeys(label, setUp, up)}` };
  },
  spotSides: (/** @type {Spot & { up: string }} */ { up }) => ({
    against: [{ name: t("page.dealer"), cards: withSuits([up], 3) }],
    me: t("page.you"),
  }),
};
