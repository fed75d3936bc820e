"""The public `simulate`."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from twentyone.compute.runner import RunPlan
from twentyone.games.options import SimulationOptions
from twentyone.library import AnyRules, asking, given
from twentyone.library.counting import rules_and_count

if TYPE_CHECKING:
    from twentyone.games.banluck.simulator.results import BanLuckSimulation
    from twentyone.games.casino.counting.files import Count
    from twentyone.games.casino.simulator.results import CasinoSimulation
    from twentyone.games.casino.solver.api import Strategy

USUAL_ROUNDS = 10**7


def simulate(
    rules: AnyRules | None = None,
    rounds: int | float = USUAL_ROUNDS,
    *,
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int], object] | None = None,
    strategy: "Strategy | None" = None,
    penetration: float | None = None,
    bet: float | None = None,
    boxes: int | None = None,
    others: int | None = None,
    hop_minutes: float | None = None,
    pairs: bool = False,
    plus_three: bool = False,
    count: "Count | None" = None,
    bankroll: float | None = None,
    risk: float | None = None,
    hours: float | None = None,
    rounds_per_hour: float | None = None,
    players: int | None = None,
    casual_players: bool = False,
    players_stand_on: int | None = None,
    casual_banker: bool = False,
    banker_stands_on: int | None = None,
) -> "CasinoSimulation | BanLuckSimulation":
    """Deal and play this many rounds. One seed gives one result, whatever the workers. See docs/simulation.md.

    `progress` is called now and then with the number of rounds finished.
    """
    rules, count = rules_and_count(rules, count)
    plan = replace(RunPlan.checked(rounds, seed, workers), scheduler=scheduler, progress=progress)
    options = SimulationOptions(
        strategy=strategy,
        penetration=penetration,
        bet=bet,
        boxes=boxes,
        others=others,
        hop_minutes=hop_minutes,
        pairs=pairs,
        plus_three=plus_three,
        count=count,
        bankroll=bankroll,
        risk=risk,
        hours=hours,
        rounds_per_hour=rounds_per_hour,
        players=players,
        casual_players=casual_players,
        players_stand_on=players_stand_on,
        casual_banker=casual_banker,
        banker_stands_on=banker_stands_on,
    )
    with asking(rules, "simulate", lambda game: game.simulator) as simulator:
        return cast("CasinoSimulation | BanLuckSimulation", simulator.simulate(rules, plan, **given(options)))
