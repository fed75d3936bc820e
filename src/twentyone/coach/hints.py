"""A hint: each move's value, and why the best is best."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from twentyone.coach.coach import Coach, Policy, Spot, Weighed
from twentyone.core.cards import Card, parse_cards
from twentyone.core.chips import CHIP
from twentyone.core.errors import InputError, Refusal
from twentyone.core.moves import Move
from twentyone.core.options import Rules
from twentyone.text import Message, say

STAKE = 10 * CHIP
"""The stake of a hand that someone types into the calculator."""


class Hint(NamedTuple):
    spot: Spot
    moves: list[Weighed]
    """The best first."""
    reason: Message
    earlier: "Hint | None" = None
    """For a made-up hand: a choice that the same cards give earlier in the round."""
    planned: str | None = None
    """At a practice table: the verb of the counter's own indices, which comes first whatever the values say."""
    cases: "tuple[tuple[Message, Hint], ...]" = ()
    """For a made-up hand: other spots that its cards could mean, each under a heading."""

    def to_json(self) -> dict[str, Any]:
        spot = self.spot
        shared = {"kind": spot.kind, "cards": list(map(str, spot.cards)), "hand": spot.hand, "stake": spot.stake}
        return {
            "spot": {**shared, "up": None, "facing": [], **spot.details()},
            "moves": [
                {**move._asdict(), "value": value, "share": share, "cost": cost}
                for move, value, share, cost in self.moves
            ],
            "reason": self.reason,
            "earlier": self.earlier and self.earlier.to_json(),
            "planned": self.planned,
            "cases": [{"title": title, "hint": case.to_json()} for title, case in self.cases],
        }


def hint(coach: Coach, policy: Policy, spot: Spot, moves: Sequence[Move]) -> Hint:
    weighed = coach.weigh(policy, spot, moves)
    return Hint(spot, weighed, coach.reason(policy, spot, weighed) if len(weighed) > 1 else say("coach.why.only"))


def calculate(coach: Coach, policy: Policy, hand: str, up: str, facing: Sequence[int], doubled: bool = False) -> Hint:
    """A hint for a made-up hand, against an `up` card or `facing` hidden hands of so many cards."""
    cards, shown = typed_cards(coach.rules, hand, up)
    if len(cards) < 2:
        raise Refusal("refusal.coach.incomplete")
    if doubled:
        return hint(coach, policy, *coach.doubled(cards, shown, STAKE))
    spot, moves = coach.made_up(policy, cards, shown, facing, STAKE)
    earlier = coach.earlier(spot)
    cases = tuple((title, hint(coach, policy, case, its_moves)) for title, case, its_moves in coach.cases(policy, spot))
    return hint(coach, policy, spot, moves)._replace(earlier=earlier and hint(coach, policy, *earlier), cases=cases)


def typed_cards(rules: Rules, *hands: str) -> list[tuple[Card, ...]]:
    """Read hands that were typed on the page, and refuse them unless the shoe can hold them all."""
    try:
        read = list(map(parse_cards, hands))
    except InputError as error:
        raise Refusal("refusal.server.malformed", detail=str(error)) from None
    try:
        rules.check_supply(card for cards in read for card in cards)
    except InputError:
        raise Refusal("refusal.coach.too_many") from None
    return read
