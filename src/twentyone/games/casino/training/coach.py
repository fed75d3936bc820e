"""Coaching a counter: hints by their own indices, and a review that prices errors of count, play and bet apart.

Every value is the exact solver's, for the cards that the counter had not yet seen. docs/counting.md gives the method.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import count as whole_numbers
from typing import Any, cast

from twentyone.coach.coach import Weighed, move_name
from twentyone.coach.hints import Hint
from twentyone.coach.review import WORST_KEPT, Mistake, Review, choices
from twentyone.core.engine import Registry
from twentyone.core.moves import Move
from twentyone.games.casino.coach.coach import CasinoCoach
from twentyone.games.casino.coach.spot import CasinoSpot
from twentyone.games.casino.counting.systems import signed_count
from twentyone.games.casino.engine.boxes import BoxBet, BoxDecision
from twentyone.games.casino.engine.engine import CasinoEngine
from twentyone.games.casino.engine.hand import hand_total
from twentyone.games.casino.engine.payouts import suiting_of
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.engine.view import CasinoView
from twentyone.games.casino.solver import api as analysis
from twentyone.games.casino.solver.policy import CasinoPolicy
from twentyone.games.casino.solver.shoe import Composition, can_run_out, insurance_value, shoe_of
from twentyone.games.casino.solver.up_card import UpCardSolver
from twentyone.games.casino.solver.warming import kernels_for_answer
from twentyone.games.casino.training.counted import Counted, PractisedRound
from twentyone.games.casino.training.plan import fitted
from twentyone.games.casino.training.practice import Stake, betting_count, planned_stake, unseen_cards
from twentyone.games.casino.training.stakes import Staking
from twentyone.records.reading import parse_record
from twentyone.records.record import Record
from twentyone.text import Message, say

_KINDS = ("count", "play", "bet")


class CountersPlay:
    """What the counting file does at this table."""

    def __init__(self, table: Counted) -> None:
        self.rules, self._limits = table.rules, table.limits
        self.counting, self._chart, _ = fitted(self.rules, table.file, table.penetration)

    def count(self, unseen: Composition, miss: float = 0) -> int:
        """For someone whose running count is out by `miss`."""
        running = self.counting.running_count(self.rules, unseen) + Fraction(str(miss))
        return self.counting.converted(self.rules, running, sum(unseen))

    def stake(self, played: PractisedRound, miss: float = 0) -> tuple[int, Stake]:
        """The betting count before a round, and what the file does at it."""
        count = betting_count(self.counting, self.rules, played.unseen, miss)
        return count, planned_stake(self.counting, self.rules, count, played.entered, self._limits)

    def move(self, spot: CasinoSpot, verbs: Sequence[str], count: int) -> tuple[str, Message] | None:
        """The verb, and why. None for a backer's choice, on which a counting file is silent."""
        if len(verbs) == 1:
            return verbs[0], say("coach.why.only")
        if spot.kind == "insurance":
            if (index := self.counting.insurance) is None:
                return "decline", say("counting.why.never_insure")
            verb = "insure" if count >= index else "decline"
        elif spot.kind == "play":
            charted = self._chart.move(spot.values, spot.up.value, verbs, suiting_of(spot.cards))
            verb, place = self.counting.decide(spot.values, spot.up.value, verbs, count, charted)
            if place is None:
                return verb, say("counting.why.chart", count=signed_count(count), move=move_name(verb, spot.kind))
            index = self.counting.plays[place].border
        elif spot.kind == "rescue":
            points = hand_total(self.rules, spot.values, doubled=True).points
            verb = "rescue" if self._chart.rescues(points, spot.up.value) else "stand"
            return verb, say("counting.why.rescue", move=move_name(verb, spot.kind))
        else:
            return None
        side = "counting.why.from" if count >= index else "counting.why.below"
        return verb, say(side, count=signed_count(count), index=signed_count(index), move=move_name(verb, spot.kind))

    def hint(self, spot: CasinoSpot, moves: Sequence[Move], unseen: Composition) -> Hint:
        values = _values(self.rules, spot, moves, unseen)
        best = max(values, key=values.__getitem__)
        planned = self.move(spot, [move.verb for move in moves], self.count(unseen))
        verb, reason = planned or (best.verb, say("counting.why.backer"))
        # A file doubles and insures for as much as it may.
        right = max((move for move in values if move.verb == verb), key=lambda move: move.amount or 0)
        if best.verb != verb and values[best] - values[right] >= 1:
            reason = say("counting.why.exception", reason=reason, best=move_name(best.verb, spot.kind))
        weighed = [
            Weighed(move, each, float(move == right), max(0, values[right] - each)) for move, each in values.items()
        ]
        return Hint(spot, sorted(weighed, key=lambda each: (-each.share, -each.value)), reason, planned=verb)


