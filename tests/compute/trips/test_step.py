import numpy as np
import pytest

from twentyone.compute.trips import step
from twentyone.compute.trips.terms import checked_terms


def bets(nets, bankroll=1000, **terms):
    """The bets, in chips, of a trip whose rounds win these many stakes."""
    terms = checked_terms(bankroll, 10, 100, **terms)
    chips, wanted, streak, made = np.array([terms.bankroll]), terms.bet, 0.0, []
    for won in nets:
        stake, _ = step.wager(terms, chips, wanted, 1.0)
        net = step.winnings(stake, won, 1)
        wanted, streak = step.next_bet(terms, stake, streak, net)
        chips, made = chips + net, [*made, stake[0] / 100]
    return made


@pytest.mark.parametrize(
    ("terms", "nets", "expected"),
    [
        ({}, [1, -1, 0, -2, 1], [10] * 5),
        ({"progression": "martingale"}, [-1, -2, 0, -0.5, 1.5, 1], [10, 20, 40, 40, 80, 10]),
        ({"progression": "martingale", "max_bet": 30}, [-1, -1, -1, 1, 1], [10, 20, 30, 30, 10]),
        ({"progression": "martingale", "bankroll": 60}, [-1, -1, -0.5, 1], [10, 20, 30, 15]),
        ({"progression": "paroli"}, [1, 0, 1, 1, 1, -1, 1, 1, 1, 1], [10, 20, 20, 40, 10, 20, 10, 20, 40, 10]),
        ({"progression": "paroli", "max_bet": 15}, [1, 1, 1, 1], [10, 15, 15, 10]),
    ],
)
def test_a_progression_moves_the_bet_that_was_really_made(terms, nets, expected):
    assert bets(nets, **terms) == expected


def test_short_chips_play_fewer_boxes_and_none_is_played_while_sitting_out():
    terms = checked_terms(100, 10, 100)
    stake, boxes = step.wager(terms, np.array([9000.0, 2500, 1000, 9000]), 2000.0, np.array([3.0, 3, 3, 0]))
    assert (stake.tolist(), boxes.tolist()) == ([2000, 1250, 1000, 2000], [3, 2, 1, 0])


def test_part_of_a_hundredth_goes_to_the_house():
    assert step.winnings(25.0, np.array([3, -1]), 2).tolist() == [37, -13]


def test_broke_comes_before_a_stop_loss_and_a_goal_before_the_clock():
    terms = checked_terms(100, 10, 50, goal=200, stop_loss=80)
    chips, elapsed = np.array([[999, 1], [1000, 1], [2001, 49], [2001, 50], [20000, 50], [-500, 50]], float).T
    expected = [step.BROKE, step.STOPPED, step.GOING_ON, step.TIME_UP, step.REACHED_GOAL, step.BROKE]
    assert step.ending(terms, chips, elapsed).tolist() == expected
