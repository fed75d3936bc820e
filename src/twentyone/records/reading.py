"""Reading a round record from JSON, with errors that name the key at fault."""

import json
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from twentyone.core.cards import parse_cards
from twentyone.core.chips import parse_chips
from twentyone.core.engine import Engine, Registry
from twentyone.core.errors import InputError, quote, suggest
from twentyone.core.round import DEALER, Bet
from twentyone.records.files import without_repeats
from twentyone.records.record import Record, as_spelled

MOST_CHARACTERS = 100_000
# How many names are compared for spelling. A round with more people is refused anyway.
MOST_NAMES = 32

_NUMBER = (int, float, Decimal)
_MOVES = 'a list, and each move must be text, such as "hit" or "double 4"'


def parse_record(games: Registry[Engine], line: str) -> Record:
    if len(line) > MOST_CHARACTERS:
        raise InputError(f"a record is at most {MOST_CHARACTERS:,} characters long")
    try:
        data = json.loads(line, parse_float=Decimal, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(
            f"this is not JSON ({error.msg}, column {error.colno}); write one whole record on each line"
        ) from None
    except InputError:
        raise
    except (ValueError, ArithmeticError, RecursionError):
        raise InputError("this holds a number too long, or lists too deep, to be a record") from None
    return read_record(games, data)


def read_record(games: Registry[Engine], data: object) -> Record:
    if not isinstance(data, Mapping):
        raise InputError('a record is a JSON object with "rules", "bets" and "cards"')
    preset, changes = _field(data, "rules", str, "a preset's name"), _field(data, "set", Mapping, "an object", {})
    given, text = _field(data, "bets", list, "a list"), _field(data, "cards", str, 'text, such as "AS TD 7H"')
    moves = _field(data, "moves", list, _MOVES, [])
    if not all(isinstance(move, str) for move in moves):
        raise InputError(f'"moves" must be {_MOVES}, not {quote(moves)}')
    rules = games.rules(preset, changes)
    game = games.of(rules)
    _check_keys(
        data, ["rules", "set", *filter(None, [game.house_key]), "bets", "cards", "moves"], f"{game.name} record"
    )
    house = _field(data, game.house_key, str, "a name") if game.house_key else DEALER
    bets, cards = read_bets(game, given, house), parse_cards(text)
    rules.check_supply(cards)
    return Record(game, rules, bets, house, cards, tuple(moves))


def read_bets(game: Engine, bets: Sequence[object], house: str, apart: bool = False) -> tuple[Bet, ...]:
    """Read bets, keeping each name's first spelling. With `apart`, a bet that names no place gets one of its own."""
    read, names = [], [house] if game.house_key else []
    for number, data in enumerate(bets, start=1):
        try:
            if not isinstance(data, Mapping):
                raise InputError('a bet is an object with "player" and "stake"')
            _check_keys(data, ["player", "stake", *game.bet.KEYS], f"{game.name} bet")
            names.append(as_spelled(_field(data, "player", str, "a name"), names[:MOST_NAMES]))
            stake = parse_chips(_field(data, "stake", _NUMBER, "a number"))
            more = {key: _field(data, key, _NUMBER, "a number") for key in game.bet.KEYS if data.get(key) is not None}
            read.append(game.bet.read(names[-1], stake, more, number if apart else 1))
        except InputError as error:
            raise InputError(f"bet {number}: {error}") from None
    return tuple(read)


def _field(data: Mapping[Any, object], key: str, kind: Any, expected: str, default: object = None) -> Any:
    """A null counts as a key left out. `expected` follows "it must be"."""
    value = default if data.get(key) is None else data[key]
    if value is None:
        raise InputError(f'"{key}" is missing; it must be {expected}')
    if isinstance(value, bool) or not isinstance(value, kind):
        given = f'"{quote(value)}"' if isinstance(value, str) else quote(value)
        raise InputError(f'"{key}" must be {expected}, not {given}')
    return value


def _check_keys(keys: Iterable[object], known: Sequence[str], what: str) -> None:
    for key in keys:
        if key not in known:
            raise InputError(f'a {what} has no key "{quote(key)}". {suggest(str(key), known)}')
