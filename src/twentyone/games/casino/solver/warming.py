"""Choosing between the compiled kernels and their NumPy twins, so that a first answer never waits for the compiler."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache

from twentyone.core.cards import TEN
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.solver.passes import UNCOMPILED, Kernels
from twentyone.games.casino.solver.shoe import shoe_of
from twentyone.games.casino.solver.up_card import UpCardSolver

_answered = threading.Event()


@cache
def fastest_kernels() -> Kernels:
    """The compiled kernels, or NumPy's where there is no numba, as in a browser."""
    try:
        import numba  # noqa: F401
    except ImportError:
        return UNCOMPILED
    from twentyone.games.casino.solver.kernels import COMPILED

    return COMPILED


def kernels_for_answer() -> Kernels:
    """With nothing cached, the first answer comes from NumPy, while another process fills the cache.

    A program that asks again is likely to go on asking, so it gets the compiled kernels even if it must wait for them.
    """
    if fastest_kernels() is UNCOMPILED:
        return UNCOMPILED
    from twentyone.compute.compiling import is_cached

    first = not _answered.is_set()
    _answered.set()
    if first and not is_cached(_use_every_kernel):
        _warm_in_background()
        return UNCOMPILED
    return fastest_kernels()


def warm() -> None:
    """Compile into the cache, unless another process is doing so, or the cache cannot be written."""
    from filelock import FileLock

    from twentyone.compute.caching import cache_root

    with suppress(OSError), FileLock(cache_root() / "compiling.lock", timeout=0):
        _use_every_kernel()


def _use_every_kernel() -> None:
    rules = CasinoRules()
    UpCardSolver(rules, shoe_of(rules), TEN, fastest_kernels(), only=(TEN, TEN)).best_value()


def _warm_in_background() -> None:
    """The process may outlive this one, as a command ends long before the compiling does."""
    quiet = subprocess.DEVNULL
    with suppress(OSError):
        process = subprocess.Popen([sys.executable, "-P", "-m", __name__], stdin=quiet, stdout=quiet, stderr=quiet)
        threading.Thread(target=process.wait, daemon=True).start()


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    warm()
