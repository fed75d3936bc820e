"""Trips in Ban-Luck. Each round has its own shuffle, so a lane starts its next trip at once."""

from typing import NamedTuple, Unpack

import numpy as np

from twentyone.compute.checks import argument, whole
from twentyone.compute.compiling import entry_kernel, inline_kernel, int64
from twentyone.compute.lanes import LANES, Record, new_record, pop_lane
from twentyone.compute.shuffle import new_scratch, random_below
from twentyone.compute.trips.kernel import TRIPS, Batch, book, end_trips, move_bets, start_trips, wager
from twentyone.compute.trips.running import Venue
from twentyone.compute.trips.tally import Floats
from twentyone.compute.trips.terms import MOST_ROUNDS, NO_LIMIT, Terms
from twentyone.core.options import Choice
from twentyone.games.banluck.engine.rules import BanLuckRules
from twentyone.games.banluck.simulator.api import seated
from twentyone.games.banluck.simulator.kernel import play_round, won_by
from twentyone.games.banluck.simulator.results import describe_play
from twentyone.games.banluck.simulator.tables import SCRATCH, BankerTables
from twentyone.games.banluck.table.settings import BanLuckSettings
from twentyone.games.options import TripOptions

_STARTS = {None: "in a random seat", "player": "as a player", "banker": "as the banker"}


class Seating(NamedTuple):
    """Seats are numbered in dealing order, and the banker's is the last."""

    first: int
    choices: int
    """A trip starts in one of this many seats, from the `first`."""
    turn: float
    """The rounds for which each banks."""


def venue(rules: BanLuckRules, rounds: int, pace: float, **options: Unpack[TripOptions]) -> Venue:
    usual = BanLuckSettings().changed(BanLuckSettings.PRESETS.get(rules.preset, {}))
    turn = whole(argument("bank_rounds"), options.pop("bank_rounds", usual.bank_rounds), 0, MOST_ROUNDS)
    if (start := options.pop("start_as", None)) is not None:
        start = Choice(("banker", "player")).read(str(argument("start_as")), start)
    job, player, banker = seated(rules, options)
    players = job.players
    seats = range(players * (start == "banker"), players + (start != "player"))
    seating = Seating(seats.start, len(seats), float(turn or NO_LIMIT))

    def play(batch: Batch, seed: int, first: int) -> None:
        scratch = new_scratch(SCRATCH, job.cards, seed, first)
        _play_trips(job.tables, job.banker, scratch, batch, new_record(TRIPS), seating, np.zeros(LANES))

    bank = f"moves on every {f'{turn} rounds' if turn > 1 else 'round'}" if turn else "stays with one person"
    only_banks, both_sides = start == "banker" and not 0 < turn < rounds, bool(turn) or start is None
    return Venue(
        play,
        players + 1,
        f"{describe_play(rules, players, player, banker)} The bank {bank}, and you start {_STARTS[start]}.",
        {"players": players, "player_play": player, "banker_play": banker, "bank_rounds": turn, "start_as": start},
        notes=("Everyone stakes the same bet. A banker's stakes are all the bets, and a loss can leave a debt.",),
        no_progression="you hold the bank for the whole trip, and make no bet" * only_banks,
        uneven_edge="It raises only your bets as a player, so more of your chips meet that side's edge." * both_sides,
    )


def seat_after(first: float, rounds: float, turn: float, players: int) -> float:
    """The bank passes to the first seat, so at each turn everyone moves one seat down."""
    moved = first - np.floor(rounds / turn)
    return float(moved - (players + 1) * np.floor(moved / (players + 1)))


_seat_after = inline_kernel(seat_after)


@inline_kernel
def _settle(tables: Record, scratch: Record, terms: Terms, trips: Record, seating: Seating, firsts: Floats) -> None:
    players, seats = int64(tables.players), trips.flags
    for lane in range(LANES):
        seats[lane] = np.int32(_seat_after(firsts[lane], trips.rounds[lane], seating.turn, players))
        scratch.table_won[lane] = 0
    for seat in range(players):
        for lane in range(LANES):
            side = (seats[lane] == seat) - (seats[lane] == players)
            scratch.table_won[lane] += side * won_by(tables, scratch, seat, lane)
    for lane in range(LANES):
        banks, won = seats[lane] == players, float(scratch.table_won[lane])
        own, _ = wager(terms, trips.chips[lane], trips.wanted[lane], 1.0)
        stake = terms.bet if banks else own
        book(trips, lane, 1.0, players * stake if banks else stake, stake * won)
        # To the progression, a round as the banker is a stand-off.
        trips.stake[lane], trips.won[lane] = trips.wanted[lane] if banks else own, 0.0 if banks else won
    move_bets(terms, trips)


@entry_kernel
def _play_trips(
    tables: Record, banker: BankerTables, scratch: Record, batch: Batch, trips: Record, seating: Seating, firsts: Floats
) -> None:
    """`firsts` is for the seat in which each lane's trip started."""
    going = int64(0)
    while not batch.given_up[0]:
        fresh = start_trips(batch, trips, going)
        going |= fresh
        if not going:
            return
        while fresh:
            lane, fresh = pop_lane(fresh)
            firsts[lane] = seating.first + random_below(scratch, seating.choices)
        play_round(tables, banker, scratch)
        _settle(tables, scratch, batch.terms, trips, seating, firsts)
        going &= ~end_trips(batch, trips, going)
