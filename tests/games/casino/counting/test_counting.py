import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from tests.support.counting import load_counting
from twentyone import InputError, load_rules
from twentyone.games.casino.charts.chart import Row
from twentyone.games.casino.counting.files import read_counting
from twentyone.games.casino.counting.systems import SYSTEMS, imbalance
from twentyone.games.casino.solver.api import analyze

EXAMPLES = Path(__file__).parents[4] / "examples"
SIX_DECKS = load_rules("casino")
TAGS = "[tags]\nA = -1\n" + "".join(f"{card} = {int(card < 7)}\n" for card in range(2, 10))
TABLE = (
    "Hand,Dealer,Index,At or above,Below\n"
    "16,10,0,Stand,Hit\n12,4,0,Stand,Hit\nTT,5,+5,Split,Stand\nInsurance,A,+3,Yes,No\n"
)
ANY_MOVE = ("hit", "stand", "double", "split", "surrender")


@pytest.fixture
def read(tmp_path):
    def from_text(text, encoding="utf-8"):
        (tmp_path / "count.toml").write_bytes(text.encode(encoding))
        return load_counting(tmp_path / "count.toml")

    return from_text


def test_every_system_follows_the_exact_effects_of_removal():
    effects = analyze(load_rules("vegas", decks=1), effects=True).effects_of_removal
    weights = [1] * 9 + [4]
    # The published betting correlations.
    published = {
        "hi-lo": 0.97,
        "ko": 0.98,
        "hi-opt-i": 0.88,
        "hi-opt-ii": 0.91,
        "omega-ii": 0.92,
        "zen": 0.96,
        "halves": 0.99,
    }
    assert published.keys() == SYSTEMS.keys()
    for name, correlation in published.items():
        tags = load_counting(name).tags
        spread = np.cov([list(map(float, tags)), [effects[rank] for rank in "A23456789T"]], fweights=weights)
        assert spread[0, 1] / math.sqrt(spread[0, 0] * spread[1, 1]) == pytest.approx(correlation, abs=0.02)
        assert imbalance(tags) == (4 if name == "ko" else 0)


def test_every_system_has_its_published_tags():
    # From "Card Counting Systems Compared", lifesagambol.com, which follows the Blackjack Review Encyclopedia and QFIT.
    published = {
        "Hi-Lo": "-1 1 1 1 1 1 0 0 0 -1",
        "Knock-Out": "-1 1 1 1 1 1 1 0 0 -1",
        "Hi-Opt I": "0 0 1 1 1 1 0 0 0 -1",
        "Hi-Opt II": "0 1 1 2 2 1 1 0 0 -2",
        "Omega II": "0 1 1 2 2 2 1 0 -1 -2",
        "Zen Count": "-1 1 1 2 2 2 1 0 0 -2",
        "Wong Halves": "-1 1/2 1 1 3/2 1 1/2 0 -1/2 -1",
    }
    assert len(published) == len(SYSTEMS)
    for name, tags in published.items():
        assert load_counting(name).tags == tuple(map(Fraction, tags.split()))


def test_an_unbalanced_count_runs_from_its_usual_start():
    ko, hi_lo = load_counting("KO"), load_counting("Hi Lo")
    assert (ko.conversion, ko.first_count(SIX_DECKS), ko.first_count(load_rules("casino", decks=1))) == ("none", -20, 0)
    assert (hi_lo.conversion, hi_lo.first_count(SIX_DECKS)) == ("floor", 0)


