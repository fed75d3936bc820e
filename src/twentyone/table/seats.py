"""Coming and going: joining, leaving, sitting out, and moving a seat to another phone."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from twentyone.core.errors import Refusal
from twentyone.table import names
from twentyone.table.clocks import Clocks
from twentyone.table.dealer import Dealer
from twentyone.table.state import Claim, Seat, State, Status

SEATS_REMEMBERED = 100
MOST_CLAIMS = 40
MOST_NAMES = 20


@dataclass(slots=True)
class Seats:
    state: State
    clocks: Clocks
    dealer: Dealer
    capacity: int
    rng: random.Random
    accounts: Callable[[], list[str]]
    """Every name in the ledger."""

    def join(self, token: str, name: str, exact: bool = False) -> None:
        state, seat = self.state, self.state.seat_of(token)
        names.check_length(name)
        if seat is not None and seat.present:
            return
        self.state.require_open()
        if seat is not None and seat.status == "removed":
            raise Refusal("refusal.table.removed")
        if seat is None:
            name = names.tidy(name)
            if exact and (same := self._person_named(name)):
                raise Refusal("refusal.table.name_taken", name=same.name)
            self._make_room()
            seat = self._new_seat(name, token)
        else:
            self._make_room()
            seat.status = "playing"
            self.come_back(seat)
        state.claims = [claim for claim in state.claims if claim.token != token]
        self.state.announce("joined", name=seat.name)

    def add_bot(self) -> Seat:
        self.state.require_open()
        settings = self.dealer.setup.settings
        if not settings.deals:
            raise Refusal("refusal.table.no_bots")
        if len(self.state.present()) >= self.capacity:
            raise Refusal("refusal.table.full", most=self.capacity)
        taken, choices = self._names_in_use(), names.bot_names(settings.bot_names)
        return self._new_seat(next((name for name in choices if name not in taken), choices[0]), None)

    def add_person(self, name: str, holder: Seat | None) -> None:
        """Seat someone with no phone, on `holder`'s device. Someone who has gone gets their own seat back."""
        self.state.require_betting()
        token, seat = "" if holder is None else token_of(holder), self._person_named(name := names.tidy(name))
        if seat is not None and seat.present:
            raise Refusal("refusal.table.name_taken", name=seat.name)
        self._make_room()
        seat = seat or self._new_seat(name, token)
        seat.status, seat.token = "playing", token
        self.state.announce("joined", name=seat.name)

    def hand_over(self, seat: Seat, holder: Seat) -> None:
        """Move a seat to another's device. Only between rounds, so that it gives no look at a hand."""
        self.state.require_betting()
        require_person(seat)
        if seat.token != token_of(holder):
            seat.token = holder.token
            self.come_back(seat)
            self.state.announce("shares", name=seat.name, holder=holder.name)

    def gather_on(self, token: str) -> None:
        """Put everyone here who has no device on this one."""
        for seat in self.state.present():
            if seat.token == "":
                seat.token = token

    def show(self, token: str, name: str | None) -> None:
        self.clocks.shown.pop(token, None)
        if name is not None:
            if (seat := self.state.seat(name)).token != token:
                raise Refusal("refusal.table.not_your_seat", name=name)
            self.clocks.shown[token] = seat.id
            self.come_back(seat)

    def shown(self, token: str | None, held: list[Seat]) -> Seat | None:
        """Of the seats that a device holds, the one whose hidden cards it may be sent now."""
        if held and not is_shared(held):
            return held[0]
        return next((seat for seat in held if seat.id == self.clocks.shown.get(token or "")), None)

    def rename(self, seat: Seat, name: str) -> None:
        state, old, new = self.state, seat.name, names.tidy(name)
        state.require_open()
        if new == old:
            return
        if self.dealer.felt.in_round(old):
            raise Refusal("refusal.table.between_rounds")
        if names.unique(new, set(self._names_in_use()) - {old, *seat.former_names}) != new:
            raise Refusal("refusal.table.name_taken", name=new)
        if len(former := list(dict.fromkeys([*seat.former_names, old]))) >= MOST_NAMES:
            raise Refusal("refusal.table.too_many_names", most=MOST_NAMES)
        self.dealer.part.cashier.rename(seat, new)
        self.dealer.rename(old, new)
        seat.name, seat.former_names = new, [each for each in former if each != new]
        state.announce("renamed", was=old, name=new)

    def step_away(self, seat: Seat, status: Status) -> None:
        """Stop betting. Someone who goes in the middle of a round leaves their hand to a stand-in."""
        self.dealer.sit_out(seat, "chosen")
        seat.status = status
        if seat.present or seat.token is None:
            return
        if self.clocks.shown.get(seat.token) == seat.id:
            self.show(seat.token, None)
        if len(self.state.device_of(seat.token)) > 1:
            seat.token = ""
        if self.dealer.felt.in_round(seat.name):
            seat.stand_in = True

    def come_back(self, seat: Seat) -> None:
        """Call off any countdown or stand-in, as the seat's owner has just sent a command."""
        self.clocks.countdowns.pop(seat.id, None)
        if seat.stand_in and seat.name in self.dealer.waiting_for():
            self.clocks.asked[seat.name] = self.clocks.now
        seat.stand_in = False
        if self.state.is_host(seat.token):
            self.clocks.host_heard = self.clocks.now

    def ask_for_seat(self, token: str, name: str) -> None:
        state = self.state
        self._check_move(token, seat := state.seat(name))
        if any((claim.token, claim.seat) == (token, seat.id) for claim in state.claims):
            return
        # The oldest requests give way, so that stale ones can never lock a family out.
        others = [claim for claim in state.claims if claim.token != token][1 - MOST_CLAIMS :]
        used = {claim.number for claim in state.claims}
        number = self.rng.choice([n for n in range(100, 1000) if n not in used])
        state.claims = [*others, Claim(number, seat.id, token)]

    def may_approve(self, claim: Claim, token: str | None, owner: bool) -> bool:
        """A seat whose phone is connected is that phone's to give away; otherwise it is the host's."""
        seat = self.state.seat_with(claim.seat)
        if seat.present and self.clocks.is_online(seat):
            return token == seat.token
        return owner or self.state.is_host(token)

    def answer_claim(self, token: str, owner: bool, number: int, approve: bool) -> None:
        state = self.state
        if (claim := next((claim for claim in state.claims if claim.number == number), None)) is None:
            raise Refusal("refusal.table.stale")
        seat, withdrawn = self.state.seat_with(claim.seat), claim.token == token and not approve
        if not (withdrawn or self.may_approve(claim, token, owner)):
            raise Refusal("refusal.table.not_yours_to_approve", name=seat.name)
        state.claims.remove(claim)
        if not approve:
            return
        self._check_move(claim.token, seat)
        if len(state.device_of(seat.token)) > 1 and self.clocks.is_online(seat):
            state.require_betting()
        if not seat.present:
            self._make_room()
            seat.status = "playing"
        if (given_up := self.state.seat_of(claim.token)) is not None:
            given_up.token = ""
        # The host's word moves a seat, but only the device that holds a hidden hand can hand that on.
        hands_on = token == seat.token and not seat.withheld
        if seat.seen_by and (hands_on or not self.dealer.setup.game.hidden_hands):
            seat.seen_by.append(claim.token)
        seat.curtained = seat.curtained and not hands_on
        seat.token = claim.token
        self.come_back(seat)
        self.state.announce("moved", name=seat.name)
        if seat.withheld:
            self.state.announce("withheld", name=seat.name)

    def _check_move(self, token: str, seat: Seat) -> None:
        if seat.bot:
            raise Refusal("refusal.table.bot_seat", name=seat.name)
        held = self.state.seat_of(token)
        # Someone who joined afresh by mistake may leave that seat, and then ask for their old one.
        if held is not None and held.present:
            raise Refusal("refusal.table.one_seat")
        if token not in seat.seen_by and any(token in other.seen_by for other in self.state.seats):
            raise Refusal("refusal.table.one_seat_a_round")
        if held is not seat and not seat.present and self.dealer.felt.in_round(seat.name):
            raise Refusal("refusal.table.between_rounds")

    def _make_room(self) -> None:
        """At a full table, a bot gives way to a person."""
        present = self.state.present()
        if len(present) < self.capacity:
            return
        bots = [seat for seat in present if seat.bot]
        if not bots:
            raise Refusal("refusal.table.full", most=self.capacity)
        self.step_away(bots[-1], "left")
        self.state.announce("left", name=bots[-1].name)

    def _person_named(self, name: str) -> Seat | None:
        """Whoever has this name, or had it."""
        people = ((seat, each) for seat in self.state.seats if not seat.bot for each in (seat.name, *seat.former_names))
        return next((seat for seat, each in people if names.alike(each, name)), None)

    def _names_in_use(self) -> list[str]:
        # A bot that has gone may still be named on the felt, and a person who is forgotten in the ledger.
        return [*(seat.name for seat in self.state.seats), *self.dealer.felt.names(), *self.accounts()]

    def _forget_someone_gone(self) -> None:
        """Drop the earliest seat of those who have gone. Its results stay in the ledger."""
        state = self.state
        part, on_felt = self.dealer.part, self.dealer.felt.names()
        needed = (part.house(), state.by_id(state.host), *filter(part.has_decided, state.seats))
        gone = next(seat for seat in state.seats if not (seat.present or seat in needed or seat.name in on_felt))
        state.seats.remove(gone)
        state.claims = [claim for claim in state.claims if claim.seat != gone.id]
        countdowns = self.clocks.countdowns
        self.clocks.countdowns = {n: c for n, c in countdowns.items() if gone.id not in (n, c.successor)}

    def _new_seat(self, name: str, token: str | None) -> Seat:
        seats = self.state.seats
        if len(seats) >= SEATS_REMEMBERED:
            self._forget_someone_gone()
        self.state.seats_made += 1
        seat = Seat(self.state.seats_made, names.unique(name, self._names_in_use()), token)
        seats.append(seat)
        self.dealer.part.cashier.buy_in(seat, "buy_in")
        return seat


def is_shared(held: list[Seat]) -> bool:
    """Whether a device must say whose cards it shows. One that was shared at the deal stays so for the round."""
    return len(held) > 1 or any(seat.curtained for seat in held)


def require_person(seat: Seat) -> None:
    if seat.bot or not seat.present:
        raise Refusal("refusal.table.not_a_person", name=seat.name)


def token_of(holder: Seat) -> str:
    require_person(holder)
    if not holder.token:
        raise Refusal("refusal.table.no_device", name=holder.name)
    return holder.token
