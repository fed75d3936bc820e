// A view arrives whole. This lets its cards out one at a time, and holds back what they decide.

/** @import { Round, View } from "../types.js" */
import { lessMotion, useEffect, useRef, useState } from "../ui.js";
import { banLuckHands, roundNumber } from "./facts.js";

export const FLIGHT_MS = 300;
const WHOLE_DEAL_MS = 1400;
const CARD_MS = 140;
const DEALER_DRAW_MS = 600;

/** @type {(round: Round, order: number) => number} */
function pauseBefore(round, order) {
  const hands = round.game === "casino" ? round.boxes.length + 1 : banLuckHands(round).length;
  if (round.game === "casino" && round.phase === "over") {
    if (round.dealer.cards.slice(1).some((card) => card.order === order)) return DEALER_DRAW_MS;
  }
  return order <= 2 * hands ? Math.min(CARD_MS, WHOLE_DEAL_MS / (2 * hands)) : CARD_MS / 2;
}

/** @param {View} view */
export function useDealing(view) {
  const { round } = view;
  const number = roundNumber(view);
  const dealt = round?.dealt ?? 0;
  const [progress, setProgress] = useState({ number, shown: dealt, landed: dealt });
  const atOnce = lessMotion() || document.hidden;
  const { shown, landed } = atOnce
    ? { shown: dealt, landed: dealt }
    : progress.number === number
      ? progress
      : { shown: 0, landed: 0 };
  const dealing = landed < dealt;

  useEffect(() => {
    if (atOnce) setProgress({ number, shown, landed });
    if (!round || !dealing) return;
    const [next, wait] =
      shown < dealt
        ? [{ number, shown: shown + 1, landed }, pauseBefore(round, shown + 1)]
        : [{ number, shown, landed: shown }, FLIGHT_MS];
    const timer = setTimeout(() => setProgress(next), wait);
    return () => clearTimeout(timer);
  }, [number, dealt, shown, dealing, atOnce]);

  const calm = useRef(view);
  if (!dealing) calm.current = view;
  return { shown, dealing, calm: calm.current };
}
