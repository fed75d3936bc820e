"""Bonuses by suit. The passes see no suits, and value a 6-7-8 or 7-7-7 as a mixed one.

Only `TRIO_STARTS` can do better, and only by a hit. Whatever values are dealt, their suits are as if drawn at random
from the suits of those values. So each such hand has a fixed chance of each of `SHARED_SUITS`, and in each its hit
gains the chance of the one card that completes the trio, times what that adds. This holds after a split too, as long
as suits never decide whether a pair is split.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from twentyone.core.cards import SUITS, Card, rank_of
from twentyone.games.casino.engine.payouts import SUITINGS
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.solver.dealer import NO_RANK, DealerTree
from twentyone.games.casino.solver.hands import SHARED_SUITS, TRIO_STARTS
from twentyone.games.casino.solver.moves import HIT
from twentyone.games.casino.solver.passes import chance_in_order
from twentyone.games.casino.solver.rule_tables import RuleTable
from twentyone.games.casino.solver.tables import MOST_PAIR_CARDS, ONE_CARD, RANKS, TERMS_SHAPE, Bytes, Floats

SUITING_OF = [SUITINGS.index(suiting) for suiting in SHARED_SUITS.values()]
"""Which of `SUITINGS` each of `SHARED_SUITS` is."""
_TRIOS = [(*hand, 21 - sum(hand)) for hand in TRIO_STARTS]
_RANKS = np.array(_TRIOS) - 1
# Each way for a split hand to be one of the starts: which start, the rank of its pair, and that of its second card.
_START, _PAIR, _SECOND = np.array(
    sorted({(start, *ranks[:2][::step]) for start, ranks in enumerate(_RANKS.tolist()) for step in (1, -1)})
).T


class Suits:
    """What suits add against one up card. `moves` are indices into `MOVES`, of shape [trio starts, suits]."""

    def __init__(self, rules: CasinoRules, table: RuleTable, dealer: DealerTree, removed: Sequence[Card]) -> None:
        """`removed` are cards gone from the shoe, of which only those that have a suit count."""
        self._shoe, self._peeked_for = dealer.shoe, dealer.blackjack_rank if rules.hole_card else NO_RANK
        self.chances, third_matches = _suit_odds(rules.decks, tuple(card for card in removed if card.suit))
        """P(the suit that a start's cards share). Shape: [trio starts, suits]."""
        self._bonus = third_matches * table.suit_bonus
        """What a start's suit adds on average, once its third card has come. Shape: [trio starts, suits]."""

    def hit_bonus(self) -> Floats:
        """What its suits add to the EV of an unsplit hand's hit. Shape: [trio starts, suits]."""
        held, third = ONE_CARD[_RANKS[:, 0]] + ONE_CARD[_RANKS[:, 1]], ONE_CARD[_RANKS[:, 2]]
        return self._paid(held, third)[:, None] * self._bonus

    def split_bonus(self, moves: Bytes) -> Floats:
        """What suits add to the terms of `splits.split_values`."""
        gains = ((moves == HIT) * self.chances * self._bonus).sum(axis=1)[_START]
        others = np.arange(MOST_PAIR_CARDS, dtype=np.uint8)[:, None, None] * ONE_CARD[_PAIR]
        drawn = (others + ONE_CARD[_SECOND] + ONE_CARD[_RANKS[_START, 2]]).reshape(-1, RANKS)
        paid = self._paid(np.tile(2 * ONE_CARD[_PAIR], (MOST_PAIR_CARDS, 1)), drawn)
        terms = np.zeros(TERMS_SHAPE)
        terms[_PAIR, :, _SECOND] = (paid.reshape(MOST_PAIR_CARDS, -1) * gains).T
        return terms

    def _paid(self, held: Bytes, drawn: Bytes) -> Floats:
        """P(`drawn` come in a given order, and no peek has ended the round | `held`). Both are [cases, ranks]."""
        draws = [held, held + drawn, held + drawn + ONE_CARD[self._peeked_for]]
        given, both, peeked = chance_in_order(self._shoe[None], np.concatenate(draws)).reshape(len(draws), -1)
        return np.asarray((both - peeked * (self._peeked_for != NO_RANK)) / np.where(given > 0, given, 1))


@lru_cache(maxsize=16)
def _suit_odds(decks: int, removed: tuple[Card, ...]) -> tuple[Floats, Floats]:
    """P(a start shares this suit), and P(the third card is of it too | that). Shapes: [trio starts, suits]."""
    matches = np.zeros((len(_TRIOS), 3, len(SUITS)))
    for start, trio in enumerate(_TRIOS):
        for place, value in enumerate(trio):
            supply = np.array([decks - removed.count(Card(rank_of(value), suit)) for suit in SUITS]).clip(0)
            taken = trio[:place].count(value)
            matches[start, place] = (supply - taken).clip(0) / max(supply.sum() - taken, 1)
    shared = matches[:, 0] * matches[:, 1]
    return np.insert(shared, 0, 1 - shared.sum(axis=1), axis=1), np.insert(matches[:, 2], 0, 0, axis=1)
