"""The people at one keyboard, each with a connection to a service that lives in memory."""

import asyncio
import json
import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import count
from typing import Any, TypeAlias

from twentyone.compute.scheduling import Runner
from twentyone.core.errors import refuse_if
from twentyone.games import GAMES
from twentyone.service.calls import Request
from twentyone.service.jobs import Runners
from twentyone.service.limits import Limits, Rate
from twentyone.service.service import Service
from twentyone.table.names import tidy
from twentyone.table.setup import Setup
from twentyone.table.sqlite_store import IN_MEMORY, SqliteStore
from twentyone.text import Message

View: TypeAlias = dict[str, Any]
"""What a phone would be sent: see docs/protocol.md."""

_KEY = "keyboard"
# A pipe may type at any pace.
_LIMITS = Limits(messages=Rate(10**9, 0))
_GLANCE_SECONDS = 0.01


class _SteppedClock:
    """Time moves only in `step`, so the screen sets the pace."""

    speed = 1.0
    held = False

    def __init__(self) -> None:
        self._now = 0.0
        self._timers: dict[Callable[[], None], float] = {}

    def __call__(self) -> float:
        return self._now

    real = __call__

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Callable[[], object]:
        self._timers[callback] = self._now + seconds
        return partial(self._timers.pop, callback, None)

    def step(self) -> None:
        callback = min(self._timers, key=self._timers.__getitem__)
        self._now = self._timers.pop(callback)
        callback()


class _Device:
    """A `Channel` that keeps the latest message of each type."""

    def __init__(self, service: Service, code: str, token: str | None) -> None:
        self.token, self._ids = token, map(str, count())
        self.latest: dict[str, View] = {}
        self._connection = service.connect(code, "", self)
        self._say({"type": "hello", "token": token})

    def is_clear(self) -> bool:
        return True

    def send(self, texts: Iterable[bytes]) -> None:
        self.latest |= {message["type"]: message for message in map(_decode, texts)}

    def close(self, farewell: bytes) -> None:
        self.send([farewell])

    def command(self, kind: str, /, **fields: object) -> None:
        self._say({"type": kind, "id": next(self._ids), **fields})

    def _say(self, message: object) -> None:
        self._connection.receive(json.dumps(message).encode())
        refuse_if(self.latest.pop("refused", {}).get("reason"))


class Party:
    def __init__(self, setup: Setup, names: Sequence[str], bots: int, runner: Runner, rng: random.Random) -> None:
        self.setup, self.clock, self._store = setup, _SteppedClock(), SqliteStore(IN_MEMORY)
        self._loop, runners = asyncio.Runner(), Runners(runner, runner, runner)
        self._service = Service(GAMES, self._store, self.clock, rng, runners, owner_key=_KEY, limits=_LIMITS)
        # A name that JSON cannot hold is refused here, as a name.
        names, tokens = list(map(tidy, names)), [f"{place:032}" for place in range(len(names))]
        table = {**setup.to_json(), "token": tokens[0], "name": names[0], "bots": bots}
        self._code = self._loop.run(self._request("POST", "/tables", body=json.dumps(table).encode()))["code"]
        self._watcher, *devices = (_Device(self._service, self._code, token) for token in (None, *tokens))
        for device, name in zip(devices[1:], names[1:], strict=True):
            device.command("join", name=name)
        self._devices = {device.latest["view"]["you"]["name"]: device for device in devices}
        self.people = list(self._devices)
        """As the table names them, the host first."""

    def view(self, viewer: str | None = None) -> View:
        """With no viewer, it holds only what anyone may see."""
        return (self._watcher if viewer is None else self._devices[viewer]).latest["view"]

    def send(self, sender: str, kind: str, /, **fields: object) -> None:
        self._devices[sender].command(kind, **fields)

    def ask_hint(self, asker: str) -> asyncio.Task[View]:
        """The request goes on only during `is_answered`, so that the keys work meanwhile."""
        asking = self._request("GET", f"/tables/{self._code}/hint", self._devices[asker].token)
        return self._loop.get_loop().create_task(asking)

    def is_answered(self, request: asyncio.Task[View]) -> bool:
        self._loop.run(asyncio.wait([request], timeout=_GLANCE_SECONDS))
        return request.done()

    def report(self) -> View:
        return self._loop.run(self._request("GET", f"/tables/{self._code}/ledger"))

    def close(self) -> None:
        self._loop.close()
        self._service.close()
        self._store.close()

    async def _request(self, method: str, path: str, token: str | None = None, body: bytes = b"") -> View:
        response = await self._service.request(Request(method, path, body=body, token=token, key=_KEY))
        answer = _decode(response.body)
        refuse_if(answer["reason"] if response.status >= 400 else None)
        return answer


def _decode(text: bytes) -> View:
    """JSON, with each message in it as a `Message`."""
    decoded: View = json.loads(
        text, object_hook=lambda each: Message(**each) if each.keys() == {"code", "params"} else each
    )
    return decoded
