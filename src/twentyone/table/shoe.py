"""The shoe: shuffling, the cut card, and running out."""

from collections import Counter

from twentyone.core.cards import DECK, Card, format_cards, parse_cards
from twentyone.records import games
from twentyone.table import lesson
from twentyone.table.evening import Evening


def prepare(evening: Evening) -> None:
    """Ban-Luck shuffles before every round; blackjack only once the cut card has come."""
    state = evening.state
    stacked = lesson.current(evening)
    if evening.banked or state.shuffle_due or stacked:
        _load(evening, list(DECK * evening.setup.rules.decks), on_top=parse_cards(stacked.cards if stacked else ""))
        state.shuffle_due = False


def draw(evening: Evening, live: games.State) -> Card | None:
    """The next card, or None if every card is on the felt."""
    state = evening.state
    if not state.shoe:
        discards = Counter(DECK * evening.setup.rules.decks) - Counter(games.record_of(live).cards)
        _load(evening, list(discards.elements()))
        state.shuffle_due = True
        if not state.shoe:
            return None
        evening.announce("discards")
    card, _, state.shoe = state.shoe.partition(" ")
    if evening.setup.settings.past_cut_card(full_size(evening), cards_left(evening)):
        state.shuffle_due = True
    return parse_cards(card)[0]


def full_size(evening: Evening) -> int:
    return len(DECK) * evening.setup.rules.decks


def cards_left(evening: Evening) -> int:
    shoe = evening.state.shoe
    return shoe.count(" ") + 1 if shoe else 0


def _load(evening: Evening, cards: list[Card], on_top: tuple[Card, ...] = ()) -> None:
    for card in on_top:
        cards.remove(card)
    evening.rng.shuffle(cards)
    evening.state.shoe = format_cards([*on_top, *cards])
