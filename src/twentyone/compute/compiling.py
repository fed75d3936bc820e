"""Compiling kernels with numba, once for each version of their sources."""

import hashlib
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba import extending
from numba.core import event
from numba.core.caching import CompileResultCacheImpl, FunctionCache, UserProvidedCacheLocator

from twentyone.compute.caching import cache_root

F = TypeVar("F", bound=Callable[..., Any])

log = logging.getLogger("twentyone")

_COMPILED = re.compile(rb"^(@\w*kernel|@intrinsic|def kernel|from numba.extending )", re.MULTILINE)
_IMPORT = re.compile(r"^from twentyone\.([\w.]+) import (\w*)", re.MULTILINE)
_may_compile = ContextVar("may_compile", default=True)


def kernel(**options: object) -> Callable[[F], F]:
    """`numba.njit`, cached in the user's cache folder, as the install may be read-only.

    numba notices a change only in a function's own file, so the folder is named for all the sources in the
    function's package, for the files of kernels in the packages above it and in `compute`, and for those that its
    kernels import. A kernel therefore calls only those, and is given the rest as data.
    """

    def decorate(function: F) -> F:
        compiled: Any = cast(Any, numba.njit)(**{"error_model": "numpy", "nogil": True, **options})(function)
        if compiled is not function:
            compiled._cache = cast(Any, _ForgivingCache)(function)
        return cast(F, compiled)

    return decorate


entry_kernel = kernel(no_cfunc_wrapper=True, _nrt=False)
"""For a kernel that Python calls. Like the two below, it cannot allocate, and so counts no references."""
inner_kernel = kernel(no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=False)
"""For a kernel that only other kernels call. Without a wrapper for Python it compiles sooner."""
inline_kernel = kernel(no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=False, forceinline=True)

int64 = cast(Callable[[object], int], np.int64)
"""Widen a number. In numba `int` keeps a narrow type, and a kernel is compiled anew for each type of argument."""


def is_cached(use: Callable[[], object]) -> bool:
    """Whether `use` can run without compiling. It is stopped at the first kernel that is not in the cache."""
    token = _may_compile.set(False)
    try:
        use()
    except _NotCached:
        return False
    finally:
        _may_compile.reset(token)
    return True


@cache
def _cache_folder(package: Path) -> Path:
    sources = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(package.glob("*.py"))))
    above_it = takewhile(lambda folder: (folder / "__init__.py").exists(), package.parents)
    for above in (*above_it, Path(__file__).parent):
        texts = (path.read_bytes() for path in sorted(above.glob("*.py")))
        sources.update(b"".join(text for text in texts if _COMPILED.search(text)))
    sources.update(b"".join(path.read_bytes() for path in _borrowed(package)))
    return cache_root() / f"{package.name}-{sources.hexdigest()[:16]}"


def _borrowed(package: Path) -> list[Path]:
    """The files of kernels that a package's kernels import, at any remove, and what those import from beside them."""
    found = sorted(package.glob("*.py"))
    own = len(found)
    for path in found:
        text = path.read_bytes()
        for module, name in _IMPORT.findall(text.decode()) if _COMPILED.search(text) else ():
            stem = Path(__file__).parents[1].joinpath(*module.split("."))
            source = stem / f"{name}.py" if stem.is_dir() else stem.with_suffix(".py")
            is_new = source not in found and source.exists()
            if is_new and (source.parent == path.parent or _COMPILED.search(source.read_bytes())):
                found.append(source)
    return found[own:]


class _Locator(UserProvidedCacheLocator):
    """Our folder, even if it is read-only. numba would turn to another, which is not named for the sources."""

    @classmethod
    def from_function(cls, py_func: Any, py_file: str) -> Any:
        locator = cast(Any, cls)(py_func, py_file)
        locator._cache_path = str(_cache_folder(Path(py_file).parent) / locator.get_suitable_cache_subpath(py_file))
        return locator


class _Storage(CompileResultCacheImpl):
    _locator_classes = [_Locator]


class _ForgivingCache(FunctionCache):
    """A damaged entry is a miss, and is written anew. One that cannot be written is done without."""

    _impl_class = _Storage

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return cast(Any, super()).load_overload(sig, target_context)
        except Exception:  # Unpickling damaged bytes can raise anything.
            with suppress(OSError):
                cast(Any, self).flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        # Saving reads the index first, which is still damaged if it could not be flushed.
        with suppress(Exception):
            cast(Any, super()).save_overload(sig, data)


class _NotCached(Exception):
    pass


class _OnCompiling(event.Listener):
    """numba sends this event only on a miss of its cache."""

    said = False

    def on_start(self, compiling: Any) -> None:
        if not _may_compile.get():
            raise _NotCached
        if not self.said and compiling.data["dispatcher"].py_func.__module__.startswith("twentyone."):
            self.said = True
            log.warning("Compiling for this machine. This happens once, and takes a moment.")

    def on_end(self, compiling: Any) -> None:
        pass


cast(Any, event).register("numba:compile", _OnCompiling())


intrinsic = cast(Callable[[Any], Callable[..., Any]], extending.intrinsic)
"""The function below it writes LLVM code. A kernel calls it without the first argument, numba's typing context."""
