"""The value of splitting, as a mixture of the values of single hands.

Under a fixed play, the cards that other hands draw change nothing on average. Only their second cards matter, as
those decide how many hands there are: each is known to be a pair card, or known not to be. By total probability,
"not a pair card" is "any card", which changes nothing, less "a pair card". So with `t` for "one more pair card is
dealt elsewhere", each way of resplitting is a polynomial in `t`, and each power of `t` is one shoe to solve.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.polynomial import Polynomial

from twentyone.analysis.casino.tables import Floats


def shoes_needed(most_hands: int) -> int:
    return 2 * most_hands - 3


def split_value(outcomes: Floats, pair: int, most_hands: int) -> float:
    """The value of splitting the rank `pair`, and again while there are fewer than `most_hands`.

    `outcomes[extra, rank]` is the chance that `extra` pair cards go elsewhere and this hand then draws that rank,
    times the hand's value when it does.
    """
    weights = _weights(pair, most_hands)
    return float(np.vdot(weights, outcomes[: len(weights)]))


@cache
def _weights(pair: int, most_hands: int) -> Floats:
    unpaired, paired = _polynomials(most_hands)
    weights = np.zeros((shoes_needed(most_hands), 10))
    weights[: len(unpaired)] = unpaired[:, None]
    weights[:, pair] = np.pad(paired, (0, len(weights) - len(paired)))
    return weights


@cache
def _polynomials(most_hands: int) -> tuple[Floats, Floats]:
    """The coefficients for a hand whose second card makes no pair, and for one whose second card does."""
    t = Polynomial([0.0, 1.0])
    unpaired = paired = Polynomial([0.0])
    for resplits, settled, waiting in _second_cards(most_hands):
        free = waiting * t**resplits * (1 - t) ** settled
        paired = paired + free
        unpaired = unpaired + free + settled * t**resplits * (1 - t) ** max(settled - 1, 0)
    return np.asarray(unpaired.coef, dtype=np.float64), np.asarray(paired.coef, dtype=np.float64)


def _second_cards(most_hands: int, resplits: int = 0, settled: int = 0) -> Iterator[tuple[int, int, int]]:
    """Each order in which second cards can come, until no more can be split.

    It is told as the resplits, the hands that drew another rank, and the hands that may still draw anything.
    """
    hands = 2 + resplits
    if hands in (settled, most_hands):
        yield resplits, settled, hands - settled
    else:
        yield from _second_cards(most_hands, resplits + 1, settled)
        yield from _second_cards(most_hands, resplits, settled + 1)
