"""The records that the kernels read (TABLES) and write (SCRATCH), and how hands are numbered in them."""

import numpy as np

from twentyone.compute.lanes import LANES
from twentyone.compute.shuffle import POSITIONS, SHOE_FIELDS
from twentyone.games.casino.counting.systems import MOST_COUNT
from twentyone.games.casino.engine.rules import BOXES
from twentyone.games.casino.engine.side_bets import SIDE_BETS

CARDS = 64
"""A card is its index in the standard deck. A table's row of 52 is padded, and its start is a table by rank."""
A_TEN = 9
"""The index of a card that is worth ten."""

# A player's hand alternates between two kinds of number. A *holding* is the hand after a card and before its move.
# A *state* is the hand after its move, numbered so that one comparison tells what comes next.
HOLDINGS = STATES = 1024
SPLITS = 959
"""The state of a pair that is being split. A state under this wants a card."""
FINISHED = 960
"""A state from here up is a finished hand."""
CONTESTING = 992
"""A state from here up is a finished hand that the dealer must draw against."""
BY_COUNT = STATES
"""This + a holding stands in for a state that depends on the count or the chips. Only then are they looked at."""
BY_SUIT = BY_COUNT + HOLDINGS
"""In `openings`, stands in for a state that depends on the suits of the two cards."""

DEALER_STATES = 96
DEALER_BLACKJACK = 0
DEALER_DRAWS = 32
"""A dealer's state from here up wants a card."""

COUNT_BINS = 2 * MOST_COUNT + 1
"""A count's *bin* is the count + MOST_COUNT, which indexes the tables."""
FRACTION_BITS = 40
"""Of a true count in fixed point."""

MOVES_PER_BIN = 11 * HOLDINGS
"""A *strategy* is an offset into that many moves: the up card's value × HOLDINGS."""
OTHERS = MOVES_PER_BIN
"""Added to a strategy, for the other players, who keep to the chart."""
SHORT = 2 * MOVES_PER_BIN
"""Added to a strategy, for a player who may lack the chips to double or split."""
OPENINGS = 256
"""Against one up card: two cards' values, as hexadecimal digits."""
ALL_STAND = 0
"""The strategy once a hole card has made Blackjack."""

SIDE_PLANES = sum(52 if bet.cards == 3 else 1 for bet in SIDE_BETS.values())
"""A *plane* is what a side bet wins on each two cards: one for each up card, if the bet looks at it."""

MOST_HANDS = 4
MOST_CARDS = 8 * 52
MOST_ROUNDS = MOST_CARDS // 3 + 1
"""In one shoe."""
ROUND_BITS = MOST_ROUNDS.bit_length()
TALLY_PARTS = 4
"""Rounds take turns among this many sums, so that one need not wait for the last one's addition. A power of 2."""
DIPS = 12
"""A round's *dip* is how far its shoe's count has been below a fresh shoe's. The last stands for all deeper ones."""

TABLES = np.dtype(
    [
        ("moves", np.uint16, (COUNT_BINS, MOVES_PER_BIN)),  # count bin, strategy + holding -> state
        ("free_moves", np.uint16, (COUNT_BINS, MOVES_PER_BIN)),  # the same, with no double or split
        ("costs", np.uint8, STATES),  # state -> the half stakes that the move to it adds
        ("usual_moves", np.uint16, 3 * MOVES_PER_BIN),  # strategy + holding -> state, or BY_COUNT + holding
        ("values", np.uint16, CARDS),  # card -> value
        ("openings", np.uint16, 3 * 11 * OPENINGS),  # up card's and both cards' values -> usual move, or BY_SUIT
        ("holdings", np.uint16, (SPLITS, CARDS)),  # state, card -> holding
        ("up_cards", np.uint16, CARDS),  # up card -> strategy + dealer's state
        ("dealer_next", np.uint8, (DEALER_STATES, CARDS)),  # dealer's state, card -> dealer's state
        # An *outcome* is a result as a code that can be added up; see `OutcomeCodes`.
        ("payoffs", np.int16, (2, STATES, DEALER_DRAWS)),  # stake taken, state, dealer's state -> outcome
        ("shares_stake", np.uint8, STATES),  # state -> 1 if the stake is then taken, for the box's later hands
        ("insurance", np.int16, DEALER_STATES),  # dealer's state -> outcome for one box
        ("may_insure", np.uint8, STATES),  # state of a box's first hand -> 1 if it was asked
        ("side_planes", np.uint8, (len(SIDE_BETS), CARDS)),  # side bet, up card -> plane
        ("side_pays", np.int16, (SIDE_PLANES, CARDS, CARDS)),  # plane, two cards -> what the side bet wins
        ("uncontested", np.uint8, DEALER_STATES),  # dealer's state -> the same with no hand left to beat
        ("starts", np.uint16, (MOST_HANDS + 1, CARDS)),  # hands in the box, a hand's first card -> state
        ("tags", np.int16, CARDS),  # card -> its tag, scaled to an integer
        ("per_deck", np.int64, MOST_CARDS + 1),  # cards unseen -> what makes the running count a true count
        ("rounding", np.int64, 2),  # the count is negative -> what to add to it before flooring
        ("betting_tags", np.int16, CARDS),  # card -> its tag, with the side count's share
        ("expected_aces", np.int64, MOST_CARDS + 1),  # cards unseen -> what the usual aces among them add to the count
        ("bets", np.int64, COUNT_BINS),  # count bin -> bet on each box, in steps
        ("boxes_at", np.uint8, COUNT_BINS),  # count bin -> boxes dealt, with the other players'
        ("size", np.uint16),  # The cards in a shoe.
        ("cut", np.uint16),  # Another round starts if no more cards than this are gone.
        ("depth", np.uint16),  # All shoes are shuffled this deep at once, and further only as they are dealt.
        ("boxes", np.uint8),  # The most that are dealt, with the other players'.
        ("others", np.uint8),
        ("boxes_vary", np.bool_),
        ("hole", np.uint8),  # 1 with a hole card.
        ("no_gain", np.int16),  # What a round's outcome starts from, so that it is never negative.
        ("side_bets", np.uint8),  # How many are played.
        ("counting", np.bool_),
        ("side_count", np.bool_),
        ("has_suits", np.bool_),  # Whether any opening is BY_SUIT.
        ("has_plays", np.bool_),  # Whether any usual move is BY_COUNT.
        ("insure_from", np.uint8),  # A count bin, or COUNT_BINS for never.
        ("enter_from", np.uint8),  # The count bin that ends the watching of a shoe.
        ("stay_from", np.uint8),  # Below this count bin, a player leaves the shoe,
        ("watch_from", np.uint8),  # and below this one, a watcher.
        ("first_count", np.int32),  # The running count of a fresh shoe,
        ("first_betting_count", np.int32),  # and with the side count.
    ],
    align=True,
)

