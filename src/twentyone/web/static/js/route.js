// Which screen the address names.

import { shared } from "./ui.js";

export const path = shared(location.pathname);

addEventListener("popstate", () => path.set(location.pathname));

/** @param {string} to */
export function go(to) {
  history.pushState(null, "", to);
  path.set(location.pathname);
  scrollTo(0, 0);
}
