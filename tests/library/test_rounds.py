import numpy as np
import pytest

import twentyone
from tests.support.rounds import banluck, bet, casino
from twentyone import InputError, deal


def test_the_public_api_is_these_names():
    names = [
        "BanLuckAdvice",
        "BanLuckAnalysis",
        "BanLuckChart",
        "BanLuckRules",
        "BanLuckSimulation",
        "CasinoAdvice",
        "CasinoAnalysis",
        "CasinoChart",
        "CasinoIndices",
        "CasinoRamp",
        "CasinoRules",
        "CasinoSimulation",
        "ClusterLost",
        "InputError",
        "Interrupted",
        "Refusal",
        "Round",
        "Trip",
        "advise",
        "analyze",
        "chart",
        "deal",
        "indices",
        "load_rules",
        "ramp",
        "replay",
        "simulate",
        "trip",
    ]
    assert [getattr(twentyone, name).__name__ for name in sorted(twentyone.__all__)] == names
    members = [
        "finished",
        "hands",
        "legal",
        "net",
        "play",
        "record",
        "rules",
        "story",
        "to_move",
        "unsettled",
    ]
    assert [name for name in dir(twentyone.Round) if not name.startswith("_")] == members


def test_playing_leaves_the_earlier_round_as_it_was():
    played = casino("T 9 6 2 T")
    before = played.record()
    assert played.play("hit").hands("ann") == ["T 6 2"]
    with pytest.raises(twentyone.Refusal, match="Doubling needs a hand of just two cards"):
        played.play("hit", "double")
    assert played.record() == before


def test_a_seed_repeats_a_deal_and_no_seed_does_not():
    def cards(seed):
        return deal("casino", dict.fromkeys("abcdefg", 1), seed=seed).record()["cards"]

    assert cards(0) == cards(0) != cards(1)
    assert cards(None) != cards(None)


def test_unsettled_names_each_player_once_until_the_round_ends():
    played = casino("T T 9 T 8 T", bets=[bet("ann"), bet("bo"), bet("ann", box=2)])
    assert (played.unsettled, played.play("stand", "stand").unsettled) == (["ann", "bo"], [])


def test_a_back_bet_plays_no_hand_and_a_stranger_is_an_error():
    played = casino("T 9 6", bets=[bet("ann"), bet("bo")])
    assert played.hands("bo") == []
    with pytest.raises(InputError, match="Did you mean ann"):
        played.hands("anne")


def test_an_empty_name_sees_no_cards():
    assert banluck("T 9 6 8").hands("ann", seen_by="") == ["?? ??"]


def test_the_story_says_in_which_box_a_result_fell():
    story = casino("T T 9 T 8 T", "stand, stand", bets=[bet("ann"), bet("ann", 4, box=2)]).story()
    assert "ann (box 2) loses 4: 18 loses to the dealer's 19" in story.splitlines()


@pytest.mark.parametrize(
    ("call", "mend"),
    [
        (lambda: deal("casino", 10), '{"ann": 10}'),
        (lambda: deal("casino", "ann"), '{"ann": 10}'),
        (lambda: deal("casino", {"ann": 10}, cards={"AS", "KD"}), "takes cards as text"),
        (lambda: deal("casino", {"ann": 10}, cards="AS", seed=1), "not both"),
        (lambda: deal("casino", {"ann": 10}, banker="mei"), "leave `banker` out"),
        (lambda: deal("blackjack", {"ann": 10}), "Choose from: banluck"),
        (lambda: casino("T 9 6").play(["hit"]), "each move is text"),
    ],
)
def test_a_newcomers_slip_is_told_its_mend(call, mend):
    with pytest.raises(InputError, match=mend):
        call()


def test_a_seed_may_come_from_numpy():
    assert deal("casino", {"ann": 1}, seed=np.int64(7)).record() == deal("casino", {"ann": 1}, seed=7).record()


@pytest.mark.parametrize(
    ("call", "mend"),
    [
        (lambda: deal("casino", {"ann": 1}, seed=[1]), "whole number"),
        (lambda: twentyone.load_rules({"decks": 2}), "a preset's name"),
        (lambda: twentyone.analyze("casino", strategy={"16": "H"}), "a chart file's path"),
        (lambda: twentyone.simulate("casino", 10, count=3), "a counting file's path"),
        (lambda: twentyone.advise("casino", None, up="9"), "at least two cards"),
        (lambda: twentyone.chart("casino").chart.move([10, 7], 11, ["hit", "stand"]), "from 1, an ace"),
        (lambda: twentyone.chart("casino").chart.move([11, 9], 6, ["hit", "stand"]), "from 1, an ace"),
        (lambda: twentyone.chart("casino").chart.move([10, 7], 6, ["H", "S"]), "give verbs"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_told_the_right_one(call, mend):
    with pytest.raises(InputError, match=mend):
        call()
