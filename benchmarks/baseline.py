"""The yardstick for speed: how fast NumPy shuffles six-deck shoes on this machine, in this run."""

import time

import numpy as np

_SHOES, _CARDS = 200, 312


def seconds_per_shoe(repeats: int = 200) -> float:
    """The best of several runs of `Generator.permuted` along the rows of a 200 by 312 int64 array."""
    generator = np.random.default_rng(0)
    shoes = np.tile(np.arange(_CARDS, dtype=np.int64), (_SHOES, 1))
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        generator.permuted(shoes, axis=1, out=shoes)
        times.append(time.perf_counter() - started)
    return min(times) / _SHOES
