"""Playing a shoe in every lane, a round at a time, with the cards in the order of a real table.

A plain loop spends most of its time on mispredicted branches: whether a hand draws again is the toss of a coin.
Here a hand is a state in a table, and each step of a round is done for all lanes before the next. One comparison
finds the lanes that want a card; each gets one, and so on until none does.

`tables` and `scratch` are the records in `layout`. `live` is the mask of lanes whose shoe is still in play, and
`number` is the round's index within its shoe. The other players' boxes come before the player's own.
"""

import numpy as np

from twentyone.compute.compiling import inline_kernel, inner_kernel, int64
from twentyone.compute.gathers import gather
from twentyone.compute.lanes import EVERY_LANE, LANES, Record, lanes_at_least, pop_lane
from twentyone.compute.shuffle import draw
from twentyone.games.casino.simulator.kernel import layout
from twentyone.games.casino.simulator.kernel.boxes import play_box
from twentyone.games.casino.simulator.kernel.shoes import (
    bin_on_view,
    extend_shuffle,
    hole_position,
    look_up_row,
    read_count,
    shuffle_next_card,
    start_shoes,
)


@inline_kernel
def _give_dealer(tables: Record, scratch: Record) -> None:
    """Add `scratch.dealt` to the dealer's hand in every lane. A finished hand stays as it is."""
    for lane in range(LANES):
        scratch.places[lane] = scratch.dealer[lane] * layout.CARDS + scratch.dealt[lane]
    gather(tables.dealer_next, scratch.places, scratch.dealer)


@inner_kernel
def _deal(tables: Record, scratch: Record) -> None:
    """Deal two cards to each box and one or two to the dealer, and set the dealer's state and each lane's strategy."""
    shuffled, hole = tables.depth * LANES, tables.hole * LANES
    for lane in range(LANES):
        scratch.up[lane] = scratch.start[lane] + scratch.boxes[lane] * LANES
        scratch.places[lane] = hole_position(scratch, lane)
        scratch.top[lane] = scratch.places[lane] + hole
    scratch.added = 0
    short = lanes_at_least(scratch.top, shuffled + LANES)
    while short:
        lane, short = pop_lane(short)
        for position in range(max(int64(scratch.start[lane]), shuffled + lane), int64(scratch.top[lane]), LANES):
            extend_shuffle(tables, scratch, position)
    look_up_row(scratch, tables.up_cards, scratch.up, 0, scratch.strategy)
    for lane in range(LANES):
        scratch.dealer[lane] = scratch.strategy[lane] % layout.HOLDINGS
        scratch.strategy[lane] -= scratch.dealer[lane]
    if tables.hole:
        gather(scratch.cards, scratch.places, scratch.dealt)
        _give_dealer(tables, scratch)


@inner_kernel
def _insure(tables: Record, scratch: Record, live: int, short: int) -> int:
    """Return the lanes that insure, by the count after the deal. A `short` lane insures all its boxes or none."""
    aces, insured = live & ~lanes_at_least(scratch.strategy, 2 * layout.HOLDINGS), 0
    while aces:
        lane, aces = pop_lane(aces)
        insured |= (bin_on_view(tables, scratch, lane) >= tables.insure_from) << lane
    short &= insured
    while short:
        lane, short = pop_lane(short)
        cost = scratch.boxes[lane] - tables.others
        if scratch.spare[lane] < cost:
            insured &= ~(1 << lane)
        else:
            scratch.spare[lane] -= cost
    return int64(insured)


@inner_kernel
def _settle_side_bet(tables: Record, scratch: Record, bet: int, number: int) -> None:
    """Record what one side bet wins, over all the player's boxes."""
    planes, won = tables.side_planes[bet], scratch.sides[bet, number]
    won[:] = 0
    for box in range(int64(tables.others), int64(tables.boxes)):
        firsts, seconds = scratch.cards[box * LANES :], scratch.cards[(box + 1) * LANES :]
        for lane in range(LANES):
            up = scratch.up[lane]
            pays = tables.side_pays[planes[scratch.cards[up]], firsts[scratch.start[lane]], seconds[up]]
            won[lane] += pays * (scratch.boxes[lane] > box)


@inline_kernel
def _peek(scratch: Record) -> None:
    """Make every hand stand in the lanes where the hole card has made Blackjack."""
    blackjacks = ~lanes_at_least(scratch.dealer, layout.DEALER_BLACKJACK + 1)
    while blackjacks:
        lane, blackjacks = pop_lane(blackjacks)
        scratch.strategy[lane] = layout.ALL_STAND


@inline_kernel
def _play_boxes(tables: Record, scratch: Record, live: int, short: int) -> int:
    """Return the lanes in which the dealer has a hand to beat."""
    contested, others = int64(0), int64(tables.others)
    if others:
        for lane in range(LANES):
            scratch.strategy[lane] += layout.OTHERS
        for box in range(others):
            contested |= play_box(tables, scratch, box, live)
        for lane in range(LANES):
            scratch.strategy[lane] -= layout.OTHERS
    while short:
        lane, short = pop_lane(short)
        scratch.strategy[lane] += layout.SHORT
    for box in range(others, int64(tables.boxes)):
        seated = live & lanes_at_least(scratch.boxes, box + 1)
        if seated:
            contested |= play_box(tables, scratch, box, seated)
        else:
            scratch.added_by[box + 1] = scratch.added
    return contested


