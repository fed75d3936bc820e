"""Telling what each table and each column holds. The cells decide, and a heading chooses among what they allow."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from twentyone.core.errors import InputError, quote
from twentyone.games.casino.charts import limits
from twentyone.games.casino.charts.sheets import Cell, Rows
from twentyone.games.casino.vocabulary.cards import parse_up_cards
from twentyone.games.casino.vocabulary.counts import (
    is_direction,
    parse_bet,
    parse_counts,
    parse_tag,
    parse_tagged_cards,
    split_index,
)
from twentyone.games.casino.vocabulary.hands import parse_heading, parse_label
from twentyone.games.casino.vocabulary.moves import names_move, parse_move
from twentyone.games.casino.vocabulary.situations import has_index, is_hand, split_situation
from twentyone.games.casino.vocabulary.spelling import LONGEST_LABEL, VERSUS, fold

# What a table may hold, as reports call it.
CHART, MOVES, INDICES, FIGURES = "a chart", "a list of moves", "a grid of indices", "figures"
PLAYS, TAGS, BETS = "index plays", "tags", "bets"
TRUE, FALSE, ABSENT = (
    ("true", "yes", "y", "1"),
    ("false", "no", "n", "0"),
    ("", "na", "n/a", "nan", "null", "none", "-"),
)
# For each role, the words of its heading and the test of its cells. A column has the first role that it passes both of.
ROLES: dict[str, tuple[str, Callable[[str], object]]] = {
    "idle": (r"^(#|no|nr|id|rank|order|priority)\W*$|^ev|ev$|\b(prob|rate|gain|edge|freq|reward|note|comment)", bool),
    "pair": (r"pair", (TRUE + FALSE).__contains__),
    "hard": (r"hard", (TRUE + FALSE).__contains__),
    "soft": (r"soft|\bace\b|^usable", (TRUE + FALSE).__contains__),
    "sign": (r"direction|compar|operator|sign\b", is_direction),
    "other": (r"below|under|less|<|else|otherwise|basic|base|^bs$|default|normal|usual", names_move),
    "above": (r"above|over\b|more|≥|>", names_move),
    "bet": (r"\b(bets?|units?|wager|stake|spread|mise|apuesta|einsatz)\b", lambda t: parse_bet(t) is not None),
    "index": (r"ind[ei][xcz]|\b[tr]c\b|count|threshold|trigger|seuil|umbral|schwelle|compte", parse_counts),
    "kind": (r"type|kind|group|categor", lambda text: parse_heading(text) or text in ("h", "s", "p")),
    "dealer": (r"dealer|\bup|^vs?\b|against|cro?upier|geber", parse_up_cards),
    "hand": (r"hand|player|total|pair|\b(main|mano)\b", lambda t: is_hand(t) or split_situation(t)),
    "move": (r"a[ck][tc]ion|move|play|deviation|decision|strategy", names_move),
}
# The sections that list only the dealer's cards against which their move is made.
PARTIAL = {"surrender", "doubled"}
ESSENTIAL = ("index", "sign", "dealer", "hand", "move", "bet")
Columns = dict[int, tuple[int, ...]]
"""The dealer's cards, by their place in a row."""


@dataclass(eq=False)
class Table:
    header: list[Cell]
    """Empty for a list, and for a table that has none."""
    rows: Rows
    sections: dict[int, str | None]
    """By line, the kind of hand that a title names."""
    is_list: bool = False
    holds: str | None = None
    roles: dict[str, list[int]] = field(default_factory=dict)

    @property
    def start(self) -> Cell:
        return (self.header or self.rows[0])[0]

    def column(self, at: int) -> list[str]:
        return [row[at].text if at < len(row) else "" for row in self.rows]

    def heading(self, at: int) -> str:
        return self.header[at].text if at < len(self.header) else ""

    def name(self, at: int) -> str:
        return f"'{quote(self.heading(at))}'" if self.heading(at) else f"number {at + 1}"

    def cell(self, row: list[Cell], role: str) -> Cell:
        """An empty one if no column has the role."""
        at, *others = self.roles.get(role) or [len(row)]
        if others:
            place = self.start.place.removeprefix("at ")
            names = f"{self.name(at)} and {self.name(others[0])}"
            raise InputError(f"the columns {names} at {place} give the same thing; keep one of them")
        return row[at] if at < len(row) else row[-1]._replace(text="")

    def hand(self, row: list[Cell]) -> tuple[Cell, str | None]:
        """A row's hand, which may fill several columns, and the kind that its other columns or its title give."""
        cells = [row[at] for role in ("kind", "hand") for at in self.roles.get(role, []) if at < len(row)]
        parts = [cell for cell in cells if cell.text.lower() not in ABSENT and not parse_heading(cell.text)]
        kinds = [parse_heading(cell.text) for cell in cells]
        for flag, unset in [("pair", None), ("soft", "hard"), ("hard", "soft")]:
            kinds += [flag if self.cell(row, flag).text.lower() in TRUE else unset] * bool(self.roles.get(flag))
        label = (parts or row)[0]._replace(text=",".join(cell.text for cell in parts))
        return label, "pair" if "pair" in kinds else next(filter(None, kinds), self.sections.get(row[0].line))


