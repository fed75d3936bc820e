"""All the tables of a server: finding one by its code, starting one, and letting idle ones leave memory."""

import secrets
from collections import Counter
from typing import Any, NamedTuple

from twentyone.core.errors import Refusal, quote
from twentyone.table.dispatch import Visitor
from twentyone.table.settings import read_setup
from twentyone.table.table import Table, World, fingerprint
from twentyone.web.limits import Buckets, Limits
from twentyone.web.messages import NewTable
from twentyone.web.room import Outbox, Room

# No vowels, so that no code spells a word; and nothing that is read as something else, like 0 or 1.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
CODE_LENGTH = 5
TABLES_PER_PAGE = 50


class Caller(NamedTuple):
    address: str
    visitor: Visitor


class Lobby:
    def __init__(self, world: World, owner_key: str, limits: Limits) -> None:
        self.world = world
        self.limits = limits
        self.rooms: dict[str, Room] = {}
        self._owner_key = owner_key
        self._wrong_codes = Buckets(limits.wrong_codes)
        self._new_tables = Buckets(limits.new_tables)
        self._sockets: Counter[str] = Counter()

    def caller(self, address: str, token: str | None, key: str | None) -> Caller:
        owner = key is not None and secrets.compare_digest(key.encode(), self._owner_key.encode())
        return Caller(address, Visitor(fingerprint(token) if token else None, owner))

    def find(self, code: str, caller: Caller) -> Room:
        """Once an address has guessed too much, even a right code fails for it, unless it has a seat there."""
        code = code.strip().upper()
        slowed = not caller.visitor.owner and self._wrong_codes.level(caller.address) < 1
        try:
            room = self.rooms.get(code) or self._admit(Table.load(self.world, code))
        except Refusal:
            if not slowed:
                raise
            room = None
        if slowed and (room is None or not room.table.knows(caller.visitor.token)):
            raise Refusal("refusal.server.guessing")
        if room is None:
            self._wrong_codes.take(caller.address)
            raise Refusal("refusal.server.no_such_table", code=quote(code))
        room.used_at = self.world.clock()
        return room

    def create(self, request: NewTable, caller: Caller) -> str:
        setup = read_setup(request.rules, request.set, request.table)
        if not (caller.visitor.owner or self._new_tables.take(caller.address)):
            raise Refusal("refusal.server.too_fast")
        if self.world.store.count() >= self.limits.tables_on_disk:
            raise Refusal("refusal.server.too_many_tables", most=self.limits.tables_on_disk)
        code = _new_code()
        while self.world.store.load(code) is not None:
            code = _new_code()
        Table.create(self.world, code, setup, fingerprint(request.token), request.name, request.bots)
        return code

    def listing(self, offset: int) -> dict[str, Any]:
        rows = self.world.store.recent(offset, TABLES_PER_PAGE + 1)
        tables = [self._summary(code) | {"updated": updated} for code, updated in rows[:TABLES_PER_PAGE]]
        return {"tables": tables, "more": len(rows) > TABLES_PER_PAGE}

    def socket_opened(self, address: str) -> None:
        if self._sockets.total() >= self.limits.sockets:
            raise Refusal("refusal.server.too_many_sockets", most=self.limits.sockets)
        if self._sockets[address] >= self.limits.sockets_per_address:
            raise Refusal("refusal.server.too_many_sockets", most=self.limits.sockets_per_address)
        self._sockets[address] += 1

    def socket_closed(self, address: str) -> None:
        self._sockets[address] -= 1
        if not self._sockets[address]:
            del self._sockets[address]

    def enter(self, room: Room, visitor: Visitor) -> Outbox:
        """Seats and watchers are counted apart, so that no crowd of watchers can keep a player out."""
        if room.table.knows(visitor.token):
            most = self.limits.sockets_per_seat
            count = sum(other.visitor.token == visitor.token for other in room.outboxes)
        else:
            most = self.limits.watchers_per_table
            count = sum(not room.table.knows(other.visitor.token) for other in room.outboxes)
        if count >= most:
            raise Refusal("refusal.server.too_many_sockets", most=most)
        outbox = Outbox(visitor)
        room.enter(outbox)
        return outbox

    def sweep(self, idle_seconds: float) -> None:
        """Everything is on disk already, so a table that nobody is at is simply forgotten."""
        before = self.world.clock() - idle_seconds
        self.rooms = {code: r for code, r in self.rooms.items() if r.outboxes or r.used_at > before}

    def _admit(self, table: Table | None) -> Room | None:
        if table is None:
            return None
        if len(self.rooms) >= self.limits.tables_in_memory:
            self.sweep(0)
        if len(self.rooms) >= self.limits.tables_in_memory:
            raise Refusal("refusal.server.too_many_tables", most=self.limits.tables_in_memory)
        room = self.rooms[table.code] = Room(table, self.world.clock)
        return room

    def _summary(self, code: str) -> dict[str, Any]:
        try:
            table = self.rooms[code].table if code in self.rooms else Table.load(self.world, code)
        except Refusal:
            table = None
        return {"code": code, "phase": "damaged"} if table is None else table.summary()


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
