"""What `chart` gives for Ban-Luck: two cards, as a report, as CSV, or as a page that cuts in two."""

import csv
import io
import os
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from twentyone.compute.figures import FIGURE_SUFFIXES, INK, MUTED, PALETTE, save_bytes, save_figure, suffix_of
from twentyone.compute.paper import GREY, HEIGHT, WIDTH, Page
from twentyone.compute.report import Report, Styled, name_of
from twentyone.core.cards import ACE
from twentyone.games.banluck.solver import wording
from twentyone.games.banluck.solver.results import BanLuckResult

COLOURS = {"hit": PALETTE["hit"], "stand": PALETTE["stand"], "escape": PALETTE["double"]}
ACE_NOTE = "A hand whose ace counts only 1 goes in the plain column for its number of cards."
MIX_NOTE = "Fractions say how often to make each move. Choose at random, to stay hard to read."
_QUARTERS = {0.25: " ¼", 0.5: " ½", 0.75: " ¾", 1: ""}

# On the page, in inches.
MARGIN = 0.5
CUT = 4.25
LABEL_WIDTH = 0.46
HEADINGS = 0.3
NOTE_HEIGHT = 0.135


@dataclass(frozen=True, kw_only=True)
class BanLuckCell:
    facing: int | None
    """On the banker's card, how many cards the player holds. None for the player, and at the banker's first look."""
    cards: int
    soft: bool
    """An ace counts 10 or 11."""
    total: int
    or_less: bool
    mix: Mapping[str, float]
    """The moves to make, in quarters, the most frequent first."""

    def lines(self) -> list[str]:
        """Such as ["Stand ¾", "Hit ¼"]."""
        return [verb.capitalize() + _QUARTERS[share] for verb, share in self.mix.items()]


@dataclass(frozen=True, kw_only=True)
class BanLuckCard:
    cells: tuple[BanLuckCell, ...]
    look: tuple[BanLuckCell, ...]
    """The hands on which the banker may escape before the players act."""
    loss: float
    """What following the card costs, per unit of stake, against a solved opponent."""
    worst_loss: float
    """What it costs against an opponent who knows the card and makes the best response."""


class Grid(NamedTuple):
    title: str
    columns: list[tuple[str, str]]
    """Each column's heading, in two lines."""
    rows: list[tuple[str, list[BanLuckCell | None]]]
    """A label, and a cell for each column where such a hand exists."""


@dataclass(frozen=True, kw_only=True)
class BanLuckChart(BanLuckResult):
    """The player's card and the banker's."""

    player_ev: float
    player: BanLuckCard
    banker: BanLuckCard
    """A banker who may open reads it for each bet. Any other move goes by the count with most stakes behind it, and
    of equals by the one with fewer cards."""
    fives_last: bool
    """Five cards are a sure win for the banker, and are that count only when no other bet is left."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write both cards as .csv, .png or .pdf."""
        path = Path(path)
        if suffix_of(path, (".csv", *FIGURE_SUFFIXES)) == ".csv":
            save_bytes(_as_csv(self).encode(), path)
            return
        page = _CardsPage()
        _draw_player_card(page, self)
        page.axes.plot([0, WIDTH], [CUT, CUT], color=GREY, linewidth=0.6, dashes=(5, 4))
        _draw_banker_card(page, self)
        save_figure(page.figure, path)

    def write(self, report: Report) -> None:
        report.line(name_of(self.rules), "bold")
        report.line(wording.setting(self.rules, self.players), "dim")
        _write_grid(report, grid_of(self, self.player.cells, "PLAYER'S CARD"))
        report.line("\n" + cost(self.player, self.approximate))
        report.line("\nBANKER'S CARD", "bold")
        if look := first_look(self):
            report.line("\n" + look)
        for grid in banker_grids(self):
            _write_grid(report, grid)
        report.line(f"\n{several_bets(self)}\n{cost(self.banker, self.approximate)}\n")
        for note in (ACE_NOTE, MIX_NOTE, *[wording.APPROXIMATION] * self.approximate):
            report.line(note, "dim")


