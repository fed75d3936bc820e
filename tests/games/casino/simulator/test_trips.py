"""Blackjack's trips, against an exact Markov chain, the edge and known figures."""

import math
from collections import defaultdict
from functools import cache

import numpy as np
import pytest

from tests.support.exact_trips import VALUES, chain, errors_off, finished_hands, joint_chances
from twentyone import load_rules, simulate, trip
from twentyone.compute.runner import RunPlan
from twentyone.games.casino.simulator.setup import set_up
from twentyone.games.casino.simulator.trips.api import risk_of_ruin
from twentyone.games.casino.solver.api import own_chart

SMALL = load_rules("vegas", decks=1, max_hands=1, surrender=False, dealer_hits_soft_17=False, double_on="10-11")
BLACKJACK = 22
HOPPER = {"system": "hi-lo", "enter": 1, "leave": -1, "insurance": 3, "bets": {0: 10, 2: 25, 4: "2x50"}}


def points(hand):
    return sum(hand) + 10 * (1 in hand and sum(hand) <= 11)


def rank(hand, bust):
    return bust if sum(hand) > 21 else BLACKJACK if (len(hand), points(hand)) == (2, 21) else points(hand)


@cache
def one_round(can_double):
    """{stakes won: chance}, from a full deck. The dealer peeks, so a Blackjack takes one stake."""
    chart, results = own_chart(SMALL), defaultdict(float)
    for up in VALUES:

        def move(hand, up=up):
            doubles = can_double and len(hand) == 2 and points(hand) in (10, 11)
            return chart.move(hand, up, ("hit", "stand", *["double"] * doubles)) if points(hand) < 21 else "stand"

        plain = finished_hands(lambda hand: move(hand) == "hit")
        doubled = defaultdict(int)
        for hand in [hand for hand in plain if move(hand) == "double"]:
            orders = plain.pop(hand)
            for value in VALUES:
                doubled[(*hand, value)] += orders
        dealers = finished_hands(lambda hand: points(hand) < 17, first=(up,))
        theirs = np.array([rank(hand, bust=0) for hand in dealers])
        for stakes, hands in ((1, plain), (2, doubled)) if doubled else ((1, plain),):
            mine = np.array([[rank(hand, bust=-1)] for hand in hands])
            won = np.sign(mine - theirs) * np.where(mine == BLACKJACK, 1.5, np.where(theirs == BLACKJACK, 1, stakes))
            chances = joint_chances(1, hands, dealers)
            for each in np.unique(won):
                results[float(each)] += chances[won == each].sum()
    assert sum(results.values()) == pytest.approx(1)
    return results


@pytest.mark.parametrize(
    "terms",
    [
        {"bankroll": 16, "goal": 48},
        {"bankroll": 40, "stop_loss": 28, "progression": "paroli"},
        {"bankroll": 56, "max_bet": 24, "progression": "martingale"},
    ],
)
def test_short_chips_and_a_shuffle_every_round_agree_with_a_markov_chain(terms):
    def play(_start, _number, chips, stake):
        odds = one_round(chips >= 2 * stake)
        return {stake * won: chance for won, chance in odds.items()}, stake, True

    terms = {"bet": 8, "rounds": 6, **terms}
    result = trip(SMALL, **terms, penetration=0, trips=400_000, risk=0.5, seed=1)
    assert errors_off(result, chain(play, [None], **terms)) == {}


def test_the_known_figures_of_flat_bets_and_a_martingale():
    rules = load_rules("vegas", surrender=False, dealer_hits_soft_17=True)
    result = trip(rules, bankroll=500, bet=25, rounds=280, goal=1000, progression=["flat", "martingale"], seed=1)
    shares = [share for odds in result.compared for share in (odds.broke, odds.reached_goal)]
    assert shares == pytest.approx([0.34, 0.27, 0.53, 0.47], abs=0.012)


def test_where_chips_restrict_no_move_the_mean_is_the_edge_times_the_stakes():
    rules = load_rules("vegas", blackjack_pays="1:1")
    edge = simulate(rules, 2e6, penetration=0, seed=1)
    terms = {"bankroll": 5000, "bet": 10, "goal": 5100, "stop_loss": 300, "max_bet": 80, "rounds": 60, "risk": 0.5}
    result = trip(rules, **terms, progression=["flat", "martingale", "paroli"], penetration=0, trips=30_000, seed=1)
    for odds in result.compared:
        error = math.hypot(odds.edge_error, edge.standard_error)
        assert abs(odds.mean / odds.staked - edge.player_ev) < 4 * error < abs(edge.player_ev) / 2


@pytest.mark.parametrize("rules", ["vegas", "pontoon", "spanish-21"])
def test_nobody_doubles_splits_or_insures_into_debt(rules):
    terms = {"bankroll": 47.25, "bet": 10.01, "rounds": 9, "progression": "martingale", "trips": 50_000, "risk": 0.9}
    result = trip(rules, **terms, boxes=3, others=1, count={"system": "hi-lo", "insurance": -5}, seed=1)
    assert result.spread.results.min() == -47.25


def test_a_counter_starts_on_a_fresh_shoe():
    count = {"system": "hi-lo", "bets": {0: 10, 1: 100}}
    assert trip("vegas", bankroll=1000, rounds=1, count=count, trips=2000, risk=0.5, seed=1).staked == 10


def test_a_counter_wins_what_simulate_says_an_hour_with_the_time_between_tables():
    table = {"count": HOPPER, "others": 2, "hop_minutes": 12, "rounds_per_hour": 60, "seed": 1}
    steady = simulate("vegas", 3e6, **table)
    result = trip("vegas", bankroll=1e6, hours=400, trips=200, **table)
    hourly, error = steady.money.win_per_hour.value, steady.money.win_per_hour.standard_error
    assert abs(result.mean / 400 - hourly) < 4 * math.hypot(result.mean_error / 400, error)
    assert result.staked / 400 == pytest.approx(hourly / steady.player_ev, rel=0.02)


def test_a_bet_scales_a_counting_files_bets_and_a_limit_cuts_them():
    def ask(**terms):
        return trip("vegas", bankroll=1e5, rounds=100, count=HOPPER, trips=500, risk=0.5, seed=1, **terms)

    own, halved, cut = ask(), ask(bet=5), ask(max_bet=10)
    assert (own.bet, halved.staked, halved.mean) == (10, own.staked / 2, own.mean / 2)
    assert ["scaled" in result.notes[-1] for result in (own, halved)] == [False, True]
    assert cut.staked < own.staked / 1.5


def test_the_risk_for_simulate_is_a_trips():
    setup, plan = set_up(load_rules("vegas"), {}, 2500), RunPlan(rounds=1, seed=1)
    result = trip("vegas", bankroll=200, bet=25, rounds=50, trips=2000, seed=1)
    assert vars(risk_of_ruin(setup, 100, 200, 50, plan, 2000)) == {
        "value": result.broke,
        "standard_error": result.broke_error,
    }
    assert risk_of_ruin(setup, 100, 24, 50, plan, 2000).value == 1
