"""Reading a counter's tables and lists: index plays, tags and bets."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from twentyone.core.errors import InputError, quote
from twentyone.games.casino.charts.contents import ABSENT, BETS, PLAYS, TAGS, Table, mostly
from twentyone.games.casino.charts.sheets import Cell
from twentyone.games.casino.charts.tables import describe_tables, find_tables
from twentyone.games.casino.counting.systems import MOST_COUNT, SYSTEMS, Play, system_named
from twentyone.games.casino.counting.written_plays import NoMove, Settings, read_situation
from twentyone.games.casino.vocabulary.counts import (
    BOXES,
    Bet,
    in_digits,
    parse_bet,
    parse_counts,
    parse_index,
    parse_tag,
    parse_tagged_cards,
)
from twentyone.games.casino.vocabulary.moves import names_move
from twentyone.games.casino.vocabulary.situations import INSURANCE, Situation, split_situation

MEND = 'Head a table Hand,Dealer,Index,Action; Cards,Tag; or Count,Bet; or write TOML, such as system = "hi-lo"'


def read_tables(data: bytes, notes: list[str]) -> tuple[list[Settings], list[dict[str, Any]]]:
    """A file's plays, and each of its other tables as TOML would give it."""
    file = find_tables(data)
    plays, tags, bets = ([table for table in file.tables if table.holds == each] for each in (PLAYS, TAGS, BETS))
    systems = {frozenset(_tags(table, at)) for table in tags for at in table.roles["tag"]}
    if any(len(dict(each)) < len(each) for each in systems):
        raise InputError(f"{tags[0].start.place}: a card has two tags; give it one")
    if len(systems) > 1 and not plays + bets:
        raise InputError("it has the tags of several systems; keep one of them, or choose it by its name")
    if not (used := [table for table in file.tables if table in plays + bets + tags * (len(systems) == 1)]):
        names = next((", ".join(f"'{quote(cell.text)}'" for cell in row[:8]) for row in file.text if len(row) > 1), "")
        found = f"it has {describe_tables(file.tables)}" if file.tables else names and f"it has the headings {names}"
        raise InputError(f"found no index plays, tags or bets in it{found and f'; {found}'}. {MEND}")
    for table in bets:
        _find_boxes(table)
    notes += [f"Read as {file.form}: {describe_tables(used)}.", *file.passed_over(used, file.text)]
    titles = re.findall(r"[^\s,;:=()]+", " ".join(cell.text for row in file.text for cell in row))[:500]
    named = {system_named(" ".join(titles[at : at + length])) for at in range(len(titles)) for length in (1, 2, 3)}
    given: list[dict[str, Any]] = [{"system": key} for key, system in SYSTEMS.items() if named - {None} == {system}]
    given = [{"tags": dict(*systems)}] if len(systems) == 1 else given
    return list(_plays(plays, notes)), given + [{"bets": _bets(table)} for table in bets]


def _plays(tables: Sequence[Table], notes: list[str]) -> Iterator[Settings]:
    """A play that the file repeats is taken once. With another index, it is for other rules."""
    seen: dict[Play, tuple[int, Cell]] = {}
    moveless = []
    for table, row in ((each, row) for each in tables for row in each.rows):
        situation = _situation(table, row, notes)
        try:
            read = read_situation(situation, notes)
            for play in read.pop("plays", []):
                border, first = seen.setdefault(play._replace(border=0, otherwise=None), (play.border, row[0]))
                if border != play.border:
                    raise InputError(f'"{play}" has another index at {first.place}; keep one of them')
                yield {"plays": [play] * (first is row[0])}
            yield read
        except NoMove:
            moveless.append(row[0]._replace(text=f"{situation.hand} vs {situation.dealer}"))
        except InputError as error:
            raise InputError(f"{row[0].place}: {error}") from None
    if moveless:
        names = ", ".join(f"'{quote(cell.text)}'" for cell in moveless[:25])
        raise InputError(f"{moveless[0].place}: each of these rows names no move: {names}; add a column of moves")


