"""Play as small integer tables, for a compiled kernel to follow at a table of equal stakes.

A hand is its number in a `HandIndex`: `dealt[first - 1, second - 1]`, then `next[hand, card - 1]` for each draw. It is
finished when that number is `live` or more. `Payoffs(rules)` says what the numbers pay. A chance is in
128ths: a move is made when seven fresh random bits are less than its entry. Most entries are 0 or `CERTAIN`.

A player, while the hand is live:

    if roll() < stands[hand]: stand
    elif roll() < escapes[hand]: escape
    else: hit

The banker first escapes if `roll() < look[hand]`. Then, with `state = 0`, each bet that waits behind `cards` cards
makes `state = more[state, cards - 2]`. While the banker's hand is live and `state` is not 0:

    if opens:
        for count in range(4):
            if roll() < settles[state, hand, count]:
                settle the bets behind count + 2 cards; state = without[state, count]
    elif roll() < settles[state, hand, 0]:
        settle them all; state = 0
    if state: escape if roll() < escapes[state, hand] else hit
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from twentyone.games.banluck.solver.full_table import TableStates, escape_chance, plan_by_count
from twentyone.games.banluck.solver.hands import COUNTS, OPENING, Floats, HandIndex, Indices
from twentyone.games.banluck.solver.trees import ESCAPE, STAND, after_look

CERTAIN = 128
_AT_ONCE = 600
"""States worked out together, which bounds the memory at the largest tables."""

Chances: TypeAlias = NDArray[np.uint8]


class PlayerLookup(NamedTuple):
    """A player's chances of standing, and otherwise of escaping. Shapes: [live hands]."""

    stands: Chances
    escapes: Chances


class BankerLookup(NamedTuple):
    opens: bool
    look: Chances
    """The chance of escaping at the first look. Shape: [opening hands]."""
    more: Indices
    """The state after one more bet waits behind a count. Shape: [states, counts]."""
    without: Indices
    """The state after a count's bets are opened. Shape: [states, counts]."""
    settles: Chances
    """Shape: [states, live hands, counts]."""
    escapes: Chances
    """Shape: [states, live hands]."""


def player_lookup(mix: Floats) -> PlayerLookup:
    return PlayerLookup(_rounded(mix[STAND]), _rounded(escape_chance(mix)))


def banker_lookup_by_count(index: HandIndex, mix: Floats, players: int, opens: bool) -> BankerLookup:
    """The lookup of a banker who follows a one-on-one mix at a table of `players`."""
    plan = partial(plan_by_count, after_look(mix), opens=opens)
    return banker_lookup(index, mix[:, :OPENING], plan, players, opens)


def banker_lookup(
    index: HandIndex, look: Floats, plan: Callable[[TableStates], tuple[Floats, ...]], players: int, opens: bool
) -> BankerLookup:
    """What `plan` gives begins with the `settles` and `escapes` of a `BankerPlan`. `look` is the first look's mix."""
    all_states = TableStates.up_to(players)
    numbers = np.arange(all_states.stakes.shape[1])
    settles = np.zeros((len(numbers), index.live, len(COUNTS)), np.uint8)
    escapes = np.zeros((len(numbers), index.live), np.uint8)
    for first in numbers[::_AT_ONCE]:
        states, kept = all_states.restrict((first <= numbers) & (numbers < first + _AT_ONCE), opens)
        settles[kept], escapes[kept] = (_rounded(chances).T for chances in plan(states)[:2])
    # A state's number, by how many bets wait behind each count.
    bets, number = all_states.stakes.astype(int), np.zeros((players + 2,) * len(COUNTS), np.intp)
    number[tuple(bets)] = numbers
    more = number[tuple(bets[:, :, None] + np.eye(len(COUNTS), dtype=int)[:, None])]
    return BankerLookup(opens, _rounded(look[ESCAPE]), more, all_states.without.T, settles, escapes)


def _rounded(chances: Floats) -> Chances:
    return np.rint(chances * CERTAIN).astype(np.uint8)
