from itertools import product

import numpy as np
import pytest

from twentyone.games.casino.ramp.dealing import Dealt
from twentyone.games.casino.ramp.edges import Edges, Moments, Tactics
from twentyone.games.casino.ramp.search import BetLimits, best_ramp, best_score

SHARES = np.array([0.72, 0.12, 0.07, 0.04, 0.03, 0.02])
GAME = Moments(SHARES * [-0.007, 0.003, 0.008, 0.013, 0.019, 0.032], SHARES * [1.3, 1.3, 1.32, 1.35, 1.4, 1.5])


@pytest.mark.parametrize("sit_out", [False, True])
@pytest.mark.parametrize(("least", "most"), [(1, 8), (3, 9)])
def test_no_ramp_at_all_wins_much_more_or_is_safer_when_none_is_safe(least, most, sit_out):
    allowed = [0] * sit_out + list(range(least, most + 1))
    ramps = np.array(list(product(allowed, repeat=len(SHARES))), float)
    wins = ramps @ GAME.first
    ramps, wins = ramps[wins > 0], wins[wins > 0]
    exponents = 2 * wins / (ramps**2 @ GAME.second - wins**2)
    outcomes = set()
    for bankroll in np.geomspace(30, 100_000, 40):
        found = best_ramp(GAME, GAME, BetLimits(least, most, sit_out, bankroll, 0.05))
        safe, walk = np.exp(-bankroll * exponents) <= 0.05, GAME.walk(found)
        assert set(found) <= set(allowed)
        if safe.any():
            assert walk.ruin(bankroll) <= 0.05
            assert walk.mean >= 0.97 * wins[safe].max()
        else:
            assert walk.ruin(bankroll) == pytest.approx(np.exp(-bankroll * exponents.max()))
        outcomes.add(safe.any())
    assert outcomes == {False, True}


def test_the_ramp_does_not_follow_the_noise_of_rare_counts():
    counts, random = np.arange(-20, 21), np.random.default_rng(1)
    rounds = (2e6 * np.exp(-abs(counts) / 1.6)).astype(int)
    means = 0.005 * (counts - 0.5) + random.normal(size=len(counts)) * np.sqrt(1.3 / rounds)
    by_count = np.pad([rounds, 0 * rounds, rounds * means, rounds * 1.3, rounds * 5], ((0, 0), (30, 30)))
    edges = Edges([Dealt(np.array(1), by_count, by_count[[0, 2]].T[None, None], np.zeros(1))])
    edges = edges.under(Tactics((1,) * len(edges.counts), 0, 0))
    limits = BetLimits(1, 10_000, True, 10_000, 0.05)
    assert min(np.diff(best_ramp(edges.measured, edges.measured, limits))) < 0
    assert min(np.diff(best_ramp(edges.smoothed, edges.measured, limits))) >= 0


@pytest.mark.parametrize("sit_out", [False, True])
def test_no_safe_ramp_is_better_proportioned_and_none_at_all_beats_the_games_score(sit_out):
    ramps = np.array(list(product([0] * sit_out + list(range(2, 10)), repeat=len(SHARES))), float)
    ramps = ramps[ramps @ GAME.first > 0]
    wins = ramps @ GAME.first
    variances = ramps**2 @ GAME.second - wins**2
    scores = 1e6 * wins**2 / variances
    assert scores.max() <= best_score(GAME, GAME, 9 / 2, sit_out) < 1.02 * scores.max()
    bound = []
    for bankroll in np.geomspace(100, 100_000, 60):
        if (safe := np.exp(-2 * bankroll * wins / variances) <= 0.05).any():
            walk = GAME.walk(best_ramp(GAME, GAME, BetLimits(2, 9, sit_out, bankroll, 0.05), "score"))
            assert walk.ruin(bankroll) <= 0.05
            assert 1e6 * (walk.mean / walk.deviation) ** 2 >= 0.99 * scores[safe].max()
            bound.append(scores[safe].max() < scores.max())
    assert not all(bound)
