"""What may stand for a counting file, and the game that one names."""

from types import SimpleNamespace

import numpy as np
import pytest

from tests.support.counting import load_counting
from twentyone.core.errors import InputError
from twentyone.games.casino.counting.files import parse_counting
from twentyone.games.casino.engine.rules import CasinoRules

FILE = b'system = "ko"\nrules = "vegas"\npenetration = 0.65\n[set]\ndecks = 2\nsurrender = false\n[bets]\n-1=5\n2=20'


def test_a_file_keeps_its_rules_and_penetration():
    counting = parse_counting(FILE).counting
    assert counting.rules == CasinoRules.from_preset("vegas").changed({"decks": 2, "surrender": False})
    assert (counting.rules.preset, counting.penetration) == ("vegas", 0.65)
    assert (load_counting("ko").rules, load_counting("ko").penetration) == (None, None)


def test_a_dict_with_numpy_values_reads_as_the_file_does():
    given = {
        "system": "ko",
        "rules": "vegas",
        "penetration": np.float64(0.65),
        "set": {"decks": np.int64(2), "surrender": np.False_},
        "bets": {np.int64(-1): np.int32(5), 2: 20},
        "plays": (),
    }
    assert load_counting(given) == parse_counting(FILE).counting


def test_a_result_is_read_alone_or_with_other_sources():
    result = SimpleNamespace(counting=load_counting({"system": "zen", "plays": ["16 v T: stand from 0"]}))
    assert load_counting(result) == result.counting
    both = load_counting([result, {"bets": {1: 5}, "decks_left": "half"}])
    assert (both.name, both.plays, both.bets, both.decks_left) == ("Zen", result.counting.plays, {1: 500}, "half")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"set": {"decks": 2}}, r"\[set\] changes a preset"),
        ({"rules": "vagas"}, 'no casino preset "vagas"'),
        ({"rules": "vegas", "set": {"dekcs": 2}}, "decks"),
        ({"rules": "vegas", "set": {"penetration": 0.5}}, r"penetration is under \[set\]"),
        ({"penetration": 65}, "penetration must be from 0 to 1"),
    ],
)
def test_a_game_that_cannot_be_is_refused(given, cause):
    with pytest.raises(InputError, match=cause):
        load_counting({"system": "ko", **given})
