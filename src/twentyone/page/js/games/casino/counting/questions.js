// What each counting drill asks. A miss comes back by its cell's key.

/** @import { Progress } from "../../../learn/progress.js" */
/** @import { Plan, Stake } from "./types.js" */
import { Fan } from "../../../art/cards.js";
import { SpotFelt } from "../../../learn/spot.js";
import { message, say, signedCount, t } from "../../../text.js";
import { classes, html } from "../../../ui.js";
import { MOVES, moveName, study } from "../study.js";
import { betCountName, countName, hasTenSpots } from "./parts.js";
import { betText } from "./practice.js";
import { Tray } from "./tray.js";

/**
 * With no `choices`, the answer is a count to type. `cards` are shown one after another before it is asked.
 * @typedef {{ value: number | string, label: string, look?: string, shortcut?: string }} Choice
 * @typedef {object} Question
 * @property {(answered: boolean) => unknown} scene
 * @property {number | string} answer
 * @property {() => Choice[]} [choices]
 * @property {() => string} [why]
 * @property {string[]} [cards]
 * @typedef {{ key: string, ask: () => Question }} Cell
 * @typedef {(plan: Plan, progress: Progress, cards: number) => Cell[]} Drill
 */

/** A tray is at most this many cards from a whole half deck, so that its answer is plain. */
const TRAY_SLACK = 7;

/** @type {<T>(items: T[]) => T} */
const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

/** @type {(plan: Plan, card: string) => number} */
const tagOf = (plan, [rank]) => plan.tags["JQK".includes(rank) ? "T" : rank];

/** @type {(figures: [name: string, figure: string][]) => unknown} */
const plaques = (figures) =>
  html`<dl class=${classes("plaques", figures.length > 2 && "three")}>${figures.map(([name, figure]) => html`<div><dt>${name}</dt><dd>${figure}</dd></div>`)}</dl>`;

/** @type {(plan: Plan, count: number) => string[]} The top of a shuffled shoe. */
function dealt(plan, count) {
  const shoe = Array(plan.decks).fill(plan.deck).flat();
  return Array.from({ length: count }, () => shoe.splice(Math.floor(Math.random() * shoe.length), 1)[0]);
}

/** @type {Drill} A cell is a run of cards: a fresh one, or one that was miscounted. */
const running = (plan, progress, count) =>
  [dealt(plan, count).join(" "), ...Object.keys(progress)].map((key) => {
    const cards = key.split(" ");
    const tags = cards.map((card) => tagOf(plan, card));
    const counts = tags.map((_, last) => tags.slice(0, last + 1).reduce((sum, tag) => sum + tag, plan.start));
    const worked = html`<ol class="scrap worked">
      ${cards.map((card, place) => html`<li><${Fan} cards=${[card]} />${signedCount(counts[place])}</li>`)}
    </ol>`;
    const scene = (/** @type {boolean} */ answered) =>
      answered ? worked : html`<div class="scrap"><${Fan} cards=${[null]} /></div>`;
    return { key, ask: () => ({ cards, scene, answer: counts[counts.length - 1] }) };
  });

/** @type {Drill} */
const decks = (plan) =>
  plan.trays.map(({ decks_left }) => ({
    key: String(decks_left),
    ask() {
      const size = plan.decks * plan.deck.length;
      const left = Math.min(size, decks_left * plan.deck.length + Math.round((2 * Math.random() - 1) * TRAY_SLACK));
      const halves = Array.from({ length: 2 * plan.decks }, (_, half) => (half + 1) / 2);
      return {
        scene: (answered) =>
          html`<div class="scrap"><${Tray} decks=${plan.decks} share=${1 - left / size} marked=${answered} /></div>`,
        answer: decks_left,
        choices: () => halves.map((value) => ({ value, label: say(value) })),
        why: () => t("counting.drill.in_tray", { cards: size - left, left }),
      };
    },
  }));

/** @type {Drill} */
const trueCount = (plan) =>
  plan.trays.flatMap(({ decks_left, counts }) =>
    counts.map(([running, answer]) => ({
      key: `${running} ${decks_left}`,
      ask: () => ({
        scene: () =>
          html`<div class="scrap">${plaques([
            [t("counting.running"), signedCount(running)],
            [t("counting.decks_left"), say(decks_left)],
          ])}</div>`,
        answer,
        why: () => t("counting.drill.division", { running, decks: decks_left, quotient: running / decks_left }),
      }),
    })),
  );

