"""The rules card, a hint and the closing sheet."""

from collections.abc import Callable
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from twentyone.core.cards import parse_cards
from twentyone.core.chips import CHIP, as_number
from twentyone.core.moves import Move
from twentyone.table.setup import Setup
from twentyone.terminal.words import Words, chips, colour_of, gain


def rules_sheet(setup: Setup, words: Words) -> Group:
    parts: list[RenderableType] = []
    for section in setup.rules_card():
        points = Table.grid(padding=(0, 1))
        for line in section.lines:
            # A keyboard has no hand signals.
            points.add_row("•", Text(words("terminal.hit_or_stand" if line.code == "card.signals" else line)))
        for special in section.specials:
            cards = " ".join(card.pretty() for card in parse_cards(special.cards))
            points.add_row("•", Text.assemble((words(special.name), "bold"), f" ({cards}). {words(special.pays)}"))
        parts += [Text(words(section.title), "bold green"), points]
    return Group(*parts)


def hint_sheet(hint: dict[str, Any], label: Callable[[Move], str], words: Words) -> Group:
    moves = Table.grid(Column(), Column(justify="right"), padding=(0, 2))
    for each in hint["moves"]:
        move = Move(each["verb"], each["amount"], each["target"])
        percent, cost = round(each["share"] * 100), each["cost"]
        remark = words("page.coach.share", percent=percent) if 0 < percent < 100 else words("page.coach.best")
        moves.add_row(
            Text(f"{' ' if cost else '★'} {label(move)}", "" if cost else "bold"),
            Text(f"{each['value'] / CHIP:+z.2f}", colour_of(round(each["value"]))),
            Text("" if cost else remark, "dim"),
        )
    worth = Text(words("page.coach.worth", stake=chips(hint["spot"]["stake"])), "dim")
    return Group(moves, worth, Text(words(hint["reason"]), "yellow"))


def closing_sheet(report: dict[str, Any], unfinished: bool, words: Words) -> Group:
    parts: list[RenderableType] = [Text(words("notice.ended"), "bold")]
    if unfinished:
        parts.append(Text(words("terminal.unfinished"), "dim"))
    if not report["rounds"]:
        return Group(*parts, Text(words("page.ledger.no_rounds")))
    names = {
        each["name"]: words("page.ledger.house") if each["house"] else each["name"] for each in report["standings"]
    }
    standings = Table.grid(Column(), Column(justify="right"), padding=(0, 3))
    for each in report["standings"]:
        holds = words("page.ledger.holds", amount=as_number(each["chips"]))
        notes = [words("page.ledger.house_help") if each["house"] else holds]
        if each["rebuys"]:
            notes.append(words("page.ledger.rebuys", count=each["rebuys"]))
        standings.add_row(Text(names[each["name"]]), gain(each["result"]), Text(" · ".join(notes), "dim"))
    parts += [Text(words("page.review.result", rounds=report["rounds"])), Text(), standings]
    if sum(not each["house"] for each in report["standings"]) > 1:
        parts += [Text(), Text(words("page.ledger.settle"), "bold")]
        for each in report["transfers"]:
            payer, payee = names[each["payer"]], names[each["payee"]]
            parts.append(Text(words("page.ledger.gives", payer=payer, payee=payee, amount=chips(each["amount"]))))
        if not report["transfers"]:
            parts.append(Text(words("page.ledger.square")))
    return Group(*parts)
