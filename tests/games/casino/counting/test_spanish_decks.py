"""Counting on decks of 48 cards, on which the usual systems are not balanced."""

from fractions import Fraction

import pytest

import twentyone
from tests.support.command import run
from tests.support.counting import load_counting
from tests.support.table_party import Party, as_json, token_of, words
from twentyone.games.casino.counted_game import counted_game
from twentyone.games.casino.counting.files import parse_counting
from twentyone.games.casino.counting.writing import write_counting
from twentyone.games.casino.training import plan

VEGAS, SPANISH, PONTOON = map(twentyone.load_rules, ("vegas", "spanish-21", "pontoon"))
HI_LO = 'system = "hi-lo"\n'
BALANCED_ON_48 = "[tags]\nA = -1\n2-5 = 1\n6-9 = 0\nT = -1\n"
RAMP = {"system": "hi-lo", "bets": {-3: 1, -2: 3, -1: 6, 0: 10}}


@pytest.mark.parametrize("system", ["hi-lo", "zen", "halves"])
@pytest.mark.parametrize("unseen", [(4, 4, 4, 4, 4, 4, 4, 4, 4, 12), (9, 5, 6, 7, 8, 6, 9, 8, 8, 30)])
def test_the_same_unseen_cards_give_the_same_running_count_as_in_blackjack(system, unseen):
    counting = load_counting(system)
    surplus = -sum(tag * cards for tag, cards in zip(counting.tags, unseen, strict=True))
    assert {counting.running_count(rules, unseen) for rules in (VEGAS, SPANISH, PONTOON)} == {surplus}


def test_the_start_and_the_decks_left_follow_the_deck():
    hi_lo, ko = load_counting({"system": "hi-lo", "decks_left": "half"}), load_counting("ko")
    assert (hi_lo.first_count(SPANISH), hi_lo.first_count(PONTOON), ko.first_count(SPANISH)) == (-24, -32, -40)
    assert [hi_lo.judged_unseen(SPANISH, cards) for cards in (288, 59, 60)] == [288, 48, 72]
    assert [hi_lo.converted(SPANISH, Fraction(running), 96) for running in (-8, 5, 6)] == [-4, 2, 3]


def test_the_true_count_averages_that_of_a_fresh_shoe_and_the_report_says_why():
    counted = twentyone.simulate(SPANISH, 10**6, seed=1, count={"system": "hi-lo", "true_count": "round"}).counting
    assert sum(each.count * each.frequency for each in counted.by_count) == pytest.approx(-4, abs=0.1)
    assert not counted.warnings
    (note,) = (note for note in counted.notes if "48 cards" in note)
    assert all(figure in note for figure in ("add up to +4", "starts at −24", "true count is −4"))


def test_a_start_that_makes_the_true_count_drift_is_warned_of():
    (warning,) = plan.describe(PONTOON, HI_LO + "start = 0", 0.75)["warnings"]
    assert "drifts" in warning
    assert "starts at -32" in warning
    assert not plan.describe(PONTOON, HI_LO + "start = -32", 0.75)["warnings"]


@pytest.mark.parametrize(
    ("setting", "on_52", "on_48"), [("", "none", "floor"), ('true_count = "none"\n', "none", "none")]
)
def test_tags_that_are_balanced_on_48_cards_go_by_a_true_count_there(setting, on_52, on_48):
    def rewritten(counting):
        return parse_counting(write_counting(counting).encode()).counting

    given = rewritten(parse_counting((setting + BALANCED_ON_48).encode()).counting)
    standard, spanish = (counted_game(rules, given, None).counting for rules in (VEGAS, SPANISH))
    assert (standard.conversion, spanish.conversion, spanish.first_count(SPANISH)) == (on_52, on_48, 0)
    # Indices and bets that were found for one kind of count keep it on the other deck.
    assert counted_game(VEGAS, rewritten(spanish), None).counting.conversion == on_48
    assert counted_game(SPANISH, rewritten(standard), None).counting.conversion == on_52


def test_a_play_that_only_ends_a_surrender_is_not_called_idle():
    plays = 'plays = ["hard 17 v A: surrender below 1, else stand", "hard 17 v A: stand from -3"]'
    assert not plan.describe(SPANISH, HI_LO + plays, 0.75)["warnings"]


