"""Fitting index plays to the rules and chart in force, and finding those that do nothing there, or lose."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from twentyone.core.cards import VALUES, rank_of
from twentyone.core.chips import CHIP
from twentyone.games.casino.charts.chart import Chart, Row, rows_of
from twentyone.games.casino.counting.gains import CloseGains, Gains
from twentyone.games.casino.counting.systems import MOST_COUNT, Counting, Play, imbalance
from twentyone.games.casino.engine.hand import move_refusal, total
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.solver.api import own_chart
from twentyone.games.casino.solver.hands import Hand, legal_moves

CLEAR_LOSS = 0.005
"""Of the stake. The estimate cannot tell a smaller loss from an index that is a little off."""
MOST_PLAYS_LISTED = 40


class Fitted(NamedTuple):
    counting: Counting
    """With the other side of each play that names the chart's own move."""
    notes: tuple[str, ...]
    """Sentences on all that is played."""
    warnings: tuple[str, ...]
    """A sentence for each play that does nothing or loses."""


class Case(NamedTuple):
    """An unsplit hand against one card."""

    hand: Hand
    legal: tuple[str, ...]
    charted: str
    chance: float
    """Of holding it, by the chart."""


class Change(NamedTuple):
    """A play's move in place of the chart's."""

    case: Case
    verb: str
    counts: range


def fit(
    counting: Counting,
    rules: CasinoRules,
    chart: Chart | None,
    penetration: float,
    read: Sequence[str] = (),
    others: int = 0,
) -> Fitted:
    """With no `chart`, the rules' own is solved if a play needs it. `read` are notes on the files, which come first."""
    fitting = _Fitting(counting, rules, chart, penetration, others)
    fitted = replace(counting, plays=tuple(map(fitting.with_other_side, counting.plays)))
    notes = [*read, *_describe(fitted, rules)]
    for given, play in zip(counting.plays, fitted.plays, strict=True):
        if play != given:
            side = f"{'from' if play.below else 'below'} {play.border}"
            notes.append(f'"{given}" is the chart\'s own move, so {side} the next best is played: {play.otherwise}.')
    return Fitted(fitted, tuple(notes), tuple(dict.fromkeys(fitting.warnings(fitted))))


def _describe(counting: Counting, rules: CasinoRules) -> list[str]:
    tags = ", ".join(
        f"{rank_of(value)} {float(tag):+g}" for value, tag in zip(VALUES, counting.tags, strict=True) if tag
    )
    start = counting.first_count(rules)
    bets = [(count, _describe_bet(counting, count)) for count in sorted(counting.bets)]
    ramp = ", ".join([bets[0][1], *(f"{bet} from {count}" for count, bet in bets[1:])]) if counting.has_bets else "flat"
    insurance = "never" if counting.insurance is None else f"from {counting.insurance}"
    notes = [f"Tags: {tags or 'all 0'}. The count starts at {float(start):g}. Bets: {ramp}. Insurance: {insurance}."]
    notes += [
        " ".join(map(str, said)) for said in (counting.explain_betting(rules), counting.explain_deck(rules)) if said
    ]
    if counting.decks_left == "half":
        notes.append("The decks left are judged to the nearest half deck.")
    if plays := counting.plays:
        more = f"; and {len(plays) - MOST_PLAYS_LISTED} more" * (len(plays) > MOST_PLAYS_LISTED)
        listed = "; ".join(map(str, plays[:MOST_PLAYS_LISTED]))
        notes.append(f"{len(plays)} index play{'s' * (len(plays) > 1)}: {listed}{more}.")
    return notes


def _describe_bet(counting: Counting, count: int) -> str:
    bet, boxes = counting.bet(count), counting.boxes_at(count)
    return f"{boxes} boxes of " * (boxes > 1) + f"{bet / CHIP:,g}" if bet else "sit out"


@cache
def _hands_by_row() -> dict[Row, list[Hand]]:
    """Hands of two and three cards, in the order in which they are drawn."""
    hands = defaultdict(list)
    for hand in (*product(VALUES, repeat=2), *product(VALUES, repeat=3)):
        if total(hand).points < 21 and total(hand[:2]).points < 21:
            for row in rows_of(hand):
                hands[row].append(hand)
    return hands


def _sides(play: Play) -> tuple[range, range]:
    """The counts of the play's own move, and the others."""
    below, above = range(-MOST_COUNT, play.border), range(play.border, MOST_COUNT + 1)
    return (below, above) if play.below else (above, below)


