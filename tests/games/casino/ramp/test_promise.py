import math
from pathlib import Path

import numpy as np
import pytest

import twentyone
from twentyone.compute.runner import RunPlan
from twentyone.games.casino.counted_game import counted_game
from twentyone.games.casino.ramp.dealing import deal
from twentyone.games.casino.ramp.edges import Edges, Tactics

HI_LO = Path(__file__).parents[4] / "examples/illustrious-18.toml"
# A good game, so that few rounds measure its win well.
RULES, TABLE = twentyone.load_rules("vegas", decks=2), {"penetration": 0.85, "bankroll": 20_000}
LEAST, MOST = 10, 600


@pytest.fixture(scope="module")
def promised(tmp_path_factory):
    ramp = twentyone.ramp(RULES, HI_LO, min_bet=LEAST, max_bet=MOST, chip=5, rounds=5e7, seed=1, **TABLE)
    ramp.save(path := tmp_path_factory.mktemp("ramp") / "mine.toml")
    return ramp, twentyone.simulate(RULES, 5e7, seed=2, count=path, **TABLE)


def test_a_fresh_simulation_keeps_the_promise(promised):
    ramp, fresh = promised
    assert ramp.safe
    assert 0.049 < ramp.risk_of_ruin <= 0.05
    assert fresh.money.win_per_hour.value == pytest.approx(ramp.win_per_hour, rel=0.05)
    assert fresh.money.win_per_hour.standard_error == pytest.approx(ramp.win_per_hour_error, rel=0.05)
    assert fresh.money.deviation_per_hour == pytest.approx(ramp.deviation_per_hour, rel=0.005)
    for figure, error, found in (
        (ramp.risk_of_ruin, ramp.risk_of_ruin_error, fresh.money.risk_of_ruin),
        (ramp.score, ramp.score_error, fresh.money.score),
        (ramp.hours_needed, ramp.hours_needed_error, fresh.money.n0 / 100),
    ):
        assert abs(found - figure) < 3 * math.sqrt(2) * error < 0.15 * figure


def test_it_wins_nearly_the_most_that_any_bets_could_on_the_fresh_cards(promised):
    ramp, fresh = promised
    share, mean, variance = np.array([(at.frequency, at.player_ev, at.variance) for at in fresh.counting.by_count]).T
    # Bets of any size, fitted with hindsight to these very cards, at the same risk.
    bets = (np.geomspace(1e2, 1e6, 5000)[:, None] * mean / variance.clip(0.5)).clip(LEAST, MOST)
    wins, variances = bets @ (share * mean), bets**2 @ (share * variance)
    best = wins[-2 * ramp.bankroll * wins / variances <= math.log(fresh.money.risk_of_ruin)].max()
    assert 0.95 * best < fresh.money.win_per_hour.value / 100 < 1.001 * best


def test_the_figures_by_count_give_the_ramps_own_deviation_and_bound_its_error():
    game, deviations, errors = counted_game(RULES, "hi-lo", 0.75), [], []
    for seed in range(25):
        edges = Edges([deal(game, 0, False, RunPlan(rounds=50_000, seed=seed))])
        outlook = edges.under(Tactics((1,) * len(edges.counts), 0, 1))
        bets = np.select([np.array(edges.counts) >= 4, np.array(edges.counts) >= 2], [12, 4], 1)
        deviations.append(outlook.measured.walk(bets).deviation)
        errors.append(edges.deviation_error(outlook, bets))
    assert 0.8 < np.mean(errors) / np.std(deviations) < 3
    count = {"system": "hi-lo", "bets": {0: 1, 2: 4, 4: 12}}
    money = twentyone.simulate(RULES, 50_000, seed=seed, count=count, rounds_per_hour=1).money
    assert outlook.measured.walk(bets) == pytest.approx((money.win_per_hour.value, money.deviation_per_hour), rel=1e-4)
