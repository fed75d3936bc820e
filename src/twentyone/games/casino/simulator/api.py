"""Simulating blackjack: checking what was asked, and running it."""

from dataclasses import replace
from typing import Unpack

from twentyone.compute.checks import argument, hundredths, number
from twentyone.compute.runner import RunPlan, run
from twentyone.core.chips import MOST_CHIPS
from twentyone.games.casino.counting.files import MOST_BET
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.engine.side_bets import SIDE_BETS
from twentyone.games.casino.simulator.job import CasinoJob
from twentyone.games.casino.simulator.results import CasinoSimulation
from twentyone.games.casino.simulator.setup import set_up
from twentyone.games.casino.simulator.summary import MoneyQuestion, Summary
from twentyone.games.options import USUAL_PACE, USUAL_RISK, SimulationOptions


def simulate(rules: CasinoRules, plan: RunPlan, **options: Unpack[SimulationOptions]) -> CasinoSimulation:
    bet, bankroll = options.pop("bet", None), options.pop("bankroll", None)
    question = MoneyQuestion(
        None if bankroll is None else number(argument("bankroll"), bankroll, 1, MOST_CHIPS, "1000"),
        number(argument("risk"), options.pop("risk", USUAL_RISK), 1e-9, 0.999, "0.05 for 5%"),
        number(argument("hours"), options.pop("hours", 100), 0.1, 1_000_000, "100"),
        number(argument("rounds_per_hour"), options.pop("rounds_per_hour", USUAL_PACE), 1, 10_000, "100"),
    )
    wanted = {"pairs": options.pop("pairs", False), "plus_three": options.pop("plus_three", False)}
    sides = tuple(name for name in wanted if wanted[name])
    for name in sides:
        SIDE_BETS[name].require_offered(rules)
    setup = set_up(rules, options, None if bet is None else hundredths("bet", bet, 1, MOST_BET, "10"))
    setup = setup._replace(conditions=replace(setup.conditions, side_bets=sides))
    return run(CasinoJob(setup.conditions), plan, lambda tally: Summary(setup, tally, question).result(plan.seed))
