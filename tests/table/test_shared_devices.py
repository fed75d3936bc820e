"""Several seats on one phone or tablet."""

import pytest

from tests.support.table_party import Party


@pytest.fixture
def party():
    """Mei banks on her own phone. Bo's device also holds Po."""
    party = Party("xidach", "Mei Bo", "T 9 8 7 9 T")
    party.send("Mei", "add_person", name="Po", holder="Bo")
    return party


def deal(party):
    for seat in ("Bo", "Po"):
        party.bet("Bo", seat=seat)


def test_everyone_sees_which_seats_share_a_device(party):
    assert [seat["device"] for seat in party.public["seats"]] == [0, 1, 1]
    assert [party.view(phone)["device"] for phone in ("Mei", "Bo")] == [None, {"seats": ["Bo", "Po"], "shown": None}]


def test_a_device_has_one_seats_cards_at_a_time_and_none_after_a_deal_or_a_restart(party):
    def seen():
        return party.hand("Bo", "Bo"), party.hand("Bo", "Po"), bool(party.decision("Bo"))

    party.send("Bo", "show_seat", name="Po")
    deal(party)
    assert seen() == ("??", "??", False)
    party.send("Bo", "show_seat", name="Bo")
    assert seen() == ("T7", "??", True)
    party.send("Bo", "show_seat", name="Po")
    assert seen() == ("??", "99", False)
    party.restart()
    assert seen() == ("??", "??", False)


def test_a_hint_is_only_for_the_seat_that_is_shown(party):
    party.send("Mei", "allow_coach", allowed=True)
    deal(party)
    with party.refuses("not_your_turn"):
        party.hint("Bo")


def test_no_device_may_show_or_play_anothers_seat(party):
    deal(party)
    for kind, fields in [("show_seat", {"name": "Bo"}), ("sit_out", {"seat": "Bo"})]:
        with party.refuses("not_your_seat"):
            party.send("Mei", kind, **fields)


def test_a_seat_comes_to_a_device_only_between_rounds_and_by_its_owner_or_the_host(party):
    party.join("Cy")
    with party.refuses("not_your_seat"):
        party.send("Bo", "hand_seat", name="Cy", holder="Bo")
    party.send("Cy", "hand_seat", name="Cy", holder="Bo")
    assert (party.view("Cy")["you"], party.notices[-1]) == (None, "Cy now plays on Bo's device")
    party.send("Bo", "bet", seat="Cy", bets=[])
    deal(party)
    for kind, fields in [("hand_seat", {"name": "Po", "holder": "Mei"}), ("add_person", {"name": "Di"})]:
        with party.refuses("between_rounds"):
            party.send("Mei", kind, **fields)
    number = party.claim("Cy", "Po")
    with party.refuses("between_rounds"):
        party.send("Bo", "answer_claim", claim=number, approve=True)


def test_a_seat_moves_to_its_own_phone_by_the_devices_word(party):
    number = party.claim("phone", "Po")
    with party.refuses("not_yours_to_approve"):
        party.send("Mei", "answer_claim", claim=number, approve=True)
    party.send("Bo", "answer_claim", claim=number, approve=True)
    assert [(view["you"]["name"], view["device"]) for view in party.views("Bo", "phone")] == [
        ("Bo", None),
        ("Po", None),
    ]


def test_the_device_stays_when_its_first_person_leaves(party):
    party.send("Bo", "leave", seat="Bo")
    assert party.view("Bo")["you"]["name"] == "Po"


def test_the_hosts_device_hosts_whichever_seat_it_shows():
    party = Party("casino", "Mei")
    party.send("Mei", "add_person", name="Po")
    party.send("Mei", "show_seat", name="Po")
    party.send("Mei", "pause", paused=True)
    assert (party.view("Mei")["you"]["name"], party.public["paused"]) == ("Po", True)


def test_the_last_to_leave_a_device_leaves_no_cards_on_show(party):
    deal(party)
    party.send("Bo", "show_seat", name="Po")
    for seat in ("Bo", "Po"):
        assert party.hand("Bo", "Po") == "99"
        party.send("Bo", "leave", seat=seat)
    assert party.hand("Bo", "Po") == "??"
