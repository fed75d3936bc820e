"""A chart set out in titled sections for people, and printed to a terminal."""

from itertools import groupby
from typing import NamedTuple

from twentyone.compute.figures import PALETTE
from twentyone.compute.report import Report, Styled
from twentyone.games.casino.charts.chart import CODES, LEAST_DOUBLED, ROWS, Chart, Row, card_name
from twentyone.games.casino.engine.payouts import MIXED
from twentyone.games.casino.wording import UP_CARDS

COLOURS = {code: PALETTE[verbs[0]] for code, verbs in CODES.items()}
TITLES = {"hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs"}
"""The titles of the sections that every chart has."""
OTHER_TITLES = {"bonus": "Bonus hands", "doubled": "Doubled hands"}
# Widths in a terminal, in characters.
LABEL_WIDTH = 12
KEY_WIDTH = 24


class Line(NamedTuple):
    label: str
    codes: tuple[str, ...]
    """Against each of `UP_CARDS`."""
    changes: tuple[list[tuple[int, str]], ...]
    """For each of those, `Chart.changes`, if the rows for more cards are folded into this line."""


def sections(chart: Chart, *, folded: bool = False) -> dict[str, list[Line]]:
    """The lines under each title. The lowest hard totals share a line where they play alike, as do the highest."""

    def line_of(row: Row) -> Line:
        return Line(label_of(row), chart.codes(row), tuple(chart.changes(row, up) * folded for up in UP_CARDS))

    parts: dict[str, list[Line]] = {}
    for kind, title in (TITLES | OTHER_TITLES).items():
        rows = [row for row in chart.rows(kind) if row.cards == 2 or not folded]
        lines = []
        for _, alike in groupby(rows, lambda row: (line_of(row)[1:], row.cards > 2 and row)):
            run = list(alike)
            if kind == "hard" and len(run) > 1 and (run[0] == rows[0] or run[-1] == rows[-1]):
                lines.append(line_of(run[0])._replace(label=f"{run[0].value}–{run[-1].value}"))
            else:
                lines += map(line_of, run)
        parts |= {title: lines} if lines else {}
    return parts


def label_of(row: Row) -> str:
    if row.cards > 2:
        return f"{row.value} ({row.cards}+ cards)"
    if row.kind == "pair":
        return f"{card_name(row.value)},{card_name(row.value)}"
    if row.kind == "bonus":
        return f"{row.held[0]},{row.held[1]} {'any suits' if row.suiting == MIXED else row.suiting}"
    if row.kind == "doubled":
        return f"doubled {'≤' * (row.value == LEAST_DOUBLED)}{row.value}"
    return f"{row.value} (A,{row.value - 11})" if row.kind == "soft" and row.value < 21 else str(row.value)


def how_to_read(chart: Chart) -> list[str]:
    """Sentences on the rows that not every chart has."""
    bonus = "For a bonus hand, take the last row that its suits fit, and with none go by its total."
    doubled = "A doubled hand goes by its total after the double's card, and stands if that has no row."
    return [text for text, kind in ((bonus, "bonus"), (doubled, "doubled")) if chart.rows(kind)]


def legend(chart: Chart) -> dict[str, str]:
    """The meaning of each code that the chart uses."""
    used = set(chart.cells.values())
    return {code: ", else ".join(verbs).capitalize() for code, verbs in CODES.items() if code in used}


def print_grid(chart: Chart, report: Report) -> None:
    """The letters say everything, so nothing is lost without colour; saved from a pipe, it reads back as a chart."""
    label_width = LABEL_WIDTH + 2 * (len(chart.rows()) > len(ROWS))
    cell_width = 4 if report.width >= label_width + 4 * len(UP_CARDS) else 3
    report.line(" " * (label_width + 1) + "Dealer shows", "dim")
    for title, lines in sections(chart).items():
        heads = [title.ljust(label_width), *(f" {card_name(up)}".ljust(cell_width) for up in UP_CARDS)]
        rows = [[Styled(head, "bold") for head in heads]]
        for label, codes, _ in lines:
            rows.append([Styled(f"{label} ".rjust(label_width)), *(_cell(code, cell_width) for code in codes)])
        report.grid(rows)
        report.line()
    entries = [(_cell(code, 4), Styled(f" {meaning}".ljust(KEY_WIDTH))) for code, meaning in legend(chart).items()]
    across = 2 if report.width >= 2 * (4 + KEY_WIDTH) else 1
    report.grid([sum(entries[at : at + across], ()) for at in range(0, len(entries), across)])
    for sentence in how_to_read(chart):
        report.line(sentence, "dim")


def _cell(code: str, width: int) -> Styled:
    return Styled(f" {code}".ljust(width), COLOURS[code].style)
