"""Playing trips on this machine's cores. Their numbers alone cut them into batches, so no number of workers matters."""

from collections import deque
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from twentyone.compute.lanes import LANES
from twentyone.compute.pools import thread_pool
from twentyone.compute.trips.kernel import Batch
from twentyone.compute.trips.tally import ENDS, KEPT_PATHS, KEPT_RESULTS, TripTally, kept, marks
from twentyone.compute.trips.terms import Terms

# Changing any of these changes what a seed deals.
_ROUNDS_PER_BATCH = 2**20
_LEAST_BATCH, _MOST_BATCH = 8 * LANES, 256 * LANES
"""Lanes fall idle at the end of a batch, which costs little if each has played several trips."""
_LEAST_BATCHES = 8

_USUAL_HANDS = 2 * 10**7
"""As many as a default simulation deals, to one player and the dealer."""
_LEAST_USUAL_TRIPS, _MOST_USUAL_TRIPS = 1_000, 200_000
_LONG_TRIP = 1_000


class Venue(NamedTuple):
    """A game's table, set up for trips."""

    play: Callable[[Batch, int, int], None]
    """Plays a batch, from a seed and the number of its first trip. Threads share it."""
    hands: int
    """How many a round deals, with the dealer's."""
    setting: str = ""
    details: dict[str, Any] = {}
    """The game's own settings, for the JSON."""
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    least_bet: float | None = None
    """In chips, if the bets go by a count. They are scaled so that this is the trip's `bet`."""
    bet_is_on: str = ""
    """What each `bet` is placed on, where a round may take several."""
    no_progression: str = ""
    """Why no progression can move the bets, if none can."""
    uneven_edge: str = ""
    """Why progressions may differ in what a chip staked wins."""

    @property
    def budget(self) -> float:
        """The rounds that an answer deals unless it is told otherwise."""
        return _USUAL_HANDS / self.hands


@dataclass
class Runner:
    venue: Venue
    seed: int
    workers: int | None
    on_progress: Callable[[int], object] = lambda _: None
    """Called now and then with `trips`."""
    trips: int = 0
    rounds: int = 0
    """This and `trips` count all that has been played."""

    def usual_trips(self, terms: Terms) -> int:
        """As many as the budget allows. A long trip may usually end early, so a few are tried first."""
        rounds = terms.rounds
        if rounds > _LONG_TRIP:
            rounds = self.play(terms, range(KEPT_RESULTS, KEPT_RESULTS + LANES)).rounds / LANES
        return int(min(max(float(f"{self.venue.budget / rounds:.2g}"), _LEAST_USUAL_TRIPS), _MOST_USUAL_TRIPS))

    def play(self, terms: Terms, numbers: range) -> TripTally:
        return deque(self.totals(terms, numbers), maxlen=1)[0]

    def totals(self, terms: Terms, numbers: range) -> Generator[TripTally, None, None]:
        """Yield the tally so far, after each batch. Few exist at once, so memory does not grow with the trips."""
        size = min(len(numbers) // _LEAST_BATCHES, _ROUNDS_PER_BATCH // int(terms.rounds), _MOST_BATCH)
        size = max(size // LANES * LANES, _LEAST_BATCH)
        given_up, total = np.zeros(1, np.bool_), None
        with thread_pool(partial(self._play_batch, terms, given_up), self.workers) as pool:
            tasks = (pool.start(numbers[first:], size) for first in range(0, len(numbers), size))
            try:
                waits = deque(islice(tasks, 2 * pool.count_workers()))
                while waits:
                    self.on_progress(self.trips)
                    tally = waits.popleft()()
                    waits.extend(islice(tasks, 1))
                    self.trips, self.rounds = self.trips + tally.trips, self.rounds + tally.rounds
                    yield (total := tally if total is None else total + tally)
            finally:
                given_up[0] = True

    def _play_batch(self, terms: Terms, given_up: Any, numbers: range, size: int) -> TripTally:
        numbers, times = numbers[:size], marks(terms)
        ends, paths = np.zeros((len(ENDS), len(numbers))), np.zeros((kept(numbers, KEPT_PATHS), len(times)))
        self.venue.play(Batch(terms, times, ends, paths, given_up), self.seed, numbers.start)
        return TripTally.of(terms, numbers, ends, paths)
