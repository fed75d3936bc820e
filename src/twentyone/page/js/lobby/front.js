// The front page: play at once, join by code, set a table up, or go back to one.

import { ask, Refused, useAnswer } from "../api.js";
import { Fan } from "../art/cards.js";
import { Icon } from "../art/icons.js";
import { GAMES } from "../games/index.js";
import { GAME_PAGES } from "../games/pages.js";
import { LanguagePicker, NameField, submitting, typed } from "../parts/controls.js";
import { Sheet } from "../parts/sheet.js";
import { toastError } from "../parts/toasts.js";
import { go } from "../route.js";
import { useLetIn } from "../sheets/invite.js";
/** @import { Game } from "../games/types.js" */
/** @import { Summary } from "../types.js" */
import { SITE } from "../site.js";
import { slots } from "../slots.js";
import { forgetTable, myTables, ownerKey, preferences } from "../storage.js";
import { language, say, t } from "../text.js";
import { asset, html, useState } from "../ui.js";
import { setUp, startLesson, startWithBots } from "./new-table.js";
import { SamePeople } from "./same-people.js";
import { OpenEvening } from "./saved-evening.js";
import { WAYS, wayName, wayNote } from "./ways.js";

const TABLES_AT_A_TIME = 5;

/** @typedef {(start: () => Promise<boolean>) => void} Named Starts a table, once this phone has a name for its seat. */

