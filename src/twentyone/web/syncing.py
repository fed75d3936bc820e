"""Getting saved changes onto the disk before anyone is told of them, without making other tables wait."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable

from twentyone.table.store import Store

log = logging.getLogger(__name__)


class Syncer:
    """One sync at a time, on a thread. It covers every change saved before it began, so a busy server shares them."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._synced = 0
        self._waiting: deque[tuple[int, Callable[[], None]]] = deque()

    def then(self, tell: Callable[[], None]) -> None:
        """Call this, in its turn, once all that has been saved so far would outlast a power cut."""
        if self._synced == self._store.saves:
            tell()
            return
        if not self._waiting:
            self._start()
        self._waiting.append((self._store.saves, tell))

    async def caught_up(self) -> None:
        synced = asyncio.Event()
        self.then(synced.set)
        await synced.wait()

    def _start(self) -> None:
        covered = self._store.saves
        syncing = asyncio.get_running_loop().run_in_executor(None, self._store.sync)
        syncing.add_done_callback(lambda _: self._finish(covered, syncing.exception()))

    def _finish(self, covered: int, error: BaseException | None) -> None:
        if error is not None:
            log.error("the disk did not confirm a write (%s); from now on each move waits for it", error)
            self._store.sync_every_save()
        self._synced = covered
        while self._waiting and self._waiting[0][0] <= covered:
            self._waiting.popleft()[1]()
        if self._waiting:
            self._start()
