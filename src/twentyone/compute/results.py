"""What a simulation of either game gives. A value is the player's gain per unit of first stake."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from twentyone.compute.notebook import Plotted
from twentyone.compute.statistics import Estimate, IntArray
from twentyone.core.errors import InputError
from twentyone.core.options import Rules

PATHS = 20
PATH_ROUNDS = PATHS * 5_000
"""How many of a run's first rounds have their results kept one by one, for `Paths`."""
_SHORTEST_PATH = 100


@dataclass(frozen=True)
class Paths:
    """Sample bankroll paths: the run's first rounds, cut into stretches of equal length."""

    rounds: tuple[int, ...]
    """The x axis: 0, 1, ... up to a path's length."""
    gains: tuple[tuple[float, ...], ...]
    """The chips won so far. Shape: [paths, len(rounds)]."""

    @classmethod
    def of(cls, won: IntArray, chips: float) -> "Paths":
        """`won` is each round's result, in units worth `chips` each. Shape: [rounds]."""
        paths = max(1, min(PATHS, len(won) // _SHORTEST_PATH))
        length = len(won) // paths
        gains = np.pad(won[: paths * length].reshape(paths, length).cumsum(axis=1), ((0, 0), (1, 0)))
        return cls(tuple(range(length + 1)), tuple(map(tuple, (gains * chips).tolist())))


@dataclass(frozen=True, kw_only=True)
class Simulation(Plotted):
    rules: Rules
    rounds: int
    seed: int
    player_ev: float
    standard_error: float
    standard_deviation: float
    """Of one round's result, per unit staked on it."""
    outcomes: Mapping[float, int] = field(repr=False)
    """How many rounds had each result, in stakes, from the worst to the best."""
    paths: Paths = field(repr=False)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of `player_ev`."""
        return Estimate(self.player_ev, self.standard_error).interval

    def to_json(self) -> dict[str, Any]:
        """Without `paths`."""
        fields = asdict(replace(self, paths=Paths((), ())))
        del fields["paths"]
        return {**fields, "interval": list(self.interval), "outcomes": outcome_rows(self.outcomes)}


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a simulation. `result` is for the rounds, or the trips, that were finished."""

    def __init__(self, result: Any, finished: str = "") -> None:
        super().__init__(f"stopped after {finished or f'{result.rounds:,} rounds'}")
        self.result = result


class ClusterLost(InputError):
    """The cluster stopped answering in the middle of a run. `result` is for any rounds that were finished."""

    result: Simulation | None = None


def outcome_rows(outcomes: Mapping[float, int]) -> list[dict[str, float]]:
    """A histogram as JSON, whose keys cannot be numbers."""
    return [{"result": result, "rounds": rounds} for result, rounds in outcomes.items()]
