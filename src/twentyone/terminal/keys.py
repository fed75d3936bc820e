"""Single keys from a terminal, with no echo and no wait for Enter."""

import codecs
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol, TypeAlias

ENTER, BACKSPACE, ESCAPE = "\n", "\b", "\x1b"

ReadKeys: TypeAlias = Callable[[float], str]
"""What is typed within so many seconds. It returns as soon as there is anything, and raises at the end of input."""

# Arrows and function keys send these, and their letters must not be taken for moves.
_SEQUENCE = re.compile(r"\x1b(\[\[?[0-?]*[ -/]*[@-~]|O.|[^\x1b])")
_SAME_KEYS = str.maketrans({"\r": ENTER, "\x7f": BACKSPACE})
_POLL_SECONDS = 0.01
_NO_KEY = "\x01"


class WindowsConsole(Protocol):
    def kbhit(self) -> int: ...

    def getwch(self) -> str: ...

    def ungetwch(self, key: str, /) -> None: ...


def plain_keys(typed: str) -> str:
    if "\x03" in typed:
        raise KeyboardInterrupt
    if "\x04" in typed:
        raise EOFError
    return _SEQUENCE.sub("", typed).translate(_SAME_KEYS)


def _drop_second_half(console: WindowsConsole) -> bool:
    """Drop the letter that ends an arrow or a function key, and return whether there was one.

    That letter waits in a one-character buffer which `kbhit` does not see. Simply reading it would block after a
    typed "à", which is also the arrows' first half, so the buffer is filled first if it is empty.
    """
    with suppress(OSError):
        console.ungetwch(_NO_KEY)
    return console.getwch() != _NO_KEY


def read_windows(console: WindowsConsole, seconds: float) -> str:
    deadline = time.monotonic() + seconds
    while not console.kbhit():
        if time.monotonic() >= deadline:
            return ""
        time.sleep(_POLL_SECONDS)
    typed = ""
    while console.kbhit():
        key = console.getwch()
        if key == "\x1a":
            raise EOFError
        if not (key in "\x00\xe0" and _drop_second_half(console)):
            typed += plain_keys(key)
    return typed


if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def keyboard() -> Iterator[ReadKeys]:
        yield lambda seconds: read_windows(msvcrt, seconds)

else:
    import select
    import termios

    @contextmanager
    def keyboard() -> Iterator[ReadKeys]:
        terminal = sys.stdin.fileno()
        decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")

        def read(seconds: float) -> str:
            if not select.select([terminal], [], [], seconds)[0]:
                return ""
            if not (typed := os.read(terminal, 4096)):
                raise EOFError
            return plain_keys(decoder.decode(typed))

        usual, single = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
        _, _, _, local_modes, _, _, special = single
        single[3] = local_modes & ~(termios.ECHO | termios.ICANON)
        special[termios.VMIN], special[termios.VTIME] = 1, 0
        # Ctrl-Z and Ctrl-\ would leave the shell on this screen, among someone's cards.
        special[termios.VSUSP] = special[termios.VQUIT] = os.fpathconf(terminal, "PC_VDISABLE")
        try:
            termios.tcsetattr(terminal, termios.TCSADRAIN, single)
            yield read
        finally:
            termios.tcsetattr(terminal, termios.TCSAFLUSH, usual)
