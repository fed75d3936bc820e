"""The shoe in each lane: shuffling it, counting its cards, and what the count before a deal decides."""

import numpy as np

from twentyone.compute.compiling import inline_kernel, inner_kernel, int64
from twentyone.compute.gathers import gather, gather_by_rank
from twentyone.compute.lanes import LANES, Record, lanes_at_least, pop_lane
from twentyone.compute.shuffle import shuffle_one, shuffle_top
from twentyone.games.casino.counting.systems import MOST_COUNT
from twentyone.games.casino.simulator.kernel import layout


@inline_kernel
def _count_down(tables: Record, scratch: Record, tags: Record, first: int, counts: Record) -> None:
    """Fill in `counts`: the running count of the cards above each position, down to `tables.depth`."""
    counts[:LANES] = first
    for row in range(int64(tables.depth)):
        gather_by_rank(tags, scratch.cards[row * LANES :], scratch.found)
        running = counts[row * LANES :]
        for lane in range(LANES):
            running[LANES + lane] = running[lane] + scratch.found[lane]


@inner_kernel
def start_shoes(tables: Record, scratch: Record) -> None:
    """Give every lane a fresh shoe, shuffled and counted down to `tables.depth`."""
    shuffle_top(scratch, int64(tables.size), int64(tables.depth))
    if tables.counting:
        _count_down(tables, scratch, tables.tags, tables.first_count, scratch.running)
    if tables.side_count:
        _count_down(tables, scratch, tables.betting_tags, tables.first_betting_count, scratch.betting)
    for lane in range(LANES):
        scratch.start[lane], scratch.boxes[lane] = lane, tables.boxes
        scratch.lowest_bin[lane], scratch.highest_bin[lane] = layout.COUNT_BINS, 0
    scratch.left = 0


@inner_kernel
def extend_shuffle(tables: Record, scratch: Record, position: int) -> None:
    """Shuffle a card into a position below `tables.depth`, and extend the running count past it.

    When the shoe runs out, its discards are copied below it and dealt on from there. When those run out too, the
    round is void, and tens are dealt only to bring it to an end.
    """
    row, lane = divmod(position, LANES)
    size, start, running = int64(tables.size), int64(scratch.start[lane]), scratch.running[position]
    if row == size:
        for discard in range(lane, start, LANES):
            scratch.cards[size * LANES + discard] = scratch.cards[discard]
        running -= scratch.running[start] - tables.first_count
    end = size if row < size else size + start // LANES
    if row < end:
        shuffle_one(scratch, end, position)
    else:
        scratch.cards[position] = layout.A_TEN
    scratch.running[position + LANES] = running + tables.tags[scratch.cards[position]]


@inline_kernel
def shuffle_next_card(tables: Record, scratch: Record, lanes: int) -> None:
    """Extend the shuffle in any of these lanes whose next card it has not reached."""
    lanes &= lanes_at_least(scratch.top, tables.depth * LANES)
    while lanes:
        lane, lanes = pop_lane(lanes)
        extend_shuffle(tables, scratch, int64(scratch.top[lane]))


@inline_kernel
def look_up_row(scratch: Record, by_rank: Record, positions: Record, row: int, found: Record) -> None:
    """Look up, by its rank, the card that is `row` cards below each lane's position."""
    gather(scratch.cards[row * LANES :], positions, scratch.dealt)
    gather_by_rank(by_rank, scratch.dealt, found)


@inline_kernel
def hole_position(scratch: Record, lane: int) -> np.uint16:
    """The hole card follows the up card as that follows the round's start: after a card for each box."""
    return np.uint16(2 * scratch.up[lane] - scratch.start[lane] + LANES)


@inline_kernel
def _true_count(tables: Record, running: int, unseen: int) -> int:
    """Return the count, however far. It multiplies in fixed point; `fill_counting` shows why that is exact."""
    count = running * tables.per_deck[np.uint64(unseen)] + tables.rounding[int(running < 0)]
    return int64(count >> layout.FRACTION_BITS)


@inline_kernel
def _bin_of(count: int) -> int:
    return int64(np.uint8(min(max(count, -MOST_COUNT), MOST_COUNT) + MOST_COUNT))


@inline_kernel
def bin_on_view(tables: Record, scratch: Record, lane: int) -> int:
    """Return the count bin of every card dealt so far but the hole card."""
    position, start = scratch.top[lane], scratch.start[lane]
    running, unseen = int64(scratch.running[position]), tables.size - int64(position) // LANES
    if unseen < 0:
        unseen = max(unseen + int64(start) // LANES, 0)
    if tables.hole:
        running -= tables.tags[scratch.cards[hole_position(scratch, lane)]]
        unseen += 1
    return _bin_of(_true_count(tables, running, unseen))


@inline_kernel
def _correct_for_aces(tables: Record, scratch: Record, lane: int) -> int:
    """Return the count before the deal, as the side count corrects it."""
    start = scratch.start[lane]
    unseen = np.uint64(tables.size - int64(start) // LANES)
    count = scratch.betting[start] * tables.per_deck[unseen] - tables.expected_aces[unseen]
    return int64((count + tables.rounding[int(count < 0)]) >> layout.FRACTION_BITS)


@inner_kernel
def read_count(tables: Record, scratch: Record, number: int, live: int) -> int:
    """Record the count before a deal, and set the boxes by it. Returns the live lanes that do not leave their shoe."""
    count_bins, size = scratch.count_bins[number], int64(tables.size)
    if tables.side_count:
        for lane in range(LANES):
            scratch.counts[lane] = _correct_for_aces(tables, scratch, lane)
    else:
        for lane in range(LANES):
            start = scratch.start[lane]
            scratch.counts[lane] = _true_count(tables, int64(scratch.running[start]), size - int64(start) // LANES)
    for lane in range(LANES):
        count_bins[lane] = _bin_of(scratch.counts[lane])
        scratch.lowest_bin[lane] = min(scratch.lowest_bin[lane], count_bins[lane])
        scratch.highest_bin[lane] = max(scratch.highest_bin[lane], count_bins[lane])
    if tables.boxes_vary:
        gather(tables.boxes_at, count_bins, scratch.boxes)
    entered = lanes_at_least(scratch.highest_bin, tables.enter_from)
    playing_on, watching_on = (
        lanes_at_least(count_bins, tables.stay_from),
        lanes_at_least(count_bins, tables.watch_from),
    )
    leaving = live & ~(playing_on | (watching_on & ~entered))
    scratch.left |= leaving
    while leaving:
        lane, leaving = pop_lane(leaving)
        scratch.rounds[lane] = number
    return int64(live & ~scratch.left)


@inline_kernel
def bet_in(tables: Record, scratch: Record, number: int, lane: int) -> int:
    """Return the bet on each box, in steps, that `read_count` has just decided. It is 0 while watching."""
    return int64(tables.bets[scratch.count_bins[number, lane]] * (scratch.highest_bin[lane] >= tables.enter_from))
