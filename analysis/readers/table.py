"""One table of an input file: its cells, the roles of its columns, and what was made of it."""

import re
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import TypeVar, cast

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport, Role
from scenarist.analysis.progress import Progress, portion, silent
from scenarist.analysis.readers import limits
from scenarist.analysis.readers.dates import (
    DateOrder,
    ParsedStamps,
    Stamps,
    parse_clock,
    parse_stamps,
    plain_iso,
)
from scenarist.analysis.readers.grids.grid import Block, Grid, fixed_width
from scenarist.analysis.readers.header import Header, find_header
from scenarist.analysis.readers.members import Member
from scenarist.analysis.readers.numbers import DecimalMark, as_typed, decimal_mark, parse_numbers
from scenarist.analysis.readers.questions import FileReading
from scenarist.analysis.readers.roles import Layout, column_named, match_roles
from scenarist.analysis.readers.streaming import streamed
from scenarist.analysis.settings import ReadingSettings
from scenarist.presentation.wording import counted, listed

T = TypeVar("T")

PREVIEW_ROWS = 8
_ORDERS = {"month-first": "Month first (03/31)", "day-first": "Day first (31/03)"}
_MARKS = {"point": "A point (1,234.5)", "comma": "A comma (1.234,5)"}
_FOOTER = re.compile(r"((grand )?totals?|sum):?|```", re.IGNORECASE)


