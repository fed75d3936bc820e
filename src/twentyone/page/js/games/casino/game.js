// Blackjack, as the rest of the page uses it.

/** @import { Game } from "../types.js" */
/** @import { CasinoRound, Result, Scene, Table } from "./types.js" */
import { rankName } from "../../art/cards.js";
import { isSpecial } from "../../felt/hand.js";
import { lazy } from "../../parts/lazy.js";
import { presence } from "../../table/subjects.js";
import { say, t } from "../../text.js";
import { BoxBetSheet, betting, handsIn, myBox, sideBets } from "./boxes.js";
import { CasinoFelt } from "./felt.js";
import { KEPT_COUNTING } from "./kept-counting.js";
import { bonusesIn, myOutcome, pastLines, playerHands, wagerId } from "./results.js";
import { MOVES, moveName, study } from "./study.js";

const practice = lazy(() => import("./counting/practice.js"), "css/games/casino/practice.css");

/** @type {Game} */
export const casino = {
  name: "casino",
  kept: KEPT_COUNTING,
  ...betting,
  ...study,
  moves: MOVES,
  moveName,
  hiddenHands: false,
  tile: { cards: ["AD", "KS"], bots: 2 },
  moreLessons: [{ rules: "pontoon", title: "page.front.spanish_lesson", help: "page.front.spanish_lesson_help" }],

  houseHand: (/** @type {CasinoRound} */ round) => round.dealer,
  playerHands,
  spokenHands(/** @type {Scene} */ { round, me }) {
    if (!round) return [];
    const mine = playerHands(round).filter(({ player }) => player === me?.name);
    const several = mine.some(({ box }) => box !== mine[0].box);
    const named = mine.map((hand) => ({ ...hand, player: several ? t("page.box", { box: hand.box }) : t("page.you") }));
    const bonuses = playerHands(round).filter(({ player, bonus }) => bonus && player !== me?.name);
    return [{ ...round.dealer, player: t("page.dealer") }, ...named, ...bonuses];
  },

  celebration(/** @type {Scene} */ { round, me, displayed }, /** @type {Result[]} */ results) {
    const [bonus] = bonusesIn(round, results);
    if (bonus) return bonus;
    for (const { player: name, net, box, hand, wager } of results) {
      const held = handsIn(round, box)[hand ?? 0];
      if (name !== me?.name || net <= 0 || !held) continue;
      const cards = held.cards.map(({ card }) => card);
      const side = sideBets(displayed.table).find((each) => each.name === wager);
      const firstThree = [...cards.slice(0, 2), round?.dealer.cards[0].card ?? null];
      if (side) return { title: side.label, name, cards: firstThree.slice(0, side.cards) };
      if (wager === "hand" && held.total && isSpecial(held.total)) return { title: say(held.total.text), name, cards };
    }
  },

  Felt: CasinoFelt,
  wagerId: (/** @type {Result} */ result) => wagerId(result),
  myOutcome,
  pastLines,
  turnDetail({ displayed, me }) {
    const round = /** @type {CasinoRound} */ (displayed.round);
    const { where = "", hand = "" } = round.questions.find(({ player }) => player === me?.name) ?? {};
    return t("page.ask.against", { where, hand, up: rankName(round.dealer.cards[0].card ?? "") });
  },
  faceHelp: (/** @type {Scene} */ scene, face) =>
    face === "betting" ? [myBox(scene) ? "bet_casino" : "back_bet"] : [],
  moveHelp: (_, kind, allowed) =>
    kind === "play" ? [...["split", "double", "surrender"].filter((verb) => allowed.includes(verb)), kind] : [kind],

  title: ({ setup }) => ["pontoon", "spanish-21"].includes(setup.rules) && t(`preset.${setup.rules}.name`),
  mode: (/** @type {Table} */ table) => table.practice && practice,
  sheets: { bet: BoxBetSheet },
  subjectsOf: ({ code, params }) => (code === "notice.practice_bot" ? presence(params.name) : undefined),
  aboutMe: { "notice.back_bet_returned": "page.news.back_bet_returned" },
};
