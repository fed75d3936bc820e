"""One side's information sets, and the two passes over them: values backward, and reach probabilities forward.

An information set, or *node*, is all that a side can see when it must move. Three kinds of array over them recur, each
of shape [moves, nodes]:

- A *mix* is a behavioural strategy: the chance of making each move at each node.
- A *reach* is that strategy in sequence form: P(the side's own moves lead to the node, and it makes this move), summed
  over the orders in which the node's cards can come. A round's value is linear in either side's reach.
- *Gains* are the coefficients of that: what a move settles by itself, for the side that makes it, times the chance of
  the cards and of the other side's play.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twentyone.games.banluck.engine.hand import escape_refusal, stand_refusal
from twentyone.games.banluck.engine.rules import BanLuckRules
from twentyone.games.banluck.solver.hands import COUNTS, OPENING, Flags, Floats, HandIndex, Indices, hand_index

MOVES = ("hit", "stand", "escape")
"""The first axis of every array of moves."""
HIT, STAND, ESCAPE = range(len(MOVES))
LOOK_MOVES = ("continue", *MOVES[1:])
"""The same axis at the banker's first look."""
TREMBLE = 1e-9
"""How often a side is expected to move at random, so that the other side has beliefs at every node."""


@dataclass(frozen=True)
class Tree:
    """In `children` and `parents`, one past the last node stands for none."""

    index: HandIndex
    legal: Flags
    """Shape: [moves, nodes]."""
    hand: Indices
    """The hand held at each node. Shape: [nodes]."""
    levels: tuple[slice, ...]
    """The nodes by depth."""
    children: Indices
    """Where `HIT` can lead. Shape: [card values, nodes]."""
    parents: Indices
    """The nodes from which `HIT` can lead here. Shape: [most parents, nodes]."""
    roots: Floats
    """How many orders of the deal begin at each node. Shape: [nodes]."""

    def values(self, gains: Floats, mix: Floats | None = None) -> Floats:
        """Each move's counterfactual value: its gain and all that follows, by `mix` or else by the best moves.

        Shape: [moves, nodes].
        """
        values = gains.copy()
        worth = np.zeros(len(self.hand) + 1)
        for level in reversed(self.levels):
            if level is not self.levels[-1]:
                values[HIT, level] += worth[self.children[:, level]].sum(axis=0)
            if mix is None:
                worth[level] = np.where(self.legal[:, level], values[:, level], -np.inf).max(axis=0)
            else:
                worth[level] = (mix[:, level] * values[:, level]).sum(axis=0)
        return values

    def legal_values(self, gains: Floats) -> Floats:
        """`values` with best play after each move, and minus infinity for an illegal one. Shape: [moves, nodes]."""
        return np.where(self.legal, self.values(gains), -np.inf)

    def reach(self, mix: Floats) -> Floats:
        """The reach probabilities of a mix. Shape: [moves, nodes]."""
        arriving = np.append(self.roots, 0)
        hits = np.zeros_like(arriving)
        for level in self.levels:
            arriving[level] += hits[self.parents[:, level]].sum(axis=0)
            hits[level] = arriving[level] * mix[HIT, level]
        return np.asarray(mix * arriving[:-1])

    def trembling_reach(self, mix: Floats) -> Floats:
        """The reach of a mix that strays from itself with chance `TREMBLE`. Shape: [moves, nodes]."""
        return self.reach(mix + TREMBLE * (self.uniform_mix() - mix))

    def greedy_mix(self, values: Floats) -> Floats:
        """The mix that always makes the legal move of highest value. Shape: [moves, nodes]."""
        return pure(np.where(self.legal, values, -np.inf).argmax(axis=0))

    def best_response(self, gains: Floats) -> Floats:
        """The mix that wins most from these gains. Shape: [moves, nodes]."""
        return self.greedy_mix(self.values(gains))

    def best_response_gain(self, gains: Floats) -> float:
        return float((self.legal_values(gains).max(axis=0) * self.roots).sum())

    def uniform_mix(self) -> Floats:
        return np.asarray(self.legal / self.legal.sum(axis=0))


def pure(moves: Indices) -> Floats:
    """The mix that always makes each node's given move. Shape: [moves, nodes]."""
    return np.equal.outer(np.arange(len(MOVES)), moves).astype(np.float64)


def normalised(weights: Floats, otherwise: Floats) -> Floats:
    """Weights as a mix, with `otherwise` at the nodes that have none. Shape: [moves, nodes]."""
    sums = weights.sum(axis=0)
    return np.asarray(np.divide(weights, sums, out=otherwise.copy(), where=sums > 0))


def after_look(banker: NDArray[Any]) -> NDArray[Any]:
    """A view of an array over the banker's nodes, without the first look. Shape: [..., live hands, counts]."""
    return banker[..., OPENING:].reshape(*banker.shape[:-1], -1, len(COUNTS))


def with_look(look: Floats, turn: Floats) -> Floats:
    """Joins [..., opening hands] and [..., live hands, counts]. Shape: [..., banker's nodes]."""
    return np.concatenate([look, turn.reshape(*look.shape[:-1], -1)], axis=-1)


@lru_cache(maxsize=4)
def player_tree(rules: BanLuckRules) -> Tree:
    """A node for each live hand."""
    index = hand_index(rules)
    legal, hands = _legal(rules, banker=False), np.arange(index.live)
    return Tree(index, legal, hands, index.levels, index.children, index.parents, roots=index.orders[: index.live])


@lru_cache(maxsize=4)
def banker_tree(rules: BanLuckRules) -> Tree:
    """A node for each hand at the first look, then one for each live hand and each count of the player's cards."""
    index, counts = hand_index(rules), len(COUNTS)
    look = player_tree(rules).legal[:, :OPENING].copy()
    look[STAND] = False
    children, parents = _bankers_links(index.children), _bankers_links(index.parents)
    # To continue from the first look leads to the same hand, against each count.
    continued = OPENING + np.arange(OPENING * counts).reshape(OPENING, counts).T
    children[:counts, :OPENING], parents[0, continued] = continued, np.arange(OPENING)
    turn = (slice(OPENING + each.start * counts, OPENING + each.stop * counts) for each in index.levels)
    return Tree(
        index=index,
        legal=np.hstack([look, _legal(rules, banker=True).repeat(counts, axis=1)]),
        hand=np.concatenate([np.arange(OPENING), np.arange(index.live).repeat(counts)]),
        levels=(index.levels[0], *turn),
        children=children,
        parents=parents,
        roots=np.pad(index.orders[:OPENING], (0, index.live * counts)),
    )


def _legal(rules: BanLuckRules, banker: bool) -> Flags:
    """The moves allowed on that side's own turn. Shape: [moves, live hands]."""
    index = hand_index(rules)
    stands = [not stand_refusal(rules, hand, banker) for hand in index.hands[: index.live]]
    escapes = [not escape_refusal(rules, hand, banker) for hand in index.hands[: index.live]]
    return np.array([[True] * index.live, stands, escapes])


def _bankers_links(hands: Indices) -> Indices:
    """Links between live hands, repeated for each count, with none at the first look. Shape: [links, nodes]."""
    none = OPENING + hands.shape[1] * len(COUNTS)
    nodes = OPENING + hands[:, :, None] * len(COUNTS) + np.arange(len(COUNTS))
    return np.hstack([np.full((len(hands), OPENING), none), np.minimum(nodes, none).reshape(len(hands), -1)])
