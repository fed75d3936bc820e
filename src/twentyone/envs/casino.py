"""Casino blackjack for Gymnasium. An episode is one round in one box."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from math import lcm
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from twentyone.compute.policy_value import PolicyValue
from twentyone.core.cards import ACE, TEN, VALUES
from twentyone.core.chips import CHIP
from twentyone.core.errors import InputError
from twentyone.core.moves import Move
from twentyone.core.round import Round
from twentyone.envs import common
from twentyone.envs.common import HIGHEST_TOTAL, Actions, Observation, Policy, RoundEnv
from twentyone.envs.rendering import RENDER_MODES, read_render_mode
from twentyone.games.casino.engine.boxes import BoxBet
from twentyone.games.casino.engine.hand import completing_value, hand_total, is_paid_at_once
from twentyone.games.casino.engine.payouts import MIXED, SUITINGS, suiting_of
from twentyone.games.casino.engine.round import CasinoRound
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.engine.settlement import most_insurance, whole_stake
from twentyone.games.casino.solver.shoe import insurance_value, shoe_of, without
from twentyone.games.casino.table.settings import CasinoSettings
from twentyone.library import AnyRules, load_rules

VERBS = ("stand", "hit", "double", "split", "surrender", "insure", "decline")
RESCUE = "rescue"
PLAYER = "player"
_SUITS = ("", "H", "S")
"""A suit that cards may share, for each of `SUITINGS`."""
# No hand draws on more than 20, which bounds how many it can hold of a card.
_HIGHEST = (HIGHEST_TOTAL, TEN, 1, 1, *(20 // value + 1 for value in VALUES))


class CasinoEnv(RoundEnv, gymnasium.Env[Observation, Any]):
    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}
    _round: CasinoRound

    def __init__(
        self,
        rules: AnyRules = "casino",
        *,
        penetration: int = CasinoSettings.penetration,
        illegal: str = "replace",
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        loaded = load_rules(rules, **options)
        if not isinstance(loaded, CasinoRules):
            raise InputError(f"{loaded.preset} is Ban-Luck; use twentyone.envs.banluck_env for it")
        self.rules, self.render_mode = loaded, read_render_mode(render_mode)
        # Only rules that need them add an action or a number, so that trained agents still fit all other rules.
        verbs = (*VERBS, RESCUE) if loaded.double_rescue else VERBS
        highest = (*_HIGHEST, len(SUITINGS) - 1) if loaded.pays_bonuses else _HIGHEST
        self.actions = Actions(map(Move, verbs), illegal)
        self.action_space = spaces.Discrete(len(verbs))
        self.observation_space = self.actions.observation_space(highest)
        self._penetration = CasinoSettings(penetration=penetration).penetration
        # A stake on which no payout is rounded.
        self._stake = lcm(CHIP, whole_stake(loaded))
        self._undealt = self._round = CasinoRound.start(loaded, (BoxBet(PLAYER, self._stake),))
        self._shuffler: object = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        if self._shuffler is not self.np_random:
            self._shuffler = self.np_random
            self._shoe = common.seeded_shoe(self.rules, self._penetration, self.np_random)
        self._begin(self._undealt, idle="stand")
        return self._observe(), self._info(illegal=False)

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._legal:
            raise gymnasium.error.ResetNeeded("no round is in play; call reset() first")
        illegal = self._play(action)
        reward = self._round.gains[PLAYER] / self._stake if self._round.finished else 0.0
        return self._observe(), reward, self._round.finished, False, self._info(illegal)

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name that sb3-contrib's MaskablePPO looks for."""
        return self.actions.mask(self._legal).astype(np.bool_)

    def observation_of(
        self,
        hand: Sequence[int],
        up: int,
        split: bool,
        legal: Sequence[Move],
        suiting: str = MIXED,
        doubled: bool = False,
    ) -> Observation:
        """A doubled hand ends with the double's card."""
        points, soft = hand_total(self.rules, hand, doubled)
        numbers = [points, up, soft, split, *common.counts_of(hand)]
        if self.rules.pays_bonuses:
            # `evaluate` values a split and insurance over all suits, so neither may be chosen by them.
            shown = completing_value(hand) and Move("hit") in legal and Move("split") not in legal
            numbers.append(SUITINGS.index(suiting) if shown else 0)
        return self.actions.observation(numbers, legal)

    def evaluate(self, policy: Policy, agent: str | None) -> PolicyValue:
        from twentyone.games.casino.solver import api

        if agent is not None:
            raise InputError("blackjack has one agent; leave agent out")

        def choose(hand: Sequence[int], up: int, split: bool, verbs: Sequence[str], suiting: str = MIXED) -> str:
            legal = [Move(verb) for verb in verbs]
            seen = partial(self.observation_of, hand, up, split, legal, suiting, doubled=RESCUE in verbs)
            verb, *others = self.actions.ask(policy, seen, legal)
            if others:
                raise InputError(
                    "a blackjack policy's value is exact only if it does not mix; return its likeliest action"
                )
            return verb

        value = api.value_of(self.rules, choose)
        # Insurance is a wager apart, and no later observation shows it, so its value simply adds.
        full = shoe_of(self.rules)
        for hand in product(VALUES, repeat=2):
            if not is_paid_at_once(self.rules, hand) and choose(hand, ACE, False, ("insure", "decline")) == "insure":
                chance, shoe = 1.0, full
                for card in (ACE, *hand):
                    chance, shoe = chance * shoe[card - 1] / sum(shoe), without(shoe, card)
                value += chance * most_insurance(CHIP) / CHIP * insurance_value(shoe)
        best = api.analyze(self.rules)
        return PolicyValue(value=value, worst_case=value, best=best.player_ev, error_bound=best.error_bound)

    def best_policy(self) -> Policy:
        from twentyone.games.casino.solver import api

        solved, moves = api.policy(self.rules), self.actions.moves

        def policy(observation: Observation) -> int:
            legal = [moves[action].verb for action in np.flatnonzero(observation["action_mask"])]
            # From a full shoe, insurance loses whatever the hand.
            if len(legal) == 1 or "decline" in legal:
                return moves.index(Move(legal[-1]))
            _, up, soft, split, *more = observation["observation"].tolist()
            hand, suiting = common.hand_from(more[: len(VALUES)]), sum(more[len(VALUES) :])
            if RESCUE in legal:
                # The last card is taken for the double's, whose ace alone may make the hand soft.
                values = solved.against[up].doubled_values(hand[::-1] if soft else hand)
            else:
                hands = (2 if "split" in legal else self.rules.max_hands) if split else 1
                # Highest first, as a leading ace would be taken for a split one. The mask has a split ace's limits.
                values = solved.against[up].values(hand[::-1], split=bool(split), hands=hands, suit=_SUITS[suiting])
            return moves.index(Move(next(verb for verb in values if verb in legal)))

        return policy

    def legal_in(self, state: Round) -> list[Move]:
        return [Move(verb) for verb in state.legal()]

    def _observe(self) -> Observation:
        hand, up = self._round.hand, self._round.dealer[0].value
        return self.observation_of(hand.values, up, hand.split, self._legal, suiting_of(hand.cards), hand.doubled)

    def _info(self, illegal: bool) -> dict[str, Any]:
        unseen = np.array(self._shoe.counts)
        for hole_card in () if self._round.finished else self._round.dealer[1:]:
            unseen[hole_card.value - 1] += 1
        return {"action_mask": self.actions.mask(self._legal), "illegal": illegal, "unseen": unseen}
