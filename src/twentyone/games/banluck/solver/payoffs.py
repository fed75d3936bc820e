"""What each pair of hands pays the player, asked of the game's own settlement."""

from functools import cache
from itertools import product

import numpy as np

from twentyone.games.banluck.engine.hand import classify, is_finished, kind, stand_refusal
from twentyone.games.banluck.engine.rules import BUSTS, NATURALS, PLAIN, AceValues, BanLuckRules, Kind, kinds_played
from twentyone.games.banluck.engine.settlement import settle_at_once, settle_naturals, showdown
from twentyone.games.banluck.solver.hands import HandIndex, Indices, hand_index


class Payoffs:
    """The player's results, in stakes. Hands of one kind and total settle alike, and make up a *group*."""

    def __init__(self, rules: BanLuckRules) -> None:
        index = hand_index(rules)
        self.group, first = _groups(index, kinds_played(rules), rules.ace_values)
        """Each hand's group. Shape: [hands]."""
        examples = [index.hands[number] for number in first]
        self.kinds = kinds = [kind(rules, hand) for hand in examples]
        """Each group's kind."""

        ordinary = examples[kinds.index(PLAIN)]
        at_once = [
            settle_naturals(rules, hand, ordinary) if len(hand) == 2 else settle_at_once(rules, hand)
            for hand in examples
        ]
        self.shown = np.array([outcome is not None for outcome in at_once])[self.group]
        """Whether a player who holds the hand is settled without waiting for the banker's turn. Shape: [hands]."""
        self.on_sight = np.array([outcome.stakes if outcome else 0.0 for outcome in at_once])[self.group]
        """What such a player gets, unless the banker has a natural. Shape: [hands]."""

        self.naturals = first[[each in NATURALS for each in kinds]]
        """The hand number of each natural. Shape: [naturals]."""
        self.against_natural = np.zeros((len(index.hands), len(self.naturals)))
        """What a player's first two cards get against the banker's natural. Shape: [hands, naturals]."""
        # Hand by hand, as A-5 may escape where the rest of its group may not.
        for number in np.flatnonzero(index.size == 2):
            outcomes = [settle_naturals(rules, index.hands[number], index.hands[natural]) for natural in self.naturals]
            self.against_natural[number] = [outcome.stakes for outcome in outcomes if outcome]

        # Asking is slow, so only about hands that can meet at a showdown.
        waiting = [group for group, outcome in enumerate(at_once) if outcome is None]
        ends = [is_finished(rules, hand) or not stand_refusal(rules, hand, banker=True) for hand in examples]
        final = [group for group, each in enumerate(kinds) if ends[group] and each not in NATURALS]
        self.showdown = np.zeros((len(examples), len(examples)))
        """What a showdown pays, and 0 where there can be none. Shape: [player's groups, banker's groups]."""
        for mine, theirs in product(waiting, final):
            self.showdown[mine, theirs] = showdown(rules, examples[mine], examples[theirs]).stakes


@cache
def _groups(index: HandIndex, kinds: tuple[Kind, ...], aces: AceValues) -> tuple[Indices, Indices]:
    """Each hand's group [hands], and each group's first hand [groups]."""
    found = (classify(kinds, aces, hand) for hand in index.hands)
    names = [each.name if each in BUSTS else f"{each.name} {points}" for each, points in found]
    _, first, group = np.unique(names, return_index=True, return_inverse=True)
    return group, first
