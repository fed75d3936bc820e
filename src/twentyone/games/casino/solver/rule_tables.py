"""The rules as arrays for the kernels, built by asking the game's own hand and settlement functions."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from twentyone.core.cards import ACE, TEN, VALUES
from twentyone.games.casino.engine.hand import hand_total, is_blackjack, may_rescue
from twentyone.games.casino.engine.payouts import EITHER, SIZES
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.engine.settlement import RESCUED, Ending, ending, settle_hand, shares_one_stake, whole_stake
from twentyone.games.casino.solver.hands import SHARED_SUITS, TRIO_STARTS, Hand, as_doubled, legal_moves
from twentyone.games.casino.solver.moves import VERBS_IN
from twentyone.games.casino.solver.tables import Bools, Bytes, Floats, hand_classes

OUTCOMES = ("17", "18", "19", "20", "21", "22", "blackjack", "bust")
"""The dealer's final results, in the order of every axis of "outcomes". Unless 22 pushes, it counts as `bust`."""
BLACKJACK, BUST = OUTCOMES.index("blackjack"), OUTCOMES.index("bust")
DEALER_ENDINGS = (*map(Ending, range(17, 23)), Ending(21, blackjack=True), Ending(26))
"""An example of each of `OUTCOMES`."""
BUSTED, RESCUE = 0, 1
"""The places of a bust and of a rescue on every axis of "endings", which has each `Ending` of a player's hand."""
STOOD, DOUBLED_ACE, DOUBLED_OTHER = WAYS = range(3)
"""The ways to end on a hand: undoubled, or doubled with each of the "last cards"."""

_SEVENTEEN, _BLACKJACK = DEALER_ENDINGS[0], DEALER_ENDINGS[BLACKJACK]


class Payoffs(NamedTuple):
    """Net gains per unit of first stake."""

    endings: Bytes
    """Each hand's ending, with mixed suits. Shape: [ways, hands]."""
    single: Floats
    """For one stake. Shape: [endings, outcomes]."""
    spared: Floats
    """A doubled hand gains twice `single`, and this much more from a dealer's Blackjack. Shape: [endings]."""
    busted: tuple[float, float, float]
    """For a bust: what one stake gains, how much more if the dealer then has Blackjack, and its `spared`."""

    def rescuing(self, rescues: Bools | None) -> "Payoffs":
        """With the doubled hands that the mask `rescues` [last cards, hands] picks ending in a rescue."""
        if rescues is None:
            return self
        endings = self.endings.copy()
        endings[DOUBLED_ACE:][rescues] = RESCUE
        return self._replace(endings=endings)


class RuleTable(NamedTuple):
    """One set of rules. A set of moves is a bit mask."""

    most_cards: int
    """The number of cards from which the rules treat all hands of one total alike."""
    pays_for_trios: bool
    unsplit: Payoffs
    split: Payoffs
    """For each hand of a split, leaving `shared_stake` aside."""
    shared_stake: float
    """What a dealer's Blackjack takes once from a split box: 1 or 0.

    With a hole card the round is over before any stake is added, which comes to the same as taking that one stake.
    """
    escapes: Bools
    """A box keeps its `shared_stake` if all its hands end in one of these ways. Shape: [endings]."""
    blackjack: tuple[float, float]
    """What a Blackjack gains if the dealer has none, and if the dealer has one."""
    surrender: tuple[float, float]
    """The same for a surrender."""
    legal: Bytes
    """The moves of an unsplit hand, by whether the dealer shows an ace. Shape: [2, hands]."""
    legal_after_split: Bytes
    """The moves of a hand in a full box, by whether aces were split. Shape: [2, hands]."""
    legal_paired: Mapping[tuple[int, int], tuple[str, ...]]
    """The verbs of each pair that comes again after one split."""
    may_resplit: tuple[bool, ...]
    """By rank: whether that pair may be split again."""
    rescuable: Bytes
    """The total of a doubled hand that may be rescued, and else 0. Shape: [last cards, hands]."""
    suit_bonus: Floats
    """What a trio all of one suit pays more than a mixed one, at once. Shape: [trio starts, suits]."""
    rescue: float
    """What an unsplit hand gains by a rescue, whatever the dealer has."""


