"""The page's trips, whose rounds are drawn from tables of outcomes with no compiler. Amounts are in hundredths."""

from functools import lru_cache
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from twentyone.coach.hints import STAKE
from twentyone.coach.outcomes import Outcomes, Seat
from twentyone.compute.trips import search
from twentyone.compute.trips.step import BROKE, GOING_ON, REACHED_GOAL, ending, next_bet, wager, winnings
from twentyone.compute.trips.tally import CHIPS, ENDING, KEPT_PATHS, ROUNDS, Floats, Odds, TripTally, kept, marks
from twentyone.compute.trips.terms import PROGRESSIONS, Terms
from twentyone.core.chips import CHIP

_TRIPS, _MOST_STEPS = 20_000, 16_000_000
"""A chance's standard error is at most 0.4 points, or 0.6 on the longest trips, of which fewer are played."""
_SLOTS = 2**16
_ODDS = 10_000
"""A gain is so many to this, as `winnings` takes whole odds."""
_RISK = 0.05
_KINDS = ("broke", "down", "up", "goal")
_DOTS, _LINES, _MOST_POINTS = 100, 10, 81
_EVENING, _LONG_RUNS = 100, (1_000, 10_000, 100_000)


class _Walked(NamedTuple):
    tally: TripTally
    ends: Floats
    mean: float
    """The mean sum of what each round was worth. It estimates the mean result with little of the cards' noise."""


def trip(seat: Seat, terms: Terms) -> dict[str, Any]:
    """docs/protocol.md describes the fields."""
    tally, ends, mean = _walk(seat, terms, range(min(_TRIPS, _MOST_STEPS // int(terms.rounds))))
    odds, (paths,) = Odds.of(terms, tally), tally.paths
    points = np.unique(np.linspace(0, paths.shape[1] - 1, _MOST_POINTS).astype(int))
    kinds = (ends[ENDING] != BROKE) * (1 + (ends[CHIPS] > terms.bankroll) + (ends[ENDING] == REACHED_GOAL))
    order = np.lexsort((ends[CHIPS], ends[ROUNDS], kinds))

    def typical(trips: NDArray[np.intp], count: int) -> list[int]:
        return [trips[int((place + 0.5) / count * len(trips))] for place in range(count)]

    def end_of(at: int) -> dict[str, Any]:
        return {"end": _KINDS[kinds[at]], "rounds": int(ends[ROUNDS, at]), "chips": int(ends[CHIPS, at])}

    lines = typical(order[order < KEPT_PATHS], _LINES)
    return {
        **{name: getattr(odds, name) for name in ("broke", "reached_goal", "ahead")},
        "mean": round(mean),
        "staked": round(odds.staked * CHIP),
        "rounds": marks(terms)[points].tolist(),
        "bands": {share: [round(chips[at] * CHIP) for at in points] for share, chips in odds.spread.bands.items()},
        "ends": list(map(end_of, typical(order, _DOTS))),
        "evenings": [end_of(at) | {"path": paths[at, points].astype(int).tolist()} for at in lines],
    }


def safe_amounts(seat: Seat, terms: Terms) -> dict[str, int | None]:
    """The least bankroll for this bet, and the greatest bet for this bankroll, that go broke one time in twenty."""

    def play(terms: Terms, numbers: range) -> TripTally:
        return _walk(seat, terms, numbers).tally

    found = search.for_risk(play, terms, play(terms, range(500)), _RISK, search.sample_size(_RISK, terms.rounds))
    bankroll, bet = (round(each.amount * CHIP) if each else None for each in found)
    return {"bankroll": bankroll, "bet": bet}


def swing(seat: Seat) -> dict[str, Any]:
    """How an evening of flat bets may swing for a player who never runs short, and where many evenings drift."""
    terms, usual = Terms(1e6 * STAKE, STAKE, _EVENING), seat.tables[0]
    odds = Odds.of(terms, _walk(seat, terms, range(_TRIPS)).tally)
    ahead = {_EVENING: odds.ahead}
    ahead |= {rounds: NormalDist().cdf(usual.mean * (rounds / usual.variance) ** 0.5) for rounds in _LONG_RUNS}

    def results(path: tuple[float, ...]) -> list[int]:
        return [round(chips * CHIP - terms.bankroll) for chips in path]

    return {
        "stake": STAKE,
        "rounds": list(odds.spread.rounds),
        "bands": {share: results(band) for share, band in odds.spread.bands.items()},
        "evenings": list(map(results, odds.spread.samples[:3])),
        "outlook": [
            {"rounds": rounds, "ahead": chance, "expected": int(round(usual.mean * STAKE * rounds, -2))}
            for rounds, chance in ahead.items()
        ],
    }


@lru_cache(maxsize=2)
def _slots(tables: tuple[Outcomes, ...]) -> NDArray[np.float32]:
    """Each table as equally likely gains, in order, one table after another."""
    middles = (np.arange(_SLOTS) + 0.5) / _SLOTS
    gains = [np.take(table.gains, np.cumsum(table.chances).searchsorted(middles)) for table in tables]
    return np.array(np.rint(np.concatenate(gains) * _ODDS), np.float32)


def _walk(seat: Seat, terms: Terms, numbers: range) -> _Walked:
    """Play these trips side by side. One that is over stakes nothing."""
    rng, trips, slots = np.random.default_rng(numbers.start), np.array(numbers, np.int64), _slots(seat.tables)
    means, mean = np.array([table.mean for table in seat.tables]), 0.0
    chips, staked, rounds, ended = ends = np.zeros((4, len(trips)))
    chips += terms.bankroll
    wanted, streak = np.full(len(trips), terms.bet), np.zeros(len(trips))
    paths = [chips[: kept(numbers, KEPT_PATHS)].copy()]
    noted = set(marks(terms).tolist())
    for played in range(int(terms.rounds)):
        going = ended == GOING_ON
        mine, _ = wager(terms, np.maximum(chips, terms.bet), wanted, 1.0)
        spare = (chips / mine).astype(np.int64).clip(1) - 1
        table, facing = seat.seating.draws_from(seat.players, played, trips, spare)
        stake = np.where(facing, terms.bet, mine) * going
        gains = slots[table * _SLOTS + rng.integers(_SLOTS, size=len(trips), dtype=np.uint16)]
        net = winnings(stake, gains, _ODDS)
        if terms.progression != PROGRESSIONS["flat"]:  # This step is a third of the work.
            # To my progression, a round without a bet of mine is a stand-off.
            wanted, streak = next_bet(terms, np.where(facing, wanted, mine), streak, np.where(facing, 0.0, net))
        rounded_off = (stake * gains).mean() / _ODDS - net.mean()
        mean += float((stake * means[table]).mean() - rounded_off)
        chips += net
        staked += stake * np.maximum(facing, 1)
        rounds += going
        ended[:] = ending(terms, chips, played + 1)
        if played + 1 in noted:
            paths.append(chips[: len(paths[0])].copy())
    return _Walked(TripTally.of(terms, numbers, ends, np.transpose(paths)), ends, mean)