def test_the_examples_are_read():
    hi_lo, ko, own = (load_counting(EXAMPLES / f"{name}.toml") for name in ("illustrious-18", "ko", "own-tags"))
    assert [hi_lo.bet(count) // 100 for count in (-50, -3, -2, 0, 1, 4, 50)] == [0, 0, 10, 10, 20, 120, 120]
    assert (hi_lo.insurance, len(hi_lo.plays)) == (3, 14)
    assert (ko.name, ko.bet(-20)) == ("KO", 1000)
    assert (own.name, own.conversion, own.tags) == ("Ace-five", "round", (-1, 0, 0, 0, 1, 0, 0, 0, 0, 0))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_people_write_it(read, encoding):
    text = f'start =\u00a00.5\nplays = ["16 vs. 10 Stand from +2"]\n{TAGS}10 = −1\nK = -1\n[bets]\n+1 = 2.5\n'
    counting = read(text.replace("\n", "\r\n"), encoding)
    assert counting.tags == load_counting("hi-lo").tags
    assert (counting.first_count(SIX_DECKS), counting.bets) == (Fraction(1, 2), {1: 250})
    assert counting.plays == ((Row("hard", 16), 10, "stand", 2, False, None),)


@pytest.mark.parametrize(
    ("values", "up", "count", "legal", "charted", "played"),
    [
        ((10, 6), 10, 0, ANY_MOVE, "hit", "stand"),
        ((10, 6), 10, -1, ANY_MOVE, "hit", "hit"),
        ((10, 6), 10, -1, ANY_MOVE, "stand", "hit"),
        ((10, 6), 10, 0, ANY_MOVE, "surrender", "surrender"),
        ((10, 6), 10, -1, ANY_MOVE, "surrender", "surrender"),
        ((8, 8), 10, 0, ANY_MOVE, "split", "split"),
        ((8, 8), 10, 0, ("hit", "stand"), "hit", "stand"),
        ((1, 5), 10, 0, ANY_MOVE, "hit", "hit"),
        ((10, 2), 4, 0, ANY_MOVE, "stand", "stand"),
        ((10, 2), 4, -1, ANY_MOVE, "stand", "hit"),
        ((10, 10), 6, 4, ANY_MOVE, "stand", "split"),
        ((2, 3, 4), 2, 9, ("hit", "stand"), "hit", "hit"),
    ],
)
def test_when_an_index_play_replaces_the_chart(values, up, count, legal, charted, played):
    assert load_counting(EXAMPLES / "illustrious-18.toml").move(values, up, legal, count, charted) == played


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "it has no settings"),
        ("insurance = 3", "no counting system is named"),
        pytest.param(TABLE.replace("Hand", "Hand" + "x" * 60 + "count", 1), "no counting system", id="long heading"),
        ("system = hi-lo", "not TOML"),
        ('system = "hi-low"', "hi-lo"),
        ('sistem = "zen"', "system"),
        ('system = "zen"\ntrue_count = "ceil"', "truncate"),
        ('system = "zen"\ninsurance = 2.5', "whole number"),
        ('system = "zen"\n[bets]\n0 = 0', "no round would be played"),
        ('system = "zen"\n[bets]\n0 = -1', "the bet at 0"),
        ('system = "zen"\n[bets]\n0 = 0.5', "at least 1"),
        ('system = "zen"\n[bets]\n0 = 1.001', "two decimals"),
        ('system = "zen"\n[bets]\n0 = 1\n-0 = 2', "twice"),
        ('system = "zen"\n[bets]\n51 = 1', "-50 to 50"),
        ('system = "zen"\n[bets]\n1.5 = 4', "whole number"),
        ('system = "zen"\n[bets]\n0 = 1\ninsurance = 3', "move it to the top"),
        ('system = "zen"\nplays = ["stand on 16"]', "play 1.*write it like"),
        ('system = "zen"\nplays = ["hard 16 v T: split from 0"]', "only a pair"),
        ('system = "zen"\nplays = ["hard 22 v T: hit from 0"]', "hard 5 to 20"),
        ('system = "zen"\n[bets]\n0 = "many"', 'the bet at 0 is "many"'),
        ('system = "zen"\nplays = ["16 v T: stand from 0, else stand"]', "a different one"),
        ('system = "zen"\ninsurance = 3\nplays = ["insure from 2"]', "insurance is given twice"),
        ('system = "zen"\nplays = ["16 v A: insure from 2"]', "one index for all hands"),
        ('system = "zen"\nplays = ["any v any: hit from 1", "any v any: hit from 2", "any v any: hit from 3"]', "500"),
        ('system = "hi-opt-iii"', "Choose from"),
        (TABLE, "no counting system is named. Choose one"),
        (f"{TABLE}#REF!,9,4,Stand,Hit", "line 6, column 1: the hand must be"),
        (f"{TABLE}#N/A,9,4,Stand,Hit", "line 6, column 1: the hand must be"),
        (f"{TABLE}16,9,4.5,Stand,Hit", 'line 6, column 1: the index "4.5" is not a whole number'),
        ("Hand,Dealer,Index\n16,10,0", "names no move"),
        ("Hand,Dealer,Index H17,Index S17,Action\n16,10,0,1,Stand", "'Index H17' and 'Index S17'"),
        (TAGS, "no line for T"),
        (f"{TAGS}T = -1\nK = -2", "different tag"),
        (f"{TAGS}T = nan", "the tag of T"),
        (f"{TAGS}X = 1", "not a card"),
    ],
)
def test_a_bad_file_is_refused_by_name(read, text, words):
    with pytest.raises(InputError, match=f"count.toml: .*{words}"):
        read(text)


