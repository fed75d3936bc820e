"""What a blackjack table stores. The fields are a storage format: see docs/architecture.md before a change."""

from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from twentyone.games.casino.engine.boxes import BoxBet
from twentyone.games.casino.engine.side_bets import NO_SIDE_BETS
from twentyone.table.betting import Bets, PlacedBet


class PlacedInBox(PlacedBet, frozen=True):
    box: int
    sides: dict[str, int] = {}
    backs: int | None = None
    """For a back bet: the id of the seat that held the box."""
    at_home: bool = False
    """Whether the box was the seat's own, so that a repeat of this bet moves with the seat."""

    @property
    def amounts(self) -> tuple[int, ...]:
        return (self.stake, *self.sides.values())

    @property
    def behind(self) -> bool:
        return self.backs is not None

    def within(self, least: int, most: int) -> Self:
        return replace(super().within(least, most), sides={name: min(most, each) for name, each in self.sides.items()})

    def as_bet(self, player: str) -> BoxBet:
        return BoxBet(player, self.stake, self.box, self.sides)

    def as_json(self, player: str) -> dict[str, Any]:
        sides = NO_SIDE_BETS | self.sides
        return {"player": player, "stake": self.stake, "box": self.box, **sides, "behind": self.behind}


class Practice(Struct):
    """A table for practising a count."""

    file: str
    """The counting file's text."""
    unseen: list[int] = []
    """The shoe's cards by value, from the ace to the ten, before the round on the felt."""
    miss: float | None = None
    """If there was a quiz before the round that is being bet on or played: its answer, less the right one."""
    entered: bool = False
    """Whether the count reached the file's `enter` in this shoe, before an earlier round than the one on the felt."""


class CasinoState(Bets[PlacedInBox]):
    boxes: dict[int, int] = {}
    """Each seat's own box."""
    insurance: dict[int, int] = {}
    """Answers that are not in the record yet, by bet; 0 declines."""
    practice: Practice | None = None

    def clear_felt(self) -> None:
        super().clear_felt()
        self.insurance = {}
        self.practice = self.practice and Practice(self.practice.file)
