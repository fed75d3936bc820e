"""The chance that every hand of a split box escapes the one stake that a dealer's Blackjack takes between them.

A hand escapes by being paid at once, by a rescue, or under `busted-plus-one` by busting. This is the one part of a
round that is no sum over hands. Four hands can use millions of different sets of cards, so the box is followed hand by
hand through the likeliest shoes, and the rest are merged into their mean. That errs only by the curvature of the next
hand's chance, which falls with the square of the shoe's size.
"""

import numpy as np

from twentyone.games.casino.solver.dealer import DealerTree
from twentyone.games.casino.solver.hands import boxes
from twentyone.games.casino.solver.moves import DOUBLE, HIT, STAND
from twentyone.games.casino.solver.passes import chance_in_order, count_orders
from twentyone.games.casino.solver.rule_tables import DOUBLED_ACE, DOUBLED_OTHER, STOOD
from twentyone.games.casino.solver.tables import ONE_CARD, RANKS, Bools, Bytes, Floats, hand_table

ERROR_BOUND = 1e-5
"""The most by which any figure that depends on this module may be off."""

# Merging shoes with a chance of `m` between them errs by less than this times `m` over the square of the cards left.
# It is measured, with a margin; docs/analysis.md has the check.
_CURVATURE = 64.0
# The most cells in one array of shoes by draws.
_CELLS = 1 << 20
# No card, and then one of each rank.
_LAST_CARDS = np.eye(1 + RANKS, RANKS, -1, dtype=np.uint8)


class Escapes:
    """For one split pair under a fixed play. Every chance is that of the dealer's having Blackjack as well."""

    def __init__(
        self, shares: Floats, ends: Bools, busts: bool, dealer: DealerTree, pair: int, tolerance: float
    ) -> None:
        """`shares` is from `Moves.shares`. `ends` [ways, hands] and `busts` say which ends of a hand escape."""
        self.shares, self.ends, self.busts = shares, ends, busts
        self._pair, self._blackjack = pair, ONE_CARD[dealer.blackjack_rank]
        self._shoe = dealer.shoe - 2 * ONE_CARD[pair]
        self._may_merge = tolerance * self._shoe.sum() ** 2 / _CURVATURE
        self._draws, self._orders = _escaping_draws(self, pair)
        self._shoes: dict[tuple[int, tuple[bool, ...]], tuple[Floats, Floats]] = {}

    def chance(self, most_hands: int) -> float:
        """P(all hands escape), when the box resplits up to `most_hands`."""
        return sum(
            orders * self.chance_of(resplits, (True,) * settled + (False,) * (2 + resplits - settled))
            for (resplits, settled), orders in boxes(most_hands).items()
        )

    def chance_of(self, resplits: int, settled: tuple[bool, ...]) -> float:
        """P(that many pair cards come, and these hands escape). A `settled` hand's second card is no pair card."""
        shoes, chances = self._after(resplits, settled[:-1])
        return sum(float(self._next(shoes[at], chances[at], settled[-1]).sum()) for at in self._batches(len(shoes)))

    def _after(self, resplits: int, settled: tuple[bool, ...]) -> tuple[Floats, Floats]:
        """The shoes that those hands can leave [shoes, ranks], and the chance of each."""
        if (resplits, settled) not in self._shoes:
            if settled:
                shoes, chances = self._after(resplits, settled[:-1])
                batches = self._batches(len(shoes))
                parts = [self._draw(shoes[at], chances[at], settled[-1], len(shoes)) for at in batches]
                shoes, chances = (np.concatenate(each) for each in zip(*parts, strict=True))
            else:
                gone = self._blackjack + resplits * ONE_CARD[self._pair]
                shoes, chances = (self._shoe - gone)[None], chance_in_order(self._shoe[None], gone[None])[0]
            self._shoes[resplits, settled] = shoes, chances
        return self._shoes[resplits, settled]

    def _batches(self, shoes: int) -> list[slice]:
        size = _CELLS // (len(self._draws) + 1)
        return [slice(start, start + size) for start in range(0, shoes or 1, size)]

    def _next(self, shoes: Floats, chances: Floats, settled: bool) -> Floats:
        """P(each shoe, and the next hand escapes by each draw). Shape: [shoes, draws]."""
        return np.asarray(chance_in_order(shoes, self._draws) * self._orders[int(settled)] * chances[:, None])

    def _draw(self, shoes: Floats, chances: Floats, settled: bool, out_of: int) -> tuple[Floats, Floats]:
        """`_after` one more hand, for a batch of `shoes` out of a larger number."""
        ways, may_merge = self._next(shoes, chances, settled), self._may_merge * len(shoes) / (out_of or 1)
        kept = np.zeros(0, dtype=np.int64)
        if ways.sum() > may_merge:
            rising = ways.argsort(axis=None, kind="stable")
            kept = rising[ways.ravel()[rising].cumsum() > may_merge]
        shoe, draw = np.unravel_index(kept, ways.shape) if len(kept) else (kept, kept)
        exact = ways[shoe, draw]
        ways[shoe, draw] = 0
        merged = ways.sum(axis=1)
        some = merged > 0
        means = shoes[some] - ways[some] @ self._draws / merged[some, None]
        return np.concatenate([shoes[shoe] - self._draws[draw], means]), np.concatenate([exact, merged[some]])


def _escaping_draws(play: Escapes, pair: int) -> tuple[Bytes, Floats]:
    """Each set of cards with which one split hand escapes [draws, ranks], and its number of orders.

    The orders are counted with any second card, and then with any but a pair card. Shape: [2, draws].
    """
    hands = hand_table()
    starts = hands.opening[pair]
    orders = np.array([count_orders(each, play.shares[HIT], hands) for each in (starts, np.delete(starts, pair))])
    held = np.flatnonzero(orders[0])
    shares, after = play.shares[:, held], hands.after_draw[held]
    doubled = play.ends[DOUBLED_OTHER][after]
    doubled[:, 0] = play.ends[DOUBLED_ACE][after[:, 0]]
    # How often each hand escapes as it is, and then with each further card.
    drawing = np.where(after > 0, shares[DOUBLE, :, None] * doubled, (1 - shares[STAND, :, None]) * play.busts)
    escaping = np.column_stack([shares[STAND] * play.ends[STOOD, held], drawing])
    hand, card = np.nonzero(escaping)
    draws = hands.counts[held[hand]] + _LAST_CARDS[card] - ONE_CARD[pair]
    _, first, same = np.unique(draws @ 32 ** np.arange(RANKS, dtype=np.int64), return_index=True, return_inverse=True)
    counted = orders[:, held[hand]] * escaping[hand, card]
    return np.asfortranarray(draws[first]), np.array([np.bincount(same, each, len(first)) for each in counted])
