"""The index plays against one up card."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from twentyone.core.cards import ACE, TEN
from twentyone.games.casino.charts.chart import CODES, ROWS, Chart, Row, rows_of
from twentyone.games.casino.counting.averaging import BET, FLAT, Averaging
from twentyone.games.casino.counting.richness import COUNTS
from twentyone.games.casino.counting.systems import Counting, Play
from twentyone.games.casino.engine.hand import is_paid_at_once
from twentyone.games.casino.solver.hands import MOVES, OPENINGS, Hand, hand_indices, legal_moves
from twentyone.games.casino.solver.plays import classes_for
from twentyone.games.casino.solver.shoe import Composition, insurance_value, shoe_of, without
from twentyone.games.casino.solver.tables import Floats, Ints
from twentyone.games.casino.solver.up_card import UpCardSolver
from twentyone.games.casino.vocabulary.moves import PRECEDENCE as FIRST_CHOICES

LEAST_GAIN = 1e-7
"""Per unit staked. A play that gains less is not worth making."""
PRECEDENCE = (*FIRST_CHOICES, "stand", "hit")
"""The order in which a player considers the moves."""

_RAREST_HAND = 1e-5
"""Its chance, given the up card."""
_ROUNDING = 1e-12


class Found(NamedTuple):
    play: Play
    above: str
    below: str
    gain: float
    rank: float = 0
    """The gain, or less where it rests on another play, so that the best few never have it without that one."""


class HandGroup(NamedTuple):
    """The unsplit hands that the rules, the chart and every index play treat alike."""

    example: Hand
    up: int
    legal: tuple[str, ...]
    charted: str
    values: dict[str, Floats]
    """What each legal move adds to a round's EV, by the count at the decision. Shape: [FLAT and BET, counts]."""


class Column(NamedTuple):
    """One up card, solved for the full shoe and for the shoes that are averaged over."""

    real: UpCardSolver
    common: Ints
    """The hands that are not too rare to matter."""
    values: Floats
    """What each move adds to a round's EV. Shape: [common hands, shoes and then the real one, moves]."""


def solve_column(real: UpCardSolver, shoes: Sequence[Composition]) -> Column:
    reach = real.reach_probability()
    common = np.flatnonzero(reach > _RAREST_HAND)
    # A peek takes the same from every move, so the values from before it also allow for how often it ends the round.
    solved = [UpCardSolver(real.rules, shoe, real.up, real.kernels).move_values[:, common] for shoe in shoes]
    values = np.nan_to_num([*solved, real.move_values[:, common]], neginf=0).transpose(2, 0, 1)
    return Column(real, common, real.chance * reach[common, None, None] * values)


def file_order(found: Found) -> tuple[bool, int]:
    """As a player considers them: pairs first, and then moves by `PRECEDENCE`."""
    return found.play.row.kind != "pair", min(map(PRECEDENCE.index, (found.above, found.below)))


def find_plays(column: Column, chart: Chart, counting: Counting, averaging: Averaging) -> list[Found]:
    """Each play's gain is over the chart and the plays found before it."""
    by_row, up = defaultdict(list), column.real.up
    for group in _groups(column, chart, averaging):
        for row in rows_of(group.example):
            by_row[row].append(group)
    found: list[Found] = []
    for row, splits in _rows_to_search(chart, up):
        changes = sorted(change for change in _changes_of_best_move(by_row[row]) if ("split" in change) == splits)
        for verb in PRECEDENCE:
            trials = [
                _with_best_index(trial, found, by_row[row], counting)
                for below, above in changes
                if min(below, above, key=PRECEDENCE.index) == verb
                for trial in _wordings(chart, row, up, below, above)
            ]
            most = max((trial.gain for trial in trials), default=0)
            if most >= LEAST_GAIN:
                best = next(trial for trial in trials if trial.gain > most - _ROUNDING)
                rows = {each for group in by_row[row] for each in rows_of(group.example)}
                needs_others = _gain(best, (), by_row[row], counting) < best.gain / 2
                others = [each.rank for each in found if needs_others and each.play.row in rows]
                found.append(best._replace(rank=min([best.gain, *others])))
    return found


def find_insurance(real: UpCardSolver, averaging: Averaging) -> tuple[int | None, float]:
    """The count to insure from, if there is one, and what that gains. `real` is solved against an ace."""
    shoes: list[Composition] = [*averaging.shoes, shoe_of(real.rules)]
    gains = np.zeros((2, len(COUNTS)))
    for hand, chance in zip(OPENINGS, real.dealt, strict=True):
        if not (hand == (ACE, TEN) and is_paid_at_once(real.rules, hand)):
            values = [insurance_value(without(shoe, ACE, *hand)) / 2 for shoe in shoes]
            gains += real.chance * chance * averaging.weights((*hand, ACE), insuring=True) @ values
    border = _best_border(gains[FLAT])
    return (None, 0.0) if border is None else (COUNTS[border], float(gains[BET, border:].sum()))


