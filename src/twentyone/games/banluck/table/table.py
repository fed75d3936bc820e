"""Ban-Luck at a table: every bet is against the banker, who sets the limit and says when to deal."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import asdict

from twentyone.core.chips import CHIP, as_number
from twentyone.core.errors import Refusal, require
from twentyone.core.round import Round
from twentyone.core.shapes import read_shape
from twentyone.games.banluck.engine.risk import worst_loss
from twentyone.games.banluck.engine.round import BanLuckRound
from twentyone.games.banluck.engine.rules import BanLuckRules
from twentyone.games.banluck.table.commands import AsBanker, EnterScore, Forfeit, GiveBank, GivenBet, SetLimit
from twentyone.games.banluck.table.rotation import Rotation
from twentyone.games.banluck.table.rules_card import rules_card
from twentyone.games.banluck.table.scorekeeper import Scorekeeper
from twentyone.games.banluck.table.scores import checked_gains
from twentyone.games.banluck.table.settings import BanLuckSettings
from twentyone.games.banluck.table.state import BanLuckState, Stake
from twentyone.games.banluck.table.together import TogetherRound
from twentyone.records.record import Record
from twentyone.table.commands import Sender, by_type
from twentyone.table.game_table import GameTable
from twentyone.table.state import Seat


class BanLuckTable(GameTable[Stake, BanLuckState]):
    settings_type = BanLuckSettings
    state_type = BanLuckState
    commands = by_type([AsBanker, SetLimit, GiveBank, EnterScore, Forfeit])
    harmless_in_lessons = ("bank_ready",)
    rules_card = staticmethod(rules_card)
    gains_in = staticmethod(checked_gains)

    rules: BanLuckRules
    settings: BanLuckSettings

    @cached_property
    def rotation(self) -> Rotation:
        return Rotation(self.state, self.own.bank, self.settings.bank_rounds, self.return_all)

    @cached_property
    def scorekeeper(self) -> Scorekeeper:
        return Scorekeeper(self, self.rules, self.rotation)

    def view(self) -> dict[str, Any]:
        banker, turn, live = self.house(), self.own.bank.turn, self.felt.live
        stakes = [bet.stake for bet in live.bets] if live else [bet.stake for _, bet in self.bets()]
        bank = {
            "banker": banker and banker.name,
            "rounds_played": turn.rounds if turn else 0,
            "ready": self.held_for() is None,
            "to_bank": [seat.name for seat in self.rotation.to_bank()],
            "worst": worst_loss(self.rules, stakes),
            "worst_at_limit": worst_loss(self.rules, [self.limits()[1]] * (len(self.state.playing()) - 1)),
        }
        return {"bank": bank, "score": None if self.settings.deals else self.scorekeeper.view()}

    def house(self) -> Seat | None:
        return self.rotation.banker

    def held_for(self) -> Seat | None:
        if not self.settings.wait_for_banker or self.own.bank.ready or not self.settings.deals:
            return None
        banker = self.house()
        return banker if banker and banker.status == "playing" and not banker.bot else None

    def limits(self) -> tuple[int, int]:
        """The banker's limit outlasts a change of rules, as far as the table's own limits allow."""
        (least, most), turn = super().limits(), self.own.bank.turn
        return least, max(least, min(most, turn.limit)) if turn and turn.limit else most

    def read_bets(self, seat: Seat, given: Sequence[Mapping[str, Any]]) -> list[Stake]:
        bets = [read_shape(GivenBet, each) for each in given]
        if len(bets) > 1 or any(bet.pairs for bet in bets):
            raise Refusal("refusal.table.one_plain_bet")
        if self.settings.deals and seat is self.house():
            raise Refusal("refusal.banluck.banker_bets", name=seat.name)
        return [Stake(bet.stake) for bet in bets]

    def as_command(self, bet: Stake) -> dict[str, Any]:
        return {"stake": bet.stake, "box": 1}

    def place(self, seat: Seat, given: Sequence[Mapping[str, Any]]) -> None:
        if self.settings.deals:
            super().place(seat, given)
        else:
            self.scorekeeper.set_stake(seat, self.read_bets(seat, given))

    def riding_bets(self) -> list[tuple[Seat, Stake]]:
        return [(seat, bet) for seat in self.rotation.from_bankers_left() for bet in self.own.placed.get(seat.id, ())]

    def carry_out(self, sender: Sender, command: AsBanker | SetLimit | GiveBank | EnterScore | Forfeit) -> None:
        match command:
            case EnterScore() | Forfeit() if self.settings.deals:
                raise Refusal("refusal.score.dealt")
            case EnterScore():
                self.scorekeeper.score(sender, command)
            case Forfeit():
                self.scorekeeper.forfeit(sender, command)
            case GiveBank():
                self._give_bank(sender, self.state.seat(command.name))
            case SetLimit() if not self.settings.deals:
                raise Refusal("refusal.table.no_deal")
            case _:
                self.state.require_betting(command.round if isinstance(command, AsBanker) else None)
                self._as_banker(sender.seat, command)

    def after_new_setup(self, old: BanLuckSettings) -> None:
        if bool(old.bank_rounds) != bool(self.settings.bank_rounds):
            self.own.bank.lap = []

    def prepare(self) -> None:
        self.rotation.choose_banker()
        super().prepare()

    @property
    def ending_when_equal(self) -> bool:
        return self.own.bank.last_lap

    def end_when_equal(self, wanted: bool) -> bool:
        self.own.bank.last_lap = wanted and bool(self.rotation.to_bank())
        if self.own.bank.last_lap and not self.settings.bank_rounds:
            raise Refusal("refusal.table.one_banker")
        return self.own.bank.last_lap

    def before_deal(self, started: BanLuckRound, shuffled: bool) -> BanLuckRound:
        self.own.bank.ready = True
        self.rotation.begin_turn()
        return TogetherRound(**asdict(started)) if self.settings.drawing == "together" else started

    def after_change(self, live: BanLuckRound) -> None:
        self.own.movers = live.movers if isinstance(live, TogetherRound) else []
        if live.finished and not live.voided:
            self.rotation.count_round(self.state.seat(live.house), self.state.number, 1)

    def resume(self, record: Record) -> Round:
        if self.own.movers or (self.settings.drawing == "together" and self.state.phase == "playing"):
            return TogetherRound.resume(record, self.own.movers)
        return record.run()

    def as_recorded(self, finished: BanLuckRound) -> BanLuckRound:
        return finished.in_turn() if isinstance(finished, TogetherRound) else finished

    def check_stored(self, notes: Sequence[object]) -> None:
        super().check_stored(notes)
        bank = self.own.bank
        turns = [*bank.lap, *filter(None, [bank.turn])]
        require(all(turn.rounds >= 0 and (turn.limit or 1) > 0 for turn in turns), "a turn as banker is out of range")
        require(1 <= bank.lap_began <= self.state.number, "the bank's lap begins at no round")

    def _give_bank(self, sender: Sender, seat: Seat) -> None:
        if not sender.hosts:
            raise Refusal("refusal.table.not_host")
        self.state.require_betting()
        if seat.status != "playing":
            raise Refusal("refusal.table.not_playing", name=seat.name)
        self.rotation.give_to(seat)

    def _as_banker(self, seat: Seat, command: AsBanker | SetLimit) -> None:
        if (turn := self.own.bank.turn) is None or turn.seat != seat.id:
            raise Refusal("refusal.table.not_banker")
        if isinstance(command, SetLimit):
            if not self.settings.min_bet * CHIP <= command.limit <= self.settings.max_bet * CHIP:
                raise Refusal("refusal.table.bet_range", least=self.settings.min_bet, most=self.settings.max_bet)
            if command.limit != self.limits()[1]:
                self.state.announce("limit", name=seat.name, limit=as_number(command.limit))
            turn.limit = command.limit
        elif command.type == "bank_ready":
            self.own.bank.ready = True
        elif len(self.state.playing()) < 2:
            raise Refusal("refusal.table.nobody_to_bank")
        else:
            self.rotation.pass_up()
