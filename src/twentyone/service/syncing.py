"""Telling nobody of a change until the store has made it last."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from twentyone.core.errors import Refusal, refuse_if
from twentyone.service.clock import Clock
from twentyone.table.sqlite_store import SqliteStore
from twentyone.table.store import cause_of
from twentyone.text import Message

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0


class Syncer:
    """Runs one flush at a time. A flush covers every change saved before it began, so busy tables share it."""

    def __init__(self, store: SqliteStore, clock: Clock, on_failure: Callable[[Refusal], None]) -> None:
        self._store, self._clock, self._on_failure = store, clock, on_failure
        self._flushed = 0
        self._failure: Message | None = None
        self._waiting: deque[tuple[int, Callable[[], None]]] = deque()

    def then(self, tell: Callable[[], None]) -> None:
        """Call `tell`, in its turn, once all that has been saved so far would outlast a power cut."""
        if self._flushed == self._store.saves:
            tell()
            return
        self._waiting.append((self._store.saves, tell))
        if len(self._waiting) == 1:
            self._store.flush(self._finish)

    def require_working(self) -> None:
        """Refuse from a failed flush until a later one has worked."""
        refuse_if(self._failure)

    async def caught_up(self) -> None:
        flushed = asyncio.Event()
        self.then(flushed.set)
        while not flushed.is_set():
            self.require_working()
            with suppress(TimeoutError):
                await asyncio.wait_for(flushed.wait(), RETRY_SECONDS)

    def _finish(self, outcome: int | Exception) -> None:
        if isinstance(outcome, Exception):
            if self._failure is None:
                log.error("the disk did not confirm a write (%s); no table can play until it does", outcome)
            refusal = Refusal("refusal.server.disk_failing", detail=cause_of(outcome))
            self._failure = refusal.message
            self._on_failure(refusal)
            self._clock.call_later(RETRY_SECONDS, lambda: self._store.flush(self._finish))
            return
        self._flushed, self._failure = outcome, None
        while self._waiting and self._waiting[0][0] <= outcome:
            self._waiting.popleft()[1]()
        if self._waiting:
            self._store.flush(self._finish)
