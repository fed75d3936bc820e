"""Playing a chunk of blackjack shoes into a tally."""

from dataclasses import dataclass

import numpy as np

from twentyone.compute.lanes import LANES
from twentyone.compute.results import PATH_ROUNDS
from twentyone.compute.runner import Tally
from twentyone.compute.shuffle import new_scratch
from twentyone.compute.statistics import BigIntArray, IntArray, sums_and_products
from twentyone.games.casino.engine.side_bets import SIDE_BETS
from twentyone.games.casino.simulator.kernel import layout
from twentyone.games.casino.simulator.kernel.tally import FLAT, HANDS, HOPS, ROUNDS, SIDES, STAKED, WON, play_chunk
from twentyone.games.casino.simulator.tables import Conditions, OutcomeCodes, build_tables

# Changing either changes what a seed deals. They also keep a chunk's sums by count within 64 bits.
_CARDS_PER_CHUNK = 2**24
_MOST_SHOES_PER_CHUNK = 2**17


@dataclass(frozen=True)
class CasinoTally(Tally):
    """Without counting, there is one count bin."""

    histograms: IntArray
    """All rounds by count and result, and then those of them that were watched. Shape: [2, count bins, outcomes]."""
    shoes: int
    totals: BigIntArray
    """Sums over the shoes of ROUNDS, FLAT and the other quantities that `play_chunk` notes. Shape: [quantities]."""
    products: BigIntArray
    """Sums over the shoes of their pairwise products. Shape: [quantities, quantities]."""
    by_count: BigIntArray
    """The shoes that met each count, and their sums of rounds², rounds × won and won² there. Shape: [4, count bins]."""
    sides: BigIntArray
    """Sums over the rounds of what each side bet won, and of its square. Shape: [side bets, 2, count bins]."""
    first_box: BigIntArray
    """The same for the first of several boxes. Shape: [2, count bins]."""
    courses: IntArray
    """Rounds, and what they won, by dip, highest count so far and count. Shape: [DIPS, count bins, count bins, 2]."""
    dips: IntArray
    """Shoes, by the dip of their last round. This and `courses` are kept only if asked for. Shape: [DIPS]."""


class CasinoJob:
    def __init__(self, conditions: Conditions, courses: bool = False) -> None:
        self._tables = build_tables(conditions)
        self._payouts = OutcomeCodes(conditions).payouts()
        self._cards = conditions.cards
        self._count_bins = layout.COUNT_BINS if conditions.counting else 1
        self._dips = layout.DIPS * courses
        # Products cost time, so only those of the quantities that can differ between shoes are worked out.
        self._varying = [ROUNDS, FLAT, *range(SIDES, SIDES + len(conditions.side_bets))]
        if counting := conditions.counting:
            self._varying += [WON, STAKED, *[HANDS] * bool(conditions.side_bets)]
            self._varying += [HOPS] * (counting.leave is not None)
        self._shoes = min(_CARDS_PER_CHUNK // conditions.depth, _MOST_SHOES_PER_CHUNK) // LANES * LANES
        self.most_rounds = self._shoes * (conditions.cut // conditions.opening + 1)

    def play(self, seed: int, chunk: int, limit: int) -> CasinoTally:
        bins, quantities = self._count_bins, SIDES + len(SIDE_BETS)
        histograms = np.zeros((2, bins, len(self._payouts)), np.int64)
        courses = np.zeros((self._dips, bins, bins, 2), np.int64)
        by_shoe = np.zeros((max(self._varying) + 1 if bins == 1 else quantities, self._shoes), np.int64)
        first_results = np.zeros(PATH_ROUNDS if chunk == 0 else 0, np.int64)
        scratch = new_scratch(layout.SCRATCH, self._cards, seed, chunk)
        shoes = play_chunk(self._tables, scratch, self._payouts, limit, histograms, courses, by_shoe, first_results)
        totals, products = np.zeros(quantities, object), np.zeros((quantities, quantities), object)
        varying = self._varying
        totals[varying], products[np.ix_(varying, varying)] = sums_and_products(by_shoe[varying, :shoes])
        rounds = totals[ROUNDS]
        return CasinoTally(
            rounds=rounds,
            first_results=first_results[:rounds],
            histograms=histograms,
            shoes=shoes,
            totals=totals,
            products=products,
            by_count=scratch.bin_sums[:, :bins].astype(object),
            sides=scratch.side_sums[..., :bins].astype(object),
            first_box=scratch.first_box_sums[:, :bins].astype(object),
            courses=courses,
            dips=scratch.dips.copy(),
        )
