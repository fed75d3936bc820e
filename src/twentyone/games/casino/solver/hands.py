"""Every hand that a player can hold, and what it may do. A hand here is its card values, with an ace as 1."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import TypeAlias

from twentyone.core.cards import ACE, SUITS, TEN, VALUES, Card
from twentyone.games.casino.engine import hand as hand_rules
from twentyone.games.casino.engine.payouts import suiting_of
from twentyone.games.casino.engine.rules import CasinoRules

Hand: TypeAlias = tuple[int, ...]

OPENINGS = tuple(combinations_with_replacement(VALUES, 2))
"""The 55 two-card starting hands."""
OPENING_COUNT = len(OPENINGS)
TRIO_STARTS = tuple(filter(hand_rules.completing_value, OPENINGS))
"""The four openings that one more card makes 6-7-8 or 7-7-7. The suits of no other hand matter."""
SHARED_SUITS = {suit: suiting_of([Card("7", suit)]) for suit in ("", *SUITS)}
"""Each suit that two cards can share, with its suiting, in the order of every axis of "suits". The first is none."""
# Of two moves that are worth the same, the earlier is chosen.
MOVES = ("stand", "hit", "double", "split", "surrender")


@cache
def hand_indices() -> dict[Hand, int]:
    """The index of each sorted hand that is not bust, as every array with an axis of "hands" uses it.

    The 3,072 hands are in order of their number of cards, so `OPENINGS` come first and a draw leads to a higher index.
    """
    hands: list[Hand] = list(OPENINGS)
    for hand in hands:
        hands.extend((*hand, value) for value in range(hand[-1], min(TEN, 21 - sum(hand)) + 1))
    return {hand: index for index, hand in enumerate(hands)}


@cache
def boxes(most_hands: int, resplits: int = 0, settled: int = 0) -> Counter[tuple[int, int]]:
    """Each way in which resplitting can end, with the number of orders of second cards that lead to it.

    A way is (`resplits`, `settled`): that many second cards were pair cards, and that many were not. The box's other
    hands draw when it is full, and may get any card.
    """
    if 2 + resplits in (settled, most_hands):
        return Counter([(resplits, settled)])
    return boxes(most_hands, resplits + 1, settled) + boxes(most_hands, resplits, settled + 1)


def legal_moves(
    rules: CasinoRules, values: Sequence[int], split: bool = False, hands: int = 1, up: int = TEN
) -> tuple[str, ...]:
    """The legal moves in alphabetical order, as the round lists them. A hand with no decision left can only stand.

    After a split, `values` begins with the card that was split, and `hands` is how many the box holds.
    """
    if hand_rules.ends_by_itself(rules, values, split, hands):
        return ("stand",)
    return tuple(verb for verb in sorted(MOVES) if not hand_rules.move_refusal(rules, verb, values, up, split, hands))


def could_be_doubled(rules: CasinoRules, values: Sequence[int]) -> bool:
    """Whether the last of these cards could have come on a double."""
    return len(values) > 2 and "double" in legal_moves(rules, values[:-1])


def shared_suit(cards: Sequence[Card]) -> str:
    """One of `SHARED_SUITS`. Cards with no suit count as of different ones."""
    return cards[0].suit if len({card.suit for card in cards}) == 1 else ""


def as_doubled(hand: Hand) -> tuple[Hand, Hand]:
    """A sorted hand as the engine takes a doubled one: if the double's card was an ace, and if it was any other.

    That is the order of every axis of "last cards".
    """
    return (*hand[1:], ACE) if hand[0] == ACE else hand, hand
