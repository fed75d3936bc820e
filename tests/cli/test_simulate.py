import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.command import run

ROOT = Path(__file__).parents[2]
HI_LO = ROOT / "examples/illustrious-18.toml"


def figures(*arguments):
    done = run("simulate", *arguments, "--json")
    assert done.status == 0
    return json.loads(done.out)


def test_a_chosen_seed_is_printed_and_repeats_the_run():
    first, second = (figures("casino", "--rounds", "20,000") for _ in range(2))
    assert first["seed"] != second["seed"]
    assert first["rounds"] == 20_000
    assert first["interval"][0] < first["player_ev"] < first["interval"][1]
    assert figures("casino", "--rounds", "2e4", "--seed", first["seed"]) == first


def test_a_short_streak_proves_no_edge():
    seed = next(seed for seed in range(50) if figures("casino", "--rounds", 2, "--seed", seed)["interval"][0] > 0)
    assert "too close to tell" in run("simulate", "casino", "--rounds", 2, "--seed", seed).out


def test_a_chart_file_is_played(tmp_path):
    chart = (ROOT / "tests/games/casino/solver/casino-chart.csv").read_text()
    (tmp_path / "timid.csv").write_text(re.sub(r"(?<=,)H(?=,|$)", "S", chart, flags=re.MULTILINE))
    assert figures("casino", "--rounds", "1e5", "--seed", 1, "--strategy", tmp_path / "timid.csv")["player_ev"] < -0.08


def test_the_report_and_the_plot_of_a_count(tmp_path):
    arguments = ("vegas", "--rounds", "3e6", "--seed", 1, "--count", HI_LO, "--bankroll", 9000, "--pairs")
    done, money = run("simulate", *arguments, "--plot", tmp_path / "run.png"), figures(*arguments)["money"]
    assert done.status == 0
    for line in (
        "the player has an edge",
        "Perfect Pairs",
        r"-3 .* sit out",
        rf"Win an hour +\+{money['win_per_hour']['value']:.2f}",
        "betting a flat 10",
        rf"N0: rounds .* {money['n0']:,.0f}",
        rf"Rating of the bets.* {money['score']:.2f}",
        rf"9,000 chips, betting 10 to 120 +{money['trip_risk_of_ruin']:.2%} ± \S+ +{money['risk_of_ruin']:.2%}",
    ):
        assert re.search(line, done.out)
    assert (tmp_path / "run.png").read_bytes().startswith(b"\x89PNG")


def test_one_round_claims_nothing(tmp_path):
    done = run("simulate", "casino", "--rounds", 1, "--seed", 1, "--plot", tmp_path / "run.pdf")
    assert "too close to tell" in done.out
    assert "Ruin" not in done.out
    assert (tmp_path / "run.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--rounds 0", "--rounds must be"),
        ("--rounds 1e16", "--rounds must be"),
        ("--rounds lots", "give a whole number"),
        ("--seed -1", "--seed must be"),
        ("--workers 0", "--workers must be"),
        ("--penetration 75", "0.75 for 75%"),
        ("--penetration nan", "0.75 or 75%"),
        ("--penetration 4/0", "4.5/6"),
        ("--penetration 7/6", "--penetration must be"),
        ("--bankroll $", "give a number"),
        ("--boxes 8", "from 1 to 7"),
        ("--risk 5", "0.05 for 5%"),
        ("--bankroll 0", "--bankroll must be"),
        ("--pairs --set decks=2", "decks"),
        ("--count hilow", "hi-lo"),
        ("--count missing.toml", "cannot read"),
        ("--plot run.gif", ".png or .pdf"),
        ("--players 2", "--players"),
        ("--scheduler=", "--scheduler"),
    ],
)
def test_bad_input_is_refused_in_words(arguments, words):
    done = run("simulate", "casino", *arguments.split())
    assert (done.status, done.out) == (2, "")
    assert words in done.err


