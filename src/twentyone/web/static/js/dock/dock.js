// The strip under the felt, where everything is done. It shows one face at a time.

/** @import { Scene } from "../types.js" */
import { roundNumber } from "../table/facts.js";
import { t } from "../text.js";
import { html, useEffect, useHeld, useRef } from "../ui.js";
import { Banking, Betting, Ready } from "./betting.js";
import { Strip } from "./coach.js";
import { Joining } from "./joining.js";
import { Moves } from "./moves.js";
import { Outcome, Watching } from "./outcome.js";
import { Action, Status, Unstick } from "./parts.js";
import { useSignals } from "./signals.js";

// New buttons ignore touches for this long, so that the second half of a double tap lands on nothing.
const SETTLE_MS = 350;

/** @param {{ scene: Scene }} props */
function Paused({ scene }) {
  const resume = () => scene.send({ type: "pause", paused: false });
  return html`<${Status} title=${t("notice.paused")} />
    <div class="actions">
      ${scene.me && scene.calm.table.host === scene.me.name && html`<${Action} look="primary" label=${t("page.menu.resume")} onClick=${resume} />`}
      <${Unstick} scene=${scene} />
    </div>`;
}

const FACES = {
  joining: Joining,
  paused: Paused,
  dealing: () => html`<${Status} title=${t("page.no_more_bets")} />`,
  moves: Moves,
  watching: Watching,
  outcome: Outcome,
  banking: Banking,
  ready: Ready,
  betting: Betting,
};

/** @type {(scene: Scene, screen: boolean) => keyof typeof FACES} */
function faceFor({ view, calm, me, round }, screen) {
  if (!me && !screen) return "joining";
  if (calm.table.paused) return "paused";
  if (roundNumber(calm) !== roundNumber(view)) return "dealing";
  if (calm.you?.decision) return "moves";
  if (!me || calm.table.phase === "playing") return "watching";
  if (round) return "outcome";
  if (calm.table.bank?.banker === me.name && me.status === "playing") return "banking";
  return me.ready || me.status === "sitting_out" ? "ready" : "betting";
}

/** @param {{ scene: Scene, offline: boolean, screen: boolean }} props */
export function Dock({ scene, offline, screen }) {
  const face = faceFor(scene, screen);
  const decision = scene.calm.you?.decision;
  const settled = useHeld(`${face} ${decision?.id}`, SETTLE_MS);
  const live = face === "joining" || (settled && !scene.dealing && !offline);
  useSignals(live && decision ? decision.id : null);

  // When the button that had the focus goes, keep a keyboard's place in the dock.
  const dock = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    if (document.activeElement === document.body) dock.current?.focus({ preventScroll: true });
  }, [face, decision?.id]);

  /** @param {Event} event */
  const guard = (event) => live || event.stopPropagation();
  const announced = face === "moves" || face === "outcome" || face === "watching";
  return html`<div class="dock-area">
    ${!screen && html`<${Strip} scene=${scene} face=${face} />`}
    <section class="dock" ref=${dock} tabindex="-1" role="group" aria-label=${t("page.controls")} data-face=${face}
      aria-live=${announced ? "polite" : "off"} aria-disabled=${live ? undefined : true} onClickCapture=${guard}>
      <${FACES[face]} scene=${scene} me=${scene.me} decision=${decision} />
    </section>
  </div>`;
}
