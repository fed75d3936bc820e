// What the page "Will my money last?" and the set-up form share in asking that.

/** @import { Answer } from "../api.js" */
/** @import { Setup } from "../types.js" */
/** @import { Trip, TripQuestion } from "./types.js" */
import { useSolved } from "../api.js";
import { read, write } from "../storage.js";
import { percent, t } from "../text.js";
import { useRef, useUnchanged } from "../ui.js";

const PAUSE_MS = 300;

/** The players at a family's table, in a game where their number matters. */
export const PARTY = 5;

export const USUAL = {
  bankroll: "500",
  bet: "25",
  hours: "3",
  rounds: "100",
  unit: /** @type {"hours" | "rounds"} */ ("hours"),
  goal: "",
  progression: "flat",
  /** By preset. */
  seating: /** @type {Record<string, Setup["table"]>} */ ({}),
};

/** What was last typed on the page. */
export const keptFields = () => ({ ...USUAL, ...read("trip", {}) });

/** @param {Partial<typeof USUAL>} fields */
export const keepFields = (fields) => write("trip", fields);

/** @param {number} share Rounding must not make it look impossible, or certain. */
export const chance = (share) =>
  share < 0.01 ? `< ${percent(0.01, 0)}` : share > 0.99 ? `> ${percent(0.99, 0)}` : percent(share, 0);

/** @param {number} share As `chance`, for a sentence. */
export function chanceInWords(share) {
  if (share < 0.01) return t("trip.under", { chance: percent(0.01, 0) });
  return share > 0.99 ? t("trip.over", { chance: percent(0.99, 0) }) : chance(share);
}

/**
 * Asks once typing pauses. `shown` is the last answer with its question, which stays up while the next is awaited.
 * @param {TripQuestion | null} question
 * @param {boolean} [held] Whether to put off asking, as another answer comes first.
 * @returns {Answer<Trip> & { shown?: { trip: Trip, question: TripQuestion } }}
 */
export function useTrip(question, held) {
  const paused = useUnchanged(JSON.stringify(question), PAUSE_MS);
  const answer = useSolved(question && paused && !held ? "/trip" : null, question ?? {}, true);
  const shown = useRef(/** @type {{ trip: Trip, question: TripQuestion } | undefined} */ (undefined));
  if (answer.error || !question) shown.current = undefined;
  else if (answer.value) shown.current = { trip: answer.value, question };
  return { ...answer, shown: shown.current };
}
