"""Playing a round in every lane at once.

Each step of the round is taken for all the lanes that need it before the next begins. Within a step a move is a
comparison and a look-up or a product, never an `if`, so the processor has no branch to guess.

Cards leave a deck in the order of a real deal. `tables` and `scratch` are TABLES and SCRATCH records.
"""

import numpy as np
from numpy.typing import NDArray

from twentyone.compute.compiling import entry_kernel, inline_kernel, inner_kernel, int64
from twentyone.compute.lanes import LANES, Record, lanes_at_least, pop_lane
from twentyone.compute.shuffle import draw, next_word, shuffle_one, shuffle_top
from twentyone.compute.statistics import IntArray
from twentyone.games.banluck.simulator.tables import (
    DRAWING,
    ESCAPED,
    PILE,
    PLAYER_ROLLS,
    ROLL_BITS,
    VOID,
    WAITING_PILES,
    BankerTables,
)


@inner_kernel
def _roll(scratch: Record) -> None:
    """Give each lane 64 fresh random bits, for its mixed moves."""
    for lane in range(LANES):
        scratch.rolls[lane] = next_word(scratch, lane)


@inline_kernel
def _with_chance(scratch: Record, lane: int, roll: int, chance: np.uint8) -> bool:
    """Return True with probability `chance` / 128. `roll` picks which ROLL_BITS of the lane's random bits to use."""
    rolled: int = (int64(scratch.rolls[lane]) >> roll * ROLL_BITS) % 2**ROLL_BITS
    return rolled < int64(chance)


@inner_kernel
def _shuffle_next_card(tables: Record, scratch: Record, lanes: int) -> None:
    """Extend the shuffle in any of these lanes whose next card it has not reached."""
    lanes &= lanes_at_least(scratch.top, int64(tables.depth) * LANES)
    while lanes:
        lane, lanes = pop_lane(lanes)
        shuffle_one(scratch, int64(tables.size), int64(scratch.top[lane]))


@inline_kernel
def _first_cards(tables: Record, scratch: Record, seat: int) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Return a seat's first and second cards, each indexed by lane. The banker's seat follows the players'."""
    return scratch.cards[seat * LANES :], scratch.cards[(tables.players + 1 + seat) * LANES :]


@inline_kernel
def _after_move(tables: Record, scratch: Record, lane: int, hand: np.uint16) -> np.uint16:
    """Choose a player's move with this hand, and return the bet's state after it."""
    roll = int64(scratch.rolls[lane]) % PLAYER_ROLLS
    return np.uint16(tables.states[hand, (roll >= tables.escapes_from[hand]) + (roll >= tables.draws_from[hand])])


@inline_kernel
def _deal(tables: Record, scratch: Record) -> None:
    """Shuffle and deal, and see whether the banker's two cards end the round, by a natural or an escape."""
    shuffle_top(scratch, int64(tables.size), int64(tables.depth))
    _roll(scratch)
    for lane in range(LANES):
        scratch.top[lane] = 2 * (tables.players + 1) * LANES + lane
        scratch.facing[lane] = scratch.table_won[lane] = 0
    scratch.opened_on[:] = ESCAPED
    first, second = _first_cards(tables, scratch, int64(tables.players))
    for lane in range(LANES):
        hand = scratch.banker[lane] = tables.dealt[first[lane], second[lane]]
        scratch.start[lane] = tables.starts[hand] + VOID * _with_chance(
            scratch, lane, int64(0), tables.escapes_at_deal[hand]
        )


