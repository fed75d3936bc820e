"""The shoe: shuffling, the cut card, and running out in mid-round."""

from collections import Counter
from collections.abc import Callable, Iterable

from twentyone.core.cards import VALUES, Card, format_cards, values_of


class Shoe:
    def __init__(self, full: tuple[Card, ...], penetration: int, shuffle: Callable[[list[Card]], object]) -> None:
        """`full` is every card of the shoe, and `penetration` the percentage of them in front of the cut card."""
        self.full, self.size, self.penetration, self.shuffle = full, len(full), penetration, shuffle
        self.load([], shuffle_due=True)

    def load(self, cards: list[Card], shuffle_due: bool) -> None:
        """`cards` are those still to come, the next one first."""
        self.cards, self.shuffle_due, self._text = cards, shuffle_due, ""
        self.counts = list(map(values_of(cards).count, VALUES))
        """How many cards of each value are to come, from the ace to the ten."""

    @property
    def text(self) -> str:
        """The cards still to come. They are written out once for each shuffle, and not for each card."""
        self._text = self._text or format_cards(self.cards)
        return self._text[len(self._text) + 1 - len("AS ") * len(self.cards) :]

    def begin_round(self, on_top: tuple[Card, ...] = ()) -> None:
        """Shuffle if the cut card has come, or if there are cards to put on top."""
        if self.shuffle_due or on_top:
            cards = list(self.full)
            for card in on_top:
                cards.remove(card)
            self.shuffle(cards)
            self.load([*on_top, *cards], shuffle_due=False)

    def refill(self, on_felt: Iterable[Card]) -> None:
        """Shuffle the discards, to finish a round that has emptied the shoe."""
        cards = list((Counter(self.full) - Counter(on_felt)).elements())
        self.shuffle(cards)
        self.load(cards, shuffle_due=True)

    def draw(self) -> Card:
        card = self.cards.pop(0)
        self.counts[card.value - 1] -= 1
        self.shuffle_due |= (self.size - len(self.cards)) * 100 > self.size * self.penetration
        return card
