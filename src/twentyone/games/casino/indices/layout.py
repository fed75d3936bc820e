"""A chart with its indices, set out for a report and as one page to print."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from twentyone.compute.figures import PALETTE
from twentyone.compute.paper import HEIGHT, WIDTH, Page
from twentyone.compute.report import Report, Styled
from twentyone.games.casino.charts import writing as paper
from twentyone.games.casino.charts.chart import CODES, Chart, card_name
from twentyone.games.casino.charts.layout import LABEL_WIDTH, OTHER_TITLES, TITLES, how_to_read, label_of
from twentyone.games.casino.counting.systems import Counting
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.indices.cells import IndexedCell, cell_of, folded_cell
from twentyone.games.casino.wording import UP_CARDS

if TYPE_CHECKING:
    from matplotlib.figure import Figure

HOW_TO_READ = (
    "Play a cell's first code, except at the counts that follow it: S≥4 is “stand from a count of 4 up”, and H<-1 is "
    "“hit below -1”. Where two have your count, play the later. Look among the pairs first."
)
MORE_CARDS = "4+H is “hit with 4 cards or more”, in place of the first code; the counts hold for those hands too."
_LETTERS = {verbs[0]: code[0] for code, verbs in CODES.items()}
# In characters in a terminal, and in inches on the page.
_CELL_LETTERS = 6
_LABEL_WIDTH = 1.0
_CELL_WIDTH = (WIDTH - 2 * paper.MARGIN - _LABEL_WIDTH) / len(UP_CARDS)


class IndexedRow(NamedTuple):
    label: str
    cells: tuple[IndexedCell, ...]
    """Against each up card."""


Sections = dict[str, list[IndexedRow]]


def draw(sections: Sections, chart: Chart, title: str, lead: str, notes: Sequence[str]) -> "Figure":
    page = Page()
    y = paper.draw_title(page, title)
    page.write(paper.MARGIN, y, lead, 11, weight="bold")
    notes = (_describe_key(sections), _how_to_read(sections, chart), *notes)
    note_lines = [line for note in notes for line in textwrap.wrap(note, paper.NOTE_LETTERS)]
    bottom = HEIGHT - paper.MARGIN - paper.NOTE_HEIGHT * len(note_lines)
    heading, y = 0.32 if len(sections) == len(TITLES) else 0.22, y + 0.1
    rows = sum(_height(line) for lines in sections.values() for line in lines)
    step = min(0.3, (bottom - y - 0.15 - heading * len(sections)) / rows)
    columns = [paper.MARGIN + _LABEL_WIDTH + _CELL_WIDTH * place for place in range(len(UP_CARDS))]
    for name, lines in sections.items():
        y += heading
        page.write(paper.MARGIN, y - 0.11, name, min(10, 115 / len(name)), weight="bold")
        for x, up in zip(columns, UP_CARDS, strict=True):
            page.write(x + _CELL_WIDTH / 2, y - 0.11, card_name(up), 10, weight="bold", ha="center")
        for line in lines:
            height, size = _height(line) * step, min(9, 55 * step)
            page.write(columns[0] - 0.06, y + height / 2, line.label, size, weight="bold", ha="right")
            for x, cell in zip(columns, line.cells, strict=True):
                _draw_cell(page, x, y, height, cell)
            y += height
    page.notes(paper.MARGIN, bottom + paper.NOTE_HEIGHT / 2, note_lines, 8.5, paper.NOTE_HEIGHT)
    return page.figure


def sections_of(rules: CasinoRules, counting: Counting, chart: Chart) -> Iterator[tuple[str, list[IndexedRow]]]:
    """Hard totals that play alike share a line."""
    for kind, title in (TITLES | OTHER_TITLES).items():
        lines: list[IndexedRow] = []
        for line in _lines(rules, counting, chart, kind):
            if kind == "hard" and lines and line[1:] == lines[-1][1:] and "cards" not in line.label + lines[-1].label:
                line = line._replace(label=f"{lines.pop().label.partition('–')[0]}–{line.label}")
            lines.append(line)
        if lines:
            yield title, lines


def _lines(rules: CasinoRules, counting: Counting, chart: Chart, kind: str) -> Iterator[IndexedRow]:
    """A total's rows for more cards are folded into its line, unless its indices read otherwise for them."""
    for _, of_total in groupby(chart.rows(kind), lambda row: row._replace(cards=2)):
        rows = list(of_total)
        folded = tuple(filter(None, (folded_cell(rules, counting, chart, rows[0], up) for up in UP_CARDS)))
        if len(folded) == len(UP_CARDS):
            yield IndexedRow(label_of(rows[0]), folded)
            continue
        for row in rows:
            yield IndexedRow(label_of(row), tuple(cell_of(rules, counting, chart, row, up) for up in UP_CARDS))


