"""A reader who has only one printed cell and the key makes the simulator's move, at every count."""

import re
from dataclasses import replace
from itertools import combinations_with_replacement

import numpy as np
import pytest

import twentyone
from tests.support.counting import load_counting
from twentyone.compute.console import TerminalReport
from twentyone.games.casino.charts.layout import OTHER_TITLES, TITLES, label_of
from twentyone.games.casino.counting.fitting import fit
from twentyone.games.casino.engine.hand import total
from twentyone.games.casino.simulator.count_tables import COUNTS
from twentyone.games.casino.simulator.hands import BoxHand, PlayerHands
from twentyone.games.casino.simulator.kernel import layout
from twentyone.games.casino.simulator.tables import Conditions, _fill_moves
from twentyone.games.casino.wording import UP_CARDS

SECTIONS = TITLES | OTHER_TITLES
# One hand for each total and length from three cards up.
LONGER = {
    (total(hand), cards): hand for cards in range(3, 8) for hand in combinations_with_replacement(range(1, 8), cards)
}
HANDS = [*combinations_with_replacement(range(1, 11), 2), *LONGER.values()]


def printed_cells(text):
    """By title, row's label and up card: the texts in that cell."""
    cells = {}
    for line in text[text.index("Hard totals") :].partition("\n\n")[0].splitlines():
        if heading := next((title for title in SECTIONS.values() if line.startswith(title)), None):
            title, starts = heading, [found.start() for found in re.finditer(r"\b(\d+|A)\b", line)]
            continue
        if label := line[: starts[0]].strip():
            ends = re.fullmatch(r"(\d+)–(\d+)", label)
            labels = list(map(str, range(int(ends[1]), int(ends[2]) + 1))) if ends else [label]
        for up, start, end in zip(UP_CARDS, starts, [*starts[1:], None], strict=True):
            for each in labels:
                cells.setdefault((title, each, up), []).extend(line[start:end].split())
    return cells


def read(cell, key, count, hand, legal):
    code, *others = cell
    for other in others:
        if longer := re.fullmatch(r"(\d)\+(\w+)", other):
            code = longer[2] if len(hand) >= int(longer[1]) else code
            continue
        letters, side, index = re.fullmatch(r"(\w+)([<≥])(-?\d+)", other).groups()
        code = letters if (count < int(index)) == (side == "<") else code
    verbs = key[code].split(", else ")
    if verbs[0].endswith(" with two cards"):
        return verbs[0].split()[0] if len(hand) == 2 else verbs[1]
    return next(verb for verb in verbs if verb in legal)


def check(result, capsys):
    result.write(TerminalReport())
    text = capsys.readouterr().out
    cells, key = printed_cells(text), dict(re.findall(r"\b([A-Z][a-z]?): ([^;.]+)", " ".join(text.split())))
    setup = Conditions(rules=result.rules, chart=result.chart, penetration=0.75, counting=result.counting)
    players, moves = PlayerHands(result.rules, result.chart), np.zeros((layout.COUNT_BINS, 11), np.uint16)
    for hand in map(BoxHand, HANDS):
        if players.legal(hand) == ("stand",):
            continue
        _fill_moves(moves, setup, players, hand)
        for up in UP_CARDS:
            row, legal = result.chart.rows_for(hand.values, up)[0], players.legal(hand, up)
            if (SECTIONS[row.kind], label_of(row), up) not in cells:
                row = row._replace(cards=2)
            cell, after = cells[SECTIONS[row.kind], label_of(row), up], {v: players.after(hand, v) for v in legal}
            for count in range(-30, 31):
                verb = read(cell, key, count, hand.values, legal)
                assert after[verb] == moves[COUNTS.index(count), up], (hand.values, up, count, cell)
    return cells


def test_the_top_20_read_alone(capsys):
    cells = check(twentyone.indices("vegas", "hi-lo", top=20), capsys)
    assert cells["Hard totals", "15", 10] == ["Rh", "H<0"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "options", "system"),
    [
        ("vegas", {}, "ko"),
        ("vegas", {"decks": 1, "dealer_hits_soft_17": True}, "zen"),
        ("casino", {}, "hi-lo"),
        ("blackjack-plus", {}, "hi-lo"),
        ("spanish-21", {}, "hi-lo"),
        ("pontoon", {}, "zen"),
    ],
    ids=str,
)
def test_every_index_reads_alone(preset, options, system, capsys):
    check(twentyone.indices(twentyone.load_rules(preset, **options), system), capsys)


def test_a_persons_own_plays_read_alone(capsys):
    found = twentyone.indices("vegas", "hi-lo", top=1)
    plays = ["15 v T: stand from 4", "15 v T: surrender from 1", "16 v T: surrender from -3", "16 v 9: stand from 5"]
    counting = fit(load_counting({"system": "hi-lo", "plays": plays}), found.rules, found.chart, 0.75).counting
    cells = check(replace(found, counting=counting), capsys)
    assert cells["Hard totals", "15", 10] == ["Rh", "Rs≥4", "H<1"]
    assert cells["Hard totals", "16", 10] == ["Rs", "Hs<-3"]
