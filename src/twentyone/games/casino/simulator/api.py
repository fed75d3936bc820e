"""Simulating blackjack: checking what was asked, and running it."""

from dataclasses import replace
from typing import Unpack

from twentyone.compute.checks import argument, checked_pace, hundredths, number
from twentyone.compute.results import Interrupted
from twentyone.compute.runner import RunPlan, run
from twentyone.core.chips import MOST_CHIPS
from twentyone.games.casino.counting.files import MOST_BET
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.engine.side_bets import SIDE_BETS
from twentyone.games.casino.simulator.job import CasinoJob
from twentyone.games.casino.simulator.results import CasinoSimulation, Money
from twentyone.games.casino.simulator.setup import Setup, set_up
from twentyone.games.casino.simulator.summary import MoneyQuestion, Summary
from twentyone.games.options import USUAL_PACE, USUAL_RISK, SimulationOptions

_LONGEST_TRIP = 100_000
"""In rounds. The formula is close for longer ones, and enough of them would take longer than the run itself."""
_TRIP_ROUNDS, _TRIPS = (10**7, 10**8), (1_000, 200_000)
"""The trips take as many rounds as the run did, within these bounds."""


def simulate(rules: CasinoRules, plan: RunPlan, **options: Unpack[SimulationOptions]) -> CasinoSimulation:
    bet, bankroll = options.pop("bet", None), options.pop("bankroll", None)
    question = MoneyQuestion(
        None if bankroll is None else number(argument("bankroll"), bankroll, 1, MOST_CHIPS, "1000"),
        number(argument("risk"), options.pop("risk", USUAL_RISK), 1e-9, 0.999, "0.05 for 5%"),
        number(argument("hours"), options.pop("hours", 100), 0.1, 1_000_000, "100"),
        checked_pace(options.pop("rounds_per_hour", USUAL_PACE)),
    )
    wanted = {"pairs": options.pop("pairs", False), "plus_three": options.pop("plus_three", False)}
    sides = tuple(name for name in wanted if wanted[name])
    for name in sides:
        SIDE_BETS[name].require_offered(rules)
    setup = set_up(rules, options, None if bet is None else hundredths(argument("bet"), bet, 1, MOST_BET, "10"))
    setup = setup._replace(conditions=replace(setup.conditions, side_bets=sides))
    result = run(CasinoJob(setup.conditions), plan, lambda tally: Summary(setup, tally, question).result(plan.seed))
    try:
        return replace(result, money=_with_trips(result.money, setup, plan))
    except KeyboardInterrupt:
        raise Interrupted(result) from None


def _with_trips(money: Money, setup: Setup, plan: RunPlan) -> Money:
    """Replace the formula's risk for a trip by the share of real trips that go broke."""
    rounds = max(round(money.hours * money.rounds_per_hour), 1)
    if money.bankroll is None or rounds > _LONGEST_TRIP:
        return money
    from twentyone.games.casino.simulator.trips.api import risk_of_ruin

    dealt = min(max(plan.rounds, _TRIP_ROUNDS[0]), _TRIP_ROUNDS[1])
    trips = min(max(dealt // rounds, _TRIPS[0]), _TRIPS[1])
    broke = risk_of_ruin(setup, money.rounds_per_hour, money.bankroll, rounds, plan, trips)
    return replace(money, trips=trips, trip_risk_of_ruin=broke.value, trip_risk_of_ruin_error=broke.standard_error)
