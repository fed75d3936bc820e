// Chips: their values, their colours and their picture.

import { chips } from "../text.js";
import { html } from "../ui.js";

const COLOURS = ["#5b7fa6", "#c8372f", "#2563c9", "#1d8a55", "#d9731a", "#23232a", "#7a3fb5", "#b08a1e"];
const VALUES = [1, 5, 10, 25, 50, 100, 500, 1e3, 5e3, 1e4, 5e4, 1e5, 5e5].map((value) => value * 100);

/** @param {number} amount */
const placeOf = (amount) => Math.max(0, VALUES.filter((value) => value <= amount).length - 1);

/** @param {number} amount */
export const chipColour = (amount) => COLOURS[placeOf(amount) % COLOURS.length];

/**
 * Up to five chips to bet with, from the one that suits the lowest bet.
 * @param {{ least: number, most: number }} limits
 */
export function chipsFor({ least, most }) {
  const usable = VALUES.slice(placeOf(least)).filter((value) => value <= most);
  if (usable.length <= 5) return usable;
  return usable.length === 6 ? usable.filter((_, place) => place !== 4) : spread(usable);
}

/** @param {number[]} values */
const spread = (values) => [0, 1, 2, 3, 4].map((step) => values[Math.floor((step * (values.length - 1)) / 4)]);

/** @param {{ amount: number }} props */
export function Chip({ amount }) {
  const label = amount >= 100_000 ? `${chips(Math.round(amount / 10_000) * 10)}k` : chips(amount);
  return html`<svg class="chip" viewBox="-24 -24 48 48" role="img" aria-label=${chips(amount)}>
    <circle r="23.5" fill=${chipColour(amount)} />
    <circle r="20.5" fill="none" stroke="#fffaf0" stroke-width="5" pathLength="16" stroke-dasharray=".8 1.2" />
    <circle r="16" fill="#fffaf0" stroke="#0003" />
    <text dy=".36em" text-anchor="middle" font-size=${[21, 21, 19, 15, 12][label.length] ?? 10}>${label}</text>
  </svg>`;
}
