"""What a game gives so that trips can be played at it."""

from typing import TYPE_CHECKING, Any, Protocol, Unpack

from twentyone.games.options import TableOptions

if TYPE_CHECKING:
    from twentyone.compute.trips.running import Venue


class TripOptions(TableOptions, total=False):
    """Those of a trip's options that only one game reads."""

    players: int | None
    bank_rounds: int | None
    start_as: str | None
    casual_players: bool
    players_stand_on: int | None
    casual_banker: bool
    banker_stands_on: int | None


class Trips(Protocol):
    def venue(self, rules: Any, rounds: int, pace: float, **options: Unpack[TripOptions]) -> "Venue":
        """A table for trips of this many rounds, at `pace` rounds an hour."""
