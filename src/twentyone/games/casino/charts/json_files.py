"""JSON as sheets of cells: nested by kind, hand and dealer's card, or as lists of rows."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from twentyone.core.errors import InputError, quote
from twentyone.games.casino.charts import limits
from twentyone.games.casino.charts.sheets import Cell, Sheet, clean
from twentyone.games.casino.vocabulary.cards import parse_up_cards
from twentyone.games.casino.vocabulary.hands import parse_heading, parse_label
from twentyone.games.casino.vocabulary.moves import parse_move
from twentyone.games.casino.vocabulary.spelling import VERSUS, normalize
from twentyone.games.casino.wording import UP_CARDS
from twentyone.records.files import decode, without_repeats

MOST_DEPTH = 12
_LEGEND = re.compile(r"legend|keys?|codes?|actions|moves", re.IGNORECASE)
_MOVE = re.compile(r"(best_?)?(action|move|play|decision)", re.IGNORECASE)
_OTHERS = ("default", "else", "other", "others", "otherwise", "rest")
Keys = tuple[str, ...]


def parse_json(data: bytes) -> object:
    """The file's object or list; None if it is some other text, as one that starts with `[Hard]` is."""
    text = re.sub(r"\A```\w*\s*|```\Z|\A(//.*\s*)+", "", decode(data).text.strip())
    try:
        return json.loads(text, object_pairs_hook=without_repeats) if text.startswith(("{", "[")) else None
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        if not re.match(r"""[\s\[]*\{\s*(["'/]|\w+:)""", text):
            return None
        cause = str(error) if isinstance(error, json.JSONDecodeError) else "a number is too long, or it is too deep"
        raise InputError(f"it starts like JSON, but is not valid ({cause}); mend that, or save it as .csv") from None


def json_sheets(document: object) -> list[Sheet]:
    """For each kind of hand, a grid of those that have a row of moves, and a list of those that have one for a card."""
    if isinstance(document, dict) and document.keys() >= {"chart", "exceptions"}:  # As `chart --json` prints it.
        document = document["chart"]
    leaves = list(_leaves(document, ()))
    limits.check(sum(len(value) if isinstance(value, list) else 1 for _, value in leaves), limits.MOST_CELLS, "values")
    header = next(([_cells(keys, ["hand", *value])] for keys, value in leaves if _lists_cards(keys, value)), [])
    # Keys that are all cards, as among the pairs, cannot say whether the hand or the dealer comes first.
    pairs = [named[-2:] for keys, value in leaves if len(named := _named(keys)) > 1 and parse_move(_text(value))]
    dealer_first = any(parse_up_cards(one) and not parse_up_cards(two) and parse_label(two) for one, two in pairs)
    sheets: list[Sheet] = []
    grids: dict[str | None, list[list[Cell]]] = defaultdict(lambda: [*header])
    lists: dict[str | None, list[list[Cell]]] = defaultdict(lambda: [_cells((), ["hand", "dealer", "move"])])
    for keys, value in leaves:
        named, kind = _named(keys), next(filter(None, map(parse_heading, reversed(keys))), None)
        is_legend = len(keys) == 2 and _LEGEND.fullmatch(keys[0]) and isinstance(value, str)
        if isinstance(value, list) and any(isinstance(item, list | dict) for item in value):
            sheets.append(Sheet(kind, _rows(keys, value)))
        elif not named or is_legend or (len(named) > 2 and not parse_move(_text(value))):
            sheets += [] if _lists_cards(keys, value) else [Sheet(None, [_cells(keys, [*keys[-1:], value])])]
        elif len(named) == 1 and (row := _row(value)) is not None:
            if len(row) != (width := len(header[0]) - 1 if header else len(UP_CARDS)):
                raise InputError(f"at {' > '.join(map(quote, keys))}: {len(row)} moves for {width} dealer's cards")
            grids[kind].append(_cells(keys, [named[0], *row]))
        else:
            hand, *dealer = named[::-1] if dealer_first and len(named) == 2 else named
            lists[kind].append(_cells(keys, [hand, " ".join(dealer) or "any", value]))
    sheets += [Sheet(kind, rows) for kind, rows in [*grids.items(), *lists.items()]]
    return [
        Sheet(kind, [[cell._replace(line=line) for cell in row] for line, row in enumerate(rows)])
        for kind, rows in sheets
    ]


def _leaves(node: object, keys: Keys) -> Iterator[tuple[Keys, Any]]:
    limits.check(len(keys), MOST_DEPTH, "levels")
    if not isinstance(node, dict):
        yield keys, node
        return
    for key, value in node.items():
        if key.lower() in _OTHERS and _named(keys):  # It stands for the cards that its hand has no key for.
            given = {up for other in node for up in parse_up_cards(_text(other))}
            key = ",".join(str(up) for up in UP_CARDS if up not in given)
        yield from _leaves(value, (*keys, _text(key))) if key else ()


def _named(keys: Keys) -> list[str]:
    """The keys from the first that names a hand or a card, without those for a kind or for the move."""
    parts = [part for key in keys if not parse_heading(key) and not _MOVE.fullmatch(key) for part in VERSUS.split(key)]
    start = next((place for place, part in enumerate(parts) if parse_label(part) or parse_up_cards(part)), len(parts))
    return parts[start:]


def _lists_cards(keys: Keys, value: object) -> bool:
    """Whether this is a list such as `"dealer": [2, 3 … "A"]`."""
    cards = [parse_up_cards(_text(item)) for item in value[:14]] if isinstance(value, list) else []
    return not _named(keys) and set(cards) == {(up,) for up in UP_CARDS}


def _row(value: object) -> list[Any] | None:
    """A hand's moves in order, from a list or from a text such as `SSSSSHHHHH`."""
    if isinstance(value, str) and not parse_move(value):
        moves = words if len(words := re.findall(r"[^\s,;|]+", value)) > 1 else list(value)
        return moves if len(moves) == len(UP_CARDS) else None
    return value if isinstance(value, list) else None


def _rows(keys: Keys, items: list[object]) -> list[list[Cell]]:
    """A list of lists is a table's rows. So is a list of objects, under their keys."""
    limits.check(len(items), limits.MOST_ROWS, "rows")
    records = [{" ".join(inner[-1:]): value for inner, value in _leaves(item, ())} for item in items]
    names = list(dict.fromkeys(name for record in records for name in record if name))
    limits.check(len(names) * len(items), limits.MOST_CELLS, "values")
    rows = [
        names,
        *(_row(record[""]) or [record[""]] if "" in record else map(record.get, names) for record in records),
    ]
    cells = [_cells((*keys, f"item {max(line, 1)}"), list(row)) for line, row in enumerate(rows)]
    limits.check(sum(map(len, cells)), limits.MOST_CELLS, "values")
    return [row for row in cells if any(cell.text for cell in row)]


def _cells(keys: Keys, values: Sequence[object]) -> list[Cell]:
    place = " > ".join(map(quote, keys)) or "the top"
    return [Cell(_text(value), 0, column, keys=place) for column, value in enumerate(values, 1)]


def _text(value: object) -> str:
    return "" if value is None else clean(normalize(value if isinstance(value, str) else quote(value)))
