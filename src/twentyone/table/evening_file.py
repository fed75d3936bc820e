"""An evening as one file. The fields are a storage format, which has the database's format number."""

import hashlib
import json
import sqlite3
from typing import Annotated, Any

from msgspec import Meta, convert
from msgspec.json import decode, encode
from msgspec.structs import replace

from twentyone.core.engine import Registry
from twentyone.core.errors import Refusal, printable
from twentyone.core.shapes import Strict
from twentyone.table.betting import Bets
from twentyone.table.game import TableGame
from twentyone.table.migrations import FORMAT_VERSION, upgrade_state
from twentyone.table.setup import read_setup
from twentyone.table.state import State, decode_state
from twentyone.table.store import History, SavedEntry, SavedPosting, SavedRound

MOST_MEGABYTES = 8
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
FIRST_FORMAT = 3
"""The format of the first evening files. Earlier versions wrote none."""

_MARKER = "twentyone evening"
_LONGEST_DETAIL = 160


class _Contents(Strict, frozen=True, kw_only=True):
    origin: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    state: dict[str, Any]
    postings: list[SavedPosting]
    rounds: list[SavedRound]
    entries: list[SavedEntry]


def write(games: Registry[TableGame], state: State, history: History) -> bytes:
    if state.phase == "playing":
        raise Refusal("refusal.table.between_rounds")
    contents = decode(encode({"state": portable(games, state), **history._asdict()}))
    data = encode({"file": _MARKER, "format": FORMAT_VERSION, "checksum": checksum(contents), "evening": contents})
    if len(data) > MOST_BYTES:
        raise Refusal("refusal.evening.too_long_to_save", most=MOST_MEGABYTES)
    return data


def read(data: bytes) -> tuple[State, History]:
    """What a file holds, with the right types. `audit` finds whether it makes sense."""
    if len(data) > MOST_BYTES:
        raise Refusal("refusal.evening.too_big", most=MOST_MEGABYTES)
    try:
        file = json.loads(data)
    except (ValueError, RecursionError):
        began_well = _MARKER.encode() in data[:100]
        raise Refusal("refusal.evening.incomplete" if began_well else "refusal.evening.not_an_evening") from None
    if not isinstance(file, dict) or file.get("file") != _MARKER:
        raise Refusal("refusal.evening.not_an_evening")
    found = file.get("format")
    if type(found) is not int or found < FIRST_FORMAT:
        raise contradiction("it has no format number that was ever used")
    if found > FORMAT_VERSION:
        raise Refusal("refusal.evening.newer")
    try:
        if file.get("checksum") != checksum(file.get("evening")):
            raise Refusal("refusal.evening.changed")
        contents = convert(file.get("evening"), _Contents)
        if contents.state.get("format") != found:
            raise contradiction("its state is of another format")
        state = decode_state(upgrade_state(encode(contents.state)))
    except Refusal:
        raise
    except (ValueError, OverflowError, RecursionError) as error:
        raise contradiction(str(error)) from None
    return state, History(contents.origin, contents.postings, contents.rounds, contents.entries)


def checksum(contents: object) -> str:
    """A hash of the values, which an editor's spaces or line ends leave alone. It finds accidents, not forgery."""
    text = json.dumps(contents, sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return hashlib.sha256(text.encode()).hexdigest()


def contradiction(detail: str) -> Refusal:
    return Refusal("refusal.evening.damaged", detail=printable(detail[:_LONGEST_DETAIL]))


def portable(games: Registry[TableGame], state: State) -> State:
    """A state between rounds, without its devices, its cards and the bets that wait for a deal."""
    own = _own_state(games, state)
    own.clear_felt()
    seats = [
        replace(seat, token=None if seat.bot else "", stand_in=False, seen_by=[], curtained=False)
        for seat in state.seats
    ]
    without_cards = replace(state, shoe="", shuffle_due=True, record=None, assisted={})
    return replace(without_cards, own=own, seats=seats, host=None, claims=[], notices=[])


def is_portable(games: Registry[TableGame], state: State) -> bool:
    return portable(games, state) == replace(state, own=_own_state(games, state))


def _own_state(games: Registry[TableGame], state: State) -> Bets[Any]:
    game = read_setup(games, state.setup["rules"], state.setup["set"], state.setup["table"]).game
    own: Bets[Any] = convert(state.own or {}, game.table.state_type, str_keys=True)
    return own


def saved_evening(database: sqlite3.Connection, code: str) -> tuple[State, History]:
    """A table's state and rows as of one moment, though play may go on meanwhile."""

    def rows(columns: str, table: str, order: str) -> list[Any]:
        return database.execute(f"SELECT {columns} FROM {table} WHERE code = ? ORDER BY {order}", (code,)).fetchall()

    database.execute("BEGIN")
    try:
        ((origin, state),) = rows("origin, state", "tables", "code")
        postings = rows("version, line, time, kind, round, account, amount", "postings", "version, line")
        rounds = rows("number, time, record, assisted, note", "rounds", "number")
        entries = rows("round, revision, time, content", "entries", "round, revision")
    finally:
        database.rollback()
    return decode_state(upgrade_state(state)), History(
        origin,
        [SavedPosting(*row) for row in postings],
        [SavedRound(number, time, *map(decode, parts)) for number, time, *parts in rounds],
        [SavedEntry(number, revision, time, decode(content)) for number, revision, time, content in entries],
    )
