"""Boxes, a side count of aces, and entering and leaving: their rules, and how a file gives them."""

from fractions import Fraction
from pathlib import Path

import pytest

from twentyone import InputError, load_rules
from twentyone.games.casino.counting.files import parse_counting, read_counting
from twentyone.games.casino.counting.fitting import fit
from twentyone.games.casino.counting.systems import SYSTEMS
from twentyone.games.casino.counting.writing import write_counting
from twentyone.games.casino.solver.api import own_chart

VEGAS = load_rules("vegas")
EXAMPLE = Path(__file__).parents[4] / "examples" / "table-hopping.toml"


def counting_of(text, system="hi-lo"):
    return parse_counting(text.encode(), SYSTEMS[system]).counting.under(VEGAS)


@pytest.mark.parametrize(
    "typed",
    ["2x50", "2 x 50", "2×50", "2X$50", "2 hands of 50", "two boxes at $50 each", "$50 x 2 hands", "50 (two hands)"],
)
def test_a_bet_on_two_boxes_as_people_type_it(typed):
    for text in (f'[bets]\n0 = 10\n2 = "{typed}"\n4 = 80', f"TC;Bet\n0;10\n2;{typed}\n4;80"):
        counting = counting_of(text)
        assert (counting.bets, counting.boxes) == ({0: 1000, 2: 5000, 4: 8000}, {2: 2})
        assert [counting.boxes_at(count) for count in range(5)] == [1, 1, 2, 2, 1]


@pytest.mark.parametrize(
    "text",
    [
        "TC,Hands,Bet\n0,1,0\n1,1,10\n2,2,50",
        "Count,Bet per box,Boxes\n0,sit out,0\n1,$10,\n2+,$50,2",
        "True count,Spots,Total bet\n0,0,0\n1,1,10\n2,2,100",
        "Count,0,1,2\nBet,0,10,50\nHands,1,1,2",
        "TC,Hands,Bet\n0,48211,0\n1,20113,10\n2,9120,2x50",
    ],
)
def test_a_column_of_boxes_counts_but_not_one_of_hands_dealt(text):
    counting, notes = parse_counting(text.encode(), SYSTEMS["hi-lo"])
    assert (counting.bets, counting.boxes) == ({0: 0, 1: 1000, 2: 5000}, {2: 2})
    assert any("no effect" in note for note in notes) == ("48211" in text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[bets]\n2 = "50x2"', "the bet at 2 is on 50 boxes; .* 1 to 7"),
        ('[bets]\n2 = "0x50"', "on 0 boxes"),
        ('[bets]\n2 = "lots"', 'the bet at 2 is "lots"'),
        ("[bets]\n2 = 2x50", "in quotes"),
        ("TC,Hands,Bet\n0,1,10\n2,3,2x50", "line 3.*2 boxes, beside 3"),
        ("TC,Hands,Bet\n0,1,10\n1,2,20\n2,some,50", "line 4.*'some' is no number of boxes"),
        ('side_count = "five"', "no side count of .five"),
        ("enter = 1\nleave = 2", "leave = 2 is above enter = 1"),
        ("leave = 1", "every fresh shoe"),
        ('system = "ko"\nleave = -19\n', "count is -20"),
        ("[bets]\n0 = 5\nenter = 2", r"enter is under \[bets\]"),
    ],
)
def test_what_cannot_work_is_refused_by_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        counting_of(text)


def test_two_sources_must_agree_on_the_boxes():
    with pytest.raises(InputError, match="bets is given twice"):
        read_counting([counting_of("[bets]\n2 = 50"), {"bets": {2: "2x50"}}])


def test_a_file_is_rewritten_with_its_comments_and_its_own_spelling():
    text = (
        'system = "zen"\nside_count = "Aces" # Hard!\nenter = 2\nleave = -1\n\n[bets]\n0 = 10\n2 = "2 × $7.50" # Two\n'
    )
    counting = parse_counting(text).counting
    assert write_counting(counting, text) == text
    assert '2 = "2x7.5"' in write_counting(counting)
    assert parse_counting(write_counting(counting)).counting == counting
    assert parse_counting(write_counting(counting_of('[bets]\n0 = "2x1"'))).counting.boxes == {0: 2}


@pytest.mark.parametrize(("system", "count"), [("hi-opt-ii", 4), ("zen", 3), ("hi-lo", 2)])
def test_each_surplus_ace_counts_as_a_ten_for_betting(system, count):
    # Three decks are left, with 15 aces in place of 12.
    assert counting_of('side_count = "ace"', system).betting_count(VEGAS, Fraction(6), 156, 15) == count
    assert counting_of("insurance = 3", system).betting_count(VEGAS, Fraction(6), 156, 15) == 2


def test_the_notes_say_what_was_understood_and_warn_of_what_changes_nothing():
    fitted = fit(parse_counting(EXAMPLE.read_bytes()).counting.under(VEGAS), VEGAS, own_chart(VEGAS), 0.75)
    for words in ("2 boxes of 50 from 5", "add 2 to the running count", "reaches +3", "below −2"):
        assert words in " ".join(fitted.notes)
    assert fitted.warnings == ()
    side, enter = fit(counting_of('side_count = "ace"\nenter = 0'), VEGAS, own_chart(VEGAS), 0.75).warnings
    assert ("side count of aces changes nothing" in side, "enter = 0 changes nothing" in enter) == (True, True)
