"""What a bet of one chip wins at each count, from the runs that were dealt, and so what any ramp wins."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from twentyone.compute.risk import RandomWalk
from twentyone.compute.statistics import IntArray
from twentyone.games.casino.counting.systems import MOST_COUNT
from twentyone.games.casino.ramp.dealing import Dealt
from twentyone.games.casino.solver.tables import Floats

RAREST = 1e-4
"""The counts at either end share one bet, until together they have this share of the rounds."""
NOWHERE = MOST_COUNT + 1
"""A count that never comes."""
_BEND = 0.1
"""Smoothing expects the edge's slope to change by about this much of itself from one count to the next."""
_NEVER = 1e-15
"""Stands in for the rounds at a count that is never bet on, so that its edge still orders its bet."""


class Moments(NamedTuple):
    """Each count's share of the time, times the mean result and the mean squared result there. Shapes: [counts]."""

    first: Floats
    second: Floats

    def win(self, bets: Floats) -> Floats:
        """The mean result of a round. `bets` has shape [..., counts]."""
        return bets @ self.first

    def variance(self, bets: Floats) -> Floats:
        return np.asarray(bets**2 @ self.second - self.win(bets) ** 2)

    def score(self, bets: Floats) -> Floats:
        """A million over N0, or 0 for bets that do not win."""
        return np.asarray(1e6 * self.win(bets).clip(0) ** 2 / self.variance(bets).clip(1e-300))

    def walk(self, bets: Floats) -> RandomWalk:
        return RandomWalk(float(self.win(bets)), math.sqrt(self.variance(bets)))


class Tactics(NamedTuple):
    """All of a ramp but the sizes of its bets."""

    boxes: tuple[int, ...]
    """At each count."""
    dip: int
    entry: int
    """With `dip`, the place in `Dealt.courses` that says when to leave and enter."""


class Outlook(NamedTuple):
    """The figures by count under some tactics. Time is counted in rounds. Shapes: [counts]."""

    tactics: Tactics
    dealt: Floats
    """The share of the time that goes on the rounds of each count,"""
    played: Floats
    """and on those that may be bet on."""
    measured: Moments
    smoothed: Moments
    hops: float
    """Changes of table in the time of a round."""
    time: float
    """The length of the run that the figures come from."""


class Edges:
    """The figures by count, with the rarest counts pooled. Every public array has shape [counts].

    The first run has one box. Each further one has one more, from the count `gains_from` up. Two boxes use up a good
    shoe sooner than one, so a count's rounds in a shoe come from the run that has its boxes.
    """

    def __init__(self, runs: Sequence[Dealt], hop_rounds: float = 0) -> None:
        self._hop_rounds, self._shoes = hop_rounds, float(runs[0].shoes)
        bins = np.flatnonzero(runs[0].by_count[0])
        rounds, _, *sums, fourths = runs[0].by_count[:, bins]
        shares = rounds / rounds.sum()
        lowest, highest = bins[shares.cumsum() >= RAREST][0], bins[::-1][shares[::-1].cumsum() >= RAREST][0]
        pooled = np.unique(bins.clip(lowest, highest))
        places = np.searchsorted(pooled, np.arange(2 * MOST_COUNT + 1).clip(lowest, highest), side="right") - 1
        pool = np.eye(len(pooled))[places]
        self.counts: list[int] = (pooled - MOST_COUNT).tolist()
        self.shares = shares @ pool[bins]
        smoothed = shares * _smooth(bins, rounds * self._shoes, np.array(sums) / rounds)
        self._edge, self._square = smoothed @ pool[bins] / self.shares
        self.gains_from = next(
            (count for count, edge in zip(self.counts, self._edge, strict=True) if edge > 0), NOWHERE
        )
        self._kurtosis = fourths.sum() * rounds.sum() / sums[1].sum() ** 2
        # Shapes: [runs, counts].
        rounds, self._errors, won, squares, _ = np.array([run.by_count @ pool for run in runs]).swapaxes(0, 1)
        self._rounds, self._means, self._squares = rounds, won / rounds.clip(_NEVER), squares / rounds.clip(_NEVER)
        self._courses = np.array([run.courses.swapaxes(-1, -2) @ pool for run in runs])
        self._hops = np.array([run.hops for run in runs])
        self._gaining = np.array(self.counts) >= self.gains_from
        weights = self.shares * self._gaining + _NEVER
        self._spreads = self._squares @ weights / (self._squares[0] @ weights)
        self.most_boxes, self.dips = self._courses.shape[:2]

    def under(self, tactics: Tactics) -> Outlook:
        boxes, places = np.array(tactics.boxes), np.arange(len(self.counts))
        # How long a shoe stays poor depends a little on the boxes that it takes when it first turns good.
        at_turn = boxes[self._gaining.argmax()] - 1
        runs = np.where(self._gaining, boxes - 1, at_turn)
        played, won = self._courses[runs, tactics.dip, tactics.entry, :, places].T
        dealt, hops = self._courses[runs, tactics.dip, 0, 0, places], self._hops[at_turn, tactics.dip]
        time = dealt.sum() + hops * self._hop_rounds
        # A count is worth less early in a shoe, where one who leaves shoes meets more of it. One shift allows for that.
        shortfall, hands = won - played * self._means[runs, places], played * boxes
        edge = self._edge + self._gaining * (self._gaining @ shortfall) / (self._gaining @ hands + _NEVER)
        played = played.clip(_NEVER) / time
        measured = Moments(won / time, played * self._squares[runs, places].clip(_NEVER))
        smoothed = Moments(played * edge * boxes, played * self._square * self._spreads[boxes - 1])
        return Outlook(tactics, dealt / time, played, measured, smoothed, hops / time, time * self._shoes)

    def player_ev(self) -> Floats:
        """Of one box."""
        return np.asarray(self._means[0])

    def covariances(self) -> dict[int, float]:
        """Of two boxes' results, in squared bets, at the counts where two were dealt."""
        one, *more = self._squares - self._means**2
        found = zip(self.counts, (more[0] - 2 * one) / 2, self._gaining, strict=True) if more else ()
        return {count: float(covariance) for count, covariance, dealt in found if dealt}

    def deviation_error(self, outlook: Outlook, bets: Floats) -> float:
        """The standard error of the standard deviation in the time of a round.

        It errs high, as it takes the errors in how often the counts came to be all in step.
        """
        at_count = bets**2 * outlook.measured.second / outlook.played
        within = math.sqrt((self._kurtosis - 1) * (outlook.played @ at_count**2) / outlook.time)
        errors = self._errors[0] * np.sqrt(outlook.played / self._rounds[0] * self._shoes / outlook.time)
        return math.hypot(at_count @ errors, within) / (2 * outlook.measured.walk(bets).deviation)


def _smooth(counts: IntArray, rounds: Floats, values: Floats) -> Floats:
    """Whittaker's smoother: common counts keep their figures, and rare ones follow their neighbours' line.

    `values` are the mean results and the mean squared results. Shape: [2, counts].
    """
    places = counts - counts[0]
    weights = rounds / np.average(values[1], weights=rounds)
    centred = counts - np.average(counts, weights=rounds)
    slope = (rounds * centred) @ values[0] / (rounds @ centred**2 or 1)
    bends = np.diff(np.eye(places[-1] + 1), 2, axis=0) / max(_BEND * abs(slope), 1e-5)
    seen = np.eye(places[-1] + 1)[places]
    smoothed = seen @ np.linalg.solve((seen.T * weights) @ seen + bends.T @ bends, (seen.T * weights) @ values.T)
    return np.array([smoothed[:, 0], smoothed[:, 1].clip(values[1].mean() / 2)])
