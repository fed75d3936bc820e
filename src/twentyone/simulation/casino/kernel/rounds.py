"""Playing a shoe in every lane, a round at a time, with the cards in the order of a real table.

A plain loop spends most of its time on mispredicted branches: whether a hand draws again is the toss of a coin.
Here a hand is a state in a table, and each step of a round is done for all lanes before the next. One comparison
finds the lanes that want a card; each gets one, and so on until none does. Only splits are played a lane at a time.
"""

import numpy as np

from twentyone.analysis.compiling import kernel
from twentyone.simulation.casino.kernel.dealing import bring_up, draw, level_of, make_ready, recount, shuffle
from twentyone.simulation.casino.kernel.layout import (
    CONTESTING,
    DEALER_BLACKJACK,
    DEALER_DRAWS,
    FINISHED,
    HOLDINGS,
    LEVELS,
    SPLITS,
    VALUE,
    VALUE_BITS,
    VALUES,
)
from twentyone.simulation.lanes import INLINE, INNER, LANES, Record, lanes_from, take_lane, wide

_ACE = 1


@kernel(**INNER)
def _deal(tables: Record, shoes: Record, felt: Record) -> None:
    """Two cards to each box, and the dealer's one or two."""
    boxes, hole = wide(tables.boxes), wide(tables.hole)
    for lane in range(LANES):
        felt.top[lane] = felt.start[lane] + 2 * boxes + 1 + hole
        felt.contested[lane] = 0
    felt.added = 0
    short = lanes_from(felt.top, tables.depth + 1)
    while short:
        lane, short = take_lane(short)
        for row in range(wide(felt.start[lane]), wide(felt.top[lane])):
            if row >= tables.depth:
                bring_up(tables, shoes, felt, row, lane)
    ups, holes = shoes.cards[boxes:], shoes.cards[2 * boxes + 1 :]
    for lane in range(LANES):
        up = ups[felt.start[lane], lane] & VALUE
        second = holes[felt.start[lane], lane] & VALUE if hole else 0
        felt.dealer[lane], felt.up[lane] = tables.dealer_start[up, second], up


@kernel(**INNER)
def _count(tables: Record, shoes: Record, felt: Record, number: int, live: int) -> int:
    """Note the count before the deal, for the bet. Returns the lanes that insure, by the count after it."""
    for lane in range(LANES):
        start = wide(felt.start[lane])
        felt.levels[number, lane] = level_of(tables, wide(felt.running[start, lane]), tables.size - start)
    if tables.insure_from == LEVELS:
        return 0
    aces = live & ~lanes_from(felt.up, _ACE + 1)
    recount(tables, shoes, felt, aces, wide(0))
    return aces & lanes_from(felt.level, tables.insure_from)


@kernel(**INNER)
def _settle_pairs(tables: Record, shoes: Record, felt: Record, number: int, lanes: int) -> None:
    boxes = wide(tables.boxes)
    while lanes:
        lane, lanes = take_lane(lanes)
        row, won = wide(felt.start[lane]), 0
        for box in range(boxes):
            first, second = shoes.cards[row + box, lane], shoes.cards[row + box + boxes + 1, lane]
            won += tables.pair_pays[int(first & VALUE == second & VALUE), first >> VALUE_BITS, second >> VALUE_BITS]
        felt.pairs[number, lane] = won


@kernel(**INLINE)
def _decide(tables: Record, felt: Record, lane: int, state: int, value: int) -> int:
    """A hand's state after one more card and the strategy's answer to it."""
    return int(tables.moves[felt.plan[lane] + tables.holdings[state, value]])


@kernel(**INLINE)
def _plan(tables: Record, shoes: Record, felt: Record, lanes: int, ahead: int) -> None:
    """Point these lanes at the strategy for the count as it will be after `ahead` more cards."""
    if tables.has_plays:
        recount(tables, shoes, felt, lanes, ahead)
        for lane in range(LANES):
            felt.plan[lane] = (felt.level[lane] * VALUES + felt.up[lane]) * HOLDINGS


@kernel(**INNER)
def _play_split(tables: Record, shoes: Record, felt: Record, lane: int, value: int) -> int:
    """Play out a split pair. Returns the first hand's state, and lists the others as added."""
    first, hands, played = 0, 2, 0
    while played < hands:
        state = wide(tables.split_card[value, hands])
        while state < SPLITS:
            if felt.top[lane] >= tables.depth:
                bring_up(tables, shoes, felt, wide(felt.top[lane]), lane)
            _plan(tables, shoes, felt, 1 << lane, wide(1))
            state = _decide(tables, felt, lane, state, draw(shoes, felt, lane))
        if state < FINISHED:
            hands += 1
            continue
        if played == 0:
            first = state
        else:
            felt.added_lanes[felt.added], felt.added_hands[felt.added] = lane, state
            felt.added += 1
            felt.contested[lane] |= state >= CONTESTING
        played += 1
    return first


