"""Who bets what. Everyone bets at once, until "No more bets".

By default, each person has one plain bet against the house. A game overrides what it does otherwise.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from twentyone.core.chips import CHIP, as_number
from twentyone.core.errors import Refusal, refuse_if
from twentyone.core.round import Bet, cannot_afford
from twentyone.core.shapes import Strict, read_shape
from twentyone.table.cashier import Cashier
from twentyone.table.commands import Amount
from twentyone.table.felt import Felt
from twentyone.table.settings import Settings
from twentyone.table.state import Seat, State
from twentyone.text import Message, say


class PlacedBet(Struct, frozen=True):
    """A bet that waits for the deal. It is kept under its seat's id, so it has no name."""

    stake: int

    @property
    def amounts(self) -> tuple[int, ...]:
        """The stake, and then any other chips that go with it."""
        return (self.stake,)

    def within(self, least: int, most: int) -> Self:
        return replace(self, stake=min(most, max(least, self.stake)))

    def as_bet(self, player: str) -> Bet:
        return Bet(player, self.stake)

    def as_json(self, player: str) -> dict[str, Any]:
        return {"player": player, "stake": self.stake}


P = TypeVar("P", bound=PlacedBet)


class Bets(Struct, Generic[P]):
    """The stored bets, by seat. A game's own state extends this."""

    placed: dict[int, list[P]] = {}
    """The bets for the next deal, in the order that they came. An empty list is a pass."""
    last: dict[int, list[P]] = {}

    def clear_felt(self) -> None:
        """Forget the bets that wait for a deal, and all that tells of the shoe or of the last round."""
        self.placed = {}


class _PlainBet(Strict, frozen=True, kw_only=True):
    stake: Amount


S = TypeVar("S", bound=Bets[Any])


