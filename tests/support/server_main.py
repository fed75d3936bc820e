"""The program that `tests.support.server.Server` runs. Its one argument is its settings, as JSON."""

import json
import random
import sys
from pathlib import Path
from pkgutil import resolve_name

from twentyone.core.engine import Registry
from twentyone.games import GAMES
from twentyone.server import server
from twentyone.service.limits import Limits, Rate
from twentyone.table import wal


class Stacker(random.Random):
    """Each shuffle takes the first file of a folder, if there is one, and puts the cards that it names on top.

    A shuffle's seed is how many came before it in this test, so that no test passes or fails by luck.
    """

    def __init__(self, stacks):
        super().__init__()
        self.stacks = stacks

    def shuffle(self, cards):
        with self.stacks.with_name("shuffles").open("ab") as tally:
            random.Random(tally.tell()).shuffle(cards)
            tally.write(b".")
        stack = min(self.stacks.iterdir(), default=None)
        if stack is None:
            return
        top = []
        for name in stack.read_text().split():
            top.append(next(card for card in cards if str(card).startswith(name)))
            cards.remove(top[-1])
        cards[:0] = top
        stack.unlink()


def main(folder, port, stacks, limits, games, **options):
    sys.path.append(str(Path(__file__).parents[2]))
    flush = wal._flush_to_disk

    def flush_unless_failing(descriptor):
        if Path(stacks).with_name("failing").exists():
            raise OSError("Input/output error")
        flush(descriptor)

    wal._flush_to_disk = flush_unless_failing
    server.run(
        Path(folder),
        port,
        on_ready=lambda listener, key: print(listener.port, key, flush=True),
        games=Registry(*GAMES, *map(resolve_name, games)),
        limits=Limits(**{name: Rate(*v) if isinstance(v, list) else v for name, v in limits.items()}),
        rng=Stacker(Path(stacks)),
        **options,
    )


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
