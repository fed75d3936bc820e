"""The chance of each net gain in a round of solved play, for a player and for the banker of the whole table.

Many rounds are dealt side by side in NumPy, and played as `lookups` sets out. Each hand is given five cards of the
shuffled decks to draw from, which changes no chance, and one shuffle serves as many tables as it has cards for.
"""

import numpy as np
from numpy.typing import NDArray

from twentyone.coach.outcomes import Outcomes
from twentyone.core.cards import ACE, DECK, values_of
from twentyone.games.banluck.engine.rules import MOST_CARDS
from twentyone.games.banluck.solver.hands import COUNTS, OPENING, Flags, Floats
from twentyone.games.banluck.solver.lookups import CERTAIN, Chances
from twentyone.games.banluck.solver.payoffs import Payoffs
from twentyone.games.banluck.solver.policy import BanLuckPolicy

_HANDS = 800_000
"""Enough to give the banker's standard deviation within about 1%."""


def outcomes(policy: BanLuckPolicy) -> tuple[Outcomes, Outcomes]:
    """A player's table and the banker's, in one player's stakes. Their means are the solver's."""
    won = _play(policy, np.random.default_rng(1))
    counted = (np.unique(gains, return_counts=True) for gains in (won, -won.sum(axis=0)))
    player, banker = (Outcomes.of(zip(*each, strict=True)) for each in counted)
    return player.with_mean(policy.player_ev), banker.with_mean(-policy.players * policy.player_ev)


def _deal(policy: BanLuckPolicy, rng: np.random.Generator) -> NDArray[np.int8]:
    """Card values less 1. Shape: [5 cards, the players and then the banker, rounds]."""
    deck, people = np.array(values_of(DECK) * policy.rules.decks, np.int8) - ACE, policy.players + 1
    tables = len(deck) // (MOST_CARDS * people)
    shuffled = rng.permuted(np.tile(deck, (_HANDS // (people * tables), 1)), axis=1)
    return shuffled[:, : tables * people * MOST_CARDS].reshape(-1, people, MOST_CARDS).T.copy()


def _play(policy: BanLuckPolicy, rng: np.random.Generator) -> Floats:
    """The stakes that each player wins. Shape: [players, rounds]."""
    index, pays, player, banker = policy.index, Payoffs(policy.rules), policy.player_lookup(), policy.banker_lookup()

    def roll(chances: Chances) -> Flags:
        return rng.integers(CERTAIN, size=chances.shape, dtype=np.uint8) < chances

    first, second, *draws = _deal(policy, rng)
    dealt = index.dealt[first, second]
    hands, mine = dealt[:-1], dealt[-1]
    drawing, escaped = np.ones(hands.shape, bool), np.zeros(hands.shape, bool)
    for cards in draws:
        live = np.minimum(hands, index.live - 1)
        drawing &= (hands == live) & ~roll(player.stands[live])
        escaped |= drawing & roll(player.escapes[live])
        drawing &= ~escaped
        hands = np.where(drawing, index.next[live, cards[:-1]], hands)

    won: Floats = pays.on_sight[hands] * ~escaped
    waiting = ~escaped & ~pays.shown[hands]
    piles, groups, state = index.size[hands] - COUNTS[0], pays.group[hands], np.zeros_like(mine)
    for waits, pile in zip(waiting, piles, strict=True):
        state = np.where(waits, banker.more[state, pile], state)
    for cards in draws:
        live, settles = np.minimum(mine, index.live - 1), []
        for pile in range(len(COUNTS) if banker.opens else 1):
            settles.append((mine != live) | roll(banker.settles[state, live, pile]))
            state = np.where(settles[-1], banker.without[state, pile], state)
        settled = waiting & (np.choose(piles, settles) if banker.opens else settles[0])
        won += settled * pays.showdown[groups, pays.group[mine]]
        waiting &= ~settled & ~roll(banker.escapes[state, live])
        mine = index.next[live, cards[-1]]
    won += waiting * pays.showdown[groups, pays.group[mine]]

    won *= ~roll(banker.look[np.minimum(dealt[-1], OPENING - 1)])
    for natural, paid in zip(pays.naturals, pays.against_natural.T, strict=True):
        won = np.where(dealt[-1] == natural, paid[dealt[:-1]], won)
    return won
