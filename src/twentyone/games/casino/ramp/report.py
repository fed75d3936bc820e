"""The report of a ramp."""

import math
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from twentyone.compute.report import Report, name_of
from twentyone.core.chips import CHIP
from twentyone.games.casino.counted_game import CONTINUOUS_SHUFFLER, shuffles_every_round
from twentyone.games.casino.ramp.figures import RampFigures
from twentyone.games.casino.simulator.results import FEW_BETS, N0, RATING, ROUGH_RISK
from twentyone.games.casino.wording import describe_cut, describe_others, describe_rules, signed
from twentyone.games.options import USUAL_HOP, USUAL_PACE

_ROUGH = 0.025
"""With a greater error, as a share of the win, the 95% interval is wider than ± 5%."""
_TITLES = {"win": "Most win", "score": "Best-proportioned"}


def write_ramp(report: Report, ramp: RampFigures, alternative: RampFigures | None) -> None:
    report.heading(
        f"{name_of(ramp.rules)}: bets for {ramp.system}", f"{describe_rules(ramp.rules)} {describe_request(ramp)}"
    )
    report.line(verdict(ramp), "bold")
    if ramp.best_score is not None and ramp.best_score_error is not None:
        score = estimate(ramp.best_score, ramp.best_score_error)
        report.line(f"The game's SCORE is {score}, for bets from {ramp.min_bet:,.10g} to {ramp.max_bet:,.10g}.")
    _write_cautions(report, ramp)
    both = [ramp, alternative] if alternative else [ramp]
    names = [_TITLES[each.objective] + "\n(chosen)" * (each is ramp) for each in both] if alternative else []
    title = f"By the {ramp.count_name}"
    report.table(title, ("Count", *(names or ["Bet"]), "Rounds", "Player's gain"), _bets(both))
    _write_tactics(report, ramp)
    title = f"In chips, at {ramp.rounds_per_hour:g} rounds an hour, ± the standard error"
    report.table(title, ("", *(names or [""])), _winnings(both))
    if alternative:
        report.hint(f"To choose the second column's bets, give --objective {alternative.objective}.")
    elif ramp.beatable and ramp.safe:
        report.line("These bets both win most and are the best-proportioned.", "dim")
    if ramp.beatable and ramp.bankroll < FEW_BETS * max(map(ramp.counting.stake, ramp.bets)) / CHIP:
        report.line(ROUGH_RISK, "dim")
    _write_flags_to_repeat(report, ramp)
    if ramp.indices:
        report.line()
        ramp.indices.write_plays(report)
    report.line("\n".join(["", *ramp.notes, f"From {ramp.rounds:,} rounds, with seed {ramp.seed}."]), "dim")


def describe_request(ramp: RampFigures) -> str:
    return f"{describe_cut(ramp.penetration)}. {describe_limits(ramp)}"


def describe_limits(ramp: RampFigures) -> str:
    boxes = f" on each of up to {ramp.most_boxes} boxes" * (ramp.most_boxes > 1)
    ways = ["sitting out"] * ramp.sit_out + ["changing tables"] * ramp.table_hop
    when = f", {' and '.join(ways)} where that is better" if ways else ", in every round" * (ramp.enter is None)
    return (
        f"Bankroll {ramp.bankroll:,.10g}. Bets from {ramp.min_bet:,.10g} to {ramp.max_bet:,.10g} in steps of "
        f"{ramp.chip:,.10g}{boxes}{describe_others(ramp.others)}{when}."
    )


def verdict(ramp: RampFigures) -> str:
    wanted, win = f"{ramp.risk * 100:g}%", f"{abs(ramp.win_per_hour):,.2f} an hour"
    if shuffles_every_round(ramp.rules, ramp.penetration):
        return f"{CONTINUOUS_SHUFFLER} These bets {'win' if ramp.beatable else 'lose'} {win}."
    if not ramp.beatable:
        return f"This game cannot be beaten with this count and these limits. These bets lose {win}."
    if ramp.safe:
        best = "the most" if ramp.objective == "win" else "and are the best-proportioned"
        return f"These bets win {win}, {best} for a risk of ruin of at most {wanted}."
    return (
        f"No ramp keeps the risk of ruin within {wanted}. This is the safest, with a risk of {ramp.risk_of_ruin:.1%}; "
        f"for {wanted} it needs a bankroll of {ramp.bankroll_needed:,.0f}."
    )


