"""`twentyone analyze`, `advise` and `chart`."""

from pathlib import Path
from typing import Annotated

import typer

from twentyone.cli.arguments import AsJson, BankerStandsOn, Changes, Players, RulesName, StrategyFile, chosen_rules
from twentyone.cli.output import save, show
from twentyone.compute.figures import FIGURE_SUFFIXES, check_output
from twentyone.library import analysis

Removed = Annotated[
    list[str] | None, typer.Option(metavar="CARDS", help='Blackjack: cards gone from the shoe, as "5 5 T".')
]


def analyze(
    name: RulesName,
    changes: Changes = None,
    remove: Removed = None,
    strategy: StrategyFile = None,
    effects: Annotated[bool, typer.Option("--effects", help="Blackjack: add the effects of removal.")] = False,
    players: Players = None,
    banker_stands_on: BankerStandsOn = None,
    rule_values: Annotated[bool, typer.Option("--rule-values", help="Add what each house rule is worth.")] = False,
    as_json: AsJson = False,
) -> None:
    """Work out whom the rules favour, and by how much."""
    result = analysis.analyze(
        chosen_rules(name, changes),
        remove=remove,
        strategy=strategy,
        effects=effects,
        players=players,
        banker_stands_on=banker_stands_on,
        rule_values=rule_values,
        table_sizes=players is not None and players > 1 and banker_stands_on is None,
    )
    show(result, as_json)


def advise(
    name: RulesName,
    hand: Annotated[str, typer.Option(metavar="CARDS", help='Your cards, as "A 7".')],
    up: Annotated[str | None, typer.Option(metavar="CARD", help="Blackjack: the dealer's card.")] = None,
    doubled: Annotated[
        bool, typer.Option("--doubled", help="Blackjack: the last card came on a double. Weigh a rescue.")
    ] = False,
    facing: Annotated[
        str | None,
        typer.Option(metavar="COUNTS", help='Ban-Luck: advise the banker, against hands of so many cards, as "2 3 5".'),
    ] = None,
    changes: Changes = None,
    remove: Removed = None,
    players: Players = None,
    as_json: AsJson = False,
) -> None:
    """Give the best move for a hand, and what each move is worth."""
    rules = chosen_rules(name, changes)
    result = analysis.advise(rules, hand, up=up, doubled=doubled, remove=remove, facing=facing, players=players)
    show(result, as_json)


def chart(
    name: RulesName,
    changes: Changes = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Save it as .csv, .png or .pdf.")] = None,
    remove: Removed = None,
    players: Players = None,
    as_json: AsJson = False,
) -> None:
    """Show the strategy chart for a set of rules."""
    check_output(out, (".csv", *FIGURE_SUFFIXES))
    result = analysis.chart(chosen_rules(name, changes), remove=remove, players=players)
    save(result.save, out)
    if as_json or out is None:
        show(result, as_json)
