"""`twentyone simulate`."""

from typing import Annotated

import typer

from twentyone.cli import arguments as shared
from twentyone.cli.numbers import money_flag, number_flag, share_flag, whole_flag
from twentyone.cli.output import progress_bar, show_and_plot, showing_if_stopped
from twentyone.compute.figures import FIGURE_SUFFIXES, check_output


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
    from twentyone.library import simulation as api

    rules, counting = shared.counted_rules(name, changes, count)
    wanted = api.USUAL_ROUNDS if rounds is None else rounds
    check_output(plot, FIGURE_SUFFIXES)
    stopping = showing_if_stopped("round", lambda part: f"{part.rounds:,} of {wanted:,}", as_json, plot)
    with stopping, progress_bar(wanted) as progress:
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
    show_and_plot(result, as_json, plot)
