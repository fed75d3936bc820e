"""The analyzer against a walk of the real engine's game tree, on small shoes."""

import math
import random
from functools import cache

import pytest

from tests.games.casino.solver.engine_tree import RanOut, all_but, by, in_spades, random_play, random_rules, walk
from twentyone import load_rules
from twentyone.core.cards import VALUES, parse_cards, rank_of, ranks_of
from twentyone.games.casino.charts.chart import Chart, Row
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.solver import api, escapes
from twentyone.games.casino.solver.passes import UNCOMPILED
from twentyone.games.casino.solver.shoe import can_run_out, shoe_of
from twentyone.games.casino.solver.up_card import UpCardSolver

SHOES = [
    (1, "A A 3 6 7 9 T T T T"),
    (1, "A 2 5 6 6 T T T T"),
    (2, "A 5 5 5 T T T T T T"),
    (2, "A A 6 6 T T T T T T T"),
    (2, "3 3 5 5 T T T T T T"),
    (3, "A A A 9 9 9 9 T T T T T T T"),
    (3, "5 5 5 7 7 7 7 T T T T T T"),
    (3, "A A A A 4 T T T T T T T T T T"),
    (4, "A A A A A A A T T T T T T T T T T T T T"),
    (4, "8 8 8 8 8 8 8 T T T T T T T T T"),
    (1, "A A A A 2 2 3 6 T T T T"),
    (2, "A A A A A 2 2 T T T T T T T"),
]
SHOES = [(max_hands, in_spades(cards)) for max_hands, cards in SHOES]


@pytest.fixture(autouse=True)
def no_shoes_merged(monkeypatch):
    """With this, the one approximate figure is exact too. test_escapes.py holds the approximation to its bound."""
    monkeypatch.setattr(escapes, "_CURVATURE", math.inf)


def exactly(value):
    return pytest.approx(value, abs=1e-12, rel=0)


def spread(cards):
    return in_spades(" ".join(cards))


def removal(rules, cards):
    return all_but(cards, rules.decks, rules.deck_cards)


@pytest.mark.parametrize(
    "seed", [*range(len(SHOES)), *(pytest.param(n, marks=pytest.mark.slow) for n in range(len(SHOES), 3 * len(SHOES)))]
)
def test_any_fixed_play_under_any_options(seed):
    max_hands, cards = SHOES[seed % len(SHOES)]
    rules, play = random_rules(seed, max_hands=max_hands), random_play(seed)
    assert api.value_of(rules, play, remove=removal(rules, cards)) == exactly(walk(rules, cards, play))


@pytest.mark.parametrize(
    "dealer",
    [
        {"hole_card": True},
        {"dealer_blackjack_takes": "all"},
        {"dealer_blackjack_takes": "original"},
        {"dealer_blackjack_takes": "original", "twenty_one_wins": True},
        {"dealer_blackjack_takes": "busted-plus-one"},
        {"dealer_blackjack_takes": "original-and-busted"},
    ],
)
@pytest.mark.parametrize("cards", [spread("AAAAAAA" + "T" * 13), spread("A5555555" + "T" * 11)])
def test_splitting_to_four_hands_doubling_and_busting_against_a_blackjack(dealer, cards):
    options = {"hole_card": False, "max_hands": 4, "resplit_aces": True, "double_after_split": True, **dealer}
    rules = CasinoRules(decks=8, double_on="any", **options)

    def play(values, up, split, legal, suiting):
        wishes = ("stand",) if values == (10, 10) else ("split", "double", "stand")
        return next(verb for verb in wishes if verb in legal)

    assert api.value_of(rules, play, remove=removal(rules, cards)) == exactly(walk(rules, cards, play))


@pytest.mark.parametrize("seed", range(8))
def test_no_play_beats_best_play_without_splits(seed):
    # With a hole card, the walk's choices would see it.
    rules, cards = random_rules(seed, max_hands=1, hole_card=False), SHOES[(0, 1, 10)[seed % 3]][1]
    assert api.analyze(rules, remove=removal(rules, cards)).player_ev == exactly(walk(rules, cards))


