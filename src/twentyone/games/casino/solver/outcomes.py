"""The chance of each net gain in a round of best play, for a player with only so many stakes to double and split with.

After the deal, each card is taken to come from a full shoe less the up card, so a box's hands are independent once the
dealer's outcome is given. Their chances are kept as Fourier transforms, in which adding two hands' gains is a product.
Bonuses for suits are left to the final correction of the mean.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from itertools import product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from twentyone.coach.outcomes import Outcomes
from twentyone.core.cards import ACE, VALUES
from twentyone.games.casino.engine.hand import completing_value, dealer_draws, is_blackjack, may_rescue, total, trio_of
from twentyone.games.casino.engine.settlement import dealer_ending
from twentyone.games.casino.solver import rule_tables
from twentyone.games.casino.solver.hands import Hand, hand_indices
from twentyone.games.casino.solver.policy import CasinoPolicy
from twentyone.games.casino.solver.rule_tables import BLACKJACK, BUST, DEALER_ENDINGS
from twentyone.games.casino.solver.shoe import shoe_of, without
from twentyone.games.casino.solver.tables import Floats

Transform: TypeAlias = NDArray[np.complex128]
"""Of the chance of each of `_GAINS`. Shape: [outcomes, gains]."""

_GAINS = np.fft.fftfreq(64, 1 / 32)
"""Half stakes from −16 to 15.5, in the order of a transform. Only a Blackjack pays any other fraction."""
_DEALERS_BLACKJACK = np.arange(len(DEALER_ENDINGS)) == BLACKJACK


def outcomes(policy: CasinoPolicy, spare_stakes: Sequence[int]) -> tuple[Outcomes, ...]:
    """A table for each of `spare_stakes`. The first must restrict no move, as the solver's EV corrects them by it."""
    chances = [defaultdict[float, float](float) for _ in spare_stakes]
    for up in VALUES:
        box = _Box(policy, up)
        for table, spare in zip(chances, spare_stakes, strict=True):
            for gain, chance in box.round(spare):
                table[gain] += chance
    tables = [Outcomes.of(table.items()) for table in chances]
    return tuple(table.with_mean(table.mean + policy.player_ev - tables[0].mean) for table in tables)


def _certain(gains: Floats) -> Transform:
    """From one gain for each of the dealer's outcomes."""
    return np.asarray(np.exp(-2j * np.pi * np.outer(gains, 2 * np.fft.fftfreq(len(_GAINS)))))


