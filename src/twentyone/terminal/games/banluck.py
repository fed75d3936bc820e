"""Ban-Luck at the keyboard: its rows on the felt, and the banker's say between rounds."""

from collections.abc import Iterator

from rich.text import Text

from twentyone.core.errors import InputError
from twentyone.games.banluck.engine.rules import BUSTS
from twentyone.games.banluck.engine.view import BanLuckView
from twentyone.terminal.betting import PASS, BetSlip, Slip, take_bets
from twentyone.terminal.drawing import Prompt
from twentyone.terminal.felt import FeltReader, FeltRow
from twentyone.terminal.party import View
from twentyone.terminal.prompter import Prompter, no_such_key
from twentyone.terminal.words import chips

LIMIT = "l"
_BUSTS = tuple(kind.name for kind in BUSTS)


class BanLuckFelt(FeltReader):
    busts = _BUSTS

    def hand_rows(self, played: BanLuckView) -> Iterator[FeltRow]:
        nets = {result["player"]: result["net"] for result in played["results"]}
        for hand in (played["banker"], *played["players"]):
            name, banker, total = hand["player"], hand is played["banker"], hand["total"]
            yield FeltRow(
                name=name,
                stake=self._banker_label() if banker else Text(chips(hand["stake"])),
                cards=hand["cards"],
                total=self.total(total),
                net=-sum(nets.values()) if banker and nets else nets.get(name),
                active=name == played["to_move"],
                prominent=banker or name in self.people,
            )

    def idle_row(self, table: View, name: str, dealt: bool) -> FeltRow:
        banker = name == table["bank"]["banker"] and not dealt
        return FeltRow(name=name, stake=self._banker_label() if banker else Text())

    def aside(self, table: View) -> str:
        bank, rounds = table["bank"], table["setup"]["table"]["bank_rounds"]
        code = "page.bank.turn" if rounds else "page.bank.kept"
        return self.words(code, name=bank["banker"], round=bank["rounds_played"] + 1, rounds=rounds)

    def results_told(self, played: BanLuckView) -> list[tuple[str, View]]:
        banking = played["banker"]["player"] in self.people
        return [(each["player"], each) for each in played["results"] if banking or each["player"] in self.people]

    def _banker_label(self) -> Text:
        return Text(self.words("page.banker"), "bold yellow")


class BankSlip(Slip):
    """The banker starts the round, sets its limit, or passes the bank."""

    def prompt(self, view: View) -> Prompt:
        words, bank = self.words, view["table"]["bank"]
        worst = words("page.bank.worst", worst=chips(bank["worst"]), at_limit=chips(bank["worst_at_limit"]))
        start = words("terminal.take_bets" if len(self.party.people) > 1 else "page.bet.deal")
        keys = {"": start, LIMIT: self._limit(view), PASS: words("page.bank.pass")}
        return Prompt([Text(f"{self.name}: {words('page.bank.yours')}", "bold"), Text(worst, "dim")], keys)

    def take(self, view: View, answer: str) -> bool:
        if answer in ("", PASS):
            self.party.send(self.name, "pass_bank" if answer else "bank_ready", round=view["table"]["number"])
        elif answer != LIMIT:
            raise no_such_key(answer)
        elif amount := self.prompter.ask_amount(self._limit(view), self.words("page.bank.limit_help")):
            self.party.send(self.name, "set_limit", limit=amount)
        return answer != LIMIT

    def _limit(self, view: View) -> str:
        return self.words("page.bank.limit", amount=chips(view["table"]["limits"]["most"]))


class BanLuckPrompter(Prompter):
    felt_reader = BanLuckFelt
    verb_keys = {"hit": "h", "stand": "s", "escape": "e", "continue": "c", "open": "o"}

    @staticmethod
    def check_seats(people: int, bots: int, can_hide: bool) -> None:
        if people + bots < 2:
            raise InputError("Ban-Luck needs a banker and a player; give --bots 1 or more, or a second --name")
        if people > 1 and not can_hide:
            raise InputError(
                "people who share Ban-Luck need a terminal that can hide their cards, "
                "and this is a pipe or a plain one; run it in a terminal, or give one --name"
            )

    def take_bets(self) -> None:
        banker = self.party.view()["table"]["bank"]["banker"]
        # The banker is asked first, as the last bet deals the cards.
        if banker not in self.party.people or BankSlip(self, banker).fill_in() != PASS:
            take_bets(self, BetSlip, [name for name in self.party.people if name != banker])

    def situation(self, view: View) -> list[str]:
        played, name = view["round"], view["you"]["name"]
        total = next(hand for hand in (played["banker"], *played["players"]) if hand["player"] == name)["total"]
        if total["points"] >= 21:
            return [self.words("page.help.secret_bust" if total["kind"] in _BUSTS else "page.help.secret_21")]
        return [self.words(total["ace"])] if total["ace"] else []
