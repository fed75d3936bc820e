"""The page's trips and the odds page's swing, which draw their rounds from tables of outcomes."""

from collections import Counter
from functools import cache

import pytest

import twentyone
from twentyone.coach import jobs
from twentyone.coach.outcomes import Outcomes, Seat
from twentyone.compute.trips.terms import checked_terms
from twentyone.games import GAMES

STRIP = twentyone.load_rules("vegas", surrender=False, dealer_hits_soft_17=True)
PONTOON, BANLUCK, SINGAPORE = map(twentyone.load_rules, ("pontoon", "banluck", "singapore"))


@cache
def tables_of(rules, players):
    game = GAMES.of(rules)
    return jobs.outcomes(game.coach_for(rules, players), type(game.seating))


def seat_at(rules, players=1, **seating):
    return Seat(tables_of(rules, players), GAMES.of(rules).seating.changed(seating), players)


def assert_alike(table, dealt):
    dealt = Outcomes.of(dealt.items())
    mine, theirs = (Counter(dict(zip(*each, strict=True))) for each in (table, dealt))
    assert table.variance**0.5 == pytest.approx(dealt.variance**0.5, rel=0.008)
    assert max(abs(mine[gain] - theirs[gain]) for gain in mine | theirs) < 0.004


@pytest.mark.parametrize("rules", [STRIP, PONTOON], ids=["vegas", "pontoon"])
def test_blackjacks_tables_are_the_simulators_and_stake_no_chips_that_are_lacking(rules):
    ample, *short = tables_of(rules, 1)
    assert_alike(ample, twentyone.simulate(rules, 1_000_000, seed=1).outcomes)
    assert ample.mean == pytest.approx(twentyone.analyze(rules).player_ev, abs=1e-5)
    assert [table.gains[0] for table in short] == [-3, -2, -1]
    assert ample.mean > short[0].mean > short[1].mean > short[2].mean


@pytest.mark.parametrize("rules", [BANLUCK, SINGAPORE], ids=["banluck", "singapore"])
def test_ban_lucks_tables_are_the_simulators(rules):
    (player, banker), played = tables_of(rules, 3), twentyone.simulate(rules, 1_000_000, seed=1, players=3)
    assert_alike(player, played.outcomes)
    assert_alike(banker, played.bank_outcomes)
    assert banker.mean == pytest.approx(-3 * player.mean, abs=1e-3)


@pytest.mark.parametrize(
    ("rules", "terms", "seating"),
    [
        (STRIP, {"rounds": 280, "goal": 1000, "progression": "martingale"}, {}),
        (STRIP, {"bankroll": 50}, {}),
        (PONTOON, {"bankroll": 200}, {}),
        (BANLUCK, {"bankroll": 300}, {"bank_rounds": 3, "start_as": "any"}),
        (BANLUCK, {"goal": 900, "progression": "martingale"}, {"bank_rounds": 2, "start_as": "player"}),
        (SINGAPORE, {}, {"bank_rounds": 0, "start_as": "banker"}),
    ],
    ids=["martingale", "short", "pontoon", "round", "round martingale", "banker"],
)
def test_the_chances_are_within_about_a_point_of_the_simulators(rules, terms, seating):
    terms, players = {"bankroll": 500, "bet": 25, "rounds": 60} | terms, 3 if seating else 1
    table = {"players": players} | {name: each for name, each in seating.items() if each != "any"} if seating else {}
    played = twentyone.trip(rules, trips=100_000, seed=1, **terms, **table)
    drawn = jobs.trip(seat_at(rules, players, **seating), checked_terms(**terms))
    for name in ("broke", "reached_goal", "ahead"):
        assert drawn[name] == pytest.approx(getattr(played, name), abs=0.01), name
    assert drawn["staked"] / 100 == pytest.approx(played.staked, rel=0.02)


def test_the_dots_are_a_hundred_typical_evenings_and_the_lines_end_as_they_say():
    trip = jobs.trip(seat_at(STRIP), checked_terms(500, 25, 280, goal=1000))
    assert (trip["broke"], trip["reached_goal"]) == pytest.approx((0.34, 0.27), abs=0.012)
    dots = Counter(each["end"] for each in trip["ends"])
    shares = {"broke": trip["broke"], "goal": trip["reached_goal"], "up": trip["ahead"] - trip["reached_goal"]}
    assert {end: dots[end] / 100 for end in shares} == pytest.approx(shares, abs=0.01)
    assert all((each["end"] in ("up", "goal")) == (each["chips"] > 50_000) for each in trip["ends"])
    assert {each["end"] for each in trip["evenings"]} == {"broke", "down", "up", "goal"}
    assert all((each["path"][0], each["path"][-1]) == (50_000, each["chips"]) for each in trip["evenings"])


@pytest.mark.parametrize("progression", ["flat", "martingale", "paroli"])
def test_no_progression_beats_the_edge(progression):
    seat = seat_at(BANLUCK, 3)
    trip = jobs.trip(seat, checked_terms(500, 25, 50, progression=progression))
    assert trip["mean"] / trip["staked"] == pytest.approx(seat.tables[0].mean, rel=0.001)


def test_the_mean_counts_what_the_house_keeps_of_a_hundredth():
    trip = jobs.trip(seat_at(STRIP), checked_terms(500, 0.01, 1000))
    assert trip["mean"] == pytest.approx(trip["bands"][50][-1] - 50_000, abs=2)


def test_the_safe_amounts_go_broke_one_time_in_twenty():
    seat, terms = seat_at(BANLUCK, 3, bank_rounds=3, start_as="any"), checked_terms(200, 25, 40)
    safe = jobs.safe_amounts(seat, terms)
    for changed in (terms.with_bet(safe["bet"]), terms.with_bankroll(safe["bankroll"])):
        assert jobs.trip(seat, changed)["broke"] == pytest.approx(0.05, abs=0.015)


def test_the_swing_is_as_wide_as_the_rules_make_it_and_in_the_long_run_the_house_wins():
    seat = seat_at(STRIP)
    swing, usual = jobs.swing(seat), seat.tables[0]
    low, middle, high = (swing["bands"][share][100] / swing["stake"] for share in (5, 50, 95))
    # Nine tenths of a normal distribution span 3.29 standard deviations, and 100 rounds have ten times one round's.
    assert high - low == pytest.approx(32.9 * usual.variance**0.5, rel=0.06)
    assert middle == pytest.approx(100 * usual.mean, abs=1.5)
    ahead = [each["ahead"] for each in swing["outlook"]]
    assert ahead == sorted(ahead, reverse=True)
    assert ahead[0] > 0.4
    assert ahead[-1] < 0.05
