"""Starting and running the server."""

import asyncio
import gc
import random
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from twentyone.table.table import World
from twentyone.web.app import create_app
from twentyone.web.data_folder import open_folder
from twentyone.web.door import Door
from twentyone.web.guard import Hosts
from twentyone.web.limits import Limits
from twentyone.web.lobby import Lobby

_HEARTBEAT_SECONDS = 10
# Up to this size a message gets a refusal in words; a larger one closes the socket unread.
_FRAME_BYTES = 64 * 1024


def run(
    folder: Path,
    port: int,
    *,
    lan: bool = False,
    allow_hosts: Sequence[str] = (),
    on_ready: Callable[[Door, str], None],
    limits: Limits | None = None,
    rng: random.Random | None = None,
    clock: Callable[[], float] = time.monotonic,
) -> None:
    """Serve until interrupted. `on_ready` is given the door and the owner's key."""
    with open_folder(folder) as (store, key):
        door = Door(port, lan)
        lobby = Lobby(World(store, rng or random.SystemRandom(), clock), key, limits or Limits())
        config = uvicorn.Config(
            create_app(lobby, Hosts(allow_hosts), door),
            lifespan="off",
            log_level="warning",
            access_log=False,
            server_header=False,
            ws="websockets-sansio",
            ws_max_size=_FRAME_BYTES,
            ws_ping_interval=_HEARTBEAT_SECONDS,
            ws_ping_timeout=2 * _HEARTBEAT_SECONDS,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        door.server = uvicorn.Server(config)
        _allow_many_sockets(lobby.limits.sockets)
        # What is loaded by now lives for good, and need not lengthen every garbage collection.
        gc.freeze()
        with closing(door.socket), suppress(KeyboardInterrupt):
            on_ready(door, key)
            asyncio.run(_serve(door.server, door, lobby))


async def _serve(server: uvicorn.Server, door: Door, lobby: Lobby) -> None:
    async def sweep() -> None:
        while True:
            await asyncio.sleep(lobby.limits.idle_seconds / 5)
            lobby.sweep(lobby.limits.idle_seconds)

    sweeper = asyncio.create_task(sweep())
    try:
        await server.serve(sockets=[door.socket])
    finally:
        sweeper.cancel()


def _allow_many_sockets(sockets: int) -> None:
    """macOS allows a process only 256 open files unless it asks."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (sockets + 1000, 10_000):
            with suppress(ValueError, OSError):
                most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
                return
