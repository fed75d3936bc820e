// On the set-up form: how likely the starting chips are to last the evening.

/** @import { Preset, Setup } from "../types.js" */
import { progressText } from "../api.js";
import { GAMES } from "../games/index.js";
import { host } from "../host/index.js";
import { linkTo } from "../learn/link.js";
import { chance, keepFields, PARTY, USUAL, useTrip } from "../learn/trip-question.js";
import { go } from "../route.js";
import { chips, t } from "../text.js";
import { classes, html, useState } from "../ui.js";

/**
 * @param {object} props
 * @param {Omit<Setup, "table">} props.rules
 * @param {Preset} props.preset
 * @param {Setup["table"]} props.table The settings that were changed.
 * @param {boolean} props.solving Whether the form needs the solver anyway. If not, this never has it downloaded unasked.
 */
export function Lasting({ rules, preset, table, solving }) {
  const [tapped, setTapped] = useState(false);
  const wanted = (host.hasSolver ? host.hasSolver.use() : true) || solving || tapped;
  const game = GAMES[preset.game];
  const settings = { ...preset.table, ...table };
  const [bankroll, bet] = [settings.starting_chips, settings.min_bet].map((amount) => 100 * Number(amount));
  const players = game.edgesFor.length > 1 ? PARTY : 1;
  const seating = game.seating?.at(settings);
  const whole = bet > 0 && bet <= bankroll && !Object.values(seating ?? {}).includes("");
  const { shown, value, error, progress } = useTrip(
    wanted && whole ? { ...rules, players, bankroll, bet, hours: Number(USUAL.hours), seating } : null,
  );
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
  const { trip, question } = shown ?? {};
  const assumed = trip &&
    question && [
      t("trip.assumes", { rounds: trip.rounds[trip.rounds.length - 1], bet: chips(question.bet) }),
      question.seating && game.seating?.inWords(question.seating, players),
    ];
  const said = trip ? t("trip.setup.lasts", { chance: chance(1 - trip.broke) }) : t("trip.setup.ask");
  return html`<div class=${classes("hstack lasting", shown && !value && "stale")}>
    <span class="words" aria-live="polite" aria-busy=${whole && !value && !error}>
      <b>${said}</b><small>${assumed?.filter(Boolean).join(" · ") ?? (whole && !error && progressText(progress))}</small>
    </span>
    <button type="button" class="plain link" disabled=${!whole} onClick=${explore}>${t("trip.setup.explore")}</button>
  </div>`;
}
