"""Playing a trip in every lane, a shoe at a time.

When a trip ends, the next takes its seat at once, as a player joins a table. A counter's waits for a fresh shoe.
"""

from typing import NamedTuple

import numpy as np

from twentyone.compute.compiling import entry_kernel, inline_kernel, int64
from twentyone.compute.lanes import LANES, Record, lanes_at_least, pop_lane
from twentyone.compute.trips.kernel import Batch, book, end_trips, move_bets, start_trips, wager, winnings
from twentyone.compute.trips.tally import Floats
from twentyone.compute.trips.terms import Terms
from twentyone.games.casino.simulator.kernel.rounds import end_round, play_round
from twentyone.games.casino.simulator.kernel.shoes import bet_in, read_count, start_shoes


class Money(NamedTuple):
    """What turns the simulator's codes into chips and time."""

    payouts: Floats
    """What each outcome code wins, at `stake` on each box."""
    stake: float
    least_bet: float
    """The least of the count's bets, in steps. 0 if the bets do not go by a count."""
    ample: int
    """The half stakes that no round can need more than."""
    hop: float
    """The time that going to a fresh shoe takes, in rounds."""


@inline_kernel
def _bet_by_count(tables: Record, scratch: Record, terms: Terms, trips: Record, money: Money, number: int) -> None:
    for lane in range(LANES):
        steps = trips.stake[lane] = np.int32(bet_in(tables, scratch, number, lane))
        trips.boxes[lane] = np.int32(tables.boxes_at[scratch.count_bins[number, lane]] - tables.others) * (steps > 0)
    if money.least_bet:
        for lane in range(LANES):
            trips.wanted[lane] = winnings(terms.bet, max(trips.stake[lane], money.least_bet), money.least_bet)


@inline_kernel
def _place_bets(tables: Record, scratch: Record, terms: Terms, trips: Record) -> None:
    """Cut each lane's bet to its chips, and note what is left to double, split and insure with."""
    others, usual, counting = np.int32(tables.others), np.float64(tables.boxes - tables.others), tables.counting
    for lane in range(LANES):
        chips = trips.chips[lane]
        stake, boxes = wager(terms, chips, trips.wanted[lane], trips.boxes[lane] if counting else usual)
        trips.stake[lane], trips.boxes[lane] = stake, boxes
        # A round that is sat out is still dealt one box.
        scratch.boxes[lane] = others + np.int32(max(boxes, 1.0))
        scratch.spare[lane] = np.int32(min(2 * (chips - boxes * stake) / stake, 255.0))


@inline_kernel
def _settle(scratch: Record, terms: Terms, trips: Record, money: Money, number: int, live: int) -> None:
    for lane in range(LANES):
        trips.won[lane] = money.payouts[scratch.outcomes[number, lane]]
    for lane in range(LANES):
        playing, stake, boxes = 1.0 if live >> lane & 1 else 0.0, trips.stake[lane], trips.boxes[lane]
        net = trips.won[lane] = playing * min(boxes, 1.0) * winnings(stake, trips.won[lane], money.stake)
        book(trips, lane, playing, boxes * stake, net)
    move_bets(terms, trips)


@entry_kernel
def play_trips(tables: Record, scratch: Record, batch: Batch, trips: Record, money: Money) -> None:
    going = int64(0)
    while not batch.given_up[0]:
        going |= start_trips(batch, trips, going)
        if not going:
            return
        start_shoes(tables, scratch)
        number, live = int64(0), going
        while live:
            if tables.counting:
                live = read_count(tables, scratch, number, live)
                _bet_by_count(tables, scratch, batch.terms, trips, money, number)
            _place_bets(tables, scratch, batch.terms, trips)
            play_round(tables, scratch, number, live, live & ~lanes_at_least(scratch.spare, money.ample))
            _settle(scratch, batch.terms, trips, money, number, live)
            ended = end_trips(batch, trips, live)
            going &= ~ended
            if ended and not tables.counting:
                going |= start_trips(batch, trips, ~ended)
            number += 1
            live = end_round(tables, scratch, number, live & going)
        hopping = scratch.left
        while hopping:
            lane, hopping = pop_lane(hopping)
            trips.elapsed[lane] += money.hop
        if scratch.left:
            going &= ~end_trips(batch, trips, scratch.left)
