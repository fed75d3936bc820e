"""What every command does with the slips that people make, and with an output that cannot take the answer."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from tests.support.command import run
from twentyone.cli.app import application


def data(command):
    done = run(*shlex.split(command), "--json")
    assert done.status == 0, done.err
    return json.loads(done.out)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("A7", "A 7"),
        ("10-6", "T 6"),
        ("106", "T 6"),
        ("88", "8 8"),
        ("a♠7h", "AS 7H"),
        ("King + 2/3", "K 2 3"),
        ("\uff21\uff0c\uff17", "A 7"),
    ],
)
def test_a_hand_is_read_however_it_is_joined(typed, meant):
    assert data(f"advise casino --hand '{typed}' --up ace")["hand"] == meant
    assert data(f"advise banluck --hand '{typed}'")["hand"] == meant


def test_numbers_are_read_as_people_write_them():
    result = data("simulate casino --rounds '1 000' --seed 1e3 --penetration 83.3% --risk .1 --bankroll 10,000")
    assert (result["rounds"], result["seed"], result["penetration"]) == (1000, 1000, 0.833)
    assert (result["money"]["risk"], result["money"]["bankroll"]) == (0.1, 10_000)


@pytest.mark.parametrize(
    ("command", "mend"),
    [
        ("advise casino --hand 16 --up 9", "is a total"),
        ("advise casino --hand 'soft 18' --up 9", "is a total"),
        ("advise casino --hand A7x --up 9", '"A7x" is not a card'),
        ("advise casino --hand A 7 --up 9", "put quotes around"),
        ("analyze casino --set decks=2 surrender=true", "its own flag"),
        ("analyze casino --set decks=2,surrender=true", "its own --set"),
        ("analyze casino --decks 2", "--set decks=VALUE"),
        ("play banluck --banker-opens=true", "--set banker_opens=VALUE"),
        ("analyze banluck --players 2.5", "give a whole number"),
        ("simulate casino --hours inf", "give a number"),
        ("simulate casino --penetration 0,750", "such as 0.75 or 75%"),
        ("simulate casino --risk 5%5", "such as 0.75 or 75%"),
        ("chart", "banluck, singapore"),
    ],
)
def test_a_slip_is_told_its_mend(command, mend):
    done = run(*shlex.split(command))
    assert (done.status, done.out) == (2, "")
    assert mend in done.err


@pytest.mark.parametrize("command", ["simulate casino --plot", "simulate banluck --plot", "chart casino --out"])
@pytest.mark.parametrize("name", ["missing/out.png", "folder.png"])
def test_a_file_that_cannot_be_saved_is_refused_before_the_work(command, name, tmp_path, monkeypatch):
    monkeypatch.delattr("twentyone.library.simulation.simulate")
    monkeypatch.delattr("twentyone.library.analysis.chart")
    (tmp_path / "folder.png").mkdir()
    done = run(*command.split(), tmp_path / name)
    assert done.status == 2
    assert "cannot write" in done.err


def test_a_refused_run_leaves_no_file(tmp_path):
    assert run("simulate", "casino", "--boxes", 8, "--plot", tmp_path / "run.png").status == 2
    assert list(tmp_path.iterdir()) == []


def test_a_file_of_another_kind_gets_one_message_from_replay(tmp_path):
    (tmp_path / "ledger.csv").write_text("entry,kind\n1,buy_in\n2,round\n")
    done = run("replay", tmp_path / "ledger.csv")
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert "not a file of records" in done.err


@pytest.mark.parametrize("command", ["analyze casino", "chart banluck", "rules xidach", "analyze singapore"])
def test_a_narrow_window_breaks_no_word_or_figure(command, monkeypatch):
    def words(columns):
        monkeypatch.setenv("COLUMNS", str(columns))
        return sorted(re.findall(r"[\w.,%+-]+", run(*command.split()).out))

    assert words(40) == words(100)


def test_the_widest_table_of_figures_fits_sixty_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    assert max(map(len, run("analyze", "casino").out.splitlines())) <= 60


def written_to(output):
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    command = [sys.executable, "-m", "twentyone", "rules", "casino", "--json"]
    return subprocess.run(command, stdout=output, stderr=subprocess.PIPE, env=buffered, text=True, check=False)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_told_in_a_line():
    with Path("/dev/full").open("w") as full:
        done = written_to(full)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "cannot write the output" in done.stderr


def test_a_reader_that_has_gone_gets_no_complaint():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        assert written_to(pipe).stderr == ""


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("advise casino --hand A7 --up 5 --up=9", "--up is given 2 times, and only the last"),
        ("rules casino --set decks=2 --set decks=4", "--set decks=2 has no effect"),
        ("rules casino --set early_surrender=true", "early_surrender has no effect with surrender = false"),
    ],
)
def test_what_has_no_effect_is_told_beside_the_json(command, told):
    done = run(*command.split(), "--json")
    assert (done.status, bool(json.loads(done.out))) == (0, True)
    assert told in done.err


def test_every_command_tells_of_a_repeated_flag():
    for name, command in get_command(application()).commands.items():
        for flag in (each.opts[0] for each in command.params if each.param_type_name == "option" and not each.is_flag):
            is_repeatable = flag in ("--set", "--remove", "--strategy", "--count", "--name", "--allow-host")
            is_repeatable |= (name, flag) in (("indices", "--out"), ("ramp", "--compare"), ("trip", "--progression"))
            assert ("is given 2 times" in run(name, flag, 1, flag, 1, "--help").err) != is_repeatable


def test_table_settings_are_told_to_have_no_effect_away_from_a_table(tmp_path):
    (tmp_path / "house.toml").write_text('base = "casino"\n[table]\nmin_bet = 5\n')
    assert "[table] has no effect on this command: min_bet" in run("rules", tmp_path / "house.toml").err


def test_repeated_cards_and_charts_are_all_used(tmp_path):
    assert data("advise casino --hand A7 --up 9 --remove 5 --remove T")["removed"] == "5 T"
    for name, label in (("hard.csv", "12"), ("soft.csv", "A6")):
        (tmp_path / name).write_text(f"hand,2,3,4,5,6,7,8,9,10,A\n{label}{',S' * 10}\n")
    done = run("analyze", "vegas", "--strategy", tmp_path / "hard.csv", "--strategy", tmp_path / "soft.csv")
    assert "hard.csv: It has rows for hard 12." in done.out
    assert "soft.csv: It has rows for soft 17." in done.out


def test_early_surrender_is_a_rule_of_its_own():
    rules = data("rules casino --set early_surrender=true")
    assert (rules["early_surrender"], rules["surrender"]) == (True, False)


@pytest.mark.parametrize(
    ("command", "mend"),
    [
        ("rules casino --set late_surrender=true", "Choose from"),
        ("rules casino --set resplit_tens=true", "Choose from"),
        ("rules casino --set dealer_hits_soft_18=true", "Choose from"),
        ("rules vegas-downtown", "Choose from"),
        ("simulate casino --count omega-i", "Choose from"),
        ("simulate casino --count uko", "Choose from"),
        ("rules casino --set surender=true", "Did you mean surrender?"),
        ("rules casino --set holecard=true", "Did you mean hole_card?"),
        ("simulate casino --count omgea-ii", "Did you mean omega-ii?"),
    ],
)
def test_only_a_slip_of_the_hand_is_offered_another_name(command, mend):
    assert mend in run(*command.split()).err