SCRATCH = np.dtype(
    [
        *SHOE_FIELDS,
        # The round in play, in each lane.
        ("start", np.uint16, LANES),  # The position of its first card,
        ("up", np.uint16, LANES),  # and of the up card.
        ("boxes", np.uint8, LANES),  # With the other players'.
        ("spare", np.uint8, LANES),  # The half stakes that a player who is short of chips can still add.
        ("strategy", np.uint16, LANES),
        ("dealer", np.uint8, LANES),  # The dealer's state.
        ("hands", np.uint16, (BOXES, LANES)),  # The state of each box's first hand.
        ("added_lanes", np.uint8, BOXES * MOST_HANDS * LANES),  # The lane of each hand that a split added,
        ("added_hands", np.uint16, BOXES * MOST_HANDS * LANES),  # its state,
        ("added_taken", np.uint8, BOXES * MOST_HANDS * LANES),  # and 1 if an earlier hand `shares_stake`.
        # What one step hands to the next.
        ("dealt", np.uint8, LANES),  # A card.
        ("places", np.uint16, LANES),  # Where to look in a table,
        ("found", np.int16, LANES),  # and what is there.
        ("counts", np.int32, LANES),
        # Every round of each shoe.
        ("rounds", np.uint8, LANES),
        ("outcomes", np.uint16, (MOST_ROUNDS, LANES)),
        ("first_box", np.uint16, (MOST_ROUNDS, LANES)),  # The outcome of the player's first box, if there are more.
        ("count_bins", np.uint8, (MOST_ROUNDS, LANES)),  # The count bin before the deal.
        ("sides", np.int16, (len(SIDE_BETS), MOST_ROUNDS, LANES)),  # What each side bet won.
        ("running", np.int32, POSITIONS),  # The running count of the cards above each position,
        ("betting", np.int32, POSITIONS),  # and by the `betting_tags`.
        # By count bin, for the standard error at each count.
        ("lowest_bin", np.uint8, LANES),  # No round of the lane's shoe had a lower one,
        ("highest_bin", np.uint8, LANES),  # or a higher.
        (
            "bin_tally",
            np.int64,
            (COUNT_BINS, TALLY_PARTS),
        ),  # In the shoe being added up: won << ROUND_BITS, plus rounds.
        ("bin_sums", np.int64, (4, COUNT_BINS)),  # Over the shoes so far; see `CasinoTally.by_count`,
        ("side_sums", np.int64, (len(SIDE_BETS), 2, COUNT_BINS)),  # `.sides`,
        ("first_box_sums", np.int64, (2, COUNT_BINS)),  # `.first_box`
        ("dips", np.int64, DIPS),  # and `.dips`.
        ("added", np.uint16),  # How many of `added_hands` are in use,
        ("added_by", np.uint16, BOXES + 1),  # and how many were before each box.
        ("left", np.int64),  # The mask of lanes that left their shoe before its cut card.
    ],
    align=True,
)
