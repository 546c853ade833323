"""Text files, workbooks, Parquet and JSON files as grids of cells."""

from scenarist.analysis.errors import InputError
from scenarist.analysis.readers import limits
from scenarist.analysis.readers.grids.encoding import encoding_of
from scenarist.analysis.readers.grids.grid import Grid
from scenarist.analysis.readers.grids.json_records import is_json, json_grid
from scenarist.analysis.readers.grids.parquet import parquet_grid
from scenarist.analysis.readers.grids.text import text_grid
from scenarist.analysis.readers.grids.workbook import sheet_grids
from scenarist.analysis.readers.members import Member, packing


def open_grids(member: Member, encoding: str | None = None) -> list[Grid]:
    """A grid for each table in the file. `encoding` is the analyst's word for a text file's."""
    match packing(member.path):
        case "workbook":
            grids = sheet_grids(member)
        case "parquet":
            grids = [parquet_grid(member)]
        case _ if is_json(member):
            grids = [json_grid(member)]
        case _:
            grids = [text_grid(member, encoding_of(member.path, member.name, encoding))]
    grids = [grid for grid in grids if any(cell.strip() for row in grid.head for cell in row)]
    if not grids:
        raise InputError("files.empty", member.name)
    if any(len(row) > limits.COLUMNS for grid in grids for row in grid.head):
        raise InputError("files.wide", member.name, most=limits.COLUMNS)
    return grids
