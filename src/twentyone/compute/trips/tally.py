"""Adding up finished trips, and what they show: the chances of each ending, and the spread of results."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from twentyone.compute.statistics import BigIntArray, Estimate, IntArray, ratio_estimate, sums_and_products
from twentyone.compute.trips.step import BROKE, ENDINGS, REACHED_GOAL, STOPPED
from twentyone.compute.trips.terms import Terms
from twentyone.core.chips import CHIP

Floats: TypeAlias = NDArray[np.float64]

KEPT_RESULTS = 100_000
"""Trips are numbered. Those under this number keep their results, for the percentiles."""
KEPT_PATHS = 2_000
"""Those under this number keep their chips at each of the `marks`, for the bands."""
PERCENTILES = (5, 25, 50, 75, 95)
_MOST_MARKS = 200
_SAMPLES = 8

ENDS = CHIPS, STAKED, ROUNDS, ENDING = range(4)
"""What is noted of a finished trip: its chips, the sum of its first stakes, the rounds dealt, and how it ended."""


def marks(terms: Terms) -> IntArray:
    """The times at which a path is noted, in rounds, from 0 to the trip's length."""
    steps = min(int(terms.rounds), _MOST_MARKS)
    return np.arange(steps + 1, dtype=np.int64) * int(terms.rounds) // steps


def kept(numbers: range, limit: int) -> int:
    """How many of these trips are numbered under `limit`."""
    return len(range(numbers.start, min(numbers.stop, limit)))


@dataclass(frozen=True)
class TripTally:
    """The totals of some trips. They are exact, so no way of sharing out the work changes them."""

    trips: int
    rounds: int
    ahead: int
    endings: BigIntArray
    """How many trips had each of `ENDINGS`."""
    totals: BigIntArray
    """The sums of the trips' results and of their stakes, in hundredths. Shape: [2]."""
    products: BigIntArray
    """The sums of their pairwise products. Shape: [2, 2]."""
    results: tuple[Floats, ...]
    paths: tuple[Floats, ...]
    """This and `results` are in pieces, to be joined."""

    @classmethod
    def of(cls, terms: Terms, numbers: range, ends: Floats, paths: Floats) -> Self:
        """`ends` has shape [ENDS, trips]. `paths` has [kept trips, marks], and a trip that is over keeps its chips."""
        results, whole = ends[CHIPS] - terms.bankroll, ends.astype(np.int64)
        keep = kept(numbers, KEPT_RESULTS)
        return cls(
            len(numbers),
            int(whole[ROUNDS].sum()),
            int((results > 0).sum()),
            np.bincount(whole[ENDING], minlength=len(ENDINGS)).astype(object),
            *sums_and_products(np.stack([results.astype(np.int64), whole[STAKED]])),
            results=(results[:keep],) if keep else (),
            paths=(paths,) if len(paths) else (),
        )

    def __add__(self, later: Self) -> Self:
        return type(self)(**{name: value + getattr(later, name) for name, value in vars(self).items()})

    def share(self, ending: int) -> Estimate:
        return _share(self.endings[ending], self.trips)

    @property
    def staked(self) -> int:
        return int(self.totals[1])

    @property
    def deviation(self) -> float:
        """Of a trip's result, in hundredths."""
        trips = self.trips
        return math.sqrt((trips * self.products[0, 0] - self.totals[0] ** 2) / (trips * max(trips - 1, 1)))


Play: TypeAlias = Callable[[Terms, range], TripTally]
"""Plays the trips with these numbers. Other numbers are other trips."""


@dataclass(frozen=True, kw_only=True)
class Spread:
    """How far trips swing, in chips. The mappings are by percentile."""

    percentiles: dict[int, float]
    """Of a trip's result."""
    rounds: tuple[int, ...] = field(repr=False)
    bands: dict[int, tuple[float, ...]] = field(repr=False)
    """The chips in hand after each of those rounds."""
    samples: tuple[tuple[float, ...], ...] = field(repr=False)
    """The same for a few single trips."""
    results: Floats = field(repr=False, compare=False)

    @classmethod
    def of(cls, terms: Terms, tally: TripTally) -> Self:
        results, paths = np.concatenate(tally.results) / CHIP, np.concatenate(tally.paths) / CHIP
        ends, bands = (np.percentile(each, PERCENTILES, 0, method="inverted_cdf").tolist() for each in (results, paths))
        return cls(
            percentiles=dict(zip(PERCENTILES, ends, strict=True)),
            rounds=tuple(marks(terms).tolist()),
            bands=dict(zip(PERCENTILES, map(tuple, bands), strict=True)),
            samples=tuple(map(tuple, paths[:_SAMPLES].tolist())),
            results=results,
        )


@dataclass(frozen=True, kw_only=True)
class Odds:
    """How trips end. Shares are of the trips, amounts are in chips, and each error is one standard error."""

    progression: str
    trips: int
    broke: float
    broke_error: float
    reached_goal: float
    reached_goal_error: float
    stopped: float
    stopped_error: float
    ahead: float
    ahead_error: float
    mean: float
    mean_error: float
    standard_deviation: float
    staked: float
    staked_error: float
    edge: float | None
    """The gain on each chip staked. None if every round was sat out."""
    edge_error: float | None
    mean_rounds: float
    spread: Spread

    @classmethod
    def of(cls, terms: Terms, tally: TripTally) -> Self:
        """The tally is of trips numbered from 0."""
        trips, (won, staked), ((won_squared, both), (_, staked_squared)) = tally.trips, tally.totals, tally.products

        def mean(total: int, squares: int) -> Estimate:
            return ratio_estimate(trips, trips, total, trips, total, squares, least_error=0).times(1 / CHIP)

        edge = ratio_estimate(trips, staked, won, staked_squared, both, won_squared, least_error=0) if staked else None
        estimates = {
            "broke": tally.share(BROKE),
            "reached_goal": tally.share(REACHED_GOAL),
            "stopped": tally.share(STOPPED),
            "ahead": _share(tally.ahead, trips),
            "mean": mean(won, won_squared),
            "staked": mean(staked, staked_squared),
        }
        return cls(
            progression=terms.progression_name,
            trips=trips,
            **{name: estimate.value for name, estimate in estimates.items()},
            **{f"{name}_error": estimate.standard_error for name, estimate in estimates.items()},
            standard_deviation=tally.deviation / CHIP,
            edge=edge.value if edge else None,
            edge_error=edge.standard_error if edge else None,
            mean_rounds=tally.rounds / trips,
            spread=Spread.of(terms, tally),
        )


def _share(count: int, trips: int) -> Estimate:
    share = count / trips
    return Estimate(share, math.sqrt(share * (1 - share) / trips))
