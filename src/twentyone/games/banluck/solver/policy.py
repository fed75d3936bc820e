"""How to play Ban-Luck from one seat's view: solved, casual, or by habit. A policy unpickles without HiGHS.

Every question takes the card values of the hand to move, in any order and with an ace as 1. A compiled kernel reads
the same play from `player_lookup()` and `banker_lookup()`, as `lookups` explains.
"""

from collections.abc import Mapping, Sequence
from itertools import compress
from math import inf
from typing import NamedTuple, TypeAlias

import numpy as np

from twentyone.core.errors import InputError
from twentyone.games.banluck.engine.hand import escape_refusal, stand_refusal, total
from twentyone.games.banluck.engine.rules import BUSTS, MOST_CARDS, BanLuckRules, waiting_counts
from twentyone.games.banluck.solver import lookups, plays
from twentyone.games.banluck.solver.full_table import TINY, BankerPlan, BankerPlanner, TableStates, escape_chance
from twentyone.games.banluck.solver.hands import COUNTS, OPENING, Floats, HandIndex, hand_index
from twentyone.games.banluck.solver.lookups import BankerLookup, PlayerLookup
from twentyone.games.banluck.solver.matrix import MatrixGame
from twentyone.games.banluck.solver.solution import Solution
from twentyone.games.banluck.solver.trees import HIT, LOOK_MOVES, MOVES, STAND, after_look, pure

Facing: TypeAlias = Sequence[tuple[int, float]]
"""For each unsettled bet, how many cards its player holds and its stake, in any unit."""

SAME_VALUE = 1e-7


class MixedMove(NamedTuple):
    mix: Mapping[str, float]
    """The chance of making each move."""
    ev: Mapping[str, float] = {}
    """Each legal move's value to the side that moves, with best play after it, per unit of the stakes in play.
    A casual bot has none."""
    opens: tuple[int, ...] = ()
    """For `open`: the places in `facing` of the bets to open. Open them all and ask again; or open the first
    and ask again, which only makes a mixed opening of several bets a little less likely to reach them all."""

    @property
    def best(self) -> str:
        """The move of highest value; of equals, the one made most often."""
        top = max(self.ev.values())
        return max((verb for verb, value in self.ev.items() if value >= top - SAME_VALUE), key=self.mix.__getitem__)


class Standing(NamedTuple):
    """Chances against a face-down bet, were the banker to stand now. They mean nothing under the banker's minimum."""

    ahead: float
    behind: float
    busted: float
    """The chance that the player has bust."""


