"""Opening an evening from a file, which may be a copy of a table that is here."""

import sqlite3
from dataclasses import replace
from typing import NamedTuple

from msgspec.json import encode

from twentyone.core.errors import Refusal
from twentyone.table.audit import Audited
from twentyone.table.commands import Join
from twentyone.table.dispatch import carry_out
from twentyone.table.evening import Evening, World
from twentyone.table.evening_file import saved_evening
from twentyone.table.state import Seat, State, decode_state
from twentyone.table.store import History
from twentyone.table.table import Table

# Each copy is read whole, so only the latest are compared.
_COPIES_COMPARED = 20


class Copy(NamedTuple):
    """A table here with the same origin as a file."""

    state: State
    has_all: bool
    """Whether it has all that the file has."""
    behind: bool
    """Whether the file has all that it has, and more."""


class Opener(NamedTuple):
    token: str
    seat: int | None
    """The id of their seat in the file, or None for a new seat called `name`."""
    name: str = ""
    everyone: bool = False
    """Whether all who have no device play on the opener's."""


def codes_of(database: sqlite3.Connection, origin: str) -> list[str]:
    query = "SELECT code FROM tables WHERE origin = ? ORDER BY updated DESC LIMIT ?"
    return [code for (code,) in database.execute(query, (origin, _COPIES_COMPARED))]


def compare(database: sqlite3.Connection, file: Audited) -> dict[str, Copy | None]:
    """The tables that share the file's origin, by code. One that cannot be read is None."""
    copies: dict[str, Copy | None] = {}
    for code in codes_of(database, file.history.origin):
        try:
            here = saved_evening(database, code)
        except (ValueError, TypeError, LookupError):
            copies[code] = None
            continue
        has_all = _includes(*here, file.state, file.history)
        behind = not has_all and here[0].phase != "playing" and _includes(file.state, file.history, *here)
        copies[code] = Copy(here[0], has_all, behind)
    return copies


def open_file(world: World, code: str, file: Audited, opener: Opener, replaced: State | None = None) -> Table:
    """Store the file's evening under `code`, with the opener as host. `replaced` is the state that is there now."""
    state = decode_state(encode(file.state))
    state.code = code
    if replaced is not None:
        state.version, state.notices = max(state.version, replaced.version), replaced.notices
        state.announce("caught_up")
        _keep_devices(state, replaced, opener)
    accounts = list({each.account for each in file.history.postings})

    def seat_opener(evening: Evening) -> None:
        # The file's ledger is not in the store yet.
        evening.seats = replace(evening.seats, accounts=lambda: accounts)
        evening.state.host = _seat(evening, opener).id
        if opener.everyone and evening.setup.settings.deals:
            evening.seats.gather_on(opener.token)

    return Table.start_from(world, state, seat_opener, file.history)


def _includes(state: State, history: History, other_state: State, other: History) -> bool:
    """Whether the first copy has all that the other has. A ledger only grows, so the other's must be its start."""
    edits = all(count <= state.edits.get(code, 0) for code, count in other_state.edits.items())
    entries = {each[:2]: each for each in history.entries}
    return (
        edits
        and history.postings[: len(other.postings)] == other.postings
        and history.rounds[: len(other.rounds)] == other.rounds
        and all(entries.get(each[:2]) == each for each in other.entries)
    )


def _keep_devices(state: State, replaced: State, opener: Opener) -> None:
    """Phones at the table keep their seats, unless the opener now says that they are someone else."""
    tokens = {seat.name: seat.token for seat in replaced.seats if seat.token}
    for seat in state.present():
        if not seat.bot:
            seat.token = next((tokens[name] for name in (seat.name, *seat.former_names) if name in tokens), "")
    if all(seat.id != opener.seat for seat in state.device_of(opener.token)):
        for seat in state.device_of(opener.token):
            seat.token = ""


def _seat(evening: Evening, opener: Opener) -> Seat:
    state, seat = evening.state, evening.state.by_id(opener.seat)
    # Even an evening that is over needs a host, to tick off payments or to carry on.
    phase, state.phase = state.phase, "betting"
    if opener.seat is None:
        carry_out(evening, opener.token, False, Join(type="join", id="open", name=opener.name, exact=True))
    elif seat is None or seat.bot:
        raise Refusal("refusal.evening.no_such_seat")
    else:
        seat.token, seat.status = opener.token, seat.status if seat.present else "left"
        evening.seats.join(opener.token, opener.name)
    state.phase = phase
    return seat or state.require_seat(opener.token)
