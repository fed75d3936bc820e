import pytest

from twentyone.core.cards import format_cards
from twentyone.core.errors import InputError
from twentyone.games.casino.vocabulary.cards import parse_up_cards, typed_up_card
from twentyone.games.casino.vocabulary.counts import parse_index
from twentyone.games.casino.vocabulary.hands import parse_heading, parse_label, typed_hand
from twentyone.games.casino.vocabulary.moves import parse_move


def each(spellings):
    return [(text, meaning) for meaning, texts in spellings.items() for text in texts.split("|")]


def span(first, last):
    return tuple(range(first, last + 1))


LABELS = {
    (None, (16,)): "16|16.0|16:|Total 16|16*|16 (not 8,8)",
    (None, span(4, 8)): "8 or less|<=8|≤ 8|<9|8-|8 and under|4-8|4 to 8|8-4|up to 8|under 9|08-Apr|Apr-08",
    (None, span(17, 21)): "17+|17 +|17 or more|>16|>= 17|17 and up|17-21|21-17|17..21",
    (None, (13, 14)): "13-14|13,14|13/14|13 or 14",
    (None, (5, 6, 7)): "5,6,7",
    ("hard", (16,)): "hard 16|H16|h-16|16H|Hard_16|16 hard|16 (hard)|n16",
    ("hard", span(5, 8)): "Hard 5-8|H5-H8|hard 5 - hard 8",
    ("s", (18,)): "S18|18s",
    ("soft", (18,)): "soft 18|A7|A,7|a, 7|A-7|A+7|A/7|A:7|7A|7,A|Ace 7|ace-seven|a18|18 (A,7)|A,7 (soft 18)|soft A7",
    ("soft", (21,)): "A10|AT|A,K",
    ("soft", span(19, 21)): "A8+|A,8+|A,8-10|A8-A10|A,8 - A,10|A8, A9, A10|soft 19+",
    ("soft", (13, 14)): "A2-A3|A,2 / A,3 (soft 13-14)",
    ("pair", (8,)): "88|8,8|8-8|8 8|8/8|8s|8's|P8|P8,8|pair 8|Pair of 8s|eights|split8|[8, 8]|(8, 8)|16 (8,8)|8.8",
    ("pair", (10,)): "TT|1010|10,10|10-10|T,T|KK|J,Q|10s|tens|pT|K",
    ("pair", (1,)): "AA|A,A|1111|11,11|1,1|Aces|PA,A|ace, ace|A",
    ("pair", (*span(2, 10), 1)): "any pair|All pairs",
    ("pair", (2, 3)): "22-33|2,2-3,3|2,2 / 3,3|2s, 3s",
    None: "10,6|10-6|5,6|1,7|T6|10,4,2|8,8 (3+ cards)|15 (A,7)|hard A,7|45|sixteen|",
}
MOVES = {
    ("hit", None): "H|h|Hit|HIT|H*|always hit|Tirer|要牌|H (-0.27)|-0,27 H|H: 54%|H [EV -.3]",
    ("stand", None): "S|St|Stand|stay",
    ("double", None): "D|DD|Dbl|Double|double down|DOUBLE_DOWN|Double if allowed",
    ("double", "hit"): "Dh|DH|D/H|H/D|double down/hit|Double if allowed, otherwise hit",
    ("double", "stand"): "Ds|D/S|double (stand if not allowed)",
    ("split", None): "P|SP|Sp|Spl|Split|Séparer|Se\u0301parer",
    ("split", "hit"): "Ph|P/H|Split if double after split is allowed, otherwise hit",
    ("split", "no"): "Y/N|split if DAS",
    ("surrender", None): "R|Sr|SU|SUR|Surrender",
    ("surrender", "hit"): "Rh|R/H|uh|SUR/H",
    ("surrender", "split"): "Rp|R/P|usp",
    ("no", None): "N|no|-|don't split",
    None: "X|Q|1|H/S|HS|H S|D/D|?|H?|not hit|hit if 3 cards|H 4+|S (2)|0.5|",
}


@pytest.mark.parametrize(("text", "meaning"), each(LABELS))
def test_labels(text, meaning):
    assert parse_label(text) == (meaning and (*meaning, 2, "mixed"))


@pytest.mark.parametrize(("text", "meaning"), each(MOVES))
def test_moves(text, meaning):
    assert parse_move(text) == meaning


@pytest.mark.parametrize(
    ("text", "cards"),
    each(
        {
            (1,): "A|1|11|Ace|A/1|A (11)|dealer_A",
            (10,): "10|T|K|Ten|Queen|10/J/Q/K|10-K|TJQK|10.0",
            (2,): "2|Two|vs 2|Dealer 2|D2",
            (7, 8, 9, 10, 1): "7-A|7+|7 to ace|7, 8, 9, T or A|7-9,10-A",
            (2, 3, 4, 5, 6, 8): "2-6,8|2 through 6 and 8",
            (2, 3, 4, 5, 6, 7, 8, 9, 10, 1): "any|All|*|any card|anything|every up card|2-A",
            (): "hand|12|0|S|Dealer|6-2|2+|",
        }
    ),
)
def test_dealers_cards(text, cards):
    assert parse_up_cards(text) == cards


@pytest.mark.parametrize(
    ("text", "section"),
    each(
        {
            "hard": "Hard|## 1.1 Hard totals|Hard totals: no ace|HardHands",
            "soft": "SOFT HANDS|Soft totals (an ace counts 11)|Table 2: soft totals",
            "pair": "Pairs|Pair splitting|splits",
            "surrender": "Late surrender",
            None: "Dealer hits soft 17|Soft 17|No surrender|Double after split|Split: up to 4 hands|Hard and soft",
        }
    ),
)
def test_headings(text, section):
    assert parse_heading(text) == section


@pytest.mark.parametrize(
    ("text", "index"),
    each(
        {
            (
                3,
                False,
            ): "from 3|from +3|3+|+3 or more|3 and up|>= 3|≥3|> 2|if TC>=3|at a count of 3 or more",
            (-1, True): "below -1|< -1|<= -2|-2-|-2 or less|at or below -2",
            (3, None): "3|+3|at +3|3.0",
            None: "2.5|from|3 to 5|",
        }
    ),
)
def test_indices(text, index):
    assert parse_index(text) == index


@pytest.mark.parametrize(
    ("text", "cards"),
    each({"8 8": "8s|pair 8|a pair of eights|P8|8,8|[8, 8]", "A A": "aces|11,11|1,1", "A 7": "ace-seven|A:7|soft A7"}),
)
def test_a_typed_hand_may_be_a_charts_label(text, cards):
    assert format_cards(typed_hand(text)) == cards


@pytest.mark.parametrize("text", ["H16", "S18", "16 hard", "13-16", "any pair"])
def test_a_typed_hand_must_settle_its_cards(text):
    with pytest.raises(InputError, match="exact cards"):
        typed_hand(text)


def test_a_typed_up_card_may_be_a_charts_heading():
    assert [str(typed_up_card(text)) for text in ("11", "1", "vs 6", "Ten", "9h")] == ["A", "A", "6", "T", "9H"]
    with pytest.raises(InputError, match="the one card"):
        typed_up_card("any")
