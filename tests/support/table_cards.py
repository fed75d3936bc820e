"""Stacked cards for a table: give a `StackedCards` to `World` as its `rng`."""

import random
from collections import deque

from twentyone.core.cards import parse_cards


class StackedCards(random.Random):
    """Each shuffle brings the next given list of cards, such as "AS 8 TD", to the front.

    A card without a suit is any card of that rank. The rest of the shoe, and every shuffle after the last list,
    is in a seeded random order. Ban-Luck shuffles for every round; blackjack only at the cut card.
    """

    def __new__(cls, *_, **__):
        return super().__new__(cls)

    def __init__(self, *shuffles, seed=0):
        super().__init__(seed)
        self.shuffles = deque(shuffles)

    def stack(self, *shuffles):
        self.shuffles.extend(shuffles)

    def shuffle(self, cards):
        super().shuffle(cards)
        front = list(parse_cards(self.shuffles.popleft())) if self.shuffles else []
        # Named suits first, so that a bare rank cannot take a card that is asked for later.
        for place, wanted in sorted(enumerate(front), key=lambda each: not each[1].suit):
            found = next((card for card in cards if card.rank == wanted.rank and wanted.suit in ("", card.suit)), None)
            if found is None:
                raise LookupError(f"the cards being shuffled hold no further {wanted}")
            cards.remove(found)
            front[place] = found
        cards[:0] = front
