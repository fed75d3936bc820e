"""Nobody is told of a change before the disk has it."""

import asyncio
import threading
from contextlib import closing

import pytest

from twentyone.table.store import Change, Store
from twentyone.web.syncing import Syncer


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "tables.sqlite3")) as opened:
        yield opened


def save(store):
    store.save(Change("CODE", store.saves, b"{}", None, [], []))


def test_news_waits_for_a_sync_that_began_after_its_save_and_keeps_its_order(store):
    events, disk, real_sync = [], threading.Event(), store.sync

    def slow_sync():
        disk.wait(10)
        real_sync()
        events.append("synced")

    async def play():
        syncer = Syncer(store)
        syncer.then(lambda: events.append("nothing new"))
        for name in ("first", "second", "third"):
            save(store)
            syncer.then(lambda name=name: events.append(name))
        disk.set()
        await syncer.caught_up()

    store.sync = slow_sync
    asyncio.run(play())
    assert events == ["nothing new", "synced", "first", "synced", "second", "third"]


def test_a_disk_that_fails_to_sync_is_logged_and_each_later_save_waits_for_it(store, caplog):
    def broken():
        raise OSError("Input/output error")

    store.sync = broken
    save(store)
    asyncio.run(Syncer(store).caught_up())
    assert "Input/output error" in caplog.text
    assert store.connection.execute("PRAGMA synchronous").fetchone() == (2,)
