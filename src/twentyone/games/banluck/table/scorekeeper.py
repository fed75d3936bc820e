"""Keeping the score of rounds that are played with real cards."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from twentyone.core.chips import CHIP, as_number
from twentyone.core.errors import Refusal, quote
from twentyone.core.shapes import malformed
from twentyone.games.banluck.engine.rules import BanLuckRules
from twentyone.games.banluck.table.commands import Entering, EnterScore, Forfeit, ScoreLine
from twentyone.games.banluck.table.rotation import Rotation
from twentyone.games.banluck.table.scores import Gain, Score, Sitter, read_score, with_names
from twentyone.games.banluck.table.scoring import hands
from twentyone.games.banluck.table.state import BanLuckState, Stake
from twentyone.table.commands import Sender
from twentyone.table.game_table import GameTable
from twentyone.table.state import Seat
from twentyone.table.store import Entry


class Scorekeeper:
    def __init__(self, table: GameTable[Stake, BanLuckState], rules: BanLuckRules, rotation: Rotation) -> None:
        self.table, self.state, self.rules, self.rotation = table, table.state, rules, rotation
        self.stakes = table.own.last
        """Each seat's standing stake, if it has set one."""

    @cached_property
    def last(self) -> Score | None:
        return self._saved_score(self.state.number - 1)

    @property
    def _banker(self) -> str | None:
        return seat.name if (seat := self.rotation.banker) else None

    def _saved_score(self, number: int) -> Score | None:
        return None if (saved := self.table.saved_entry(number)) is None else read_score(saved, self.state.name_now)

    def stake_of(self, seat: Seat) -> int:
        """The seat's standing stake, or the table's minimum until it has one."""
        return self.stakes[seat.id][0].stake if seat.id in self.stakes else self.table.settings.min_bet * CHIP

    def set_stake(self, seat: Seat, bets: list[Stake]) -> None:
        if bets:
            self.stakes[seat.id] = bets
        seat.status, seat.absence = ("playing", None) if bets else ("sitting_out", "chosen")

    def view(self) -> dict[str, Any]:
        return {
            "stakes": [{"name": seat.name, "stake": self.stake_of(seat)} for seat in self.state.present()],
            "hands": hands(self.rules),
            "last": self.last and with_names(self.last, self.state.name_now),
        }

    def score(self, sender: Sender, command: EnterScore) -> None:
        state, before = self.state, self._open(sender, command)
        was_forfeit = before is not None and before.forfeit
        if before is None:
            banker = state.seat(command.banker or self._banker or "")
            if not self.rotation.has_just_banked(banker):
                raise Refusal("refusal.table.stale")
        else:
            banker = state.seat(command.banker or (command.results and was_forfeit and before.bank) or before.banker)
        results = [self._gain(line, banker.name) for line in command.results]
        # A forfeit that is voided is still a forfeit, so that it can be corrected as one.
        hand, forfeit = self._hand(command.banker_hand), was_forfeit and not results
        self._enter(before, Score(command.round, 1, sender.author.name, banker.name, results, hand, forfeit))
        if before is None:
            for line, gain in zip(command.results, results, strict=True):
                if not line.once:
                    self.stakes[state.seat(gain.player).id] = [Stake(gain.stake)]

    def forfeit(self, sender: Sender, command: Forfeit) -> None:
        before, payer = self._open(sender, command), self.state.seat(command.payer).name
        if command.payments is None:
            results = self._owed(payer, command, before)
        elif command.payee is None and command.amount is None:
            results = [Gain(self.state.seat(each.player).name, each.stake, 1.0) for each in command.payments]
        else:
            raise malformed("give `payments`, or `payee` and `amount`, not both")
        if any(gain.player == payer for gain in results):
            raise Refusal("refusal.score.pays_self", name=payer)
        self._enter(before, Score(command.round, 1, sender.author.name, payer, results, forfeit=True))

    def _owed(self, payer: str, command: Forfeit, before: Score | None) -> list[Gain]:
        """One person or everyone gets their stake, as the table was then. The banker has none, and gets the payer's."""
        seats, bank = self._table_then(before)
        stakes = {seat.name: self.stake_of(seat) for seat in self.state.seats} | {s.name: s.stake for s in seats}
        if command.payee is None:
            payees = [seat.name for seat in seats if seat.playing and seat.name != payer]
        else:
            payees = [self.state.seat(command.payee).name]
        return [Gain(name, command.amount or stakes[payer if name == bank else name], 1.0) for name in payees]

    def _table_then(self, before: Score | None) -> tuple[Sequence[Sitter], str | None]:
        """The seats and the banker when a round was first entered, which for a new one is now."""
        if before is not None:
            return before.seats, before.bank
        people = [seat for seat in self.state.seats if not seat.bot]
        return [Sitter(s.name, self.stake_of(s), s.status == "playing") for s in people], self._banker

    def _open(self, sender: Sender, command: Entering) -> Score | None:
        """Check that this round may be entered, and return what it said until now."""
        state = self.state
        state.require_open()
        before = self._saved_score(command.round)
        if before is None and command.round != state.number:
            raise Refusal("refusal.score.no_such_round", round=command.round, next=state.number)
        # The bank may have passed with the very round that is to be corrected.
        bankers = (self._banker, before.banker if before and not before.forfeit else None)
        if sender.author.name not in bankers and not sender.hosts:
            raise Refusal("refusal.score.not_yours")
        if command.revision not in (None, before.revision if before else 0):
            if before is None:
                raise Refusal("refusal.table.stale")
            raise Refusal("refusal.score.entered", round=command.round, name=before.by)
        return before

    def _gain(self, line: ScoreLine, banker: str) -> Gain:
        seat = self.state.seat(line.player)
        if seat.name == banker:
            raise Refusal("refusal.banluck.banker_bets", name=banker)
        if not line.stake:
            raise Refusal("refusal.score.no_stake", name=seat.name)
        if (line.stake * Fraction(str(line.times))).denominator != 1:
            raise Refusal("refusal.score.too_fine", times=line.times, stake=as_number(line.stake))
        return Gain(seat.name, line.stake, line.times, self._hand(line.hand))

    def _hand(self, kind: str | None) -> str | None:
        if kind is not None and kind not in (known := [hand["kind"] for hand in hands(self.rules)]):
            raise Refusal("refusal.option.choice", name="hand", value=quote(kind), choices=known)
        return kind

    def _enter(self, before: Score | None, score: Score) -> None:
        state = self.state
        for name, count in Counter(gain.player for gain in score.results).items():
            if count > 1:
                raise Refusal("refusal.score.twice", name=name)
        score.seats, score.bank = self._table_then(before)
        if before is not None:
            if _says(score) == _says(before):
                return
            score.revision = before.revision + 1
            self.table.cashier.pay({name: -gain for name, gain in before.gains.items()}, "reversal", score.round)
            state.announce("corrected" if score.results else "voided", name=score.by, round=score.round)
        elif not score.results:
            raise Refusal("refusal.score.empty")
        elif score.forfeit:
            state.announce("forfeit", name=score.banker, amount=as_number(-score.gains[score.banker]))
        if (was := _banked_by(before)) != (now := _banked_by(score)):
            for banker, change in ((was, -1), (now, 1)):
                if banker is not None:
                    self.rotation.count_round(state.seat(banker), score.round, change)
        self.table.cashier.pay(score.gains, "round", score.round)
        self.table.entries.append(Entry(score.round, score.revision, score))
        state.number += before is None
        if score.round == state.number - 1:
            self.last = score


def _says(score: Score) -> object:
    """What an entry says of its round, whoever entered it and in whatever order."""
    results = {gain.player: gain for gain in score.results}
    return results and (results, score.banker, score.banker_hand, score.forfeit)


def _banked_by(score: Score | None) -> str | None:
    """Whose turn as banker the round counts towards. A forfeit or a void round is nobody's."""
    return score.banker if score and score.results and not score.forfeit else None
