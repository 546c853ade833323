"""A table's cells, a block at a time, whatever file they came from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate

import pyarrow as pa
import pyarrow.compute as pc

from scenarist.analysis.readers.header import Header, Rows


@dataclass(frozen=True)
class CellBlock:
    cells: pa.Table
    unread: Sequence[str] = ()  # rows that have more cells than there are columns
    cut_short: bool = False  # the file stops in the middle of this block's last row


# The share of the file that is behind a block, and a function that parses it in any thread.
Blocks = Iterator[tuple[float, Callable[[], CellBlock]]]


@dataclass(frozen=True)
class Grid:
    head: Rows  # the first rows, title and all
    blocks: Callable[[Header, Sequence[str]], Blocks]
    sheet: str = ""
    sheets: Sequence[str] = ()  # all that its workbook has
    separator: str = ""
    encoding: str = ""  # of a text file
    description: Rows = field(default_factory=list)  # a workbook's sheet about its data
    has_names: bool = False  # the first row is known to be the header
    # Where `blocks` passes over empty lines: the same with a blank row for each.
    every_line: Callable[[Header, Sequence[str]], Blocks] | None = None
    # Where `blocks` are long: the same with about so many rows in each, or somewhat more.
    short_blocks: Callable[[Header, Sequence[str], int], Blocks] | None = None


def fixed_width(lines: Grid, header: Header, names: Sequence[str], widths: Sequence[int]) -> Grid:
    """A grid of one column, cut into fields."""
    ends = dict(zip(names, accumulate(widths), strict=True))
    spans = {
        name: (ends[name] - width, ends[name]) for name, width in zip(names, widths, strict=True)
    }

    def cut(parse: Callable[[], CellBlock], columns: Sequence[str]) -> CellBlock:
        text = parse().cells.column(0)
        fields = {name: pc.utf8_slice_codeunits(text, *spans[name]) for name in columns}
        return CellBlock(pa.table(fields))

    def blocks(_: Header, columns: Sequence[str]) -> Blocks:
        for done, parse in lines.blocks(header, header.names[:1]):
            yield done, partial(cut, parse, columns)

    return Grid([["".join(row)[a:b] for a, b in spans.values()] for row in lines.head], blocks)