def _height(line: IndexedRow) -> float:
    """In plain rows."""
    return 1 + paper.STRIP * max(len(cell.longer) for cell in line.cells)


def _how_to_read(sections: Sections, chart: Chart) -> str:
    has_longer = any(cell.longer for lines in sections.values() for line in lines for cell in line.cells)
    return " ".join([HOW_TO_READ, *[MORE_CARDS] * has_longer, *how_to_read(chart)])


def _code(verbs: Sequence[str]) -> str:
    return "".join(_LETTERS[verb] for verb in verbs).capitalize()


def _codes(cell: IndexedCell) -> list[str]:
    """Such as `S` and `4+H`."""
    return [_code(cell.verbs), *(f"{cards}+{_code(verbs)}" for cards, verbs in cell.longer)]


def _departures(cell: IndexedCell) -> list[str]:
    """Such as `Rh<0`."""
    return [f"{_code(verbs)}{'<' if below else '≥'}{at}" for verbs, at, below in cell.departures]


def _texts(cell: IndexedCell) -> list[str]:
    return _codes(cell) + _departures(cell)


def write(report: Report, sections: Sections, chart: Chart) -> None:
    label_width = max(LABEL_WIDTH, *(len(line.label) + 1 for lines in sections.values() for line in lines))
    columns = zip(*(line.cells for lines in sections.values() for line in lines), strict=True)
    widths = [max(_CELL_LETTERS, *(len(text) + 1 for cell in column for text in _texts(cell))) for column in columns]

    def shown(cell: IndexedCell, width: int) -> Styled:
        return Styled("\n".join(text.ljust(width) for text in _texts(cell)), PALETTE[cell.verbs[0]].style)

    rows = []
    for title, lines in sections.items():
        heads = (card_name(up).ljust(width) for up, width in zip(UP_CARDS, widths, strict=True))
        rows.append([Styled(head, "bold") for head in (title.ljust(label_width), *heads)])
        rows += [[Styled(f"{line.label} ".rjust(label_width)), *map(shown, line.cells, widths)] for line in lines]
    report.grid(rows)
    report.line(f"\n{_describe_key(sections)}\n{_how_to_read(sections, chart)}", "dim")


def _draw_cell(page: Page, x: float, y: float, height: float, cell: IndexedCell) -> None:
    (fill, ink), codes, departures = PALETTE[cell.verbs[0]], _codes(cell), _departures(cell)
    page.box(x, y, _CELL_WIDTH, height, fill)
    for place, code in enumerate(codes):
        size = min(6.5 if place else 7.5, 66 * height / len(codes))
        page.write(x + 0.03, y + height * (place + 0.5) / len(codes), code, size, ink)
    for place, text in enumerate(departures):
        size = min(7.5, 66 * height / len(departures), 38 / len(text))
        middle = y + height * (place + 0.5) / len(departures)
        page.write(x + _CELL_WIDTH - 0.025, middle, text, size, ink, ha="right", weight="bold")


def _describe_key(sections: Sections) -> str:
    cells = (cell for lines in sections.values() for line in lines for cell in line.cells)
    used = set()
    for cell in cells:
        used |= {cell.verbs, *(each.verbs for each in cell.departures), *(verbs for _, verbs in cell.longer)}
    meanings = (
        f"{_code(verbs)}: {(' with two cards, else ' if verbs[0] in ('hit', 'stand') else ', else ').join(verbs)}"
        for verbs in sorted(used, key=lambda verbs: [list(_LETTERS).index(verb) for verb in verbs])
    )
    return "; ".join(meanings) + "."
