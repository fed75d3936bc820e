"""The three ways to count an ace."""

import pickle

import pytest

from tests.support.rounds import banluck, gain
from twentyone import load_rules
from twentyone.core.errors import Refusal
from twentyone.games.banluck.engine.hand import ace_rule, counted
from twentyone.games.banluck.solver import api
from twentyone.games.banluck.solver.hands import hand_index
from twentyone.games.banluck.solver.policy import Casual
from twentyone.games.banluck.table import scoring
from twentyone.games.banluck.table.rules_card import rules_card
from twentyone.games.banluck.table.settings import BanLuckSettings

ACES = ("changing", "1-11", "1-10-11")


@pytest.mark.parametrize(
    ("hand", "first_ace"),
    [
        ((1, 5), (11, 11, 11)),
        ((1, 5, 5), (10, 11, 11)),
        ((1, 5, 6), (10, 1, 10)),
        ((1, 5, 7), (1, 1, 1)),
        ((1, 9, 1), (10, 11, 11)),
        ((1, 2, 3, 4), (1, 11, 11)),
        ((1, 2, 2, 3, 4), (1, 1, 10)),
    ],
)
def test_what_an_ace_counts(hand, first_ace):
    for aces, count in zip(ACES, first_ace, strict=True):
        assert counted(load_rules("banluck", aces=aces), hand) == [count, *hand[1:]]


@pytest.mark.parametrize(("dragons", "ace", "why"), [("showdown", 11, "ace_1-11"), ("lower-wins", 1, "ace_among_5")])
def test_five_cards_count_an_ace_low_where_the_lower_dragon_wins(dragons, ace, why):
    rules = load_rules("banluck", aces="1-11", dragons=dragons)
    assert (counted(rules, (1, 2, 2, 3, 3))[0], ace_rule(rules, 5).code) == (ace, f"hand.{why}")


@pytest.mark.parametrize("aces", ACES)
def test_two_aces_are_always_a_ban_ban(aces):
    assert gain(banluck("A T A 9", "continue", aces=aces)) == 3
    assert gain(banluck("T A 9 A", aces=aces)) == -1


@pytest.mark.parametrize(("aces", "escapes"), list(zip(ACES, (True, False, True), strict=True)))
def test_ace_five_escapes_only_where_an_ace_can_be_10_and_the_card_says_so(aces, escapes):
    assert ("escape" in banluck("A T 5 9", "continue", aces=aces).legal) == escapes
    lines = [
        str(line) for part in rules_card(load_rules("banluck", aces=aces), BanLuckSettings()) for line in part.lines
    ]
    assert any("A-5" in line for line in lines) == escapes
    assert sum("an ace is" in line.lower() for line in lines) == (3 if aces == "changing" else 1)


def test_real_cards_are_scored_by_the_tables_aces():
    rules = load_rules("banluck", aces="1-11", twenty_one_pays=2)
    scored = scoring.showdown(rules, {"player": "A 5 5", "banker": "T T"})
    assert (scored["times"], str(scored["reason"])) == (2, "Drawn 21 beats the banker's 20, for 2 times the stake")
    with pytest.raises(Refusal):
        scoring.showdown(rules, {"player": "A 5 5 2", "banker": "T T"})


def test_a_casual_bot_chases_a_dragon_that_cannot_bust_but_never_hits_21():
    bot = Casual(load_rules("banluck", aces="1-11"))
    assert (bot.player((1, 2, 3, 4)).mix, bot.player((1, 2, 3, 5)).mix) == ({"hit": 1}, {"stand": 1})


def test_a_policy_from_a_worker_plays_by_its_own_aces():
    rules = load_rules("banluck", aces="1-11")
    policy = pickle.loads(pickle.dumps(api.policy(rules)))
    assert policy.index is hand_index(rules)
    assert (set(policy.player((1, 5, 5)).ev), policy.player((1, 5, 6)).best) == ({"stand"}, "hit")
