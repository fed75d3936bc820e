"""How people write a counter's numbers: an index, a range of counts, a tag and a bet."""

import re
from functools import lru_cache
from typing import NamedTuple

from twentyone.games.casino.vocabulary.cards import parse_up_cards
from twentyone.games.casino.vocabulary.moves import (
    parse_move,
)
from twentyone.games.casino.vocabulary.spelling import LONGEST_MOVE

NUMBER = r"((?:[-+]|(?<![\w.])(?<!\d,))[0-9]{1,4})(?:\.0+)?(?![\ds]|[.,]\d)"
# Each way to bound a count, with whether it holds below its border, and what to add to the number to get that border.
BOUNDS = (
    (rf"(?:from|gte|>=|=>|≥|at(?: or |/)(?:above|over)|at least) ?{NUMBER}(?: up)?", False, 0),
    (rf"{NUMBER} ?(?:\+|(?:or|and|&) (?:more|up|above|over|higher|greater|better|plus))", False, 0),
    (rf"(?:>|gt|above|over|(?:more|greater|higher) than) ?{NUMBER}", False, 1),
    (rf"(?:<|lt|below|under|(?:less|lower) than) ?{NUMBER}", True, 0),
    (rf"(?:<=|lte|=<|≤|at(?: or |/)(?:below|under)|at most|up to) ?{NUMBER}", True, 1),
    (rf"{NUMBER} ?(?:-|(?:or|and|&) (?:less|down|below|under|lower|worse))", True, 1),
    (NUMBER, None, 0),
)
COUNT_WORDS = re.compile(r"\b(if|when|is|a|the|of|true|running|count|index)\b|\b[tr]c(?![a-z])|[@()]")
SIT_OUT = re.compile(r"(sit|wong)[ -]?out|no bet|(do not|don't) (bet|play)|watch")
AMOUNT = re.compile(
    r"(?:[$€£¥x×] ?)?(?:(\d{1,3}(?:,\d{3})+(?:\.\d\d)?)|(\d{1,9}(?:[.,]\d\d?)?)) ?[$€£¥x×]?"
    r"(?: ?(?:u|units?|chips?|base|table|min|minimum|bets?))*"
)
BOXES = r"(?:hands?|box(?:es)?|spots?)"
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven")
# A bare `50x2` is read like `2x50`, and so refused for its 50 boxes: it could as well be 50 units of 2.
_ON_BOXES = (
    rf"(?P<boxes>\d{{1,6}}) ?(?:{BOXES} ?(?:of|at|[@:,x×*])?|[x×*]) ?(?P<bet>.+?)(?: each)?",
    rf"(?P<bet>.+?)(?: each)?,? ?(?:[x×*]|on| |(?=\()) ?\(?(?:on )?(?P<boxes>\d) ?{BOXES}\)?(?: each)?",
)


class Bet(NamedTuple):
    chips: float
    """On each box."""
    boxes: int = 1


class Index(NamedTuple):
    """The counts from `border` up, or those `below` it. A bare number does not say which."""

    border: int
    below: bool | None


@lru_cache(maxsize=4096)
def split_index(text: str) -> tuple[str, Index | None]:
    """The other words of a text, and its index: `stand at TC 0+` gives `stand` and the counts from 0."""
    if len(text) > 2 * LONGEST_MOVE:
        return text, None
    text, index = " ".join(COUNT_WORDS.sub(" ", text.lower()).split()), None
    bounds = [(found, below, step) for pattern, below, step in BOUNDS if (found := re.search(pattern, text))]
    if bounds:
        found, below, step = max(bounds, key=lambda bound: len(bound[0][0]))
        text, index = f"{text[: found.start()]} {text[found.end() :]}", Index(int(found[1]) + step, below)
    return " ".join(re.sub(r"\bat\b|[:=]", " ", text).split()).strip(" ,."), index


def parse_index(text: str) -> Index | None:
    """`from 3`, `3+`, `TC >= 3`, `at -1 or less`, `below 0`, or a bare `+3`."""
    words, index = split_index(text)
    return None if words else index


def is_index(text: str) -> bool:
    """Whether a cell of a chart holds an index, alone or beside a move."""
    words, index = split_index(text)
    return index is not None and all(parse_move(part) for part in words.split("/") if part)


def is_direction(text: str) -> bool:
    """Whether a text such as `>=` or `at_most` says which side of an index is meant."""
    return text in ("+", "-") or bool((index := parse_index(f"{text.replace('_', ' ')} 0")) and index.below is not None)


def parse_counts(text: str) -> tuple[int | None, int | None] | None:
    """The least and the greatest count of `+2`, `1 to 3`, `4+` or `below 0`. An open end is None."""
    if re.fullmatch(r"\(\d+\)", text):  # Accountants mean a minus.
        return None
    text = " ".join(COUNT_WORDS.sub(" ", without_remark(text)).split())
    if span := re.fullmatch(r"([-+]?\d{1,3}) ?(?:to|-|\.\.+|~) ?([-+]?\d{1,3})", text):
        return min(int(span[1]), int(span[2])), max(int(span[1]), int(span[2]))
    if (index := parse_index(text)) is None:
        return None
    return (None, index.border - 1) if index.below else (index.border, index.border if index.below is None else None)


def without_remark(text: str) -> str:
    """`1 unit (the minimum)` gives `1 unit`. A bracket that holds a number may be a condition, so it stays."""
    return re.sub(r"(?<=\S) ?\(\D*\)$", "", text[:LONGEST_MOVE].lower())


def parse_bet(text: str) -> Bet | None:
    """`4`, `$1,000`, `2.5 units` or `8x`; `2x50` or `2 hands of 50`; or 0 chips for `sit out`."""
    text = in_digits(text[:LONGEST_MOVE].lower())
    for pattern in _ON_BOXES:
        if (found := re.fullmatch(pattern, without_remark(text))) and (chips := _chips(found["bet"])) is not None:
            return Bet(chips, int(found["boxes"]))
    return None if (chips := _chips(text)) is None else Bet(chips)


def in_digits(text: str) -> str:
    """`two hands` gives `2 hands`."""
    return re.sub(rf"\b({'|'.join(_NUMBER_WORDS)})(?= {BOXES}|$)", lambda n: str(_NUMBER_WORDS.index(n[1]) + 1), text)


def _chips(text: str) -> float | None:
    text = re.sub(r"^(?:table )?(?:max|min)[a-z ]*\((.*)\)$", r"\1", without_remark(text))
    if found := AMOUNT.fullmatch(text):
        return float(found[1].replace(",", "") if found[1] else found[2].replace(",", "."))
    return 0 if SIT_OUT.fullmatch(text) else None


def parse_tag(text: str) -> float | None:
    """`+1`, `-0.5`, `1,5` or `+½`."""
    text = re.sub("(?<!\\d)1[/\N{FRACTION SLASH}]2$", "0.5", without_remark(text).replace("1\N{FRACTION SLASH}2", ".5"))
    return float(text.replace(",", ".")) if re.fullmatch(r"[-+]?(\d\d?|\d{0,2}[.,]\d\d?)", text) else None


def parse_tagged_cards(text: str) -> tuple[int, ...]:
    """The cards of a line of tags, which may be named as a group, as in `Low cards (2-6)`."""
    parts = re.fullmatch(r"([^()]*)\((.*)\)", text[:LONGEST_MOVE])
    return parse_up_cards(text) or (parse_up_cards(parts[1]) or parse_up_cards(parts[2]) if parts else ())
