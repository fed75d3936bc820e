// The frame of the pages for study: a choice of rules, which the address and the phone keep.

/** @import { Answer } from "../api.js" */
/** @import { Game } from "../games/types.js" */
/** @import { Described, Message, Preset, Setup } from "../types.js" */
/** @import { RulesQuery } from "./types.js" */
import { ask, useAnswer, useSolved } from "../api.js";
import { IconButton } from "../art/icons.js";
import { GAMES } from "../games/index.js";
import { HouseRules } from "../lobby/setup-form.js";
import { LanguagePicker, PageHeader, Setting, Stepper, typed } from "../parts/controls.js";
import { say, t } from "../text.js";
import { html, useEffect, useRef, useState } from "../ui.js";
import { keepLink, linkTo, readLink } from "./link.js";
import { ProgressPanel } from "./progress-panel.js";
import { Waiting } from "./waiting.js";

/**
 * `query` is null until the rules are checked, and while they are refused.
 * @typedef {{ query: RulesQuery | null, game: Game, preset: Preset, setRules: (rules: Omit<Setup, "table">) => void }} BodyProps
 * @typedef {(props: BodyProps) => unknown} Body
 * @typedef {{ fits: (preset: Preset) => boolean, refusal: string }} Only The presets that a page is for, and the code that refuses another.
 */

/** @param {Only} [only] @param {number} [party] */
async function load(only, party) {
  const presets = /** @type {Preset[]} */ (await ask("/presets")).filter((preset) => only?.fits(preset) ?? true);
  return { presets, first: await readLink(presets, only?.refusal, party) };
}

/** @param {{ title: string, body: Body, only?: Only, keepsProgress?: boolean, party?: number }} props `party` is the usual number of players. */
export function Study({ title, body, only, keepsProgress, party }) {
  const [filesOpened, setFilesOpened] = useState(0);
  const answer = useAnswer(() => load(only, party), []);
  return html`<main class="stack lobby study">
    <${PageHeader} title=${title}><${LanguagePicker} /><//>
    ${answer.value ? html`<${RulesChoice} ...${answer.value} body=${body} bodyKey=${filesOpened} party=${party} />` : html`<${Waiting} answer=${answer} />`}
    ${keepsProgress && answer.value && html`<${ProgressPanel} onOpened=${() => setFilesOpened(filesOpened + 1)} />`}
  </main>`;
}

/** @param {{ first: RulesQuery & { problems: Message[] }, presets: Preset[], body: Body, bodyKey: number, party?: number }} props */
function RulesChoice({ first, presets, body, bodyKey, party }) {
  const [setup, setSetup] = useState(/** @type {Setup} */ ({ rules: first.rules, set: first.set, table: {} }));
  const [players, setPlayers] = useState(/** @type {number | string} */ (first.players));
  const [problems, setProblems] = useState(first.problems);
  const preset = presets.find(({ name }) => name === setup.rules) ?? presets[0];
  const game = GAMES[preset.game];
  const byPlayers = game.edgesFor.length > 1;
  /** @type {Answer<Described>} */
  const answer = useSolved("/rules", setup);
  const checked = answer.value;
  // While the rules are checked or refused, the field keeps its last range.
  const most = useRef(first.players);
  if (checked && byPlayers) most.current = checked.capacity - 1;

  const seats = byPlayers ? Math.max(1, Math.min(most.current, Math.floor(Number(players)))) : 1;
  const query = checked ? { rules: checked.setup.rules, set: checked.setup.set, players: seats } : null;
  const link = query && linkTo(query, byPlayers ? party : 1);
  useEffect(() => void (link && keepLink(link)), [link]);

  /** @type {BodyProps["setRules"]} */
  const setRules = (rules) => setSetup({ ...rules, table: {} });
  const choose = (/** @type {Event} */ event) => setRules({ rules: typed(event), set: {} });
  return html`${
    problems.length > 0 &&
    html`<section class="hstack panel link-problems" role="alert">
      <div class="words"><b>${t("page.odds.link_problems")}</b>${problems.map((each) => html`<p>${say(each)}</p>`)}</div>
      <${IconButton} icon="close" label=${t("page.close")} onClick=${() => setProblems([])} />
    </section>`
  }
    <div class="stack setup choice">
      <label class="hstack lead"><b>${t("page.setup.game")}</b>
        <select value=${preset.name} onChange=${choose}>
          ${presets.map(({ name }) => html`<option value=${name}>${t(`preset.${name}.name`)}</option>`)}
        </select>
      </label>
      <${HouseRules} preset=${preset} setup=${setup} onChange=${setSetup}
        tag=${seats > 1 && t("page.edge.table_of", { players: seats })}>
        ${
          byPlayers &&
          html`<${Setting} name=${t("page.odds.players")} help=${t("page.odds.players_help")} changed=${seats > 1}>
          <${Stepper} value=${checked && Number(players) > seats ? seats : players} least=${1} most=${most.current} onChange=${setPlayers} />
        <//>`
        }
      <//>
    </div>
    ${!checked && html`<div class=${answer.error && "panel refused-rules"}><${Waiting} answer=${answer} /></div>`}
    <${body} key=${bodyKey} query=${query} game=${game} preset=${preset} setRules=${setRules} />`;
}
