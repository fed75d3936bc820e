"""Blackjack at a table: the shoe, insurance that is answered at once, and practising a count."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from twentyone.core.errors import Refusal, require
from twentyone.core.moves import Move
from twentyone.core.round import Round
from twentyone.games.casino.engine.round import CasinoRound
from twentyone.games.casino.engine.rules import BOXES, CasinoRules
from twentyone.games.casino.engine.side_bets import SIDE_BETS
from twentyone.games.casino.table.betting import BoxBetting
from twentyone.games.casino.table.commands import ClaimBox, GuessCount, LeaveShoe
from twentyone.games.casino.table.practice import CountersCoach, Trainer
from twentyone.games.casino.table.rules_card import lettering, rules_card
from twentyone.games.casino.table.settings import CasinoSettings
from twentyone.games.casino.table.state import CasinoState
from twentyone.records.record import Record
from twentyone.table.commands import Command, Sender, by_type
from twentyone.table.state import Seat


class CasinoTable(BoxBetting):
    settings_type = CasinoSettings
    state_type = CasinoState
    commands = by_type([ClaimBox, GuessCount, LeaveShoe])
    rules_card = staticmethod(rules_card)

    @cached_property
    def trainer(self) -> Trainer | None:
        return Trainer(self, self.own.practice) if self.own.practice else None

    def view(self) -> dict[str, Any]:
        shoe = self.felt.shoe
        casino = {
            "holders": [{"box": box, "name": seat.name} for box, seat in sorted(self.holders().items())],
            **_fixed_by(self.rules),
            "shoe_size": shoe.size,
            "cards_left": shoe.size if shoe.shuffle_due and self.felt.live is None else len(shoe.cards),
            "shuffle_due": shoe.shuffle_due,
        }
        return {"casino": casino, "practice": self.trainer and self.trainer.view()}

    def check_command(self, seat: Seat | None, command: Command) -> None:
        if self.trainer:
            self.trainer.check_command(seat is not None, command)

    def carry_out(self, sender: Sender, command: ClaimBox | GuessCount | LeaveShoe) -> None:
        if isinstance(command, ClaimBox):
            self.state.require_betting()
            self.claim_box(sender.seat, command.box)
        elif self.trainer:
            self.trainer.carry_out(command)
        else:
            raise Refusal("refusal.counting.no_practice")

    def fill_seats(self, add_bot: Callable[[], Seat]) -> None:
        if self.trainer and self.trainer.needs_bot():
            self.state.announce("practice_bot", name=add_bot().name)

    def before_deal(self, started: CasinoRound, shuffled: bool) -> CasinoRound:
        if shuffled and self.state.number > 1 and self.settings.cut_card:
            self.state.announce("shuffled")
        if self.trainer:
            self.trainer.begin_round()
        return started

    def after_change(self, live: CasinoRound) -> None:
        self.own.insurance = {bet: move.amount or 0 for bet, move in live.early}

    def after_round(self) -> object:
        return self.trainer and self.trainer.note_round()

    def resume(self, record: Record) -> Round:
        recorded = record.run()
        for bet, amount in sorted(self.own.insurance.items()):
            recorded = recorded.play(recorded.bets[bet].player, Move("insure", amount) if amount else Move("decline"))
        return recorded

    def check_stored(self, notes: Sequence[object]) -> None:
        super().check_stored(notes)
        held, bets = list(self.own.boxes.values()), [bet for bets in self.own.last.values() for bet in bets]
        require(len(set(held)) == len(held), "two people hold one box")
        require(all(1 <= box <= BOXES for box in [*held, *(bet.box for bet in bets)]), "a box is out of range")
        require(all(bet.sides.keys() <= SIDE_BETS.keys() for bet in bets), "a side bet is unknown")
        if self.trainer:
            self.trainer.check_notes(notes)

    def own_coach(self) -> CountersCoach | None:
        return CountersCoach(self.trainer.counted()) if self.trainer else None


@lru_cache(maxsize=256)
def _fixed_by(rules: CasinoRules) -> dict[str, Any]:
    """The part of the table's view that only a change of rules changes."""
    offered = [bet for bet in SIDE_BETS.values() if bet.odds(rules)]
    return {
        "side_bets": [
            {"name": bet.name, "title": bet.title, "cards": bet.cards, "odds": bet.odds(rules)} for bet in offered
        ],
        "lettering": lettering(rules),
        "options": rules.options(),
    }
