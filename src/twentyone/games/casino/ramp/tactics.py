"""Choosing the boxes at each count, and when to enter and leave a shoe, by climbing from the plainest tactics."""

import math
from collections.abc import Callable, Iterator
from functools import cache, partial, reduce

import numpy as np

from twentyone.compute.statistics import IntArray
from twentyone.games.casino.counting.systems import MOST_COUNT
from twentyone.games.casino.ramp.edges import NOWHERE, Edges, Moments, Outlook, Tactics
from twentyone.games.casino.ramp.search import BetLimits, best_ramp, best_score
from twentyone.games.casino.solver.tables import Floats

Merit = tuple[int, float]
"""A ramp that is safe enough beats one that only wins, which beats one that loses. Then the number decides."""
Judge = Callable[[Outlook, Floats], tuple[IntArray, Floats]]
"""Gives the two parts of a `Merit` for each of some ramps. Those have shape [ramps, counts]."""

_WORTH_LEARNING = 0.002
"""A change of tactics must gain this share."""
_RAREST = 0.002
"""Tactics change only at counts that at least this share of the rounds reach."""
_FINALISTS = 4
_ZOOMS, _STEPS = 3, np.linspace(0, 1, 32)


class Climb:
    def __init__(self, edges: Edges, fresh: int | None) -> None:
        """`fresh` is a fresh shoe's count, where entering and leaving are to be chosen."""
        self._edges, self._counts, self._fresh = edges, np.array(edges.counts), fresh
        self._common = self._counts[edges.shares[::-1].cumsum()[::-1] >= _RAREST].tolist()
        self._plainest = Tactics((1,) * len(edges.counts), edges.dips - 1, int(fresh is None))
        self._under = cache(edges.under)

    def best_ramp(self, limits: BetLimits, objective: str) -> tuple[Outlook, Floats]:
        """Return the best tactics' figures, and their bets on each box."""
        judge = partial(_judge, limits, objective)

        def in_chips(tactics: Tactics) -> tuple[Merit, Outlook, Floats]:
            outlook = self._under(tactics)
            bets = best_ramp(outlook.smoothed, outlook.measured, limits, objective)
            return _best(*judge(outlook, bets[None]))[0], outlook, bets

        # Rounding to chips can change the order, so several are tried: the simpler first, as a tie goes to them.
        climbed = self._climb(lambda outlook: _unrounded(outlook, outlook.smoothed, limits, judge), _WORTH_LEARNING)
        simpler = climbed[0]._replace(boxes=self._plainest.boxes), climbed[0]._replace(dip=self._plainest.dip)
        plain, *others = map(in_chips, dict.fromkeys([self._plainest, *simpler, *climbed[:_FINALISTS]]))
        best = reduce(lambda old, new: new if _gains(new[0], old[0], _WORTH_LEARNING) else old, others, plain)
        # Where nothing wins, playing ever more rarely loses ever less, which is no advice.
        return (best if best[0][0] > 0 else plain)[1:]

    def best_score(self, spread: float, sit_out: bool) -> float | None:
        def judge(outlook: Outlook, ramps: Floats) -> tuple[IntArray, Floats]:
            wins = np.minimum(outlook.smoothed.win(ramps), outlook.measured.win(ramps))
            return (wins > 0).astype(int), np.where(wins > 0, outlook.measured.score(ramps), wins)

        limits = BetLimits(1, spread, sit_out, math.inf, 1)
        climbed = self._climb(lambda outlook: _unrounded(outlook, outlook.measured, limits, judge), 0)
        best = self._under(climbed[0])
        return best_score(best.smoothed, best.measured, spread, sit_out)

    def _climb(self, merit_of: Callable[[Outlook], Merit], least_gain: float) -> list[Tactics]:
        """Take the best single change until none gains. Returns the tactics reached, then their changes by merit."""
        if not (changes := list(self._changes(self._plainest))):
            return [self._plainest]
        merit, here = cache(lambda tactics: merit_of(self._under(tactics))), self._plainest
        while _gains(merit(best := max(changes, key=merit)), merit(here), least_gain):
            here, changes = best, list(self._changes(best))
        return [here, *sorted({*changes} - {here}, key=lambda each: (merit(each), each), reverse=True)]

    def _changes(self, tactics: Tactics) -> Iterator[Tactics]:
        edges, now = self._edges, np.array(tactics.boxes)
        for boxes in range(2, edges.most_boxes + 1):
            for start in [*(count for count in self._common if count >= edges.gains_from), NOWHERE]:
                changed = np.where(self._counts >= start, now.clip(boxes), now.clip(1, boxes - 1))
                yield tactics._replace(boxes=tuple(changed.tolist()))
        if self._fresh is not None:
            yield from (tactics._replace(dip=dip) for dip in reversed(range(edges.dips)))
            entries = (count + MOST_COUNT for count in self._common if count > self._fresh)
            yield from (tactics._replace(entry=entry) for entry in (0, *entries))


def _gains(new: Merit, old: Merit, least: float) -> bool:
    return new > (old[0], old[1] + least * abs(old[1]))


def _best(ranks: IntArray, values: Floats) -> tuple[Merit, int]:
    """The greatest merit, and its place."""
    place = int(np.lexsort((values, ranks))[-1])
    return (int(ranks[place]), float(values[place])), place


def _unrounded(outlook: Outlook, moments: Moments, limits: BetLimits, judge: Judge) -> Merit:
    """The merit of the best bets of any size that follow the edges in `moments`. Their scale is found by zooming in."""
    kelly = (moments.first / moments.second).clip(1e-9)
    low, high = limits.least / 2 / kelly.max(), limits.most / max(kelly.min(), kelly.max() / 1000)
    for _ in range(_ZOOMS):
        scales = low * (high / low) ** _STEPS
        ramps = scales[:, None] * kelly
        ramps = ramps.clip(limits.least, limits.most) * ((ramps >= limits.least / 2) | (not limits.sit_out))
        merit, place = _best(*judge(outlook, ramps))
        low, high = scales[max(place - 1, 0)], scales[min(place + 1, len(scales) - 1)]
    return merit


def _judge(limits: BetLimits, objective: str, outlook: Outlook, ramps: Floats) -> tuple[IntArray, Floats]:
    boxes, measured = np.array(outlook.tactics.boxes), outlook.measured
    win, variance = outlook.smoothed.win(ramps), outlook.smoothed.variance(ramps).clip(1e-300)
    wins = np.minimum(win, measured.win(ramps)) > 0
    safe = wins & (measured.variance(ramps) < limits.variance_per_win * measured.win(ramps))
    # Several boxes with no bet would be dealt as one, and so have other figures.
    barred = ((ramps == 0) & (boxes > 1) | (ramps * boxes > limits.bankroll)).any(axis=1)
    worth = win if objective == "win" else win**2 / variance
    return np.where(barred, -1, 1 * wins + safe), np.where(safe, worth, np.where(wins, win / variance, win))
