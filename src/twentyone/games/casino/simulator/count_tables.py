"""Turning a way of counting into the kernels' tables."""

import math

import numpy as np

from twentyone.compute.lanes import Record
from twentyone.core.cards import ACE, DECK
from twentyone.games.casino.counting.systems import MOST_COUNT, Counting
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.simulator.kernel import layout

COUNTS = range(-MOST_COUNT, MOST_COUNT + 1)
"""The count of each bin."""


def fill_counting(tables: Record, counting: Counting, rules: CasinoRules) -> None:
    """The running count is kept in whole numbers, `scale` to the point, and the true count in fixed point.

    A true count is either on a rounding boundary or at least 1 / (2 × 100 × 416) from one. Fixed point errs by under
    10⁻⁶. So `epsilon`, which lies between the two, puts every count on the correct side.
    """
    first = counting.first_count(rules)
    scale = math.lcm(*(tag.denominator for tag in (*counting.tags, first)))
    one, epsilon = 2**layout.FRACTION_BITS, 2**layout.FRACTION_BITS >> 18
    unseen = np.array([counting.judged_unseen(rules, cards) for cards in range(layout.MOST_CARDS + 1)])
    tables.per_deck = one // scale if counting.conversion == "none" else one * len(rules.deck_cards) // (scale * unseen)
    roundings = {"truncate": (epsilon, one - epsilon), "round": (one // 2 + epsilon, one // 2 - epsilon)}
    tables.rounding = roundings.get(counting.conversion, epsilon)
    tables.counting, tables.first_count = True, int(first * scale)
    tables.tags[: len(DECK)] = [int(counting.tags[card.value - 1] * scale) for card in DECK]
    if weight := int(counting.ace_weight * scale):
        # The betting tags add `weight` for each ace that is left, and the kernel takes off the aces to be expected.
        aces = np.array([card.value == ACE for card in DECK])
        tables.side_count, tables.first_betting_count = True, tables.first_count + weight * aces.sum() * rules.decks
        tables.betting_tags[: len(DECK)] = tables.tags[: len(DECK)] - weight * aces
        tables.expected_aces = weight * aces.sum() * unseen / len(rules.deck_cards) * tables.per_deck
    if counting.insurance is not None:
        tables.insure_from = COUNTS.index(counting.insurance)
    if counting.enter is not None:
        tables.enter_from = COUNTS.index(counting.enter)
    if counting.leave is not None:
        tables.stay_from = COUNTS.index(counting.leave)
        tables.watch_from = sum(counting.leaves(rules, count, entered=False) for count in COUNTS)