def _situation(table: Table, row: list[Cell], notes: list[str]) -> Situation:
    """A row as the sentence that it stands for."""
    label, kind = table.hand(row)
    dealer, move, above, other, index, sign = (
        table.cell(row, role).text for role in ("dealer", "move", "above", "other", "index", "sign")
    )
    hand, its_dealer, said = split_situation(label.text) or (label.text, "", "")
    if kind in ("soft", "pair") and hand.isdecimal() and (kind == "soft" or int(hand[:3]) in (*range(12), 20)):
        hand = f"{kind} {hand}"
    move = above or move
    if "surrender" in (kind, table.sections.get(row[0].line)) and not INSURANCE.search(label.text):
        move = "surrender" if move.lower() in ("", "y", "yes") and not names_move(said) else move
    index = index + sign if sign in ("+", "-") else f"{sign.replace('_', ' ')} {index}"
    sides = " ".join(table.heading(at).lower() for role in ("above", "other") for at in table.roles.get(role, []))
    has_lower = other and re.search("below|under|<", sides)
    # The headings say which side each move is for. `0-` is 0 or less, so the upper side starts at 1.
    if (bound := parse_index(index)) and (above or has_lower) and (bound.below is None or (above and has_lower)):
        index = f"from {bound.border}"
        if bound.below is None and re.match(r"above|over|[^<]*>(?!=)", sides):
            notes.append(f"The column {table.name(table.roles['above'][0])} is taken to include its index.")
    return Situation(hand, dealer or its_dealer, f"{said}; {move}; {index}; basic {other}")


def _tags(table: Table, at: int) -> Iterator[tuple[str, object]]:
    """Rows that name no card are left, as every card must have its tag in the others."""
    for cards, text in zip(table.column(table.roles["cards"][0]), table.column(at), strict=True):
        tag = parse_tag(text)
        yield from ((str(card), text if tag is None else tag) for card in parse_tagged_cards(cards))


def _number_of_boxes(text: str) -> int | None:
    found = re.fullmatch(rf"x?(\d)(?:[.,]0+)?x?(?: {BOXES})?", in_digits(text.lower()))
    return int(found[1]) if found else None


def _find_boxes(table: Table) -> None:
    """Give that role to a column of them. `Hands` may also head how many were dealt, so its cells decide."""
    named = (at for at in table.roles["idle"] if re.search(rf"(?i)(?<![a-z]){BOXES}(?![a-z])", table.heading(at)))
    boxes = [at for at in named if mostly(_number_of_boxes, set(table.column(at)) - {"0", *ABSENT})]
    table.roles |= {"boxes": boxes, "idle": [at for at in table.roles["idle"] if at not in boxes]}


def _bet(table: Table, row: list[Cell]) -> Bet:
    cell, beside = table.cell(row, "bet"), table.cell(row, "boxes")
    if (bet := parse_bet(cell.text)) is None:
        raise InputError(f"{cell.place}: '{quote(cell.text)}' is no bet; write one number, 2x50, or 0 to sit out")
    if not bet.chips or beside.text.lower() in ABSENT:
        return bet
    if (boxes := _number_of_boxes(beside.text)) is None:
        raise InputError(f"{beside.place}: '{quote(beside.text)}' is no number of boxes; write one such as 2")
    if bet.boxes not in (1, boxes):
        raise InputError(f"{cell.place}: the bet is on {bet.boxes} boxes, beside {boxes} in their column; keep one")
    is_total = bet.boxes == 1 and "total" in table.heading(table.roles["bet"][0]).lower()
    return Bet(bet.chips / boxes if is_total else bet.chips, boxes) if boxes else Bet(0)


def _bets(table: Table) -> dict[str, Bet]:
    """Each bet under its least count. A row such as `up to 3` starts where the one before it ends."""
    steps = []
    for row in table.rows:
        count = table.cell(row, "index")
        if (counts := parse_counts(count.text)) is None:
            raise InputError(f"{count.place}: '{quote(count.text)}' is no whole count; write it like +2, 1 to 3 or 4+")
        steps.append(([end for end in counts if end is not None], counts[0] is None, _bet(table, row), count))
    bets: dict[int, Bet] = {}
    end = None
    for ends, is_open, bet, cell in steps if steps[0][0] <= steps[-1][0] else reversed(steps):
        least = max(end + 1 if is_open and end is not None else ends[0], -MOST_COUNT)
        if bets and not max(bets) < least <= ends[-1]:
            raise InputError(f"{cell.place}: '{quote(cell.text)}' is out of order, or repeats a count; list each once")
        bets[least], end = bet, ends[-1]
    return {str(count): bet for count, bet in bets.items()}
