"""The simplified cards, and their wording."""

import csv

import numpy as np
import pytest

from twentyone.core.errors import InputError
from twentyone.games import GAMES
from twentyone.games.banluck.engine.hand import total
from twentyone.games.banluck.solver import api, printing, wording
from twentyone.games.banluck.solver.full_table import TableStates

SINGAPORE = GAMES.presets["singapore"]


def reader_of(rules, cells):
    """Looks a hand up as a person would."""

    def read(hand, facing=None):
        column = [
            c for c in cells if (c.facing, c.cards, c.soft) == (facing, len(hand), total(rules, hand) > sum(hand))
        ]
        [cell] = [c for c in column if c.total == total(rules, hand) or (c.or_less and total(rules, hand) < c.total)]
        return cell.mix

    return read


@pytest.mark.parametrize(("preset", "aces"), [("banluck", "changing"), ("singapore", "changing"), ("banluck", "1-11")])
def test_a_card_loses_what_it_says(preset, aces):
    rules = GAMES.rules(preset, {"aces": aces})
    chart = api.chart(rules)
    for card, value in (
        (chart.player, api.value_of_player(rules, reader_of(rules, chart.player.cells))),
        (chart.banker, api.value_of_banker(rules, reader_of(rules, chart.banker.cells + chart.banker.look))),
    ):
        assert card.loss == pytest.approx(value.best - value.value, abs=1e-12)
        assert card.worst_loss == pytest.approx(value.distance, abs=1e-12)
        assert 0 < card.loss <= card.worst_loss + 1e-12 < 0.001


@pytest.mark.parametrize("opens", [False, True])
def test_a_tables_cards_lose_little(opens):
    chart = api.chart(GAMES.presets["banluck"].changed({"banker_opens": opens}), players=3)
    assert chart.approximate
    assert 0 < chart.banker.loss < (0.002 if opens else 0.004)
    assert 0 < chart.player.worst_loss < 0.001
    assert all(cell.mix == {"hit": 1} for cell in chart.banker.cells if cell.facing == 5)


def test_a_sure_win_does_not_decide_the_bankers_column():
    facings = TableStates(np.array([[1.0, 0, 0], [1, 0, 1], [0, 0, 2], [3, 1, 0]]), without=None)
    assert api.chart(GAMES.presets["banluck"]).fives_last
    assert list(facings.main_count(fives_last=True)) == [0, 3, 2]
    assert list(facings.main_count()) == [3, 3, 2]


def test_the_banker_has_no_column_for_five_cards_that_are_always_shown():
    assert {cell.facing for cell in api.chart(SINGAPORE).banker.cells} == {2, 3, 4}


def test_the_cards_are_saved(tmp_path):
    chart = api.chart(SINGAPORE)
    for name, start in (("cards.PDF", b"%PDF"), ("cards.csv", b"turn,")):
        chart.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    rows = list(csv.DictReader((tmp_path / "cards.csv").read_text().splitlines()))
    assert len(rows) == len(chart.player.cells + chart.banker.look + chart.banker.cells)
    escapes = [(row["turn"], row["cards"], row["total"]) for row in rows if row["escape"] == "1"]
    assert escapes == [("player", "2", "15"), ("look", "2", "15")]
    with pytest.raises(InputError, match=r"end the name with \.csv"):
        chart.save(tmp_path / "cards.doc")


@pytest.mark.parametrize(
    ("mix", "words"),
    [
        ({"hit": 1, "stand": 0}, "Hit."),
        ({"hit": 0.001, "stand": 0.999}, "Stand."),
        ({"hit": 0.26, "stand": 0.74}, "Hit about one time in four, and otherwise stand."),
        ({"hit": 0.6, "stand": 0.4}, "Stand about two times in five, and otherwise hit."),
        ({"hit": 0.49, "stand": 0.51}, "Hit about half the time, and otherwise stand."),
        ({"hit": 0.03, "escape": 0.97}, "Hit once in a while, and otherwise escape."),
    ],
)
def test_a_mix_is_put_in_plain_words(mix, words):
    assert wording.instruction(mix) == words


@pytest.mark.parametrize(("aces", "highs"), [("changing", [11, 10]), ("1-10-11", [11, 11, 11])])
def test_a_printed_card_has_a_column_for_every_cell(aces, highs):
    chart = api.chart(SINGAPORE.changed({"aces": aces}))
    grid = printing.grid_of(chart, chart.player.cells)
    assert [ace for _, ace in grid.columns if ace] == [f"ace as {high}" for high in highs]
    assert sum(cell is not None for _, cells in grid.rows for cell in cells) == len(chart.player.cells)
