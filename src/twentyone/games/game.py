"""A whole game. Whatever is heavy is a property that imports it, so a command pays only for what it uses."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Unpack

from twentyone.coach.outcomes import Seating
from twentyone.games.options import (
    USUAL_PACE,
    AdviceOptions,
    AnalysisOptions,
    ChartOptions,
    IndexOptions,
    RampOptions,
    SimulationOptions,
    TripOptions,
)
from twentyone.games.training import Training
from twentyone.table.game import TableGame

if TYPE_CHECKING:
    import sqlite3

    from twentyone.compute.notebook import Reported
    from twentyone.compute.results import Simulation
    from twentyone.compute.runner import RunPlan
    from twentyone.compute.trips.running import Venue


class Solver(Protocol):
    """Exact answers. Here and below, `rules` are of the game's own class."""

    def analyze(self, rules: Any, **options: Unpack[AnalysisOptions]) -> "Reported": ...

    def advise(self, rules: Any, hand: str, **options: Unpack[AdviceOptions]) -> "Reported": ...

    def chart(self, rules: Any, **options: Unpack[ChartOptions]) -> "Reported": ...


class Simulator(Protocol):
    def simulate(self, rules: Any, plan: "RunPlan", **options: Unpack[SimulationOptions]) -> "Simulation": ...


class Trips(Protocol):
    def venue(self, rules: Any, rounds: int, pace: float, **options: Unpack[TripOptions]) -> "Venue":
        """A table for trips of this many rounds, at `pace` rounds an hour."""


class IndexSearch(Protocol):
    def indices(self, rules: Any, count: Any, **options: Unpack[IndexOptions]) -> "Reported": ...


class RampSearch(Protocol):
    def ramp(
        self, rules: Any, count: Any, bankroll: float, min_bet: float, max_bet: float, **options: Unpack[RampOptions]
    ) -> "Reported": ...


class Scoring(Protocol):
    """Keeping the score of a game that is played with real cards."""

    def showdown(self, rules: Any, hands: Mapping[str, object]) -> dict[str, Any]: ...

    def history(self, database: "sqlite3.Connection", code: str, before: int) -> dict[str, Any]: ...


class Game(TableGame):
    """A capability is None in a game that lacks it."""

    pace: ClassVar[int] = USUAL_PACE
    """The rounds in an hour of a trip, unless another number is given."""

    def warm(self) -> None:
        """Compile the solver's kernels into the cache, if it has any."""

    @property
    def solver(self) -> Solver | None:
        return None

    @property
    def simulator(self) -> Simulator | None:
        return None

    @property
    def trips(self) -> Trips | None:
        return None

    @property
    def seating(self) -> Seating | None:
        """For the page's trips, which draw their rounds from tables of outcomes."""
        return None

    @property
    def index_search(self) -> IndexSearch | None:
        return None

    @property
    def ramp_search(self) -> RampSearch | None:
        return None

    @property
    def training(self) -> Training | None:
        return None

    @property
    def scoring(self) -> Scoring | None:
        return None
