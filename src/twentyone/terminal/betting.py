"""Between rounds: each person's bets."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from rich.text import Text

from twentyone.core.chips import CHIP
from twentyone.terminal.drawing import Prompt
from twentyone.terminal.keys import ESCAPE
from twentyone.terminal.party import View
from twentyone.terminal.prompter import Prompter, read_amount
from twentyone.terminal.words import chips

PASS, REBUY = "n", "r"
FIRST_BET = 10 * CHIP


class Slip(ABC):
    """What one person is asked between rounds. They may take a rebuy first."""

    def __init__(self, prompter: Prompter, name: str) -> None:
        self.prompter, self.party, self.words, self.name = prompter, prompter.party, prompter.words, name

    @abstractmethod
    def prompt(self, view: View) -> Prompt: ...

    @abstractmethod
    def take(self, view: View, answer: str) -> bool:
        """Act on an answer, and return whether it was the last that is needed."""

    def fill_in(self) -> str:
        """Ask until the slip is done. Returns the last answer."""
        while True:
            prompt = self.prompt(view := self.party.view(self.name))
            rebuy = {REBUY: self.words("page.menu.rebuy")} if view["you"]["may_rebuy"] else {}
            answer = self.prompter.ask(replace(prompt, keys={**prompt.keys, **rebuy})) or ""
            with self.prompter.telling_refusals():
                if answer == REBUY:
                    self.party.send(self.name, "rebuy", rebuys=_seat(view)["rebuys"])
                elif self.take(view, answer):
                    return answer


class BetSlip(Slip):
    """One person's bets, until they are placed. They start as the last ones. A game with richer bets extends it."""

    def __init__(self, prompter: Prompter, name: str) -> None:
        super().__init__(prompter, name)
        view = self.party.view(name)
        repeat, limits = view["you"]["repeat"] or {"bets": [], "changes": []}, view["table"]["limits"]
        first = max(limits["least"], min(FIRST_BET, limits["most"], _seat(view)["chips"]))
        self.bets: list[View] = list(repeat["bets"])
        """As the `bet` command takes them."""
        self.bets = self.bets or self.with_stake(first)
        self._changes = [Text(self.words(change), "yellow") for change in repeat["changes"]]

    def with_stake(self, amount: int) -> list[View]:
        """The bets after an amount is typed. An amount of 0 takes a bet back."""
        return [{"stake": amount}] if amount else []

    def prompt(self, view: View) -> Prompt:
        words, limits, held = self.words, view["table"]["limits"], _seat(view)["chips"]
        means = words("page.bet.limits", least=chips(limits["least"]), most=chips(limits["most"]), chips=chips(held))
        if held < limits["least"]:
            means = words("page.bet.in_debt", amount=chips(-held)) if held < 0 else words("page.bet.broke")
        heading = Text.assemble((f"{self.name}: {words('page.bet.place')}", "bold"), (f"  {means}", "dim"))
        whole = sum(map(self.prompter.felt.cost, self.bets))
        enter = words("page.bet.bet", amount=chips(whole)) if whole else words("page.bet.pass")
        return Prompt([*self._changes, heading], {"": enter, PASS: words("page.bet.pass")}, words("page.amount"))

    def take(self, view: View, answer: str) -> bool:
        if answer != ESCAPE:
            bets = [] if answer == PASS else self.with_stake(read_amount(answer)) if answer else self.bets
            self.party.send(self.name, "bet", round=view["table"]["number"], bets=bets)
        return answer != ESCAPE


def take_bets(prompter: Prompter, slip: type[BetSlip], bettors: Sequence[str]) -> None:
    party, table = prompter.party, prompter.party.view()["table"]
    for name in bettors:
        slip(prompter, name).fill_in()
    after = party.view()["table"]
    if (after["phase"], after["number"]) == ("betting", table["number"]):
        with prompter.telling_refusals():
            party.send(party.people[0], "deal", round=table["number"])
            return
        for name in bettors:
            party.send(name, "unbet", round=table["number"])


def _seat(view: View) -> View:
    seats: list[View] = view["table"]["seats"]
    return next(seat for seat in seats if seat["name"] == view["you"]["name"])
