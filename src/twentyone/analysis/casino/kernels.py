"""The compiled arithmetic, against one up card.

A shoe is the count of each rank, with the up card already out. The hole card is reckoned as if it were dealt last,
which changes no chance. Values count a dealer's Blackjack as `Payoffs.by_total` does.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from twentyone.analysis.casino.hands import DOUBLE, HIT
from twentyone.analysis.casino.tables import (
    BLACKJACK,
    BUST,
    BUSTED,
    NO_HAND,
    NO_RANK,
    Flags,
    Floats,
    HandTable,
    Numbers,
)
from twentyone.analysis.compiling import kernel

_RANKS = 10
# More than the dealer can draw.
_DEPTHS = 14
# Shoes worked side by side: enough to fill the vector units, and few enough to stay in the first-level cache.
_LANES = 64


class Dealer(NamedTuple):
    tree: NDArray[np.uint32]
    payoffs: Floats
    blackjack_rank: int


@kernel(fastmath={"contract"})
def dealer_odds(shoes: Floats, tree: NDArray[np.uint32]) -> Floats:
    """[shoe, outcome]: the chance of each of the dealer's outcomes.

    Every order of the same cards is equally likely, so a hand's chance is its number of orders times a product with
    one factor for each card. The tree shares those products between hands. A bust is whatever is left.
    """
    odds = np.empty((len(shoes), BUST + 1))
    left = np.zeros((_RANKS, _LANES))
    one_in = np.zeros((_DEPTHS, _LANES))
    # The chance of the cards so far, over the number of cards left after them.
    path = np.empty((_DEPTHS, _LANES))
    sums = np.empty((BUST, _LANES))
    for start in range(0, len(shoes), _LANES):
        width = min(_LANES, len(shoes) - start)
        _load_lanes(shoes, start, width, left, one_in)
        for lane in range(_LANES):
            path[0, lane] = one_in[0, lane]
        sums.fill(0.0)
        for step in range(len(tree)):
            depth, rank, outcome = tree[step, 0], tree[step, 1], tree[step, 3]
            seen, orders = float(tree[step, 2]), float(tree[step, 4])
            if orders:
                for lane in range(_LANES):
                    sums[outcome, lane] += orders * (left[rank, lane] - seen) * path[depth, lane]
            else:
                for lane in range(_LANES):
                    path[depth + 1, lane] = (left[rank, lane] - seen) * path[depth, lane] * one_in[depth + 1, lane]
        for lane in range(width):
            bust = 1.0
            for outcome in range(BUST):
                odds[start + lane, outcome] = sums[outcome, lane]
                bust -= sums[outcome, lane]
            odds[start + lane, BUST] = bust
    return odds


@kernel()
def _load_lanes(shoes: Floats, start: int, width: int, left: Floats, one_in: Floats) -> None:
    for lane in range(width):
        cards = 0.0
        for rank in range(_RANKS):
            left[rank, lane] = shoes[start + lane, rank]
            cards += shoes[start + lane, rank]
        for depth in range(_DEPTHS):
            one_in[depth, lane] = 1.0 / (cards - depth) if cards > depth else 0.0


@kernel()
def standing(shoes: Floats, wanted: Flags, hands: HandTable, dealer: Dealer) -> Floats:
    """[shoe, hand]: the value of standing, for the wanted hands that each shoe can deal. The rest are 0."""
    counts, points, payoffs = hands.counts, hands.points, dealer.payoffs
    left = np.empty((len(shoes) * len(wanted), _RANKS))
    places = np.empty((len(left), 2), dtype=np.int64)
    rows = 0
    for hand in range(len(wanted)):
        for shoe in range(len(shoes) if wanted[hand] else 0):
            possible = True
            for rank in range(_RANKS):
                left[rows, rank] = shoes[shoe, rank] - counts[hand, rank]
                possible &= left[rows, rank] >= 0
            places[rows, 0], places[rows, 1] = shoe, hand
            rows += possible
    odds = dealer_odds(left[:rows], dealer.tree)
    values = np.zeros((len(shoes), len(wanted)))
    for row in range(rows):
        shoe, hand = places[row, 0], places[row, 1]
        for outcome in range(BUST + 1):
            values[shoe, hand] += odds[row, outcome] * payoffs[points[hand], outcome]
    return values


@kernel()
def _one_more_card(shoe: Floats, hand: int, worth: Floats, hands: HandTable, dealer: Dealer) -> float:
    """The mean `worth` of a hand after a draw."""
    cards = gain = busts = 0.0
    for rank in range(_RANKS):
        left = shoe[rank] - hands.counts[hand, rank]
        if left < 0:
            return 0.0
        cards += left
        if hands.after[hand, rank] == NO_HAND:
            busts += left
        else:
            gain += left * worth[hands.after[hand, rank]]
    lost = dealer.payoffs[BUSTED, BUST]
    gain += busts * lost
    rank = dealer.blackjack_rank
    if rank != NO_RANK and cards > 1:
        # An added stake may outlive a bust, if the card after it gives the dealer Blackjack.
        other_busts = busts - (hands.after[hand, rank] == NO_HAND)
        both = (shoe[rank] - hands.counts[hand, rank]) * other_busts / (cards - 1)
        gain += both * (dealer.payoffs[BUSTED, BLACKJACK] - lost)
    return gain / cards if cards else 0.0


@kernel()
def drawing(
    shoe: Floats, stand: Floats, decides: Flags, openings: int, hands: HandTable, dealer: Dealer
) -> tuple[Floats, Floats]:
    """The value of hitting each hand and then playing best, and of doubling each opening hand."""
    hit, double, worth = np.zeros(len(stand)), np.zeros(openings), stand.copy()
    for hand in range(len(stand) - 1, -1, -1):
        if decides[hand]:
            hit[hand] = _one_more_card(shoe, hand, worth, hands, dealer)
            worth[hand] = max(stand[hand], hit[hand])
    for hand in range(openings):
        double[hand] = 2 * _one_more_card(shoe, hand, stand, hands, dealer)
    return hit, double


@kernel()
def following(shoe: Floats, stand: Floats, moves: Numbers, played: Flags, hands: HandTable, dealer: Dealer) -> Floats:
    """The value of each played hand under fixed `moves`. A move that draws no card counts as standing."""
    worth = stand.copy()
    for hand in range(len(stand) - 1, -1, -1):
        if played[hand] and moves[hand] == HIT:
            worth[hand] = _one_more_card(shoe, hand, worth, hands, dealer)
        elif played[hand] and moves[hand] == DOUBLE:
            worth[hand] = 2 * _one_more_card(shoe, hand, stand, hands, dealer)
    return worth


@kernel()
def reaching(shoe: Floats, dealt: Floats, moves: Numbers, hands: HandTable) -> tuple[Floats, Flags]:
    """From the chance of each opening hand: the chance that each hand is played, and which hands ever stand."""
    chance, stands = np.zeros(len(moves)), np.zeros(len(moves), dtype=np.bool_)
    for hand in range(len(dealt)):
        chance[hand] = dealt[hand]
    for hand in range(len(moves)):
        if not chance[hand]:
            continue
        if moves[hand] != HIT and moves[hand] != DOUBLE:
            stands[hand] = True
            continue
        cards = 0.0
        for rank in range(_RANKS):
            cards += shoe[rank] - hands.counts[hand, rank]
        for rank in range(_RANKS):
            left, after = shoe[rank] - hands.counts[hand, rank], hands.after[hand, rank]
            if left > 0 and after != NO_HAND:
                if moves[hand] == HIT:
                    chance[after] += chance[hand] * left / cards
                else:
                    stands[after] = True
    return chance, stands
