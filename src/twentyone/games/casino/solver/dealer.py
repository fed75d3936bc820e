"""The dealer's drawing, laid out so that the kernels can find each outcome's probability for any shoe.

Every order of the same cards is equally likely. So the probability of a finished hand is the number of orders in which
the dealer can draw it, times a product with one factor for each card. Sorted hands share the products of their
prefixes, and hands that end alike share their last factor, which leaves one multiplication and one addition for each.
P(bust) is 1 less the rest. The hole card is treated as if it were dealt last, which changes no probability.
"""

from collections import Counter
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from twentyone.core.cards import ACE, TEN, VALUES
from twentyone.games.casino.engine.hand import dealer_draws, is_blackjack, total
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.solver.hands import Hand
from twentyone.games.casino.solver.rule_tables import OUTCOMES
from twentyone.games.casino.solver.tables import Floats, Indices, Ints, hand_table

NO_RANK = -1
UNKNOWN, IMPOSSIBLE = 0, 1
"""Two rows of `DealerTree.odds` that hold zeros: for a removal not asked about yet, and one that the shoe lacks."""


class DealerTree(NamedTuple):
    """What the kernels need of one up card, and their memo of the dealer's odds."""

    shoe: Floats
    """The cards left, with the up card already out. Shape: [ranks]."""
    blackjack_rank: int
    """The rank that makes a Blackjack with the up card, or `NO_RANK`."""
    prefixes: Indices
    """Each is an earlier one and a card more: (that one, rank, earlier cards of the rank, size). Row 0 has no card."""
    last_cards: Indices
    """(Outcome, rank, earlier cards of the rank, where the hands that end so end in `hands`). Shape: [groups, 4]."""
    hands: Indices
    """The prefix of each finished hand, grouped by `last_cards`."""
    orders: Floats
    """In how many orders the dealer can draw each of `hands`."""
    depth: int
    """The most cards that the dealer can draw."""
    odds: Floats
    """P(outcome | some cards are gone too), filled from the top as they are wanted. Shape: [rows, outcomes]."""
    odds_row: Indices
    """The row of `odds` for each removal. Shape: [removals]."""
    rows_used: Ints
    """Shape: [1]."""


def new_dealer(rules: CasinoRules, shoe: Floats, up: int) -> DealerTree:
    """`shoe` is without the up card."""
    removals = len(hand_table().removals)
    odds = np.empty((IMPOSSIBLE + 1 + removals, len(OUTCOMES)))
    odds[: IMPOSSIBLE + 1] = 0
    tree = _tree(up, rules.dealer_hits_soft_17, rules.dealer_22_pushes)
    blackjack_rank = {ACE: TEN - 1, TEN: ACE - 1}.get(up, NO_RANK)
    rows_used = np.array([IMPOSSIBLE + 1], dtype=np.int64)
    return DealerTree(shoe, blackjack_rank, *tree, odds, np.zeros(removals, dtype=np.uint16), rows_used)


@cache
def _tree(up: int, hits_soft_17: bool, pushes_22: bool) -> tuple[Indices, Indices, Indices, Floats, int]:
    """The fields of `DealerTree` from `prefixes` to `depth`."""
    finished = _finished_hands(CasinoRules(dealer_hits_soft_17=hits_soft_17), up, 22 if pushes_22 else 21)
    starts = sorted({drawn[:size] for drawn in finished for size in range(len(drawn))})
    row_of = {start: row for row, start in enumerate(starts)}

    def last_card(drawn: Hand) -> tuple[int, int]:
        return drawn[-1] - 1, drawn.count(drawn[-1]) - 1

    def ending(drawn: Hand) -> tuple[int, ...]:
        outcome = "blackjack" if is_blackjack((up, *drawn)) else str(total((up, *drawn)).points)
        return OUTCOMES.index(outcome), *last_card(drawn)

    prefixes = [(0, 0, 0, 0), *((row_of[start[:-1]], *last_card(start), len(start)) for start in starts[1:])]
    hands: list[Hand] = []
    last_cards = []
    for group, alike in groupby(sorted((ending(drawn), drawn) for drawn in finished), lambda each: each[0]):
        hands += [drawn for _, drawn in alike]
        last_cards.append((*group, len(hands)))
    return (
        np.array(prefixes, dtype=np.uint16),
        np.array(last_cards, dtype=np.uint16),
        np.array([row_of[drawn[:-1]] for drawn in hands], dtype=np.uint16),
        np.array([finished[drawn] for drawn in hands], dtype=np.float64),
        max(map(len, hands)),
    )


def _finished_hands(rules: CasinoRules, up: int, most: int) -> Counter[Hand]:
    """The sorted cards that the dealer can draw without passing `most`, each with its number of orders."""
    finished: Counter[Hand] = Counter()
    drawing: Counter[Hand] = Counter([()])
    while drawing:
        longer: Counter[Hand] = Counter()
        for drawn, orders in drawing.items():
            if not dealer_draws(rules, (up, *drawn)):
                finished[drawn] = orders
                continue
            for value in VALUES[: most - up - sum(drawn)]:
                longer[tuple(sorted((*drawn, value)))] += orders
        drawing = longer
    return finished
