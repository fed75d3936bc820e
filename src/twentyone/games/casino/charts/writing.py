"""Saving a chart as CSV, or as one page to print. Lengths on the page are in inches."""

import math
import os
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from twentyone.compute.figures import FIGURE_SUFFIXES, MUTED, save_bytes, save_figure, suffix_of
from twentyone.compute.paper import HEIGHT, WIDTH, Page
from twentyone.core.errors import printable
from twentyone.games.casino.charts.chart import Chart, card_name
from twentyone.games.casino.charts.layout import COLOURS, Line, how_to_read, legend, sections
from twentyone.games.casino.wording import UP_CARDS

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MARGIN = 0.55
GUTTER = 0.25
LABEL_WIDTH = 0.66
TABLE_WIDTH = (WIDTH - 2 * MARGIN - GUTTER) / 2
CELL_WIDTH = (TABLE_WIDTH - LABEL_WIDTH) / len(UP_CARDS)
HEADING_HEIGHT = 0.56
# The height of a cell's strip for a move with more cards, as a share of a plain row's height.
STRIP = 0.62
# The size at which a title of one letter would span the page, as a bold letter is some two thirds as wide as tall.
TITLE_POINTS = (WIDTH - 2 * MARGIN) * 72 * 1.5
# The largest type that fits a row one inch high.
POINTS_PER_ROW = 56
NOTE_HEIGHT = 0.175
NOTE_LETTERS = 110
MOST_NOTE_LINES = 14
HOW_TO_READ = (
    "Find your hand on the left and the dealer's card along the top. Look among the pairs first. "
    "A hand is soft while an ace in it counts 11."
)
ELSE = "“Else” is the move when the first is not allowed."
MORE_CARDS = "A strip such as “4+ H” gives the move with that many cards or more."


def save_chart(chart: Chart, path: str | os.PathLike[str], *, title: str, notes: Sequence[str] = ()) -> None:
    """The suffix picks the format. A CSV file is the bare table, for other programs: it has no title or notes."""
    path = Path(path)
    if suffix_of(path, (".csv", *FIGURE_SUFFIXES)) == ".csv":
        save_bytes(chart_csv(chart).encode(), path)
    else:
        save_figure(draw_chart(chart, title=title, notes=notes), path)


def chart_csv(chart: Chart) -> str:
    lines = [("hand", *map(card_name, UP_CARDS)), *((str(row), *chart.codes(row)) for row in chart.rows())]
    return "".join(",".join(line) + "\n" for line in lines)


def draw_chart(chart: Chart, *, title: str, notes: Sequence[str]) -> "Figure":
    page, note_lines = Page(), _wrap(notes)
    top = draw_title(page, title)
    bottom = HEIGHT - MARGIN - NOTE_HEIGHT * len(note_lines)
    hard, soft, pairs, *others = sections(chart, folded=True).items()
    columns = {MARGIN: [hard, *others[:1]], MARGIN + TABLE_WIDTH + GUTTER: [soft, pairs, *others[1:]]}
    # The key goes under the hard totals, unless other tables need that room.
    key = _Key(chart, wide=bool(others))
    floors = [bottom - key.height, bottom - key.height * key.wide]
    steps = (_step_to_fill(tables, floor - top) for tables, floor in zip(columns.values(), floors, strict=True))
    step = min(0.38, *steps)
    ends = []
    for left, tables in columns.items():
        y = top
        for name, lines in tables:
            y = _table(page, name, lines, left, y, step) + GUTTER
        ends.append(y)
    key.draw(page, max(ends) if key.wide else ends[0])
    page.notes(MARGIN, bottom + NOTE_HEIGHT / 2, note_lines, 8.5, NOTE_HEIGHT)
    return page.figure


def draw_title(page: Page, title: str) -> float:
    """Draw the title. Returns the y at which the tables begin."""
    lines = textwrap.wrap(printable(title), 56, max_lines=2, placeholder=" …")
    y = MARGIN + 0.15
    for line in lines:
        page.write(MARGIN, y, line, min(21, TITLE_POINTS / max(map(len, lines))), weight="bold")
        y += 0.28
    page.underline(y + 0.03, MARGIN)
    return y + 0.2


