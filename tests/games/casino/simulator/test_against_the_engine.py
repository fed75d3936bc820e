"""The kernel that every run uses plays some shoes. The engine and the referee get the same cards, and must agree."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numba
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.casino.simulator.engine_table import Table, compare
from tests.support.strategies import random_rules
from twentyone import InputError, load_rules
from twentyone.compute.compiling import int64
from twentyone.compute.lanes import EVERY_LANE, LANES
from twentyone.compute.shuffle import new_scratch
from twentyone.core.cards import DECK, Card
from twentyone.games.casino.charts.chart import BONUS_ROWS, CODES, DOUBLED_ROWS, PLAY_CODES, ROWS, Chart
from twentyone.games.casino.counting.systems import CONVERSIONS, DECKS_LEFT, SYSTEMS, Counting, Play
from twentyone.games.casino.engine.payouts import SUITINGS
from twentyone.games.casino.engine.side_bets import SIDE_BETS
from twentyone.games.casino.simulator.count_tables import COUNTS
from twentyone.games.casino.simulator.kernel import layout
from twentyone.games.casino.simulator.kernel.rounds import play_round
from twentyone.games.casino.simulator.kernel.shoes import read_count, start_shoes
from twentyone.games.casino.simulator.tables import Conditions, OutcomeCodes, build_tables
from twentyone.games.casino.wording import UP_CARDS


def chart_by(code):
    return Chart({(row, up): code(row, up) for row in ROWS for up in UP_CARDS})


def random_chart(rng):
    for_totals = [code for code in PLAY_CODES if "split" not in CODES[code]]
    for_pairs = [*PLAY_CODES, *"PPPPPP"]
    return chart_by(lambda row, _: rng.choice(for_pairs if row.kind == "pair" else for_totals))


def with_bonuses_and_rescues(chart, rng):
    codes = dict.fromkeys(BONUS_ROWS, ("H", "H", "H", "S", "Dh")) | dict.fromkeys(DOUBLED_ROWS, "SF")
    return Chart({**chart.cells, **{(row, up): rng.choice(codes[row]) for row in codes for up in UP_CARDS}})


def with_longer_rows(chart, rng, most_cards):
    """Mostly hitting, so that long hands come."""
    rows = [row._replace(cards=cards) for row in ROWS if row.kind != "pair" for cards in range(3, most_cards + 1)]
    codes = ["H", "H", "H", "S", "Dh", "Ds"]
    return Chart({**chart.cells, **{(row, up): rng.choice(codes) for row in rows for up in UP_CARDS}})


def random_counting(rng):
    verbs = ["hit", "stand", "double", "split", "surrender"]
    plays = [
        Play(rng.choice(ROWS), rng.choice(UP_CARDS), rng.choice(verbs), rng.randint(-3, 3), rng.random() < 0.5)
        for _ in range(rng.choice([0, 300, 300]))
    ]
    return Counting(
        name="any",
        tags=tuple(map(Fraction, rng.choice(list(SYSTEMS.values())).tags)),
        conversion=rng.choice(CONVERSIONS),
        decks_left=DECKS_LEFT[sum(play.below for play in plays) % 2],
        start=rng.choice([None, Fraction(0), Fraction(-3, 4)]),
        bets={-2: 0, -1: 150, 2: 400, 5: 1000},
        insurance=rng.choice([None, -2, 0, 1]),
        plays=tuple(plays),
    )


def at_a_real_table(game, rng):
    """With other players and, for a counter, boxes by the count, a side count, and counts to enter and leave at."""
    if not game.counting:
        return replace(game, others=rng.randint(0, 7 - game.boxes))
    fresh = game.counting.fresh_count(game.rules)
    enter, leave = rng.choice([(None, None), (2, None), (None, 0), (None, -2), (1, -1), (2, 1)])
    counting = replace(
        game.counting,
        boxes=rng.choice([{}, {2: 2}, {-1: 2, 5: 4}]),
        side_count=rng.choice([None, "ace"]),
        enter=None if enter is None else min(fresh + enter, COUNTS[-1]),
        leave=None if leave is None else min(max(fresh + leave, COUNTS[0]), COUNTS[-1]),
    )
    return replace(game, boxes=1, others=rng.randint(0, 3), counting=counting)


def loaded(rules, ranks, suits="SHDC"):
    """A shoe of the right size with only these ranks and suits, which makes rare hands common."""
    ranks = ranks.replace("T", "K") if rules.deck == "spanish" else ranks
    shoe = enumerate(rules.deck_cards * rules.decks)
    return [Card(ranks[place % len(ranks)], suits["SHDC".index(card.suit) % len(suits)]) for place, card in shoe]


@pytest.mark.parametrize("examples", [25, pytest.param(100, marks=pytest.mark.slow)])
def test_under_random_options_every_round_agrees(examples):
    settings(max_examples=examples)(given(random_rules("casino"), st.integers(0, 2**32))(compare_any_game))()


def compare_any_game(rules, seed):
    rng = random.Random(seed)
    game = Conditions(
        rules=rules,
        chart=with_longer_rows(random_chart(rng), rng, rng.choice([2, 2, 3, 5, 7])),
        penetration=rng.choice([0, 0.25, 0.75, 0.95, 1]),
        boxes=rng.choice([1, 1, 1, 2, 3, 5, 7]),
        side_bets=tuple(name for name, bet in SIDE_BETS.items() if bet.odds(rules) and rng.random() < 0.6),
        counting=random_counting(rng) if rng.random() < 0.5 else None,
    )
    ranks = rng.choice(["A23456789TJQK", "A23456789TJQK", "AAT8", "A2T", "AT56", "8T3", "A23", "A234T", "678", "A678T"])
    if rng.random() < 0.7:
        game = replace(game, chart=with_bonuses_and_rescues(game.chart, rng))
    compare(at_a_real_table(game, rng) if rng.random() < 0.5 else game, loaded(rules, ranks), seed, most_hands=70)


@pytest.mark.parametrize(
    ("preset", "system", "decks_left"), [("vegas", "hi-opt-ii", "half"), ("pontoon", "zen", "exact")]
)
def test_a_counter_who_watches_spreads_to_more_boxes_and_leaves_agrees(preset, system, decks_left):
    rules, rng = load_rules(preset, decks=2, plus_three_pays="9/9/9/9/9"), random.Random(5)
    tags = tuple(map(Fraction, SYSTEMS[system].tags))
    counting = replace(random_counting(rng), tags=tags, conversion="round", decks_left=decks_left, start=None)
    fresh = counting.fresh_count(rules)
    bets = {fresh: 100, fresh + 3: 200, fresh + 6: 300}
    boxes = {fresh + 3: 2, fresh + 6: 3}
    counting = replace(
        counting, bets=bets, boxes=boxes, side_count="ace", enter=fresh + 2, leave=fresh - 3, insurance=fresh
    )
    game = Conditions(
        rules=rules, chart=random_chart(rng), penetration=0.8, others=2, side_bets=("plus_three",), counting=counting
    )
    met = compare(game, rules.deck_cards * 2, 1, most_hands=600)
    assert [what for what in ("watched", "more boxes", "left", "index play", "split") if not met[what]] == []


@numba.njit
def play_one_round_short_of_chips(tables, scratch):
    start_shoes(tables, scratch)
    play_round(tables, scratch, int64(0), read_count(tables, scratch, int64(0), int64(EVERY_LANE)), int64(EVERY_LANE))


@pytest.mark.parametrize(("preset", "ranks"), [("vegas", "AA85T"), ("spanish-21", "A2678")])
def test_nobody_doubles_splits_or_insures_with_chips_that_they_lack(preset, ranks):
    rules, rng, met = load_rules(preset), random.Random(5), Counter()
    counting = replace(random_counting(rng), insurance=-50)
    game = Conditions(rules=rules, chart=random_chart(rng), penetration=0, others=1, counting=counting, limited=True)
    tables, payouts = build_tables(game), OutcomeCodes(game).payouts()
    for seed in range(6):
        scratch = new_scratch(layout.SCRATCH, bytes(map(DECK.index, loaded(rules, ranks))), seed, 0)
        scratch.spare[:] = spares = np.arange(LANES) % 6
        play_one_round_short_of_chips(tables, scratch)
        for lane in range(LANES):
            table = Table(game, [DECK[card] for card in scratch.cards[lane::LANES].tolist()], refereed=False)
            table.spare = spares[lane]
            assert payouts[scratch.outcomes[0, lane]] == table.play_round()[1]
            met += table.met
    assert [what for what in ("cannot add", "cannot insure", "double", "split", "insure") if not met[what]] == []


@pytest.mark.parametrize("hole_card", [False, True])
@pytest.mark.parametrize("takes", ["all", "original", "busted-plus-one", "original-and-busted"])
def test_resplits_doubles_and_insurance_agree_where_the_dealer_often_has_blackjack(hole_card, takes):
    rules = load_rules("vegas", decks=2, hole_card=hole_card, dealer_blackjack_takes=takes, resplit_aces=True)
    counting = Counting(
        start=None,
        bets={0: 100},
        plays=(),
        name="any",
        tags=tuple(map(Fraction, SYSTEMS["halves"].tags)),
        conversion="floor",
        insurance=-40,
    )
    game = Conditions(rules=rules, chart=random_chart(random.Random(5)), penetration=0.5, boxes=2, counting=counting)
    met = compare(game, loaded(rules, "AT5"), 1, most_hands=200)
    assert all(met[what] for what in ("four hands", "double", "surrender", "insure"))


EVERYTHING = {
    "max_hands": 4,
    "resplit_aces": True,
    "hit_split_aces": True,
    "double_after_split": False,
    "player_minimum": 12,
    "surrender": True,
    "early_surrender": True,
    "surrender_against_ace": False,
    "pairs_pay": "1000/10/5",
    "plus_three_pays": "1000/40/30/10/5",
}


@pytest.mark.parametrize(
    ("options", "ranks", "expected"),
    [
        ({"charlie": 7}, "AA23", "charlie twenty_one suited_trips straight_flush"),
        ({"charlie": 5, "double_after_split": True}, "A2346T", "charlie dealer_22 double"),
        ({"dealer_blackjack_takes": "original"}, "ATT5", "original_only twenty_one insure early_surrender"),
        ({"dealer_blackjack_takes": "busted-plus-one"}, "AT6", "busted_plus_one bust twenty_one"),
        ({"hole_card": True}, "AT4", "dealer_blackjack blackjack insure"),
    ],
)
def test_the_rules_with_the_most_states_agree(options, ranks, expected):
    rules, rng = load_rules("blackjack-plus", **EVERYTHING | options), random.Random(3)
    game = Conditions(
        rules=rules,
        chart=with_longer_rows(random_chart(rng), rng, 7),
        penetration=0.5,
        boxes=3,
        side_bets=tuple(SIDE_BETS),
        counting=replace(random_counting(rng), insurance=-40, plays=()),
    )
    met = compare(game, loaded(rules, ranks), 1, most_hands=400)
    assert [what for what in expected.split() if not met[what]] == []


BY_SUIT = [suiting + after for suiting in SUITINGS for after in ("", " after a split")]


@pytest.mark.parametrize(
    ("preset", "options", "ranks", "expected"),
    [
        ("spanish-21", {}, "6778", BY_SUIT),
        ("pontoon", {"max_hands": 4}, "6778", BY_SUIT),
        ("spanish-21", {}, "AA2234", ["cards_5", "cards_6", "cards_7", "long double", "doubled split ace", "rescue"]),
        ("pontoon", {}, "AA258T", ["doubled soft hand", "rescue", "busted_plus_one", "index play"]),
        ("pontoon", {"double_on": "9-11", "dealer_blackjack_takes": "original"}, "AA45T", ["rescue", "original_only"]),
        ("spanish-21", {**EVERYTHING, "charlie": 7, "double_on": "hard"}, "A2367", ["cards_5", "long double"]),
    ],
)
def test_bonuses_rescues_and_doubles_of_the_spanish_games_agree(preset, options, ranks, expected):
    rules, rng = load_rules(preset, **options), random.Random(5)
    rows = [*ROWS, *(row._replace(cards=cards) for row in ROWS if row.kind != "pair" for cards in range(3, 8))]
    codes = {row: ["P", "P", "H"] if row.kind == "pair" else [*"HHHHHH", "Dh", "Ds"] for row in rows}
    drawing = Chart({(row, up): rng.choice(codes[row]) for row in rows for up in UP_CARDS})
    counting = random_counting(rng)
    game = Conditions(
        rules=rules,
        counting=replace(counting, plays=counting.plays[:30]),
        chart=with_bonuses_and_rescues(drawing, rng),
        penetration=0.5,
        boxes=3,
        side_bets=tuple(name for name, bet in SIDE_BETS.items() if bet.odds(rules)),
    )
    met = compare(game, loaded(rules, ranks, "SH"), 1, most_hands=500)
    assert [what for what in expected if not met[what]] == []


def test_a_spanish_shoe_is_dealt_without_ten_spots_to_its_own_cut_card():
    rules, rng = load_rules("spanish-21", decks=1), random.Random(5)
    game = Conditions(rules=rules, counting=random_counting(rng), chart=random_chart(rng), penetration=1, boxes=4)
    cards = [DECK[card] for card in game.cards]
    assert sorted(cards) == sorted(card for card in DECK if card.rank != "T")
    assert compare(game, cards, 1, most_hands=300)["ran out"] > 5


def test_a_chart_that_counts_more_cards_than_the_states_do_is_refused():
    chart = with_longer_rows(chart_by(lambda *_: "H"), random.Random(1), 8)
    with pytest.raises(InputError, match="this chart has one for 8"):
        build_tables(Conditions(rules=load_rules("casino"), chart=chart, penetration=0))


@pytest.mark.parametrize("hole_card", [False, True])
def test_the_count_starts_again_when_the_discards_are_shuffled_in(hole_card):
    rng = random.Random(2)
    rules = load_rules("vegas", decks=1, hole_card=hole_card)
    counting = random_counting(random.Random(5))
    game = Conditions(rules=rules, chart=random_chart(rng), penetration=1, boxes=5, counting=counting)
    met = compare(game, DECK, 1, most_hands=400)
    assert met["ran out"] > 10
    assert met["index play"] > 15


def test_the_largest_and_finest_tags_are_counted():
    rng = random.Random(4)
    tags = tuple(map(Fraction, ["-20", "19.99", "20", "2.57", "1.28", "0.01", "-1.29", "-2.56", "0", "-5"]))
    counting = replace(random_counting(rng), tags=tags, conversion="floor")
    game = Conditions(rules=load_rules("vegas", decks=8), chart=random_chart(rng), penetration=0.9, counting=counting)
    assert compare(game, DECK * 8, 1, most_hands=200)["hands"] >= 200


def test_a_round_that_takes_more_cards_than_there_are_is_void():
    greedy = chart_by(lambda row, _: "P" if row.kind == "pair" else "H")
    game = Conditions(rules=load_rules("vegas", decks=1), chart=greedy, penetration=1, boxes=7)
    met = compare(game, loaded(game.rules, "23456"), 1, most_hands=200)
    assert met["void"]
    assert met["ran out"]
