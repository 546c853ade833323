"""A workbook whose sheets are tables, filled row by row."""

import datetime as dt
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_rowcol_to_cell

from scenarist.exports.workbook.cells import Row, rows_xml
from scenarist.presentation.palette import BAD, GOOD

DATE, NUMBER, SCORE, SHARE = "yyyy-mm-dd", "#,##0.00", "0.00000", "0.0%"


class SheetColumn(NamedTuple):
    title: str | dt.date
    width: float = 12
    format: str = ""
    typed_in: bool = False  # for the reader to fill in


class Book(Workbook):
    suffix = ""  # of the sheets now being added, and of those that their formulas name

    def __init__(self, frame: BytesIO) -> None:
        super().__init__(frame, {"in_memory": True})
        self.tables: dict[str, Sheet] = {}  # by their files in the package
        self._looks: dict[tuple[str, bool], Any] = {}

    def look(self, heading: SheetColumn) -> Any:
        """Made once, since XlsxWriter numbers only the first of equal formats."""
        if (key := (heading.format, heading.typed_in)) not in self._looks:
            fill = {"bg_color": "#FFF8E1"} if heading.typed_in else {}
            self._looks[key] = self.add_format({"num_format": heading.format or "General", **fill})
        return self._looks[key]


@contextmanager
def open_book(path: Path) -> Iterator[Book]:
    """XlsxWriter writes the styles and headings, and each table's rows are then put in."""
    with Book(frame := BytesIO()) as book:
        yield book
    with ZipFile(frame) as parts, ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as whole:
        for name in parts.namelist():
            with TextIOWrapper(whole.open(name, "w"), "utf-8", newline="") as file:
                xml = parts.read(name).decode()
                file.writelines(book.tables[name].filled(xml) if name in book.tables else [xml])


class Sheet:
    def __init__(
        self, book: Book, name: str, headings: Sequence[SheetColumn], frozen: int = 0
    ) -> None:
        self.book, self.suffix, self.rows = book, book.suffix, list[Row]()
        self.sheet = book.add_worksheet(name + book.suffix)
        book.tables[f"xl/worksheets/sheet{len(book.worksheets())}.xml"] = self
        self.sheet.freeze_panes(1, frozen)
        self.sheet.set_row(0, 46)
        self.sheet.repeat_rows(0)
        self.sheet.set_landscape()
        self.formats = list(map(book.look, headings))
        top = {"bold": True, "bg_color": "#EAF2FA", "text_wrap": True, "valign": "top"}
        head = book.add_format({**top, "num_format": DATE})
        for column, heading in enumerate(headings):
            self.sheet.set_column(column, column, heading.width, self.formats[column])
            text = isinstance(heading.title, str)
            write = self.sheet.write_string if text else self.sheet.write_datetime
            write(0, column, heading.title, head)

    @property
    def next_row(self) -> int:
        """As a formula names it."""
        return len(self.rows) + 2

    def add(self, *cells: Any, numbers: Sequence[float] = ()) -> None:
        """A row. `numbers` follow the cells, and are all known."""
        self.rows.append((cells, numbers))

    def finish(self, verdicts: bool = False) -> None:
        whole = 0, 0, len(self.rows), len(self.formats) - 1
        self.sheet.autofilter(*whole)
        colours: Mapping[str, str] = {"Pass": GOOD, "Fail": BAD} if verdicts else {}
        for word, colour in colours.items():
            look = self.book.add_format({"font_color": colour, "bold": True})
            rule = {"type": "cell", "criteria": "==", "value": f'"{word}"', "format": look}
            self.sheet.conditional_format(*whole, rule)

    def filled(self, xml: str) -> Iterator[str]:
        """The sheet's file, from the one that has only its headings."""
        before, end, after = xml.partition("</sheetData>")
        last = xl_rowcol_to_cell(len(self.rows), len(self.formats) - 1)
        yield re.sub('<dimension ref="[^"]*"', f'<dimension ref="A1:{last}"', before, count=1)
        styles = [look.xf_index or 0 for look in self.formats]  # the plain one has no number
        yield from rows_xml(self.rows, styles, self.suffix)
        yield end + after
