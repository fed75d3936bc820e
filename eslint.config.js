// Holds the page's scripts, the vendored ones too, to .browserslistrc. It also keeps each game in js/games/, and the
// network in js/host/ and js/app/. Biome does the other linting.
// Built-in methods such as `Array.at` need types to be seen, so `lib` in tsconfig.json keeps those out.

import compat from "eslint-plugin-compat";
import escompat from "eslint-plugin-escompat";

const JS = "src/twentyone/page/js";
const inText = (pattern) => `Literal[value=${pattern}], TemplateElement[value.raw=${pattern}]`;
const anywhere = (pattern) => `Identifier[name=${pattern}], ${inText(pattern)}`;

const NETWORK = {
  selector: [
    "Identifier[name=/^(fetch|WebSocket|XMLHttpRequest|EventSource)$/]",
    inText(String.raw`/(^|["'])\u002f(api|text|static)\b/`),
  ].join(", "),
  message: "Only js/host/ and js/app/ may reach the network. Use `host`, or `asset` for a file of the page.",
};
const GAME = {
  selector: anywhere(String.raw`/ban.?luck|casino|bank(?!roll)|\bbox(es)?\b|insur|side.?bet|pairs|practice|counting|\bscores?\b|\breal\b|real.?cards|\bdecline\b/i`),
  message: "Only js/games/ may know a game, or what only one game has. Add what you need to Game, in js/games/types.d.ts.",
};
// The parts that load when they are opened are reached by `import()` alone, which these patterns do not match.
const LATE = { regex: "/(score|counting)/", message: "This loads when it is opened. Use `lazy`." };
const OTHER_GAME = { regex: "/(banluck|casino)/", message: "Only js/games/index.js and pages.js may import a game." };
const refusing = (...patterns) => ({ "no-restricted-imports": ["error", { patterns }] });

export default [
  compat.configs["flat/recommended"],
  ...[escompat.configs["flat/recommended"]].flat(),
  { languageOptions: { ecmaVersion: 2022 }, settings: { lintAllEsApis: true } },
  { files: [`${JS}/**`], rules: { "no-restricted-syntax": ["error", NETWORK, GAME], ...refusing(LATE, OTHER_GAME) } },
  { files: [`${JS}/games/**`], rules: { "no-restricted-syntax": ["error", NETWORK] } },
  { files: [`${JS}/games/*.js`], rules: refusing(LATE) },
  { files: [`${JS}/{host,app}/**`], rules: { "no-restricted-syntax": ["error", GAME] } },
  {
    // Only a phone that holds tables uses these, and app/main.js first checks that it can.
    files: [`${JS}/app/**`],
    settings: { polyfills: ["navigator.locks", "navigator.storage", "DecompressionStream"] },
  },
];