class Table(FileReading):
    def __init__(
        self,
        member: Member,
        grid: Grid,
        name: str,
        reading: ReadingSettings,
        progress: Progress = silent,
    ) -> None:
        super().__init__(reading, name, member.source)
        self.member, self.grid, self.progress = member, grid, progress
        self.header = find_header(grid.head, 1) if grid.has_names else self._header()
        self.columns = self.header.names
        self.format = ""
        self.layout: Layout | None = None
        self.contents: dict[str, str] = {}
        self.roles: dict[str, str] = {}
        self.rows = 0
        # What could not be read: a column's name, or "" for whole rows, to a count and an example.
        self.unread: dict[str, tuple[int, str]] = {}
        self.cut_short = False
        self._date_order: DateOrder | None = None
        self._lock = threading.RLock()

    @cached_property
    def head(self) -> list[tuple[str, ...]]:
        """The first rows of data, as typed."""
        rows, width = self.grid.head[self.header.first_data_row :], len(self.columns)
        padded = [[*map(str.strip, row), *[""] * width][:width] for row in rows]
        return [tuple(row) for row in padded if any(row)]

    def sample(self, column: str) -> list[str]:
        """A column's first cells that are not blank."""
        at = self.columns.index(column)
        return [row[at] for row in self.head if row[at]]

    def rename(self, names: Sequence[str], widths: Sequence[int] = ()) -> None:
        """Name the columns of a file that has no header. `widths` cuts up fixed-width lines."""
        self.columns = (*names, *self.columns[len(names) :])[: len(widths or self.columns)]
        if widths:
            self.grid = fixed_width(self.grid, self.header, self.columns, widths)
        self.header = replace(self.header, names=self.columns)
        vars(self).pop("head", None)

    def match(self, layouts: Sequence[Layout], known: Mapping[str, str] | None = None) -> Layout:
        """Take the layout that fits best. `known` has roles that the caller has already found."""
        self.contents = self.contents or {layout.key: layout.label for layout in layouts}
        chosen = self.chosen_content
        fits = [
            (layout, self.roles_in(layout, known))
            for layout in [layout for layout in layouts if layout.key == chosen] or layouts
        ]

        def lacking(layout: Layout, roles: Mapping[str, str]) -> list[str]:
            return [c.key for c in layout.columns if c.required and c.key not in roles]

        self.layout, self.roles = max(fits, key=lambda fit: (not lacking(*fit), len(fit[1])))
        self.format = self.format or self.layout.label
        for role, name in self.own.columns.items():
            if name and not column_named(name, self.columns):
                raise self.lacks(f"column called {name!r}", role)
        if missing := lacking(self.layout, self.roles):
            labels = [c.label.lower() for c in self.layout.columns if c.key in missing]
            raise self.lacks(f"column for {listed(labels)}", missing[0])
        return self.layout

    def roles_in(self, layout: Layout, known: Mapping[str, str] | None = None) -> dict[str, str]:
        said = self.chosen_columns
        found = {role: name and column_named(name, self.columns) for role, name in said.items()}
        keys = {column.key for column in layout.columns}
        given = {role: name for role, name in found.items() if name is not None and role in keys}
        rest = {
            r: name for r, name in (known or {}).items() if not name or name not in given.values()
        }
        return match_roles(layout.columns, self.columns, {**rest, **given})

    def lacks(self, what: str, role: str) -> InputError:
        """The error for a column that was not found."""
        has = f"Its columns are {listed(self.columns, 12)}"
        if self.header.row is None:
            has = f"It has no row of column names, so they are {listed(self.columns, 3)}"
        return InputError(
            f"{self.name} has no {what}. {has}. Choose the column on the Data step or with "
            f"--column {role}=NAME, or remove the file."
        )

    def typed(self) -> pd.DataFrame:
        """A column for each matched role. Times are as written; a clock is in minutes."""
        read: dict[str, Callable[[str], object]] = {
            "text": lambda name: self.text[name],
            "number": self.numbers,
            "time": lambda name: self.times(name).written,
            "clock": self.clock_minutes,
        }
        wanted = [c for c in self.layout.columns if c.key in self.roles] if self.layout else []
        return pd.DataFrame({c.key: read[c.type](self.roles[c.key]) for c in wanted})

    @cached_property
    def text(self) -> pd.DataFrame:
        cells = self._whole.to_pandas()
        if "" in self.unread:
            raise InputError(
                f"{self.name} has {counted(self.unread[''][0], 'row')} with more cells than its "
                f"{len(self.columns)} columns, such as {self.unread[''][1]!r:.100}. Put quotes "
                "around cells that hold the separator."
            )
        return cells

    @cached_property
    def _whole(self) -> pa.Table:
        return self.cells(self.columns)

    def cells(self, columns: Sequence[str], whole_rows: bool = False) -> pa.Table:
        """These columns in memory, without empty rows, repeated headers or a footer."""
        if self.member.path.stat().st_size > limits.WHOLE_TABLE_BYTES:
            raise InputError(
                f"{self.name} is over {limits.WHOLE_TABLE_BYTES // limits.GB} GB, the most for "
                "this kind of table. Keep the rows and columns that you need."
            )
        blocks = list(self.map_blocks(_tidied, columns, whole_rows))
        cells = pa.concat_tables(blocks) if blocks else pa.table({})
        whole = len(set(columns)) == len(self.columns)
        while whole and len(cells) > 1 and _is_footer(list(cells[-1:].to_pylist()[0].values())):
            first = next(filter(None, cells[-1:].to_pylist()[0].values()))
            self.note(f"The closing row {first!r:.60} was skipped.")
            cells = cells[:-1]
        if not len(cells):
            raise self.no_rows()
        self.rows = len(cells)
        return cells.combine_chunks()

    @contextmanager
    def stage(self, start: float, end: float) -> Iterator[None]:
        """Let a pass over the file fill only this part of the progress bar."""
        whole, self.progress = self.progress, portion(self.progress, start, end)
        try:
            yield
        finally:
            self.progress = whole

    def no_rows(self) -> InputError:
        return InputError(f"{self.name} has no rows of data. Export it again, or remove it.")

    def map_blocks(
        self, function: Callable[[pa.Table], T], columns: Sequence[str], whole_rows: bool = False
    ) -> Iterator[T]:
        """`function` of each block of these columns, in order, worked out on several threads.

        With `whole_rows`, a last row that the end of the file cuts short is left out.
        """

        def work(piece: tuple[float, Callable[[], Block]]) -> tuple[float, Block, T]:
            done, parse = piece
            block = parse()
            cells = block.cells[:-1] if block.cut_short & whole_rows else block.cells
            return done, block, function(cells)

        self.rows = 0
        self.unread.pop("", None)
        pieces = self.grid.blocks(self.header, list(dict.fromkeys(columns)))
        for done, block, result in streamed(work, pieces):
            self.rows += len(block.cells)
            self.cut_short |= block.cut_short
            self.count_unread("", [(row, 1) for row in block.unread])
            self.progress(done, f"Reading {self.name}")
            yield result

    def is_numeric(self, column: str) -> bool:
        values, failed = parse_numbers(self._whole[column], True, lambda cell: ".")
        return not failed and not np.isnan(values).all()

    def numbers(self, column: str, block: pa.Table | None = None) -> np.ndarray:
        plain = self._decimal_mark == "." or (not self._decimal_mark and self.grid.separator != ";")
        values, failed = parse_numbers(self._column(column, block), plain, self._settle_mark)
        self.count_unread(column, failed, again=block is None)
        return values

    def times(self, column: str, block: pa.Table | None = None) -> Stamps:
        cells = self._column(column, block)
        if pa.types.is_string(cells.type) and (stamps := plain_iso(cells)):
            return stamps
        parsed = parse_stamps(cells)
        order = self._settle_order(column, parsed) if parsed.depends_on_order() else "day-first"
        stamps, failed = parsed.read(order)
        self.count_unread(column, failed, again=block is None)
        return stamps

    def clock(self, column: str, block: pa.Table | None = None) -> Stamps:
        stamps, failed = parse_clock(self._column(column, block))
        self.count_unread(column, failed, again=block is None)
        return stamps

    def clock_minutes(self, column: str) -> np.ndarray:
        return self.clock(column).seconds / 60

    def count_unread(
        self, column: str, texts: Sequence[tuple[str, int]], again: bool = False
    ) -> None:
        texts = [(text, count) for text, count in texts if text != column]  # a repeated header
        with self._lock:
            if texts:
                count, example = self.unread.get(column, (0, texts[0][0]))
                self.unread[column] = (0 if again else count) + sum(n for _, n in texts), example

    def report(self, problem: str | None = None) -> FileReport:
        notes = [
            f"{counted(count, 'cell' if column else 'row')}{column and f' of {column}'} could "
            f"not be read, such as {example!r:.80}."
            for column, (count, example) in self.unread.items()
        ]
        if self.cut_short:
            notes.append("The file stops in the middle of a row, so it may be cut short.")
        columns = self.layout.columns if self.layout else ()
        return FileReport(
            name=self.name,
            source=self.member.source,
            format=self.format,
            content=self.layout.key if self.layout else None,
            contents=self.contents,
            rows=self.rows,
            columns=self.columns,
            preview=tuple(tuple(cell[:80] for cell in row) for row in self.head[:PREVIEW_ROWS]),
            roles=tuple(Role(c.key, c.label, self.roles.get(c.key), c.required) for c in columns),
            questions=tuple(self.asked.values()),
            notes=(*self.notes, *notes),
            problem=problem,
        )

    def _column(self, column: str, block: pa.Table | None) -> pa.ChunkedArray:
        return (self._whole if block is None else block)[column]

    def _header(self) -> Header:
        found = find_header(self.grid.head)
        if found.row == 0 and not self.given("header_row"):
            return found
        text = "Row of column names (0 for none)"
        answer = self.ask("header_row", text, {}, str(0 if found.row is None else found.row + 1))
        if not answer.isdecimal():
            raise InputError(f"{self.name}: header_row is a row's number, not {answer!r:.40}.")
        stated = self.given("header_row")
        return find_header(self.grid.head, int(answer)) if stated else found

    @cached_property
    def _decimal_mark(self) -> DecimalMark | None:
        if self.given("decimal_mark"):
            return self._ask_mark("")
        return decimal_mark(cell for row in self.head[:40] for cell in row)

    def _settle_mark(self, cell: str) -> DecimalMark:
        if self._decimal_mark:
            return self._decimal_mark
        if self.grid.separator in (",", "") or ("." in cell and self.grid.separator != ";"):
            return "."
        return self._ask_mark(f"{cell} could be a fraction or a number over a thousand.")

    def _ask_mark(self, why: str) -> DecimalMark:
        answer = self.ask("decimal_mark", "Which is the decimal mark?", _MARKS, why=why)
        return "." if answer == "point" else ","

    def _settle_order(self, column: str, parsed: ParsedStamps) -> DateOrder:
        with self._lock:
            shown = self._order_shown(parsed)
            if self._date_order is None:
                shown = shown or self._order_shown_in([column])
                why = f"{parsed.either()!r} could have its day or its month first."
                text = "Which comes first in the dates?"
                others = [name for name in self._dated() if name != column]
                default = shown or self._order_shown_in(others) or self._usual_order(parsed)
                answer = self.ask("date_order", text, _ORDERS, default, stated=bool(shown), why=why)
                self._date_order = cast(DateOrder, answer)
            return self._date_order

    def _usual_order(self, parsed: ParsedStamps) -> str | None:
        """The format's order, unless it turns a run of days into the same day of many months."""
        usual = self.stated.get("usual_date_order")
        return usual if usual and usual == min((usual, *_ORDERS), key=parsed.spread) else None

    def _order_shown(self, parsed: ParsedStamps) -> DateOrder | None:
        day, month = parsed.only("day-first"), parsed.only("month-first")
        if min(len(day), len(month)) > 0.05 * max(len(day), len(month)):
            raise InputError(
                f"{self.name} mixes dates with the day first ({day[0]!r}) and the month first "
                f"({month[0]!r}). Write them all one way, best as 2024-03-31."
            )
        if not day and not month:
            return None
        return "day-first" if len(day) > len(month) else "month-first"

    def _dated(self) -> list[str]:
        date = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d\d")
        return [name for name in self.columns if any(map(date.match, self.sample(name)[:3]))]

    def _order_shown_in(self, columns: Sequence[str]) -> DateOrder | None:
        """Look through the whole file."""
        columns = [name for name in columns if name in self.columns]
        for _, parse in self.grid.blocks(self.header, columns) if columns else ():
            for cells in parse().cells.columns:
                if shown := self._order_shown(parse_stamps(cells)):
                    return shown
        return None


def _tidied(block: pa.Table) -> pa.Table:
    columns = [pc.if_else(pc.equal(text, ""), None, text) for text in map(as_typed, block.columns)]
    filled, is_header = np.zeros(len(block), bool), np.ones(len(block), bool)
    for name, cells in zip(block.column_names, columns, strict=True):
        filled |= cells.is_valid().to_numpy()
        if is_header.any() and not name.startswith("Column "):
            is_header &= pc.equal(cells, name).fill_null(False).to_numpy()
    named = not all(name.startswith("Column ") for name in block.column_names)
    return pa.table(columns, names=block.column_names).filter(filled & ~(is_header & named))


def _is_footer(row: Sequence[str | None]) -> bool:
    cells = [cell for cell in row if cell]
    remark = len(cells) == 1 and len(row) > 2 and (cells[0].count(" ") > 1 or ":" in cells[0])
    return (remark and not cells[0][0].isdigit()) or bool(_FOOTER.fullmatch(cells[0]))
