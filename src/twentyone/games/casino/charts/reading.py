"""Reading a strategy chart. Whatever could be read two ways is either refused, with its cell, or told in the notes."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from twentyone.core.errors import InputError, quote
from twentyone.games.casino.charts.assembly import Assembly, describe_rows
from twentyone.games.casino.charts.chart import CODES, Chart
from twentyone.games.casino.charts.contents import CHART, FIGURES, MOVES, Table
from twentyone.games.casino.charts.grids import Entry, grid_entries, headed_columns, list_entries, refuse_stray_moves
from twentyone.games.casino.charts.legends import find_definitions
from twentyone.games.casino.charts.limits import MOST_BYTES
from twentyone.games.casino.charts.meanings import FOR_COUNTING, Claim, name_rows, read_moves
from twentyone.games.casino.charts.tables import File, describe_tables, find_tables
from twentyone.games.casino.vocabulary.hands import KINDS, parse_heading, parse_label
from twentyone.games.casino.vocabulary.moves import parse_move, without_figure
from twentyone.games.casino.wording import UP_CARDS
from twentyone.records.files import read_bytes

ACE_FIRST = (1, *UP_CARDS[:-1])
# With no headings, one order of the columns must fit sound play in this many more cells than the other.
CLEAR_LEAD = 5
HEADER = "a row of the dealer's cards, such as 'hand,2,3,4,5,6,7,8,9,10,A'"
Part = tuple[list[Claim], list[str]]
"""What one file says, and the notes on it."""


class Reading(NamedTuple):
    chart: Chart
    notes: tuple[str, ...]
    """Sentences on how the file was read, and on what was filled in."""
    filled: int
    """How many cells got the best play, as the file lacks them. Obvious rows, such as hard 5, are not counted."""


def read_chart(*paths: str | Path, double_after_split: bool, fill: Chart) -> Reading:
    """Read text, JSON or .xlsx files as one chart. `fill` is the best chart for the rules, for rows that they lack."""

    def assemble(part: Part) -> Reading:
        assembly = Assembly(double_after_split, fill)
        return Reading(assembly.chart(part[0]), (*part[1], *assembly.notes()), assembly.filled)

    whole: Part = [], []
    for path in map(Path, paths):
        data, name = read_bytes(path, MOST_BYTES), quote(path.name)
        try:
            claims, notes = _read_part(find_tables(data), _kind_in_name(path, len(paths) > 1), assemble, fill)
            if len(paths) == 1:
                return assemble((claims, notes))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        whole[0].extend(claim._replace(file=name) for claim in claims)
        whole[1].extend(f"{name}: {note}" for note in notes)
    return assemble(whole)


def _read_part(file: File, kind: str | None, assemble: Callable[[Part], Reading], fill: Chart) -> Part:
    ace_last = _interpret(file, kind, UP_CARDS)
    if not (unheaded := [table for table in file.tables if table.holds == CHART and not headed_columns(table)]):
        return ace_last
    ace_first = _interpret(file, kind, ACE_FIRST)
    last, first = assemble(ace_last).chart, assemble(ace_first).chart
    lead = _agreement(last, fill) - _agreement(first, fill)
    if abs(lead) < CLEAR_LEAD and last != first:
        counted = "these numbers from 0 may be cards, or may only count the columns"
        cause = counted if unheaded[0].header else "no row above names the dealer's cards"
        mend = 'a list such as "dealer": [2, 3 … 10, "A"]' if file.form == "JSON" else HEADER
        raise InputError(f"{unheaded[0].start.place}: {cause}, so the ace could be first or last; add {mend}")
    (claims, notes), order = (ace_last, "2 to 10, then the ace") if lead >= 0 else (ace_first, "the ace, then 2 to 10")
    return claims, [*notes, f"No row names the dealer's cards. Going by the moves, the columns are {order}."]


def _interpret(file: File, kind: str | None, unheaded: Sequence[int]) -> Part:
    notes, text = [f"Read as {file.form}."], [*file.text]
    grids = [table for table in file.tables if table.holds == CHART]
    # A workbook may have sheets of small numbers under a chart's headings, and prose may have lists of examples.
    sheets = {table.start.sheet for table in grids if _verbs(table)}
    grids = [table for table in grids if table.start.sheet in sheets or not sheets]
    entries = [entry for table in grids for entry in grid_entries(table, unheaded, text)]
    lists = [t for t in file.tables if t.holds == MOVES and (t.start.sheet not in sheets or file.form == "JSON")]
    entries = [_settled(entry) for entry in entries] + [entry for table in lists for entry in list_entries(table)]
    text = [filled for row in text if (filled := [cell for cell in row if cell.text])]
    for row in text:
        refuse_stray_moves(row)
    if not entries:
        raise _no_chart(file)
    if kind and not any(entry.section or _names_its_kind(entry) for entry in entries):
        entries = [entry._replace(section=kind) for entry in entries]
        notes.append(f"Going by the file's name, its rows are {kind} hands.")
    claims = [
        Claim(row, up, cell, entry.section == "surrender")
        for entry, rows in zip(entries, name_rows(entries, notes), strict=True)
        for row in rows
        for up, cell in entry.moves
    ]
    if not claims:
        raise InputError(f"{entries[0].label.place}: no row is for a hand that can be played; label one like 'hard 16'")
    notes.insert(1, f"It has rows for {describe_rows(claim.row for claim in claims)}.")
    legend = find_definitions(text, {without_figure(claim.code) for claim in claims})
    others = [row for row in text if all(row[0] != definition.cell for definition in legend)]
    notes += file.passed_over(list(dict.fromkeys(entry.table for entry in entries)), others)
    return read_moves(claims, legend, notes), notes


def _no_chart(file: File) -> InputError:
    others = [table for table in file.tables if table.holds != CHART]
    if any(table.holds != FIGURES for table in others) or any(re.match("system ?=", row[0].text) for row in file.text):
        return InputError(f"it has {describe_tables(others) or 'settings for counting'}, and no chart; {FOR_COUNTING}")
    rows = "and below it a row for each hand, such as 'hard 12,H,H,S,S,S,H,H,H,H,H'"
    only = f", only {describe_tables(others)}" if others else ""
    return InputError(f"found no chart in it{only}; give {HEADER}, {rows}")


def _kind_in_name(path: Path, among_others: bool) -> str | None:
    """`soft.csv` may hold one part of a chart, with only its name to say which. So may `my-soft.csv`, among others."""
    words = re.findall("[a-z]+", re.sub(r"soft.?17|(after|no).?(split|surrender)", "", path.stem.lower()))
    kinds = {KINDS[word] for word in words if word in KINDS}
    return parse_heading(path.stem) or (kinds.pop() if among_others and len(kinds) == 1 else None)


def _names_its_kind(entry: Entry) -> bool:
    label = parse_label(entry.label.text)
    return bool(label and label.kind and len(entry.label.text) > 1)


def _verbs(table: Table, section: str | None = None) -> set[str]:
    rows = [row for row in table.rows if section in (None, table.sections.get(row[0].line))]
    return {move.first for row in rows for cell in row[1:] if (move := parse_move(cell.text))}


def _settled(entry: Entry) -> Entry:
    """A table that gives the other moves too is a chart like any other, even under the title `Late surrender`."""
    verbs = _verbs(entry.table, "surrender") if entry.section == "surrender" else set()
    return entry._replace(section=None) if verbs & {"double", "split"} or verbs >= {"hit", "stand"} else entry


def _agreement(chart: Chart, best: Chart) -> int:
    """The number of cells in which the two charts have the same first choice."""
    return sum(CODES[code][0] == CODES[best.code(*key)][0] for key, code in chart.cells.items())
