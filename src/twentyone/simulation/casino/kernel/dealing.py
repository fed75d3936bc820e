"""Taking cards from a shoe, running out of them, and counting them."""

import math

import numpy as np

from twentyone.analysis.compiling import kernel
from twentyone.simulation.casino.kernel.layout import FLOOR, MOST_COUNT, RUNNING, TRUNCATE, VALUE
from twentyone.simulation.lanes import INLINE, INNER, LANES, Record, lanes_from, take_lane, wide
from twentyone.simulation.shuffle import shuffle_one, shuffle_top

_TEN = 10
_DECK = 52


@kernel(**INNER)
def shuffle(tables: Record, shoes: Record, felt: Record) -> None:
    shuffle_top(shoes, wide(tables.size), wide(tables.depth))
    if tables.counting:
        for lane in range(LANES):
            felt.running[0, lane] = tables.first_count
        for row in range(wide(tables.depth)):
            for lane in range(LANES):
                felt.running[row + 1, lane] = felt.running[row, lane] + tables.tags[shoes.cards[row, lane] & VALUE]


@kernel(**INNER)
def bring_up(tables: Record, shoes: Record, felt: Record, row: int, lane: int) -> None:
    """Put a card in a row that the first shuffle did not reach.

    When the shoe runs out, its discards are copied below it and dealt on from there. When those run out too, the
    round is void, and tens are dealt only to bring it to an end.
    """
    size, discards = wide(tables.size), wide(felt.start[lane])
    running = felt.running[row, lane]
    if row == size:
        for discard in range(discards):
            shoes.cards[size + discard, lane] = shoes.cards[discard, lane]
        running -= felt.running[discards, lane] - tables.first_count
    end = size if row < size else size + discards
    if row < end:
        shuffle_one(shoes, end, row, lane)
    else:
        shoes.cards[row, lane] = _TEN
    felt.running[row + 1, lane] = running + tables.tags[shoes.cards[row, lane] & VALUE]


@kernel(**INLINE)
def make_ready(tables: Record, shoes: Record, felt: Record, lanes: int) -> None:
    """See that each of these lanes has a shuffled card to draw."""
    lanes &= lanes_from(felt.top, tables.depth)
    while lanes:
        lane, lanes = take_lane(lanes)
        bring_up(tables, shoes, felt, wide(felt.top[lane]), lane)


@kernel(**INLINE)
def draw(shoes: Record, felt: Record, lane: int) -> int:
    """The value of a lane's next card, which must be ready."""
    row = felt.top[lane]
    felt.top[lane] = row + 1
    return int(shoes.cards[row, lane] & VALUE)


@kernel(**INLINE)
def level_of(tables: Record, running: int, unseen: int) -> int:
    """The level of the count. A division of whole numbers rounds alike on every machine, and is exact at a border."""
    if tables.conversion == RUNNING:
        count = np.floor(running / tables.tag_scale)
    else:
        count = running * _DECK / (tables.tag_scale * max(unseen, 1))
        if tables.conversion == FLOOR:
            count = np.floor(count)
        elif tables.conversion != TRUNCATE:
            count += math.copysign(0.5, count)
    return int(np.uint8(min(max(int(count), -MOST_COUNT), MOST_COUNT) + MOST_COUNT))


@kernel(**INNER)
def recount(tables: Record, shoes: Record, felt: Record, lanes: int, ahead: int) -> None:
    """Set `felt.level` by the cards on view within a round, and the next `ahead`: all but the hole card."""
    while lanes:
        lane, lanes = take_lane(lanes)
        row, start = wide(felt.top[lane]) + ahead, wide(felt.start[lane])
        running, unseen = wide(felt.running[row, lane]), tables.size - row
        if unseen < 0:
            unseen += start
        if tables.hole:
            running -= tables.tags[shoes.cards[start + 2 * tables.boxes + 1, lane] & VALUE]
            unseen += 1
        felt.level[lane] = level_of(tables, running, unseen)
