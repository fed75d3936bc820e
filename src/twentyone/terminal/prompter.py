"""Putting a question to one person, with the keys that work everywhere and whatever the table has announced."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import ClassVar

from rich.text import Text

from twentyone.core.chips import parse_chips
from twentyone.core.errors import Refusal, quote
from twentyone.terminal.drawing import Prompt
from twentyone.terminal.felt import FeltReader
from twentyone.terminal.keys import ESCAPE
from twentyone.terminal.party import Party, View
from twentyone.terminal.screens import Screen
from twentyone.terminal.sheets import rules_sheet
from twentyone.terminal.words import Words
from twentyone.text import Message

RULES, QUIT = "t", "q"


class Quit(Exception):
    """Someone has ended the evening."""


class Prompter(ABC):
    """Each game says how its bets are taken and how its hands are described."""

    felt_reader: ClassVar[type[FeltReader]]
    verb_keys: ClassVar[dict[str, str]]

    def __init__(self, party: Party, screen: Screen, words: Words) -> None:
        self.party, self.screen, self.words = party, screen, words
        self.secret = party.setup.game.hidden_hands and len(party.people) > 1
        """Whether people must hide their cards from each other."""
        self.viewer = None if self.secret else party.people[0]
        """Whose cards are on the screen. Every drawing is from this seat's view and no other."""
        self._heard = max((notice["number"] for notice in party.view()["table"]["notices"]), default=0)
        self._refusal: Message | None = None
        self.felt = self.felt_reader(words, party.people)

    @staticmethod
    @abstractmethod
    def check_seats(people: int, bots: int, can_hide: bool) -> None:
        """Refuse numbers of people and bots that cannot play this game at one keyboard."""

    @abstractmethod
    def take_bets(self) -> None:
        """Ask for the next round's bets. If that ends with no deal, it is called again."""

    @abstractmethod
    def situation(self, view: View) -> list[str]:
        """What to say about the viewer's decision."""

    def show_end(self, table_before: View) -> None:  # noqa: B027
        """Act out whatever came between the last move and the payout."""

    def ask(self, prompt: Prompt, until: Callable[[], bool] | None = None) -> str | None:
        while True:
            view = self.party.view(self.viewer)
            notices = [notice for notice in view["table"]["notices"] if notice["number"] > self._heard]
            above = [Text(self.words(notice["text"]), "yellow") for notice in notices]
            if view["table"]["ending"]:
                above.append(Text(self.words("terminal.quit_again"), "yellow"))
            below = [] if self._refusal is None else [Text(self.words(self._refusal), "bold red")]
            keys = {**prompt.keys, RULES: self.words("page.rules.title"), QUIT: self.words("terminal.quit")}
            shown = replace(prompt, lines=[*above, *prompt.lines, *below], keys=keys)
            answer = self.screen.ask(self.felt.read(view), shown, until)
            self._heard, self._refusal = notices[-1]["number"] if notices else self._heard, None
            if answer == RULES:
                self.screen.show(rules_sheet(self.party.setup, self.words))
            elif answer in (QUIT, "quit"):
                self._quit()
            else:
                return answer

    def ask_amount(self, heading: str, remark: str) -> int | None:
        """None if the person cancels."""
        lines = [Text(heading, "bold"), Text(remark, "dim")]
        prompt = Prompt(lines, {"": self.words("terminal.done")}, self.words("page.amount"))
        while (answer := self.ask(prompt)) and answer != ESCAPE:
            with self.telling_refusals():
                return read_amount(answer)
        return None

    def choose(self, heading: str, choices: Mapping[str, str]) -> str | None:
        """One of the keys of `choices`, or None if the person cancels."""
        answer = self.ask(Prompt([Text(heading, "bold")], {**choices, "": self.words("page.cancel")}))
        if answer not in (*choices, "", ESCAPE):
            raise no_such_key(answer)
        return answer if answer in choices else None

    def wait_for(self, key: str, label: str, heading: str) -> None:
        while self.ask(Prompt([Text(heading, "bold")], {key: label})) != key:
            pass

    def pause(self, view: View, seconds: float, heading: str = "") -> None:
        if self.screen.pause(self.felt.read(view), Prompt([Text(heading, "dim")]), seconds) == QUIT:
            self._quit()

    @contextmanager
    def telling_refusals(self) -> Iterator[None]:
        """A refusal ends the block, and is shown with the next question."""
        try:
            yield
        except Refusal as refusal:
            self._refusal = refusal.message

    def _quit(self) -> None:
        """As at any table, a round in play is finished first. Asking twice leaves at once."""
        table = self.party.view()["table"]
        if table["phase"] != "playing" or table["ending"]:
            raise Quit
        self.party.send(self.party.people[0], "end", when="now")


def read_amount(answer: str) -> int:
    """A typed amount, in hundredths. It may be 0, which takes a bet back."""
    if len(answer) == 1 and not answer.isdigit():
        raise no_such_key(answer)
    return 0 if answer == "0" else parse_chips(answer)


def no_such_key(answer: str | None) -> Refusal:
    return Refusal("terminal.no_such_key", key={"": "Enter", ESCAPE: "Esc"}.get(answer or "", quote(answer)))
