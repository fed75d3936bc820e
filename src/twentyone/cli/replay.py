"""`twentyone replay`."""

import json
import sys
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from twentyone.cli.arguments import AsJson
from twentyone.core.chips import CHIP, as_number
from twentyone.core.errors import InputError, printable
from twentyone.records.files import decode, read_bytes

if TYPE_CHECKING:
    from twentyone.records.library import Round

MOST_BYTES = 256 * 1024 * 1024


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Round records, one on each line; - for stdin.")],
    as_json: AsJson = False,
) -> None:
    """Play recorded rounds again, and tell what happened."""
    from twentyone.records import library
    from twentyone.records.games import MoveError

    failed = False
    for number, line in _lines(file):
        try:
            played = library.replay(line)
        except InputError as error:
            failed = True
            fault = f"line {number}{',' if isinstance(error, MoveError) else ':'} {error}"
            if as_json:
                print(json.dumps({"error": fault}))
            print(f"twentyone: {fault}", file=sys.stderr)
            continue
        if as_json:
            print(json.dumps(_summary(played)))
        else:
            print(f"Line {number}: {played.rules.preset}\n{textwrap.indent(played.story(), '  ')}\n")
    if failed:
        raise typer.Exit(2)


def _lines(file: Path) -> list[tuple[int, str]]:
    text = decode(sys.stdin.buffer.read() if str(file) == "-" else read_bytes(file, MOST_BYTES))
    lines = [(number, line) for number, line in enumerate(text.split("\n"), start=1) if line.strip()]
    if not lines:
        print(f"twentyone: {printable(str(file))} holds no record", file=sys.stderr)
    elif len(lines) > 1 and _is_one_value(text):
        raise InputError(
            f"{printable(str(file))} is one JSON value spread over {len(lines)} lines; "
            "write one whole record on each line, with no list around them"
        )
    return lines


def _is_one_value(text: str) -> bool:
    """Indented JSON would otherwise get an error for every line, none of which names the cause."""
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _summary(played: "Round") -> dict[str, object]:
    if played.finished:
        return {"net": {name: as_number(int(gain * CHIP)) for name, gain in played.net.items()}}
    return {"to_move": played.to_move, "legal": played.legal}
