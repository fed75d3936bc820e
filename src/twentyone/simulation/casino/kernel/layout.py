"""The records that the kernels read and write."""

import numpy as np

from twentyone.casino.rules import BOXES
from twentyone.simulation.lanes import LANES
from twentyone.simulation.shuffle import ROWS

# A card is a byte. Its low four bits are its value, and the rest tell apart the cards of that value.
VALUE_BITS = 4
VALUE = 2**VALUE_BITS - 1
VALUES = VALUE + 1

# A *holding* is a player's hand just after a card. The strategy turns it into a *state*, numbered so that one
# comparison tells what comes next: under SPLITS it wants a card, and from FINISHED it is over.
HOLDINGS = STATES = 256
SPLITS = 128
"""Plus the value of the pair."""
FINISHED = 160
CONTESTING = 192
"""From here, the dealer must draw against the hand."""

# The dealer's states: under DEALER_DRAWS the hand is over.
DEALER_STATES = 128
DEALER_BLACKJACK = 0
DEALER_DRAWS = 32

MOST_COUNT = 50
"""Counts further from 0 are taken as this. Tables are indexed by the count plus this: its *level*."""
LEVELS = 2 * MOST_COUNT + 1
RUNNING, FLOOR, TRUNCATE, ROUND = range(4)

MOST_HANDS = 4
MOST_ROUNDS = 8 * 52 // 3 + 1
"""Of one shoe."""

TABLES = np.dtype(
    [
        ("size", np.uint16),
        ("cut", np.uint16),  # Another round starts if no more cards than this are gone.
        ("depth", np.uint16),  # All shoes are shuffled this deep at once, and further only as they are dealt.
        ("boxes", np.uint8),
        ("hole", np.uint8),  # 1 with a hole card.
        ("first_card", np.uint8, VALUES),  # value -> state
        ("split_card", np.uint8, (VALUES, MOST_HANDS + 1)),  # value, hands in the box -> state
        ("holdings", np.uint8, (SPLITS, VALUES)),  # state, value -> holding
        ("dealer_start", np.uint8, (VALUES, VALUES)),  # up value, hole value or 0 -> dealer's state
        ("dealer_next", np.uint8, (DEALER_STATES, VALUES)),  # dealer's state, value -> dealer's state
        ("uncontested", np.uint8, DEALER_STATES),  # dealer's state -> the same with no hand left to beat
        # An *outcome* is a result in a code that can be added up; see `Outcomes`.
        ("no_gain", np.int16),  # What a round's outcome starts from, so that it is never negative.
        ("payoffs", np.int16, (2, STATES, DEALER_DRAWS)),  # made by a split, state, dealer's state -> outcome
        ("insurance", np.int16, DEALER_DRAWS),  # dealer's state -> outcome for all boxes
        ("with_pairs", np.bool_),
        ("pair_pays", np.int16, (2, VALUES, VALUES)),  # equal values, the two cards' high bits -> stakes won
        ("counting", np.bool_),
        ("has_plays", np.bool_),
        ("conversion", np.uint8),
        ("insure_from", np.uint8),  # A level, or LEVELS for never.
        ("tag_scale", np.int32),  # The running count is kept in whole numbers, this many to the point.
        ("first_count", np.int32),
        ("tags", np.int32, VALUES),
        ("bets", np.int64, LEVELS),
        ("moves", np.uint8, LEVELS * VALUES * HOLDINGS),  # level (0 without plays), up value, holding -> state
    ],
    align=True,
)

FELT = np.dtype(
    [
        # The round in play, in each lane.
        ("start", np.uint16, LANES),  # The row of the round's first card.
        ("top", np.uint16, LANES),  # The row of the next card.
        ("plan", np.uint32, LANES),  # Where the strategy for this level and up card starts in `moves`.
        ("live", np.uint8, LANES),  # 0 once the cut card has ended the shoe.
        ("up", np.uint8, LANES),  # 0 if a hole card has made Blackjack: against that, every hand stands.
        ("level", np.uint8, LANES),  # For the next decision, if there are index plays.
        ("dealer", np.uint8, LANES),
        ("contested", np.uint8, LANES),
        ("hands", np.uint8, (BOXES, LANES)),
        ("added_lanes", np.uint8, BOXES * MOST_HANDS * LANES),  # The hands that splits have added.
        ("added_hands", np.uint8, BOXES * MOST_HANDS * LANES),
        # Every round of each shoe.
        ("rounds", np.uint8, LANES),
        ("outcomes", np.uint16, (MOST_ROUNDS, LANES)),
        ("levels", np.uint8, (MOST_ROUNDS, LANES)),  # At the bet.
        ("pairs", np.int16, (MOST_ROUNDS, LANES)),
        ("running", np.int32, (ROWS, LANES)),  # The count of the cards above each row.
        ("added", np.uint16),
    ],
    align=True,
)
