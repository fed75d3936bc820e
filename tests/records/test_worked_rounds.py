"""Rounds whose results were worked out apart from this engine."""

import json
from pathlib import Path

import pytest

import twentyone

LINES = Path(__file__).with_name("rounds.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


def outcome(record):
    try:
        played = twentyone.replay(json.dumps(record))
    except twentyone.InputError:
        return {"error": True}
    if played.finished:
        return {"net": {name: float(gain) for name, gain in played.net.items()}}
    return {"to_move": played.to_move, "legal": played.legal}


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_a_worked_round(case):
    assert outcome(case["record"]) == case["expect"]
