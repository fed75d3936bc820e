import pickle
import random
import subprocess
import sys
from functools import cache
from math import isfinite

import pytest

from tests.games.casino.solver.engine_tree import random_rules
from twentyone import load_rules
from twentyone.core.cards import Card, parse_cards, rank_of, ranks_of
from twentyone.core.moves import Move
from twentyone.games.casino.engine.boxes import BoxBet
from twentyone.games.casino.engine.round import CasinoRound
from twentyone.games.casino.solver import api


@cache
def policy(preset, **options):
    return api.policy(load_rules(preset, **options))


@pytest.mark.parametrize("seed", range(6))
def test_it_values_just_the_moves_that_the_engine_offers(seed):
    rules, chance = random_rules(seed, max_hands=2 + seed % 3), random.Random(seed)
    solved, after_splits = api.policy(rules), 0
    for _ in range(120):
        cards = parse_cards(f"A A A T {chance.choice('23456789')} " + 4 * f"{chance.choice('A23456789T')} ")
        cards = [Card(card.rank.replace("T", "K"), "S") for card in cards]
        state = CasinoRound.start(rules, (BoxBet("ann", 100),))
        while not state.finished:
            if state.wants_card:
                state = state.deal(chance.choice(cards))
                continue
            legal = state.legal()
            if state.phase == "play":
                hand = state.hand
                values = solved.against[state.dealer[0].value].values(
                    hand.values, split=hand.split, hands=len(state.hands)
                )
                assert sorted(values) == list(legal)
                assert all(map(isfinite, values.values()))
                after_splits += hand.split
            state = state.play(state.to_move, Move("split" if "split" in legal else chance.choice(legal)))
    assert after_splits


@pytest.mark.parametrize("preset", ["casino", "vegas"])
@pytest.mark.parametrize(("hand", "up"), [((3, 3), 10), ((1, 1), 1), ((1, 10), 1), ((7, 1), 3), ((4, 2, 10), 10)])
def test_it_agrees_with_the_advice_which_is_not_compiled(preset, hand, up):
    advice = api.advise(load_rules(preset), ranks_of(hand), up=rank_of(up))
    values = policy(preset).against[up].values(hand)
    assert values == pytest.approx(advice.ev, abs=1e-13)
    assert next(iter(values)) == advice.best


@pytest.mark.parametrize(("hands", "max_hands"), [(2, 3), (3, 2)])
def test_a_resplit_is_worth_a_split_with_the_room_that_is_left(hands, max_hands):
    resplit = policy("vegas").against[6].values((8, 8), split=True, hands=hands)["split"]
    assert resplit == pytest.approx(policy("vegas", max_hands=max_hands).against[6].values((8, 8))["split"], abs=1e-13)


def test_21_on_a_split_hand_is_no_blackjack():
    assert policy("casino").against[6].values((10, 1)) == {"stand": 1.5}
    assert 0.8 < policy("casino").against[6].values((10, 1), split=True, hands=2)["stand"] < 1


def test_under_original_a_split_hand_doubles_as_it_would_with_a_hole_card():
    def best(**options):
        return next(iter(policy("casino", **options).against[10].values((8, 3), split=True, hands=2)))

    assert (best(), best(dealer_blackjack_takes="original"), best(hole_card=True)) == ("hit", "double", "double")


def test_surrender_with_no_hole_card_loses_all_to_a_blackjack():
    blackjack = 24 / 309
    early = policy("casino", surrender=True).against[10]
    assert early.values((10, 6))["surrender"] == pytest.approx(-0.5 - blackjack / 2)
    assert policy("vegas").against[10].values((10, 6))["surrender"] == pytest.approx(-0.5)


def test_side_wagers_and_the_dealer():
    casino, analysis = policy("casino"), api.analyze(load_rules("casino"))
    assert casino.insurance((10, 10)) == pytest.approx(3 * 94 / 309 - 1)
    assert casino.player_ev == pytest.approx(analysis.player_ev, abs=1e-14)
    assert casino.against[1].dealer_busts == analysis.dealer_odds["A"]["bust"]
    assert policy("vegas").against[1].dealer_busts == pytest.approx(casino.against[1].dealer_busts / (1 - 96 / 311))


def test_reading_a_policy_and_advising_never_load_numba():
    script = (
        "import pickle, sys\n"
        "print(*pickle.load(sys.stdin.buffer).against[6].values((10, 6)), 'numpy' in sys.modules)\n"
        "from twentyone.library import analysis as api\n"
        "print(api.advise('casino', '9 9', up='8').best, 'numba' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], input=pickle.dumps(policy("casino")), capture_output=True)
    assert done.stdout.decode().splitlines() == ["stand hit False", "split False"], done.stderr
