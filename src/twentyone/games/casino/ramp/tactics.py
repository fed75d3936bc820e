"""Choosing the boxes at each count, and when to enter and leave a shoe, by climbing from the plainest tactics."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from twentyone.games.casino.counting.systems import MOST_COUNT
from twentyone.games.casino.ramp.edges import NOWHERE, Edges, Outlook, Tactics
from twentyone.games.casino.ramp.search import BetLimits, best_ramp, best_score
from twentyone.games.casino.solver.tables import Floats

Merit = tuple[int, float]
"""A ramp that is safe enough beats one that only wins, which beats one that loses. Then the number decides."""

_WORTH_LEARNING = 0.002
"""A change of tactics must gain this share."""
_RAREST = 0.002
"""Tactics change only at counts that at least this share of the rounds reach."""
_FINALISTS = 4


class Climb:
    def __init__(self, edges: Edges, fresh: int | None) -> None:
        """`fresh` is a fresh shoe's count, where entering and leaving are to be chosen."""
        self._edges, self._counts, self._fresh = edges, np.array(edges.counts), fresh
        self._common = self._counts[edges.shares[::-1].cumsum()[::-1] >= _RAREST].tolist()
        self._plainest = Tactics((1,) * len(edges.counts), edges.dips - 1, int(fresh is None))
        self._under = cache(edges.under)

    def best_ramp(self, limits: BetLimits, objective: str) -> tuple[Outlook, Floats]:
        """Return the best tactics' figures, and their bets on each box."""

        def judged(tactics: Tactics, quick: bool) -> tuple[Merit, Outlook, Floats]:
            outlook = self._under(tactics)
            bets = best_ramp(outlook.smoothed, outlook.measured, limits, objective, quick)
            return _merit(outlook, bets, limits, objective), outlook, bets

        # Rounding to chips can change the order, so several get the full search.
        finalists = self._climb(lambda tactics: judged(tactics, quick=True)[0])[:_FINALISTS]
        best = plain = judged(self._plainest, quick=False)
        for tactics in finalists:
            if tactics != self._plainest and _gains((found := judged(tactics, quick=False))[0], best[0]):
                best = found
        # Where nothing wins, playing ever more rarely loses ever less, which is no advice.
        return (best if best[0][0] > 0 else plain)[1:]

    def best_score(self, spread: float, sit_out: bool) -> float | None:
        def score(tactics: Tactics, quick: bool) -> float | None:
            return best_score(self._under(tactics).smoothed, self._under(tactics).measured, spread, sit_out, quick)

        def merit(tactics: Tactics) -> Merit:
            found = score(tactics, quick=True)
            return (1, found) if found else (0, float(self._under(tactics).smoothed.first.sum()))

        return score(self._climb(merit)[0], quick=False)

    def _climb(self, merit_of: Callable[[Tactics], Merit]) -> list[Tactics]:
        """Take the best single change until none gains. Returns all the tactics that were tried, the best first."""
        if not (changes := list(self._changes(self._plainest))):
            return [self._plainest]
        merit, here = cache(merit_of), self._plainest
        while _gains(merit(best := max(changes, key=merit)), merit(here)):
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


def _gains(new: Merit, old: Merit) -> bool:
    return new > (old[0], old[1] + _WORTH_LEARNING * abs(old[1]))


def _merit(outlook: Outlook, bets: Floats, limits: BetLimits, objective: str) -> Merit:
    boxes, smoothed = np.array(outlook.tactics.boxes), outlook.smoothed
    win, variance = float(outlook.measured.win(bets)), float(outlook.measured.variance(bets))
    # Several boxes with no bet would be dealt as one, and so have other figures.
    if (boxes[bets == 0] > 1).any() or (boxes * bets).max() > limits.bankroll:
        return -1, 0
    if win <= 0 or smoothed.win(bets) <= 0:
        return 0, float(smoothed.win(bets))
    if variance >= limits.variance_per_win * win:
        return 1, float(smoothed.win(bets) / smoothed.variance(bets))
    return 2, float(smoothed.win(bets) if objective == "win" else smoothed.score(bets))
