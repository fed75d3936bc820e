"""The solution for one dealer's up card, which is one column of a strategy chart."""

from array import array
from collections.abc import Sequence

import numpy as np

from twentyone.compute.caching import cached_property
from twentyone.core.cards import ACE, TEN, VALUES, Card
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.solver.dealer import NO_RANK, new_dealer
from twentyone.games.casino.solver.hands import MOVES, OPENING_COUNT, OPENINGS, SHARED_SUITS, Hand, hand_indices
from twentyone.games.casino.solver.moves import BEST, DOUBLE, HIT, SPLIT, STAND, SURRENDER, FixedPlay, Moves, has_move
from twentyone.games.casino.solver.passes import Kernels, chance_in_order, count_orders
from twentyone.games.casino.solver.policy import MoveValues
from twentyone.games.casino.solver.rule_tables import BLACKJACK, BUST, DOUBLED_ACE, STOOD, WAYS, rule_table
from twentyone.games.casino.solver.shoe import Composition, without
from twentyone.games.casino.solver.splits import SplitHands, hands_by_pair, split_values
from twentyone.games.casino.solver.suits import Suits
from twentyone.games.casino.solver.tables import RANKS, STARTS, Bools, Bytes, Floats, hand_table, hands_holding

# The ranks of each opening hand's two cards, and the indices of the pairs and of Blackjack among the hands.
_LOW, _HIGH = np.array(OPENINGS).T - 1
_IS_PAIR = _LOW == _HIGH
_PAIRS = np.flatnonzero(_IS_PAIR)
_BLACKJACK = OPENINGS.index((ACE, TEN))
_NOTHING = np.zeros(1, dtype=np.uint16)


