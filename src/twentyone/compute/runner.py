"""Running a simulation: handing out its chunks, and adding up their tallies in order.

A seed names one endless sequence of shoes, cut into *chunks* that can each be played anywhere. A run of n rounds is
the first n of that sequence. So it is what one player would meet, no shoe but the last is cut short, and neither
the number of workers nor the order in which they finish can change it.
"""

import operator
import secrets
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any, Protocol, Self, TypeVar

from twentyone.compute.checks import argument, whole
from twentyone.compute.pools import Pool, cluster_pool, thread_pool
from twentyone.compute.results import ClusterLost, Interrupted, Simulation
from twentyone.compute.statistics import IntArray

S = TypeVar("S", bound=Simulation)

MOST_ROUNDS = 10**15
MOST_WORKERS = 1024
MOST_SEED = 2**128 - 1


@dataclass(frozen=True)
class Tally:
    """The totals of some consecutive chunks. A game's subclass adds fields, each an integer or an array of them."""

    rounds: int
    first_results: IntArray
    """What each of the run's first rounds won, for `Paths`; empty unless chunk 0 is included. Shape: [rounds kept]."""

    def __add__(self, later: Self) -> Self:
        sums = {name: value + getattr(later, name) for name, value in vars(self).items() if name != "first_results"}
        return replace(self, **sums)


class Job(Protocol):
    """A game, ready to play. It is pickled for a cluster, and shared between threads."""

    most_rounds: int
    """No chunk holds more. A chunk should take some tens of milliseconds, with the GIL released."""

    def play(self, seed: int, chunk: int, limit: int) -> Tally:
        """Play one chunk, or only its first `limit` rounds, which may be 0."""


@dataclass(frozen=True, kw_only=True)
class RunPlan:
    """How much to play, and where."""

    rounds: int
    seed: int
    workers: int | None = None
    scheduler: str | None = None
    progress: Callable[[int], object] | None = None

    @classmethod
    def checked(cls, rounds: object, seed: object, workers: object) -> Self:
        """A plan from a caller's arguments. With no seed, it has a new one."""
        return cls(
            rounds=whole(argument("rounds"), rounds, 1, MOST_ROUNDS),
            seed=secrets.randbits(32) if seed is None else whole(argument("seed"), seed, 0, MOST_SEED),
            workers=None if workers is None else whole(argument("workers"), workers, 1, MOST_WORKERS),
        )


def run(job: Job, plan: RunPlan, summarise: Callable[[Any], S]) -> S:
    """Play the plan's rounds, and return what `summarise` makes of the job's tally.

    Ctrl-C raises `Interrupted`, and a lost cluster `ClusterLost`, with the result of the finished rounds attached.
    If none were finished, Ctrl-C stays a plain `KeyboardInterrupt`.
    """
    total, progress = None, plan.progress or (lambda _: None)
    open_pool = thread_pool if plan.scheduler is None else partial(cluster_pool, plan.scheduler)
    try:
        with open_pool(partial(_play_chunks, job, plan.seed), plan.workers) as pool:
            progress(0)
            for tally in _tallies(pool, job.most_rounds, plan.rounds):
                total = tally if total is None else total + tally
                progress(total.rounds)
    except ClusterLost as lost:
        lost.result = None if total is None else summarise(total)
        raise
    except KeyboardInterrupt:
        if total is None:
            raise
        raise Interrupted(summarise(total)) from None
    return summarise(total)


def play_all(job: Job, plan: RunPlan) -> Any:
    """Return the job's tally of the plan's rounds, for a caller to whom a part of them is of no use."""
    try:
        return run(job, plan, lambda tally: tally)
    except Interrupted:
        raise KeyboardInterrupt from None


def _play_chunks(job: Job, seed: int, chunks: range, limit: int) -> Tally:
    return reduce(operator.add, (job.play(seed, chunk, limit) for chunk in chunks))


def _tallies(pool: Pool, most_rounds: int, rounds_left: int) -> Iterator[Tally]:
    """Yield each task's tally, in the order of the chunks.

    A chunk starts early only if all its rounds are sure to be needed. The last few go one at a time, each knowing how
    many rounds are left. Only a few tasks exist at once, so memory does not grow with the run.
    """
    tasks: deque[tuple[range, Callable[[], Tally]]] = deque()
    started = finished = 0
    while rounds_left:
        most_tasks = 2 * pool.count_workers()
        surely_needed = rounds_left // most_rounds - (started - finished)
        if not tasks or (surely_needed > 0 and len(tasks) < most_tasks):
            chunks = range(started, started + max(1, min(surely_needed // most_tasks, pool.chunks_per_task)))
            tasks.append((chunks, pool.start(chunks, min(rounds_left, most_rounds))))
            started = chunks.stop
        else:
            chunks, wait = tasks.popleft()
            tally = wait()
            rounds_left, finished = rounds_left - tally.rounds, chunks.stop
            yield tally
