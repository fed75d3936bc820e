"""A full table, approximately: players who all play alike, and the banker's best response to several bets at once.

The banker's play is a dynamic programme over the banker's hand and the table's state. Bets behind the same number of
cards look alike, so a *state* is just four sums of stakes. Each bet is valued as if it met the banker alone, and the
banker maximises the sum. That is convex in the stakes kept, so it is best to open all the bets of a count or none.

The approximation: each player's cards and the banker's are dealt with real card removal, but the other players' card
counts are drawn independently of both. Players expect equal stakes. No one counts the cards that others have shown.
"""

from functools import cache
from itertools import product
from math import lgamma
from typing import NamedTuple

import numpy as np

from twentyone.games.banluck.solver.hands import COUNTS, OPENING, Flags, Floats, HandIndex, Indices
from twentyone.games.banluck.solver.matrix import MatrixGame
from twentyone.games.banluck.solver.trees import ESCAPE, HIT, MOVES, STAND, after_look, normalised, with_look

CLOSE = 0.005
"""Two moves within this many stakes of each other are mixed, so that the banker's play is smooth in the players'."""
TINY = 1e-300
"""Stands in for a divisor of 0."""
CONVERGED = 1e-5
"""The search ends when a player could gain no more than this, or after `MOST_STEPS`."""
MOST_STEPS = 16
FIRST_STEP = 20.0
"""The share of a mix that a step moves, for each stake that a move loses."""
RARE_IN_SEARCH, RARE = 1e-4, 1e-7
"""States less likely than this are left out."""
_MANY_STATES = 2000
_SUBSETS = np.array(list(product((1, 0), repeat=len(COUNTS)))).T
"""Whether each count is in each subset of the counts, the whole set first. Shape: [counts, subsets]."""
_SUBSET_WITHOUT = np.arange(_SUBSETS.shape[1]) | (1 << np.arange(len(COUNTS))[::-1, None])
"""The subset that is left when a count is taken out. Shape: [counts, subsets]."""


class TableStates(NamedTuple):
    """Some states of the table, numbered."""

    stakes: Floats
    """The stakes that wait behind each count. Shape: [counts, states]."""
    without: Indices
    """The state that is left when the bets of a count are opened. Shape: [counts, states]."""

    @classmethod
    def starting_at(cls, stakes: Floats, opens: bool) -> "TableStates":
        """These stakes [counts] as state 0, and, if the banker opens, every state that opening can leave of them."""
        return cls(stakes[:, None] * (_SUBSETS if opens else 1), _SUBSET_WITHOUT)

    @classmethod
    def up_to(cls, players: int) -> "TableStates":
        """Every way in which up to so many equal bets can wait. In state 0, none does."""
        grid = np.indices((players + 1,) * len(COUNTS))
        possible = grid.sum(axis=0) <= players
        bets, number = grid[:, possible], possible.cumsum().reshape(possible.shape) - 1
        without = [number[tuple(bets * others[:, None])] for others in ~np.eye(len(COUNTS), dtype=bool)]
        return cls(bets.astype(np.float64), np.array(without))

    def restrict(self, wanted: Flags, opens: bool) -> tuple["TableStates", Flags]:
        """Keep the wanted states and every state reachable by opening. Returns the subset and its mask [states]."""
        kept = wanted.copy()
        for left in self.without if opens else ():
            kept[left[kept]] = True
        return TableStates(self.stakes[:, kept], (kept.cumsum() - 1)[self.without[:, kept]]), kept

    def main_count(self, fives_last: bool = False) -> Indices:
        """The index of the count with most stakes behind it; of equals, the one with fewer cards. Shape: [states].

        With `fives_last`, five cards count only when no other bet is left.
        """
        stakes = self.stakes.copy()
        stakes[-1] *= ~(fives_last & stakes[:-1].any(axis=0))
        return np.asarray(stakes.argmax(axis=0))


