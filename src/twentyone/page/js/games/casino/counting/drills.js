// The counting drills: one question after another, with the misses coming back.

/** @import { Progress } from "../../../learn/progress.js" */
/** @import { Cell, Drill, Question } from "./questions.js" */
/** @import { Answered } from "./trend.js" */
/** @import { Plan, TabProps } from "./types.js" */
import { Fan } from "../../../art/cards.js";
import { Action } from "../../../dock/parts.js";
import { useKeysAndGestures } from "../../../dock/signals.js";
import { nextCell, withAnswer } from "../../../learn/progress.js";
import { Confirm, typed } from "../../../parts/controls.js";
import { say, signedCount, t } from "../../../text.js";
import { classes, html, useEffect, useRef, useState, useUnchanged } from "../../../ui.js";
import { ANSWERS_KEPT } from "../kept-counting.js";
import { CountPad } from "./count-pad.js";
import { useKept } from "./kept.js";
import { drillsFor } from "./questions.js";
import { Trend, WINDOW } from "./trend.js";

const SETTLE_MS = 300;
/** A longer wait is a break, and no measure of speed. */
const SLOWEST_SECONDS = 30;
const FIRST = { drill: "running", cards: 10, at_once: 1, pace: 1 };
const DEALING_CHOICES = { cards: [10, 20, 30, 52], at_once: [1, 2, 3], pace: [2, 1.5, 1, 0.75, 0.5, 0.35, 0.25] };

/** @typedef {typeof FIRST} Choice */

/** @param {TabProps} props */
export function Drills({ name, game, plan, openTab }) {
  const [choice, choose] = useKept("drill", FIRST);
  const drills = drillsFor(plan);
  const kind = choice.drill in drills ? choice.drill : "running";
  const needs = kind === "index" ? "indices" : "bets";
  return html`<div class="tabs lesser-tabs">
      ${Object.keys(drills).map(
        (drill) =>
          html`<button type="button" class="toggle" aria-pressed=${drill === kind} onClick=${() => choose({ drill })}>${t(`counting.drill.${drill}`)}</button>`,
      )}
    </div>
    ${
      drills[kind](plan, {}, 1).length
        ? html`<${Session} key="${kind} ${choice.cards}" ...${{ name, game, plan, kind, choice, choose }} drill=${drills[kind]} />`
        : html`<div class="panel finder">
      <p>${t(`counting.drill.needs_${kind}`)}</p>
      <button type="button" class="primary" onClick=${() => openTab(needs)}>${t(`counting.${needs}.find`)}</button>
    </div>`
    }`;
}

/** @param {{ name: string, game: string, plan: Plan, kind: string, drill: Drill, choice: Choice, choose: (change: Partial<Choice>) => void }} props */
function Session({ name, game, plan, kind, drill, choice, choose }) {
  // Misses belong to one plan, but speed and accuracy to the person.
  const [{ progress }, keepProgress] = useKept(`misses.${kind}.${name}`, { progress: /** @type {Progress} */ ({}) });
  const [{ answers }, keepAnswers] = useKept(`answers.${kind}`, { answers: /** @type {Answered[]} */ ([]) });
  /** @type {(number: number, last?: string) => { number: number, key: string, question: Question, missed: boolean }} */
  const turnAfter = (number, last) => {
    /** @type {Cell} */
    const { key, ask } = nextCell(drill(plan, progress, choice.cards), progress, last);
    return { number, key, question: ask(), missed: progress[key]?.owed > 0 };
  };
  const [turn, setTurn] = useState(() => turnAfter(0));
  const dealing = kind === "running";

  /** @type {(right: boolean, seconds: number) => void} */
  const record = (right, seconds) => {
    const entries = Object.entries(withAnswer(progress, turn.key, right ? 0 : 1));
    // A run of cards is never dealt again unless it is owed.
    keepProgress({ progress: Object.fromEntries(entries.filter(([, { owed }]) => owed || !dealing)) });
    keepAnswers({
      answers: [...answers.slice(1 - ANSWERS_KEPT), [Date.now(), right ? 1 : 0, Math.round(100 * seconds) / 100]],
    });
  };
  const forget = () => {
    keepProgress({ progress: {} });
    keepAnswers({ answers: [] });
  };
  const owed = Object.values(progress).filter((cell) => cell.owed).length;
  return html`<div class="stack drills counting-drills" data-game=${game}>
    <${Turn} ...${turn} key=${turn.number} ...${{ plan, kind, choice, choose }} onAnswer=${record}
      onNext=${() => setTurn(turnAfter(turn.number + 1, turn.key))} />
    <section class="panel">
      <h2>${t("counting.drill.progress")}</h2>
      ${
        answers.length < 2
          ? html`<p class="quiet">${t("counting.drill.no_history")}</p>`
          : html`<${Trend} answers=${answers} speed=${t(dealing ? "counting.drill.pace" : "counting.drill.seconds")} />
        <p class="quiet">${t("counting.drill.basis", { answers: answers.length, window: WINDOW, owed })}</p>
        <div class="buttons"><${Confirm} key=${answers.length} label=${t("page.drills.forget")} onConfirm=${forget} /></div>`
      }
    </section>
  </div>`;
}

