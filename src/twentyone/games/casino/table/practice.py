"""A practice table, where one person counts cards among bots. It knows what they have seen, and marks their quizzes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from msgspec import Struct

from twentyone.coach.hints import Hint
from twentyone.coach.review import PlayedRound
from twentyone.core.cards import VALUES
from twentyone.core.errors import Refusal, require
from twentyone.core.moves import Move
from twentyone.core.shapes import read_shape
from twentyone.games.casino.engine.view import CasinoView
from twentyone.games.casino.table.betting import BoxBetting
from twentyone.games.casino.table.commands import GuessCount, LeaveShoe
from twentyone.games.casino.table.state import Practice
from twentyone.games.casino.training.counted import Counted, PractisedRound
from twentyone.table.commands import Command

# These would bring in another person, or rules that the counting file was not made for.
_REFUSED = ("join", "add_person", "configure")


class _Note(Struct, array_like=True):
    """What is stored with a round: those fields of `Practice`, as they then were."""

    unseen: tuple[int, ...]
    miss: float | None
    entered: bool = False


class CountersCoach(NamedTuple):
    """Hints and reviews by the counter's own file. Each imports the solver when it is asked."""

    table: Counted

    def hint(self, spot: Any, moves: Sequence[Move]) -> Hint:
        from twentyone.games.casino.training.coach import hint

        return hint(self.table, spot, moves)

    def review(self, rounds: Sequence[PlayedRound]) -> dict[str, Any]:
        from twentyone.games.casino.training.coach import review

        notes = (read_shape(_Note, json.loads(each.note)) for each in rounds)
        practised = [
            PractisedRound(*each[:5], n.unseen, n.miss, n.entered) for each, n in zip(rounds, notes, strict=True)
        ]
        return review(self.table, practised)


@dataclass(slots=True)
class Trainer:
    table: BoxBetting
    practice: Practice

    def check_command(self, returning: bool, command: Command) -> None:
        """Someone who left may join again."""
        if command.type in _REFUSED and not (returning and command.type == "join"):
            raise Refusal("refusal.counting.alone")

    def needs_bot(self) -> bool:
        """Whether the counter has passed with nobody else to deal to, so that the count could never move."""
        placed, state = self.table.own.placed, self.table.state
        return bool(placed) and not any(placed.values()) and not any(seat.bot for seat in state.present())

    def counted(self) -> Counted:
        # Counting files are read only at a practice table.
        from twentyone.games.casino.training.practice import unseen_cards

        table, practice = self.table, self.practice
        unseen = unseen_cards(table.rules, practice.unseen, cast(CasinoView | None, table.felt.view(None)))
        dealt = table.settings.cut_card / 100
        return Counted(table.rules, practice.file, dealt, table.limits(), unseen, practice.miss, self._has_entered())

    def _has_entered(self) -> bool:
        """As of the last deal."""
        from twentyone.games.casino.training.practice import betting_count, counting_under

        rules, practice = self.table.rules, self.practice
        counting = counting_under(rules, practice.file)
        return practice.entered or bool(
            practice.unseen and counting.enters(betting_count(counting, rules, practice.unseen))
        )

    def begin_round(self) -> None:
        shoe = self.table.felt.shoe
        self.practice.entered = len(shoe.cards) < shoe.size and self._has_entered()
        self.practice.unseen = list(shoe.counts)

    def view(self) -> dict[str, Any]:
        from twentyone.games.casino.training.practice import view

        return view(self.counted(), shuffling=self.table.felt.live is None and self.table.felt.shoe.shuffle_due)

    def carry_out(self, command: GuessCount | LeaveShoe) -> None:
        """There is one quiz before each round but the first."""
        self.table.state.require_betting(command.round)
        if isinstance(command, LeaveShoe):
            self.table.state.shuffle_due = self.table.felt.shoe.shuffle_due = True
        elif self.practice.miss is not None or not self.practice.unseen:
            raise Refusal("refusal.table.stale")
        else:
            self.practice.miss = round(command.running - self.view()["running"], 2)

    def note_round(self) -> tuple[list[int], float | None, bool]:
        """What a review needs of the round that has ended. The next one may have a quiz of its own."""
        miss, self.practice.miss = self.practice.miss, None
        return self.practice.unseen, miss, self.practice.entered

    def check_notes(self, notes: Sequence[object]) -> None:
        most = self.table.felt.shoe.size
        for unseen in (note.unseen for note in read_shape(list[_Note], notes)):
            require(len(unseen) == len(VALUES) and min(unseen) >= 0 and sum(unseen) <= most, "a count is out of range")