class BankerPlan(NamedTuple):
    """The banker's play in each state. Like gains, its values are stakes times the chance of the cards."""

    settles: Floats
    """The chance of opening a count's bets, asked count by count of whatever state is left by then.
    Where the banker may not open there is one row, the chance of standing. Shape: [counts or 1, live hands, states]."""
    escapes: Floats
    """The chance of escaping, if bets are still left. Otherwise the banker hits. Shape: [live hands, states]."""
    hit: Floats
    """The value of hitting. Shape: [live hands, states]."""
    worth: Floats
    """The value of the best move. Shape: [live hands, states]."""


class BankerPlanner:
    """Works out the banker's best response to players who all play one mix, whatever their stakes."""

    def __init__(self, game: MatrixGame, player_mix: Floats) -> None:
        self.index = game.index
        self.player_reach = player = game.player.trembling_reach(player_mix)
        """What the banker expects of a player. Shape: [moves, live hands]."""
        self.opens = game.rules.banker_opens
        self.legal = game.banker_turn_legal
        self.chance = game.chance[: self.index.live]
        self.waits = np.einsum("h,hk->k", game.chance, game.waiting_reach(player))
        """P(a player waits with so many cards). Shape: [counts]."""
        self.one_on_one_gains = game.banker_gains(player)
        """Shape: [moves, banker's nodes]."""
        self.gains = after_look(self.one_on_one_gains) / np.maximum(self.waits, TINY)
        """The gains from a stake of 1 that is known to wait with so many cards. Shape: [moves, live hands, counts]."""

    def plan(self, states: TableStates, starts: range = range(OPENING)) -> BankerPlan:
        """The best play for the hands numbered `starts`, which are of one size, and all that they can draw to."""
        stakes, staked = states.stakes, states.stakes.sum(axis=0)
        # At the largest tables these chances are most of a solve's memory, and the model is far less exact than this.
        precision: type = np.float32 if len(staked) > _MANY_STATES else np.float64
        settles: Floats = np.zeros((len(COUNTS) if self.opens else 1, self.index.live, len(staked)), precision)
        escapes, hit, worth = np.zeros((3, self.index.live + 1, len(staked)))
        for depth, hands in enumerate(reversed(_levels_from(self.index, starts))):
            drawing = np.einsum("hk,kf->hf", self.gains[HIT, hands], stakes)
            hit[hands] = worth[hands] = drawing + _sum_rows(worth, self.index.children[:, hands]) if depth else drawing
            if len(free := hands[self.legal[ESCAPE, hands]]):
                escapes[free] = _smooth_choice(-hit[free] / self.chance[free, None], staked)
                worth[free] = np.maximum(hit[free], 0)
            if len(able := hands[self.legal[STAND, hands]]):
                worth[able], settles[:, able] = self._settle(able, worth[able], states)
        return BankerPlan(settles, escapes[: self.index.live], hit[: self.index.live], worth[: self.index.live])

    def _settle(self, hands: Indices, worth: Floats, states: TableStates) -> tuple[Floats, Floats]:
        """Add the choice to stand or open to `worth` [given hands, states].

        Returns the new worth, and the chances of settling [counts or 1, given hands, states].
        """
        gains, chance, stakes = self.gains[STAND, hands], self.chance[hands, None], states.stakes
        if not self.opens:
            stand = np.einsum("hk,kf->hf", gains, stakes)
            return np.maximum(stand, worth), _smooth_choice((stand - worth) / chance, stakes.sum(axis=0))[None]
        settles = np.zeros((len(COUNTS), *worth.shape))
        for count in np.flatnonzero(stakes.any(axis=1))[::-1]:
            opened = worth.take(states.without[count], axis=1) + gains[:, count, None] * stakes[count]
            settles[count] = _smooth_choice((opened - worth) / chance, stakes[count])
            worth = np.maximum(opened, worth)
        return worth, settles


