"""A run's figures with other players, boxes by the count, side bets by the count, and changes of table."""

import json

import numpy as np
import pytest

from tests.support.command import run
from twentyone import analyze, load_rules, simulate

SPREADING = {"system": "hi-lo", "bets": {0: 10, 2: "2x50"}}
HOPPING = SPREADING | {"enter": 2, "leave": -1}


def test_other_players_use_up_the_shoe_and_leave_the_edge_of_a_fresh_one_alone():
    alone, crowded = (simulate("vegas", 10**6, seed=1, others=others) for others in (0, 6))
    # A hand takes about 2.7 cards, and the last round goes past the cut card.
    assert (alone.rounds / alone.shoes, crowded.rounds / crowded.shoes) == pytest.approx((44, 11.5), abs=0.6)
    fresh = simulate("vegas", 4 * 10**6, seed=1, others=3, penetration=0)
    assert abs(fresh.player_ev - analyze("vegas").player_ev) < 3 * fresh.standard_error


def test_two_boxes_covary_by_about_half_a_squared_bet():
    one, two = (simulate("vegas", 3 * 10**6, seed=1, boxes=boxes) for boxes in (1, 2))
    assert one.covariance is None
    assert two.covariance == pytest.approx(0.48, abs=0.01)
    together = (2 * two.standard_deviation) ** 2
    assert together == pytest.approx(2 * one.standard_deviation**2 + 2 * two.covariance, rel=0.005)


def test_the_money_follows_from_the_boxes_at_each_count():
    played = simulate("vegas", 10**6, seed=1, count=SPREADING)
    by_count = played.counting.by_count
    assert {(each.count >= 2, each.boxes, each.covariance is None) for each in by_count} == {(0, 1, 1), (1, 2, 0)}
    stakes = np.array([each.frequency * each.boxes * each.bet for each in by_count])
    won = stakes @ [each.player_ev for each in by_count]
    assert (played.money.win_per_hour.value, played.player_ev) == pytest.approx((100 * won, won / stakes.sum()))


def test_a_change_of_table_costs_its_minutes_and_watching_wins_nothing():
    free, slow = (simulate("vegas", 10**6, seed=1, count=HOPPING, hop_minutes=minutes) for minutes in (0, 12))
    dealing = 1 - slow.counting.hops_per_hour * 12 / 60
    assert 0.3 < dealing < 0.7
    assert slow.money.win_per_hour.value == pytest.approx(dealing * free.money.win_per_hour.value)
    assert slow.money.deviation_per_hour == pytest.approx(dealing**0.5 * free.money.deviation_per_hour)
    lowest, *_, highest = free.counting.by_count
    assert (lowest.count, highest.rounds_played) == (-1, highest.rounds)
    assert 0 < lowest.rounds_played < lowest.rounds / 4
    assert free.counting.rounds_played == sum(each.rounds_played for each in free.counting.by_count)
    short = simulate("vegas", 4000, seed=3, count=HOPPING, hop_minutes=0)
    assert sum(path[-1] for path in short.paths.gains) == pytest.approx(short.money.win_per_hour.value * 40)


def test_each_side_bet_has_an_edge_at_each_count():
    rules = load_rules("casino", plus_three_pays="9/9/9/9/9")
    played = simulate(rules, 2 * 10**7, seed=1, count=SPREADING, pairs=True, plus_three=True, penetration=0.9)
    by_count = played.counting.by_count
    for name in ("perfect_pairs", "plus_three"):
        edges, wagers = (
            [getattr(each, name).value for each in by_count],
            [each.rounds * each.boxes for each in by_count],
        )
        assert np.average(edges, weights=wagers) == pytest.approx(getattr(played, name).value)
    # A lopsided shoe has more pairs, whichever way it leans.
    at = {each.count: each.perfect_pairs for each in by_count}
    for lopsided in (range(-16, -10), range(10, 16)):
        assert np.mean([at[count].value for count in lopsided]) > at[0].value + 0.02
    assert at[0].standard_error == pytest.approx(played.perfect_pairs.standard_error * 2.2, rel=0.15)


def test_the_command_reports_the_table_and_refuses_boxes_beside_a_file_that_has_them(tmp_path):
    (path := tmp_path / "mine.toml").write_text('system = "hi-lo"\nleave = -1\n[bets]\n0 = 10\n2 = "2x50"\n')
    asked = ["simulate", "casino", "--count", path, "--rounds", "1e5", "--seed", 1]
    report = " ".join(run(*asked, "--others", 2, "--pairs").out.split())
    wanted = ("Up to 2 boxes, beside 2 other players", "2 × 50", "Covariance", "Changes of table", "side bet gains")
    assert [words for words in wanted if words not in report] == []
    assert json.loads(run(*asked, "--others", 5, "--json").out)["others"] == 5
    for flags, cause in ((["--boxes", 1], "leave --boxes out"), (["--others", 6], "no room for your 2")):
        done = run(*asked, *flags)
        assert (done.status, cause in " ".join(done.err.split())) == (2, True)
