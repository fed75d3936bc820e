"""Finding a ramp: checking what was asked, and answering for each game that is compared."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, Unpack

from twentyone.compute.checks import argument, checked_pace, hundredths, number, whole
from twentyone.compute.runner import MOST_ROUNDS, RunPlan
from twentyone.core.chips import CHIP, MOST_CHIPS
from twentyone.core.errors import InputError, printable, quote
from twentyone.core.options import Choice
from twentyone.games.casino.counted_game import CountedGame, checked_hop, checked_others, counted_game
from twentyone.games.casino.counting.files import MOST_BET, Count, Reading, read_counting
from twentyone.games.casino.engine.rules import BOXES, CasinoRules
from twentyone.games.casino.ramp.comparison import ComparedRamps
from twentyone.games.casino.ramp.figures import RampRequest
from twentyone.games.casino.ramp.finding import RampFinder
from twentyone.games.casino.ramp.results import CasinoRamp
from twentyone.games.casino.ramp.search import OBJECTIVES
from twentyone.games.options import USUAL_HOP, USUAL_PACE, USUAL_RISK, RampOptions

_FEWEST_ROUNDS = 10**6
_USUAL_ROUNDS = 4 * 10**8
"""Enough for an ordinary game's win within 1%. It and the seed are fixed, so that asking again meets the same run."""
_USUAL_SEED = 0
_MOST_COMPARED = 24


def ramp(
    rules: CasinoRules,
    count: Count | None,
    bankroll: float,
    min_bet: float,
    max_bet: float,
    **options: Unpack[RampOptions],
) -> CasinoRamp:
    boxes = whole(argument("boxes"), options.get("boxes", 1), 1, BOXES)
    request = RampRequest(
        bankroll=number(argument("bankroll"), bankroll, 1, MOST_CHIPS, "10000"),
        min_bet=number(argument("min_bet"), min_bet, 1, MOST_BET, "10"),
        max_bet=number(argument("max_bet"), max_bet, 1, MOST_BET, "200"),
        chip=hundredths(argument("chip"), options.get("chip", 1), 0.01, MOST_BET, "5") / CHIP,
        risk=number(argument("risk"), options.get("risk", USUAL_RISK), 1e-9, 0.999, "0.05 for 5%"),
        sit_out=bool(options.get("sit_out")),
        objective=Choice(OBJECTIVES).read(str(argument("objective")), options.get("objective", "win")),
        rounds_per_hour=checked_pace(options.get("rounds_per_hour", USUAL_PACE)),
        most_boxes=boxes,
        others=checked_others(options.get("others", 0), boxes),
        table_hop=bool(options.get("table_hop")),
        hop_minutes=checked_hop(options.get("hop_minutes", USUAL_HOP)),
    )
    rounds = whole(argument("rounds"), options.get("rounds", _USUAL_ROUNDS), _FEWEST_ROUNDS, MOST_ROUNDS)
    plan = RunPlan.checked(rounds, options.get("seed", _USUAL_SEED), options.get("workers"))
    compare, progress = options.get("compare") or {}, options.get("progress") or (lambda _: None)
    asked, compared = _games(rules, count, options.get("penetration"), compare)
    games = [asked, *(game for game in compared if game != asked)]
    # All are made first, so that a request that cannot be met is refused before any cards are dealt.
    finders = [
        RampFinder(game, request, plan, _part(progress, place, len(games)), options.get("deal", True))
        for place, game in enumerate(games)
    ]
    found = [finder.find(options.get("top")) for finder in finders]
    if not compare:
        return found[0]
    return ComparedRamps(**vars(found[0]), compared=tuple(found[games.index(game)] for game in compared))


def _games(
    rules: CasinoRules, count: Count | None, penetration: float | None, compare: Mapping[str, Sequence[Any]]
) -> tuple[CountedGame, list[CountedGame]]:
    """The game that was asked about, and those to compare. What the first is not given, it takes from the second."""
    if not isinstance(compare, Mapping):
        raise InputError('`compare` must be a dict, such as {"penetration": [0.6, 0.8]}')
    for name, values in compare.items():
        if name not in ("penetration", "count"):
            raise InputError(f'`compare` takes penetration or count, not "{quote(name)}"')
        if isinstance(values, str) or not isinstance(values, Sequence) or not values:
            raise InputError(f"`compare` needs a list of values for {name}")
    cuts = compare.get("penetration", [penetration])
    if (pairs := len(cuts) * len(compare.get("count", [count]))) > _MOST_COMPARED:
        raise InputError(f"`compare` makes {pairs} games, and at most {_MOST_COMPARED} are compared; give fewer values")
    # Each is read once, as it may be a pipe.
    given = [] if count is None else [count if isinstance(count, Reading) else read_counting(count)]
    counts = _named_apart(compare.get("count", ())) or given
    asked = counted_game(rules, (given or counts)[0], cuts[0] if penetration is None else penetration)
    return asked, [counted_game(rules, each, cut) for each, cut in product(counts, cuts)]


def _named_apart(sources: Sequence[Any]) -> list[Reading]:
    """Counts of one name, such as two files for one system, are told apart by their files or their places."""
    read = [read_counting(each) for each in sources]
    names = [each.counting.name for each in read]
    for place, (source, (counting, notes)) in enumerate(zip(sources, read, strict=True)):
        if names.count(counting.name) > 1:
            label = printable(os.fspath(source)) if isinstance(source, str | os.PathLike) else place + 1
            read[place] = Reading(replace(counting, name=f"{counting.name} ({label})"), notes)
    return read


def _part(progress: Callable[[float], object], place: int, parts: int) -> Callable[[float], object]:
    return lambda share: progress((place + share) / parts)
