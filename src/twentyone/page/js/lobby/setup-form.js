// The form for a table's rules and settings. Its fields and ranges all come from the server.

/** @import { Way } from "../games/types.js" */
/** @import { Described, Kind, Preset, Setup, Value } from "../types.js" */
/** @import { SetupDraft, Values } from "./setup-draft.js" */
import { ask, useAnswer } from "../api.js";
import { Icon } from "../art/icons.js";
import { GAMES } from "../games/index.js";
import { EdgeLine } from "../learn/edge.js";
import { Setting, Stepper, Switch, submitting, typed } from "../parts/controls.js";
import { Pending } from "../parts/sheet.js";
import { t } from "../text.js";
import { classes, html, useRef, useState } from "../ui.js";
import { Lasting } from "./lasting.js";
import { RuleSharing } from "./rule-sharing.js";
import { AUTOMATIC, draftOf, finished, mattering, only, settingsAsked, setupOf } from "./setup-draft.js";
import { choosesWay, WAYS, wayName, wayOf, withWay } from "./ways.js";

const MOST_SEATS = 21;
/** @type {Record<string, number>} The order of the groups of table settings. A game's own come at 0. */
const GROUP_ORDER = { chips: -1, dealing: 1, bots: 2 };

/**
 * @typedef {object} FormProps
 * @property {Setup} first
 * @property {string} action The button's words.
 * @property {(setup: Setup, bots: number) => void} onSubmit
 * @property {unknown} [lead] What comes above the form's own fields.
 * @property {boolean} [withBots]
 * @property {Typed | null} [typed] What was typed earlier, in place of `first`.
 * @property {(typed: Typed) => void} [onType]
 */
/** @typedef {SetupDraft & { bots?: number | string }} Typed */
/** @typedef {{ name: string, help: string }} Words */

/** @param {FormProps} props */
export function SetupForm(props) {
  const { value: presets, error } = useAnswer(() => /** @type {Promise<Preset[]>} */ (ask("/presets")), []);
  return presets ? html`<${Form} ...${props} presets=${presets} />` : html`<${Pending} error=${error} />`;
}

