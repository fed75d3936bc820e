"""Exact answers for casino blackjack. docs/analysis.md gives the method."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import TypeAlias, Unpack

import numpy as np

from twentyone.core.cards import ACE, TEN, VALUES, Card, format_cards, parse_cards, rank_of, values_of
from twentyone.core.errors import InputError
from twentyone.games.casino.charts.chart import PLAY_CODES, ROWS, Chart
from twentyone.games.casino.engine.hand import is_paid_at_once
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.engine.side_bets import PAIRS, PLUS_THREE
from twentyone.games.casino.solver import charting
from twentyone.games.casino.solver.advice import advice_sentence, check_hand
from twentyone.games.casino.solver.escapes import ERROR_BOUND
from twentyone.games.casino.solver.hands import shared_suit
from twentyone.games.casino.solver.passes import UNCOMPILED, Kernels
from twentyone.games.casino.solver.plays import Chooser, chosen_play
from twentyone.games.casino.solver.policy import CasinoPolicy
from twentyone.games.casino.solver.results import CasinoAdvice, CasinoAnalysis, CasinoChart, RuleValue, StrategyReview
from twentyone.games.casino.solver.rule_tables import OUTCOMES, rule_table
from twentyone.games.casino.solver.shoe import (
    Composition,
    can_run_out,
    check_shoe_size,
    insurance_value,
    shoe_of,
    without,
)
from twentyone.games.casino.solver.tables import Floats
from twentyone.games.casino.solver.up_card import UpCardSolver
from twentyone.games.casino.solver.warming import kernels_for_answer
from twentyone.games.casino.vocabulary.cards import typed_up_card
from twentyone.games.casino.vocabulary.hands import typed_hand
from twentyone.games.casino.wording import UP_CARDS
from twentyone.games.options import AdviceOptions, AnalysisOptions, ChartOptions, refuse_rest
from twentyone.records.files import one_or_more, path_of

Strategy: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | CasinoChart | Chart


def analyze(rules: CasinoRules, **options: Unpack[AnalysisOptions]) -> CasinoAnalysis:
    """The value of a round under best play by composition, or by the chart given. Insurance is never taken."""
    remove, strategy = options.pop("remove", None), options.pop("strategy", None)
    effects, rule_values = options.pop("effects", False), options.pop("rule_values", False)
    refuse_rest(options)
    removed = _read_removed(rules, remove)
    shoe = shoe_of(rules, removed)
    kernels = kernels_for_answer()
    solvers: Iterable[UpCardSolver] = solve(rules, shoe, kernels, removed)
    played = review = None
    if strategy is not None:
        solvers = list(solvers)
        best = best_chart(rules, shoe, solvers)
        played, notes, filled = read_strategy(rules, strategy, best)
        cells = [cell for solver in solvers for cell in charting.costly_cells(solver, played, best)]
        costliest = tuple(sorted(cells, key=lambda cell: -cell.cost))
        review = StrategyReview(notes, filled, _round_value(solvers, best), _round_value(solvers), costliest)
    player_ev, odds, overall = 0.0, {}, np.zeros(len(OUTCOMES))
    for solver in solvers:
        player_ev += solver.chance * charting.chart_value(solver, played)
        odds[rank_of(solver.up)] = solver.dealer_odds
        overall += solver.chance * solver.dealer_odds

    def change_with(other_rules: CasinoRules, other_shoe: Composition) -> float | None:
        """The EV with these instead, less `player_ev`. None if that shoe cannot deal a round."""
        if min(other_shoe) < 0 or can_run_out(other_rules, other_shoe):
            return None
        return _round_value(solve(other_rules, other_shoe, kernels, removed), played) - player_ev

    usual = rules.from_preset(rules.preset).options() if rule_values else {}
    priced = {option: rules.changed({option: usual[option]}) for option in rules.house_rules()} if rule_values else {}

    def rule_value(option: str, reverted: CasinoRules) -> RuleValue:
        change = change_with(reverted, shoe_of(reverted, removed))
        return RuleValue(option, rules.options()[option], usual[option], change and -change)

    return CasinoAnalysis(
        rules=rules,
        removed=format_cards(removed),
        error_bound=max(map(_error_bound, (rules, *priced.values()))),
        player_ev=player_ev,
        insurance_ev=insurance_value(without(shoe, ACE)) if shoe[ACE - 1] else None,
        perfect_pairs_ev=PAIRS.value(rules, removed),
        plus_three_ev=PLUS_THREE.value(rules, removed),
        dealer_odds={up: _by_outcome(rules, chances) for up, chances in (odds | {"any": overall}).items()},
        strategy=review,
        effects_of_removal={rank_of(v): change_with(rules, without(shoe, v)) for v in VALUES} if effects else None,
        rule_values=tuple(map(rule_value, priced, priced.values())) if rule_values else None,
    )


def advise(rules: CasinoRules, hand: str, **options: Unpack[AdviceOptions]) -> CasinoAdvice:
    """The EV of each legal move for one hand. So few hands are solved that NumPy is quicker than loading numba."""
    up, remove, doubled = options.pop("up", None), options.pop("remove", None), options.pop("doubled", False)
    refuse_rest(options)
    values = values_of(cards := typed_hand(hand))
    check_hand(rules, hand, values, doubled)
    shown, removed = typed_up_card(up or ""), parse_cards(remove or "")
    rules.check_supply((*cards, shown, *removed))
    shoe = shoe_of(rules, removed)
    check_shoe_size(rules, without(shoe, shown.value, *values), values, (shown.value,), doubled)
    solver = UpCardSolver(rules, shoe, shown.value, UNCOMPILED, (*removed, shown), only=values)
    if not solver.played_out(values):
        raise InputError("every card left gives the dealer Blackjack, so this hand is never played; remove fewer cards")
    solved = solver.after_peek()
    ev = solved.doubled_values(values) if doubled else solved.values(values, suit=shared_suit(cards))
    may_insure = shown.value == ACE and len(cards) == 2 and not is_paid_at_once(rules, values)
    return CasinoAdvice(
        rules=rules,
        removed=format_cards(removed),
        error_bound=_error_bound(rules) if "split" in ev and shown.value in (ACE, TEN) else 0.0,
        hand=format_cards(cards),
        up=str(shown),
        best=next(iter(ev)),
        ev=ev,
        insurance_ev=insurance_value(without(shoe, ACE, *values)) if may_insure else None,
        sentence=advice_sentence(rules, cards, shown.value, ev),
    )


def chart(rules: CasinoRules, **options: Unpack[ChartOptions]) -> CasinoChart:
    """The best strategy by total, and the hands that are better played otherwise."""
    removed = _read_removed(rules, options.pop("remove", None))
    refuse_rest(options)
    shoe = shoe_of(rules, removed)
    solvers = list(solve(rules, shoe, removed=removed))
    best = best_chart(rules, shoe, solvers)
    exceptions = [each for solver in solvers for each in charting.exceptions(solver, best)]
    return CasinoChart(
        rules=rules,
        removed=format_cards(removed),
        error_bound=_error_bound(rules),
        chart=best,
        player_ev=_round_value(solvers, best),
        best_play_ev=_round_value(solvers),
        exceptions=tuple(sorted(exceptions, key=lambda each: -each.gain * each.chance)),
    )


@lru_cache(maxsize=16)
def own_chart(rules: CasinoRules) -> Chart:
    """The best chart for a full shoe, without the figures that `chart` adds."""
    return best_chart(rules, shoe := shoe_of(rules), list(solve(rules, shoe)))


def policy(rules: CasinoRules) -> CasinoPolicy:
    """The EV of every move from a full shoe, for bots and hints."""
    solvers = list(solve(rules, shoe_of(rules)))
    return CasinoPolicy(rules, _round_value(solvers), {solver.up: solver.after_peek() for solver in solvers})


def value_of(rules: CasinoRules, play: Chooser, *, remove: str | None = None) -> float:
    """The exact value of a round played by `play(values, up, split, legal, suiting)`, which returns one of `legal`.

    `values` are sorted, with an ace as 1, and so are the verbs. The same question must always get the same answer.
    `play` decides on resplits too: a split hand that pairs again has `split` in `legal` while the box has room. It is
    not asked about a hand that ends by itself. Insurance is never taken, and a double is for the full stake.
    `plays.Chooser` says how it is asked about suits and a rescue.
    """
    shoe = shoe_of(rules, removed := _read_removed(rules, remove))
    solvers = solve(rules, shoe, removed=removed)
    return sum(each.chance * each.value(chosen_play(rules, shoe, each.up, play)) for each in solvers)


def _error_bound(rules: CasinoRules) -> float:
    return ERROR_BOUND if rule_table(rules).escapes.any() else 0.0


def _by_outcome(rules: CasinoRules, chances: Floats) -> dict[str, float]:
    odds = zip(OUTCOMES, chances.tolist(), strict=True)
    return {outcome: chance for outcome, chance in odds if outcome != "22" or rules.dealer_22_pushes}


def _read_removed(rules: CasinoRules, remove: str | None) -> tuple[Card, ...]:
    removed = parse_cards(remove or "")
    rules.check_supply(removed)
    return removed


def read_strategy(rules: CasinoRules, strategy: Strategy, fill: Chart) -> tuple[Chart, tuple[str, ...], int]:
    """The chart that `strategy` means, notes on how it was read, and how many cells that it lacks came from `fill`."""
    strategy = strategy.chart if isinstance(strategy, CasinoChart) else strategy
    if isinstance(strategy, Chart):
        for row, up in product(ROWS, UP_CARDS):
            if strategy.cells.get((row, up)) not in PLAY_CODES:
                raise InputError(f"the chart has no move for {row} against {rank_of(up)}; use {', '.join(PLAY_CODES)}")
        return strategy, (), 0
    from twentyone.games.casino.charts.reading import read_chart

    paths = [path_of(each, "strategy is a chart file's path or a CasinoChart") for each in one_or_more(strategy)]
    return read_chart(*paths, double_after_split=rules.double_after_split, fill=fill)


def solve(
    rules: CasinoRules, shoe: Composition, kernels: Kernels | None = None, removed: Sequence[Card] = ()
) -> Iterator[UpCardSolver]:
    """A solver for each up card in the shoe. It is quicker not to keep them, as each then reuses the last's memory.

    An answer that takes several solves chooses its `kernels` once, and passes them to each. The cards
    `removed` are out of the shoe already, and only tell their suits.
    """
    check_shoe_size(rules, shoe)
    kernels = kernels or kernels_for_answer()
    return (UpCardSolver(rules, shoe, up, kernels, removed) for up in UP_CARDS if shoe[up - 1])


def _round_value(solvers: Iterable[UpCardSolver], played: Chart | None = None) -> float:
    """The EV of a round played by the chart, or with None by composition."""
    return sum(solver.chance * charting.chart_value(solver, played) for solver in solvers)


def best_chart(rules: CasinoRules, shoe: Composition, solvers: list[UpCardSolver]) -> Chart:
    """The best strategy by total. A cell that a depleted shoe cannot deal is played as from a full one."""
    full = shoe_of(rules)
    # With a pair of each rank besides the up card, a shoe can deal every row.
    fallback = {} if min(shoe) > 2 else best_chart(rules, full, list(solve(rules, full, solvers[0].kernels))).cells
    cells = {(row, up): code for (row, up), code in fallback.items() if row in ROWS}
    for solver in solvers:
        cells |= charting.best_cells(solver, fallback=cells)
    return charting.whole_chart(rules, cells)
