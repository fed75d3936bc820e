"""The functions of `passes` as loops for numba to compile. `passes` documents their arguments and results.

They round exactly as `passes` does, so they must keep its order of operations, and cannot use `fastmath`. Loops stand
where array expressions would be shorter, as those take far longer to compile.
"""

import numpy as np

from twentyone.compute.compiling import entry_kernel, inner_kernel, kernel
from twentyone.games.casino.solver.dealer import IMPOSSIBLE, NO_RANK, UNKNOWN, DealerTree
from twentyone.games.casino.solver.moves import BEST, DOUBLE, HIT, STAND
from twentyone.games.casino.solver.passes import Kernels
from twentyone.games.casino.solver.rule_tables import BLACKJACK, BUST, DOUBLED_ACE, DOUBLED_OTHER, STOOD, Payoffs
from twentyone.games.casino.solver.tables import RANK_BITS, RANKS, TERMS_SHAPE, Bytes, Floats, HandTable, Indices, Ints
from twentyone.games.casino.solver.vectors import LANES, bit_field, load, minus, one_in, plus, store, times

# For the kernels that allocate. numba's wrappers take longer to compile than the kernels do.
_kernel = kernel(no_cfunc_wrapper=True)
_inner_kernel = kernel(no_cfunc_wrapper=True, no_cpython_wrapper=True, _nrt=True)
_SPARE = 1 << RANK_BITS - 1


@entry_kernel
def stand_values(
    standing: Indices, removed: Indices, hands: HandTable, payoffs: Payoffs, dealer: DealerTree, ends: Floats
) -> None:
    _fill_odds(removed, hands.packed_removals, dealer)
    odds, odds_row = dealer.odds, dealer.odds_row
    endings, single, spared, _ = payoffs
    for place in range(len(standing)):
        hand, row, value = standing[place], odds_row[removed[place]], 0.0
        ending = endings[STOOD, hand]
        for outcome in range(BUST + 1):
            value += odds[row, outcome] * single[ending, outcome]
        ends[STOOD, hand] = value
        for way in range(DOUBLED_ACE, DOUBLED_OTHER + 1):
            if endings[way, hand] != ending:
                ending, value = endings[way, hand], 0.0
                for outcome in range(BUST + 1):
                    value += odds[row, outcome] * single[ending, outcome]
            ends[way, hand] = 2 * value + odds[row, BLACKJACK] * spared[ending]


@_inner_kernel
def _fill_odds(wanted: Indices, removals: Ints, dealer: DealerTree) -> None:
    """Gathers the depleted shoes into batches, one to each lane, and walks the dealer's tree once for each batch."""
    shoe, odds, odds_row, used = dealer.shoe, dealer.odds, dealer.odds_row, dealer.rows_used[0]
    batch, left, sums = np.zeros(LANES, np.int64), np.empty((RANKS, LANES)), np.empty((BUST + 1, LANES))
    per_card, paths = np.empty((dealer.depth, LANES)), np.empty((len(dealer.prefixes), LANES))
    # The shoe is packed as a removal is, with each spare bit set. Taking more cards than a rank has clears its bit.
    supply = spare_bits = width = 0
    for rank in range(RANKS):
        supply += int(_SPARE + min(max(np.floor(shoe[rank]), -1.0), _SPARE - 1.0)) << rank * RANK_BITS
        spare_bits += _SPARE << rank * RANK_BITS
    for place in range(len(wanted)):
        removal = wanted[place]
        if odds_row[removal] == UNKNOWN:
            batch[np.uint64(width)] = removals[removal]
            possible = (supply - removals[removal]) & spare_bits == spare_bits
            odds_row[removal] = used + width if possible else IMPOSSIBLE
            width += possible
        if width == LANES or (width and place == len(wanted) - 1):
            for rank in range(RANKS):
                store(left, rank, plus(times(bit_field(batch, rank * RANK_BITS, _SPARE - 1), -1.0), shoe[rank]))
            _walk_tree(dealer, left, per_card, paths, sums)
            for lane in range(width):
                for outcome in range(BUST + 1):
                    odds[np.uint64(used + lane), outcome] = sums[outcome, lane]
            used, width = used + width, 0
    dealer.rows_used[0] = used


@inner_kernel
def _walk_tree(dealer: DealerTree, left: Floats, per_card: Floats, paths: Floats, sums: Floats) -> None:
    """Set `sums` [outcomes, lanes] to P(outcome) for the shoes in `left` [ranks, lanes].

    `per_card` [depth, lanes] and `paths` [prefixes, lanes] are room to work in.
    """
    cards = load(left, 0)
    for rank in range(1, RANKS):
        cards = plus(cards, load(left, rank))
    for depth in range(len(per_card)):
        store(per_card, depth, one_in(minus(cards, float(depth))))
    prefixes, last_cards, hands, orders = dealer.prefixes, dealer.last_cards, dealer.hands, dealer.orders
    store(paths, 0, load(per_card, 0))
    for row in range(1, len(prefixes)):
        ways = minus(load(left, prefixes[row, 1]), float(prefixes[row, 2]))
        store(paths, row, times(times(ways, load(per_card, prefixes[row, 3])), load(paths, prefixes[row, 0])))
    zeros, start = minus(cards, cards), 0
    for outcome in range(BUST):
        store(sums, outcome, zeros)
    for row in range(len(last_cards)):
        outcome, end, group = last_cards[row, 0], last_cards[row, 3], zeros
        for hand in range(start, end):
            group = plus(group, times(load(paths, hands[np.uint64(hand)]), orders[np.uint64(hand)]))
        ways, start = minus(load(left, last_cards[row, 1]), float(last_cards[row, 2])), end
        store(sums, outcome, plus(load(sums, outcome), times(ways, group)))
    bust = plus(zeros, 1.0)
    for outcome in range(BUST):
        bust = minus(bust, load(sums, outcome))
    store(sums, BUST, bust)


