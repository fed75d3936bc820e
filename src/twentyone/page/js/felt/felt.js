// The felt, with whichever game is on it.

/** @import { Scene } from "../types.js" */
import { isForTable } from "../dock/signals.js";
import { isPresent, roundNumber } from "../table/lookups.js";
import { language } from "../text.js";
import { classes, html, useListener, useRef } from "../ui.js";
import { HURRY_KEY } from "./deck.js";
import { Effects } from "./effects.js";
import { useFit, useSize } from "./fit.js";
import { useFollowedTurn } from "./follow.js";

const IMPATIENT_MS = 500;

/** @param {{ scene: Scene }} props */
export function Felt({ scene }) {
  const { game, displayed } = scene;
  const felt = useRef(/** @type {HTMLElement | null} */ (null));
  const layout = useRef(/** @type {HTMLElement | null} */ (null));
  const { width, height } = useSize(felt);
  const wide = width >= 860 && height >= 330 && width > 1.15 * height;
  // `covered` is here so that a peek leaves no trace in the size.
  const showing = scene.round ? [roundNumber(scene.view), scene.covered] : displayed.table.seats.map(isPresent);
  const fitKey = JSON.stringify([width, height, language.get(), showing]);
  useFit(layout, fitKey);
  useFollowedTurn(layout, fitKey);

  const hurriedAt = useRef(-Infinity);
  /** @param {PointerEvent} event A run of taps to hurry must not go on to be a double tap, which would hit. */
  const hurry = (event) => {
    if (!scene.hurry && event.timeStamp - hurriedAt.current > IMPATIENT_MS) return;
    hurriedAt.current = event.timeStamp;
    event.stopPropagation();
    scene.hurry?.();
  };

  // Not the space bar, which would go on to press whichever move has the focus.
  useListener("keydown", (event) => event.key.toUpperCase() === HURRY_KEY && isForTable(event) && scene.hurry?.());

  return html`<div ref=${felt} class=${classes("felt", wide ? "wide" : "upright")} data-version=${displayed.version}
    style=${{ "--cqw": `${width / 100}px`, "--cqh": `${height / 100}px` }} onPointerDown=${hurry}>
    <div ref=${layout} class=${classes("layout", game.name, !scene.round && "betting")}>
      <${game.Felt} scene=${scene} wide=${wide} />
    </div>
    <${Effects} scene=${scene} />
  </div>`;
}
