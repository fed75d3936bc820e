"""Index plays under the rules in force: their other side, and the warnings."""

from functools import cache
from pathlib import Path

import pytest

from tests.support.counting import load_counting
from twentyone import load_rules
from twentyone.games.casino.counting.fitting import fit
from twentyone.games.casino.counting.gains import Gains
from twentyone.games.casino.solver.api import advise, chart

HI_LO = (Path(__file__).parents[4] / "examples/illustrious-18.toml").read_text(encoding="utf-8")
WITH_DOUBLES = HI_LO.replace('# "', '"')


@cache
def best_chart(preset):
    return chart(load_rules(preset)).chart


@pytest.fixture
def fitted(tmp_path):
    def fitted(preset, *plays, text=None):
        (tmp_path / "count.toml").write_text(text or f'system = "hi-lo"\nplays = {list(plays)}', encoding="utf-8")
        return fit(load_counting(tmp_path / "count.toml"), load_rules(preset), best_chart(preset), 0.75)

    return fitted


@pytest.mark.parametrize(
    ("preset", "play", "otherwise"),
    [
        ("casino", "hard 12 v 4: stand from 0", "hit"),
        ("casino", "hard 16 v 9: hit below 5", "stand"),
        ("casino", "hard 9 v 2: hit below 1", "double"),
        ("casino", "hard 9 v 3: double from -1", "hit"),
        ("casino", "pair T v 6: stand below 4", "split"),
        ("vegas", "hard 16 v T: stand from 0", "hit"),
        ("vegas", "hard 15 v T: surrender from 0", "hit"),
        ("vegas", "hard 15 v T: hit below 0", None),
        ("casino", "hard 12 v 3: stand from 2", None),
    ],
)
def test_the_other_side_of_the_charts_own_move_is_the_next_best(fitted, preset, play, otherwise):
    result = fitted(preset, play)
    assert (result.counting.plays[0].otherwise, result.warnings) == (otherwise, ())
    assert any("the next best" in note for note in result.notes) == bool(otherwise)


@pytest.mark.parametrize(
    ("plays", "words"),
    [
        (["hard 14 v T: surrender from 3"], "surrender"),
        (["soft 19 v 6: double from 1"], "Doubling needs"),
        (["pair 8 v 6: surrender below 0"], "surrender"),
        (["hard 12 v 3: stand from 2", "hard 12 v 3: stand from 4"], "another play"),
    ],
)
def test_a_play_that_can_never_apply_is_told(fitted, plays, words):
    (warning,) = fitted("casino", *plays).warnings
    assert warning.startswith(f'"{plays[-1]}" can never apply')
    assert words in warning.partition("apply")[2]


def test_the_example_is_sound_and_its_doubles_need_a_hole_card(fitted):
    assert fitted("casino", text=HI_LO).warnings == fitted("vegas", text=WITH_DOUBLES).warnings == ()
    assert [warning.partition(" loses")[0] for warning in fitted("casino", text=WITH_DOUBLES).warnings] == [
        '"hard 10 v T: double from 4"',
        '"hard 11 v A: double from 1"',
        '"hard 10 v A: double from 4"',
    ]


def test_a_play_on_the_wrong_side_and_early_insurance_lose(fitted):
    text = 'system = "ko"\ninsurance = -20\nplays = ["hard 12 v 2: stand below -10", "hard 12 v 3: stand from 4"]'
    play, insurance = fitted("casino", text=text).warnings
    assert play.startswith('"hard 12 v 2: stand below -10" loses')
    assert insurance.startswith("Insurance from -20 loses")


def test_the_estimate_is_near_the_exact_value_for_a_rich_shoe():
    rules = load_rules("casino")
    # Of the 283 cards then unseen, the mean tag is -20/283.
    exact = advise(rules, "T 2", up="7", remove="2 3 4 5 6 " * 4 + "7 8 9 " * 2).ev
    estimate = Gains(rules, load_counting("hi-lo"), 0).values((10, 2), 7, -20 / 283)
    assert estimate == pytest.approx(exact, abs=0.002)


def test_a_sound_index_at_a_far_count_gets_no_warning(fitted):
    # Published at +18. A straight line from the middle counts would have it lose.
    assert fitted("vegas", text='system = "hi-opt-ii"\nplays = ["pair T v 2: split from 17"]').warnings == ()
