"""The best chart by total, the hands that it plays wrongly, and what another chart's cells cost."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from twentyone.core.cards import Card, format_cards, rank_of
from twentyone.games.casino.charts.chart import (
    BONUS_ROWS,
    CODES,
    DOUBLED_ROWS,
    LEAST_DOUBLED,
    ROWS,
    Cells,
    Chart,
    Row,
    doubled_row,
    first_legal,
    in_order,
    rows_of,
)
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.solver.hands import MOVES, SHARED_SUITS, TRIO_STARTS, Hand, as_doubled, hand_indices
from twentyone.games.casino.solver.moves import SPLIT, VERBS_IN
from twentyone.games.casino.solver.plays import chart_play
from twentyone.games.casino.solver.results import CostlyCell, HandException
from twentyone.games.casino.solver.tables import STARTS, Floats, hand_classes
from twentyone.games.casino.solver.up_card import UpCardSolver
from twentyone.games.casino.wording import UP_CARDS

# Closer than this, per unit staked on the row's hands, an estimate cannot be trusted to order two codes.
_CLOSE = 0.03
# Differences under this are rounding.
_ROUNDING = 1e-14
# The weight of a hand that best play never reaches. It settles only what nothing else does.
_UNREACHED = 1e-12
# A row for more cards, a bonus or a rescue that comes up less often than this, given the up card, keeps its estimate.
_RARE = 2e-3


class _Group(NamedTuple):
    """Hands of one row that have the same legal moves."""

    legal: tuple[str, ...]
    weight: float
    lost: Mapping[str, float]
    """What each move loses against best play, times the weight."""


def best_cells(solver: UpCardSolver, fallback: Cells) -> Cells:
    """One column of the best chart. A row that the shoe cannot deal comes from `fallback`.

    Each row first takes the code that is best on average over its hands, each weighted by how often best play reaches
    it. Close calls are then settled by exact values, until no change of one cell gains anything.
    """
    cells: Cells = {}
    close_calls: list[tuple[Row, str]] = []
    for row, groups in _groups(solver).items():
        losses = _estimated_losses(groups)
        if (ranked := _ranked(losses)) or row in ROWS:
            cells[row, solver.up] = ranked[0] if ranked else fallback[row, solver.up]
        matters = row in ROWS or sum(group.weight for group in groups) > _RARE
        close = [code for code in ranked if losses[code] - losses[ranked[0]] < _CLOSE]
        close_calls += [(row, code) for code in close if len(close) > 1 and matters]
    value, settled = chart_value(solver, Chart(cells)), False
    while not settled:
        settled = True
        for row, code in close_calls:
            trial = {**cells, (row, solver.up): code}
            if trial != cells and (trial_value := chart_value(solver, Chart(trial))) > value + _ROUNDING:
                cells, value, settled = trial, trial_value, False
    return cells


def whole_chart(rules: CasinoRules, cells: Cells) -> Chart:
    """The chart of these columns. It keeps a row for more cards, or for a bonus, only if that changes a move."""
    searched = Chart(cells)
    # Whether to rescue a 16 or a 17 is worth saying even if the answer is never.
    always = (*ROWS, *DOUBLED_ROWS[: 2 * rules.double_rescue])
    kept = {(row, up): searched.code(row, up) for row in always for up in UP_CARDS}
    for row in in_order({row for row, _ in cells} - set(always)):
        shorter = Chart(kept)
        inherited = {(row, up): _usable(rules, row, shorter.code(row, up)) for up in UP_CARDS}
        codes = {key: _usable(rules, row, searched.code(*key)) for key in inherited}
        codes |= {key: code for key, code in inherited.items() if _plays_alike(rules, code, codes[key])}
        if codes != inherited:
            kept |= codes
    return Chart(kept)


def _usable(rules: CasinoRules, row: Row, code: str) -> str:
    """The code without a first choice that the row's hands are too long for."""
    may_double = row.cards <= rules.most_double_cards
    return code if row.cards == 2 or (may_double and CODES[code][0] == "double") else code[-1].upper()


def _plays_alike(rules: CasinoRules, inherited: str, code: str) -> bool:
    """A pair is split whatever its suits, and where any hand may double, the second choice is not worth a change."""
    may_always_double = rules.double_cards == "any" and rules.double_after_split
    return "split" in CODES[inherited] or (may_always_double and CODES[inherited][0] == CODES[code][0] == "double")


def _ranked(losses: Mapping[str, float]) -> list[str]:
    """The best code first. Where a first choice is always legal its codes tie, and the better second choice wins."""
    by_move = {CODES[code]: loss for code, loss in losses.items()}
    return sorted(losses, key=lambda code: (losses[code], by_move[CODES[code][-1:]]))


def _estimated_losses(groups: list[_Group]) -> dict[str, float]:
    """What each code loses against best play by composition, per unit staked on a row's hands."""
    staked = sum(group.weight for group in groups)
    return {
        code: sum(group.lost[first_legal([code], group.legal)] for group in groups) / staked
        for code, verbs in CODES.items()
        if staked and all(any(verb in group.legal for group in groups) for verb in verbs)
    }


