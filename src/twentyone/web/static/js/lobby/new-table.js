// The screen that sets a table up.

/** @import { Setup } from "../types.js" */
import { useAnswer } from "../api.js";
import { IconButton } from "../art/icons.js";
import { NameField, Setting } from "../parts/controls.js";
import { Pending } from "../parts/sheet.js";
import { go } from "../route.js";
import { t } from "../text.js";
import { html, useState } from "../ui.js";
import { setupToStartFrom } from "./rule-sharing.js";
import { SetupForm, Stepper } from "./setup-form.js";
import { startTable } from "./start.js";

export function NewTable() {
  const { value: setup } = useAnswer(setupToStartFrom, []);
  const [bots, setBots] = useState(/** @type {number | string} */ (0));
  const start = (/** @type {Setup} */ chosen) => startTable(chosen, Number(bots));
  const name = html`<label class="lead"><b>${t("page.your_name")}</b><${NameField} required /></label>`;
  return html`<main class="lobby">
    <header>
      <${IconButton} icon="back" label=${t("page.home")} onClick=${() => go("/")} />
      <h1>${t("page.front.set_up")}</h1>
    </header>
    ${
      setup
        ? html`<${SetupForm} first=${setup} action=${t("page.setup.start")} onSubmit=${start} lead=${name}>
      <${Setting} name=${t("page.setup.bots")} help=${t("page.setup.bots_help")}>
        <${Stepper} value=${bots} least=${0} most=${19} onChange=${setBots} />
      <//>
    <//>`
        : html`<${Pending} />`
    }
  </main>`;
}
