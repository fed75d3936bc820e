"""The value of splitting, as a mixture of the values of single hands.

Under a fixed play, the cards that other hands draw change nothing on average. Only their second cards matter, as
those decide how many hands there are: each is known to be a pair card, or known not to be. By total probability,
"not a pair card" is "any card", which changes nothing, less "a pair card". So with `t` for "one more pair card is
dealt elsewhere", each way of resplitting is a polynomial in `t`, and each power of `t` is one shoe to solve.
"""

from functools import lru_cache
from math import comb

import numpy as np

from twentyone.games.casino.solver.dealer import NO_RANK, DealerTree
from twentyone.games.casino.solver.escapes import ERROR_BOUND, Escapes
from twentyone.games.casino.solver.hands import OPENING_COUNT, boxes
from twentyone.games.casino.solver.moves import BEST, Moves
from twentyone.games.casino.solver.passes import Kernels
from twentyone.games.casino.solver.rule_tables import BUSTED, RuleTable
from twentyone.games.casino.solver.suits import Suits
from twentyone.games.casino.solver.tables import RANKS, TERMS_SHAPE, Bools, Floats, Ints, hand_table


class SplitHands:
    """`wanted` [ranks] is a mask of the pairs to value, and `most_hands` is from `hands_by_pair`."""

    def __init__(
        self, table: RuleTable, dealer: DealerTree, kernels: Kernels, suits: Suits, weights: Floats, blackjack: Floats
    ) -> None:
        """By pair: `weights` is its error's weight in `ERROR_BOUND`, and `blackjack` is P(a dealer's Blackjack)."""
        self._blackjack = blackjack
        self._table, self._dealer, self._kernels, self._suits, self._weights = table, dealer, kernels, suits, weights
        self.is_exact = dealer.blackjack_rank == NO_RANK or not table.escapes.any()
        self._last_escapes: dict[int, Escapes] = {}

    def terms(self, moves: Moves, wanted: Bools, most_hands: tuple[int, ...]) -> Floats:
        """The `terms` of `split_values`."""
        shoes = _shoes_needed(most_hands) * wanted
        shares = moves.mixed_by_suit(np.ones((BEST, OPENING_COUNT)), self._suits.chances)
        payoffs = self._table.split.rescuing(moves.rescues)
        terms = self._kernels.split_terms(shoes, moves.allowed(), shares, hand_table(), payoffs, self._dealer)
        return terms if moves.by_suit is None else terms + self._suits.split_bonus(moves.by_suit)

    def values(self, terms: Floats, moves: Moves, wanted: Bools, most_hands: tuple[int, ...]) -> Floats:
        """The EV of splitting each rank. Shape: [ranks]."""
        takes_stake = self._blackjack.copy()
        for pair in () if self.is_exact else np.flatnonzero(wanted).tolist():
            takes_stake[pair] -= self._escapes(pair, moves).chance(most_hands[pair])
        return split_values(terms, most_hands) - self._table.shared_stake * takes_stake

    def spared(self, pair: int, moves: Moves) -> float:
        """P(the dealer has Blackjack after a split to two hands, and takes one stake between them)."""
        chance = self._table.shared_stake * float(self._blackjack[pair])
        if self.is_exact:
            return chance
        escapes = self._escapes(pair, moves)
        return chance - 2 * escapes.chance_of(0, (False,)) + escapes.chance(2)

    def _escapes(self, pair: int, moves: Moves) -> Escapes:
        """The search for a chart tries many plays that differ only before a split, so each pair's last is kept."""
        escapes, endings = self._table.escapes, self._table.split.rescuing(moves.rescues).endings
        shares, ends = moves.shares(self._suits.chances, aces=pair == 0), escapes.take(endings)
        last = self._last_escapes.get(pair)
        if not (last and np.array_equal(last.shares, shares) and np.array_equal(last.ends, ends)):
            # Half of the bound is left over, so that the difference of two figures keeps to it too.
            tolerance = ERROR_BOUND / 2 / float(self._weights[pair])
            last = self._last_escapes[pair] = Escapes(shares, ends, escapes[BUSTED], self._dealer, pair, tolerance)
        return last


@lru_cache(maxsize=64)
def hands_by_pair(resplits: tuple[bool, ...], limit: int) -> tuple[int, ...]:
    """The most hands that each rank is split to, by whether it is resplit."""
    return tuple(max(limit, 2) if resplit else 2 for resplit in resplits)


@lru_cache(maxsize=64)
def _shoes_needed(most_hands: tuple[int, ...]) -> Ints:
    """How many shoes, each with one more pair card gone, each rank's split to its `most_hands` is a mixture of."""
    return 2 * np.array(most_hands, dtype=np.int64) - 3


def split_values(terms: Floats, most_hands: tuple[int, ...]) -> Floats:
    """The EV of splitting each rank, and resplitting while the box has fewer than its `most_hands`. Shape: [ranks].

    `terms[pair, extra, rank]` is P(`extra` pair cards go to other hands, and this hand then draws that rank), times
    the hand's EV when it does.
    """
    return np.asarray((terms * _weights(most_hands)).sum(axis=(1, 2)))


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
