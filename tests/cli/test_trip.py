import json

import pytest

from tests.support.command import run
from twentyone import trip

EVENING = ("--bankroll", "$500", "--bet", 25, "--trips", 2000, "--seed", 1)


def said(done):
    return " ".join(done.out.split())


def test_the_report_leads_with_the_answer_and_a_plot_is_saved(tmp_path):
    done = run(
        "trip", "vegas", *EVENING, "--hours", 0.5, "--goal", 700, "--stop-loss", 300, "--plot", tmp_path / "a.png"
    )
    assert done.out.split("\n\n")[1].startswith("With 500 for 50 rounds, betting 25 a round, you go broke in none")
    assert all(words in said(done) for words in ("stop 300 down in", "reach 700 in", "the risk of going broke to 5%"))
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_the_json_has_each_progression_and_leads_with_the_first():
    done = run("trip", "banluck", *EVENING, "--progression", "paroli", "--progression", "flat", "--json")
    answer = json.loads(done.out)
    first, second = answer["compared"]
    shares = ("broke", "reached_goal", "stopped", "ahead")
    assert {*shares, *(f"{name}_error" for name in shares), "mean", "staked"} <= first.keys()
    assert first.items() <= answer.items()
    assert (first["progression"], second["progression"], answer["rounds"]) == ("paroli", "flat", 120)


@pytest.mark.parametrize(
    ("table", "verdict"),
    [
        (("vegas", "--set", "blackjack_pays=1:1"), "No progression beats the edge: each loses on average."),
        (("banluck", "--banker-stands-on", 21, "--bank-rounds", 0, "--start-as", "player"), "the edge is the game's"),
        (("vegas", "--rounds", 1), "too near 0 to tell its sign for Flat and Martingale"),
        (("vegas", "--rounds", 1, "--progression=paroli"), "its sign for Paroli, Flat and Martingale."),
    ],
)
def test_progressions_side_by_side_get_a_true_verdict(table, verdict):
    assert verdict in said(
        run("trip", *table, *EVENING, "--progression=flat", "--progression=martingale", "--risk=0.5")
    )


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("vegas", "--bet is missing"),
        ("vegas --bet 600", "--bet 600 is more than --bankroll 500"),
        ("vegas --bet 0.001", "--bet must be from 0.01"),
        ("vegas --bet 5 --goal 500", "--goal 500 must be more than --bankroll 500"),
        ("vegas --bet 5 --stop-loss 501", "--stop-loss 501 is more than --bankroll 500"),
        ("vegas --bet 5 --max-bet 4", "--max-bet 4 is less than --bet 5"),
        ("vegas --bet 5 --rounds 9 --hours 1", "--rounds and --hours are two ways"),
        ("vegas --bet 5 --rounds 2e6", "--rounds must be a whole number from 1 to 1,000,000"),
        ("vegas --bet 5 --hours 0.001", "--hours 0.001 at 100 rounds an hour is 0 rounds"),
        ("vegas --bet 5 --trips 0", "--trips must be"),
        ("vegas --bet 5 --risk 1", "--risk must be from 0.0001 to 0.99"),
        ("vegas --bet 5 --risk 0.0001 --rounds 5000", "trips of at most 1,000 rounds"),
        ("vegas --bet 5 --progression martingal", "martingale"),
        ("vegas --bet 5 --bank-rounds 0", "--bank-rounds is for Ban-Luck"),
        ("vegas --count examples/hi-lo.toml --progression paroli", "the counting file has bets of its own"),
        ("banluck --bet 5 --boxes 2", "--boxes is for blackjack"),
        ("banluck --bet 5 --start-as dealer", "--start-as must be"),
        ("banluck --bet 5 --start-as banker --bank-rounds 0 --progression paroli", "you hold the bank for the whole"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused_by_its_cause(flags, cause):
    done = run("trip", "--bankroll", 500, *flags.split())
    assert (done.status, done.out) == (2, "")
    assert cause in done.err


@pytest.mark.parametrize(
    ("flags", "file", "words"),
    [
        ("vegas --boxes 3", "", "betting 25 a box,"),
        ("vegas --boxes 3 --progression paroli", "", "betting a Paroli from 25 a box,"),
        ("vegas", '[bets]\n0 = 10\n2 = "2x50"', "betting from 25 a box by the count,"),
        ("vegas", "insurance = 3", "Bets: flat."),
        ("vegas", "enter = 45", "Warning: Every round was sat out"),
        ("vegas --rounds 1", "", "Median 0 The middle half"),
        ("banluck --progression Martingale --start-as Player", "", "a Martingale from 25,"),
    ],
)
def test_the_report_says_what_was_bet(tmp_path, flags, file, words):
    (tmp_path / "count.toml").write_text(f'system = "hi-lo"\n{file}')
    counted = ("--count", tmp_path / "count.toml") if file else ()
    report = said(run("trip", "--rounds", 9, *EVENING, *flags.split(), *counted))
    assert words in report
    assert ("To hold the risk" in report) == ("sat out" not in report)


def test_the_bank_goes_round_as_at_the_rule_files_table(tmp_path):
    (ours := tmp_path / "ours.toml").write_text('base = "banluck"\n[table]\nbank_rounds = 5\nturn_clock = 9')
    done = run("trip", ours, *EVENING, "--rounds", 9)
    assert "The bank moves on every 5 rounds" in said(done)
    assert done.err.endswith("[table] has no effect on this command: turn_clock\n")
    assert trip(ours, bankroll=50, bet=5, rounds=9, trips=9).table["bank_rounds"] == 5

    done = run("trip", ours, *EVENING, "--rounds", 9, "--bank-rounds", 0)
    assert "The bank stays" in said(done)
    assert done.err.endswith("bank_rounds, turn_clock\n")


@pytest.mark.parametrize(
    ("base", "status", "told"),
    [("banluck", 2, "bank_rounds must be"), ("vegas", 0, "[table] has no effect on this command: bank_rounds")],
)
def test_a_rule_files_turn_is_checked_as_a_table_does_and_only_for_a_bank(tmp_path, base, status, told):
    (tmp_path / "ours.toml").write_text(f'base = "{base}"\n[table]\nbank_rounds = 21')
    done = run("trip", tmp_path / "ours.toml", *EVENING, "--rounds", 9)
    assert (done.status, told in done.err) == (status, True)