@kernel(**INNER)
def _play_box(tables: Record, shoes: Record, felt: Record, box: int, live: int) -> None:
    hands = felt.hands[np.uint8(box)]
    firsts, seconds = shoes.cards[box:], shoes.cards[box + tables.boxes + 1 :]
    _plan(tables, shoes, felt, live, wide(0))
    for lane in range(LANES):
        row = felt.start[lane]
        state = wide(tables.first_card[firsts[row, lane] & VALUE])
        hands[lane] = _decide(tables, felt, lane, state, seconds[row, lane] & VALUE)
    splitting = lanes_from(hands, SPLITS) & ~lanes_from(hands, FINISHED)
    while splitting:
        lane, splitting = take_lane(splitting)
        hands[lane] = _play_split(tables, shoes, felt, lane, wide(hands[lane]) - SPLITS)
    while True:
        lanes = ~lanes_from(hands, FINISHED)
        if not lanes:
            break
        make_ready(tables, shoes, felt, lanes)
        _plan(tables, shoes, felt, lanes, wide(1))
        while lanes:
            lane, lanes = take_lane(lanes)
            hands[lane] = _decide(tables, felt, lane, wide(hands[lane]), draw(shoes, felt, lane))
    for lane in range(LANES):
        felt.contested[lane] |= hands[lane] >= CONTESTING


@kernel(**INNER)
def _play_dealer(tables: Record, shoes: Record, felt: Record) -> None:
    uncontested = ~lanes_from(felt.contested, 1)
    while uncontested:
        lane, uncontested = take_lane(uncontested)
        felt.dealer[lane] = tables.uncontested[felt.dealer[lane]]
    while True:
        lanes = lanes_from(felt.dealer, DEALER_DRAWS)
        if not lanes:
            break
        make_ready(tables, shoes, felt, lanes)
        while lanes:
            lane, lanes = take_lane(lanes)
            felt.dealer[lane] = tables.dealer_next[felt.dealer[lane], draw(shoes, felt, lane)]


@kernel(**INNER)
def _settle(tables: Record, felt: Record, number: int, insured: int) -> None:
    outcomes, no_gain = felt.outcomes[number], tables.no_gain
    for lane in range(LANES):
        outcomes[lane] = no_gain
    for box in range(wide(tables.boxes)):
        for lane in range(LANES):
            outcomes[lane] += tables.payoffs[0, felt.hands[box, lane], felt.dealer[lane]]
    for place in range(wide(felt.added)):
        lane = wide(felt.added_lanes[place])
        outcomes[lane] += tables.payoffs[1, felt.added_hands[place], felt.dealer[lane]]
    while insured:
        lane, insured = take_lane(insured)
        outcomes[lane] += tables.insurance[felt.dealer[lane]]
    ran_out = lanes_from(felt.top, tables.size + 1)
    while ran_out:
        lane, ran_out = take_lane(ran_out)
        if felt.top[lane] > felt.start[lane] + tables.size:
            outcomes[lane], felt.pairs[number, lane] = no_gain, 0


@kernel(**INNER, inline="always")
def play_shoes(tables: Record, shoes: Record, felt: Record) -> None:
    """Shuffle every lane's shoe and play it to the cut card, leaving each round's result on the felt."""
    shuffle(tables, shoes, felt)
    for lane in range(LANES):
        felt.start[lane], felt.rounds[lane], felt.live[lane] = 0, 0, 1
    number, cut = wide(0), tables.cut
    while True:
        live = lanes_from(felt.live, 1)
        if not live:
            break
        _deal(tables, shoes, felt)
        insured = _count(tables, shoes, felt, number, live) if tables.counting else 0
        if tables.with_pairs:
            _settle_pairs(tables, shoes, felt, number, live)
        for lane in range(LANES):
            # A shoe that is over goes through the motions at its top, and draws no card.
            dealer = felt.dealer[lane] * felt.live[lane]
            up = felt.up[lane] * (dealer != DEALER_BLACKJACK)
            felt.dealer[lane], felt.up[lane], felt.plan[lane] = dealer, up, up * HOLDINGS
        for box in range(wide(tables.boxes)):
            _play_box(tables, shoes, felt, box, live)
        _play_dealer(tables, shoes, felt)
        _settle(tables, felt, number, insured)
        number += 1
        for lane in range(LANES):
            felt.rounds[lane] += felt.live[lane]
            felt.live[lane] &= felt.top[lane] <= cut
            felt.start[lane] = felt.top[lane] * felt.live[lane]
