"""How people write a hand or a range of hands, and the title of a chart's part: `A,7`, `13-16`, `Soft totals`."""

import re
from functools import lru_cache
from typing import NamedTuple

from twentyone.core.cards import RANK_NAMES, Card, parse_cards, rank_of
from twentyone.core.errors import InputError, quote
from twentyone.games.casino.engine.hand import completing_value
from twentyone.games.casino.engine.payouts import MIXED, SPADES, SUITED
from twentyone.games.casino.vocabulary.cards import CARD, CARDS
from twentyone.games.casino.vocabulary.spelling import LONGEST_LABEL, LONGEST_MOVE, normalize
from twentyone.games.casino.wording import UP_CARDS

KINDS = {
    word: kind
    for kind, words in {
        "hard": "hard hards",
        "soft": "soft softs",
        "pair": "pair pairs paired split splits splitting",
        "surrender": "surrender surrenders surrendering",
        "doubled": "doubled rescue rescues",
    }.items()
    for word in words.split()
}
PREFIXES = {"h": "hard", "n": "hard", "s": "s", "p": "pair"} | KINDS
HEADING_FILLER = re.compile(
    r"(basic|blackjack|card|chart|count|dealer|decision|hand|player|sheet|sum|table|total|up|upcard|value)s?"
    r"|early|for|late|of|s|strategy|the|v|vs|your"
)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
EVERY = {"hard": tuple(range(4, 22)), "soft": tuple(range(13, 22)), "pair": UP_CARDS}
# As in `hard 15 (4+ cards)` and `15, 4 or more cards`.
WITH_CARDS = re.compile(
    r"(.+?)(?:[ ,:(]+|,? (?:with|of) )([2-9])(?: ?\+| or more)?[ ,-]?cards?(?: ?\+| or more)?\)?", re.IGNORECASE
)
SUITS_SAID = {
    MIXED: "bonus|any suits?|mixed(?: suits)?|two suits|unsuited|off.?suit",
    SUITED: "suited|(?:one|same) suit",
    SPADES: "spade[sd]?|♠",
}


class Label(NamedTuple):
    kind: str | None
    """One of `KINDS`, or `bonus`. The rest of the file must settle `None` (a bare number) and `s` (soft or split)."""
    numbers: tuple[int, ...]
    """Totals, or for a pair its card, or for a bonus its two cards as digits."""
    cards: int = 2
    """The fewest cards that the hands have."""
    suiting: str = MIXED


def typed_hand(text: str) -> tuple[Card, ...]:
    """A hand's cards, or a label that leaves no doubt of them, such as `pair of 8s`."""
    try:
        cards = parse_cards(text)
    except InputError:
        if parse_label(normalize(text)) is None:
            raise
        cards = ()
    # A lone `8s` is no hand as the eight of spades, so it is the pair; a lone `K` stays one card.
    if len(cards) > 1 or (cards and not cards[0].suit) or (label := parse_label(normalize(text))) is None:
        return cards
    if label.kind == "bonus":
        suits = {MIXED: "SH", SUITED: "HH", SPADES: "SS"}[label.suiting]
        return tuple(map(Card, str(label.numbers[0]), suits))
    if label.kind == "pair" and len(label.numbers) == 1 and label.numbers[0] in (*UP_CARDS, 11):
        return (Card(rank_of(CARDS[str(label.numbers[0])])),) * 2
    if cards:
        return cards
    if label.kind == "soft" and len(label.numbers) == 1 and (two := re.fullmatch(r"\D*a\W?([2-9])", text.lower())):
        return Card("A"), Card(two[1])
    what = "a total" if len(label.numbers) == 1 else "more than one hand"
    raise InputError(f'"{quote(text)}" is {what}, and advice goes by the exact cards; give them, as `hand="10 6"`')


