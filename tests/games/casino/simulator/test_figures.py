"""A run's figures, against the exact analysis and against the rounds themselves."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.support.counting import load_counting
from twentyone import load_rules, trip
from twentyone.compute.results import PATH_ROUNDS
from twentyone.games.casino.simulator.job import CasinoJob
from twentyone.games.casino.simulator.kernel.tally import STAKED, WON
from twentyone.games.casino.simulator.setup import Setup
from twentyone.games.casino.simulator.summary import MoneyQuestion, Summary
from twentyone.games.casino.simulator.tables import Conditions
from twentyone.games.casino.solver.api import analyze, chart
from twentyone.library.simulation import simulate

HI_LO = Path(__file__).parents[4] / "examples/illustrious-18.toml"
VEGAS = load_rules("vegas")
TRIP = MoneyQuestion(bankroll=1000)
SEEDS = 400


@pytest.fixture(scope="module")
def counted():
    return Conditions(rules=VEGAS, chart=chart(VEGAS).chart, penetration=0.75, counting=load_counting(HI_LO))


@pytest.fixture(scope="module")
def long_run():
    return simulate(VEGAS, 10**7, seed=SEEDS, count=HI_LO, bankroll=2400, hours=25, rounds_per_hour=80, risk=0.1)


def short_runs(game, rounds):
    job = CasinoJob(game)
    return [Summary(Setup(game), job.play(seed, 0, rounds), TRIP).result(seed) for seed in range(SEEDS)]


def assert_covers(intervals, value):
    # A true 95% falls in this range 99 times in 100.
    assert 0.92 <= np.mean([low <= value <= high for low, high in intervals]) <= 0.98


def test_the_interval_covers_the_exact_value_though_seven_boxes_share_a_dealer(counted):
    game = replace(counted, counting=None, penetration=0, boxes=7, side_bets=("pairs",))
    exact, runs = analyze(VEGAS, strategy=game.chart), short_runs(game, 2000)
    assert_covers([run.interval for run in runs], exact.player_ev)
    assert_covers([run.perfect_pairs.interval for run in runs], exact.perfect_pairs_ev)


def test_the_intervals_cover_a_long_runs_values_though_rounds_share_a_shoe(counted, long_run):
    def at_0(run):
        return next(each for each in run.counting.by_count if each.count == 0)

    runs = short_runs(counted, 6000)
    assert_covers([run.interval for run in runs], long_run.player_ev)
    margins = [(each.player_ev, 1.96 * each.standard_error) for each in map(at_0, runs)]
    assert_covers([(value - margin, value + margin) for value, margin in margins], at_0(long_run).player_ev)


@pytest.mark.parametrize(
    ("rounds", "error"), [(10**7, 0.0004), pytest.param(4 * 10**8, 0.00006, marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("preset", ["spanish-21", "pontoon"])
def test_the_chart_of_a_spanish_game_plays_as_well_as_the_exact_best(preset, rounds, error):
    run = simulate(preset, rounds, seed=1, penetration=0)
    assert abs(run.player_ev - analyze(load_rules(preset)).player_ev) < 4 * run.standard_error < 4 * error


def test_side_bets_on_spanish_decks_have_their_exact_values():
    rules = load_rules("pontoon", plus_three_pays="9/9/9/9/9")
    run, exact = simulate(rules, 2 * 10**7, seed=1, pairs=True, plus_three=True), analyze(rules)
    standard = analyze(rules.changed({"deck": "standard"}))
    for name in ("perfect_pairs", "plus_three"):
        won, error = getattr(run, name).value, getattr(run, name).standard_error
        assert abs(won - getattr(exact, f"{name}_ev")) < 4 * error < abs(won - getattr(standard, f"{name}_ev"))


def test_the_edge_is_the_exact_one_when_every_round_is_shuffled():
    rules = load_rules("casino", decks=1, blackjack_pays="6:5")
    own = chart(rules).chart
    run = simulate(rules, 10**7, seed=1, penetration=0, strategy=own)
    assert abs(run.player_ev - analyze(rules, strategy=own).player_ev) < 4 * run.standard_error < 0.0015
    results, times = np.array(list(run.outcomes.items())).T
    assert (times.sum(), run.shoes) == (10**7, 10**7)
    assert run.player_ev == pytest.approx(np.average(results, weights=times))
    assert run.standard_deviation == pytest.approx(math.sqrt(np.cov(results, fweights=times)))
    assert run.outcomes[1.2] / 10**7 == pytest.approx(0.0465, abs=0.0003)


def test_the_counting_figures_follow_from_the_table_by_count(long_run):
    counting, money = long_run.counting, long_run.money
    counts, shares, bets, edges = np.array(
        [(each.count, each.frequency, each.bet, each.player_ev) for each in counting.by_count]
    ).T
    assert shares.sum() == pytest.approx(1)
    assert not bets[counts <= -3].any()
    assert counting.rounds_played == sum(long_run.outcomes.values()) == round(10**7 * shares[bets > 0].sum())
    assert counting.average_bet == pytest.approx(shares @ bets / shares[bets > 0].sum())
    assert long_run.player_ev == pytest.approx((shares * bets) @ edges / (shares @ bets))
    assert money.win_per_hour.value == pytest.approx(80 * (shares * bets) @ edges)
    assert counting.flat_win_per_hour.value == pytest.approx(80 * 10 * shares @ edges)
    assert money.n0 == pytest.approx(80 * (money.deviation_per_hour / money.win_per_hour.value) ** 2)
    assert money.score * money.n0 == pytest.approx(10**6)
    assert money.risk_of_ruin == pytest.approx(0.1 ** (2400 / money.bankroll_needed))
    # Hi-Lo's well-known half of one percent for each point.
    assert np.polyfit(counts, edges, 1, w=np.sqrt(shares))[0] == pytest.approx(0.0055, abs=0.001)


def test_the_risk_of_ruin_is_that_of_real_trips_at_any_moment(counted, long_run):
    job = CasinoJob(counted)
    won = np.concatenate([job.play(seed, 0, PATH_ROUNDS).first_results for seed in range(80)])
    bankrolls = 2400 + won.reshape(-1, 25 * 80).cumsum(axis=1) * long_run.counting.flat_bet / 4
    at_any_moment, at_the_end = (bankrolls.min(axis=1) <= 0).mean(), (bankrolls[:, -1] <= 0).mean()
    risk, error = long_run.money.trip_risk_of_ruin, long_run.money.trip_risk_of_ruin_error
    assert risk == pytest.approx(at_any_moment, abs=0.02)
    assert risk > at_the_end + 0.04
    assert error == pytest.approx(math.sqrt(risk * (1 - risk) / 5000))


def test_the_risk_for_a_trip_is_what_trip_gives_and_too_long_a_trip_has_the_formulas():
    asked = {"bankroll": 100, "bet": 25, "seed": 1}
    money = simulate(VEGAS, 10**4, hours=0.2, **asked).money
    assert money.trip_risk_of_ruin == trip(VEGAS, rounds=20, trips=money.trips, **asked).broke
    endless = simulate(VEGAS, 10**6, hours=10**6, **asked).money
    assert (endless.trips, endless.trip_risk_of_ruin) == (0, pytest.approx(1))


def test_paths_are_the_runs_own_rounds():
    run = simulate(VEGAS, 4000, seed=3, count=HI_LO)
    assert sum(path[-1] for path in run.paths.gains) == pytest.approx(run.money.win_per_hour.value * 40)


def test_nothing_overflows_in_a_hundred_million_million_rounds_at_the_largest_bets(counted):
    rules = load_rules("vegas", blackjack_pays="9999:9998")
    game = replace(counted, rules=rules, boxes=7, counting=replace(counted.counting, bets={0: 101, 1: 10**7}))
    few = many = CasinoJob(game).play(1, 0, 10**4)
    for _ in range(34):
        many += many
    assert many.totals[STAKED] > 2**64 < abs(many.totals[WON])
    small, large = (Summary(Setup(game), tally, TRIP).result(1) for tally in (few, many))
    assert large.rounds == sum(large.outcomes.values()) == 10**4 * 2**34
    assert large.player_ev == small.player_ev
    assert large.standard_deviation == pytest.approx(small.standard_deviation, rel=0.001)
    assert large.standard_error * 2**17 == pytest.approx(small.standard_error, rel=0.001)


def test_a_seed_gives_one_result_on_any_number_of_workers():
    one, three = (simulate(VEGAS, 2 * 10**6, seed=5, penetration=0, workers=workers) for workers in (1, 3))
    assert one == three


def test_what_chart_returns_is_a_strategy():
    own, others = chart(load_rules("casino")), chart(load_rules("vegas"))
    usual = simulate("casino", 20_000, seed=1).outcomes
    assert simulate("casino", 20_000, seed=1, strategy=own).outcomes == usual
    assert simulate("casino", 20_000, seed=1, strategy=others).outcomes != usual
