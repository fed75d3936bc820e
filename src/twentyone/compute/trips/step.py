"""What a round does to a trip: the bet that is made, the next one, and whether the trip is over.

These are arithmetic with no branch, and none calls another. So each takes NumPy arrays of many trips, and also
compiles to a step of one lane that the compiler can vectorise. Amounts are whole hundredths in float64, which holds
them exactly and, unlike int64, has a vector product in AVX2.
"""

from typing import Any, TypeAlias

import numpy as np

from twentyone.compute.trips.terms import Terms

Values: TypeAlias = Any
"""One trip's float, or an array with a float for each trip."""

ENDINGS = GOING_ON, TIME_UP, STOPPED, REACHED_GOAL, BROKE = range(5)
"""Where several hold, the last counts."""


def wager(terms: Terms, chips: Values, wanted: Values, boxes: Values) -> tuple[Values, Values]:
    """Return the stake on each box, and how many of the `boxes` the chips cover. A trip that goes on covers one."""
    boxes = np.minimum(boxes, np.floor(chips / terms.bet))
    return np.minimum(np.minimum(wanted, terms.max_bet), np.floor(chips / np.maximum(boxes, 1.0))), boxes


def winnings(stake: Values, won: Values, staked: Values) -> Values:
    """What `stake` wins at odds of `won` to `staked`. As at a table, part of a hundredth goes to the house."""
    return np.floor(stake * won / staked)


def next_bet(terms: Terms, stake: Values, streak: Values, net: Values) -> tuple[Values, Values]:
    """Return the bet that the progression wants after `stake` has won `net`, and the wins in a row that it counts."""
    rule = terms.progression
    streak = (streak + 1.0 * (net > 0)) * (net >= 0)
    streak = streak * (streak < rule.streak)
    factor = rule.after_win * ((net > 0) & (streak > 0)) + rule.after_loss * (net < 0) + 1.0 * (net == 0)
    return np.maximum(stake * factor, terms.bet), streak


def ending(terms: Terms, chips: Values, elapsed: Values) -> Values:
    """One of `ENDINGS`, for a trip that holds `chips` after the time of `elapsed` rounds."""
    left = np.maximum(REACHED_GOAL * (chips >= terms.goal), STOPPED * (terms.bankroll - chips >= terms.stop_loss))
    return np.maximum(np.maximum(BROKE * (chips < terms.bet), left), TIME_UP * (elapsed + 1 > terms.rounds))