def parse_heading(text: str) -> str | None:
    """The part of a chart that a title such as `Soft totals` opens. `Dealer hits soft 17` opens none."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[: 2 * LONGEST_LABEL]).lower()
    text = re.sub(r"^\W*(table )?[\d.]+|\(.*", "", text)
    text = re.sub(r"double\W(down\W)?(rescue|surrender)|after (a double|doubling)", "doubled", text)
    if re.match(r"\W*(hard|soft|pairs)", text):
        text = re.sub(r"(totals|hands|pairs)( ?:| -|,| with).*", r"\1", text)
    kinds = {KINDS.get(word) for word in re.findall(r"[^\W_]+", text) if not HEADING_FILLER.fullmatch(word)}
    return kinds.pop() if len(kinds) == 1 else None


def parse_title(text: str) -> str | None:
    """As `parse_heading`, for a table of plays too: the Fab 4 are surrenders."""
    is_fab_four = re.search(r"(?i)\bfab(ulous)?\W?(4|four)", text[:LONGEST_MOVE]) and "18" not in text
    return "surrender" if is_fab_four else parse_heading(text)


@lru_cache(maxsize=4096)
def parse_label(text: str) -> Label | None:
    """The hands that a row's label names; `None` if it names none, or could be read two ways."""
    if len(text) > LONGEST_LABEL:
        return None
    if counted := WITH_CARDS.fullmatch(text):
        label = parse_label(counted[1])
        takes_cards = label and label.kind not in ("pair", "bonus", "doubled") and label.cards == 2
        return label._replace(cards=int(counted[2])) if label and takes_cards else None
    if label := _with_suits(text.lower()):
        return label
    if every := re.fullmatch(r"(?:any|all|every) (hard|soft|pair)s?(?: (?:hand|total)s?)?", text.lower()):
        return Label(every[1], EVERY[every[1]])
    text = _plain(text)
    if aside := re.fullmatch(r"(.+?) ?\((.+)\)", text):
        return _with_aside(aside[1], aside[2])
    text = text.strip("()")
    if text in ("bj", "blackjack", "natural", "bust"):
        return Label("hard", ())
    if label := _hands(text):
        return label
    words = "|".join(sorted(PREFIXES, key=len, reverse=True))
    if marked := re.fullmatch(rf"({words})[ ,:-]*(.+)", text):
        # `H5-H8` repeats its prefix.
        return _of_kind(PREFIXES[marked[1]], re.sub(rf"(?<=[/-]){marked[1]} ?", "", marked[2]))
    if marked := re.fullmatch(rf"(.+?)[ ,-]*({words})", text):
        return _of_kind(PREFIXES[marked[2]], marked[1])
    return None


def _with_suits(text: str) -> Label | None:
    """Two cards that start a 6-7-8 or 7-7-7: `6-8 any suits`, `suited 7,7` or `bonus 7-8 (spades)`."""
    if not (found := re.fullmatch(r"(\D*)([678])[ ,+-]?([678])(\D*)", text)):
        return None
    low, high = sorted([int(found[2]), int(found[3])])
    said = " ".join(re.sub(r"[_,()]|\b(of|in)\b", " ", f"{found[1]} {found[4]}").split())
    suiting = next((name for name, words in SUITS_SAID.items() if re.fullmatch(f"(bonus )?({words})", said)), None)
    if suiting is None or not completing_value((low, high)):
        return None
    return Label("pair", (low,)) if (low, suiting) == (high, MIXED) else Label("bonus", (10 * low + high,), 2, suiting)


def _plain(text: str) -> str:
    text = re.sub(r"[_\[\]']", lambda mark: "" if mark[0] == "'" else " ", text.lower()).strip(" :*†‡")
    text = re.sub(r"\.0$|\b(totals?|hands?|of|player|any)\b|^a (?=pair|hard|soft)", "", text)
    text = re.sub(rf"\b({'|'.join(RANK_NAMES)})(e?s)?\b", _card_sign, text)
    text = re.sub(r"(?<=\w) (to|through|thru) |\.\.+|~", "-", text)
    # A spreadsheet turns `5-8` into a date.
    if date := re.fullmatch(rf"(\d\d?)?-?({'|'.join(MONTHS)})-?(\d\d?)?", text):
        text = undated(MONTHS.index(date[2]) + 1, int(date[1] or date[3] or 0))
    return re.sub(r" ?([,/+&-]) ?", r"\1", " ".join(text.split())).strip(" ,")


def undated(month: int, day_or_year: int) -> str:
    """The label that a spreadsheet took for a date: a range such as `5-8`, or a soft hand's two totals, `4/14`."""
    low, high = sorted([month, day_or_year])
    return f"{low}/{high}" if high - low == 10 else f"{low}-{high}"


def _card_sign(name: re.Match[str]) -> str:
    return "a23456789tjqk"[RANK_NAMES.index(name[1])] + ("s" if name[2] else "")


