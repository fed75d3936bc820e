"""The tables and lists in a person's file. Charts and counting files are read in the same four steps:

1. `sheets` splits the file into cells, and this module groups them into tables.
2. `contents` tells what each table and each column holds.
3. The reader of charts or of counting files takes the tables that it wants, and reads their cells with `vocabulary`.
4. `File.passed_over` tells of the rest.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from twentyone.core.errors import InputError
from twentyone.games.casino.charts import limits
from twentyone.games.casino.charts.contents import Table, card_columns, identify, is_value, named_roles
from twentyone.games.casino.charts.json_files import json_sheets, parse_json
from twentyone.games.casino.charts.sheets import SAVE_AGAIN, Cell, Rows, Sheet, describe_places, read_text, split_item
from twentyone.games.casino.vocabulary.cards import CARD, parse_up_cards
from twentyone.games.casino.vocabulary.hands import parse_heading, parse_title
from twentyone.games.casino.vocabulary.moves import parse_move


class File(NamedTuple):
    form: str
    """The kind of file, in words."""
    tables: list[Table]
    text: Rows
    """The rows of no table that is understood: titles, notes and legends."""

    def passed_over(self, used: Sequence[Table], text: Rows) -> Iterator[str]:
        """Sentences on what has no effect: columns of the tables that were `used`, the other tables, and `text`."""
        idle = (table.name(at) for table in used for at in table.roles.get("idle", []) if any(table.column(at)))
        if names := ", ".join(dict.fromkeys(idle)):
            yield f"These columns have no effect: {names}."
        if unused := [table for table in self.tables if table not in used]:
            yield f"Passed over: {describe_tables(unused)}."
        if text:
            yield f"Taken as titles or notes: the other text at {describe_places([row[0] for row in text])}."


def describe_tables(tables: Sequence[Table]) -> str:
    shown = "; ".join(f"{table.holds} at {table.start.place.removeprefix('at ')}" for table in tables[:8])
    return shown + f" and {len(tables) - 8} more" * (len(tables) > 8)


def find_tables(data: bytes) -> File:
    sheets, form = _read_sheets(data)
    file = File(form, [], [])
    for sheet in sheets:
        if wide := next((row for row in sheet.rows if len(row) > limits.MOST_COLUMNS and card_columns(row)), None):
            raise InputError(f"{wide[-1].place}: this is past the limit of {limits.MOST_COLUMNS} columns; move it left")
        # A sheet is cut into strips only where tables stand side by side.
        strips = [_tables(rows, sheet.name) for rows in _strips(sheet.rows)]
        is_cut = sum(any(table.holds for table in tables) for tables, _ in strips) > 1
        for tables, text in strips if is_cut else [_tables(sheet.rows, sheet.name)]:
            file.tables.extend(table for table in tables if table.holds)
            text += [row for table in tables if not table.holds for row in [table.header, *table.rows] if row]
            file.text.extend([cell for cell in row if cell.text] for row in sorted(text, key=lambda row: row[0].line))
    return file


def _read_sheets(data: bytes) -> tuple[list[Sheet], str]:
    if data.startswith(b"PK\x03\x04"):
        from twentyone.games.casino.charts.workbooks import read_workbook  # openpyxl is slow to import.

        return read_workbook(data)
    if data.startswith(b"%PDF") or (b"\0" in data and not data.startswith((b"\xff\xfe", b"\xfe\xff"))):
        raise InputError(f"it is neither text nor an .xlsx workbook; {SAVE_AGAIN}")
    limits.check(len(data) // 1024, limits.MOST_TEXT_BYTES // 1024, "KiB of text")
    return read_text(data) if (document := parse_json(data)) is None else (json_sheets(document), "JSON")


def _strips(rows: Rows) -> list[Rows]:
    """The rows, cut after each empty column and after each run of dealer's cards, but never within such a run."""
    filled = {at for row in rows for at, cell in enumerate(row[: limits.MOST_COLUMNS]) if cell.text}
    spans = {(min(run), max(run), len(row)) for row in rows for run in card_columns(row)}
    cuts = {at for at in filled if at - 1 not in filled} | {last + 1 for _, last, width in spans if last + 1 < width}
    cuts = {cut for cut in cuts if not any(first <= cut <= last for first, last, _ in spans)}
    return [[row[start:end] for row in rows] for start, end in pairwise([*sorted(cuts), None]) if len(cuts) > 1]


