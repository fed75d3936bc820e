"""The subcommands put together, and how their errors are told."""

import errno
import io
import os
import re
import sys
from collections import Counter
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from twentyone.cli import analysis, counting, play, replay, rules, serve, simulate, trip
from twentyone.cli.arguments import tell_no_effect
from twentyone.core.errors import InputError, quote
from twentyone.games import GAMES

_PLAY = (serve.serve, serve.backup, play.play, rules.rules, replay.replay)
_STUDY = (analysis.analyze, analysis.advise, analysis.chart, simulate.simulate, counting.indices, counting.ramp)
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class _Command(TyperCommand):
    """Suggests the fix for two common mistakes, and says when a repeated flag has no effect."""

    allow_extra_args = True

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        for flag in (each.partition("=")[0] for each in args if each.startswith("--")):
            option = flag[2:].replace("-", "_")
            if any(param.name == "changes" for param in self.params) and GAMES.has_option(option):
                raise InputError(f"{flag} is an option of the rules, and not a flag; write --set {option}=VALUE")
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for param, times in Counter(given).items():
            if times > 1 and not (param.multiple or getattr(param, "is_flag", False)):
                tell_no_effect(f"{param.opts[0]} is given {times} times, and only the last has any effect")
        if left := super().parse_args(ctx, args):
            raise InputError(
                f'"{quote(" ".join(left))}" is left over; put quotes around a value that has spaces, as "A 7", '
                "and give each value its own flag"
            )
        return left


def twentyone(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    """Ban-Luck and casino blackjack. With no command, this starts a table, as `serve` does."""
    if version:
        from importlib import metadata

        print(f"twentyone {metadata.version('twentyone')}")
        raise typer.Exit


def application(only: str | None = None) -> typer.Typer:
    """Typer builds every flag at each start. So with `only`, the other commands keep just their line of help."""
    settings = {"help_option_names": ["-h", "--help"]}
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True, context_settings=settings)(twentyone)
    for command in (*_PLAY, trip.trip, *_STUDY):
        add = app.command(command.__name__, cls=_Command, help=command.__doc__, no_args_is_help=command != serve.serve)
        add(command if only in (None, command.__name__) else lambda: None)
    return app


def _with_flags(text: str) -> str:
    """The library writes a keyword as `min_bet` or `min_bet=5`. Here that is --min-bet, or --min-bet 5."""
    commands = getattr(typer.main.get_command(application()), "commands", {}).values()
    flags = {param.name: param.opts[0] for command in commands for param in command.params if param.opts[0][0] == "-"}
    keyword = rf"`({'|'.join(flags)})(?:=([^`]+))?`"
    return re.sub(keyword, lambda found: " ".join(filter(None, (flags[found[1]], found[2]))), text)


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows is not UTF-8 by default, and could carry neither suits nor names.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments.insert(0, "serve")
    try:
        try:
            application(only=arguments[0])(arguments, prog_name="twentyone")
        finally:
            # Left to the interpreter's exit, a failure to write would be told as an ignored exception.
            print(end="", flush=True)
    except InputError as error:
        print(f"twentyone: {_with_flags(str(error))}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        reader_left = error.errno in _CLOSED_PIPE and error.filename is None
        if not reader_left and error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if reader_left:
            sys.exit(1)
        print(f"twentyone: cannot write the output: {error.strerror}; make room and run it again", file=sys.stderr)
        sys.exit(2)
