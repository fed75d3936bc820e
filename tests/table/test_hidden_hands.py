"""A hand that is already dealt goes only to its own device, or to one that this device approves."""

import pytest

from tests.support.table_party import Party

CARDS = "T 9 8 7 9 T"


@pytest.fixture
def party():
    """Mei banks, Bo holds T7 and is to move, and Cy holds 99."""
    party = Party("xidach", "Mei Bo Cy", CARDS)
    party.send("Mei", "allow_coach", allowed=True)
    party.all_bet()
    return party


def move_seat(party, name, to, by):
    party.send(by, "answer_claim", claim=party.claim(to, name), approve=True)


def test_a_seat_that_the_host_moves_is_sent_nothing_of_its_hand(party):
    party.disconnect("Bo")
    decision = party.decision("Bo")["id"]
    move_seat(party, "Bo", "tablet", by="Mei")
    party.restart()
    for kind, fields in [("here", {}), ("show_seat", {"name": "Bo"})]:
        party.send("tablet", kind, **fields)
    you = party.view("tablet")["you"]
    assert (you["name"], you["withheld"], you["decision"], party.hand("tablet", "Bo")) == ("Bo", True, None, "??")
    assert [seat["name"] for seat in party.public["seats"] if seat["withheld"]] == ["Bo"]
    with party.refuses("not_your_turn"):
        party.hint("tablet")
    # The refusal of a move would tell of the cards.
    with party.refuses("not_your_turn"):
        party.send("tablet", "move", decision=decision, verb="stand")


def test_a_stand_in_finishes_that_hand_and_the_person_plays_the_next_round(party):
    party.disconnect("Bo")
    move_seat(party, "Bo", "tablet", by="Mei")
    assert party.seat("Bo")["stand_in"]
    party.finish()
    assert (party.seat("Bo")["status"], party.view("tablet")["you"]["withheld"]) == ("playing", False)
    party.send("tablet", "pass_bank")
    party.rng.stack(CARDS)
    party.bet("Mei")
    party.bet("tablet")
    assert party.hand("tablet", "Bo") == "99"


def test_whoever_does_not_answer_a_call_while_their_hand_is_withheld_is_not_waited_for_again(party):
    party.disconnect("Bo")
    move_seat(party, "Bo", "tablet", by="Mei")
    party.disconnect("tablet")
    party.send("Mei", "stand_in", name="Bo")
    party.wait(15)
    assert party.phase == "playing"
    party.finish()
    assert party.seat("Bo")["status"] == "sitting_out"


def test_a_device_that_never_had_the_hand_cannot_pass_it_on(party):
    party.disconnect("Bo")
    move_seat(party, "Bo", "tablet", by="Mei")
    move_seat(party, "Bo", "laptop", by="tablet")
    assert party.hand("laptop", "Bo") == "??"


def test_the_hand_follows_its_own_devices_approval_and_returns_to_that_device(party):
    move_seat(party, "Cy", "tablet", by="Cy")
    party.disconnect("Bo")
    move_seat(party, "Bo", "laptop", by="Mei")
    move_seat(party, "Bo", "Bo", by="laptop")
    assert (party.hand("tablet", "Cy"), party.hand("Bo", "Bo"), party.seat("Bo")["stand_in"]) == ("99", "T7", False)


def test_blackjack_hides_no_hand_so_a_moved_seat_plays_on():
    party = Party("casino", "Mei Bo", CARDS)
    party.all_bet()
    party.disconnect("Bo")
    move_seat(party, "Bo", "tablet", by="Mei")
    assert party.decision("tablet")


@pytest.mark.parametrize("going", ["leave", "remove", "move"])
def test_the_curtain_stays_for_the_round_when_the_other_seat_goes(going):
    party = Party("xidach", "Mei Bo", CARDS)
    party.send("Mei", "add_person", name="Po", holder="Bo")
    for seat in ("Bo", "Po"):
        party.bet("Bo", seat=seat)
    party.send("Bo", "show_seat", name="Po")
    if going == "leave":
        party.send("Bo", "leave", seat="Po")
    elif going == "remove":
        party.send("Mei", "remove", name="Po")
    else:
        party.disconnect("Bo")
        move_seat(party, "Po", "tablet", by="Mei")
        party.connect("Bo")
    assert (party.view("Bo")["device"], party.hand("Bo", "Bo")) == ({"seats": ["Bo"], "shown": None}, "??")
    party.send("Bo", "show_seat", name="Bo")
    assert party.hand("Bo", "Bo") == "T7"
    party.finish()
    assert party.view("Bo")["device"] is None