def _wrap(notes: Sequence[str]) -> list[str]:
    lines = [line for note in notes for line in textwrap.wrap(printable(note), NOTE_LETTERS)]
    return lines if len(lines) <= MOST_NOTE_LINES else [*lines[: MOST_NOTE_LINES - 1], "…"]


def _height(line: Line) -> float:
    """A line's height, in plain rows."""
    return 1 + STRIP * max(map(len, line.changes))


def _step_to_fill(tables: Sequence[tuple[str, list[Line]]], room: float) -> float:
    """The height of a plain row at which these tables, one above another, fill `room`."""
    rows = sum(_height(line) for _, lines in tables for line in lines)
    return (room - len(tables) * (HEADING_HEIGHT + GUTTER)) / rows


def _table(page: Page, title: str, lines: Sequence[Line], left: float, top: float, step: float) -> float:
    """Draw one section, with plain rows `step` high. Returns the y of its bottom edge."""
    page.write(left, top + 0.12, title, 12, weight="bold")
    page.write(left + TABLE_WIDTH, top + 0.14, "Dealer shows", 8.5, MUTED, ha="right")
    columns = [left + LABEL_WIDTH + CELL_WIDTH * index for index in range(len(UP_CARDS))]
    for x, up in zip(columns, UP_CARDS, strict=True):
        page.write(x + CELL_WIDTH / 2, top + HEADING_HEIGHT - 0.14, card_name(up), 10, weight="bold", ha="center")
    y, strip = top + HEADING_HEIGHT, STRIP * step
    for line in lines:
        height, label = _height(line) * step, line.label
        size, weight = (7.5, "normal") if len(label) > 8 else (9 if "(" in label else 10, "bold")
        size = min(size, POINTS_PER_ROW * step)
        page.write(columns[0] - 0.06, y + height / 2, label, size, weight=weight, ha="right")
        for x, code, changes in zip(columns, line.codes, line.changes, strict=True):
            _cell(page, x, y, height - strip * len(changes), code)
            for place, (cards, later) in enumerate(changes, -len(changes)):
                _cell(page, x, y + height + strip * place, strip, later, f"{cards}+ ")
        y += height
    return y


def _cell(page: Page, x: float, y: float, height: float, code: str, cards: str = "") -> None:
    """A cell, or with `cards` the strip of one."""
    fill, ink = COLOURS[code]
    page.box(x, y, CELL_WIDTH, height, fill)
    size, weight = (26 / len(cards + code), 400) if cards else (9, 400 if code == "H" else 700)
    size = min(size, POINTS_PER_ROW * height)
    page.write(x + CELL_WIDTH / 2, y + height / 2, cards + code, size, ink, ha="center", weight=weight)


class _Key:
    """The meaning of each code, and how to read the chart: in one column's width, or `wide` across the page."""

    _STEP = 0.27

    def __init__(self, chart: Chart, wide: bool) -> None:
        self.wide, self._meanings, self._across = wide, legend(chart), 4 if wide else 1
        has_else = any("else" in meaning for meaning in self._meanings.values())
        sentences = [HOW_TO_READ, *[ELSE] * has_else, *[MORE_CARDS] * (chart.most_cards > 2), *how_to_read(chart)]
        self._lines = textwrap.wrap(" ".join(sentences), NOTE_LETTERS if wide else 54)
        self._codes_height = 0.32 + self._STEP * math.ceil(len(self._meanings) / self._across)
        self.height = self._codes_height + NOTE_HEIGHT * (len(self._lines) + 1)

    def draw(self, page: Page, top: float) -> None:
        page.write(MARGIN, top + 0.12, "Key", 12, weight="bold")
        for place, (code, meaning) in enumerate(self._meanings.items()):
            down, across = divmod(place, self._across)
            x, y = MARGIN + (WIDTH - 2 * MARGIN) * across / self._across, top + 0.32 + self._STEP * down
            _cell(page, x, y, self._STEP - 0.05, code)
            page.write(x + CELL_WIDTH + 0.08, y + (self._STEP - 0.05) / 2, meaning, 9 if self.wide else 10)
        page.notes(MARGIN, top + self._codes_height + 0.1, self._lines, 8.5, NOTE_HEIGHT)
