// Starting a table.

/** @import { Game, Setup } from "../types.js" */
import { ask } from "../api.js";
import { complain } from "../parts/toasts.js";
import { go } from "../route.js";
import { keepToken, preferences, randomId } from "../storage.js";
import { t } from "../text.js";

let starting = false;

/** @type {(setup: Partial<Setup>, bots: number) => Promise<void>} */
export const startTable = (setup, bots) => start("/tables", { ...setup, bots });

/** @param {Game} game */
export const startLesson = (game) => start("/lessons", { game });

/** @type {(route: string, fields: object) => Promise<void>} */
async function start(route, fields) {
  if (starting) return;
  starting = true;
  try {
    const token = randomId();
    const name = preferences.get().name.trim() || t("page.default_name");
    const { code } = await ask(route, { ...fields, token, name });
    keepToken(code, token);
    go(`/t/${code}`);
  } catch (error) {
    complain(/** @type {Error} */ (error));
  } finally {
    starting = false;
  }
}
