"""Why a Ban-Luck move is best: the facts of a decision, and the claims that may be made of them."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from twentyone.coach.coach import Weighed
from twentyone.coach.reasons import NEGLIGIBLE, Claim, Facts, first_true
from twentyone.games.banluck.coach.spot import BanLuckSpot
from twentyone.games.banluck.engine.hand import kind, total
from twentyone.games.banluck.engine.rules import BUSTS, DRAGONS, MOST_CARDS
from twentyone.text import Message, say

if TYPE_CHECKING:
    from twentyone.games.banluck.solver.policy import BanLuckPolicy

_WORTH_MIXING = 0.05
"""A hint speaks of a mix only if two moves each have this share of it."""
_EVEN = 0.01
"""Values that differ by less are called even. Against several players they are no more exact than this."""


class BanLuckFacts(Facts):
    spot: BanLuckSpot

    def __init__(self, policy: "BanLuckPolicy", spot: BanLuckSpot, weighed: Sequence[Weighed]) -> None:
        super().__init__(spot, weighed)
        self.policy, self.values, self.rules = policy, spot.values, spot.rules
        self.risk = spot.chance_of_card(lambda value: kind(self.rules, (*self.values, value)) in BUSTS)
        self.stand = self.value.get("stand", 0.0)
        self.banker_may_stand = "stand" in self.value and spot.kind == "banker"
        self.banker_may_bust = self.banker_may_stand and self.risk > 0
        self.beats_escape = self.rival.move.verb == "escape"

        opened = [each for each in spot.facing if each.player == self.best.move.target]
        self.bets = [(each.cards, each.stake) for each in opened or spot.facing]
        """The bet that the best move opens, or else all the unsettled bets."""
        standing = policy.standing(self.values, self.bets) if self.banker_may_stand else (0.0, 0.0, 0.0)
        self.ahead, self.behind, self.busted = standing
        self.busts_lose = self.rules.both_bust == "lose"
        """Whether a player's bust loses even to the banker's."""
        self.cannot_lose = self.busts_lose and self.busted > 1 - 1e-9 and all(n == MOST_CARDS for n, _ in self.bets)
        """Whether every bet left is a five-card bust, which loses whatever the banker draws."""

    def alike(self, verb: str, other: str) -> bool:
        return verb == other or {verb, other} == {"stand", "open"}

    @cached_property
    def chance(self) -> float:
        """The chance that the next card makes a Dragon."""
        return self.spot.chance_of_card(lambda value: kind(self.rules, (*self.values, value)) in DRAGONS)

    @cached_property
    def lower(self) -> float:
        """The chance that the next card lowers the total, as an ace then counts less."""
        points = total(self.rules, self.values)
        return self.spot.chance_of_card(lambda value: total(self.rules, (*self.values, value)) < points)

    @property
    def cards(self) -> int:
        """How many cards the first of `bets` has."""
        return self.bets[0][0]

    @property
    def stands_alone(self) -> bool:
        """Whether, against just these bets, standing beats drawing."""
        ev = self.policy.banker(self.values, self.bets).ev
        return ev["stand"] > ev["hit"]

    @property
    def draw_gains(self) -> bool:
        return self.value["hit"] - self.stand >= NEGLIGIBLE


Why = Claim[BanLuckFacts]

# With nothing to lose there is nothing to hide, so these come before any talk of a mix.
_SURE: tuple[Why, ...] = (
    Why("coach.why.banker_free", "hit stand open", lambda f: f.cannot_lose and not f.draw_gains, ""),
    Why("coach.why.banker_free_gains", "hit", lambda f: f.cannot_lose and f.draw_gains, "gap"),
)
_CLAIMS: tuple[Why, ...] = (
    Why("coach.why.escape", "escape", lambda f: f.loss >= NEGLIGIBLE, "hand loss"),
    Why("coach.why.open", "open", lambda f: f.stands_alone, "cards hand ahead"),
    Why("coach.why.dragon_sure", "hit", lambda f: f.chance == 1, ""),
    Why("coach.why.dragon", "hit", lambda f: f.chance > 0, "chance"),
    Why("coach.why.safe", "hit", lambda f: f.risk == 0, "hand"),
    Why("coach.why.ace_stand", "stand", lambda f: f.risk == 0 and f.lower > 0, "hand lower"),
    Why("coach.why.continue", "continue hit", lambda f: f.beats_escape and f.gain >= NEGLIGIBLE, "hand gain"),
    Why("coach.why.banker_busts_lose", "hit", lambda f: f.busts_lose and f.busted > f.ahead / 2, "hand ahead risk"),
    Why("coach.why.banker_hit", "hit", lambda f: f.behind > f.ahead and f.stand < -_EVEN, "hand behind risk"),
    Why("coach.why.banker_hit_gains", "hit", lambda f: f.banker_may_stand and f.draw_gains, "hand ahead risk"),
    Why("coach.why.banker_stand", "stand", lambda f: f.banker_may_bust and f.stand > _EVEN, "hand ahead risk"),
    Why("coach.why.banker_stand_loses", "stand", lambda f: f.banker_may_bust and f.stand < -_EVEN, "hand ahead risk"),
    Why(
        "coach.why.banker_stand_even", "stand", lambda f: f.banker_may_bust and abs(f.stand) <= _EVEN, "hand ahead risk"
    ),
    Why("coach.why.risk_hit", "hit", lambda f: f.stand < 0, "hand risk"),
    Why("coach.why.risk_stand", "stand", lambda f: f.risk > 0, "hand risk"),
)


def reason(policy: "BanLuckPolicy", spot: BanLuckSpot, weighed: Sequence[Weighed]) -> Message:
    facts = BanLuckFacts(policy, spot, weighed)
    if facts.cannot_lose:
        return first_true(_SURE, facts)
    # Every claim says that the best move beats its rival.
    return _mixed(facts, weighed) or first_true(_CLAIMS if facts.gap > 0 else (), facts)


def _mixed(facts: Facts, weighed: Sequence[Weighed]) -> Message | None:
    """The reason for mixing, or None if best play here does not."""
    mix = [each for each in weighed if each.share >= _WORTH_MIXING]
    values = [each.value / facts.spot.stake for each in mix]
    if all(facts.alike(each.move.verb, facts.verb) for each in mix) or max(values) - min(values) >= _EVEN:
        return None
    rarest = min(mix, key=lambda each: each.share)
    return say("coach.why.mix", move=say(f"page.move.{rarest.move.verb}"), times=max(2, round(1 / rarest.share)))