/** @param {FormProps & { presets: Preset[] }} props */
function Form({ first, action, onSubmit, lead, withBots, typed: earlier, onType, presets }) {
  const presetOf = (/** @type {{ rules: string }} */ { rules }) =>
    presets.find(({ name }) => name === rules) ?? presets[0];
  const [draft, setDraft] = useState(/** @type {Typed} */ (earlier ?? draftOf(first, presetOf(first))));
  const [problem, setProblem] = useState("");
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const change = (/** @type {Partial<Typed>} */ part) => {
    setDraft({ ...draft, ...part });
    onType?.({ ...draft, ...part });
  };
  const preset = presetOf(draft);
  const setup = setupOf(draft, preset);
  const way = wayOf(setup.table);
  const game = GAMES[preset.game];
  const rules = { rules: setup.rules, set: finished(setup.set, preset) };
  const mostBots = useCapacity(rules) - 1;
  const bots = draft.bots === "" ? "" : Math.min(mostBots, Number(draft.bots ?? 0));

  const chooseWay = (/** @type {Way | undefined} */ chosen) =>
    change({
      table: withWay(draft.table, chosen),
      rules: !chosen || chosen.setting in preset.table_kinds ? draft.rules : chosen.preset,
    });
  const submit = () => {
    const fault = form.current ? firstFault(form.current) : "";
    setProblem(fault);
    const automatic = only(first.table, (name) => AUTOMATIC.includes(name));
    if (!fault) onSubmit({ ...rules, table: { ...setup.table, ...automatic } }, way ? 0 : Number(bots));
  };

  // It has no submit button, so that Enter in a field does nothing.
  return html`<form ref=${form} class="stack setup" onSubmit=${submitting(() => {})} onInput=${() => setProblem("")}>
    ${lead}
    <div class="row" role="group" aria-label=${t("page.front.which_cards")}>
      ${WAYS.map(
        (each) => html`<button type="button" class="toggle" aria-pressed=${each === way}
        onClick=${() => chooseWay(each)}>${wayName(each)}</button>`,
      )}
    </div>
    <fieldset class="presets">
      <legend>${t("page.setup.game")}</legend>
      ${presets
        .filter((each) => !way || way.setting in each.table_kinds)
        .map(
          (
            each,
          ) => html`<label key=${each.name} class=${classes("hstack preset", each === preset && "chosen")} data-game=${each.game}>
          <input type="radio" name="preset" checked=${each === preset} onChange=${() => change({ rules: each.name })} />
          <span><b>${t(`preset.${each.name}.name`)}</b><small>${t(`preset.${each.name}.help`)}</small></span>
        </label>`,
        )}
    </fieldset>
    <section class="panel">
      <h2>${t("card.title.table")}</h2>
      ${
        withBots &&
        !way &&
        html`<${Setting} name=${t("page.setup.bots")} help=${t("page.setup.bots_help")}>
        <${Stepper} value=${bots} least=${0} most=${mostBots} onChange=${(/** @type {number | string} */ bots) => change({ bots })} />
      <//>`
      }
      <${TableFields} draft=${draft} preset=${preset} onChange=${(/** @type {Values} */ table) => change({ table })}
        lasting=${
          withBots &&
          html`<${Lasting} key=${preset.name} rules=${rules} preset=${preset} table=${setup.table}
          limited=${"max_bet" in settingsAsked(draft, preset)} solving=${!way} />`
        } />
    </section>
    <${HouseRules} preset=${preset} setup=${setup}
      onChange=${(/** @type {Setup} */ { set }) => change({ sets: { ...draft.sets, [preset.game]: set } })} />
    <section class="panel">
      <h2>${t("page.setup.keep")}</h2>
      <${RuleSharing} setup=${setup} onOpen=${(/** @type {Setup} */ opened) => change(draftOf(opened, presetOf(opened)))} />
    </section>
    <div class="submit">
      ${
        !way &&
        html`<div class="edges">
        ${game.edgesFor.map((players) => html`<${EdgeLine} key=${preset.game + players} query=${{ ...rules, players }} game=${game} />`)}
      </div>`
      }
      ${problem && html`<p class="toast warning" role="alert">${problem}</p>`}
      <button type="button" class="primary" onClick=${submit}>${action}</button>
    </div>
  </form>`;
}

/** @param {Omit<Setup, "table">} rules How many these rules seat. While they are refused, the last answer stands. */
function useCapacity(rules) {
  const { value } = useAnswer(() => /** @type {Promise<Described>} */ (ask("/rules", rules)), [JSON.stringify(rules)]);
  const last = useRef(MOST_SEATS);
  last.current = value?.capacity ?? last.current;
  return last.current;
}

/** @param {HTMLFormElement} form Goes to the first field that is empty or out of range, and says what it needs. */
function firstFault(form) {
  const empty = (/** @type {HTMLInputElement} */ input) => input.required && !input.value.trim();
  const field = [...form.querySelectorAll("input")].find((input) => empty(input) || !input.validity.valid);
  if (!field) return "";
  field.closest("details")?.setAttribute("open", "");
  field.focus({ preventScroll: true });
  field.scrollIntoView({ block: "center" });
  const name = field.closest("label")?.querySelector("b")?.textContent ?? "";
  if (empty(field)) return t("page.setup.empty", { name });
  return t("page.setup.range", { name, least: Number(field.min), most: Number(field.max) });
}

/** @param {{ draft: SetupDraft, preset: Preset, onChange: (table: Values) => void, lasting: unknown }} props */
function TableFields({ draft, preset, onChange, lasting }) {
  const kinds = only(settingsAsked(draft, preset), (name) => !choosesWay(name));
  const given = draft.table;
  const rank = (/** @type {string} */ name) => GROUP_ORDER[preset.table_groups[name]] ?? 0;
  const inOrder = Object.keys(kinds).sort((a, b) => rank(a) - rank(b));
  return inOrder.map((name) => {
    const draw = (/** @type {Words | undefined} */ words) =>
      html`<${Option} key=${name} ...${{ name, given, words, onChange }} kind=${kinds[name]} usual=${preset.table[name]} />`;
    const field = GAMES[preset.game].drawSetting?.({ name, given, onChange }, draw) ?? draw(undefined);
    return name === "starting_chips" ? [field, lasting] : field;
  });
}

/** @param {{ preset: Preset, setup: Setup, onChange: (setup: Setup) => void, tag?: string | false, children?: unknown }} props `tag` tells of the children while they are folded away. */
export function HouseRules({ preset, setup, onChange, tag, children }) {
  const changes = Object.entries(setup.set).filter(([name, value]) => `${value}` !== `${preset.options[name]}`).length;
  const kinds = mattering(preset.kinds, preset.needs, { ...preset.options, ...setup.set });
  /** @type {(name: string, kind: Kind) => unknown} */
  const option = (
    name,
    kind,
  ) => html`<${Option} key=${name} name=${name} kind=${kind} usual=${preset.options[name]} given=${setup.set}
    onChange=${(/** @type {Values} */ set) => onChange({ ...setup, set })} />`;
  return html`<details class="panel">
    <summary class="hstack">
      <h2>${t("page.setup.house_rules")}</h2>
      <span class="hstack wrapping tags">
        ${tag && html`<span class="tag">${tag}</span>`}
        ${changes > 0 && html`<span class="tag">${t("page.setup.changed", { count: changes })}</span>`}
      </span>
      <${Icon} name="next" />
    </summary>
    ${children}
    ${[...new Set(Object.keys(kinds).map((name) => preset.groups[name]))].map(
      (group) => html`<div key=${group}>
      <h3>${t(`group.${group}`)}</h3>
      ${Object.entries(kinds).map(([name, kind]) => preset.groups[name] === group && option(name, kind))}
    </div>`,
    )}
  </details>`;
}

/** @param {{ name: string, kind: Kind, usual: Value, given: Values, words?: Words, onChange: (given: Values) => void }} props */
function Option({ name, kind, usual, given, words, onChange }) {
  const value = given[name] ?? usual;
  const change = (/** @type {Value} */ next) => onChange({ ...given, [name]: next });
  return html`<${Setting} ...${words ?? { name: t(`option.${name}.name`), help: t(`option.${name}.help`) }}
    changed=${`${value}` !== `${usual}`} wrapping=${["choice", "odds"].includes(kind.kind)}><${Field} name=${name} kind=${kind} value=${value} onChange=${change} /><//>`;
}

