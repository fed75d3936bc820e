"""What every chart, card and plot shares: the colours of the moves, and saving without harm to an older file."""

import io
import os
import shutil
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from twentyone.core.errors import InputError, printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FIGURE_SUFFIXES = (".png", ".pdf")
DOTS_PER_INCH = 200
INK = "#1b1f24"
MUTED = "#57606a"


class Colours(NamedTuple):
    fill: str
    ink: str

    @property
    def style(self) -> str:
        return f"{self.ink} on {self.fill}"


# Hues after Okabe and Ito's colour-blind-safe set, each at its own lightness so that greyscale keeps them apart.
PALETTE = {
    "hit": Colours("#f6f5f1", INK),
    "stand": Colours("#f7d154", INK),
    "double": Colours("#56a9e0", INK),
    "split": Colours("#b8500a", "#ffffff"),
    "surrender": Colours("#33294f", "#ffffff"),
    "rescue": Colours("#0b6b52", "#ffffff"),
}


def suffix_of(path: Path, allowed: Sequence[str]) -> str:
    """The suffix in lower case, if it is allowed."""
    suffix = path.suffix.lower()
    if suffix not in allowed:
        *others, last = allowed
        choices = f"{', '.join(others)} or {last}" if others else last
        raise InputError(f"cannot tell what to write to {printable(str(path))}; end the name with {choices}")
    return suffix


def check_output(path: Path | None, allowed: Sequence[str]) -> None:
    """Refuse a file that could not be saved, so that a command can ask before its long work."""
    if path is not None:
        suffix_of(path, allowed)
        with _draft_beside(path):
            pass


def new_figure(width: float, height: float) -> "Figure":
    """A white figure, in inches. Without pyplot it needs no display and leaves no global state."""
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), facecolor="white")


def save_figure(figure: "Figure", path: Path) -> None:
    kind = suffix_of(path, FIGURE_SUFFIXES)[1:]
    drawn = io.BytesIO()
    with warnings.catch_warnings():
        # A title may hold a file's name in any script. A box in its place is no reason to alarm anyone.
        warnings.filterwarnings("ignore", r"Glyph \d+ .*missing from")
        # With no date in it, the same PDF comes out each time.
        figure.savefig(drawn, format=kind, dpi=DOTS_PER_INCH, metadata={"CreationDate": None} if kind == "pdf" else {})
    save_bytes(drawn.getvalue(), path)


def save_bytes(data: bytes, path: Path) -> None:
    """Write beside the target and then rename, so that a failure leaves an older file whole."""
    with _draft_beside(path) as (draft, target):
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


@contextmanager
def _draft_beside(path: Path) -> Iterator[tuple[Path, Path]]:
    """A new, empty file that does not outlast the block, and the file that it may replace."""
    target = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111
    draft = target.parent / f".twentyone-{os.urandom(8).hex()}.part"
    try:
        # A rename would replace a read-only file or a device without complaint.
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError(0, "it is a folder" if target.is_dir() else "it is not a writable file")
        draft.touch(exist_ok=False)
        yield draft, target
    except OSError as error:
        raise InputError(
            f"cannot write {printable(str(path))}: {error.strerror}; name a file in a folder that you can write to"
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()
