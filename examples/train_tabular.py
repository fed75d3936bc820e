"""Learn blackjack by Monte Carlo control, and watch the exact distance from best play shrink.

python examples/train_tabular.py --rules vegas --episodes 500000
"""

import argparse
import random
from collections import Counter, defaultdict

import gymnasium

import twentyone.envs

EXPLORATION = 20
"""After this many visits to a state, half the actions there are chosen at random, and then ever fewer."""


def state_of(observation):
    """The total, the dealer's card, softness, whether it was split, and the legal actions."""
    legal = tuple(action for action, allowed in enumerate(observation["action_mask"]) if allowed)
    return *observation["observation"][:4].tolist(), legal


class Agent:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.worth = defaultdict(float)
        self.tries = Counter()

    def best_action(self, observation):
        state = state_of(observation)
        return max(state[-1], key=lambda action: self.worth[state, action])

    def learn_from_a_round(self, env):
        observation, _ = env.reset()
        steps, over = [], False
        while not over:
            state = state_of(observation)
            visits = sum(self.tries[state, action] for action in state[-1])
            greedy = self.best_action(observation)
            exploring = self.rng.random() < (EXPLORATION / (EXPLORATION + 3 * visits)) ** 0.5
            action = self.rng.choice(state[-1]) if exploring else greedy
            if action != greedy:
                # What follows an experiment says little about the moves before it.
                steps.clear()
            steps.append((state, action))
            observation, reward, over, _, _ = env.step(action)
        for step in steps:
            self.tries[step] += 1
            self.worth[step] += (reward - self.worth[step]) / self.tries[step]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rules", default="casino", help="a blackjack preset or rule file")
    parser.add_argument("--episodes", type=int, default=100_000)
    parser.add_argument("--reports", type=int, default=5, choices=range(1, 101), metavar="1..100")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()

    try:
        env = gymnasium.make("twentyone/Casino-v0", rules=given.rules, penetration=0)
    except twentyone.InputError as error:
        parser.error(str(error))
    env.reset(seed=given.seed)
    agent, batch = Agent(given.seed), given.episodes // given.reports
    print(f"{'Episodes':>10} {'Exact value':>12} {'From best play':>15}")
    for report in range(1, given.reports + 1):
        for _ in range(batch):
            agent.learn_from_a_round(env)
        exact = twentyone.envs.evaluate(env, agent.best_action)
        print(f"{report * batch:>10,} {exact.value:>+12.3%} {exact.distance:>15.3%}", flush=True)
    print(f"Best play is worth {exact.best:+.3%} of the stake.")


if __name__ == "__main__":
    main()
