"""A side's play, given as a function of what that side sees, turned into a mix over its tree."""

from collections.abc import Callable, Mapping
from itertools import compress
from math import isclose
from numbers import Real
from typing import TypeAlias

import numpy as np

from twentyone.core.errors import InputError, quote
from twentyone.games.banluck.engine.hand import total
from twentyone.games.banluck.engine.rules import BanLuckRules, waiting_counts
from twentyone.games.banluck.solver.hands import COUNTS, OPENING, Floats, Values, hand_index
from twentyone.games.banluck.solver.trees import HIT, LOOK_MOVES, MOVES, STAND, Tree, banker_tree, player_tree, pure

Answer: TypeAlias = str | Mapping[str, float]
"""A move, or the chance of each move."""
PlayerPlay: TypeAlias = Callable[[Values], Answer]
"""From the player's card values, in order of size with an ace as 1."""
BankerPlay: TypeAlias = Callable[[Values, int | None], Answer]
"""From the banker's card values and how many cards the player holds, which is None at the first look."""


def player_mix(rules: BanLuckRules, play: PlayerPlay) -> Floats:
    """Shape: [moves, live hands]."""
    index, tree = hand_index(rules), player_tree(rules)
    return _tabulate(tree, lambda node: _read(play(index.hands[node]), MOVES, tree, node))


def banker_mix(rules: BanLuckRules, play: BankerPlay) -> Floats:
    """Shape: [moves, banker's nodes]."""
    index, tree, met = hand_index(rules), banker_tree(rules), waiting_counts(rules)
    # With one bet to settle, opening it is standing.
    aliases = {"open": "stand"} if rules.banker_opens else {}

    def ask(node: int) -> Floats | None:
        hand, count = index.hands[tree.hand[node]], COUNTS[(node - OPENING) % len(COUNTS)]
        if node < OPENING:
            return _read(play(hand, None), LOOK_MOVES, tree, node)
        return _read(play(hand, count), MOVES, tree, node, aliases) if count in met else None

    return _tabulate(tree, ask)


def habit_mix(rules: BanLuckRules, stands_on: int) -> Floats:
    """A banker who never escapes or opens, hits under a total and stands from it. Shape: [moves, banker's nodes]."""
    index = hand_index(rules)
    moves = np.array([HIT if total(rules, hand) < stands_on else STAND for hand in index.hands[: index.live]])
    return pure(np.concatenate([np.full(OPENING, HIT), moves.repeat(len(COUNTS))]))


def _tabulate(tree: Tree, ask: Callable[[int], Floats | None]) -> Floats:
    """The mix of `ask`'s answers. It is asked only where there is a choice and the play's own moves can lead."""
    mix = tree.uniform_mix()
    for level in tree.levels:
        open_to_choice = tree.reach(mix)[:, level].any(axis=0) & (tree.legal[:, level].sum(axis=0) > 1)
        for node in level.start + np.flatnonzero(open_to_choice):
            if (answer := ask(int(node))) is not None:
                mix[:, node] = answer
    return mix


def _read(answer: object, names: tuple[str, ...], tree: Tree, node: int, aliases: Mapping[str, str] = {}) -> Floats:
    """An answer as the chance of each move, if it is a legal one. Shape: [moves]."""
    legal = list(compress(names, tree.legal[:, node]))
    given = answer if isinstance(answer, Mapping) else {quote(answer): 1}
    chances = np.zeros(len(names))
    valid = all(isinstance(chance, Real) and 0 <= float(chance) <= 1 + 1e-6 for chance in given.values())
    for verb, chance in given.items() if valid else ():
        if (move := aliases.get(verb, verb)) in legal:
            chances[names.index(move)] += chance
        elif chance:
            valid = False
    if not (valid and isclose(chances.sum(), 1, abs_tol=1e-5)):
        raise InputError(
            f"the play answers {quote(answer)} for the card values {tree.index.hands[tree.hand[node]]}; "
            f"answer {' or '.join(legal)}, or give those moves chances that add up to 1"
        )
    chances /= chances.sum()
    return chances
