import json
import threading
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import twentyone
from tests.support.command import run
from tests.support.counting import load_counting
from twentyone.compute.console import TerminalReport
from twentyone.games.casino.counted_game import counted_game
from twentyone.games.casino.counting.averaging import FLAT, Averaging
from twentyone.games.casino.counting.fitting import fit
from twentyone.games.casino.counting.pace import round_starts
from twentyone.games.casino.counting.richness import COUNTS
from twentyone.games.casino.indices import api
from twentyone.games.casino.solver.kernels import COMPILED

VEGAS = twentyone.load_rules("vegas")
# Six decks, the dealer standing on soft 17. Both are as kept in github.com/possibly-wrong/blackjack, under indices/.
# Don Schlesinger's Illustrious 18, from Blackjack Attack, third edition:
SCHLESINGER = (
    "hard 16 9 5, hard 16 T 0, hard 15 T 4, hard 13 2 -1, hard 13 3 -2, hard 12 2 4, hard 12 3 2, hard 12 4 0, "
    "hard 12 5 -1, hard 12 6 -1, hard 11 A 1, hard 10 T 4, hard 10 A 4, hard 9 2 1, hard 9 7 4, pair T 5 5, pair T 6 5"
)
# Cacarulo's Illustrious 18 Revisited:
CACARULO = (
    "hard 16 T 0, hard 12 3 2, hard 15 T 4, hard 11 A 1, hard 12 2 3, hard 9 2 1, pair T 5 5, pair T 6 4, hard 8 6 2, "
    "hard 16 9 4, soft 19 6 1, hard 12 4 0, soft 19 5 1, hard 13 2 -1, hard 10 A 3, hard 8 5 4, hard 9 7 3"
)


@cache
def found(preset, count, **options):
    return twentyone.indices(twentyone.load_rules(preset, **options), count)


def by_cell(result):
    return {f"{play.hand} {play.up}": play for play in result.plays}


@pytest.mark.parametrize("table", [SCHLESINGER, CACARULO], ids=["Schlesinger", "Cacarulo"])
def test_hi_lo_is_within_1_of_the_published_tables(table):
    result = found("vegas", "hi-lo", surrender=False)
    published = dict(entry.rsplit(maxsplit=1) for entry in table.split(", "))
    assert {cell: by_cell(result)[cell].index for cell in published} == pytest.approx(
        {cell: int(index) for cell, index in published.items()}, abs=1
    )
    assert result.insurance == 3


def test_the_most_valuable_plays_come_first():
    plays = found("vegas", "hi-lo", surrender=False).plays
    assert (plays[0].hand, plays[0].up, plays[0].above, plays[0].below) == ("hard 16", "T", "stand", "hit")
    assert [play.gain for play in plays] == sorted((play.gain for play in plays), reverse=True)
    assert plays[-1].gain > 0


def test_without_a_hole_card_11_does_not_double_against_an_ace():
    plays = by_cell(found("casino", "hi-lo"))
    assert "hard 11 A" not in plays
    assert plays["hard 11 T"].index >= 3
    assert not any(play.above == "double" and play.hand.startswith("soft") for play in plays.values())


def test_a_running_count_is_indexed_from_its_start_and_progress_is_told(tmp_path):
    (tmp_path / "ko.toml").write_text('system = "ko"\nstart = 0')
    shares, rules = [], twentyone.load_rules("casino", max_hands=1)
    result = twentyone.indices(rules, tmp_path / "ko.toml", progress=shares.append)
    assert result.true_count == "none"
    # Six decks from 0 put KO's pivot at 24. There the true count is +4 at any depth, which is this hand's index.
    assert by_cell(result)["hard 15 T"].index == pytest.approx(24, abs=1)
    assert (shares[0], shares[-1], sorted(shares)) == (0, 1, shares)