@pytest.mark.slow
@pytest.mark.parametrize("rules", [SPANISH, PONTOON], ids=["spanish-21", "pontoon"])
def test_indices_gain_what_they_promise_on_the_same_shoes(rules):
    found = twentyone.indices(rules, RAMP)
    promised = found.insurance_gain + sum(play.gain for play in found.plays)
    without, played = (twentyone.simulate(rules, 2 * 10**8, seed=1, count=count) for count in (RAMP, found))
    assert not played.counting.warnings
    assert played.player_ev - without.player_ev == pytest.approx(promised, abs=0.0005)
    assert promised > 0.001


def test_the_chart_with_indices_has_the_longer_hands_the_bonuses_and_the_rescue():
    done = run("indices", "spanish-21", "--count", "hi-lo", "--top", 30)
    lines = [line.split() for line in done.out.splitlines()]
    fourteen = lines.index(["14", *"HHSSSHHHHH"])
    assert lines[fourteen + 1 : fourteen + 3] == [["S≥-1", "S≥-2", "4+H", "5+H", "4+H"], ["H<-4", "H<-6", "H<-5"]]
    assert ["doubled", "17", *"SSSSSSSSSF"] in lines
    assert ["6,8", "any", "suits", *"HHHHHHHHHH"] in lines
    assert "starts at −24" in " ".join(done.out.split())


@pytest.mark.parametrize(("play", "folded"), [("hit below -4", True), ("stand from -4, else hit", False)])
def test_longer_hands_get_cells_of_their_own_where_an_index_overrules_them(play, folded):
    assert plan.describe(SPANISH, HI_LO + f'plays = ["hard 14 v 4: {play}"]', 0.75)["folded"] == folded


@pytest.mark.parametrize(
    ("play", "cause"),
    [
        ("doubled 16 v T: stand from 0", "the chart says when to rescue"),
        ("hard 16 v T: rescue from 0", "the chart says when to rescue"),
        ("6-8 suited v 4: stand from 0", "give the total"),
    ],
)
def test_an_index_for_a_rescue_or_for_suits_is_refused(play, cause):
    with pytest.raises(twentyone.InputError, match=cause):
        load_counting({"system": "hi-lo", "plays": [play]})


def test_a_ramp_raises_its_bets_well_below_a_count_of_0():
    found = twentyone.ramp(SPANISH, "hi-lo", bankroll=20_000, min_bet=10, max_bet=150, rounds=2e7, seed=1)
    assert found.beatable
    assert found.bets[-4] == 10 < found.bets[-2]
    assert any("48 cards" in note for note in found.notes)


def test_the_drills_deal_no_ten_spots_and_ask_the_counts_that_come():
    described = plan.describe(SPANISH, HI_LO + 'decks_left = "half"', 0.75)
    assert (len(described["deck"]), "TS" in described["deck"], described["start"]) == (48, False, -24)
    trays = {tray["decks_left"]: dict(tray["counts"]) for tray in described["trays"]}
    assert list(trays) == [half / 2 for half in range(12, 2, -1)]
    assert (min(trays[3].values()), trays[3][-12], max(trays[3].values())) == (-10, -4, 2)


def hint(party):
    asked = party.table.question(token_of("Mei"))
    return as_json(party.table.own_coach().hint(asked.spot, tuple(asked.moves)).to_json())


@pytest.mark.parametrize(("cards", "verb"), [("7S 4H 8S KH", "hit"), ("7D 4H 8S KH", "stand")])
def test_a_practice_hint_knows_the_suits_of_a_bonus(cards, verb):
    party = Party("spanish-21", "Mei", cards, counting=HI_LO)
    party.bet("Mei", 10)
    assert hint(party)["planned"] == verb


def test_a_practice_table_counts_a_spanish_shoe_and_hints_a_rescue():
    party = Party("spanish-21", "Mei", "5 9 6 K 2", counting=HI_LO)
    party.bet("Mei", 10)
    party.move("Mei", "double")
    seen = party.public["practice"]
    assert (seen["start"], seen["running"], seen["decks_left"], seen["count"]) == (-24, -21, 284 / 48, -4)
    given = hint(party)
    assert (given["planned"], given["moves"][0]["value"]) == ("rescue", -1000)
    assert words(given["reason"]).startswith("No index covers a rescue")
