// Drills: one hand after another, and a chart that fills in as they are learnt.

/** @import { Answer } from "../api.js" */
/** @import { Game } from "../games/types.js" */
/** @import { BodyProps } from "./study.js" */
/** @import { Cell, RulesQuery, Grid, Hint, Question, ValuedMove } from "./types.js" */
import { useSolved } from "../api.js";
import { Action } from "../dock/parts.js";
import { useKeysAndGestures } from "../dock/signals.js";
import { Confirm } from "../parts/controls.js";
import { t } from "../text.js";
import { classes, html, useState, useUnchanged } from "../ui.js";
import { cellsOf, Grids, shortMoves, useGrids } from "./grids.js";
import { loadProgress, nextCell, saveProgress, standing, withAnswer } from "./progress.js";
import { SpotFelt, Values } from "./spot.js";
import { Study } from "./study.js";
import { verdictOn } from "./verdict.js";
import { Waiting } from "./waiting.js";

const SETTLE_MS = 300;
const STANDINGS = ["known", "mending", "wrong", "new"];

export const DrillsPage = () => html`<${Study} title=${t("page.drills.title")} body=${Checked} keepsProgress />`;

/** @param {BodyProps} props */
const Checked = ({ query, game }) => query && html`<${Loaded} query=${query} game=${game} />`;

/** @param {{ query: RulesQuery, game: Game }} props */
function Loaded({ query, game }) {
  const answer = useGrids(query);
  const grids = answer.value;
  if (!grids) return html`<${Waiting} answer=${answer} />`;
  return html`<${Drills} key=${JSON.stringify(query)} query=${query} game=${game} grids=${drilledPart(grids)} />`;
}

/** @type {(grids: Grid[]) => Grid[]} */
const drilledPart = (grids) =>
  grids
    .map((grid) => ({
      ...grid,
      rows: grid.rows
        .map((row) => ({ ...row, cells: row.cells.map((cell) => (cell?.questions.length ? cell : null)) }))
        .filter(({ cells }) => cells.some(Boolean)),
    }))
    .filter(({ rows }) => rows.length);

/** @type {(cell: Cell, number: number) => { cell: Cell, question: Question, number: number }} */
const turnAt = (cell, number) => ({
  cell,
  number,
  question: cell.questions[Math.floor(Math.random() * cell.questions.length)],
});

/** @param {{ query: RulesQuery, game: Game, grids: Grid[] }} props */
function Drills({ query, game, grids }) {
  const cells = cellsOf(grids);
  const [progress, setProgress] = useState(() => loadProgress(query));
  const [turn, setTurn] = useState(() => turnAt(nextCell(cells, progress), 0));
  /** @param {typeof progress} next */
  const keep = (next) => {
    saveProgress(query, next);
    setProgress(next);
  };
  /** @param {Cell} cell */
  const draw = (cell) => {
    const state = standing(progress, cell.key);
    const asked = cell.key === turn.cell.key;
    return html`<td class=${classes(`learnt-${state}`, asked && "asked")} title=${t(`page.drills.${state}`)}>
      ${state !== "new" && !asked && shortMoves(cell)}
    </td>`;
  };
  const known = cells.filter(({ key }) => standing(progress, key) === "known").length;
  return html`<div class="stack drills" data-game=${game.name}>
    <${Turn} key=${turn.number} game=${game} cell=${turn.cell} question=${{ ...query, ...turn.question }}
      onAnswer=${(/** @type {number} */ cost) => keep(withAnswer(loadProgress(query), turn.cell.key, cost))}
      onNext=${() => setTurn(turnAt(nextCell(cells, progress, turn.cell.key), turn.number + 1))} />
    <section class="panel">
      <h2>${t("page.drills.progress", { known, all: cells.length })}</h2>
      <${Grids} grids=${grids} draw=${draw} />
      <ul class="legend">${STANDINGS.map((state) => html`<li class="hstack"><i class="learnt-${state}"></i>${t(`page.drills.${state}`)}</li>`)}</ul>
      <div class="buttons"><${Confirm} key=${known} label=${t("page.drills.forget")} onConfirm=${() => keep({})} /></div>
    </section>
  </div>`;
}

/** @param {{ game: Game, cell: Cell, question: object, onAnswer: (cost: number) => void, onNext: () => void }} props */
function Turn({ game, cell, question, onAnswer, onNext }) {
  /** @type {Answer<Hint>} */
  const asked = useSolved("/advice", question);
  const { value: hint, error, progress } = asked;
  const [played, setPlayed] = useState(/** @type {ValuedMove | null} */ (null));
  // So that the second half of a double tap neither skips the answer nor answers the next hand.
  const live = useUnchanged(`${!hint} ${!played}`, SETTLE_MS);
  useKeysAndGestures(null);
  const next = html`<${Action} look="primary" shortcut="N" label=${t("page.drills.next")} onClick=${() => live && onNext()} />`;
  if (!hint)
    return html`<section class="question">${(error || progress) && html`<${Waiting} answer=${asked} />`}${error && next}</section>`;

  const { kind, stake } = hint.spot;
  /** @param {ValuedMove} move */
  const answer = (move) => {
    if (!live) return;
    setPlayed(move);
    onAnswer(verdictOn(game, cell, hint, move).right ? 0 : move.cost / stake);
  };
  const verdict = played && verdictOn(game, cell, hint, played);
  const verbs = Object.keys(game.moves);
  const moves = [...hint.moves].sort(
    (a, b) => verbs.indexOf(a.verb) - verbs.indexOf(b.verb) || String(a.target).localeCompare(String(b.target)),
  );
  return html`<section class="question">
    <${SpotFelt} game=${game} spot=${hint.spot} madeUp=${true} />
    <div class="dock" aria-disabled=${live ? undefined : true}>
      <div class="answer" aria-live="polite">
        ${
          verdict
            ? html`<strong class=${verdict.right ? "up" : "down"}>${verdict.headline}</strong>
              ${verdict.exception && html`<p class="exception">${verdict.exception}</p>`}
              <${Values} game=${game} hint=${hint} played=${verdict.right ? undefined : played} />`
            : html`<strong>${t("page.drills.ask")}</strong>`
        }
      </div>
      <div class=${classes("actions", !played && moves.length > 3 && "wrapping")}>
        ${played ? next : moves.map((move) => html`<${Action} key=${move.verb + move.target} ...${game.moves[move.verb]} label=${game.moveName(move, kind)} onClick=${() => answer(move)} />`)}
      </div>
    </div>
  </section>`;
}
