"""The value of each split against one up card, under a fixed play of the split hands."""

import numpy as np

from twentyone.games.casino.solver.dealer import NO_RANK, DealerTree
from twentyone.games.casino.solver.escapes import ERROR_BOUND, Escapes, Escaping
from twentyone.games.casino.solver.hands import OPENING_COUNT
from twentyone.games.casino.solver.moves import BEST, Moves
from twentyone.games.casino.solver.passes import Kernels
from twentyone.games.casino.solver.rule_tables import BUSTED, RuleTable
from twentyone.games.casino.solver.splits import shoes_needed, split_values
from twentyone.games.casino.solver.suits import Suits
from twentyone.games.casino.solver.tables import Bools, Floats, hand_table


class SplitHands:
    """`wanted` [ranks] is a mask of the pairs to value, and `most_hands` is from `splits.hands_by_pair`."""

    def __init__(
        self, table: RuleTable, dealer: DealerTree, kernels: Kernels, suits: Suits, weights: Floats, blackjack: Floats
    ) -> None:
        """By pair: `weights` is its error's weight in `ERROR_BOUND`, and `blackjack` is P(a dealer's Blackjack)."""
        self._blackjack = blackjack
        self._table, self._dealer, self._kernels, self._suits, self._weights = table, dealer, kernels, suits, weights
        self.is_exact = dealer.blackjack_rank == NO_RANK or not table.escapes.any()
        self._last_escapes: dict[int, Escapes] = {}

    def terms(self, moves: Moves, wanted: Bools, most_hands: tuple[int, ...]) -> Floats:
        """The `terms` of `splits.split_values`."""
        shoes = shoes_needed(most_hands) * wanted
        shares = moves.mixed_by_suit(np.ones((BEST, OPENING_COUNT)), self._suits.chances)
        payoffs = self._table.split.rescuing(moves.rescues)
        terms = self._kernels.split_terms(shoes, moves.allowed(), shares, hand_table(), payoffs, self._dealer)
        return terms if moves.by_suit is None else terms + self._suits.split_bonus(moves.by_suit)

    def values(self, terms: Floats, moves: Moves, wanted: Bools, most_hands: tuple[int, ...]) -> Floats:
        """The EV of splitting each rank. Shape: [ranks]."""
        takes_stake = self._blackjack.copy()
        for pair in () if self.is_exact else np.flatnonzero(wanted).tolist():
            takes_stake[pair] -= self.escapes(pair, moves).chance(most_hands[pair])
        return split_values(terms, most_hands) - self._table.shared_stake * takes_stake

    def spared(self, pair: int, moves: Moves) -> float:
        """P(the dealer has Blackjack after a split to two hands, and takes one stake between them)."""
        chance = self._table.shared_stake * float(self._blackjack[pair])
        if self.is_exact:
            return chance
        escapes = self.escapes(pair, moves)
        return chance - 2 * escapes.chance_of(0, (False,)) + escapes.chance(2)

    def escapes(self, pair: int, moves: Moves) -> Escapes:
        """The search for a chart tries many plays that differ only before a split, so the last is kept."""
        escapes, endings = self._table.escapes, self._table.split.rescuing(moves.rescues).endings
        play = Escaping(moves.shares(self._suits.chances, aces=pair == 0), escapes.take(endings), escapes[BUSTED])
        if pair not in self._last_escapes or not play.is_like(self._last_escapes[pair].play):
            # Half of the bound is left over, so that the difference of two figures keeps to it too.
            tolerance = ERROR_BOUND / 2 / float(self._weights[pair])
            shoe, rank = self._dealer.shoe, self._dealer.blackjack_rank
            self._last_escapes[pair] = Escapes(play, shoe, rank, pair, tolerance)
        return self._last_escapes[pair]