def test_a_run_that_sits_out_every_round_says_so(tmp_path):
    (tmp_path / "shy.toml").write_text('system = "hi-lo"\n[bets]\n0 = 0\n50 = 1')
    done = run("simulate", "casino", "--rounds", 100, "--seed", 1, "--count", tmp_path / "shy.toml")
    assert done.status == 2
    assert "all 100 rounds were sat out" in done.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_prints_what_was_finished():
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "twentyone", "simulate", "casino", "--rounds=1e11", "--seed=1", "--workers=1", "--json"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env={**os.environ, "TERM": "xterm", "NO_COLOR": "1"},
        # A test run in the background would hand down an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        try:
            shown = b""
            while not re.search(rb"[1-9][0-9,]+ rounds,.*\d:\d\d:\d\d.* left", shown):
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            printed = json.loads(process.communicate(timeout=60)[0])
        finally:
            process.kill()
            os.close(screen)
    assert process.returncode == 130
    assert printed == figures("casino", "--rounds", printed["rounds"], "--seed", 1)


def test_an_index_plays_alike_from_either_side(tmp_path):
    def gain(*plays):
        (tmp_path / "count.toml").write_text(f'system = "hi-lo"\nplays = {list(plays)}')
        return figures("casino", "--rounds", 50_000, "--seed", 1, "--count", tmp_path / "count.toml")["player_ev"]

    standing = gain("hard 16 v T: stand from 0", "hard 12 v 4: stand from 0")
    assert standing == gain("hard 16 v T: hit below 0", "hard 12 v 4: hit below 0") != gain()


def test_what_was_understood_of_a_count_is_reported(tmp_path):
    (tmp_path / "plays.csv").write_text("Hand,Dealer,Index,Action\n14,10,3,Surrender\n")
    command = "casino", "--rounds", 100, "--count", "hi-opt-i", "--count", tmp_path / "plays.csv"
    counting = figures(*command)["counting"]
    assert counting["notes"][-1] == "1 index play: hard 14 v T: surrender from 3."
    printed = " ".join(run("simulate", *command).out.split())
    assert "can never apply" in counting["warnings"][0]
    assert all(sentence in printed for sentence in counting["notes"] + counting["warnings"])


@pytest.mark.parametrize("count", [(), ("--count", "hi-lo")], ids=["no count", "a count with no bets"])
def test_a_flat_bet_scales_the_chips_and_is_named_beside_the_risk(count):
    arguments = ("vegas", "--rounds", "1e6", "--seed", 1, "--bankroll", 500, *count)
    one, many = figures(*arguments), figures(*arguments, "--bet", "12.50")
    assert (one["money"]["bet"], many["money"]["bet"], many["player_ev"]) == (1, 12.5, one["player_ev"])
    assert many["money"]["win_per_hour"]["value"] == pytest.approx(12.5 * one["money"]["win_per_hour"]["value"])
    assert many["money"]["trip_risk_of_ruin"] > 0.5 > 0.001 > one["money"]["trip_risk_of_ruin"]
    assert "Risk of losing 500 chips, betting 1 chip " in run("simulate", *arguments).out
    assert "Risk of losing 500 chips, betting 12.5 chips " in run("simulate", *arguments, "--bet", 12.5).out


def test_a_flat_bet_is_refused_beside_a_files_bets():
    done = run("simulate", "vegas", "--count", HI_LO, "--bet", 25)
    assert (done.status, "--bet is a flat stake, and the counting file has bets" in done.err) == (2, True)


@pytest.mark.parametrize("command", ["simulate", "ramp --bankroll 9000 --min-bet 10 --max-bet 90"])
def test_a_counters_win_an_hour_comes_first(command):
    lines = run(*command.split(), "vegas", "--count", HI_LO, "--rounds", "1e6", "--seed", 1).out.splitlines()
    assert " an hour" in " ".join(lines[:8])


@pytest.mark.parametrize("bankroll", ["$10,000", "S$10,000", "£10000", "10 000 €"])
def test_a_share_may_be_in_decks_and_chips_may_have_a_currency(bankroll):
    found = figures("vegas", "--rounds", 10, "--penetration", "4.5/6", "--bankroll", bankroll, "--bet", "$5")
    assert (found["penetration"], found["money"]["bankroll"], found["money"]["bet"]) == (0.75, 10_000, 5)


def test_a_win_an_hour_within_its_error_is_not_called_sure():
    assert "too close to 0" in " ".join(
        run("simulate", "vegas", "--bet", 5, "--rounds", "1e4", "--seed", 2).out.split()
    )
