"""Looking back on rounds: what the game itself, a person's decisions and luck each did to their chips."""

import heapq
from collections.abc import Container, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple, Protocol

from twentyone.coach.game import CoachedGame
from twentyone.coach.hints import Hint, hint
from twentyone.coach.jobs import solve
from twentyone.core.engine import Registry
from twentyone.core.moves import Move
from twentyone.core.round import Decision, Round, View
from twentyone.records.reading import parse_record
from twentyone.records.record import Record

WORST_KEPT = 5


class PlayedRound(NamedTuple):
    """A stored round, and one person's part in it."""

    number: int
    record: str
    player: str | None
    """None if the person sat this round out."""
    chips: int | None
    """The player's, at the round's start."""
    assisted: tuple[int, ...] = ()
    note: str = "null"
    """The JSON that the game stored with the round."""


class OwnCoach(Hashable, Protocol):
    """A coach that one table has in place of its game's usual one. It is a plain value, as its work runs elsewhere."""

    def hint(self, spot: Any, moves: Sequence[Move]) -> Hint: ...

    def review(self, rounds: Sequence[PlayedRound]) -> dict[str, Any]: ...


class Mistake(NamedTuple):
    round: int
    move: Move
    cost: float
    hint: Hint
    end: View


@dataclass
class Review:
    """One person's review. Amounts are hundredths of a chip. `result` is `expected`, less `cost`, plus luck."""

    rounds: int = 0
    decisions: int = 0
    """The decisions that had more than one move to choose from."""
    mistakes: int = 0
    result: int = 0
    expected: float = 0
    """What these bets gain on average under best play."""
    cost: float = 0
    worst: list[Mistake] = field(default_factory=list)

    def add(
        self,
        game: CoachedGame,
        number: int,
        record: Record,
        player: str,
        chips: int | None = None,
        assisted: Container[int] = (),
    ) -> None:
        """Count a finished round that the player was in. Moves past their `chips` at its start are not expected.

        `assisted` are those of their moves, from 0, that a stand-in or a lesson chose. What those cost counts as luck.
        """
        coach = game.coach_for(record.rules, len(record.bets))
        policy = solve(coach)
        end, made = choices(record, player, chips, assisted)
        self.rounds += 1
        self.result += end.gains[player]
        side = {player: 1} if player != record.house else {bet.player: -1 for bet in record.bets}
        self.expected += sum(side.get(bet.player, 0) * coach.expected(policy, bet) for bet in record.bets)
        for seen, decision, moves in made:
            advice = hint(coach, policy, coach.spot(seen, decision), moves)
            self.decisions += 1
            if cost := next(each.cost for each in advice.moves if each.move == moves[0]):
                self.add_mistake(Mistake(number, moves[0], cost, advice, record.game.view(end, None)))

    def add_mistake(self, mistake: Mistake) -> None:
        self.mistakes += 1
        self.cost += mistake.cost
        self.worst = heapq.nlargest(WORST_KEPT, [*self.worst, mistake], key=lambda each: each.cost)

    def amounts(self) -> dict[str, int]:
        """The result and its parts in whole hundredths. Luck takes the rounding, so that they still add up."""
        expected, cost = round(self.expected), round(self.cost)
        return {"result": self.result, "expected": expected, "cost": cost, "luck": self.result - expected + cost}

    def to_json(self) -> dict[str, Any]:
        worst = [
            {"round": number, **move._asdict(), "cost": cost, "hint": advice.to_json(), "end": end}
            for number, move, cost, advice, end in self.worst
        ]
        counts = {"rounds": self.rounds, "decisions": self.decisions, "mistakes": self.mistakes}
        return {**counts, **self.amounts(), "worst": worst}


def choices(
    record: Record, player: str, chips: int | None, assisted: Container[int]
) -> tuple[Round, list[tuple[View, Decision, list[Move]]]]:
    """The finished round, and each choice among several moves: what the player saw, and the moves, theirs first."""
    *states, end = record.states()
    own_moves, made = count(), []
    for state, played in zip(states, record.parsed_moves(), strict=True):
        decision = state.pending()[0]
        if decision.player != player or next(own_moves) in assisted:
            continue
        if state.VERBS[played.verb] == "amount" and played.amount is None:
            played = Move(played.verb, state.price(decision, played.verb)[1])
        free = None if chips is None else chips + state.gains[player] - state.at_stake(player)
        moves = [played, *(move for move in state.legal_moves(state.offers(decision, free)) if move != played)]
        if len(moves) > 1:
            made.append((record.game.view(state, player), decision, moves))
    return end, made


def review_evening(games: Registry[CoachedGame], rounds: Iterable[PlayedRound]) -> dict[str, Any]:
    review = Review()
    for number, stored, player, chips, assisted, _ in rounds:
        if player is not None:
            record = parse_record(games, stored)
            review.add(games.of(record.rules), number, record, player, chips, assisted)
    return review.to_json()
