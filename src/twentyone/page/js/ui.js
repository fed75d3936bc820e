// Preact and htm, and the few hooks that every part uses.

import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "../vendor/hooks.js";
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export { useContext, useEffect, useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
export { createContext, render } from "../vendor/preact.js";

export const html = htm.bind(h);

/** @param {...(string | false | null | undefined)} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {string} path Within the page's folder, wherever that is served. */
export const asset = (path) => new URL(`../${path}`, import.meta.url).href;

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * A value that lives outside any component, and redraws those that use it.
 * @template T
 * @param {T} value
 */
export function shared(value) {
  /** @type {Set<(change: unknown) => void>} */
  const users = new Set();
  return {
    get: () => value,
    /** @param {T} next */
    set(next) {
      value = next;
      for (const redraw of users) redraw(null);
    },
    /** @param {(value: T) => unknown} listener Is told of each change, until the function that this gives is called. */
    watch(listener) {
      const tell = () => void listener(value);
      users.add(tell);
      return () => void users.delete(tell);
    },
    use() {
      const [, redraw] = useReducer((/** @type {number} */ count) => count + 1, 0);
      const drawn = value;
      useEffect(() => {
        users.add(redraw);
        if (drawn !== value) redraw(null);
        return () => void users.delete(redraw);
      }, []);
      return value;
    },
  };
}

/**
 * Listens on the whole document, always with the handler of what is drawn now. A listener that `useEffect` adds comes
 * only after the next paint, so it would miss a quick key or touch.
 * @template {keyof DocumentEventMap} Type
 * @param {Type} type
 * @param {(event: DocumentEventMap[Type]) => unknown} handler
 */
export function useListener(type, handler) {
  const latest = useRef(handler);
  latest.current = handler;
  useLayoutEffect(() => {
    const listener = (/** @type {DocumentEventMap[Type]} */ event) => void latest.current(event);
    // On the way down, so that it also hears what an element stops.
    document.addEventListener(type, listener, true);
    return () => document.removeEventListener(type, listener, true);
  }, [type]);
}

/**
 * Whether `key` has stayed the same for this long.
 * @param {unknown} key
 * @param {number} milliseconds
 */
export function useUnchanged(key, milliseconds) {
  // A new object for each change, so that going back to an earlier key starts the wait again.
  const [held, setHeld] = useState(/** @type {{ key: unknown } | null} */ (null));
  useEffect(() => {
    setHeld(null);
    const timer = setTimeout(() => setHeld({ key }), milliseconds);
    return () => clearTimeout(timer);
  }, [key]);
  return held !== null && held.key === key;
}

/**
 * Whole seconds left of a wait that had `seconds` to run at the moment `since`.
 * @param {number | null} seconds
 * @param {number} since
 */
export function useSecondsLeft(seconds, since) {
  const [, redraw] = useState(0);
  const exact = seconds === null ? null : Math.max(0, seconds - (performance.now() - since) / 1000);
  useEffect(() => {
    if (!exact) return;
    const timer = setTimeout(() => redraw(performance.now()), (exact % 1) * 1000 + 20);
    return () => clearTimeout(timer);
  });
  return exact === null ? null : Math.ceil(exact);
}