@inner_kernel
def _play_dealer(tables: Record, scratch: Record, live: int, uncontested: int) -> None:
    """Draw the dealer's cards. In the `uncontested` lanes, no hand is left to beat."""
    while uncontested:
        lane, uncontested = pop_lane(uncontested)
        scratch.dealer[lane] = tables.uncontested[scratch.dealer[lane]]
    lanes = live & lanes_at_least(scratch.dealer, layout.DEALER_DRAWS)
    # So many lanes want a second and a third card that it is quicker to go through them all.
    for _ in range(2 - tables.hole):
        shuffle_next_card(tables, scratch, lanes)
        gather(scratch.cards, scratch.top, scratch.dealt)
        for lane in range(LANES):
            scratch.top[lane] += LANES * (scratch.dealer[lane] >= layout.DEALER_DRAWS)
        _give_dealer(tables, scratch)
        lanes = live & lanes_at_least(scratch.dealer, layout.DEALER_DRAWS)
    while lanes:
        shuffle_next_card(tables, scratch, lanes)
        while lanes:
            lane, lanes = pop_lane(lanes)
            scratch.dealer[lane] = tables.dealer_next[scratch.dealer[lane], draw(scratch, lane)]
        lanes = live & lanes_at_least(scratch.dealer, layout.DEALER_DRAWS)


@inline_kernel
def _settle_box(tables: Record, scratch: Record, box: int, outcomes: Record, insured: int) -> None:
    """Add what one box wins, over its split hands and its insurance, to each lane's outcome code."""
    hands = scratch.hands[np.uint8(box)]
    for lane in range(LANES):
        # A lane that is no longer live may hold a stand-in for a state, and any dealer's hand.
        scratch.places[lane] = hands[lane] % layout.STATES * layout.DEALER_DRAWS + scratch.dealer[lane]
    gather(tables.payoffs, scratch.places, scratch.found)
    for lane in range(LANES):
        outcomes[lane] += scratch.found[lane] * (scratch.boxes[lane] > np.uint8(box))
    for added in range(int64(scratch.added_by[box]), int64(scratch.added_by[box + 1])):
        lane = int64(scratch.added_lanes[added])
        outcomes[lane] += tables.payoffs[scratch.added_taken[added], scratch.added_hands[added], scratch.dealer[lane]]
    insured &= lanes_at_least(scratch.boxes, box + 1)
    while insured:
        lane, insured = pop_lane(insured)
        outcomes[lane] += tables.insurance[scratch.dealer[lane]] * tables.may_insure[hands[lane]]


@inner_kernel
def _settle(tables: Record, scratch: Record, number: int, insured: int) -> None:
    """Record each lane's outcome code, over the player's boxes. A void round wins nothing."""
    outcomes, first_box, no_gain = scratch.outcomes[number], scratch.first_box[number], tables.no_gain
    outcomes[:] = no_gain
    for box in range(int64(tables.others), int64(tables.boxes)):
        if box == tables.others + 1:
            for lane in range(LANES):
                first_box[lane] = outcomes[lane]
        _settle_box(tables, scratch, box, outcomes, insured)
    ran_out = lanes_at_least(scratch.top, (tables.size + 1) * LANES)
    while ran_out:
        lane, ran_out = pop_lane(ran_out)
        void = scratch.top[lane] > scratch.start[lane] + tables.size * LANES
        if void:
            outcomes[lane] = first_box[lane] = no_gain
            for bet in range(int64(tables.side_bets)):
                scratch.sides[bet, number, lane] = 0


@inline_kernel
def play_round(tables: Record, scratch: Record, number: int, live: int, short: int) -> None:
    """Deal `scratch.boxes` in each lane, and leave the player's result in `scratch.outcomes[number]`.

    The `short` lanes double, split and insure only as far as `scratch.spare` goes. That needs `Conditions.limited`.
    """
    _deal(tables, scratch)
    insured = _insure(tables, scratch, live, short) if tables.insure_from < layout.COUNT_BINS else int64(0)
    for bet in range(int64(tables.side_bets)):
        _settle_side_bet(tables, scratch, bet, number)
    _peek(scratch)
    _play_dealer(tables, scratch, live, live & ~_play_boxes(tables, scratch, live, short))
    _settle(tables, scratch, number, insured)


@inline_kernel
def end_round(tables: Record, scratch: Record, rounds: int, live: int) -> int:
    """Return the lanes that have not reached the cut card. The rest rewind, to be dealt to but never played."""
    still_live = live & ~lanes_at_least(scratch.top, (tables.cut + 1) * LANES)
    for lane in range(LANES):
        scratch.start[lane] = scratch.top[lane]
    over = ~still_live
    while over:
        lane, over = pop_lane(over)
        scratch.start[lane] = lane
        scratch.rounds[lane] = rounds if live >> lane & 1 else scratch.rounds[lane]
    return int64(still_live)


@inline_kernel
def play_shoes(tables: Record, scratch: Record) -> None:
    """Shuffle every lane's shoe and play it until it is cut or left, leaving each round's result in `scratch`."""
    start_shoes(tables, scratch)
    number, live = int64(0), int64(EVERY_LANE)
    while live:
        if tables.counting:
            live = read_count(tables, scratch, number, live)
        play_round(tables, scratch, number, live, int64(0))
        number += 1
        live = end_round(tables, scratch, number, live)