def _tables(rows: Rows, name: str | None) -> tuple[list[Table], Rows]:
    """The tables, and the rows between them. A table goes on past blank lines and titles while it keeps its shape."""
    rows = [row for row in rows if any(cell.text for cell in row)]
    section = usual = parse_title(name or "")
    sections: dict[int, str | None] = {}
    tables, text, end = [Table([], [], sections)], list[list[Cell]](), -9
    for row, following in zip(rows, [*rows[1:], []], strict=False):
        last, filled = tables[-1], [cell for cell in row if cell.text]
        width, adjacent = len(last.header or next(iter(last.rows), [])), row[0].line - end <= (1 if last.rows else 2)
        is_titled, goes_on = bool(text) and text[-1][0].line > end, adjacent and len(row) == width
        if len(filled) == 1 and not row[0].starts_comment and (item := split_item(filled[0].text)):
            tables += [Table([], [], sections, is_list=True)] * (is_titled or not last.is_list or len(item) != width)
            tables[-1].rows.append([filled[0]._replace(text=part) for part in item])
        elif card_columns(row, section) or _is_header(row, not width or (len(row) >= len(following) and not goes_on)):
            corner = parse_heading(" ".join(cell.text for cell in row[:3] if not parse_up_cards(cell.text)))
            section = (card_columns(row, section) and corner) or (section if is_titled or not last.rows else usual)
            tables.append(Table(row, [], sections))
        elif row[0].starts_comment or len(filled) < _least_cells(filled[0], width, adjacent):
            is_heading = filled[0].text.startswith("#") and not adjacent
            section = parse_title(" ".join(cell.text for cell in filled)) or (usual if is_heading else section)
            text.append(row)
            continue
        elif not last.is_list and (adjacent or len(row) == width or (len(row) > 2 < width and is_value(filled[0]))):
            last.rows.append(_rejoined(row, last.header))
        else:
            tables.append(Table([], [row], sections))
        if len(filled) > 3 and tables[-1].rows:  # A `Soft` in the margin holds for the rows below it too.
            section = parse_heading(filled[0].text) or section
        sections[row[0].line], end = section, row[0].line
    return list(identify([part for table in tables for part in _side_by_side(table)])), text


def _is_header(row: list[Cell], may_be_unknown: bool) -> bool:
    """Headings that are not known make a header only where the row cannot be a faulty one of the table above."""
    names = [cell.text for cell in row if cell.text]
    if len(names) < 2 or any(map(is_value, row)) or parse_heading(" ".join(names)):
        return False
    fits = may_be_unknown and not row[0].starts_comment and sum(bool(parse_move(name)) for name in names) < 7
    return fits or sum(bool(named_roles(name)) for name in names) > 1


def _least_cells(first: Cell, width: int, adjacent: bool) -> int:
    """How many cells make a line a row and no title. A number under a table is a row, though the rest be empty."""
    if is_value(first):
        return 1 if adjacent and re.search(r"\d", first.text) else 2
    return 3 if width > 2 else 2


def _rejoined(row: list[Cell], header: list[Cell]) -> list[Cell]:
    """Cards such as A,8 that have no quotes fill several cells."""
    extra = len(row) - len(header)
    for at, heading in enumerate(header if extra > 0 and len(row) < 20 and not card_columns(header) else []):
        joined = ",".join(cell.text for cell in row[at : at + extra + 1])
        if "idle" not in named_roles(heading.text) and re.fullmatch(rf"(?i){CARD}(,{CARD})+( .*)?", joined):
            return [*row[:at], row[at]._replace(text=joined), *row[at + extra + 1 :]]
    return row


def _side_by_side(table: Table) -> Iterator[Table]:
    """A table in two halves, which part where its first heading returns."""
    names = [(at, cell.text) for at, cell in enumerate(table.header) if named_roles(cell.text)]
    cuts = [at for at, name in names[1:] if name == names[0][1] and not card_columns(table.header)]
    for start, end in pairwise([0, *cuts, None]):
        rows = [row[start:end] for row in table.rows if any(cell.text for cell in row[start:end])]
        yield Table(table.header[start:end], rows, table.sections, table.is_list)
