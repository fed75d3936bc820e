"""`twentyone trip`."""

from typing import Annotated

import typer

from twentyone.cli import arguments as shared
from twentyone.cli.numbers import money_flag, number_flag, share_flag, whole_flag
from twentyone.cli.output import progress_bar, show_and_plot, showing_if_stopped
from twentyone.compute.figures import FIGURE_SUFFIXES, check_output
from twentyone.library.counting import rules_table_and_count


def trip(
    bankroll: Annotated[float, money_flag(help="The chips that you sit down with.")],
    name: shared.RulesOrCounted = None,
    changes: shared.Changes = None,
    bet: Annotated[float | None, money_flag(help="The stake of a round.  [default: a counting file's least]")] = None,
    rounds: Annotated[int | None, whole_flag(help="The length of the trip, in rounds.")] = None,
    hours: Annotated[float | None, number_flag(help="Or in hours.  [default: 3]")] = None,
    rounds_per_hour: Annotated[
        float | None, number_flag(help="The table's pace.  [default: 100, or 40 in Ban-Luck]")
    ] = None,
    goal: Annotated[float | None, money_flag(help="Leave on holding this much.")] = None,
    stop_loss: Annotated[float | None, money_flag(help="Leave on having lost this much.")] = None,
    progression: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="flat, martingale or paroli. Repeat it to compare.  [default: flat]"),
    ] = None,
    max_bet: Annotated[float | None, money_flag(help="The table's limit.")] = None,
    risk: Annotated[
        float | None, share_flag(help="Give the bankroll, and the stake, for this risk.  [default: 0.05]")
    ] = None,
    trips: Annotated[int | None, whole_flag(help="How many to play.  [default: a moment's worth]")] = None,
    seed: shared.Seed = None,
    workers: shared.Workers = None,
    plot: shared.Plot = None,
    strategy: shared.StrategyFile = None,
    penetration: shared.Penetration = None,
    boxes: shared.Boxes = None,
    count: shared.Counted = None,
    others: shared.Others = None,
    hop_minutes: shared.HopMinutes = None,
    players: shared.Players = None,
    bank_rounds: Annotated[
        int | None, whole_flag(help="Ban-Luck: the rounds in a banker's turn; 0 keeps one.  [default: a table's]")
    ] = None,
    start_as: Annotated[
        str | None, typer.Option(metavar="banker|player", help="Ban-Luck: your side at first.  [default: any seat]")
    ] = None,
    casual_players: shared.CasualPlayers = False,
    players_stand_on: shared.PlayersStandOn = None,
    casual_banker: shared.CasualBanker = False,
    banker_stands_on: shared.BankerStandsOn = None,
    as_json: shared.AsJson = False,
) -> None:
    """Will my money last? Give the odds of an evening or a trip."""
    from twentyone.library import trips as api

    found, for_table, counting = rules_table_and_count(name, count)
    bank_rounds = api.take_bank_rounds(found, for_table) if bank_rounds is None else bank_rounds
    rules = shared.changed_rules(found, for_table, changes)
    check_output(plot, FIGURE_SUFFIXES)
    stopping = showing_if_stopped("trip", lambda part: f"{part.trips:,}", as_json, plot)
    with stopping, progress_bar(1, counted="") as progress:
        result = api.trip(
            rules,
            bankroll=bankroll,
            bet=bet,
            rounds=rounds,
            hours=hours,
            rounds_per_hour=rounds_per_hour,
            goal=goal,
            stop_loss=stop_loss,
            progression=progression,
            max_bet=max_bet,
            risk=risk,
            trips=trips,
            seed=seed,
            workers=workers,
            progress=progress,
            strategy=strategy,
            penetration=penetration,
            boxes=boxes,
            count=counting,
            others=others,
            hop_minutes=hop_minutes,
            players=players,
            bank_rounds=bank_rounds,
            start_as=start_as,
            casual_players=casual_players,
            players_stand_on=players_stand_on,
            casual_banker=casual_banker,
            banker_stands_on=banker_stands_on,
        )
    show_and_plot(result, as_json, plot)
