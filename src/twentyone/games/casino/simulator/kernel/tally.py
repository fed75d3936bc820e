"""Playing a chunk of shoes, and adding up its rounds in the order in which one player would meet them."""

from twentyone.compute.compiling import entry_kernel, inline_kernel, inner_kernel, int64
from twentyone.compute.lanes import LANES, Record
from twentyone.compute.statistics import IntArray
from twentyone.games.casino.simulator.kernel.layout import DIPS, ROUND_BITS, TALLY_PARTS
from twentyone.games.casino.simulator.kernel.rounds import play_shoes

# The rows of `by_shoe`. FLAT is a shoe's result at a bet of 1 on each of its HANDS (the player's boxes, over all its
# rounds). WON is its result at the count's bets, which add up to STAKED. HOPS is 1 if the shoe was left early. The rows
# from SIDES on are what each side bet won.
ROUNDS, FLAT, WON, STAKED, HANDS, HOPS, SIDES = range(7)


@inline_kernel
def _close_shoe(tables: Record, scratch: Record, lane: int, noted: IntArray) -> None:
    """Fold one shoe's rounds and result at each count into the sums, and note its FLAT, WON, STAKED and HANDS."""
    flat = at_bets = staked = hands = 0
    for count_bin in range(int64(scratch.lowest_bin[lane]), scratch.highest_bin[lane] + 1):
        tally = 0
        for part in range(TALLY_PARTS):
            tally += scratch.bin_tally[count_bin, part]
            scratch.bin_tally[count_bin, part] = 0
        rounds, won = tally & ((1 << ROUND_BITS) - 1), tally >> ROUND_BITS
        scratch.bin_sums[0, count_bin] += rounds > 0
        scratch.bin_sums[1, count_bin] += rounds * rounds
        scratch.bin_sums[2, count_bin] += rounds * won
        scratch.bin_sums[3, count_bin] += won * won
        bet, boxes = tables.bets[count_bin], rounds * int64(tables.boxes_at[count_bin] - tables.others)
        flat, at_bets, staked, hands = flat + won, at_bets + bet * won, staked + bet * boxes, hands + boxes
    noted[FLAT], noted[WON], noted[STAKED], noted[HANDS] = flat, at_bets, staked, hands


@inner_kernel
def _take_off_watched(
    tables: Record, scratch: Record, payouts: IntArray, lane: int, watched: IntArray, noted: IntArray
) -> int:
    """Take the rounds before the player entered a shoe off its WON and STAKED. Returns how many they are."""
    for number in range(noted[ROUNDS]):
        count_bin, outcome = scratch.count_bins[number, lane], scratch.outcomes[number, lane]
        if count_bin >= tables.enter_from:
            return number
        watched[count_bin, outcome] += 1
        noted[WON] -= tables.bets[count_bin] * payouts[outcome]
        noted[STAKED] -= tables.bets[count_bin] * int64(tables.boxes_at[count_bin] - tables.others)
    return int64(noted[ROUNDS])


@inner_kernel
def _add_wagers(tables: Record, scratch: Record, payouts: IntArray, lane: int, noted: IntArray) -> None:
    """Add up what each side bet won in a shoe, and what the first of several boxes did, by count."""
    rounds = noted[ROUNDS]
    for bet in range(int64(tables.side_bets)):
        on_side = 0
        for number in range(rounds):
            on_side += scratch.sides[bet, number, lane]
        noted[SIDES + bet] = on_side
        for number in range(rounds if tables.counting else 0):
            count_bin, won = scratch.count_bins[number, lane], int64(scratch.sides[bet, number, lane])
            scratch.side_sums[bet, 0, count_bin] += won
            scratch.side_sums[bet, 1, count_bin] += won * won
    if tables.boxes > tables.others + 1:
        for number in range(rounds):
            count_bin, won = scratch.count_bins[number, lane], payouts[scratch.first_box[number, lane]]
            scratch.first_box_sums[0, count_bin] += won
            scratch.first_box_sums[1, count_bin] += won * won


@inner_kernel
def _add_courses(scratch: Record, payouts: IntArray, lane: int, rounds: int, courses: IntArray) -> None:
    """File a shoe's rounds by how low and how high its count had been, which is all that entering and leaving ask."""
    fresh = lowest = highest = int64(scratch.count_bins[0, lane])
    for number in range(rounds):
        count_bin = int64(scratch.count_bins[number, lane])
        lowest, highest = max(min(lowest, count_bin), fresh - DIPS + 1), max(highest, count_bin)
        courses[fresh - lowest, highest, count_bin, 0] += 1
        courses[fresh - lowest, highest, count_bin, 1] += payouts[scratch.outcomes[number, lane]]
    scratch.dips[fresh - lowest] += 1


@entry_kernel
def play_chunk(
    tables: Record,
    scratch: Record,
    payouts: IntArray,
    limit: int,
    histograms: IntArray,
    courses: IntArray,
    by_shoe: IntArray,
    first_results: IntArray,
) -> int:
    """Play a shoe for each column of `by_shoe`, but no more than `limit` rounds. Returns the number of shoes played.

    `payouts` is what each outcome code wins. Shape: [outcome codes]. These are filled in, with the sums in `scratch`:

    - `histograms` and `courses`, as `CasinoTally` has them. `courses` may be empty.
    - `by_shoe`: ROUNDS, FLAT and so on, as far as the run needs them. Shape: [quantities, shoes].
    - `first_results`: what each of the first rounds won. Shape: [rounds kept].
    """
    played, histogram = 0, histograms[0]
    for shoe in range(by_shoe.shape[1]):
        if played == limit:
            return shoe
        lane, noted, watched = shoe % LANES, by_shoe[:, shoe], 0
        if lane == 0:
            play_shoes(tables, scratch)
        noted[ROUNDS] = rounds = min(int64(scratch.rounds[lane]), limit - played)
        if tables.counting:
            for number in range(rounds):
                count_bin, outcome = scratch.count_bins[number, lane], scratch.outcomes[number, lane]
                histogram[count_bin, outcome] += 1
                scratch.bin_tally[count_bin, number & (TALLY_PARTS - 1)] += (payouts[outcome] << ROUND_BITS) + 1
            _close_shoe(tables, scratch, lane, noted)
            noted[HOPS] = (scratch.left >> lane) & (rounds == scratch.rounds[lane])
            if tables.enter_from:
                watched = _take_off_watched(tables, scratch, payouts, lane, histograms[1], noted)
            if len(courses):
                _add_courses(scratch, payouts, lane, rounds, courses)
        else:
            flat = 0
            for number in range(rounds):
                outcome = scratch.outcomes[number, lane]
                histogram[0, outcome] += 1
                flat += payouts[outcome]
            noted[FLAT] = flat
        if tables.side_bets or tables.boxes > tables.others + 1:
            _add_wagers(tables, scratch, payouts, lane, noted)
        for number in range(watched, min(rounds, len(first_results) - played)):
            bet = tables.bets[scratch.count_bins[number, lane]]
            first_results[played + number] = bet * payouts[scratch.outcomes[number, lane]]
        played += rounds
    return int64(by_shoe.shape[1])
