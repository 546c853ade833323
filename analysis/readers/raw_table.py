"""One table of an input file as text: its header and its cells, whole or a block at a time."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress, portion, silent
from scenarist.analysis.readers import limits
from scenarist.analysis.readers.grids.encoding import ask_encoding
from scenarist.analysis.readers.grids.grid import CellBlock, Grid, fixed_width
from scenarist.analysis.readers.header import Header, find_header
from scenarist.analysis.readers.members import Member
from scenarist.analysis.readers.numbers import as_typed
from scenarist.analysis.readers.questions import FileReading, same_headers
from scenarist.analysis.settings import ReadingSettings
from scenarist.analysis.threads import streamed

T = TypeVar("T")

_FOOTER = re.compile(r"((grand )?totals?|sum):?|```", re.IGNORECASE)


class RawTable(FileReading):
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
        ask_encoding(self, grid.encoding)
        self._adopt_mapping()
        self.header = find_header(grid.head, 1) if grid.has_names else self._header()
        self.columns = self.header.names
        self.rows = 0
        # What could not be read: a column's name, or "" for whole rows, to a count and an example.
        self.unread: dict[str, tuple[int, str]] = {}
        self.cut_short = False
        self._lock = threading.RLock()

    @cached_property
    def head(self) -> list[tuple[str, ...]]:
        """The first rows of data, as typed."""
        rows, width = self.grid.head[self.header.first_data_row :], len(self.columns)
        padded = [[*map(str.strip, row), *[""] * width][:width] for row in rows]
        head = [tuple(row) for row in padded if any(row)]
        while len(head) > 1 and width > 2 and not any(head[-1][1:]) and " " in head[-1][0]:  # notes
            head.pop()
        return head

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

    @cached_property
    def text(self) -> pd.DataFrame:
        cells = self.whole.to_pandas()
        if "" in self.unread:
            n, example = self.unread[""]
            width = len(self.columns)
            raise InputError("columns.long_rows", self.name, n=n, width=width, example=example)
        return cells

    @cached_property
    def whole(self) -> pa.Table:
        return self.cells(self.columns)

    def cells(self, columns: Sequence[str], whole_rows: bool = False) -> pa.Table:
        """These columns in memory, without empty rows, repeated headers or a footer."""
        if self.member.path.stat().st_size > limits.WHOLE_TABLE_BYTES:
            most = limits.WHOLE_TABLE_BYTES // limits.GB
            raise InputError("columns.too_large", self.name, gigabytes=most)
        blocks = list(self.map_blocks(_tidied, columns, whole_rows))
        cells = pa.concat_tables(blocks) if blocks else pa.table({})
        whole = len(set(columns)) == len(self.columns)
        while whole and len(cells) > 1 and _is_footer(list(cells[-1:].to_pylist()[0].values())):
            first = next(filter(None, cells[-1:].to_pylist()[0].values()))
            self.note(note("columns.closing_row", text=first))
            cells = cells[:-1]
        if not len(cells):
            raise self.no_rows()
        self.rows = len(cells)
        return cells.combine_chunks()

    def kept_rows(self) -> np.ndarray:
        """For each row under the header, as a spreadsheet shows them: whether `text` has it."""
        blocks = (self.grid.every_line or self.grid.blocks)(self.header, self.columns)
        kept = np.concatenate([_is_data(_as_text(parse().cells)) for _, parse in blocks])
        return kept & (kept.cumsum() <= len(self.text))  # not a footer

    @contextmanager
    def stage(self, start: float, end: float) -> Iterator[None]:
        """Let a pass over the file fill only this part of the progress bar."""
        whole, self.progress = self.progress, portion(self.progress, start, end)
        try:
            yield
        finally:
            self.progress = whole

    def no_rows(self) -> InputError:
        return InputError("columns.no_rows", self.name)

    def map_blocks(
        self, function: Callable[[pa.Table], T], columns: Sequence[str], whole_rows: bool = False
    ) -> Iterator[T]:
        """`function` of each block of these columns, in order, worked out on several threads.

        With `whole_rows`, a last row that the end of the file cuts short is left out.
        """

        def work(piece: tuple[float, Callable[[], CellBlock]]) -> tuple[float, CellBlock, T]:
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
            self.progress(done, note("progress.reading", self.name))
            yield result

    def count_unread(
        self, column: str, texts: Sequence[tuple[str, int]], again: bool = False
    ) -> None:
        texts = [(text, count) for text, count in texts if text != column]  # a repeated header
        with self._lock:
            if texts:
                count, example = self.unread.get(column, (0, texts[0][0]))
                self.unread[column] = (0 if again else count) + sum(n for _, n in texts), example

    def _adopt_mapping(self) -> None:
        """The latest mapping that was made for this table's columns, if any was."""
        for key, said in reversed(self.reading.files.items()):
            row = said.answers.get("header_row", "1" if self.grid.has_names else "")
            if said.headers:
                header = find_header(self.grid.head, int(row) if row.isdecimal() else None)
                if same_headers(said.headers, header.names):
                    if header.row is None and not self.own.columns:
                        self.guess("headers", key, note("columns.by_count", mapping=key))
                    return self.adopt(key)

    def _header(self) -> Header:
        found = find_header(self.grid.head)
        if found.row == 0 and not self.given("header_row"):
            return found
        text = note("columns.header_row")
        answer = self.ask("header_row", text, (), str(0 if found.row is None else found.row + 1))
        if not answer.isdecimal():
            raise InputError("columns.not_a_row", self.name, answer=answer)
        stated = self.given("header_row")
        return find_header(self.grid.head, int(answer)) if stated else found


def _tidied(block: pa.Table) -> pa.Table:
    text = _as_text(block)
    return text.filter(_is_data(text))


def _as_text(block: pa.Table) -> pa.Table:
    columns = [pc.if_else(pc.equal(text, ""), None, text) for text in map(as_typed, block.columns)]
    return pa.table(columns, names=block.column_names)


def _is_data(block: pa.Table) -> np.ndarray:
    filled, is_header = np.zeros(len(block), bool), np.ones(len(block), bool)
    for name, cells in zip(block.column_names, block.columns, strict=True):
        filled |= cells.is_valid().to_numpy()
        if is_header.any() and not name.startswith("Column "):
            is_header &= pc.equal(cells, name).fill_null(False).to_numpy()
    named = not all(name.startswith("Column ") for name in block.column_names)
    return filled & ~(is_header & named)


def _is_footer(row: Sequence[str | None]) -> bool:
    cells = [cell for cell in row if cell]
    remark = len(cells) == 1 and len(row) > 2 and (cells[0].count(" ") > 1 or ":" in cells[0])
    return (remark and not cells[0][0].isdigit()) or bool(_FOOTER.fullmatch(cells[0]))
