"""Trips worked out exactly, as Markov chains. Nothing here comes from the simulators, or from their rules of a trip."""

import math
from collections import Counter, defaultdict

import numpy as np

VALUES = range(1, 11)


def finished_hands(draws, first=()):
    """Each hand on which `draws` says no more, with the number of orders in which it can come. An ace is 1."""
    finished, drawing = Counter(), Counter({tuple(first): 1})
    while drawing:
        before, drawing = drawing, Counter()
        for hand, orders in before.items():
            for value in VALUES:
                after = tuple(sorted((*hand, value)))
                (drawing if len(after) < 2 or draws(after) else finished)[after] += orders
    return finished


def joint_chances(decks, mine, theirs):
    """The chance of each of my `finished_hands` with each of theirs, from one full shoe. Shape: [mine, theirs]."""

    def ways(cards, drawn):
        return np.array([float(math.perm(cards, each)) for each in range(drawn.max() + 1)])[drawn]

    def together(count):
        return np.add.outer([count(hand) for hand in mine], [count(hand) for hand in theirs])

    chances = np.outer(list(mine.values()), list(theirs.values())) / ways(52 * decks, together(len))
    for value in VALUES:
        chances *= ways(decks * (16 if value == 10 else 4), together(lambda hand, value=value: hand.count(value)))
    return chances


def chain(play, starts, bankroll, bet, rounds, progression="flat", goal=math.inf, stop_loss=math.inf, max_bet=math.inf):
    """The exact figures of a trip, by their names in the JSON.

    `play(start, round, chips, stake)` gives {chips won: chance}, the stakes made, and whether `stake` was the bet.
    """
    figures = dict.fromkeys(("broke", "reached_goal", "stopped", "ahead", "mean", "staked"), 0.0)
    states = {(start, bankroll, bet, 0): 1 / len(starts) for start in starts}
    for number in range(rounds):
        before, states = states, defaultdict(float)
        for (start, chips, wanted, wins), reached in before.items():
            stake = min(wanted, max_bet, chips)
            results, staked, own = play(start, number, chips, stake)
            figures["staked"] += reached * staked
            for net, chance in results.items():
                left, chance = chips + net, reached * chance
                ends = {"broke": left < bet, "reached_goal": left >= goal, "stopped": bankroll - left >= stop_loss}
                ending = next((name for name in ends if ends[name]), None)
                if ending:
                    figures[ending] += chance
                if ending or number == rounds - 1:
                    figures["ahead"] += chance * (left > bankroll)
                    figures["mean"] += chance * (left - bankroll)
                else:
                    following = _following(progression, bet, stake, wins, net) if own else (wanted, wins)
                    states[start, left, *following] += chance
    return figures


def _following(progression, bet, stake, wins, net):
    if net == 0:
        return stake, wins
    if progression == "martingale" and net < 0:
        return 2 * stake, 0
    if progression == "paroli" and net > 0 and wins < 2:
        return 2 * stake, wins + 1
    return bet, 0


def errors_off(result, exact):
    """The figures that are more than four standard errors from the exact ones."""
    return {
        name: (getattr(result, name), value)
        for name, value in exact.items()
        if abs(getattr(result, name) - value) > 4 * getattr(result, f"{name}_error") + 1e-9
    }
