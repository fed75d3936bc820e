"""A table that deals nothing and keeps the score."""

import csv
import json

import pytest

from tests.support.table_party import Party, as_json, words
from twentyone.core.errors import Refusal
from twentyone.games import GAMES
from twentyone.games.banluck.table import scoring
from twentyone.table import ledger


@pytest.fixture
def party():
    party = Party("banluck", "Mei Bo", cards="real", bank_rounds=2)
    for name in ("Po", "Gu"):
        party.send("Mei", "add_person", name=name)
    return party


def history(party):
    return as_json(scoring.history(party.store.connection, party.code, 99))["rounds"]


def stakes(party):
    return {each["name"]: each["stake"] / 100 for each in party.public["score"]["stakes"]}


def test_each_player_gains_so_many_stakes_from_the_banker(party):
    party.score("Mei", Bo=3, Po=-1, Gu=0.5)
    party.restart()
    assert party.results == {"Bo": 6, "Gu": 1, "Po": -2, "Mei": -5}
    assert party.chips == {"Mei": 495, "Bo": 506, "Po": 498, "Gu": 501}
    assert (party.public["number"], party.public["waiting"], party.view("Bo")["round"]) == (2, [], None)


def test_stakes_carry_over_and_a_phone_sets_its_own(party):
    party.score("Mei", 5, Po=1)
    party.bet("Bo", 7)
    party.send("Mei", "bet", seat="Gu", bets=[{"stake": 300}])
    assert (stakes(party), party.phase) == ({"Mei": 1, "Bo": 7, "Po": 5, "Gu": 3}, "betting")
    with party.refuses("not_your_seat"):
        party.send("Bo", "bet", seat="Gu", bets=[{"stake": 900}])


def test_the_bank_goes_round_past_whoever_skips_and_its_banker_may_score(party):
    party.send("Mei", "sit_out", seat="Po")
    bankers = []
    for _ in range(7):
        bankers.append(party.banker)
        party.score("Bo" if party.banker == "Bo" else "Mei", **{"Gu" if party.banker != "Gu" else "Bo": 1})
    assert bankers == ["Mei", "Mei", "Bo", "Bo", "Gu", "Gu", "Mei"]


def test_a_correction_reverses_the_round_and_rewrites_nothing(party):
    party.score("Mei", Bo=1, Po=1)
    party.score("Mei", Bo=1)
    before = party.store.connection.execute("SELECT * FROM postings").fetchall()
    party.score("Bo", round=1, Bo=-1, Gu=2)
    assert party.store.connection.execute("SELECT * FROM postings").fetchall()[: len(before)] == before
    assert party.results == {"Gu": 4, "Bo": 0, "Po": 0, "Mei": -4}
    assert {line["name"]: line["graph"] for line in party.report["standings"]}["Bo"] == [0, -200, 0]
    assert party.notices[-1] == "Bo corrected round 1"
    assert [(each["score"]["by"], each["score"]["banker"]) for each in history(party)[1]["revisions"]] == [
        ("Mei", "Mei"),
        ("Bo", "Mei"),
    ]
    rows = list(csv.DictReader(ledger.as_csv(party.store.connection, party.code).splitlines()))
    reversed_ = {row["account"]: row["chips"] for row in rows if row["kind"] == "reversal"}
    assert reversed_ == {"Bo": "-2.00", "Po": "-2.00", "Mei": "4.00"}
    assert (party.public["number"], party.banker) == (3, "Bo")


def test_a_void_round_counts_for_nothing_and_can_be_entered_again(party):
    party.score("Mei", Bo=1)
    party.score("Mei", round=1)
    assert (party.report["rounds"], set(party.results.values()), party.notices[-1]) == (0, {0}, "Mei voided round 1")
    party.score("Mei", round=1, Po=1)
    assert (party.report["rounds"], party.results["Po"], party.public["score"]["last"]["revision"]) == (1, 2, 3)


def test_a_repeated_command_counts_once_and_two_people_cannot_both_enter_a_round(party):
    command = party.command("score", revision=0, results=[{"player": "Bo", "stake": 200, "times": 1}])
    assert [party.send_bytes("Mei", json.dumps(command).encode()) for _ in range(2)] == [True, False]
    with party.refuses("entered"):
        party.send_bytes("Mei", json.dumps(command | {"id": "other"}).encode())
    assert party.results["Bo"] == 2


def test_forfeits_pay_one_person_or_everyones_stake_and_do_not_use_up_the_bank(party):
    party.score("Mei", 5, Bo=0, Po=0)
    party.send("Mei", "forfeit", payer="Bo")
    assert party.results == {"Mei": 5, "Po": 5, "Gu": 1, "Bo": -11}
    party.send("Mei", "forfeit", payer="Po", payee="Bo", amount=250)
    party.score("Mei", round=2)
    assert (party.results, party.banker) == ({"Bo": 2.5, "Mei": 0, "Gu": 0, "Po": -2.5}, "Mei")


def line(player="Bo", stake=200, times=1, **more):
    return {"player": player, "stake": stake, "times": times, **more}