export function Front() {
  const [waiting, setWaiting] = useState(/** @type {{ start: () => unknown } | null} */ (null));
  const [count, setCount] = useState(TABLES_AT_A_TIME);
  const { value: tables = [] } = useAnswer(() => pastTables(count), [count]);
  // Only the owner's list has `devices`.
  const hasGuests = tables.some(({ phase, devices = 0 }) => phase !== "ended" && devices > 1);
  /** @type {Named} A name that the table refuses is asked for again. */
  const named = async (start) => (preferences.get().name.trim() && (await start())) || setWaiting({ start });
  return html`<main class="stack lobby front">
    <header class="hstack">
      <h1 class="hstack"><img src=${asset("icon.svg")} alt="" />twentyone</h1>
      <${LanguagePicker} />
    </header>
    <p class="tagline">${t("page.front.tagline")}</p>
    <${slots.BeforePlay} />
    ${hasGuests && html`<${PhonesShutOut} />`}
    <${SamePeople} />
    <div class="stack games">${Object.values(GAMES).map((game) => gameTile(game, named))}</div>
    <div class="stack panels">
      <section class="panel">
        <h2>${t("page.front.friends")}</h2>
        <p class="quiet">${t("page.front.which_cards")}</p>
        <div class="row">
          ${WAYS.map((way) => html`<button type="button" class="primary" onClick=${() => setUp(way)}>${wayName(way)}</button>`)}
        </div>
      </section>
      <${JoinByCode} />
    </div>
    <${OpenEvening} />
    <${Learn} named=${named} />
    <${PastTables} tables=${tables} count=${count} onMore=${() => setCount(count * 3)} />
    <${slots.FrontEnd} />
    <footer>${t("card.play_chips")}</footer>
    ${
      waiting &&
      html`<${Sheet} title=${t("page.front.ask_name")} onClose=${() => setWaiting(null)}>
      <form class="row" onSubmit=${submitting(waiting.start)}>
        <${NameField} /><button class="primary fit">${t("page.join.sit")}</button>
      </form>
    <//>`
    }
  </main>`;
}

/** @type {(game: Game, named: Named) => unknown} */
function gameTile(chosen, named) {
  const { name: game, tile } = chosen;
  return html`<button type="button" class="game-tile" data-game=${game} onClick=${() => named(() => startWithBots(chosen))}>
    <span class="words">
      <strong>${t(`game.${game}`)}</strong>
      <span>${t(`page.front.${game}`)}</span>
      <em class="hstack">${t("page.front.play_bots")}<${Icon} name="next" /></em>
    </span>
    <span aria-hidden="true"><${Fan} cards=${tile.cards} /></span>
  </button>`;
}

/** @param {{ named: Named }} props */
function Learn({ named }) {
  /** @type {(icon: string, title: string, help: string, onClick: () => void) => unknown} */
  const entry = (icon, title, help, onClick) => html`<button type="button" onClick=${onClick}>
    <${Icon} name=${icon} /><span class="words"><b>${title}</b><small>${help}</small></span>
  </button>`;
  const lesson = (/** @type {string} */ game) =>
    entry("bulb", t("page.front.lesson", { game: t(`game.${game}`) }), t("page.front.lesson_help"), () =>
      named(() => startLesson(game)),
    );
  return html`<section class="panel learn">
    <h2>${t("page.front.learn")}</h2>
    ${entry("clock", t("trip.title"), t("trip.front_help"), () => go("/trip"))}
    ${Object.keys(GAMES).map(lesson)}
    ${Object.values(GAMES).flatMap(({ name, moreLessons = [] }) =>
      moreLessons.map(({ rules, title, help }) =>
        entry("bulb", t(title), t(help), () => named(() => startLesson(name, rules))),
      ),
    )}
    ${entry("target", t("page.drills.title"), t("page.front.drills_help"), () => go("/drills"))}
    ${entry("ledger", t("page.odds.title"), t("page.front.odds_help"), () => go("/odds"))}
    ${[...GAME_PAGES].map(([page, { icon, title, help }]) => entry(icon, t(title), t(help), () => go(`/${page}`)))}
  </section>`;
}

function JoinByCode() {
  const [code, setCode] = useState("");
  const text = code.normalize("NFKC");
  const inLink = text.match(/\/t\/([a-z0-9]+)/i)?.[1];
  const tidy = (inLink ?? text.replace(/[^a-z0-9]/gi, "")).toUpperCase();
  // On the site, a code finds only this phone's tables. A friend's needs the whole link, which an installed app must be given.
  const invitation = SITE && text.match(/#(\/t\/\w+(?:\/screen)?\?join=\w*)/)?.[1];
  const join = () =>
    invitation ? go(invitation) : ask(`/tables/${tidy || "0"}`).then(() => go(`/t/${tidy}`), toastError);
  return html`<section class="panel">
    <h2>${t("page.front.have_code")}</h2>
    <form class="row" onSubmit=${submitting(join)}>
      <input class="code-field" required autocapitalize="characters" autocomplete="off" spellcheck=${false}
        aria-label=${t("page.table_code")} placeholder=${t("page.table_code")} value=${code}
        onInput=${(/** @type {Event} */ event) => setCode(typed(event))} />
      <button class="fit">${t("page.front.join")}</button>
    </form>
  </section>`;
}

/**
 * The owner sees every table; anyone else, those that this phone has sat at.
 * @param {number} count
 * @returns {Promise<(Summary & { updated?: number, devices?: number })[]>} One more than `count`, if there are more.
 */
async function pastTables(count) {
  try {
    const tables = [];
    for (let more = !!ownerKey(); more && tables.length <= count; ) {
      const page = await ask(`/tables?offset=${tables.length}`);
      tables.push(...page.tables);
      more = page.more;
    }
    if (tables.length) return tables;
  } catch {
    // A key from another data folder owns nothing here.
  }
  const found = myTables()
    .slice(0, count + 1)
    .map((code) =>
      ask(`/tables/${code}`).catch((error) => {
        if (error instanceof Refused && error.reason.code === "refusal.server.no_such_table") forgetTable(code);
      }),
    );
  return (await Promise.all(found)).filter(Boolean);
}

function PhonesShutOut() {
  const letIn = useLetIn();
  if (!letIn) return null;
  return html`<section class="panel row">
    <span>${t("page.front.shut_out")}</span>
    <button type="button" class="primary fit" onClick=${letIn}>${t("page.banner.let_in")}</button>
  </section>`;
}

/** @param {{ tables: Awaited<ReturnType<typeof pastTables>>, count: number, onMore: () => void }} props */
function PastTables({ tables, count, onMore }) {
  if (!tables.length) return null;
  const dates = new Intl.DateTimeFormat(language.get(), { dateStyle: "medium" });
  return html`<section class="panel past">
    <h2>${t("page.front.your_tables")}</h2>
    ${tables.slice(0, count).map(
      (table) => html`<button type="button" data-game=${table.game} onClick=${() => go(`/t/${table.code}`)}>
        <span class="code">${table.code}</span>
        <span class="words">
          <b>${table.phase === "damaged" ? t("page.front.damaged") : say(table.people)}</b>
          ${
            table.phase !== "damaged" &&
            html`<small>${[
              t(`preset.${table.rules}.name`),
              wayNote(table),
              table.phase === "ended" ? t("page.front.ended") : t("page.round", { number: table.rounds + 1 }),
              table.updated && dates.format(table.updated * 1000),
            ]
              .filter(Boolean)
              .join(" · ")}</small>`
          }
        </span>
        <${Icon} name="next" />
      </button>`,
    )}
    ${tables.length > count && html`<button type="button" onClick=${onMore}>${t("page.more")}</button>`}
  </section>`;
}
