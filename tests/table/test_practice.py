"""A practice table: its count, its quizzes, and who may sit at it."""

import random
from fractions import Fraction

import pytest

from tests.support.table_party import Party
from twentyone.core.errors import Refusal

HI_LO = 'system = "hi-lo"\n[bets]\n0 = 0\n1 = 10\n3 = 500'
TAGS = {
    "hi-lo": dict(zip("A23456789TJQK", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1), strict=True)),
    "ko": dict(zip("A23456789TJQK", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1, -1, -1, -1), strict=True)),
    "halves": dict(zip("A23456789TJQK", (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1, -1, -1, -1), strict=True)),
}


def practice(*cards, counting=HI_LO, **options):
    return Party("vegas", "Mei", *cards, counting=counting, **options)


def face_up(seen):
    hands = [seen["dealer"], *(hand for box in seen["boxes"] for hand in box["hands"])] if seen else []
    return [card["card"] for hand in hands for card in hand["cards"] if card["card"]]


def test_the_hole_card_is_counted_only_once_it_is_turned():
    views = []
    for hole in "6K":
        party = practice(f"T 5 9 {hole} 8")
        party.bet("Mei")
        views.append(party.public["practice"])
    assert views[0] == views[1]
    assert (views[0]["running"], views[0]["decks_left"]) == (0, (312 - 3) / 52)
    party.move("Mei", "stand")
    assert party.public["practice"]["running"] == -1


@pytest.mark.parametrize(
    ("system", "rules", "start"), [("hi-lo", "vegas", 0), ("ko", "casino", -4), ("halves", "vegas", 0)]
)
def test_the_count_is_that_of_the_cards_shown_since_the_shuffle_through_restarts(system, rules, start):
    party = Party(rules, "Mei", bots=3, house={"decks": 2}, rng=random.Random(7), counting=f'system = "{system}"')
    earlier, shuffles = [], 0

    def check():
        shown = earlier + face_up(party.view()["round"])
        running, practice = start + sum(TAGS[system][card[0]] for card in shown), party.public["practice"]
        count = running if system == "ko" else Fraction(running) * 52 // (104 - len(shown))
        assert (practice["running"], practice["count"]) == (running, count)

    for number in range(20):
        shuffling = party.public["practice"]["shuffling"]
        earlier, shuffles = ([], shuffles + 1) if shuffling else (earlier + face_up(party.view()["round"]), shuffles)
        party.bet("Mei") if number % 3 else party.send("Mei", "bet", bets=[])
        check()
        party.restart()
        party.finish()
        check()
    assert shuffles > 2


def test_when_the_shoe_runs_out_the_count_starts_again_with_the_cards_on_the_felt():
    party = practice(bots=6, house={"decks": 1}, penetration=100, rng=random.Random(1))
    while not any("discards" in notice for notice in party.notices):
        party.play_round()
    shown = face_up(party.view()["round"])
    assert party.public["practice"]["running"] == sum(TAGS["hi-lo"][card[0]] for card in shown)
    assert party.public["practice"]["decks_left"] == (52 - len(shown)) / 52


def test_the_next_bet_is_the_files_within_the_limits_and_goes_back_at_a_shuffle():
    party = practice("2 6 3 4 5 6 2 6 3 4 5 4", house={"decks": 1}, penetration=20)
    assert party.public["practice"]["bet"] == 0
    party.play_round()
    assert (party.public["practice"]["count"], party.public["practice"]["bet"]) == (6, 100_00)
    party.play_round()
    assert [party.public["practice"][key] for key in ("shuffling", "running", "bet")] == [True, 12, 0]
    assert practice(counting='system = "hi-lo"').public["practice"]["bet"] is None


def test_a_quiz_is_marked_once_between_rounds():
    party = practice("2 T 3 7 T 6 5 4 T")
    with party.refuses("stale"):
        party.send("Mei", "guess_count", running=0)
    party.play_round()
    party.send("Mei", "guess_count", running=-0.5)
    assert party.public["practice"]["miss"] == -1.5
    with party.refuses("stale"):
        party.send("Mei", "guess_count", running=1)
    party.bet("Mei")
    with party.refuses("no_more_bets"):
        party.send("Mei", "guess_count", running=1)
    party.finish()
    assert party.public["practice"]["miss"] is None


