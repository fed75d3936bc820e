import json
from dataclasses import replace
from itertools import pairwise

import pytest

import twentyone
from tests.support.command import run
from tests.support.counting import load_counting

USUAL = {"count": "hi-lo", "bankroll": 20_000, "min_bet": 10, "max_bet": 200, "rounds": "4e6", "seed": 1}


def ramp(*arguments, rules="vegas", **changes):
    flags = (f"--{name.replace('_', '-')}={value}" for name, value in (USUAL | changes).items())
    return run("ramp", rules, *flags, *arguments)


def test_the_file_keeps_its_settings_and_simulate_finds_the_same_figures(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('system = "ko"\nname = "Mine"\ninsurance = 3\nplays = ["16 v T: stand from -4"]\n[bets]\n0 = 7\n')
    before = load_counting(path)
    done = ramp("--sit-out", "--json", count=path, out=path, chip=7.5, plot=tmp_path / "ramp.png")
    found, after = json.loads(done.out), load_counting(path)
    assert replace(after, bets=before.bets) == replace(before, rules=twentyone.load_rules("vegas"), penetration=0.75)
    assert {int(count): bet * 100 for count, bet in found["bets"].items()} == {
        int(count): after.bet(int(count)) for count in found["bets"]
    }
    assert {0, 195} <= set(found["bets"].values()) <= {0, *(7.5 * chips for chips in range(2, 27))}
    again = twentyone.simulate("vegas", 4e6, seed=1, count=path, bankroll=20_000).money
    assert (found["win_per_hour"], found["risk_of_ruin"], found["score"]) == pytest.approx(
        (again.win_per_hour.value, again.risk_of_ruin, again.score), rel=1e-4
    )
    assert (tmp_path / "ramp.png").read_bytes().startswith(b"\x89PNG")


def test_a_small_bankroll_is_told_so_and_gets_the_safest_ramp():
    done = ramp(bankroll=500)
    assert done.status == 0
    assert "No ramp keeps the risk of ruin within 5%. This is the safest" in done.out
    assert "SCORE" in done.out


@pytest.mark.parametrize(
    "arguments",
    [("--set", "blackjack_pays=6:5", "--max-bet=20"), ("--max-bet=10",)],
    ids=" ".join,
)
def test_a_game_that_cannot_be_beaten_is_called_so(arguments):
    done = ramp(*arguments)
    assert done.status == 0
    assert "This game cannot be beaten" in done.out
    assert "SCORE" not in done.out


def test_the_progress_only_rises_over_several_runs_and_games():
    shares, compare = [], {"penetration": [0.6, 0.8]}
    limits = {"bankroll": 2e4, "min_bet": 5, "max_bet": 500}
    twentyone.ramp("vegas", "hi-lo", **limits, boxes=2, compare=compare, rounds=1e6, progress=shares.append)
    assert (shares[0], shares[-1]) == (0, 1)
    assert all(earlier <= later for earlier, later in pairwise(shares))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"min_bet": 300}, "--min-bet 300 is above --max-bet 200"),
        ({"bankroll": 9}, "--bankroll 9 is below one bet of 10"),
        ({"bankroll": 20, "chip": 25}, "--bankroll 20 is below one bet of 25"),
        ({"max_bet": 20, "chip": 25}, "No multiple of --chip 25"),
        ({"chip": 0.125}, "--chip is 0.125, which has more than two decimals"),
        ({"chip": 0}, "--chip must be"),
        ({"compare": "penetration=deep"}, "--compare penetration: give a share"),
        ({"min_bet": 0}, "--min-bet must be"),
        ({"risk": 0}, "--risk must be"),
        ({"risk": 1}, "--risk must be"),
        ({"risk": 5}, "--risk must be"),
        ({"rounds": 1000}, "--rounds must be"),
        ({"rules": "banluck"}, "ramp is for blackjack, and these rules are Ban-Luck"),
        ({"count": "blind.toml"}, "Every card has the same tag"),
        ({"out": "mine.csv"}, "end the name with .toml"),
        ({"plot": "missing/ramp.png"}, "cannot write"),
    ],
    ids=str,
)
def test_an_impossible_request_is_refused_by_its_cause(changes, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "blind.toml").write_text("[tags]\nA = 0\n2-9 = 0\nT = 0\n")
    done = ramp(**changes)
    assert (done.status, done.out) == (2, "")
    assert cause in done.err


@pytest.mark.parametrize("counts", ["ko", 5, {"ko"}], ids=str)
def test_systems_to_compare_that_are_no_list_are_refused(counts):
    for rules in ("vegas", None):
        with pytest.raises(twentyone.InputError, match="needs a list of values" if rules else r"rules|count is"):
            twentyone.ramp(rules, bankroll=1000, min_bet=1, max_bet=10, compare={"count": counts})


def test_values_to_compare_that_name_nothing_are_refused():
    with pytest.raises(twentyone.InputError, match="`compare` must be a dict"):
        twentyone.ramp("vegas", "ko", bankroll=1000, min_bet=1, max_bet=10, compare=[0.6, 0.8])
