"""What both environments share: observations, actions, dealing, and the exact value of a policy."""

import operator
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from twentyone.compute.policy_value import PolicyValue
from twentyone.core.cards import VALUES, Card
from twentyone.core.errors import InputError, quote
from twentyone.core.moves import Move
from twentyone.core.options import Choice, Rules
from twentyone.core.round import Dealt, Round
from twentyone.core.shoe import Shoe
from twentyone.envs.rendering import frame
from twentyone.library import rounds

Observation: TypeAlias = dict[str, NDArray[Any]]

Policy: TypeAlias = Callable[[Observation], Any]
"""From an observation to an action, or to the chance of each action."""

_PLAINEST = ("decline", "continue", "stand", "hit")
"""Every decision allows one of these, and none adds to a stake."""

HIGHEST_TOTAL = 30
"""A ten drawn to 20."""


class Actions:
    """Moves by number. The environments and the exact values read an action in the same way, here."""

    def __init__(self, moves: Iterable[Move], illegal: str) -> None:
        self.moves = tuple(moves)
        self._strict = Choice(("replace", "raise")).read("illegal", illegal) == "raise"

    def observation_space(self, highest: Sequence[int]) -> spaces.Space[Any]:
        numbers = spaces.MultiDiscrete(np.array(highest) + 1)
        return spaces.Dict(observation=numbers, action_mask=spaces.MultiBinary(len(self.moves)))

    def observation(self, numbers: Sequence[int], legal: Sequence[Move]) -> Observation:
        return {"observation": np.array(numbers, dtype=np.int64), "action_mask": self.mask(legal)}

    def mask(self, legal: Sequence[Move]) -> NDArray[np.int8]:
        return np.array([move in legal for move in self.moves], dtype=np.int8)

    def read(self, action: Any, legal: Sequence[Move]) -> tuple[Move, bool]:
        """The move that is made, and whether it stands in for an illegal one."""
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < len(self.moves):
            raise InputError(f"an action is a whole number from 0 to {len(self.moves) - 1}, not {quote(action)}")
        if self.moves[number] in legal:
            return self.moves[number], False
        if self._strict:
            choices = ", ".join(f"{self.moves.index(move)} ({move})" for move in legal)
            raise InputError(f"action {number} ({self.moves[number]}) is not legal now; the mask allows {choices}")
        return next(move for move in map(Move, _PLAINEST) if move in legal), True

    def _mix(self, answer: object, legal: Sequence[Move]) -> dict[str, float]:
        """The chance of each verb that the environment would play."""
        chances = np.asarray(answer)
        if not chances.ndim:
            return {self.read(answer, legal)[0].verb: 1.0}
        numeric = chances.shape == (len(self.moves),) and chances.dtype.kind in "biuf"
        if not (numeric and chances.min() >= 0 and abs(chances.sum() - 1) < 1e-5):
            raise InputError(
                f"a policy gives an action, or {len(self.moves)} chances that add up to 1; this gave {quote(answer)}"
            )
        mix: dict[str, float] = defaultdict(float)
        for action in np.flatnonzero(chances):
            mix[self.read(action, legal)[0].verb] += float(chances[action])
        return mix

    def ask(self, policy: Policy, seen: Callable[[], Observation], legal: Sequence[Move]) -> dict[str, float]:
        """The chance of each verb under `policy`. It is asked twice, to catch one that samples its action."""
        first, second = (self._mix(policy(seen()), legal) for _ in range(2))
        if first.keys() != second.keys():
            raise InputError(
                "the policy gave two answers to one observation; turn its exploration off, or in Ban-Luck return the "
                "chance of each action"
            )
        return first


class RoundEnv(ABC):
    """An environment whose episode is one round."""

    render_mode: str | None
    actions: Actions
    _round: Any
    _shoe: Shoe
    _legal: Sequence[Move] = ()

    def render(self) -> Any:
        played = rounds.Round(self._round, ())
        return frame(played) if self.render_mode == "rgb_array" else self.render_mode and played.story()

    @abstractmethod
    def evaluate(self, policy: Policy, agent: str | None) -> PolicyValue: ...

    @abstractmethod
    def best_policy(self) -> Policy: ...

    def legal_in(self, state: Round) -> list[Move]:
        return [move for each in state.pending() for move in self.actions.moves if not state.refusal(each, move)]

    def _begin(self, undealt: Round, idle: str) -> None:
        self._shoe.begin_round()
        self._deal(undealt)
        # An episode cannot end before its first step, and skipping such rounds would bias the rewards.
        self._legal = self._legal or [Move(idle)]

    def _play(self, action: object) -> bool:
        """Make the action's move and deal on. Returns whether the action was illegal, and so replaced."""
        move, illegal = self.actions.read(action, self._legal)
        self._deal(self._round if self._round.finished else self._round.play(self._round.to_move, move))
        return illegal

    def _deal(self, state: Any) -> None:
        """Deal to the round's next decision, or to its end."""
        while state.wants_card:
            if not self._shoe.cards:
                self._shoe.refill(event.cards[-1] for event in state.log if isinstance(event, Dealt))
            state = state.deal(self._shoe.draw())
        self._round, self._legal = state, self.legal_in(state)


def evaluate(env: object, policy: Policy, agent: str | None = None) -> PolicyValue:
    """The policy's exact value over every deal from a full shoe. `env` gives the rules, and is not played."""
    return _unwrapped(env).evaluate(policy, agent)


def best_policy(env: object) -> Policy:
    """In blackjack it gives an action. In Ban-Luck it gives each action's chance, for whichever agent is to move."""
    return _unwrapped(env).best_policy()


def _unwrapped(env: object) -> RoundEnv:
    inner = getattr(env, "unwrapped", env)
    if not isinstance(inner, RoundEnv):
        raise InputError(f"env must be one twentyone/Casino-v0 or banluck_env(), not a {type(inner).__name__}")
    return inner


def counts_of(values: Sequence[int]) -> list[int]:
    return [values.count(value) for value in VALUES]


def hand_from(counts: Any) -> tuple[int, ...]:
    return tuple(np.repeat(VALUES, counts).tolist())


def seeded_shoe(rules: Rules, penetration: int, rng: np.random.Generator) -> Shoe:
    # Unlike a closure, a partial is copied and pickled together with its generator.
    return Shoe(rules.shoe_cards, penetration, partial(_shuffle, rng))


def _shuffle(rng: np.random.Generator, cards: list[Card]) -> None:
    rng.shuffle(cards)
    # A seed deals from the end of its shuffle, and must go on dealing the same cards.
    cards.reverse()
