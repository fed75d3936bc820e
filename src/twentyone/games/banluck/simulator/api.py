"""Simulating Ban-Luck: checking what was asked, playing it in chunks, and turning their tally into the result."""

import math
from dataclasses import dataclass
from typing import Unpack

import numpy as np

from twentyone.compute.checks import argument, whole
from twentyone.compute.lanes import LANES
from twentyone.compute.results import PATH_ROUNDS, Paths
from twentyone.compute.runner import RunPlan, Tally, run
from twentyone.compute.shuffle import new_scratch
from twentyone.compute.statistics import Histogram, IntArray
from twentyone.core.cards import ACE, DECK
from twentyone.core.errors import InputError
from twentyone.games.banluck.engine.hand import total
from twentyone.games.banluck.engine.rules import BanLuckRules
from twentyone.games.banluck.simulator.evening import EveningOdds
from twentyone.games.banluck.simulator.kernel import play_chunk
from twentyone.games.banluck.simulator.results import BanLuckSimulation, Manner, MeanGain
from twentyone.games.banluck.simulator.tables import PILE, SCRATCH, BankerTables, build_tables
from twentyone.games.banluck.solver import api as analysis
from twentyone.games.banluck.solver import lookups, plays, solution
from twentyone.games.banluck.solver.policy import Casual, habit_lookup
from twentyone.games.banluck.solver.questions import check_players, check_stands_on
from twentyone.games.options import SimulationOptions, TableOptions, refuse_rest

# Changing this changes what a seed deals.
_HANDS_PER_CHUNK = 2**21


def simulate(rules: BanLuckRules, plan: RunPlan, **options: Unpack[SimulationOptions]) -> BanLuckSimulation:
    job, player, banker = seated(rules, options)
    return run(job, plan, lambda tally: summarise(rules, player, banker, plan.seed, tally))


def seated(rules: BanLuckRules, options: TableOptions) -> tuple["BanLuckJob", Manner, Manner]:
    """The table that the options ask for, and how its players and its banker play. Any other option is refused."""
    players = check_players(rules, options.pop("players", 1))
    casual_players, players_stand_on = options.pop("casual_players", False), options.pop("players_stand_on", None)
    casual_banker, banker_stands_on = options.pop("casual_banker", False), options.pop("banker_stands_on", None)
    refuse_rest(options)
    if players_stand_on is not None:
        players_stand_on = whole(argument("players_stand_on"), players_stand_on, rules.player_minimum, 21)
    if banker_stands_on is not None:
        banker_stands_on = check_stands_on(rules, banker_stands_on)
    player = _play(casual_players, players_stand_on, "`casual_players` and `players_stand_on`")
    banker = _play(casual_banker, banker_stands_on, "`casual_banker` and `banker_stands_on`")
    job = BanLuckJob(rules, players, player_lookup(rules, players, player), banker_lookup(rules, players, banker))
    # The lookups hold all that is needed, and a full table's solution is the largest thing in memory.
    solution.solve.cache_clear()
    return job, player, banker


def _play(casual: bool, stands_on: int | None, names: str) -> Manner:
    if stands_on is None:
        return "casual" if casual else "solved"
    if casual:
        raise InputError(f"{names} are two ways for one side to play; leave one out")
    return stands_on


def player_lookup(rules: BanLuckRules, players: int, play: Manner) -> lookups.PlayerLookup:
    """The players' strategy as tables. Solved play keeps to the equilibrium, whatever the other side does."""
    if play == "solved":
        return analysis.policy(rules, players).player_lookup()
    if play == "casual":
        return Casual(rules).player_lookup()
    return lookups.player_lookup(plays.player_mix(rules, lambda hand: "hit" if total(rules, hand) < play else "stand"))


def banker_lookup(rules: BanLuckRules, players: int, play: Manner) -> lookups.BankerLookup:
    if play == "solved":
        return analysis.policy(rules, players).banker_lookup()
    if play == "casual":
        return Casual(rules).banker_lookup(players)
    return habit_lookup(rules, play, players)


@dataclass(frozen=True)
class BanLuckTally(Tally):
    """Histograms of the stakes won in a round. The middle bin is a gain of 0."""

    by_seat: IntArray
    """Shape: [players, PILE]."""
    by_table: IntArray
    """Of all the players together. Shape: [players × PILE]."""


class BanLuckJob:
    def __init__(
        self, rules: BanLuckRules, players: int, player: lookups.PlayerLookup, banker: lookups.BankerLookup
    ) -> None:
        self.tables = build_tables(rules, players, player, banker)
        self.banker = BankerTables.of(banker)
        self.cards = bytes(card.value - ACE for card in DECK) * rules.decks
        self.players = players
        self.most_rounds = _HANDS_PER_CHUNK // (players + 1) // LANES * LANES

    def play(self, seed: int, chunk: int, limit: int) -> BanLuckTally:
        rounds = min(limit, self.most_rounds)
        by_seat = np.zeros((self.players, PILE), np.int64)
        by_table = np.zeros(self.players * PILE, np.int64)
        first_results = np.zeros(min(rounds, PATH_ROUNDS) if chunk == 0 else 0, np.int64)
        scratch = new_scratch(SCRATCH, self.cards, seed, chunk)
        play_chunk(self.tables, self.banker, scratch, rounds, by_seat, by_table, first_results)
        return BanLuckTally(rounds, first_results, by_seat, by_table)


def summarise(rules: BanLuckRules, player: Manner, banker: Manner, seed: int, tally: BanLuckTally) -> BanLuckSimulation:
    """Turn a tally into the result.

    Seats of one table meet the same banker's hand, so they are not independent. Rounds are, as each has its own
    shuffle. The error of the seats' mean therefore comes from the spread of the whole table's result.
    """
    players = len(tally.by_seat)
    seat, bank = _histogram(tally.by_seat.sum(axis=0)), _histogram(tally.by_table, sign=-1)
    return BanLuckSimulation(
        rules=rules,
        rounds=tally.rounds,
        seed=seed,
        player_ev=_gain(seat).ev,
        standard_error=_gain(bank).standard_error / players,
        standard_deviation=seat.deviation,
        outcomes=seat.as_dict(),
        paths=Paths.of(tally.first_results, 1),
        players=players,
        player_play=player,
        banker_play=banker,
        seats=tuple(_gain(_histogram(bins)) for bins in tally.by_seat),
        bank=_gain(bank),
        bank_outcomes=bank.as_dict(),
        evening=EveningOdds.of(seat.as_dict()),
        bank_evening=EveningOdds.of(bank.as_dict()),
    )


def _histogram(bins: IntArray, sign: int = 1) -> Histogram:
    """`bins` has a gain of 0 in its middle. A `sign` of -1 turns the players' gains into the bank's."""
    return Histogram(sign * (np.arange(len(bins)) - len(bins) // 2), bins)


def _gain(results: Histogram) -> MeanGain:
    error = results.deviation / math.sqrt(results.count)
    return MeanGain(ev=results.total / results.count, standard_error=error, standard_deviation=results.deviation)
