"""A reader that has stopped reading, with every buffer between it and the server full."""

import asyncio
import json
import socket
from contextlib import suppress

from tables_party import NAMES, Party
from tables_server import LOOPBACK
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

# The server drops a socket that is stalled for 20 seconds, so a fresh one takes over before then.
SHIFT_SECONDS = 10
# A refusal repeats the command's id. These fill the buffers at once, where a view a second would take a minute.
_FILLER = json.dumps({"type": "here", "id": "x" * 4000})
_FILLERS = 80


class StalledReader:
    """A forgotten tab of the host's."""

    def __init__(self, party: Party) -> None:
        self.skipped = 0
        """Views that the server replaced because it could not send them: the proof of a true stall."""
        self.stalled = asyncio.Event()
        self._party = party

    async def run(self, finished: asyncio.Event) -> None:
        async with asyncio.TaskGroup() as shifts:
            while not finished.is_set():
                await self._party.server.up.wait()
                shifts.create_task(self._shift(finished))
                await _wait(finished, SHIFT_SECONDS)

    async def _shift(self, finished: asyncio.Event) -> None:
        party = self._party
        with suppress(OSError, WebSocketException), socket.socket() as raw:
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            raw.connect((LOOPBACK, party.server.port))
            async with connect(party.url, sock=raw, compression=None, ping_interval=None, close_timeout=1) as tab:
                await tab.send(json.dumps({"type": "hello", "token": party.tokens[NAMES[0]]}))
                seen = json.loads(await tab.recv())["version"]
                tab.transport.pause_reading()
                for _ in range(_FILLERS):
                    await tab.send(_FILLER)
                self.stalled.set()
                await _wait(finished, SHIFT_SECONDS + 1)
                tab.transport.resume_reading()
                latest, answers = party.version, 0
                while seen < latest or answers < _FILLERS:
                    message = json.loads(await tab.recv())
                    answers += message["type"] != "view"
                    if message["type"] == "view":
                        self.skipped += max(0, message["version"] - seen - 1)
                        seen = message["version"]


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
