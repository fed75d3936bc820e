"""The options of each question that is put to a game. The manual says what they mean.

A game pops the options that it reads, and then calls `refuse_rest`, so that it can ignore none. `strategy` and `count`
take many forms, some of them a game's own classes, and are checked when they are read.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypedDict

from twentyone.core.errors import InputError

USUAL_RISK = 0.05
USUAL_PACE = 100
"""In rounds an hour."""
USUAL_HOP = 5
"""The minutes that going to a fresh shoe takes."""


class ChartOptions(TypedDict, total=False):
    remove: str | None
    players: int | None


class AdviceOptions(ChartOptions, total=False):
    up: str | None
    doubled: bool
    facing: str | Sequence[int] | None


class AnalysisOptions(ChartOptions, total=False):
    strategy: Any
    effects: bool
    banker_stands_on: int | None
    rule_values: bool
    table_sizes: bool


class TableOptions(TypedDict, total=False):
    """Who sits at a simulated table, and how they play."""

    strategy: Any
    penetration: float | None
    count: Any
    boxes: int | None
    others: int | None
    hop_minutes: float | None
    players: int | None
    casual_players: bool
    players_stand_on: int | None
    casual_banker: bool
    banker_stands_on: int | None


class SimulationOptions(TableOptions, total=False):
    bet: float | None
    pairs: bool
    plus_three: bool
    bankroll: float | None
    risk: float | None
    hours: float | None
    rounds_per_hour: float | None


class TripOptions(TableOptions, total=False):
    bank_rounds: int | None
    start_as: str | None


class IndexOptions(TypedDict, total=False):
    penetration: float | None
    others: int
    top: int | None
    progress: Callable[[float], object] | None


class RampOptions(IndexOptions, total=False):
    chip: float
    risk: float
    sit_out: bool
    objective: str
    boxes: int
    table_hop: bool
    hop_minutes: float
    compare: Mapping[str, Sequence[Any]] | None
    rounds_per_hour: float
    rounds: float | None
    seed: int | None
    deal: bool
    """If false, a question that kept figures cannot answer is refused."""
    workers: int | None


class ForeignOption(InputError):
    """A game was given an option that only another game reads."""

    def __init__(self, option: str) -> None:
        super().__init__(f"`{option}` is for another game; leave it out")
        self.option = option


def refuse_rest(options: Mapping[str, object]) -> None:
    if options:
        raise ForeignOption(next(iter(options)))