def _with_aside(main: str, aside: str) -> Label | None:
    """`13 (A,2)`, `A,2 (13)`, `18 (soft)` and `16 (not 8,8)`."""
    if aside in PREFIXES:
        return parse_label(f"{aside} {main}")
    outer, inner = parse_label(main), parse_label(aside)
    if re.match("no|exc", aside):
        return outer
    if outer is None or inner is None:
        return None
    if outer.kind is None:
        outer, inner = inner, outer
    totals = tuple(12 if n == 1 else 2 * n for n in outer.numbers) if outer.kind == "pair" else outer.numbers
    return outer if inner.numbers in (totals, outer.numbers) else None


def _of_kind(kind: str, text: str) -> Label | None:
    label = _hands(text)
    if label is None or label.kind is None or (kind == "s" and len(text) == 1):
        return label and Label(kind, label.numbers)
    return label if kind in (label.kind, "s") else None


def _hands(text: str) -> Label | None:
    """One hand, a range of them or a list."""
    if label := _hand(text) or _open_range(text) or _range(text):
        return label
    for separator in ("/|&| or | and ", ",| "):
        parts = [_hand(part) or _range(part) for part in re.split(separator, text)]
        labels = [part for part in parts if part]
        numbers = tuple(number for label in labels for number in label.numbers)
        if len(labels) == len(parts) and len({label.kind for label in labels}) == 1:
            # `5,6` may be two totals or two cards, and `10,4,2` is three cards.
            could_be_cards = labels[0].kind is None and max(numbers) <= 11
            in_a_row = len(numbers) > 2 and numbers == tuple(range(numbers[0], numbers[-1] + 1))
            return Label(labels[0].kind, numbers) if in_a_row or not could_be_cards else None
    return None


def _hand(text: str) -> Label | None:
    if re.fullmatch(r"\d\d?", text) and (int(text) <= 32 or text[0] != text[1]):
        return Label(None, (int(text),)) if int(text) <= 32 else None
    if one := re.fullmatch(rf"([atjqk])|{CARD}s", text):
        return Label("pair", (CARDS[one[1] or one[2]],))
    if total := re.fullmatch(r"a(1[2-9]|2[01])", text):
        return Label("soft", (int(total[1]),))
    # The two totals of a soft hand, as in `4/14`.
    if (both := re.fullmatch(r"(\d\d?)(?:[/,]| or )(\d\d?)", text)) and abs(int(both[1]) - int(both[2])) == 10:
        high = max(int(both[1]), int(both[2]))
        return Label("soft", (high,)) if 12 <= high <= 21 else None
    if two := re.fullmatch(rf"{CARD}[ ,.:/+&-]?{CARD}", text):
        low, high = sorted([CARDS[two[1]], CARDS[two[2]]])
        if low == high and {two[1], two[2]} != {"1", "11"}:
            return Label("pair", (low,))
        if "a" in two.groups():
            return Label("soft", (11 + high,))
    return None


def _open_range(text: str) -> Label | None:
    forms = [
        (r"(.+?) ?(?:\+|(?:or |and |&)?(?:more|up|above|over|higher|greater|plus))|(?:>=|≥) ?(.+)", 0, True),
        (r"(?:>|over|above|more than) ?(.+)", 1, True),
        (r"(.+?) ?(?:-|(?:or |and |&)?(?:less|under|below|lower|fewer))|(?:<=|≤|up-) ?(.+)", 0, False),
        (r"(?:<|under|below|less than) ?(.+)", -1, False),
    ]
    for pattern, step, upward in forms:
        found = re.fullmatch(pattern, text)
        label = found and _hand(found[found.lastindex or 1])
        if label and label.kind != "pair":
            edge = label.numbers[0] + step
            lowest = 13 if label.kind == "soft" else 4
            return Label(label.kind, tuple(range(edge, 22) if upward else range(lowest, edge + 1)))
    return None


def _range(text: str) -> Label | None:
    for dash in re.finditer("-", text):
        start, end = _hand(text[: dash.start()]), _hand(text[dash.end() :])
        if start and start.kind == "soft" and (end is None or end.kind != "soft"):
            end = _hand("a" + text[dash.end() :])
        if start and end and end.kind == "pair" and start == Label(None, (22,)):
            start = Label("pair", (2,))
        if start and end and start.kind == end.kind:
            first, last = start.numbers[0], end.numbers[0]
            # `10-6` is more likely two cards than five totals.
            if start.kind is None and last < first and first in (9, 10):
                return None
            if start.kind == "pair":
                low, high = sorted([UP_CARDS.index(first), UP_CARDS.index(last)])
                return Label("pair", UP_CARDS[low : high + 1])
            return Label(start.kind, tuple(range(min(first, last), max(first, last) + 1)))
    return None
