// A set-up while it is being edited. It keeps all that was typed, whatever the preset, and sends only what applies.

/** @import { Kind, Preset, Setup, Value } from "../types.js" */

/** @typedef {Record<string, Value>} Values */
/** @typedef {{ rules: string, sets: Record<string, Values>, table: Values }} SetupDraft `sets` has each game's house rules. */

/** The page chooses these itself, so they are in no form, link or file. */
export const AUTOMATIC = ["bot_names"];

/** @type {<T>(values: Record<string, T>, keep: (name: string, value: T) => boolean) => Record<string, T>} */
export const only = (values, keep) => Object.fromEntries(Object.entries(values).filter((entry) => keep(...entry)));

/** @type {(setup: Setup, preset: Preset) => SetupDraft} */
export const draftOf = ({ rules, set, table }, preset) => ({
  rules,
  sets: { [preset.game]: set },
  table: only(table, (name, value) => value !== preset.table[name]),
});

/** @type {(kinds: Record<string, Kind>, needs: Preset["needs"], values: Values) => Record<string, Kind>} Without those that the others leave with no effect. */
export const mattering = (kinds, needs, values) =>
  only(kinds, (name) =>
    Object.entries(needs[name] ?? {}).every(([other, allowed]) => allowed.map(String).includes(String(values[other]))),
  );

/** @type {(draft: SetupDraft, preset: Preset) => Record<string, Kind>} The table settings that a person is asked. */
export function settingsAsked(draft, preset) {
  const values = { ...preset.table, ...only(draft.table, (name) => name in preset.table_kinds) };
  return only(mattering(preset.table_kinds, preset.table_needs, values), (name) => !AUTOMATIC.includes(name));
}

/** @type {(draft: SetupDraft, preset: Preset) => Setup} */
export const setupOf = (draft, preset) => ({
  rules: draft.rules,
  set: draft.sets[preset.game] ?? {},
  table: only(draft.table, (name) => name in settingsAsked(draft, preset)),
});

/** @type {(set: Values, preset: Preset) => Values} The house rules without a number that is still being typed. */
export const finished = (set, preset) =>
  only(set, (name, value) => {
    const kind = preset.kinds[name];
    return value !== "" && (kind?.kind !== "whole" || (Number(value) >= kind.least && Number(value) <= kind.most));
  });
