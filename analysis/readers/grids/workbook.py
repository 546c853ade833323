"""The visible sheets of a workbook."""

import datetime as dt
import re
import zipfile
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

import pyarrow as pa

from scenarist.analysis.errors import InputError
from scenarist.analysis.readers import limits
from scenarist.analysis.readers.grids.grid import Blocks, CellBlock, Grid
from scenarist.analysis.readers.header import SAMPLE_ROWS, Header, Rows
from scenarist.analysis.readers.members import Member

_DESCRIPTION_SHEET = re.compile(r"description|read ?me|^notes?$|^about|metadata", re.IGNORECASE)


def sheet_grids(member: Member) -> list[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    _refuse_huge_workbook(member)
    try:
        with member.path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = {
            name: [
                list(map(_cell_text, row))
                for row in book.get_sheet_by_name(name, load_merged_cells=False).to_python()
            ]
            for name in shown
        }
    except CalamineError as error:
        raise InputError("files.bad_workbook", member.name, cause=str(error)) from None
    about = [name for name in sheets if _DESCRIPTION_SHEET.search(name)]
    about = about if len(about) < len(sheets) else []
    description = [row for name in about for row in sheets[name][:SAMPLE_ROWS]]
    shown = [name for name in sheets if name not in about]
    return [rows_grid(sheets[n], sheet=n, sheets=shown, description=description) for n in shown]


def rows_grid(rows: Rows, **about: Any) -> Grid:
    def blocks(header: Header, columns: Sequence[str]) -> Blocks:
        yield 1, partial(_block, rows[header.first_data_row :], header.names, columns)

    return Grid(rows[:SAMPLE_ROWS], blocks, **about)


def _block(rows: Rows, names: Sequence[str], columns: Sequence[str]) -> CellBlock:
    kept, unread = [], []
    for row in rows:
        if "".join(row[len(names) :]).strip():
            unread.append(",".join(row))
        else:
            kept.append(row)
    places = {name: at for at, name in enumerate(names)}
    cells = {n: pa.array([row[places[n]] or None for row in kept], pa.string()) for n in columns}
    return CellBlock(pa.table(cells), unread)


def _refuse_huge_workbook(member: Member) -> None:
    if not zipfile.is_zipfile(member.path):
        return
    with zipfile.ZipFile(member.path) as book:
        too_large = sum(entry.file_size for entry in book.infolist()) > limits.WORKBOOK_BYTES
        for name in book.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                with book.open(name) as sheet:
                    corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', sheet.read(4096))
                if corner:
                    width = sum((c - 64) * 26**at for at, c in enumerate(corner[1][::-1]))
                    too_large |= width * int(corner[2]) > limits.WORKBOOK_CELLS
    if too_large:
        cells, gigabytes = limits.WORKBOOK_CELLS, limits.WORKBOOK_BYTES // limits.GB
        raise InputError("files.large_workbook", member.name, cells=cells, gigabytes=gigabytes)


@lru_cache(maxsize=1 << 16, typed=True)  # an export's values and times repeat
def _cell_text(value: Any) -> str:
    if type(value) is str:
        return value
    if type(value) is float:
        return f"{value:.15g}"
    if isinstance(value, dt.datetime) and value.microsecond:
        # A spreadsheet holds times as fractions of a day, so 07:15 can come back as 07:14:59.999.
        value = (value + dt.timedelta(milliseconds=500)).replace(microsecond=0)
    if isinstance(value, dt.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02d}:{seconds:02d}"
    return str(value)