def _groups(column: Column, chart: Chart, averaging: Averaging) -> Iterator[HandGroup]:
    real, common, values = column
    rules, up, hands = real.rules, real.up, list(hand_indices())
    examples, class_of = classes_for(rules, chart)
    sums = np.zeros((len(examples), 2, len(COUNTS), len(MOVES)))
    for index, by_shoe in zip(common, values, strict=True):
        sums[class_of[index]] += averaging.weights((*hands[index], up)) @ by_shoe
    for place in np.unique(class_of[common]):
        if len(legal := legal_moves(rules, examples[place], up=up)) > 1:
            by_move = {verb: sums[place, ..., MOVES.index(verb)] for verb in legal}
            yield HandGroup(examples[place], up, legal, chart.move(examples[place], up, legal), by_move)


def _rows_to_search(chart: Chart, up: int) -> Iterator[tuple[Row, bool]]:
    """Each row, and whether to look for its index for splitting, or else for its others.

    A pair follows its total's plays unless the chart sets it apart, as it does 7,7 against a ten from one deck.
    """
    pairs = [row for row in ROWS if row.kind == "pair"]
    for pair in pairs:
        code, total = chart.cells[pair, up], rows_of((pair.value,) * 2)[-1]
        if "split" not in CODES[code] and code != chart.cells.get((total, up)):
            yield pair, False
    yield from ((row, False) for row in ROWS if row.kind != "pair" and row.value < 21)
    yield from ((pair, True) for pair in pairs)


def _changes_of_best_move(groups: Sequence[HandGroup]) -> set[tuple[str, str]]:
    """The moves that are best at one count and at the next, where they differ."""
    changes = set()
    for group in groups:
        values = np.array([group.values[verb][FLAT] for verb in group.legal])
        best = [group.legal[move] for move in values[:, values.any(axis=0)].argmax(axis=0)]
        changes |= {(below, above) for below, above in pairwise(best) if below != above}
    return changes


def _wordings(chart: Chart, row: Row, up: int, below: str, above: str) -> Iterator[Found]:
    """The ways in which a counting file can give one index, the usual first. They differ in what else they overrule."""
    first, second = sorted((below, above), key=PRECEDENCE.index)
    charted = CODES[chart.cells[row, up]]
    wordings: list[tuple[str, str | None]] = [(first, second)]
    if row.kind == "pair":
        wordings.append((second, first))
    elif chart.most_cards > 2 and first != "surrender":
        # Naming the chart's own move would overrule its rows for longer hands.
        wordings = [(second, None)] if first in charted else [(first, None)] * (second in charted)
    elif first == "stand" and first in charted:
        wordings.append((second, None))
    for verb, otherwise in wordings:
        yield Found(Play(row, up, verb, 0, verb == below, otherwise), above, below, 0)


def _with_best_index(trial: Found, found: Sequence[Found], groups: Sequence[HandGroup], counting: Counting) -> Found:
    """The index is the best for a flat bet, so that it holds for any. The gain is at the file's bets."""

    def at(index: int) -> Found:
        return trial._replace(play=trial.play._replace(border=index))

    above, below = (_worth((*found, at(index)), groups, counting)[FLAT] for index in (COUNTS.start, COUNTS.stop))
    if (border := _best_border(above - below)) is None:
        return trial
    best = at(COUNTS[border])
    return best._replace(gain=_gain(best, found, groups, counting))


def _gain(added: Found, found: Sequence[Found], groups: Sequence[HandGroup], counting: Counting) -> float:
    return float((_worth((*found, added), groups, counting) - _worth(found, groups, counting))[BET].sum())


def _worth(found: Sequence[Found], groups: Sequence[HandGroup], counting: Counting) -> Floats:
    """What these groups add to a round's EV, as the simulator would play them. Shape: [FLAT and BET, counts]."""
    counting = replace(counting, plays=tuple(each.play for each in sorted(found, key=file_order)))
    worth = np.zeros((2, len(COUNTS)))
    for hand, up, legal, charted, values in groups:
        rows = rows_of(hand)
        borders = {play.border for play in counting.plays if play.row in rows}
        for start, stop in pairwise(sorted({COUNTS.start, *borders, COUNTS.stop})):
            part = slice(start - COUNTS.start, stop - COUNTS.start)
            worth[:, part] += values[counting.move(hand, up, legal, start, charted)][:, part]
    return worth


def _best_border(gains: Floats) -> int | None:
    """The bin from which up a move gains most over another. None unless each of the two is worth making on its side."""
    from_here = gains[::-1].cumsum()
    # Counts that never come tie with the next that does, which is the one to name.
    border = len(gains) - 1 - int(from_here.argmax())
    return border if min(gains[border:].sum(), -gains[:border].sum()) >= LEAST_GAIN else None
