// Starting a table.

/** @import { Setup } from "../types.js" */
import { ask } from "../api.js";
import { complain } from "../parts/toasts.js";
import { go } from "../route.js";
import { keepToken, preferences, randomId } from "../storage.js";
import { t } from "../text.js";

let starting = false;

/**
 * @param {Partial<Setup>} setup
 * @param {number} bots
 */
export async function startTable(setup, bots) {
  if (starting) return;
  starting = true;
  try {
    const token = randomId();
    const name = preferences.get().name.trim() || t("page.default_name");
    const { code } = await ask("/tables", { ...setup, token, name, bots });
    keepToken(code, token);
    go(`/t/${code}`);
  } catch (error) {
    complain(/** @type {Error} */ (error));
  } finally {
    starting = false;
  }
}
