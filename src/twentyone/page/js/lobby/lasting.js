// On the set-up form: how likely the starting chips are to last the evening, at the lowest bet and at a high one.

/** @import { Preset, Setup } from "../types.js" */
import { progressText } from "../api.js";
import { GAMES } from "../games/index.js";
import { host } from "../host/index.js";
import { linkTo } from "../learn/link.js";
import { chanceInWords, keepFields, PARTY, USUAL, useTrip } from "../learn/trip-question.js";
import { go } from "../route.js";
import { chips, t } from "../text.js";
import { classes, html, useState } from "../ui.js";

/** Where no bet is the highest, the high one is so many times the lowest. */
const BOLD = 20;

/**
 * @param {object} props
 * @param {Omit<Setup, "table">} props.rules
 * @param {Preset} props.preset
 * @param {Setup["table"]} props.table The settings that were changed.
 * @param {boolean} props.limited Whether the table has a highest bet.
 * @param {boolean} props.solving Whether the form needs the solver anyway. If not, this never has it downloaded unasked.
 */
export function Lasting({ rules, preset, table, limited, solving }) {
  const [tapped, setTapped] = useState(false);
  const wanted = (host.hasSolver ? host.hasSolver.use() : true) || solving || tapped;
  const game = GAMES[preset.game];
  const settings = { ...preset.table, ...table };
  const [bankroll, bet] = [settings.starting_chips, settings.min_bet].map((amount) => 100 * Number(amount));
  const players = game.edgesFor.length > 1 ? PARTY : 1;
  const seating = game.seating?.at(settings);
  const whole = bet > 0 && bet <= bankroll && !Object.values(seating ?? {}).includes("");
  const most = Math.min(bankroll, limited ? 100 * Number(settings.max_bet) : BOLD * bet);
  const asked = wanted && whole ? { ...rules, players, bankroll, bet, hours: Number(USUAL.hours), seating } : null;
  const low = useTrip(asked);
  const high = useTrip(asked && most > bet ? { ...asked, bet: most } : null, !low.value);
  const answers = most > bet ? [low, high] : [low];
  if (!wanted)
    return html`<button type="button" class="plain link lasting" onClick=${() => setTapped(true)}>${t("trip.setup.ask")}</button>`;

  const explore = () => {
    keepFields({
      bankroll: `${bankroll / 100}`,
      bet: `${bet / 100}`,
      seating: seating ? { [preset.name]: seating } : {},
    });
    go(`/trip${linkTo({ ...rules, players }, players)}`);
  };
  const { trip, question } = low.shown ?? {};
  const assumed = trip &&
    question && [
      t("trip.setup.assumes", { rounds: trip.rounds[trip.rounds.length - 1] }),
      question.seating && game.seating?.inWords(question.seating, players),
    ];
  const busy = whole && !low.error && answers.some(({ value, error }) => !value && !error);
  /** @param {typeof low} answer */
  const figure = ({ shown, value }) =>
    shown &&
    html`<span class=${classes(!value && "stale")}>
      <small>${t("trip.setup.betting", { bet: chips(shown.question.bet) })}</small><b>${chanceInWords(1 - shown.trip.broke)}</b>
    </span>`;
  return html`<div class="words lasting" aria-live="polite" aria-busy=${busy}>
    <b>${t(trip ? "trip.setup.lasts" : "trip.setup.ask")}</b>
    <div class="chances">${answers.map(figure)}</div>
    <small>${assumed?.filter(Boolean).join(" · ") ?? (busy && progressText(low.progress))}</small>
    <button type="button" class="plain link" disabled=${!whole} onClick=${explore}>${t("trip.setup.explore")}</button>
  </div>`;
}
