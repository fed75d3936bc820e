"""Hints, for every decision that a round can ask, and for hands that people make up."""

import random
from collections import Counter

import pytest

import twentyone
from tests.coach import claims
from tests.support.playing import play_out
from twentyone.coach import hints
from twentyone.coach.hints import STAKE, hint
from twentyone.coach.jobs import solve
from twentyone.core.cards import parse_cards
from twentyone.core.errors import Refusal
from twentyone.core.moves import Move
from twentyone.games import GAMES
from twentyone.games.casino.charts.chart import Chart, Row
from twentyone.games.casino.coach.spot import CasinoSpot
from twentyone.games.casino.solver import api as casino_solver
from twentyone.text import LANGUAGES

RULES = {
    "casino": {"dealer_blackjack_takes": "original", "resplit_aces": True, "surrender": True},
    "vegas": {},
    "spanish-21": {},
    "pontoon": {},
    "banluck": {},
    "singapore": {},
    "xidach": {},
}


def coach_of(preset, players=1, **changes):
    rules = twentyone.load_rules(preset, **changes)
    return GAMES.of(rules).coach_for(rules, players)


def calculate(coach, *question):
    return hints.calculate(coach, solve(coach), *question)


def decisions(coach, rounds):
    luck, game = random.Random(1), GAMES.of(coach.rules)
    bets = [
        game.bet.read(name, stake, {}, box) for name, stake, box in [("ann", 1000, 1), ("bo", 300, 1), ("cy", 500, 2)]
    ]
    for _ in range(rounds):
        for state in play_out(game.round.start(coach.rules, tuple(bets), "mei"), luck):
            for decision in state.pending():
                moves = state.legal_moves(state.offers(decision))
                yield coach.spot(game.view(state, decision.player), decision), moves


@pytest.mark.parametrize("preset", RULES)
def test_every_decision_has_a_true_reason_in_every_language_and_a_legal_move_for_bots(preset):
    coach, kinds, luck = coach_of(preset, 3, **RULES[preset]), set(), random.Random(2)
    policy = solve(coach)
    for spot, moves in decisions(coach, 100):
        given = hint(coach, policy, spot, moves)
        kinds.add(spot.kind)
        assert {each.move.verb for each in given.moves} == {move.verb for move in moves}
        assert given.moves[0].cost == 0
        claims.check(given, solve(coach))
        told = [given.reason.render(language) for language in LANGUAGES]
        figures = [str(value) for value in given.reason.params.values() if isinstance(value, int)]
        assert all(figure in words for words in told for figure in figures)
        assert told[0] not in told[1:]
        assert coach.choose(None, spot, moves, luck, casual=False) in moves
        assert coach.choose(policy, spot, moves, luck, casual=True) in moves
        solved = coach.choose(policy, spot, moves, luck, casual=False)
        assert next(each.cost for each in coach.weigh(policy, spot, moves) if each.move == solved) < 0.01 * spot.stake
    casino = policy.rules.game == "casino"
    assert kinds >= ({"play", "insurance", "back_double", "back_split"} if casino else {"player", "banker"})


@pytest.mark.parametrize(
    ("preset", "hand", "up", "words"),
    [
        ("casino", "8 8", "A", "The dealer's ace may yet be Blackjack"),
        ("casino", "A A", "A", "The dealer's ace may yet be Blackjack"),
        ("casino", "6 5", "T", "The dealer's 10 may yet be Blackjack"),
        ("casino", "7 7", "T", "Splitting would do worse. A card busts you"),
        ("casino", "T T", "6", "Splitting would do worse. A card would bust you"),
        ("casino", "4 4", "2", "Splitting would do worse. No card can bust hard 8"),
        ("vegas", "6 5", "A", "No card can bust hard 11"),
    ],
)
def test_a_hint_says_why_not_to_split_or_double(preset, hand, up, words):
    assert str(calculate(coach_of(preset), hand, up, []).reason).startswith(words)


def test_values_are_those_of_advise_in_chips():
    given = calculate(coach_of("casino"), "T 6", "T", [])
    exact = twentyone.advise("casino", "T 6", up="T").ev
    assert {each.move.verb: each.value / STAKE for each in given.moves} == pytest.approx(exact)
    assert str(given.reason) == (
        "A card busts you 61% of the time, but standing needs the dealer's 10 to bust: only 21%."
    )


@pytest.mark.parametrize("takes", ["all", "original"])
def test_a_double_for_nothing_more_is_worth_one_card_and_a_stand(takes):
    coach = coach_of("casino", dealer_blackjack_takes=takes)
    policy = solve(coach)
    spot = CasinoSpot(policy.rules, "back_double", parse_cards("6 5"), 100, parse_cards("T")[0])
    unseen = Counter(dict.fromkeys(range(1, 10), 24) | {10: 96}) - Counter([6, 5, 10])
    one_card = sum(count * policy.against[10].values((6, 5, value))["stand"] for value, count in unseen.items()) / 309
    full, half, none = (
        coach.weigh(policy, spot, [move])[0].value
        for move in (Move("double", 100), Move("double", 50), Move("decline"))
    )
    assert none == pytest.approx(100 * one_card)
    assert full == pytest.approx(100 * policy.against[10].values((6, 5))["double"])
    assert half == pytest.approx((full + none) / 2)


