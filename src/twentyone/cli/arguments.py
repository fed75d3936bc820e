"""The arguments that several commands share."""

import sys
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any

import typer

from twentyone.cli.numbers import number_flag, share_flag, whole_flag
from twentyone.core.errors import InputError, quote
from twentyone.core.options import Rules
from twentyone.games import GAMES
from twentyone.library.counting import rules_table_and_count
from twentyone.records.rule_files import find_rules

RulesName = Annotated[
    str, typer.Argument(metavar="RULES", help=f"A preset ({', '.join(GAMES.presets)}) or a TOML rule file.")
]
RulesOrCounted = Annotated[
    str | None,
    typer.Argument(
        metavar="RULES",
        help=f"A preset ({', '.join(GAMES.presets)}) or a TOML rule file.  [default: the counting file's]",
    ),
]
Penetration = Annotated[
    float | None,
    share_flag(
        help="Blackjack: the share dealt before a shuffle, as 0.75, 75% or 4.5/6.  "
        "[default: the counting file's, or 0.75]",
    ),
]
Changes = Annotated[
    list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="Change an option. May be repeated.")
]
StrategyFile = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="Blackjack: play by this chart. Repeat it for a chart in several files."),
]
Counted = Annotated[
    list[str] | None,
    typer.Option(
        metavar="SYSTEM",
        help="Blackjack: count by hi-lo, ko, hi-opt-i, hi-opt-ii, omega-ii, zen, halves, or a file of bets and "
        "plays. Repeat it to give a system and a table of indices.",
    ),
]
Boxes = Annotated[int | None, whole_flag(help="Blackjack: boxes played, 1 to 7.")]
Others = Annotated[int | None, whole_flag(help="Blackjack: other players, 0 to 6, whose cards are seen.  [default: 0]")]
HopMinutes = Annotated[
    float | None, number_flag(help="Blackjack: the time that going to a fresh shoe takes.  [default: 5]")
]
Players = Annotated[int | None, whole_flag(help="Ban-Luck: how many play against the banker.")]
CasualPlayers = Annotated[
    bool, typer.Option("--casual-players", help="Ban-Luck: players who play as a relative might.")
]
PlayersStandOn = Annotated[int | None, whole_flag(help="Ban-Luck: players who always stand from this total.")]
CasualBanker = Annotated[
    bool, typer.Option("--casual-banker", help="Ban-Luck: a banker who plays as a relative might.")
]
BankerStandsOn = Annotated[int | None, whole_flag(help="Ban-Luck: a banker who always stands from this total.")]
Seed = Annotated[int | None, whole_flag(help="Repeat an earlier run.")]
Workers = Annotated[int | None, whole_flag(help="Cores to use.  [default: all]")]
Plot = Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the result, as .png or .pdf.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


def chosen_rules(name: str, changes: list[str] | None) -> Rules:
    return changed_rules(*find_rules(GAMES, name), changes)


def counted_rules(name: str | None, changes: list[str] | None, count: list[str] | None) -> tuple[Rules, Any]:
    """The rules, which with no `name` start from the counting file's, and what to give the library as `count`."""
    found, for_table, counting = rules_table_and_count(name, count)
    return changed_rules(found, for_table, changes), counting


def changed_rules(found: Rules, for_table: Collection[str], changes: list[str] | None) -> Rules:
    """Apply `--set`. `for_table` names the rule file's table settings that the command does not use."""
    rules = found.changed(read_changes(changes))
    if for_table:
        tell_no_effect(f"[table] has no effect on this command: {', '.join(map(quote, for_table))}")
    tell_idle_options(rules)
    return rules


def tell_idle_options(rules: Rules) -> None:
    for option in rules.house_rules():
        if not rules.matters(option):
            others = [name for name, values in rules.needs()[option].items() if getattr(rules, name) not in values]
            causes = " and ".join(f"{name} = {quote(getattr(rules, name))}" for name in others)
            tell_no_effect(f"{option} has no effect with {causes}")


def tell_no_effect(sentence: str) -> None:
    """On standard error, so that a script's output is as it would be without."""
    print(f"twentyone: note: {sentence}", file=sys.stderr)


def read_changes(changes: list[str] | None) -> dict[str, str]:
    options: dict[str, str] = {}
    for change in changes or []:
        option, equals, value = change.partition("=")
        if not equals:
            raise InputError(f'--set takes OPTION=VALUE, such as --set decks=2, not "{quote(change)}"')
        if "=" in value:
            raise InputError(f'"{quote(change)}" holds several options; give each its own --set')
        name = option.strip().replace("-", "_")
        if options.get(name, value) != value:
            tell_no_effect(f"--set {quote(name)}={quote(options[name])} has no effect, as a later --set replaces it")
        options[name] = value
    return options
