"""Delimited text: its separator, its first rows, and its cells by Arrow's CSV reader."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from statistics import mode
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.csv

from scenarist.analysis.errors import InputError
from scenarist.analysis.readers import limits
from scenarist.analysis.readers.grids.grid import Blocks, CellBlock, Grid
from scenarist.analysis.readers.header import SAMPLE_ROWS, Header
from scenarist.analysis.readers.members import Member

BLOCK_BYTES = 8_000_000

csv.field_size_limit(limits.LINE_BYTES)


def text_grid(member: Member, encoding: str) -> Grid:
    codec = "utf-8-sig" if encoding == "utf-8" else encoding
    # The first rows are shown even in a wrong encoding, so that the analyst can choose another.
    with member.path.open(encoding=codec, errors="replace", newline="") as stream:
        text = next(_whole_rows(stream, member.name, 1_000_000), "")
        stream.seek(0)
        start = stream.read(4096)  # with its NULs
    if re.search(r"[\x01-\x08\x0e-\x19]", start) or start.count("\0") > len(start) / 10:
        raise InputError("files.not_text", member.name)
    if re.match(r"\s*(<[!?a-zA-Z]\w*[ >]|\[?\s*\{\s*\")", text):
        raise InputError("files.markup", member.name)
    text = "".join(islice(io.StringIO(text, newline=""), 3 * SAMPLE_ROWS))
    aligned = _is_aligned(text)
    text = _tabbed(text) if aligned else text
    separator = _separator(text)
    head, line_counts = zip(*_first_rows(text, separator) or [([], 0)], strict=True)
    size = member.path.stat().st_size

    def blocks(
        header: Header, columns: Sequence[str], count: int = size, empty_lines: bool = False
    ) -> Blocks:
        row_bytes = 2 * len(text) // max(text.count("\n"), 1)  # later rows may be longer
        block_bytes = size if empty_lines else min(BLOCK_BYTES, count * row_bytes)
        # Many exports end every row but the header with a separator.
        widths = [len(row) for row in head[header.first_data_row :] if row]
        spare = mode(widths) - len(header.names) if widths else 0
        with member.path.open("rb") as file, io.TextIOWrapper(file, codec, newline="") as stream:
            skipped = max(line_counts[: header.first_data_row], default=0)
            for rows in _whole_rows(stream, member.name, block_bytes, skipped):
                rows = _tabbed(rows) if aligned else rows
                rows = rows.rstrip("\r\n") if empty_lines else rows
                parse = partial(_block, rows, separator, spare, header.names, columns, empty_lines)
                yield file.tell() / size, parse

    every_line = partial(blocks, empty_lines=True)
    return Grid(
        head,
        blocks,
        separator=separator,
        encoding=encoding,
        every_line=every_line,
        short_blocks=blocks,
    )


def _whole_rows(stream: IO[str], name: str, size: int, skipped_lines: int = 0) -> Iterator[str]:
    def line() -> str:
        text = stream.readline(limits.LINE_BYTES)
        if len(text) == limits.LINE_BYTES:
            raise InputError("files.long_line", name, megabytes=limits.LINE_BYTES // 10**6)
        return text

    try:
        for _ in range(skipped_lines):
            line()
        while text := stream.read(size):
            text += line()
            # A line break inside quotes ends no row. Quotes that never pair up are stray ones.
            if '"' in text and text.count('"') % 2:
                more = [line()]
                while more[-1] and len(more) < 200 and more[-1].count('"') % 2 == 0:
                    more.append(line())
                text += "".join(more)
            yield text.replace("\0", "")  # loggers and databases pad cells with NULs
    except UnicodeError:
        encoding = getattr(stream, "encoding", "").removesuffix("-sig")
        raise InputError("files.wrong_encoding", name, encoding=encoding) from None


def _is_aligned(text: str) -> bool:
    """Whether spaces alone part a line of names, and as many figures in each line below it."""
    lines = (
        [] if re.search("[\t;|,]", text) else list(filter(None, map(str.split, text.splitlines())))
    )
    alike = len(lines) > 2 and len(set(map(len, lines))) == 1 and len(lines[0]) > 2
    return alike and not any(name[0].isdigit() for name in lines[0]) and lines[1][-1][-1].isdigit()


def _tabbed(text: str) -> str:
    return re.sub(" +", "\t", re.sub(r"(?m)^ +| +(?=\r?$)", "", text))


def _separator(text: str) -> str:
    """The one that splits most rows alike. A comma loses ties: it may be a decimal mark."""

    def alike(separator: str) -> int:
        widths = Counter(len(row) for row, _ in _first_rows(text, separator) if len(row) > 1)
        return max(widths.values(), default=0)

    return max((s for s in "\t;|," if s in text), key=alike, default=",")


def _first_rows(text: str, separator: str) -> list[tuple[list[str], int]]:
    """The rows among which the header is sought, each with the lines read so far."""
    lines = io.StringIO(_well_quoted(text, separator), newline="")
    reader = csv.reader(lines, delimiter=separator)
    return [(row, reader.line_num) for row in islice(reader, SAMPLE_ROWS)]


def _well_quoted(text: str, separator: str) -> str:
    """No space before a quoted cell, and no quote left open: it would swallow the rows below."""
    if '"' not in text or (f'{separator} "' not in text and text.count('"') % 2 == 0):
        return text
    edge = rf"{re.escape(separator)}\r\n"
    return re.sub(rf'(?<![^{edge}]) *+(?:("(?:[^"]++|"")*+")(?! *+[^{edge}])|")', r"\1", text)


def _block(
    text: str,
    separator: str,
    spare: int,
    names: Sequence[str],
    columns: Sequence[str],
    empty_lines: bool,
) -> CellBlock:
    """A short row ends in blanks. A long one is unread, unless its further cells are blank."""
    text = _well_quoted(text, separator)
    for ending in "\r\n" if spare > 0 else ():
        text = text.replace(separator * spare + ending, ending)
    cells, ragged = _cells(text, separator, names, columns, empty_lines)
    if not ragged:
        return CellBlock(cells)
    count, fitted, unread = len(cells) + len(ragged), {}, []
    for at, (row, extra) in ragged.items():
        if extra < 0:
            fitted[at] = row + separator * -extra
        elif blanks := re.search(rf'(?:{re.escape(separator)} *(?:"")?){{{extra}}}$', row):
            fitted[at] = row[: blanks.start()]
        else:
            unread.append(row)
    more, _ = _cells(
        "".join(f"{row or ' '}\n" for row in fitted.values()), separator, names, columns
    )
    order = np.argsort(np.append(np.delete(np.arange(count), list(ragged)), list(fitted)))
    before, last = (ragged.get(at, ("", 0))[1] for at in (count - 2, count - 1))
    cut_short = count > 1 and last < min(before, 0) and not text.endswith(("\n", "\r"))
    return CellBlock(pa.concat_tables([cells, more]).take(order), unread, cut_short)


def _cells(
    text: str,
    separator: str,
    names: Sequence[str],
    columns: Sequence[str],
    empty_lines: bool = False,
) -> tuple[pa.Table, dict[int, tuple[str, int]]]:
    """The rows that fit the names; and by position, each other row and its surplus of cells."""
    data, ragged = text.encode() or b"\n", {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        ragged[row.number - 1] = row.text, row.actual_columns - len(names)
        return "skip"

    cells = pyarrow.csv.read_csv(
        pa.BufferReader(data),
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        pyarrow.csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=not empty_lines,
            invalid_row_handler=set_aside,
        ),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(columns, pa.string()),
            include_columns=columns,
            null_values=[""],
            strings_can_be_null=True,
            check_utf8=False,
        ),
    )
    return cells, ragged
