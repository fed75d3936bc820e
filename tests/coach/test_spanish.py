"""The coach under the rules of Pontoon and Spanish 21."""

import random
from collections import Counter

import pytest

from tests.coach import claims
from tests.coach.test_hints import coach_of
from twentyone.coach.hints import STAKE, calculate, hint
from twentyone.coach.jobs import solve
from twentyone.coach.review import Review
from twentyone.core.cards import parse_cards
from twentyone.core.errors import Refusal
from twentyone.core.moves import Move
from twentyone.games import GAMES
from twentyone.games.casino.engine.boxes import BoxBet
from twentyone.games.casino.engine.payouts import suiting_of
from twentyone.games.casino.engine.round import CasinoRound
from twentyone.games.casino.solver import api
from twentyone.records.record import Record


def advice(preset, hand, up, doubled=False):
    return calculate(coach := coach_of(preset), solve(coach), hand, up, [], doubled)


def played(coach, cards, *moves):
    """Ann's box, with Bo behind it."""
    state, cards = CasinoRound.start(coach.rules, (BoxBet("ann", STAKE), BoxBet("bo", STAKE))), list(parse_cards(cards))
    for move in (*moves, None):
        while state.wants_card and cards:
            state = state.deal(cards.pop(0))
        state = state.play(state.to_move, move) if move else state
    return state


def asked(coach, state):
    decision = state.pending()[0]
    view = GAMES.of(state.rules).view(state, decision.player)
    return coach.spot(view, decision), state.legal_moves(state.offers(decision))


@pytest.mark.parametrize(
    ("hand", "up", "doubled", "code"),
    [
        ("6 8", "4", False, "bonus"),
        ("2 3 4 5", "4", False, "bonus"),
        ("6S 8S", "6", False, "bonus_suited"),
        ("2 3 5", "8", False, "bonus_ahead"),
        ("5 6", "A", False, "double_rescue"),
        ("5 6 2", "9", True, "rescue"),
        ("5 6 2", "6", True, "no_rescue"),
        ("5 6 9", "9", True, "no_rescue_wins"),
    ],
)
def test_each_new_reason_is_given_and_true(hand, up, doubled, code):
    assert claims.check(advice("pontoon", hand, up, doubled), solve(coach_of("pontoon"))) == code


def test_a_bet_that_doubled_for_less_has_less_reason_to_rescue():
    coach = coach_of("pontoon")
    state = played(coach, "5S 9H 6S 2D", Move("double"), Move("double", STAKE // 10))
    ann, bo = (hint(coach, solve(coach), *asked(coach, each)) for each in (state, state.play("ann", Move("rescue"))))
    assert [each.moves[0].move.verb for each in (ann, bo)] == ["rescue", "stand"]
    assert ann.moves[0].value == -STAKE
    assert bo.moves[0].value == pytest.approx(ann.moves[1].value * 1.1 / 2)
    assert coach.choose(None, *asked(coach, state), random.Random(0), casual=False) == Move("rescue")


@pytest.mark.parametrize("answer", [Move("decline"), Move("double", STAKE // 2), Move("double", STAKE)])
@pytest.mark.parametrize(("preset", "opening"), [("pontoon", "AS KH 9S"), ("spanish-21", "4S KH 6S")])
def test_a_backers_answer_is_worth_the_mean_of_what_the_next_card_leaves(preset, opening, answer):
    coach = coach_of(preset, decks=1)
    policy, hole = solve(coach), " 2C" * coach.rules.hole_card
    spot, _ = asked(coach, played(coach, opening + hole, Move("double")))
    left, outcomes = Counter(card.value for card in coach.rules.shoe_cards) - Counter((*spot.values, 10)), []
    for value, count in left.items():
        blackjack = (left[1] - (value == 1)) / (left.total() - 1)
        points = claims._doubled_total(coach.rules, hand := (*spot.values, value))
        added = (answer.amount or 0) / STAKE
        if points == 21:
            gain = 1 + added
        else:
            both, spared = policy.against[10].doubled_values(hand)["stand"], 0 if hole else blackjack
            gain = (both - spared) / 2 + added * (both + spared) / 2
            gain = max(gain, -1) if added else gain
        outcomes.append((count * (1 - blackjack if hole else 1), gain))
    mean = sum(weight * gain for weight, gain in outcomes) / sum(weight for weight, _ in outcomes)
    assert coach.weigh(policy, spot, [answer])[0].value == pytest.approx(mean * STAKE)


def test_the_calculator_adds_the_suits_that_change_the_move_and_the_rescue():
    def cases(*asked):
        return [(title.code.rpartition(".")[2], each.moves[0].move.verb) for title, each in advice(*asked).cases]

    assert cases("pontoon", "6 8", "5") == [("if_suited", "hit")]
    assert cases("pontoon", "6 8", "6") == [("if_spades", "hit")]
    assert cases("pontoon", "5 6 4", "T") == [("if_doubled", "rescue")]
    assert cases("pontoon", "6 8", "9") == cases("vegas", "5 6 4", "T") == []
    for preset in ("vegas", "banluck"):
        with pytest.raises(Refusal, match="not a doubled hand"):
            advice(preset, "5 6 4", "T", doubled=True)


@pytest.mark.parametrize("preset", ["spanish-21", "pontoon"])
def test_every_drill_asks_a_hand_that_the_chart_plays_as_its_cell_says(preset):
    coach, keys = coach_of(preset), set()
    chart, policy = api.chart(coach.rules).chart, solve(coach)
    for cell in (cell for grid in coach.grids() for row in grid["rows"] for cell in row["cells"]):
        for question in cell["questions"]:
            given = calculate(coach, policy, question["hand"], question["up"], [], question.get("doubled", False))
            spot, legal = given.spot, [each.move.verb for each in given.moves]
            cost = given.moves[legal.index(verb := next(verb for verb in cell["moves"] if verb in legal))].cost
            assert cost < 0.03 * STAKE, (cell, question)
            assert "rescue" in legal or verb == chart.move(spot.values, spot.up.value, legal, suiting_of(spot.cards))
            keys.add(cell["key"])
    assert {"hard 14 5", "hard5 14 5", "pair 8,8 A", "bonus 6,8 mixed 4", "doubled ≤16 8", "doubled 17 A"} <= keys


def test_a_review_counts_a_missed_rescue():
    coach, review = coach_of("pontoon"), Review()
    end = played(coach, "5S 9H 6S 2D KC", Move("double"), Move("decline"), Move("stand"))
    review.add(GAMES.of(coach.rules), 1, Record.of(GAMES.of(coach.rules), end), "ann")
    assert (review.decisions, review.mistakes, review.worst[0].hint.reason.code) == (2, 1, "coach.why.rescue")
