"""Plays, tags and bets as counters keep them: each part is read, refused by name, or reported as passed over."""

import json

import pytest

from tests.games.casino.charts.samples import CARDS, table, text_of, workbook
from tests.support.counting import load_counting
from twentyone.core.errors import InputError
from twentyone.games.casino.counting.files import parse_counting
from twentyone.games.casino.counting.systems import SYSTEMS


def markdown(*rows):
    header, *body = (row if isinstance(row, str) else "|".join(row) for row in rows)
    return "".join(f"| {row.replace('|', ' | ')} |\n" for row in [header, "---|---", *body])


def read(content, system="hi-lo"):
    return parse_counting(content.encode() if isinstance(content, str) else content, SYSTEMS.get(system))


def plays_in(content):
    counting = read(content).counting
    return [*map(str, counting.plays), *[f"insurance {counting.insurance}"] * (counting.insurance is not None)]


STAND, DOUBLE, HIT = "hard 12 v 3: stand from 1", "hard 9 v 7: double from 4", "hard 13 v 3: hit below -3"
PLAYS = markdown("Hand vs. dealer|Move|Index (TC)", "12 vs 3|Stand|≥ +1", "9 vs 7|Double|≥ +4", "13 vs 3|Hit|< −3")
TAGS = markdown("Cards|Tag", "3, 4, 5, 6|+1", "2, 7, 8, 9, A|0", "10, J, Q, K|-1")
BETS = markdown("True Count|Bet (Units)", "≤ +1|1", "+2|3", "+3|6", "+4+|10")
RAMP = {1: 100, 2: 300, 3: 600, 4: 1000}
SAME_PLAYS = {
    "brackets in a heading": PLAYS,
    "a heading that misleads": markdown("Play|Index|True count", "12 vs 3|Stand|1+", "9 v 7|D|4+", "13 v 3|Hit|-4-"),
    "unknown headings": "Käsi;Jakaja;Raja;Teko\n12;3;+1;S\n9;7;+4;D\n13;3;-3;H",
    "no headings": "12,3,1,S\n9,7,4,D\n13,3,-3,H",
    "single spaces": "hand dealer index move\n12 3 1 S\n9 7 4 D\n13 3 -3 H",
    "aligned": "Play       Index   Move\n12 vs 3    +1      Stand\n9 vs 7     +4      Double\n13 vs 3    -3      Hit",
    "the index beside the move": markdown(
        "Hand|Up|Deviation", "12|3|stand at TC >= +1", "9|7|double if TC > 3", "13|3|hit at -4 or lower"
    ),
    "side by side": markdown(
        "No.|Play|Index||No.|Play|Index", "1|12 vs 3 (stand)|+1||3|13 vs 3 (hit)|-3", "2|9 vs 7 (double)|+4||||"
    ),
    "titles, blank lines and a footer": "Mine, for shoes\nHand,Dealer,Index,Move\n12,3,1,S\n\n# doubles, from Wong\n"
    "9,7,4,D\nLow counts\n13,3,-3,H\nChecked, 2020",
    "a separator for each table": "Hand;Dealer;Index;Move\n12;3;1;S\n9;7;4;D\n\nPlay\tTC\tMove\n13 v 3\t-3\tHit",
    "bullets": "- Stand 12 vs 3 at TC ≥ +1\n- **9 vs 7**: Double when the count is 4 or more\n* 13 v 3 → hit below -3",
    "bullets in prose": "**Insurance & more**:\n- Stand on 12 vs 3 at +1\n- At TC +4, double down on 9 against a 7.\n"
    "- Hit 13 vs 3 below -3",
    "directions": "total,up,index,when,do\n12,3,1,gte,S\n9,7,3,gt,D\n13,3,-4,at_most,H",
    "JSON": json.dumps(
        [dict(zip(("total", "up", "tc", "do"), row, strict=True)) for row in [(12, 3, 1, "S"), (9, 7, 4, "D")]]
        + [{"total": 13, "up": 3, "tc": -3, "do": "H"}]
    ),
}


@pytest.mark.parametrize("shape", SAME_PLAYS)
def test_the_same_plays_in_any_shape(shape):
    assert sorted(plays_in(SAME_PLAYS[shape])) == sorted([STAND, DOUBLE, HIT])


