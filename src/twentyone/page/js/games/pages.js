// The games' own pages. They are built on pages that use the list of games, so they cannot be in that list.

import { lazy } from "../parts/lazy.js";

const counting = lazy(
  () => import("./casino/counting/page.js"),
  "css/games/casino/counting.css",
  "css/games/casino/counting-answers.css",
  "css/games/casino/counting-drills.css",
  "css/games/casino/practice.css",
);

/** By address, with the codes of their texts on the front page. */
export const GAME_PAGES = new Map([
  ["counting", { icon: "eye", title: "counting.title", help: "counting.front_help", part: counting }],
]);
