"""A blackjack strategy by total, and where it matters by the number of cards or by a bonus in reach."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement, pairwise
from typing import Literal, NamedTuple

from twentyone.core.cards import VALUES
from twentyone.core.errors import InputError, quote
from twentyone.games.casino.engine.hand import completing_value, total
from twentyone.games.casino.engine.payouts import MIXED, SUITINGS
from twentyone.games.casino.wording import UP_CARDS

_VALUES = frozenset(UP_CARDS)

# Each code's moves, in order of preference.
CODES = {
    "H": ("hit",),
    "S": ("stand",),
    "Dh": ("double", "hit"),
    "Ds": ("double", "stand"),
    "P": ("split",),
    "Rh": ("surrender", "hit"),
    "Rs": ("surrender", "stand"),
    "Rp": ("surrender", "split"),
    "F": ("rescue",),
}
PLAY_CODES = tuple(code for code in CODES if code != "F")
"""The codes for a hand that has not doubled."""
LEAST_DOUBLED = 16
"""The lowest doubled total with a row. Lower ones share it: the dealer never stands on them, so they fare alike."""


class Row(NamedTuple):
    kind: Literal["hard", "soft", "pair", "bonus", "doubled"]
    """A `bonus` row is for two cards that one more makes 6-7-8 or 7-7-7. A `doubled` row says whether to rescue."""
    value: int
    """The total. For a pair, the value of one card, with an ace as 1. For a bonus, its two cards as digits: 68."""
    cards: int = 2
    """The fewest cards that the row is for. Of a total's rows, a hand is read by the last that it has enough for."""
    suiting: str = MIXED
    """For a bonus: the row is for this one of `SUITINGS`, and for a later one that has no row."""

    def __str__(self) -> str:
        if self.kind == "pair":
            return f"pair {'A23456789T'[self.value - 1]}"
        if self.kind == "bonus":
            return f"bonus {'-'.join(str(self.value))}" + f" {self.suiting}" * (self.suiting != MIXED)
        or_less = " or less" * (self == DOUBLED_ROWS[0])
        return f"{self.kind} {self.value}{or_less}" + f" ({self.cards}+ cards)" * (self.cards > 2)

    @property
    def held(self) -> tuple[int, ...]:
        """The two cards of a pair or a bonus. Empty for a total."""
        return {"pair": (self.value,) * 2, "bonus": divmod(self.value, 10)}.get(self.kind, ())


Cells = dict[tuple[Row, int], str]
"""A code for each row and up card."""

ROWS = (
    *(Row("hard", points) for points in range(5, 22)),
    *(Row("soft", points) for points in range(13, 22)),
    *(Row("pair", value) for value in UP_CARDS),
)
"""The rows that every chart has."""
BONUS_ROWS = tuple(
    Row("bonus", 10 * low + high, suiting=suiting)
    for low, high in sorted(combinations_with_replacement(VALUES, 2), key=lambda hand: hand[0] == hand[1])
    if completing_value((low, high))
    # The pair's own row is for any suits.
    for suiting in SUITINGS[low == high :]
)
DOUBLED_ROWS = tuple(Row("doubled", points) for points in range(LEAST_DOUBLED, 21))
_PLACES = {row: place for place, row in enumerate((*ROWS, *BONUS_ROWS, *DOUBLED_ROWS))}


def in_order(rows: Iterable[Row]) -> list[Row]:
    """Sort rows as in `ROWS`, with those for more cards under their total's. Bonus and doubled rows come last."""
    return sorted(rows, key=lambda row: (_PLACES[row._replace(cards=2)], row.cards))


def card_name(value: int) -> str:
    """A card as charts head it: `A`, or 2 to 10."""
    return "A" if value == 1 else str(value)


def rows_of(values: Sequence[int]) -> list[Row]:
    """The rows that a hand may be read by: its pair's, if it is one, and then its total's."""
    points, soft = total(values)
    pair = [Row("pair", values[0])] if len(values) == 2 and values[0] == values[1] else []
    return [*pair, Row("soft" if soft else "hard", points)]


def doubled_row(points: int) -> Row:
    return Row("doubled", max(points, LEAST_DOUBLED))


