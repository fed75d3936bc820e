"""Ramps with other players, more boxes, a side count and changes of table, and fresh simulations of them."""

import json
from functools import cache

import numpy as np
import pytest

import twentyone
from tests.support.command import run
from twentyone.games.casino.ramp import dealing

# A good game, so that few rounds measure its win well.
RULES = twentyone.load_rules("vegas", decks=2)
ASKED = {"penetration": 0.85, "bankroll": 20_000, "min_bet": 10, "max_bet": 100, "chip": 5, "seed": 1}
FLAGS = ["vegas", "--set", "decks=2", "--bankroll", "20000", "--min-bet", "10", "--max-bet", "100", "--rounds", "2e6"]
WITH_ACES = {"system": "hi-opt-ii", "side_count": "ace"}
slow = pytest.mark.slow


@cache
def ramp(system="hi-lo", **options):
    return twentyone.ramp(RULES, system, **ASKED | {"rounds": 1e7} | options)


@pytest.mark.parametrize(
    ("count", "options", "chosen"),
    [
        ("hi-lo", {"boxes": 2, "table_hop": True, "hop_minutes": 2}, "boxes enter leave"),
        pytest.param("hi-lo", {"others": 2, "min_bet": 1}, "", marks=slow),
        pytest.param("hi-lo", {"boxes": 3, "others": 1, "min_bet": 1}, "boxes", marks=slow),
        pytest.param(WITH_ACES, {"sit_out": True}, "", marks=slow),
        pytest.param("ko", {"table_hop": True, "sit_out": True, "hop_minutes": 1}, "enter leave", marks=slow),
        pytest.param({"system": "hi-lo", "enter": 2, "leave": 1}, {}, "enter leave", marks=slow),
    ],
)
def test_a_fresh_simulation_of_the_saved_file_is_within_5_per_cent(count, options, chosen, tmp_path):
    found = twentyone.ramp(RULES, count, **ASKED | options, objective="score", rounds=6e7)
    found.save(path := tmp_path / "mine.toml")
    table = {name: options[name] for name in ("others", "hop_minutes") if name in options}
    fresh = twentyone.simulate(count=path, rounds=6e7, seed=2, **table)
    has = {
        "boxes": fresh.boxes > 1,
        "enter": fresh.counting.enter is not None,
        "leave": fresh.counting.leave is not None,
    }
    assert [name for name in has if has[name]] == chosen.split()
    assert found.safe
    assert fresh.money.win_per_hour.value == pytest.approx(found.win_per_hour, rel=0.05)
    assert fresh.money.deviation_per_hour == pytest.approx(found.deviation_per_hour, rel=0.01)
    assert fresh.counting.hops_per_hour == pytest.approx(found.hops_per_hour, rel=0.01)


def test_more_boxes_are_played_only_where_they_win_more():
    one, two = ramp(), ramp(boxes=2)
    assert (two.boxes[-1], two.boxes[4], two.bets[4]) == (1, 2, 100)
    assert two.win_per_hour > 1.1 * one.win_per_hour
    assert two.best_score >= one.best_score
    assert two.covariance[2] == pytest.approx(0.47, abs=0.03)
    assert set(ramp(boxes=2, bankroll=150, min_bet=100).boxes.values()) == {1}


def test_the_longer_a_change_of_table_takes_the_longer_one_stays():
    quick, usual, never = (ramp(table_hop=True, hop_minutes=minutes) for minutes in (0.5, 5, 600))
    assert quick.win_per_hour > usual.win_per_hour >= never.win_per_hour > ramp().win_per_hour
    assert quick.leave > (usual.leave or -50)
    assert (never.leave, never.hops_per_hour) == (None, 0)


def test_with_coarse_chips_a_quicker_change_of_table_still_wins_no_less_and_no_bets_beat_the_score():
    asked = {"table_hop": True, "boxes": 2, "min_bet": 25, "chip": 25}
    for bankroll in (8_000, 20_000):
        wins = [ramp(**asked, bankroll=bankroll, hop_minutes=minutes).win_per_hour for minutes in (600, 5, 4, 2, 0)]
        assert wins == sorted(wins)
    for minutes in (2, 5):
        graded = ramp(**asked | {"min_bet": 10, "chip": 1}, hop_minutes=minutes, objective="score")
        assert 0.95 * graded.best_score < graded.score <= graded.best_score


