"""The routes that carry an evening on: saving it as a file, opening one, and starting afresh with the same people."""

from functools import partial

from twentyone.core.engine import Registry
from twentyone.core.errors import Refusal
from twentyone.core.options import Flag, Whole
from twentyone.core.shapes import malformed, read_shape
from twentyone.games.game import Game
from twentyone.service import messages
from twentyone.service.callers import charge
from twentyone.service.calls import Call, Response, Route, as_json, read_ledger
from twentyone.table import carrying, evening_file
from twentyone.table.audit import Audited, audit
from twentyone.table.carrying import Copy, Opener
from twentyone.table.sqlite_store import SqliteStore
from twentyone.table.store import LARGEST
from twentyone.table.table import fingerprint

_COMPARISONS = 3


async def save(call: Call) -> Response:
    data = await call.export(_as_file, call.lobby.games)
    return Response(data, 200, "application/json", f"twentyone-{call.code}-evening.json")


async def preview(call: Call) -> object:
    file = await _audited(call)
    copies = await _copies(call, file)
    here = [copy.state.code for copy in copies if copy.has_all]
    return file.preview | {"here": here, "behind": [copy.state.code for copy in copies if copy.behind]}


async def open_evening(call: Call) -> Response:
    lobby, opener = call.lobby, _opener(call)
    file = await _audited(call)
    # Nothing may be awaited from here until the evening is stored, or two openings could both store it.
    copies = await _copies(call, file)
    for state, _, behind in copies:
        if behind and (call.caller.owner or state.is_host(opener.token)):
            await lobby.keep(partial(carrying.open_file, lobby.world, state.code, file, opener, state))
            return as_json({"code": state.code, "opened": "caught_up"})
    if here := [copy.state for copy in copies if copy.has_all]:
        state = max(here, key=lambda state: state.seat_of(opener.token) is not None)
        return as_json({"code": state.code, "opened": "here"})
    code = await lobby.start(call.caller, lambda code: carrying.open_file(lobby.world, code, file, opener))
    return as_json({"code": code, "opened": "separate" if copies else "new"}, 201)


async def again(call: Call) -> Response:
    token, table = fingerprint(call.read(messages.NewToken).token), call.table()
    code = await call.lobby.start(call.caller, lambda code: table.again(code, call.caller.token, token))
    return as_json({"code": code}, 201)


ROUTES = [
    Route("GET", "/tables/{code}/evening.json", save, slow=True),
    Route("POST", "/evenings/file", preview, slow=True, most_bytes=evening_file.MOST_BYTES),
    Route("POST", "/evenings", open_evening, slow=True, most_bytes=evening_file.MOST_BYTES),
    Route("POST", "/tables/{code}/again", again),
]


def _as_file(store: SqliteStore, code: str, games: Registry[Game]) -> bytes:
    return evening_file.write(games, *read_ledger(store, code, evening_file.saved_evening))


def _opener(call: Call) -> Opener:
    query, token = call.request.query, read_shape(messages.NewToken, {"token": call.request.token}).token
    if ("seat" in query) == ("name" in query):
        raise malformed("give either `seat` or `name`")
    seat = Whole(1, LARGEST).read("seat", query["seat"]) if "seat" in query else None
    everyone = Flag().read("everyone", query.get("everyone", False))
    return Opener(fingerprint(token), seat, query.get("name", ""), everyone)


async def _audited(call: Call) -> Audited:
    charge(call.lobby.callers.evening_files, call.caller)
    return await call.short_job(audit, call.lobby.games, call.request.body)


async def _copies(call: Call, file: Audited) -> list[Copy]:
    """The tables here that share the file's origin, and still stand as they did when they were compared."""
    lobby = call.lobby

    def compare() -> dict[str, Copy | None]:
        with lobby.world.store.reader() as rows:
            return carrying.compare(rows, file)

    for _ in range(_COMPARISONS):
        found = await call.short_job(compare)
        with lobby.world.store.reader() as rows:
            same_tables = found.keys() == set(carrying.codes_of(rows, file.history.origin))
        # A damaged table is no reason to turn away a good copy of it.
        copies = [(copy, table) for code, copy in found.items() if copy and (table := lobby.peek(code))]
        # Play only adds to a table, so it can change nothing but whether the table is behind.
        if same_tables and all(table.state.version == copy.state.version for copy, table in copies if copy.behind):
            return [copy for copy, _ in copies]
    raise Refusal("refusal.table.stale")
