"""The answer to the question of a trip: its fields, its JSON, its report and its plot."""

import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from itertools import combinations
from typing import TYPE_CHECKING, Any

from twentyone.compute.notebook import Plotted
from twentyone.compute.plots import headed_page
from twentyone.compute.report import Report, name_of
from twentyone.compute.simulation_report import decimals, percent
from twentyone.compute.statistics import Estimate
from twentyone.compute.trips.plot import draw_bands, draw_endings, draw_progressions
from twentyone.compute.trips.search import Found
from twentyone.compute.trips.tally import Odds
from twentyone.core.options import Rules

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_NOT_IN_JSON = ("setting", "bet_is_on", "uneven_edge", "results")
_FEW_TRIPS = 100
_CLEAR = 3
"""The standard errors by which two figures must differ for the report to say that they do."""


@dataclass(frozen=True, kw_only=True)
class Trip(Odds, Plotted):
    """The odds, and the searches, are those of the first progression. Amounts are in chips."""

    game: str
    rules: Rules
    table: dict[str, Any]
    """The game's own settings."""
    seed: int
    bankroll: float
    bet: float
    bets_by_count: bool
    """If so, `bet` is the least of them."""
    rounds: int
    rounds_per_hour: float
    goal: float | None
    stop_loss: float | None
    max_bet: float | None
    risk: float | None
    """None if the searches were not made."""
    bankroll_for_risk: Found | None
    bet_for_risk: Found | None
    """This and `bankroll_for_risk` are None if none will do."""
    compared: tuple[Odds, ...] = field(repr=False)
    rounds_dealt: int
    """In all, with the searches'."""
    notes: tuple[str, ...] = field(repr=False)
    warnings: tuple[str, ...]
    setting: str = field(repr=False)
    bet_is_on: str = field(repr=False)
    uneven_edge: str = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        return asdict(self, dict_factory=lambda fields: {k: v for k, v in fields if k not in _NOT_IN_JSON})

    def describe(self) -> str:
        """The answer in a sentence."""
        bet = _chips(self.bet) + f" a {self.bet_is_on}" * bool(self.bet_is_on)
        stake = f"from {bet} by the count" if self.bets_by_count else bet + " a round" * (not self.bet_is_on)
        betting = stake if self.progression == "flat" else f"a {self.progression.title()} from {bet}"
        ends = [f"go broke in {_rough(self.broke)} of the trips"]
        ends += [f"stop {_chips(self.stop_loss)} down in {_rough(self.stopped)}"] if self.stop_loss else []
        last = f"end ahead in {_rough(self.ahead)}"
        if self.goal:
            last = f"reach {_chips(self.goal)} in {_rough(self.reached_goal)}"
        length = f"{self.rounds:,} round{'s' * (self.rounds > 1)}"
        return f"With {_chips(self.bankroll)} for {length}, betting {betting}, you {_listed([*ends, last])}."

    def write(self, report: Report) -> None:
        report.heading(name_of(self.rules), self.setting)
        report.line(self.describe(), "bold")
        if self.risk:
            report.line(" ".join(self._advice(self.risk)))
        report.warn(self.warnings)
        each = self.compared or (self,)
        names = [odds.progression.title() if self.compared else "" for odds in each]
        for title, rows in (("How trips end", self._chances), ("What a trip wins, in chips", _amounts)):
            columns = [dict(rows(odds)) for odds in each]
            report.table(title, ("", *names), [(row, *(column[row] for column in columns)) for row in columns[0]])
        if len(each) > 1:
            report.line()
            report.line(self._verdict(), "bold")
            report.line(self._explanation())
        report.line()
        report.line("\n".join((*self.notes, self._run())), "dim")

    def figure(self) -> "Figure":
        """The chips over a trip, beside how trips end."""
        title = f"{name_of(self.rules)}: will {_chips(self.bankroll)} last?"
        figure, left, right = headed_page(title, f"{self.describe()} {self.setting} {self._run()}")
        floor = self.bankroll - self.stop_loss if self.stop_loss else None
        draw_bands(left, self, self.bet, {"Goal": self.goal, "Stop-loss": floor}, named=bool(self.compared))
        if self.compared:
            draw_progressions(right, self.compared)
        else:
            draw_endings(right, self, self.bankroll, self.bet)
        return figure

    def _run(self) -> str:
        hours, pace = _chips(round(self.rounds / self.rounds_per_hour, 2)), _chips(self.rounds_per_hour)
        limit = f" No bet is over {_chips(self.max_bet)}." if self.max_bet else ""
        return (
            f"A whole trip takes {hours} hour{'s' * (hours != '1')} at {pace} rounds an hour.{limit} "
            f"From {self.trips:,} trip{'s' * (self.trips > 1)}, with seed {self.seed}."
            + " With so few, the errors are only rough guesses."
            * (self.trips < _FEW_TRIPS)
        )

    def _advice(self, risk: float) -> Iterator[str]:
        share, bankroll, bet, ways = f"{100 * risk:g}%", self.bankroll_for_risk, self.bet_for_risk, []
        if bankroll and bankroll.at_limit:
            ways.append("any bankroll that covers the bet will do")
        elif bankroll:
            goal = f" (with the goal {_chips(self.goal - self.bankroll)} above it)" if self.goal else ""
            ways.append(f"bring at least {_chips(bankroll.amount)}{goal}")
        if bet:
            most = "as much as you may" if bet.at_limit else f"at most {_chips(bet.amount)}"
            ways.append(f"with {_chips(self.bankroll)} {'start the bets from' if self.bets_by_count else 'bet'} {most}")
        if ways:
            yield f"To hold the risk of going broke to {share}, {', or '.join(ways)}."
        if not bankroll:
            yield f"At this stake, no bankroll is large enough for a risk of {share}."
        if not bet:
            yield f"With this bankroll, no stake is small enough for a risk of {share}."

    def _chances(self, odds: Odds) -> Iterator[tuple[str, str]]:
        yield "Broke", _share(odds.broke, odds.broke_error)
        if self.stop_loss:
            yield f"Stopped, {_chips(self.stop_loss)} down", _share(odds.stopped, odds.stopped_error)
        if self.goal:
            yield f"At the goal of {_chips(self.goal)}", _share(odds.reached_goal, odds.reached_goal_error)
        yield "Ahead, for any reason", _share(odds.ahead, odds.ahead_error)
        yield "Rounds dealt, on average", f"{odds.mean_rounds:,.0f}"

    def _verdict(self) -> str:
        if all(odds.mean < -_CLEAR * odds.mean_error for odds in self.compared):
            return "No progression beats the edge: each loses on average."
        if all(odds.mean > _CLEAR * odds.mean_error for odds in self.compared):
            return "Each wins on average, but the edge is the game's: no progression made it."
        hidden = [odds.progression.title() for odds in self.compared if abs(odds.mean) <= _CLEAR * odds.mean_error]
        unclear = f" The average is too near 0 to tell its sign for {_listed(hidden)}." if hidden else ""
        return f"No progression makes an edge of its own.{unclear}"

    def _explanation(self) -> str:
        edges = [(odds.edge or 0, odds.edge_error or 0) for odds in self.compared]
        uneven = any(abs(a - b) > 2 * math.hypot(x, y) for (a, x), (b, y) in combinations(edges, 2))
        same = "The gain on each chip is the same, within the errors, so the averages differ only as the stakes do."
        return f"A progression changes how trips end, and how much you stake. {(uneven and self.uneven_edge) or same}"