@pytest.mark.parametrize(
    ("preset", "hand", "facing", "escapes"),
    [
        ("banluck", "T 5", [3], True),
        ("singapore", "A 5", [2], True),
        ("banluck", "T 6", [3], False),
        ("banluck", "T 5", [], False),
        ("xidach", "T 5", [3], False),
    ],
)
def test_the_calculator_offers_the_banker_the_escape_of_the_first_look(preset, hand, facing, escapes):
    earlier = calculate(coach_of(preset), hand, "", facing).to_json()["earlier"]
    assert (earlier and {move["verb"] for move in earlier["moves"]}) == ({"escape", "continue"} if escapes else None)


def test_a_rule_is_priced_against_its_preset_or_else_the_default():
    changes = {"surrender": False, "blackjack_pays": "6:5", "pairs_pay": "30/10/5"}
    priced = {each["option"]: each for each in coach_of("vegas", **changes).rule_values()}
    assert priced.keys() == {"hole_card", "double_on", "max_hands", "surrender", "blackjack_pays"}
    here = solve(coach_of("vegas", **changes)).player_ev
    for option, usual in (("surrender", True), ("double_on", "9-11")):
        other = solve(coach_of("vegas", **changes | {option: usual})).player_ev
        assert (priced[option]["instead_of"], priced[option]["worth"]) == (usual, pytest.approx(here - other))


def test_the_page_has_a_grid_for_rows_of_more_cards(monkeypatch):
    coach = coach_of("casino")
    cells = twentyone.chart("casino").chart.cells | {(Row("hard", 16, 3), 10): "S"}
    monkeypatch.setattr(casino_solver, "own_chart", lambda _: Chart(cells))
    *_, longer = coach.grids()
    (row,) = longer["rows"]
    assert (str(longer["title"]), row["label"]) == ("Hard totals, 3+ cards", 16)
    assert "".join(cell["moves"][0][0] for cell in row["cells"]) == "ssssshhhsh"
    assert {len(question["hand"].split()) for question in row["cells"][0]["questions"]} == {3}


def test_no_move_in_a_mix_is_a_mistake():
    coach = coach_of("banluck")
    questions = [
        question
        for grid in coach.grids()
        for row in grid["rows"]
        for cell in filter(None, row["cells"])
        for question in cell["questions"]
    ]
    questions += [{"hand": f"{a} {b} {c}", "facing": [4]} for a, b, c in ((2, 6, "T"), (3, 5, "T"), (2, 7, 9))]
    answers = [calculate(coach, each["hand"], "", each.get("facing", [])) for each in questions]
    mixed = [each for each in answers if sum(move.share >= 0.05 for move in each.moves) > 1]
    assert mixed
    for each in mixed:
        assert [move.cost for move in each.moves if move.share >= 0.05] == [0, 0]
        assert each.reason.code == "coach.why.mix"


@pytest.mark.parametrize("preset", RULES)
def test_every_drill_question_has_a_choice_a_true_reason_and_a_cell_of_its_own(preset):
    coach = coach_of(preset, **RULES[preset])
    cells = [cell for grid in coach.grids() for row in grid["rows"] for cell in row["cells"] if cell]
    assert len({cell["key"] for cell in cells}) == len(cells)
    questions = [question for cell in cells for question in cell["questions"]]
    assert len(questions) > 100
    for question in questions:
        given = calculate(coach, question["hand"], question.get("up", ""), question.get("facing", []))
        assert claims.check(given, solve(coach)) != "only"


@pytest.mark.parametrize(
    ("preset", "hand", "up", "facing", "code"),
    [
        ("casino", "T", "5", [], "incomplete"),
        ("casino", "T 6", "", [], "incomplete"),
        ("casino", "T 6", "5", [2], "incomplete"),
        ("casino", "T X", "5", [], "malformed"),
        ("casino", "T 6 9", "5", [], "no_move"),
        ("casino", "A K", "5", [], "no_move"),
        ("banluck", "T 6", "5", [], "incomplete"),
        ("banluck", "A A", "", [], "no_move"),
        ("banluck", "T T T T", "", [], "no_move"),
        ("banluck", "2 2 2 3 3 3", "", [], "sixth_card"),
        ("banluck", "T 6", "", [2, 2], "facing"),
        ("singapore", "T 6", "", [5], "facing"),
        ("singapore", "2 2 2 2 2", "", [], "too_many"),
    ],
)
def test_a_hand_that_cannot_be_asked_about_is_refused_in_the_readers_language(preset, hand, up, facing, code):
    with pytest.raises(Refusal) as caught:
        calculate(coach_of(preset), hand, up, facing)
    assert caught.value.code.endswith(code)
