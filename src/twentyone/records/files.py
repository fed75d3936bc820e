"""Reading the text files that people save."""

import codecs
import os
from pathlib import Path

from twentyone.core.errors import InputError, Refusal, printable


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
