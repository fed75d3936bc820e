"""The bankroll, and the stake, for a chosen risk of going broke.

A goal, a stop-loss, a progression and short chips each bend the risk in their own way, so a search plays real trips.
It bisects a ladder of round amounts, and leaves a rung as soon as its risk is clearly off.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace

from twentyone.compute.risk import RandomWalk
from twentyone.compute.statistics import Estimate
from twentyone.compute.trips.step import BROKE
from twentyone.compute.trips.tally import KEPT_RESULTS, Play, TripTally
from twentyone.compute.trips.terms import NO_LIMIT, Terms
from twentyone.core.chips import CHIP, MOST_CHIPS

_LEAST_EVENTS, _MOST_EVENTS = 100, 1_000
"""How many trips of a rung's full sample should go broke. Its risk is then known to a tenth, or to 3%, of itself."""
_FIRST_BATCH = 256
_CLEARLY_OFF, _NEAR_ENOUGH = 3, 1.5
"""In standard errors: of a part of the sample, and of all of it."""
_RUNGS = (*range(100, 200, 2), *range(200, 500, 5), *range(500, 1000, 10))
_ROUND_AMOUNTS = sorted({rung * 10**power // 100 for power in range(12) for rung in _RUNGS})


@dataclass(frozen=True)
class Found:
    amount: float
    """In chips."""
    broke: float
    """The share of the trips played with it that went broke."""
    broke_error: float
    at_limit: bool
    """Even the least bankroll, or the greatest stake, is safe enough."""


def sample_size(risk: float, rounds: float, budget: float = 0) -> int:
    """The trips in a rung's full sample: about `budget` rounds' worth, if that tells the risk well enough."""
    rarer = min(risk, 1 - risk)
    return math.ceil(min(max(budget / rounds, _LEAST_EVENTS / rarer), _MOST_EVENTS / rarer))


def for_risk(play: Play, terms: Terms, tally: TripTally, risk: float, trips: int) -> tuple[Found | None, Found | None]:
    """Return the least bankroll for the terms' stake, and the greatest stake for their bankroll. None: none will do.

    `tally` is of trips on these terms, for a first guess. `trips` is a `sample_size`.
    """
    walk = RandomWalk(tally.totals[0] / tally.rounds, tally.deviation * math.sqrt(tally.trips / tally.rounds))
    guess = walk.bankroll_within(risk, terms.rounds) + terms.bet

    def search(changed: Callable[[float], Terms], ladder: list[float], start: int) -> Found | None:
        return _search(lambda amount: _probe(play, changed(amount), risk, trips), risk, ladder, start)

    bankrolls, stakes = _ladder(terms.bet, MOST_CHIPS * CHIP), _ladder(1, min(terms.bankroll, terms.max_bet))
    bankroll = search(terms.with_bankroll, bankrolls[::-1], len(bankrolls) - 1 - bisect_left(bankrolls, guess))
    guess = terms.bet * terms.bankroll / (bankroll.amount * CHIP if bankroll else guess)
    if bankroll and guess >= CHIP and terms.goal == terms.stop_loss == terms.max_bet == NO_LIMIT:
        # Only the ratio of the bankroll to the stake matters. It is kept, to three digits.
        digit = 10 ** (int(math.log10(guess)) - 2)
        return bankroll, replace(bankroll, amount=guess // digit * digit / CHIP)
    return bankroll, search(terms.with_bet, stakes, bisect_left(stakes, guess))


def _ladder(least: float, most: float) -> list[float]:
    return sorted({least, most, *(amount for amount in _ROUND_AMOUNTS if least < amount < most)})


def _search(
    probe: Callable[[float], tuple[Estimate, bool]], risk: float, ladder: list[float], place: int
) -> Found | None:
    """`ladder` runs from the safest amount to the boldest. Strides from the first guess double until they cross."""
    safe, risky, stride, found = -1, len(ladder), 4, None
    place = min(max(place, 0), len(ladder) - 1)
    while risky - safe > 1:
        broke, near = probe(ladder[place])
        if near or broke.value < risk:
            safe = place
            found = Found(ladder[place] / CHIP, broke.value, broke.standard_error, place == len(ladder) - 1)
            if near:
                break
        else:
            risky = place
        stride *= 2
        place = min(max((safe + risky) // 2, place - stride), place + stride)
    return found


def _probe(play: Play, terms: Terms, risk: float, trips: int) -> tuple[Estimate, bool]:
    """Return the share that go broke, and whether a full sample cannot tell it from `risk`. Each batch doubles it."""
    numbers = range(KEPT_RESULTS, KEPT_RESULTS + trips)
    tally = play(terms, numbers[: max(_FIRST_BATCH, trips // 32)])
    while True:
        broke = tally.share(BROKE)
        errors_off = abs(broke.value - risk) / math.sqrt(risk * (1 - risk) / tally.trips)
        if tally.trips == trips or errors_off > _CLEARLY_OFF:
            return broke, errors_off < _NEAR_ENOUGH
        tally += play(terms, numbers[tally.trips : 2 * tally.trips])
