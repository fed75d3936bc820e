"""A trip in every lane. A game's kernel deals the rounds, and these keep the chips.

A lane takes its batch's next trip as soon as the game has a seat for it. Every trip that starts is finished, so
stopping favours no result. `trips` is a TRIPS record.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from twentyone.compute.compiling import inline_kernel, inner_kernel, int64
from twentyone.compute.lanes import LANES, Record, lanes_at_least, pop_lane
from twentyone.compute.statistics import IntArray
from twentyone.compute.trips import step
from twentyone.compute.trips.tally import CHIPS, ENDING, ROUNDS, STAKED, Floats
from twentyone.compute.trips.terms import NO_LIMIT, Terms

TRIPS = np.dtype(
    [
        ("chips", np.float64, LANES),
        ("wanted", np.float64, LANES),  # The next bet, before it is cut.
        ("streak", np.float64, LANES),
        ("staked", np.float64, LANES),
        ("rounds", np.float64, LANES),
        ("elapsed", np.float64, LANES),  # In rounds. It includes the time between tables.
        ("due", np.float64, LANES),  # When the path is next noted,
        ("mark", np.int64, LANES),  # and at which mark.
        ("number", np.int64, LANES),  # The trip's place in its batch.
        ("stake", np.float64, LANES),  # In this round: on each box,
        ("boxes", np.float64, LANES),  # the boxes that are bet on,
        ("won", np.float64, LANES),  # and what they won.
        ("flags", np.uint8, LANES),
        ("started", np.int64),
    ],
    align=True,
)


class Batch(NamedTuple):
    """Some trips to play. The kernel fills in `ends` and `paths`, as `TripTally.of` takes them."""

    terms: Terms
    marks: IntArray
    ends: Floats
    paths: Floats
    given_up: NDArray[np.bool_]
    """Set from another thread when nobody waits for the batch any more. Shape: [1]."""


wager, winnings = inline_kernel(step.wager), inline_kernel(step.winnings)
_next_bet, _ending = inline_kernel(step.next_bet), inline_kernel(step.ending)


@inline_kernel
def _reset(terms: Terms, trips: Record, lane: int) -> None:
    """An idle lane holds a fresh trip too, as the vector steps work out a bet in every lane."""
    trips.chips[lane], trips.wanted[lane] = terms.bankroll, terms.bet
    trips.streak[lane] = trips.staked[lane] = trips.rounds[lane] = trips.elapsed[lane] = 0


@inner_kernel
def start_trips(batch: Batch, trips: Record, going: int) -> int:
    """Start a trip in each lane that is not `going`, as far as the batch has any left. Returns those lanes."""
    idle, started = ~going, 0
    while idle:
        lane, idle = pop_lane(idle)
        _reset(batch.terms, trips, lane)
        if trips.started < batch.ends.shape[1]:
            trips.number[lane], trips.mark[lane], trips.due[lane] = trips.started, 1, NO_LIMIT
            if trips.started < len(batch.paths):
                batch.paths[trips.started, 0], trips.due[lane] = batch.terms.bankroll, batch.marks[1]
            trips.started += 1
            started |= 1 << lane
    return int64(started)


@inline_kernel
def book(trips: Record, lane: int, playing: float, staked: float, net: float) -> None:
    """Add a round to a lane's trip if `playing` is 1. If it is 0, `net` must be too."""
    trips.chips[lane] += net
    trips.staked[lane] += playing * staked
    trips.rounds[lane] += playing
    trips.elapsed[lane] += playing


@inline_kernel
def move_bets(terms: Terms, trips: Record) -> None:
    """Follow the progression from each lane's `stake` and `won`. A flat bet is left as it is, which is quicker."""
    if terms.progression.after_win or terms.progression.after_loss:
        for lane in range(LANES):
            wanted, streak = _next_bet(terms, trips.stake[lane], trips.streak[lane], trips.won[lane])
            trips.wanted[lane], trips.streak[lane] = wanted, streak


@inner_kernel
def end_trips(batch: Batch, trips: Record, lanes: int) -> int:
    """Note these lanes' paths where that is due, and the trips that are over. Returns the lanes of those trips."""
    terms, over = batch.terms, 0
    for lane in range(LANES):
        ends = _ending(terms, trips.chips[lane], trips.elapsed[lane]) != step.GOING_ON
        trips.flags[lane] = ends | (trips.elapsed[lane] >= trips.due[lane])
    lanes &= lanes_at_least(trips.flags, int64(1))
    while lanes:
        lane, lanes = pop_lane(lanes)
        number, chips = trips.number[lane], trips.chips[lane]
        ending = _ending(terms, chips, trips.elapsed[lane])
        while trips.due[lane] < NO_LIMIT and (ending or trips.elapsed[lane] >= trips.due[lane]):
            mark = trips.mark[lane]
            batch.paths[number, mark], trips.mark[lane] = chips, mark + 1
            trips.due[lane] = batch.marks[mark + 1] if mark + 1 < len(batch.marks) else NO_LIMIT
        if ending:
            batch.ends[CHIPS, number], batch.ends[ENDING, number] = chips, ending
            batch.ends[STAKED, number], batch.ends[ROUNDS, number] = trips.staked[lane], trips.rounds[lane]
            _reset(terms, trips, lane)
            over |= 1 << lane
    return int64(over)
