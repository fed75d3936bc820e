"""Heavy work, in a child process behind a bounded queue. Compiling holds the GIL, so a thread would not do."""

import asyncio
import os
import pickle
import sys
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar, cast

from twentyone.core.errors import InputError, Refusal
from twentyone.web.worker_process import HEADER, frame

P = ParamSpec("P")
T = TypeVar("T")

ANSWERS_KEPT = 64
# Bots ask at every move, and must not start a child each time that cannot do the job.
RETRY_SECONDS = 60
# One core at most, so that tables keep the others.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Worker:
    """The child starts with the first job, and ends when idle, or by itself if the server is killed."""

    def __init__(self, most_waiting: int, job_seconds: float, idle_seconds: float) -> None:
        self._most_waiting = most_waiting
        self._job_seconds = job_seconds
        self._idle_seconds = idle_seconds
        self._waiting = 0
        self._failed_at = 0.0
        self._turn = asyncio.Lock()
        self._child: asyncio.subprocess.Process | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._answers: OrderedDict[Hashable, asyncio.Task[Any]] = OrderedDict()

    def start(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Task[T]:
        """Queue a call of a module-level function, or refuse at once if too many wait already."""
        if self._waiting >= self._most_waiting:
            raise Refusal("refusal.server.busy")
        self._waiting += 1
        task = asyncio.create_task(self._run(frame((job, args, kwargs))))
        task.add_done_callback(self._finished)
        return cast(asyncio.Task[T], task)

    async def answer(self, job: Callable[..., T], *args: Hashable) -> T:
        """As `start`, but equal calls share one answer, which is kept unless it failed."""
        # Shielded, as others may wait for it after this caller has gone.
        return await asyncio.shield(self._shared(job, args))

    def if_ready(self, job: Callable[..., T], *args: Hashable) -> T | None:
        """What `answer` would give, or None at once while it is being worked out."""
        task = self._answers.get((job, args))
        if task is not None and _has_failed(task) and time.monotonic() < self._failed_at + RETRY_SECONDS:
            return None
        with suppress(Refusal):
            task = self._shared(job, args)
            return task.result() if task.done() else None
        return None

    async def close(self) -> None:
        child = self._child
        self._stop()
        if child is not None:
            await child.wait()

    def _shared(self, job: Callable[..., T], args: tuple[Hashable, ...]) -> asyncio.Task[T]:
        key = (job, args)
        task = self._answers.get(key)
        if task is None or _has_failed(task):
            task = self._answers[key] = self.start(job, *args)
        self._answers.move_to_end(key)
        if len(self._answers) > ANSWERS_KEPT:
            self._answers.popitem(last=False)
        return task

    async def _run(self, request: bytes) -> object:
        async with self._turn:
            if self._idle is not None:
                self._idle.cancel()
            try:
                async with asyncio.timeout(self._job_seconds):
                    reply = await self._exchange(request)
            except (OSError, asyncio.IncompleteReadError) as error:
                await self.close()
                raise Refusal("refusal.server.no_answer") from error
            finally:
                self._idle = asyncio.get_running_loop().call_later(self._idle_seconds, self._stop)
        # The first answer of a kind may import NumPy, which is too slow for the event loop.
        done, answer = await asyncio.to_thread(pickle.loads, reply)
        if done:
            return answer
        raise answer if isinstance(answer, InputError) else Refusal("refusal.server.no_answer")

    async def _exchange(self, request: bytes) -> bytes:
        if self._child is None or self._child.returncode is not None:
            self._child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "twentyone.web.worker_process"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                env=os.environ | _ONE_THREAD,
            )
        requests, replies = self._child.stdin, self._child.stdout
        assert requests is not None
        assert replies is not None
        requests.write(request)
        await requests.drain()
        return await replies.readexactly(*HEADER.unpack(await replies.readexactly(HEADER.size)))

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._waiting -= 1
        if _has_failed(task):
            self._failed_at = time.monotonic()

    def _stop(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            with suppress(ProcessLookupError):
                child.kill()


def _has_failed(task: asyncio.Task[Any]) -> bool:
    return task.done() and (task.cancelled() or task.exception() is not None)
