"""All that is stored about a live table. The fields are a storage format: see docs/architecture.md before a change."""

from typing import Any, Literal, TypeAlias

from msgspec import Raw, Struct
from msgspec.json import Decoder, encode

from twentyone.core.errors import Refusal, quote
from twentyone.table.migrations import FORMAT_VERSION
from twentyone.table.transfers import Transfer
from twentyone.text import Param, say

NOTICES_KEPT = 12
_PRESENT = ("playing", "sitting_out")

Controller: TypeAlias = Literal["phone", "bot", "stand_in"]
Absence: TypeAlias = Literal["chosen", "away", "dealt_out"]
Status: TypeAlias = Literal["playing", "sitting_out", "left", "removed"]


class Seat(Struct):
    id: int
    """Its identity, which outlasts a new name or device. No other seat of the table ever has it."""
    name: str
    token: str | None
    """A hash of its device's token, which several seats may share. A bot has None, and a seat with no device ""."""
    chips: int = 0
    """The balance as of the last finished round or rebuy."""
    bought: int = 0
    rebuys: int = 0
    status: Status = "playing"
    stand_in: bool = False
    absence: Absence | None = None
    """Why the seat sits out, or was left out of the round in play."""
    former_names: list[str] = []
    """Nobody else at the table may take one, so each still names this seat."""
    seen_by: list[str] = []
    """The tokens that may see its hand in the round in play: the one that it was dealt to, and those approved since."""
    curtained: bool = False
    """Whether its hidden hand was dealt to a shared device, and is still there."""

    @property
    def withheld(self) -> bool:
        """Whether it has a hand that its present device may not see."""
        return bool(self.seen_by) and self.token not in self.seen_by

    @property
    def bot(self) -> bool:
        return self.token is None

    @property
    def controller(self) -> Controller:
        """Who makes this seat's moves now."""
        return "bot" if self.bot else "stand_in" if self.stand_in or self.withheld else "phone"

    @property
    def present(self) -> bool:
        return self.status in _PRESENT


class Claim(Struct):
    """A phone that asks to take over a seat. Both phones show the number, so the right one is approved."""

    number: int
    seat: int
    token: str


class Notice(Struct):
    number: int
    text: Raw
    """A `Message`, encoded once for all the states and views to come."""


class ChipValue(Struct):
    amount: int
    """In hundredths of the currency."""
    sign: str


class State(Struct):
    code: str
    setup: dict[str, Any]
    format: int = FORMAT_VERSION
    version: int = 0
    phase: Literal["betting", "playing", "ended"] = "betting"
    number: int = 1
    """The round that is being bet on or played."""
    paused: bool = False
    ending: bool = False
    """Whether the evening ends after any round in play."""
    host: int | None = None
    seats_made: int = 0
    seats: list[Seat] = []
    """Clockwise. People who have gone keep their place, for the ledger."""
    own: Any = None
    """The game's own state, with the bets. It is plain JSON until the game's part of the table has read it."""
    shoe: str = ""
    """The cards still to come, in order."""
    shuffle_due: bool = True
    record: dict[str, Any] | None = None
    """The round in play or, between rounds, the last one."""
    assisted: dict[str, list[int]] = {}
    """For the round in play: which of each person's moves, from 0, a stand-in or a lesson chose."""
    claims: list[Claim] = []
    notices: list[Notice] = []
    coach: bool = False
    """Whether the host allows hints. Someone who plays alone has them anyway."""
    lesson: str | None = None
    """The preset whose lesson the table began with."""
    chip_value: ChipValue | None = None
    transfers: list[Transfer] = []
    """The transfers that square everyone, as they stood at the latest payment. Empty while none is paid."""
    edits: dict[str, int] = {}
    """How many lasting changes that post nothing each copy of the evening has made, by its code: a version vector."""

    def count_edit(self) -> None:
        """Count a change that posts nothing, so that a file which lacks it never replaces the table."""
        self.edits[self.code] = self.edits.get(self.code, 0) + 1

    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.status in _PRESENT]

    def playing(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.status == "playing"]

    def seat(self, name: str) -> Seat:
        """The seat of this name. A former name counts too, as a command may have been sent just before a rename."""
        for seat in self.seats:
            if seat.name == name or name in seat.former_names:
                return seat
        raise Refusal("refusal.table.no_such_person", name=quote(name))

    def by_id(self, seat_id: int | None) -> Seat | None:
        for seat in self.seats:
            if seat.id == seat_id:
                return seat
        return None

    def name_of(self, seat_id: int | None) -> str | None:
        return seat.name if (seat := self.by_id(seat_id)) else None

    def seat_with(self, seat_id: int) -> Seat:
        if (seat := self.by_id(seat_id)) is None:
            raise LookupError(f"no seat has the id {seat_id}")
        return seat

    def seat_of(self, token: str | None) -> Seat | None:
        for seat in self.seats:
            if token and seat.token == token:
                return seat
        return None

    def device_of(self, token: str | None) -> list[Seat]:
        """The seats that a token holds. If there are several, all are present."""
        return [seat for seat in self.seats if seat.token == token] if token else []

    def is_host(self, token: str | None) -> bool:
        return any(seat.id == self.host for seat in self.device_of(token))

    def name_now(self, name: str) -> str:
        return next((seat.name for seat in self.seats if name in seat.former_names), name)

    def require_seat(self, token: str | None) -> Seat:
        if (seat := self.seat_of(token)) is None:
            raise Refusal("refusal.table.no_seat")
        return seat

    def announce(self, code: str, /, **params: Param) -> None:
        number = self.notices[-1].number + 1 if self.notices else 1
        self.notices.append(Notice(number, Raw(encode(say(f"notice.{code}", **params)))))
        del self.notices[:-NOTICES_KEPT]

    def require_open(self) -> None:
        if self.phase == "ended":
            raise Refusal("refusal.table.ended")

    def require_betting(self, number: int | None = None) -> None:
        """`number` is the round that the sender meant, so that a late command cannot touch the next one."""
        self.require_open()
        if number not in (None, self.number):
            raise Refusal("refusal.table.stale")
        if self.phase != "betting":
            raise Refusal("refusal.table.between_rounds" if number is None else "refusal.table.no_more_bets")

    def require_running(self) -> None:
        if self.paused:
            raise Refusal("refusal.table.paused")


decode_state = Decoder(State).decode