def banker_grids(chart: BanLuckChart) -> list[Grid]:
    busts = chart.rules.dragons == "instant"
    return [
        grid_of(chart, cells, f"Against {count} cards{' (a bust)' if count == 5 and busts else ''}")
        for count, cells in groupby(chart.banker.cells, lambda cell: cell.facing)
    ]


def first_look(chart: BanLuckChart) -> str | None:
    """What the banker does before the players act."""
    hands: dict[str, list[str]] = {}
    for cell in chart.banker.look:
        name = f"A-{cell.total - 11}" if cell.soft else f"a plain {cell.total}"
        hands.setdefault(wording.instruction(cell.mix).lower(), []).append(name)
    parts = [f"With {' or '.join(names)}, {words}" for words, names in hands.items()]
    return f"Before the players act: w{' '.join(parts)[1:]}" if parts else None


def several_bets(chart: BanLuckChart) -> str:
    main = "by the number of cards with the most money behind it, or in a tie the smaller number."
    if chart.fives_last:
        main += " Leave five-card busts out, unless no one else is left."
    if not chart.rules.banker_opens:
        return f"Against several players, go {main}"
    escapes = f" Escape {main}" if chart.rules.escape == "any" else ""
    return f"Against several players, open each one against whom the card says Stand, and draw for the rest.{escapes}"


def cost(card: BanLuckCard, approximate: bool) -> str:
    loss, worst = (
        "under 0.001%" if each < 1e-5 else f"{'about ' * approximate}{each:.3%}"
        for each in (card.loss, card.worst_loss)
    )
    known = "even" if worst == loss else f"or {worst}"
    table = "At this table" if approximate else "One on one"
    return f"{table}, this card loses {loss} of the stake beside solved play, {known} to an opponent who knows it."


def grid_of(chart: BanLuckChart, cells: Iterable[BanLuckCell], name: str = "") -> Grid:
    columns = {}
    for cards, (high, *_) in enumerate(chart.rules.ace_values[:-1], start=2):
        columns[cards, False] = f"{cards} cards", ""
        if high > ACE:
            columns[cards, True] = f"{cards} cards", f"ace as {high}"
    found = {(cell.total, cell.cards, cell.soft): cell for cell in cells}
    labels = {cell.total: f"≤ {cell.total}" if cell.or_less else str(cell.total) for cell in found.values()}
    rows = [(labels[row], [found.get((row, *column)) for column in columns]) for row in sorted(labels)]
    return Grid(name, list(columns.values()), rows)


def _write_grid(report: Report, grid: Grid) -> None:
    def shown(cell: BanLuckCell) -> Styled:
        lines = (f" {line}".ljust(10) for line in cell.lines())
        return Styled("\n".join(lines), COLOURS[next(iter(cell.mix))].style)

    headings = ("Total\n", *(f" {name}\n {ace}" for name, ace in grid.columns))
    rows = ((label, *(shown(cell) if cell else "" for cell in cells)) for label, cells in grid.rows)
    report.table(grid.title, headings, rows, align=">".ljust(len(headings), "<"), ruled=False)


def _as_csv(chart: BanLuckChart) -> str:
    """A line for each cell, with the share of each move."""
    verbs = ("hit", "stand", "escape", "continue")
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(["turn", "facing", "cards", "soft", "total", "or_less", *verbs])
    for turn, cells in (("player", chart.player.cells), ("look", chart.banker.look), ("banker", chart.banker.cells)):
        for cell in cells:
            place = (cell.facing, cell.cards, str(cell.soft).lower(), cell.total, str(cell.or_less).lower())
            table.writerow([turn, *place, *(f"{cell.mix.get(verb, 0):g}" for verb in verbs)])
    return text.getvalue()


def _draw_player_card(page: "_CardsPage", chart: BanLuckChart) -> None:
    top = page.heading("Player's card", chart, MARGIN)
    page.grid(grid_of(chart, chart.player.cells), MARGIN, top, 4.5, CUT - top - 0.22)
    edge = f"With best play on both sides, {wording.edge(chart.player_ev, chart.approximate)}."
    notes = [
        "Find your total on the left, and how many cards you hold along the top.",
        ACE_NOTE,
        *_mix_note(chart.player.cells),
        "With 21 or a bust, stand, and give nothing away.",
        edge,
        cost(chart.player, chart.approximate),
    ]
    page.paragraphs(notes, 5.25, top + HEADINGS + 0.05, letters=44, gap=0.07)


