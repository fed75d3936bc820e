"""An index play as people write it: a hand, the dealer's card, and words that give the moves and the index."""

import re
from typing import Any

from twentyone.compute.checks import whole
from twentyone.core.errors import InputError, quote, suggest
from twentyone.games.casino.charts.chart import ROWS, Row
from twentyone.games.casino.counting.systems import MOST_COUNT, Play
from twentyone.games.casino.vocabulary.cards import ANY, parse_up_cards
from twentyone.games.casino.vocabulary.counts import split_index
from twentyone.games.casino.vocabulary.hands import EVERY, Label, parse_label
from twentyone.games.casino.vocabulary.moves import SPELLINGS, names_move, parse_insurance, parse_move
from twentyone.games.casino.vocabulary.situations import INSURANCE, Situation, split_situation
from twentyone.games.casino.vocabulary.spelling import LONGEST_MOVE, normalize

EXAMPLE = '"hard 16 v T: stand from 0" or "hard 13 v 2: hit below -1"'
_CLAUSES = re.compile(r"[;()→]|->|(?<= )- |, |(?<!\w)(?=else\b|otherwise \w|instead\b|rather\b)")
_OTHER = re.compile(r"^not |\b(else|otherwise|instead of|rather than|normally|usually|basic( strategy)?|says)\b")
_SIDE = re.compile(r"(?:\bor |\band |/)?\b(?:(below|under|lower|less)|above|over|higher|more)\b")
_VERBS = [verb for verb in SPELLINGS if verb not in ("yes", "no", "rescue")]
_NO_RESCUE = "a doubled hand has no index: the chart says when to rescue, at any count. Remove this play"
Settings = dict[str, Any]
"""Some of `Counting`'s fields, checked. `system` is the name that the tags have."""


class NoMove(InputError):
    """A play gives an index alone."""


def read_play(text: object, notes: list[str]) -> Settings:
    """The insurance, or the play for each hand and card, in a line such as `16 v T: stand from 0, else hit`."""
    if not (isinstance(text, str) and (found := split_situation(" ".join(normalize(text).split())))):
        raise InputError(f"write it like {EXAMPLE}")
    return read_situation(found, notes)


def read_situation(written: Situation, notes: list[str]) -> Settings:
    hand, dealer, said = map(str.lower, written)
    if INSURANCE.search(f"{hand} {said}"):
        return {"insurance": _insurance(hand, dealer, said, notes)}
    if kind := re.search(r"\((hard|soft|pair)\)", said):
        hand, said = f"{kind[1]} {hand.removeprefix(kind[1])}", said.replace(kind[0], "")
    rows = _rows(hand)
    if not (ups := parse_up_cards(dealer)):
        raise InputError(f'"{quote(dealer)}" is no dealer\'s card; write 2 to 10, A, a range or any')
    verb, other, border, below = _read_clauses(said, notes, insures=False)
    if not verb:
        raise NoMove(f"it names no move; write it like {EXAMPLE}")
    verb, other = ({"yes": "split", "no": ""}.get(each, each) for each in (verb, other))
    if not verb:  # "Do not split from 4" is a split below 4.
        named = "surrender" if "surrender" in said else "split" * (rows[0].kind == "pair")
        verb, other, below = other or named, "", not below
    if verb in ("", other):
        raise InputError("give one move for the index, and if you like a different one for its other side")
    if "rescue" in (verb, other):
        raise InputError(_NO_RESCUE)
    if "split" in (verb, other) and any(row.kind != "pair" for row in rows):
        raise InputError("only a pair can split; name the hand as one, such as pair 8")
    # Lists of indices name the move that departs from the chart. As the count falls, one hits, and stakes less.
    if below is None and (below := verb == "hit" or (border <= 0 and other in ("double", "split") and "basic" in said)):
        notes.append(f'A {verb} with a bare index is read as "{verb} below" that count.')
    return {"plays": [Play(row, up, verb, border, bool(below), other or None) for row in rows for up in ups]}


