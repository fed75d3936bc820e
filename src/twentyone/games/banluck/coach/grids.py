"""Ban-Luck's strategy cards, for the page to draw and to drill from."""

from collections.abc import Iterable
from itertools import groupby

from twentyone.coach.grids import HANDS_IN_A_CELL, Cell, Json, grid
from twentyone.core.cards import ranks_of
from twentyone.games.banluck.engine.hand import escape_refusal, stand_refusal, total
from twentyone.games.banluck.engine.rules import BanLuckRules
from twentyone.games.banluck.solver import api
from twentyone.games.banluck.solver.hands import hand_index
from twentyone.games.banluck.solver.printing import BanLuckCell
from twentyone.text import say

# Outside these totals the move is plain to anyone, so a drill does not ask.
_DRILLED = range(12, 20)


def grids(rules: BanLuckRules, players: int) -> list[Json]:
    chart = api.chart(rules, players=players)
    held = say("page.chart.held")
    made = [grid("player", say("page.chart.player"), held, _cells(rules, chart.player.cells))]
    if chart.banker.look:
        made.append(grid("look", say("page.chart.look"), held, _cells(rules, chart.banker.look, drill=False)))
    for count, cells in groupby(chart.banker.cells, lambda cell: cell.facing or 0):
        made.append(grid(f"banker {count}", say("page.chart.banker", cards=count), held, _cells(rules, cells)))
    return made


def _cells(rules: BanLuckRules, cells: Iterable[BanLuckCell], drill: bool = True) -> list[Cell]:
    made = []
    for cell in sorted(cells, key=lambda cell: (cell.total, cell.soft, cell.cards)):
        facing = {} if cell.facing is None else {"facing": [cell.facing]}
        hands = _hands(rules, cell) if drill else []
        questions = [{"hand": ranks_of(hand), **facing} for hand in hands]
        row, column = f"≤{cell.total}" if cell.or_less else cell.total, f"{cell.cards}{' A' * cell.soft}"
        made.append(Cell(row, column, list(cell.mix)[:2], max(cell.mix.values()), questions))
    return made


def _hands(rules: BanLuckRules, cell: BanLuckCell) -> list[tuple[int, ...]]:
    """The hands to drill for a cell, the commonest first. It leaves out those whose only move is to hit."""
    if cell.total not in _DRILLED:
        return []
    banker = cell.facing is not None
    index = hand_index(rules)
    hands = [
        hand
        for hand in index.hands[: index.live]
        if (len(hand), sum(hand) < cell.total) == (cell.cards, cell.soft)
        and total(rules, hand) == cell.total
        and not (stand_refusal(rules, hand, banker) and escape_refusal(rules, hand, banker))
    ]
    return sorted(hands, key=lambda hand: -len(set(hand)))[:HANDS_IN_A_CELL]
