"""The service's clock: the tables' time, which can stand still, and real time for limits and timers."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Clock(Protocol):
    speed: float
    """How many of the tables' seconds pass in a real one."""
    held: bool
    """Whether the tables' time stands still."""

    def __call__(self) -> float:
        """The tables' time, in seconds."""

    def real(self) -> float:
        """Real time, in seconds from any moment."""

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Callable[[], object]:
        """Set a timer, in real seconds. Returns a function that cancels it."""


class RunningClock:
    """Counts only the seconds in which the host ran, so that a closed lid costs nobody their turn.

    `keep_running` reads it several times in `frozen_seconds`, so a longer gap between two readings was a freeze.
    """

    real = staticmethod(time.monotonic)

    def __init__(self, frozen_seconds: float, speed: float = 1) -> None:
        self._frozen_seconds = frozen_seconds
        self.speed = speed
        self._read_at = time.monotonic()
        self._frozen_for = 0.0
        self.held = False

    def __call__(self) -> float:
        now = time.monotonic()
        if self.held or now - self._read_at > self._frozen_seconds:
            self._frozen_for += now - self._read_at
        self._read_at = now
        return (now - self._frozen_for) * self.speed

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Callable[[], object]:
        return asyncio.get_running_loop().call_later(seconds, callback).cancel

    async def keep_running(self) -> None:
        while True:
            await asyncio.sleep(self._frozen_seconds / 4)
            self()