def _read_clauses(said: str, notes: list[str], insures: bool) -> tuple[str, str, int, bool | None]:
    """The first move, any for the other side of the index, the index, and whether the first is made below it."""
    if decimal := re.search(r"[-+]?\d*(\.\d*[1-9]|,5\b)|(?<=;  )\(\d+\)", said[: 4 * LONGEST_MOVE]):
        raise InputError(f'the index "{quote(decimal[0])}" is not a whole number, such as +3 or -1')
    first, other, borders, sides = "", "", set[int](), set[bool | None]()
    for clause in _CLAUSES.split(said):
        text, index = split_index(clause)
        text, is_other = _OTHER.subn(" ", text)
        below = bool(side[1]) if (side := _SIDE.search(text)) else None
        below = index.below if index and index.below is not None else below
        verb = _verb(_SIDE.sub(" ", text).strip(" -"), clause, notes, insures)
        is_second = bool(verb and first) and verb != first
        if is_second and not is_other and below is None:
            raise InputError("give one move for the index, and another only after else")
        if is_other or is_second:
            other, below = verb or other, None if below is None else not below
        first = first or verb * (not is_other)
        borders |= {index.border} if index else set()
        sides |= {below} - {None}
    if len(borders) != 1 or len(sides) > 1:
        fault = {0: "no index", 1: "its move on both sides of its index"}.get(len(borders), "two indices")
        raise InputError(f"it has {fault}; write it like {EXAMPLE}")
    return first, other, whole("the index", borders.pop(), -MOST_COUNT, MOST_COUNT), next(iter(sides), None)


def _verb(text: str, clause: str, notes: list[str], insures: bool) -> str:
    """The move in a clause. A remark has none, but one that may be a condition is refused."""
    text, clause = re.sub(r"(?<=split) (10s|[a-z]+s|\ds)\b| on$", "", text), quote(clause.strip(" :"))
    is_fallback = re.search(r"if not (allowed|possible)|if (you )?can'?n?o?t", text)
    move = parse_insurance(text) if insures else None if is_fallback else parse_move(text)
    if move and move.otherwise:
        notes.append(f'"{clause}" is read as {move.first}; where that is not allowed, the chart decides.')
    elif text and not move:
        if re.search(r"[\d<>≤≥]|\b(only|unless|except)\b", clause) or (names_move(text) and not is_fallback):
            raise InputError(f'"{clause}" is not a move. {"Write yes or no" if insures else suggest(text, _VERBS)}')
        notes.append(f'The remark "{clause}" has no effect.')
    return move.first if move else ""


def _insurance(hand: str, dealer: str, said: str, notes: list[str]) -> int:
    if not (INSURANCE.search(hand) or ANY.fullmatch(hand) or hand in ("", "-")):
        raise InputError("insurance has one index for all hands; write any for the hand")
    if dealer not in ("", "-") and 1 not in parse_up_cards(dealer):
        raise InputError("insurance is offered only against an ace; write A for the dealer's card")
    answer, _, border, below = _read_clauses(INSURANCE.sub(" ", said), notes, insures=True)
    if (answer == "no") != bool(below):
        raise InputError('insurance is taken from a count up; write it like "insurance from 3"')
    return border


def _rows(hand: str) -> list[Row]:
    kind, numbers, cards, _ = parse_label(hand) or Label(None, ())
    if kind == "doubled":
        raise InputError(_NO_RESCUE)
    if kind == "bonus":
        raise InputError(f'an index play holds for any cards and suits; give the total in place of "{quote(hand)}"')
    if cards > 2:
        raise InputError(f'an index play holds for any number of cards; leave that number out of "{quote(hand)}"')
    if ANY.fullmatch(hand):
        named = [(kind, number) for kind in ("hard", "soft") for number in EVERY[kind]]
    elif kind == "pair" or numbers == (22,):
        named = [("pair", {11: 1, 20: 10, 22: 2}.get(number, number)) for number in numbers if kind != "hard"]
    else:
        named = [("soft" if kind in ("s", "soft") else "hard", number) for number in numbers]
    if rows := [row for row in ROWS if (row.kind, row.value) in named and row.value < 21]:
        return rows
    raise InputError(f'the hand must be hard 5 to 20, soft 13 to 20, or a pair, such as T,T; not "{quote(hand)}"')
