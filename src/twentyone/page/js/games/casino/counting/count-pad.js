// Typing a count. A phone's own keyboard for numbers has no minus, and would cover the cards.

import { Icon } from "../../../art/icons.js";
import { submitting, typed } from "../../../parts/controls.js";
import { t } from "../../../text.js";
import { html, useLayoutEffect, useRef, useState } from "../../../ui.js";

const COUNT = /^[-+]?\d{0,3}([.,]\d{0,2})?$/;

/** @param {{ label: string, fractions: boolean, onAnswer: (count: number) => void, children?: unknown }} props */
export function CountPad({ label, fractions, onAnswer, children }) {
  const [text, setText] = useState("");
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => field.current?.focus({ preventScroll: true }), []);
  const count = /\d/.test(text) ? Number(text.replace(",", ".")) : null;
  /** @param {string} next */
  const accept = (next) => {
    const kept = COUNT.test(next) ? next : text;
    if (field.current) field.current.value = kept;
    setText(kept);
  };
  /** @type {(face: unknown, next: string, name?: string) => unknown} The field takes a keyboard, so these are for fingers. */
  const key = (face, next, name) =>
    html`<button type="button" tabindex="-1" aria-label=${name} onClick=${() => accept(next)}>${face}</button>`;
  const digits = (/** @type {string} */ row) => [...row].map((digit) => key(digit, text + digit));
  return html`<form class="count-pad" onSubmit=${submitting(() => count !== null && onAnswer(count))}>
    <div class="row">
      ${children}
      <input ref=${field} inputmode="none" autocomplete="off" aria-label=${label} placeholder=${label} value=${text}
        onInput=${(/** @type {Event} */ event) => accept(typed(event))} />
      ${fractions && html`<span class="fit">${key(".", `${text}.`)}</span>`}
      <button class="primary fit" aria-disabled=${count === null || undefined}>${t("counting.check")}</button>
    </div>
    ${digits("12345")}${key("±", text.startsWith("-") ? text.slice(1) : `-${text.replace("+", "")}`, t("counting.sign"))}
    ${digits("67890")}${key(html`<${Icon} name="undo" />`, text.slice(0, -1), t("counting.erase"))}
  </form>`;
}
