"""The errors that bad input raises."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches
from functools import partial

from twentyone.text import Message, Param, say

QUOTE_LENGTH = 40


class InputError(ValueError):
    """Something that a person gave cannot be used. The text names the cause and the fix."""


class Refusal(InputError):
    """An `InputError` that can reach a phone, so its text comes from the catalogue, in any language."""

    def __init__(self, code: str, /, **params: Param) -> None:
        super().__init__(code)
        self.code = code
        self.message = Message(code, params)

    def __str__(self) -> str:
        return str(self.message)

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Refusal, self.code, **self.message.params), ()


def refuse_if(reason: Message | None) -> None:
    if reason is not None:
        raise Refusal(reason.code, **reason.params)


def require(holds: object, fault: str) -> None:
    if not holds:
        raise InputError(fault)


def printable(text: str) -> str:
    """People's text with control characters spelled out, so that it cannot steer a terminal."""
    joiners = "\u200c\u200d"
    return "".join(c if c.isprintable() or c in joiners else ascii(c)[1:-1] for c in text)


def quote(value: object) -> str:
    """People's input, short and safe enough to repeat in a message."""
    try:
        text = str(value).lower() if isinstance(value, bool) else "null" if value is None else str(value)
    except (ValueError, RecursionError):  # Python will not print an enormous number or a very deep list.
        return "…"
    return printable(text[:QUOTE_LENGTH]) + ("…" if len(text) > QUOTE_LENGTH else "")


def suggest(word: str, known: Iterable[str]) -> Message:
    """Suggest the known name that `word` is a typo of, or else list all the known names."""
    names, typed = list(known), word[:QUOTE_LENGTH].lower()
    nearest = get_close_matches(typed, [name for name in names if _is_slip(typed, name.lower())], n=1, cutoff=0)
    return say("mend.nearest", name=nearest[0]) if nearest else say("mend.choices", names=names)


def _is_slip(typed: str, name: str) -> bool:
    """Whether `typed` is a typo of `name`. Another word or number is not: `hi-opt-i` is no typo of `hi-opt-ii`."""
    words, meant = (re.findall(r"[^\W_]+", text) for text in (typed, name))
    if "".join(words) == "".join(meant):
        return True
    return len(words) == len(meant) and all(map(_is_misspelt, words, meant))


def _is_misspelt(word: str, meant: str) -> bool:
    if word.isdecimal() or meant.isdecimal():
        return word == meant
    close = abs(len(word) - len(meant)) <= 1 and SequenceMatcher(None, word, meant).ratio() >= 0.75
    return sorted(word) == sorted(meant) or (close and len(meant) > 2)
