"""`twentyone indices` and `ramp`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from twentyone.cli import arguments as shared
from twentyone.cli.numbers import money_flag, number_flag, share, share_flag, whole_flag
from twentyone.cli.output import progress_bar, save, show
from twentyone.compute.figures import FIGURE_SUFFIXES, check_output
from twentyone.core.errors import InputError, quote
from twentyone.games.options import USUAL_HOP, USUAL_PACE, USUAL_RISK
from twentyone.library import counting as api

_COUNT = typer.Option(
    metavar="SYSTEM", help="hi-lo, ko, hi-opt-i, hi-opt-ii, omega-ii, zen, halves, or a counting file. May be repeated."
)
_REPLACED = "these indices take the place of the plays and insurance that --count gave"


def indices(
    count: Annotated[list[str], _COUNT],
    name: shared.RulesOrCounted = None,
    changes: shared.Changes = None,
    penetration: shared.Penetration = None,
    others: shared.Others = None,
    top: Annotated[int | None, whole_flag(help="Keep only the most valuable plays.")] = None,
    out: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Save a counting file (.toml) or the chart (.pdf, .png). May be repeated."),
    ] = None,
    as_json: shared.AsJson = False,
) -> None:
    """Find a card counter's index plays for a set of blackjack rules."""
    rules, counting = shared.counted_rules(name, changes, count)
    for path in out or ():
        check_output(path, (".toml", *FIGURE_SUFFIXES))
    with progress_bar(1, counted="") as progress:
        result = api.indices(
            rules, count=counting, penetration=penetration, others=others or 0, top=top, progress=progress
        )
    if result.replaces:
        shared.tell_no_effect(_REPLACED)
    # Saved first, so that a reader who stops early, as `head` does, costs no file.
    for path in out or ():
        save(result.save, path)
    show(result, as_json)


def ramp(
    bankroll: Annotated[float, money_flag(help="All the chips that you could afford to lose.")],
    min_bet: Annotated[float, money_flag(help="The least bet.")],
    max_bet: Annotated[float, money_flag(help="The greatest bet.")],
    name: shared.RulesOrCounted = None,
    changes: shared.Changes = None,
    count: Annotated[list[str] | None, _COUNT] = None,
    chip: Annotated[float, money_flag(help="Bet in multiples of this.")] = 1,
    risk: Annotated[float, share_flag(help="The most risk of ruin, in play without end.")] = USUAL_RISK,
    sit_out: Annotated[bool, typer.Option("--sit-out", help="Allow no bet at all at poor counts.")] = False,
    objective: Annotated[
        str, typer.Option(metavar="win|score", help="Bets that win most, or the best-proportioned.")
    ] = "win",
    top: Annotated[int | None, whole_flag(help="Also choose this many index plays: the best at these bets.")] = None,
    penetration: shared.Penetration = None,
    others: shared.Others = None,
    boxes: Annotated[int, whole_flag(help="Play up to this many boxes, where that wins more.")] = 1,
    table_hop: Annotated[bool, typer.Option("--table-hop", help="Also choose when to enter and leave a shoe.")] = False,
    hop_minutes: shared.HopMinutes = None,
    compare: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUES", help="Compare penetration=0.6,0.7,0.8 or count=hi-lo,ko. May be repeated."),
    ] = None,
    rounds_per_hour: Annotated[float, number_flag(help="The table's pace.")] = USUAL_PACE,
    rounds: Annotated[int | None, whole_flag(help="Rounds to simulate.  [default: 4e8]")] = None,
    seed: Annotated[int | None, whole_flag(help="Deal other cards.  [default: 0]")] = None,
    workers: shared.Workers = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the count with these bets, as .toml.")] = None,
    plot: shared.Plot = None,
    as_json: shared.AsJson = False,
) -> None:
    """Find the best blackjack bets by count for a bankroll."""
    compared = _read_compared(compare or [])
    rules, counting = shared.counted_rules(name, changes, count or compared.get("count", [])[:1] or None)
    check_output(out, (".toml",))
    check_output(plot, FIGURE_SUFFIXES)
    with progress_bar(1, counted="") as progress:
        result = api.ramp(
            rules,
            counting if count else None,
            bankroll=bankroll,
            min_bet=min_bet,
            max_bet=max_bet,
            chip=chip,
            risk=risk,
            sit_out=sit_out,
            objective=objective,
            top=top,
            penetration=penetration,
            others=others or 0,
            boxes=boxes,
            table_hop=table_hop,
            hop_minutes=USUAL_HOP if hop_minutes is None else hop_minutes,
            compare=compared,
            rounds_per_hour=rounds_per_hour,
            rounds=rounds,
            seed=seed,
            workers=workers,
            progress=progress,
        )
    if hop_minutes is not None and not table_hop and result.leave is None:
        shared.tell_no_effect("--hop-minutes has no effect without --table-hop, or a counting file that has `leave`")
    if out and compared:
        shared.tell_no_effect(f"--out saves only {result.system} with {100 * result.penetration:.4g}% dealt")
    if result.indices and result.indices.replaces:
        shared.tell_no_effect(_REPLACED)
    # Saved first, so that a reader who stops early, as `head` does, costs no file.
    save(result.save, out)
    save(result.plot, plot)
    show(result, as_json)


def _read_compared(flags: list[str]) -> dict[str, list[Any]]:
    compared: dict[str, list[Any]] = {}
    for flag in flags:
        name, _, listed = (part.strip() for part in flag.partition("="))
        if not (values := [value.strip() for value in listed.split(",") if value.strip()]):
            raise InputError(f'--compare takes NAME=VALUES, such as penetration=0.6,0.8, not "{quote(flag)}"')
        try:
            compared.setdefault(name, []).extend(map(share, values) if name == "penetration" else values)
        except typer.BadParameter as error:
            raise InputError(f"--compare {name}: {error.message}") from None
    return compared
