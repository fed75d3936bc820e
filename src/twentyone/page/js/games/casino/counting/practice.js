// A practice table: peeking at the count, and being quizzed on it.

/** @import { Game } from "../../types.js" */
/** @import { Scene } from "../types.js" */
/** @import { Practice, Stake } from "./types.js" */
import { Icon, IconButton } from "../../../art/icons.js";
import { Action, Status } from "../../../dock/parts.js";
import { Setting, typed } from "../../../parts/controls.js";
import { prefer, preferences } from "../../../storage.js";
import { chips, say, signedCount, t } from "../../../text.js";
import { html, shared } from "../../../ui.js";
import { CountPad } from "./count-pad.js";
import { reviewed } from "./review.js";

const QUIZ_CHOICES = [0, 1, 3, 8];

const peeking = shared(false);
/** The table and round whose quiz is over. */
const quizzed = shared("");

/** @param {Scene} scene */
const quizKey = ({ displayed: { table } }) => `${table.code} ${table.number}`;

/** @param {Scene} scene A quiz comes every so many rounds, and at the end of each shoe. */
function useQuiz(scene) {
  const { practice, phase, number } = scene.displayed.table;
  const { quizEvery } = preferences.use();
  const over = quizzed.use() === quizKey(scene);
  if (!practice || !quizEvery || over || phase !== "betting" || number === 1 || !scene.me || scene.me.ready)
    return false;
  return practice.shuffling || (number - 1) % quizEvery === 0;
}

export function QuizSetting() {
  const choose = (/** @type {Event} */ event) => prefer({ quizEvery: Number(typed(event)) });
  return html`<${Setting} name=${t("counting.field.quiz")} help=${t("counting.help.quiz")} wrapping>
    <select value=${preferences.use().quizEvery} onChange=${choose}>
      ${QUIZ_CHOICES.map((every) => html`<option value=${every}>${t(`counting.table.quiz_${every}`)}</option>`)}
    </select>
  <//>`;
}

function PeekButton() {
  const on = peeking.use();
  return html`<button type="button" class="plain toggle invite" aria-pressed=${on} onClick=${() => peeking.set(!on)}>
    <${Icon} name="eye" />${t("counting.table.peek")}
  </button>`;
}

/** @param {{ scene: Scene }} props It is blank while cards are in the air, and during a quiz. */
function CountBar({ scene }) {
  const { practice, phase, number } = scene.displayed.table;
  const blank = (useQuiz(scene) && practice?.miss === null) || scene.dealing;
  const peeks = peeking.use();
  if (!practice || !(peeks || practice.leaves)) return null;
  // The counts are those that the next bet goes by.
  const { running, decks_left, count, aces_left, betting_count } = practice.new_shoe ?? practice;
  const figures = [[t(practice.new_shoe ? "counting.table.new_shoe" : "counting.running"), signedCount(running)]];
  if (practice.true_count !== "none")
    figures.push([t("counting.decks_left"), say(decks_left)], [t("counting.true"), signedCount(count)]);
  if (aces_left !== null)
    figures.push([t("counting.aces_left"), say(aces_left)], [t("counting.with_aces"), signedCount(betting_count)]);
  if (practice.bet !== null)
    figures.push([
      t("counting.table.next_bet"),
      phase === "betting" ? betText(practice.bet, practice.boxes, practice.away) : "–",
    ]);
  const leave = () => scene.send({ type: "leave_shoe", round: number });
  const canLeave = phase === "betting" && !practice.shuffling && !blank;
  return html`<aside class="count-bar" aria-label=${t("counting.title")}>
    ${peeks && html`<dl>${figures.map(([name, figure]) => html`<div><dt>${name}</dt><dd>${blank ? "…" : figure}</dd></div>`)}</dl>`}
    ${practice.leaves && html`<button type="button" disabled=${!canLeave} onClick=${leave}>${t("counting.leave")}</button>`}
  </aside>`;
}

/** @type {(bet: number, boxes?: number, away?: Stake["away"]) => string} */
export function betText(bet, boxes = 1, away = null) {
  if (!bet) return t(`counting.${away ?? "sit_out"}`);
  return boxes > 1 ? t("counting.on_boxes", { boxes, bet: chips(bet) }) : chips(bet);
}

/** @param {{ scene: Scene }} props The dock between rounds, while the last cards still lie on the felt. */
function Quiz({ scene }) {
  const { number } = scene.displayed.table;
  const { running, miss, fractions, shuffling, start } = /** @type {Practice} */ (scene.displayed.table.practice);
  const finish = () => quizzed.set(quizKey(scene));
  if (miss === null) {
    const answer = (/** @type {number} */ guess) => scene.send({ type: "guess_count", round: number, running: guess });
    return html`<${CountPad} label=${t("counting.table.ask")} fractions=${fractions} onAnswer=${answer}>
      <${IconButton} icon="close" label=${t("counting.table.skip")} onClick=${finish} />
    <//>`;
  }
  const counts = { running: signedCount(running), guess: signedCount(running + miss) };
  return html`<${Status} tone=${miss ? "down" : "up"} title=${t(miss ? "counting.table.wrong" : "counting.table.right", counts)}
      detail=${shuffling && t("counting.table.shuffle", { start: signedCount(start) })} />
    <div class="actions"><${Action} look="primary" shortcut="C" label=${t("counting.table.carry_on")} onClick=${finish} /></div>`;
}

/** @type {Partial<Game>} */
export const mode = {
  solitary: true,
  useFace: (/** @type {Scene} */ scene) => useQuiz(scene) && { name: "quiz", Draw: Quiz },
  Bar: CountBar,
  HeaderButton: PeekButton,
  MenuSettings: QuizSetting,
  reviewed,
};
