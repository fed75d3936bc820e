"""The table that a caller asks to have dealt: checking its options, and reading its chart and its count."""

from dataclasses import replace
from typing import NamedTuple

from twentyone.compute.checks import argument, whole
from twentyone.core.chips import CHIP
from twentyone.core.errors import InputError
from twentyone.games.casino.counted_game import (
    CONTINUOUS_SHUFFLER,
    checked_hop,
    checked_others,
    checked_penetration,
    counted_game,
    shuffles_every_round,
)
from twentyone.games.casino.counting.fitting import fit
from twentyone.games.casino.engine.rules import BOXES, CasinoRules
from twentyone.games.casino.simulator.tables import Conditions
from twentyone.games.casino.solver import api as analysis
from twentyone.games.casino.wording import describe_cut, describe_filling, describe_others
from twentyone.games.options import USUAL_HOP, TableOptions, refuse_rest


class Setup(NamedTuple):
    conditions: Conditions
    hop_minutes: float = USUAL_HOP
    strategy_notes: tuple[str, ...] | None = None
    """How a chart's file was read. None for the rules' own chart."""
    strategy_filled: int = 0
    notes: tuple[str, ...] = ()
    """What was understood of the count,"""
    warnings: tuple[str, ...] = ()
    """and what in it does nothing or loses."""

    def describe(self) -> str:
        table, counting = self.conditions, self.conditions.counting
        boxes = (
            f"{'Up to ' * (len({*table.boxes_by_count()}) > 1)}{table.most_boxes} box{'es' * (table.most_boxes > 1)}"
        )
        own = self.strategy_notes is None
        chart = "The rules' own chart" if own else f"Your chart{describe_filling(self.strategy_filled)}"
        counted = f" Counting: {counting.name}." if counting else ""
        return f"{boxes}{describe_others(table.others)}. {describe_cut(table.penetration)}. {chart}.{counted}"


def set_up(rules: CasinoRules, options: TableOptions, bet: int | None = None) -> Setup:
    """Any other option that is left in `options` is refused. `bet` is a flat stake, in hundredths of a chip."""
    strategy, cut, count = options.pop("strategy", None), options.pop("penetration", None), options.pop("count", None)
    boxes, others, hop = options.pop("boxes", None), options.pop("others", 0), options.pop("hop_minutes", None)
    refuse_rest(options)
    game = None if count is None else counted_game(rules, count, cut)
    counting = game.counting if game else None
    if counting and bet is not None:
        if counting.has_bets:
            raise InputError("`bet` is a flat stake, and the counting file has bets of its own; leave `bet` out")
        counting = replace(counting, bets={0: bet})
    if counting and counting.boxes and boxes is not None:
        raise InputError("the counting file gives the boxes at each count; leave `boxes` out")
    if not counting and hop is not None:
        raise InputError("`hop_minutes` is for a counter who leaves poor shoes; give `count` too, or leave it out")
    penetration = game.penetration if game else checked_penetration(cut)
    boxes = whole(argument("boxes"), 1 if boxes is None else boxes, 1, BOXES)
    others = checked_others(others, max([boxes, *(counting.boxes.values() if counting else ())]))
    minutes, own = checked_hop(USUAL_HOP if hop is None else hop), analysis.own_chart(rules)
    chart, read, filled = (own, None, 0) if strategy is None else analysis.read_strategy(rules, strategy, own)
    conditions = Conditions(
        rules=rules, chart=chart, penetration=penetration, boxes=boxes, others=others, bet=bet or CHIP
    )
    setup = Setup(conditions, minutes, read, filled)
    if not game or not counting:
        return setup
    counting, notes, warnings = fit(counting, rules, chart, penetration, game.notes, others)
    futile = [CONTINUOUS_SHUFFLER] * shuffles_every_round(rules, penetration)
    if hop is not None and counting.leave is None:
        futile.append("The count has no `leave`, so no time goes on changing tables.")
    warnings = (*futile, *game.warnings, *warnings)
    return setup._replace(conditions=replace(conditions, counting=counting), notes=notes, warnings=warnings)