# The search for the best chart asks about the same few hands thousands of times.
@lru_cache(maxsize=4096)
def _rows_to_try(values: tuple[int, ...], suiting: str, most_cards: int) -> list[list[Row]]:
    """For its suits, its pair and its total in turn, a hand is read by the first of these rows that the chart has."""
    digits, suitings = 10 * min(values) + max(values), SUITINGS[SUITINGS.index(suiting) :: -1]
    bonus = [Row("bonus", digits, suiting=each) for each in suitings] if len(values) == 2 else []
    sizes = range(max(min(len(values), most_cards), 2), 1, -1)
    return [bonus, *([row._replace(cards=cards) for cards in sizes] for row in rows_of(values))]


@dataclass(frozen=True)
class Chart:
    cells: Mapping[tuple[Row, int], str]
    """A code against every one of `UP_CARDS` for every one of `ROWS`, and for any other rows."""

    @cached_property
    def most_cards(self) -> int:
        """Hands of this many cards or more are played alike, given the same total and legal moves."""
        return max(row.cards for row, _ in self.cells)

    @cached_property
    def bonus_rows(self) -> list[Row]:
        return self.rows("bonus")

    def rows(self, *kinds: str) -> list[Row]:
        """The chart's rows of these kinds, in order. With no `kinds`, all its rows."""
        return in_order({row for row, _ in self.cells if not kinds or row.kind in kinds})

    def codes(self, row: Row) -> tuple[str, ...]:
        """A row's code against each of `UP_CARDS`."""
        return tuple(self.cells[row, up] for up in UP_CARDS)

    def rows_for(self, values: Sequence[int], up: int, suiting: str = MIXED) -> list[Row]:
        """The rows that this hand is read by, in turn. Hard 4 and soft 12 have only their pair's."""
        found = []
        for rows in _rows_to_try(tuple(values), suiting, self.most_cards):
            found += [row for row in rows if (row, up) in self.cells][:1]
        return found

    def code(self, row: Row, up: int) -> str:
        """The code that holds for a row, which need not be one of this chart's."""
        if row.kind == "doubled":
            return self.cells.get((row, up), "S")
        if row.kind == "bonus":
            return self.cells[self.rows_for(row.held, up, row.suiting)[0], up]
        longer = (Row(row.kind, row.value, cards) for cards in range(min(row.cards, self.most_cards), 2, -1))
        return self.cells[next((each for each in longer if (each, up) in self.cells), Row(row.kind, row.value)), up]

    def changes(self, row: Row, up: int) -> list[tuple[int, str]]:
        """For a total's own row: each number of cards from which its hands are played otherwise, with the code."""
        codes = [self.code(row._replace(cards=cards), up) for cards in range(2, self.most_cards + 1)]
        steps = enumerate(pairwise(codes if row.kind in ("hard", "soft") else ()), start=3)
        # Only two cards may surrender, so going from `Rh` to `H` is no change.
        return [(cards, code) for cards, (fewer, code) in steps if fewer not in (code, f"R{code.lower()}")]

    def rescues(self, points: int, up: int) -> bool:
        """Whether to rescue a doubled hand of this total, where that is allowed."""
        return self.code(doubled_row(points), up) == "F"

    def move(self, values: Sequence[int], up: int, legal: Collection[str], suiting: str = MIXED) -> str:
        """The chart's move among the `legal` verbs. A pair that cannot split is played by its total.

        `suiting` is that of a 6-7, 6-8, 7-8 or 7-7. Whether a pair is split never depends on it.
        """
        if not _VALUES.issuperset((*values, up)):
            raise InputError(f"cards are numbers from 1, an ace, to 10, not {quote(list(values))} against {quote(up)}")
        if "rescue" in legal:
            raise InputError("a rescue goes by the doubled hand's total; ask `rescues(total, up)`")
        if "split" in legal and suiting != MIXED:
            if self.move(values, up, legal) == "split":
                return "split"
            legal = set(legal) - {"split"}
        rows = self.rows_for(values, up, suiting)
        return first_legal([*(self.cells[row, up] for row in rows), *unlisted_code(rows)], legal)


def unlisted_code(rows: Iterable[Row]) -> tuple[str, ...]:
    """What follows the codes of a hand's `rows_for`. A total with no row, as hard 4 and soft 12 are, hits."""
    return ("H",) * all(row.kind == "pair" for row in rows)


def first_legal(codes: Sequence[str], legal: Collection[str]) -> str:
    """The move that these codes, in turn, come to."""
    # A hand that is under the table's minimum cannot stand.
    for verb in (*(verb for code in codes for verb in CODES[code]), "stand", "hit"):
        if verb in legal:
            return verb
    raise InputError(f'`legal` holds no move of the chart\'s; give verbs such as ["hit", "stand"], not {quote(legal)}')
