"""The coach's reasons. Each is a claim with a test of its own truth, and a hint gives the first that holds."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from twentyone.coach.coach import Spot, Weighed, move_name
from twentyone.text import Message, Param

NEGLIGIBLE = 1e-4
"""A chance, or a share of the stake, that would be shown as 0%."""


class Facts:
    """What claims are tested against. A game adds its own. Chances and values are fractions, values of the stake."""

    def __init__(self, spot: Spot, weighed: Sequence[Weighed]) -> None:
        self.best, self.verb = weighed[0], weighed[0].move.verb
        self.value: dict[str, float] = {}
        """For each verb that is allowed, the value of its best move."""
        for each in weighed:
            self.value.setdefault(each.move.verb, each.value / spot.stake)
        others = [each for each in weighed if not self.alike(each.move.verb, self.verb)] or weighed[1:]
        self.rival = max(others, key=lambda each: each.value)
        """The best of the other choices."""
        self.gap = (self.best.value - self.rival.value) / spot.stake
        self.gain, self.loss = self.best.value / spot.stake, -self.rival.value / spot.stake
        """What the best move wins, and what its rival loses."""
        self.spot, self.hand = spot, spot.hand
        self.move = move_name(self.verb, spot.kind, self.best.move.target)
        self.other = move_name(self.rival.move.verb, spot.kind, self.rival.move.target)

    def alike(self, verb: str, other: str) -> bool:
        """Whether the two verbs are one choice, so that neither is the other's rival."""
        return verb == other


F = TypeVar("F", bound=Facts)


class Claim(NamedTuple, Generic[F]):
    code: str
    verbs: str
    """The best moves that it can argue for, with spaces between."""
    holds: Callable[[F], Any]
    figures: str
    """The facts that its text names, with spaces between. A float among them is shown as a percentage."""


def first_true(claims: Iterable[Claim[F]], facts: F) -> Message:
    """The first claim that holds, or else the bare comparison of the two best moves."""
    for claim in claims:
        if facts.verb in claim.verbs.split() and claim.holds(facts):
            return _worded(claim.code, claim.figures, facts)
    if facts.gap < NEGLIGIBLE:
        return _worded("coach.why.close", "move other", facts)
    return _worded("coach.why.better", "move other gap", facts)


def percent(fraction: float) -> float:
    """A whole number, but for what would round to 0% or 100%, which would read as never or always."""
    whole = round(100 * fraction)
    return round(100 * fraction, 2) if whole in (0, 100) and abs(fraction - whole / 100) >= NEGLIGIBLE / 2 else whole


def _worded(code: str, figures: str, facts: Facts) -> Message:
    values: dict[str, Param] = {name: getattr(facts, name) for name in figures.split()}
    return Message(code, {name: percent(each) if isinstance(each, float) else each for name, each in values.items()})
