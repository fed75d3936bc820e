"""Strategy charts in one form for every game. docs/protocol.md gives the form."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from twentyone.text import Message

Json: TypeAlias = dict[str, Any]

HANDS_IN_A_CELL = 3


class Cell(NamedTuple):
    row: str | int | Message
    column: str
    moves: Sequence[str]
    share: float
    questions: list[Json]
    longer: Sequence[Json] = ()
    """Where its hands are played otherwise with more cards: each has `cards` and `moves`."""
    name: str = ""
    """The row's name in the cell's key, for a row whose label is a message."""


def key_of(name: str, row: str | int, column: str) -> str:
    """A cell's key. Phones keep their drill progress under it, so it never changes."""
    return f"{name} {row} {column}"


def grid(name: str, title: Message, across: Message, cells: Sequence[Cell]) -> Json:
    """Rows come in the order in which the cells first name them."""
    rows = {cell.name or str(cell.row): cell.row for cell in cells}
    # This puts 10 after 9, the dealer's ace after 10, and "2 A" after 4.
    columns = sorted({cell.column for cell in cells}, key=lambda label: ("A" in label, len(label), label))
    drawn: dict[str, Json] = {}
    for row, column, moves, share, questions, longer, own_name in cells:
        key, more = key_of(name, own_name or str(row), column), {"longer": longer} if longer else {}
        drawn[key] = {"key": key, "moves": moves, "share": share, "questions": questions, **more}
    return {
        "title": title,
        "across": across,
        "columns": columns,
        "rows": [
            {"label": label, "cells": [drawn.get(key_of(name, row, column)) for column in columns]}
            for row, label in rows.items()
        ],
    }