def _groups(solver: UpCardSolver) -> dict[Row, list[_Group]]:
    """The unsplit hands of every row that the rules may call for."""
    table = solver.table
    examples, class_of = hand_classes(table.most_cards, table.pays_for_trios)
    weight = solver.reach_probability() + _UNREACHED * solver.can_deal()
    lost = np.array([np.bincount(class_of, each) for each in _losses(solver.move_values) * weight]).T.tolist()
    weights = np.bincount(class_of, weight).tolist()
    legal = [VERBS_IN[solver.legal[hand_indices()[hand]]] for hand in examples]
    bonus_rows = BONUS_ROWS if table.pays_for_trios else ()
    own_rows, counts_cards = {row.held for row in bonus_rows}, table.most_cards > 3
    groups: dict[Row, list[_Group]] = {row: [] for row in ROWS}
    for hand, verbs, staked, by_move in zip(examples, legal, weights, lost, strict=True):
        row = rows_of(hand)[0]
        if hand in own_rows and row.kind != "pair":
            continue
        # Classes come in order of size, and a total's own row is for its fewest cards.
        if counts_cards and groups[row]:
            if verbs == ("stand",):
                continue
            row = row._replace(cards=len(hand))
        groups.setdefault(row, []).append(_Group(verbs, staked, dict(zip(MOVES, by_move, strict=True))))
    for row in bonus_rows:
        start = TRIO_STARTS.index(row.held)
        shares = solver.suits.chances[start] * [suiting == row.suiting for suiting in SHARED_SUITS.values()]
        staked, verbs = weight[STARTS[start]] * shares, legal[class_of[STARTS[start]]]
        by_move = (_losses(solver.suited_values[:, start]) @ staked).tolist()
        unsplit = tuple(verb for verb in verbs if verb != MOVES[SPLIT])
        groups[row] = [_Group(unsplit, float(staked.sum()), dict(zip(MOVES, by_move, strict=True)))]
    return groups | (dict(_doubled_groups(solver)) if solver.rules.double_rescue else {})


def _doubled_groups(solver: UpCardSolver) -> Iterator[tuple[Row, list[_Group]]]:
    totals, gains = solver.table.rescuable, solver.rescue_gains
    weight = (solver.doubled_probability() + _UNREACHED * solver.can_deal()) * (totals > 0)
    for row in DOUBLED_ROWS:
        staked = weight * (totals.clip(LEAST_DOUBLED) == row.value)
        lost = {"stand": float((staked * gains.clip(0)).sum()), "rescue": float((staked * (-gains).clip(0)).sum())}
        yield row, [_Group(("rescue", "stand"), float(staked.sum()), lost)]


def _losses(values: Floats) -> Floats:
    """What each move loses against the best, by `values` [moves, ...]. 0 where it is illegal."""
    return np.where(np.isfinite(values), values.max(axis=0) - values, 0)


def chart_value(solver: UpCardSolver, chart: Chart | None) -> float:
    """The EV of a round against this up card, played by the chart, or with None by composition."""
    return solver.best_value() if chart is None else solver.value(chart_play(solver.rules, chart, solver.up))


def exceptions(solver: UpCardSolver, chart: Chart) -> Iterator[HandException]:
    """The unsplit hands that best play reaches and plays differently from the chart."""
    up, hands, best = solver.up, list(hand_indices()), solver.best_play.unsplit
    charted, reach = chart_play(solver.rules, chart, up).unsplit, solver.reach_probability()

    def exception(held: Hand, suit: str, row: Row, verbs: tuple[str, str], gain: float, chance: float) -> HandException:
        cards, played_out = format_cards(Card(rank_of(value), suit) for value in held), solver.played_out(held)
        gain, chance = float(gain / played_out), float(solver.chance * chance * played_out)
        return HandException(cards, str(row), rank_of(up), *verbs, gain, chance)

    # Each case is the hands of one suit: their indices, chances, values, and moves by the chart and at best.
    cases = {"": (np.arange(len(hands)), reach.copy(), solver.move_values, charted.by_hand, best.by_hand)}
    if charted.by_suit is not None and best.by_suit is not None:
        cases[""][1][STARTS] *= solver.suits.chances[:, 0]
        for at, suit in list(enumerate(SHARED_SUITS))[1:]:
            chances, values = reach[STARTS] * solver.suits.chances[:, at], solver.suited_values[..., at]
            cases[suit] = STARTS, chances, values, charted.by_suit[:, at], best.by_suit[:, at]
    for suit, (indices, chances, values, by_chart, at_best) in cases.items():
        gains = values[at_best, np.arange(len(indices))] - values[by_chart, np.arange(len(indices))]
        for at in np.flatnonzero((gains > _ROUNDING) & (chances > 0)).tolist():
            hand, verbs = hands[indices[at]], (MOVES[by_chart[at]], MOVES[at_best[at]])
            row = (chart.rows_for(hand, up, SHARED_SUITS[suit]) or rows_of(hand))[0]
            yield exception(hand[::-1], suit, row, verbs, gains[at], chances[at])
    if charted.rescues is not None and best.rescues is not None:
        chances, gains = solver.doubled_probability(), np.abs(solver.rescue_gains)
        for last, index in np.argwhere((charted.rescues != best.rescues) & (gains > _ROUNDING) & (chances > 0)):
            row = doubled_row(int(solver.table.rescuable[last, index]))
            verbs = ("stand", "rescue") if best.rescues[last, index] else ("rescue", "stand")
            yield exception(as_doubled(hands[index])[last], "", row, verbs, gains[last, index], chances[last, index])


def costly_cells(solver: UpCardSolver, chart: Chart, best: Chart) -> Iterator[CostlyCell]:
    """The cells that would gain by taking the best chart's code, each with the rest left as they are."""
    value = chart_value(solver, chart)
    for row in in_order({*chart.rows(), *best.rows()}):
        played, better = chart.code(row, solver.up), best.code(row, solver.up)
        if played != better:
            cost = solver.chance * (chart_value(solver, Chart({**chart.cells, (row, solver.up): better})) - value)
            if cost > _ROUNDING:
                yield CostlyCell(str(row), rank_of(solver.up), played, better, cost)
