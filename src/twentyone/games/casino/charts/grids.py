"""The rows of a chart, from a grid or a list: which cell is whose move against which card."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from twentyone.core.errors import InputError, quote
from twentyone.games.casino.charts.chart import card_name
from twentyone.games.casino.charts.contents import PARTIAL, Columns, Table, card_columns
from twentyone.games.casino.charts.sheets import Cell, Rows
from twentyone.games.casino.vocabulary.cards import parse_up_cards
from twentyone.games.casino.vocabulary.counts import is_index
from twentyone.games.casino.vocabulary.hands import parse_heading, parse_label
from twentyone.games.casino.vocabulary.moves import parse_move
from twentyone.games.casino.vocabulary.situations import split_situation
from twentyone.games.casino.wording import UP_CARDS

MOST_LABEL_CELLS = 6


class Entry(NamedTuple):
    """A row of a chart, as it is written."""

    label: Cell
    moves: list[tuple[int, Cell]]
    """Each with the dealer's card."""
    section: str | None
    table: Table


def list_entries(table: Table) -> Iterator[Entry]:
    for row in table.rows:
        (label, section), dealer = table.hand(row), table.cell(row, "dealer")
        if not dealer.text and (both := split_situation(label.text)) and not both.words:
            label, dealer = label._replace(text=both.hand), label._replace(text=both.dealer)
        if not (ups := parse_up_cards(dealer.text)):
            raise InputError(f"{dealer.place}: '{quote(dealer.text)}' is no dealer's card; write 2 to 10, A or any")
        yield Entry(label, [(up, table.cell(row, "move")) for up in ups], section, table)


def headed_columns(table: Table) -> Columns:
    """The dealer's cards that a header names. One from 0 to 11 names them, but 0 to 10 may only count columns."""
    runs = table.header and card_columns(table.header, table.sections.get(table.start.line))
    if not runs or (table.start.text == "0" and len(table.header) != 12):
        return {}
    return {at + (0 in runs[0]): cards for at, cards in runs[0].items()}  # No corner cell may stand over the labels.


def grid_entries(table: Table, unheaded: Sequence[int], text: Rows) -> Iterator[Entry]:
    """`unheaded` are the dealer's cards if no row names them. What is no part of a row is added to `text`."""
    columns = headed_columns(table)
    firsts = [row[0].text for row in table.rows if len(row) > 11 and not parse_move(row[1].text)]
    is_numbered = len(firsts) > 10 and any(firsts == [str(n + start) for n in range(len(firsts))] for start in (0, 1))
    text += [[cell for at, cell in enumerate(table.header) if at > min(columns, default=99) and at not in columns]]
    for row in table.rows:
        row = [row[0]._replace(text=""), *row[1:]] if is_numbered else row
        moves = [at for at, cell in enumerate(row) if parse_move(cell.text)]
        if not columns and len(moves) >= 7 and _repeats([row[at].text for at in moves]):
            cards = [card for card in unheaded for _ in range(4 if card == 10 and len(moves) == 13 else 1)]
            columns = {at: (card,) for at, card in enumerate(cards, max(moves[0], 1))}
        shift = _shift(row, columns) if columns else 0
        own = {at + shift: cards for at, cards in columns.items()}
        entry = _entry(table, row, own) if own else None
        text.append([cell for at, cell in enumerate(row) if not entry or (at > min(own) and at not in own)])
        yield from [entry] if entry else []


def _repeats(texts: Sequence[str]) -> bool:
    """Whether the texts repeat as a chart's moves do, and as prose and legends do not."""
    return len(set(texts)) <= len(texts) * 0.7


def _join(cells: Sequence[Cell]) -> str:
    return (" " if cells and cells[0].spaced else ",").join(cell.text for cell in cells if cell.text)


