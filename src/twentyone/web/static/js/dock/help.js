// A line of help at each new kind of decision. It goes for good once dismissed, or once that decision is made.

/** @import { Scene } from "../types.js" */
import { IconButton } from "../art/icons.js";
import { prefer, preferences } from "../storage.js";
import { banLuckHands } from "../table/facts.js";
import { t } from "../text.js";
import { html, useEffect } from "../ui.js";
import { myBox } from "./draft.js";

/** @type {(scene: Scene, face: string) => string[]} The topics that fit now, the most pressing first. */
function topics(scene, face) {
  const { table, you, round } = scene.calm;
  if (face === "banking") return table.seats.length > 1 ? ["bank"] : [];
  if (face === "betting") return [table.casino && !myBox(scene) ? "back_bet" : `bet_${table.game}`];
  if (face !== "moves" || !you?.decision) return [];
  const { kind, offers } = you.decision;
  const open = offers.filter(({ refusal }) => !refusal).map(({ verb }) => verb);
  if (table.game === "casino") {
    return kind === "play" ? [...["split", "double", "surrender"].filter((verb) => open.includes(verb)), kind] : [kind];
  }
  // Help about my own cards would show them to a neighbour.
  if (kind === "look" || preferences.get().peek) return [kind];
  const bust = banLuckHands(round).some((hand) => hand.player === you.name && hand.total?.kind === "bust");
  if (!open.includes("hit")) return [bust ? "secret_bust" : "secret_21"];
  return [...["escape"].filter((verb) => open.includes(verb)), kind, ...["open"].filter((verb) => open.includes(verb))];
}

/** @param {string} topic */
const learn = (topic) => prefer({ helped: [...new Set([...preferences.get().helped, topic])] });

/** @param {{ scene: Scene, face: string }} props */
export function Help({ scene, face }) {
  const { helped } = preferences.use();
  const topic = topics(scene, face).find((each) => !helped.includes(each));
  useEffect(() => (topic ? () => learn(topic) : undefined), [topic]);
  if (!topic) return null;
  return html`<aside class="help" role="note">
    <p>${t(`page.help.${topic}`)}</p>
    <${IconButton} icon="close" label=${t("page.help.dismiss")} onClick=${() => learn(topic)} />
  </aside>`;
}
