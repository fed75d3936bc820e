"""A ramp and what it wins: its fields, its counting file, its report and its plot."""

import math
import os
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, fields
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from twentyone.compute.figures import INK, MUTED, suffix_of
from twentyone.compute.notebook import Plotted
from twentyone.compute.plots import BLUE, ORANGE, PALE, headed_page, label, leave_room_above
from twentyone.compute.report import Report, name_of
from twentyone.core.chips import CHIP
from twentyone.games.casino.counted_game import CONTINUOUS_SHUFFLER, save_counting, shuffles_every_round
from twentyone.games.casino.counting.systems import Counting
from twentyone.games.casino.counting.writing import write_counting
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.indices.results import CasinoIndices
from twentyone.games.casino.simulator.results import FEW_BETS, N0, RATING, ROUGH_RISK
from twentyone.games.casino.wording import describe_bet, describe_cut, describe_others, describe_rules, signed

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_INTERNAL = ("counting", "_by_count")
_BY_COUNT = ("bets", "boxes", "covariance")
_TOO_RARE_TO_PLOT = 0.001
_MARGIN = 4
"""The counts that are plotted beyond the first and the last change of bet."""
_ROUGH = 0.025
"""With a greater error, as a share of the win, the 95% interval is wider than ± 5%."""
_TITLES = {"win": "Most win", "score": "Best-proportioned"}


class RampCount(NamedTuple):
    """The lowest and the highest count include those beyond them."""

    at: int
    frequency: float
    player_ev: float


@dataclass(frozen=True, kw_only=True)
class RampRequest:
    bankroll: float
    min_bet: float
    max_bet: float
    chip: float
    risk: float
    sit_out: bool
    objective: str
    rounds_per_hour: float
    most_boxes: int
    others: int
    table_hop: bool
    hop_minutes: float