def _shift(row: list[Cell], columns: Columns) -> int:
    """How far a row's moves stand from their headings, as they do after an unquoted `8,8` or the words `8 or less`."""
    first, is_move = min(columns), [bool(parse_move(cell.text)) for cell in row]
    for moves, run in groupby(range(len(row)), is_move.__getitem__):
        start, *others = run
        if moves and start and len(others) + 1 == len(columns) == max(columns) - first + 1:
            return start - first
    if sum(is_move) * 2 >= len(columns) or row[0].spaced:
        for end in range(min(len(row), MOST_LABEL_CELLS), 0 if row[0].spaced else first, -1):
            if row[end - 1].text and not is_move[end - 1] and parse_label(_join(row[:end])):
                return end - first
    return 0


def _entry(table: Table, row: list[Cell], columns: Columns) -> Entry | None:
    start, end, spaced = min(columns), max(columns) + 1, row[0].spaced
    padded = row + [row[-1]._replace(text="", column=row[-1].column + n + 1) for n in range(end + 1 - len(row))]
    cells, names = [padded[at] for at in columns], [cell for cell in padded[:start] if cell.text]
    # The margin may say `Your hand` or `Soft`, and so may a last column.
    margin = [cell for cell in names[:-1] if parse_heading(cell.text) or re.match("(?i)your|player", cell.text)]
    names = [cell for cell in names if spaced or cell not in margin]
    label, texts = (names or [padded[start - 1]])[0]._replace(text=_join(names)), [c.text for c in cells if c.text]
    if not _is_row(label.text, texts, len(cells), spaced):
        return None
    if re.fullmatch(r"always \w+", whole := " ".join(texts).lower()) and cells[0].text:
        cells = [cell._replace(text=whole) for cell in cells]
    elif parse_move(padded[end].text) or (spaced and len(texts) < len(cells)):
        count = f"{sum(bool(parse_move(cell.text)) for cell in row[start:])} moves for {len(cells)} dealer's cards"
        raise InputError(f"{label.place}: the row '{quote(label.text)}' has {count}; give it one for each")
    last = parse_heading(padded[end].text) if len(row) == end + 1 else None
    section = (last != "surrender" and last) or table.sections.get(row[0].line)
    moves = [(up, cell) for cell, cards in zip(cells, columns.values(), strict=True) for up in cards]
    if section not in PARTIAL and (lacking := [card_name(up) for up in UP_CARDS if up not in dict(moves)]):
        cause = f"this row of dealer's cards has no {' or '.join(lacking)}"
        raise InputError(f"{table.start.place}: {cause}; head the columns 2 to 10 and A")
    # Of two columns for one card, as 1 and 11 are, one may be left empty.
    filled = {up for up, cell in moves if cell.text}
    moves = [(up, cell) for up, cell in moves if cell.text or up not in filled]
    return Entry(label, moves, "surrender" if "surrender" in label.text.lower() else section, table)


def _is_row(label: str, texts: list[str], width: int, spaced: bool) -> bool:
    """A footer may begin like a hand, as `6 decks` does. A row with a faulty cell is still a row, to be refused."""
    moves = sum(bool(parse_move(text)) for text in texts)
    if parse_label(label) and not parse_move(label):
        plain = moves == len(texts) > 0 or bool(parse_move(" ".join(texts)))
        tabular = not spaced and (moves > 1 or len(texts) == width or (bool(texts) and all(map(is_index, texts))))
        return plain or tabular or moves * 2 >= width or (len(texts) * 2 >= width and _repeats(texts))
    return moves * 2 >= width and _repeats(texts)


def refuse_stray_moves(cells: list[Cell]) -> None:
    """A row of moves that fits no grid must not pass for a note."""
    said = [] if cells[0].starts_comment else re.findall(r"[^\s,;|]+", " ".join(cell.text for cell in cells))
    for moves, run in groupby(said, lambda word: bool(parse_move(word))):
        if moves and len(texts := list(run)) >= 8 and _repeats(texts):
            mend = "lay the row out like the others, under the headings 2 to 10 and A"
            raise InputError(f"{cells[0].place}: these moves do not line up with a row of dealer's cards; {mend}")
