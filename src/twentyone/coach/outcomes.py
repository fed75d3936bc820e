"""Tables of outcomes, from which a host with no compiler draws the rounds of a trip. This needs no NumPy to import."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Self

from twentyone.coach.coach import Policy
from twentyone.core.options import Options

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Ints = NDArray[np.int64]

_NEGLIGIBLE = 1e-9


class Outcomes(NamedTuple):
    """What one round may gain, in stakes from the least to the most, and the chance of each."""

    gains: tuple[float, ...]
    chances: tuple[float, ...]

    @classmethod
    def of(cls, weighted: Iterable[tuple[float, float]]) -> Self:
        """From pairs of a gain and a weight."""
        kept = sorted((float(gain), float(weight)) for gain, weight in weighted if weight > _NEGLIGIBLE)
        total = sum(weight for _, weight in kept)
        return cls(tuple(gain for gain, _ in kept), tuple(weight / total for _, weight in kept))

    @property
    def mean(self) -> float:
        return sum(gain * chance for gain, chance in zip(*self, strict=True))

    @property
    def variance(self) -> float:
        return sum(gain**2 * chance for gain, chance in zip(*self, strict=True)) - self.mean**2

    def with_mean(self, mean: float) -> Self:
        """Exponential tilting, for a mean that is close already. A trip adds up its error over every round."""
        tilt = (mean - self.mean) / self.variance
        return self.of((gain, chance * math.exp(tilt * gain)) for gain, chance in zip(*self, strict=True))


@dataclass(frozen=True, kw_only=True)
class Seating(Options, ABC):
    """Which table of outcomes each round of a trip is drawn from. Its options are the game's own."""

    @staticmethod
    @abstractmethod
    def outcomes(policy: Policy) -> tuple[Outcomes, ...]:
        """The tables, under best play. This is heavy, so it imports the solver itself."""

    @abstractmethod
    def draws_from(self, players: int, played: int, trips: "Ints", spare: "Ints") -> "tuple[Ints, Ints | int]":
        """For each of `trips`, by number, after `played` rounds and with `spare` more stakes in hand: its table, and
        how many flat bets of other people it faces in place of making its own."""


class Seat(NamedTuple):
    """All that a trip is drawn from. The first table is a player's who can afford every move."""

    tables: tuple[Outcomes, ...]
    seating: Seating
    players: int