@dataclass
class CountedReview:
    plan: CountersPlay
    review: Review = field(default_factory=Review)
    errors: Counter[str] = field(default_factory=Counter)
    costs: dict[str, float] = field(default_factory=lambda: dict.fromkeys(_KINDS, 0.0))
    bets: list[dict[str, Any]] = field(default_factory=list)
    """Those that were not the file's."""

    def add(self, played: PractisedRound, miss: float) -> None:
        """`miss` is how far out the running count was found to be at the next quiz in this shoe."""
        record = parse_record(Registry(CasinoEngine()), played.record)
        self.review.rounds += 1
        self._add_bets(played, [cast(BoxBet, bet) for bet in record.bets if bet.player == played.player], miss)
        if played.player is not None:
            self._add_moves(played, record, played.player, miss)

    def _add_bets(self, played: PractisedRound, bets: list[BoxBet], miss: float) -> None:
        plan, (count, stake) = self.plan, self.plan.stake(played)
        staking = Staking(plan.rules, bets, stake, bool(plan.counting.boxes), _edge(plan.rules, played.unseen))
        self.review.expected += staking.edge * sum(staking.planned)
        if not staking.is_right:
            miscounted = replace(staking, plan=plan.stake(played, miss)[1]).is_right
            kind = self._charge("count" if miscounted else "bet", staking.cost)
            self.bets.append({"round": played.number, "kind": kind, "count": count, **staking.to_json()})

    def worst_bets(self) -> list[dict[str, Any]]:
        """The costliest, and the one most above the plan: with the edge, that costs nothing but risks most."""
        costliest = sorted(self.bets, key=lambda each: (-each["cost"], -each["times"]))[:WORST_KEPT]
        riskiest = max(self.bets, key=lambda each: each["times"], default=None)
        return [*costliest, riskiest] if riskiest and riskiest["times"] > 1 and riskiest not in costliest else costliest

    def _add_moves(self, played: PractisedRound, record: Record, player: str, miss: float) -> None:
        plan = self.plan
        end, made = choices(record, player, played.chips, played.assisted)
        self.review.result += end.gains[player]
        for seen, decision, moves in made:
            shown = cast("CasinoView", seen)
            spot = CasinoCoach(plan.rules, 1).spot(shown, cast(BoxDecision, decision))
            unseen = unseen_cards(plan.rules, played.unseen, shown)
            advice = plan.hint(spot, moves, unseen)
            self.review.decisions += 1
            if moves[0] != advice.moves[0].move:
                believed = plan.move(spot, [move.verb for move in moves], plan.count(unseen, miss))
                miscounted = believed is not None and advice.planned != believed[0] == moves[0].verb
                cost = next(each.cost for each in advice.moves if each.move == moves[0])
                self._charge("count" if miscounted else "play", cost)
                self.review.add_mistake(Mistake(played.number, moves[0], cost, advice, record.game.view(end, None)))

    def _charge(self, kind: str, cost: float) -> str:
        self.errors[kind] += 1
        self.costs[kind] += cost
        return kind


def hint(table: Counted, spot: CasinoSpot, moves: Sequence[Move]) -> Hint:
    return CountersPlay(table).hint(spot, moves, table.unseen)


def review(table: Counted, rounds: Sequence[PractisedRound]) -> dict[str, Any]:
    """A quiz speaks for the rounds before it, back to the last quiz or shuffle, so the latest round goes first."""
    counted, miss, full = CountedReview(CountersPlay(table)), table.miss or 0, shoe_of(table.rules)
    for played in reversed(rounds):
        counted.add(played, miss)
        if played.miss is not None or played.unseen == full:
            miss = played.miss or 0
    quizzes = [each for each in (*(played.miss for played in rounds), table.miss) if each is not None]
    # Each part is rounded first, so that the parts add up to the whole.
    costs = {kind: round(cost) for kind, cost in counted.costs.items()}
    counted.review.cost = sum(costs.values())
    return counted.review.to_json() | {
        "counting": {
            "quizzes": len(quizzes),
            "right": quizzes.count(0),
            "errors": [{"kind": kind, "mistakes": counted.errors[kind], "cost": costs[kind]} for kind in _KINDS],
            "bets": counted.worst_bets(),
        }
    }


def _solvable(rules: CasinoRules, shoe: Composition) -> Composition:
    """A shoe that a round could empty is solved as the least multiple of itself that it could not."""
    multiples = (tuple(times * cards for cards in shoe) for times in whole_numbers(1))
    return next(each for each in multiples if not can_run_out(rules, each))


@lru_cache(maxsize=4096)
def _edge(rules: CasinoRules, shoe: Composition) -> float:
    return sum(solver.chance * solver.best_value() for solver in analysis.solve(rules, _solvable(rules, shoe)))


def _values(rules: CasinoRules, spot: CasinoSpot, moves: Sequence[Move], unseen: Composition) -> dict[Move, float]:
    # The last card of a shoe is followed by its discards.
    unseen = unseen if any(unseen) else shoe_of(rules)
    if spot.kind == "insurance":
        return {move: insurance_value(unseen) * (move.amount or 0) for move in moves}
    # The solver takes the hand and the up card out for itself.
    held = (*spot.values, spot.up.value)
    shoe = tuple(cards + held.count(value) for value, cards in enumerate(_solvable(rules, unseen), start=1))
    solved = UpCardSolver(rules, shoe, spot.up.value, kernels_for_answer()).after_peek()
    policy = CasinoPolicy(rules, 0, {spot.up.value: solved})
    return {move: value for move, value, _ in CasinoCoach(rules, 1).values(policy, spot, moves)}
