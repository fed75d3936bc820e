// The strip above the dock: the coach's hint, news for me, a lesson's words, or else a line of help.

/** @import { Decision, Scene } from "../types.js" */
/** @import { Answer } from "../api.js" */
/** @import { Hint } from "../learn/types.js" */
import { useSolved } from "../api.js";
import { Icon, IconButton } from "../art/icons.js";
import { isRight, Values } from "../learn/spot.js";
import { Waiting } from "../learn/waiting.js";
import { go } from "../route.js";
import { prefer, preferences } from "../storage.js";
import { Ending } from "../table/ending.js";
import { repeatOf } from "../table/lookups.js";
import { clearNews, news } from "../table/news.js";
import { chips, say, t } from "../text.js";
import { html, shared, useEffect } from "../ui.js";
import { isCovered } from "./secret.js";

/** The decision for which a hint is open. */
const asked = shared("");

/** The moves that the open hint calls best. */
export const advised = shared(/** @type {string[]} */ ([]));

/** @type {(scene: Scene, decision: Decision) => string} */
const keyOf = (scene, decision) => `${scene.displayed.table.code} ${decision.id}`;

/** @param {{ scene: Scene, decision: Decision }} props */
export function HintButton({ scene, decision }) {
  const key = keyOf(scene, decision);
  const open = asked.use() === key;
  if (!scene.displayed.table.coach || scene.displayed.table.lesson) return null;
  return html`<button type="button" class="toggle with-icon" aria-pressed=${open} aria-keyshortcuts="T"
    onClick=${() => asked.set(open ? "" : key)}><${Icon} name="bulb" />${t("page.coach.hint")}</button>`;
}

/** @param {{ scene: Scene, face: string }} props */
export function Strip({ scene, face }) {
  const { table, you } = scene.displayed;
  const key = asked.use();
  const told = news.use();
  if (face === "moves" && table.coach && you?.decision && key === keyOf(scene, you.decision)) {
    return html`<${HintStrip} game=${scene.game} key=${key} code=${table.code} covered=${isCovered(scene)} />`;
  }
  // The dock itself says why I am out.
  const lines = face === "absent" ? [] : told;
  const changes = face === "betting" && !scene.draft.bets.length ? repeatOf(scene.displayed).changes : [];
  const away = face === "outcome" && you?.absence === "away";
  if (lines.length || changes.length || away) {
    return html`<div class="hstack help news" role="status">
      <p>
        ${away && html`<span><b>${t("page.absent.away")}</b></span><span>${t("page.absent.away_help")}</span>`}
        ${lines.map(({ line }) => html`<span>${line}</span>`)}
        ${changes.length > 0 && html`<b>${t(repeatOf(scene.displayed).bets.length ? "page.bet.repeat_differs" : "page.bet.no_repeat")}</b>`}
        ${changes.map((change) => html`<span>${say(change)}</span>`)}
      </p>
      ${lines.length > 0 && html`<${IconButton} icon="close" label=${t("page.help.dismiss")} onClick=${clearNews} />`}
    </div>`;
  }
  if (table.lesson) return html`<${Lesson} scene=${scene} face=${face} />`;
  if (table.ending) return html`<${Ending} scene=${scene} />`;
  return html`<${Help} scene=${scene} face=${face} />`;
}

/** @param {{ game: Scene["game"], code: string, covered: boolean }} props */
function HintStrip({ game, code, covered }) {
  const answer = /** @type {Answer<Hint>} */ (useSolved(`/tables/${code}/hint`));
  const { value } = answer;
  useEffect(() => {
    advised.set(value?.moves.filter((move) => isRight(value, move)).map(({ verb }) => verb) ?? []);
    return () => advised.set([]);
  }, [value]);
  const worth = value && t("page.coach.worth", { stake: chips(value.spot.stake) });
  const instead = covered ? html`<p>${t("page.peek_hint")}</p>` : html`<${Waiting} answer=${answer} />`;
  return html`<div class="hstack help hint" role="status">
    <div>${value && !covered ? html`<small>${worth}</small><${Values} game=${game} hint=${value} />` : instead}</div>
    <${IconButton} icon="close" label=${t("page.close")} onClick=${() => asked.set("")} />
  </div>`;
}

/** @param {{ scene: Scene, face: string }} props */
function Lesson({ scene, face }) {
  const { lesson, number, setup } = scene.displayed.table;
  if (!lesson) return null;
  const lookingBack = face === "outcome" && lesson.afterword;
  const step = lookingBack ? number - 1 : number;
  const finished = step > lesson.rounds;
  const words = isCovered(scene) ? t("page.peek_hint") : say(lookingBack || lesson.text);
  return html`<div class="hstack help lesson" role="status">
    ${!finished && html`<span class="step">${step}/${lesson.rounds}</span>`}
    <p>${face === "dealing" ? t("lesson.watch") : words}</p>
    ${finished && html`<button type="button" onClick=${() => go(`/drills?rules=${setup.rules}`)}>${t("page.drills.title")}</button>`}
  </div>`;
}

/** @type {(scene: Scene, face: string) => string[]} The topics that fit now, the most pressing first. */
function helpTopics(scene, face) {
  const { you } = scene.displayed;
  if (face !== "moves" || !you?.decision) return scene.game.faceHelp(scene, face);
  const allowed = you.decision.offers.filter(({ refusal }) => !refusal).map(({ verb }) => verb);
  return scene.game.moveHelp(scene, you.decision.kind, allowed);
}

/** @param {string} topic */
const dismiss = (topic) => prefer({ helped: [...new Set([...preferences.get().helped, topic])] });

/** @param {{ scene: Scene, face: string }} props A line goes for good once dismissed, or once its decision is made. */
function Help({ scene, face }) {
  const { helped } = preferences.use();
  const topic = helpTopics(scene, face).find((each) => !helped.includes(each));
  useEffect(() => (topic ? () => dismiss(topic) : undefined), [topic]);
  if (!topic) return null;
  return html`<div class="hstack help" role="note">
    <p>${t(`page.help.${topic}`)}</p>
    <${IconButton} icon="close" label=${t("page.help.dismiss")} onClick=${() => dismiss(topic)} />
  </div>`;
}
