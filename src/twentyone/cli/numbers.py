"""Numbers in flags, as people type them: 5e6, 10,000 and 75%. Their ranges are the library's to check."""

import re
from decimal import Decimal

import typer

from twentyone.core.errors import quote

_GROUPING = re.compile(r"(?<=[0-9])[,_ ](?=[0-9]{3}(?![0-9]))")
_NUMBER = re.compile(r"[-+]?([0-9]{1,40}(\.[0-9]{0,30})?|\.[0-9]{1,30})([eE][-+]?[0-9]{1,2})?")


def whole(text: str) -> int:
    found = _read(text)
    if found is None or found != int(found):
        raise typer.BadParameter(f'give a whole number, such as 6 or 5e6, not "{quote(text)}"')
    return int(found)


def number(text: str) -> float:
    found = _read(text)
    if found is None:
        raise typer.BadParameter(f'give a number, such as 100 or 2.5, not "{quote(text)}"')
    return float(found)


def share(text: str) -> float:
    digits, percent, rest = text.strip().partition("%")
    found = _read(digits)
    if found is None or rest:
        raise typer.BadParameter(f'give a share, such as 0.75 or 75%, not "{quote(text)}"')
    return float(found / 100 if percent else found)


def _read(text: str) -> Decimal | None:
    text = text.strip()
    # In 0,750 the comma is a decimal one, and groups nothing.
    plain = text if text.startswith("0") else _GROUPING.sub("", text)
    return Decimal(plain) if _NUMBER.fullmatch(plain) else None
