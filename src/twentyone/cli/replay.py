"""`twentyone replay`."""

import json
import sys
import textwrap
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from twentyone.cli.arguments import AsJson
from twentyone.core.chips import CHIP, as_number
from twentyone.core.errors import InputError, Refusal, printable
from twentyone.games import GAMES
from twentyone.records.files import Decoded, decode, read_bytes
from twentyone.records.record_files import MOST_BYTES, check_line_count, is_one_value, numbered_lines

if TYPE_CHECKING:
    from twentyone.coach.review import Review


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Round records, one on each line; - for stdin.")],
    review: Annotated[
        bool, typer.Option("--review", help="Instead, show what each person's decisions cost, and what was luck.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Play recorded rounds again, and tell what happened."""
    from twentyone.records.record import MoveError

    reviews: dict[str, Review] = {}
    failed = False
    for number, line in _lines(file, as_json):
        try:
            if review:
                _review(reviews, number, line)
            else:
                _tell(number, line, as_json)
        except InputError as error:
            failed = True
            fault = f"line {number}{',' if isinstance(error, MoveError) else ':'} {error}"
            if as_json:
                print(json.dumps({"error": fault}))
            print(f"twentyone: {fault}", file=sys.stderr)
    if as_json:
        for name, each in reviews.items():
            print(json.dumps({"player": name, **_review_summary(each)}))
    elif reviews:
        from twentyone.cli.review import print_reviews

        print_reviews(reviews)
    if failed:
        raise typer.Exit(2)


def _tell(number: int, line: str, as_json: bool) -> None:
    from twentyone.library import rounds as library

    played = library.replay(line)
    if not as_json:
        print(f"Line {number}: {played.rules.preset}\n{textwrap.indent(played.story(), '  ')}\n")
    elif played.finished:
        print(json.dumps({"net": {name: as_number(int(gain * CHIP)) for name, gain in played.net.items()}}))
    else:
        print(json.dumps({"to_move": played.to_move, "legal": played.legal}))


def _review(reviews: "dict[str, Review]", number: int, line: str) -> None:
    from twentyone.coach.review import Review
    from twentyone.records.reading import parse_record
    from twentyone.records.record import as_spelled

    record = parse_record(GAMES, line)
    if not record.run().finished:
        print(f"twentyone: line {number} stops at a decision, so the review leaves it out", file=sys.stderr)
        return
    banker = [record.house] if record.game.house_key else []
    for name in dict.fromkeys([*(bet.player for bet in record.bets), *banker]):
        reviews.setdefault(as_spelled(name, reviews), Review()).add(GAMES.of(record.rules), number, record, name)


def _lines(file: Path, as_json: bool) -> Iterator[tuple[int, str]]:
    """The numbered lines. A file of the wrong form gets one error that names the cause, not one for each line."""
    name = printable(str(file))
    text, encoding = _read(file, name)
    first_lines = list(islice(numbered_lines(text), 2))
    several = len(first_lines) > 1
    if not first_lines:
        print(f"twentyone: {name} holds no record", file=sys.stderr)
    elif several and is_one_value(text):
        raise InputError(
            f"{name} is one JSON value spread over many lines; "
            "write one whole record on each line, with no list around them"
        )
    elif (several and "{" not in text and not as_json) or (encoding != "UTF-8" and "\0" in first_lines[0][1]):
        # A script still gets its line for each line of a text file.
        raise InputError(
            f"{name} is not a file of records; give one with a JSON object on each line, "
            'such as the "Round records" that a table exports'
        )
    elif not encoding.startswith("UTF"):
        print(f"twentyone: {name} is read as {encoding}; if names look wrong, save it as UTF-8", file=sys.stderr)
    return numbered_lines(text)


def _read(file: Path, name: str) -> Decoded:
    if str(file) == "-" and sys.stdin is None:
        raise InputError("standard input is closed; pipe the records in, or name their file")
    try:
        data = sys.stdin.buffer.read() if str(file) == "-" else read_bytes(file, MOST_BYTES)
        check_line_count(data, name)
        return decode(data)
    except Refusal as error:
        raise InputError(f"{name}: {error}") from None
    except MemoryError:
        raise InputError(f"{name} is too large for the free memory; split it into smaller files") from None


def _review_summary(review: "Review") -> dict[str, object]:
    """The review as a table gives it, but in chips and with its mistakes in words."""
    worst = [
        {
            "line": each.round,
            "move": str(each.move),
            "best": str(each.hint.moves[0].move),
            "cost": each.cost / CHIP,
            "reason": str(each.hint.reason),
        }
        for each in review.worst
    ]
    amounts = {name: as_number(amount) for name, amount in review.amounts().items()}
    return review.to_json() | amounts | {"worst": worst}