@lru_cache(maxsize=64)
def rule_table(rules: CasinoRules) -> RuleTable:
    changes = (cards for row in rules.payouts for cards in SIZES if (cards in row.cards) != (cards - 1 in row.cards))
    most_cards = max(3 if rules.double_cards == "any" else rules.double_cards + 1, *changes)
    pays_for_trios = any(None not in row.trio for row in rules.payouts)
    classes, class_of = hand_classes(most_cards, pays_for_trios)
    doubled = list(zip(*map(as_doubled, classes), strict=True))
    numbers = {Ending(22): BUSTED, RESCUED: RESCUE}

    def number(hand: Hand, split: bool, way: int) -> int:
        # `blackjack` has a Blackjack's payoff, so an ace and a ten here are those of a split.
        return numbers.setdefault(ending(rules, hand, split or is_blackjack(hand), way != STOOD), len(numbers))

    endings = [
        [[number(hand, split, way) for hand in hands] for way, hands in enumerate((classes, *doubled))]
        for split in EITHER
    ]

    def payoffs(split: bool) -> Payoffs:
        single = np.array([[_gain(rules, hand, dealer, split) for dealer in DEALER_ENDINGS] for hand in numbers])
        # Only a doubled hand is rescued, and it loses one of its two stakes.
        single[RESCUE] /= 2
        spared = [_gain(rules, hand, _BLACKJACK, split, doubled=True) for hand in numbers] - 2 * single[:, BLACKJACK]
        busted = single[BUSTED, BUST], single[BUSTED, BLACKJACK] - single[BUSTED, BUST], spared[BUSTED]
        return Payoffs(np.array(endings[split], dtype=np.uint8).take(class_of, axis=1), single, spared, busted)

    def masks(hands: list[Hand], split: bool = False, up: int = TEN) -> Bytes:
        box = rules.max_hands if split else 1
        by_class = [VERBS_IN.index(legal_moves(rules, hand, split, box, up)) for hand in hands]
        return np.array(by_class, dtype=np.uint8).take(class_of)

    def against_each(hand: Ending) -> tuple[float, float]:
        return _gain(rules, hand, _SEVENTEEN), _gain(rules, hand, _BLACKJACK)

    def escapes(hand: Ending) -> bool:
        return (rules.double_rescue or not hand.rescued) and not shares_one_stake(rules, hand)

    def rescuable(hand: Hand) -> int:
        return hand_total(rules, hand, doubled=True).points if may_rescue(rules, hand) else 0

    def trio_pays(start: Hand, suiting: str) -> float:
        return _gain(rules, ending(rules, (*start, 21 - sum(start)), suiting=suiting), _SEVENTEEN)

    shared_stake = _gain(rules, _SEVENTEEN, _BLACKJACK, split=True) - _gain(rules, _SEVENTEEN, _BLACKJACK)
    may_escape = shared_stake and not rules.hole_card and rules.max_hands > 1
    paired = {(value, value): legal_moves(rules, (value, value), split=True, hands=2) for value in VALUES}
    trios = np.array([[trio_pays(hand, suiting) for suiting in SHARED_SUITS.values()] for hand in TRIO_STARTS])
    return RuleTable(
        most_cards=most_cards,
        pays_for_trios=pays_for_trios,
        unsplit=(unsplit := payoffs(split=False)),
        split=payoffs(split=True),
        shared_stake=shared_stake,
        escapes=np.array([may_escape and escapes(hand) for hand in numbers], dtype=np.bool_),
        blackjack=against_each(ending(rules, (ACE, TEN))),
        surrender=against_each(_SEVENTEEN._replace(surrendered=True)),
        legal=np.array([masks(classes), masks(classes, up=ACE)]),
        # A sorted hand begins with its ace, if it has one, as only a split ace's should.
        legal_after_split=np.array([masks([hand[::-1] for hand in classes], split=True), masks(classes, split=True)]),
        legal_paired=paired,
        may_resplit=tuple("split" in verbs for verbs in paired.values()),
        rescuable=np.array([list(map(rescuable, hands)) for hands in doubled], dtype=np.uint8).take(class_of, axis=1),
        suit_bonus=trios - trios[:, :1],
        rescue=2 * float(unsplit.single[RESCUE, BUST]),
    )


def _gain(rules: CasinoRules, hand: Ending, dealer: Ending, split: bool = False, doubled: bool = False) -> float:
    """A `split` hand is settled as if another hand of its box had already lost the stake that they share."""
    # With a hole card, only a Blackjack is ever settled against the dealer's.
    if rules.hole_card and dealer.blackjack and not hand.blackjack:
        return 0.0 if split else -1.0
    stake = whole_stake(rules)
    return settle_hand(rules, hand, dealer, stake, stake * doubled, stake_taken=split)[0] / stake
