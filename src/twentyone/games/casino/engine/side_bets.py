"""Side bets: wagers on a box's first cards, settled as soon as the deal is over."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement

from twentyone.core.cards import DECK, Card, format_cards
from twentyone.core.errors import Refusal
from twentyone.core.options import Odds
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.text import Message, say


@dataclass(frozen=True, eq=False)
class SideBet:
    name: str
    """Its key in records, commands and texts."""
    title: str
    """Its name in `page.{title}` and in an analysis's `{title}_ev`."""
    key: str
    """What is pressed for it in the terminal."""
    cards: int
    """How many it looks at, of the box's first card, its second, and the dealer's up card."""
    outcome: Callable[..., str | None]
    """The winning hand that those cards make in any order, if any."""
    odds: Callable[[CasinoRules], dict[str, int]]
    """What each winning hand pays to 1. Empty where the bet is not offered."""
    examples: Mapping[str, str]
    """Cards that make each winning hand, for the rules card."""
    not_offered: str
    """The code of the refusal where `odds` is empty."""

    def require_offered(self, rules: CasinoRules) -> None:
        if not self.odds(rules):
            raise Refusal(self.not_offered, decks=rules.decks)

    @cached_property
    def winners(self) -> dict[tuple[Card, ...], str]:
        """Each set of a standard deck's cards that wins, with the hand that it makes."""
        sets = combinations_with_replacement(DECK, self.cards)
        return {cards: hand for cards in sets if (hand := self.outcome(*cards))}

    def value(self, rules: CasinoRules, removed: Sequence[Card] = ()) -> float | None:
        """The exact EV per unit wagered. None where the bet is not offered, or a removed card's suit is not known."""
        odds = self.odds(rules)
        if not odds or not all(card.suit for card in removed):
            return None
        ways = math.comb(len(rules.shoe_cards) - len(removed), self.cards)
        winning = _ways_to_win(self, rules.deck_cards, rules.decks, tuple(removed))
        return (sum(winning[hand] * (pays + 1) for hand, pays in odds.items()) - ways) / ways

    def settle(self, rules: CasinoRules, cards: Sequence[Card], wager: int) -> tuple[int, Message]:
        """The player's gain, and the reason."""
        seen = cards[: self.cards]
        if not all(card.suit for card in seen):
            raise Refusal(f"refusal.casino.{self.name}_suits", cards=format_cards(seen))
        outcome = self.outcome(*seen)
        if outcome is None:
            return -wager, say(f"reason.{self.name}.none")
        pays = self.odds(rules)[outcome]
        return wager * pays, say(f"reason.{self.name}.{outcome}", pays=pays)


@lru_cache(maxsize=64)
def _ways_to_win(bet: SideBet, deck: tuple[Card, ...], decks: int, removed: tuple[Card, ...]) -> Counter[str]:
    left, ways = Counter(deck * decks) - Counter(removed), Counter[str]()
    for cards, hand in bet.winners.items():
        ways[hand] += math.prod(math.comb(left[card], cards.count(card)) for card in set(cards))
    return ways


def _pair(first: Card, second: Card) -> str | None:
    if first.rank != second.rank:
        return None
    if first.suit == second.suit:
        return "perfect"
    return "coloured" if first.red == second.red else "mixed"


def _pair_odds(rules: CasinoRules) -> dict[str, int]:
    coloured = {4: 15, 5: 14, 6: 13, 7: 12, 8: 12}.get(rules.decks)
    if not coloured:
        return {}
    return dict(zip(("perfect", "coloured", "mixed"), Odds.split(rules.pairs_pay) or (25, coloured, 6), strict=True))


PAIRS = SideBet(
    name="pairs",
    title="perfect_pairs",
    key="p",
    cards=2,
    outcome=_pair,
    odds=_pair_odds,
    examples={"perfect": "8S 8S", "coloured": "8H 8D", "mixed": "8C 8H"},
    not_offered="refusal.casino.pairs_decks",
)


_POKER_HANDS = {
    "suited_trips": "9H 9H 9H",
    "straight_flush": "7S 8S 9S",
    "trips": "9H 9S 9D",
    "straight": "QC KH AS",
    "flush": "2D 7D JD",
}
_STRAIGHTS = {frozenset(ranks) for ranks in zip("A23456789TJQ", "23456789TJQK", "3456789TJQKA", strict=True)}


def _poker_hand(*cards: Card) -> str | None:
    ranks, suited = {card.rank for card in cards}, len({card.suit for card in cards}) == 1
    if len(ranks) == 1:
        return "suited_trips" if suited else "trips"
    if ranks in _STRAIGHTS:
        return "straight_flush" if suited else "straight"
    return "flush" if suited else None


PLUS_THREE = SideBet(
    name="plus_three",
    title="plus_three",
    key="w",
    cards=3,
    outcome=_poker_hand,
    odds=lambda rules: dict(zip(_POKER_HANDS, Odds.split(rules.plus_three_pays), strict=False)),
    examples=_POKER_HANDS,
    not_offered="refusal.casino.no_plus_three",
)

SIDE_BETS = {bet.name: bet for bet in (PAIRS, PLUS_THREE)}
NO_SIDE_BETS = dict.fromkeys(SIDE_BETS, 0)
