// Starting a table, and the screen that sets one up.

import { ask, useAnswer } from "../api.js";
import { DEFAULT_PRESET } from "../games/index.js";
import { NameField, PageHeader } from "../parts/controls.js";
import { Pending } from "../parts/sheet.js";
import { toastError } from "../parts/toasts.js";
import { go, query } from "../route.js";
/** @import { Game, Way } from "../games/types.js" */
/** @import { Setup } from "../types.js" */
/** @import { Typed } from "./setup-form.js" */
import { slots } from "../slots.js";
import { keepToken, preferences, randomId, read, write } from "../storage.js";
import { language, t } from "../text.js";
import { html } from "../ui.js";
import { setupToStartFrom } from "./rule-sharing.js";
import { SetupForm } from "./setup-form.js";
import { wayOf, withWay } from "./ways.js";

/** @type {(link: string) => Typed | null} What was typed outlasts a reload, but does not override another link's rules. */
function typedFor(link) {
  const kept = read("setup", /** @type {{ link: string, typed: Typed } | null} */ (null));
  return kept?.link === link ? kept.typed : null;
}

/** @param {Way} [way] Opens the form with this way chosen, and with whatever else was typed there before. */
export function setUp(way) {
  /** @type {Typed} */
  const { rules, ...earlier } = typedFor("") ?? { rules: DEFAULT_PRESET, sets: {}, table: {} };
  const preset = !way || way === wayOf(earlier.table) ? rules : way.preset;
  write("setup", {
    link: "",
    typed: { ...earlier, rules: preset, table: withWay(earlier.table, way) },
  });
  go("/new");
}

export function NewTable() {
  const { value: setup } = useAnswer(setupToStartFrom, []);
  const link = query();
  const keep = (/** @type {Typed} */ typed) => write("setup", { link, typed });
  /** @type {(chosen: Setup, bots: number) => Promise<unknown>} */
  const open = async (chosen, bots) => (await startTable(chosen, bots)) && write("setup", null);
  const name = html`<label class="hstack lead"><b>${t("page.your_name")}</b><${NameField} required /></label>`;
  return html`<main class="stack lobby">
    <${PageHeader} title=${t("page.front.set_up")} />
    <${slots.BeforePlay} />
    ${
      setup
        ? html`<${SetupForm} first=${setup} typed=${typedFor(link)} onType=${keep}
      action=${t("page.setup.start")} onSubmit=${open} lead=${name} withBots />`
        : html`<${Pending} />`
    }
  </main>`;
}

let starting = false;

/** @type {(setup: Setup, bots: number, route?: string) => Promise<boolean>} */
export const startTable = (setup, bots, route = "/tables") =>
  start(route, { ...setup, name: preferences.get().name, table: { ...setup.table, bot_names: language.get() }, bots });

/** @param {Game} game */
export const startWithBots = ({ name, tile }) => startTable({ rules: name, set: {}, table: {} }, tile.bots);

/** @type {(game: string, rules?: string) => Promise<boolean>} */
export const startLesson = (game, rules) =>
  start("/lessons", { game, rules, name: preferences.get().name, language: language.get() });

/** @param {string} code Of the table whose people and rules it has. */
export const startAgain = (code) => start(`/tables/${code}/again`, {});

/** @type {(route: string, fields: object) => Promise<boolean>} */
async function start(route, fields) {
  if (starting) return false;
  starting = true;
  try {
    const token = randomId();
    const { code } = await ask(route, { ...fields, token });
    keepToken(code, token);
    go(`/t/${code}`);
    return true;
  } catch (error) {
    toastError(/** @type {Error} */ (error));
    return false;
  } finally {
    starting = false;
  }
}