class _Box:
    """One box against one up card."""

    def __init__(self, policy: CasinoPolicy, up: int) -> None:
        self._moves, self._rules, self._up = policy.against[up], policy.rules, up
        self._table = rule_tables.rule_table(self._rules)
        full = shoe_of(self._rules)
        self._chance, self._shoe = full[up - 1] / sum(full), without(full, up)
        self._draws = [(value, self._shoe[value - 1] / sum(self._shoe)) for value in VALUES]
        self._examples: dict[Hashable, Hand] = {}
        self._dealer, self._played, self._split = cache(self._dealer_from), cache(self._play), cache(self._play_split)

    def round(self, spare: int) -> Iterable[tuple[float, float]]:
        """Each gain, with the chance of that gain and this up card together."""
        dealer, cards = self._chance * self._dealer((self._up,)), sum(self._shoe)
        naturals, played = 0.0, 0 * _certain(dealer)
        for hand in product(VALUES, VALUES):
            first, second = hand
            chance = self._shoe[first - 1] * (self._shoe[second - 1] - (first == second)) / cards / (cards - 1)
            if is_blackjack(hand):
                naturals += chance
            elif spare and self._splits(hand, 1):
                shared = _certain(self._table.shared_stake * _DEALERS_BLACKJACK)
                played += chance * shared * self._split(first, 2, 2, spare - 1)
            else:
                played += chance * self._played(self._like(hand), False, spare > 0).sum(axis=0)
        paid = np.where(_DEALERS_BLACKJACK, *self._table.blackjack[::-1])
        return zip([*_GAINS, *paid], [*np.fft.ifft(dealer @ played).real, *naturals * dealer], strict=True)

    def _like(self, hand: Hand, split: bool = False) -> Hand:
        """The first hand met that the rules treat as they do this one. It stands for them all."""
        start = len(hand) == 2 and completing_value(hand)
        key = total(hand), min(len(hand), self._table.most_cards), trio_of(hand), start, split, split and hand[0] == ACE
        return self._examples.setdefault(key, hand)

    def _dealer_from(self, hand: Hand) -> Floats:
        """The chance of each of the dealer's outcomes."""
        if dealer_draws(self._rules, hand):
            return np.asarray(sum(chance * self._dealer(self._like((*hand, value))) for value, chance in self._draws))
        end = dealer_ending(hand)
        return np.array([each == (end if end in DEALER_ENDINGS else DEALER_ENDINGS[BUST]) for each in DEALER_ENDINGS])

    def _splits(self, hand: Hand, hands: int) -> bool:
        values = self._moves.values(hand, split=hands > 1, hands=hands) if hand[0] == hand[1] else {}
        return next(iter(values), None) == "split"

    def _play(self, hand: Hand, split: bool, may_double: bool) -> Transform:
        """A hand that splits no further, by whether it ends doubled. Shape: [2, outcomes, gains]."""
        verb = "stand"
        if total(hand).points <= 21:
            values = self._moves.values(hand, split=split, hands=self._rules.max_hands)
            verb = next(verb for verb in values if verb != "split" and (may_double or verb != "double"))
        if verb == "hit":
            return self._draw(hand, split, may_double)
        if verb == "double":
            doubled = sum(chance * _certain(self._gains((*hand, value), split, True)) for value, chance in self._draws)
            return np.multiply.outer((0, 1), doubled)
        surrendered = np.where(_DEALERS_BLACKJACK, *self._table.surrender[::-1])
        return np.multiply.outer((1, 0), _certain(self._gains(hand, split, False) if verb == "stand" else surrendered))

    def _draw(self, hand: Hand, split: bool, may_double: bool, but: int = 0) -> Transform:
        """`_play`, summed over the next card, `but` for one value."""
        drawn = ((self._like((*hand, value), split), chance) for value, chance in self._draws if value != but)
        played: Transform = np.sum([chance * self._played(each, split, may_double) for each, chance in drawn], axis=0)
        return played

    def _gains(self, hand: Hand, split: bool, doubled: bool) -> Floats:
        """What a finished hand gains against each of the dealer's outcomes."""
        pays = self._table.split if split else self._table.unsplit
        way = (rule_tables.DOUBLED_ACE + (hand[-1] != ACE)) * doubled
        index = hand_indices().get(tuple(sorted(hand)))
        end = rule_tables.BUSTED if index is None else pays.endings[way, index]
        if doubled and may_rescue(self._rules, hand):
            best, _ = self._moves.doubled_values(hand)
            end = rule_tables.RESCUE if best == "rescue" else end
        gains: Floats = pays.single[end] + doubled * (pays.single[end] + pays.spared[end] * _DEALERS_BLACKJACK)
        return gains

    def _play_split(self, card: int, waiting: int, hands: int, spare: int) -> Transform:
        """The rest of a box of `hands`, of which `waiting` still have only the card that was split."""
        if not waiting:
            return _certain(0 * _DEALERS_BLACKJACK)
        resplits = spare and self._splits((card, card), hands)
        undoubled, doubled = self._draw((card,), True, spare > 0, but=card * resplits)
        box: Transform = undoubled * self._split(card, waiting - 1, hands, spare)
        if spare:
            box += doubled * self._split(card, waiting - 1, hands, spare - 1)
        if resplits:
            box += dict(self._draws)[card] * self._split(card, waiting + 1, hands + 1, spare - 1)
        return box