@pytest.mark.parametrize(
    ("text", "plays"),
    [
        ("A,8 vs 6: Dbl at +1 or more", ["soft 19 v 6: double from 1"]),
        ("10-10 against five, P if TC >= 5", ["pair T v 5: split from 5"]),
        ("16vT: S 0+ otherwise H", ["hard 16 v T: stand from 0, else hit"]),
        ("pair 11 v 11: hit <= -4", ["pair A v A: hit below -3"]),
        ("8s v K: don't split from 6", ["pair 8 v T: split below 6"]),
        ("H12-13 v 2 or 3: hit below −1", [f"hard {n} v {up}: hit below -1" for n in (12, 13) for up in (2, 3)]),
        ("16 v any: stand from 9", [f"hard 16 v {up}: stand from 9" for up in "23456789TA"]),
    ],
)
def test_a_play_is_written_in_the_vocabulary_of_charts(read, text, plays):
    assert list(map(str, read(f'system = "zen"\nplays = ["{text}"]').plays)) == plays


def test_tags_may_go_by_ranges(read):
    assert read("[tags]\n2-6 = 1\n7-9 = 0\nten = -1\nAce = -1").tags == load_counting("hi-lo").tags


@pytest.mark.parametrize("separator", [",", ";", "\t", " | "])
def test_a_table_of_indices_joins_the_system_given_beside_it(tmp_path, separator):
    (tmp_path / "plays.csv").write_text(TABLE.replace(",", separator))
    counting = load_counting(["zen", tmp_path / "plays.csv"])
    assert (counting.name, counting.insurance) == ("Zen", 3)
    assert list(map(str, counting.plays)) == [
        "hard 16 v T: stand from 0, else hit",
        "hard 12 v 4: stand from 0, else hit",
        "pair T v 5: split from 5, else stand",
    ]


@pytest.mark.parametrize(
    "table",
    [
        "Rank,Play,Index,Action\n1,Insurance,3,Take\n2,A,8 vs 6,1,Double\n3,13 vs 2,-1,Hit",
        "Type,Player,Up card,TC,Deviation\n,any,A,3+,Insure\nsoft,19,6,1+,D\nhard,13,2,-2-,H",
        "hand,dealer,direction,threshold,move\nins,,>=,3,\nA8,6,>,0,double\n13,2,<,-1,hit",
    ],
)
def test_a_table_may_have_other_columns_and_name_its_system(read, table):
    counting = read(f"My Hi-Opt I indices\n{table}")
    assert (counting.name, counting.insurance) == ("Hi-Opt I", 3)
    assert list(map(str, counting.plays)) == ["soft 19 v 6: double from 1", "hard 13 v 2: hit below -1"]


def test_what_a_table_leaves_open_is_told(tmp_path):
    (tmp_path / "plays.csv").write_text("Hand,Dealer,Index,Action,Gain\n13,2,-1,Hit,0.1")
    assert read_counting(["ko", tmp_path / "plays.csv"]).notes[1:] == (
        "These columns have no effect: 'Gain'.",
        'A hit with a bare index is read as "hit below" that count.',
    )


def test_two_systems_are_refused():
    with pytest.raises(InputError, match="the system is given twice"):
        load_counting(["ko", "zen"])
