"""Ban-Luck's trips, against an exact Markov chain and against the edge."""

from collections import defaultdict
from functools import cache

import numpy as np
import pytest

from tests.support.exact_trips import chain, errors_off, finished_hands, joint_chances
from tests.support.table_party import Party
from twentyone import load_rules, simulate, trip
from twentyone.games.banluck.engine.hand import kind, total
from twentyone.games.banluck.engine.settlement import settle
from twentyone.games.banluck.simulator.trips import seat_after

RULES = load_rules("banluck")
HABITS = {"players_stand_on": 15, "banker_stands_on": 17}


@cache
def one_round():
    """{stakes that the player wins: chance}, one on one."""

    def hands(stands_on):
        return finished_hands(lambda hand: len(hand) < 5 and total(RULES, hand) < stands_on)

    def alike(hands):
        groups = defaultdict(list)
        for place, hand in enumerate(hands):
            groups[kind(RULES, hand).name, total(RULES, hand)].append(place)
        # A drawn hand did not start as a natural, so its aces are put last.
        return [
            (sorted(list(hands)[places[0]], key=lambda value: (value == 1, value)), places)
            for places in groups.values()
        ]

    mine, theirs = map(hands, HABITS.values())
    chances, results = joint_chances(RULES.decks, mine, theirs), defaultdict(float)
    for hand, rows in alike(mine):
        for bankers, columns in alike(theirs):
            results[settle(RULES, hand, bankers).stakes] += chances[np.ix_(rows, columns)].sum()
    assert sum(results.values()) == pytest.approx(1)
    return results


@pytest.mark.parametrize(
    ("terms", "turn", "start"),
    [
        ({"goal": 90, "stop_loss": 30}, 0, "player"),
        ({"progression": "martingale", "goal": 100}, 3, None),
        ({"progression": "paroli", "max_bet": 30}, 2, "banker"),
        ({}, 0, "banker"),
    ],
)
def test_one_on_one_agrees_with_a_markov_chain(terms, turn, start):
    def play(first_banks, number, chips, stake):
        if first_banks != bool(turn and number // turn % 2):
            return {-10 * won: chance for won, chance in one_round().items()}, 10, False
        return {stake * won: chance for won, chance in one_round().items()}, stake, True

    terms = {"bankroll": 45, "bet": 10, "rounds": 11, **terms}
    exact = chain(play, {None: [True, False], "banker": [True], "player": [False]}[start], **terms)
    result = trip(RULES, **terms, **HABITS, bank_rounds=turn, start_as=start, trips=200_000, risk=0.5, seed=1)
    assert errors_off(result, exact) == {}


def test_the_bank_goes_round_so_that_a_lap_is_fair_and_a_banker_stakes_every_bet():
    result = trip("xidach", bankroll=1000, bet=1, rounds=8, players=3, casual_players=True, casual_banker=True, seed=1)
    assert (result.table["bank_rounds"], result.staked, result.staked_error) == (1, 2 * (3 + 3), 0)
    assert abs(result.mean) < 4 * result.mean_error


def test_a_trips_seat_moves_as_a_persons_does_at_a_table():
    party = Party("banluck", "Mei Bo Cy Di", bank_rounds=2)
    for _ in range(10):
        party.play_round("T T T T 9 9 9 9")
    dealt_to = [[*(bet["player"] for bet in record["bets"]), record["banker"]] for record in party.records]
    for first, name in enumerate(dealt_to[0]):
        assert [seat_after(first, rounds, 2, 3) for rounds in range(10)] == [each.index(name) for each in dealt_to]


def test_a_players_mean_is_the_edge_times_the_stakes_under_every_progression():
    table = {"players": 3, "players_stand_on": 19, "banker_stands_on": 17, "seed": 1}
    edge = simulate(RULES, 2e6, **table)
    terms = {"bankroll": 300, "bet": 10, "rounds": 30, "goal": 400, "trips": 20_000, "risk": 0.5}
    result = trip(
        RULES, **terms, **table, bank_rounds=0, start_as="player", progression=["flat", "martingale", "paroli"]
    )
    for odds in result.compared:
        assert abs(odds.mean / odds.staked - edge.player_ev) < 4 * np.hypot(odds.edge_error, edge.standard_error)
    assert len({round(odds.staked, -1) for odds in result.compared}) == 3
