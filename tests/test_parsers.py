"""For each parser: any text gives a result or an `InputError`, and what we write reads back the same.

Charts are read back in `games/casino/charts/test_writing.py`, and rules in `records/test_rule_files.py`.
"""

import json
import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.casino.charts.samples import CHART
from tests.support.counting import load_counting
from tests.support.strategies import playthroughs
from twentyone import InputError, load_rules, replay
from twentyone.core.cards import DECK, RANKS, Card, format_cards, parse_cards
from twentyone.core.errors import quote
from twentyone.games import GAMES
from twentyone.games.casino.charts.chart import ROWS
from twentyone.games.casino.charts.reading import read_chart
from twentyone.games.casino.counting.systems import CONVERSIONS, SYSTEMS, Counting, Play
from twentyone.games.casino.counting.writing import write_counting
from twentyone.games.casino.vocabulary.cards import typed_up_card
from twentyone.games.casino.vocabulary.hands import typed_hand
from twentyone.games.casino.wording import UP_CARDS
from twentyone.records.reading import parse_record
from twentyone.records.record import Record

EXAMPLES = sorted((Path(__file__).parents[1] / "examples").glob("*.toml"))
SAMPLES = {
    "cards": ["AS 10d, 7♥", "pair of 8s", "ace-seven", "vs 11", "soft A,7", "2-6"],
    "chart": [
        "hand,2,3,4,5,6,7,8,9,10,A\n13-16,S,S,S,S,S,H,H,H,Rh,H\nA,7,S,D,D,D,D,S,S,H,H,H\n\nD = double or stand",
        "Pairs\n0;1;2;3;4;5;6;7;8;9;10;11\n8;;P;P;P;P;P;P;P;P (-0.4);Y/N;N\nP;Split",
        "x 2 3 4 5 6 7 8 9 10 A\n12 H H S S S H H H H H\nSurrender\n 9 10 A\n16 Y Y Y",
        "hand,dealer,action,ev\n17+,any,S,0.1\nsoft 18,2-6,Ds,0.2",
        '{"dealer": [2,3,4,5,6,7,8,9,10,"A"], "hard": {"9": "HDDDDHHHHH", "13": {"2": "S", "default": "H"}}}',
        '[{"hand": "8,8", "dealer": 9, "action": "P"}, {"hand": 16, "dealer": "A", "action": "H"}]',
    ],
    "counting": [
        *(path.read_text(encoding="utf-8") for path in EXAMPLES),
        'system = "zen"\nstart = 1.5\nplays = ["A,8 vs 5-6: Ds at 1+, else S", "insure from 3"]',
        "Hi-Lo\nHand,Dealer,Index,At or above,Below\nA,8,6,0,Double,Stand\nInsurance,A,+3,Yes,No",
    ],
    "rules": [
        'base = "casino"\ndecks = 4\nblackjack_pays = "6:5"\npairs_pay = [30, 10, 5]\n[table]\nmin_bet = 2',
        'base = "singapore"\nescape = "any"\nbanker_opens = false',
    ],
    "record": [
        '{"rules": "vegas", "set": {"decks": 4}, "bets": [{"player": "ann", "box": 3, "stake": 10, "pairs": 1}], '
        '"cards": "5H 7C 5D TS 9S", "moves": ["double 5"]}',
        '{"rules": "xidach", "banker": "mei", "bets": [{"player": "bo", "stake": 2.5}], "cards": "T 9 T 9", '
        '"moves": ["stand", "open bo"]}',
    ],
}
ODD_WORDS = [
    *"\n\0\t ,;|=:\"'[]{}()-+*#/\\.0A²٣é",
    *("", "any", "99", "-51", "1e999", "nan", "9" * 5000, "null", "true", "[]", "{}", "2026-01-01", "\\ud800"),
]


def words_of(text):
    return re.findall(r"\w+|\W", text)


def damaged(kind):
    """A sample with a few of its words replaced, as wholly random text seldom gets past a parser's first check."""
    words = sorted({word for sample in SAMPLES[kind] for word in words_of(sample)})
    word = st.sampled_from(words) | st.sampled_from(ODD_WORDS) | st.text(max_size=3)
    edits = st.lists(st.tuples(st.integers(0, 999), st.integers(0, 2), word), min_size=1, max_size=4)
    return st.builds(edited, st.sampled_from(SAMPLES[kind]), edits)


def edited(sample, edits):
    words = words_of(sample)
    for place, length, word in edits:
        start = place % len(words)
        words[start : start + length] = [word]
    return "".join(words)


def parse(kind, text, path):
    path.write_text(text, encoding="utf-8")
    match kind:
        case "cards":
            for read in (parse_cards, typed_hand, typed_up_card):
                with suppress(InputError):
                    read(text)
        case "chart":
            assert read_chart(path, double_after_split=True, fill=CHART).chart.cells.keys() >= CHART.cells.keys()
        case "counting":
            assert read_back(counting := load_counting(path), path) == counting
        case "rules":
            load_rules(path)
        case "record":
            replay(text).story()


def read_back(counting, path):
    path.write_text(write_counting(counting), encoding="utf-8")
    return load_counting(path)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("parsers") / "file.txt"


@pytest.mark.parametrize("kind", SAMPLES)
def test_any_text_gives_a_result_or_an_input_error(kind, path):
    @given(damaged(kind) | st.text())
    def check(text):
        with suppress(InputError):
            parse(kind, text, path)

    for sample in SAMPLES[kind]:
        parse(kind, sample, path)
    check()


@given(st.lists(st.sampled_from([*DECK, *map(Card, RANKS)])).map(tuple))
def test_cards_read_back(cards):
    assert parse_cards(format_cards(cards)) == parse_cards(" ".join(card.pretty() for card in cards)) == cards


@st.composite
def plays(draw):
    row = draw(st.sampled_from([row for row in ROWS if row.value < 21]))
    verb, other, *_ = draw(st.permutations(["hit", "stand", "double", "surrender", *["split"] * (row.kind == "pair")]))
    up, otherwise = draw(st.sampled_from(UP_CARDS)), draw(st.sampled_from([None, other]))
    return Play(row, up, verb, draw(COUNTS), draw(st.booleans()), otherwise)


COUNTS = st.integers(-50, 50)
HUNDREDTHS = st.integers(-2000, 2000).map(lambda number: Fraction(number, 100))
COUNTINGS = st.builds(
    Counting,
    name=st.text(min_size=1, max_size=50).map(quote).map(quote),
    tags=st.tuples(*[HUNDREDTHS] * 10) | st.sampled_from([load_counting(name).tags for name in SYSTEMS]),
    conversion=st.sampled_from(CONVERSIONS),
    start=st.none() | HUNDREDTHS,
    bets=st.dictionaries(COUNTS, st.just(0) | st.integers(100, 10**7), max_size=4).map(lambda bets: bets | {1: 100}),
    insurance=st.none() | COUNTS,
    plays=st.lists(plays(), max_size=5).map(tuple),
)


@given(COUNTINGS)
def test_a_counting_file_reads_back(path, counting):
    assert read_back(counting, path) == counting


def test_a_system_is_written_without_its_defaults():
    assert write_counting(replace(load_counting("KO"), insurance=3)) == 'system = "ko"\ninsurance = 3\n'


@settings(max_examples=25)
@given(playthroughs())
def test_a_record_reads_back(states):
    record = Record.of(GAMES.of(states[-1].rules), states[-1])
    assert parse_record(GAMES, json.dumps(record.to_json())) == record
