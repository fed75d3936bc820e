// Chips that move to the winner, and the celebration of a special hand. Both follow public results only.

/** @import { Celebration } from "../games/types.js" */
/** @import { Result, Scene } from "../types.js" */
import { Fan } from "../art/cards.js";
import { Stack } from "../art/chips.js";
import { roundNumber } from "../table/lookups.js";
import { html, reducedMotion, render, useEffect, useListener, useRef, useState } from "../ui.js";

const CELEBRATION_MS = 2200;
const TRAVEL_MS = 900;

/** @type {(attribute: string, value: string) => Element | undefined} */
const marked = (attribute, value) =>
  [...document.querySelectorAll(`[${attribute}]`)].find((each) => each.getAttribute(attribute) === value);

/** @type {(felt: Element, from: Element, to: Element, amount: number, delay: number) => void} */
function moveStack(felt, from, to, amount, delay) {
  const corner = felt.getBoundingClientRect();
  const [start, end] = [from, to].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return `translate(${x - corner.x + width / 2}px, ${y - corner.y + height / 2}px) translate(-50%, -70%)`;
  });
  const stack = Object.assign(document.createElement("div"), { className: "moving-stack" });
  render(html`<${Stack} amount=${amount} />`, stack);
  felt.append(stack);
  const frames = [
    { transform: start, opacity: 0 },
    { transform: start, opacity: 1, offset: 0.12, easing: "cubic-bezier(.5,0,.2,1)" },
    { transform: end, opacity: 1, offset: 0.85 },
    { transform: `${end} scale(.6)`, opacity: 0 },
  ];
  stack.animate(frames, { duration: TRAVEL_MS, delay }).onfinish = () => stack.remove();
}

/** @type {(felt: Element, scene: Scene, results: Result[]) => void} */
function payOut(felt, scene, results) {
  const house = marked("data-house", "");
  const losses = results.some(({ net }) => net < 0);
  for (const result of results) {
    const theirs = marked("data-wager", scene.game.wagerId(result));
    if (!house || !theirs || !result.net) continue;
    // Losing stakes are gathered first, as at a real table.
    if (result.net < 0) moveStack(felt, theirs, house, -result.net, 0);
    else moveStack(felt, house, theirs, result.net, losses ? TRAVEL_MS * 0.7 : 0);
  }
}

/** @param {{ scene: Scene }} props */
export function Effects({ scene }) {
  const [celebration, setCelebration] = useState(/** @type {Celebration | null} */ (null));
  const number = roundNumber(scene.displayed);
  const results = scene.displayed.round?.results ?? [];
  const seen = useRef({ number, count: results.length });

  // It ends with its round, so that it never covers the next one's cards.
  useEffect(() => setCelebration(null), [roundNumber(scene.view), !scene.round]);
  useEffect(() => {
    const fresh = results.slice(seen.current.number === number ? seen.current.count : 0);
    seen.current = { number, count: results.length };
    if (!fresh.length || document.hidden) return;
    const felt = document.querySelector(".felt");
    if (felt && !reducedMotion()) payOut(felt, scene, fresh);
    setCelebration((shown) => scene.game.celebration(scene, fresh) ?? shown);
  }, [number, results.length]);
  const end = () => setCelebration(null);
  useListener("pointerdown", end);
  useEffect(() => {
    const timer = setTimeout(end, CELEBRATION_MS);
    return () => clearTimeout(timer);
  }, [celebration]);

  if (!celebration) return null;
  const sparks = Array.from({ length: 28 }, (_, n) => ({
    "--turn": `${n * 137.5}deg`,
    "--reach": 0.45 + ((n * 7) % 12) / 20,
  }));
  return html`<div class="celebration" key=${celebration.name + celebration.title} aria-hidden="true">
    ${sparks.map((style) => html`<i style=${style}></i>`)}
    <div><${Fan} cards=${celebration.cards} /><strong>${celebration.title}</strong>${celebration.note && html`<em>${celebration.note}</em>`}<span>${celebration.name}</span></div>
  </div>`;
}
