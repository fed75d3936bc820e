// Chips that move to the winner, and the celebration of a special hand. Both follow public results only.

/** @import { Result, Scene } from "../types.js" */
import { Fan } from "../art/cards.js";
import { chipColour } from "../art/chips.js";
import { banLuckHands, roundNumber } from "../table/facts.js";
import { say, t } from "../text.js";
import { html, lessMotion, useEffect, useRef, useState } from "../ui.js";

const CELEBRATION_MS = 2200;
const SPECIAL = ["ban_ban", "triple_seven", "dragon_21", "dragon", "ban_nag"];

/** @typedef {{ title: string, name: string, cards: (string | null)[] }} Feat */

/** @param {string} name */
const plateOf = (name) =>
  [...document.querySelectorAll("[data-plate]")].find((plate) => plate.getAttribute("data-plate") === name);

/** @type {(from: Element, to: Element, amount: number, delay: number) => void} */
function flyChips(from, to, amount, delay) {
  const [start, end] = [from, to].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return `${x + width / 2}px ${y + height / 2}px`;
  });
  for (let count = 0; count < 4; count++) {
    const chip = Object.assign(document.createElement("div"), { className: "flying-chip" });
    chip.style.backgroundColor = chipColour(amount);
    document.body.append(chip);
    const timing = { duration: 700, delay: delay + count * 70, easing: "cubic-bezier(.5,0,.2,1)" };
    const flight = chip.animate({ translate: [start, end], opacity: [0, 1, 1, 1, 1, 0] }, timing);
    flight.onfinish = () => chip.remove();
  }
}

/** @type {(scene: Scene, results: Result[]) => void} */
function payOut({ round }, results) {
  const house = round?.game === "banluck" ? plateOf(round.banker.player) : document.querySelector("[data-house]");
  for (const { player, box, net } of results) {
    const theirs = box ? document.querySelector(`[data-box="${box}"]`) : plateOf(player);
    if (!house || !theirs || !net) continue;
    // Losing stakes are gathered first, as at a real table.
    if (net < 0) flyChips(theirs, house, -net, 100);
    else flyChips(house, theirs, net, 450);
  }
}

/** @type {(scene: Scene, results: Result[]) => Feat | null} */
function featIn({ round, me }, results) {
  if (round?.game === "casino") {
    for (const { player, net, box, hand, wager } of results) {
      const held = round.boxes.find((each) => each.box === box)?.hands[hand ?? 0];
      if (player !== me?.name || net <= 0 || !held) continue;
      const cards = held.cards.slice(0, 2).map(({ card }) => card);
      if (wager === "pairs") return { title: t("page.perfect_pairs"), name: player, cards };
      if (wager === "hand" && held.total?.kind === "blackjack")
        return { title: say(held.total.text), name: player, cards };
    }
    return null;
  }
  const won = (/** @type {string} */ name) =>
    results.some(({ player, net }) => (name === round?.banker.player ? net < 0 : player === name && net > 0));
  // A Ban-Nag comes to someone most rounds, so only its owner's phone makes a fuss.
  const winners = banLuckHands(round).filter(
    (hand) => hand.shown && won(hand.player) && (hand.total?.kind !== "ban_nag" || hand.player === me?.name),
  );
  const best = SPECIAL.flatMap((kind) => winners.filter((hand) => hand.total?.kind === kind))[0];
  return best?.total
    ? { title: say(best.total.text), name: best.player, cards: best.cards.map(({ card }) => card) }
    : null;
}

/** @param {{ scene: Scene }} props */
export function Effects({ scene }) {
  const [feat, setFeat] = useState(/** @type {Feat | null} */ (null));
  const number = roundNumber(scene.calm);
  const results = scene.calm.round?.results ?? [];
  const seen = useRef({ number, count: results.length });

  // It ends with its round, so that it never covers the next one's cards.
  useEffect(() => setFeat(null), [roundNumber(scene.view), !scene.round]);
  useEffect(() => {
    const fresh = results.slice(seen.current.number === number ? seen.current.count : 0);
    seen.current = { number, count: results.length };
    if (!fresh.length || document.hidden) return;
    if (!lessMotion()) payOut(scene, fresh);
    setFeat((shown) => featIn(scene, fresh) ?? shown);
  }, [number, results.length]);
  useEffect(() => {
    const timer = setTimeout(() => setFeat(null), CELEBRATION_MS);
    return () => clearTimeout(timer);
  }, [feat]);

  if (!feat) return null;
  const sparks = Array.from({ length: 28 }, (_, n) => ({
    "--turn": `${n * 137.5}deg`,
    "--reach": 0.45 + ((n * 7) % 12) / 20,
  }));
  return html`<div class="celebration" key=${feat.name + feat.title} aria-hidden="true">
    ${sparks.map((style) => html`<i style=${style}></i>`)}
    <div><${Fan} cards=${feat.cards} /><strong>${feat.title}</strong><span>${feat.name}</span></div>
  </div>`;
}
