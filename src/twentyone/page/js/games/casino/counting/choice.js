// Choosing what to count by: a system or my own file, and how deep the shoe is dealt.

/** @import { RulesQuery } from "../../../learn/types.js" */
/** @import { System } from "./types.js" */
import { Icon } from "../../../art/icons.js";
import { OpenFile, typed } from "../../../parts/controls.js";
import { t } from "../../../text.js";
import { html } from "../../../ui.js";
import { DecimalSetting, SwitchSetting } from "./parts.js";

export const FIRST_CHOICE = { system: "hi-lo", file: "", file_system: "", half: true, penetration: 75, tab: "indices" };

/**
 * `system` is `file` for the counting file that was last opened, and `file_system` is the system that it names.
 * `penetration` is in per cent.
 * @typedef {typeof FIRST_CHOICE} Choice
 */

/** @param {Choice} choice */
export const shareDealt = (choice) => +Math.max(0, Math.min(Number(choice.penetration) / 100, 1)).toFixed(6);

/** @type {(choice: Choice, systems: System[]) => string} The counting file that a plan starts from. */
export function startOf(choice, systems) {
  const system = systems.find(({ key }) => key === choice.system);
  const halves = system?.balanced && choice.half ? '\ndecks_left = "half"' : "";
  return system ? `system = "${system.key}"${halves}` : choice.file;
}

/**
 * Indices and bets hold only for what they were found for, so each choice keeps its own under this name.
 * @type {(rules: Omit<RulesQuery, "players">, choice: Choice, systems: System[]) => string}
 */
export const planName = ({ rules, set }, choice, systems) =>
  JSON.stringify([rules, Object.entries(set).sort(), shareDealt(choice), startOf(choice, systems)]);

/** @param {{ systems: System[], choice: Choice, choose: (change: Partial<Choice>) => void, onFile: (file: File) => Promise<void> }} props */
export function SystemChoice({ systems, choice, choose, onFile }) {
  return html`<div class="stack setup choice">
    <label class="hstack lead"><b>${t("counting.field.system")}</b>
      <select value=${choice.system} onChange=${(/** @type {Event} */ event) => choose({ system: typed(event) })}>
        ${systems.map(({ key, name }) => html`<option value=${key}>${name}</option>`)}
        ${choice.file && html`<option value="file">${t("counting.plan.my_file")}</option>`}
      </select>
    </label>
    <details class="panel">
      <summary class="hstack"><h2>${t("counting.plan.more")}</h2><${Icon} name="next" /></summary>
      <${DecimalSetting} name="penetration" value=${choice.penetration} least=${0} most=${100}
        onChange=${(/** @type {number} */ penetration) => choose({ penetration })} />
      ${
        systems.find(({ key }) => key === choice.system)?.balanced &&
        html`<${SwitchSetting} name="half" value=${choice.half} onChange=${(/** @type {boolean} */ half) => choose({ half })} />`
      }
      <div class="buttons"><${OpenFile} label=${t("counting.plan.open")} onFile=${onFile} /></div>
    </details>
  </div>`;
}