class BankerResponse:
    """The banker's best response, smoothed, to a table of players who all play `player_mix`."""

    def __init__(self, game: MatrixGame, player_mix: Floats, all_states: TableStates, rarest: float = RARE) -> None:
        self.index = game.index
        planner, legal = BankerPlanner(game, player_mix), game.banker.legal[:, :OPENING]
        self.states, self.likelihood = _likely_states(all_states, planner, rarest)
        self.plan = planner.plan(self.states)
        values = planner.one_on_one_gains[:, :OPENING].copy()
        values[HIT] += np.vecdot(self.plan.worth[:OPENING], self.likelihood) / all_states.stakes.max()
        escapes = _smooth_choice(-values[HIT] / game.chance[:OPENING], np.ones(1)) * legal[ESCAPE]
        self.look_mix = np.array([1 - escapes, np.zeros(OPENING), escapes])
        """The mix at the first look. Shape: [moves, opening hands]."""
        self.look_values = np.where(legal, values, -np.inf)
        """The value of each move there, from each seat. Shape: [moves, opening hands]."""
        self.worst_case = game.bankers_naturals - float(self.look_values.max(axis=0) @ self.index.orders[:OPENING])
        """A seat's expected result against the exact best response, which never mixes close moves."""

    def reach(self) -> Floats:
        """The banker's reach as one seat meets it, over all that the others may hold. Shape: [moves, nodes]."""
        return self.reach_of(self.look_mix, self.plan.settles, self.plan.escapes, self.states.stakes)

    def reach_of(self, look_mix: Floats, settles: Floats, escapes: Floats, weights: Floats) -> Floats:
        """The banker's reach under any play at this table. `_plan_reach` explains the arguments."""
        look = look_mix * self.index.orders[:OPENING]
        weights = weights / np.maximum(np.vecdot(weights, self.likelihood), TINY)[:, None]
        start = np.outer(look[HIT], self.likelihood)
        return with_look(look, _plan_reach(self.index, settles, escapes, self.states, start, weights))


def solve(game: MatrixGame, all_states: TableStates, start: Floats) -> Floats:
    """A symmetric equilibrium: a mix from which no one player gains by deviating. Shape: [moves, live hands].

    Each step moves every hand's mix toward its best move. A hand's steps grow while they agree and shrink when
    they turn back, as in resilient propagation, so pure hands settle at once and mixed ones are bisected.
    """
    tree, mix = game.player, start
    step, last = np.full(game.index.live, FIRST_STEP), np.zeros_like(mix)
    least_gap, best_mix = np.inf, start
    for steps in range(MOST_STEPS):
        gains = game.player_gains(BankerResponse(game, mix, all_states, RARE_IN_SEARCH).reach())
        gap = tree.best_response_gain(gains) - (gains * tree.reach(mix)).sum()
        # The start may be close enough overall, yet wrong for a rare hand.
        if steps and gap < least_gap:
            least_gap, best_mix = gap, mix
        if least_gap < CONVERGED:
            break
        values = tree.values(gains) / game.chance[: game.index.live]
        best = tree.greedy_mix(values)
        change = -np.minimum(mix, ((values * best).sum(axis=0) - values) * tree.legal * step)
        change -= best * change.sum(axis=0)
        agreement = (change * last).sum(axis=0)
        step *= np.select([agreement > 0, agreement < 0], [1.3, 0.5], 1)
        mix, last = normalised(mix + change, best), change
    return best_mix


