// Whether a drill's answer is right. A chart goes by totals, so the exact cards may make an exception to it.

/** @import { Game } from "../games/types.js" */
/** @import { Cell, Hint, ValuedMove } from "./types.js" */
import { chips, t } from "../text.js";

/** @type {(cell: Cell, hint: Hint) => ValuedMove[]} The moves of a mix, or else the first that is allowed. */
function chartMoves(cell, hint) {
  const allowed = cell.moves.flatMap((verb) => hint.moves.filter((move) => move.verb === verb));
  return cell.share < 1 ? allowed : allowed.slice(0, 1);
}

/** @type {(game: Game, cell: Cell, hint: Hint, played: ValuedMove) => { right: boolean, headline: string, exception: string }} */
export function verdictOn(game, cell, hint, played) {
  const { kind, stake } = hint.spot;
  const printed = chartMoves(cell, hint);
  const cost = (/** @type {ValuedMove} */ move) => chips(Math.max(1, move.cost));
  const right = !played.cost || printed.includes(played);
  const headline = !right
    ? t("page.drills.costs", { cost: cost(played), stake: chips(stake) })
    : t(played.cost ? "page.drills.right_by_chart" : "page.drills.right");
  const chart = printed.includes(played) ? played : printed[0];
  const exception = chart?.cost
    ? t("page.drills.exception", {
        chart: game.moveName(chart, kind),
        best: game.moveName(hint.moves[0], kind),
        cost: cost(chart),
      })
    : "";
  return { right, headline, exception };
}