@pytest.mark.parametrize(
    ("phone", "kind", "fields", "cause"),
    [
        ("Mei", "score", {"results": [line("Nobody")]}, "no_such_person"),
        ("Mei", "score", {"results": [line(stake=0)]}, "no_stake"),
        ("Mei", "score", {"results": [line()], "round": 2}, "no_such_round"),
        ("Mei", "score", {"results": [line()], "round": 0}, "no_such_round"),
        ("Mei", "score", {"results": [line("Mei")]}, "banker_bets"),
        ("Mei", "score", {"results": [line(), line()]}, "twice"),
        ("Mei", "score", {"results": [line(stake=1, times=0.5)]}, "too_fine"),
        ("Mei", "score", {"results": [line(hand="royal_flush")]}, "choice"),
        ("Mei", "score", {"results": [line(times=1e9)]}, "malformed"),
        ("Mei", "score", {"results": [line("Po")], "banker": "Bo"}, "stale"),
        ("Mei", "score", {"results": []}, "empty"),
        ("Bo", "score", {"results": [line()]}, "not_yours"),
        ("stranger", "score", {"results": [line()]}, "no_seat"),
        ("Bo", "add_person", {"name": "Cy"}, "not_host"),
        ("Mei", "add_person", {"name": "po"}, "name_taken"),
        ("Mei", "forfeit", {"payer": "Bo", "payee": "Bo"}, "pays_self"),
        ("Mei", "add_bot", {"bots": 0}, "no_bots"),
        ("Mei", "deal", {}, "no_deal"),
        ("Mei", "pass_host", {"name": "Po"}, "no_device"),
    ],
)
def test_bad_input_is_refused_by_its_cause(party, phone, kind, fields, cause):
    with party.refuses(cause):
        party.send(phone, kind, **fields)


def test_a_dealt_table_takes_no_score_and_blackjack_no_real_cards():
    party = Party("banluck", "Mei Bo")
    with party.refuses("dealt"):
        party.score("Mei", Bo=1)
    with party.refuses("not_in_this_game"):
        party.send("Mei", "configure", rules="casino", table={"cards": "real"})


def test_someone_scans_in_and_claims_their_name(party):
    party.score("Mei", Po=1)
    party.send("Mei", "answer_claim", claim=party.claim("phone", "Po"), approve=True)
    party.bet("phone", 9)
    assert (party.view("phone")["you"]["name"], stakes(party)["Po"], party.chips["Po"]) == ("Po", 9, 502)


def test_someone_who_comes_back_has_their_own_result(party):
    party.score("Mei", Po=1)
    party.send("Mei", "leave", seat="Po")
    party.send("Mei", "add_person", name="Po")
    assert (party.chips["Po"], len(party.chips)) == (502, 4)


def test_going_over_to_dealt_cards_puts_the_phoneless_on_the_hosts_device(party):
    party.send("Mei", "configure", rules="banluck")
    assert party.view("Mei")["device"]["seats"] == ["Mei", "Po", "Gu"]


def test_hands_are_offered_at_the_multiples_of_these_rules():
    party = Party("singapore", "Mei", cards="real")
    hands = {hand["kind"]: (hand["player"], hand["banker"]) for hand in party.public["score"]["hands"]}
    assert hands == {
        "ban_ban": (3, -3),
        "ban_nag": (2, -2),
        "triple_seven": (7, -7),
        "dragon_21": (3, -3),
        "dragon": (2, -2),
        "bust": (-1, 1),
        "five_bust": (-2, 2),
    }


@pytest.mark.parametrize(
    ("preset", "player", "banker", "times"),
    [
        ("banluck", "bust", "bust", -1),
        ("singapore", "bust", "bust", 0),
        ("banluck", "ban_ban", "ban_ban", 1),
        ("singapore", "ban_nag", "ban_ban", -3),
        ("banluck", "dragon", "dragon_21", 2),
        ("xidach", "dragon", "dragon_21", 1),
        ("xidach", "dragon", "dragon", None),
    ],
)
def test_two_named_hands_have_a_multiple_unless_their_totals_decide(preset, player, banker, times):
    hands = {hand["kind"]: hand for hand in Party(preset, "Mei", cards="real").public["score"]["hands"]}
    assert hands[player]["against"][banker] == times


@pytest.mark.parametrize(
    ("preset", "player", "banker", "times", "reason"),
    [
        ("banluck", "A 9 5", "T 6", -1, "15"),
        ("banluck", "A K", "2 2 3 4 5", 2, "Ban-Nag"),
        ("banluck", "2 2 3 4 5", "A K", -1, "Ban-Nag"),
        ("banluck", "2 2 3 4 5", "2 3 3 4 9", 2, "Dragon"),
        ("xidach", "2 2 3 4 9", "2 3 3 4 5", -1, "Dragon"),
        ("xidach", "T T 5", "T 4 9", 0, "bust"),
    ],
)
def test_who_wins_this(preset, player, banker, times, reason):
    verdict = as_json(scoring.showdown(GAMES.presets[preset], {"player": player, "banker": banker}))
    assert verdict["times"] == times
    assert reason in words(verdict["reason"])


@pytest.mark.parametrize(("player", "cause"), [("A", "hand_size"), ("T T 5 2", "drew_on"), ("7 7 7", "too_many")])
def test_a_hand_that_cannot_be_is_not_judged(player, cause):
    with pytest.raises(Refusal) as caught:
        scoring.showdown(GAMES.presets["xidach"], {"player": player, "banker": "7 7 2"})
    assert caught.value.code.endswith(cause)
