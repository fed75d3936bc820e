"""A counting file remembers its game, and keeps its owner's comments when it is written over."""

import json
import tomllib
from dataclasses import replace

import pytest

import twentyone
from tests.support.command import run
from tests.support.counting import load_counting
from twentyone.games.casino.counting.files import parse_counting
from twentyone.games.casino.counting.writing import write_counting

BETS = ("--bankroll", 9000, "--min-bet", 10, "--max-bet", 60, "--rounds", "1e6", "--seed", 1)
COMMANDS = {"indices": ("--top", 1), "ramp": BETS, "simulate": ("--rounds", "1e4")}
GAME = 'system = "hi-lo"\nrules = "vegas"\npenetration = 0.65\n[set]\ndecks = 2\n'
MINE = """\
# My card – do not lose it
system = "Hi Lo"  # as in the book
true_count = "floor"

# Learnt in May
plays = [
    "hard 16 v T: stand from 0",  # the big one
    # "hard 10 v T: double from 4",
    "12 vs 3: stand at 2+",  # I forget this
]

# In dollars
[bets]  # at the Star
0 = 10  # a red pair
# Watch the pit from here
2 = 40  # two greens
4 = 80
# That is all
"""


def answer(command, *arguments):
    done = run(command, *COMMANDS[command], *arguments, "--json")
    assert done.status == 0, done.err
    found = json.loads(done.out)
    return found["rules"]["decks"], found["penetration"], found.get("counting", found)["warnings"]


@pytest.mark.parametrize("command", ["indices", "ramp"])
def test_a_saved_file_names_its_game(command, tmp_path):
    answer(command, "vegas", "--set", "decks=2", "--penetration", 0.65, "--count", "ko", "--out", tmp_path / "a.toml")
    saved = tomllib.loads((tmp_path / "a.toml").read_text())
    assert (saved["rules"], saved["set"], saved["penetration"]) == ("vegas", {"decks": 2}, 0.65)


@pytest.mark.parametrize("command", COMMANDS)
def test_the_files_game_is_played_unless_another_is_given_and_then_it_warns(command, tmp_path):
    (path := tmp_path / "mine.toml").write_text(GAME)
    assert answer(command, "--count", path) == (2, 0.65, [])
    decks, penetration, (rules, cut) = answer(command, "vegas", "--count", path, "--penetration", 0.8)
    assert (decks, penetration, "decks is 6, not 2" in rules, "65%" in cut) == (6, 0.8, True, True)
    assert "Warning: The counting file" in run(command, *COMMANDS[command], "--count", path, "--set", "decks=1").out


def test_the_same_game_given_again_gets_no_warning(tmp_path):
    (path := tmp_path / "mine.toml").write_text(GAME)
    assert answer("simulate", "vegas", "--set", "decks=2", "--penetration", "1.3/2", "--count", path) == (2, 0.65, [])


@pytest.mark.parametrize("command", COMMANDS)
def test_rules_that_nothing_names_are_asked_for(command):
    done = run(command, *COMMANDS[command], "--count", "hi-lo")
    assert (done.status, "no rules are named" in done.err) == (2, True)


@pytest.mark.parametrize("command", ["indices", "ramp"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (MINE, "utf-8"),
        (MINE.replace("\n", "\r\n"), "utf-16"),
        (MINE.replace('"Hi Lo"', "“Hi Lo”").replace("\n2", "\n+2"), "cp1252"),
    ],
    ids=["plain", "Notepad", "Word"],
)
def test_writing_over_a_file_keeps_every_comment(command, text, encoding, tmp_path):
    (path := tmp_path / "mine.toml").write_bytes(text.encode(encoding))
    answer(command, "vegas", "--set", "decks=2", "--count", path, "--out", path)
    after = path.read_text(encoding="utf-8").replace("–", "-")
    comments = [line[line.index("#") :] for line in MINE.replace("–", "-").splitlines() if "#" in line]
    assert [comment for comment in comments if after.count(comment) != 1] == []
    assert after.startswith('# My card - do not lose it\nsystem = "Hi Lo"  # as in the book\n')
    assert "# In dollars\n[bets]  # at the Star\n" in after
    assert load_counting(path).rules == twentyone.load_rules("vegas", decks=2)


def test_only_what_changed_is_rewritten():
    counting = parse_counting(MINE.encode()).counting
    assert write_counting(counting, MINE) == MINE
    changed = replace(counting, bets={0: 1500, 1: 2000, 2: 4000}, insurance=3)
    assert write_counting(changed, MINE) == (
        MINE.replace("0 = 10  # a red pair\n", "0 = 15  # a red pair\n1 = 20\n")
        .replace("4 = 80\n", "")
        .replace("book\n", "book\ninsurance = 3\n")
    )


@pytest.mark.parametrize(
    "older",
    [
        "",
        "# only a comment",
        "not = = TOML  # mine",
        'base = "vegas"  # a rule file',
        'system = "zen"\nplays = ["insure from 2", "16 v T: stand from 0"]  # both',
        'system = "ko"\nbets = {0 = 5, 3 = 50}  # inline\nset.decks = 1\nrules = "vegas"',
        "[tags]  # Hi-Lo's\n2-6 = 1\n7-9 = 0\nT = -1\nA = -1",
        'name = "# not a comment"\nsystem = "ko"\nrules = "vegas"\n[bets]\n0 = 3\n[set]\ndecks = 1  # one',
    ],
)
def test_whatever_is_written_over_the_new_file_reads_back(older):
    given = {"system": "hi-lo", "rules": "casino", "set": {"decks": 2}, "insurance": 3, "bets": {0: 5, 2: 20}}
    counting = load_counting(given | {"plays": ["16 v T: stand from 0"]})
    text = write_counting(counting, older)
    assert parse_counting(text.encode()).counting == counting
    assert older.partition("  # ")[2].partition("\n")[0] in text
