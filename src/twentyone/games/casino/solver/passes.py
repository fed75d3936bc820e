"""The solver's passes over hands against one up card, in NumPy, which needs no compiling.

`kernels` has a compiled twin of each of `Kernels`, equal to the last bit. An EV here is per unit of first stake. A
`shoe` has the shape [ranks]. `allowed` [hands] has the moves to choose among, as `RuleTable`'s bit masks.
"""

from collections.abc import Callable, Iterator
from functools import cache, reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from twentyone.games.casino.solver.dealer import IMPOSSIBLE, NO_RANK, UNKNOWN, DealerTree
from twentyone.games.casino.solver.moves import BEST, DOUBLE, HIT, STAND, has_move
from twentyone.games.casino.solver.rule_tables import BLACKJACK, BUST, DOUBLED_ACE, DOUBLED_OTHER, STOOD, Payoffs
from twentyone.games.casino.solver.tables import RANKS, TERMS_SHAPE, Bools, Bytes, Floats, HandTable, Indices, Ints


def stand_values(
    standing: Indices, removed: Indices, hands: HandTable, payoffs: Payoffs, dealer: DealerTree, ends: Floats
) -> None:
    """For each hand of `standing`, set the EV of ending there, in each way, in `ends` [ways, hands].

    `removed` has the cards that are gone for each of `standing`, as a row of `hands.removals`.
    """
    _fill_odds(removed, hands, dealer)
    odds = dealer.odds.take(dealer.odds_row[removed], axis=0)
    endings = payoffs.endings.take(standing, axis=1)
    ends[STOOD, standing] = single = _sum_rows(odds * payoffs.single.take(endings[STOOD], axis=0))
    for way in (DOUBLED_ACE, DOUBLED_OTHER):
        if (endings[way] != endings[way - 1]).any():
            single = _sum_rows(odds * payoffs.single.take(endings[way], axis=0))
        ends[way, standing] = 2 * single + odds[:, BLACKJACK] * payoffs.spared[endings[way]]


