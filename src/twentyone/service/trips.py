"""The routes that ask how long chips will last."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import partial
from typing import Any

from twentyone.coach import jobs
from twentyone.coach.outcomes import Seat
from twentyone.compute.checks import argument, number, whole, with_labels
from twentyone.compute.trips.terms import PROGRESSIONS, Terms, checked_terms, rounds_in
from twentyone.core.chips import CHIP
from twentyone.core.errors import Refusal
from twentyone.core.options import Choice
from twentyone.service.calls import Call, Route
from twentyone.service.coaching import coach_of
from twentyone.service.messages import GameFields
from twentyone.text import say

MOST_ROUNDS = 2_000


class TripFields(GameFields, frozen=True, kw_only=True):
    bankroll: int
    bet: int
    rounds: int | float | None = None
    hours: int | float | None = None
    goal: int | None = None
    progression: str = "flat"
    seating: dict[str, Any] = {}


async def about_a_trip(job: Callable[[Seat, Terms], object], call: Call) -> object:
    asked = call.read(TripFields)
    pace = call.lobby.games.of(coach_of(call, asked).rules).pace
    try:
        terms = _terms(asked, pace)
    except Refusal as refusal:
        raise with_labels(refusal, lambda name, _: say("trip.field", name=say(f"trip.fields.{name}"))) from None
    return await call.heavy_job(job, await _seat(call, asked, asked.seating), terms)


async def swing(call: Call) -> object:
    return await call.heavy_job(jobs.swing, await _seat(call, call.read(GameFields), {}))


ROUTES = [
    Route("POST", "/trip", partial(about_a_trip, jobs.trip), slow=True),
    Route("POST", "/trip/safe", partial(about_a_trip, jobs.safe_amounts), slow=True),
    Route("POST", "/swing", swing, slow=True),
]


async def _seat(call: Call, asked: GameFields, fields: Mapping[str, object]) -> Seat:
    """The tables are a job of their own, so that they are kept from one question to the next."""
    coach = coach_of(call, asked)
    if (usual := call.lobby.games.of(coach.rules).seating) is None:
        raise Refusal("refusal.server.no_such_page")
    seating = usual.changed(fields)
    return Seat(await call.heavy_job(jobs.outcomes, coach, type(seating)), seating, coach.players)


def _terms(asked: TripFields, pace: int) -> Terms:
    if (asked.rounds is None) == (asked.hours is None):
        raise Refusal("trip.hours_or_rounds")
    rounds = asked.rounds
    if asked.hours is not None:
        rounds = rounds_in(number(argument("hours"), asked.hours, 0.1, MOST_ROUNDS // pace, "3"), pace)
    bankroll, bet, goal = (each and Decimal(each) / CHIP for each in (asked.bankroll, asked.bet, asked.goal))
    progression = Choice(tuple(PROGRESSIONS)).read("progression", asked.progression)
    rounds = whole(argument("rounds"), rounds, 1, MOST_ROUNDS)
    return checked_terms(bankroll, bet, rounds, goal, progression=progression)
