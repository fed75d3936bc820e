// A sheet that asks for something to be typed starts in its field.

import { useLayoutEffect, useListener, useRef } from "../ui.js";

/**
 * A ref for the field. Its text is selected, so that what is typed replaces it.
 * @param {boolean} [amongButtons] A touch screen then waits for a tap, as its keyboard would cover the buttons.
 */
export function useFirstField(amongButtons) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const enter = () => {
    field.current?.focus();
    field.current?.select();
  };
  useLayoutEffect(() => {
    // After the sheet has opened, which focuses the sheet itself.
    if (!amongButtons || !matchMedia("(pointer: coarse)").matches) queueMicrotask(enter);
  }, []);
  // A tap on a slider or on the sheet takes the focus away, and a digit brings it back.
  useListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
    const heard = target instanceof Element && target.matches("input:not([type=range]), select");
    if (/^[\d.,]$/.test(key) && !(heard || ctrlKey || metaKey || altKey)) enter();
  });
  return field;
}
