"""A game's engine, and the registry that finds a game. Shared code is handed these, and never asks which it has."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from twentyone.core.errors import Refusal, quote, suggest
from twentyone.core.options import Rules
from twentyone.core.round import Bet, CardView, Round, View


class Engine(ABC):
    """What it takes to play a game's rounds and to record them. An engine has no state."""

    title: ClassVar[str]
    """The game's name in an English sentence."""
    rules: ClassVar[type[Rules]]
    round: ClassVar[type[Round]]
    bet: ClassVar[type[Bet]] = Bet
    house_key: ClassVar[str | None] = None
    """If the bets are against one of the people and not a dealer: the key that names that person in a record."""
    hidden_hands: ClassVar[bool] = False
    """Whether people see different cards while a round is in play."""

    @property
    def name(self) -> str:
        return self.rules.game

    @abstractmethod
    def view(self, state: Any, viewer: str | None) -> View:
        """What one person may see of a round. `viewer` is None for someone who only watches."""

    @abstractmethod
    def hands(self, seen: Any) -> list[tuple[str, list[CardView]]]:
        """Who plays each hand of a view, and its cards."""


G_co = TypeVar("G_co", bound=Engine, covariant=True)


class Registry(Generic[G_co]):
    """Games by name, and their presets."""

    def __init__(self, *games: G_co) -> None:
        self._games = {game.name: game for game in games}
        self.presets = {name: game.rules.from_preset(name) for game in games for name in game.rules.PRESETS}

    def __iter__(self) -> Iterator[G_co]:
        return iter(self._games.values())

    def __getitem__(self, name: str) -> G_co:
        return self._games[name]

    def of(self, rules: Rules) -> G_co:
        return self._games[rules.game]

    def rules(self, preset: object, changes: Mapping[str, object]) -> Rules:
        """The preset that a person named, with their changes."""
        found = self.presets.get(preset.strip().lower()) if isinstance(preset, str) else None
        if found is None:
            raise Refusal("refusal.rules.preset", name=quote(preset), mend=suggest(quote(preset), self.presets))
        return found.changed(changes)

    def has_option(self, name: str) -> bool:
        return any(name in game.rules.kinds() for game in self)