class BanLuckPolicy:
    """Solved play for both sides. It keeps only small arrays, so that a worker can hand it to the table."""

    def __init__(self, solution: Solution) -> None:
        game, response = solution.game, solution.response
        self.rules, self.players, self.player_ev = solution.rules, solution.players, solution.player_ev
        self.index = game.index
        self.player_mix, self.banker_mix = solution.player_mix, solution.banker_mix
        self.player_values = _player_values(solution)
        self.planner = planner = BankerPlanner(game, self.player_mix)
        self.scale = game.joint_reach(planner.player_reach) / np.maximum(planner.waits, TINY)
        """P(the banker's hand, given a player's count): it turns gains into stakes. Shape: [live hands, counts]."""
        look_values = response.look_values if response else game.banker.legal_values(planner.one_on_one_gains)
        self.look_values = look_values[:, :OPENING] / game.chance[:OPENING]
        """Each move's value at the first look, in stakes. Shape: [moves, opening hands]."""
        self.look_mix = solution.look_mix
        self.standings = _standings(game, planner.player_reach)

    def player(self, values: Sequence[int]) -> MixedMove:
        hand = _number(self.index, values, len(self.index.number))
        mix = self.player_mix[:, hand] if hand < self.index.live else pure(np.array(STAND))
        return _decision(MOVES, self.player_values[:, hand], mix)

    def look(self, values: Sequence[int]) -> MixedMove:
        """The banker's first look, before the players act. Values are per seat, for equal stakes."""
        hand = _number(self.index, values, OPENING)
        return _decision(LOOK_MOVES, self.look_values[:, hand], self.look_mix[:, hand])

    def banker(self, values: Sequence[int], facing: Facing) -> MixedMove:
        """The banker's own turn, against these bets."""
        hand, stakes = _number(self.index, values, self.index.live), self._stakes(facing)
        opens, legal = self.planner.opens, self.planner.legal[:, hand]
        states = TableStates.starting_at(stakes, opens)
        plan = self.planner.plan(states, range(hand, hand + 1))
        stands = self.planner.gains[STAND, hand] * stakes
        settles, escapes = self._chances(hand, states, plan)
        present = np.flatnonzero(stakes)
        gains = dict(compress(zip(MOVES, (plan.hit[hand, 0], stands.sum(), 0.0), strict=True), legal))
        settle, verb, opened = settles[present].max(), "stand", []
        if opens and legal[STAND]:
            openings = stands + plan.worth[hand, states.without[:, 0]]
            first = max(present, key=lambda count: (settles[count], openings[count]))
            gains["open"] = openings[first]
            opened = [COUNTS[count] for count in present if count == first or settles[count] == 1]
            if len(present) > 1 and settles[present].min() < 1:
                verb = "open"
        mix = {verb: settle, "escape": (1 - settle) * escapes, "hit": (1 - settle) * (1 - escapes)}
        scale = self.scale[hand] @ stakes
        return MixedMove(
            ev={verb: float(gain / scale) for verb, gain in gains.items()},
            mix={verb: float(mix.get(verb, 0)) for verb in gains},
            opens=tuple(place for place, (cards, _) in enumerate(facing) if cards in opened),
        )

    def standing(self, values: Sequence[int], facing: Facing) -> Standing:
        """How the banker's hand stands against these bets, each weighted by its stake."""
        return Standing(*(self._stakes(facing) @ self.standings[_number(self.index, values, self.index.live)]).tolist())

    def player_lookup(self) -> PlayerLookup:
        return lookups.player_lookup(self.player_mix)

    def banker_lookup(self) -> BankerLookup:
        """For a table of `players`. It is worked out anew each time, and takes 22 MB for nineteen."""
        opens = self.planner.opens
        if self.banker_mix is not None:
            return lookups.banker_lookup_by_count(self.index, self.banker_mix, self.players, opens)
        return lookups.banker_lookup(self.index, self.look_mix, self.planner.plan, self.players, opens)

    def _stakes(self, facing: Facing) -> Floats:
        """The share of the stakes behind each count. Shape: [counts]."""
        stakes, met = np.zeros(len(COUNTS)), waiting_counts(self.rules)
        if not facing or not all(cards in met and 0 < stake < inf for cards, stake in facing):
            raise InputError(f"the banker faces at least one bet, each with 2 to {met[-1]} cards and a stake above 0")
        for cards, stake in facing:
            stakes[COUNTS.index(cards)] += stake
        return np.asarray(stakes / stakes.sum())

    def _chances(self, hand: int, states: TableStates, plan: BankerPlan) -> tuple[Floats, float]:
        """The chance of settling the bets of each count now [counts], and of escaping otherwise."""
        alike = np.count_nonzero(states.stakes[:, 0]) == 1
        if self.banker_mix is not None and (alike or self.rules.bets_are_separate):
            mix = after_look(self.banker_mix)[:, hand]
            return mix[STAND], escape_chance(mix)[states.main_count()[0]]
        if not self.planner.opens:
            return plan.settles[:, hand, 0].repeat(len(COUNTS)), plan.escapes[hand, 0]
        settles, left = np.zeros(len(COUNTS)), 0
        for count in range(len(COUNTS)):
            settles[count] = plan.settles[count, hand, left]
            if settles[count] == 1:
                left = states.without[count, left]
        return settles, plan.escapes[hand, 0]


