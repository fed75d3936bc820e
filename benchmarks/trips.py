"""Time `trip` beside `simulate`: rounds a CPU second on one core, and the default answer as a whole command."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from casino import time_command

from twentyone import simulate, trip

EVENING = {"bankroll": 500, "bet": 25, "rounds": 280, "goal": 1000}
COUNTED = {"count": Path(__file__).parents[1] / "examples/illustrious-18.toml"}
CASES: dict[str, tuple[str, dict[str, Any], dict[str, Any]]] = {
    "vegas, 500 at 25, to 1,000": ("vegas", {}, EVENING),
    "the same with a Martingale": ("vegas", {}, EVENING | {"progression": "martingale"}),
    "vegas, counting for 20 hours": ("vegas", COUNTED, {"bankroll": 5000, "hours": 20}),
    "banluck, one on one": ("banluck", {}, EVENING),
    "banluck, five players": ("banluck", {"players": 5}, EVENING),
}


def speed(play: Callable[[], int]) -> float:
    """`play` returns the rounds that it dealt."""
    started = time.process_time()
    return play() / (time.process_time() - started)


def compare(rules: str, table: dict[str, Any], terms: dict[str, Any], rounds: float, repeats: int) -> list[float]:
    """The best speeds of whole calls of `trip` and of `simulate`, by turns."""
    ask = partial(trip, rules, **table, **terms, workers=1)
    trips = round(rounds / ask(trips=1000).mean_rounds)
    simulate(rules, 1, **table)
    plays = (lambda: ask(trips=trips).rounds_dealt, lambda: simulate(rules, rounds, **table, workers=1).rounds)
    return list(map(max, zip(*([speed(play) for play in plays] for _ in range(repeats)), strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=float, default=1e8)
    parser.add_argument("--repeats", type=int, default=3, choices=range(1, 101), metavar="N")
    arguments = parser.parse_args()
    print(f"{'':30}{'trip, rounds/s':>16}{'of simulate':>13}{'command, s':>12}{'simulate, s':>13}")
    for name, (rules, table, terms) in CASES.items():
        ours, theirs = compare(rules, table, terms, arguments.rounds, arguments.repeats)
        whole, usual = (
            time_command(command, rules, *(f"--{k}={v}" for k, v in flags.items()), repeats=arguments.repeats)[
                "seconds"
            ]
            for command, flags in (("trip", table | terms), ("simulate", table))
        )
        print(f"{name:30}{ours:16,.0f}{ours / theirs:13.2f}{whole:12.2f}{usual:13.2f}", flush=True)


if __name__ == "__main__":
    main()
