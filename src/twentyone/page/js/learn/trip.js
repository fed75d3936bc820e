// The page "Will my money last?": three fields, a sentence and a picture.

/** @import { Game } from "../games/types.js" */
/** @import { BodyProps } from "./study.js" */
/** @import { Trip, TripQuestion } from "./types.js" */
import { useSolved } from "../api.js";
import { Icon } from "../art/icons.js";
import { button, Setting, Switch, typed } from "../parts/controls.js";
import { hundredthsIn, numberProblem } from "../parts/number-field.js";
import { chips, signed, t, tone } from "../text.js";
import { classes, html, reducedMotion, useRef, useState } from "../ui.js";
import { Study } from "./study.js";
import { TripPicture } from "./trip-picture.js";
import { chance, chanceInWords, keepFields, keptFields, PARTY, useTrip } from "./trip-question.js";
import { Waiting } from "./waiting.js";

const PROGRESSIONS = ["flat", "martingale", "paroli"];

export const TripPage = () => html`<${Study} title=${t("trip.title")} body=${TripForm} party=${PARTY} />`;

/** @param {string} text No amount has three decimals, so a mark before three digits groups thousands. */
const ungrouped = (text) =>
  text
    .normalize("NFKC")
    .trim()
    .replace(/^[1-9]\d{0,2}([,. ]\d{3})+$/, (all) => all.replace(/\D/g, ""));

/** @param {string} text */
const amountIn = (text) => hundredthsIn(ungrouped(text));

/** @type {(amount: number, digits: number) => number} */
const rounded = (amount, digits) => Math.round(Number(amount.toPrecision(digits)));

/** @param {Trip} trip An edge under 0.05% counts as none, as the tables of outcomes cannot tell it from none. */
const meanOf = ({ mean, staked }) => (Math.abs(mean) < staked / 2000 ? 0 : rounded(mean, 2));

/** @param {BodyProps} props */
function TripForm({ query, game, preset }) {
  const [fields, setFields] = useState(keptFields);
  const change = (/** @type {Partial<typeof fields>} */ part) => {
    setFields({ ...fields, ...part });
    keepFields({ ...fields, ...part });
  };
  const { unit, progression } = fields;
  const names = /** @type {const} */ (["bankroll", "bet", unit, "goal"]);
  const [bankroll, bet, length, goal] = names.map((name) => amountIn(fields[name]) ?? undefined);
  const bad = names.find((name) => !amountIn(fields[name]) && (name !== "goal" || fields.goal.trim()));
  const usual = game.seating?.at(preset.table);
  const seating = fields.seating[preset.name] ?? usual;
  const terms = bankroll &&
    bet &&
    length &&
    !bad && { bankroll, bet, [unit]: length / 100, goal, progression, seating };
  const question = query && terms ? { ...query, ...terms } : null;
  const answer = useTrip(question);
  const { shown } = answer;
  const picture = useRef(/** @type {HTMLElement | null} */ (null));
  /** @param {string} progression On a phone, its picture is a screen above. */
  const choose = (progression) => {
    change({ progression });
    picture.current?.scrollIntoView({ block: "nearest", behavior: reducedMotion() ? "auto" : "smooth" });
  };

  /** @param {(typeof names)[number]} name */
  const input = (name) => html`<input class="number" inputmode="decimal" autocomplete="off" value=${fields[name]}
    aria-invalid=${name === bad} onInput=${(/** @type {Event} */ event) => change({ [name]: typed(event) })} />`;
  const problem = bad && { error: numberProblem(t(`trip.fields.${bad}`), ungrouped(fields[bad])) };
  return html`<div class=${classes("stack trip", shown && !answer.value && "stale")}>
    <div class="row fields">${names.slice(0, 3).map((name) => html`<label><b>${t(`trip.fields.${name}`)}</b>${input(name)}</label>`)}</div>
    <section class="verdict" data-game=${game.name} hidden=${!query} aria-live="polite"
      aria-busy=${!!question && !answer.value && !answer.error}>
      ${shown ? html`<${Verdict} ...${shown} game=${game} />` : html`<${Waiting} answer=${problem || answer} />`}
    </section>
    <section class="panel picture" ref=${picture} hidden=${!shown}>${shown && html`<${TripPicture} ...${shown} />`}</section>
    <div class="stack setup more">
      ${shown && html`<${SafeAmounts} key=${JSON.stringify(question)} question=${question} />`}
      <${Fold} title=${t("trip.more")} open=${!!fields.goal.trim()}>
        <${Setting} name=${t("trip.fields.goal")} help=${t("trip.goal_help")} changed=${!!goal}>${input("goal")}<//>
        ${
          game.seating &&
          html`<${game.seating.Fields} given=${seating} usual=${usual}
          onChange=${(/** @type {NonNullable<typeof usual>} */ given) => change({ seating: { [preset.name]: given } })} />`
        }
        <${Setting} name=${t("trip.in_rounds")} help=${t("trip.in_rounds_help")}>
          <${Switch} on=${unit === "rounds"} onChange=${(/** @type {boolean} */ on) => change({ unit: on ? "rounds" : "hours" })} />
        <//>
      <//>
      <${Fold} title=${t("trip.systems")}>
        <p>${t("trip.no_system")}</p>
        ${PROGRESSIONS.map(
          (name) => html`<${System} name=${name} chosen=${name === progression} onChoose=${() => choose(name)}
          question=${question && { ...question, progression: name }} />`,
        )}
      <//>
    </div>
  </div>`;
}

