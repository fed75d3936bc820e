"""When a table allows the coach, and what the coach is told: one seat's view, and the moves that it can make."""

from typing import NamedTuple

from twentyone.coach.policies import Solvable, solvable
from twentyone.coach.spots import Spot, read_spot
from twentyone.core.errors import Refusal
from twentyone.core.moves import Move
from twentyone.records import games
from twentyone.table.decisions import Decision, decision_for
from twentyone.table.evening import Evening
from twentyone.table.state import Seat


class Question(NamedTuple):
    decision: str
    game: Solvable
    spot: Spot
    moves: list[Move]


def is_on(evening: Evening) -> bool:
    return evening.state.coach or sum(not seat.bot for seat in evening.present()) == 1


def allow(evening: Evening, allowed: bool) -> None:
    evening.require_open()
    if allowed != evening.state.coach:
        evening.state.coach = allowed
        evening.announce("coach_on" if allowed else "coach_off")


def question(evening: Evening, seat: Seat) -> Question:
    if not is_on(evening):
        raise Refusal("refusal.table.no_coach")
    decision = decision_for(evening, seat) if seat.present else None
    if decision is None:
        raise Refusal("refusal.table.not_your_turn")
    return Question(decision.id, game_of(evening), spot_of(evening, seat, decision), decision.moves())


def game_of(evening: Evening) -> Solvable:
    """The game of the round in play or, as far as can be told, of the next."""
    live = evening.live_round
    return solvable(evening.setup.rules, len(evening.playing()) - 1 if live is None else len(live.bets))


def spot_of(evening: Evening, seat: Seat, decision: Decision) -> Spot:
    assert evening.live_round is not None
    return read_spot(evening.setup.rules, games.view(evening.live_round, seat.name), seat.name, decision.box)
