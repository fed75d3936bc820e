"""What one file's row labels and move codes mean, where that depends on its legend or on its other rows."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from twentyone.core.errors import InputError, quote
from twentyone.games.casino.charts.chart import PLAY_CODES, ROWS, Row, card_name, doubled_row
from twentyone.games.casino.charts.grids import Entry
from twentyone.games.casino.charts.legends import CODE, Definition, read_legend
from twentyone.games.casino.charts.sheets import Cell
from twentyone.games.casino.vocabulary.counts import is_index
from twentyone.games.casino.vocabulary.hands import Label, parse_label
from twentyone.games.casino.vocabulary.moves import Move, parse_move, without_figure

SPELL_IT = "write it like 'hard 16', 'soft 18', 'A,7' or '8,8'"
FOR_COUNTING = 'give indices to `count`, listed like "hard 16 v T: stand from 0"'
# Some charts use these letters, each given with the rows and up cards where its move is usual. They are accepted only
# if both appear, and only in those cells.
RARE_LETTERS = {
    "x": (Move("surrender", "hit"), ("hard 14", "hard 15", "hard 16", "pair 7", "pair 8"), (9, 10, 1)),
    "b": (Move("double", "stand"), ("soft 18", "soft 19"), (2, 3, 4, 5, 6)),
}


class Claim(NamedTuple):
    """What one cell says of one hand against one card."""

    row: Row
    up: int
    cell: Cell
    on_surrender: bool
    """Whether the cell is in a table that says only when to surrender."""
    move: Move = Move("no")
    file: str = ""
    """Its file's name, where a chart is in several."""

    @property
    def place(self) -> str:
        return f"{self.file}, {self.cell.place}" if self.file else self.cell.place

    @property
    def text(self) -> str:
        return f"'{quote(self.cell.text)}'"

    @property
    def code(self) -> str:
        return self.cell.text.lower().rstrip("*†‡ ")

    def error(self, what: str) -> InputError:
        return InputError(f"{self.place} ({self.row} against {card_name(self.up)}): {what}")


def name_rows(entries: Sequence[Entry], notes: list[str]) -> list[list[Row]]:
    """For each entry, its rows. Hard 4 and soft 12 are among them; totals that no hand can have are not."""
    labels = [_label(entry) for entry in entries]
    letter_s = _meaning_of_s(entries, labels, notes)
    kinds = [_kind(entry, label, labels, letter_s) for entry, label in zip(entries, labels, strict=True)]
    # The numbers of one section count in one way: pairs by card or by total, soft hands by total or by the other card.
    numbers: dict[object, set[int]] = defaultdict(set)
    for entry, label, kind in zip(entries, labels, kinds, strict=True):
        numbers[entry.table, entry.section, kind].update(label.numbers)
    rows = []
    for entry, label, kind in zip(entries, labels, kinds, strict=True):
        if kind == "pair" and label.cards > 2:
            raise _ambiguous(entry, "stands among the pairs, but a pair has two cards")
        if kind == "doubled" and label.cards > 2:
            raise _ambiguous(entry, "stands among the rescues, which go by the total alone")
        if kind == "bonus":
            rows.append([Row("bonus", label.numbers[0], suiting=label.suiting)])
            continue
        named = [_row(entry, kind, number, numbers[entry.table, entry.section, kind]) for number in label.numbers]
        rows.append([row._replace(cards=label.cards) for row in named if row and (label.cards == 2 or row in ROWS)])
    if idle := [f"'{quote(entry.label.text)}'" for entry, named in zip(entries, rows, strict=True) if not named]:
        notes.append(f"These rows have no effect, as no such hand has a move: {', '.join(dict.fromkeys(idle))}.")
    return rows


def _label(entry: Entry) -> Label:
    if not entry.label.text or parse_move(entry.label.text):
        raise InputError(f"{entry.label.place}: this row of moves names no hand; {SPELL_IT}")
    if (label := parse_label(entry.label.text)) is None:
        raise _ambiguous(entry, "does not clearly name a total or a pair")
    return label


def _ambiguous(entry: Entry, why: str) -> InputError:
    return InputError(f"{entry.label.place}: the label '{quote(entry.label.text)}' {why}; {SPELL_IT}")


def _meaning_of_s(entries: Sequence[Entry], labels: Sequence[Label], notes: list[str]) -> str | None:
    """`s18` is soft. `s8` is a pair to split, but only in a file that has another name for its soft hands."""
    marked = [(entry, label) for entry, label in zip(entries, labels, strict=True) if label.kind == "s"]
    if not marked or any(number > 11 for _, label in marked for number in label.numbers):
        return "soft"
    kinds = {label.kind for label in labels}
    if "soft" in kinds and "pair" not in kinds:
        notes.append(f"Labels such as '{quote(marked[0][0].label.text)}' are pairs, as the soft hands have other rows.")
        return "pair"
    return None


def _kind(entry: Entry, label: Label, labels: Sequence[Label], letter_s: str | None) -> str:
    section = entry.section if entry.section in ("soft", "pair", "doubled") else None
    if section == "doubled" and label.kind in ("hard", "soft"):
        return section
    if label.kind == "s":
        if (kind := letter_s or section) is None:
            raise _ambiguous(entry, "could be a soft hand or a pair to split")
        return kind
    if label == Label(None, (22,)):
        if Label(None, (23,)) in labels:
            return "hard"
        if section != "pair" and not any(other.kind == "pair" for other in labels):
            raise _ambiguous(entry, "could be a pair of twos or a bust")
        return "pair"
    return "hard" if label.kind == "surrender" else label.kind or section or "hard"


