"""Every Ban-Luck hand that a round can reach, numbered. A hand is its card values in order of size, an ace as 1.

The order in which cards came changes neither a rule nor a chance, so one number serves all the orders. The *live*
hands, which may still draw, come first and by number of cards; the finished ones follow. The numbers depend on one
house rule, what an ace counts. An axis of card values is indexed by the value less 1.
"""

from functools import cache, partial
from itertools import combinations_with_replacement
from math import comb
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from twentyone.core.cards import VALUES
from twentyone.games.banluck.engine.hand import is_finished
from twentyone.games.banluck.engine.rules import MOST_CARDS, NATURALS, BanLuckRules

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]
Values: TypeAlias = tuple[int, ...]

COUNTS = tuple(range(2, MOST_CARDS + 1))
"""How many cards a player can hold when the banker's turn comes."""
OPENING = comb(len(VALUES) + 1, 2) - len(NATURALS)
"""How many *opening hands* there are: those of two cards, but for the naturals."""


class HandIndex:
    """The hands under one way of counting aces, and how they lead to each other. Get it from `hand_index`."""

    def __init__(self, rules: BanLuckRules) -> None:
        self._rules = rules
        self.hands = hands = sorted(_reachable(rules), key=partial(is_finished, rules))
        self.number = number = {hand: number for number, hand in enumerate(hands)}
        self.live = live = sum(not is_finished(rules, hand) for hand in hands)
        """How many hands may still draw."""
        self.size: Indices = np.array([len(hand) for hand in hands])
        """How many cards each hand has. Shape: [hands]."""
        self.held: Indices = np.array([[hand.count(value) for value in VALUES] for hand in hands])
        """How many cards of each value a hand holds. Shape: [hands, card values]."""
        self.next: Indices = np.array([[number[_with(hand, value)] for value in VALUES] for hand in hands[:live]])
        """The hand after drawing a card. Shape: [live hands, card values]."""
        self.dealt: Indices = np.array([[number[_with((first,), second)] for second in VALUES] for first in VALUES])
        """The hand that a first and a second card make. Shape: [card values, card values]."""
        self.orders: Floats = np.bincount(self.dealt.ravel(), minlength=len(hands)).astype(np.float64)
        """In how many orders a hand can be dealt as the first two cards. Shape: [hands]."""
        self.levels = tuple(slice(*map(int, np.searchsorted(self.size[:live], [n, n + 1]))) for n in COUNTS[:-1])
        """The live hands of two, three and four cards."""
        self.children: Indices = np.minimum(self.next, live).T.copy()
        """The live hand after each card, or `live` where the card finishes it. Shape: [card values, live hands]."""
        self.parents: Indices = np.full((MOST_CARDS - 1, live), live)
        """The live hands that are one card short of each, padded with `live`. Shape: [4, live hands]."""
        for hand in range(OPENING, live):
            found = np.flatnonzero(np.equal(self.children, hand).any(axis=0))
            self.parents[: len(found), hand] = found

    def __reduce__(self) -> tuple[object, tuple[BanLuckRules]]:
        """Policies that come from a worker share this process's index, and do not each bring a copy."""
        return hand_index, (self._rules,)


def hand_index(rules: BanLuckRules) -> HandIndex:
    return _index_for(rules.aces)


@cache
def _index_for(aces: str) -> HandIndex:
    return HandIndex(BanLuckRules(aces=aces))


def _with(hand: Values, value: int) -> Values:
    return tuple(sorted((*hand, value)))


def _reachable(rules: BanLuckRules) -> list[Values]:
    """Every hand, by number of cards."""
    hands = latest = list[Values](combinations_with_replacement(VALUES, 2))
    while live := [hand for hand in latest if not is_finished(rules, hand)]:
        latest = sorted({_with(hand, value) for hand in live for value in VALUES})
        hands += latest
    return hands