/** @param {{ name: string, kind: Kind, value: Value, onChange: (value: Value) => void }} props */
function Field({ name, kind, value, onChange }) {
  const onInput = (/** @type {Event} */ event) => onChange(typed(event));
  switch (kind.kind) {
    case "flag":
      return html`<${Switch} on=${value} onChange=${onChange} />`;
    case "whole":
      return html`<${Stepper} value=${value} least=${kind.least} most=${kind.most} onChange=${onChange} />`;
    case "choice":
      return html`<select value=${value} onChange=${onInput}>
        ${kind.choices.map((choice) => html`<option value=${choice}>${t(`option.${name}.${choice}`)}</option>`)}
      </select>`;
    case "odds":
      return html`<${PayTable} name=${name} kind=${kind} value=${String(value)} onChange=${onChange} />`;
    default:
      return html`<input class="number" required value=${value} onInput=${onInput} />`;
  }
}

/**
 * One of the common pay tables, or any other that is typed.
 * @param {{ name: string, kind: Kind & { kind: "odds" }, value: string, onChange: (value: Value) => void }} props
 */
function PayTable({ name, kind: { word, examples }, value, onChange }) {
  // What is being typed may pass through a common table, and the field must stay.
  const [lastTyped, setLastTyped] = useState(/** @type {string | null} */ (null));
  const other = value === lastTyped || ![word, ...examples].includes(value);
  const type = (/** @type {string} */ odds) => {
    setLastTyped(odds);
    onChange(odds);
  };
  /** @param {Event} event */
  const choose = (event) => {
    if (!typed(event)) return type(value === word ? examples[0] : value);
    setLastTyped(null);
    onChange(typed(event));
  };
  return html`<select value=${other ? "" : value} onChange=${choose}>
      <option value=${word}>${t(`option.${name}.${word}`)}</option>
      ${examples.map((odds) => html`<option value=${odds}>${odds}</option>`)}
      <option value="">${t("page.setup.other_odds")}</option>
    </select>
    ${
      other &&
      html`<input required size="14" autocapitalize="off" aria-label=${t("page.setup.other_odds")} placeholder=${examples[0]}
      value=${value} onInput=${(/** @type {Event} */ event) => type(typed(event))} />`
    }`;
}
