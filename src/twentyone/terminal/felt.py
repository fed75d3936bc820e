"""What is on the felt, read from one view: a row for each hand and wager, and what has just happened."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from rich.text import Text

from twentyone.core.round import CardView
from twentyone.terminal.party import View
from twentyone.terminal.words import Words, chips, colour_of


@dataclass(frozen=True, kw_only=True)
class FeltRow:
    name: str = ""
    role: str = ""
    """In place of a name."""
    mark: str = ""
    """One character before the name, by which the game orders its rows."""
    chips: int | None = None
    stake: Text = field(default_factory=Text)
    cards: Sequence[CardView] = ()
    label: str = ""
    """In place of cards."""
    total: Text = field(default_factory=Text)
    net: int | None = None
    active: bool = False
    prominent: bool = False
    """A person's hand or the house's, and so the last to be shrunk."""


@dataclass(frozen=True)
class FeltPicture:
    title: str
    aside: str
    rows: list[FeltRow]
    """The house's row is first."""
    news: list[Text]
    lettering: Sequence[str] = ()
    """The rules that are printed on it."""


@dataclass
class FeltReader(ABC):
    """Each game says how its hands lie."""

    busts: ClassVar[Sequence[str]] = ("bust",)
    """The kinds of total that are drawn in red."""

    words: Words
    people: list[str]

    @abstractmethod
    def hand_rows(self, played: Any) -> Iterator[FeltRow]: ...

    @abstractmethod
    def idle_row(self, table: View, name: str, dealt: bool) -> FeltRow:
        """For someone with no cards, before the first deal or left out of one."""

    @abstractmethod
    def aside(self, table: View) -> str: ...

    @abstractmethod
    def results_told(self, played: Any) -> Iterable[tuple[str, Mapping[str, Any]]]:
        """The results that concern the people at the keyboard, in the order to tell them, each with its subject."""

    def lettering(self, table: View) -> list[str]:
        return []

    def cost(self, bet: View) -> int:
        """All the chips that a waiting bet has taken."""
        return int(bet["stake"])

    def read(self, view: View) -> FeltPicture:
        table, played, words = view["table"], view["round"], self.words
        rows = [] if played is None else list(self.hand_rows(played))
        rows += self._idle_rows(table, {row.name for row in rows})
        balances = {seat["name"]: seat["chips"] for seat in table["seats"]}
        # The next round's bets are not drawn, so their chips would seem to have vanished.
        for bet in table["bets"]:
            balances[bet["player"]] += self.cost(bet)
        # Someone with several rows has their chips shown once.
        rows = [replace(row, chips=balances.pop(row.name, None)) for row in rows]
        over = played is not None and table["phase"] != "playing"
        preset, number = table["setup"]["rules"], table["number"] - over
        title = " · ".join([words(f"preset.{preset}.name"), words("page.round", number=number)])
        news = [] if played is None else list(self._news(table, played))
        return FeltPicture(title, self.aside(table), rows, news, self.lettering(table))

    def total(self, total: Any) -> Text:
        if total is None:
            return Text()
        style = "red" if total["kind"] in self.busts else "" if total["kind"] == "plain" else "bold yellow"
        return Text(self.words(total["text"]), style)

    def _idle_rows(self, table: View, dealt_in: set[str]) -> list[FeltRow]:
        rows = []
        for seat in table["seats"]:
            if seat["name"] not in dealt_in:
                label = "page.seat.passed" if dealt_in else "page.seat.bot" if seat["bot"] else ""
                row = self.idle_row(table, seat["name"], bool(dealt_in))
                rows.append(replace(row, label=self.words(label)) if label else row)
        return sorted(rows, key=lambda row: (not row.stake, not row.mark, row.mark))

    def _news(self, table: View, played: View) -> Iterator[Text]:
        for name, result in self.results_told(played):
            net = result["net"]
            code = "story.wins" if net > 0 else "story.loses" if net < 0 else "story.keeps"
            told = self.words(code, name=name, amount=chips(abs(net)), reason=result["reason"])
            yield Text(told, colour_of(net) if result["player"] in self.people else "")
        if table["phase"] == "playing" and (move := table["last_move"]):
            yield Text(self.words(f"did.{move['verb']}", name=move["player"], target=move["target"] or ""), "dim")
