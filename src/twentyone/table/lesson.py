"""A guided lesson at a real table: stacked cards, and only the move that it teaches. Then the table is ordinary."""

from dataclasses import dataclass
from typing import Any

from twentyone.coach.coach import move_name
from twentyone.coach.game import StackedRound
from twentyone.core.errors import Refusal
from twentyone.core.round import Moved, Round
from twentyone.table.commands import Command, PlaceBets
from twentyone.table.game_table import GameTable
from twentyone.table.state import Seat, State
from twentyone.text import Message, say

_HARMLESS = ("move", "unbet", "here", "pause", "end", "claim_seat", "answer_claim", "hurry", "set_pace")


@dataclass(slots=True)
class Tutor:
    state: State
    part: GameTable[Any, Any]
    rounds: tuple[StackedRound, ...]
    """Empty at a table that began with no lesson."""

    @property
    def current(self) -> StackedRound | None:
        return self._round(self.state.number)

    def check_command(self, seat: Seat | None, command: Command) -> None:
        """Refuse whatever would send the stacked cards to other hands."""
        stacked = self.current
        if stacked is None or command.type in _HARMLESS + self.part.harmless_in_lessons:
            return
        if isinstance(command, PlaceBets):
            if len(command.bets) != 1:
                raise Refusal("refusal.lesson.one_bet")
            if stacked.must_bet and not command.bets[0].get(stacked.must_bet):
                raise Refusal(f"refusal.lesson.{stacked.must_bet}")
        elif command.type != "deal" or seat is not self.part.house():
            raise Refusal("refusal.lesson.running")

    def verb_refusal(self, live: Round, verb: str) -> Message | None:
        """The lesson allows one move at a time, to the learner or a bot."""
        wanted = verb if self.current is None else self.current.verb(len(_movers(live)))
        return None if wanted == verb else say("refusal.lesson.move", move=move_name(wanted, live.pending()[0].kind))

    def view(self, live: Round | None) -> dict[str, Any] | None:
        stacked, last = self.current, self._round(self.state.number - 1)
        if not (stacked or (last and live is None)):
            return None
        learner = self.state.seats[0].name
        if stacked is None:
            text = say("lesson.finished")
        elif live is None:
            text = say(f"lesson.{stacked.topic}.before")
        elif live.to_move == learner:
            text = say(f"lesson.{stacked.topic}.move_{_movers(live).count(learner) + 1}")
        else:
            text = say("lesson.watch")
        return {"rounds": len(self.rounds), "text": text, "afterword": last and say(f"lesson.{last.topic}.after")}

    def _round(self, number: int) -> StackedRound | None:
        return self.rounds[number - 1] if 1 <= number <= len(self.rounds) else None


def _movers(live: Round) -> list[str]:
    return [event.player for event in live.log if isinstance(event, Moved)]