def _draw_banker_card(page: "_CardsPage", chart: BanLuckChart) -> None:
    top = page.heading("Banker's card", chart, CUT + 0.2)
    if look := first_look(chart):
        top = page.notes(MARGIN, top + 0.06, textwrap.wrap(look, 105), 9, 0.162, INK)
    notes = [
        several_bets(chart),
        ACE_NOTE,
        *_mix_note(chart.banker.cells),
        cost(chart.banker, chart.approximate),
        *[wording.APPROXIMATION] * chart.approximate,
    ]
    letters, gutter = 130, 0.27
    bottom = HEIGHT - 0.35 - NOTE_HEIGHT * sum(len(textwrap.wrap(note, letters)) for note in notes)
    width, height = (WIDTH - 2 * MARGIN - gutter) / 2, (bottom - top) / 2
    for number, grid in enumerate(banker_grids(chart)):
        row, column = divmod(number, 2)
        page.grid(grid, MARGIN + column * (width + gutter), top + row * height, width, height - 0.12)
    page.paragraphs(notes, MARGIN, bottom + 0.06, letters=letters)


def _mix_note(cells: Sequence[BanLuckCell]) -> list[str]:
    return [MIX_NOTE] * any(len(cell.mix) > 1 for cell in cells)


class _CardsPage(Page):
    def paragraphs(self, notes: Sequence[str], x: float, y: float, letters: int, gap: float = 0) -> float:
        """Write notes in small type, `letters` to a line. Returns where they end."""
        for note in notes:
            y = self.notes(x, y, textwrap.wrap(note, letters), 7.5, NOTE_HEIGHT) + gap
        return y

    def heading(self, name: str, chart: BanLuckChart, top: float) -> float:
        """Returns where the card's body begins."""
        self.write(MARGIN, top + 0.1, name, 17, weight="bold")
        self.write(WIDTH - MARGIN, top + 0.13, name_of(chart.rules), 11, ha="right")
        self.underline(top + 0.3, MARGIN)
        return self.paragraphs([wording.setting(chart.rules, chart.players)], MARGIN, top + 0.43, letters=125)

    def grid(self, grid: Grid, left: float, top: float, width: float, height: float) -> None:
        if grid.title:
            self.write(left + LABEL_WIDTH, top + 0.11, grid.title, 10, weight="bold")
            top, height = top + 0.19, height - 0.19
        across, down = (width - LABEL_WIDTH) / len(grid.columns), (height - HEADINGS) / len(grid.rows)
        lefts = [left + LABEL_WIDTH + across * number for number in range(len(grid.columns))]
        for x, (name, ace) in zip(lefts, grid.columns, strict=True):
            self.write(x + across / 2, top + (0.1 if ace else 0.21), name, 8, ha="center")
            self.write(x + across / 2, top + 0.22, ace, 7, MUTED, ha="center")
        for number, (label, cells) in enumerate(grid.rows):
            y = top + HEADINGS + number * down
            self.write(lefts[0] - 0.06, y + down / 2, label, 9, weight="bold", ha="right")
            for x, cell in zip(lefts, cells, strict=True):
                if cell:
                    self._cell(cell, x, y, across, down)

    def _cell(self, cell: BanLuckCell, x: float, y: float, width: float, height: float) -> None:
        """Each move has a band of its own colour."""
        lines = cell.lines()
        band = height / len(lines)
        for number, (verb, line) in enumerate(zip(cell.mix, lines, strict=True)):
            top, weight = y + number * band, 400 if lines == ["Hit"] else 700
            self.box(x, top, width, band, COLOURS[verb].fill, border=0)
            size = min(8.5, 54 * band, 100 * width / len(line))
            self.write(x + width / 2, top + band / 2, line, size, ha="center", weight=weight)
        self.box(x, y, width, height)
