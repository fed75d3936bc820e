import pytest

from tests.support.table_party import Party


def bos_turn(cards="T T T 9 8 7", **settings):
    party = Party("banluck", "Mei Bo Cy", cards, **settings)
    party.all_bet()
    party.move("Mei", "continue")
    return party


def test_with_no_turn_clock_the_table_waits_as_long_as_it_takes():
    party = bos_turn()
    party.disconnect("Bo")
    party.wait(10_000)
    assert (party.public["waiting"], party.public["clock"]) == (["Bo"], None)


def test_a_secret_bust_still_waits_for_its_stand():
    party = bos_turn("T T T 9 8 7 K")
    party.move("Bo", "hit")
    party.wait(600)
    assert [offer["verb"] for offer in party.decision("Bo")["offers"] if not offer["refusal"]] == ["stand"]


def test_the_turn_clock_brings_a_labelled_stand_in_and_the_person_then_sits_out():
    party = bos_turn(turn_clock=20)
    party.wait(19)
    assert (party.public["clock"], party.public["waiting"]) == (1, ["Bo"])
    party.wait(1)
    assert (party.seat("Bo")["stand_in"], party.public["waiting"], party.public["clock"]) == (True, ["Cy"], 20)
    assert party.notices[-1] == "A stand-in finishes Bo's hand"
    party.finish()
    assert (party.seat("Bo")["status"], party.seat("Bo")["stand_in"]) == ("sitting_out", False)


def test_coming_back_dismisses_the_stand_in_and_leaves_anothers_clock_alone():
    party = bos_turn(turn_clock=20)
    party.wait(25)
    party.send("Bo", "here")
    assert (party.seat("Bo")["stand_in"], party.public["clock"]) == (False, 15)


def test_coming_back_in_ones_own_turn_gives_a_fresh_clock():
    party = bos_turn("2 T T 3 8 7 2", turn_clock=20)
    party.send("Bo", "leave")
    party.wait(0.5)
    party.join("Bo")
    assert (party.seat("Bo")["stand_in"], party.public["clock"]) == (False, 20)


def test_the_hosts_word_brings_a_stand_in_after_a_countdown():
    party = bos_turn()
    party.send("Mei", "stand_in", name="Bo")
    party.wait(14)
    party.send("Mei", "stand_in", name="Bo")
    assert (party.seat("Bo")["countdown"], party.public["waiting"]) == (1, ["Bo"])
    party.wait(1)
    assert party.public["waiting"] == ["Cy"]


def test_the_seats_owner_can_cancel_the_countdown():
    party = bos_turn()
    party.send("Mei", "stand_in", name="Bo")
    party.send("Bo", "here")
    party.wait(60)
    assert (party.seat("Bo")["countdown"], party.public["waiting"]) == (None, ["Bo"])


def test_a_stand_in_finishes_the_bankers_hand_and_the_bank_passes():
    party = bos_turn("T T T 9 8 2 8")
    party.send("Mei", "leave")
    party.finish()
    assert (party.records[0]["moves"], party.banker) == (["continue", "stand", "stand", "hit", "stand"], "Bo")


@pytest.mark.parametrize(
    ("cards", "moves"),
    [("5 6 6 9 T T", ["hit", "stand"]), ("8 6 8 T T", ["stand"]), ("T A T 9", ["decline", "stand"])],
)
def test_a_stand_in_never_doubles_splits_or_insures(cards, moves):
    party = Party("casino", "Mei", cards, turn_clock=5)
    party.bet("Mei")
    party.wait(30)
    assert party.records[0]["moves"] == moves


@pytest.mark.parametrize(("cards", "verb"), [("5 6 6", "double"), ("8 6 8", "split")])
def test_a_stand_in_never_follows_with_a_back_bet(cards, verb):
    party = Party("casino", "Mei Bo", cards)
    party.bet("Bo", 10, 4)
    party.bet("Mei")
    party.send("Bo", "leave")
    party.move("Mei", verb)
    party.finish()
    assert party.records[0]["moves"][1] == "decline"


def test_a_bot_does_double_where_a_stand_in_would_not():
    party = Party("casino", "Mei", "5 T 6 6 9", bots=1)
    party.play_round()
    assert party.records[0]["moves"][0].startswith("double")


def test_the_clock_for_bets_starts_with_the_first_bet_and_then_deals():
    party = Party("banluck", "Mei Bo Cy", "T T 9 8", turn_clock=20)
    party.wait(600)
    party.bet("Bo")
    party.wait(19)
    party.bet("Bo", 20)
    assert party.public["clock"] == 1
    party.wait(1)
    assert [hand["player"] for hand in party.view()["round"]["players"]] == ["Bo"]


def test_an_early_pass_does_not_use_up_the_clock_for_bets():
    party = Party("banluck", "Mei Bo Cy Di", turn_clock=20)
    party.send("Bo", "bet", bets=[])
    party.wait(600)
    party.bet("Cy")
    party.wait(1)
    assert (party.phase, party.public["clock"]) == ("betting", 19)


def test_a_banker_counted_out_just_as_the_clock_runs_out_is_dealt_no_hand():
    party = Party("banluck", "Mei Bo Cy Di", turn_clock=15)
    party.send("Mei", "pass_bank")
    party.bet("Di")
    party.send("Mei", "stand_in", name="Bo")
    party.wait(15)
    assert (party.phase, party.banker, party.seat("Bo")["status"]) == ("betting", "Cy", "sitting_out")


def test_time_stands_still_while_nobody_is_connected():
    party = bos_turn(turn_clock=20)
    party.disconnect("Mei", "Bo", "Cy")
    party.wait(600)
    party.connect("Cy")
    assert (party.public["waiting"], party.public["clock"]) == (["Bo"], 20)


def test_a_pause_stops_moves_and_clocks():
    party = bos_turn(turn_clock=20)
    party.send("Mei", "stand_in", name="Bo")
    party.send("Mei", "pause", paused=True)
    party.wait(600)
    with party.refuses("paused"):
        party.move("Bo", "stand")
    party.send("Mei", "pause", paused=False)
    assert (party.public["waiting"], party.public["clock"]) == (["Bo"], 20)


def test_a_pause_holds_the_deal_and_the_bots():
    party = Party("banluck", "Mei", "T T 9 8", bots=1)
    party.send("Mei", "pause", paused=True)
    party.bet("Mei")
    assert party.phase == "betting"
    party.send("Mei", "pause", paused=False)
    party.send("Mei", "pause", paused=True)
    party.wait(60)
    assert party.view()["round"]["phase"] == "look"
