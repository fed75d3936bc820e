"""Who is connected, and how long the table has waited for them. Never stored: after a restart, waits start afresh."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from twentyone.table.state import Seat


class Countdown(NamedTuple):
    due: float
    successor: int | None = None
    """Who becomes host when it runs out, if it was called on a host who has gone."""


class Clocks(Struct):
    now: float
    waiting_since: float
    host_heard: float
    online: frozenset[str] = frozenset()
    """The tokens that are connected."""
    countdowns: dict[int, Countdown] = {}
    """The running countdowns, by seat id."""
    asked: dict[str, float] = {}
    """When each player's latest decision came."""
    hurried: bool = False
    """Whether bots move at once, until a person is next asked."""
    shown: dict[str, int] = {}
    """For a token with several seats: the one that its device has in front of it."""

    def copy(self) -> "Clocks":
        return replace(self, countdowns=dict(self.countdowns), asked=dict(self.asked), shown=dict(self.shown))

    def since(self, name: str) -> float:
        """When the table began to wait for this person."""
        return max(self.waiting_since, self.asked.get(name, self.waiting_since))

    def is_online(self, seat: Seat) -> bool:
        return seat.token in self.online or seat.bot

    def call_off_stand_in(self, seat: Seat) -> None:
        """Stop the seat's countdown to a stand-in. One to a new host runs on, as the host is still gone."""
        if seat.id in self.countdowns and self.countdowns[seat.id].successor is None:
            del self.countdowns[seat.id]

    def seconds_until(self, moment: float) -> float:
        return round(max(0.0, moment - self.now), 1)
