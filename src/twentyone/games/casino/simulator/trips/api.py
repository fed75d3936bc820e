"""Setting a blackjack table up for trips."""

from dataclasses import replace
from typing import Unpack

from twentyone.compute.lanes import new_record
from twentyone.compute.runner import RunPlan
from twentyone.compute.shuffle import new_scratch
from twentyone.compute.statistics import Estimate
from twentyone.compute.trips.kernel import TRIPS, Batch
from twentyone.compute.trips.running import Runner, Venue
from twentyone.compute.trips.step import BROKE
from twentyone.compute.trips.terms import Terms
from twentyone.core.chips import CHIP
from twentyone.core.errors import printable
from twentyone.games.casino.counted_game import hop_rounds
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.simulator.kernel.layout import SCRATCH
from twentyone.games.casino.simulator.setup import Setup, set_up
from twentyone.games.casino.simulator.tables import Conditions, OutcomeCodes, build_tables
from twentyone.games.casino.simulator.trips.kernel import Money, play_trips
from twentyone.games.casino.wording import describe_rules
from twentyone.games.options import TripOptions


def venue(rules: CasinoRules, rounds: int, pace: float, **options: Unpack[TripOptions]) -> Venue:
    setup = set_up(rules, options)
    table, counting = setup.conditions, setup.conditions.counting
    has_bets = bool(counting and counting.has_bets)
    details = {"penetration": table.penetration, "boxes": table.most_boxes, "others": table.others}
    return _venue(setup, pace)._replace(
        setting=f"{describe_rules(rules)} {setup.describe()}",
        details=details | {"count": counting and counting.name, "hop_minutes": setup.hop_minutes},
        notes=(*map(printable, setup.strategy_notes or ()), *setup.notes),
        warnings=setup.warnings,
        least_bet=_least_bet(table) / CHIP if has_bets else None,
        bet_is_on="box" * (table.most_boxes > 1),
        no_progression="the counting file has bets of its own" * has_bets,
        uneven_edge="It loses more of each chip where a large bet leaves too little to double or split.",
    )


def risk_of_ruin(setup: Setup, pace: float, bankroll: float, rounds: int, plan: RunPlan, trips: int) -> Estimate:
    """The share of trips that go broke, with `bankroll` chips and the set-up's own bets, and its error."""
    terms = Terms(float(round(bankroll * CHIP)), float(_least_bet(setup.conditions)), float(rounds))
    if terms.bankroll < terms.bet:
        return Estimate(1.0, 0.0)
    runner = Runner(_venue(setup, pace), plan.seed, plan.workers)
    return runner.play(terms, range(trips)).share(BROKE)


def _least_bet(conditions: Conditions) -> int:
    return min(filter(None, conditions.bets())) * conditions.bet_step


def _venue(setup: Setup, pace: float) -> Venue:
    conditions, counting = replace(setup.conditions, limited=True, side_bets=()), setup.conditions.counting
    tables, codes, cards = build_tables(conditions), OutcomeCodes(conditions), conditions.cards
    money = Money(
        codes.payouts().astype(float),
        float(codes.stake),
        float(min(filter(None, conditions.bets())) if counting and counting.has_bets else 0),
        4 * conditions.rules.max_hands * conditions.most_boxes,
        hop_rounds(setup.hop_minutes, pace),
    )

    def play(batch: Batch, seed: int, first: int) -> None:
        play_trips(tables, new_scratch(SCRATCH, cards, seed, first), batch, new_record(TRIPS), money)

    return Venue(play, conditions.others + conditions.most_boxes + 1)
