// Keys and hand signals. Each presses a button of the dock, so all three ways of playing share one path.

import { preferences } from "../storage.js";
import { useLayoutEffect, useListener } from "../ui.js";

const TAP_MS = 250;
const TAP_PX = 12;
const BETWEEN_TAPS_MS = 350;
const BETWEEN_TAPS_PX = 36;
const SWIPE_MS = 700;
const SWIPE_PX = 80;
// A swipe from here is the browser's own, to go back.
const EDGE_PX = 24;

/** @param {string} selector */
function press(selector) {
  const button = document.querySelector(`.dock ${selector}`);
  if (button instanceof HTMLElement) button.click();
  return !!button;
}

/** @param {KeyboardEvent} event Whether the key is meant for the table, and not for a field, a sheet or the browser. */
export function isForTable(event) {
  const typing = event.target instanceof Element && event.target.closest("input, select, textarea");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  return !(typing || modified || event.repeat || document.querySelector("dialog[open]"));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!isForTable(event)) return;
  if (/^[a-z0-9]$/i.test(event.key) && press(`[aria-keyshortcuts="${event.key.toUpperCase()}"]`))
    event.preventDefault();
}

/** @type {(a: PointerEvent, b: PointerEvent) => number} */
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** A gesture counts only if all of it, with one finger, falls on bare felt within one decision. */
function watchFelt() {
  /** @type {PointerEvent | null} */
  let down = null;
  /** @type {PointerEvent | null} */
  let tap = null;
  const stop = new AbortController();
  const options = { signal: stop.signal };
  const forget = () => {
    down = tap = null;
  };
  addEventListener("pointercancel", forget, options);
  addEventListener(
    "pointerdown",
    (event) => {
      const onFelt =
        event.target instanceof Element && event.target.closest(".felt") && !event.target.closest("button");
      if (onFelt && event.isPrimary && event.button === 0) down = event;
      else forget();
    },
    options,
  );
  addEventListener(
    "pointerup",
    (up) => {
      const [start, earlier] = [down, tap];
      forget();
      if (!start || !preferences.get().gestures) return;
      const [across, along] = [Math.abs(up.clientX - start.clientX), Math.abs(up.clientY - start.clientY)];
      const lasted = up.timeStamp - start.timeStamp;
      const fromEdge = Math.min(start.clientX, innerWidth - start.clientX) < EDGE_PX;
      if (across > SWIPE_PX && across > 2 * along && lasted < SWIPE_MS && !fromEdge) press('[data-signal="stand"]');
      else if (distance(start, up) < TAP_PX && lasted < TAP_MS) {
        const twice =
          earlier && start.timeStamp - earlier.timeStamp < BETWEEN_TAPS_MS && distance(earlier, up) < BETWEEN_TAPS_PX;
        if (twice) press('[data-signal="hit"]');
        else tap = up;
      }
    },
    options,
  );
  return () => stop.abort();
}

/** @param {string | null} decision The one that can be answered now, if any. */
export function useKeysAndGestures(decision) {
  useListener("keydown", onKey);
  useLayoutEffect(() => (decision ? watchFelt() : undefined), [decision]);
}
