"""Hints and reviews at a practice table. Prices are held to `analyze` and `advise` with the seen cards removed."""

import random

import pytest

import twentyone
from tests.support.table_party import Party, as_json, token_of, words
from twentyone.table import ledger

HOUSE = {"decks": 1, "surrender": False}
RULES = twentyone.load_rules("vegas", **HOUSE)
PLAN = 'system = "hi-lo"\ninsurance = 3\nplays = ["hard 16 v T: stand from 0"]\n[bets]\n0 = 10\n2 = 50'
# The first leaves a true count of +4, and the second of -4.
RICH, POOR = "2 T 3 7 4 5 6", "T K Q J"
# The first two leave four decks with the edge on the player's side, and the others keep it there.
LOW_ROUNDS = "2 6 3 4 5 6 2 6 3 4 5 4" + " 7 9 7 8" * 6
HIGH_LIMITS = {"min_bet": 1, "max_bet": 900, "starting_chips": 5000}


def after(first_round, *cards, counting=PLAN, **settings):
    party = Party("vegas", "Mei", " ".join((first_round, *cards)), house=HOUSE, counting=counting, **settings)
    party.bet("Mei", 10)
    for verb in ("hit", "hit", "hit", "stand") if first_round == RICH else ("stand",):
        party.move("Mei", verb)
    return party


def hint(party):
    asked = party.table.question(token_of("Mei"))
    return as_json(party.table.own_coach().hint(asked.spot, tuple(asked.moves)).to_json())


def review(party):
    rounds = ledger.rounds_of(party.store.connection, party.code, ["Mei"], sat_out=True)
    found = as_json(party.table.own_coach().review(tuple(rounds)))
    assert found["result"] == found["expected"] - found["cost"] + found["luck"] == 100 * party.results.get("Mei", 0)
    assert found["cost"] == sum(each["cost"] for each in found["counting"]["errors"])
    return found


def errors(party):
    return {each["kind"]: (each["mistakes"], each["cost"]) for each in review(party)["counting"]["errors"]}


def edge(removed):
    return twentyone.analyze(RULES, remove=removed).player_ev


@pytest.mark.parametrize(
    ("first_round", "cards", "verb", "reason"),
    [
        (RICH, "T T 6 9", "stand", "The count is +3. Your index says Stand from 0 up."),
        (POOR, "T T 6 9", "hit", "The count is −6. None of your indices applies, so follow the chart: Hit."),
        (RICH, "8 A 9 9", "insure", "The count is +3. Your index says Insure from +3 up."),
        (RICH, "8 A T 9", "decline", "The count is +2. Your index says No insurance below +3."),
    ],
)
def test_a_hint_follows_the_indices_at_the_count_with_the_cards_on_view(first_round, cards, verb, reason):
    party = after(first_round, cards)
    party.bet("Mei", 10)
    given = hint(party)
    assert (given["planned"], given["moves"][0]["verb"]) == (verb, verb)
    assert words(given["reason"]).startswith(reason)


def test_a_hint_does_not_blame_an_index_for_insurance_that_cannot_be_afforded():
    party = after(RICH, "8 A 9 9", starting_chips=10)
    party.bet("Mei", 20)
    assert (hint(party)["planned"], hint(party)["reason"]["code"]) == ("decline", "coach.why.only")


def test_a_hints_values_are_for_the_unseen_cards_and_it_owns_up_where_they_beat_the_plan():
    hints = []
    for hole in "29":
        party = after(RICH, f"9 T 7 {hole}", counting='system = "hi-lo"')
        party.bet("Mei", 10)
        hints.append(hint(party))
    assert hints[0] == hints[1]
    exact = twentyone.advise(RULES, "9 7", up="T", remove=RICH).ev
    assert {move["verb"]: move["value"] / 1000 for move in hints[0]["moves"]} == pytest.approx(exact)
    assert words(hints[0]["reason"]).endswith("Hit. With the very cards that are left, Stand happens to do better.")


@pytest.mark.parametrize(("guess", "right"), [(None, 0), (2, 1), (3, 0), (-3, 0)])
def test_a_wrong_bet_and_move_are_errors_of_count_only_if_the_quizzed_count_explains_them(guess, right):
    party = after(RICH, "9 T 7 9 K")
    party.bet("Mei", 10)
    party.move("Mei", "hit")
    if guess is not None:
        party.send("Mei", "guess_count", running=guess)
    moves = twentyone.advise(RULES, "9 7", up="T", remove=RICH).ev
    bet, play = 4000 * edge(RICH), 1000 * (moves["stand"] - moves["hit"])
    assert min(bet, play) > 10
    if guess == -3:
        assert errors(party) == {"count": (2, round(bet + play)), "play": (0, 0), "bet": (0, 0)}
    else:
        assert errors(party) == {"count": (0, 0), "play": (1, round(play)), "bet": (1, round(bet))}
    found = review(party)
    assert (found["counting"]["quizzes"], found["counting"]["right"]) == (guess is not None, right)
    assert found["expected"] == round(1000 * edge("") + 5000 * edge(RICH))


@pytest.mark.parametrize(
    ("penetration", "guess_between", "kind"), [(75, False, "count"), (75, True, "bet"), (20, False, "bet")]
)
def test_a_quiz_speaks_only_for_the_rounds_since_the_last_quiz_or_shuffle(penetration, guess_between, kind):
    party = after(RICH, "9 9 T T 8 8 K K", penetration=penetration)
    party.rng.stack("8 8 K K")
    party.play_round()
    if guess_between:
        party.send("Mei", "guess_count", running=party.public["practice"]["running"])
    party.play_round(stake=party.public["practice"]["bet"] / 100)
    party.send("Mei", "guess_count", running=party.public["practice"]["running"] - 4)
    assert [(each["round"], each["kind"]) for each in review(party)["counting"]["bets"]] == [(2, kind)]


