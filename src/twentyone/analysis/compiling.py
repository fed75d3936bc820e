"""Compiling kernels with numba, once for each version of their sources."""

import hashlib
import logging
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import config, event

F = TypeVar("F", bound=Callable[..., Any])

log = logging.getLogger("twentyone")

_COMPILED = re.compile(rb"^(@kernel|from numba.extending )", re.MULTILINE)


def kernel(**options: object) -> Callable[[F], F]:
    """`numba.njit`, cached in the user's cache folder, as the install may be read-only.

    numba notices a change only in a function's own file, so the folder is named for all the sources in the
    function's package, and for the files of kernels in the packages above it. A kernel therefore calls only those,
    and is given the rest as data.
    """

    def decorate(function: F) -> F:
        compiled: Any = cast(Any, numba.njit)(**{"error_model": "numpy", "nogil": True, **options})(function)
        if compiled is not function:
            _cache_in(compiled, _cache_folder(Path(sys.modules[function.__module__].__file__ or "").parent))
        return cast(F, compiled)

    return decorate


def _cache_in(compiled: Any, folder: Path) -> None:
    # numba has only a global setting for this, which the user's own kernels must not inherit.
    settings = cast(Any, config)
    usual, settings.CACHE_DIR = settings.CACHE_DIR, str(folder)
    try:
        # With nowhere to write, it compiles on every run.
        with suppress(RuntimeError):
            compiled.enable_caching()
    finally:
        settings.CACHE_DIR = usual


@cache
def _cache_folder(package: Path) -> Path:
    sources = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(package.glob("*.py"))))
    for above in takewhile(lambda folder: (folder / "__init__.py").exists(), package.parents):
        texts = (path.read_bytes() for path in sorted(above.glob("*.py")))
        sources.update(b"".join(text for text in texts if _COMPILED.search(text)))
    root = os.environ.get("TWENTYONE_CACHE") or platformdirs.user_cache_path("twentyone", appauthor=False)
    return Path(root) / f"{package.name}-{sources.hexdigest()[:16]}"


class _SayWhenCompiling(event.Listener):
    """numba sends this event only on a miss of its cache."""

    said = False

    def on_start(self, compiling: Any) -> None:
        if not self.said and compiling.data["dispatcher"].py_func.__module__.startswith("twentyone."):
            self.said = True
            log.warning("Compiling for this machine. This happens once, and takes a moment.")

    def on_end(self, compiling: Any) -> None:
        pass


cast(Any, event).register("numba:compile", _SayWhenCompiling())