@dataclass(frozen=True, kw_only=True)
class CasinoRamp(RampRequest, Plotted):
    """Money is in chips. A field that ends in `_error` is the standard error of the one before it."""

    rules: CasinoRules
    system: str
    true_count: str
    decks_left: str
    side_count: str | None
    penetration: float
    rounds: int
    seed: int
    beatable: bool
    """If not, `bets` are the greatest where the player has the edge, or the least throughout if that is never."""
    safe: bool
    """Whether `risk_of_ruin` is within `risk`. If not, and the game is beatable, `bets` are the safest."""
    bets: Mapping[int, float]
    """On each box, by count, with 0 to sit out. The lowest and the highest count's bets also hold beyond them."""
    boxes: Mapping[int, int]
    covariance: Mapping[int, float]
    """Of two boxes' results, in squared bets, at each count where more than one box was considered."""
    enter: int | None
    leave: int | None
    hops_per_hour: float
    win_per_hour: float
    win_per_hour_error: float
    deviation_per_hour: float
    deviation_per_hour_error: float
    risk_of_ruin: float
    risk_of_ruin_error: float
    score: float | None
    """A million over `n0`: these bets on the scale of SCORE."""
    score_error: float | None
    best_score: float | None
    """The game's SCORE: that of the best-proportioned bets within the limits, whatever the bankroll, chip and risk."""
    best_score_error: float | None
    n0: float | None
    """The rounds after which the expected win is one standard deviation, and five players in six are ahead."""
    n0_error: float | None
    hours_needed: float | None
    """The time that `n0` rounds take."""
    hours_needed_error: float | None
    bankroll_needed: float | None
    """The bankroll with which these bets have `risk`."""
    notes: tuple[str, ...] = field(repr=False)
    warnings: tuple[str, ...]
    indices: CasinoIndices | None = field(repr=False)
    """The plays that were chosen for these bets, if any were asked for."""
    alternative: "CasinoRamp | None" = field(default=None, repr=False)
    """The ramp for the other objective, with the same plays. None if it has the same bets."""
    counting: Counting = field(repr=False)
    _by_count: tuple[RampCount, ...] = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        public = {each.name: getattr(self, each.name) for each in fields(self) if each.name not in _INTERNAL}
        return public | {
            "rules": asdict(self.rules),
            **{name: {str(count): each for count, each in public[name].items()} for name in _BY_COUNT},
            "indices": self.indices and self.indices.to_json(),
            "alternative": self.alternative and self.alternative.to_json(),
        }

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a .toml counting file with these bets, and every other setting of the count that was given."""
        suffix_of(Path(path), (".toml",))
        save_counting(self.counting, Path(path))

    def counting_file(self) -> str:
        """The text that `save` writes to a new file."""
        return write_counting(self.counting)

    def describe_bet(self, count: int) -> str:
        """What to do at a count, once one has entered the shoe."""
        return (
            "leave"
            if self.counting.leaves(self.rules, count, True)
            else describe_bet(self.bets[count], self.boxes[count])
        )

    def figure(self) -> "Figure":
        """The bets by count, beside the winnings to expect over time, as a matplotlib figure."""
        notes = f"{describe_rules(self.rules)} {describe_request(self)} {verdict(self)}"
        figure, left, right = headed_page(f"{name_of(self.rules)}: bets for {self.system}", notes)
        _draw_bets(left, self)
        _draw_winnings(right, self)
        return figure

    def write(self, report: Report) -> None:
        report.heading(
            f"{name_of(self.rules)}: bets for {self.system}", f"{describe_rules(self.rules)} {describe_request(self)}"
        )
        report.line(verdict(self), "bold")
        if self.best_score is not None and self.best_score_error is not None:
            score = estimate(self.best_score, self.best_score_error)
            report.line(f"The game's SCORE is {score}, for bets from {self.min_bet:,.10g} to {self.max_bet:,.10g}.")
        _write_cautions(report, self)
        both = [self, self.alternative] if self.alternative else [self]
        names = [_TITLES[each.objective] + "\n(chosen)" * (each is self) for each in both] if self.alternative else []
        title = f"By the {_count_name(self)}"
        report.table(title, ("Count", *(names or ["Bet"]), "Rounds", "Player's gain"), _bets(both))
        _write_table_manners(report, self)
        title = f"In chips, at {self.rounds_per_hour:g} rounds an hour, ± the standard error"
        report.table(title, ("", *(names or [""])), _winnings(both))
        if self.alternative:
            report.hint(f"To choose the second column's bets, give --objective {self.alternative.objective}.")
        elif self.beatable and self.safe:
            report.line("These bets both win most and are the best-proportioned.", "dim")
        if self.beatable and self.bankroll < FEW_BETS * max(map(self.counting.stake, self.bets)) / CHIP:
            report.line(ROUGH_RISK, "dim")
        if self.indices:
            report.line()
            self.indices.write_plays(report)
        report.line("\n".join(["", *self.notes, f"From {self.rounds:,} rounds, with seed {self.seed}."]), "dim")


def describe_request(ramp: CasinoRamp) -> str:
    return f"{describe_cut(ramp.penetration)}. {describe_limits(ramp)}"


def describe_limits(ramp: CasinoRamp) -> str:
    boxes = f" on each of up to {ramp.most_boxes} boxes" * (ramp.most_boxes > 1)
    ways = ["sitting out"] * ramp.sit_out + ["changing tables"] * ramp.table_hop
    when = f", {' and '.join(ways)} where that is better" if ways else ", in every round" * (ramp.enter is None)
    return (
        f"Bankroll {ramp.bankroll:,.10g}. Bets from {ramp.min_bet:,.10g} to {ramp.max_bet:,.10g} in steps of "
        f"{ramp.chip:,.10g}{boxes}{describe_others(ramp.others)}{when}."
    )


def _count_name(ramp: CasinoRamp) -> str:
    return f"{'running' if ramp.true_count == 'none' else 'true'} count" + ", corrected for aces" * bool(
        ramp.side_count
    )


def verdict(ramp: CasinoRamp) -> str:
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


def _write_cautions(report: Report, ramp: CasinoRamp) -> None:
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


def _write_table_manners(report: Report, ramp: CasinoRamp) -> None:
    """What the table of bets cannot show: entering, leaving, and why boxes are worth what they are."""
    if ramp.enter is not None:
        report.line(f"Watch each fresh shoe, and start to bet when the count reaches {signed(ramp.enter)}.")
    if ramp.leave is not None:
        hops = f"{ramp.hops_per_hour:.1f} times an hour, for {ramp.hop_minutes:g} minutes each"
        report.line(f"Go to a fresh shoe when the count is below {signed(ramp.leave)}: {hops}.")
    elif ramp.table_hop and ramp.beatable:
        report.line(f"Going to a fresh shoe is never worth its {ramp.hop_minutes:g} minutes.")
    if ramp.covariance:
        shares = {each.at: each.frequency for each in ramp._by_count}
        mean = np.average(list(ramp.covariance.values()), weights=[shares[count] + 1e-12 for count in ramp.covariance])
        verdict = "" if max(ramp.boxes.values()) > 1 else "More than one box gains nothing here. "
        report.line(f"{verdict}Two boxes covary by {mean:.2f} of a squared bet, and use up a good shoe sooner.", "dim")


def _bets(ramps: list[CasinoRamp]) -> Iterator[tuple[str, ...]]:
    grouped = groupby(ramps[0]._by_count, lambda each: [ramp.describe_bet(each.at) for ramp in ramps])
    steps = [(bets, list(step)) for bets, step in grouped]
    for place, (bets, step) in enumerate(steps):
        low, high = signed(step[0].at), signed(step[-1].at)
        ends = {(True, True): "any", (True, False): f"{high} or less", (False, True): f"{low} or more"}
        counts = ends.get((place == 0, place == len(steps) - 1), low if low == high else f"{low} to {high}")
        share, gain = sum(each.frequency for each in step), sum(each.frequency * each.player_ev for each in step)
        yield counts, *bets, *((f"{share:.2%}", f"{gain / share:+.2%}") if share else ("", ""))


def _winnings(ramps: list[CasinoRamp]) -> Iterator[tuple[str, ...]]:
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


def _draw_bets(panel: "Axes", ramp: CasinoRamp) -> None:
    common = [each.at for each in ramp._by_count if each.frequency >= _TOO_RARE_TO_PLOT]
    said = {count: ramp.describe_bet(count) for count in ramp.bets}
    changes = [count for count in said if said[count] != said.get(count - 1, said[count])]
    lowest, highest = (changes[0] - _MARGIN, changes[-1] + _MARGIN) if changes else (common[0], common[-1])
    shown = [each for each in ramp._by_count if lowest <= each.at <= highest]
    stakes = {each.at: ramp.counting.stake(each.at) / CHIP * (said[each.at] != "leave") for each in shown}
    for colour, name, ahead in ((ORANGE, "The house has the edge", False), (BLUE, "You have the edge", True)):
        if some := [each.at for each in shown if (each.player_ev > 0) == ahead and stakes[each.at]]:
            bars = panel.bar(some, [stakes[count] for count in some], color=colour, label=name)
            turn = 90 * (len(shown) > (20 if max(ramp.boxes.values()) == 1 else 10))
            panel.bar_label(bars, [said[count] for count in some], size=7, color=MUTED, padding=2, rotation=turn)
    for word, mark in (("sit out", "x"), ("leave", "<")):
        if out := [count for count in stakes if said[count] == word]:
            panel.plot(out, [0] * len(out), mark, color=MUTED, ms=5, clip_on=False, label=word.capitalize())
    if ramp.enter is not None:
        panel.axvline(ramp.enter - 0.5, color=INK, lw=1, ls=":", label=f"Enter at {signed(ramp.enter)}")
    panel.set_ylim(0, 1.25 * max(stakes.values()))
    panel.locator_params("x", nbins=10, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
    panel.legend(loc="upper left", frameon=False, fontsize=9)
    label(panel, "The bet by count", _count_name(ramp).capitalize(), "Chips")


def _draw_winnings(panel: "Axes", ramp: CasinoRamp) -> None:
    hours = np.linspace(0, math.sqrt(5 * (ramp.hours_needed or 200)), 200) ** 2
    expected, spread = ramp.win_per_hour * hours, ramp.deviation_per_hour * np.sqrt(hours)
    for width, alpha, name in ((1.96, 0.5, "95% of players"), (1, 1, "68% of players")):
        low, high = expected - width * spread, expected + width * spread
        panel.fill_between(hours, low, high, color=PALE, alpha=alpha, lw=0, label=name)
    panel.plot(hours, expected, color=INK, lw=1.8, label="Expected")
    panel.axhline(0, color=MUTED, lw=0.6)
    if ramp.hours_needed:
        panel.plot(ramp.hours_needed, 0, "o", color=BLUE, label=f"5 in 6 are ahead: {ramp.hours_needed:,.0f} hours")
    panel.set_xlim(0, hours[-1])
    leave_room_above(panel)
    for axis in (panel.xaxis, panel.yaxis):
        axis.set_major_formatter("{x:,.10g}")
    panel.legend(loc="upper left", frameon=False, fontsize=9)
    label(panel, "What to expect", f"Hours, at {ramp.rounds_per_hour:g} rounds an hour", "Chips won")
