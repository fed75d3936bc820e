"""A game's own part of a table: its state, commands, settings and view. The table stores these and routes to them."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, ClassVar

from twentyone.coach.review import OwnCoach
from twentyone.core.chips import CHIP, MOST_CHIPS
from twentyone.core.errors import require
from twentyone.core.options import Rules
from twentyone.core.round import Round
from twentyone.records.record import Record
from twentyone.table.betting import Bets, Betting, P, PlacedBet, S
from twentyone.table.commands import MOST_BETS, Command, Sender
from twentyone.table.rules_card import Section
from twentyone.table.settings import Settings
from twentyone.table.state import Seat
from twentyone.table.store import Entry


@dataclass
class GameTable(Betting[P, S]):
    """Each method is a hook, whose default suits the plainest game."""

    settings_type: ClassVar[type[Settings]] = Settings
    state_type: ClassVar[type[Bets[Any]]] = Bets[PlacedBet]
    commands: ClassVar[Mapping[str, type[Command]]] = {}
    """The game's own commands, by type."""
    harmless_in_lessons: ClassVar[tuple[str, ...]] = ()
    """The game's commands that cannot send a lesson's stacked cards to other hands."""

    rules: Rules
    saved_entry: Callable[[int], bytes | None]
    """The latest revision of the entry for a round."""
    entries: list[Entry] = field(default_factory=list)
    """The entries that are yet to be saved."""

    @staticmethod
    def rules_card(rules: Any, settings: Any) -> list[Section]:
        return []

    def view(self) -> dict[str, Any]:
        """The game's `view_fields`."""
        return {}

    def check_command(self, seat: Seat | None, command: Command) -> None:
        """Refuse a command, shared or the game's own, before it is carried out."""

    def carry_out(self, sender: Sender, command: Any) -> None:
        """One of the game's own commands."""
        raise NotImplementedError(command.type)

    def after_new_setup(self, old: Any) -> None:
        """The host has changed the rules or these `old` settings."""

    def prepare(self) -> None:
        """Between rounds, after any change, and before the bots bet."""
        self.return_unfit_bets()

    def fill_seats(self, add_bot: Callable[[], Seat]) -> None:
        """After any change: seat a bot, if play cannot go on without one."""

    @property
    def ending_when_equal(self) -> bool:
        return False

    def end_when_equal(self, wanted: bool) -> bool:
        """Start or stop waiting for everyone to have had equal chances. False if there is nothing to wait for."""
        return False

    def before_deal(self, started: Any, shuffled: bool) -> Any:
        """The round to deal to. The shoe is ready for it, and no card has left."""
        return started

    def after_change(self, live: Any) -> None:
        """Store what a record cannot hold of the round, and take note if it has finished."""

    def after_round(self) -> object:
        """A round is over or void. What this returns is stored with it, for the game's `own_coach`."""
        return None

    def resume(self, record: Record) -> Round:
        """The round as it was at the last `after_change`."""
        return record.run()

    def as_recorded(self, finished: Any) -> Any:
        """A finished round as `replay` would play it."""
        return finished

    def check_stored(self, notes: Sequence[object]) -> None:
        """Raise `InputError` if the game's own state, or its notes on rounds, could not have come of play."""
        for bets in self.own.last.values():
            amounts = [amount for bet in bets for amount in bet.amounts]
            in_range = amounts and 0 < min(amounts) <= max(amounts) <= MOST_CHIPS * CHIP
            require(in_range and len(bets) <= MOST_BETS, "a bet is out of range")

    @staticmethod
    def gains_in(entry: Entry, people: Set[str]) -> dict[str, int] | None:
        """What an entry from a file pays, checked against the names of `people`. None if the game takes no entries."""
        return None

    def own_coach(self) -> OwnCoach | None:
        """The coach of this table's hints and reviews, if it is not the game's usual one."""
        return None