class Casual(NamedTuple):
    """A relative's play, which needs no solving and answers as a `BanLuckPolicy` does, without values.

    It takes every escape, draws to 16, tries its luck on 16 one time in four, and chases a Dragon with four cards
    of up to 17, aces low. As banker it plays the same way, whatever the players hold, and never opens.
    """

    rules: BanLuckRules

    def player(self, values: Sequence[int]) -> MixedMove:
        return self._turn(values, banker=False)

    def look(self, values: Sequence[int]) -> MixedMove:
        return MixedMove({"continue" if escape_refusal(self.rules, values) else "escape": 1.0})

    def banker(self, values: Sequence[int], facing: Facing = ()) -> MixedMove:
        return self._turn(values, banker=True)

    def player_lookup(self) -> PlayerLookup:
        return lookups.player_lookup(plays.player_mix(self.rules, lambda hand: self.player(hand).mix))

    def banker_lookup(self, players: int) -> BankerLookup:
        mix = plays.banker_mix(self.rules, lambda hand, count: (self.banker(hand) if count else self.look(hand)).mix)
        return lookups.banker_lookup_by_count(hand_index(self.rules), mix, players, opens=False)

    def _turn(self, values: Sequence[int], banker: bool) -> MixedMove:
        points = total(self.rules, values)
        if not escape_refusal(self.rules, values, banker):
            return MixedMove({"escape": 1.0})
        chasing = len(values) == MOST_CARDS - 1 and sum(values) <= 17 and points < 21
        if points < 16 or chasing or stand_refusal(self.rules, values, banker):
            return MixedMove({"hit": 1.0})
        return MixedMove({"hit": 0.25, "stand": 0.75} if points == 16 else {"stand": 1.0})


def habit_lookup(rules: BanLuckRules, stands_on: int, players: int) -> BankerLookup:
    """For the banker of `--banker-stands-on`."""
    return lookups.banker_lookup_by_count(hand_index(rules), plays.habit_mix(rules, stands_on), players, opens=False)


def _player_values(solution: Solution) -> Floats:
    """Each move's value in stakes, and minus infinity where the player has no such move. Shape: [moves, hands]."""
    game, banker = solution.game, solution.banker_reach
    values = np.full((len(MOVES), len(game.index.number)), -inf)
    values[:, : game.index.live] = game.player.legal_values(game.player_gains(banker))
    # A bust or 21 of three or four cards is still asked to stand.
    for place, count in enumerate(COUNTS[:-1]):
        hands, settling = game.finished_and_waiting(count), after_look(banker)[HIT : STAND + 1, :, place]
        values[STAND, hands] = np.einsum("pmb,mb->p", game.showdown_payoffs(hands, count), settling)
    np.divide(values, game.chance_in_play(banker), out=values, where=values > -inf)
    return values


def _standings(game: MatrixGame, player: Floats) -> Floats:
    """Each field of `Standing`, against a player of this reach. Shape: [live hands, counts, fields]."""
    pays, live = game.payoffs, game.joint_chance.shape[1]
    showdowns = pays.showdown[:, pays.group[:live]]
    busts = np.array([kind in BUSTS for kind in pays.kinds])[:, None]
    by_count = []
    for waiting in game.waiting_reach(player).T:
        # P(the player waits with a hand of the group, and the banker holds the hand). Shape: [groups, live hands].
        joint = np.zeros_like(showdowns)
        for group in set(pays.group[waiting > 0].tolist()):
            hands = np.flatnonzero((pays.group == group) & (waiting > 0))
            joint[group] = np.einsum("p,pb->b", waiting[hands], game.joint_chance[hands])
        joint /= np.maximum(joint.sum(axis=0), TINY)
        by_count.append([(joint * event).sum(axis=0) for event in (showdowns < 0, showdowns > 0, busts)])
    return np.array(by_count).transpose(2, 0, 1)


def _number(index: HandIndex, values: Sequence[int], limit: int) -> int:
    """The hand's number, which must be under `limit`."""
    number = index.number.get(tuple(sorted(values)), limit)
    if number >= limit:
        raise InputError(f"there is no such move to make with the card values {tuple(values)}")
    return number


def _decision(verbs: Sequence[str], values: Floats, mix: Floats) -> MixedMove:
    legal = np.flatnonzero(values > -inf).tolist()
    if not legal:
        raise InputError("there is no move to make with this hand, as its turn ends by itself")
    ev = {verbs[move]: float(values[move]) + 0.0 for move in legal}  # Adding 0 turns -0.0 into 0.0.
    return MixedMove({verbs[move]: float(mix[move]) for move in legal}, ev)
