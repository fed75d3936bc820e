"""What the routes for trips refuse. This server does no solving, so any refusal but `busy` came before the work."""

import pytest

from tests.support.server_client import reason

ASKED = {"rules": "banluck", "bankroll": 50_000, "bet": 2_500, "hours": 3}


@pytest.mark.parametrize("route", ["/api/trip", "/api/trip/safe"])
def test_a_question_past_a_limit_is_refused_at_once_by_the_name_of_its_field(client, route):
    for changes, cause, words in [
        ({}, "busy", ""),
        ({"hours": None, "rounds": 2_000}, "busy", ""),
        ({"hours": None, "rounds": 2_001}, "whole", "“Rounds” must be a whole number from 1 to 2,000, not 2001"),
        ({"hours": 51}, "number", "“Hours” must be from 0.1 to 50,"),
        ({"hours": 21, "rules": "vegas"}, "number", "to 20,"),
        ({"rounds": 10}, "hours_or_rounds", ""),
        ({"bet": 50_001}, "bet", "“My bet” is more than “My chips”"),
        ({"bet": 0}, "number", "“My bet”"),
        ({"bankroll": 10**400}, "number", "“My chips”"),
        ({"goal": 50_000}, "goal", "“My goal” must be more than “My chips”"),
        ({"progression": "fibonacci"}, "choice", "martingale"),
        ({"seating": {"bank_rounds": 21}}, "whole", "bank_rounds"),
        ({"seating": {"bank_rounds": 3}, "rules": "vegas"}, "unknown", "bank_rounds"),
    ]:
        answer = client.http.post(route, json=ASKED | changes)
        assert reason(answer) == cause, changes
        assert words in answer.json()["text"]
