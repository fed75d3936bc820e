"""Simulating blackjack: checking what was asked, and running it."""

import os

from twentyone.analysis.casino import api as analysis
from twentyone.casino.pairs import pair_odds
from twentyone.casino.rules import BOXES, CasinoRules
from twentyone.core.chips import MOST_CHIPS
from twentyone.core.errors import Refusal
from twentyone.simulation.casino.counting_file import load_counting
from twentyone.simulation.casino.job import CasinoJob
from twentyone.simulation.casino.results import CasinoSimulation
from twentyone.simulation.casino.summary import Stakes, Summary
from twentyone.simulation.casino.tables import Game
from twentyone.simulation.checks import number, whole
from twentyone.simulation.results import delivered
from twentyone.simulation.runner import Plan, run


def simulate(
    rules: CasinoRules,
    plan: Plan,
    *,
    strategy: analysis.Strategy | None,
    penetration: float | None,
    boxes: int | None,
    pairs: bool,
    count: str | os.PathLike[str] | None,
    stakes: Stakes,
) -> CasinoSimulation:
    penetration = 0.75 if penetration is None else number("--penetration", penetration, 0, 1, "0.75 for 75%")
    boxes = 1 if boxes is None else whole("--boxes", boxes, 1, BOXES)
    if pairs and not pair_odds(rules.decks):
        raise Refusal("refusal.casino.pairs_decks", decks=rules.decks)
    counting = None if count is None else load_counting(count)
    own = analysis.chart(rules).chart
    chart, notes = (own, None) if strategy is None else analysis.read_strategy(rules, strategy, own)
    game = Game(rules=rules, chart=chart, penetration=penetration, boxes=boxes, pairs=bool(pairs), counting=counting)
    played = run(CasinoJob(game), plan)
    return delivered(Summary(game, played.tally, stakes).result(plan.seed, notes), played)


def stakes(bankroll: float | None, risk: float | None, hours: float | None, rounds_per_hour: float | None) -> Stakes:
    return Stakes(
        None if bankroll is None else number("--bankroll", bankroll, 1, MOST_CHIPS, "1000"),
        0.05 if risk is None else number("--risk", risk, 1e-9, 0.999, "0.05 for 5%"),
        100.0 if hours is None else number("--hours", hours, 0.1, 1_000_000, "100"),
        100.0 if rounds_per_hour is None else number("--rounds-per-hour", rounds_per_hour, 1, 10_000, "100"),
    )
