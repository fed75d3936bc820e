// The dock on my turn. Its buttons are the server's offers, each with the reason if it cannot be made.

/** @import { Decision, Offer, Scene } from "../types.js" */
import { rankName } from "../art/cards.js";
import { moveName } from "../learn/spot.js";
import { preferences } from "../storage.js";
import { isInLesson } from "../table/facts.js";
import { chips, say, t } from "../text.js";
import { classes, html } from "../ui.js";
import { advised, HintButton } from "./coach.js";
import { Action, Status } from "./parts.js";

/** @type {Record<string, string>} */
export const KEYS = {
  hit: "H",
  stand: "S",
  double: "D",
  split: "P",
  surrender: "U",
  escape: "E",
  continue: "C",
  insure: "I",
  decline: "N",
  open: "O",
};
/** @type {Record<string, string>} */
export const LOOKS = { hit: "hit", stand: "stand", continue: "primary" };

/** @param {{ scene: Scene, decision: Decision }} props */
export function Moves({ scene, decision }) {
  const { offers, kind } = decision;
  const banLuck = scene.calm.table.game === "banluck";
  // With press-to-peek, a greyed button would tell my neighbour what my cards are hiding.
  const discreet = banLuck && preferences.get().peek && scene.covered;
  const best = advised.use();

  /** @param {Offer} offer */
  const button = ({ verb, refusal, most }) => {
    const label = moveName({ verb }, kind);
    const play = () =>
      verb === "open" ? scene.openSheet("open") : scene.send({ type: "move", decision: decision.id, verb });
    const pointedAt = isInLesson(scene.calm.table) ? !refusal : best.includes(verb);
    return html`<${Action} key=${verb} look=${classes(LOOKS[verb], pointedAt && "advised")} shortcut=${KEYS[verb]} signal=${verb} onClick=${play}
      label=${most ? `${label} ${chips(most)}` : label} refusal=${refusal && !discreet ? say(refusal) : null} />`;
  };
  const plays = offers.some(({ verb }) => verb === "hit");
  const main = plays ? offers.slice(0, 2) : [...offers].reverse();
  const lesser = plays ? offers.slice(2) : [];
  const partial = offers.find(({ least, most }) => least < most);

  return html`<${Status} tone="turn" title=${t(`page.ask.${kind}`)} detail=${detailOf(scene, decision)}>
      <${HintButton} scene=${scene} decision=${decision} />
    <//>
    <div class="actions lesser">
      ${lesser.map(button)}
      ${partial && html`<${Action} shortcut="L" label=${t(`page.move.${partial.verb}_less`)} onClick=${() => scene.openSheet("less")} />`}
    </div>
    <div class="actions">${main.map(button)}</div>`;
}

/** @type {(scene: Scene, decision: Decision) => string} */
function detailOf({ calm: { round } }, { box, kind }) {
  if (round?.game !== "casino") return "";
  const hands = round.boxes.find((each) => each.box === box)?.hands ?? [];
  const place = Math.max(
    0,
    hands.findIndex((hand) => hand.active),
  );
  const where =
    hands.length > 1 && kind === "play"
      ? t("page.ask.hand_of", { place: place + 1, hands: hands.length })
      : t("page.box", { box: box ?? 0 });
  return t("page.ask.against", {
    where,
    hand: hands[place]?.total?.text ?? "",
    up: rankName(round.dealer.cards[0].card ?? ""),
  });
}
