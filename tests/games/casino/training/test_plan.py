"""A counting file as the page is given it."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement, product

import numpy as np
import pytest

import twentyone
from twentyone.core.errors import Refusal
from twentyone.games.casino.charts.chart import rows_of
from twentyone.games.casino.coach.grids import cell_key, grids
from twentyone.games.casino.counting.richness import COUNTS, Richness
from twentyone.games.casino.counting.systems import CONVERSIONS
from twentyone.games.casino.engine.hand import total
from twentyone.games.casino.ramp.api import ramp
from twentyone.games.casino.solver.hands import legal_moves
from twentyone.games.casino.training import plan
from twentyone.games.casino.training.api import IndicesJob, RampJob
from twentyone.games.casino.training.practice import counting_of
from twentyone.text import LANGUAGES

VEGAS, PONTOON = map(twentyone.load_rules, ("vegas", "pontoon"))
HI_LO = 'system = "hi-lo"\ndecks_left = "half"\n'


@pytest.mark.parametrize("conversion", CONVERSIONS)
@pytest.mark.parametrize("decks_left", ["exact", "half"])
@pytest.mark.parametrize("rules", [VEGAS, PONTOON], ids=["vegas", "pontoon"])
def test_the_tables_count_is_the_one_that_the_indices_were_found_for(conversion, decks_left, rules):
    counting = replace(counting_of(HI_LO), conversion=conversion, decks_left=decks_left)
    running, unseen = np.arange(-24, 25) / 2, np.array([1, 12, 13, 26, 38, 39, 52, 104, 130, 311])
    expected = Richness(counting, rules).bins(np.tile(running, (len(unseen), 1)), unseen[:, None]) + COUNTS[0]
    assert [
        [counting.converted(rules, Fraction(each), left) for each in running] for left in unseen.tolist()
    ] == expected.tolist()


def test_the_trays_reach_the_cut_card_and_floor_their_counts():
    trays = {tray["decks_left"]: dict(tray["counts"]) for tray in plan.describe(VEGAS, HI_LO, 0.75)["trays"]}
    assert list(trays) == [half / 2 for half in range(12, 2, -1)]
    assert (trays[2.5][7], trays[2.5][-1], trays[1.5][-9]) == (2, -1, -6)


def test_each_play_has_a_cell_and_hands_on_which_its_index_decides():
    plays = 'plays = ["hard 16 v T: stand from 0", "hard 13 v 2: stand from -1", "pair T v 6: split from 4"]'
    sixteen, thirteen, tens = plan.describe(VEGAS, HI_LO + plays, 0.75)["plays"]
    cells = {cell["key"] for grid in grids(VEGAS) for row in grid["rows"] for cell in row["cells"]}
    assert {sixteen["cell"], thirteen["cell"], tens["cell"]} <= cells
    # Two cards would surrender.
    assert {len(each["cards"]) for each in sixteen["questions"]} == {3}
    assert (thirteen["verb"], thirteen["below"], thirteen["index"]) == ("hit", True, -1)
    (question,) = tens["questions"]
    assert question["answers"] == [(count, "split" if count >= 4 else "stand") for count in range(1, 7)]


def test_a_refusal_names_the_pages_fields():
    with pytest.raises(Refusal) as caught:
        RampJob(count=HI_LO, bankroll=1000, min_bet=50, max_bet=20).answer(VEGAS)
    assert str(caught.value).startswith("“Minimum bet” (50) is above “Maximum bet” (20).")
    assert caught.value.message.render("zh-Hans").startswith("“最低注”（50） 高于")


@pytest.mark.parametrize(
    "bad",
    [
        *({"risk": 2}, {"chip": 0}, {"chip": 2.555}, {"chip": 70}, {"bankroll": 5}, {"top": 0}, {"rounds_per_hour": 0}),
        *({"others": 7}, {"boxes": 0}, {"others": 6, "boxes": 2}, {"hop_minutes": -1}),
    ],
)
def test_no_refusal_names_a_flag_or_a_keyword(bad):
    with pytest.raises(Refusal) as caught:
        RampJob(count=HI_LO, **{"bankroll": 1000, "min_bet": 10, "max_bet": 60, **bad}).answer(VEGAS)
    for language in LANGUAGES:
        assert not re.search("--|`|_", caught.value.message.render(language))


@pytest.mark.slow
def test_the_page_asks_again_with_the_file_that_it_was_given_and_no_card_is_dealt(monkeypatch, tmp_path):
    monkeypatch.setenv("TWENTYONE_CACHE", str(tmp_path))
    monkeypatch.setattr("twentyone.games.casino.ramp.api._USUAL_ROUNDS", 10**6)
    rules = twentyone.load_rules("vegas", decks=2)
    asked = {"min_bet": 10, "max_bet": 200, "others": 1, "boxes": 2, "side_count": True, "table_hop": True}
    first = RampJob(count='system = "zen"', bankroll=20_000, top=12, **asked).answer(rules)
    again = RampJob(count=first["count"], bankroll=5000, deal=False, **asked)
    assert (again.is_long, 'side_count = "ace"' in first["count"]) == (False, True)
    assert 0 < again.answer(rules)["win_per_hour"] < first["win_per_hour"]
    with pytest.raises(Refusal, match="needs new cards"):
        RampJob(count=first["count"], bankroll=5000, deal=False, **asked | {"others": 2}).answer(rules)


def test_the_drills_ask_for_boxes_aces_watching_and_leaving():
    file = 'system = "hi-opt-ii"\nside_count = "ace"\nenter = 2\nleave = -1\n[bets]\n0 = 10\n2 = "2x50"'
    described = plan.describe(VEGAS, file, 0.75)
    stakes = {(s["count"], s["entered"]): s["away"] or (s["boxes"], s["bet"]) for s in described["stakes"]}
    assert [stakes[count, False] for count in (-2, 1, 2)] == ["leave", "watch", (2, 5000)]
    assert [stakes[count, True] for count in (-2, 1, 2)] == ["leave", (1, 1000), (2, 5000)]
    [tray] = (tray for tray in described["trays"] if tray["decks_left"] == 2)
    assert {count - (running + 2 * (aces - 8)) // 2 for running, aces, count in tray["aces"]} == {0}


def test_no_count_beats_a_continuous_shuffler():
    assert [plan.describe(VEGAS, HI_LO, dealt)["shuffled"] for dealt in (0, 0.01, 0.02)] == [True, True, False]
    with pytest.raises(Refusal, match=r"“Shoe dealt, %” \(1\).*No count beats a continuous shuffler"):
        IndicesJob(count=HI_LO, penetration=0.01).answer(VEGAS)


def read_cell(cell, count, hand, legal):
    """As the page's legend says to."""
    reached = [each for each in cell.get("departures", ()) if (count < each["index"]) == each["below"]]
    moves = [cell, *reached][-1]["moves"]
    if moves[0] in ("hit", "stand"):
        return moves[0] if len(hand) == 2 else moves[-1]
    return next(move for move in moves if move in legal)


