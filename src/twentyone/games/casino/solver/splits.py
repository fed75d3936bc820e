"""The value of splitting, as a mixture of the values of single hands.

Under a fixed play, the cards that other hands draw change nothing on average. Only their second cards matter, as
those decide how many hands there are: each is known to be a pair card, or known not to be. By total probability,
"not a pair card" is "any card", which changes nothing, less "a pair card". So with `t` for "one more pair card is
dealt elsewhere", each way of resplitting is a polynomial in `t`, and each power of `t` is one shoe to solve.
"""

from collections import Counter
from functools import cache, lru_cache
from math import comb

import numpy as np

from twentyone.games.casino.solver.tables import RANKS, TERMS_SHAPE, Floats, Ints


@lru_cache(maxsize=64)
def hands_by_pair(resplits: tuple[bool, ...], limit: int) -> tuple[int, ...]:
    """The most hands that each rank is split to, by whether it is resplit."""
    return tuple(max(limit, 2) if resplit else 2 for resplit in resplits)


@lru_cache(maxsize=64)
def shoes_needed(most_hands: tuple[int, ...]) -> Ints:
    """How many shoes, each with one more pair card gone, each rank's split to its `most_hands` is a mixture of."""
    return 2 * np.array(most_hands, dtype=np.int64) - 3


def split_values(terms: Floats, most_hands: tuple[int, ...]) -> Floats:
    """The EV of splitting each rank, and resplitting while the box has fewer than its `most_hands`. Shape: [ranks].

    `terms[pair, extra, rank]` is P(`extra` pair cards go to other hands, and this hand then draws that rank), times
    the hand's EV when it does.
    """
    return np.asarray((terms * _weights(most_hands)).sum(axis=(1, 2)))


@cache
def boxes(most_hands: int, resplits: int = 0, settled: int = 0) -> Counter[tuple[int, int]]:
    """Each way in which resplitting can end, with the number of orders of second cards that lead to it.

    A way is (`resplits`, `settled`): that many second cards were pair cards, and that many were not. The box's other
    hands draw when it is full, and may get any card.
    """
    if 2 + resplits in (settled, most_hands):
        return Counter([(resplits, settled)])
    return boxes(most_hands, resplits + 1, settled) + boxes(most_hands, resplits, settled + 1)


@lru_cache(maxsize=64)
def _weights(most_hands: tuple[int, ...]) -> Floats:
    """The coefficient of each term, by the pair, the power of `t` and the hand's second card."""
    weights = np.zeros(TERMS_SHAPE)
    for pair, most in enumerate(most_hands):
        unpaired = np.arange(RANKS) != pair
        for (resplits, settled), orders in boxes(most).items():
            # A hand still waiting for its second card sees t**resplits * (1 - t)**settled, and may draw any rank.
            # A settled hand is itself one of the factors (1 - t).
            for count, others, second_card in ((2 + resplits - settled, settled, 1), (settled, settled - 1, unpaired)):
                for power in range(others + 1 if count else 0):
                    coefficient = orders * count * (-1) ** power * comb(others, power)
                    weights[pair, resplits + power] += coefficient * second_card
    return weights