def _amounts(odds: Odds) -> Iterator[tuple[str, str]]:
    places = next((places for places in range(2) if odds.mean_error * 10**places >= 5), 2)
    low, lower, median, higher, high = (
        f"{result:+,.12g}" if result else "0" for result in odds.spread.percentiles.values()
    )
    yield "Average", f"{odds.mean:+z,.{places}f} ± {odds.mean_error:,.{places}f}"
    yield "Median", median
    yield "The middle half of trips", f"{lower} to {higher}"
    yield "9 trips in 10", f"{low} to {high}"
    yield "Staked in all, on average", f"{odds.staked:,.{0 if odds.staked >= 100 else 2}f}"
    yield "Gain on each chip staked", "-" if odds.edge is None else percent(Estimate(odds.edge, odds.edge_error or 0))


def _share(share: float, error: float) -> str:
    places = max(1, decimals(error) - 1)
    return f"{share:.{places}%} ± {error:.{places}%}" if error else f"{share:.0%}"


def _rough(share: float) -> str:
    """A share that is neither none nor all never reads as either."""
    if share in (0, 1):
        return "all" if share else "none"
    return f"{share:.{max(0, math.ceil(-math.log10(100 * min(share, 1 - share))))}%}"


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _chips(amount: float) -> str:
    return f"{amount:,.12g}"
