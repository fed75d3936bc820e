"""Searching for the best ramp within a risk of ruin. Money is in multiples of the chip size."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from twentyone.games.casino.ramp.edges import Moments
from twentyone.games.casino.solver.tables import Floats

OBJECTIVES = ("win", "score")
"""What a ramp makes greatest: the win, or the win beside its swings."""

_SCALES = 10_000
_NEARBY = np.arange(-2, 3)
_WIN_LEVELS = 500
"""Of ramps whose wins differ by less than their range over this, only the safest is pursued."""


class BetLimits(NamedTuple):
    least: float
    most: float
    sit_out: bool
    bankroll: float
    risk: float

    @property
    def variance_per_win(self) -> float:
        """A ramp is safe enough if its variance is at most this times its win: `RandomWalk.ruin`, turned round."""
        return -2 * self.bankroll / math.log(self.risk)

    def nearest(self, bets: Floats) -> Floats:
        """The allowed bets that are nearest to these."""
        return np.where(self.sit_out & (bets < self.least / 2), 0, bets.round().clip(self.least, self.most))


def best_ramp(smoothed: Moments, measured: Moments, limits: BetLimits, objective: str = "win") -> Floats:
    """Return the bet at each count: the best ramp, or else the safest, or else the one that loses least.

    Ramps are compared on the smoothed figures, so as not to fit noise. The risk must hold on the measured ones, which
    are those that are reported.
    """
    kelly = smoothed.first / smoothed.second
    if kelly.max() <= 0:
        return np.full(len(kelly), float(limits.least))
    # Each of these wins most for its variance. They run from the least bets to the greatest.
    ramps = limits.nearest(_scaled(kelly, limits.least, limits.most))
    worth = smoothed.win if objective == "win" else smoothed.score
    best = _best_of(ramps, worth, measured, limits)
    if best is not None:
        closer = _best_of(np.vstack([best, _ramps_near(best, smoothed, limits)]), worth, measured, limits)
        return best if closer is None else closer
    safety = np.where(measured.win(ramps) > 0, smoothed.win(ramps) / smoothed.variance(ramps), 0)
    return np.asarray(ramps[safety.argmax() if safety.max() > 0 else -1])


def best_score(smoothed: Moments, measured: Moments, spread: float, sit_out: bool) -> float | None:
    """The game's SCORE: the greatest of any bets from 1 to `spread`, whole or not. None if it cannot be beaten.

    It is found on the measured figures, so that no ramp is ever reported to beat it. The smoothed ones say whether
    there is more than noise to fit.
    """

    def proportioned(moments: Moments) -> Floats:
        kelly = moments.first / moments.second
        ramps = _scaled(kelly, 1, spread) if kelly.max() > 0 else np.ones((1, len(kelly)))
        return np.where(sit_out & (ramps < 1 / 2), 0, ramps.clip(1, spread))

    ramps = proportioned(smoothed)
    wins = np.minimum(smoothed.win(ramps), measured.win(ramps)).max() > 0
    return float(measured.score(proportioned(measured)).max()) if wins else None


def _scaled(kelly: Floats, least: float, most: float) -> Floats:
    """`kelly` at every scale that the limits tell apart. Shape: [scales, counts]."""
    return 1.000001 * np.geomspace(least / 2 / kelly.max(), most / kelly[kelly > 0].min(), _SCALES)[:, None] * kelly


def _best_of(ramps: Floats, worth: Callable[[Floats], Floats], measured: Moments, limits: BetLimits) -> Floats | None:
    safe = ramps[measured.variance(ramps) < limits.variance_per_win * measured.win(ramps)]
    return safe[worth(safe).argmax()] if len(safe) else None


def _ramps_near(ramp: Floats, moments: Moments, limits: BetLimits) -> Floats:
    """The efficient ramps within two chips of this one, that never bet less on a better count. Shape: [ramps, counts].

    With large chips, rounding one scale leaves much of the risk unused. Using it up is a knapsack problem, solved here
    a count at a time, by keeping the ramps that no other beats in both win and safety.
    """
    kelly, ramps = moments.first / moments.second, ramp[None]
    order = [place for place in np.argsort(kelly) if kelly[place] > 0]
    for before, place in zip([None, *order], order, strict=False):
        # Sitting out is the step below the least bet.
        steps = max(ramp[place], limits.least - 1) + _NEARBY
        grown = []
        for bet in np.unique(limits.nearest(steps * (steps >= limits.least))):
            extended = ramps.copy() if before is None else ramps[ramps[:, before] <= bet]
            extended[:, place] = bet
            if len(extended):
                grown.append(_efficient(extended, moments, limits))
        ramps = np.vstack(grown)
    return ramps


def _efficient(ramps: Floats, moments: Moments, limits: BetLimits) -> Floats:
    wins = moments.win(ramps)
    safest_first = np.argsort(moments.variance(ramps) - limits.variance_per_win * wins)
    levels = ((wins - wins.min()) / (np.ptp(wins) or 1) * _WIN_LEVELS).round()
    _, records = np.unique(np.maximum.accumulate(levels[safest_first]), return_index=True)
    return ramps[safest_first[records]]
