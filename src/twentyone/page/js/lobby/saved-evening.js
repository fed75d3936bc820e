// Saving an evening as a file, and opening one.

/** @import { Summary, Table } from "../types.js" */
import { ask, saveFile } from "../api.js";
import { host } from "../host/index.js";
import { NameField, OpenFile, Setting, Switch, submitting } from "../parts/controls.js";
import { Pending, Sheet } from "../parts/sheet.js";
import { toast, toastError } from "../parts/toasts.js";
import { go } from "../route.js";
import { keepToken, myTables, preferences, randomId, tokenFor } from "../storage.js";
import { language, signed, t, tone } from "../text.js";
import { html, useState } from "../ui.js";
import { wayNote, wayOf } from "./ways.js";

const MOST_MEGABYTES = 8;

/**
 * `here` are the tables that have all of the file already, and `behind` those that it carries on from.
 * @typedef {Summary & { seats: { id: number, name: string, result: number }[], updated: number, here: string[], behind: string[] }} Preview
 */

/** @param {{ table: Table }} props */
export function SaveEvening({ table }) {
  const path = `/tables/${table.code}/evening.json`;
  // The check comes first, so that a refusal is read.
  const save = () =>
    ask(path)
      .then(() => saveFile(path))
      .catch(toastError);
  return html`<div class="buttons"><button type="button" onClick=${save}>${t("page.evening.save")}</button></div>
    <p class="quiet">${t("page.evening.save_help")}</p>`;
}

/** @param {string[]} codes */
const satAt = (codes) => codes.find((code) => myTables().includes(code));

/** @type {(code: string, opened: string) => void} */
function goTo(code, opened) {
  toast(t(`page.evening.opened.${opened}`));
  go(`/t/${code}`);
}

export function OpenEvening() {
  const [opening, setOpening] = useState(/** @type {{ file: Blob, preview?: Preview } | null} */ (null));
  /** @param {File} chosen */
  const look = async (chosen) => {
    if (chosen.size > MOST_MEGABYTES * 1024 ** 2)
      throw new Error(t("refusal.evening.too_big", { most: MOST_MEGABYTES }));
    // A copy, as a phone may withdraw a chosen file before it is sent for the second time.
    const file = new Blob([await chosen.arrayBuffer()]);
    setOpening({ file });
    /** @type {Preview} */
    const preview = await ask("/evenings/file", file);
    const here = satAt(preview.here) ?? (satAt(preview.behind) ? undefined : preview.here[0]);
    if (here) goTo(here, "here");
    else setOpening((now) => (now?.file === file ? { file, preview } : now));
  };
  /** @param {Error} error */
  const refuse = (error) => {
    setOpening(null);
    toastError(error);
  };
  return html`<div class="buttons open-evening"><${OpenFile} label=${t("page.evening.open")} onFile=${(/** @type {File} */ file) => look(file).catch(refuse)} /></div>
    ${
      opening &&
      html`<${Sheet} title=${t("page.evening.open")} onClose=${() => setOpening(null)}>
        ${opening.preview ? html`<${WhoAreYou} ...${opening} />` : html`<${Pending} />`}
      <//>`
    }`;
}

/** @param {{ file: Blob, preview: Preview }} props */
function WhoAreYou({ file, preview }) {
  const mayShare = !wayOf(preview) && preview.present.length > 1;
  const [everyone, setEveryone] = useState(!host.takesGuests);
  const [stranger, setStranger] = useState(false);
  const [busy, setBusy] = useState(false);
  const [token] = useState(() => {
    const earlier = satAt(preview.behind);
    return earlier ? tokenFor(earlier) : randomId();
  });
  /** @param {Record<string, string>} who */
  const open = async (who) => {
    setBusy(true);
    try {
      const query = new URLSearchParams({ ...who, everyone: String(mayShare && everyone) });
      const { code, opened } = await ask(`/evenings?${query}`, file, undefined, token);
      if (opened !== "here" || !satAt([code])) keepToken(code, token);
      goTo(code, opened);
    } catch (error) {
      toastError(/** @type {Error} */ (error));
      setBusy(false);
    }
  };
  const details = [
    t(`preset.${preview.rules}.name`),
    wayNote(preview),
    t("page.evening.rounds", { count: preview.rounds }),
    preview.phase === "ended" && t("page.front.ended"),
    new Intl.DateTimeFormat(language.get(), { dateStyle: "medium", timeStyle: "short" }).format(preview.updated * 1000),
  ];
  return html`<p>${details.filter(Boolean).join(" · ")}</p>
    ${
      mayShare &&
      html`<${Setting} name=${t("page.evening.everyone")} help=${t("page.evening.everyone_help")}>
        <${Switch} on=${everyone} onChange=${setEveryone} />
      <//>`
    }
    <h3>${t("page.which_are_you")}</h3>
    <div class="picks">
      ${preview.seats.map(
        ({
          id,
          name,
          result,
        }) => html`<button type="button" disabled=${busy} onClick=${() => open({ seat: String(id) })}>
          <b>${name}</b><span class=${tone(result)}>${signed(result)}</span>
        </button>`,
      )}
      ${
        stranger
          ? html`<form class="row" onSubmit=${submitting(() => open({ name: preferences.get().name }))}>
            <${NameField} required /><button class="primary fit" disabled=${busy}>${t("page.join.sit")}</button>
          </form>`
          : html`<button type="button" class="plain link" onClick=${() => setStranger(true)}>${t("page.evening.someone_else")}</button>`
      }
      <p class="quiet">${t(host.takesGuests && !(mayShare && everyone) ? "page.evening.you_host" : "page.evening.you_host_all")}</p>
    </div>`;
}
