"""Turning rules, a chart and a way of counting into the kernels' tables."""

import math
from dataclasses import dataclass, replace
from itertools import permutations, product

import numpy as np
from numpy.typing import NDArray

from twentyone.compute.gathers import RANK_TABLE
from twentyone.compute.lanes import Record, new_record
from twentyone.compute.statistics import IntArray
from twentyone.core.cards import ACE, DECK, TEN, VALUES, values_of
from twentyone.core.chips import CHIP
from twentyone.games.casino.charts.chart import Chart
from twentyone.games.casino.counting.systems import Counting
from twentyone.games.casino.engine import settlement
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.engine.side_bets import SIDE_BETS
from twentyone.games.casino.simulator.count_tables import COUNTS, fill_counting
from twentyone.games.casino.simulator.hands import BoxHand, DealerHand, DealerHands, PlayerHands
from twentyone.games.casino.simulator.kernel import layout

_VALUES = np.resize(values_of(DECK), layout.CARDS)
"""Each card's value. Shape: [CARDS]; the padding is never dealt."""
_CARDS = (DECK * 2)[: layout.CARDS]
_PLACES = {card: place for place, card in enumerate(DECK)}


@dataclass(frozen=True, kw_only=True)
class Conditions:
    """Everything that decides what happens to a shuffled shoe."""

    rules: CasinoRules
    chart: Chart
    penetration: float
    boxes: int = 1
    """The player's own, where the counting gives no more."""
    others: int = 0
    """The other players. Each has one box, before the player's, and keeps to the chart."""
    side_bets: tuple[str, ...] = ()
    counting: Counting | None = None
    bet: int = CHIP
    """Hundredths of a chip on each box, where there is no `counting`."""
    limited: bool = False
    """Whether the player may lack the chips for a move."""

    @property
    def cards(self) -> bytes:
        """The unshuffled shoe, as the kernels number cards."""
        return bytes(_PLACES[card] for card in self.rules.deck_cards) * self.rules.decks

    @property
    def size(self) -> int:
        return len(self.rules.deck_cards) * self.rules.decks

    @property
    def cut(self) -> int:
        """The cards above the cut card. The margin is for a fraction such as 2/3, which a float falls short of."""
        return math.floor(self.size * self.penetration + 1e-9)

    @property
    def most_boxes(self) -> int:
        return max(self.boxes_by_count())

    @property
    def opening(self) -> int:
        """The cards of the smallest deal, and so the fewest that a round takes."""
        return 2 * (self.others + min(self.boxes_by_count())) + 1 + self.rules.hole_card

    @property
    def depth(self) -> int:
        """How many cards of a shoe are shuffled before play: enough to finish most last rounds."""
        return min(self.size, self.cut + 3 * (self.others + self.most_boxes) + 4 + self.rules.hole_card)

    @property
    def bet_step(self) -> int:
        """The hundredths of a chip that the kernels count as a bet of 1."""
        return math.gcd(*self.counting.bets.values()) if self.counting else self.bet

    def bets(self) -> list[int]:
        """Return the bet at each count, in units of `bet_step`. Shape: [count bins]."""
        return [self.counting.bet(count) // self.bet_step if self.counting else 1 for count in COUNTS]

    def boxes_by_count(self) -> list[int]:
        """Return the player's boxes at each count. A round that is not bet on is dealt too. Shape: [count bins]."""
        return [max(self.boxes, self.counting.boxes_at(count) if self.counting else 1) for count in COUNTS]


class OutcomeCodes:
    """Encodes a round's result as a small integer: `no_gain` + the steps won + `span` for each Blackjack paid.

    A step divides every other gain. Codes add up as results do, and stay few and exact whatever a Blackjack pays.
    """

    def __init__(self, conditions: Conditions) -> None:
        rules, self.stake = conditions.rules, settlement.whole_stake(conditions.rules)
        blackjack = settlement.ending(rules, (ACE, TEN))
        self._blackjack, _ = settlement.settle_hand(rules, blackjack, settlement.Ending(17), self.stake)
        others = [row for row in rules.payouts if ({*row.points}, {*row.cards}, {*row.split}) != ({21}, {2}, {False})]
        gains = [self.stake, *(self.stake * row.odds[0] // row.odds[1] for row in others)]
        self._step = math.gcd(self.stake // 2, *gains)
        # Each hand can be doubled, and insurance moves at most one stake more.
        self.no_gain = conditions.most_boxes * (2 * max(gains) * rules.max_hands + self.stake) // self._step
        self.span = 2 * self.no_gain + 1
        self._codes = np.int16(self.span * (conditions.most_boxes + 1))  # This raises if 16 bits are too few.

    def code(self, gain: int, blackjack: bool = False) -> int:
        """Return what one wager adds to its round's code. `gain` is what it wins at `stake`."""
        return self.span if blackjack and gain == self._blackjack else gain // self._step

    def payouts(self) -> IntArray:
        """Return what each code wins, at `stake` on each box. Shape: [outcome codes]."""
        blackjacks, steps = np.divmod(np.arange(self._codes, dtype=np.int64), self.span)
        return np.asarray(blackjacks * self._blackjack + (steps - self.no_gain) * self._step)


def build_tables(conditions: Conditions) -> Record:
    """Return the filled `layout.TABLES` record."""
    tables = new_record(layout.TABLES)
    tables.size, tables.cut = conditions.size, conditions.cut
    tables.others, tables.boxes_at = conditions.others, np.add(conditions.others, conditions.boxes_by_count())
    tables.boxes, tables.boxes_vary = tables.boxes_at.max(), np.ptp(tables.boxes_at) > 0
    tables.depth, tables.bets, tables.hole = conditions.depth, conditions.bets(), conditions.rules.hole_card
    tables.insure_from = layout.COUNT_BINS
    players, dealers = _fill_hands(tables, conditions), _fill_dealer(tables, conditions.rules)
    _fill_payoffs(tables, conditions, players, dealers)
    _fill_side_bets(tables, conditions)
    if conditions.counting:
        fill_counting(tables, conditions.counting, conditions.rules)
    return tables


def _by_card(by_value: list[int] | list[IntArray]) -> IntArray:
    """Index by card in place of value: shape [10, ...] becomes [CARDS, ...]."""
    return np.asarray(np.take(by_value, _VALUES - 1, axis=0))


def _fill_hands(tables: Record, conditions: Conditions) -> PlayerHands:
    """Fill in the moves and draws of every hand that the opening hands can lead to. Returns their numbering."""
    players = PlayerHands(conditions.rules, conditions.chart)
    for hands in range(1, conditions.rules.max_hands + 1):
        tables.starts[hands] = [players.start(card, hands) for card in _CARDS]
    moves, free = (each.reshape(layout.COUNT_BINS, -1, layout.HOLDINGS) for each in (tables.moves, tables.free_moves))
    charted, moved = np.zeros_like(moves[:1]), 0
    wanted = [(moves, conditions, ()), *[(free, conditions, ("double", "split"))] * conditions.limited]
    wanted += [(charted, replace(conditions, counting=None), ())] * bool(conditions.others)
    for state, hand in players.drawing.examples:
        tables.holdings[state] = _by_card(players.draws(hand))
        if hand.suit:
            same_suit = [card.suit == hand.suit for card in _CARDS]
            tables.holdings[state, same_suit] = _by_card(players.draws(hand, hand.suit))[same_suit]
        for holding, held in players.holdings.examples[moved:]:
            for filled, playing, barred in wanted:
                _fill_moves(filled[:, :, holding], playing, players, held, barred)
        moved = len(players.holdings.examples)
        tables.costs[state] = 2 * hand.doubled
    tables.costs[layout.SPLITS] = 2
    by_count = layout.BY_COUNT + np.arange(layout.HOLDINGS)
    own = np.where((moves == moves[0]).all(axis=0), moves[0], by_count)
    usual = np.vstack([own, charted[0], np.where(tables.costs[moves[0]], by_count, own)])
    tables.usual_moves, tables.values = usual.ravel(), _VALUES
    tables.has_plays = conditions.limited or (own >= layout.BY_COUNT).any()
    _fill_openings(tables, usual)
    return players


def _fill_openings(tables: Record, usual: IntArray) -> None:
    """Fill in the first move by the two cards' values, where those decide it. `usual` is [strategies, holdings]."""
    openings = tables.openings.reshape(-1, RANK_TABLE, RANK_TABLE)
    by_cards = usual[:, tables.holdings[tables.starts[1]]]
    for first, second in product(VALUES, VALUES):
        moves = by_cards[:, first == _VALUES][:, :, second == _VALUES].reshape(len(usual), -1)
        openings[:, first, second] = np.where((moves == moves[:, :1]).all(axis=1), moves[:, 0], layout.BY_SUIT)
    tables.has_suits = (openings == layout.BY_SUIT).any()


def _fill_moves(
    moves: NDArray[np.uint16], conditions: Conditions, players: PlayerHands, hand: BoxHand, barred: tuple[str, ...] = ()
) -> None:
    """Fill in one holding's state after its move. `moves` has shape [count bins, up card values]."""
    usual = players.legal(hand)
    # Even a hand that may not stand is left as it is by a hole-card Blackjack.
    after = {verb: players.after(hand, verb) for verb in ("stand", *usual)}
    moves[:] = after["stand"]
    if len(after) == 1:
        return
    if hand.doubled:
        points = players.ending(hand).points
        moves[:, [up for up in VALUES if conditions.chart.rescues(points, up)]] = after["rescue"]
        return
    for up in VALUES:
        legal = [verb for verb in (players.legal(hand, up) if "surrender" in usual else usual) if verb not in barred]
        charted = conditions.chart.move(hand.values, up, legal, hand.suiting)
        moves[:, up] = after[charted]
        if counting := conditions.counting:
            indices = {play.border for play in counting.plays if play.up == up}
            for count in sorted({COUNTS[0], *indices}) if indices else ():
                moves[COUNTS.index(count) :, up] = after[counting.move(hand.values, up, legal, count, charted)]


def _fill_dealer(tables: Record, rules: CasinoRules) -> DealerHands:
    """Fill in the draws of every hand that the dealer can reach. Returns their numbering."""
    dealers = DealerHands(rules)
    tables.up_cards = _by_card([up * layout.HOLDINGS + dealers.state(DealerHand((up,))) for up in VALUES])
    # A finished hand stays as it is.
    tables.uncontested = range(layout.DEALER_STATES)
    tables.dealer_next = tables.uncontested[:, None]
    for state, hand in dealers.drawing.examples:
        after = [dealers.state(hand._replace(values=(*hand.values, value))) for value in VALUES]
        tables.dealer_next[state] = _by_card(after)
        tables.uncontested[state] = dealers.state(hand._replace(contested=False))
    return dealers


def _fill_payoffs(tables: Record, conditions: Conditions, players: PlayerHands, dealers: DealerHands) -> None:
    """Ask the game's own settlement what each finished hand wins against each of the dealer's."""
    rules, outcomes = conditions.rules, OutcomeCodes(conditions)
    tables.no_gain, stake = outcomes.no_gain, outcomes.stake
    against = [(theirs, settlement.dealer_ending(dealer.values)) for theirs, dealer in dealers.finished.examples]
    for mine, hand in players.finished:
        end = players.ending(hand)
        tables.shares_stake[mine] = settlement.shares_one_stake(rules, end)
        tables.may_insure[mine] = not (end.blackjack and end.at_once)
        for (theirs, dealer_end), taken in product(against, (0, 1)):
            gain, _ = settlement.settle_hand(rules, end, dealer_end, stake, stake * hand.doubled, bool(taken))
            tables.payoffs[taken, mine, theirs] = outcomes.code(gain, end.blackjack)
    for theirs, dealer in dealers.finished.examples:
        insured, _ = settlement.settle_insurance(dealer.values, settlement.most_insurance(stake))
        tables.insurance[theirs] = outcomes.code(insured)


def _fill_side_bets(tables: Record, conditions: Conditions) -> None:
    tables.side_bets, used = len(conditions.side_bets), 0
    for place, bet in enumerate(SIDE_BETS[name] for name in conditions.side_bets):
        odds, winners = bet.odds(conditions.rules), bet.winners
        pays = np.full((len(DECK),) * bet.cards, -1)
        by_place = np.array([[_PLACES[card] for card in cards] for cards in winners]).T
        for order in permutations(by_place):
            pays[order] = [odds[hand] for hand in winners.values()]
        planes = pays.reshape(-1, len(DECK), len(DECK))
        tables.side_pays[used : used + len(planes), : len(DECK), : len(DECK)] = planes
        tables.side_planes[place] = used + np.arange(layout.CARDS) % len(planes)
        used += len(planes)