def test_the_report_names_what_a_saved_file_leaves_out_and_compared_files_of_one_system_apart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        (tmp_path / f"{name}.toml").write_text(f'system = "hi-lo"\n{"insurance = 3" * (name == "b")}')
    assert "give --others 1 again" in " ".join(run("ramp", *FLAGS, "--count", "a.toml", "--others", 1).out.split())
    done = run("ramp", *FLAGS, "--compare", "count=a.toml,b.toml", "--json", "--out", "mine.toml")
    assert [each["system"] for each in json.loads(done.out)["compared"]] == ["Hi-Lo (a.toml)", "Hi-Lo (b.toml)"]
    assert "--out saves only Hi-Lo (a.toml) with 75% dealt" in done.err


def test_another_bankroll_or_other_limits_or_risk_deal_no_cards_even_in_a_new_process(tmp_path, monkeypatch):
    monkeypatch.setattr(dealing, "cache_root", lambda: tmp_path)
    monkeypatch.setattr(dealing, "_in_memory", {})
    asked = ["ramp", *FLAGS, "--count", "zen", "--boxes", 2, "--table-hop", "--json"]
    first = run(*asked).out
    dealing._in_memory.clear()
    with monkeypatch.context() as patched:
        patched.setattr(dealing, "_simulate", None)
        assert run(*asked).out == first
        other = json.loads(run(*asked, "--bankroll", 9000, "--max-bet", 300, "--risk", 0.1, "--hop-minutes", 9).out)
        with pytest.raises(TypeError, match="not callable"):
            run(*asked, "--others", 1)
    assert 0.05 < other["risk_of_ruin"] <= 0.1
    dealing._in_memory.clear()
    for kept in (tmp_path / "ramps").iterdir():
        kept.write_bytes(kept.read_bytes()[:100])
    assert run(*asked).out == first


def test_penetrations_and_systems_are_compared_in_pairs(tmp_path):
    asked = ["ramp", *FLAGS, "--compare", "penetration=0.5,85%", "--compare", "count=hi-lo,ko"]
    found = json.loads(run(*asked, "--json").out)
    rows = [(each["system"], each["penetration"]) for each in found["compared"]]
    assert rows == [("Hi-Lo", 0.5), ("Hi-Lo", 0.85), ("KO", 0.5), ("KO", 0.85)]
    assert found | {"compared": None} == found["compared"][0] | {"compared": None}
    alone = run("ramp", *FLAGS, "--count", "ko", "--penetration", 0.85, "--json").out
    assert json.loads(alone) == found["compared"][3]
    report = run(*asked, "--count", "zen", "--plot", tmp_path / "compared.png").out
    assert "with 85% dealt wins most" in report
    assert [line.split()[0] for line in report.splitlines() if "% " in line and "±" in line] == (
        ["Zen", "Hi-Lo", "Hi-Lo", "KO", "KO"]
    )
    assert (tmp_path / "compared.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--count hi-lo --others 6 --boxes 2", "leaves no room for your 2"),
        ("--count hi-lo --others 7", "--others must be a whole number from 0 to 6"),
        ("--count hi-lo --boxes 8", "--boxes must be a whole number from 1 to 7"),
        ("--count hi-lo --table-hop --hop-minutes -1", "--hop-minutes must be from 0"),
        ("--count hi-lo --table-hop --penetration 0", "continuous shuffler"),
        ("--count hi-lo --compare decks=1,2", 'takes penetration or count, not "decks"'),
        ("--count hi-lo --compare penetration", "NAME=VALUES"),
        ("--count hi-lo --compare penetration=0.5,deep", 'not "deep"'),
        ("--count hi-lo --compare penetration=0.5,7", "--penetration must be from 0 to 1"),
        ("--compare count=hi-lo,nothing", "nothing"),
        ("--compare penetration=0.5,0.6", "--count is missing"),
        (f"--count hi-lo --compare penetration={','.join(['0.5'] * 25)}", "at most 24"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused_before_any_card_is_dealt(flags, cause, monkeypatch):
    monkeypatch.setattr("twentyone.games.casino.ramp.finding.deal", None)
    done = run("ramp", *FLAGS, *flags.split())
    assert (done.status, done.out) == (2, "")
    assert cause in " ".join(done.err.split())


def test_a_count_to_enter_at_that_never_comes_is_refused():
    with pytest.raises(twentyone.InputError, match="never reached 50"):
        twentyone.ramp(RULES, {"system": "hi-lo", "enter": 50}, **ASKED | {"penetration": 0.3}, rounds=1e6)


def test_the_side_count_of_aces_sharpens_a_count_that_leaves_them_out():
    def spread_of_edges(count):
        by_count = twentyone.simulate(RULES, 2e7, seed=1, count=count, penetration=0.85).counting.by_count
        return np.sum([each.frequency * each.player_ev for each in by_count if each.count >= 3])

    assert spread_of_edges(WITH_ACES) > 1.05 * spread_of_edges("hi-opt-ii")
