"""How people write a hand against a card, or insurance, in a sentence: `Stand 16 vs 10 at 0`."""

import re
from functools import lru_cache
from typing import NamedTuple

from twentyone.games.casino.vocabulary.cards import ANY, parse_up_cards
from twentyone.games.casino.vocabulary.counts import split_index
from twentyone.games.casino.vocabulary.hands import parse_label
from twentyone.games.casino.vocabulary.spelling import LONGEST_MOVE, VERSUS

INSURANCE = re.compile(r"\b(insurance|insure|ins|assurance|seguro|versicherung|assicurazione)\b\.?|保[险險]", re.I)


class Situation(NamedTuple):
    """A hand against a card, or insurance, as a line names it."""

    hand: str
    dealer: str
    words: str
    """The rest of the line."""


def has_index(play: str) -> bool:
    """Whether a sentence gives a count, as `Insurance pays 2 to 1` does not."""
    words = found.words if (found := split_situation(play)) else ""
    marked = re.search(r"(?i)[-+<>≤≥] ?\d|\d ?[-+]|\b([tr]c|count|index|at|from|below|above)\b", words)
    return bool(marked and (split_index(words)[1] or re.search(r"(?i)\b[tr]c\b", words)))


def is_hand(text: str) -> bool:
    return bool(parse_label(text) or ANY.fullmatch(text) or INSURANCE.fullmatch(text))


@lru_cache(maxsize=4096)
def split_situation(text: str) -> Situation | None:
    """The parts of `Stand 16 vs 10 at 0` or `insurance from 3`. The hand is for the caller to check."""
    if len(text) > 2 * LONGEST_MOVE:
        return None
    left, *right = VERSUS.split(text, maxsplit=1)
    if not right:
        found = INSURANCE.search(text)
        return found and Situation(found[0], "", f"{text[: found.start()]} {text[found.end() :]}".strip())
    # The hand and the dealer's cards may each be several words, and `Split 10s` is a move and a hand.
    starts = [gap.end() for gap in re.finditer(r"^(?!split |surrender )|(?<!,) ", left.lower())]
    start = next((place for place in starts if is_hand(left[place:])), 0)
    ends = [gap.start() for gap in re.finditer(r"[ :,;]|\.?$", re.split(r"\(| [-+]\d", right[0])[0])]
    end = next((place for place in reversed(ends) if parse_up_cards(right[0][:place])), None)
    return Situation(left[start:], right[0][:end].strip(), f"{left[:start]} {right[0][end:]}".strip()) if end else None
