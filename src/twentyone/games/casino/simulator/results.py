"""The result of a simulation of blackjack: its fields, its report and its plot."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from twentyone.compute.plots import (
    draw_outcomes,
    draw_paths,
    new_page,
)
from twentyone.compute.report import Report, name_of
from twentyone.compute.results import Simulation
from twentyone.compute.simulation_report import FEW_ROUNDS, percent, write_edge, write_outcomes
from twentyone.compute.statistics import Estimate
from twentyone.core.errors import printable
from twentyone.games.casino.counted_game import hop_rounds
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.engine.side_bets import SIDE_BETS
from twentyone.games.casino.simulator.by_count import CountingReport, draw_counts
from twentyone.games.casino.wording import describe_rules
from twentyone.text import say

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FEW_BETS = 20
N0 = "N0: rounds until 5 in 6 are ahead"
RATING = "Rating of the bets: a million / N0"
ROUGH_RISK = "The bankroll is only a few of the largest bets, so its risk without end is a rough figure."


@dataclass(frozen=True, kw_only=True)
class Money:
    """In chips, for all boxes together. A round that is sat out still takes its time, as does a change of table."""

    bet: float | None
    """The flat stake on each box. None where the bets go by the count."""
    rounds_per_hour: float
    hop_minutes: float
    win_per_hour: Estimate
    deviation_per_hour: float
    n0: float | None
    """The rounds after which the expected win is one standard deviation. None without an edge."""
    score: float | None
    """The win in 100 rounds with these bets scaled to the Kelly size for a bankroll of 10,000."""
    hours: float
    """The length of a trip."""
    bankroll: float | None
    risk_of_ruin: float | None
    """The chance of losing `bankroll` at any moment, in play without end."""
    trip_risk_of_ruin: float | None
    trip_risk_of_ruin_error: float | None
    trips: int = 0
    """How many were played for that risk. With none, it comes from the formula, as the other risks do."""
    risk: float
    bankroll_needed: float | None
    """The bankroll whose risk of ruin is `risk`. None without an edge."""
    trip_bankroll_needed: float

    def describe_hours(self) -> str:
        return f"{self.hours:,g} hour{'s' * (self.hours != 1)}"

    def describe_trip_risk(self) -> str:
        if self.trips and not self.trip_risk_of_ruin:
            # The rule of three: with no such trip seen, this is the end of the 95% interval.
            return f"under {300 / self.trips:.2g}%"
        return percent(Estimate(self.trip_risk_of_ruin or 0, self.trip_risk_of_ruin_error or 0)).removeprefix("+")

    def describe(self, win: Estimate) -> str:
        places = 2 if self.win_per_hour.standard_error >= 0.1 else 3
        return f"{win.value:+,.{places}f} ± {win.standard_error:,.{places}f}"


@dataclass(frozen=True, kw_only=True)
class CasinoSimulation(Simulation):
    game: Literal["casino"] = "casino"
    rules: CasinoRules
    penetration: float
    boxes: int
    """The most that the player has in a round."""
    others: int
    covariance: float | None
    """Of two of those boxes' results, in squared bets. None for one box."""
    shoes: int
    strategy_notes: tuple[str, ...] | None
    """How a chart's file was read. None for the rules' own chart."""
    strategy_filled: int
    """How many cells that file lacks, that are played as the rules' own chart has them."""
    perfect_pairs: Estimate | None
    """Per unit of that wager, which no other figure includes."""
    plus_three: Estimate | None = None
    counting: CountingReport | None
    money: Money
    setting: str = field(repr=False)
    """The table and the play, in sentences."""

    @property
    def boxes_vary(self) -> bool:
        return self.counting is not None and any(each.boxes < self.boxes for each in self.counting.by_count)

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in super().to_json().items() if name != "setting"}

    def figure(self) -> "Figure":
        """Bankroll paths, beside the edge by count or else the outcomes."""
        figure, left, right = new_page(name_of(self.rules), f"{describe_rules(self.rules)} {self.setting}", self)
        money, pace = self.money, self.money.rounds_per_hour
        pace -= (self.counting.hops_per_hour if self.counting else 0) * hop_rounds(money.hop_minutes, pace)
        mean, deviation = money.win_per_hour.value / pace, money.deviation_per_hour / math.sqrt(pace)
        draw_paths(left, self.paths, mean, deviation, money.bankroll)
        if self.counting is None:
            draw_outcomes(right, self.outcomes)
        else:
            draw_counts(right, self.counting)
        return figure

    def write(self, report: Report) -> None:
        """Whoever gives stakes or a bankroll asks about chips, so those come before the edge."""
        money, counting = self.money, self.counting
        report.heading(name_of(self.rules), f"{describe_rules(self.rules)} {self.setting}")
        chips_first = self.rounds >= FEW_ROUNDS and (
            money.bet != 1 or money.bankroll is not None or counting is not None
        )
        if chips_first:
            report.line(_verdict(self), "bold")
        report.warn(counting.warnings if counting else ())
        if chips_first:
            _write_money(report, self)
            report.line()
        write_edge(report, self, "house")
        if self.boxes > 1 or money.bet is None:
            report.line("These are per chip of first stakes, over all boxes and bets.", "dim")
        if self.covariance is not None:
            report.line(
                f"Boxes share the dealer, so two of them covary by {self.covariance:.3f} of a squared bet.", "dim"
            )
        for bet in SIDE_BETS.values():
            if (won := getattr(self, bet.title)) is not None:
                report.line(f"\n{say(f'page.{bet.title}')}, apart from all other figures: {percent(won)} of the wager.")
        if self.rounds < FEW_ROUNDS:
            report.line(f"\nThe win an hour and the risks need at least {FEW_ROUNDS:,} rounds.", "dim")
        elif not chips_first:
            _write_money(report, self)
        if counting is not None:
            counting.write(report)
        together = ", over all your boxes" * (self.boxes > 1)
        write_outcomes(report, f"How a round ends{together}", self.outcomes)
        if notes := [*map(printable, self.strategy_notes or ()), *(counting.notes if counting else ())]:
            report.line("\nWhat was understood", "bold")
            report.line("\n".join(notes), "dim")


