import pytest

from tests.support.table_party import Party, words

# Two players and the banker, none with a natural or 15.
QUIET = "T T T 9 8 7"


def test_the_cards_come_when_the_last_person_has_bet():
    party = Party("banluck", "Mei Bo Cy", QUIET)
    party.bet("Cy", 20)
    assert (party.phase, party.public["waiting"], party.chips["Cy"]) == ("betting", ["Bo"], 480)
    party.bet("Bo", 5)
    assert [(hand["player"], hand["stake"]) for hand in party.view()["round"]["players"]] == [("Bo", 500), ("Cy", 2000)]


def test_a_pass_counts_as_an_answer_and_gets_no_cards():
    party = Party("banluck", "Mei Bo Cy", QUIET)
    party.send("Bo", "bet", bets=[])
    party.bet("Cy")
    assert [hand["player"] for hand in party.view()["round"]["players"]] == ["Cy"]


def test_when_all_pass_the_table_waits_for_a_bet():
    party = Party("banluck", "Mei Bo", QUIET)
    party.send("Bo", "bet", bets=[])
    with party.refuses("bet.none"):
        party.send("Mei", "deal")
    party.bet("Bo")
    assert party.phase == "playing"


def test_a_new_bet_replaces_the_old_and_can_be_taken_back():
    party = Party("banluck", "Mei Bo Cy")
    party.bet("Bo", 10)
    party.bet("Bo", 30)
    assert party.chips["Bo"] == 470
    party.send("Bo", "unbet")
    assert (party.chips["Bo"], party.public["waiting"]) == (500, ["Bo", "Cy"])


@pytest.mark.parametrize(("kind", "fields"), [("bet", {"bets": [{"stake": 100}]}), ("unbet", {}), ("deal", {})])
def test_no_more_bets_once_the_cards_are_dealt(kind, fields):
    party = Party("casino", "Mei", "T 9 8")
    party.bet("Mei")
    with party.refuses("no_more_bets"):
        party.send("Mei", kind, **fields)


def test_the_last_bets_are_kept_for_the_repeat_button():
    party = Party("casino", "Mei", "T T 9 8 8 T")
    party.bet("Mei", 7, 2, 4, pairs=1)
    party.finish()
    kept = party.view("Mei")["you"]["last_bets"]
    assert [(bet["box"], bet["stake"], bet["pairs"]) for bet in kept] == [(2, 700, 100), (4, 700, 100)]


def test_deal_leaves_out_the_undecided_and_sits_out_those_who_are_away():
    party = Party("banluck", "Mei Bo Cy Di", QUIET)
    party.disconnect("Di")
    party.bet("Bo")
    party.send("Mei", "deal")
    assert [hand["player"] for hand in party.view()["round"]["players"]] == ["Bo"]
    assert party.notices[-1] == "Di is away, and sits out"
    party.finish()
    assert party.public["waiting"] == ["Bo", "Cy"]


def test_only_the_banker_or_the_host_may_deal():
    party = Party("banluck", "Mei Bo Cy", QUIET)
    party.send("Mei", "pass_bank")
    party.bet("Cy")
    with party.refuses("not_yours_to_deal"):
        party.send("Cy", "deal")
    party.send("Bo", "deal")
    assert party.phase == "playing"


def test_bots_alone_never_start_a_round():
    party = Party("banluck", "Mei", QUIET, bots=2, turn_clock=5)
    party.send("Mei", "sit_out")
    party.wait(600)
    assert (party.phase, party.public["number"]) == ("betting", 1)


def test_a_person_who_banks_against_bots_is_asked_to_deal():
    party = Party("banluck", "Mei", QUIET)
    party.send("Mei", "add_bot", bots=0)
    assert party.public["waiting"] == ["Mei"]
    party.send("Mei", "deal")
    assert party.phase == "playing"


@pytest.mark.parametrize(("stake", "pairs"), [(4.99, 0), (50.01, 0), (10, 51)])
def test_a_bet_keeps_within_the_limits(stake, pairs):
    party = Party("casino", "Mei", min_bet=5, max_bet=50)
    with party.refuses("bet_range") as refusal:
        party.bet("Mei", stake, pairs=pairs)
    assert str(refusal.value) == "A bet here is from 5 to 50"


def test_ban_luck_takes_one_plain_bet_and_none_from_the_banker():
    party = Party("banluck", "Mei Bo Cy")
    party.bet("Bo")
    with party.refuses("one_plain_bet"):
        party.bet("Bo", 10, 1, 2)
    with party.refuses("one_plain_bet"):
        party.bet("Bo", pairs=1)
    with party.refuses("banker_bets"):
        party.bet("Mei")


def test_nobody_bets_chips_that_they_lack():
    party = Party("casino", "Mei", starting_chips=50)
    with party.refuses("cannot_afford") as refusal:
        party.bet("Mei", 25, 1, 2, pairs=1)
    assert str(refusal.value) == "That needs 52 chips, and you have 50"


def test_a_split_that_cannot_be_afforded_says_so():
    party = Party("casino", "Mei", "8 6 8", starting_chips=15)
    party.bet("Mei")
    assert words(party.offer("Mei", "split")["refusal"]) == "That needs 10 chips, and you have 5"
    with party.refuses("cannot_afford"):
        party.move("Mei", "split")


def test_a_double_is_for_what_is_left_when_that_is_less():
    party = Party("casino", "Mei", "5 T 6 T 7", starting_chips=14)
    party.bet("Mei")
    assert party.offer("Mei", "double")["most"] == 400
    with party.refuses("cannot_afford"):
        party.move("Mei", "double", 4.01)
    party.move("Mei", "double")
    assert (party.chips["Mei"], party.records[0]["moves"]) == (28, ["double 4"])


def test_without_partial_doubles_a_short_stack_cannot_double():
    party = Party("casino", "Mei", "5 T 6", starting_chips=14, house={"partial_double": False})
    party.bet("Mei")
    with party.refuses("cannot_afford"):
        party.move("Mei", "double")


def test_perfect_pairs_winnings_can_pay_for_the_split():
    party = Party("casino", "Mei", "8S 6 8S 9", starting_chips=11)
    party.bet("Mei", 10, pairs=1)
    party.move("Mei", "split")
    assert len(party.view()["round"]["boxes"][0]["hands"]) == 2


def test_a_multiple_loss_is_a_debt_and_one_rebuy_clears_it():
    party = Party("singapore", "Mei Bo", starting_chips=10)
    party.play_round("T A 9 A")
    assert party.chips == {"Mei": 40, "Bo": -20}
    with party.refuses("cannot_afford"):
        party.bet("Bo", 1)
    party.send("Bo", "rebuy", rebuys=0)
    assert party.notices[-1] == "Bo took a rebuy of 30 chips"
    assert (party.chips["Bo"], party.results["Bo"]) == (10, -30)
    party.bet("Bo", 10)
    assert party.records[0]["bets"] == [{"player": "Bo", "stake": 10}]


def test_merely_betting_earns_no_rebuy():
    party = Party("banluck", "Mei Bo Cy", QUIET)
    for phone in ("Bo", "Cy"):
        party.bet(phone)
        assert not party.view(phone)["you"]["may_rebuy"]
        with party.refuses("no_rebuy"):
            party.send(phone, "rebuy", rebuys=0)


def test_a_bot_that_runs_dry_plays_on_with_the_houses_chips():
    party = Party("casino", "Mei", "T T T 7 T 9", bots=1, starting_chips=1)
    party.play_round(stake=1)
    assert [bet["player"] for bet in party.public["bets"]] == ["Lotus"]
    assert party.results == {"Mei": 1, "house": -1}
