"""Reading the text files that people save."""

import codecs
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from twentyone.core.errors import InputError, Refusal, printable, quote, suggest

T = TypeVar("T")


def decode(data: bytes) -> str:
    """UTF-8, or the UTF-16 that Windows tools write with a byte-order mark; any line end becomes `\\n`."""
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        raise Refusal("refusal.file.encoding", line=data.count(b"\n", 0, error.start) + 1) from None


def path_of(given: object, expected: str) -> Path:
    """For an argument of the library that is a path unless it is one of the things that `expected` names."""
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"{expected}, not a {type(given).__name__}")
    return Path(given)


def read_named(
    given: str | os.PathLike[str],
    read: Callable[[bytes], T],
    most_bytes: int,
    *,
    kind: str,
    names: Iterable[str],
    expected: str,
) -> T:
    """The file given in place of one of `names`, each a `kind`. A bare word that is no file is taken for a slip."""
    path = path_of(given, expected)
    if not (path.suffix or len(path.parts) > 1 or os.path.exists(given)):  # noqa: PTH110 - never raises
        raise InputError(f'"{quote(given)}" is neither a {kind} nor a file. {suggest(str(given), names)}')
    data = read_bytes(path, most_bytes)
    try:
        return read(data)
    except InputError as error:
        raise InputError(f"{printable(str(path))}: {error}") from None


def read_bytes(path: Path, most_bytes: int) -> bytes:
    name = printable(str(path))
    try:
        # Path.expanduser raises on a name such as `~draft.toml`, which is no one's home.
        with Path(os.path.expanduser(path)).open("rb") as file:  # noqa: PTH111
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}; give the path of a readable file") from None
    if len(data) > most_bytes:
        raise InputError(
            f"{name} is over the limit of {most_bytes // 1024:,} kB for this kind of file; make it smaller"
        )
    return data