def test_sitting_out_a_good_count_is_an_error_of_bet_and_a_file_with_no_bets_has_none():
    for counting, mistakes in ((PLAN, 1), ('system = "hi-lo"', 0)):
        party = Party("vegas", "Mei", "2 3 6 4 5 6 5 6", bots=1, house=HOUSE, counting=counting)
        party.bet("Mei", 10)
        party.finish()
        seen = party.records[0]["cards"]
        party.send("Mei", "bet", bets=[])
        party.finish()
        assert errors(party)["bet"] == (mistakes, round(5000 * edge(seen)) * mistakes)


@pytest.mark.parametrize(("rules", "penetration"), [("vegas", 100), ("casino", 75)])
def test_whoever_follows_the_hints_and_the_bets_makes_no_error_to_the_last_card(rules, penetration):
    options = {"bots": 2, "house": {"decks": 1}, "penetration": penetration, "starting_chips": 5000}
    party = Party(rules, "Mei", rng=random.Random(3), counting=PLAN, **options)
    for _ in range(25):
        party.bet("Mei", party.public["practice"]["bet"] / 100)
        while party.phase == "playing":
            party.move("Mei", hint(party)["planned"]) if party.decision("Mei") else party.wait(1)
    assert review(party)["decisions"] > 20
    assert set(errors(party).values()) == {(0, 0)}


def bets_after(*bets, counting=PLAN, house=None, **settings):
    """The review's lines for one round from a fresh shoe, where the plan bets 10."""
    party = Party("vegas", "Mei", rng=random.Random(5), counting=counting, house=house or {}, **settings)
    party.send("Mei", "bet", bets=list(bets))
    party.finish()
    return review(party)["counting"]["bets"]


@pytest.mark.parametrize("counting", [PLAN, 'system = "hi-lo"'])
def test_a_side_bet_is_named_apart_from_a_stake_that_was_right(counting):
    (line,) = bets_after({"box": 4, "stake": 1000, "pairs": 1000}, counting=counting)
    assert [words(fault) for fault in line["faults"]] == ["You put 10 on Perfect Pairs, which your plan never bets."]
    assert line["cost"] == pytest.approx(-1000 * twentyone.analyze("vegas").perfect_pairs_ev)


def test_stakes_on_several_boxes_are_not_added_up():
    (line,) = bets_after({"box": 3, "stake": 500}, {"box": 4, "stake": 1500}, min_bet=5)
    assert words(line["faults"][0]) == "You bet 5, 15 on your boxes, and your plan says 10 on each."


def test_sitting_out_is_said_in_words():
    (line,) = bets_after(bots=1)
    assert [words(fault) for fault in line["faults"]] == ["You sat out, and your plan says 10."]
    (line,) = bets_after({"box": 4, "stake": 1000}, counting='system = "hi-lo"\n[bets]\n0 = 0\n1 = 10')
    assert [words(fault) for fault in line["faults"]] == ["You bet 10, and your plan sits out."]


def test_a_plan_with_boxes_is_held_to_their_number():
    two, counting = [{"box": box, "stake": 1000} for box in (3, 4)], 'system = "hi-lo"\n[bets]\n0 = "2x10"'
    assert bets_after(*two, counting=counting) == []
    (line,) = bets_after(two[0], counting=counting)
    assert (words(line["faults"][0]), line["times"]) == ("You bet 10, and your plan says 2 × 10.", 0.5)


def test_betting_before_the_plan_enters_and_staying_when_it_leaves_are_errors():
    party = after(RICH, "J 9 J 9 Q 9 Q 9 T T A K 8 8 K K", counting='system = "hi-lo"\nenter = 3\nleave = -1')
    for _ in range(4):
        party.play_round()
    assert {each["round"]: words(each["faults"][0]) for each in review(party)["counting"]["bets"]} == {
        1: "You bet 10, and your plan is still watching this shoe.",
        5: "You stayed, and your plan goes to a fresh shoe.",
    }


def test_too_large_a_bet_tells_its_risk_and_is_listed_though_it_cost_nothing():
    counting = 'system = "hi-lo"\n[bets]\n0 = 10'
    party = Party("vegas", "Mei", LOW_ROUNDS, counting=counting, house={"decks": 4}, **HIGH_LIMITS)
    for stake in (10, 10, 500, 1, 1, 1, 1, 1):
        party.play_round(stake=stake)
    *costliest, line = review(party)["counting"]["bets"]
    assert sorted(each["round"] for each in costliest) == [4, 5, 6, 7, 8]
    assert (line["cost"], line["times"]) == (0, 50)
    assert words(line["faults"][-1]) == (
        "That is 50 times the plan. Always betting so would raise a risk of ruin of 5% to 94.2%."
    )


def test_what_too_large_a_bet_wins_does_not_hide_what_a_side_bet_loses():
    party = Party("vegas", "Mei", LOW_ROUNDS, counting=PLAN, house={"decks": 4}, **HIGH_LIMITS)
    party.play_round()
    party.play_round()
    party.send("Mei", "bet", bets=[{"box": 4, "stake": 90_000, "pairs": 1000}])
    party.finish()
    pairs = twentyone.analyze(twentyone.load_rules("vegas", decks=4)).perfect_pairs_ev
    assert review(party)["counting"]["bets"][0]["cost"] == pytest.approx(-1000 * pairs)
