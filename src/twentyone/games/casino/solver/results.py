"""What `analyze`, `advise` and `chart` give for blackjack. A value is the player's gain per unit of first stake."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from itertools import groupby
from typing import Any, Literal

from twentyone.compute.notebook import Reported
from twentyone.compute.report import Report, bold, name_of
from twentyone.core.errors import printable
from twentyone.core.options import Value
from twentyone.games.casino.charts.chart import Chart
from twentyone.games.casino.charts.layout import print_grid
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.engine.side_bets import SIDE_BETS
from twentyone.games.casino.wording import describe_bound, describe_edge, describe_filling, describe_rules, ten
from twentyone.text import say

MOST_CELLS = 10
MOST_EXAMPLES = 3
UP_RANKS = "23456789TA"
"""The dealer's ranks, in the order of a chart's columns."""


@dataclass(frozen=True)
class CostlyCell:
    row: str
    up: str
    played: str
    best: str
    cost: float
    """What a round would gain if this cell alone were fixed."""


@dataclass(frozen=True)
class StrategyReview:
    """A person's chart beside the best."""

    notes: tuple[str, ...]
    """How the file was read, and what was filled in."""
    filled: int
    """How many cells the file lacks, that are played as the best chart has them."""
    best_chart_ev: float
    best_play_ev: float
    costliest: tuple[CostlyCell, ...]

    def write(self, report: Report, player_ev: float) -> None:
        if self.notes:
            report.line("\nHow the chart was read", "bold")
            report.line("\n".join(map(printable, self.notes)))
        others = {"The best chart": self.best_chart_ev, "By the exact cards": self.best_play_ev}
        plays = [("This chart", _gain(player_ev), "")]
        plays += [(name, _gain(value), _gain(value - player_ev)) for name, value in others.items()]
        report.table("Beside the best", ("Play", "Player's gain", "Against this chart"), plays)
        cells = [(ten(cell.row), ten(cell.up), cell.played, cell.best, f"{cell.cost:.4%}") for cell in self.costliest]
        if not cells:
            report.line("\nNo cell of this chart would gain by changing to the best chart's move.")
            return
        headings = ("Hand", "Against", "This chart", "Best", "Cost a round")
        report.table("The costliest cells", headings, cells[:MOST_CELLS])
        if len(cells) > MOST_CELLS:
            report.hint(f"\n--json lists all {len(cells)}.")


@dataclass(frozen=True)
class RuleValue:
    option: str
    value: Value
    preset_value: Value
    worth: float | None
    """`player_ev`, less what it would be with this one option as the preset has it. None if that cannot be dealt."""

    def row(self) -> tuple[str, ...]:
        is_side_bet = CasinoRules.groups()[self.option] == "side_bets"
        worth = "side bet only" if is_side_bet else _gain(self.worth, "shoe too short")
        return self.option, str(self.value).lower(), str(self.preset_value).lower(), worth


@dataclass(frozen=True)
class HandException:
    """A hand whose best move is not the chart's."""

    hand: str
    row: str
    up: str
    chart: str
    best: str
    gain: float
    """The EV gained each time that the hand comes up."""
    chance: float
    """P(the hand comes up in a round)."""


@dataclass(frozen=True, kw_only=True)
class _Result(Reported):
    game: Literal["casino"] = "casino"
    rules: CasinoRules
    removed: str
    """The cards out of the shoe, or nothing."""
    error_bound: float
    """0 where every value is exact. Otherwise, the most by which one that rests on a split may be off."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def _begin(self, report: Report) -> None:
        report.heading(name_of(self.rules), describe_rules(self.rules, self.removed))
        if self.error_bound:
            report.line(describe_bound(self.error_bound) + "\n")


@dataclass(frozen=True, kw_only=True)
class CasinoAnalysis(_Result):
    player_ev: float
    insurance_ev: float | None
    """Per unit insured, before the player's cards are seen. None if the shoe has no ace."""
    perfect_pairs_ev: float | None
    """None where it is not offered, or a removed card has no suit."""
    plus_three_ev: float | None
    """The same for 21+3."""
    dealer_odds: Mapping[str, Mapping[str, float]] = field(repr=False)
    """By up card, and for `any`: the chances of 17 to 21, `blackjack` and `bust`, if the dealer plays on.

    Where the dealer's 22 pushes, `22` has its own chance, and is no part of `bust`.
    """
    strategy: StrategyReview | None = None
    effects_of_removal: Mapping[str, float | None] | None = None
    """What one fewer of each rank adds to `player_ev`. None where the shoe cannot spare one."""
    rule_values: tuple[RuleValue, ...] | None = None

    def write(self, report: Report) -> None:
        self._begin(report)
        play = f"By this chart{describe_filling(self.strategy.filled)}" if self.strategy else "With best play"
        report.line(f"{play}, {describe_edge(self.player_ev)}.", "bold")
        wagers = [("Main bet", _gain(self.player_ev)), ("Insurance", _gain(self.insurance_ev, "no ace is left"))]
        for bet in SIDE_BETS.values():
            why_not = "needs the removed cards' suits" if bet.odds(self.rules) else "not offered"
            wagers.append((str(say(f"page.{bet.title}")), _gain(getattr(self, f"{bet.title}_ev"), why_not)))
        report.table("What each wager is worth, on average", ("Wager", "Player's gain"), wagers)
        odds = (
            bold([ten(up), *(f"{100 * chance:.2f}" if chance else "-" for chance in chances.values())], up == "any")
            for up, chances in self.dealer_odds.items()
        )
        outcomes = map(str.capitalize, self.dealer_odds["any"])
        report.table("How the dealer finishes, in percent", ("Shows", *outcomes), odds)
        if self.strategy is not None:
            self.strategy.write(report, self.player_ev)
        if self.effects_of_removal is not None:
            effects = ((ten(rank), _gain(effect, "none to spare")) for rank, effect in self.effects_of_removal.items())
            report.table("The effect of removing one card", ("Card", "Player's gain"), effects)
        if self.rule_values:
            title = "What each house rule is worth, with the others as they are"
            headings = ("Option", "Here", f"In {self.rules.preset}", "Player's gain")
            report.table(title, headings, (rule.row() for rule in self.rule_values))
        elif self.rule_values is not None:
            report.line(f"\nNo rule differs from the preset {self.rules.preset}.")
            report.hint("To price one, add it, as --set decks=2.")


