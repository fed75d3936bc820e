"""How many cards a round takes, and so at which depths of a shoe rounds begin."""

from functools import cache, reduce

import numpy as np

from twentyone.games.casino.solver.tables import Floats

_HAND_LENGTHS = np.array([0, 0, 0.5, 0.33, 0.14, 0.03])
"""Roughly how often a box, or the dealer, ends with each number of cards."""


@cache
def cards_taken(hands: int) -> int:
    """By so many finished hands, on average."""
    return round(hands * float(_HAND_LENGTHS @ np.arange(len(_HAND_LENGTHS))))


def round_starts(others: int, deepest: int) -> Floats:
    """The chance that a round begins at each depth up to `deepest`, for one box beside so many other players."""
    lengths = reduce(np.convolve, [_HAND_LENGTHS] * (others + 2))
    starts: Floats = np.eye(1, deepest + len(lengths))[0]
    for depth in range(deepest):
        starts[depth : depth + len(lengths)] += starts[depth] * lengths
    return starts[: deepest + 1]