class _Fitting:
    def __init__(
        self, counting: Counting, rules: CasinoRules, chart: Chart | None, penetration: float, others: int
    ) -> None:
        self._counting, self._rules, self._chart = counting, rules, chart
        self._gains = Gains(rules, counting, penetration, others)
        self._close_gains = cache(lambda: CloseGains(rules, counting, penetration, others))
        self._cases, self._choice = cache(self._find_cases), cache(self._find_choice)

    def _find_choice(self, hand: Hand, up: int) -> tuple[tuple[str, ...], str]:
        legal = legal_moves(self._rules, hand, up=up)
        return legal, (self._chart or own_chart(self._rules)).move(hand, up, legal)

    def _find_cases(self, row: Row, up: int) -> list[Case]:
        chances: dict[Hand, float] = defaultdict(float)
        for hand in _hands_by_row()[row]:
            drawn = len(hand) == 2 or self._choice(tuple(sorted(hand[:2])), up)[1] == "hit"
            chances[tuple(sorted(hand))] += self._gains.chance(hand) * drawn
        return [Case(hand, *self._choice(hand, up), chance) for hand, chance in chances.items()]

    def _reached(self, play: Play) -> list[Case]:
        """The cases that the play would decide if it were the only one."""
        alone, own = replace(self._counting, plays=(play,)), play.border - play.below
        cases = self._cases(play.row, play.up)
        return [case for case in cases if alone.decide(case.hand, play.up, case.legal, own, case.charted)[1] == 0]

    def with_other_side(self, play: Play) -> Play:
        """An index has two sides. Where the chart has the play's own move, the other side is the next best."""
        given = any(
            (other.row, other.up) == (play.row, play.up) and other.below != play.below and other.verb != play.verb
            for other in self._counting.plays
        )
        if play.otherwise or given:
            return play
        cases = self._reached(play)
        if not cases or any(case.charted != play.verb for case in cases):
            return play
        _, richness = self._gains.over(_sides(play)[1])
        fewest = min(len(case.hand) for case in cases)
        worth: dict[str, float] = defaultdict(float)
        for case in (case for case in cases if len(case.hand) == fewest):
            for verb, value in self._gains.values(case.hand, play.up, richness).items():
                if verb != play.verb and (verb != "split" or play.row.kind == "pair"):
                    worth[verb] += value * self._gains.chance(case.hand)
        return play._replace(otherwise=max(sorted(worth), key=worth.__getitem__, default=None))

    def warnings(self, fitted: Counting) -> Iterator[str]:
        if len(set(fitted.tags)) == 1:
            yield "Every card has the same tag, so the count says nothing of the cards that are left."
        if fitted.side_count and not fitted.ace_weight:
            yield "The side count of aces changes nothing, as these tags already count an ace as a ten."
        if fitted.enter is not None and fitted.enters(fresh := fitted.fresh_count(self._rules)):
            yield f"enter = {fitted.enter} changes nothing, as a fresh shoe already has a count of {fresh}."
        per_deck, first = imbalance(fitted.tags, self._rules.deck_cards), fitted.first_count(self._rules)
        if per_deck and fitted.conversion != "none" and first != (steady := -per_deck * self._rules.decks):
            yield (
                f"A deck's tags add up to {float(per_deck):+g}, so from a start of {float(first):g} the true count "
                f"drifts as the shoe is dealt. Remove `start`, and it starts at {float(steady):g}."
            )
        changes = self._changes(fitted)
        for place, (given, play) in enumerate(zip(self._counting.plays, fitted.plays, strict=True)):
            if not changes[place] and not self._lets_another_decide(fitted, place):
                yield f'"{given}" can never apply: {self._why_idle(play)}.'
            elif (loss := self._loss(changes[place], play.up)) > CLEAR_LOSS:
                yield (
                    f'"{given}" loses under these rules: about {loss:.1%} of the stake each time that it replaces '
                    "the chart's move. Remove it, or change its index."
                )
        if fitted.insurance is not None:
            insured, richness = self._gains.over(range(fitted.insurance, MOST_COUNT + 1))
            if insured and (loss := -self._gains.insurance(richness)) > CLEAR_LOSS:
                yield f"Insurance from {fitted.insurance} loses about {loss:.1%} of what is insured. Raise its index."

    def _changes(self, fitted: Counting) -> dict[int, list[Change]]:
        """By each play's place."""
        changes = defaultdict(list)
        for up in {play.up for play in fitted.plays}:
            plays = [play for play in fitted.plays if play.up == up]
            for case in {case for play in plays for case in self._cases(play.row, up)}:
                borders = {play.border for play in plays if play.row in rows_of(case.hand)}
                for start, stop in pairwise(sorted({-MOST_COUNT, *borders, MOST_COUNT + 1})):
                    verb, place = fitted.decide(case.hand, up, case.legal, start, case.charted)
                    if place is not None and verb != case.charted:
                        changes[place].append(Change(case, verb, range(start, stop)))
        return changes

    def _lets_another_decide(self, fitted: Counting, place: int) -> bool:
        """Whether the play ends a surrender at some count, where another play then gives the move."""
        play, others = fitted.plays[place], replace(fitted, plays=fitted.plays[:place] + fitted.plays[place + 1 :])
        counts = {-MOST_COUNT, *(each.border for each in fitted.plays if each.up == play.up)}
        return any(
            fitted.move(hand, play.up, legal, count, charted) != others.move(hand, play.up, legal, count, charted)
            for (hand, legal, charted, _), count in product(self._cases(play.row, play.up), counts)
        )

    def _loss(self, changes: Sequence[Change], up: int) -> float:
        """Per unit staked. The quick estimate clears most plays, and the close one judges the rest."""

        def quick(hand: Hand, up: int, verb: str, instead_of: str, counts: range) -> tuple[float, float]:
            staked, richness = self._gains.over(counts)
            values = self._gains.values(hand, up, richness)
            return staked, staked * (values[verb] - values[instead_of])

        def loss_by(estimate: Callable[[Hand, int, str, str, range], tuple[float, float]]) -> float:
            staked = gained = 0.0
            for case, verb, counts in changes:
                stake, gain = estimate(case.hand, up, verb, case.charted, counts)
                staked, gained = staked + case.chance * stake, gained + case.chance * gain
            return -gained / staked if staked else 0

        return loss if (loss := loss_by(quick)) <= CLEAR_LOSS else loss_by(self._close_gains().of)

    def _why_idle(self, play: Play) -> str:
        cases = self._cases(play.row, play.up)
        if not any(play.verb in case.legal for case in cases):
            return str(move_refusal(self._rules, play.verb, cases[0].hand, play.up, False, 1)).rstrip(".")
        if not self._reached(play):
            return f"the chart's {' or '.join(sorted({case.charted for case in cases}))} comes before it"
        return "the chart or another play already decides these hands at its counts"