@dataclass(frozen=True, kw_only=True)
class CasinoAdvice(_Result):
    hand: str
    up: str
    best: str
    ev: Mapping[str, float]
    """By legal move, the best first."""
    insurance_ev: float | None
    """Per unit insured, where insurance is offered."""
    sentence: str

    def write(self, report: Report) -> None:
        self._begin(report)
        report.line(self.sentence, "bold")
        title = f"{ten(self.hand)} against {ten(self.up)}, on average, as a share of the stake"
        moves = (bold((move, _gain(value)), move == self.best) for move, value in self.ev.items())
        report.table(title, ("Move", "Player's gain"), moves)
        if self.insurance_ev is not None:
            verdict = "Take insurance: it gains" if self.insurance_ev > 0 else "Decline insurance: it loses"
            report.line(f"\n{verdict} {abs(self.insurance_ev):.2%} of the amount insured.")


@dataclass(frozen=True, kw_only=True)
class CasinoChart(_Result):
    chart: Chart = field(repr=False)
    player_ev: float
    """The EV of playing by the chart."""
    best_play_ev: float
    """The EV of playing by composition, which is the chart with its exceptions."""
    exceptions: tuple[HandException, ...] = field(repr=False)
    """In falling order of gain times chance."""

    def to_json(self) -> dict[str, Any]:
        rows = {str(row): dict(zip(UP_RANKS, self.chart.codes(row), strict=True)) for row in self.chart.rows()}
        return super().to_json() | {"chart": rows}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a .csv, .png or .pdf file."""
        from twentyone.games.casino.charts.writing import save_chart

        edge = f"By this chart, {describe_edge(self.player_ev)}."
        notes = [describe_rules(self.rules, self.removed), edge]
        notes += [describe_bound(self.error_bound)] if self.error_bound else []
        save_chart(self.chart, path, title=f"{name_of(self.rules)}: basic strategy", notes=notes)

    def write(self, report: Report) -> None:
        self._begin(report)
        print_grid(self.chart, report)
        report.line(f"\nBy this chart, {describe_edge(self.player_ev)}.", "bold")
        if not self.exceptions:
            return
        gain = self.best_play_ev - self.player_ev
        # In a very short shoe, split hands can do better by the chart than by what is best unsplit.
        worth = f" Playing by the exact cards gains {gain:.4%}." if gain > 0 else ""
        report.line(f"Some hands are better played otherwise.{worth}")
        headings = ("Hand", "Against", "Better", "Holding")
        report.table("Exceptions, by the exact cards", headings, self._exceptions(), align="<><<")
        report.hint(f"\n--json lists all {len(self.exceptions)}, with what each gains.")

    def _exceptions(self) -> Iterator[tuple[str, ...]]:
        """A line for each cell and better move, with the hands that matter most."""
        rows = [str(row) for row in self.chart.rows()]

        def place(each: HandException) -> tuple[int, int, str]:
            return rows.index(each.row), UP_RANKS.index(each.up), each.best

        for _, group in groupby(sorted(self.exceptions, key=place), key=place):
            alike = list(group)
            hands = ", ".join(ten(each.hand).replace(" ", "-") for each in alike[:MOST_EXAMPLES])
            more = f" and {len(alike) - MOST_EXAMPLES} more" if len(alike) > MOST_EXAMPLES else ""
            yield ten(alike[0].row), ten(alike[0].up), alike[0].best, hands + more


def _gain(value: float | None, otherwise: str = "") -> str:
    return otherwise if value is None else f"{value:+z.4%}"