def _fill_odds(wanted: Indices, hands: HandTable, dealer: DealerTree) -> None:
    """Give a row of `dealer.odds` to each `wanted` removal that has none."""
    # `np.unique` would do, but it imports `numpy.ma`, which takes longer than advice on one hand does.
    new = np.flatnonzero(np.bincount(wanted[dealer.odds_row[wanted] == UNKNOWN]))
    dealer.odds_row[new] = IMPOSSIBLE
    new = new[(hands.removals[new] <= dealer.shoe).all(axis=1)]
    if not len(new):
        return
    left = np.ascontiguousarray((dealer.shoe - hands.removals[new]).T)
    cards = left.sum(axis=0) - np.arange(dealer.depth)[:, None]
    per_card = list((cards > 0) / cards.clip(1))
    # A prefix's path is P(its cards, in that order) over the number of cards then left.
    # One block, as thousands of small arrays would cost a page fault for every few rows.
    ways, paths = cache(lambda rank, seen: left[rank] - seen), list(np.empty((len(dealer.prefixes), len(new))))
    paths[0] = per_card[0]
    for path, (parent, rank, seen, size) in zip(paths[1:], dealer.prefixes[1:].tolist(), strict=True):
        np.multiply(ways(rank, seen), per_card[size], path)
        path *= paths[parent]
    finished = list(zip(dealer.hands.tolist(), dealer.orders.tolist(), strict=True))
    odds, start = np.zeros((BUST, len(new))), 0
    for outcome, rank, seen, end in dealer.last_cards.tolist():
        group = np.zeros(len(new))
        for prefix, orders in finished[start:end]:
            group += paths[prefix] if orders == 1 else paths[prefix] * orders
        odds[outcome] += ways(rank, seen) * group
        start = end
    dealer.odds_row[new] = rows = dealer.rows_used + np.arange(len(new))
    dealer.odds[rows] = np.transpose([*odds, np.subtract.reduce(odds, initial=1.0)])
    dealer.rows_used[0] += len(new)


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
    """Backward induction: set each `held` hand's EV of standing, hitting, doubling and `BEST` in `values` [4, hands].

    `held` is in order of size, and has every hand that an allowed hit leads to. A move that is not allowed is worth
    minus infinity. `ends` is from `stand_values`.
    """
    # Indexing converts narrow indices on every use, and is slower than `take` for whole rows.
    held = held.astype(np.intp)
    after, unseen = hands.after_draw.take(held, axis=0).astype(np.intp), shoe - hands.counts.take(held, axis=0)
    safe = np.maximum(unseen, 0.0) * (after > 0)
    cards = shoe.sum() - hands.sizes[held]
    busts = cards - _sum_rows(safe)
    # The number of bust cards, times the chance that the dealer then has Blackjack.
    with_blackjack = np.zeros(len(held))
    if blackjack_rank != NO_RANK:
        other_busts = busts - (after[:, blackjack_rank] == 0)
        with_blackjack = unseen[:, blackjack_rank] * other_busts / np.maximum(cards - 1, 1.0)
    lost, returned, spared = payoffs.busted
    loss = busts * lost + with_blackjack * returned
    doubled_loss, divisor = 2 * loss + with_blackjack * spared, np.maximum(cards, 1.0)
    stands, hits, doubles = (has_move(allowed[held], move) for move in (STAND, HIT, DOUBLE))
    values[STAND, held] = np.where(stands, ends[STOOD, held], -np.inf)
    doubled_ends = ends[DOUBLED_OTHER].take(after[doubles])
    doubled_ends[:, 0] = ends[DOUBLED_ACE].take(after[doubles, 0])
    doubled = _sum_rows(safe[doubles] * doubled_ends) + doubled_loss[doubles]
    values[DOUBLE, held] = -np.inf
    values[DOUBLE, held[doubles]] = doubled / divisor[doubles]
    for part in reversed(list(_by_size(held, hands))):
        hit = (_sum_rows(safe[part] * values[BEST].take(after[part])) + loss[part]) / divisor[part]
        values[HIT, held[part]] = np.where(hits[part], hit, -np.inf)
        values[BEST, held[part]] = values[:BEST].take(held[part], axis=1).max(axis=0)


def split_terms(
    shoes: Ints, allowed: Bytes, shares: Floats, hands: HandTable, payoffs: Payoffs, dealer: DealerTree
) -> Floats:
    """The `terms` of `splits.split_values`: one hand of each split pair, with ever more pair cards gone.

    `shoes` [ranks] is how many terms each pair needs. `allowed` [2, hands] has one move for each hand, by whether aces
    were split. An opening may have several, each made in its share of `shares` [3, openings].
    Shape: [ranks, shoes, ranks].
    """
    terms = np.zeros(TERMS_SHAPE)
    ends, values = np.zeros((DOUBLED_OTHER + 1, len(hands.sizes))), np.zeros((BEST + 1, len(hands.sizes)))
    moves = {pair: allowed[int(pair == 0)] for pair in np.flatnonzero(shoes).tolist()}
    reached = {pair: _reached(hands.opening[pair], moves[pair], hands) for pair in moves}
    removed = {pair: hands.removal_of[pair, 1 : 1 + shoes[pair]][:, reached[pair][1]] for pair in moves}
    if removed:
        # Each walk of the dealer's tree is slow to start in NumPy, so one serves all the pairs.
        _fill_odds(np.concatenate(list(removed.values()), axis=None), hands, dealer)
    for pair, (held, standing) in reached.items():
        # The other card of the pair is out. The hand's own stays in, as each pass takes a hand's cards out by itself.
        shoe, cards = dealer.shoe.copy(), dealer.shoe.sum() - 2
        shoe[pair] -= 1
        starts = hands.opening[pair]
        made = np.array([has_move(moves[pair][starts], move) for move in range(BEST)])
        chance = 1.0  # The chance that `extra` more pair cards go to the other hands.
        for extra in range(shoes[pair]):
            if not (chance and cards > extra):
                break
            stand_values(standing, removed[pair][extra], hands, payoffs, dealer, ends)
            draw_values(shoe, held, moves[pair], hands, payoffs, dealer.blackjack_rank, ends, values)
            shoe[pair] -= 1
            mixed = _sum_rows((np.where(made, values[:BEST, starts], 0.0) * shares[:, starts]).T)
            terms[pair, extra] = chance * shoe / (cards - extra) * mixed
            chance *= shoe[pair] / (cards - extra)
    return terms