def named_roles(heading: str) -> list[str]:
    heading = fold(re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", heading[:LONGEST_LABEL]))
    return [role for role, (pattern, _) in ROLES.items() if re.search(pattern, heading)]


def is_value(cell: Cell) -> bool:
    """Whether a cell is no heading. `At or above` is one, though it could be a hand."""
    is_known = any(ROLES[role][1](cell.text) for role in ("dealer", "hand", "index", "bet"))
    return bool(is_known or parse_tag(cell.text)) and not cell.text.lower().startswith("at ")


def mostly(test: Callable[[str], object], texts: Iterable[str]) -> bool:
    """Whether half of the texts pass. A faulty cell is then refused by name, and does not hide its column."""
    sample = list(dict.fromkeys(text.lower() for text in texts if text))[:100]
    return bool(sample) and 2 * sum(bool(test(text)) for text in sample) >= len(sample)


def card_columns(row: list[Cell], section: str | None = None) -> list[Columns]:
    """The runs of dealer's cards in a row, each of which heads a grid. One for surrenders or rescues may be short."""
    runs: list[Columns] = [{}]
    for at, cell in enumerate(row):
        if cell.text == "12" and at - 1 in runs[-1]:
            return []  # These are totals.
        # `Double, any` is a rule, and no grid of one column.
        if (cards := parse_up_cards(cell.text)) and (row[0].text.lower() == "hand" or len(cards) < 10):
            runs[-1][at] = cards
        elif cell.text.lower() not in ("", "ev", "value") or (not cell.text and _is_whole(runs[-1])):
            runs.append({})
    ends_row = len(runs[-1]) > 1 and len(runs[-1]) + (not parse_label(row[0].text)) >= len(row)
    least = 2 if ends_row and {section, parse_heading(row[0].text)} & PARTIAL else 7
    return [run for run in runs if len(set(run.values())) >= least or _is_whole(run)]


def _is_whole(columns: Columns) -> bool:
    return len({card for cards in columns.values() for card in cards}) == 10


def identify(tables: list[Table]) -> Iterator[Table]:
    """The tables of one sheet, each with what it holds. A chart, tags or bets may lie on their side."""
    cards_above, was_turned = list[Cell](), False
    for table in tables:
        is_grid = bool(table.header and card_columns(table.header, table.sections.get(table.start.line)))
        cards_above = table.header if is_grid else cards_above
        has_moves = any(sum(bool(parse_move(cell.text)) for cell in row) > 6 for row in table.rows)
        turned = _turned(table) if table.rows else table
        # A grid of pairs has cards along both sides, so it lies as the one before it does.
        has_hands = has_moves and parse_label(turned.rows[-1][0].text)
        if has_hands and card_columns(turned.header) and (was_turned or not is_grid):
            table, was_turned, is_grid = turned, True, True
        if is_grid and table.rows:
            table.holds = _grid_holds(table)
        elif table.rows and not _tell(table) and has_moves:
            yield Table(table.header, [], {})
            table = Table(cards_above, table.rows, table.sections, holds=CHART)
        is_open = table.holds in (None, INDICES, FIGURES) and turned.rows and len(turned.header) < 30
        yield turned if is_open and _tell(turned) in (TAGS, BETS) else table


def _turned(table: Table) -> Table:
    rows = [row for row in [table.header, *table.rows] if row]
    padded = [row + [row[-1]._replace(text="")] * (max(map(len, rows)) - len(row)) for row in rows]
    header, *body = map(list, zip(*padded, strict=True))
    has_corner = len(rows) > 2 or not is_value(header[0])
    return Table(header, body, table.sections) if has_corner else Table([], [header, *body], {})


def _grid_holds(table: Table) -> str:
    texts = [cell.text for row in table.rows for cell in row[1:] if cell.text not in ABSENT]
    # Single digits may be codes that a legend defines.
    if any(map(parse_move, texts)) or not re.search(r"[-+.%]\d", " ".join(texts)):
        return CHART
    return FIGURES if re.search(r"\d[.,]\d|%", " ".join(texts)) else INDICES


def _tell(table: Table) -> str | None:
    """Set the roles of a table's columns, and what it holds."""
    columns = [table.column(at) for at in range(min(max(map(len, table.rows)), limits.MOST_COLUMNS))]
    roles = table.roles = _find_roles(table, columns)
    hands, moves = ([text for at in roles[role] for text in columns[at]] for role in ("hand", "move"))
    is_named = any("hand" in named_roles(table.heading(at)) for at in roles["hand"])
    has_situations = mostly(split_situation, hands) or (hands and roles["dealer"] and (moves or is_named))
    if table.is_list and len(columns) == 1:
        table.roles, table.holds = {"hand": [0]}, PLAYS if any(map(has_index, columns[0])) else None
    elif has_situations and len(roles["move"]) < 4:
        has_indices = roles["index"] or mostly(lambda text: names_move(text) and split_index(text)[1], moves)
        roles["move"] = roles["move"] or roles["other"] * (not has_indices)
        table.holds = PLAYS if has_indices else MOVES if roles["move"] else None
    elif kept := _tags_or_bets(table, columns):
        table.holds = TAGS if "tag" in kept else BETS
        table.roles = kept | {"idle": sorted(set(range(len(columns))).difference(*kept.values()))}
    return table.holds


def _tags_or_bets(table: Table, columns: list[list[str]]) -> dict[str, list[int]]:
    """Tags are whole or half numbers on both sides of 0, beside most cards. Of bets, those in money are taken."""
    cards = [at for at, texts in enumerate(columns) if len({c for t in texts for c in parse_tagged_cards(t)}) > 6]
    numbers = [[parse_tag(text) or 0 for text in texts] for texts in columns]
    tags = [at for at, each in enumerate(numbers) if min(each) < 0 < max(each) and sum(n % 0.5 > 0 for n in each) < 4]
    counts, bets = table.roles["index"], table.roles["bet"]
    if cards and not bets and (tags := [at for at in tags if not parse_label(table.heading(at))]):
        return {"cards": cards[:1], "tag": tags}
    if not table.header and len(columns) == 2 < len(table.rows) and re.search("[+<>≤≥]|TC", "".join(columns[0])):
        counts, bets = [0], [1] * mostly(ROLES["bet"][1], columns[1])
    money = [at for at in bets if re.search("[$€£¥]", table.heading(at) + "".join(columns[at]))]
    has_counts = any(mostly(parse_counts, columns[at]) for at in counts)
    return {"index": counts, "bet": money or bets} if bets and has_counts else {}


def _find_roles(table: Table, columns: list[list[str]]) -> dict[str, list[int]]:
    """The columns that have each role: by heading and cells, then by cells alone, and last by heading alone."""
    roles: dict[str, list[int]] = defaultdict(list)
    free: dict[int, list[str]] = {}
    for at, texts in enumerate(columns):
        fits = [role for role, (_, test) in ROLES.items() if mostly(test, texts)]
        is_long = (
            len(columns) > 3 and len(texts) > (4 if at else 1) and not re.search("(?i)count|tc", table.heading(at))
        )
        counts_rows = is_long and any(texts == [str(first + n) for n in range(len(texts))] for first in (0, 1))
        if named := ["idle"] * counts_rows + [role for role in named_roles(table.heading(at)) if role in fits]:
            roles[named[0]].append(at)
        else:
            free[at] = ["soft", "hard", "index"] if {text.lower() for text in texts} <= {*TRUE, *FALSE} else fits
    for role in ("sign", "kind", "hand", "soft", "hard", "move", "dealer", "bet", "index"):
        if not roles[role] and not (role == "move" and roles["above"]):
            fitting = {at: columns[at] for at, fits in free.items() if role in fits}
            roles[role] = _by_cells(role, fitting, columns[roles["hand"][0]] if roles["hand"] else [], table)
            free = {at: fits for at, fits in free.items() if at not in roles[role]}
    for at in free:
        wanted = [role for role in named_roles(table.heading(at)) if role in ESSENTIAL]
        roles[next((role for role in wanted if not roles[role]), "idle")].append(at)
    return roles


def _by_cells(role: str, fitting: dict[int, list[str]], hands: list[str], table: Table) -> list[int]:
    """Which of the `fitting` columns have a role that no heading gives. A number may be a total, a card or a count."""

    def marked(pattern: str | re.Pattern[str]) -> list[int]:
        return [at for at, texts in fitting.items() if re.search(pattern, " ".join(texts))]

    if role in ("soft", "hard"):  # Such a flag has one value for the totals under 12, and both for the others.
        low = [place for place, hand in enumerate(hands) if re.fullmatch(r"[4-9]|1[01]", hand)]
        both = [at for at, texts in fitting.items() if len(set(texts)) == 2 and (table.header or len(texts) > 20)]
        return [at for at in both if {fitting[at][place].lower() in TRUE for place in low} == {role == "hard"}]
    has_dealer = mostly(VERSUS.search, hands)
    return {
        "kind": marked(r"\w\w"),
        "hand": (marked(VERSUS) or marked(r"1[2-9]|20|\w,\w") or [*fitting])[:1],
        "dealer": [] if has_dealer else [*fitting][:1],
        "bet": marked("[$€£¥x×u]"),
        "index": marked(r"\d" if has_dealer or not table.header else "[-+<>≤≥]"),
    }.get(role, [*fitting])