class UpCardSolver:
    """EVs against one up card, per unit of first stake, as they stand before the dealer peeks for Blackjack."""

    def __init__(
        self,
        rules: CasinoRules,
        shoe: Composition,
        up: int,
        kernels: Kernels,
        removed: Sequence[Card] = (),
        only: Hand = (),
    ) -> None:
        """`shoe` still has the up card. The cards `removed` are out of it already, and only tell their suits.

        Given `only` one hand, it solves just what can follow from that. Other values are then meaningless.
        """
        self.rules, self.up, self.kernels = rules, up, kernels
        self.chance = shoe[up - 1] / sum(shoe)
        """P(the dealer shows this card)."""
        self.table, self._hands = table, hands = rule_table(rules), hand_table()
        self.legal = table.legal[int(up == ACE)]
        self._shoe = left = np.array(without(shoe, up), dtype=np.float64)
        self._dealer, cards = new_dealer(rules, left, up), sum(shoe) - 1
        held = tuple(sorted(only))
        is_split = bool(held and has_move(self.legal[hand_indices()[held]], SPLIT))
        self._pairs = [is_split and value in only for value in VALUES] if only else True
        self._solved, gone = hands_holding(held[:1] if is_split else held)
        self._ends = np.zeros((len(WAYS), len(hands.sizes)))
        kernels.stand_values(self._solved, gone, hands, table.unsplit, self._dealer, self._ends)
        ways = left[_LOW] * (left[_HIGH] - _IS_PAIR) * (2 - _IS_PAIR)
        self.dealt: Floats = ways / (cards * (cards - 1) or 1)
        """P(the player is dealt this hand). Shape: [openings]."""
        self.suits = Suits(rules, table, self._dealer, removed)
        # For a whole round, each pair against an ace or a ten gets an equal share of the error bound.
        weights = np.ones(RANKS) if only else 2 * RANKS * self.chance * self.dealt[_PAIRS]
        self._opening_blackjack = self._dealer_blackjack(OPENING_COUNT)
        self._splits = SplitHands(table, self._dealer, kernels, self.suits, weights, self._opening_blackjack[_PAIRS])
        self._pays_suits = table.pays_for_trios and bool(table.suit_bonus.any())

    @cached_property
    def dealer_odds(self) -> Floats:
        """P(the dealer's outcome), before the player has a card. Shape: [outcomes]."""
        dealer, unused = self._dealer, np.empty((len(WAYS), 1))
        self.kernels.stand_values(_NOTHING, _NOTHING, self._hands, self.table.unsplit, dealer, unused)
        return np.asarray(dealer.odds[dealer.odds_row[0]].clip(0, 1))

    def played_out(self, hand: Hand) -> float:
        """P(the dealer's peek does not end the round | the player's hand)."""
        return float(self._played_out[hand_indices()[tuple(sorted(hand))]])

    @cached_property
    def _played_out(self) -> Floats:
        return 1 - self.rules.hole_card * self._dealer_blackjack(len(self.legal))

    @cached_property
    def move_values(self) -> Floats:
        """The EV of each move with best play after it, or minus infinity where it is illegal. Shape: [moves, hands].

        It is for cards of mixed suits.
        """
        values = np.full((len(MOVES), len(self.legal)), -np.inf)
        values[:BEST] = self._best_draws[:BEST]
        values[:, :OPENING_COUNT] = self._opening_values
        return values

    @cached_property
    def suited_values(self) -> Floats:
        """`move_values` for the hands whose suits matter. Shape: [moves, trio starts, suits]."""
        return self._by_suit(self._opening_values)

    @cached_property
    def rescue_gains(self) -> Floats:
        """What a rescue gains over standing, and 0 where it is not allowed. Shape: [last cards, hands]."""
        return np.where(self.table.rescuable, self.table.rescue - self._ends[DOUBLED_ACE:], 0)

    @cached_property
    def best_play(self) -> FixedPlay:
        moves, by_suit = self.move_values.argmax(axis=0).astype(np.uint8), self._best_by_suit
        if by_suit is not None:
            moves[STARTS] = by_suit[:, 0]
        return FixedPlay(Moves(moves, by_suit, self._best_rescues), self._split_moves, self.table.may_resplit)

    def best_value(self) -> float:
        """The EV of a round under `best_play`."""
        values = self._unsplit_values.max(axis=0)
        if self._pays_suits:
            values[STARTS] = (self._by_suit(self._unsplit_values).max(axis=0) * self.suits.chances).sum(axis=1)
        unsplit = values[_PAIRS]
        values[_PAIRS] = np.maximum(unsplit, self._best_splits(self.rules.max_hands, if_above=unsplit))
        return float(self.dealt @ values)

    def value(self, play: FixedPlay) -> float:
        """The EV of a round under `play`."""
        moves = play.unsplit.by_hand[:OPENING_COUNT]
        values = self._openings(self._draw_values(play.unsplit.allowed(), play.unsplit.rescues))
        wanted, most_hands = (moves[_PAIRS] == SPLIT) & (self.dealt[_PAIRS] > 0), self._most_hands(play.resplits)
        terms = self._splits.terms(play.after_split, wanted, most_hands)
        values[SPLIT, _PAIRS] = self._splits.values(terms, play.after_split, wanted, most_hands)
        played = values[moves, np.arange(OPENING_COUNT)]
        if play.unsplit.by_suit is not None:
            played[STARTS] = self._mean_over_suits(self._by_suit(values), play.unsplit.by_suit)
        return float(self.dealt @ played)

    def reach_probability(self) -> Floats:
        """P(the player holds this hand under `best_play`, without a split or a double). Shape: [hands]."""
        return np.asarray(self._best_orders * self._chance_in_order)

    def doubled_probability(self) -> Floats:
        """P(a double ends on this hand under `best_play`, without a split). Shape: [last cards, hands]."""
        doubles, after = self._best_orders * self._best_shares[DOUBLE], self._hands.after_draw
        by_rank = np.array([np.bincount(after[:, rank], doubles, len(after)) for rank in range(RANKS)])
        by_rank[:, 0] = 0  # `after_draw` has 0 for a bust.
        return np.asarray(np.array([by_rank[0], by_rank[1:].sum(axis=0)]) * self._chance_in_order)

    def can_deal(self) -> Bools:
        """Whether the shoe has the cards for the hand. Shape: [hands]."""
        return np.asarray((self._hands.counts <= self._shoe).all(axis=1))

    def after_peek(self) -> MoveValues:
        """The EVs as a player faces them: with a hole card, given that the dealer has no Blackjack."""
        played_out, lost_to_peek = np.where(self._played_out > 0, self._played_out, 1), 1 - self._played_out

        def given_no_blackjack(values: Floats, hands: int | slice = slice(None)) -> Sequence[float]:
            return array("d", ((values + lost_to_peek[hands]) / played_out[hands]).tobytes())

        # A split ace and a ten stand as an ordinary 21, so that hand keeps its plain value too.
        by_move = {"stand": given_no_blackjack(self._ends[STOOD])}
        may_double = int((self._hands.sizes <= self.rules.most_double_cards).sum())
        for move, hands in ((HIT, slice(None)), (DOUBLE, slice(may_double)), (SURRENDER, slice(OPENING_COUNT))):
            by_move[MOVES[move]] = given_no_blackjack(self.move_values[move, hands], hands)
        most_hands = self._most_hands(self.table.may_resplit)
        by_limit = np.array([self._best_splits(limit) for limit in range(2, max(most_hands) + 1)])
        peeks, rescue = self.rules.hole_card, self.table.rescue
        pairs = np.flatnonzero(self._splittable).tolist()
        splits = {at + 1: given_no_blackjack(by_limit[: most_hands[at] - 1, at], _PAIRS[at]) for at in pairs}
        spared = {at + 1: self._splits.spared(at, self._split_moves) * (not peeks) for at in pairs}
        blackjack = self.table.blackjack[0] if peeks else float(self._opening_values[STAND, _BLACKJACK])
        busts = float(self.dealer_odds[BUST] / (1 - peeks * self.dealer_odds[BLACKJACK] or 1))
        doubled = [given_no_blackjack(ends) for ends in self._ends[DOUBLED_ACE:] if self.rules.double_rescue]
        bonuses = zip(STARTS.tolist(), (self._hit_bonus / played_out[STARTS, None]).tolist(), strict=True)
        by_suit = {start: dict(zip(SHARED_SUITS, bonus, strict=True)) for start, bonus in bonuses}
        return MoveValues(self.rules, self.up, by_move, splits, spared, blackjack, busts, by_suit, doubled, rescue)

    def _dealer_blackjack(self, hands: int) -> Floats:
        """P(the dealer has Blackjack | the player's hand), for the first so many hands."""
        if (rank := self._dealer.blackjack_rank) == NO_RANK:
            return np.zeros(hands)
        cards = np.maximum(self._shoe.sum() - self._hands.sizes[:hands], 1)
        return np.asarray((self._shoe[rank] - self._hands.counts[:hands, rank]) / cards)

    def _settled(self, payoffs: tuple[float, float]) -> Floats:
        """The EV of an opening hand whose payoff turns only on whether the dealer has Blackjack. Shape: [openings]."""
        return payoffs[0] + self._opening_blackjack * (payoffs[1] - payoffs[0])

    def _draw_values(self, allowed: Bytes, rescues: Bools | None) -> Floats:
        values, rank, ends = np.zeros((BEST + 1, len(allowed))), self._dealer.blackjack_rank, self._ends
        if rescues is not None:
            ends = ends.copy()
            ends[DOUBLED_ACE:][rescues] = self.table.rescue
        self.kernels.draw_values(self._shoe, self._solved, allowed, self._hands, self.table.unsplit, rank, ends, values)
        return values

    @cached_property
    def _best_rescues(self) -> Bools | None:
        return self.rescue_gains > 0 if self.rules.double_rescue else None

    @cached_property
    def _best_draws(self) -> Floats:
        return self._draw_values(self.legal, self._best_rescues)

    @cached_property
    def _best_shares(self) -> Floats:
        return self.best_play.unsplit.shares(self.suits.chances)

    @cached_property
    def _best_orders(self) -> Floats:
        return count_orders(self._hands.opening.ravel(), self._best_shares[HIT], self._hands)

    @cached_property
    def _chance_in_order(self) -> Floats:
        return np.asarray(chance_in_order(self._shoe[None], self._hands.counts)[0])

    @cached_property
    def _hit_bonus(self) -> Floats:
        return self.suits.hit_bonus() if self._pays_suits else self.table.suit_bonus

    def _by_suit(self, values: Floats) -> Floats:
        """From `values` [moves, hands] for mixed suits, those of each suit. Shape: [moves, trio starts, suits]."""
        by_suit = values[:, STARTS, None].repeat(len(SHARED_SUITS), axis=2)
        by_suit[HIT] += self._hit_bonus
        return by_suit

    def _mean_over_suits(self, values: Floats, moves: Bytes) -> Floats:
        return np.asarray((np.take_along_axis(values, moves[None], axis=0)[0] * self.suits.chances).sum(axis=1))

    @cached_property
    def _best_by_suit(self) -> Bytes | None:
        """A pair is split in every suit or in none, by which is better on average."""
        if not self._pays_suits:
            return None
        values = self.suited_values.copy()
        split, values[SPLIT] = values[SPLIT, :, 0].copy(), -np.inf
        moves = values.argmax(axis=0).astype(np.uint8)
        moves[split > self._mean_over_suits(values, moves)] = SPLIT
        return np.asarray(moves)

    @cached_property
    def _opening_values(self) -> Floats:
        """`move_values` for the opening hands."""
        values = self._unsplit_values.copy()
        values[SPLIT, _PAIRS] = self._best_splits(self.rules.max_hands)
        return values

    @cached_property
    def _unsplit_values(self) -> Floats:
        """`_opening_values`, as if no pair could split."""
        return self._openings(self._best_draws)

    def _openings(self, draws: Floats) -> Floats:
        """The EV of each move but a split, where `draws` is from `_draw_values`. Shape: [moves, openings]."""
        values = np.full((len(MOVES), OPENING_COUNT), -np.inf)
        values[:BEST] = draws[:BEST, :OPENING_COUNT]
        values[STAND, _BLACKJACK] = self._settled(self.table.blackjack)[_BLACKJACK]
        if self.rules.surrender:
            may_surrender = has_move(self.legal[:OPENING_COUNT], SURRENDER)
            values[SURRENDER] = np.where(may_surrender, self._settled(self.table.surrender), -np.inf)
        return values

    @cached_property
    def _split_moves(self) -> Moves:
        """CDZ-: of its legal moves, a split hand makes the best for the same cards unsplit."""
        values, legal = self._best_draws, self.table.legal_after_split
        by_suit = _best_of(self._by_suit(values), legal[0, STARTS, None]) if self._pays_suits else None
        return Moves(_best_of(values, legal), by_suit, self._best_rescues)

    @cached_property
    def _splittable(self) -> Bools:
        """The pairs that may be split, and that need a value. Shape: [ranks]."""
        return has_move(self.legal[_PAIRS], SPLIT) & self._pairs & (self._shoe >= 2)

    @cached_property
    def _best_terms(self) -> Floats:
        return self._splits.terms(self._split_moves, self._splittable, self._most_hands(self.table.may_resplit))

    def _best_splits(self, limit: int, if_above: Floats | float = -np.inf) -> Floats:
        """The EV of splitting each rank under best play, which resplits up to `limit` hands. Shape: [ranks].

        It is minus infinity where the split is illegal, and may be too low where it is not above `if_above`.
        """
        wanted, most_hands = self._splittable, self._most_hands(self.table.may_resplit, limit)
        if not self._splits.is_exact:
            # Escapes are slow to find, and at best they save all of the shared stake.
            wanted = wanted & (split_values(self._best_terms, most_hands) > if_above)
        values = self._splits.values(self._best_terms, self._split_moves, wanted, most_hands)
        return np.where(self._splittable, values, -np.inf)

    def _most_hands(self, resplits: tuple[bool, ...], limit: int = 0) -> tuple[int, ...]:
        return hands_by_pair(resplits, limit or self.rules.max_hands)


def _best_of(values: Floats, legal: Bytes) -> Bytes:
    """The best of standing, hitting and doubling, by `values` [moves, ...], among the masks `legal`."""
    stand, hit, double = values[:BEST]
    moves: Bytes = ((hit > stand) & has_move(legal, HIT)).view(np.uint8)
    moves[(double > np.maximum(hit, stand)) & has_move(legal, DOUBLE)] = DOUBLE
    return moves