def _likely_states(all_states: TableStates, planner: BankerPlanner, rarest: float) -> tuple[TableStates, Floats]:
    """The states that a seat with some count meets at least this often, and their multinomial chances [states]."""
    bets, players = all_states.stakes, int(all_states.stakes.max())
    seats = np.vstack([bets, players - bets.sum(axis=0)])
    shares = np.maximum([*planner.waits, 1 - planner.waits.sum()], 1e-100)
    log_factorial = np.array([lgamma(count + 1) for count in range(players + 1)])
    logs = (seats * np.log(shares)[:, None] - log_factorial[seats.astype(int)]).sum(axis=0)
    likelihood = np.exp(log_factorial[players] + logs)
    kept = (likelihood * bets / (players * shares[:-1, None])).max(axis=0) >= rarest
    kept[0] = True
    states, kept = all_states.restrict(kept, planner.opens)
    return states, likelihood[kept] / likelihood[kept].sum()


def plan_by_count(mix: Floats, states: TableStates, opens: bool, fives_last: bool = False) -> tuple[Floats, Floats]:
    """A plan's `settles` and `escapes` from a one-on-one mix [moves, live hands, counts].

    Each bet is opened by its own count. A move that must serve all the bets goes by the main count.
    """
    main = states.main_count(fives_last)
    settles = mix[STAND].T[:, :, None] * (states.stakes[:, None] > 0) if opens else mix[STAND][None, :, main]
    return settles, escape_chance(mix)[:, main]


def escape_chance(mix: Floats) -> Floats:
    """The chance of escaping, for a hand that does not stand. Shape: that of `mix`, less its axis of moves."""
    return np.asarray(mix[ESCAPE] / np.maximum(mix[ESCAPE] + mix[HIT], TINY))


def _plan_reach(
    index: HandIndex, settles: Floats, escapes: Floats, states: TableStates, start: Floats, weights: Floats
) -> Floats:
    """The reach of a plan, as a bet of each count meets it. Shape: [moves, live hands, counts].

    `start` [opening hands, states] is the reach at the start of the banker's turn, and `weights` [counts, states] is
    how much each state counts for such a bet.
    """
    reach = np.zeros((len(MOVES), index.live, len(COUNTS)))
    hits = np.zeros((index.live + 1, start.shape[1]))
    for level in index.levels:
        arriving = start.copy() if level is index.levels[0] else _sum_rows(hits, index.parents[:, level])
        if len(settles) == 1:
            stood = arriving * settles[0, level]
            reach[STAND, level] = np.vecdot(stood[:, None], weights)
            arriving -= stood
        else:
            for count, left in enumerate(states.without):
                hands = np.flatnonzero(settles[count, level].any(axis=1))
                opened = arriving[hands] * settles[count, level.start + hands]
                reach[STAND, level.start + hands, count] = np.vecdot(opened, weights[count])
                places = np.arange(0, opened.size, len(left))[:, None] + left
                moved = np.bincount(places.ravel(), opened.ravel(), opened.size)
                arriving[hands] += moved.reshape(opened.shape) - opened
        escaped = arriving * escapes[level]
        hits[level] = arriving - escaped
        reach[ESCAPE, level] = np.vecdot(escaped[:, None], weights)
        reach[HIT, level] = np.vecdot(hits[level, None], weights)
    return reach


def _smooth_choice(advantage: Floats, stakes: Floats) -> Floats:
    """The chance of making a move that beats the other by `advantage`: 0 or 1, with a ramp where they are `CLOSE`."""
    chance: Floats = advantage * (0.5 / CLOSE / np.maximum(stakes, TINY))
    chance += 0.5 * (stakes > 0)
    np.minimum(np.maximum(chance, 0, out=chance), 1, out=chance)
    return chance


def _sum_rows(array: Floats, rows: Indices) -> Floats:
    """`array[rows].sum(axis=0)`, without holding all the rows at once."""
    sums: Floats = array[rows[0]]
    for each in rows[1:]:
        sums += array[each]
    return sums


@cache
def _levels_from(index: HandIndex, starts: range) -> list[Indices]:
    """The live hands that these are or can become, by number of cards."""
    levels = [np.array(starts)]
    while len(drawn := np.flatnonzero(np.bincount(index.children[:, levels[-1]].ravel())[: index.live])):
        levels.append(drawn)
    return levels