@pytest.mark.parametrize(
    ("text", "plays"),
    [
        (
            markdown(
                "Play|Index|Deviation",
                "12 vs 3|**+1**|Stand (else hit)",
                "10,10 vs 6|**+5**|Split tens (else stand)",
                "13 vs 3|**−3**|Stand at/above −3; hit below",
            ),
            [f"{STAND}, else hit", "pair T v 6: split from 5, else stand", "hard 13 v 3: stand from -3, else hit"],
        ),
        (
            markdown("Main|Seuil|Action", "Assurance|TC ≥ +4|Prendre", "12 vs 3|TC ≥ +1|Rester", "10 vs As|+5|Doubler"),
            [STAND, "hard 10 v A: double from 5", "insurance 4"],
        ),
        (
            "# Mine\n\n1. **Insurance** - TC >= 4: Take it\n2. **Hard 12 vs 3** - TC >= 1: Stand (not Hit)\n"
            "3. **Hard 9 vs 7** - TC >= 4: Double (not Hit)",
            [f"{STAND}, else hit", f"{DOUBLE}, else hit", "insurance 4"],
        ),
        (
            markdown("Play|Basic Strategy|Deviation|Index", "15 vs 10|Hit|Stand|TC ≥ +3")
            + "\n## Giving up half\n\n"
            + markdown("Play|Deviation|Index", "15 vs 10|Surrender|TC ≥ +1"),
            ["hard 15 v T: stand from 3, else hit", "hard 15 v T: surrender from 1"],
        ),
        ("## The Fab 4\n" + markdown("Play|Index", "14 vs 10|+3"), ["hard 14 v T: surrender from 3"]),
        ("Surrender\nHand,Dealer,Index\n14,10,3", ["hard 14 v T: surrender from 3"]),
        (markdown("Play|TC|Move", "19 vs 6 (soft)|1|Double"), ["soft 19 v 6: double from 1"]),
        ("total,is_soft,dealer,tc,move\n19,true,6,1,D", ["soft 19 v 6: double from 1"]),
        ("Play,Basic,Deviation,TC\nA8 v 6,Double,Stand,0", ["soft 19 v 6: stand below 0, else double"]),
        ("Play,TC,Move\n16 v T,0,Stand (below 0: hit)", ["hard 16 v T: stand from 0, else hit"]),
    ],
)
def test_remarks_and_other_languages(text, plays):
    assert plays_in(text) == plays


@pytest.mark.parametrize(
    "text",
    [
        TAGS,
        "Card,Count\n3,4,5,6,+1\n2,7,8,9,A,0\n10,J,Q,K,-1",
        markdown(["Card", *CARDS], ["Value", *["0", "+1", "+1", "+1", "+1", "0", "0", "0", "−1", "0"]]),
        "- Low cards (3-6): +1\n- 2, 7-9, Ace: 0 (neutral)\n- 10-K: -1",
        "2,3,4,5,6,7,8,9,10,A\n0,1,1,1,1,0,0,0,-1,0",
        "3–6  → +1\n2/7/8/9/A  → 0  (neutral)\n10/J/Q/K → -1",
        markdown("Tag|Cards", "+1|3–6", "0|2, 7–9, aces", "-1|tens"),
    ],
)
def test_tags(text):
    assert read(text, system=None).counting == load_counting("hi-opt-i")


def test_tags_may_be_halves():
    text = "Karte;Wert\n2, 7;+½\n3, 4, 6;1\n5;1,5\n8;0\n9;-0.5\n10-A;-1"
    assert read(text, system=None).counting == load_counting("halves")


@pytest.mark.parametrize(
    ("text", "bets"),
    [
        (BETS, RAMP),
        ("sep=;\nTC;Bet\n1;1\n2;3\n3;6\n4;10", RAMP),
        (BETS.replace("10", "Max (10 units)"), RAMP),
        ("TC,Bet\n4 or more,10x\n3,6x\n2,3x\n1 or less,1x", RAMP),
        (markdown("TC|Units", "≤ 1|1", "≤ 2|3", "≤ 3|6", "≥ 4|10"), RAMP),
        (markdown("True count|<2|2|3|4+", "Bet|1|3|6|10"), RAMP),
        ("- TC ≤ 1: 1 unit (min bet)\n- TC = 2: 3 units\n- TC +3 → 6 units\n- TC ≥ 4: 10 units", RAMP),
        (
            markdown("Count|Units|Bet|Edge", "< -1|0|Sit out|-2%", "-1 to +1|1|$25|0%", "2–3|40|$1,000|1%"),
            {-2: 0, -1: 2500, 2: 100_000},
        ),
    ],
)
def test_bets(text, bets):
    assert read(text).counting.bets == bets


