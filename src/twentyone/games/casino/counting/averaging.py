"""Turning a hand's values in a few solved shoes into its values at each count, over a whole shoe's play."""

import math
from functools import cache

import numpy as np

from twentyone.games.casino.counting.expected_stakes import ExpectedStakes
from twentyone.games.casino.counting.pace import cards_taken, round_starts
from twentyone.games.casino.counting.richness import COUNTS, Richness
from twentyone.games.casino.counting.systems import Counting
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.solver.hands import Hand
from twentyone.games.casino.solver.tables import Floats, Ints

FLAT, BET = range(2)
"""The two ways to weight a round: all alike, or by its stake over the average stake."""
FEWEST_CARDS = 4
"""That a round takes."""

_FEWEST_LEFT = 13
"""A round that begins with fewer cards than this, beyond those that other players take, is left out."""
_SOLVED_SHOES = 21
_SOLVED_SIZE = 416
"""Whatever the decks in play: a smaller shoe that is poor in a rank could not deal every hand."""
_MOST_TILT = 0.75
_DEVIATIONS = 5
"""How far from its mean the running count is followed."""
_MOST_DEPTHS = 80
_MOST_STEPS = 150
"""Running counts on each side of the mean. Finer tags are sampled."""


class Averaging:
    """Sums over every depth and running count at which a round can begin, each by how often it does.

    The `others` at the table play first, so their cards count towards a decision, but not towards its bet.
    """

    def __init__(self, counting: Counting, rules: CasinoRules, penetration: float, others: int = 0) -> None:
        self._cards, self._size = Richness(counting, rules), len(rules.deck_cards) * rules.decks
        self._first = float(counting.first_count(rules))
        self._stakes, self._others = ExpectedStakes(counting, rules, others), others
        self._hundredths = [int(100 * tag) for tag in counting.tags]
        self._step = math.gcd(*(tag - self._hundredths[0] for tag in self._hundredths)) / 100 or 1
        """At one depth, running counts differ by multiples of this."""

        theirs = cards_taken(others)
        deepest = int(max(min(self._size * penetration, self._size - _FEWEST_LEFT - theirs), FEWEST_CARDS))
        depths = np.append(0, np.unique(np.linspace(FEWEST_CARDS, deepest, _MOST_DEPTHS).round()))
        self._dealt = depths[:, None]
        nearest = np.abs(np.arange(deepest + 1) - self._dealt).argmin(axis=0)
        rounds = np.bincount(nearest, round_starts(others, deepest))
        self._depth_chances = rounds[:, None] / rounds.sum()

        spread = math.sqrt(self._cards.variance * (1 / (self._size - deepest - theirs - 3) - 1 / self._size))
        reach = min(_DEVIATIONS * spread, _MOST_TILT * self._cards.most) or _MOST_TILT
        self._grid, self._spacing = np.linspace(-reach, reach, _SOLVED_SHOES, retstep=True)
        self.shoes = [self._cards.shoe(_SOLVED_SIZE, richness) for richness in self._grid]
        """The shoes to solve, besides the real one."""
        self._curvature = np.gradient(np.gradient(np.eye(_SOLVED_SHOES), self._grid, axis=0), self._grid, axis=0)

        running, chances = self._running_counts(self._dealt, 0, 0)
        self.average_stake = float((chances * self._stakes.at(running, self._dealt, 0)).sum())
        """In hundredths of a chip, over all rounds."""
        self._weights = cache(self._find_weights)

    def weights(self, on_view: Hand, insuring: bool = False) -> Floats:
        """What to multiply a hand's values in `shoes`, and last in the real shoe, by. `on_view` has the up card too.

        The product is the hand's value at each count, times P(that count | these cards). The last weight is that
        chance by itself. Shape: [FLAT and BET, counts, shoes + 1].
        """
        theirs = 2 * self._others if insuring else cards_taken(self._others)
        return self._weights(sum(self._hundredths[value - 1] for value in on_view) / 100, len(on_view), theirs)

    def _find_weights(self, tags: float, cards: int, theirs: int) -> Floats:
        excess, rest, seen = tags - cards * self._cards.mean, self._size - cards, self._dealt + theirs
        running, chances = self._running_counts(seen, excess, cards)
        unseen = rest - seen
        richness = -(running - self._first - seen * self._cards.mean + excess) / unseen
        bins = self._cards.bins(running + tags, unseen)
        lower, share = self._between_shoes(richness, excess, cards)

        def by_count_and_shoe(weights: Floats) -> Floats:
            cells, size = (bins * _SOLVED_SHOES + lower).ravel(), len(COUNTS) * _SOLVED_SHOES
            sums = np.bincount(cells, (weights * (1 - share)).ravel(), size)
            sums = sums + np.bincount(cells + 1, (weights * share).ravel(), size)
            return np.asarray(sums, float).reshape(len(COUNTS), -1)

        # Values at any depth must average to those of the full shoe, so the spread of richness takes off curvature.
        variance = self._cards.variance * (1 / unseen - 1 / rest)
        # The solved shoes give only the change from the real shoe's richness. Its own values give the level.
        real_lower, real_share = self._between_shoes(np.array(-excess / rest), excess, cards)
        level = np.zeros(_SOLVED_SHOES + 1)
        level[[int(real_lower), int(real_lower) + 1, -1]] = real_share - 1, -real_share, 1
        weights = np.zeros((2, len(COUNTS), _SOLVED_SHOES + 1))
        stakes = self._stakes.at(running, self._dealt, theirs) / (self.average_stake or 1)
        for way, weighted in ((FLAT, chances), (BET, chances * stakes)):
            plain = by_count_and_shoe(weighted)
            weights[way, :, :-1] = plain - by_count_and_shoe(weighted * variance / 2) @ self._curvature
            weights[way] += plain.sum(axis=1)[:, None] * level
        return weights

    def _running_counts(self, seen: Floats, excess: float, cards: int) -> tuple[Floats, Floats]:
        """Those of the cards `seen`, and their chances if the next `cards` have tags of `excess` over the mean.

        They are normal, on the values that the tags can add up to. Shapes: [depths, running counts].
        """
        rest = self._size - cards
        mean = seen * (self._cards.mean - excess / rest)
        deviation = np.sqrt(self._cards.variance * seen * (rest - seen) / (rest - 1)).clip(self._step / 100)
        steps = math.ceil(_DEVIATIONS * deviation.max() / self._step)
        stride, origin = math.ceil(steps / _MOST_STEPS), seen * self._hundredths[0] / 100
        offsets = stride * np.arange(-(steps // stride), steps // stride + 1)
        sums = origin + self._step * (((mean - origin) / self._step).round() + offsets)
        scores = (sums - mean) / deviation
        density = np.exp(-(scores**2) / 2) * (np.abs(scores) <= _DEVIATIONS)
        return self._first + sums, self._depth_chances * density / density.sum(axis=1, keepdims=True).clip(1e-300)

    def _between_shoes(self, richness: Floats, excess: float, cards: int) -> tuple[Ints, Floats]:
        """The solved shoe just below the one that has this richness once the cards are out, and the way to the next."""
        place = ((richness * (_SOLVED_SIZE - cards) + excess) / _SOLVED_SIZE - self._grid[0]) / self._spacing
        lower = np.floor(place).clip(0, _SOLVED_SHOES - 2).astype(np.int64)
        return lower, place - lower
