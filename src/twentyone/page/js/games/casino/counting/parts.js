// Pieces that the counting page's tabs share.

import { saveFile } from "../../../api.js";
/** @import { Plan, TabProps } from "./types.js" */
import { Printable } from "../../../learn/printable.js";
import { button, Setting, Stepper, Switch } from "../../../parts/controls.js";
import { toastError } from "../../../parts/toasts.js";
import { percent, say, signedCount, t } from "../../../text.js";
import { html, useState, useUnchanged } from "../../../ui.js";

export const BOXES = 7;
/** A field waits this long for more digits before it says that its number will not do. */
const COMPLAINT_MS = 700;

/** @typedef {{ name: string, value: number | string, least: number, most: number, onChange: (value: number) => void }} Field */

/** @param {Field} props */
export const NumberSetting = ({ name, ...field }) =>
  html`<${Setting} name=${t(`counting.field.${name}`)} help=${t(`counting.help.${name}`)}><${Stepper} ...${field} /><//>`;

/** @param {{ name: string, value: boolean, onChange: (on: boolean) => void }} props */
export const SwitchSetting = ({ name, value, onChange }) =>
  html`<${Setting} name=${t(`counting.field.${name}`)} help=${t(`counting.help.${name}`)}><${Switch} on=${value} onChange=${onChange} /><//>`;

/** @param {Field & { step?: number }} props `onChange` hears only of numbers that the field allows. */
export function DecimalSetting({ name, value, least, most, step, onChange }) {
  // What is being typed is left alone: as a number, the "0.0" of "0.05" would be drawn as "0".
  const [draft, setDraft] = useState({ text: String(value), value, problem: "" });
  /** @param {Event} event */
  const onInput = (event) => {
    const { value: text, validity, validationMessage } = /** @type {HTMLInputElement} */ (event.currentTarget);
    setDraft({ text, value: validity.valid ? Number(text) : value, problem: text && validationMessage });
    if (validity.valid) onChange(Number(text));
  };
  const problem = useUnchanged(draft.text, COMPLAINT_MS) && draft.value === value && draft.problem;
  return html`<${Setting} name=${t(`counting.field.${name}`)} help=${t(`counting.help.${name}`)}>
    <input class="number decimal" type="number" inputmode="decimal" required min=${least} max=${most} step=${step ?? "any"}
      value=${draft.value === value ? draft.text : value} onInput=${onInput} />
  <//>${problem && html`<p class="problem" role="status">${problem}</p>`}`;
}

/** @param {number} share With as many decimals as a person would have typed. */
export const exactPercent = (share) => percent(share, (String(+(100 * share).toFixed(2)).split(".")[1] ?? "").length);

/** @param {Plan} plan */
export const countName = (plan) => t(plan.true_count === "none" ? "counting.running" : "counting.true");

/** @param {Plan} plan The count that bets go by. */
export const betCountName = (plan) =>
  plan.side_count && plan.tags.A !== plan.tags.T ? t("counting.with_aces") : countName(plan);

/** @param {{ plan: Plan }} props The side count, and when to enter and leave. */
export const Betting = ({ plan }) =>
  plan.betting.length > 0 &&
  html`<ul class="betting-rules">${plan.betting.map((rule) => html`<li>${say(rule)}</li>`)}</ul>`;

/** @param {Plan} plan */
export const hasTenSpots = (plan) => plan.deck.some(([rank]) => rank === "T");

/** @param {{ plan: Plan }} props Each card's tag, and how the count is made from them. */
export function Tags({ plan }) {
  const cards = [..."23456789TA"];
  return html`<table class="card-tags">
      <tr>${cards.map((card) => html`<th scope="col">${card.replace("T", hasTenSpots(plan) ? "10" : "JQK")}</th>`)}</tr>
      <tr>${cards.map((card) => html`<td data-sign=${Math.sign(plan.tags[card])}>${signedCount(plan.tags[card])}</td>`)}</tr>
    </table>
    <p class="quiet">${t("counting.plan.start", { start: signedCount(plan.start) })} ${t(`counting.plan.${plan.true_count}`)}</p>
    ${plan.about_deck.length > 0 && html`<p class="quiet about-deck">${plan.about_deck.map((sentence) => say(sentence)).join(" ")}</p>`}`;
}

/** @param {TabProps & { title: string, children: unknown }} props An answer, to print or to save as a counting file. */
export function Card({ title, details, plan, query, children }) {
  const path = `/counting/counting.toml?${new URLSearchParams({ rules: query.rules, count: plan.file })}`;
  const save = button(t("counting.plan.save"), () => saveFile(path, plan.file).catch(toastError));
  return html`<${Printable} title=${title} details=${details} action=${save}>
    <div class="on-paper"><${Tags} plan=${plan} /></div>
    ${children}
  <//>`;
}
