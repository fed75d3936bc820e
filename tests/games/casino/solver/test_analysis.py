import json

import pytest

import twentyone
from tests.games.casino.solver.engine_tree import all_but
from twentyone import InputError, load_rules
from twentyone.core.cards import ranks_of
from twentyone.games.casino.solver import api
from twentyone.games.casino.solver.passes import UNCOMPILED
from twentyone.games.casino.solver.shoe import shoe_of, without
from twentyone.games.casino.solver.up_card import UpCardSolver

CASINO = load_rules("casino")


def test_the_dealers_odds_on_a_shoe_that_can_be_reckoned_by_hand():
    odds = api.analyze(CASINO, remove=all_but("7 " + "T " * 15, 6)).dealer_odds
    assert {up: {end: chance for end, chance in ends.items() if chance > 1e-12} for up, ends in odds.items()} == {
        "7": pytest.approx({"17": 1}),
        "T": pytest.approx({"17": 1 / 15, "20": 14 / 15}),
        "any": pytest.approx({"17": 2 / 16, "20": 14 / 16}),
    }


def test_insurance_follows_the_tens_and_needs_an_ace():
    assert api.analyze(CASINO, remove="K Q 5").insurance_ev == pytest.approx(3 * 94 / 308 - 1)
    assert api.analyze(CASINO, remove="A " * 24).insurance_ev is None


def test_perfect_pairs_need_suits_and_enough_decks():
    # The six kings of spades make 30 perfect pairs, 2 * 6 * 6 coloured and 2 * 6 * 12 mixed.
    returned = (1 + api.analyze(CASINO).perfect_pairs_ev) * 312 * 311 - (30 * 26 + 72 * 14 + 144 * 7)
    assert api.analyze(CASINO, remove="KS " * 6).perfect_pairs_ev == pytest.approx(returned / (306 * 305) - 1)
    assert api.analyze(CASINO, remove="KS 5").perfect_pairs_ev is None
    assert api.analyze(load_rules("casino", decks=3)).perfect_pairs_ev is None


def test_each_house_rule_is_worth_what_putting_it_back_loses():
    rules = load_rules("casino", decks=4, double_after_split=False, partial_double=False)
    worths = {rule.option: rule.worth for rule in api.analyze(rules, rule_values=True).rule_values}
    # Differences of the figures in figures.jsonl.
    assert worths == pytest.approx({"decks": 0.0005313245, "double_after_split": -0.001307206, "partial_double": 0})


def test_what_cannot_be_dealt_has_no_figure():
    rules = load_rules("casino", decks=8, max_hands=1)
    analysis = api.analyze(rules, remove=all_but("T " * 5, 8), effects=True, rule_values=True)
    assert analysis.player_ev == 0
    assert set(analysis.effects_of_removal.values()) == {None}
    assert [rule.worth for rule in analysis.rule_values] == [None, None]
    json.dumps(analysis.to_json(), allow_nan=False)


@pytest.mark.parametrize("cards", ["", "T", "T T T", "A 2 3 4 5 6 7 8 9 T 8", "A " * 24 + "2 " * 20])
@pytest.mark.parametrize("ask", [api.analyze, api.chart])
def test_a_shoe_that_can_run_out_is_refused(ask, cards):
    with pytest.raises(InputError, match=r"too short.*remove fewer"):
        ask(CASINO, remove=all_but(cards, 6))


def test_a_shoe_that_is_only_just_long_enough_is_analysed():
    rules, cards = load_rules("vegas", hole_card=False), "A A 2 2 3 3 5 5 5 6 7 7 7 8 8 8 9"
    assert api.analyze(rules, remove=all_but(cards + " 9 T", 6)).dealer_odds["T"]["blackjack"] == pytest.approx(2 / 18)
    with pytest.raises(InputError, match="too short"):
        api.analyze(rules, remove=all_but(cards, 6))


@pytest.mark.parametrize("asked", [{"hand": {"T", "6"}, "up": "9"}, {"hand": "T 6", "up": 9.5}])
def test_cards_of_another_type_are_refused_in_words(asked):
    with pytest.raises(InputError, match="takes cards as text"):
        twentyone.advise("casino", **asked)


def test_advice_needs_only_the_cards_for_its_own_hand():
    advice = api.advise(CASINO, "T 6", up="T", remove=all_but("T 6 T 5 T T", 6))
    assert advice.ev == pytest.approx({"stand": -1 / 3, "hit": -1 / 3})
    with pytest.raises(InputError, match="too short: 1 card is left"):
        api.advise(CASINO, "T 6", up="T", remove=all_but("T 6 T 5", 6))


def test_there_is_no_advice_when_the_hole_card_must_be_a_ten():
    with pytest.raises(InputError, match="gives the dealer Blackjack"):
        api.advise(load_rules("vegas"), "9 7", up="A", remove=all_but("9 7 A T T T T", 6))


def test_advice_follows_the_options_of_real_tables():
    plus, macau = load_rules("blackjack-plus"), load_rules("macau")
    blackjack = api.advise(plus, "A T", up="A")
    assert (blackjack.ev, blackjack.insurance_ev) == ({"stand": 1.5}, None)
    assert api.advise(plus, "2 2 3 3 4", up="T").sentence == "Stand: a hand of 5 cards is paid at once."
    assert api.advise(plus, "2 3 6", up="6").best == "double"
    with pytest.raises(InputError, match="charlie=5"):
        api.advise(plus, "2 2 3 3 4 4", up="T")
    assert api.advise(macau, "T 6", up="T").ev["surrender"] == -0.5
    assert "surrender" not in api.advise(macau, "T 6", up="A").ev
    assert api.advise(CASINO.changed({"player_minimum": 12}), "2 3", up="6").sentence.startswith("Hit: a hand may not")


def test_advice_on_one_hand_agrees_with_solving_them_all():
    rules, hands = load_rules("vegas"), [(10, 6), (10, 10), (8, 8), (4, 2, 10)]
    solved = UpCardSolver(rules, without(shoe_of(rules), 5, 5), 10, UNCOMPILED).after_peek()
    together = [solved.values(hand) for hand in hands]
    assert together == [api.advise(rules, ranks_of(hand), up="T", remove="5 5").ev for hand in hands]