@pytest.mark.parametrize(("deck", "tens"), [("standard", 4), ("spanish", 3)])
@pytest.mark.parametrize(
    ("conversion", "decks_left", "tags"),
    [("floor", "exact", "hi-lo"), ("round", "half", "zen"), ("truncate", "half", "halves"), ("none", "exact", "ko")],
)
def test_counts_come_as_often_as_in_shuffled_shoes(conversion, decks_left, tags, deck, tens):
    rules, size = twentyone.load_rules("casino", decks=2, deck=deck), 4 * (9 + tens)
    counting = replace(load_counting(tags), conversion=conversion, decks_left=decks_left)
    rest = [value for value in (*range(1, 10), *[10] * tens) for _ in range(8)]
    for value in (on_view := (10, 10, 1)):
        rest.remove(value)
    rng, by_value = np.random.default_rng(1), np.array([0, *counting.tags], float)
    sums = rng.permuted(np.tile(by_value[rest], (10_000, 1)), axis=1).cumsum(axis=1)
    seen = np.arange(3 * size // 2 + 1)
    first = by_value[list(on_view)].sum() + float(counting.first_count(rules))
    counts, left = first + np.c_[np.zeros(len(sums)), sums][:, seen], len(rest) - seen
    if conversion != "none":
        counts = counts * size / (left if decks_left == "exact" else (left + size // 4) // (size // 2) * (size // 2))
    whole = {"round": np.trunc(counts + np.sign(counts) / 2), "truncate": np.trunc(counts)}.get(conversion, counts // 1)
    starts = np.tile(round_starts(0, seen[-1]), len(sums))
    dealt = np.bincount((whole.clip(-50, 50) + 50).astype(int).ravel(), starts, len(COUNTS)) / starts.sum()
    assert Averaging(counting, rules, 0.75).weights(on_view)[FLAT, :, -1] == pytest.approx(dealt, abs=0.007)


def test_a_pair_that_the_chart_sets_apart_has_its_own_index():
    plays = by_cell(found("vegas", "hi-lo", decks=1, surrender=False))
    assert plays["pair 7 T"].above == "stand"
    assert plays["pair 7 T"].index < 3 < plays["hard 14 T"].index


def test_the_file_keeps_its_settings_and_plays_what_is_listed(tmp_path):
    given, out = tmp_path / "given.toml", tmp_path / "out.toml"
    given.write_text(
        'name = "Mine"\ntrue_count = "round"\ndecks_left = "half"\nplays = ["hard 20 v 6: hit from 2"]\n'
        "[tags]\nA = 1\n2-6 = -1\n7-9 = 0\nT = 1\n[bets]\n-50 = 80\n-1 = 10\n"
    )
    done = run("indices", "vegas", "--count", given, "--top", 12, "--out", out, "--out", tmp_path / "c.pdf", "--json")
    assert (done.status, "take the place of the plays" in done.err) == (0, True)
    assert (tmp_path / "c.pdf").read_bytes().startswith(b"%PDF")
    result, saved = json.loads(done.out), load_counting(out)
    assert replace(saved, plays=()) == replace(load_counting(given), plays=(), rules=VEGAS, penetration=0.75)
    # These tags are Hi-Lo's, negated, so the file cannot say when to insure, and every index faces the other way.
    assert (result["insurance"], len(result["plays"]), len(saved.plays)) == (None, 12, 12)
    listed = {(play["hand"], play["index"], play["above"], play["below"]) for play in result["plays"]}
    assert listed == {(str(play.row), play.border, play.otherwise, play.verb) for play in saved.plays}
    assert {"surrender", "stand", "double", "split"} == {play.verb for play in saved.plays}
    assert fit(saved, VEGAS, twentyone.chart(VEGAS).chart, 0.75).warnings == ()


def test_other_players_and_the_plans_whole_stakes_weigh_the_plays_and_the_file_keeps_its_keys():
    plan = {"system": "hi-opt-ii", "side_count": "ace", "enter": 3, "leave": 0, "bets": {0: 10, 8: "3x10"}}
    game = counted_game(twentyone.load_rules("vegas", decks=2, surrender=False), plan, 0.6)
    finder, given = api.IndexFinder(game, 60), game.counting
    stays = replace(given, enter=None, leave=None)
    hopping, boxed, flat = (finder.at_bets(each) for each in (given, stays, replace(stays, boxes={})))
    assert hopping.insurance_gain > boxed.insurance_gain > flat.insurance_gain
    assert replace(hopping.counting, plays=(), insurance=None) == given
    # Their cards are a further look into the shoe.
    crowded = api.IndexFinder(game, 60, others=5).at_bets(flat.counting)
    assert crowded.insurance_gain > 1.1 * flat.insurance_gain


def test_an_index_does_not_overrule_the_draw_to_a_charlie():
    result = found("blackjack-plus", "hi-lo")
    assert result.counting.move((2, 3, 4, 4), 5, ("hit", "stand"), 1, "hit") == "hit"
    assert result.counting.move((1, 2, 4), 5, ("double", "hit", "stand"), 9, "hit") == "hit"
    assert by_cell(result)["hard 13 5"].index < 1


def test_the_chart_has_the_indices_under_their_cells(capsys):
    found("vegas", "hi-lo", surrender=False).write(TerminalReport())
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    twelve = lines.index(["12", *"HHSSSHHHHH"])
    assert lines[twelve + 1] == ["S≥3", "S≥2", "H<0", "H<-2", "H<-1"]
    assert ["Insure", "from", "+3", "up."] in [line[:4] for line in lines[:twelve]]


@pytest.mark.parametrize(
    ("arguments", "text", "words"),
    [
        (["banluck"], 'system = "hi-lo"', "is for blackjack, and these rules are Ban-Luck"),
        (["casino"], "[tags]\nA = 0\n2-10 = 0", "same tag"),
        (["casino"], "[tags]\nA = 1\n2-10 = 1", "same tag"),
        (["casino"], 'system = "ko"\ndecks_left = "half"', "decks_left is for a true count"),
        (["casino"], 'system = "zen"\ndecks_left = "quarter"', "half"),
        (["casino", "--penetration", "0.1"], 'system = "hi-lo"\n[bets]\n0 = 0\n50 = 1', "sits out at every count"),
        (["casino", "--penetration", "0"], 'system = "hi-lo"', "No count beats a continuous shuffler"),
        (["casino", "--penetration", "1.5"], 'system = "hi-lo"', "--penetration"),
        (["casino", "--top", "0"], 'system = "hi-lo"', "--top must be"),
        (["casino", "--out", "plays.doc"], 'system = "hi-lo"', ".toml, .png or .pdf"),
    ],
)
def test_what_cannot_be_answered_is_refused_by_its_cause(tmp_path, arguments, text, words):
    (tmp_path / "count.toml").write_text(text)
    done = run("indices", *arguments, "--count", tmp_path / "count.toml")
    assert (done.status, done.out) == (2, "")
    assert words in done.err


def test_two_cores_solve_at_the_same_time(monkeypatch):
    together, waited = threading.Barrier(2, timeout=30), set()

    def split_terms(*arguments):
        if (thread := threading.current_thread()) is not threading.main_thread() and thread not in waited:
            waited.add(thread)
            together.wait()
        return COMPILED.split_terms(*arguments)

    monkeypatch.setattr(api, "usable_cores", lambda: 2)
    monkeypatch.setattr(api, "fastest_kernels", lambda: COMPILED._replace(split_terms=split_terms))
    twentyone.indices("casino", "hi-lo")
    assert len(waited) == 2
    assert all(kernel.targetoptions["nogil"] for kernel in COMPILED)