@dataclass
class Betting(Generic[P, S]):
    state: State
    own: S
    settings: Settings
    cashier: Cashier
    felt: Felt

    def house(self) -> Seat | None:
        """The seat that all bets are against, or None for a dealer."""
        return None

    def held_for(self) -> Seat | None:
        """The seat that must say that it is ready before a deal, if there is one."""
        return None

    def limits(self) -> tuple[int, int]:
        """The least and the most for one bet."""
        return self.settings.min_bet * CHIP, self.settings.max_bet * CHIP

    def read_bets(self, seat: Seat, given: Sequence[Mapping[str, Any]]) -> list[Any]:
        """The bets of a `bet` command, as `P`."""
        if len(given) > 1:
            raise Refusal("refusal.table.one_plain_bet")
        return [PlacedBet(read_shape(_PlainBet, each).stake) for each in given]

    def as_command(self, bet: P) -> dict[str, Any]:
        """A bet as the `bet` command takes it."""
        return {"stake": bet.stake}

    def bot_bets(self, seat: Seat, stake: int) -> list[dict[str, Any]]:
        """A bot's bets for this stake, as a `bet` command takes them."""
        return [{"stake": stake}]

    def bets_again(self, seat: Seat) -> tuple[list[P], list[Message]]:
        """Where the seat's last bets would go now, and a line on each difference."""
        return self.own.last[seat.id], []

    def riding_bets(self) -> list[tuple[Seat, P]]:
        """The bets that a deal would play, in the round's order."""
        return list(self.bets())

    def bets(self) -> Iterator[tuple[Seat, P]]:
        for seat_id, placed in self.own.placed.items():
            for bet in placed:
                yield self.state.seat_with(seat_id), bet

    def has_decided(self, seat: Seat) -> bool:
        """Whether the seat has bet or passed."""
        return seat.id in self.own.placed

    def free_chips(self, seat: Seat) -> int:
        """The seat's chips that are not on the felt, with all that it has won or lost in this round so far."""
        if (live := self.felt.live) is None:
            return seat.chips - _cost(self.own.placed.get(seat.id, ()))
        return seat.chips + live.gains.get(seat.name, 0) - live.at_stake(seat.name)

    def place(self, seat: Seat, given: Sequence[Mapping[str, Any]]) -> None:
        """Replace all of a seat's bets. None at all is a pass."""
        self.withdraw(seat)
        (least, most), bets = self.limits(), self.read_bets(seat, given)
        if any(bet.stake < least or max(bet.amounts) > most for bet in bets):
            raise Refusal("refusal.table.bet_range", least=as_number(least), most=as_number(most))
        refuse_if(cannot_afford(_cost(bets), seat.chips))
        seat.status, self.own.placed[seat.id] = "playing", bets

    def withdraw(self, seat: Seat) -> None:
        self.own.placed.pop(seat.id, None)

    def repeat(self, seat: Seat) -> dict[str, Any] | None:
        """The seat's last bets as they can be made now, and a line on each difference."""
        if seat.id not in self.own.last or self.has_decided(seat) or seat is self.house():
            return None
        (bets, changes), chips, offered = self.bets_again(seat), seat.chips, []
        for old in bets:
            new = old.within(*self.limits())
            if (cost := sum(new.amounts)) > chips:
                changes.append(say("repeat.chips", amount=as_number(cost)))
                continue
            chips -= cost
            offered.append(self.as_command(new))
            differing = (pair for pair in zip(old.amounts, new.amounts, strict=True) if pair[0] != pair[1])
            changes += [say("repeat.limits", was=as_number(was), now=as_number(now)) for was, now in differing]
        return {"bets": offered, "changes": changes}

    def return_unfit_bets(self) -> None:
        """Hand back the bets of whoever has stopped playing, has become the house or is over a new limit."""
        bettors, most = {seat.id for seat in self._bettors()}, self.limits()[1]
        for seat_id, bets in list(self.own.placed.items()):
            over = any(bet.stake > most for bet in bets)
            if over or seat_id not in bettors:
                del self.own.placed[seat_id]
            if over and not (seat := self.state.seat_with(seat_id)).bot:
                self.state.announce("over_limit", name=seat.name)

    def return_all(self) -> None:
        """Hand back every bet, as bets do not carry over to another house or to other rules."""
        if any(not seat.bot for seat, _ in self.bets()):
            self.state.announce("bets_returned")
        self.own.placed = {}

    def bots_bet(self) -> None:
        least, most = self.limits()
        unit = max(1, self.settings.starting_chips // 100) * CHIP
        for place_at_table, seat in enumerate(self._bettors()):
            if not seat.bot or self.has_decided(seat):
                continue
            if seat.chips < least:
                self.cashier.grant_rebuy(seat)
            wish = unit * (1, 2, 2, 4)[(self.state.number + place_at_table) % 4]
            self.place(seat, self.bot_bets(seat, min(max(wish, least), most, seat.chips)))

    def undecided(self) -> list[Seat]:
        return [seat for seat in self._bettors() if seat.id not in self.own.placed]

    def waiting_for(self) -> list[Seat]:
        """Those who have neither bet nor passed, and a house that is not ready or has only bots to deal to."""
        if not self.settings.deals:
            return []
        if waited := [*self.undecided(), *filter(None, [self.held_for()])]:
            return waited
        house = self.house()
        return [house] if house and house.status == "playing" and not house.bot and any(self.bets()) else []

    def could_deal(self) -> bool:
        """Whether there is a bet to play, and a person has bet or passed. Bots alone never start a round."""
        return any(not seat.bot and self.has_decided(seat) for seat in self.state.seats) and bool(self.riding_bets())

    def close(self) -> tuple[Bet, ...]:
        """End the betting, and return the bets that the round is dealt to."""
        own, riding = self.own, self.riding_bets()
        if not riding:
            raise Refusal("refusal.bet.none")
        people = [seat.id for seat in self.state.seats if not seat.bot]
        own.last = {person: bets for person in people if (bets := own.placed.get(person) or own.last.get(person))}
        own.placed = {}
        return tuple(bet.as_bet(seat.name) for seat, bet in riding)

    def _bettors(self) -> list[Seat]:
        house = self.house()
        return [seat for seat in self.state.playing() if seat is not house]


def _cost(bets: Sequence[PlacedBet]) -> int:
    return sum(sum(bet.amounts) for bet in bets)