def _verdict(result: CasinoSimulation) -> str:
    money, stake = result.money, _stake(result)
    win, risk = money.win_per_hour, money.trip_risk_of_ruin
    figure = money.describe(Estimate(abs(win.value), win.standard_error)).removeprefix("+")
    sentence = f"{stake[0].upper()}{stake[1:]}, you {'win' if win.value > 0 else 'lose'} {figure} an hour."
    if win.interval[0] <= 0 <= win.interval[1]:
        sentence += " That is too close to 0 to be sure of its sign."
    if risk is None:
        return sentence
    losing = f"losing {money.bankroll:,.10g} chips in {money.describe_hours()}"
    return f"{sentence} The risk of {losing} is {money.describe_trip_risk()}."


def _stake(result: CasinoSimulation) -> str:
    boxes = f" on each of {'up to ' * result.boxes_vary}{result.boxes} boxes" * (result.boxes > 1)
    if (bet := result.money.bet) is not None:
        return f"betting {bet:,.10g} chip{'s' * (bet != 1)}{boxes}"
    bets = [each.bet for each in result.counting.by_count] if result.counting else []
    least, most = min(filter(None, bets)), max(bets)
    return f"betting {least:,.10g}{f' to {most:,.10g}' * (most > least)}{boxes} by the count"


def _write_money(report: Report, result: CasinoSimulation) -> None:
    money, counting, stake = result.money, result.counting, _stake(result)
    report.table(f"In chips, {stake}, at {money.rounds_per_hour:g} rounds an hour", ("", ""), _winnings(result))
    if money.bet == 1:
        report.hint("--bet gives another stake.")
    if counting and money.bet is not None:
        report.hint("To bet by the count, give --count a file with bets, such as ramp writes.")
    report.table("Ruin, at any moment", ("", f"In {money.describe_hours()}", "Without end"), _ruin(money, stake))
    if money.trips:
        report.line(
            f"The risk in {money.describe_hours()} is from {money.trips:,} trips, and the rest from a formula.", "dim"
        )
    report.hint("`twentyone trip` plays out a trip's bankroll, goal and stop-loss.")
    low, high = money.win_per_hour.interval
    if high > max(0, 1.2 * low):
        report.line("The formula is no surer than the win an hour. More rounds would firm it up.", "dim")
    largest = max(each.bet for each in counting.by_count) if counting else money.bet or 0
    if money.bankroll is not None and money.bankroll < FEW_BETS * largest * result.boxes:
        report.line(ROUGH_RISK, "dim")


def _winnings(result: CasinoSimulation) -> Iterator[tuple[str, ...]]:
    money, counting = result.money, result.counting
    yield "Win an hour", money.describe(money.win_per_hour)
    if counting is not None and counting.leave is not None:
        yield f"Changes of table an hour, of {money.hop_minutes:g} minutes each", f"{counting.hops_per_hour:.1f}"
    if counting is not None and money.bet is None:
        same = " on the same boxes and shoes" * (result.boxes_vary or counting.leave is not None)
        yield f"Win an hour, betting a flat {counting.flat_bet:,g}{same}", money.describe(counting.flat_win_per_hour)
        yield "Average bet", f"{counting.average_bet:,.2f}"
        yield "Rounds played", f"{counting.rounds_played / result.rounds:.1%}"
    yield "Standard deviation of an hour", f"{money.deviation_per_hour:,.2f}"
    if money.n0 is not None and money.score is not None:
        yield N0, f"{money.n0:,.0f}"
        yield RATING, f"{money.score:,.2f}"


def _ruin(money: Money, stake: str) -> Iterator[tuple[str, ...]]:
    if money.trip_risk_of_ruin is not None and money.risk_of_ruin is not None:
        risks = money.describe_trip_risk(), f"{money.risk_of_ruin:.2%}"
        yield f"Risk of losing {money.bankroll:,.10g} chips, {stake.removesuffix(' by the count')}", *risks
    needed = "none is enough" if money.bankroll_needed is None else f"{money.bankroll_needed:,.0f}"
    yield f"Bankroll for a risk of {money.risk * 100:g}%", f"{money.trip_bankroll_needed:,.0f}", needed
