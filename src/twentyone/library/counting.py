"""The public `indices` and `ramp`, and the rules that a counting file may name."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, cast

from twentyone.core.errors import InputError
from twentyone.core.options import Rules
from twentyone.games import GAMES
from twentyone.games.options import USUAL_HOP, USUAL_PACE, USUAL_RISK, IndexOptions, RampOptions
from twentyone.library import AnyRules, asking, given
from twentyone.records.files import one_or_more
from twentyone.records.rule_files import find_rules

if TYPE_CHECKING:
    from twentyone.games.casino.counting.files import Count
    from twentyone.games.casino.indices.results import CasinoIndices
    from twentyone.games.casino.ramp.results import CasinoRamp


def indices(
    rules: AnyRules | None = None,
    count: "Count | None" = None,
    *,
    penetration: float | None = None,
    others: int = 0,
    top: int | None = None,
    progress: Callable[[float], object] | None = None,
) -> "CasinoIndices":
    """The insurance index and the index plays of a counting system, the most valuable first. See docs/counting.md.

    `progress` is called now and then with the share of the work that is done.
    """
    rules, count = rules_and_count(rules, _required(count))
    options = IndexOptions(penetration=penetration, others=others, top=top, progress=progress)
    with asking(rules, "indices", lambda game: game.index_search) as search:
        return cast("CasinoIndices", search.indices(rules, count, **given(options)))


def ramp(
    rules: AnyRules | None = None,
    count: "Count | None" = None,
    *,
    bankroll: float,
    min_bet: float,
    max_bet: float,
    chip: float = 1,
    risk: float = USUAL_RISK,
    sit_out: bool = False,
    objective: str = "win",
    boxes: int = 1,
    table_hop: bool = False,
    hop_minutes: float = USUAL_HOP,
    compare: Mapping[str, Sequence[Any]] | None = None,
    others: int = 0,
    top: int | None = None,
    penetration: float | None = None,
    rounds_per_hour: float = USUAL_PACE,
    rounds: int | float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Callable[[float], object] | None = None,
) -> "CasinoRamp":
    """The best bets by count with a risk of ruin of at most `risk`. See docs/counting.md.

    `progress` is called now and then with the share of the work that is done, from 0 to 1.
    """
    if count is None and isinstance(compare, Mapping) and compare.get("count"):
        rules, _ = rules_and_count(rules, one_or_more(compare["count"])[0])
    else:
        rules, count = rules_and_count(rules, _required(count))
    options = RampOptions(
        chip=chip,
        risk=risk,
        sit_out=sit_out,
        objective=objective,
        boxes=boxes,
        table_hop=table_hop,
        hop_minutes=hop_minutes,
        compare=compare,
        others=others,
        top=top,
        penetration=penetration,
        rounds_per_hour=rounds_per_hour,
        rounds=rounds,
        seed=seed,
        workers=workers,
        progress=progress,
    )
    with asking(rules, "ramp", lambda game: game.ramp_search) as search:
        return cast("CasinoRamp", search.ramp(rules, count, bankroll, min_bet, max_bet, **given(options)))


def rules_and_count(rules: AnyRules | None, count: "Count | None") -> tuple[Rules, "Count | None"]:
    found, _, count = rules_table_and_count(rules, count)
    return found, count


def rules_table_and_count(
    rules: AnyRules | None, count: "Count | None"
) -> tuple[Rules, dict[str, object], "Count | None"]:
    """The rules, their file's table settings, and the count.

    With no `rules` they are the counting file's. It is then returned as read, since a pipe can be read only once.
    """
    if rules is not None:
        return (rules, {}, count) if isinstance(rules, Rules) else (*find_rules(GAMES, rules), count)
    from twentyone.games.casino.counting.files import read_counting

    if count is None or (reading := read_counting(count)).counting.rules is None:
        raise InputError("no rules are named; give a preset such as vegas, or for `count` a file that names its rules")
    return reading.counting.rules, {}, reading


def _required(count: "Count | None") -> "Count":
    if count is None:
        raise InputError("`count` is missing; give a system such as hi-lo, or a counting file")
    return count
