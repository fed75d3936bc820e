// A new evening in one tap, with the people and rules of the last one that the page did not deal.

/** @import { Scene, Summary } from "../types.js" */
import { ask, useAnswer } from "../api.js";
import { Icon } from "../art/icons.js";
import { isGuest } from "../friends/link.js";
import { read, write } from "../storage.js";
import { isPresent } from "../table/lookups.js";
import { say, t } from "../text.js";
import { html, useLayoutEffect } from "../ui.js";
import { startAgain } from "./new-table.js";
import { wayNote, wayOf } from "./ways.js";

/** @param {Scene} scene A friend's link cannot start a table on the host's phone. */
const mayStartAgain = ({ game, me }) => !!game.Board && !!me && !isGuest;

/** @param {Scene} scene Notes the last such table at which this phone had a seat and company. */
export function useLastEvening(scene) {
  const { code, seats } = scene.view.table;
  const may = mayStartAgain(scene) && seats.filter(isPresent).length > 1;
  useLayoutEffect(() => {
    if (may) write("last-evening", code);
    // A shared screen in another tab has no seat, and says nothing of this phone's.
    else if (scene.view.you && read("last-evening", "") === code) write("last-evening", "");
  }, [may]);
}

/** @returns {Promise<Summary | null>} */
async function lastEvening() {
  const code = read("last-evening", "");
  if (!code) return null;
  return ask(`/tables/${code}`).catch((error) => {
    if (error.reason?.code === "refusal.server.no_such_table") write("last-evening", "");
    throw error;
  });
}

/** For the front page. */
export function SamePeople() {
  const { value: last } = useAnswer(lastEvening, []);
  if (!last || !wayOf(last)) return null;
  return html`<button type="button" class="panel same-people" onClick=${() => startAgain(last.code)}>
    <span class="words">
      <b>${t("page.evening.again")}</b>
      <span>${say(last.present)}</span>
      <small>${t(`preset.${last.rules}.name`)} · ${wayNote(last)}</small>
    </span>
    <${Icon} name="next" />
  </button>`;
}

/** @param {{ scene: Scene }} props For the closing sheet. Only the host is offered it, so that one evening is started. */
export const SamePeopleButton = ({ scene }) =>
  mayStartAgain(scene) &&
  scene.hosting &&
  html`<button type="button" onClick=${() => startAgain(scene.view.table.code)}>${t("page.evening.again")}</button>`;
