"""From a file's moves to a whole chart: settling what its codes leave open, and filling the rows that it lacks."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from twentyone.core.errors import quote
from twentyone.games.casino.charts.chart import CODES, PLAY_CODES, ROWS, Cells, Chart, Row, in_order, rows_of
from twentyone.games.casino.charts.meanings import Claim
from twentyone.games.casino.engine.hand import total
from twentyone.games.casino.vocabulary.moves import Move
from twentyone.games.casino.wording import UP_CARDS

CODE_OF = {verbs: code for code, verbs in CODES.items()}
BEST_PLAY = "the best play for these rules"
_ONLY_AS_PAIRS = {Row("hard", 4), Row("soft", 12)}


class Assembly:
    """Builds one chart, and notes each choice that it makes. `fill` is the best chart for the rules."""

    def __init__(self, double_after_split: bool, fill: Chart) -> None:
        self.double_after_split, self.fill = double_after_split, fill
        self.cells: Cells = {}
        self.sources: dict[tuple[Row, int], Claim] = {}
        self.remarks: dict[str, list[Row]] = defaultdict(list)
        """Each choice made for the reader, with the rows that it touched."""
        self.filled = 0

    def notes(self) -> list[str]:
        return [f"{remark}: {describe_rows(rows)}." for remark, rows in self.remarks.items()]

    def chart(self, claims: Sequence[Claim]) -> Chart:
        """Totals come first, as a pair that is not split is played by its total."""
        self.uses_double_else_stand = any(claim.move == Move("double", "stand") for claim in claims)
        for pairs in (False, True):
            part = [claim for claim in claims if (claim.row.kind == "pair") == pairs]
            for claim in (claim for claim in part if not claim.on_surrender):
                self._enter(claim)
            self._fill([row for row in ROWS if (row.kind == "pair") == pairs])
            for claim in (claim for claim in part if claim.on_surrender and claim.move.first in ("surrender", "yes")):
                self._add_surrender(claim)
        self._follow_splits()
        self._fill_rescues()
        for (row, _), code in self.cells.items():
            if row in _ONLY_AS_PAIRS and code != "H":
                self.remarks["Played as a hit where the pair cannot be split, whatever the file says"].append(row)
        # A row that not every chart has may give only some of its cells. The others are as if it were not there.
        given, rows = Chart(self.cells), {row for row, _ in self.cells} - _ONLY_AS_PAIRS
        return Chart({(row, up): given.code(row, up) for row in in_order(rows) for up in UP_CARDS})

    def _enter(self, claim: Claim) -> None:
        key, code = (claim.row, claim.up), self._code(claim)
        earlier = self.sources.setdefault(key, claim)
        if self.cells.setdefault(key, code) != code:
            mend = "keep one of them, or if the rows are different hands, label them 'hard', 'soft' or 'pair'"
            place = earlier.place.removeprefix("at ")
            raise claim.error(f"{claim.text} disagrees with {earlier.text} at {place}; {mend}")

    def _code(self, claim: Claim) -> str:
        row, move = claim.row, claim.move
        if row.kind == "doubled":
            return _rescue_code(claim)
        if move.first == "rescue":
            raise claim.error(f"{claim.text} suits only a doubled hand; label the row like 'doubled 17'")
        if not _is_pair(row) and {"split", "yes", "no"} & set(move):
            mend = "give a move such as H or S, or label the row like '8,8'"
            raise claim.error(f"{claim.text} suits only a pair; {mend}")
        if move.first == "split" and move.otherwise:
            outcome = "allow" if self.double_after_split else "forbid"
            remark = f"{quote(claim.cell.text)} splits only if a split hand may double, which these rules {outcome}"
            self.remarks[remark].append(row)
            move = Move("split" if self.double_after_split else move.otherwise)
        if move.first == "no":
            self.remarks["Played by its total where it is not split"].append(row)
            return self._by_total(row, claim.up)
        if move.first in ("double", "surrender") and not move.otherwise:
            move = Move(move.first, self._fallback(claim, move.first))
            # A double of 11 obviously falls back on a hit, so that gets no remark.
            if move != Move("double", "hit") or _points(row) > (17 if row.kind == "soft" or row.value == 1 else 11):
                self.remarks[f"{quote(claim.cell.text)} is read as {move}"].append(row)
        verbs = tuple("split" if verb == "yes" else verb for verb in move if verb)
        if verbs not in CODE_OF:
            raise claim.error(f"a chart cannot hold {claim.text}; write one of {', '.join(PLAY_CODES)}")
        return CODE_OF[verbs]

    def _fallback(self, claim: Claim, verb: str) -> str:
        """What a bare D or R means where it is not allowed."""
        row = claim.row
        # Beside `Ds`, a bare `D` means else hit; but nobody means to hit soft 19 or hard 17.
        if verb == "double" and self.uses_double_else_stand and row == Row("soft", 18):
            return "hit"
        if verb == "surrender" and row.kind == "pair" and "split" in CODES[self.fill.cells[row, claim.up]]:
            return "split"
        return "stand" if _points(row) >= (18 if row.kind == "soft" else 17) else "hit"

    def _by_total(self, pair: Row, up: int) -> str:
        return self.cells.get((rows_of(pair.held)[-1], up), "H")

    def _follow_splits(self) -> None:
        for (row, up), code in self.cells.items():
            pair = self.cells[rows_of(row.held)[0], up] if row.kind == "bonus" and _is_pair(row) else code
            if code != pair and "split" in (*CODES[code], *CODES[pair]):
                self.cells[row, up] = pair
                self.remarks["Split just where the pair's own row says so, as suits cannot change that"].append(row)

    def _fill_rescues(self) -> None:
        if (rows := self.fill.rows("doubled")) and not any(row.kind == "doubled" for row, _ in self.cells):
            self.cells |= {(row, up): self.fill.cells[row, up] for row in rows for up in UP_CARDS}
            self.filled += len(rows) * len(UP_CARDS)
            self.remarks[f"Missing, so filled in with {BEST_PLAY}"] += rows

    def _so_far(self, row: Row, up: int) -> str:
        return self.cells.get((row, up)) or (self._by_total(row, up) if row.kind == "bonus" else "H")

    def _add_surrender(self, claim: Claim) -> None:
        if claim.row.cards > 2 or claim.row.kind == "doubled":
            raise claim.error("only a hand of two cards may surrender; take this row out of the table of surrenders")
        key = claim.row, claim.up
        self.cells[key] = CODE_OF["surrender", CODES[self._so_far(*key)][-1]]
        self.remarks["The table of surrenders is laid over"].append(claim.row)

    def _fill(self, rows: Sequence[Row]) -> None:
        given = {row for row, _ in self.cells if row.cards == 2}
        for row in rows:
            if gaps := [up for up in UP_CARDS if (row, up) not in self.cells]:
                how, codes = self._filling(row, [other.value for other in given if other.kind == row.kind])
                self.cells.update({(row, up): codes[UP_CARDS.index(up)] for up in gaps})
                self.filled += len(gaps) * (how == BEST_PLAY)
                self.remarks[f"{'Partly missing' if row in given else 'Missing'}, so filled in with {how}"].append(row)

    def _filling(self, row: Row, given: Sequence[int]) -> tuple[str, Sequence[str]]:
        """How a missing row is filled, in words, and its codes. People omit obvious rows; other gaps get best play."""
        if row in (Row("pair", 5), Row("pair", 10)):
            return "the row for its total", [self._by_total(row, up) for up in UP_CARDS]
        if row.kind == "hard" and given and row.value < min(*given, 9):
            return "hit", ["H"] * len(UP_CARDS)
        if row.kind != "pair" and given and row.value > max(*given, 16 if row.kind == "hard" else 18):
            return "stand", ["S"] * len(UP_CARDS)
        return BEST_PLAY, self.fill.codes(row)


def _rescue_code(claim: Claim) -> str:
    """A rescue is also known as surrendering the double."""
    if claim.move.first not in ("rescue", "surrender", "yes", "stand", "no"):
        raise claim.error(f"a doubled hand cannot {claim.move.first}; write F to rescue it, or S to stand")
    return "S" if claim.move.first in ("stand", "no") else "F"


def _is_pair(row: Row) -> bool:
    return len(set(row.held)) == 1


def _points(row: Row) -> int:
    return total(row.held).points if row.held else row.value


def describe_rows(rows: Iterable[Row]) -> str:
    """Such as `hard 5 to 7, soft 21, pair T`."""
    kinds, named = ("hard", "soft", "pair"), set(rows)
    ordered = [row for row in named if row.kind in kinds]
    ordered.sort(key=lambda row: (row.cards, kinds.index(row.kind), row.value == 1, row.value))
    parts = []
    for _, numbered in groupby(enumerate(ordered), lambda item: (item[1].cards, item[1].kind, item[1].value - item[0])):
        first, *others = (str(row) for _, row in numbered)
        parts.append(f"{first.split(' (')[0]} to {others[-1].split(maxsplit=1)[1]}" if others else first)
    return ", ".join([*parts, *map(str, in_order(named.difference(ordered)))])
