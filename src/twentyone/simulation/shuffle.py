"""Shuffling many shoes side by side, with xoshiro256++ and Fisher–Yates.

A shoe is a column of `shoes.cards`, with its top card in row 0. The generator's streams advance together, in
vector registers.
"""

import numpy as np

from twentyone.analysis.compiling import kernel
from twentyone.simulation.lanes import INLINE, INNER, LANES, Record, new_record, wide

STREAMS = LANES // 2
"""A stream's word of 64 bits serves two lanes."""
ROWS = 1024

SHOES = np.dtype(
    [
        ("streams", np.uint64, (4, STREAMS)),
        ("picks", np.uint32, LANES),
        ("cards", np.uint8, (ROWS, LANES)),
    ],
    align=True,
)

_HALF = np.uint64(32)
_LOW_HALF = np.uint64(2**32 - 1)


def new_shoes(cards: bytes, seed: int, chunk: int) -> Record:
    """Unshuffled shoes of these cards, with streams that belong to this seed and chunk alone."""
    shoes = new_record(SHOES)
    state = np.random.SeedSequence(seed, spawn_key=(chunk,)).generate_state(4 * STREAMS, np.uint64)
    shoes.streams[:] = state.reshape(4, STREAMS)
    shoes.cards[: len(cards)] = np.frombuffer(cards, np.uint8)[:, None]
    return shoes


@kernel(**INLINE)
def _rotated(word: np.uint64, bits: int) -> np.uint64:
    return (word << np.uint64(bits)) | (word >> np.uint64(64 - bits))


@kernel(**INLINE)
def next_word(shoes: Record, stream: int) -> np.uint64:
    """One step of Blackman and Vigna's xoshiro256++."""
    state = shoes.streams
    a, b, c, d = state[0, stream], state[1, stream], state[2, stream], state[3, stream]
    state[0, stream] = a ^ b ^ d
    state[1, stream] = a ^ b ^ c
    state[2, stream] = a ^ c ^ (b << np.uint64(17))
    state[3, stream] = _rotated(b ^ d, 45)
    return np.uint64(_rotated(a + d, 23) + a)


@kernel(**INNER)
def below(shoes: Record, bound: int) -> int:
    """A uniform whole number under `bound`, by Lemire's method.

    It is the high half of 32 random bits times the bound. Products whose low half is under 2³² mod bound are the
    surplus that would favour some numbers, and are drawn again.
    """
    while True:
        product = (next_word(shoes, wide(0)) >> _HALF) * np.uint64(bound)
        low = product & _LOW_HALF
        if low >= np.uint64(bound) or low >= np.uint64(2**32 % bound):
            return wide(product >> _HALF)


@kernel(**INLINE)
def pick_below(shoes: Record, bound: int) -> None:
    """As `below`, for every lane at once, into `shoes.picks`. If any draw may be surplus, all are drawn again."""
    factor = np.uint64(np.uint32(bound))
    doubtful = np.uint64(0)
    for stream in range(STREAMS):
        word = next_word(shoes, stream)
        first, second = (word >> _HALF) * factor, (word & _LOW_HALF) * factor
        shoes.picks[stream], shoes.picks[STREAMS + stream] = first >> _HALF, second >> _HALF
        # A low half under the bound wraps round, and so sets the high half.
        doubtful |= ((first & _LOW_HALF) - factor) | ((second & _LOW_HALF) - factor)
    if doubtful >> _HALF:
        for lane in range(LANES):
            shoes.picks[lane] = below(shoes, bound)


@kernel(**INNER)
def shuffle_top(shoes: Record, size: int, depth: int) -> None:
    """Make the top `depth` cards of every shoe a uniform draw from its `size` cards, whatever their order was."""
    for row in range(depth):
        pick_below(shoes, size - row)
        rest = shoes.cards[row:]
        for lane in range(LANES):
            pick = shoes.picks[lane]
            rest[0, lane], rest[pick, lane] = rest[pick, lane], rest[0, lane]


@kernel(**INNER)
def shuffle_one(shoes: Record, size: int, row: int, lane: int) -> None:
    """Take one shoe's shuffle a card deeper, to `row`."""
    cards, other = shoes.cards, row + below(shoes, size - row)
    cards[row, lane], cards[other, lane] = cards[other, lane], cards[row, lane]
