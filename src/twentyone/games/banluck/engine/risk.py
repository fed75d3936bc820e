"""The most that the banker can lose in a round, over the hands that the decks can hold together.

The banker does worst by going bust, so the question is how many players can hold each kind of paying hand beside that
bust. Hands compete for scarce cards: those of one value, as 7-7-7 does, and small ones, as Dragons do. Each *measure*
weighs the cards by one such scarcity, and a kind *needs* the least weight of any hand of that kind. No deal can need
more of a measure than the decks have, so the answer is never too low. It is too high only where hands pass every
measure and still cannot be put together, which the tests look for with an integer programme.

Every view of a table asks, so this imports no solver.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate, combinations_with_replacement
from typing import NamedTuple, TypeAlias

from twentyone.core.cards import DECK, VALUES, values_of
from twentyone.games.banluck.engine.hand import classify
from twentyone.games.banluck.engine.rules import BUSTS, MOST_CARDS, PLAIN, AceValues, BanLuckRules, Kind, kinds_played
from twentyone.games.banluck.engine.settlement import settle

Values: TypeAlias = tuple[int, ...]
Amounts: TypeAlias = tuple[int, ...]
"""An amount of each measure."""

_TEN = VALUES[-1]
_WEIGHTS = {
    value: (*(int(value == scarce) for scarce in VALUES[:-1]), *(max(0, mark - value) for mark in VALUES[2:]))
    for value in VALUES
}
"""A card's weight in each measure: whether it is one given value, then how far it falls short of each mark."""
_DECK = tuple(map(sum, zip(*map(_WEIGHTS.__getitem__, values_of(DECK)), strict=True)))
# With a measure in each byte, one addition weighs a card in all of them.
_PACKED = {value: int.from_bytes(bytes(weights)) for value, weights in _WEIGHTS.items()}


class _Prize(NamedTuple):
    """A kind of hand that wins more than an ordinary one."""

    extra: int
    """How many stakes more."""
    needs: Amounts


class _Bust(NamedTuple):
    """One kind of bust for the banker."""

    ordinary: int
    """The stakes that any standing hand wins from it."""
    prizes: tuple[_Prize, ...]
    """The richest first."""
    supply: Amounts
    """What the decks have left for the players."""


def worst_loss(rules: BanLuckRules, stakes: Iterable[int]) -> int:
    """The banker's greatest loss to bets of these sizes."""
    return _worst_loss(rules, tuple(sorted(stakes, reverse=True)))


@lru_cache(maxsize=2048)
def _worst_loss(rules: BanLuckRules, stakes: tuple[int, ...]) -> int:
    staked, worst = [0, *accumulate(stakes)], 0
    for bust in _busts(rules) if stakes else ():
        ordinary = bust.ordinary * staked[-1]
        worst = ordinary + _most_extra(bust.prizes, bust.supply, staked, 0, worst - ordinary)
    return worst


def _most_extra(prizes: Sequence[_Prize], supply: Amounts, staked: Sequence[int], served: int, found: int) -> int:
    """The most that these prizes add for all but the `served` largest bets, or `found` if that is more.

    `staked[n]` is the sum of the n largest stakes. The larger a bet, the richer its prize, so this is a branch and
    bound over how many bets get each prize.
    """
    if not prizes:
        return max(found, 0)
    ceiling, reached, ends = 0, served, []
    for extra, needs in prizes:
        most = min([len(staked), *(have // need for have, need in zip(supply, needs, strict=True) if need)])
        ends.append(min(reached + most, len(staked) - 1))
        ceiling += extra * (staked[ends[-1]] - staked[reached])
        reached = ends[-1]
    if ceiling <= found or len(prizes) == 1:
        return max(found, ceiling)
    extra, needs = prizes[0]
    for end in range(ends[0], served - 1, -1):
        won = extra * (staked[end] - staked[served])
        found = won + _most_extra(prizes[1:], _less(supply, needs, end - served), staked, end, found - won)
        if found == ceiling:
            break
    return found


@lru_cache(maxsize=256)
def _busts(rules: BanLuckRules) -> tuple[_Bust, ...]:
    hands, needs = _kinds(kinds_played(rules), rules.ace_values)
    decks = tuple(rules.decks * each for each in _DECK)
    busts: dict[int, _Bust] = {}
    for bust in BUSTS:
        pays = {each: settle(rules, hand, hands[bust]).stakes for each, hand in hands.items()}
        prizes: list[_Prize] = []
        for each in sorted(pays, key=pays.__getitem__, reverse=True):
            # A prize that needs all that a richer one does would never be chosen.
            if pays[each] > pays[PLAIN] and all(min(_less(needs[each], richer.needs)) < 0 for richer in prizes):
                prizes.append(_Prize(pays[each] - pays[PLAIN], needs[each]))
        # Of two busts that cost the same, the first takes fewer cards from the players.
        busts.setdefault(pays[PLAIN], _Bust(pays[PLAIN], tuple(prizes), _less(decks, needs[bust])))
    return tuple(busts.values())


@cache
def _kinds(kinds: tuple[Kind, ...], aces: AceValues) -> tuple[dict[Kind, Values], dict[Kind, Amounts]]:
    """A hand of each kind, and what each kind needs. Ordinary hands are made of the cards that are left."""
    hands = defaultdict(list)
    for size in range(2, MOST_CARDS + 1):
        for hand in combinations_with_replacement(VALUES, size):
            # The bust that needs least is a ten drawn to 20.
            if (points := sum(hand)) <= 21 or (points == 20 + _TEN and hand[-1] == _TEN):
                hands[classify(kinds, aces, hand)[0]].append(hand)
    weights = {each: map(_weigh, held) for each, held in hands.items() if each is not PLAIN}
    needs = {each: tuple(map(min, zip(*weighed, strict=True))) for each, weighed in weights.items()}
    # Cards are in order of size, so the first hand of a kind may begin with two aces, and be read as a natural.
    return {each: held[-1] for each, held in hands.items()}, needs


def _weigh(hand: Values) -> bytes:
    return sum(map(_PACKED.__getitem__, hand)).to_bytes(len(_DECK))


def _less(supply: Amounts, needs: Amounts, times: int = 1) -> Amounts:
    return tuple([have - times * need for have, need in zip(supply, needs, strict=True)])
