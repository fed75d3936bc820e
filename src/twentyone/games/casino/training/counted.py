"""What a practice table tells the coach of a card counter. It holds no card that the counter has not seen."""

from typing import NamedTuple

from twentyone.games.casino.engine.rules import CasinoRules


class Counted(NamedTuple):
    """A practice table as it stands. Amounts are hundredths of a chip."""

    rules: CasinoRules
    file: str
    """The counting file's text."""
    penetration: float
    limits: tuple[int, int]
    """The least and the most for one bet."""
    unseen: tuple[int, ...]
    """How many cards of each value, from the ace to the ten, have not been shown since the shuffle."""
    miss: float | None
    """If there has been a quiz since the last deal: the running count that was given, less the right one."""
    entered: bool
    """Whether the count has reached the file's `enter` before any deal from this shoe."""


class PractisedRound(NamedTuple):
    number: int
    record: str
    player: str | None
    """None if the counter sat this round out."""
    chips: int | None
    """The player's, at the round's start."""
    assisted: tuple[int, ...]
    unseen: tuple[int, ...]
    """Before its first card."""
    miss: float | None
    """Of a quiz just before it."""
    entered: bool
    """Whether the count reached the file's `enter` before an earlier round of its shoe."""
