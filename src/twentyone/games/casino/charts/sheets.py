"""The first step in reading a person's file: its cells, which know their place, with a separator for each table."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from twentyone.core.errors import InputError, quote
from twentyone.games.casino.charts import limits
from twentyone.games.casino.vocabulary.cards import parse_up_cards
from twentyone.games.casino.vocabulary.counts import parse_bet, parse_counts, parse_tag, parse_tagged_cards
from twentyone.games.casino.vocabulary.moves import parse_move
from twentyone.games.casino.vocabulary.situations import has_index, split_situation
from twentyone.games.casino.vocabulary.spelling import LONGEST_MOVE, normalize
from twentyone.records.files import decode

# Of two separators that fit equally well, the earlier wins, as it is less likely to be part of a cell.
SEPARATORS = {"|": "bars", "\t": "tabs", ";": "semicolons", ",": "commas", "  ": "spaces", " ": "spaces"}
RULED_LINE = re.compile(r"[\s|+:=_\u2500-\u257f-]*")
BULLET = re.compile(r"\s*([-*+•>]|\d{1,3}[.)]) +")
MOST_LINES_LISTED = 8
SAVE_AGAIN = "save the table as .csv or .xlsx"


class Cell(NamedTuple):
    text: str
    line: int
    column: int
    sheet: str | None = None
    keys: str | None = None
    """In JSON, the keys that lead to it."""
    spaced: bool = False
    """Spaces separate the cells of its row, so a label may fill several and an empty cell cannot be seen."""

    @property
    def starts_comment(self) -> bool:
        """A spreadsheet's error, such as `#REF!` or `#N/A`, does not."""
        return bool(re.match(r"//|#(?!N/A$|[A-Z/0]+[!?]$)", self.text))

    @property
    def place(self) -> str:
        if self.keys is not None:
            return f"at {self.keys}"
        if self.sheet is None:
            return f"line {self.line}, column {self.column}"
        from openpyxl.utils import get_column_letter

        return f"sheet '{quote(self.sheet)}', cell {get_column_letter(self.column)}{self.line}"


Rows = list[list[Cell]]


class Sheet(NamedTuple):
    name: str | None
    rows: Rows


def describe_places(starts: Sequence[Cell]) -> str:
    shown, more = starts[:MOST_LINES_LISTED], starts[MOST_LINES_LISTED:]
    if shown[0].sheet is None and shown[0].keys is None:
        places = f"line{'s' if len(shown) > 1 else ''} {', '.join(str(cell.line) for cell in shown)}"
    else:
        places = "; ".join(cell.place.removeprefix("at ") for cell in shown)
    return f"{places} and {len(more)} more" if more else places


def clean(text: str) -> str:
    """The text without padding, quotes, or Markdown's emphasis."""
    text = " ".join(text.split()).strip("\"'`")
    return re.sub(r"^\*(.+)\*$", r"\1", re.sub(r"(\*\*|__)(\S.{0,200}?)\1", r"\2", text))


def split_item(line: str) -> tuple[str, ...]:
    """The cells of a list's item: a play as one, or else a key and a number, as in `2-6: +1`. None for other lines."""
    if len(line) > 2 * LONGEST_MOVE or re.search(r"[|\t]", line.strip()):
        return ()
    bullet = BULLET.match(line)
    text = clean(line[bullet.end() :] if bullet else line).rstrip(",;")
    if found := split_situation(text):
        # A table's row has separators, and prose has other words before the hand.
        is_row = re.search(r"^[,;]|[,;](?! )", found.words) or re.search(r"\S  +\S.*  \S", line)
        opens = re.fullmatch(r"(\w+ (on )?)?", text.partition(found.hand)[0]) and re.search(r"\d", text)
        return (text,) if (bullet and has_index(text)) or (opens and not is_row) else ()
    key, *value = re.split(r" ?(?::|→|->) ?| [=-] (?!.*[:→])", text, maxsplit=1)
    is_number = value and (parse_tag(value[0]), parse_bet(value[0])) != (None, None)
    return (key, *value) if is_number and (parse_tagged_cards(key) or parse_counts(key)) else ()


def read_text(data: bytes) -> tuple[list[Sheet], str]:
    """A text as one sheet, and the kind of file in words."""
    text, encoding = decode(data)
    limits.check(len(re.findall(r"[^\s,;|]+", text)), limits.MOST_CELLS, "words")
    numbered = enumerate(re.split(r"\r\n?|\n", normalize(text)), 1)
    blocks = [
        {number: line for number, line in block if not RULED_LINE.fullmatch(line)}
        for filled, block in groupby(numbered, lambda item: bool(item[1].strip(",;\t ")))
        if filled
    ]
    limits.check(sum(map(len, blocks)), limits.MOST_ROWS, "rows")
    usual = max(SEPARATORS, key=lambda each: _fit([line for block in blocks for line in block.values()], each))
    rows, used = [], dict[str, bool]()
    for block in blocks:
        # Spaces are everywhere, so they alone do not set a block apart from the rest of the file.
        fits = {each: _fit(block.values(), each) for each in (usual, *SEPARATORS)}
        most_lines = max(1, len(block) / 2)
        clear = [each for each, (full, split) in fits.items() if full or (split > most_lines and " " not in each)]
        separator = max(clear, key=fits.__getitem__, default=usual)
        for number, line in block.items():
            texts = [line.strip()] if split_item(line) else _split(line, separator)
            rows.append([Cell(text, number, at, spaced=" " in separator) for at, text in enumerate(texts, 1)])
            used |= {SEPARATORS[separator]: True} if len(texts) > 1 else {}
    form = f"{encoding} text" + f" with {' or '.join(used)} between the cells" * bool(used)
    return [Sheet(None, [row for row in rows if row])], form


def _split(line: str, separator: str) -> list[str]:
    if separator == " ":
        return [clean(word) for word in line.replace("|", " ").split()]
    if separator == "  ":
        return [clean(text) for text in re.split(r"\s{2,}|\t", line.strip())]
    if separator == "|":
        line = line.strip().removeprefix("|")
    # Line by line, so that a stray quote in a title cannot swallow the rows below it.
    try:
        cells = [cell and clean(cell) for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
    except csv.Error:
        raise InputError(f"it has a line too long to be part of a table; {SAVE_AGAIN}") from None
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _fit(lines: Iterable[str], separator: str) -> tuple[int, int]:
    """How well a separator suits some lines: the full rows of a chart that it gives, or else the lines it splits."""
    rows = [row for line in lines if not split_item(line) and len(row := _split(line, separator)) > 1]
    marks = ["".join("x" if parse_move(t) or parse_up_cards(t) else " " for t in row) for row in rows]
    full = sum("x" * 10 in row for row in marks)
    return full, 0 if full else sum(separator != " " or row.count("x") * 2 >= len(row) for row in marks)
