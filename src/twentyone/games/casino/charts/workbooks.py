"""Reading an .xlsx workbook, with each limit checked before the work that it bounds."""

import datetime
import io
import re
import warnings
import zipfile
from collections import Counter
from contextlib import suppress
from typing import Any
from xml.parsers import expat

from openpyxl.reader.excel import ExcelReader
from openpyxl.worksheet.cell_range import CellRange

from twentyone.core.errors import InputError
from twentyone.games.casino.charts import limits
from twentyone.games.casino.charts.sheets import SAVE_AGAIN, Cell, Sheet, clean
from twentyone.games.casino.vocabulary.hands import parse_label, undated
from twentyone.games.casino.vocabulary.moves import parse_move
from twentyone.games.casino.vocabulary.spelling import normalize

# The XML elements that hold rows, cells and their text. openpyxl builds a far costlier object for any other.
_CELL_ELEMENTS = frozenset(("row", "c", "v", "f", "is", "si", "t"))


def read_workbook(data: bytes) -> tuple[list[Sheet], str]:
    """The visible sheets, and the kind of file in words."""
    seen, sheets = Counter[str](), list[Sheet]()
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of each style and extension that it drops.
            reader = _LimitedReader(_unpacked(data), read_only=True, data_only=True, keep_links=False)
            _check_xml(reader.archive)
            reader.read()
            for page in (page for page in reader.wb.worksheets if page.sheet_state == "visible"):
                sheets.append(Sheet(page.title, _page_rows(page, reader.archive.read(reader.paths[page.title]), seen)))
    except Exception as error:  # A damaged workbook fails in any of zipfile, zlib, the XML parser and openpyxl.
        ours = [each for each in (error, error.__cause__) if isinstance(each, InputError)]  # openpyxl wraps ours.
        raise ours[0] if ours else InputError(f"it is damaged, or not an .xlsx workbook; {SAVE_AGAIN}") from None
    return sheets, "an Excel workbook" + ", without its hidden sheets" * (len(sheets) < len(reader.wb.worksheets))


def _page_rows(page: Any, source: bytes, seen: Counter[str]) -> list[list[Cell]]:
    """`seen` counts cells and characters over the whole workbook."""
    page.reset_dimensions()
    texts: dict[int, dict[int, str]] = {}
    for line, values in enumerate(page.iter_rows(values_only=True), 1):
        seen["cells"] += len(values) + 1
        limits.check(seen["cells"], limits.MOST_BLANK_CELLS, "cells, empty ones included")
        seen["characters"] += sum(len(value) for value in values if isinstance(value, str))
        limits.check(seen["characters"], limits.MOST_CHARACTERS, "characters")
        if row := {column: text for column, v in enumerate(values, 1) if v is not None and (text := _cell_text(v))}:
            texts[line] = row
            seen.update(rows=1, width=max(row))
            limits.check(seen["rows"], limits.MOST_ROWS, "rows")
            limits.check(seen["width"], limits.MOST_CELLS, "cells")
    _spread_merged_moves(texts, source, seen)
    return [
        [Cell(row.get(column, ""), line, column, page.title) for column in range(1, max(row) + 1)]
        for line, row in texts.items()
    ]


def _spread_merged_moves(texts: dict[int, dict[int, str]], source: bytes, seen: Counter[str]) -> None:
    """A move in merged cells holds in each of them. openpyxl's streaming reader does not tell of merges."""
    for reference in re.findall(rb'mergeCell ref="([A-Z\d:]+)"', source):
        area = CellRange(reference.decode())
        text = texts.get(area.min_row, {}).get(area.min_col, "")
        # A heading or a legend may span the columns too, but only a move has a hand to its left.
        if parse_move(text) and any(parse_label(t) for c, t in texts[area.min_row].items() if c < area.min_col):
            seen["merged"] += area.size["rows"] * area.max_col
            limits.check(seen["merged"], limits.MOST_CELLS, "cells")
            for line, column in area.cells:
                texts.get(line, {})[column] = text


def _cell_text(value: object) -> str:
    if isinstance(value, datetime.date):
        # A spreadsheet takes `5-8` for a date. Where days come first, `12-16` is December 2016.
        is_year = value.day == 1 and 2012 <= value.year <= 2021
        return undated(value.month, value.year % 100 if is_year else value.day)
    return clean(normalize(str(value)))


class _LimitedReader(ExcelReader):
    def read_worksheets(self) -> None:
        paths = [(page.name, part.target) for page, part in self.parser.find_sheets() if "chartsheet" not in part.Type]
        limits.check(len(paths), limits.MOST_SHEETS, "sheets")
        self.paths = dict(paths)
        if len(set(self.paths.values())) < len(paths):
            raise zipfile.BadZipFile("several sheets share one name or one part")
        super().read_worksheets()

    def read_chartsheet(self, sheet: Any, rel: Any) -> None:
        """A sheet that is one graph has no cells, so it is skipped."""


def _unpacked(data: bytes) -> io.BytesIO:
    """The same archive with no compression, so that every size in it is true."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(plain, "w") as target:
        parts = source.infolist()
        limits.check(len(parts), limits.MOST_PARTS, "files inside a workbook")
        limits.check(sum(p.file_size for p in parts) // 1024, limits.MOST_UNPACKED_BYTES // 1024, "KiB when unpacked")
        if sum(part.compress_size for part in parts) > len(data):
            raise zipfile.BadZipFile("parts overlap")
        for part in parts:
            # zipfile stops at a given size only for these two methods, which are all that .xlsx allows.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("unknown compression")
            # Asking for one byte more than the stated size shows whether it is understated.
            part.file_size += 1
            with source.open(part) as file:
                content = file.read(part.file_size)
            if len(content) == part.file_size:
                raise zipfile.BadZipFile("a part is larger than it says")
            target.writestr(part.filename, content)
    return plain


def _check_xml(archive: zipfile.ZipFile) -> None:
    seen = Counter[str]()

    def count(name: str, _: object) -> None:
        seen["all"] += 1
        seen["other"] += name.rpartition(":")[2] not in _CELL_ELEMENTS
        limits.check(seen["all"], limits.MOST_XML_ELEMENTS, "XML elements")
        limits.check(seen["other"], limits.MOST_OTHER_XML_ELEMENTS, "XML elements for styles and the like")

    def refuse_entity(*_: object) -> None:
        raise zipfile.BadZipFile("XML entities can expand a hundredfold, and .xlsx allows none")

    for part in archive.infolist():
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EntityDeclHandler = count, refuse_entity
        with suppress(expat.ExpatError):  # A picture, or damage that openpyxl reports if it needs the part.
            parser.Parse(archive.read(part), True)
