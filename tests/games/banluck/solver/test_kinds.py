"""The table of hands is sound, and a new row in it needs no other code."""

import random

import pytest

from tests.support.rounds import banluck, gain
from twentyone.core.cards import parse_cards, values_of
from twentyone.games import GAMES
from twentyone.games.banluck.engine import rules as rules_module
from twentyone.games.banluck.engine.hand import classify, kind
from twentyone.games.banluck.engine.rules import KINDS, PLAIN, BanLuckRules, Kind, kinds_played
from twentyone.games.banluck.engine.settlement import settle_at_once, showdown
from twentyone.games.banluck.solver import api
from twentyone.games.banluck.solver.hands import hand_index
from twentyone.games.banluck.solver.payoffs import Payoffs
from twentyone.games.banluck.table.rules_card import rules_card
from twentyone.games.banluck.table.settings import BanLuckSettings

EVERY_KIND = GAMES.rules("singapore", {"twenty_one_pays": 2})


@pytest.mark.parametrize("row", [row for row in KINDS if row.example], ids=lambda row: row.name)
def test_an_example_is_of_its_kind(row):
    assert kind(EVERY_KIND, values_of(parse_cards(row.example))) is row


def test_every_kind_can_be_held():
    assert {kind(EVERY_KIND, hand) for hand in hand_index(EVERY_KIND).hands} == set(KINDS)


def test_no_hand_that_may_still_draw_is_settled_at_once():
    assert not [
        hand for hand in hand_index(EVERY_KIND).hands[: hand_index(EVERY_KIND).live] if settle_at_once(EVERY_KIND, hand)
    ]


def test_a_row_cannot_tell_the_order_of_the_cards():
    rising = Kind("rising", "", lambda values, _: list(values) == [6, 7, 8])
    assert {classify((rising, PLAIN), EVERY_KIND.ace_values, hand)[0] for hand in ([6, 7, 8], [8, 6, 7])} == {rising}


@pytest.mark.parametrize("preset", BanLuckRules.PRESETS)
def test_every_hand_settles_as_the_solvers_example_of_its_group(preset):
    """Settlement that looks at more of a hand than its kind and total fails here."""
    rules, rng = GAMES.rules(preset, {}), random.Random(0)
    hands, groups = hand_index(rules).hands, Payoffs(rules).group.tolist()
    examples = {group: hands[groups.index(group)] for group in set(groups)}

    def results(hand, other):
        at_once = settle_at_once(rules, hand)
        return at_once and at_once.stakes, showdown(rules, hand, other).stakes, showdown(rules, other, hand).stakes

    others = list(examples.values())
    for hand, group in zip(hands, groups, strict=True):
        other = rng.choice(others)
        assert results(rng.sample(hand, len(hand)), other) == results(examples[group], other), (hand, other)


def test_a_new_row_is_paid_listed_and_solved(monkeypatch):
    # No other test has these rules, so no cache carries the new row in or out.
    options = {"ban_ban_pays": 19, "banker_ban_ban_takes": 17}
    run = Kind("run", "6-7-8", lambda values, _: sorted(values) == [6, 7, 8], tuple(options), "6S 7S 8S")
    place, rules = KINDS.index(PLAIN), GAMES.rules("banluck", options)
    monkeypatch.setattr(rules_module, "KINDS", (*KINDS[:place], run, *KINDS[place:]))
    assert run in kinds_played(rules)

    assert gain(banluck("6 T 7 6 8 5", "continue, hit, stand, hit", **options)) == 19
    assert "6S 7S 8S" in [special.cards for special in rules_card(rules, BanLuckSettings())[1].specials]
    solved = api.analyze(rules)
    assert solved.player_odds["run"] > 0.001 < solved.banker_odds["run"]
    # A 15 is best escaped, but this one draws to 6-7-8 about one time in 13, for 19 stakes.
    assert (api.advise(rules, "7 8").best, api.advise(rules, "9 6").best) == ("hit", "escape")
