"""A shoe that lasts from round to round, shuffled by an environment's own generator."""

from collections import Counter

import numpy as np

from twentyone.core.cards import DECK, TEN, Card
from twentyone.table.settings import Settings


class Shoe:
    def __init__(self, decks: int, settings: Settings, rng: np.random.Generator) -> None:
        self._full, self._settings, self.rng = DECK * decks, settings, rng
        self._on_felt: list[Card] = []
        self._load(self._full)
        self._cut_card_seen = False

    def begin_round(self) -> None:
        self._on_felt.clear()
        if self._cut_card_seen:
            self._load(self._full)
            self._cut_card_seen = False

    def draw(self) -> Card:
        if not self._cards:
            self._load(tuple((Counter(self._full) - Counter(self._on_felt)).elements()))
            self._cut_card_seen = True
        card = self._cards.pop()
        self._on_felt.append(card)
        self.left[card.value - 1] -= 1
        self._cut_card_seen |= self._settings.past_cut_card(len(self._full), len(self._cards))
        return card

    def _load(self, cards: tuple[Card, ...]) -> None:
        self._cards = list(cards)
        self.rng.shuffle(self._cards)
        self.left = np.bincount([card.value - 1 for card in cards], minlength=TEN)
        """How many cards of each value are to come."""