def test_a_page_of_notes_gives_all_that_it_has_and_tells_the_rest():
    chart = markdown(*table(kinds=["soft"]))
    counting, notes = read(f"# Notes\n\nCount, then bet.\n\n{TAGS}\n{BETS}\n{PLAYS}\n{chart}", system=None)
    assert (counting.name, counting.bets, list(map(str, counting.plays))) == ("Hi-Opt I", RAMP, [STAND, DOUBLE, HIT])
    assert notes[0].endswith("tags at line 5, column 1; bets at line 11, column 1; index plays at line 18, column 1.")
    assert "Passed over: a chart at line 24, column 1." in notes
    assert "Taken as titles or notes: the other text at lines 1, 3." in notes


def test_a_sheet_may_have_its_plays_and_bets_beside_a_chart():
    beside = [[], ["Hand", "Up", "TC", "Move", "", "TC", "Bet"], ["12", "3", "1", "S", "", "1", "5"]]
    beside += [["9", "7", "4", "D", "", "2", "20"], [], []]
    counting = read(workbook({"Mine": [[*a, "", *b] for a, b in zip(table(), beside, strict=False)]})).counting
    assert (list(map(str, counting.plays)), counting.bets) == ([STAND, DOUBLE], {1: 500, 2: 2000})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            markdown("No.|Play|Index||No.|Play|Index", "1|12 vs 3|+1||3|9 vs 7 (double)|+4", "2|16 vs 9|+4||||"),
            "names no move.*'12 vs 3', '16 vs 9'",
        ),
        (PLAYS + "| 16 vs 10 | Stand | |", "line 6, column 1: it has no index"),
        (PLAYS + "| 16 vs 10 | Stand (3+ cards only) | 0 |", "cards only"),
        (PLAYS + "| 16 vs 10 | Stand (H17) | 0 |", "h17"),
        (PLAYS + "| 16 vs 10 | Stand from 1 | 0 |", "two indices"),
        (PLAYS + "| 16 vs 10 | Stand below | ≥ 0 |", "both sides"),
        (PLAYS + "| 16 vs 10 | Stand; hit | 0 |", "one move"),
        (PLAYS + "| sixteen | Stand | zero |", "line 6"),
        (PLAYS + "\n" + PLAYS.replace("+4", "+3"), "hard 9 v 7.* another index"),
        ("- 12 vs 3: stand at +1\n- 16 vs 10: stand at even counts", "line 2"),
        (BETS + "| +5 | Max bet |", "line 7, column 2: 'Max bet' is no bet"),
        (BETS + "| +5 | 2x50 or 80 |", "'2x50 or 80' is no bet"),
        (BETS + "| +5 | 12-16 |", "'12-16' is no bet"),
        (BETS + "| +4.5 | 12 |", r"'\+4.5' is no whole count"),
        (BETS + "| +3 | 12 |", "out of order"),
        (BETS.replace("≤ +1 | 1", "Negative | Minimum"), "'Negative' is no whole count"),
        (markdown("TC|Bet, shoe|Bet, pitch", "1|1|1", "2|4|2"), "'Bet, shoe' and 'Bet, pitch'"),
        (TAGS.replace(", A", ""), "no line for A"),
        (
            markdown("System|2-6|7|8-9|10-A", "Hi-Lo|+1|0|0|-1", "KO|+1|+1|0|-1"),
            "tags of several systems",
        ),
        (text_of(table()), "it has a chart at line 1"),
        (text_of([["", *CARDS], ["12", "+3", "+2", "0", "-2", "-1"]]), "a grid of indices at line 1"),
        (markdown("Foo|Bar", "1|7", "2|9"), "headings.*'Foo', 'Bar'"),
        ("- 12 vs 3: stand at +1\n- Stand 12 vs 2 at +3  /  vs 4 at 0", "line 2"),
        ("TC,Bet\n-2,\n0,10\n2,40", "line 2, column 1: '' is no bet"),
        ("TC,Bet\n(2),0\n3,10\n4,40", r"'\(2\)' is no whole count"),
        ("Hand,Up,Index,Move\n13,2,(1),S\n12,3,2,S", r'the index "\(1\)" is not'),
        ("Count the cards.", "found no index plays, tags or bets"),
    ],
)
def test_a_refusal_gives_the_true_cause(text, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(text)
    assert "TOML:" not in str(refusal.value)


def test_a_file_with_no_system_is_refused_without_naming_a_flag():
    with pytest.raises(InputError, match="no counting system is named") as refusal:
        read(BETS, system=None)
    assert not {"--", "`"} & set(str(refusal.value).replace("--", " -- ").replace("`", " ` ").split())
