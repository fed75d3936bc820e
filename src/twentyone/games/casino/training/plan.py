"""A counting file as the page shows it and drills it, with its indices and its ramp."""

from collections.abc import Iterator
from dataclasses import asdict
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, cycle, product
from typing import TYPE_CHECKING

from twentyone.coach.grids import Json
from twentyone.core.cards import VALUES, rank_of, ranks_of
from twentyone.games.casino.charts.chart import CODES, Chart, rows_of
from twentyone.games.casino.coach.grids import cell_key
from twentyone.games.casino.counted_game import counted_game, shuffles_every_round
from twentyone.games.casino.counting.fitting import fit
from twentyone.games.casino.counting.systems import ACES_IN_DECK, Counting, Play, imbalance
from twentyone.games.casino.engine.hand import completing_value, total
from twentyone.games.casino.engine.hand import describe as describe_hand
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.indices.cells import cell_of, folded_cell
from twentyone.games.casino.solver import api as analysis
from twentyone.games.casino.solver.hands import legal_moves
from twentyone.games.casino.training.practice import counting_of, counting_under, name_of, planned_stake, rewritten
from twentyone.games.casino.wording import UP_CARDS

if TYPE_CHECKING:
    from twentyone.games.casino.indices.results import CasinoIndices
    from twentyone.games.casino.ramp.results import CasinoRamp

_HANDS_FOR_A_PLAY = 3
_AROUND_AN_INDEX = range(-3, 3)
_BEYOND_A_RAMP = 2
_SURPLUS_ACES = (-3, 1, -1, 2, 0, -2, 3)
_TRUE_COUNTS_DRILLED = 6
"""The running counts that are drilled give true counts within about this many greatest tags of the average."""


@lru_cache(maxsize=16)
def fitted(rules: CasinoRules, count: str, penetration: float) -> tuple[Counting, Chart, tuple[str, ...]]:
    """The file as it is played under these rules, their chart, and any warnings."""
    chart = analysis.own_chart(rules)
    counting, _, warnings = fit(counting_under(rules, count), rules, chart, penetration)
    return counting, chart, warnings


def describe(rules: CasinoRules, count: str, penetration: float) -> Json:
    counting, chart, warnings = fitted(rules, count, penetration)
    game = counted_game(rules, counting_of(count), penetration)
    return {
        "system": name_of(counting),
        "tags": {rank_of(value): float(tag) for value, tag in zip(VALUES, counting.tags, strict=True)},
        "true_count": counting.conversion,
        "decks": rules.decks,
        "deck": list(map(str, rules.deck_cards)),
        "about_deck": counting.explain_deck(rules),
        "start": float(counting.first_count(rules)),
        "trays": list(_trays(counting, rules, penetration)),
        "insurance": counting.insurance,
        "plays": [_play(rules, counting, chart, play) for play in counting.plays],
        "cells": dict(_cells(rules, counting, chart)),
        "folded": all(folded_cell(rules, counting, chart, play.row, play.up) for play in counting.plays),
        "bets": _steps(counting),
        "betting": counting.explain_betting(rules),
        "side_count": bool(counting.side_count),
        "hops": counting.hops,
        "stakes": list(_stakes(counting, rules)),
        "warnings": warnings,
        "file": rewritten(count, game.counting),
        "other_game": bool(game.warnings),
        "shuffled": shuffles_every_round(rules, penetration),
    }


def with_indices(count: str, found: "CasinoIndices") -> Json:
    given = counting_of(count)
    changed = (found.counting.plays, found.insurance) != (given.plays, given.insurance)
    return {"count": rewritten(count, found.counting), "changed": changed, **_ranked(found)}


def with_ramp(count: str, found: "CasinoRamp") -> Json:
    return found.to_json() | {
        "count": rewritten(count, found.counting),
        "steps": _steps(found.counting),
        "betting": found.counting.explain_betting(found.rules),
        "indices": found.indices and _ranked(found.indices),
        "alternative": found.alternative and with_ramp(count, found.alternative),
    }


def _ranked(found: "CasinoIndices") -> Json:
    plays = [asdict(play) for play in found.plays]
    return {"plays": plays, "insurance_gain": found.insurance_gain, "flat": found.counting.is_flat}


