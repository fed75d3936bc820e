"""Where several index plays apply to a hand, the order in which they are listed hides none."""

from itertools import permutations
from pathlib import Path

import pytest

from tests.support.counting import load_counting
from tests.support.table_party import Party, token_of
from twentyone import chart, load_rules, simulate
from twentyone.games.casino.charts.chart import Row
from twentyone.games.casino.counting.files import parse_counting
from twentyone.games.casino.counting.fitting import fit
from twentyone.games.casino.indices.cells import IndexedCell, cell_of
from twentyone.games.casino.solver.hands import legal_moves

ONE_DECK, SIX_DECKS = load_rules("vegas", decks=1), load_rules("vegas")
CHARTS = {rules: chart(rules).chart for rules in (ONE_DECK, SIX_DECKS)}


@pytest.mark.parametrize(
    ("rules", "plays", "hand", "up", "moves"),
    [
        (ONE_DECK, ["15 v T: stand from 3", "15 v T: surrender from 1"], (10, 5), 10, "hhrrrrr"),
        (ONE_DECK, ["15 v T: stand from 3", "15 v T: surrender from 1"], (4, 5, 6), 10, "hhhhsss"),
        (ONE_DECK, ["15 v T: hit below 3", "15 v T: surrender from 1"], (10, 5), 10, "hhrrrrr"),
        (ONE_DECK, ["15 v T: stand from 3", "15 v T: hit below 1, else surrender"], (10, 5), 10, "hhrrrrr"),
        (SIX_DECKS, ["15 v T: stand from 0", "15 v T: surrender from 2, else hit"], (10, 5), 10, "hssrrrr"),
        (SIX_DECKS, ["pair 7 v T: stand from 4", "14 v T: surrender from 3"], (7, 7), 10, "hhhhrrr"),
        (SIX_DECKS, ["soft 18 v 2: stand from 0, else hit", "soft 18 v 2: double from 2"], (1, 7), 2, "hssdddd"),
        (SIX_DECKS, ["20 v 6: stand from -1", "pair T v 6: split from 4"], (10, 10), 6, "ssssspp"),
        (SIX_DECKS, ["8 v 4: double from 1", "pair 4 v 4: split from 3"], (4, 4), 4, "hhddppp"),
    ],
    ids=lambda each: str(each) if isinstance(each, list) else "",
)
def test_no_play_hides_one_that_a_player_considers_first(rules, plays, hand, up, moves):
    legal = legal_moves(rules, hand, up=up)
    for listed in permutations(plays):
        given = parse_counting(f'system = "hi-lo"\nplays = {list(listed)}'.encode()).counting
        counting = fit(given, rules, CHARTS[rules], 0.75).counting
        played = [counting.move(hand, up, legal, count, CHARTS[rules].move(hand, up, legal)) for count in range(-1, 6)]
        assert "".join({"surrender": "r", "split": "p"}.get(verb, verb[0]) for verb in played) == moves


def test_a_table_of_surrenders_after_the_other_plays_is_simulated_and_charted():
    file = ["hi-lo", Path(__file__).with_name("stand-hides-surrender.md")]
    surrender_first = ["15 v T: surrender from 1", "15 v T: stand from 3", "12 v 3: stand from 1"]
    runs = (
        simulate(ONE_DECK, 1e5, seed=1, count=count) for count in (file, {"system": "hi-lo", "plays": surrender_first})
    )
    assert next(runs).outcomes == next(runs).outcomes
    counting = fit(load_counting(file), ONE_DECK, CHARTS[ONE_DECK], 0.75).counting
    assert cell_of(ONE_DECK, counting, CHARTS[ONE_DECK], Row("hard", 15), 10) == IndexedCell(
        ("hit",), ((("surrender", "hit"), 1, False), (("surrender", "stand"), 3, False))
    )


def test_the_practice_coach_surrenders_where_a_stand_index_is_listed_first():
    plan = 'system = "hi-lo"\nplays = ["15 v T: stand from 3", "15 v T: surrender from 1"]'
    # The first round and then 10-5 against a ten leave a true count of +3.
    party = Party("vegas", "Mei", "2 T 3 7 4 5 6 T T 5 9", house={"decks": 1}, counting=plan)
    party.bet("Mei", 10)
    for verb in ("hit", "hit", "hit", "stand"):
        party.move("Mei", verb)
    party.bet("Mei", 10)
    asked = party.table.question(token_of("Mei"))
    hint = party.table.own_coach().hint(asked.spot, tuple(asked.moves))
    assert (hint.planned, "The count is +3" in str(hint.reason)) == ("surrender", True)