@inline_kernel
def _play_seat(tables: Record, banker: BankerTables, scratch: Record, seat: int) -> None:
    """Play one seat to its end in every lane. A bet that is not settled joins those that the banker faces."""
    states = scratch.states[seat]
    first, second = _first_cards(tables, scratch, seat)
    _roll(scratch)
    for lane in range(LANES):
        states[lane] = _after_move(tables, scratch, lane, tables.dealt[first[lane], second[lane]])
    lanes = lanes_at_least(scratch.start, int64(VOID))
    while lanes:
        lane, lanes = pop_lane(lanes)
        states[lane] = tables.settled_at_deal[scratch.start[lane], tables.dealt[first[lane], second[lane]]]
    while lanes_at_least(states, int64(DRAWING)):
        lanes = lanes_at_least(states, int64(DRAWING))
        _shuffle_next_card(tables, scratch, lanes)
        _roll(scratch)
        while lanes:
            lane, lanes = pop_lane(lanes)
            hand = tables.next[np.uint16(states[lane] - DRAWING), draw(scratch, lane)]
            states[lane] = _after_move(tables, scratch, lane, hand)
    for lane in range(LANES):
        scratch.facing[lane] = banker.more[scratch.facing[lane], int64(states[lane]) // PILE]


@inline_kernel
def _banker_moves(banker: BankerTables, scratch: Record, lane: int) -> None:
    """Open, stand or escape, as `lookups` sets out. A banker who still faces a bet after that is to draw."""
    hand, facing = scratch.banker[lane], scratch.facing[lane]
    if banker.opens:
        for pile in range(WAITING_PILES):
            opens = _with_chance(scratch, lane, pile + 1, banker.settles[facing, hand, pile])
            scratch.opened_on[pile, lane] = min(scratch.opened_on[pile, lane], max(int64(hand), (not opens) * ESCAPED))
            facing = banker.left[facing, pile, int64(opens)]
    else:
        facing = np.uint16(facing * (not _with_chance(scratch, lane, int64(1), banker.settles[facing, hand, 0])))
    escapes = (facing != 0) & _with_chance(scratch, lane, int64(0), banker.escapes[facing, hand])
    scratch.banker[lane] = max(int64(hand), escapes * ESCAPED)
    scratch.facing[lane] = facing * (not escapes)


@inline_kernel
def _bankers_to_move(tables: Record, scratch: Record) -> int:
    """Return the lanes whose banker still faces a bet and has a choice left."""
    return int64(lanes_at_least(scratch.facing, int64(1)) & ~lanes_at_least(scratch.banker, int64(tables.live)))


@inline_kernel
def _play_banker(tables: Record, banker: BankerTables, scratch: Record) -> None:
    """Alternate the banker's moves and draws until no lane has a bet left to play for."""
    while _bankers_to_move(tables, scratch):
        lanes = _bankers_to_move(tables, scratch)
        _roll(scratch)
        while lanes:
            lane, lanes = pop_lane(lanes)
            _banker_moves(banker, scratch, lane)
        lanes = _bankers_to_move(tables, scratch)
        _shuffle_next_card(tables, scratch, lanes)
        while lanes:
            lane, lanes = pop_lane(lanes)
            scratch.banker[lane] = tables.next[scratch.banker[lane], draw(scratch, lane)]


@inline_kernel
def play_round(tables: Record, banker: BankerTables, scratch: Record) -> None:
    _deal(tables, scratch)
    for seat in range(int64(tables.players)):
        _play_seat(tables, banker, scratch, seat)
    _play_banker(tables, banker, scratch)


@inline_kernel
def won_by(tables: Record, scratch: Record, seat: int, lane: int) -> int:
    """The stakes that a seat wins against the banker's hand when its pile was opened, or else the final hand."""
    state = scratch.states[seat, lane]
    against = min(scratch.opened_on[int64(state) // PILE, lane], scratch.banker[lane])
    return int64(tables.pays[tables.groups[against], state])


@inline_kernel
def _settle(tables: Record, scratch: Record, seat: int, rounds: int, by_seat: IntArray) -> None:
    for lane in range(rounds):
        won = scratch.won[seat, lane] = won_by(tables, scratch, seat, lane)
        scratch.table_won[lane] += won
        by_seat[seat, np.uint16(by_seat.shape[1] // 2 + won)] += 1


@entry_kernel
def play_chunk(
    tables: Record,
    banker: BankerTables,
    scratch: Record,
    rounds: int,
    by_seat: IntArray,
    by_table: IntArray,
    first_results: IntArray,
) -> None:
    """Play this many rounds, and fill in:

    - `by_seat`: each seat's histogram of stakes won, with 0 in the middle bin. Shape: [players, PILE].
    - `by_table`: the same for all the players together. Shape: [players × PILE].
    - `first_results`: what the first seat won in each of the first rounds. Shape: [rounds kept].
    """
    for played in range(0, rounds, LANES):
        play_round(tables, banker, scratch)
        wanted = min(rounds - played, LANES)
        for seat in range(int64(tables.players)):
            _settle(tables, scratch, seat, wanted, by_seat)
        for lane in range(wanted):
            by_table[np.uint16(len(by_table) // 2 + scratch.table_won[lane])] += 1
        for lane in range(min(wanted, len(first_results) - played)):
            first_results[played + lane] = scratch.won[0, lane]
