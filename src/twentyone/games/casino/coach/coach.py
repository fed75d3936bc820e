"""Coaching blackjack: the decision at hand, what each move is worth by the solved policy, and why the best is best."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from twentyone.coach.coach import Coach, Weighed, cards_of
from twentyone.core.cards import ACE, Card
from twentyone.core.errors import Refusal
from twentyone.core.moves import Move
from twentyone.games.casino.coach.reasons import reason
from twentyone.games.casino.coach.spot import CasinoSpot
from twentyone.games.casino.engine.boxes import BoxBet, BoxDecision
from twentyone.games.casino.engine.hand import completing_value, ends_by_itself, hand_total, may_rescue, total
from twentyone.games.casino.engine.payouts import SPADES, SUITED
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.engine.side_bets import SIDE_BETS
from twentyone.games.casino.engine.view import CasinoView
from twentyone.games.casino.solver.hands import could_be_doubled
from twentyone.games.casino.solver.policy import CasinoPolicy
from twentyone.text import Message, say


class CasinoCoach(Coach):
    rules: CasinoRules

    def solve(self) -> Any:
        from twentyone.games.casino.solver.api import policy

        return policy(self.rules)

    def spot(self, view: CasinoView, decision: BoxDecision) -> CasinoSpot:
        box = next(box for box in view["boxes"] if box["box"] == decision.box)
        hand = next((hand for hand in box["hands"] if hand["active"]), box["hands"][0])
        stake = next(bet["stake"] for bet in box["bets"] if bet["player"] == decision.player)
        cards, (up,), hands = cards_of(hand["cards"]), cards_of(view["dealer"]["cards"][:1]), len(box["hands"])
        if view["phase"] == "back_split":
            # The pair is apart already, but the choice is about the pair.
            cards, hands = cards + cards_of(box["hands"][box["hands"].index(hand) + 1]["cards"]), hands - 1
        wagers = hand["wagers"] if view["phase"] == "rescue" else []
        added = sum(wager["stake"] - stake for wager in wagers if wager["player"] == decision.player)
        return CasinoSpot(self.rules, view["phase"], cards, stake, up, hands, added)

    def values(
        self, policy: CasinoPolicy, spot: CasinoSpot, moves: Sequence[Move]
    ) -> Iterator[tuple[Move, float, float]]:
        plain = {} if spot.kind == "insurance" else spot.move_values(policy)
        values = {move: _value(policy, spot, move, plain) for move in moves}
        best = max(values, key=values.__getitem__)
        return ((move, value, float(move == best)) for move, value in values.items())

    def reason(self, policy: CasinoPolicy, spot: CasinoSpot, weighed: Sequence[Weighed]) -> Message:
        return reason(policy, spot, weighed)

    def rule_of_thumb(self, spot: CasinoSpot) -> list[str]:
        if spot.kind == "rescue":
            is_poor = hand_total(self.rules, spot.values, doubled=True).points < 17 and not 2 <= spot.up.value <= 7
            return ["rescue" if is_poor else "stand"]
        if spot.kind != "play":
            return ["decline"]
        (points, soft), up = total(spot.values), spot.up.value
        wishes = []
        if spot.values[0] in (ACE, 8) and 2 <= up <= 9:
            wishes.append("split")
        if points in (10, 11) and 2 <= up <= 9:
            wishes.append("double")
        stands_from = 18 if soft else 13 if 2 <= up <= 6 else 17
        return [*wishes, "hit", "stand"] if points < stands_from else [*wishes, "stand", "hit"]

    def odds(self, policy: CasinoPolicy) -> dict[str, Any]:
        return super().odds(policy) | {f"{bet.title}_ev": bet.value(self.rules) for bet in SIDE_BETS.values()}

    def expected(self, policy: CasinoPolicy, bet: BoxBet) -> float:
        sides = (wager * (SIDE_BETS[name].value(self.rules) or 0) for name, wager in bet.sides.items())
        return super().expected(policy, bet) + float(sum(sides))

    def made_up(
        self, policy: CasinoPolicy, cards: tuple[Card, ...], up: tuple[Card, ...], facing: Sequence[int], stake: int
    ) -> tuple[CasinoSpot, list[Move]]:
        if len(up) != 1 or facing:
            raise Refusal("refusal.coach.incomplete")
        spot = CasinoSpot(self.rules, "play", cards, stake, up[0])
        if ends_by_itself(self.rules, spot.values, split=False, hands=1):
            raise Refusal("refusal.coach.no_move", hand=spot.hand)
        return spot, [Move(verb) for verb in spot.move_values(policy)]

    def doubled(self, cards: tuple[Card, ...], up: tuple[Card, ...], stake: int) -> tuple[CasinoSpot, list[Move]]:
        if len(up) != 1:
            raise Refusal("refusal.coach.incomplete")
        spot = CasinoSpot(self.rules, "rescue", cards, stake, up[0], added=stake)
        if not self._may_be_rescued(spot):
            raise Refusal("refusal.coach.not_doubled")
        return spot, [Move("stand"), Move("rescue")]

    def cases(self, policy: CasinoPolicy, spot: CasinoSpot) -> Iterator[tuple[Message, CasinoSpot, list[Move]]]:
        """The same cards doubled, and in each suiting that changes the best move."""
        if self._may_be_rescued(spot):
            yield say("page.odds.if_doubled"), *self.doubled(spot.cards, (spot.up,), spot.stake)
        if not completing_value(spot.values) or any(card.suit for card in spot.cards):
            return
        best = next(iter(spot.move_values(policy)))
        for suiting, suit in ((SUITED, "H"), (SPADES, "S")):
            suited = replace(spot, cards=tuple(Card(card.rank, suit) for card in spot.cards))
            if (verbs := list(suited.move_values(policy)))[0] != best:
                best = verbs[0]
                yield say(f"page.odds.if_{suiting}"), suited, list(map(Move, verbs))

    def _may_be_rescued(self, spot: CasinoSpot) -> bool:
        return could_be_doubled(self.rules, spot.values) and may_rescue(self.rules, spot.values)

    def grids(self) -> list[dict[str, Any]]:
        from twentyone.games.casino.coach.grids import grids

        return grids(self.rules)

    def rule_values(self) -> list[dict[str, Any]]:
        """House rules are priced against their preset, and the preset's own rules against the game's defaults."""
        from twentyone.games.casino.solver.api import analyze

        groups = self.rules.groups()
        priced = {
            each.option: each
            for rules in (replace(self.rules, preset=CasinoRules.preset), self.rules)
            for each in analyze(rules, rule_values=True).rule_values or ()
        }
        return [
            {"option": option, "value": each.value, "instead_of": each.preset_value, "worth": each.worth}
            for option, each in priced.items()
            if groups[option] != "side_bets"
        ]


def _value(policy: CasinoPolicy, spot: CasinoSpot, move: Move, plain: Mapping[str, float]) -> float:
    """The move's EV, in the units of the spot's stake. `plain` is the spot's `move_values`."""
    if spot.kind == "insurance":
        return 0 if move.verb == "decline" else policy.insurance(spot.values) * (move.amount or spot.stake // 2)
    if move.verb not in ("double", "decline"):
        return spot.stake * plain[move.verb]
    first, added = spot.raised(policy, "split" if spot.kind == "back_split" else "double")
    if move.verb == "decline":
        return spot.stake * first
    amount = move.amount or spot.stake
    return spot.stake * (first + spot.rescue_gain(policy, amount / spot.stake)) + added * amount
