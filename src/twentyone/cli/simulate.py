"""`twentyone simulate`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from twentyone.cli import arguments as shared
from twentyone.cli.numbers import money_flag, number_flag, share_flag, whole_flag
from twentyone.cli.output import progress_bar, save, show
from twentyone.compute.figures import FIGURE_SUFFIXES, check_output
from twentyone.compute.notebook import Plotted


def simulate(
    name: shared.RulesOrCounted = None,
    changes: shared.Changes = None,
    rounds: Annotated[int | None, whole_flag(help="How many rounds, as 5000000 or 5e6.  [default: 1e7]")] = None,
    seed: shared.Seed = None,
    workers: shared.Workers = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    plot: shared.Plot = None,
    strategy: shared.StrategyFile = None,
    penetration: shared.Penetration = None,
    bet: Annotated[
        float | None, money_flag(help="Blackjack: the flat stake, where no counting file gives bets.  [default: 1]")
    ] = None,
    boxes: shared.Boxes = None,
    others: shared.Others = None,
    pairs: Annotated[bool, typer.Option("--pairs", help="Blackjack: wager on Perfect Pairs too.")] = False,
    plus_three: Annotated[bool, typer.Option("--plus-three", help="Blackjack: wager on 21+3 too.")] = False,
    count: shared.Counted = None,
    bankroll: Annotated[float | None, money_flag(help="Blackjack: give the risk of losing this much.")] = None,
    risk: Annotated[
        float | None, share_flag(help="Blackjack: give the bankroll for this risk.  [default: 0.05]")
    ] = None,
    hours: Annotated[float | None, number_flag(help="Blackjack: the length of a trip.  [default: 100]")] = None,
    rounds_per_hour: Annotated[float | None, number_flag(help="Blackjack: the table's pace.  [default: 100]")] = None,
    hop_minutes: shared.HopMinutes = None,
    players: shared.Players = None,
    casual_players: shared.CasualPlayers = False,
    players_stand_on: shared.PlayersStandOn = None,
    casual_banker: shared.CasualBanker = False,
    banker_stands_on: shared.BankerStandsOn = None,
    as_json: shared.AsJson = False,
) -> None:
    """Deal and play many rounds from a real shoe."""
    from twentyone.compute.results import ClusterLost, Interrupted
    from twentyone.library import simulation as api

    rules, counting = shared.counted_rules(name, changes, count)
    wanted = api.USUAL_ROUNDS if rounds is None else rounds
    check_output(plot, FIGURE_SUFFIXES)
    try:
        with progress_bar(wanted) as progress:
            result = api.simulate(
                rules,
                wanted,
                seed=seed,
                workers=workers,
                scheduler=scheduler,
                progress=progress,
                strategy=strategy,
                penetration=penetration,
                bet=bet,
                boxes=boxes,
                others=others,
                hop_minutes=hop_minutes,
                pairs=pairs,
                plus_three=plus_three,
                count=counting,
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
    except (Interrupted, ClusterLost) as stop:
        if stop.result is not None:
            print(f"Stopped after {stop.result.rounds:,} of {wanted:,} rounds.", file=sys.stderr)
            _show(stop.result, as_json, plot)
        if isinstance(stop, ClusterLost):
            raise
        raise KeyboardInterrupt from None
    except KeyboardInterrupt:
        print("Stopped before any round was finished.", file=sys.stderr)
        raise KeyboardInterrupt from None
    _show(result, as_json, plot)


def _show(result: Plotted, as_json: bool, plot: Path | None) -> None:
    """The figures come first, so that a plot that cannot be saved does not cost them."""
    show(result, as_json)
    save(result.plot, plot)
