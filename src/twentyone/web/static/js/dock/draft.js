// The bet that I am putting together, before it goes to the table.

/** @import { Scene, Wager } from "../types.js" */
import { costOf, holderOf, isInLesson } from "../table/facts.js";
import { chips, t } from "../text.js";

/** @param {Scene} scene */
export const myBox = ({ calm, me }) => calm.table.casino?.holders.find(({ name }) => name === me?.name)?.box;

/** @param {Scene} scene Where the next chip goes: the box I tapped, or my own, or one with room to back. */
export function chosenBox(scene) {
  const { table } = scene.calm;
  const backers = (/** @type {number} */ box) => table.bets.filter((bet) => bet.box === box && bet.behind).length;
  const leastBacked = table.casino?.holders.map(({ box }) => box).sort((a, b) => backers(a) - backers(b))[0];
  return scene.draft.box ?? myBox(scene) ?? leastBacked ?? 1;
}

/**
 * The draft with one more chip, or else why it cannot take one.
 * @type {(scene: Scene, chip: number) => Wager[] | string}
 */
export function withChip(scene, chip) {
  const { draft, me } = scene;
  const { least, most } = scene.calm.table.limits;
  const box = chosenBox(scene);
  const old = draft.bets.find((bet) => bet.box === box) ?? { box, stake: 0, pairs: 0 };
  const field = draft.pairs ? "pairs" : "stake";
  if (draft.pairs && !old.stake) return t("page.bet.stake_first");
  if (old[field] >= most) return t("refusal.table.bet_range", { least: chips(least), most: chips(most) });
  const amount = Math.min(most, Math.max(draft.pairs ? 0 : least, old[field] + chip));
  const bets = [...draft.bets.filter((bet) => bet !== old), { ...old, [field]: amount }];
  const [needed, held] = [costOf(bets), me?.chips ?? 0];
  return needed > held ? t("refusal.table.cannot_afford", { needed: chips(needed), chips: chips(held) }) : bets;
}

/**
 * My last bets, as far as they still mean the same: a bet of my own never turns into a back bet.
 * A lesson has none, as each of its rounds says what to bet.
 * @param {Scene} scene
 * @returns {Wager[]}
 */
export function repeatedBets(scene) {
  const { table, you } = scene.calm;
  const last = isInLesson(table) ? [] : (you?.last_bets ?? []);
  const same = last.filter(
    (bet) => !table.casino || bet.behind === ((holderOf(table, bet.box) ?? bet.player) !== bet.player),
  );
  const home = myBox(scene);
  const bets = same.length || !home ? same : last.slice(0, 1).map((bet) => ({ ...bet, box: home }));
  const { least, most } = table.limits;
  const pairsOffered = Object.keys(table.casino?.pairs_pay ?? {}).length > 0;
  return bets.map(({ box, stake, pairs }) => ({
    box,
    stake: Math.min(most, Math.max(least, stake)),
    pairs: pairsOffered ? Math.min(most, pairs) : 0,
  }));
}
