"""What any host gets from the service."""

import asyncio
import json
from contextlib import closing

import pytest

from tests.support.games import ALL_GAMES
from tests.support.service_host import Host, Phone, token_of
from twentyone.service.limits import Rate
from twentyone.table.sqlite_store import IN_MEMORY, SqliteStore


class SlowStore(SqliteStore):
    """While `held` is a list, flushes wait in it, as they would for a browser's storage."""

    held = None

    def flush(self, done):
        covered = self.saves
        done(covered) if self.held is None else self.held.append(lambda: done(covered))


@pytest.fixture
def store():
    with closing(SlowStore(IN_MEMORY)) as opened:
        yield opened


def cause(message):
    return message["reason"]["code"]


def test_a_move_is_shown_only_once_it_is_stored(store):
    async def play():
        mei, bo = await Host(store).table("banluck", "Mei", "Bo")
        store.held, mei.heard, bo.heard = [], [], []
        mei.say(type="pause", id="a", paused=True)
        mei.say(type="pause", id="b", paused=False)
        assert mei.heard == bo.heard == []
        store.held.pop()()
        assert (mei.heard[-1]["id"], bo.view["table"]["paused"]) == ("a", True)
        store.held.pop()()
        assert (mei.heard[-1]["id"], bo.view["table"]["paused"]) == ("b", False)

    asyncio.run(play())


@pytest.mark.parametrize("rules", ["banluck", "xidach"])
def test_a_practice_table_under_ban_luck_rules_is_refused_by_its_cause(store, rules):
    asked = {"rules": rules, "name": "Mei", "token": token_of("Mei"), "count": 'system = "hi-lo"'}
    refused = asyncio.run(Host(store).request("/practices", asked))
    assert (refused.status, cause(json.loads(refused.body)), store.count()) == (400, "refusal.counting.game", 0)
    assert "Ban-Luck" in json.loads(refused.body)["text"]


def test_a_game_that_keeps_no_score_has_no_showdown_and_no_scores(store):
    async def play():
        host = Host(store, ALL_GAMES)
        refused = await host.json("/showdown", {"rules": "casino", "player": "A K", "banker": "T 8"})
        assert cause(refused) == "refusal.table.no_showdown"
        (ann,) = await host.table("casino", "Ann")
        assert await host.json(f"/tables/{ann.code}/scores") == {"rounds": [], "more": False}

    asyncio.run(play())


def test_downloads_and_qr_codes_are_plain_data(store):
    async def play():
        host = Host(store)
        (ann,) = await host.table("casino", "Ann")
        ledger = await host.request(f"/tables/{ann.code.lower()}/ledger.csv")
        assert (ledger.filename, ledger.media_type) == (f"twentyone-{ann.code}-ledger.csv", "text/csv")
        assert b"Ann" in ledger.body
        assert b"<svg" in (await host.request("/qr.svg?url=https://cards.example/t")).body
        assert (await host.request("/qr.svg?url=https://other.example/t")).status == 400

    asyncio.run(play())


def test_a_peer_that_reads_nothing_is_turned_away_and_frees_its_place(store):
    async def play():
        host = Host(store, unread_replies=3, sockets_per_address=1)
        (ann,) = await host.table("casino", "Ann")
        assert cause(Phone(host, ann.code, "Bo").heard[0]) == "refusal.server.too_many_sockets"
        ann.clear = False
        for _ in range(4):
            assert not ann.closed
            ann.say(type="ping")
        assert ann.closed
        assert Phone(host, ann.code, "Ann").view["you"]["name"] == "Ann"

    asyncio.run(play())


class TurnedClock:
    """Only `wait` moves it."""

    speed, held = 1, False

    def __init__(self):
        self.now, self.timers = 0, {}

    def __call__(self):
        return self.now

    real = __call__

    def call_later(self, seconds, callback):
        self.timers[callback] = self.now + seconds
        return lambda: self.timers.pop(callback, None)

    def wait(self, seconds):
        self.now += seconds
        for callback in [callback for callback, due in self.timers.items() if due <= self.now]:
            del self.timers[callback]
            callback()


def test_rate_limits_run_by_the_given_clock(store):
    async def play():
        clock, slowly = TurnedClock(), Rate(1, 0.001)
        host = Host(store, clock=clock, requests=slowly, messages=slowly)
        (ann,) = await host.table("casino", "Ann")
        ann.say(type="ping")
        for seconds, status, reply in ((999, 429, "refused"), (2, 200, "pong")):
            clock.wait(seconds)
            ann.say(type="ping")
            assert ((await host.request("/presets")).status, ann.heard[-1]["type"]) == (status, reply)

    asyncio.run(play())


def test_an_idle_table_leaves_memory_by_the_given_clock(store):
    async def play():
        host = Host(store, clock=(clock := TurnedClock()), idle_seconds=300)
        (ann,) = await host.table("casino", "Ann")
        host.service.keep_sweeping()
        clock.wait(1000)
        ann.connection.close()
        for seconds, in_memory in ((240, [ann.code]), (61, [])):
            clock.wait(seconds)
            assert list(host.service.rooms) == in_memory

    asyncio.run(play())
