"""What a game adds to its engine in order to be coached: its coach, and its guided lessons."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from twentyone.coach.coach import Coach
from twentyone.core.engine import Engine
from twentyone.core.options import Rules, Value


class StackedRound(NamedTuple):
    topic: str
    cards: str
    """The cards, in the order that they leave the shoe."""
    moves: str
    """Everyone's moves, in order. The bots' are in brackets."""
    must_bet: str | None = None
    """A field of the `bet` command that the learner must put chips on, besides the stake."""

    def verb(self, moves_made: int) -> str:
        return self.moves.split()[moves_made].strip("()")


class Lesson(NamedTuple):
    """Stacked rounds that meet each rule once. Its words are under `lesson.` in the catalogue."""

    rounds: tuple[StackedRound, ...]
    bots: int = 0
    settings: Mapping[str, Value] = {}


class CoachedGame(Engine):
    lessons: ClassVar[Mapping[str, Lesson]] = {}
    """The guided lessons, by the preset that each is played under."""

    @property
    @abstractmethod
    def coach(self) -> type[Coach]: ...

    def coach_for(self, rules: Rules, players: int) -> Coach:
        kind = self.coach
        return kind(rules, max(1, min(players, kind.most_players(rules))))
