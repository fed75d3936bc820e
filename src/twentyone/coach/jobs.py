"""Heavy work that the service can name to a runner without importing what the work needs."""

from functools import lru_cache
from typing import Any

from twentyone.coach.coach import Coach, Policy
from twentyone.coach.outcomes import Outcomes, Seat, Seating
from twentyone.compute.trips.terms import Terms


@lru_cache(maxsize=16)
def solve(coach: Coach) -> Policy:
    return coach.solve()


def chart(coach: Coach) -> list[dict[str, Any]]:
    return coach.grids()


def rule_values(coach: Coach, preset: str) -> list[dict[str, Any]]:
    """Rules that differ only in their preset are equal, so `preset` keeps their answers apart in the queue."""
    return coach.rule_values()


def outcomes(coach: Coach, seating: type[Seating]) -> tuple[Outcomes, ...]:
    return seating.outcomes(solve(coach))


def trip(seat: Seat, terms: Terms) -> dict[str, Any]:
    from twentyone.coach import trips

    return trips.trip(seat, terms)


def safe_amounts(seat: Seat, terms: Terms) -> dict[str, int | None]:
    from twentyone.coach import trips

    return trips.safe_amounts(seat, terms)


def swing(seat: Seat) -> dict[str, Any]:
    from twentyone.coach import trips

    return trips.swing(seat)