@entry_kernel
def draw_values(
    shoe: Floats,
    held: Indices,
    allowed: Bytes,
    hands: HandTable,
    payoffs: Payoffs,
    blackjack_rank: int,
    ends: Floats,
    values: Floats,
) -> None:
    counts, after, safe_ranks, sizes = hands.counts, hands.after_draw, hands.safe_ranks, hands.sizes
    lost, returned, spared = payoffs.busted
    in_shoe = 0.0
    for rank in range(RANKS):
        in_shoe += shoe[rank]
    for place in range(len(held)):
        hand = held[np.uint64(len(held) - 1 - place)]
        stand, hit, double = ends[STOOD, hand] if allowed[hand] & 1 << STAND else -np.inf, -np.inf, -np.inf
        if allowed[hand] & (1 << HIT | 1 << DOUBLE):
            busts = cards = in_shoe - sizes[hand]
            gain = doubled_gain = with_blackjack = 0.0
            for rank in range(safe_ranks[hand]):
                left = max(shoe[rank] - counts[hand, rank], 0.0)
                busts -= left
                gain += left * values[BEST, after[hand, rank]]
            if blackjack_rank != NO_RANK:
                other_busts = busts - (blackjack_rank >= safe_ranks[hand])
                unseen = shoe[blackjack_rank] - counts[hand, blackjack_rank]
                with_blackjack = unseen * other_busts / max(cards - 1, 1.0)
            loss = busts * lost + with_blackjack * returned
            if allowed[hand] & 1 << HIT:
                hit = (gain + loss) / max(cards, 1.0)
            if allowed[hand] & 1 << DOUBLE:
                for rank in range(safe_ranks[hand]):
                    left = max(shoe[rank] - counts[hand, rank], 0.0)
                    doubled_gain += left * ends[DOUBLED_OTHER if rank else DOUBLED_ACE, after[hand, rank]]
                double = (doubled_gain + (2 * loss + with_blackjack * spared)) / max(cards, 1.0)
        values[STAND, hand], values[HIT, hand], values[DOUBLE, hand] = stand, hit, double
        values[BEST, hand] = max(stand, hit, double)


@_kernel
def split_terms(
    shoes: Ints, allowed: Bytes, shares: Floats, hands: HandTable, payoffs: Payoffs, dealer: DealerTree
) -> Floats:
    terms = np.zeros(TERMS_SHAPE)
    ends, values = np.zeros((DOUBLED_OTHER + 1, len(hands.sizes))), np.zeros((BEST + 1, len(hands.sizes)))
    removal_of = hands.removal_of
    for pair in range(RANKS):
        if not shoes[pair]:
            continue
        moves = allowed[1 if pair == 0 else 0]
        held, standing = _reached(hands.opening[pair], moves, hands)
        removed = np.empty(len(standing), dtype=np.uint16)
        shoe, cards = dealer.shoe.copy(), dealer.shoe.sum() - 2
        shoe[pair] -= 1
        chance = 1.0
        for extra in range(shoes[pair]):
            if not (chance and cards > extra):
                break
            for place in range(len(standing)):
                removed[place] = removal_of[pair, 1 + extra, standing[place]]
            stand_values(standing, removed, hands, payoffs, dealer, ends)
            draw_values(shoe, held, moves, hands, payoffs, dealer.blackjack_rank, ends, values)
            shoe[pair] -= 1
            for rank in range(RANKS):
                start, value = hands.opening[pair, rank], 0.0
                for move in range(BEST):
                    if moves[start] & 1 << move:
                        value += values[move, start] * shares[move, start]
                terms[pair, extra, rank] = chance * shoe[rank] / (cards - extra) * value
            chance *= shoe[pair] / (cards - extra)
    return terms


@_inner_kernel
def _reached(starts: Indices, allowed: Bytes, hands: HandTable) -> tuple[Indices, Indices]:
    """A breadth-first search, which meets hands in order of size."""
    after, safe_ranks = hands.after_draw, hands.safe_ranks
    held, standing = np.empty(len(allowed) + 1, dtype=np.uint16), np.empty(len(allowed) + 1, dtype=np.uint16)
    is_held, is_standing = np.zeros(len(allowed), dtype=np.bool_), np.zeros(len(allowed), dtype=np.bool_)
    for rank in range(RANKS):
        held[rank] = starts[rank]
    done, found, stands = 0, RANKS, 0
    while done < found:
        hand, done = held[done], done + 1
        if allowed[hand] & 1 << HIT:
            for rank in range(safe_ranks[hand]):
                held[found] = drawn = after[hand, rank]
                found += not is_held[drawn]
                is_held[drawn] = True
        if allowed[hand] & 1 << DOUBLE:
            for rank in range(safe_ranks[hand]):
                standing[stands] = drawn = after[hand, rank]
                stands += not is_standing[drawn]
                is_standing[drawn] = True
        if allowed[hand] & 1 << STAND:
            standing[stands] = hand
            stands += not is_standing[hand]
            is_standing[hand] = True
    return held[:found], standing[:stands]


COMPILED = Kernels(stand_values, draw_values, split_terms)
