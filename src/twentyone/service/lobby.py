"""All the tables of a service: finding one by its code, starting one, and letting idle ones leave memory."""

import asyncio
import logging
import random
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from twentyone.coach.jobs import solve
from twentyone.core.engine import Registry
from twentyone.core.errors import Refusal, printable, quote
from twentyone.games.game import Game
from twentyone.service.callers import Callers, charge
from twentyone.service.clock import Clock
from twentyone.service.jobs import Jobs, Runners
from twentyone.service.limits import Limits
from twentyone.service.room import Room
from twentyone.service.syncing import Syncer
from twentyone.table.dispatch import Visitor
from twentyone.table.evening import World
from twentyone.table.sqlite_store import SqliteStore
from twentyone.table.store import StoreFailure
from twentyone.table.table import Table

log = logging.getLogger(__name__)

# No vowels, so that no code spells a word; and nothing that is read as something else, like 0 or 1.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
CODE_LENGTH = 5
PRUNE_SECONDS = 60 * 60


@dataclass
class Lobby:
    games: Registry[Game]
    store: SqliteStore
    clock: Clock
    rng: random.Random
    runners: Runners
    owner_key: str
    limits: Limits
    is_own_link: Callable[[str], bool] = lambda _: False
    """Which links may have a QR code."""

    def __post_init__(self) -> None:
        self.jobs = Jobs(self.runners, self.limits)
        self.world = World(self.games, self.store, self.rng, self.clock, partial(self.jobs.live.if_ready, solve))
        self.callers = Callers(self.owner_key, self.limits, self.clock.real)
        self.syncer = Syncer(self.store, self.clock, self._turn_everyone_away)
        self.rooms: dict[str, Room] = {}
        self._damaged: set[str] = set()

    def find(self, code: str, caller: Visitor) -> Room:
        """The room of a table. After too many wrong codes, an address finds only tables where it has a seat."""
        self.syncer.require_working()
        code = code.strip().upper()
        slowed = not caller.owner and self.callers.wrong_codes.level(caller.address) < 1
        try:
            room = self.rooms.get(code) or self._admit(self._load(code))
        except Refusal:
            if not slowed:
                raise
            room = None
        if slowed and (room is None or not room.table.knows(caller.token)):
            raise Refusal("refusal.server.guessing")
        if room is None:
            self.callers.wrong_codes.take(caller.address)
            raise Refusal("refusal.server.no_such_table", code=quote(code))
        room.used_at = self.clock.real()
        return room

    async def start(self, caller: Visitor, create: Callable[[str], Table]) -> str:
        """Have `create` make a table under a new code. Returns that code once the table is stored."""
        self.syncer.require_working()
        charge(self.callers.new_tables, caller)
        if self.store.count() >= self.limits.tables_on_disk:
            raise Refusal("refusal.server.too_many_tables", most=self.limits.tables_on_disk)
        while self.store.load(code := "".join(self.rng.choices(CODE_LETTERS, k=CODE_LENGTH))) is not None:
            pass
        await self.keep(partial(create, code))
        return code

    async def keep(self, create: Callable[[], Table]) -> None:
        """Have `create` store a table, and wait for the disk. It replaces any table in memory with its code."""
        self.syncer.require_working()
        table = create()
        if room := self.rooms.get(table.state.code):
            room.replace(table)
        await self.syncer.caught_up()

    def peek(self, code: str) -> Table | None:
        """A table that is only to be read, or None if it is damaged or gone."""
        try:
            return self.rooms[code].table if code in self.rooms else self._load(code)
        except StoreFailure:
            raise
        except Refusal:
            return None

    def hold_clocks(self, held: bool) -> None:
        """Stop or start every table's clocks and bots, as when the phone that holds the tables is put away."""
        self.clock()  # The time until now counts as it did before.
        self.clock.held = held
        for room in self.rooms.values():
            room.tell(room.outboxes)

    def check_entry(self, room: Room, caller: Visitor) -> None:
        """Seats and watchers are counted apart, so that no crowd of watchers can keep a player out.

        A caller with a token may want a seat, and so takes the place of a watcher from the most crowded address.
        """
        token = caller.token
        if room.table.knows(token):
            charge(self.callers.hellos, caller, token)
            if sum(other.visitor.token == token for other in room.outboxes) >= self.limits.sockets_per_seat:
                raise Refusal("refusal.server.too_many_sockets", most=self.limits.sockets_per_seat)
            return
        charge(self.callers.hellos, caller)
        most = self.limits.watchers_per_table
        watchers = [o for o in room.outboxes if not room.table.knows(o.visitor.token)]
        if len(watchers) < most:
            return
        claiming = {claim.token for claim in room.table.state.claims}
        idle = [watcher for watcher in watchers if watcher.visitor.token not in claiming]
        if token is None or not idle:
            raise Refusal("refusal.server.too_many_sockets", most=most)
        crowds = Counter(watcher.visitor.address for watcher in idle)
        crowded = max(idle, key=lambda watcher: crowds[watcher.visitor.address])
        crowded.turn_away(Refusal("refusal.server.gave_way", most=most))

    def keep_sweeping(self) -> None:
        """Forget the idle tables, now and at intervals."""
        self._sweep(self.limits.idle_seconds)
        self.clock.call_later(self.limits.idle_seconds / 5, self.keep_sweeping)

    async def keep_pruning(self, days: float | None) -> None:
        """Delete the tables that nobody has played at for that long, and that nobody is at."""
        while days is not None:
            before = time.time() - days * 24 * 60 * 60
            try:
                for code in self.store.unchanged_since(before):
                    if code not in self.rooms:
                        self.store.delete(code, before)
                        await asyncio.sleep(0)
            except StoreFailure as error:
                log.error("old tables could not be deleted (%s)", error)
            await asyncio.sleep(PRUNE_SECONDS)

    def _sweep(self, idle_seconds: float) -> None:
        """Drop from memory the tables that nobody has been at for so long. They are stored already."""
        before = self.clock.real() - idle_seconds
        self.rooms = {code: r for code, r in self.rooms.items() if r.outboxes or r.used_at > before}

    def _turn_everyone_away(self, refusal: Refusal) -> None:
        for room in self.rooms.values():
            for outbox in list(room.outboxes):
                outbox.turn_away(refusal)

    def _load(self, code: str) -> Table | None:
        try:
            return Table.load(self.world, code)
        except Refusal as refusal:
            if not isinstance(refusal, StoreFailure) and code not in self._damaged:
                self._damaged.add(code)
                # Only the kind of fault: its text may quote the shoe.
                log.warning("table %s is damaged (%s)", printable(code), type(refusal.__cause__).__name__)
            raise

    def _admit(self, table: Table | None) -> Room | None:
        if table is None:
            return None
        if len(self.rooms) >= self.limits.tables_in_memory:
            self._sweep(0)
        if len(self.rooms) >= self.limits.tables_in_memory:
            raise Refusal("refusal.server.too_many_tables", most=self.limits.tables_in_memory)
        room = self.rooms[table.state.code] = Room(table, self.syncer, self.clock)
        return room