def _row(entry: Entry, kind: str, number: int, neighbours: set[int]) -> Row | None:
    if kind == "doubled":
        return doubled_row(number) if number < 21 else None
    if kind == "hard":
        return Row("hard", number) if 4 <= number <= 21 else None
    if kind == "soft":
        if max(neighbours) <= 11:
            return Row("soft", 12 if number == 11 else 11 + number)
        return Row("soft", number) if 12 <= number <= 21 else None
    if max(neighbours - {22}, default=0) <= 11:
        return Row("pair", {11: 1, 22: 2}.get(number, number)) if number else None
    if any(other % 2 for other in neighbours - {1}) or number > 22:
        raise _ambiguous(entry, "stands among the pairs, where the numbers are neither all cards nor all totals")
    return Row("pair", 1 if number in (1, 2, 22) else number // 2) if number else None


def read_moves(claims: Sequence[Claim], definitions: Sequence[Definition], notes: list[str]) -> list[Claim]:
    """The claims with their moves."""
    written = read_legend(definitions)
    legend = {code.lower(): move for code, move in written.items()}
    rare = _rare_letters([claim for claim in claims if claim.code not in legend])
    for source, meanings in [("By the file's legend", written), ("Going by where they stand", rare)]:
        said = "; ".join(f"{quote(code)} is {move}" for code, move in meanings.items())
        notes += [f"{source}: {said}."] * bool(said)

    def move_of(code: str) -> Move | None:
        return legend.get(code) or rare.get(code.upper()) or legend.get(without_figure(code)) or parse_move(code)

    known = {code: move_of(code) for code in {claim.code for claim in claims}}
    if has_figures := any(move and without_figure(code) != code for code, move in known.items()):
        notes.append("The figures beside the moves have no effect.")
        # Where moves have figures beside them, a whole number is a figure too, and not an index.
        known = {code: move or move_of(re.sub(r"(\d)(?=[)\]]?$)", r"\1.00", code)) for code, move in known.items()}
    if unknown := [claim for claim in claims if claim.code and known[claim.code] is None]:
        raise _unknown(unknown, has_moves=any(known.values()) and not legend and not has_figures)
    if any(claim.code != claim.cell.text.lower() for claim in claims):
        notes.append("Footnote marks on moves have no effect.")
    # A legend may tell `D` from `d`.
    read = [claim._replace(move=written.get(claim.cell.text) or known[claim.code] or claim.move) for claim in claims]
    _check_blanks(read, notes)
    _check_letter_s(read, legend)
    return read


def _unknown(claims: Sequence[Claim], *, has_moves: bool) -> InputError:
    """With no move beside them, bare digits are more likely codes than indices."""
    for claim in claims:
        if is_index(claim.code) and (has_moves or not claim.code.isdecimal()):
            return claim.error(f"{claim.text} is an index, and a chart has only moves; {FOR_COUNTING}")
    code, *others = {claim.code: quote(claim.cell.text) for claim in claims}.values()
    also = " (nor is '" + "' or '".join(others[:5]) + "')" if others else ""
    define = f", or add a line that gives its meaning, like '{code} = stand'" if re.fullmatch(CODE, code) else ""
    return claims[0].error(f"'{code}' is not a known move{also}; write one of {', '.join(PLAY_CODES)}{define}")


def _rare_letters(claims: Sequence[Claim]) -> dict[str, Move]:
    for letter, (_, rows, ups) in RARE_LETTERS.items():
        uses = [claim for claim in claims if claim.code == letter]
        if not uses or not all(str(claim.row) in rows and claim.up in ups for claim in uses):
            return {}
    return {letter.upper(): move for letter, (move, _, _) in RARE_LETTERS.items()}


def _check_blanks(claims: Sequence[Claim], notes: list[str]) -> None:
    """An empty cell means `no` only in a table that marks nothing but its splits, its surrenders or its rescues."""
    verbs = {claim.move.first for claim in claims if claim.row.kind == "pair" and claim.code}
    blanks = [claim for claim in claims if not (claim.code or claim.on_surrender or claim.row.kind == "doubled")]
    for claim in blanks:
        if claim.row.kind != "pair" or not verbs <= {"split", "yes", "surrender"}:
            raise claim.error("the cell is empty; give it a move")
    notes += ["An empty cell among the pairs means no split."] * bool(blanks)


def _check_letter_s(claims: Sequence[Claim], legend: dict[str, Move]) -> None:
    """Nobody who hits 16 against a 7 stands on two aces and on two eights there: their S is a split."""
    against_seven = {str(claim.row): claim for claim in claims if claim.up == 7}
    codes = [against_seven[row].code if row in against_seven else None for row in ("pair A", "pair 8", "hard 16")]
    splits = any(claim.move.first in ("split", "yes") for claim in claims)
    if codes[:2] == ["s", "s"] and codes[2] != "s" and not splits and "s" not in legend:
        raise against_seven["pair A"].error("S could mean stand or split here; write P for split, or Stand in full")