@pytest.mark.parametrize(
    "rules", [VEGAS, twentyone.load_rules("vegas", charlie=5), PONTOON], ids=["vegas", "charlie", "pontoon"]
)
def test_each_cell_alone_gives_the_move_that_is_played_at_every_count(rules):
    plays = ["15 v T: stand from 4", "15 v T: surrender from 0", "16 v T: stand from 0", "10 v T: double from 4"]
    count = HI_LO + f"plays = {[*plays, '13 v 2: hit below -1', 'pair T v 6: split from 4', '12 v 3: stand from 2']}"
    (counting, chart, _), changed = plan.fitted(rules, count, 0.75), plan.describe(rules, count, 0.75)["cells"]
    cells = {cell["key"]: cell for grid in grids(rules) for row in grid["rows"] for cell in row["cells"]}
    assert changed.keys() <= cells.keys()
    hands = (hand for cards in (2, 3, 4) for hand in combinations_with_replacement(range(1, 11), cards))
    for hand, up in product([hand for hand in hands if total(hand).points < 21], (2, 3, 6, 10)):
        row, legal = rows_of(hand)[0], legal_moves(rules, hand, up=up)
        longer = [f"{row.kind}{cards} {row.value} {up}" for cards in range(len(hand), 2, -1)]
        bonus = [cell_key(each, up) for each in chart.rows_for(hand, up) if each.kind == "bonus"]
        key = next(key for key in (*bonus, *longer, cell_key(row, up)) if key in cells)
        for at in range(-3, 6):
            played = counting.move(hand, up, legal, at, chart.move(hand, up, legal))
            assert read_cell(changed.get(key, cells[key]), at, hand, legal) == played, (hand, up, at)


def test_a_saved_plan_names_its_game_and_keeps_its_comments_through_both_searches():
    rules, mine = twentyone.load_rules("vegas", decks=2), "# For Fridays.\n" + HI_LO
    described = plan.describe(rules, mine, 0.65)
    saved = counting_of(described["file"])
    assert (saved.rules, saved.penetration, described["other_game"]) == (rules, 0.65, False)
    assert plan.describe(VEGAS, described["file"], 0.65)["other_game"]

    limits = {"bankroll": 20_000, "min_bet": 10, "max_bet": 60, "penetration": 0.65, "rounds": 10**6}
    found = plan.with_ramp(mine, ramp(rules, counting_of(mine), top=3, seed=1, workers=1, **limits))
    other = found["alternative"]
    assert (found["objective"], other["objective"]) == ("win", "score")
    assert (len(found["indices"]["plays"]), found["indices"]["flat"]) == (3, False)
    for each in (found, other):
        assert each["count"].startswith("# For Fridays.\n")
        assert each["steps"] == plan.describe(rules, each["count"], 0.65)["bets"]
        assert len(counting_of(each["count"]).plays) == 3
    assert found["steps"] != other["steps"]
    assert IndicesJob(count=mine, penetration=0.65, top=1).answer(rules)["count"].startswith("# For Fridays.\n")
