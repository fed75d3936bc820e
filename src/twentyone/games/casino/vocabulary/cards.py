"""How people write the dealer's card, or several: `T`, `2-6`, `9, 10 or A`."""

import re
from functools import lru_cache

from twentyone.core.cards import RANK_NAMES, Card, parse_cards, rank_of
from twentyone.core.errors import InputError
from twentyone.games.casino.vocabulary.spelling import LONGEST_LABEL, normalize
from twentyone.games.casino.wording import UP_CARDS

ANY = re.compile(r"\*|(any|all|every|each)(thing|( (dealer'?s?|up))* ?(card|hand)s?)?", re.IGNORECASE)
CARDS = (
    {name: min(rank, 10) for rank, name in enumerate(RANK_NAMES, 1)}
    | {str(value): value for value in UP_CARDS}
    | {"a": 1, "11": 1, "t": 10, "j": 10, "q": 10, "k": 10, "face": 10, "picture": 10}
)
CARD = r"(10|11|[1-9atjqk])"


@lru_cache(maxsize=4096)
def parse_up_cards(text: str) -> tuple[int, ...]:
    """The dealer's cards that a text names, as `T`, `2-6`, `9, 10 or A` or `any` does; none if it is no such text."""
    if len(text) > LONGEST_LABEL:
        return ()
    text = re.sub(r"^(dealer('?s)?|shows|up|card|vs?\.?|an? (?=ace|\d|ten)|d(?=\w{1,2}$)|[ _:])+", "", text.lower())
    if ANY.fullmatch(text):
        return UP_CARDS
    text = re.sub(rf"\b({'|'.join(RANK_NAMES)}|face|picture)(e?s| cards?)\b", r"\1", text)
    text = re.sub(r"\.0$|(?<=\w)'?s$", "", text)
    text = re.sub(r"^([7-9]|10|t) ?(\+|(or|and) (more|up|above|higher))$", r"\1-a", text)
    text = re.sub(r" ?(-|\.\.+|~| to | through | thru ) ?", "-", re.sub(r"^([3-6]) or (less|lower)$", r"2-\1", text))
    cards: list[int] = []
    for part in re.findall(r"[^\s/,()&]+", re.sub(r"\b(or|and)\b|(?<=[tjqk0])(?=[jqk])", " ", text)):
        words = part.split("-")
        if not all(word in CARDS for word in words):
            return ()
        named = [CARDS[word] for word in words]
        if len(named) == 2:
            named = list(UP_CARDS[UP_CARDS.index(named[0]) : UP_CARDS.index(named[1]) + 1])
        if not named:
            return ()
        cards += named
    return tuple(dict.fromkeys(cards))


def typed_up_card(text: str) -> Card:
    """The one card that the dealer shows, with its suit if it has one."""
    try:
        cards = parse_cards(text)
    except InputError:
        if not (cards := tuple(Card(rank_of(value)) for value in parse_up_cards(normalize(text).strip()))):
            raise
    if len(cards) != 1:
        raise InputError("advice needs the one card that the dealer shows; give it as `up=9`")
    return cards[0]