def _steps(counting: Counting) -> list[Json]:
    counts = sorted(counting.bets) if counting.has_bets else []
    return [{"count": count, "bet": counting.bet(count), "boxes": counting.boxes_at(count)} for count in counts]


def _stakes(counting: Counting, rules: CasinoRules) -> Iterator[Json]:
    """What the plan does at each betting count near a change: once it has entered, and while it watches."""
    changes = [count for count in (*sorted(counting.bets)[1:], counting.enter, counting.leave) if count is not None]
    if changes and counting.has_bets:
        for count in range(min(changes) - _BEYOND_A_RAMP, max(changes) + _BEYOND_A_RAMP):
            for entered in (True, False) if counting.enter is not None else (True,):
                yield {"count": count, "entered": entered, **planned_stake(counting, rules, count, entered)._asdict()}


def _cells(rules: CasinoRules, counting: Counting, chart: Chart) -> Iterator[tuple[str, Json]]:
    """Those of the page's chart that the indices change, by key."""
    for row, up in product(chart.rows(), UP_CARDS):
        verbs, departures, _ = cell_of(rules, counting, chart, row, up)
        if departures or verbs != CODES[chart.code(row, up)]:
            changes = [{"moves": moves, "index": index, "below": below} for moves, index, below in departures]
            yield cell_key(row, up), {"moves": verbs, "departures": changes}


def _trays(counting: Counting, rules: CasinoRules, penetration: float) -> Iterator[Json]:
    """For each half deck that can be left in play: pairs of a running count and its count, around the average one."""
    deck, per_deck = len(rules.deck_cards), imbalance(counting.tags, rules.deck_cards)
    size, half = deck * rules.decks, deck // 2
    for left in range(size, 0, -half):
        if left + half // 2 > size * (1 - penetration):
            decks_left = Fraction(left, deck)
            average = round(counting.first_count(rules) + per_deck * (rules.decks - decks_left))
            reach = round(_TRUE_COUNTS_DRILLED * max(map(abs, counting.tags)) * decks_left)
            counts = [
                (running, counting.converted(rules, Fraction(running), left))
                for running in range(average - reach, average + reach + 1)
            ]
            aces = (
                min(max(int(ACES_IN_DECK * decks_left) + more, 0), ACES_IN_DECK * rules.decks)
                for more in cycle(_SURPLUS_ACES)
            )
            with_aces = [
                (running, aces_left, counting.betting_count(rules, Fraction(running), left, aces_left))
                for (running, _), aces_left in zip(counts, aces, strict=False)
                if counting.ace_weight and left < size
            ]
            yield {"decks_left": float(decks_left), "counts": counts, "aces": with_aces}


def _play(rules: CasinoRules, counting: Counting, chart: Chart, play: Play) -> Json:
    verb, below = play.departure(CODES[chart.code(play.row, play.up)])
    return {
        "key": f"{play.row} {rank_of(play.up)} {play.verb} {play.border}",
        "cell": cell_key(play.row, play.up),
        "verb": verb,
        "below": below,
        "index": play.border,
        "questions": list(_questions(rules, counting, chart, play))[:_HANDS_FOR_A_PLAY],
    }


def _questions(rules: CasinoRules, counting: Counting, chart: Chart, play: Play) -> Iterator[Json]:
    """Hands whose move changes at the play's index, the shortest first, with the right move at the counts around it."""
    for hand in (hand for cards in (2, 3) for hand in combinations_with_replacement(reversed(VALUES), cards)):
        # A question shows no particular suits, so it leaves out the hands whose suits may matter.
        if total(hand).points >= 21 or play.row not in rows_of(hand) or (chart.bonus_rows and completing_value(hand)):
            continue
        legal = legal_moves(rules, hand, up=play.up)
        charted = chart.move(hand, play.up, legal)
        counts = [play.border + step for step in _AROUND_AN_INDEX]
        answers = {count: counting.move(hand, play.up, legal, count, charted) for count in counts}
        if (below := answers[play.border - 1]) != (above := answers[play.border]):
            spot = {"cards": ranks_of(hand).split(), "hand": describe_hand(hand, False), "up": rank_of(play.up)}
            yield {**spot, "moves": legal, "above": above, "below": below, "answers": list(answers.items())}
