// Line icons, on a 24 by 24 grid.

import { html } from "../ui.js";

/** @type {Record<string, string>} */
const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6 6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  rules: "M12 7c-2-2-5-2-8-2v13c3 0 6 0 8 2 2-2 5-2 8-2V5c-3 0-6 0-8 2Zm0 0v13",
  ledger: "M4 4v16h16M8 15l4-5 3 3 5-7",
  invite: "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7ZM2.5 20c0-8 13-8 13 0M19 7v6M16 10h6",
  crown: "M4 18 3 7l5 4 4-7 4 7 5-4-1 11Z",
  bot: "M5 9h14v10H5ZM12 9V5M9.5 13v1.5M14.5 13v1.5M2 13v3M22 13v3",
  away: "M19 14.5A8 8 0 0 1 9.5 5a8 8 0 1 0 9.5 9.5Z",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3",
  keypad: "M3 6h18v12H3ZM7 10h0M12 10h0M17 10h0M8 14h8",
  squeeze: "M3.5 8h11v14h-11ZM9.5 8 11 2l10.5 2.5-3 13-4-1M9 12.5l2 2.5-2 2.5L7 15Z",
  device: "M7 3h10v18H7ZM11 17.5h2",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0Zm10 2.5a2.5 2.5 0 1 0 0-5 2.5 2.5 0 0 0 0 5Z",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  bulb: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6.5a6 6 0 0 1 12 0c0 3.5-3 4.5-3 6.5Z",
  target: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Zm0 5a4 4 0 1 0 0 8 4 4 0 0 0 0-8Z",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Zm0 4v5l3.5 2",
  star: "m12 3 2.8 5.9 6.2.8-4.6 4.4 1.2 6.4-5.6-3.2-5.6 3.2 1.2-6.4L3 9.7l6.2-.8Z",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
};

/** @param {{ name: string }} props */
export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;

/** @param {{ icon: string, label: string, onClick: () => void }} props */
export const IconButton = ({ icon, label, onClick }) =>
  html`<button type="button" class="plain icon-button" aria-label=${label} title=${label} onClick=${onClick}>
    <${Icon} name=${icon} />
  </button>`;
