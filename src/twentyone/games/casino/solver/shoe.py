"""A shoe's composition: the value of insurance, which depends on nothing else, and whether it can run out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TypeAlias

from twentyone.core.cards import ACE, TEN, VALUES, Card, values_of
from twentyone.core.errors import InputError
from twentyone.core.options import Rules
from twentyone.games.casino.engine.hand import contests, dealer_draws, is_blackjack
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.engine.settlement import settle_insurance
from twentyone.games.casino.solver.hands import Hand, legal_moves

Composition: TypeAlias = tuple[int, ...]
"""How many cards there are of each value, from the ace to the ten."""

_INSURANCE = tuple(settle_insurance((ACE, value), 1)[0] for value in VALUES)
# The highest total on which each side may still draw, with every ace as 1.
_PLAYER_DRAWS, _DEALER_DRAWS = 20, 16


def shoe_of(rules: Rules, removed: Iterable[Card] = ()) -> Composition:
    deck, gone = values_of(rules.deck_cards), Counter(values_of(removed))
    return tuple(rules.decks * deck.count(value) - gone[value] for value in VALUES)


def without(shoe: Composition, *values: int) -> Composition:
    left = list(shoe)
    for value in values:
        left[value - 1] -= 1
    return tuple(left)


def insurance_value(shoe: Composition) -> float:
    """The EV per unit insured. The dealer's ace is already out of this shoe."""
    return sum(count * gain for count, gain in zip(shoe, _INSURANCE, strict=True)) / sum(shoe)


def check_shoe_size(
    rules: CasinoRules, shoe: Composition, hand: Hand = (), dealer: Hand = (), doubled: bool = False
) -> None:
    if can_run_out(rules, shoe, hand, dealer, doubled):
        left = {0: "no card is left", 1: "1 card is left"}.get(sum(shoe), f"{sum(shoe)} cards are left")
        raise InputError(f"the shoe is too short: {left}, and a round could need more; remove fewer cards")


def can_run_out(
    rules: CasinoRules, shoe: Composition, hand: Hand = (), dealer: Hand = (), doubled: bool = False
) -> bool:
    """Whether any legal play could need a card from an empty shoe.

    The round starts afresh, or from `hand` and the `dealer`'s up card, which are already out of the shoe. A shoe with
    more points than a round can use is cleared at once, so only one of a couple of dozen cards is searched.
    """
    if _points(shoe) > rules.max_hands * (_PLAYER_DRAWS + TEN) + 21:
        return False
    if len(dealer) < 1 + rules.hole_card:
        after = (can_run_out(rules, left, hand, (*dealer, card), doubled) for card, left in _draws(shoe))
        return not any(shoe) or any(after)
    if is_blackjack(dealer):
        return len(hand) + sum(shoe) < 2
    return _runs_out_in_play(rules, shoe, hand, dealer, doubled)


def _runs_out_in_play(rules: CasinoRules, shoe: Composition, dealt: Hand, shown: Hand, is_doubled: bool) -> bool:
    dealer_room = max(_DEALER_DRAWS - sum(shown), 0)
    always_draws = dealer_draws(rules, shown, False)

    @cache
    def in_play(
        shoe: Composition, hand: Hand, hands: int, waiting: int, contested: bool, doubled: bool = False
    ) -> bool:
        """Depth-first search from `hand`, in a box of `hands`.

        `waiting` split hands have no second card yet. `contested` is whether a finished hand makes the dealer play.
        """
        legal = ("stand",) if doubled else legal_moves(rules, hand, hands > 1, hands) if len(hand) > 1 else ("hit",)
        if hand and "hit" in legal and "split" not in legal:
            splits = min(rules.max_hands - hands, shoe[hand[0] - 1]) if waiting or len(hand) == 1 else 0
            over, last = _points_left_over(shoe, hand, waiting, splits)
            # Unless a hand stops short of its last card, all are bust and the dealer does not play.
            if over + (0 if contested else last - 1) > dealer_room and not (always_draws and over <= 0):
                return False
        if "split" in legal and in_play(shoe, hand[:1], hands + 1, waiting + 1, contested):
            return True
        if "hit" in legal:
            longer = [(left, (*hand[:1], *sorted((*hand[1:], card)))) for card, left in _draws(shoe)]
            if not any(shoe) or any(in_play(left, drawn, hands, waiting, contested) for left, drawn in longer):
                return True
            # A double is a hit and a stand, except that it may end under the table's minimum, or short of a soft 21.
            differs = "double" in legal and (rules.player_minimum or rules.doubled_aces_count_one)
            doubles = _draws(shoe) if differs else ()
            if any(in_play(left, (*hand, card), hands, waiting, contested, True) for card, left in doubles):
                return True
        if "stand" not in legal:
            return False
        contested |= contests(rules, hand, hands > 1, doubled=doubled)
        if waiting:
            return in_play(shoe, hand[:1], hands, waiting - 1, contested)
        return _dealer_runs_out(rules, shoe, shown, contested)

    return in_play(shoe, dealt, 1, 0, False, is_doubled)


def _points_left_over(shoe: Composition, hand: Hand, waiting: int, splits: int) -> tuple[int, int]:
    """Bounds that prune the search: the fewest points that the box can leave in the shoe, and its lowest bust card.

    At best each hand fills up to the most on which it may draw, and then busts with one of the highest cards.
    """
    hands, left = 1 + waiting + splits, without(shoe, *hand[:1] * splits)
    cards = [value for value in reversed(VALUES) for _ in range(left[value - 1])] + [0] * hands
    room = hands * _PLAYER_DRAWS - sum(hand) - (hands - 1) * hand[0]
    return sum(cards[hands:]) - room, cards[hands - 1]


def _dealer_runs_out(rules: CasinoRules, shoe: Composition, dealer: Hand, contested: bool) -> bool:
    if not dealer_draws(rules, dealer, contested) or _points(shoe) + sum(dealer) > _DEALER_DRAWS:
        return False
    after = (_dealer_runs_out(rules, left, (*dealer, card), contested) for card, left in _draws(shoe))
    return not any(shoe) or any(after)


def _draws(shoe: Composition) -> Iterator[tuple[int, Composition]]:
    return ((value, without(shoe, value)) for value in VALUES if shoe[value - 1])


def _points(shoe: Composition) -> int:
    return sum(value * count for value, count in zip(VALUES, shoe, strict=True))
