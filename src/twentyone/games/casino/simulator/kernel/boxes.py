"""Playing one box in every lane, by the moves of each lane's strategy. Only splits are played a lane at a time."""

import numpy as np

from twentyone.compute.compiling import inline_kernel, inner_kernel, int64
from twentyone.compute.gathers import RANK_TABLE, gather
from twentyone.compute.lanes import LANES, Record, lanes_at_least, pop_lane
from twentyone.compute.shuffle import draw
from twentyone.games.casino.simulator.kernel import layout
from twentyone.games.casino.simulator.kernel.shoes import bin_on_view, extend_shuffle, look_up_row, shuffle_next_card


@inline_kernel
def _usual_move(tables: Record, scratch: Record, lane: int, holding: int) -> int:
    """Return a holding's state after its move, or BY_COUNT + the holding."""
    return int64(tables.usual_moves[scratch.strategy[lane] + holding])


@inline_kernel
def _counted_move(tables: Record, scratch: Record, lane: int, by_count: int) -> int:
    """Return the state that the count and the spare chips decide. `by_count` is what `_usual_move` gave."""
    move, count_bin = np.uint16(scratch.strategy[lane] + by_count - layout.BY_COUNT), bin_on_view(tables, scratch, lane)
    if move < layout.SHORT:
        return int64(tables.moves[count_bin, move])
    move = np.uint16(move - layout.SHORT)
    state = tables.moves[count_bin, move]
    if scratch.spare[lane] < tables.costs[state]:
        return int64(tables.free_moves[count_bin, move])
    scratch.spare[lane] -= tables.costs[state]
    return int64(state)


@inner_kernel
def _move_by_count(tables: Record, scratch: Record, box: int, live: int) -> None:
    hands = scratch.hands[np.uint8(box)]
    lanes = live & lanes_at_least(hands, layout.BY_COUNT)
    while lanes:
        lane, lanes = pop_lane(lanes)
        hands[lane] = _counted_move(tables, scratch, lane, int64(hands[lane]))


@inline_kernel
def _hit(tables: Record, scratch: Record, lane: int, state: int) -> int:
    """Draw a card to a hand, and return its `_usual_move`."""
    return _usual_move(tables, scratch, lane, tables.holdings[state, draw(scratch, lane)])


@inline_kernel
def _opening_cards(scratch: Record, box: int, lane: int) -> tuple[int, int]:
    first, second = np.uint16(scratch.start[lane] + box * LANES), np.uint16(scratch.up[lane] + (box + 1) * LANES)
    return int64(scratch.cards[first]), int64(scratch.cards[second])


@inner_kernel
def _play_split(tables: Record, scratch: Record, box: int, lane: int) -> tuple[int, bool]:
    """Play out a split pair in one lane, and append all its hands but the first to `scratch.added_hands`.

    Returns the first hand's final state, and whether the dealer must draw against any of the hands.
    """
    first, hands, played, contests, taken = 0, 2, 0, False, 0
    # `waiting` is a stack of the later hands' first cards, a byte for each.
    card, waiting = _opening_cards(scratch, box, lane)
    while played < hands:
        state = int64(tables.starts[hands, card])
        while state < layout.SPLITS:
            if scratch.top[lane] >= tables.depth * LANES:
                extend_shuffle(tables, scratch, int64(scratch.top[lane]))
            state = _hit(tables, scratch, lane, state)
            if state >= layout.BY_COUNT:
                state = _counted_move(tables, scratch, lane, state)
        if state == layout.SPLITS:
            hands, waiting = hands + 1, waiting << 8 | scratch.cards[np.uint16(scratch.top[lane] - LANES)]
            continue
        if played == 0:
            first = state
        else:
            scratch.added_lanes[scratch.added], scratch.added_hands[scratch.added] = lane, state
            scratch.added_taken[scratch.added] = taken
            scratch.added += 1
        taken |= tables.shares_stake[state]
        played, contests = played + 1, contests | (state >= layout.CONTESTING)
        card, waiting = waiting & 0xFF, waiting >> 8
    return first, contests


@inline_kernel
def _open(tables: Record, scratch: Record, box: int) -> None:
    """Set every lane's hand to the `_usual_move` of its first two cards."""
    hands, places, found = scratch.hands[np.uint8(box)], scratch.places, scratch.found
    look_up_row(scratch, tables.values, scratch.start, box, places)
    look_up_row(scratch, tables.values, scratch.up, box + 1, found)
    for lane in range(LANES):
        against = scratch.strategy[lane] // (layout.HOLDINGS // layout.OPENINGS)
        places[lane] = against + places[lane] * RANK_TABLE + found[lane]
    gather(tables.openings, places, hands)
    by_suit = lanes_at_least(hands, layout.BY_SUIT) if tables.has_suits else 0
    while by_suit:
        lane, by_suit = pop_lane(by_suit)
        first, second = _opening_cards(scratch, box, lane)
        hands[lane] = _usual_move(tables, scratch, lane, tables.holdings[tables.starts[1, first], second])


@inner_kernel
def play_box(tables: Record, scratch: Record, box: int, live: int) -> int:
    """Play one box to its end in every live lane. Returns the lanes in which it leaves the dealer a hand to beat."""
    hands, contested = scratch.hands[np.uint8(box)], 0
    _open(tables, scratch, box)
    if tables.has_plays:
        _move_by_count(tables, scratch, box, live)
    lanes = live & ~lanes_at_least(hands, layout.SPLITS)
    splitting = live & ~lanes & ~lanes_at_least(hands, layout.FINISHED)
    while splitting:
        lane, splitting = pop_lane(splitting)
        hands[lane], contests = _play_split(tables, scratch, box, lane)
        contested |= contests << lane
    while lanes:
        shuffle_next_card(tables, scratch, lanes)
        while lanes:
            lane, lanes = pop_lane(lanes)
            hands[lane] = _hit(tables, scratch, lane, int64(hands[lane]))
        if tables.has_plays:
            _move_by_count(tables, scratch, box, live)
        lanes = live & ~lanes_at_least(hands, layout.FINISHED)
    scratch.added_by[box + 1] = scratch.added
    return int64(contested | (live & lanes_at_least(hands, layout.CONTESTING)))
