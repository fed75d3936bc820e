"""Every hand as arrays for the kernels, whatever the rules."""

from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from twentyone.core.cards import VALUES
from twentyone.games.casino.engine.hand import total
from twentyone.games.casino.engine.payouts import TRIOS
from twentyone.games.casino.solver.hands import OPENINGS, TRIO_STARTS, Hand, hand_indices

Floats: TypeAlias = NDArray[np.float64]
Bools: TypeAlias = NDArray[np.bool_]
Bytes: TypeAlias = NDArray[np.uint8]
Ints: TypeAlias = NDArray[np.int64]
Indices: TypeAlias = NDArray[np.uint16]
"""Indices of hands or removals. They are unsigned, as numba checks a signed one for being negative at each use."""

RANKS = len(VALUES)
ONE_CARD = np.eye(RANKS, dtype=np.uint8)
"""By rank, the counts of a single card."""
STARTS = np.array([OPENINGS.index(hand) for hand in TRIO_STARTS])
"""The indices of `TRIO_STARTS` among the hands."""
MOST_PAIR_CARDS = 5
"""The most pair cards outside one hand of a box of four: the first card of the other three, and the second of two."""
TERMS_SHAPE = RANKS, MOST_PAIR_CARDS, RANKS
"""The shape of the terms of `splits.split_values`."""
RANK_BITS = 6
"""The bits for each rank in a packed removal: enough for its count, and a spare one above."""
_SHIFTS = RANK_BITS * np.arange(RANKS, dtype=np.int64)


class HandTable(NamedTuple):
    """Hands are indexed by `hand_indices`. A rank is a card's value less 1."""

    counts: Bytes
    """How many cards of each rank the hand holds. Shape: [hands, ranks]."""
    safe_ranks: Bytes
    """How many ranks, from the ace up, do not bust the hand. Shape: [hands]."""
    after_draw: Indices
    """The hand that drawing this rank leads to, if it is safe. Shape: [hands, ranks]."""
    sizes: Bytes
    """The number of cards. Shape: [hands]."""
    opening: Indices
    """The hand made of these two cards. Shape: [ranks, ranks]."""
    removals: Bytes
    """Each multiset of cards that can be gone when the dealer draws. Row 0 is empty. Shape: [removals, ranks]."""
    packed_removals: Ints
    """The same, each as one number with `RANK_BITS` for each rank, from the ace up. Shape: [removals]."""
    removal_of: Indices
    """The row of `removals` for a hand that holds this rank, plus 0 to 5 more cards of it. Shape: [ranks, 6, hands]."""


@cache
def hand_table() -> HandTable:
    indices = hand_indices()
    packed = np.array([sum(1 << RANK_BITS * (value - 1) for value in hand) for hand in indices], dtype=np.int64)
    index_of, counts = dict(zip(packed.tolist(), indices.values(), strict=True)), _unpacked(packed)
    drawn = (packed[:, None] + (1 << _SHIFTS)).tolist()
    after_draw = np.array([[index_of.get(hand, 0) for hand in by_rank] for by_rank in drawn], dtype=np.uint16)
    opening = np.array([[indices[min(a, b), max(a, b)] for b in VALUES] for a in VALUES], dtype=np.uint16)
    safe_ranks, sizes = (after_draw > 0).sum(axis=1, dtype=np.uint8), counts.sum(axis=1, dtype=np.uint8)
    # The dealer's odds depend only on the cards gone, so splits can share them.
    gone = packed + np.arange(1 + MOST_PAIR_CARDS)[:, None] * ((counts.T > 0) << _SHIFTS[:, None])[:, None]
    removals, rows = np.unique(np.append(0, gone), return_inverse=True)
    removal_of = rows[1:].reshape(gone.shape).astype(np.uint16)
    return HandTable(counts, safe_ranks, after_draw, sizes, opening, _unpacked(removals), removals, removal_of)


def _unpacked(packed: Ints) -> Bytes:
    """The count of each rank in each of these numbers. Shape: [numbers, ranks]."""
    return (packed[:, None] >> _SHIFTS).astype(np.uint8) % (1 << RANK_BITS)


@cache
def hands_holding(cards: Hand) -> tuple[Indices, Indices]:
    """The hands that contain these cards, and the row of `removals` for each."""
    hands = hand_table()
    held = np.flatnonzero((hands.counts >= [cards.count(value) for value in VALUES]).all(axis=1))
    return held.astype(np.uint16), hands.removal_of[0, 0, held]


@cache
def hand_classes(most_cards: int, trios: bool = False) -> tuple[list[Hand], Ints]:
    """Group hands by total, by whether they are a pair, and by their number of cards up to `most_cards`.

    With `trios`, 6-7-8, 7-7-7 and the hands that start them each have a class of their own. Returns an example of
    each class, which has an ace if any of its hands does, and each hand's class.
    """
    apart = {*TRIOS, *TRIO_STARTS} if trios else ()
    classes: dict[object, tuple[int, Hand]] = {}

    def key(hand: Hand) -> object:
        return hand if hand in apart else (total(hand), hand == hand[:1] * 2, min(len(hand), most_cards))

    class_of = [classes.setdefault(key(hand), (len(classes), hand))[0] for hand in hand_indices()]
    return [example for _, example in classes.values()], np.array(class_of)