/** @type {Drill} */
const aces = (plan) =>
  plan.trays.flatMap(({ decks_left, aces }) =>
    aces.map(([running, left, answer]) => ({
      key: `${running} ${decks_left} ${left}`,
      ask: () => ({
        scene: () =>
          html`<div class="scrap">${plaques([
            [t("counting.running"), signedCount(running)],
            [t("counting.decks_left"), say(decks_left)],
            [t("counting.aces_left"), say(left)],
          ])}</div>`,
        answer,
        why: () => say(plan.betting[0]),
      }),
    })),
  );

/**
 * @param {Plan} plan
 * @param {string} kind
 * @param {number} index
 * @param {import("./types.js").PlayQuestion} question
 * @returns {Question}
 */
function moveQuestion(plan, kind, index, { cards, hand, up, moves, above, below, answers }) {
  const [count, answer] = anyOf(answers);
  const inDeck = (/** @type {string} */ rank) => (rank === "T" && !hasTenSpots(plan) ? "K" : rank);
  const name = (/** @type {string} */ verb) => moveName({ verb }, kind);
  return {
    scene: () => html`<div class="counted">
      <${SpotFelt} game=${study} spot=${{ kind, hand, cards: cards.map(inDeck), up: inDeck(up) }} />${plaques([[countName(plan), signedCount(count)]])}
    </div>`,
    answer,
    choices: () =>
      Object.entries(MOVES)
        .filter(([verb]) => moves.includes(verb))
        .map(([verb, button]) => ({ value: verb, label: name(verb), ...button })),
    why: () => t("counting.drill.rule", { index: signedCount(index), above: name(above), below: name(below) }),
  };
}

/** @type {(plan: Plan, index: number) => Cell} */
const insurance = (plan, index) => ({
  key: "insurance",
  ask: () =>
    moveQuestion(plan, "insurance", index, {
      ...{ cards: ["T", "9"], hand: message("page.ask.insurance"), up: "A" },
      ...{ moves: ["insure", "decline"], above: "insure", below: "decline" },
      answers: [-2, -1, 0, 1].map((step) => [index + step, step < 0 ? "decline" : "insure"]),
    }),
});

/** @type {Drill} */
const index = (plan) => [
  ...plan.plays
    .filter(({ questions }) => questions.length)
    .map(({ key, index, questions }) => ({ key, ask: () => moveQuestion(plan, "play", index, anyOf(questions)) })),
  ...(plan.insurance === null ? [] : [insurance(plan, plan.insurance)]),
];

/** @type {Drill} */
function bet(plan) {
  const valueFor = (/** @type {Stake} */ { bet, boxes, away }) => away ?? `${boxes}x${bet}`;
  const inOrder = [...plan.stakes].sort((a, b) => a.bet * a.boxes - b.bet * b.boxes);
  const stakes = [...new Map(inOrder.map((stake) => [valueFor(stake), stake]))];
  const watches = plan.stakes.some(({ entered }) => !entered);
  return plan.stakes.map((stake) => ({
    key: `${stake.count}${stake.entered ? "" : " watching"}`,
    ask: () => ({
      scene: () => html`<div class="scrap"><div class="joined">
        ${watches && html`<p>${t(stake.entered ? "counting.drill.playing" : "counting.drill.watching")}</p>`}
        ${plaques([[betCountName(plan), signedCount(stake.count)]])}
      </div></div>`,
      answer: valueFor(stake),
      choices: () => stakes.map(([value, { bet, boxes, away }]) => ({ value, label: betText(bet, boxes, away) })),
    }),
  }));
}

/** @type {(plan: Plan) => Record<string, Drill>} A system that goes by the running count needs no tray. */
export const drillsFor = (plan) => ({
  running,
  ...(plan.true_count !== "none" && { decks, true: trueCount }),
  ...(plan.trays.some((tray) => tray.aces.length) && { aces }),
  index,
  bet,
});
