"""Seats' chips: buying in, paying out a round, and the postings that record both."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from twentyone.core.chips import CHIP, as_number
from twentyone.core.errors import Refusal
from twentyone.core.round import DEALER, Round
from twentyone.table.settings import Settings
from twentyone.table.state import Seat, State

HOUSE = "house"
CASHIER = "cashier"


class Posting(NamedTuple):
    kind: str
    """`buy_in`, `rebuy`, `round`, `reversal` (of a round that is corrected) or `rename`."""
    round: int
    account: str
    amount: int


@dataclass(slots=True)
class Cashier:
    state: State
    settings: Settings
    postings: list[Posting] = field(default_factory=list)
    """The postings that are yet to be saved."""

    def buy_in(self, seat: Seat, kind: str) -> int:
        """Add the starting chips, as many times over as it takes to clear a debt and allow a bet."""
        stack = self.settings.starting_chips * CHIP
        short = self.settings.min_bet * CHIP - seat.chips
        amount = stack * max(1, -(-short // stack))
        self._hand_over(seat, kind, amount)
        return amount

    def restart_stacks(self) -> None:
        """Give everyone seated the new starting chips, after a change of them before the first deal."""
        for seat in self.state.seats:
            if difference := self.settings.starting_chips * CHIP - seat.chips:
                self._hand_over(seat, "buy_in", difference)

    def may_rebuy(self, seat: Seat, live: Round | None) -> bool:
        """Chips on the felt count as the seat's own, so that merely betting earns no rebuy."""
        owned = seat.chips + (0 if live is None else live.gains.get(seat.name, 0))
        return self.state.phase != "ended" and owned < self.settings.starting_chips * CHIP

    def rebuy(self, seat: Seat, rebuys: int, live: Round | None) -> None:
        if rebuys != seat.rebuys:
            raise Refusal("refusal.table.stale")
        self.state.require_open()
        if not self.may_rebuy(seat, live):
            raise Refusal("refusal.table.no_rebuy", chips=self.settings.starting_chips)
        self.grant_rebuy(seat)

    def grant_rebuy(self, seat: Seat) -> None:
        seat.rebuys += 1
        self.state.announce("rebuy", name=seat.name, amount=as_number(self.buy_in(seat, "rebuy")))

    def pay(self, gains: Mapping[str, int], kind: str = "round", number: int | None = None) -> None:
        """Settle a round, however it was played. In the ledger, bots and the dealer are one house."""
        entry = {name: gain for name, gain in gains.items() if name != DEALER}
        for seat in self.state.seats:
            seat.chips += gains.get(seat.name, 0)
            if seat.bot:
                entry.pop(seat.name, None)
        if len(entry) < len(gains):
            entry[HOUSE] = -sum(entry.values())
        self._post(kind, entry, number)

    def rename(self, seat: Seat, new: str) -> None:
        """Move the seat's balance to a new account, so that no posting is rewritten."""
        self._post("rename", {seat.name: -seat.chips, new: seat.chips})

    def _hand_over(self, seat: Seat, kind: str, amount: int) -> None:
        seat.chips += amount
        seat.bought += amount
        # Bots play with the house's chips, so theirs are only for show.
        if not seat.bot:
            self._post(kind, {seat.name: amount, CASHIER: -amount})

    def _post(self, kind: str, amounts: dict[str, int], number: int | None = None) -> None:
        if sum(amounts.values()):
            raise RuntimeError(f"an unbalanced {kind} entry: {amounts}")
        self.postings += [Posting(kind, number or self.state.number, name, amount) for name, amount in amounts.items()]
