"""A blackjack decision, as the seat that makes it sees it."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from twentyone.coach.coach import Spot
from twentyone.core.cards import ACE, VALUES, Card, rank_of
from twentyone.games.casino.engine.hand import describe, hand_total, is_blackjack, is_paid_at_once, may_rescue, total
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.solver.hands import shared_suit
from twentyone.games.casino.solver.policy import CasinoPolicy
from twentyone.text import Message, say


class Raised(NamedTuple):
    """The EV of a doubled or split bet, for each chip of its two parts."""

    first: float
    added: float


@dataclass(frozen=True, slots=True)
class CasinoSpot(Spot):
    """A blackjack decision. Its `kind` is `play`, `insurance`, `back_double`, `back_split` or `rescue`."""

    rules: CasinoRules
    up: Card
    hands: int = 1
    """How many hands its box holds."""
    added: int = 0
    """For a rescue: what the bet doubled for."""

    @property
    def split(self) -> bool:
        return self.hands > 1

    @property
    def hand(self) -> Message:
        if self.kind == "rescue":
            return say("coach.doubled", total=hand_total(self.rules, self.values, doubled=True).points)
        return describe(self.values, self.split)

    def details(self) -> dict[str, Any]:
        return {"up": str(self.up)}

    def against(self) -> str:
        return f" against the dealer's {self.up.pretty()}"

    def move_values(self, policy: CasinoPolicy) -> dict[str, float]:
        """Each move's value per unit of first stake. A rescue's values allow for a double that was for less."""
        if self.kind == "rescue":
            return self._rescue_values(policy, self.added / self.stake)
        suit = shared_suit(self.cards)
        return policy.against[self.up.value].values(self.values, split=self.split, hands=self.hands, suit=suit)

    def raised(self, policy: CasinoPolicy, verb: str) -> Raised:
        """The first stake and the added one gain alike, except that a dealer's Blackjack may spare the added one.

        A double is valued here as if it could not be rescued.
        """
        rescue_gain = self.rescue_gain(policy, 1) if verb == "double" else 0
        return _parts(self.move_values(policy)[verb] - rescue_gain, self.chance_of_sparing(policy, verb))

    def rescue_gain(self, policy: CasinoPolicy, share: float) -> float:
        """What the right to a rescue adds to a double for this share of the stake."""
        gain = 0.0
        for value in VALUES if self.rules.double_rescue else ():
            drawn = replace(self, cards=(*self.cards, Card(rank_of(value))))
            if may_rescue(self.rules, drawn.values):
                values = drawn._rescue_values(policy, share)
                chance = self.chance_of_card(value.__eq__, self.up) * drawn._played_out() / self._played_out()
                gain += chance * max(values["rescue"] - values["stand"], 0)
        return gain

    def chance_of_blackjack(self) -> float:
        """The chance that the dealer still makes Blackjack."""
        return 0.0 if self.rules.hole_card else self._blackjack_card()

    def chance_of_sparing(self, policy: CasinoPolicy, verb: str) -> float:
        """P(the dealer gets a Blackjack that takes the first stake, and returns the one that `verb` adds)."""
        takes, blackjack = self.rules.dealer_blackjack_takes, self.chance_of_blackjack()
        if not blackjack or takes == "all":
            return 0.0
        if verb == "split":
            return policy.against[self.up.value].spared_by_split[self.values[0]]

        def spared(value: int) -> bool:
            hand = (*self.values, value)
            is_bust = total(hand).points > 21
            return takes == "original" if is_bust else not is_paid_at_once(self.rules, hand, doubled=True)

        hole = Card("T" if self.up.value == ACE else "A")
        return blackjack * self.chance_of_card(spared, self.up, hole)

    def _rescue_values(self, policy: CasinoPolicy, share: float) -> dict[str, float]:
        """For a hand that has its double's card, after a double for this share of the stake."""
        values = policy.against[self.up.value].doubled_values(self.values)
        spared = self.chance_of_blackjack() * (self.rules.dealer_blackjack_takes != "all")
        first, added = _parts(values["stand"], spared)
        return values | {"stand": first + share * added}

    def _blackjack_card(self) -> float:
        return self.chance_of_card(lambda value: is_blackjack((self.up.value, value)), self.up)

    def _played_out(self) -> float:
        """The chance that the dealer's peek would not have ended the round."""
        return 1 - self.rules.hole_card * self._blackjack_card()


def _parts(both: float, spared: float) -> Raised:
    return Raised((both - spared) / 2, (both + spared) / 2)
