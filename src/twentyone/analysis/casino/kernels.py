"""The compiled kernels, for solving a whole shoe. Only this module loads numba."""

from typing import Any, cast

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from twentyone.analysis.casino import passes
from twentyone.analysis.casino.dealer import DEPTHS, Dealer
from twentyone.analysis.casino.tables import BUST, Floats, HandTable, Numbers
from twentyone.analysis.compiling import kernel
from twentyone.core.cards import VALUES

_RANKS = len(VALUES)
# Shoes worked side by side: enough to keep the vector units busy, and few enough for the first-level cache.
# Not a power of two, which would put every row in the same few cache sets.
_LANES = 144
_VECTOR = 16

# numba's wrappers for other callers take longer to compile than the kernels do.
_LEAN = {"no_cfunc_wrapper": True}
_INNER = {**_LEAN, "no_cpython_wrapper": True, "fastmath": {"contract"}}


@kernel(**_LEAN)
def fill_odds(wanted: Numbers, hands: HandTable, dealer: Dealer) -> None:
    """As `dealer.fill_odds`, a block of lanes at a time."""
    shoe, odds, known, removals = dealer.shoe, dealer.odds, dealer.known, hands.removals
    left, in_lane = np.zeros((_RANKS, _LANES)), np.empty(_LANES, dtype=np.int64)
    width = 0
    for place in range(len(wanted)):
        removal = wanted[place]
        if not known[removal]:
            known[removal] = possible = True
            for rank in range(_RANKS):
                left[rank, width] = shoe[rank] - removals[removal, rank]
                possible &= left[rank, width] >= 0
            for outcome in range(BUST + 1):
                odds[removal, outcome] = 0.0
            in_lane[width] = removal
            width += possible
        if width == _LANES or (width and place == len(wanted) - 1):
            sums = _walk_tree(dealer.tree, left, (width + _VECTOR - 1) // _VECTOR * _VECTOR)
            for lane in range(width):
                bust = 1.0
                for outcome in range(BUST):
                    odds[in_lane[lane], outcome] = sums[outcome, lane]
                    bust -= sums[outcome, lane]
                odds[in_lane[lane], BUST] = bust
            width = 0


@kernel(**_INNER)
def _walk_tree(tree: NDArray[np.uint32], left: Floats, width: int) -> Floats:
    """[outcome, lane]: the chance of each outcome but a bust, for the shoe in each lane of `left`."""
    sums, one_in = np.zeros((BUST, _LANES)), _one_in(left, width)
    # The chance of the cards so far, over the number of cards left after them.
    path = np.empty((DEPTHS, _LANES))
    for lane in range(width):
        path[0, lane] = one_in[0, lane]
    for step in range(len(tree)):
        depth, rank, outcome = tree[step, 0], tree[step, 1], tree[step, 3]
        seen, orders = float(tree[step, 2]), float(tree[step, 4])
        if orders:
            for lane in range(width):
                sums[outcome, lane] += orders * (left[rank, lane] - seen) * path[depth, lane]
        else:
            for lane in range(width):
                path[depth + 1, lane] = (left[rank, lane] - seen) * path[depth, lane] * one_in[depth + 1, lane]
    return sums


@kernel(**_INNER)
def _one_in(left: Floats, width: int) -> Floats:
    """[depth, lane]: the chance of one given card, after that many have been drawn."""
    cards, one_in = np.zeros(_LANES), np.empty((DEPTHS, _LANES))
    for rank in range(_RANKS):
        for lane in range(width):
            cards[lane] += left[rank, lane]
    for depth in range(DEPTHS):
        for lane in range(width):
            one_in[depth, lane] = (cards[lane] > depth) / max(cards[lane] - depth, 1.0)
    return one_in


for _called in (passes.one_more_card, passes.bust_terms, passes.standing, passes.following):
    cast(Any, register_jitable)(error_model="numpy", **_LEAN)(_called)

COMPILED = passes.Kernels(
    fill_odds,
    kernel(**_LEAN)(passes.drawing),
    kernel(**_LEAN)(passes.reaching),
    kernel(**_LEAN)(passes.following),
    kernel(**_LEAN)(passes.split_hand),
)
