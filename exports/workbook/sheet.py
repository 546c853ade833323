"""A worksheet written row by row. Only a Formula is ever a formula: text stays text."""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scenarist.presentation.palette import BAD, GOOD
from xlsxwriter import Workbook

DATE, NUMBER, SCORE, SHARE = "yyyy-mm-dd", "#,##0.00", "0.00000", "0.0%"


class Formula(NamedTuple):
    text: str
    value: Any  # what it gives, for readers that do not calculate


class SheetColumn(NamedTuple):
    title: str | dt.date
    width: float = 12
    format: str = ""
    typed_in: bool = False  # for the reader to fill in


class Book(Workbook):
    suffix = ""  # of the sheets now being added, and of those that their formulas name


class Sheet:
    def __init__(
        self, book: Book, name: str, headings: Sequence[SheetColumn], frozen: int = 0
    ) -> None:
        self.name, self.book, self.rows = name, book, 1
        self.sheet = book.add_worksheet(name + book.suffix)
        self.sheet.freeze_panes(1, frozen)
        self.sheet.set_row(0, 46)
        self.sheet.repeat_rows(0)
        self.sheet.set_landscape()
        looks: dict[tuple[str, bool], Any] = {}
        top = {"bold": True, "bg_color": "#EAF2FA", "text_wrap": True, "valign": "top"}
        head = book.add_format({**top, "num_format": DATE})
        for column, heading in enumerate(headings):
            if (key := (heading.format, heading.typed_in)) not in looks:
                fill = {"bg_color": "#FFF8E1"} if heading.typed_in else {}
                looks[key] = book.add_format({"num_format": heading.format or "General", **fill})
            self.sheet.set_column(column, column, heading.width, looks[key])
            self._write(0, column, heading.title, head)
        self.formats = [looks[heading.format, heading.typed_in] for heading in headings]

    @property
    def next_row(self) -> int:
        """As a formula names it."""
        return self.rows + 1

    def add(self, *cells: Any, numbers: Sequence[float] = ()) -> None:
        """A row. `numbers` follow the cells, and are all known."""
        for column, cell in enumerate(cells):
            self._write(self.rows, column, cell, self.formats[column])
        for column, number in enumerate(numbers, len(cells)):
            self.sheet.write_number(self.rows, column, number)
        self.rows += 1

    def finish(self, verdicts: bool = False) -> None:
        whole = 0, 0, self.rows - 1, len(self.formats) - 1
        self.sheet.autofilter(*whole)
        colours: Mapping[str, str] = {"Pass": GOOD, "Fail": BAD} if verdicts else {}
        for word, colour in colours.items():
            look = self.book.add_format({"font_color": colour, "bold": True})
            rule = {"type": "cell", "criteria": "==", "value": f'"{word}"', "format": look}
            self.sheet.conditional_format(*whole, rule)

    def _write(self, row: int, column: int, cell: Any, look: Any) -> None:
        if isinstance(cell, Formula):
            text = cell.text.replace("!", f"{self.book.suffix}!")
            self.sheet.write_formula(row, column, text, look, _cached(cell.value))
        elif isinstance(cell, str):
            self.sheet.write_string(row, column, cell, look)
        elif isinstance(cell, dt.date):
            self.sheet.write_datetime(row, column, cell, look)
        elif cell is not None and not np.isnan(cell):
            self.sheet.write_number(row, column, cell, look)


def _cached(value: Any) -> str | float:
    if isinstance(value, dt.date):
        return value.toordinal() - dt.date(1899, 12, 30).toordinal()
    return value if isinstance(value, str) else "" if np.isnan(value) else float(value)
