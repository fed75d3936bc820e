"""Laying out the felt and a question, in whatever room the window has."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from twentyone.core.cards import parse_cards
from twentyone.core.round import CardView
from twentyone.terminal.felt import FeltPicture, FeltRow
from twentyone.terminal.words import Words, chips, gain

Line: TypeAlias = list[Segment]

WIDEST = 80
_CARD_WIDTH = 5
_ROOMY = 70
_FACE, _BACK = "grey93", "dodger_blue3"


@dataclass(frozen=True)
class Prompt:
    lines: Sequence[RenderableType] = ()
    keys: Mapping[str, str] = field(default_factory=dict)
    """Each key's label. Enter is the empty key."""
    amount: str | None = None
    """The label of the amount that may be typed."""


class Drawing:
    def __init__(self, console: Console, words: Words) -> None:
        self._console, self._words = console, words
        self._coloured = console.color_system is not None and not console.no_color

    @property
    def _width(self) -> int:
        """The columns to draw in, inside a margin of one on each side."""
        return max(min(self._console.width, WIDEST) - 2, 1)

    def lines(self, *parts: RenderableType) -> list[Line]:
        options = self._console.options.update(width=self._width + 2, height=None)
        return self._console.render_lines(Padding(Group(*parts), (0, 1)), options, pad=False) if parts else []

    def transcript(self, felt: FeltPicture | None, prompt: Prompt) -> list[Line]:
        if felt is None:
            return self.prompt(prompt)
        rows = self._rows(felt.rows, lambda _: False)
        # The lettering is printed only before the first deal, as a transcript keeps it.
        lettering = [] if any(row.cards for row in felt.rows) else self._lettering(felt)
        return self.lines(Text(), self._heading(felt), *lettering, rows, *felt.news, self._rule()) + self.prompt(prompt)

    def screen(self, felt: FeltPicture | None, prompt: Prompt, typed: str) -> list[Line]:
        """No more lines than the window has. Cards shrink first, then news goes, and then other people's rows.

        The lettering takes only room that is left over.
        """
        height, below = self._console.height, self.prompt(prompt, typed)
        if felt is None:
            return below[-height:]
        above, news = self.lines(self._heading(felt), self._rule()), self.lines(*felt.news)
        below = self.lines(self._rule()) + below
        room = height - len(above) - len(below)
        sizes: tuple[Callable[[FeltRow], bool], ...] = (lambda _: True, lambda row: row.prominent, lambda _: False)
        for is_tall in sizes:
            rows = self.lines(self._rows(felt.rows, is_tall))
            if len(rows) + len(news) <= room:
                break
        lettering = self.lines(*self._lettering(felt))
        if len(lettering) + len(rows) + len(news) <= room:
            return above + lettering + rows + news + below
        kept = list(felt.rows)
        while len(rows) > room and len(kept) > 1:
            kept.remove(min(reversed(kept[1:]), key=lambda row: (row.active, row.prominent)))
            left_out = Text(self._words("terminal.left_out", count=len(felt.rows) - len(kept)), "dim")
            rows = self.lines(self._rows(kept, is_tall), left_out)
        return (above + rows + news[: max(room - len(rows), 0)] + below)[-height:]

    def prompt(self, prompt: Prompt, typed: str | None = None) -> list[Line]:
        entry = []
        if prompt.amount is not None:
            cursor = () if typed is None else ((typed, "bold"), ("_", "bold cyan"))
            entry.append(Text.assemble(f"{prompt.amount}: ", *cursor))
        return self.lines(*prompt.lines, *entry, *self._keys(prompt.keys))

    def _rule(self) -> Text:
        return Text("─" * self._width, "green")

    def _heading(self, felt: FeltPicture) -> Text:
        gap = self._width - cell_len(felt.title + felt.aside)
        return Text.assemble((felt.title, "bold"), " " * gap if gap > 1 else "\n", (felt.aside, "dim"))

    def _lettering(self, felt: FeltPicture) -> list[Text]:
        lines = self._flow(map(Text, felt.lettering), " · ")
        return [Text(line.plain, "green", justify="center") for line in lines]

    def _keys(self, keys: Mapping[str, str]) -> list[Text]:
        items = (Text.assemble((f"[{key or 'Enter'}]", "bold cyan"), f" {label}") for key, label in keys.items())
        return self._flow(items, "  ")

    def _flow(self, items: Iterable[Text], gap: str) -> list[Text]:
        """Flowed by hand, so that a line breaks only between items."""
        lines: list[Text] = []
        for item in items:
            if lines and lines[-1].cell_len + len(gap) + item.cell_len <= self._width:
                lines[-1].append(gap).append(item)
            else:
                lines.append(item)
        return lines

    def _rows(self, rows: Sequence[FeltRow], is_tall: Callable[[FeltRow], bool]) -> Table:
        headings = ["", self._words("terminal.chips"), self._words("terminal.stake")]
        lefts = [self._left_of_cards(row, marked=any(each.mark for each in rows)) for row in rows]
        widths = [max(cell_len(headings[place]), *(left[place].cell_len for left in lefts)) for place in range(3)]
        nets = [Text() if row.net is None else gain(row.net) for row in rows]
        # A total may wrap, and so needs room only for its longest word.
        total_width = max((cell_len(word) for row in rows for word in row.total.plain.split()), default=1)
        gap = 2 if self._width >= _ROOMY else 1
        others = [*widths, total_width, max(1, *(net.cell_len for net in nets))]
        across = max((self._width - sum(others) - gap * len(others)) // _CARD_WIDTH, 1)
        table = Table(box=None, padding=(0, gap, 0, 0), pad_edge=False, header_style="dim")
        for heading, width in zip(headings, widths, strict=True):
            table.add_column(Text(heading), width=width, justify="right" if heading else "left", vertical="middle")
        table.add_column(vertical="middle", no_wrap=True)
        table.add_column(vertical="middle", overflow="fold")
        table.add_column(vertical="middle", justify="right", no_wrap=True)
        for row, left, net in zip(rows, lefts, nets, strict=True):
            cards = self._hand(row.cards, across, is_tall(row)) if row.cards else Text(row.label, "dim")
            table.add_row(*left, cards, row.total, net)
        return table

    def _left_of_cards(self, row: FeltRow, marked: bool) -> list[Text]:
        name = Text(row.role or row.name, "bold cyan" if row.active else "bold" if row.prominent else "")
        name.truncate(max(self._width - 50, 4), overflow="ellipsis")
        who = Text.assemble(
            ("▸" if row.active else " ", "bold cyan"), (f"{row.mark:1} " if marked else " ", "dim"), name
        )
        return [who, Text("" if row.chips is None else chips(row.chips), "dim"), row.stake]

    def _hand(self, cards: Sequence[CardView], across: int, tall: bool) -> Text:
        if tall and len(cards) <= across:
            lines: Iterable[Iterable[Text]] = zip(*(self._tall_card(card["card"]) for card in cards), strict=True)
        else:
            flat = [_flat_card(card["card"]) for card in cards]
            across = across * _CARD_WIDTH // flat[0].cell_len
            lines = (flat[start : start + across] for start in range(0, len(flat), across))
        return Text("\n").join(Text().join(line) for line in lines)

    def _tall_card(self, card: str | None) -> list[Text]:
        face, red = _face(card)
        if not self._coloured:
            return [Text("╭───╮"), Text(f"│{face}│"), Text("╰───╯")]
        paper, ink = (_FACE, "red3" if red else "grey0") if card else (_BACK, _FACE)
        middle = Text.assemble((face + (" " if card else face[0]), f"bold {ink} on {paper}"), " ")
        return [Text("▄▄▄▄ ", paper), middle, Text("▀▀▀▀ ", paper)]


def _flat_card(card: str | None) -> Text:
    """A card on one line. It has no background, which would run into that of the row below."""
    face, red = _face(card)
    return Text(f"{face} ", _BACK if card is None else "bold red" if red else "bold")


def _face(card: str | None) -> tuple[str, bool]:
    """A card's face in three columns, and whether it is red."""
    if card is None:
        return "░░░", False
    (shown,) = parse_cards(card)
    return f"{shown.pretty():>3}", shown.red
