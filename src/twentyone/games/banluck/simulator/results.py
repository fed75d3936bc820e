"""The result of a simulation of Ban-Luck: its fields, its JSON, its report and its plot."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np

from twentyone.compute.figures import MUTED
from twentyone.compute.plots import BLUE, ORANGE, draw_paths, label, leave_room_above, new_page, show_percentages
from twentyone.compute.report import Report, name_of
from twentyone.compute.results import Simulation, outcome_rows
from twentyone.compute.simulation_report import FEW_ROUNDS, decimals, write_edge, write_outcomes
from twentyone.games.banluck.engine.rules import BanLuckRules
from twentyone.games.banluck.simulator.evening import ROUNDS, EveningOdds, endings
from twentyone.games.banluck.solver.wording import changes

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_TOO_LOW_TO_SEE = 0.002
"""As a share of a curve's peak."""

Manner: TypeAlias = Literal["solved", "casual"] | int
"""A number is the total on which that side always stands."""


@dataclass(frozen=True, kw_only=True)
class MeanGain:
    """What a seat or the bank wins in a round, in stakes."""

    ev: float
    standard_error: float
    standard_deviation: float


@dataclass(frozen=True, kw_only=True)
class BanLuckSimulation(Simulation):
    """`standard_deviation` and `outcomes` are of one seat's round, over all the seats. `paths` are the first seat's."""

    game: Literal["banluck"] = "banluck"
    rules: BanLuckRules
    players: int
    player_play: Manner
    banker_play: Manner
    seats: tuple[MeanGain, ...] = field(repr=False)
    """In dealing order."""
    bank: MeanGain
    """From the whole table."""
    bank_outcomes: Mapping[float, int] = field(repr=False)
    evening: EveningOdds = field(repr=False)
    """For one seat."""
    bank_evening: EveningOdds = field(repr=False)

    def describe_play(self) -> str:
        return describe_play(self.rules, self.players, self.player_play, self.banker_play)

    def to_json(self) -> dict[str, Any]:
        fields = super().to_json()
        return {**fields, "seats": list(fields["seats"]), "bank_outcomes": outcome_rows(self.bank_outcomes)}

    def figure(self) -> "Figure":
        """One seat's chips over many rounds, beside how an evening ends."""
        figure, left, right = new_page(name_of(self.rules), f"{self.describe_play()} Every bet is 1 chip.", self)
        draw_paths(left, self.paths, self.seats[0].ev, self.seats[0].standard_deviation)
        _draw_evenings(right, self)
        return figure

    def write(self, report: Report) -> None:
        report.heading(name_of(self.rules), self.describe_play())
        write_edge(report, self, "banker")
        if self.players > 1:
            places = decimals(self.seats[0].standard_error)
            named = {f"Seat {number}": seat for number, seat in enumerate(self.seats, 1)} | {"The bank": self.bank}
            gains = (
                (name, f"{100 * gain.ev:+.{places}f}", f"{100 * gain.standard_error:.{places}f}")
                for name, gain in named.items()
            )
            report.table("Chips won in 100 rounds, with every bet 1 chip", ("", "Average", "± error"), gains)
        write_outcomes(report, "How a player's round ends", self.outcomes)
        if self.rounds < FEW_ROUNDS:
            report.line(f"\nTo see how far an evening swings, play at least {FEW_ROUNDS:,} rounds.", "dim")
            return
        sides = (self.evening, self.bank_evening)
        swings = (
            ("Chips won, on average", *(f"{side.expected:+z,.1f}" for side in sides)),
            ("Chance of ending ahead", *(f"{side.ahead:.0%}" for side in sides)),
            ("Where 9 evenings in 10 end", *(f"{side.low:+,} to {side.high:+,}" for side in sides)),
            ("Enough chips for 19 evenings in 20", *(f"{side.deepest:,}" for side in sides)),
        )
        title = f"An evening of {self.evening.rounds} rounds with one banker, and every bet 1 chip"
        report.table(title, ("", "A player", "The banker"), swings)


def describe_play(rules: BanLuckRules, players: int, player: Manner, banker: Manner) -> str:
    who, stand = ("one player", "stands") if players == 1 else (f"{players} players", "stand")
    house_rules = f" House rules: {changes(rules)}." if rules.house_rules() else ""
    return f"A banker {_manner(banker, 'stands')}, against {who} {_manner(player, stand)}.{house_rules}"


def _manner(play: Manner, stand: str) -> str:
    return f"who {stand} on {play}" if isinstance(play, int) else f"with {play} play"


def _draw_evenings(panel: "Axes", result: BanLuckSimulation) -> None:
    for name, outcomes, evening, colour in (
        ("A player", result.outcomes, result.evening, BLUE),
        ("The banker", result.bank_outcomes, result.bank_evening, ORANGE),
    ):
        worst, chances = endings(outcomes)
        first, last = np.flatnonzero(chances >= _TOO_LOW_TO_SEE * chances.max())[[0, -1]]
        shown, edges = chances[first : last + 1], worst + np.arange(first, last + 2) - 0.5
        panel.stairs(shown, edges, fill=True, color=colour, alpha=0.12)
        panel.stairs(shown, edges, color=colour, lw=1.3, label=f"{name}: ahead in {evening.ahead:.0%}")
    panel.axvline(0, color=MUTED, lw=0.6)
    leave_room_above(panel)
    show_percentages(panel)
    panel.legend(loc="upper right", frameon=False, fontsize=9)
    label(panel, f"How an evening of {ROUNDS} rounds ends", "Chips won", "Share of evenings")
