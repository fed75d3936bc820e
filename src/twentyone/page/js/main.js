import { GAME_PAGES } from "./games/pages.js";
import { DrillsPage } from "./learn/drills.js";
import { OddsPage } from "./learn/odds.js";
import { TripPage } from "./learn/trip.js";
import { WaitingScreen } from "./learn/waiting.js";
import { Front } from "./lobby/front.js";
import { NewTable } from "./lobby/new-table.js";
import { guardDoubleTaps } from "./parts/double-tap.js";
import { keepFocusWithin } from "./parts/focus.js";
import { useLazy } from "./parts/lazy.js";
import { Toasts } from "./parts/toasts.js";
import { path } from "./route.js";
import { slots } from "./slots.js";
import { takeKeyFromLink } from "./storage.js";
import { TablePage } from "./table/page.js";
import { language, loadLanguage } from "./text.js";
import { html, render } from "./ui.js";

/** @type {Record<string, unknown>} */
const PAGES = { new: NewTable, odds: OddsPage, trip: TripPage, drills: DrillsPage };

/** @param {{ section: string }} props */
function Page({ section }) {
  const part = GAME_PAGES.get(section)?.part;
  const answer = useLazy(part);
  if (part && !answer.value) return html`<${WaitingScreen} answer=${answer} />`;
  return html`<${answer.value?.Page ?? PAGES[section] ?? Front} />`;
}

function App() {
  language.use();
  const [, section, code, screen] = path.use().split("/");
  const table = () => html`<${TablePage} key=${code + screen} code=${code.toUpperCase()} screen=${!!screen} />`;
  return html`<${slots.Frame}>${section === "t" ? table() : html`<${Page} key=${section} section=${section} />`}<//><${Toasts} />`;
}

async function start() {
  try {
    await loadLanguage();
  } catch {
    setTimeout(start, 1000);
    return;
  }
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  keepFocusWithin(root);
  guardDoubleTaps(root);
  render(html`<${App} />`, root);
}

takeKeyFromLink();
addEventListener("hashchange", () => takeKeyFromLink() && location.reload());
if (document.documentElement.classList.contains("supported")) start();
