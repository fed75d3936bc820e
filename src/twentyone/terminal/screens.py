"""The two ways to talk to people: a whole screen with single keys, or lines in and out for a pipe."""

import io
import os
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from rich.console import Console, RenderableType
from rich.segment import Segment, SegmentLines, Segments

from twentyone.core.errors import InputError, quote
from twentyone.terminal.drawing import Drawing, Line, Prompt
from twentyone.terminal.felt import FeltPicture
from twentyone.terminal.keys import BACKSPACE, ENTER, ESCAPE, ReadKeys, keyboard
from twentyone.terminal.words import Words

LONGEST_AMOUNT = 13
LONGEST_LINE = 200
_POLL_SECONDS = 0.1
_CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


class FullScreen:
    """It draws in place on the alternate screen and never scrolls, so no card can reach the scrollback."""

    def __init__(self, console: Console, words: Words, read: ReadKeys) -> None:
        self._console, self._words, self._read = console, words, read
        self._drawing = Drawing(console, words)
        self._unread = ""

    def ask(self, felt: FeltPicture | None, prompt: Prompt, until: Callable[[], bool] | None = None) -> str | None:
        """A key, or what was typed before Enter; or None, once `until` holds."""
        typed, drawn = "", None
        while until is None or not until():
            if not self._unread and drawn != (drawn := (typed, self._console.size)):
                self._draw(self._drawing.screen(felt, prompt, typed))
            keys = self._unread or _folded(self._read(_POLL_SECONDS))
            key, self._unread = keys[:1], keys[1:]
            if key in (ENTER, " "):
                return typed
            if key == BACKSPACE:
                typed = typed[:-1]
            elif key and key in "0123456789.,-" and prompt.amount is not None:
                typed = (typed + key)[:LONGEST_AMOUNT]
            elif key == ESCAPE or (key and key.isprintable()):
                return key
        return None

    def pause(self, felt: FeltPicture, prompt: Prompt, seconds: float) -> str:
        """Wait so long, or for a key, which is returned and never taken for the next move."""
        self._draw(self._drawing.screen(felt, prompt, ""))
        self._unread = ""
        return _folded(self._read(seconds))[:1]

    def show(self, page: RenderableType) -> None:
        lines = self._drawing.lines(page)
        while lines:
            room = max(self._console.height - 1, 1)
            shown, lines = lines[:room], lines[room:]
            keys = Prompt(keys={"": self._words("page.more" if lines else "page.close")})
            self._draw(shown + self._drawing.prompt(keys))
            self._unread = ""
            while not (key := self._read(_POLL_SECONDS)):
                pass
            if key[0] not in (ENTER, " "):
                return

    def conceal(self) -> None:
        """Clear the screen, and forget keys pressed too early, which could turn up the next person's cards."""
        self._draw([])
        self._console.file.write(_CLEAR_SCREEN_AND_SCROLLBACK)
        self._unread = ""
        self._read(0)

    def _draw(self, lines: list[Line]) -> None:
        # Each line is placed and cleared by itself, as a newline at the foot would scroll.
        with self._console.capture() as captured:
            self._console.print(SegmentLines(lines, new_lines=True), crop=False)
        rows = captured.get().split("\n")[: self._console.height]
        rows += [""] * (self._console.height - len(rows))
        self._console.file.write("".join(f"\x1b[{at};1H\x1b[K{row}" for at, row in enumerate(rows, start=1)))
        self._console.file.flush()


class Transcript:
    """Each question is printed in turn, and takes one line. Nothing waits for effect."""

    def __init__(self, console: Console, words: Words) -> None:
        self._console = console
        self._drawing = Drawing(console, words)
        self._last: FeltPicture | None = None
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")

    def ask(self, felt: FeltPicture | None, prompt: Prompt, until: Callable[[], bool] | None = None) -> str | None:
        if until is not None:
            while not until():
                time.sleep(_POLL_SECONDS)
            return None
        self._print(self._drawing.transcript(None if felt == self._last else felt, prompt))
        self._last = felt
        self._console.print(" > ", end="")
        line = "" if sys.stdin is None else sys.stdin.readline(LONGEST_LINE)
        if not (line and sys.stdin.isatty() and self._console.is_terminal):
            self._console.print(quote(line.strip()))
        if not line:
            raise EOFError
        if len(line) == LONGEST_LINE:
            raise InputError(f"a line of input is under {LONGEST_LINE} characters; give one key or amount on each")
        word, *rest = line.split(maxsplit=1) or [""]
        return " ".join([_folded(word), *rest]).strip()

    def pause(self, felt: FeltPicture, prompt: Prompt, seconds: float) -> str:
        return ""

    def show(self, page: RenderableType) -> None:
        self._print([[], *self._drawing.lines(page)])

    def conceal(self) -> None:
        raise RuntimeError("what is printed cannot be hidden")

    def _print(self, lines: list[Line]) -> None:
        for line in lines:
            length = Segment.get_line_length([Segment("".join(each.text for each in line).rstrip())])
            self._console.print(Segments([*Segment.adjust_line_length(line, length), Segment.line()]))


Screen: TypeAlias = FullScreen | Transcript


def make_console() -> Console:
    if sys.platform == "win32":
        # Running any command leaves an older console willing to obey escape codes.
        os.system("")
    return Console(highlight=False, markup=False, emoji=False)


def is_interactive(console: Console) -> bool:
    at_a_terminal = sys.stdin is not None and sys.stdin.isatty() and console.file.isatty()
    return at_a_terminal and console.is_terminal and not (console.is_dumb_terminal or console.legacy_windows)


@contextmanager
def open_screen(console: Console, words: Words) -> Iterator[Screen]:
    if not is_interactive(console):
        yield Transcript(console, words)
        return
    with keyboard() as read, console.screen():
        try:
            yield FullScreen(console, words, read)
        finally:
            # For a terminal that has no alternate screen.
            console.file.write("".join(f"\x1b[{at};1H\x1b[K" for at in range(console.height, 0, -1)))


def _folded(typed: str) -> str:
    """Caps Lock and a Chinese keyboard's wide letters change nothing."""
    return unicodedata.normalize("NFKC", typed).lower()
