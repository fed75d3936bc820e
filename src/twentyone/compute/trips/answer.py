"""Answering the question of a trip: its odds under each progression, and then the searches."""

from collections.abc import Callable, Mapping
from contextlib import closing

from twentyone.compute.checks import argument
from twentyone.compute.results import Interrupted
from twentyone.compute.trips.results import Trip
from twentyone.compute.trips.running import Runner
from twentyone.compute.trips.search import Found, for_risk, sample_size
from twentyone.compute.trips.tally import Odds, TripTally
from twentyone.compute.trips.terms import NO_LIMIT, Terms
from twentyone.core.chips import CHIP
from twentyone.core.errors import InputError
from twentyone.core.options import Rules

_SEARCH_SHARE = 0.2
"""Of the venue's budget, for one full sample of a search."""
_SAMPLES_IN_SEARCHES = 4
"""About as many as the two searches play between them."""
_MOST_SAMPLE_ROUNDS, _MOST_UNASKED = 10**9, 4 * 10**7
"""In one sample: with a risk that was asked for, and with the usual one."""
_NO_BET = "Every round was sat out, so these trips say nothing of the risk. Play longer, or bet from a lower count."


def answer(
    rules: Rules,
    runner: Runner,
    compared: Mapping[str, Terms],
    trips: int | None,
    risk: float,
    risk_is_asked: bool,
    pace: float,
    progress: Callable[[float], object] | None,
) -> Trip:
    """`compared` has the terms by progression. Ctrl-C raises `Interrupted`, with what the finished trips show."""
    venue, (first, terms) = runner.venue, next(iter(compared.items()))
    sample = sample_size(risk, terms.rounds, _SEARCH_SHARE * venue.budget)
    notes = list(venue.notes)
    if risk_is_asked and sample * terms.rounds > _MOST_SAMPLE_ROUNDS:
        raise InputError(
            f"{argument('risk', risk)} needs {sample:,} trips at each bankroll that is tried, and so trips of at most "
            f"{_MOST_SAMPLE_ROUNDS // sample:,} rounds; shorten the trip, or ask about a risk nearer to a half"
        )
    if not risk_is_asked and sample * terms.rounds > _MOST_UNASKED:
        sample = 0
        notes.append("On so long a trip, a safe bankroll is slow to find. Give a risk to have it sought.")
    if venue.least_bet not in (None, terms.bet / CHIP):
        notes.append(f"The counting file's bets are scaled: its least, {venue.least_bet:,g}, is {terms.bet / CHIP:,g}.")
    tallies: dict[str, TripTally] = {}

    def result(found: tuple[Found | None, Found | None] | None) -> Trip:
        odds = [Odds.of(compared[name], tally) for name, tally in tallies.items()]
        limits = (terms.goal, terms.stop_loss, terms.max_bet)
        goal, stop_loss, max_bet = (None if limit == NO_LIMIT else limit / CHIP for limit in limits)
        return Trip(
            **vars(odds[0]),
            compared=tuple(odds) if len(compared) > 1 else (),
            game=rules.game,
            rules=rules,
            table=venue.details,
            seed=runner.seed,
            bankroll=terms.bankroll / CHIP,
            bet=terms.bet / CHIP,
            bets_by_count=venue.least_bet is not None,
            rounds=int(terms.rounds),
            rounds_per_hour=pace,
            goal=goal,
            stop_loss=stop_loss,
            max_bet=max_bet,
            risk=risk if found else None,
            bankroll_for_risk=found[0] if found else None,
            bet_for_risk=found[1] if found else None,
            rounds_dealt=runner.rounds,
            setting=venue.setting,
            bet_is_on=venue.bet_is_on,
            uneven_edge=venue.uneven_edge,
            notes=tuple(notes),
            warnings=(*venue.warnings, *[_NO_BET] * (odds[0].edge is None)),
        )

    try:
        trips = trips or min(map(runner.usual_trips, compared.values()))
        if progress:
            expected = runner.trips + trips * len(compared) + _SAMPLES_IN_SEARCHES * sample
            runner.on_progress = lambda played: progress(min(played / expected, 0.99))
        for name, each in compared.items():
            with closing(runner.totals(each, range(trips))) as totals:
                for total in totals:
                    tallies[name] = total
        found = for_risk(runner.play, terms, tallies[first], risk, sample) if sample and tallies[first].staked else None
    except KeyboardInterrupt:
        if not tallies:
            raise
        raise Interrupted(result(None), f"{sum(tally.trips for tally in tallies.values()):,} trips") from None
    if progress:
        progress(1)
    return result(found)
