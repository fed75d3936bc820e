"""Passes over the player's hands, against one up card. They run as they stand, or compiled by `kernels`.

Values count a dealer's Blackjack as `Payoffs.by_total` does.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from twentyone.analysis.casino.dealer import NO_RANK, Dealer, fill_odds
from twentyone.analysis.casino.hands import DOUBLE, HIT, OPENINGS
from twentyone.analysis.casino.tables import BLACKJACK, BUST, BUSTED, NO_HAND, Flags, Floats, HandTable, Numbers
from twentyone.core.cards import VALUES

_RANKS = len(VALUES)
_OPENINGS = len(OPENINGS)


def standing(held: Numbers, removed: Numbers, hands: HandTable, dealer: Dealer) -> Floats:
    """[hand]: the value of standing on each of `held`, with the removal beside it gone. Its odds must be filled in."""
    odds, payoffs, points = dealer.odds, dealer.payoffs, hands.points
    values = np.zeros(len(points))
    for place in range(len(held)):
        hand, value = held[place], 0.0
        for outcome in range(BUST + 1):
            value += odds[removed[place], outcome] * payoffs[points[hand], outcome]
        values[hand] = value
    return values


def one_more_card(
    shoe: Floats,
    counts: NDArray[np.uint8],
    after: NDArray[np.int16],
    hand: int,
    worth: Floats,
    bust: tuple[float, float, int],
) -> float:
    """The mean `worth` of a hand after a draw. `bust` is from `bust_terms`."""
    lost, spared, blackjack_rank = bust
    cards = gain = busts = 0.0
    for rank in range(_RANKS):
        left = max(shoe[rank] - counts[hand, rank], 0.0)
        cards += left
        if after[hand, rank] == NO_HAND:
            busts += left
        else:
            gain += left * worth[after[hand, rank]]
    gain += busts * lost
    if blackjack_rank != NO_RANK and cards > 1:
        other_busts = busts - (after[hand, blackjack_rank] == NO_HAND)
        gain += spared * (shoe[blackjack_rank] - counts[hand, blackjack_rank]) * other_busts / (cards - 1)
    return gain / cards if cards else 0.0


def bust_terms(dealer: Dealer) -> tuple[float, float, int]:
    """What a bust loses, how much of that a dealer's Blackjack spares, and the rank that makes one."""
    lost = dealer.payoffs[BUSTED, BUST]
    return lost, dealer.payoffs[BUSTED, BLACKJACK] - lost, dealer.blackjack_rank


def drawing(stand: Floats, decides: Flags, hands: HandTable, dealer: Dealer) -> tuple[Floats, Floats]:
    """The value of hitting each hand and then playing best, and of doubling each opening hand."""
    shoe, counts, after, bust = dealer.shoe, hands.counts, hands.after, bust_terms(dealer)
    hit, double, worth = np.zeros(len(stand)), np.zeros(_OPENINGS), stand.copy()
    for hand in range(len(stand) - 1, -1, -1):
        if decides[hand]:
            hit[hand] = one_more_card(shoe, counts, after, hand, worth, bust)
            worth[hand] = max(stand[hand], hit[hand])
    for hand in range(_OPENINGS):
        double[hand] = 2 * one_more_card(shoe, counts, after, hand, stand, bust)
    return hit, double


def reaching(shoe: Floats, dealt: Floats, moves: Numbers, hands: HandTable) -> tuple[Floats, Numbers, Numbers]:
    """From the chance of each opening hand: the chance of playing each hand, the hands that draw, those that stand."""
    counts, after = hands.counts, hands.after
    chance, doubled_into = np.zeros(len(moves)), np.zeros(len(moves), dtype=np.bool_)
    draw, stand = np.empty(len(moves), dtype=np.int64), np.empty(len(moves), dtype=np.int64)
    draws = stands = 0
    cards = 0.0
    for rank in range(_RANKS):
        cards += shoe[rank]
    for hand in range(_OPENINGS):
        chance[hand] = dealt[hand]
    for hand in range(len(moves)):
        takes_card = chance[hand] > 0 and (moves[hand] == HIT or moves[hand] == DOUBLE)
        if doubled_into[hand] or (chance[hand] > 0 and not takes_card):
            stand[stands] = hand
            stands += 1
        if takes_card:
            draw[draws] = hand
            draws += 1
            share = chance[hand] / max(cards - hands.sizes[hand], 1.0)
            for rank in range(_RANKS):
                left = shoe[rank] - counts[hand, rank]
                if left > 0 and after[hand, rank] != NO_HAND:
                    if moves[hand] == HIT:
                        chance[after[hand, rank]] += share * left
                    else:
                        doubled_into[after[hand, rank]] = True
    return chance, draw[:draws], stand[:stands]


def following(shoe: Floats, stand: Floats, moves: Numbers, draw: Numbers, hands: HandTable, dealer: Dealer) -> Floats:
    """The value of each hand, when those of `draw` hit or double as `moves` says, and the rest stand."""
    counts, after, bust = hands.counts, hands.after, bust_terms(dealer)
    worth = stand.copy()
    for place in range(len(draw) - 1, -1, -1):
        hand = draw[place]
        if moves[hand] == HIT:
            worth[hand] = one_more_card(shoe, counts, after, hand, worth, bust)
        else:
            worth[hand] = 2 * one_more_card(shoe, counts, after, hand, stand, bust)
    return worth


def split_hand(
    pair: int, moves: Numbers, draw: Numbers, stand: Numbers, removed: Numbers, hands: HandTable, dealer: Dealer
) -> Floats:
    """What `splits.split_value` takes: one hand of a split pair, solved with more and more pair cards gone.

    `draw` and `stand` are from `reaching`, and `removed[extra]` has a removal for each hand of `stand`.
    """
    outcomes = np.zeros((len(removed), _RANKS))
    # The other card of the pair is out. The hand's own stays in, as each hand's cards are taken out in their turn.
    shoe, cards = dealer.shoe.copy(), -2.0
    shoe[pair] -= 1
    for rank in range(_RANKS):
        cards += dealer.shoe[rank]
    elsewhere = 1.0
    for extra in range(len(removed)):
        if not (elsewhere and cards > extra):
            break
        worth = following(shoe, standing(stand, removed[extra], hands, dealer), moves, draw, hands, dealer)
        shoe[pair] -= 1
        for rank in range(_RANKS):
            outcomes[extra, rank] = elsewhere * shoe[rank] / (cards - extra) * worth[hands.opening[pair, rank]]
        elsewhere *= shoe[pair] / (cards - extra)
    return outcomes


class Kernels(NamedTuple):
    fill_odds: Callable[[Numbers, HandTable, Dealer], None]
    drawing: Callable[[Floats, Flags, HandTable, Dealer], tuple[Floats, Floats]]
    reaching: Callable[[Floats, Floats, Numbers, HandTable], tuple[Floats, Numbers, Numbers]]
    following: Callable[[Floats, Floats, Numbers, Numbers, HandTable, Dealer], Floats]
    split_hand: Callable[[int, Numbers, Numbers, Numbers, Numbers, HandTable, Dealer], Floats]


UNCOMPILED = Kernels(fill_odds, drawing, reaching, following, split_hand)
"""For one hand: it is done before numba could load."""
