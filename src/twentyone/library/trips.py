"""The public `trip`."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from twentyone.compute.checks import argument, checked_pace, number, whole
from twentyone.compute.runner import RunPlan
from twentyone.compute.trips.terms import MOST_ROUNDS, checked_terms, rounds_in
from twentyone.core.errors import InputError, require
from twentyone.core.options import Rules
from twentyone.games import GAMES
from twentyone.games.banluck.engine.rules import BanLuckRules
from twentyone.games.banluck.table.settings import BanLuckSettings
from twentyone.games.options import USUAL_RISK, TripOptions
from twentyone.library import AnyRules, asking, given
from twentyone.library.counting import rules_table_and_count

if TYPE_CHECKING:
    from twentyone.compute.trips.results import Trip
    from twentyone.games.casino.counting.files import Count
    from twentyone.games.casino.solver.api import Strategy

USUAL_HOURS = 3
MOST_TRIPS = 10**10


def trip(
    rules: AnyRules | None = None,
    *,
    bankroll: float,
    bet: float | None = None,
    rounds: int | float | None = None,
    hours: float | None = None,
    rounds_per_hour: float | None = None,
    goal: float | None = None,
    stop_loss: float | None = None,
    progression: str | Sequence[str] | None = None,
    max_bet: float | None = None,
    risk: float | None = None,
    trips: int | float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Callable[[float], object] | None = None,
    strategy: "Strategy | None" = None,
    penetration: float | None = None,
    boxes: int | None = None,
    count: "Count | None" = None,
    others: int | None = None,
    hop_minutes: float | None = None,
    players: int | None = None,
    bank_rounds: int | None = None,
    start_as: str | None = None,
    casual_players: bool = False,
    players_stand_on: int | None = None,
    casual_banker: bool = False,
    banker_stands_on: int | None = None,
) -> "Trip":
    """Will the bankroll last? Play many trips, and give the odds. One seed gives one result. See docs/trips.md.

    `progress` is called now and then with the share of the work that is done, from 0 to 1.
    """
    rules, for_table, count = rules_table_and_count(rules, count)
    require(rounds is None or hours is None, "`rounds` and `hours` are two ways to give the length; leave one out")
    pace = checked_pace(GAMES.of(rules).pace if rounds_per_hour is None else rounds_per_hour)
    if rounds is None:
        rounds = rounds_in(USUAL_HOURS if hours is None else hours, pace)
    plan = RunPlan.checked(whole(argument("rounds"), rounds, 1, MOST_ROUNDS), seed, workers)
    trips = None if trips is None else whole(argument("trips"), trips, 1, MOST_TRIPS)
    chance = USUAL_RISK if risk is None else number(argument("risk"), risk, 0.0001, 0.99, "0.05 for 5%")
    names = progression if isinstance(progression, list | tuple) else [progression] * (progression is not None)
    options = TripOptions(
        strategy=strategy,
        penetration=penetration,
        boxes=boxes,
        count=count,
        others=others,
        hop_minutes=hop_minutes,
        players=players,
        bank_rounds=take_bank_rounds(rules, for_table) if bank_rounds is None else bank_rounds,
        start_as=start_as,
        casual_players=casual_players,
        players_stand_on=players_stand_on,
        casual_banker=casual_banker,
        banker_stands_on=banker_stands_on,
    )
    with asking(rules, "trip", lambda game: game.trips) as tables:
        from twentyone.compute.trips.answer import answer
        from twentyone.compute.trips.running import Runner

        venue = tables.venue(rules, plan.rounds, pace, **given(options))
    bet = venue.least_bet if bet is None else bet
    require(bet is not None, "`bet` is missing; give the stake of a round, such as 25")
    each = [checked_terms(bankroll, bet, plan.rounds, goal, stop_loss, max_bet, name) for name in names or ["flat"]]
    compared = {terms.progression_name: terms for terms in each}
    if venue.no_progression and compared.keys() != {"flat"}:
        raise InputError(f"`progression` has no bet to move, as {venue.no_progression}; leave it out")
    runner = Runner(venue, plan.seed, plan.workers)
    return answer(rules, runner, compared, trips, chance, risk is not None, pace, progress)


def take_bank_rounds(rules: Rules, for_table: dict[str, object]) -> int | None:
    """Remove and return the one setting of a rule file's `[table]` that a trip follows, if the game has a bank."""
    if not isinstance(rules, BanLuckRules) or "bank_rounds" not in for_table:
        return None
    return BanLuckSettings().changed({"bank_rounds": for_table.pop("bank_rounds")}).bank_rounds
