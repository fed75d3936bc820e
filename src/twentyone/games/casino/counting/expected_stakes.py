"""What a counter has staked, on average, when a decision comes at some running count.

The stake was set before the deal, by the betting count and by the shoe's history. Neither is known from the count at
the decision, so the betting count is taken as normal, given that one, and likewise from each round to the one before.
"""

import math
from statistics import NormalDist

import numpy as np

from twentyone.core.cards import ACE, VALUES
from twentyone.games.casino.counting.pace import cards_taken
from twentyone.games.casino.counting.richness import COUNTS, Richness
from twentyone.games.casino.counting.systems import ACES_IN_DECK, Counting
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.solver.tables import Floats, Ints

_QUANTILES = np.array([NormalDist().inv_cdf((place + 0.5) / 15) for place in range(15)])
_SCORES = _QUANTILES / _QUANTILES.std()
"""Equally likely values that stand for a standard normal."""
_GRID = np.linspace(-2.5, 2.5, 201)
"""Excesses, over the standard deviation of a tag and the root of the shoe's size. That is five deviations, mid-shoe."""


class ExpectedStakes:
    """An *excess* is the sum of the seen cards' betting tags, less what so many cards average."""

    def __init__(self, counting: Counting, rules: CasinoRules, others: int) -> None:
        self._counting, self._rules, self._cards = counting, rules, Richness(counting, rules)
        self._size, self._first = len(rules.deck_cards) * rules.decks, float(counting.first_count(rules))
        self._round = cards_taken(others + 2)
        # Counting aces on the side comes to counting them with the tens' tag.
        tags = [tag - counting.ace_weight * (value == ACE) for value, tag in zip(VALUES, counting.tags, strict=True)]
        self._ace_tag, self._step = float(tags[ACE - 1]), math.gcd(*(int(100 * (tag - tags[0])) for tag in tags)) / 100
        self._mean = float(self._cards.shares @ np.array(tags, float))
        centred = np.array(tags, float) - self._mean
        self._variance, self._covariance = (
            self._cards.shares @ (centred * each) for each in (centred, self._cards.tags)
        )
        self._grid = _GRID * math.sqrt(self._variance * self._size)

        self._stakes = np.array([counting.stake(count) for count in COUNTS], float)
        self._enters = np.array([counting.enters(count) for count in COUNTS])
        if counting.hops:
            self._stays_playing = np.array([not counting.leaves(rules, count, entered=True) for count in COUNTS])
            self._stays_watching = self._stays_playing | (not counting.leaves(rules, COUNTS[0], entered=False))
            self._history = self._find_history()

    def at(self, running: Floats, dealt: Floats, later: int) -> Floats:
        """By running count [depths, counts], of the cards `dealt` before the round [depths, 1] and `later` ones."""
        seen, size = dealt + later, self._size
        if later or self._counting.ace_weight:
            slope = self._covariance / (self._cards.variance or 1) * dealt / seen.clip(1)
            variance = dealt * (self._variance * (size - dealt) - slope * self._covariance * (size - seen)) / (size - 1)
            mean = slope * (running - self._first - seen * self._cards.mean)
            excess = (mean[..., None] + np.sqrt(variance.clip(0))[..., None] * _SCORES).reshape(len(dealt), -1)
            bins = self._bins(excess, dealt)
        else:
            excess, bins = running - self._first - dealt * self._mean, self._cards.bins(running, size - dealt)
        stakes = self._stakes[bins]
        if self._counting.hops:
            for depth, cards in enumerate(dealt.flat):
                before = self._history[min(round(cards / self._round), len(self._history) - 1)]
                watching, playing = (np.interp(excess[depth], self._grid, each) for each in before)
                stakes[depth] *= self._decide(watching, playing, bins[depth])[1]
        return np.asarray(stakes.reshape(*running.shape, -1).mean(axis=-1))

    def _bins(self, excess: Floats, dealt: Floats) -> Ints:
        """Of the betting count. Each sum is first moved to the nearest that the tags can make."""
        counting, rules, origin, step = self._counting, self._rules, dealt.round() * self._ace_tag, self._step or 1
        sums = origin + step * ((excess + dealt * self._mean - origin) / step).round()
        judged = np.array([[counting.judged_unseen(rules, round(self._size - cards))] for cards in dealt.flat])
        usual_aces_out = ACES_IN_DECK * (self._size - judged) / len(rules.deck_cards)
        return self._cards.bins(self._first + sums + float(counting.ace_weight) * usual_aces_out, self._size - dealt)

    def _decide(self, watching: Floats, playing: Floats, bins: Ints) -> tuple[Floats, Floats]:
        """The chances of each once the counter has entered or left, as the count before a deal says."""
        entering = watching * self._enters[bins]
        return (watching - entering) * self._stays_watching[bins], (playing + entering) * self._stays_playing[bins]

    def _find_history(self) -> list[Floats]:
        """For each round of a shoe, by its excess: the chances of coming to it as a watcher, and as a player."""
        history = [np.array([np.ones_like(self._grid), np.zeros_like(self._grid)])]
        for dealt in range(0, self._size - self._round, self._round):
            after = self._decide(history[-1][0], history[-1][1], self._bins(self._grid[None], np.array([[dealt]]))[0])
            share = dealt / (dealt + self._round)
            earlier = self._grid[:, None] * share + math.sqrt(self._variance * self._round * share) * _SCORES
            history.append(np.array([np.interp(earlier, self._grid, each).mean(axis=1) for each in after]))
        return history
