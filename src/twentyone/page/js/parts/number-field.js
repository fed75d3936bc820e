// A field for an amount, as people type one in any of the languages.

import { t } from "../text.js";
import { html } from "../ui.js";
import { typed } from "./controls.js";
import { toast } from "./toasts.js";

/** @type {(text: string) => number | null} In hundredths. It is above 0, with a point or a comma before at most two decimals. */
export function hundredthsIn(text) {
  const plain = text.normalize("NFKC").trim().replace(",", ".");
  return (/^\d{0,9}(\.\d{1,2})?$/.test(plain) && Math.round(Number(plain) * 100)) || null;
}

/** @type {(name: string, text: string) => string} Why `hundredthsIn` does not take the text of this field. */
export const numberProblem = (name, text) =>
  t(/^[1-9]\d{9}/.test(text.normalize("NFKC").trim()) ? "page.big_number" : "page.bad_number", { name, limit: 1e9 });

/** @type {(name: string, text: string, use: (hundredths: number) => void) => void} Refuses a bad number by its field's name. */
export function withNumber(name, text, use) {
  const amount = hundredthsIn(text);
  if (amount) use(amount);
  else toast(numberProblem(name, text), true);
}

/** @param {{ label: string, value: string, onChange: (text: string) => void, field?: unknown }} props */
export const NumberField = ({ label, value, onChange, field }) =>
  html`<input ref=${field} inputmode="decimal" autocomplete="off" aria-label=${label} placeholder=${label} value=${value}
    onInput=${(/** @type {Event} */ event) => onChange(typed(event))} />`;
