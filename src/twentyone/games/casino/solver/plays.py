"""Turning a chart, or any function that chooses moves, into a `FixedPlay`."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np

from twentyone.core.cards import ACE, VALUES, rank_of, ranks_of
from twentyone.core.errors import InputError, quote
from twentyone.games.casino.charts.chart import Chart, Row, first_legal, unlisted_code
from twentyone.games.casino.engine.hand import may_rescue
from twentyone.games.casino.engine.payouts import MIXED, SUITINGS
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.solver.hands import MOVES, OPENINGS, TRIO_STARTS, Hand, as_doubled, hand_indices
from twentyone.games.casino.solver.moves import VERBS_IN, FixedPlay, Moves
from twentyone.games.casino.solver.rule_tables import rule_table
from twentyone.games.casino.solver.shoe import Composition, without
from twentyone.games.casino.solver.suits import SUITING_OF
from twentyone.games.casino.solver.tables import STARTS, Bools, Bytes, Ints, hand_classes

Chooser: TypeAlias = Callable[[Hand, int, bool, tuple[str, ...], str], str]
"""From the sorted hand, the up card, whether the hand was split, the legal verbs and the suiting, to one of the verbs.

The suiting is mixed unless the rules pay for trios and the hand starts one. A rescue is asked with the cards in
`as_doubled`'s order.
"""
_Answers: TypeAlias = tuple[str, ...]
"""A hand's verb for each of `SUITINGS`."""
_Lookup: TypeAlias = tuple[list[int], tuple[str, ...], tuple[str, ...]]
"""For a class of hands: the places of the cells that it is read by, its `unlisted_code` and its legal verbs."""


def chosen_play(rules: CasinoRules, shoe: Composition, up: int, choose: Chooser) -> FixedPlay:
    """`choose` is asked only where it has a choice, and only about hands that its own play leads to."""
    shoe, table, indices = without(shoe, up), rule_table(rules), hand_indices()
    legal, suits_matter = table.legal[int(up == ACE)], table.pays_for_trios

    def ask_once(hand: Hand, split: bool, legal: tuple[str, ...], suiting: str = MIXED) -> str:
        verb = choose(hand, up, split, legal, suiting) if len(legal) > 1 else legal[0]
        if verb not in legal:
            raise InputError(
                f'the play chose "{quote(verb)}" for {ranks_of(hand)} against {rank_of(up)}; '
                f"it must choose one of {', '.join(legal)}"
            )
        return verb

    def ask(hand: Hand, split: bool, legal: tuple[str, ...]) -> _Answers:
        if not (suits_matter and hand in TRIO_STARTS):
            return (ask_once(hand, split, legal),) * len(SUITINGS)
        verbs = tuple(ask_once(hand, split, legal, suiting) for suiting in SUITINGS)
        if 0 < verbs.count("split") < len(verbs):
            raise InputError(
                f"the play splits {ranks_of(hand)} against {rank_of(up)} in some suits only; "
                "its value is exact only if it splits in all or in none"
            )
        return verbs

    unsplit = _moves_from(shoe, OPENINGS, lambda hand: ask(hand, False, VERBS_IN[legal[indices[hand]]]))
    # The move of each split hand that pairs again, while the box has room for another hand.
    with_room = {pair: ask(pair, True, verbs) for pair, verbs in table.legal_paired.items() if "split" in unsplit[pair]}

    def after_split(aces: bool) -> dict[Hand, _Answers]:
        pairs = {pair: verbs for pair, verbs in with_room.items() if (ACE in pair) == aces}

        def move_for(hand: Hand) -> _Answers:
            # A box that never resplits always has room, so its answer with room is the one that counts.
            if hand in pairs and "split" not in pairs[hand]:
                return pairs[hand]
            return ask(hand, True, VERBS_IN[table.legal_after_split[int(aces), indices[hand]]])

        return _moves_from(shoe, [hand for hand in OPENINGS if any(card in hand for card, _ in pairs)], move_for)

    def rescues(split: bool, plays: Iterable[Mapping[Hand, _Answers]]) -> Bools:
        doubles = {hand for play in plays for hand, verbs in play.items() if "double" in verbs}
        ends = {(tuple(sorted((*hand, card))), int(card != ACE)) for hand in doubles for card in VALUES}
        rescued = np.zeros((2, len(indices)), dtype=np.bool_)
        for hand, last in sorted(ends):
            if may_rescue(rules, doubled := as_doubled(hand)[last]) and min(without(shoe, *hand)) >= 0:
                rescued[last, indices[hand]] = ask_once(doubled, split, ("rescue", "stand")) == "rescue"
        return rescued

    def moves(split: bool, *plays: Mapping[Hand, _Answers]) -> Moves:
        by_hand = np.array([_indices(verbs[0] for verbs in play.values()) for play in plays])
        by_suit = np.array([_indices(plays[0][hand])[SUITING_OF] for hand in TRIO_STARTS]) if suits_matter else None
        return Moves(by_hand if split else by_hand[0], by_suit, rescues(split, plays) if rules.double_rescue else None)

    resplits = tuple("split" in with_room.get((value, value), ()) for value in VALUES)
    return FixedPlay(moves(False, unsplit), moves(True, after_split(False), after_split(True)), resplits)


