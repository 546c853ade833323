"""The plain columns of a Parquet file, as they would read from the same table saved as CSV."""

from collections.abc import Iterator, Sequence
from functools import partial

import pyarrow as pa

from scenarist.analysis.errors import InputError
from scenarist.analysis.readers.grids.grid import Blocks, CellBlock, Grid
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
            raise InputError("files.damaged", member.name) from None

    first = next(batches(SAMPLE_ROWS, None), (0, pa.table({})))[1]
    stored = [
        column.name
        for column in first.schema
        if _is_cells(first[column.name]) and not column.name.startswith("__index_level")
    ]
    cells = [
        _as_written(first[name]).cast(pa.string()).fill_null("").to_pylist() for name in stored
    ]

    def block(batch: pa.Table, columns: Sequence[str]) -> CellBlock:
        return CellBlock(pa.table([*map(_as_written, batch.columns)], names=columns))

    def blocks(header: Header, columns: Sequence[str]) -> Blocks:
        wanted = [stored[header.names.index(name)] for name in columns]
        for done, batch in batches(250_000, wanted):
            yield done, partial(block, batch.select(wanted), columns)

    return Grid([stored, *zip(*cells, strict=True)], blocks, has_names=True)


def _as_written(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Numbers stay numbers. Times, durations and booleans are spelt as pandas spells them."""
    kind = column.type
    if pa.types.is_dictionary(kind):
        return _as_written(column.cast(kind.value_type))
    if pa.types.is_integer(kind) or pa.types.is_floating(kind):
        return column
    if (
        pa.types.is_temporal(kind)
        or pa.types.is_boolean(kind)
        or isinstance(kind, pa.ExtensionType)
    ):
        codes, distinct = column.to_pandas().factorize()
        column = pa.array(distinct.astype(str)).take(pa.array(codes, mask=codes < 0))
    return column.cast(pa.string())


def _is_cells(column: pa.ChunkedArray) -> bool:
    """Lists, records and bytes that are not text, such as geometries, have no place in a grid."""
    try:
        _as_written(column)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return False
    return True
