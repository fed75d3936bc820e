"""The plain chances that a reason quotes, from full decks less the cards that the seat holds or plays against."""

from collections import Counter
from collections.abc import Callable

from twentyone.coach.spots import CasinoSpot, Spot
from twentyone.core.cards import DECK, values_of


def next_card(spot: Spot, counts: Callable[[int], bool]) -> float:
    """The chance that an unseen card has a value that counts."""
    unseen = Counter(values_of(DECK) * spot.rules.decks)
    unseen.subtract([*spot.values, spot.up.value] if isinstance(spot, CasinoSpot) else spot.values)
    return sum(number for value, number in unseen.items() if counts(value)) / unseen.total()
