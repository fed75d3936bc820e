// How a table is played: the page deals, unless one of a game's own ways was chosen. `undefined` stands for dealing.

/** @import { Way } from "../games/types.js" */
/** @import { Values } from "./setup-draft.js" */
import { GAMES } from "../games/index.js";
import { t } from "../text.js";
import { only } from "./setup-draft.js";

const OWN_WAYS = Object.values(GAMES).flatMap(({ ways = [] }) => ways);

export const WAYS = [...OWN_WAYS, undefined];

/** @param {Way} [way] */
export const wayName = (way) => t(way?.label ?? "page.front.dealt");

/** @param {Record<string, unknown>} table A table's settings, or its summary. */
export const wayOf = (table) => OWN_WAYS.find(({ setting, value }) => table[setting] === value);

/** @type {(table: Record<string, unknown>) => string | undefined} For a list of tables, which says nothing of dealing. */
export const wayNote = (table) => wayOf(table) && wayName(wayOf(table));

/** @param {string} name Of a table setting. */
export const choosesWay = (name) => OWN_WAYS.some(({ setting }) => setting === name);

/** @type {(table: Values, way?: Way) => Values} */
export const withWay = (table, way) => ({
  ...only(table, (name) => !choosesWay(name)),
  ...(way && { [way.setting]: way.value }),
});
