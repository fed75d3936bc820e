"""Reading the text files that people save."""

import os
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from twentyone.core.errors import InputError, Refusal, printable, quote, suggest

T = TypeVar("T")

_ENCODINGS = {"utf-8": "UTF-8", "utf-8-sig": "UTF-8", "utf-16": "UTF-16", "cp1252": "Windows-1252"}
# A few names are too little to tell these two apart, so they are recognised only to be refused.
_CHINESE = ("gb18030", "big5")
# From a byte past ASCII to the end of its word.
_ENCODED_WORD = re.compile(rb"[\x80-\xff][@-\xff]*")


class Decoded(NamedTuple):
    text: str
    encoding: str
    """Its usual name, such as `UTF-8` or `Windows-1252`."""


def decode(data: bytes) -> Decoded:
    """The text of a file in UTF-8, UTF-16 or Windows-1252. One that seems to be in another encoding is refused."""
    import chardet

    guesses = chardet.detect_all(_sample(data), True, include_encodings=[*_ENCODINGS, *_CHINESE], compat_names=False)
    codec = max(guesses, key=lambda guess: (guess["confidence"], guess["encoding"] in _ENCODINGS))["encoding"]
    codec = codec if codec in _ENCODINGS else "utf-8"
    try:
        return Decoded(data.decode(codec), _ENCODINGS[codec])
    except UnicodeDecodeError as error:
        raise Refusal("refusal.file.other_encoding", line=data.count(b"\n", 0, error.start) + 1) from None


def _sample(data: bytes) -> bytes:
    """The words that are not ASCII. Given the whole file, chardet would let its ASCII drown a few names."""
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):  # Cutting UTF-16 by bytes would split its characters.
        return data
    return b"".join(dict.fromkeys(word[0] + b" " for word in _ENCODED_WORD.finditer(data)))


def path_of(given: object, expected: str) -> Path:
    """A library argument as a path. If it is none, the error starts with `expected`."""
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"{expected}, not a {type(given).__name__}")
    return Path(given)


def one_or_more(given: object) -> list[Any]:
    """A library argument as a list, where its flag may be repeated."""
    return list(given) if isinstance(given, list | tuple) and given else [given]


def read_named(
    given: str | os.PathLike[str],
    read: Callable[[bytes], T],
    most_bytes: int,
    *,
    kind: str,
    names: Iterable[str],
    expected: str,
) -> T:
    """The file given in place of one of `names`, each a `kind`. A word that is no file is a misspelt name."""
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
            f"{name} is over the limit of {most_bytes // 1024:,} KiB for this kind of file; make it smaller"
        )
    return data


def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """For `json.loads`, which would keep the last of two equal keys in silence."""
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f'the key "{quote(key)}" is given twice')
        found[key] = value
    return found