def _moves_from(
    shoe: Composition, starts: Iterable[Hand], move_for: Callable[[Hand], _Answers]
) -> dict[Hand, _Answers]:
    """Every hand's move, in index order. A hand that cannot be reached from `starts` is not asked, and stands."""
    moves, reached = dict.fromkeys(hand_indices(), ("stand",) * len(SUITINGS)), set(starts)
    for hand in moves:
        if hand in reached and min(without(shoe, *hand)) >= 0:
            moves[hand] = move_for(hand)
            if "hit" in moves[hand]:
                reached.update(tuple(sorted((*hand, value))) for value in VALUES)
    return moves


def _indices(verbs: Iterable[str]) -> Bytes:
    return np.array([MOVES.index(verb) for verb in verbs], dtype=np.uint8)


def classes_for(rules: CasinoRules, chart: Chart) -> tuple[list[Hand], Ints]:
    """The `hand_classes` whose hands the rules, and the chart, treat alike."""
    table = rule_table(rules)
    return hand_classes(max(table.most_cards, chart.most_cards), table.pays_for_trios or bool(chart.bonus_rows))


def chart_play(rules: CasinoRules, chart: Chart, up: int) -> FixedPlay:
    """A chart's moves against `up`."""
    table = rule_table(rules)

    def moves(cases: Iterable[tuple[Hand, tuple[str, ...]]], suiting: str = MIXED) -> Bytes:
        return _indices(chart.move(hand, up, verbs, suiting) if len(verbs) > 1 else verbs[0] for hand, verbs in cases)

    def by_suit(legal: Bytes) -> Bytes | None:
        if not (table.pays_for_trios or chart.bonus_rows):
            return None
        cases = [(hand, VERBS_IN[mask]) for hand, mask in zip(TRIO_STARTS, legal[STARTS], strict=True)]
        return np.array([moves(cases, suiting) for suiting in SUITINGS])[SUITING_OF].T

    rescues = None
    if rules.double_rescue:
        rescues = np.take([points > 0 and chart.rescues(points, up) for points in range(21)], table.rescuable)
    cells, lookups, lookup_of = _lookups(rules, up, frozenset(row for row, each in chart.cells if each == up))
    codes = [chart.cells[cell] for cell in cells]
    found = [_move(tuple([codes[place] for place in places]) + rest, verbs) for places, rest, verbs in lookups]
    by_hand = np.array(found, dtype=np.uint8).take(lookup_of)
    return FixedPlay(
        Moves(by_hand[0], by_suit(table.legal[int(up == ACE)]), rescues),
        Moves(by_hand[1:], by_suit(table.legal_after_split[0]), rescues),
        tuple(MOVES[move] == "split" for move in moves(table.legal_paired.items())),
    )


@lru_cache(maxsize=64)
def _lookups(rules: CasinoRules, up: int, rows: frozenset[Row]) -> tuple[list[tuple[Row, int]], list[_Lookup], Ints]:
    """How any chart with these rows is read, as the search for the best tries hundreds that differ only in a code.

    Returns the cells, the distinct lookups, and each hand's lookup: unsplit, in a full box, and in a full box of
    split aces. Shape: [3, hands].
    """
    table, blank = rule_table(rules), Chart({(row, up): "" for row in rows})
    examples, class_of = classes_for(rules, blank)
    places, read = {row: place for place, row in enumerate(rows)}, [blank.rows_for(hand, up) for hand in examples]
    masks = np.array([table.legal[int(up == ACE)], *table.legal_after_split])
    cases, lookup_of = np.unique(class_of * len(VERBS_IN) + masks, return_inverse=True)
    lookups = [
        ([places[row] for row in read[its_class]], unlisted_code(read[its_class]), VERBS_IN[mask])
        for its_class, mask in zip(*divmod(cases, len(VERBS_IN)), strict=True)
    ]
    return list(blank.cells), lookups, lookup_of


@cache
def _move(codes: tuple[str, ...], legal: tuple[str, ...]) -> int:
    return MOVES.index(first_legal(codes, legal))
