"""What a run with a counting system shows at each count: its fields, its table and its plot."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from twentyone.compute.figures import MUTED
from twentyone.compute.plots import (
    BLUE,
    PALE,
    label,
    leave_room_above,
    show_percentages,
)
from twentyone.compute.report import Report
from twentyone.compute.simulation_report import percent
from twentyone.compute.statistics import Estimate
from twentyone.games.casino.counting.systems import COUNT_NAMES
from twentyone.games.casino.engine.side_bets import SIDE_BETS
from twentyone.games.casino.wording import describe_bet, signed
from twentyone.text import say

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TOO_RARE_TO_PLOT = 0.001
_TOO_RARE_TO_LIST = 0.002


@dataclass(frozen=True, kw_only=True)
class AtCount:
    """The rounds that began at one count, whether they were bet on or sat out."""

    count: int
    rounds: int
    rounds_played: int
    frequency: float
    bet: float
    """Chips on each box."""
    boxes: int
    player_ev: float
    standard_error: float
    variance: float
    """Of one round's result, per unit of first stakes."""
    covariance: float | None
    """Of two boxes' results, in squared bets. None for one box."""
    frequency_error: float
    perfect_pairs: Estimate | None
    plus_three: Estimate | None


@dataclass(frozen=True, kw_only=True)
class CountingReport:
    system: str
    true_count: str
    """`floor`, `truncate` or `round`; `none` if the counts are running counts."""
    side_count: str | None
    enter: int | None
    leave: int | None
    notes: tuple[str, ...] = field(default=(), repr=False)
    """What was understood of the system and its files."""
    warnings: tuple[str, ...] = ()
    """The plays that do nothing under these rules, or lose."""
    rounds_played: int
    """The rounds that were not sat out or watched."""
    hops_per_hour: float
    """How often the player goes to a fresh shoe."""
    average_bet: float
    """Chips on each box, in the rounds played."""
    flat_bet: float
    """The ramp's least bet."""
    flat_win_per_hour: Estimate
    """With that bet in every round, on the same cards and with the same plays."""
    by_count: tuple[AtCount, ...] = field(repr=False)

    def describe_count(self) -> str:
        return COUNT_NAMES[self.true_count] + ", corrected for aces" * bool(self.side_count)

    def write(self, report: Report) -> None:
        shown = [each for each in self.by_count if each.frequency >= _TOO_RARE_TO_LIST]
        counts = [signed(each.count).rjust(2) for each in shown]
        columns = {"Count": counts, "Rounds": [f"{each.frequency:.2%}" for each in shown]}
        if self.enter is not None:
            columns["Played"] = [f"{each.rounds_played / each.rounds:.0%}" for each in shown]
        columns["Bet"] = [describe_bet(each.bet, each.boxes) for each in shown]
        columns["Player's gain"] = [f"{each.player_ev:+.2%}" for each in shown]
        columns["± error"] = [f"{each.standard_error:.2%}" for each in shown]
        columns["Variance"] = [f"{each.variance:.3f}" for each in shown]
        if any(each.boxes > 1 for each in shown):
            columns["Covariance"] = ["" if each.covariance is None else f"{each.covariance:.3f}" for each in shown]
        report.table(
            f"By the {self.describe_count()} before the deal", list(columns), zip(*columns.values(), strict=True)
        )
        sides = {
            str(say(f"page.{bet.title}")): [percent(getattr(each, bet.title)) for each in shown]
            for bet in SIDE_BETS.values()
            if getattr(self.by_count[0], bet.title)
        }
        if sides:
            report.table(
                "What a side bet gains, by count", ("Count", *sides), zip(counts, *sides.values(), strict=True)
            )
        if len(shown) < len(self.by_count):
            report.hint("--json gives the rarer counts too.")


def draw_counts(panel: "Axes", counting: CountingReport) -> None:
    shown = [each for each in counting.by_count if each.frequency >= _TOO_RARE_TO_PLOT]
    counts = [each.count for each in shown]
    behind = panel.twinx()
    bars = behind.bar(counts, [each.frequency for each in shown], color=PALE, label="Share of rounds (right)")
    behind.tick_params(colors=MUTED, labelsize=9)
    behind.spines[:].set_visible(False)
    panel.set_zorder(behind.get_zorder() + 1)
    panel.patch.set_visible(False)
    panel.axhline(0, color=MUTED, lw=0.6)
    edges, margins = [each.player_ev for each in shown], [1.96 * each.standard_error for each in shown]
    line = panel.errorbar(counts, edges, margins, fmt="o-", color=BLUE, ms=4, lw=1.2, label="Gain, with 95% interval")
    for axes in (panel, behind):
        show_percentages(axes)
        leave_room_above(axes)
    panel.locator_params("x", nbins=10, integer=True, steps=[1, 2, 5, 10])
    panel.legend(handles=[line, bars], loc="upper left", frameon=False, fontsize=9)
    label(panel, "The edge by count", counting.describe_count().capitalize(), "Player's gain")