def test_an_ordinary_table_has_no_count():
    party = Party("vegas", "Mei")
    assert party.public["practice"] is None
    with party.refuses("no_practice"):
        party.send("Mei", "guess_count", running=0)


def test_it_is_for_one_person_and_one_set_of_rules():
    party = practice()
    for phone, kind, fields in (
        ("Bo", "join", {"name": "Bo"}),
        ("Mei", "add_person", {"name": "Po"}),
        ("Mei", "configure", {"rules": "banluck"}),
    ):
        with party.refuses("alone"):
            party.send(phone, kind, **fields)
    party.send("Mei", "leave")
    party.join("Mei")
    assert party.seat("Mei")["status"] == "playing"


@pytest.mark.parametrize(
    ("rules", "counting", "cause"),
    [
        ("vegas", 'system = "hilow"', 'there is no system "hilow"'),
        ("vegas", "[tags]\nA = 0\n2-10 = 0", "Every card has the same tag"),
        ("vegas", 'system = "hi-lo"\nleave = 1', "every fresh shoe would be left"),
    ],
)
def test_what_cannot_be_counted_is_refused_by_its_cause(rules, counting, cause):
    with pytest.raises(Refusal, match=cause):
        Party(rules, "Mei", counting=counting)


def test_at_the_cut_card_the_next_bet_comes_with_the_new_shoes_count():
    party = practice("2 6 3 4 5 6 2 6 3 4 5 4", house={"decks": 2}, penetration=10, counting='system = "ko"')
    party.play_round()
    assert party.public["practice"]["new_shoe"] is None
    party.play_round()
    assert party.public["practice"]["running"] == 8
    fresh = {"running": -4, "decks_left": 2, "count": -4}
    assert party.public["practice"]["new_shoe"] == fresh | {"aces_left": None, "betting_count": -4}


def test_the_next_bet_follows_the_aces_and_the_boxes():
    plan = 'system = "hi-opt-ii"\nside_count = "ace"\n[bets]\n0 = 10\n1 = "2x50"'
    party = practice("8 9 9 8  8 9 9 8  A 7 K K", house={"decks": 1}, counting=plan)
    advice = []
    for _ in range(3):
        party.play_round()
        advice.append(
            [party.public["practice"][key] for key in ("count", "aces_left", "betting_count", "bet", "boxes")]
        )
    assert advice == [[0, 4, 0, 10_00, 1], [0, 4, 1, 50_00, 2], [-4, 3, -5, 10_00, 1]]


def test_a_shoe_is_watched_entered_and_left_through_restarts():
    plan = 'system = "hi-lo"\nenter = 1\nleave = -1\n[bets]\n0 = 10\n2 = 50'
    party = practice("5 9 5 9 9  T 9 T 9  9 9 8 8  T T T T", house={"decks": 2}, counting=plan)

    def advice():
        party.restart()
        return party.public["practice"]["away"] or party.public["practice"]["bet"]

    assert advice() == "watch"
    party.bet("Mei")
    party.move("Mei", "hit")
    party.finish()
    assert (party.public["practice"]["count"], advice()) == (1, 10_00)
    for count, then in ((0, 10_00), (0, 10_00), (-3, "leave")):
        party.play_round()
        assert (party.public["practice"]["count"], advice()) == (count, then)
    party.send("Mei", "leave_shoe")
    assert (advice(), party.public["casino"]["cards_left"]) == ("watch", 104)
    party.play_round("9 9 8 8")
    assert (party.public["practice"]["count"], advice()) == (0, "watch")


def test_no_bot_sits_down_at_an_ordinary_table():
    party = Party("vegas", "Mei")
    party.send("Mei", "bet", bets=[])
    assert len(party.public["seats"]) == 1


def test_a_bot_sits_down_when_a_pass_would_leave_nobody_to_deal_to():
    party = practice(rng=random.Random(2))
    party.play_round()
    assert len(party.public["seats"]) == 1
    for number in (2, 3):
        party.send("Mei", "bet", bets=[])
        party.finish()
        assert (party.public["number"], len(party.public["seats"])) == (number + 1, 2)
    assert sum("sits down" in notice for notice in party.notices) == 1
