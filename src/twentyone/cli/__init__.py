"""The `twentyone` command. Each subcommand has a file, and imports what is heavy only when it runs."""

import io
import sys
from typing import Annotated

import typer

from twentyone.cli import advise, analyze, chart, play, replay, rules, serve, simulate
from twentyone.core.errors import InputError

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve.serve)
app.command()(play.play)
app.command()(rules.rules)
app.command()(replay.replay)
app.command()(analyze.analyze)
app.command()(advise.advise)
app.command()(chart.chart)
app.command()(simulate.simulate)


@app.callback(invoke_without_command=True)
def twentyone(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Ban-Luck and casino blackjack. With no command, this starts a table, as `serve` does."""
    if version:
        from importlib import metadata

        print(f"twentyone {metadata.version('twentyone')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        context.fail("Missing command.")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows is not UTF-8 by default, and could carry neither suits nor names.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments.insert(0, "serve")
    try:
        app(arguments, prog_name="twentyone")
    except InputError as error:
        print(f"twentyone: {error}", file=sys.stderr)
        sys.exit(2)
