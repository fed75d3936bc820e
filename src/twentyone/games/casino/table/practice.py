"""A practice table, where one person counts cards among bots. It knows what they have seen, and marks their quizzes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from twentyone.coach.hints import Hint
from twentyone.coach.review import PlayedRound
from twentyone.core.cards import VALUES
from twentyone.core.errors import Refusal, require
from twentyone.core.moves import Move
from twentyone.core.shapes import read_shape
from twentyone.games.casino.engine.view import CasinoView
from twentyone.games.casino.table.betting import BoxBetting
from twentyone.games.casino.table.state import Practice
from twentyone.games.casino.training.counted import Counted, PractisedRound
from twentyone.table.commands import Command

# These would bring in another person, or rules that the counting file was not made for.
_REFUSED = ("join", "add_person", "configure")


class CountersCoach(NamedTuple):
    """Hints and reviews by the counter's own file. Each imports the solver when it is asked."""

    table: Counted

    def hint(self, spot: Any, moves: Sequence[Move]) -> Hint:
        from twentyone.games.casino.training.coach import hint

        return hint(self.table, spot, moves)

    def review(self, rounds: Sequence[PlayedRound]) -> dict[str, Any]:
        from twentyone.games.casino.training.coach import review

        notes = (json.loads(each.note) for each in rounds)
        practised = [PractisedRound(*each[:5], tuple(n[0]), n[1]) for each, n in zip(rounds, notes, strict=True)]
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
        return Counted(table.rules, practice.file, table.settings.cut_card / 100, table.limits(), unseen, practice.miss)

    def view(self) -> dict[str, Any]:
        from twentyone.games.casino.training.practice import view

        return view(self.counted(), shuffling=self.table.felt.live is None and self.table.felt.shoe.shuffle_due)

    def mark_guess(self, number: int, running: float) -> None:
        """One quiz before each round but the first."""
        self.table.state.require_betting(number)
        if self.practice.miss is not None or not self.practice.unseen:
            raise Refusal("refusal.table.stale")
        self.practice.miss = round(running - self.view()["running"], 2)

    def note_round(self) -> tuple[list[int], float | None]:
        """What a review needs of the round that has ended. The next one may have a quiz of its own."""
        miss, self.practice.miss = self.practice.miss, None
        return self.practice.unseen, miss

    def check_notes(self, notes: Sequence[object]) -> None:
        most = self.table.felt.shoe.size
        for unseen, _ in read_shape(list[tuple[list[int], float | None]], notes):
            require(len(unseen) == len(VALUES) and min(unseen) >= 0 and sum(unseen) <= most, "a count is out of range")
