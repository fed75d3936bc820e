"""Moves in arrays: one is an index into `MOVES`, a set is a bit mask of `1 << move`, and a strategy a `FixedPlay`."""

from typing import NamedTuple

import numpy as np

from twentyone.games.casino.solver.hands import MOVES
from twentyone.games.casino.solver.tables import STARTS, Bools, Bytes, Floats

STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(len(MOVES))
BEST = DOUBLE + 1
"""In the passes, the row of values that follows those of standing, hitting and doubling."""
VERBS_IN = [tuple(sorted(verb for at, verb in enumerate(MOVES) if mask >> at & 1)) for mask in range(2 ** len(MOVES))]
"""The verbs of each bit mask, in the order of `legal_moves`."""


class Moves(NamedTuple):
    """How every hand is played, either unsplit or after a split."""

    by_hand: Bytes
    """With mixed suits. Shape: [hands], and after a split [2, hands], by whether it was of aces."""
    by_suit: Bytes | None = None
    """Shape: [trio starts, suits]. None where suits change neither a move nor a payout."""
    rescues: Bools | None = None
    """Whether a doubled hand is rescued. Shape: [last cards, hands]. None under rules with no rescue."""

    def allowed(self) -> Bytes:
        """The moves as bit masks, in the shape of `by_hand`. A hand has every move that its suits may lead to."""
        masks = _masks(self.by_hand)
        if self.by_suit is not None:
            masks[..., STARTS] = np.bitwise_or.reduce(_masks(self.by_suit), axis=1)
        return masks

    def shares(self, chances: Floats, aces: bool = False) -> Floats:
        """How often each hand stands, hits and doubles, by `Suits.chances`. Shape: [3, hands]."""
        moves = self.by_hand[int(aces)] if self.by_hand.ndim > 1 else self.by_hand
        return self.mixed_by_suit((moves == np.arange(BEST)[:, None]).astype(np.float64), chances)

    def mixed_by_suit(self, shares: Floats, chances: Floats) -> Floats:
        """Put each trio start's shares into `shares` [3, hands], and return that."""
        if self.by_suit is not None:
            shares[:, STARTS] = ((self.by_suit == np.arange(BEST)[:, None, None]) * chances).sum(axis=2)
        return shares


class FixedPlay(NamedTuple):
    unsplit: Moves
    after_split: Moves
    """For a pair, its move if it is not resplit."""
    resplits: tuple[bool, ...]
    """By rank: whether the pair is resplit whenever the box has room."""


def has_move(masks: Bytes, move: int) -> Bools:
    return masks & 1 << move > 0


def _masks(moves: Bytes) -> Bytes:
    """The passes take a split or a surrender for a stand, and its value is put in afterwards."""
    return np.asarray(np.uint8(1) << moves * (moves < BEST))
