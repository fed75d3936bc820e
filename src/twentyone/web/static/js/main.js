import { Front } from "./lobby/front.js";
import { NewTable } from "./lobby/new-table.js";
import { Toasts } from "./parts/toasts.js";
import { path } from "./route.js";
import { takeKeyFromLink } from "./storage.js";
import { TablePage } from "./table/page.js";
import { language, loadLanguage } from "./text.js";
import { html, render } from "./ui.js";

function App() {
  language.use();
  const [, section, code, screen] = path.use().split("/");
  const table = () => html`<${TablePage} key=${code + screen} code=${code.toUpperCase()} screen=${!!screen} />`;
  return html`${section === "t" ? table() : html`<${section === "new" ? NewTable : Front} />`}<${Toasts} />`;
}

async function start() {
  try {
    await loadLanguage();
  } catch {
    setTimeout(start, 1000);
    return;
  }
  render(html`<${App} />`, /** @type {HTMLElement} */ (document.getElementById("app")));
}

takeKeyFromLink();
addEventListener("hashchange", () => takeKeyFromLink() && location.reload());
start();