/** @param {{ title: string, open?: boolean, children: unknown }} props Its children exist, and so ask, only while it is open. */
function Fold({ title, open, children }) {
  const [opened, setOpened] = useState(!!open);
  const follow = (/** @type {Event} */ event) =>
    setOpened(/** @type {HTMLDetailsElement} */ (event.currentTarget).open);
  return html`<details class="panel" open=${opened} onToggle=${follow}>
    <summary class="hstack"><h2>${title}</h2><${Icon} name="next" /></summary>${opened && children}
  </details>`;
}

/** @param {{ trip: Trip, question: TripQuestion, game: Game }} props */
function Verdict({ trip, question: { bet, goal, progression, seating, players }, game }) {
  const mean = meanOf(trip);
  const assumed = [
    t("trip.assumes", { rounds: trip.rounds[trip.rounds.length - 1], bet: chips(bet) }),
    seating && game.seating?.inWords(seating, players),
    progression !== "flat" && t(`trip.system.${progression}.name`),
    goal && t("trip.leaving", { goal: chips(goal) }),
  ];
  return html`<strong>${t("trip.lasts", { chance: chanceInWords(1 - trip.broke) })}</strong>
    <p>${t(`trip.average.${tone(mean)}`, { chance: chanceInWords(trip.ahead), amount: chips(Math.abs(mean)) })}</p>
    <small>${assumed.filter(Boolean).join(" · ")}</small>`;
}

/** @param {{ question: TripQuestion }} props The search takes several times as long as the answer, so it waits for a tap. */
function SafeAmounts({ question }) {
  const [asked, setAsked] = useState(false);
  const answer = useSolved(asked ? "/trip/safe" : null, question);
  const { bet, bankroll } = answer.value ?? {};
  const found = [
    bet && t("trip.safe.bet", { bankroll: chips(question.bankroll), bet: chips(bet) }),
    bankroll && t("trip.safe.bankroll", { bankroll: chips(bankroll), bet: chips(question.bet) }),
  ].filter(Boolean);
  const lines = html`<b>${t(found.length ? "trip.safe.title" : "trip.safe.none")}</b>${found.map((line) => html`<p>${line}</p>`)}`;
  return html`<div class=${classes("stack safe", asked && "panel")} aria-live="polite" aria-busy=${asked && !answer.value && !answer.error}>
    ${!asked ? button(t("trip.safe.ask"), () => setAsked(true)) : answer.value ? lines : html`<${Waiting} answer=${answer} />`}
  </div>`;
}

/** @param {{ name: string, question: TripQuestion | null, chosen: boolean, onChoose: () => void }} props */
function System({ name, question, chosen, onChoose }) {
  const answer = useTrip(question);
  const trip = answer.value;
  const figures = trip && {
    broke: chance(trip.broke),
    ahead: chance(trip.ahead),
    staked: chips(rounded(trip.staked, 3)),
    mean: signed(meanOf(trip)),
  };
  return html`<label class="hstack setting system">
    <input type="radio" name="progression" checked=${chosen} onChange=${onChoose} />
    <span class="words">
      <b>${t(`trip.system.${name}.name`)}</b><small>${t(`trip.system.${name}.help`)}</small>
      <span class="figures">
        ${["broke", "ahead", "staked", "mean"].map(
          (each) =>
            html`<span><small>${t(`trip.figure.${each}`)}</small>${Object(figures)[each] ?? (answer.error ? "–" : "…")}</span>`,
        )}
      </span>
    </span>
  </label>`;
}