def _write_cautions(report: Report, ramp: RampFigures) -> None:
    report.warn(ramp.warnings)
    if shuffles_every_round(ramp.rules, ramp.penetration):
        return
    if abs(ramp.win_per_hour) < 2 * ramp.win_per_hour_error:
        report.line("The win is too close to 0 to be sure of its sign. More rounds would tell.", "yellow")
    elif ramp.beatable and ramp.win_per_hour_error > _ROUGH * ramp.win_per_hour:
        report.line("The win may be out by over 5%. More rounds would firm it up.", "yellow")
    if not ramp.safe:
        mends = "A deeper cut, a lower --min-bet" + (" or better rules" if ramp.sit_out else " or --sit-out")
        report.hint(f"{mends} may help.")


def _write_tactics(report: Report, ramp: RampFigures) -> None:
    """What the table of bets cannot show: entering, leaving, and why boxes are worth what they are."""
    if ramp.enter is not None:
        report.line(f"Watch each fresh shoe, and start to bet when the count reaches {signed(ramp.enter)}.")
    if ramp.leave is not None:
        hops = f"{ramp.hops_per_hour:.1f} times an hour, for {ramp.hop_minutes:g} minutes each"
        report.line(f"Go to a fresh shoe when the count is below {signed(ramp.leave)}: {hops}.")
    elif ramp.table_hop and ramp.beatable:
        report.line(f"Going to a fresh shoe is never worth its {ramp.hop_minutes:g} minutes.")
    if ramp.covariance:
        shares = {each.at: each.frequency for each in ramp.by_count}
        mean = np.average(list(ramp.covariance.values()), weights=[shares[count] + 1e-12 for count in ramp.covariance])
        verdict = "" if max(ramp.boxes.values()) > 1 else "More than one box gains nothing here. "
        report.line(f"{verdict}Two boxes covary by {mean:.2f} of a squared bet, and use up a good shoe sooner.", "dim")


def _write_flags_to_repeat(report: Report, ramp: RampFigures) -> None:
    """A counting file says how to play, and not who else plays or how fast."""
    flags = [f"--others {ramp.others}"] * bool(ramp.others)
    flags += [f"--rounds-per-hour {ramp.rounds_per_hour:g}"] * (ramp.rounds_per_hour != USUAL_PACE)
    flags += [f"--hop-minutes {ramp.hop_minutes:g}"] * (ramp.leave is not None and ramp.hop_minutes != USUAL_HOP)
    if flags:
        report.hint(f"To simulate a file of these bets at this table, give {' '.join(flags)} again.")


def _bets(ramps: list[RampFigures]) -> Iterator[tuple[str, ...]]:
    grouped = groupby(ramps[0].by_count, lambda each: [ramp.describe_bet(each.at) for ramp in ramps])
    steps = [(bets, list(step)) for bets, step in grouped]
    for place, (bets, step) in enumerate(steps):
        low, high = signed(step[0].at), signed(step[-1].at)
        ends = {(True, True): "any", (True, False): f"{high} or less", (False, True): f"{low} or more"}
        counts = ends.get((place == 0, place == len(steps) - 1), low if low == high else f"{low} to {high}")
        share, gain = sum(each.frequency for each in step), sum(each.frequency * each.player_ev for each in step)
        yield counts, *bets, *((f"{share:.2%}", f"{gain / share:+.2%}") if share else ("", ""))


def _winnings(ramps: list[RampFigures]) -> Iterator[tuple[str, ...]]:
    if len({ramp.enter for ramp in ramps}) > 1:
        yield "Enter a shoe at", *("once" if ramp.enter is None else signed(ramp.enter) for ramp in ramps)
    for name, figure, scale, unit in (
        ("Win an hour", "win_per_hour", 1, ""),
        ("Standard deviation of an hour", "deviation_per_hour", 1, ""),
        ("Risk of ruin, in play without end", "risk_of_ruin", 100, "%"),
        (N0, "n0", 1, ""),
        (RATING, "score", 1, ""),
    ):
        figures = [(getattr(ramp, figure), getattr(ramp, f"{figure}_error")) for ramp in ramps]
        if all(value is not None for value, _ in figures):
            yield name, *(estimate(scale * value, scale * error, unit) for value, error in figures)


def estimate(value: float, error: float, unit: str = "") -> str:
    places = min(max(1 - math.floor(math.log10(error)), 0), 3) if error else 0
    return f"{value:,.{places}f}{unit} ± {error:,.{places}f}{unit}"
