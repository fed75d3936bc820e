// Form controls that several screens use.

/** @import { Value } from "../types.js" */
import { Icon, IconButton } from "../art/icons.js";
import { go } from "../route.js";
import { prefer, preferences } from "../storage.js";
import { LANGUAGES, language, loadLanguage, t } from "../text.js";
import { classes, html, useRef, useState, useUnchanged } from "../ui.js";
import { toast } from "./toasts.js";

const CONFIRM_DELAY_MS = 600;
const STEPPED_UP_TO = 21;

/** @param {Event} event */
export const typed = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).value;

/** @type {(action: () => void) => (event: Event) => void} */
export const submitting = (action) => (event) => {
  event.preventDefault();
  action();
};

/** @type {(label: string, onClick: () => void) => unknown} */
export const button = (label, onClick) => html`<button type="button" onClick=${onClick}>${label}</button>`;

export function LanguagePicker() {
  /** @param {Event} event */
  const choose = (event) => loadLanguage(typed(event)).catch(() => toast(t("page.unreachable"), true));
  return html`<label class="language">
    <${Icon} name="globe" />
    <select aria-label=${t("page.language")} value=${language.get()} onChange=${choose}>
      ${Object.entries(LANGUAGES).map(([code, name]) => html`<option value=${code} lang=${code}>${name}</option>`)}
    </select>
  </label>`;
}

/** @param {{ required?: boolean }} props */
export function NameField({ required }) {
  /** @param {Event} event */
  const keep = (event) => prefer({ name: typed(event) });
  return html`<input name="name" required=${required} autocomplete="nickname" enterkeyhint="go" aria-label=${t("page.your_name")}
    placeholder=${t("page.your_name")} value=${preferences.use().name} onInput=${keep} />`;
}

/** @param {{ name: string, help: string, changed?: boolean, wrapping?: boolean, children: unknown }} props */
export const Setting = ({ name, help, changed, wrapping, children }) =>
  html`<label class=${classes("hstack setting", changed && "changed", wrapping && "wrapping")}>
    <span class="words"><b>${name}</b><small>${help}</small></span>${children}
  </label>`;

/** @param {{ on: boolean, onChange: (on: boolean) => void }} props */
export const Switch = ({ on, onChange }) =>
  html`<input type="checkbox" role="switch" checked=${on} onChange=${() => onChange(!on)} />`;

/** @param {{ value: Value, least: number, most: number, onChange: (value: number | string) => void }} props */
export function Stepper({ value, least, most, onChange }) {
  /** @type {(by: number, icon: string) => unknown} The field takes arrow keys, so these are for fingers alone. */
  const step = (by, icon) =>
    most <= STEPPED_UP_TO &&
    html`<button type="button" class=${icon} tabindex="-1" aria-hidden="true"
      onClick=${() => onChange(Math.min(most, Math.max(least, Number(value) + by)))}><${Icon} name=${icon} /></button>`;
  const onInput = (/** @type {Event} */ event) => onChange(typed(event) === "" ? "" : Number(typed(event)));
  return html`<span class="stepper">
    <input class="number" type="number" inputmode="numeric" required min=${least} max=${most} value=${value} onInput=${onInput} />
    ${step(-1, "minus")}${step(1, "plus")}
  </span>`;
}

/** @param {{ label: string, link: string }} props Plain http has no clipboard API, so this copies a selection. */
export function CopyLink({ label, link }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const copy = () => {
    field.current?.select();
    if (document.execCommand("copy")) toast(t("page.copied"));
  };
  return html`<div class="row">
    <input ref=${field} readonly aria-label=${label} value=${link} />
    <button type="button" class="fit" onClick=${copy}>${t("page.copy")}</button>
  </div>`;
}

/** @param {{ label: string, onConfirm: () => void }} props A button that asks before it acts. */
export function Confirm({ label, onConfirm }) {
  const [asking, setAsking] = useState(false);
  // A double tap must not confirm. That needs a delay, as iOS counts every tap as a first click.
  const ready = useUnchanged(asking, CONFIRM_DELAY_MS);
  if (!asking) return html`<button type="button" onClick=${() => setAsking(true)}>${label}</button>`;
  return html`<button type="button" class="danger" aria-disabled=${!ready} onBlur=${() => setAsking(false)}
    onClick=${() => ready && onConfirm()}>
    ${t("page.sure", { action: label })}
  </button>`;
}

/** @param {{ title: string, children?: unknown }} props The top of a page that leads back to the front page. */
export const PageHeader = ({ title, children }) =>
  html`<header class="hstack"><${IconButton} icon="back" label=${t("page.home")} onClick=${() => go("/")} /><h1>${title}</h1>${children}</header>`;

/** @param {{ label: string, onFile: (file: File) => Promise<unknown> }} props */
export function OpenFile({ label, onFile }) {
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  const open = async () => {
    const input = picker.current;
    if (!input?.files?.[0]) return;
    await onFile(input.files[0]);
    input.value = "";
  };
  return html`${button(label, () => picker.current?.click())}<input ref=${picker} type="file" hidden onChange=${open} />`;
}
