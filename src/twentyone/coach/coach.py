"""What a game must know in order to be coached. Hints, reviews and bots are built on this."""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from twentyone.core.cards import Card, parse_cards, values_of
from twentyone.core.errors import Refusal
from twentyone.core.moves import Move
from twentyone.core.options import Rules
from twentyone.core.round import CardView
from twentyone.text import Message, say

Policy: TypeAlias = Any
"""A game's solved play, as plain data. All have `player_ev`; the rest is for that game's coach to read."""

# Per unit of stake, a move this near the best is as good: rounding when exact, and the approximation's error if not.
_AS_GOOD = {False: 1e-6, True: 0.005}
_LEAST_SHARE = 0.005


@dataclass(frozen=True, slots=True)
class Spot(ABC):
    """A decision as one seat sees it. Bots, hints and reviews are given this and nothing more, so they cannot cheat."""

    rules: Rules
    kind: str
    cards: tuple[Card, ...]
    stake: int

    @property
    def values(self) -> tuple[int, ...]:
        return values_of(self.cards)

    @property
    @abstractmethod
    def hand(self) -> Message: ...

    def details(self) -> dict[str, Any]:
        """The game's own fields of a hint's `spot`."""
        return {}

    def against(self) -> str:
        """What the hand is up against, as the end of an English sentence."""
        return ""

    def chance_of_card(self, counts: Callable[[int], bool], *also_seen: Card) -> float:
        """The chance that `counts` holds for the next card's value, from full decks less the cards seen."""
        seen, deck, decks = values_of(self.cards + also_seen), self.rules.deck_cards, self.rules.decks
        counting = sum(held * decks - seen.count(value) for value, held in _by_value(deck) if counts(value))
        return counting / (len(deck) * decks - len(seen))


@cache
def _by_value(deck: tuple[Card, ...]) -> tuple[tuple[int, int], ...]:
    """Each value, and how many cards of the deck have it."""
    return tuple(Counter(values_of(deck)).items())


class Weighed(NamedTuple):
    move: Move
    value: float
    """What the stakes in this decision will gain on average, in hundredths, with best play after it."""
    share: float
    """How often best play makes it."""
    cost: float
    """What it loses against the best move. It is 0 for any move that best play sometimes makes."""


@dataclass(frozen=True)
class Coach(ABC):
    """The coach for one set of rules and size of table. Equal coaches share one solve."""

    rules: Rules
    players: int

    @staticmethod
    def most_players(rules: Any) -> int:
        """The largest table that has a solve of its own. It is 1 where the number of players changes nothing."""
        return 1

    @abstractmethod
    def solve(self) -> Policy:
        """Solve the rules. The solver is slow to load, so import it inside this method."""

    @abstractmethod
    def spot(self, view: Any, decision: Any) -> Spot:
        """What the coach may know of a decision. `view` is the deciding player's own."""

    @abstractmethod
    def values(self, policy: Policy, spot: Any, moves: Sequence[Move]) -> Iterable[tuple[Move, float, float]]:
        """Each move, its value and its share. It may leave out a move that is the same as an earlier one."""

    @abstractmethod
    def reason(self, policy: Policy, spot: Any, weighed: Sequence[Weighed]) -> Message:
        """Why the first of several moves is the best. `reasons.first_true` chooses among a game's claims."""

    def rule_of_thumb(self, spot: Any) -> Sequence[str]:
        """The verbs that a bot prefers, in order, until the rules are solved. Without one, it takes the first move."""
        return ()

    def best_move(self, policy: Policy, spot: Any, moves: Sequence[Move], rng: random.Random, casual: bool) -> Move:
        return self.weigh(policy, spot, moves)[0].move

    def odds(self, policy: Policy) -> dict[str, Any]:
        return {"player_ev": policy.player_ev, "approximate": False}

    def expected(self, policy: Policy, bet: Any) -> float:
        """What a bet gains on average under best play."""
        return float(policy.player_ev * bet.stake)

    def made_up(
        self, policy: Policy, cards: tuple[Card, ...], up: tuple[Card, ...], facing: Sequence[int], stake: int
    ) -> tuple[Spot, list[Move]]:
        """For the calculator: the spot that these cards make, and its moves."""
        raise NotImplementedError

    def doubled(self, cards: tuple[Card, ...], up: tuple[Card, ...], stake: int) -> tuple[Spot, list[Move]]:
        """`made_up`, where the last of the cards came on a double."""
        raise Refusal("refusal.coach.not_doubled")

    def cases(self, policy: Policy, spot: Any) -> Iterable[tuple[Message, Spot, list[Move]]]:
        """For the calculator: other spots that the same keys could mean, each under a heading."""
        return ()

    def earlier(self, spot: Any) -> tuple[Spot, list[Move]] | None:
        """For the calculator: a choice that the same cards give earlier in the round, if any."""
        return None

    def grids(self) -> list[dict[str, Any]]:
        """For the odds page and the drills: the strategy charts."""
        raise NotImplementedError

    def rule_values(self) -> list[dict[str, Any]]:
        """For the odds page: what each unusual rule is worth. docs/protocol.md gives the form."""
        return []

    def weigh(self, policy: Policy, spot: Spot, moves: Sequence[Move]) -> list[Weighed]:
        """The moves with what each costs, the best first."""
        valued = list(self.values(policy, spot, moves))
        best, slack = max(value for _, value, _ in valued), _AS_GOOD[self.odds(policy)["approximate"]] * spot.stake
        weighed = [
            Weighed(move, value, share, 0 if share >= _LEAST_SHARE or best - value <= slack else best - value)
            for move, value, share in valued
        ]
        return sorted(weighed, key=lambda each: (each.cost, -each.share, -each.value))

    def choose(self, policy: Policy, spot: Spot, moves: Sequence[Move], rng: random.Random, casual: bool) -> Move:
        """A bot's or a stand-in's move. The policy is None until the rules are solved."""
        if policy is not None and len(moves) > 1:
            return self.best_move(policy, spot, moves, rng, casual)
        verbs = self.rule_of_thumb(spot)
        return next((move for verb in verbs for move in moves if move.verb == verb), moves[0])


Policies: TypeAlias = Callable[[Coach], Policy]
"""Gives a coach's policy if it is ready, and else None. It never waits."""


def cards_of(seen: Iterable[CardView]) -> tuple[Card, ...]:
    return parse_cards(" ".join(card["card"] or "" for card in seen))


def move_name(verb: str, kind: str, target: str | None = None) -> Message:
    """A move as on its button, in a decision of this kind."""
    if target is not None:
        return say("page.coach.open", name=target)
    return say(f"page.move.decline_{kind}" if verb == "decline" else f"page.move.{verb}")
