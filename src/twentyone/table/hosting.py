"""What the host does, and how the host's role moves on."""

from dataclasses import dataclass

from twentyone.core.errors import Refusal
from twentyone.table.clocks import Clocks, Countdown
from twentyone.table.seats import Seats, require_person, token_of
from twentyone.table.state import Seat, State

COUNTDOWN_SECONDS = 15
GONE_AFTER_OFFLINE = 60
GONE_AFTER_SILENCE = 300


@dataclass(slots=True)
class Hosting:
    state: State
    clocks: Clocks
    seats: Seats

    def keep_host(self) -> None:
        """When the host leaves, the role goes to the longest-seated person, one who is connected if any is."""
        for seat in self.state.seats:
            if seat.id == self.state.host and seat.token and seat.present:
                return
        self.state.host = None
        if people := [seat for seat in self.state.present() if seat.token]:
            self.make_host(max(people, key=self.clocks.is_online))

    def make_host(self, seat: Seat) -> None:
        token_of(seat)
        if seat.id != self.state.host:
            self.state.host = seat.id
            self.clocks.host_heard = self.clocks.now
            self.clocks.countdowns = {n: c for n, c in self.clocks.countdowns.items() if not c.successor}
            self.state.announce("host", name=seat.name)

    def host_gone_at(self) -> float:
        host = self.state.by_id(self.state.host)
        online = host is not None and self.clocks.is_online(host)
        return self.clocks.host_heard + (GONE_AFTER_SILENCE if online else GONE_AFTER_OFFLINE)

    def take_over(self, seat: Seat) -> None:
        """Anyone may ask for the role of a host who has gone. The host can still cancel the countdown."""
        host = self.state.by_id(self.state.host)
        if host is None or self.state.is_host(seat.token):
            return
        if self.clocks.now < self.host_gone_at():
            raise Refusal("refusal.table.host_is_here", name=host.name)
        self.clocks.countdowns.setdefault(host.id, Countdown(self.clocks.now + COUNTDOWN_SECONDS, seat.id))

    def call_stand_in(self, seat: Seat) -> None:
        require_person(seat)
        self.state.require_running()
        self.state.require_open()
        self.clocks.countdowns.setdefault(seat.id, Countdown(self.clocks.now + COUNTDOWN_SECONDS))

    def pause(self, paused: bool) -> None:
        self.state.require_open()
        if paused != self.state.paused:
            self.state.paused = paused
            self.clocks.waiting_since = self.clocks.now
            self.clocks.countdowns.clear()
            self.state.announce("paused" if paused else "resumed")

    def remove(self, seat: Seat) -> None:
        if seat.id == self.state.host:
            raise Refusal("refusal.table.remove_host")
        if seat.status != "removed":
            self.seats.step_away(seat, "removed")
            self.state.announce("removed", name=seat.name)

    def add_bot(self, bots: int) -> None:
        if bots != sum(seat.bot for seat in self.state.present()):
            raise Refusal("refusal.table.stale")
        self.state.announce("bot", name=self.seats.add_bot().name)

    def allow_coach(self, allowed: bool) -> None:
        self.state.require_open()
        if allowed != self.state.coach:
            self.state.coach = allowed
            self.state.announce("coach_on" if allowed else "coach_off")

    def has_coach(self) -> bool:
        return self.state.coach or sum(not seat.bot for seat in self.state.present()) == 1

    def end(self, when: str) -> None:
        """A round in play is always finished first, so that a host cannot escape a bad hand by ending the evening."""
        state, part = self.state, self.seats.dealer.part
        if state.phase == "ended" and when != "cancel":
            return
        before = state.phase == "ended", state.ending, part.ending_when_equal
        state.ending = not part.end_when_equal(when == "equal") and when != "cancel"
        if before == (False, state.ending, part.ending_when_equal):
            return
        state.count_edit()
        if when == "cancel":
            state.phase = "betting" if state.phase == "ended" else state.phase
            state.announce("carrying_on")
        elif not state.ending or state.phase == "playing":
            state.announce("ending_now" if state.ending else "ending_equal")
