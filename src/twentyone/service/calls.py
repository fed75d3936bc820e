"""Requests and responses as plain data, and what the routes share in answering one."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

from msgspec.json import Encoder

from twentyone.compute.scheduling import Answers
from twentyone.core.errors import Refusal
from twentyone.core.options import Rules
from twentyone.core.shapes import plain, read_shape
from twentyone.records.toml_files import MOST_BYTES
from twentyone.service import messages
from twentyone.service.lobby import Lobby
from twentyone.table.dispatch import Visitor
from twentyone.table.sqlite_store import SqliteStore
from twentyone.table.table import Table

T = TypeVar("T")

_STATUS = {
    403: ("not_owner", "only_this_table", "wrong_origin"),
    404: ("no_such_table", "no_such_page"),
    405: ("wrong_method",),
    413: ("too_big", "refusal.evening.too_big"),
    429: ("guessing", "too_fast"),
    500: ("cannot_listen", "fault", "database_damaged", "not_read", "refusal.table.damaged"),
    503: ("too_many_tables", "busy", "no_answer"),
    507: ("disk_full", "not_saved", "disk_failing"),
}
_encode = Encoder(enc_hook=plain).encode


class Request(NamedTuple):
    method: str
    path: str
    """What follows `/api` in docs/protocol.md, such as `/tables/BCDFG/hint`."""
    query: Mapping[str, str] = {}
    body: bytes = b""
    address: str = ""
    """What limits are counted by."""
    token: str | None = None
    key: str | None = None
    respond_async: bool = False
    """Whether the caller wants a slow job's progress, and will ask again."""


class Response(NamedTuple):
    body: bytes
    status: int = 200
    """As in HTTP."""
    media_type: str = "application/json"
    filename: str | None = None
    """For a download."""


def as_json(value: object, status: int = 200) -> Response:
    return Response(_encode(value), status)


def refused(refusal: Refusal) -> Response:
    cause = refusal.code.removeprefix("refusal.server.")
    status = next((status for status, causes in _STATUS.items() if cause in causes), 400)
    return as_json({"reason": refusal.message, "text": str(refusal)}, status)


@dataclass
class Call:
    """A request that is being answered."""

    lobby: Lobby
    request: Request
    caller: Visitor
    code: str
    """The table's, if the path names one."""

    def table(self) -> Table:
        return self.lobby.find(self.code, self.caller).table

    def require_owner(self) -> None:
        if not self.caller.owner:
            raise Refusal("refusal.server.not_owner")

    def file(self) -> bytes:
        if len(self.request.body) > MOST_BYTES:
            raise Refusal("refusal.server.too_big", most=MOST_BYTES)
        return self.request.body

    def read(self, shape: type[T], with_file: bool = False) -> T:
        return read_shape(shape, messages.decode(self.request.body, self.lobby.limits, with_file))

    def read_rules(self, with_file: bool = False) -> tuple[Rules, dict[str, Any]]:
        """The rules that the body names, and its other fields, which are for their game to read."""
        fields = self.read(dict[str, Any], with_file)
        named = read_shape(messages.RulesFields, {key: fields.pop(key) for key in ("rules", "set") if key in fields})
        return self.lobby.games.rules(named.rules, named.set), fields

    async def short_job(self, work: Callable[..., T], *args: object) -> T:
        return await asyncio.wrap_future(self.lobby.jobs.reading.submit(partial(work, *args), self.caller.address))

    async def heavy_job(self, job: Callable[..., T], *args: Hashable, lane: Answers | None = None) -> T:
        """`job` is a module-level function. Its lane is `study`, unless another is given."""
        jobs, patience = self.lobby.jobs, self.lobby.limits.progress_seconds if self.request.respond_async else None
        return await jobs.result(lane or jobs.study, job, *args, caller=self.caller.address, patience=patience)

    async def from_ledger(self, read: Callable[..., T], *args: object) -> T:
        """Calls `read(rows, code, *args)` as a job, since a long evening takes a while to read back."""
        return await self.short_job(read_ledger, self.lobby.store, self.table().state.code, read, *args)

    async def export(self, write: Callable[..., T], *args: object) -> T:
        """Calls the module-level `write(store, code, *args)` as a job, for a file of the whole evening."""
        table, jobs = self.table(), self.lobby.jobs
        queue = jobs.exporting if table.state.version > self.lobby.limits.quick_export_changes else jobs.reading
        job = partial(write, self.lobby.store, table.state.code, *args)
        return await asyncio.wrap_future(queue.submit(job, self.caller.address))


def read_ledger(store: SqliteStore, code: str, read: Callable[..., T], *args: object) -> T:
    with store.reader() as rows:
        try:
            return read(rows, code, *args)
        except (ValueError, TypeError, LookupError):
            raise Refusal("refusal.table.damaged", code=code) from None


class Route(NamedTuple):
    method: str
    path: str
    answer: Callable[[Call], Awaitable[object]]
    """Gives a `Response`, or else a value to send as JSON."""
    slow: bool = False
    """Slow routes have an allowance of their own, so that they cannot take the time that tables need."""
    most_bytes: int | None = None
    """For a route that takes a longer body than the limits allow the rest."""
