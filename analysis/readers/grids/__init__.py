"""Text files, workbooks and Parquet files as grids of cells."""

from scenarist.analysis.errors import InputError
from scenarist.analysis.readers import limits
from scenarist.analysis.readers.grids.grid import Grid
from scenarist.analysis.readers.grids.parquet import parquet_grid
from scenarist.analysis.readers.grids.text import text_grid
from scenarist.analysis.readers.grids.workbook import sheet_grids
from scenarist.analysis.readers.members import Member, packing


def open_grids(member: Member) -> list[Grid]:
    """A grid for each table in the file."""
    kind = packing(member.path)
    if kind == "workbook":
        grids = sheet_grids(member)
    else:
        grids = [parquet_grid(member) if kind == "parquet" else text_grid(member)]
    grids = [grid for grid in grids if any(cell.strip() for row in grid.head for cell in row)]
    if not grids:
        raise InputError(f"{member.name} is empty. Export it again, or remove it.")
    if any(len(row) > limits.COLUMNS for grid in grids for row in grid.head):
        raise InputError(
            f"{member.name} has more than {limits.COLUMNS:,} columns. Keep those that you need."
        )
    return grids
