"""Starting and running the server."""

import asyncio
import gc
import random
import signal
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

import uvicorn

from twentyone.compute.worker import Worker
from twentyone.core.engine import Registry
from twentyone.games import GAMES
from twentyone.games.game import Game
from twentyone.server.app import create_app
from twentyone.server.awake import awake_while_changing
from twentyone.server.connections import http_protocol, socket_protocol
from twentyone.server.data_folder import note_port, open_folder
from twentyone.server.event_loop import new_loop
from twentyone.server.guard import Hosts, site_of_link
from twentyone.server.listener import Listener
from twentyone.server.network import LOOPBACK, allow_many_sockets
from twentyone.service.calls import Route
from twentyone.service.clock import RunningClock
from twentyone.service.jobs import Runners
from twentyone.service.limits import Limits
from twentyone.service.service import Service
from twentyone.table.shuffler import Shuffler

# Up to this size a message gets a refusal in words; a larger one closes the socket unread.
_FRAME_BYTES = 64 * 1024


def run(
    folder: Path,
    port: int,
    *,
    lan: bool = False,
    allow_hosts: Sequence[str] = (),
    trust_proxy: bool = False,
    on_ready: Callable[[Listener, str], None],
    prune_days: int | None = None,
    games: Registry[Game] = GAMES,
    limits: Limits | None = None,
    rng: random.Random | None = None,
    speed: float = 1,
) -> None:
    """Serve until interrupted. `on_ready` is given the listener and the owner's key; `speed` quickens every table."""
    hosts, limits = Hosts(allow_hosts, proxied=trust_proxy), limits or Limits()
    with open_folder(folder) as (store, key), ExitStack() as held:
        listener = Listener(port, lan)
        note_port(folder, listener.port)
        held.enter_context(listener.socket)
        clock = RunningClock(limits.frozen_seconds, speed)
        service = Service(
            games,
            store,
            clock,
            rng or Shuffler(),
            _runners(limits, held),
            owner_key=key,
            limits=limits,
            is_own_link=lambda link: hosts.allows(site_of_link(link).name),
            host_routes=[Route(method, "/invite", partial(listener.invite, hosts)) for method in ("GET", "POST")],
        )
        config = uvicorn.Config(
            create_app(service, hosts),
            lifespan="off",
            log_level="warning",
            access_log=False,
            server_header=False,
            # Only when asked: through a plain tunnel, a guesser could claim a new address for each guess.
            proxy_headers=trust_proxy,
            forwarded_allow_ips=LOOPBACK,
            workers=1,
            http=http_protocol(limits.request_seconds),
            ws=socket_protocol(limits),
            ws_max_size=_FRAME_BYTES,
            ws_ping_interval=limits.ping_seconds,
            ws_ping_timeout=limits.silence_seconds,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        listener.server = uvicorn.Server(config)
        allow_many_sockets(limits.sockets)
        # What is loaded by now lives for good, and need not lengthen every garbage collection.
        gc.freeze()
        # A full collection stops every table while it visits each socket's objects, so make those rare.
        gc.set_threshold(5000, 10, 100)
        # Being told to stop, as by systemd, is an orderly stop too.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with closing(service), suppress(KeyboardInterrupt):
            on_ready(listener, key)
            with awake_while_changing(lambda: store.saves), asyncio.Runner(loop_factory=new_loop) as runner:
                runner.get_loop().call_soon(service.keep_sweeping)
                chores = service.keep_pruning(prune_days), clock.keep_running()
                # The loop holds tasks only weakly. The runner cancels them when it closes.
                _running = [runner.get_loop().create_task(chore) for chore in chores]
                runner.run(listener.server.serve(sockets=[listener.socket]))


def _runners(limits: Limits, held: ExitStack) -> Runners:
    def worker(job_seconds: float, niceness: int = 10) -> Worker:
        return held.enter_context(closing(Worker(job_seconds, limits.idle_seconds, niceness)))

    # One thread reads, as each busy thread takes the GIL from the tables.
    reading, hinting = (held.enter_context(ThreadPoolExecutor(threads)).submit for threads in (1, None))
    live, study, long = worker(limits.job_seconds, 5), worker(limits.job_seconds), worker(limits.long_job_seconds)
    return Runners(live, study, long, reading, hinting)
