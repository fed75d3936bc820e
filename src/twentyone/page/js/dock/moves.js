// The dock on my turn. Its buttons are the server's offers, each with the reason if it cannot be made.

/** @import { Decision, Message, Offer, Scene } from "../types.js" */
import { isInLesson } from "../table/lookups.js";
import { chips, say, t } from "../text.js";
import { classes, html, useState } from "../ui.js";
import { Action, addressed, Status } from "./parts.js";
import { isCovered, isSecret } from "./secret.js";
import { advised, HintButton } from "./strip.js";

/** @param {{ scene: Scene, decision: Decision }} props */
export function Moves({ scene, decision }) {
  const { offers, kind } = decision;
  const best = advised.use();
  const covered = isCovered(scene);
  const [tried, setTried] = useState(/** @type {{ id: string, refusal: Message } | null} */ (null));
  const why = tried?.id === decision.id && (covered ? t("page.peek_why") : say(tried.refusal));

  /** @param {Offer} offer */
  const button = ({ verb, refusal, most }) => {
    const label = scene.game.moveName({ verb }, kind);
    const play = () => {
      // A reason names my total, so it goes where it is hidden again with my cards.
      if (refusal) setTried({ id: decision.id, refusal });
      else if (verb in scene.game.sheets) scene.openSheet(verb);
      else scene.send({ type: "move", decision: decision.id, verb });
    };
    const pointedAt = !covered && (isInLesson(scene.displayed.table) ? !refusal : best.includes(verb));
    const { look, shortcut } = scene.game.moves[verb];
    const greyed = !!refusal && !covered;
    return html`<${Action} key=${verb} look=${classes(look, pointedAt && "advised", greyed && "refused")} shortcut=${shortcut}
      signal=${verb} onClick=${play} label=${most ? `${label} ${chips(most)}` : label}
      refusal=${refusal && !isSecret(scene) ? say(refusal) : null} />`;
  };
  const plays = offers.some(({ verb }) => verb === "hit");
  const main = plays ? offers.slice(0, 2) : [...offers].reverse();
  const lesser = plays ? offers.slice(2) : [];
  const partial = offers.find(({ least, most }) => least < most);

  return html`<${Status} tone="turn" title=${addressed(scene, t(`page.ask.${kind}`))} detail=${why || scene.game.turnDetail?.(scene)}>
      <${HintButton} scene=${scene} decision=${decision} />
    <//>
    <div class="actions lesser">
      ${lesser.map(button)}
      ${partial && html`<${Action} shortcut="L" label=${t(`page.move.${partial.verb}_less`)} onClick=${() => scene.openSheet("less")} />`}
    </div>
    <div class="actions">${main.map(button)}</div>`;
}