@pytest.mark.parametrize("seed", [3, 5, 6, 9, 11])
def test_following_the_advice_gains_what_the_analysis_says(seed):
    max_hands, cards = SHOES[seed]
    rules = random_rules(seed, max_hands=max_hands)
    remove = removal(rules, cards)

    @cache
    def play(values, up, split, legal, suiting):
        if split and "split" in legal:
            return "split"
        if "rescue" in legal:
            solver = UpCardSolver(rules, shoe_of(rules, parse_cards(remove)), up, UNCOMPILED, only=values)
            return next(iter(solver.after_peek().doubled_values(values)))
        advice = api.advise(rules, in_spades(ranks_of(values)), up=rank_of(up), remove=remove)
        return next(verb for verb in advice.ev if verb in legal)

    assert api.analyze(rules, remove=remove).player_ev == exactly(walk(rules, cards, play))


def test_a_shoe_is_too_short_just_when_the_engine_can_run_out():
    verdicts = []
    for seed in range(60):
        chance = random.Random(seed)
        rules = random_rules(seed, max_hands=chance.choice((1, 1, 2, 2, 3)))
        ranks = [*chance.sample("A3456789", 2), "T", "T", "T"]
        cards = spread(chance.choices(ranks, k=3 * rules.max_hands + chance.randint(0, 3)))
        try:
            walk(rules, cards)
            verdicts.append(False)
        except RanOut:
            verdicts.append(True)
        assert can_run_out(rules, shoe_of(rules, parse_cards(removal(rules, cards)))) == verdicts[-1], (rules, cards)
    assert 10 < sum(verdicts) < 50


TRIOS = "A 6S 7S 7H 8S 8H T T T T T T"


@pytest.mark.parametrize(
    ("preset", "options", "cards"),
    [
        ("spanish-21", {"max_hands": 1}, "A 6S 6H 7H 7H 7S 8H T T T"),
        ("spanish-21", {"max_hands": 2}, TRIOS),
        ("spanish-21", {"max_hands": 3}, "7S 7S 7S 7H 7H 7H T T T T T T T T"),
        ("spanish-21", {"max_hands": 2}, "A A A A 5 5 T T T T T T T T"),
        ("spanish-21", {"max_hands": 1}, "A A 2 2 2 4 4 T T T T"),
        ("pontoon", {"max_hands": 2, "dealer_blackjack_takes": "original-and-busted"}, TRIOS),
        ("pontoon", {"max_hands": 1}, "A A A 2 4 6 T T T T"),
        ("pontoon", {"max_hands": 2}, "A A A 4 4 6 T T T T T T T"),
        ("pontoon", {}, "A A 5 5 5 5 T T T T T T T T T"),
        ("pontoon", {"max_hands": 2, "dealer_blackjack_takes": "original"}, "A 3 3 7S 7S 7S T T T T T T T"),
    ],
)
def test_suits_bonuses_and_rescues_under_any_fixed_play(preset, options, cards):
    rules, play = load_rules(preset, **options), random_play(cards)
    assert api.value_of(rules, play, remove=removal(rules, cards)) == exactly(walk(rules, cards, play))


def test_moves_by_suit_keep_a_split_within_the_bound_where_it_is_approximate():
    rules, cards, play = load_rules("pontoon", max_hands=2), TRIOS, random_play(0)
    value = api.value_of(rules, play, remove=removal(rules, cards))
    assert value == pytest.approx(walk(rules, cards, play), abs=escapes.ERROR_BOUND)


@pytest.mark.parametrize("cards", ["6H 7H 7H 8H 9 T T T T", "A A A 2 4 6 T T T T", "A 3 5 6 6 9 T T T T"])
def test_no_play_beats_best_play_at_pontoon(cards):
    rules = load_rules("pontoon", max_hands=1)
    assert api.analyze(rules, remove=removal(rules, cards)).player_ev == exactly(walk(rules, cards))


@pytest.mark.parametrize("preset", ["spanish-21", "pontoon"])
def test_the_engine_agrees_with_a_chart_that_goes_by_suits_and_rescues(preset):
    rules, cards = load_rules(preset, max_hands=2), "5 6S 6H 7S 8S T T T T T T"
    chart = api.chart(load_rules("pontoon", max_hands=1)).chart
    splits = {(Row("pair", value), up): "P" for value in (6, 7, 8) for up in VALUES}
    chart = Chart({**chart.cells, **splits})
    value = api.analyze(rules, strategy=chart, remove=removal(rules, cards)).player_ev
    assert value == exactly(walk(rules, cards, by(chart, rules)))
