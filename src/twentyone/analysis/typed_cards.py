"""Cards in a question, which people spell more freely than a record may: A7, 10-6, ace king."""

import re
import unicodedata

from twentyone.core.errors import InputError, quote

_NAMES = {"ACE": "A", "KING": "K", "QUEEN": "Q", "JACK": "J", "TEN": "T"}
_CARD = "(?:10|[2-9TJQKA])[SHDC♠♥♦♣♤♡♢♧]?[\ufe0e\ufe0f]?"
_TOTAL = re.compile(r"\s*(?:(?:hard|soft)\s*[0-9]{1,2}|1[1-9]|2[01])\s*", re.IGNORECASE)


def spaced(text: str) -> str:
    """The same cards with spaces between them. What is not cards is left for `parse_cards` to refuse."""
    # A Chinese keyboard types full-width letters and digits.
    words = re.findall(r"[^\s,;、+/&–-]+", unicodedata.normalize("NFKC", text))
    return " ".join(map(_cards_in, words))


def spaced_hand(text: str) -> str:
    if _TOTAL.fullmatch(text):
        raise InputError(f'"{quote(text)}" is a total, and advice goes by the exact cards; give them, as --hand "10 6"')
    return spaced(text)


def _cards_in(word: str) -> str:
    upper = _NAMES.get(word.upper(), word.upper())
    cards = re.findall(_CARD, upper)
    return " ".join(cards) if "".join(cards) == upper else word
