// Ban-Luck, as the rest of the page uses it.

import { ask, useAnswer } from "../../api.js";
/** @import { Result } from "../../types.js" */
/** @import { Game } from "../types.js" */
/** @import { BanLuckRound, Scene, SheetProps, Table } from "./types.js" */
import { addressed, HIT_AND_STAND, Status } from "../../dock/parts.js";
import { isSpecial } from "../../felt/hand.js";
import { Waiting } from "../../learn/waiting.js";
import { lazy, useLazy } from "../../parts/lazy.js";
import { BetSheet } from "../../sheets/bet.js";
import { preferences } from "../../storage.js";
import { sum } from "../../table/lookups.js";
import { say, t } from "../../text.js";
import { html } from "../../ui.js";
import { bank, GiveBankSheet, isBanker } from "./bank.js";
import { Banking, LimitSheet, OpenHandSheet, onward } from "./banker.js";
import { allHands, BanLuckFelt } from "./felt.js";
import { myOutcome, pastLines } from "./results.js";
import { study } from "./study.js";
import { DrawingSuggestion } from "./suggestion.js";

const realCards = lazy(
  () => import("./score/page.js"),
  "css/games/banluck/score.css",
  "css/games/banluck/score-tv.css",
);

/** @param {Pick<Scene, "draft">} scene */
const myBet = ({ draft }) => draft.bets[0] ?? { stake: 0 };

/** @param {SheetProps} props */
const StakeSheet = (props) =>
  html`<${BetSheet} ...${props} bet=${myBet(props.scene)} barred=${isBanker(props.scene)} />`;

/** @param {{ scene: Scene }} props The score keeper loads only if the evening has had real cards. */
function PastScores({ scene }) {
  const { code, number, score } = scene.displayed.table;
  const { value } = useAnswer(() => ask(`/tables/${code}/scores?before=${number}`), []);
  const answer = useLazy(score || value?.rounds.length ? realCards : null);
  if (answer.value) return html`<${answer.value.ScoreHistory} scene=${scene} />`;
  return answer.error && html`<${Waiting} answer=${answer} />`;
}

/** @type {Game} */
export const banluck = {
  name: "banluck",
  ...bank,
  ...study,
  moves: {
    ...HIT_AND_STAND,
    escape: { shortcut: "E" },
    continue: { shortcut: "C", look: "primary" },
    open: { shortcut: "O" },
  },
  moveName: ({ verb, target }) => (target ? t("page.coach.open", { name: target }) : t(`page.move.${verb}`)),
  hiddenHands: true,
  tile: { cards: ["AS", "AH"], bots: 3 },
  ways: [{ setting: "cards", value: "real", preset: "banluck", label: "option.cards.real" }],

  houseHand: (/** @type {BanLuckRound} */ round) => round.banker,
  playerHands: (/** @type {BanLuckRound} */ round) => round.players,
  spokenHands: (/** @type {Scene} */ { round, covered }) =>
    allHands(round).filter((hand) => hand.total && (hand.shown || !covered)),

  celebration(/** @type {Scene} */ { round, me }, /** @type {Result[]} */ results) {
    /** @param {string} name The most stakes that this hand has just won from one other. */
    const multiple = (name) =>
      Math.max(
        ...results.map(({ player, net }) => {
          const stake = round?.players.find((hand) => hand.player === player)?.stake ?? 1;
          return (name === round?.banker.player ? -net : name === player ? net : 0) / stake;
        }),
      );
    // Someone gets a Ban-Nag in most rounds, so only its owner's phone celebrates.
    const [best] = allHands(round)
      .filter(({ shown, total, player }) => shown && total && isSpecial(total) && multiple(player) > 0)
      .filter(({ total, player }) => total?.kind !== "ban_nag" || player === me?.name)
      .sort((a, b) => multiple(b.player) - multiple(a.player));
    if (best?.total)
      return { title: say(best.total.text), name: best.player, cards: best.cards.map(({ card }) => card) };
  },

  Felt: BanLuckFelt,
  wagerId: ({ player }) => player,
  myOutcome,
  pastLines,

  BetStatus: ({ scene, detail }) => html`<${Status} title=${addressed(scene, t("page.bet.place"))} detail=${detail} />`,
  costOf: (bets) => sum(bets.map(({ stake }) => stake)),
  withAmounts: ({ stake }, change) => ({ stake: change(stake) }),
  nextChip: (scene) => ({ bet: myBet(scene), field: "stake", least: scene.displayed.table.limits.least }),
  useFace: (/** @type {Scene} */ scene) =>
    !scene.round && isBanker(scene) && { name: "banking", Draw: Banking, grows: true },
  onward,
  faceHelp(/** @type {Scene} */ { displayed: { table } }, face) {
    if (face === "banking") return table.seats.length > 1 && table.bank?.ready ? ["bank"] : [];
    return face === "betting" ? ["bet_banluck"] : [];
  },
  moveHelp(/** @type {Scene} */ { round, me, covered }, kind, allowed) {
    // Help about my own cards would show them to a neighbour.
    if (kind === "look" || covered || preferences.get().peek) return [kind];
    const bust = allHands(round).some((hand) => hand.player === me?.name && hand.total?.kind === "bust");
    if (!allowed.includes("hit")) return [bust ? "secret_bust" : "secret_21"];
    return ["escape", kind, "open"].filter((topic) => topic === kind || allowed.includes(topic));
  },

  mode: (/** @type {Table} */ table) => table.score && realCards,
  sheets: { bet: StakeSheet, give_bank: GiveBankSheet, limit: LimitSheet, open: OpenHandSheet },
  Bar: DrawingSuggestion,
  OtherRounds: PastScores,
  subjectsOf({ code, params }) {
    if (code === "notice.corrected" || code === "notice.voided") return [`round ${params.round}`];
    return { "notice.bank": ["bank", "limit"], "notice.limit": ["limit"], "notice.ending_equal": ["ending"] }[code];
  },
};
