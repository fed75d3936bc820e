"""The arguments that several commands share."""

from typing import Annotated

import typer

from twentyone.core.errors import InputError, quote
from twentyone.records.presets import PRESETS, Rules
from twentyone.records.rule_files import load_rules

RulesName = Annotated[
    str, typer.Argument(metavar="RULES", help=f"A preset ({', '.join(PRESETS)}) or a TOML rule file.")
]
Changes = Annotated[
    list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="Change an option. May be repeated.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


def chosen_rules(name: str, changes: list[str] | None) -> Rules:
    options = {}
    for change in changes or []:
        option, equals, value = change.partition("=")
        if not equals:
            raise InputError(f'--set takes OPTION=VALUE, such as --set decks=2, not "{quote(change)}"')
        options[option.strip().replace("-", "_")] = value
    return load_rules(name, **options)
