"""The coach as a browser runs it: with NumPy and HiGHS, but no compiler, drawing library, thread or child process."""

import json
import subprocess
import sys

import pytest

import twentyone

BARE = """
import json, os, sys, threading

def refuse_processes(event, _):
    if event in ("subprocess.Popen", "os.fork", "os.posix_spawn", "os.spawn", "os.exec", "os.system"):
        raise SystemExit(f"a process was started by {event}")

sys.modules.update(dict.fromkeys(("numba", "llvmlite", "rich", "matplotlib", "_multiprocessing")))
sys.addaudithook(refuse_processes)
threading.Thread.start = lambda _: sys.exit("a thread was started")
os.cpu_count, os.sched_getaffinity = lambda: 1, lambda _: {0}

from twentyone.games import GAMES
"""

COACH = """
from twentyone.coach import jobs
from twentyone.coach.hints import calculate
from twentyone.coach.outcomes import Seat
from twentyone.coach.review import PlayedRound, review_evening

record, asked = json.loads(sys.argv[1])
rules = GAMES.rules(record["rules"], record["set"])
coach = GAMES.of(rules).coach_for(rules, len(record["bets"]))
policy, seating = jobs.solve(coach), GAMES.of(rules).seating
seat = Seat(jobs.outcomes(coach, type(seating)), seating, coach.players)
found = {
    "edge": coach.odds(policy)["player_ev"],
    "best": calculate(coach, policy, *asked).moves[0].move.verb,
    "mistakes": review_evening(GAMES, [PlayedRound(1, json.dumps(record), "ann", 100_000)])["mistakes"],
    "grids": len(jobs.chart(coach)),
    "priced": [each["option"] for each in jobs.rule_values(coach, rules.preset)],
    "evening": len(jobs.swing(seat)["rounds"]),
}
print(json.dumps(found))
"""

PRACTICE = """
from twentyone.coach.hints import STAKE
from twentyone.core.cards import parse_cards
from twentyone.core.moves import Move
from twentyone.games.casino.coach.spot import CasinoSpot
from twentyone.games.casino.indices.api import indices
from twentyone.games.casino.training import coach
from twentyone.games.casino.training.counted import Counted, PractisedRound

record = json.loads(sys.argv[1])
rules, full = GAMES.rules(record["rules"], record["set"]), (4,) * 9 + (16,)
table = Counted(rules, 'system = "hi-lo"', 0.5, (100, 10_000), full, None, False)
spot = CasinoSpot(rules, "play", parse_cards("T 6"), STAKE, *parse_cards("6"))
played = PractisedRound(1, json.dumps(record), "ann", None, (), full, None, False)
found = {
    "hint": coach.hint(table, spot, (Move("hit"), Move("stand"))).planned,
    "mistakes": coach.review(table, [played])["mistakes"],
    "plays": [[play.hand, play.up, play.index] for play in indices(rules, "hi-lo", penetration=0.5, top=2).plays],
}
print(json.dumps(found))
"""

ANN, BEN = ({"player": name, "stake": 10} for name in ("ann", "ben"))
STOOD_ON_11 = {
    "rules": "casino",
    "set": {"decks": 1, "max_hands": 1},
    "bets": [ANN],
    "cards": "6H 6C 5D TS 4D",
    "moves": ["stand"],
}
HIT_ON_20 = {
    "rules": "banluck",
    "set": {},
    "banker": "mei",
    "bets": [ANN, BEN],
    "cards": "TH 9D 9C KD JD TS 5D",
    "moves": ["continue", "hit", "stand", "stand", "stand"],
}


def run_bare(script, given):
    done = subprocess.run([sys.executable, "-c", BARE + script, json.dumps(given)], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("record", "asked", "best", "table"),
    [(STOOD_ON_11, ["6 5", "6", []], "double", {}), (HIT_ON_20, ["T T", "", []], "stand", {"players": 2})],
    ids=["casino", "banluck"],
)
def test_hints_reviews_charts_and_odds(record, asked, best, table):
    found = run_bare(COACH, [record, asked])
    exact = twentyone.analyze(twentyone.load_rules(record["rules"], **record["set"]), **table).player_ev
    assert found["edge"] == pytest.approx(exact, abs=1e-15)
    assert (found["best"], found["mistakes"], found["evening"]) == (best, 1, 101)
    assert found["grids"] >= 3
    assert found["priced"] == list(record["set"])


def test_a_counters_hints_review_and_indices():
    found = run_bare(PRACTICE, STOOD_ON_11)
    rules = twentyone.load_rules("casino", **STOOD_ON_11["set"])
    plays = twentyone.indices(rules, count="hi-lo", penetration=0.5, top=2).plays
    assert found == {"hint": "stand", "mistakes": 1, "plays": [[play.hand, play.up, play.index] for play in plays]}
