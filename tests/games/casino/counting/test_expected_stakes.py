"""The weights of a decision, held to shuffled shoes that are bet on by the plan's own rules."""

from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from twentyone import load_rules
from twentyone.games.casino.counting.averaging import BET, FLAT, Averaging
from twentyone.games.casino.counting.files import read_counting
from twentyone.games.casino.counting.richness import COUNTS

RULES, SIZE, DEEPEST = load_rules("vegas", decks=2), 104, 65
BETS = {0: 10, 2: 20, 4: "2x40"}


def dealt_out(counting, others):
    """The average stake; and by the count once the others have played, the share of rounds and of stakes."""
    rng, rounds, stakes = np.random.default_rng(1), np.zeros(len(COUNTS)), np.zeros(len(COUNTS))
    tags = np.array([0, *counting.tags], int)
    betting = cache(lambda running, seen, aces: counting.betting_count(RULES, Fraction(running), SIZE - seen, 8 - aces))
    playing = cache(lambda running, seen: counting.converted(RULES, Fraction(running), SIZE - seen))
    leaves = cache(lambda count, entered: counting.leaves(RULES, count, entered))
    for shoe in rng.permuted(np.tile(np.repeat([*range(1, 11), 10, 10, 10], 8), (5000, 1)), axis=1):
        running, aces = ([0, *each.cumsum().tolist()] for each in (tags[shoe], shoe == 1))
        seen, entered, left = 0, False, False
        for hands in rng.choice([2, 3, 4, 5], (20, others + 2), p=[0.5, 0.33, 0.14, 0.03]).tolist():
            if seen > DEEPEST:
                break
            count, later = betting(running[seen], seen, aces[seen]), seen + sum(hands[2:])
            entered |= counting.enters(count)
            left |= leaves(count, entered)
            place = playing(running[later], later) - COUNTS[0]
            rounds[place] += 1
            stakes[place] += counting.stake(count) * (entered and not left)
            seen += sum(hands)
    return stakes.sum() / rounds.sum(), rounds / rounds.sum(), stakes / stakes.sum()


@pytest.mark.parametrize(
    ("plan", "others"),
    [
        ({"system": "hi-lo"}, 5),
        ({"system": "hi-opt-i", "side_count": "ace"}, 0),
        ({"system": "hi-lo", "enter": 2, "leave": -1}, 0),
        ({"system": "hi-opt-ii", "side_count": "ace", "enter": 3, "leave": 1}, 2),
    ],
)
def test_rounds_and_stakes_come_at_each_count_as_in_shuffled_shoes(plan, others):
    counting = read_counting({**plan, "bets": BETS}).counting
    stake, rounds, stakes = dealt_out(counting, others)
    averaging = Averaging(counting, RULES, DEEPEST / SIZE, others)
    chances = averaging.weights(())[:, :, -1].cumsum(axis=1)
    assert averaging.average_stake == pytest.approx(stake, rel=0.08)
    assert chances[FLAT] == pytest.approx(rounds.cumsum(), abs=0.02)
    assert chances[BET] == pytest.approx(stakes.cumsum(), abs=0.03)
