"""Ban-Luck for PettingZoo. An episode is one round, with a stake of 1 from every player."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from msgspec.structs import replace
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

from twentyone.compute.policy_value import PolicyValue
from twentyone.core.cards import ACE, RANKS, VALUES, Card, values_of
from twentyone.core.chips import CHIP
from twentyone.core.errors import InputError
from twentyone.core.moves import Move
from twentyone.core.options import Whole
from twentyone.core.round import Bet
from twentyone.envs import common
from twentyone.envs.common import HIGHEST_TOTAL, Actions, Observation, Policy, RoundEnv
from twentyone.envs.rendering import RENDER_MODES, read_render_mode
from twentyone.games.banluck.engine.hand import total
from twentyone.games.banluck.engine.round import BanLuckRound, Hand, Phase
from twentyone.games.banluck.engine.rules import MOST_CARDS, BanLuckRules
from twentyone.games.banluck.engine.view import HandView, view
from twentyone.library import AnyRules, load_rules

BANKER = "banker_0"
VERBS = ("stand", "hit", "escape", "continue")
PHASES = ("look", "player", "banker", "over")
_COUNTS = (MOST_CARDS,) * len(VALUES)
_SEAT = (MOST_CARDS, 1, *_COUNTS)


class BanLuckEnv(RoundEnv, AECEnv):  # type: ignore[misc]
    metadata = {"name": "banluck_v0", "render_modes": list(RENDER_MODES), "is_parallelizable": False}
    _round: BanLuckRound

    def __init__(self, rules: BanLuckRules, players: int, illegal: str, render_mode: str | None) -> None:
        super().__init__()
        self.rules, self.render_mode = rules, read_render_mode(render_mode)
        self.players = [f"player_{seat}" for seat in range(Whole(1, rules.most_people - 1).read("players", players))]
        self.possible_agents = [*self.players, BANKER]
        self.actions = Actions([*map(Move, VERBS), *(Move("open", target=name) for name in self.players)], illegal)
        highest = (len(PHASES) - 1, len(self.players), HIGHEST_TOTAL, *_COUNTS, *_SEAT * len(self.possible_agents))
        self.observation_spaces = {agent: self.actions.observation_space(highest) for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(len(self.actions.moves)) for agent in self.possible_agents}
        self.undealt = self._round = BanLuckRound.start(rules, tuple(Bet(name, CHIP) for name in self.players), BANKER)
        self._shoe = common.seeded_shoe(rules, 0, seeding.np_random()[0])

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._shoe = common.seeded_shoe(self.rules, 0, seeding.np_random(seed)[0])
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"illegal": False} for agent in self.agents}
        self._skip_agent_selection = None
        self._begin(self.undealt, idle="continue")
        self.agent_selection = self._round.to_move or BANKER

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        self.infos[agent] = {"illegal": self._play(action)}
        self.agent_selection = self._round.to_move or BANKER
        if self._round.finished:
            self.rewards = {name: gain / CHIP for name, gain in self._round.gains.items()}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()

    def observe(self, agent: str) -> Observation:
        return self.observation_of(self._round, agent, self._legal if agent == self.agent_selection else [])

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this beside `render`."""

    def observation_of(self, state: BanLuckRound, agent: str, legal: Sequence[Move]) -> Observation:
        """From the agent's view alone, as a phone's screen is."""
        seen, seat = view(state, agent), self.possible_agents.index(agent)
        hands = [*seen["players"], seen["banker"]]
        own = _visible(hands[seat])
        numbers = [PHASES.index(seen["phase"]), seat, total(self.rules, own), *common.counts_of(own)]
        for hand in hands:
            numbers += [len(hand["cards"]), hand["settled"], *common.counts_of(_visible(hand))]
        return self.actions.observation(numbers, legal)

    def evaluate(self, policy: Policy, agent: str | None) -> PolicyValue:
        from twentyone.games.banluck.solver import api

        if len(self.players) > 1:
            raise InputError("a Ban-Luck policy's value is exact only one on one; use banluck_env(players=1)")
        if agent is None or agent not in self.possible_agents:
            raise InputError(f'say which side the policy plays: agent="{self.players[0]}" or agent="{BANKER}"')

        def holding(hand: Hand, values: Sequence[int]) -> Hand:
            return replace(hand, cards=tuple(Card(RANKS[value - 1]) for value in values), order=(0,) * len(values))

        def ask(phase: Phase, own: Sequence[int], others_cards: int) -> dict[str, float]:
            """Ask the policy in a made-up round. The other hand is face down, so any cards will do for it."""
            hands = tuple(
                holding(hand, own if hand.player == agent else [ACE] * others_cards) for hand in self.undealt.hands
            )
            state = replace(self.undealt, hands=hands, phase=phase, current=self.possible_agents.index(agent))
            legal = self.legal_in(state)
            return self.actions.ask(policy, lambda: self.observation_of(state, agent, legal), legal)

        if agent == BANKER:
            return api.value_of_banker(
                self.rules, lambda hand, cards: ask("banker" if cards else "look", hand, cards or 2)
            )
        return api.value_of_player(self.rules, lambda hand: ask("player", hand, 2))

    def best_policy(self) -> Policy:
        from twentyone.games.banluck.solver import api

        solved, moves = api.policy(self.rules, len(self.players)), self.actions.moves

        def policy(observation: Observation) -> NDArray[np.float64]:
            chances = observation["action_mask"].astype(np.float64)
            if chances.sum() <= 1:
                return chances
            (phase, _, _), counts, seats = np.split(observation["observation"], [3, 3 + len(VALUES)])
            hand, players = common.hand_from(counts), seats.reshape(-1, len(_SEAT))[:-1].tolist()
            # By seat, how many cards each unsettled player holds.
            waiting = {seat: cards for seat, (cards, settled, *_) in enumerate(players) if not settled}
            if PHASES[phase] == "banker":
                decision = solved.banker(hand, [(cards, 1) for cards in waiting.values()])
            else:
                decision = solved.look(hand) if PHASES[phase] == "look" else solved.player(hand)
            chances[:] = 0
            for verb, chance in decision.mix.items():
                target = self.players[list(waiting)[decision.opens[0]]] if verb == "open" else None
                chances[moves.index(Move(verb, target=target))] = chance
            chances /= chances.sum()
            return chances

        return policy


def banluck_env(
    players: int = 1,
    *,
    rules: AnyRules = "banluck",
    illegal: str = "replace",
    render_mode: str | None = None,
    **options: object,
) -> AECEnv:
    """`players` against a banker. `options` change the rules, as in `load_rules`."""
    loaded = load_rules(rules, **options)
    if not isinstance(loaded, BanLuckRules):
        raise InputError(f'{loaded.preset} is blackjack; use gymnasium.make("twentyone/Casino-v0") for it')
    return OrderEnforcingWrapper(BanLuckEnv(loaded, players, illegal, render_mode))


def _visible(hand: HandView) -> tuple[int, ...]:
    return values_of(Card(*card["card"]) for card in hand["cards"] if card["card"])
