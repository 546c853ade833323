"""The plain columns of a Parquet file."""

from collections.abc import Iterator, Sequence
from functools import partial

import pyarrow as pa
from scenarist.analysis.errors import InputError
from scenarist.analysis.readers.grids.grid import Block, Blocks, Grid
from scenarist.analysis.readers.header import SAMPLE_ROWS, Header
from scenarist.analysis.readers.members import Member


def parquet_grid(member: Member) -> Grid:
    from pyarrow import parquet

    def batches(rows: int, columns: Sequence[str] | None) -> Iterator[tuple[float, pa.Table]]:
        try:
            with parquet.ParquetFile(member.path) as file:
                done = 0
                for batch in file.iter_batches(rows, columns=columns):
                    done += len(batch)
                    yield done / file.metadata.num_rows, pa.Table.from_batches([batch])
        except (pa.ArrowException, OSError):
            raise InputError(f"{member.name} is cut short or damaged. Export it again.") from None

    first = next(batches(SAMPLE_ROWS, None), (0, pa.table({})))[1]
    stored = [
        column.name
        for column in first.schema
        if _is_cells(first[column.name]) and not column.name.startswith("__index_level")
    ]
    cells = [first[name].cast(pa.string()).fill_null("").to_pylist() for name in stored]

    def blocks(header: Header, columns: Sequence[str]) -> Blocks:
        wanted = [stored[header.names.index(name)] for name in columns]
        for done, batch in batches(250_000, wanted):
            yield done, partial(Block, batch.select(wanted).rename_columns(list(columns)))

    return Grid([stored, *zip(*cells, strict=True)], blocks, has_names=True)


def _is_cells(column: pa.ChunkedArray) -> bool:
    """Lists, records and bytes that are not text, such as geometries, have no place in a grid."""
    try:
        column.cast(pa.string())
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return False
    return True