def _reached(starts: Indices, allowed: Bytes, hands: HandTable) -> tuple[Indices, Indices]:
    """The hands that play from `starts` can make a move on, in order of size, and those that it can end on."""
    held = count_orders(starts, has_move(allowed, HIT), hands) > 0
    standing = held & has_move(allowed, STAND)
    after = hands.after_draw[held & has_move(allowed, DOUBLE)]
    standing[after[after > 0]] = True
    return np.flatnonzero(held).astype(np.uint16), np.flatnonzero(standing).astype(np.uint16)


def count_orders(starts: Indices, hits: Bools | Floats, hands: HandTable) -> Floats:
    """In how many orders each hand can be drawn from one of the openings `starts`. Shape: [hands].

    `hits` [hands] is whether each hand hits, or how often. An order counts as often as it is played.
    """
    orders = np.zeros(len(hits))
    latest = np.bincount(starts, minlength=len(hits)).astype(np.float64)
    while len(hitting := np.flatnonzero((drawing := hits * latest) > 0)):
        orders += latest
        after = hands.after_draw[hitting].ravel()
        latest = np.bincount(after, drawing[hitting].repeat(RANKS), len(hits)).astype(np.float64)
        latest[0] = 0  # `after_draw` has 0 for a bust.
    return orders + latest


def chance_in_order(shoes: Floats, counts: Bytes) -> Floats:
    """P(`shoes` [shoes, ranks] deal `counts` [draws, ranks] next, in a given order). Shape: [shoes, draws]."""
    sizes = counts.sum(axis=1, dtype=np.intp)
    gone = np.arange(sizes.max(initial=0))
    ways, orders = np.ones((*shoes.shape, len(gone) + 1)), np.ones((len(shoes), len(gone) + 1))
    ways[..., 1:] = (shoes[..., None] - gone).clip(0).cumprod(axis=-1)
    orders[:, 1:] = (shoes.sum(axis=1)[:, None] - gone).clip(1).cumprod(axis=-1)
    chances = 1 / orders.take(sizes, axis=1)
    for rank in range(RANKS):
        chances *= ways[:, rank].take(counts[:, rank], axis=1)
    return np.asarray(chances)


def _by_size(held: Indices, hands: HandTable) -> Iterator[slice]:
    """The runs of `held` with one number of cards. No hand of a run leads to another, so each is one step."""
    starts = np.flatnonzero(np.diff(hands.sizes[held], prepend=0)).tolist()
    return (slice(start, end) for start, end in pairwise([*starts, len(held)]))


def _sum_rows(terms: Floats) -> Floats:
    """Add each row from left to right, as the compiled loops do. `sum` adds in pairs, which rounds differently."""
    return np.asarray(reduce(np.add, terms.T))


class Kernels(NamedTuple):
    """One implementation of the passes: `UNCOMPILED`, or `kernels.COMPILED`."""

    stand_values: Callable[[Indices, Indices, HandTable, Payoffs, DealerTree, Floats], None]
    draw_values: Callable[[Floats, Indices, Bytes, HandTable, Payoffs, int, Floats, Floats], None]
    split_terms: Callable[[Ints, Bytes, Floats, HandTable, Payoffs, DealerTree], Floats]


UNCOMPILED = Kernels(stand_values, draw_values, split_terms)
