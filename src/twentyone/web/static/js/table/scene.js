// From the latest view to what this phone shows now.

/** @import { Draft, Scene, Send, View } from "../types.js" */
import { preferences } from "../storage.js";
import { useHeld, useState } from "../ui.js";
import { useDealing } from "./dealing.js";
import { isInRound, isPresent, roundNumber, seatOf } from "./facts.js";

const ONLOOKER_MS = 12_000;
/** @type {Draft} */
const NO_DRAFT = { bets: [], box: null, pairs: false };

/** @type {(view: View, send: Send, openSheet: Scene["openSheet"]) => Scene} */
export function useScene(view, send, openSheet) {
  const { shown, dealing, calm } = useDealing(view);
  const { table } = calm;
  const seat = seatOf(table, calm.you?.name);
  const me = seat && isPresent(seat) ? seat : null;
  const number = roundNumber(view);
  const played = isInRound(view.round, me?.name);

  // A finished round stays on the felt until I move on; for an onlooker, until others have.
  const [cleared, setCleared] = useState(view.table.phase === "betting" && !played ? number : 0);
  const lingered = useHeld(`${number} ${table.phase}`, ONLOOKER_MS);
  const othersMovedOn = lingered && table.seats.some((other) => other.ready && !other.bot);
  const done = cleared === number || me?.ready || (!played && othersMovedOn) || view.round?.game !== table.game;
  const round = table.phase !== "playing" && !dealing && done ? null : view.round;

  const draftKey = `${table.number} ${JSON.stringify(table.setup)}`;
  const [drafted, setDrafted] = useState({ key: draftKey, draft: NO_DRAFT });
  const [peeking, setPeeking] = useState(false);
  const { peek } = preferences.use();

  return {
    view,
    calm,
    shown,
    dealing,
    round,
    results: round && roundNumber(calm) === number ? (calm.round?.results ?? []) : [],
    me,
    covered: peek && !peeking && round?.game === "banluck",
    draft: drafted.key === draftKey ? drafted.draft : NO_DRAFT,
    setDraft: (draft) => setDrafted({ key: draftKey, draft }),
    clearFelt: () => setCleared(number),
    setPeeking,
    send,
    openSheet,
  };
}
