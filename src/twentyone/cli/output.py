"""What commands print and save."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from twentyone.compute.notebook import Plotted, Reported
from twentyone.core.errors import printable


def show(result: Reported, as_json: bool) -> None:
    if as_json:
        print(json.dumps(result.to_json()), flush=True)
    else:
        from twentyone.compute.console import TerminalReport

        result.write(TerminalReport())


def save(write: Callable[[Path], None], path: Path | None) -> None:
    if path is not None:
        write(path)
        print(f"Saved {printable(str(path))}", file=sys.stderr)


def show_and_plot(result: Plotted, as_json: bool, plot: Path | None) -> None:
    """The figures come first, so that a plot that cannot be saved does not cost them."""
    show(result, as_json)
    save(result.plot, plot)


@contextmanager
def showing_if_stopped(unit: str, finished: Callable[[Any], str], as_json: bool, plot: Path | None) -> Iterator[None]:
    """If a run is stopped, show what its finished rounds or trips gave. `finished` says how many that result has."""
    from twentyone.compute.results import ClusterLost, Interrupted

    try:
        yield
    except (Interrupted, ClusterLost) as stop:
        if stop.result is not None:
            print(f"Stopped after {finished(stop.result)} {unit}s.", file=sys.stderr)
            show_and_plot(stop.result, as_json, plot)
        raise
    except KeyboardInterrupt:
        print(f"Stopped before any {unit} was finished.", file=sys.stderr)
        raise


@contextmanager
def progress_bar(total: int, counted: str = "rounds") -> Iterator[Callable[[float], None] | None]:
    """Yield a callback for the work finished, or None if stderr is no terminal. The bar appears at its first call."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    so_far = f"{{task.completed:,}} {counted}," if counted else ""
    columns = (BarColumn(), TaskProgressColumn(), so_far, TimeRemainingColumn(), "left")
    bar = Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4)
    task = bar.add_task("", total=total)

    def advance(finished: float) -> None:
        bar.start()
        bar.update(task, completed=finished)

    try:
        yield advance
    finally:
        bar.stop()
