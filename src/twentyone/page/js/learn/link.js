// The address of a page for study, which holds the rules and the number of players.

import { ask, isPassing } from "../api.js";
import { GAMES } from "../games/index.js";
import { linkFields, queryFor } from "../lobby/rule-sharing.js";
/** @import { Described, Preset, Setup } from "../types.js" */
/** @import { RulesQuery } from "./types.js" */
import { path, setQuery } from "../route.js";
import { read, write } from "../storage.js";
import { message } from "../text.js";

const keptName = () => `study.${path.get()}`;

/** @param {string} link Puts it in the address, and keeps it for the next visit to this page. */
export function keepLink(link) {
  setQuery(link);
  write(keptName(), link);
}

/** @type {(query: RulesQuery, usual?: number) => string} `usual` is the number of players in a link that gives none. */
export function linkTo({ rules, set, players }, usual = 1) {
  const fields = queryFor({ rules, set, table: {} });
  if (players !== usual) fields.set("players", String(players));
  return `?${fields}`;
}

/**
 * What the address asks for, or else what this page last showed. A field that cannot be used is left out, and `problems` says why.
 * @param {Preset[]} presets Those that the page is for, the usual one first.
 * @param {string} [refusal] The code for a link to any other.
 * @param {number} [usual] As for `linkTo`.
 */
export async function readLink(presets, refusal, usual = 1) {
  const fields = linkFields().length ? linkFields() : [...new URLSearchParams(read(keptName(), ""))];
  const { rules = presets[0].name, players, ...options } = Object.fromEntries(fields);
  const problems = fields
    .filter(([name, value]) => new Map(fields).get(name) !== value)
    .map(([name]) => message("page.odds.link_twice", { name }));
  /** @type {(setup: Omit<Setup, "table">) => Promise<Described | null>} */
  const check = (setup) =>
    ask("/rules", setup).catch((error) => {
      if (isPassing(error)) throw error;
      problems.push(error.reason);
      return null;
    });

  const linked = await check({ rules, set: {} });
  const preset = presets.find(({ name }) => name === linked?.setup.rules) ?? presets[0];
  const fits = linked?.setup.rules === preset.name;
  if (linked && !fits && refusal)
    problems.push(message(refusal, { game: message(`preset.${linked.setup.rules}.name`) }));
  /** @type {Described} */
  let described = linked && fits ? linked : await ask("/rules", { rules: preset.name });
  const entries = Object.entries(options);
  const unknown = Object.keys(options).filter((name) => !Object.keys(preset.kinds).includes(name));
  if (unknown.length) problems.push(message("page.odds.link_unknown", { names: unknown }));
  // One at a time, so that a bad value costs only itself.
  for (const [name, value] of entries.filter(([name]) => !unknown.includes(name)))
    described = (await check({ rules: preset.name, set: { ...described.setup.set, [name]: value } })) ?? described;

  const most = GAMES[preset.game].edgesFor.length > 1 ? described.capacity - 1 : 1;
  const seated = /^\d+$/.test(players) && Number(players) >= 1 && Number(players) <= most;
  if (players !== undefined && !seated) {
    const range = message("refusal.option.whole", { name: "players", value: players, least: 1, most });
    problems.push(most > 1 ? range : message("page.odds.link_unknown", { names: ["players"] }));
  }
  return { rules: preset.name, set: described.setup.set, players: seated ? Number(players) : usual, problems };
}
