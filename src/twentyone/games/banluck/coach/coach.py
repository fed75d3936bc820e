"""Coaching Ban-Luck: what each move is worth under the solved policy, and why the best is best."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from twentyone.coach.coach import Coach, Weighed, cards_of
from twentyone.core.cards import Card
from twentyone.core.errors import InputError, Refusal
from twentyone.core.moves import Move
from twentyone.core.round import Decision
from twentyone.games.banluck.coach.reasons import reason
from twentyone.games.banluck.coach.spot import BanLuckSpot, Faced
from twentyone.games.banluck.engine.hand import escape_refusal, is_finished, total
from twentyone.games.banluck.engine.rules import MOST_CARDS, BanLuckRules, waiting_counts
from twentyone.games.banluck.engine.view import BanLuckView
from twentyone.text import Message

if TYPE_CHECKING:
    from twentyone.games.banluck.solver.policy import BanLuckPolicy, Casual, MixedMove


class BanLuckCoach(Coach):
    rules: BanLuckRules

    @staticmethod
    def most_players(rules: BanLuckRules) -> int:
        return rules.most_people - 1

    def solve(self) -> Any:
        from twentyone.games.banluck.solver.api import policy

        return policy(self.rules, self.players)

    def spot(self, view: BanLuckView, decision: Decision) -> BanLuckSpot:
        if view["phase"] == "player":
            hand = next(hand for hand in view["players"] if hand["player"] == decision.player)
            return BanLuckSpot(self.rules, "player", cards_of(hand["cards"]), hand["stake"])
        facing = tuple(Faced(h["player"], len(h["cards"]), h["stake"]) for h in view["players"] if not h["settled"])
        stake = sum(faced.stake for faced in facing)
        return BanLuckSpot(self.rules, view["phase"], cards_of(view["banker"]["cards"]), stake, facing)

    def values(
        self, policy: "BanLuckPolicy", spot: BanLuckSpot, moves: Sequence[Move]
    ) -> Iterator[tuple[Move, float, float]]:
        """Where two moves open hands of as many cards, only the earlier is given."""
        decision = _decision(policy, spot)
        faced = {each.player: each for each in spot.facing}
        advised = [spot.facing[place].player for place in decision.opens]
        counts_opened = set()
        for move in moves:
            if move.target is not None:
                if faced[move.target].cards in counts_opened:
                    continue
                counts_opened.add(faced[move.target].cards)
            if move.target is None or move.target in advised:
                yield move, decision.ev[move.verb] * spot.stake, decision.mix[move.verb]
            else:
                best = max(decision.ev.values()) * spot.stake
                yield move, min(_value_of_opening(policy, spot, faced[move.target]), best), 0

    def reason(self, policy: "BanLuckPolicy", spot: BanLuckSpot, weighed: Sequence[Weighed]) -> Message:
        return reason(policy, spot, weighed)

    def rule_of_thumb(self, spot: BanLuckSpot) -> list[str]:
        # A fifth card may make a Dragon, which is worth a little more risk.
        stands_from = 17 if len(spot.cards) == 4 else 16
        draws = total(spot.rules, spot.values) < stands_from
        return ["escape", "continue", *(["hit", "stand"] if draws else ["stand", "hit"])]

    def best_move(
        self, policy: "BanLuckPolicy", spot: BanLuckSpot, moves: Sequence[Move], rng: random.Random, casual: bool
    ) -> Move:
        # This needs NumPy, which came with the policy. Any earlier, a table would wait for the import.
        from twentyone.games.banluck.solver.policy import Casual

        choice = _decision(Casual(self.rules) if casual else policy, spot)
        [verb] = rng.choices(list(choice.mix), list(choice.mix.values()))
        return Move(verb, target=spot.facing[choice.opens[0]].player if verb == "open" else None)

    def odds(self, policy: "BanLuckPolicy") -> dict[str, Any]:
        return super().odds(policy) | {"approximate": self.players > 1}

    def made_up(
        self, policy: "BanLuckPolicy", cards: tuple[Card, ...], up: tuple[Card, ...], facing: Sequence[int], stake: int
    ) -> tuple[BanLuckSpot, list[Move]]:
        if up:
            raise Refusal("refusal.coach.incomplete")
        if len(cards) > MOST_CARDS:
            raise Refusal("refusal.coach.sixth_card")
        if len(facing) > self.players or not set(facing) <= set(waiting_counts(self.rules)):
            raise Refusal("refusal.coach.facing", players=self.players, most=waiting_counts(self.rules)[-1])
        faced = tuple(Faced(f"#{seat}", count, stake) for seat, count in enumerate(facing, start=1))
        spot = BanLuckSpot(self.rules, "banker" if faced else "player", cards, stake * max(1, len(faced)), faced)
        no_move = Refusal("refusal.coach.no_move", hand=spot.hand)
        if is_finished(spot.rules, spot.values):
            raise no_move
        try:
            verbs = _decision(policy, spot).ev
        except InputError:
            raise no_move from None
        # Against one bet, opening is standing.
        targets = [each.player for each in faced] if len(faced) > 1 else []
        return spot, [Move(verb, target=name) for verb in verbs for name in (targets if verb == "open" else [None])]

    def earlier(self, spot: BanLuckSpot) -> tuple[BanLuckSpot, list[Move]] | None:
        """On two cards, the banker may escape only at the first look, before anyone has drawn."""
        if spot.kind != "banker" or len(spot.cards) != 2 or escape_refusal(self.rules, spot.values):
            return None
        facing = tuple(each._replace(cards=2) for each in spot.facing)
        return replace(spot, kind="look", facing=facing), [Move("continue"), Move("escape")]

    def grids(self) -> list[dict[str, Any]]:
        from twentyone.games.banluck.coach.grids import grids

        return grids(self.rules, self.players)


def _decision(policy: "BanLuckPolicy | Casual", spot: BanLuckSpot) -> "MixedMove":
    if spot.kind == "banker":
        return policy.banker(spot.values, [(faced.cards, faced.stake) for faced in spot.facing])
    return policy.player(spot.values) if spot.kind == "player" else policy.look(spot.values)


def _value_of_opening(policy: "BanLuckPolicy", spot: BanLuckSpot, opened: Faced) -> float:
    """For a bet that the policy would not open first: settle it as it stands, and then play best."""
    rest = [(each.cards, each.stake) for each in spot.facing if each != opened]
    now = policy.banker(spot.values, [(opened.cards, opened.stake)]).ev["stand"] * opened.stake
    return now + max(policy.banker(spot.values, rest).ev.values()) * (spot.stake - opened.stake)
