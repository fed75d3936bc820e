"""What a move gains at each count, estimated from the exact solver. docs/simulation.md gives the method."""

import math
from collections.abc import Sequence

import numpy as np

from twentyone.core.cards import ACE, TEN
from twentyone.games.casino.counting.averaging import BET, Averaging
from twentyone.games.casino.counting.expected_stakes import ExpectedStakes
from twentyone.games.casino.counting.pace import cards_taken
from twentyone.games.casino.counting.richness import COUNTS, Richness
from twentyone.games.casino.counting.systems import MOST_COUNT, Counting
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.solver.policy import MoveValues
from twentyone.games.casino.solver.shoe import shoe_of
from twentyone.games.casino.solver.up_card import UpCardSolver
from twentyone.games.casino.solver.warming import kernels_for_answer

_DEPTHS = 12
_SCORES = np.linspace(-5, 5, 401)
"""The count's standard scores that are summed over."""
_TILT = 0.1
"""The two solved shoes have this much more and less of the card whose tag is furthest from the mean."""


class Gains:
    """Takes a move's value as linear in the richness of the shoe."""

    def __init__(self, rules: CasinoRules, counting: Counting, penetration: float, others: int = 0) -> None:
        self._rules, self._kernels = rules, kernels_for_answer()
        self._cards = cards = Richness(counting, rules)
        deck, self._step = len(rules.deck_cards), _TILT * cards.most
        size = deck * rules.decks
        self._size = max(size * (1 - penetration / 2), deck)
        self._solved: dict[int, list[MoveValues]] = {}

        # Shapes: [depths, scores]. A player sees at least three cards.
        theirs = cards_taken(others)
        deepest = min(size * penetration, size * 0.9 - theirs)
        seen = theirs + np.maximum(3, deepest * (np.arange(_DEPTHS)[:, None] + 0.5) / _DEPTHS)
        richness = _SCORES * np.sqrt(cards.variance * seen / ((size - seen) * (size - 1)))
        running = float(counting.first_count(rules)) + seen * cards.mean - richness * (size - seen)
        bins = cards.bins(running, size - seen)
        weights = np.exp(-(_SCORES**2) / 2) * ExpectedStakes(counting, rules, others).at(running, seen - theirs, theirs)
        self._staked, self._richness = (
            np.bincount(bins.ravel(), each.ravel(), len(COUNTS)) for each in (weights, weights * richness)
        )

    def over(self, counts: range) -> tuple[float, float]:
        """How much is staked at these counts, in no particular unit, and the mean richness that it is staked at."""
        part = slice(counts.start + MOST_COUNT, counts.stop + MOST_COUNT)
        staked = float(self._staked[part].sum())
        return staked, float(self._richness[part].sum()) / staked if staked else 0

    def chance(self, hand: Sequence[int]) -> float:
        """Of drawing these cards in this order."""
        return math.prod(self._cards.shares[value - 1] for value in hand)

    def values(self, hand: Sequence[int], up: int, richness: float) -> dict[str, float]:
        """Each legal move's value, where the cards still unseen have this richness."""
        if up not in self._solved:
            shoes = (self._cards.shoe(self._size, sign * self._step) for sign in (-1, 1))
            self._solved[up] = [UpCardSolver(self._rules, shoe, up, self._kernels).after_peek() for shoe in shoes]
        low, high = (solved.values(hand) for solved in self._solved[up])
        # The solved shoes still hold the cards on view.
        before_the_deal = richness + sum(self._cards.tags[value - 1] for value in (*hand, up)) / self._size
        share = (before_the_deal / self._step + 1) / 2
        return {verb: low[verb] + share * (high[verb] - low[verb]) for verb in low.keys() & high.keys()}

    def insurance(self, richness: float) -> float:
        """The value of insuring, per unit insured."""
        before_the_deal = richness + self._cards.tags[ACE - 1] / self._size
        tens = self._cards.shares[TEN - 1] + before_the_deal * self._cards.per_richness[TEN - 1]
        return float(3 * tens * self._size / (self._size - 1) - 1)


class CloseGains:
    """A move's gain as `indices` finds it. It takes ten times the solves of `Gains`, but holds at far counts too."""

    def __init__(self, rules: CasinoRules, counting: Counting, penetration: float, others: int = 0) -> None:
        self._rules, self._kernels = rules, kernels_for_answer()
        self._averaging = Averaging(counting, rules, penetration, others)
        self._solved: dict[int, list[MoveValues]] = {}

    def of(self, hand: Sequence[int], up: int, verb: str, instead_of: str, counts: range) -> tuple[float, float]:
        """How much this hand stakes at these counts, in no particular unit, and what the move gains on that."""
        if up not in self._solved:
            shoes = (*self._averaging.shoes, shoe_of(self._rules))
            self._solved[up] = [UpCardSolver(self._rules, shoe, up, self._kernels).after_peek() for shoe in shoes]
        by_shoe = [solved.values(hand) for solved in self._solved[up]]
        part = slice(counts.start + MOST_COUNT, counts.stop + MOST_COUNT)
        weights = self._averaging.weights((*hand, up))[BET, part].sum(axis=0)
        return float(weights[-1]), float(weights @ [values[verb] - values[instead_of] for values in by_shoe])