/**
 * @param {{ plan: Plan, kind: string, question: Question, missed: boolean, choice: Choice, choose: (change: Partial<Choice>) => void,
 *   onAnswer: (right: boolean, seconds: number) => void, onNext: () => void }} props
 */
function Turn({ plan, kind, question, missed, choice, choose, onAnswer, onNext }) {
  const { cards = [], answer } = question;
  /** How many of the cards have gone by, or null before the deal. */
  const [gone, setGone] = useState(cards.length ? null : 0);
  const [given, setGiven] = useState(/** @type {number | string | null} */ (null));
  const stage = gone === null ? "ready" : gone < cards.length ? "dealing" : given === null ? "asking" : "answered";
  const shown = cards.slice(gone ?? 0, (gone ?? 0) + choice.at_once);
  useEffect(() => {
    if (stage !== "dealing") return;
    const timer = setTimeout(() => setGone((gone ?? 0) + shown.length), 1000 * choice.pace * shown.length);
    return () => clearTimeout(timer);
  }, [gone]);
  const askedAt = useRef(0);
  if (stage === "asking" && !askedAt.current) askedAt.current = performance.now();
  // So that the second half of a double tap neither skips the answer nor answers the next question.
  const live = useUnchanged(stage, SETTLE_MS);
  useKeysAndGestures(null);

  const isRight = (/** @type {number | string} */ value) =>
    value === answer || Math.abs(Number(value) - Number(answer)) < 1e-6;
  /** @param {number | string} value */
  const give = (value) => {
    const seconds = Math.min(SLOWEST_SECONDS, (performance.now() - askedAt.current) / 1000);
    setGiven(value);
    onAnswer(isRight(value), cards.length ? choice.pace + seconds / cards.length : seconds);
  };
  const choices = question.choices?.();
  const right = choices?.find(({ value }) => value === answer)?.label ?? signedCount(Number(answer));
  const ask = t(`counting.drill.ask_${kind}`);
  const fractions = kind === "running" && [plan.start, ...Object.values(plan.tags)].some((tag) => tag % 1);
  const again = missed && html`<small class="exception">${t("counting.drill.again")}</small>`;

  const docks = {
    ready: () => html`<${Dealing} choice=${choice} choose=${choose} />
      <div class="answer"><strong>${t("counting.drill.ready", { start: signedCount(plan.start) })}</strong>${again}</div>
      <div class="actions"><${Action} look="primary" shortcut="N" label=${t("counting.drill.deal")} onClick=${() => live && setGone(0)} /></div>`,
    dealing: () =>
      html`<div class="answer"><progress aria-label=${t("counting.drill.cards")} value=${gone} max=${cards.length}></progress></div>`,
    asking: () => html`<div class="answer"><strong>${ask}</strong>${again}</div>
      ${
        choices
          ? html`<div class=${classes("actions", choices.length > 3 && "wrapping", choices.length > 6 && "many")}>
        ${choices.map(({ value, ...button }) => html`<${Action} ...${button} onClick=${() => live && give(value)} />`)}
      </div>`
          : html`<${CountPad} label=${t(kind === "aces" ? "counting.with_aces" : `counting.${kind}`)} fractions=${fractions} onAnswer=${give} />`
      }`,
    answered: () => html`<div class="answer">
        ${isRight(given ?? "") ? html`<strong class="up">${t("page.drills.right")}</strong>` : html`<strong class="down">${t("counting.drill.wrong", { answer: right })}</strong>`}
        <p>${question.why?.()}</p>
      </div>
      <div class="actions"><${Action} look="primary" shortcut="N" label=${t("counting.drill.next")} onClick=${() => live && onNext()} /></div>`,
  };
  return html`<section class="question" data-stage=${stage}>
    ${stage === "dealing" ? html`<div class="scrap flash"><${Fan} key=${gone} cards=${shown} /></div>` : question.scene(stage === "answered")}
    <div class="dock" aria-live="polite" aria-disabled=${live ? undefined : true}>${docks[stage]()}</div>
  </section>`;
}

/** @param {{ choice: Choice, choose: (change: Partial<Choice>) => void }} props How many cards are dealt, and how fast. */
const Dealing = ({ choice, choose }) => html`<div class="row dealing-choices">
  ${Object.entries(DEALING_CHOICES).map(
    ([name, values]) => html`<label><small>${t(`counting.drill.${name}`)}</small>
    <select value=${choice[/** @type {keyof Choice} */ (name)]} onChange=${(/** @type {Event} */ event) => choose({ [name]: Number(typed(event)) })}>
      ${values.map((value) => html`<option value=${value}>${say(value)}</option>`)}
    </select>
  </label>`,
  )}
</div>`;
