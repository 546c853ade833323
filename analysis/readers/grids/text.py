"""Delimited text: its encoding, its separator and its rows."""

import codecs
import csv
import io
import math
import re
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.csv
from scenarist.analysis.errors import InputError
from scenarist.analysis.readers import limits
from scenarist.analysis.readers.grids.grid import Block, Blocks, Grid, from_rows
from scenarist.analysis.readers.header import SAMPLE_ROWS, Header
from scenarist.analysis.readers.members import Member, written_whole

BLOCK_BYTES = 8_000_000
_HEAD_BYTES = 1_000_000
_SLOW_BYTES = 100_000
_ENCODINGS, _WIDE_ENCODINGS = ["utf_8", "cp1252"], ["utf_16", "utf_16_le", "utf_16_be"]

csv.field_size_limit(limits.LINE_BYTES)


def text_grid(member: Member) -> Grid:
    with member.path.open("rb") as file:
        start = file.read(_HEAD_BYTES)
    wide = _encoding(start[:4096], member.name) if b"\0" in start[:4096] else None

    path = member.path
    if wide or (b"\r" in start and b"\n" not in start):
        path = _with_plain_lines(member, wide or "latin-1")

    with path.open("rb") as stream:
        text = next(_whole_lines(stream, member.name, _HEAD_BYTES), b"").decode()
    if re.search(r"[\x00-\x08\x0e-\x19]", text[:4096]):
        raise _not_text(member.name)
    if re.match(r"\s*(<[!?a-zA-Z]\w*[ >]|\[?\s*\{\s*\")", text):
        raise InputError(
            f"{member.name} is a web page, XML or JSON, not a table. Export it as CSV or Excel."
        )
    lines = list(islice(io.StringIO(text, newline=""), 3 * SAMPLE_ROWS))
    separator = _separator(lines[:SAMPLE_ROWS])
    head, line_counts = [], [0]
    for row, lines_read in islice(_rows(lines, separator), SAMPLE_ROWS):
        head.append(row)
        line_counts.append(lines_read)
    size = path.stat().st_size

    def blocks(header: Header, columns: Sequence[str]) -> Blocks:
        skipped = line_counts[min(header.first_data_row, len(head))]
        skip = len("".join(lines[:skipped]).encode())
        with path.open("rb") as stream:
            for data in _whole_lines(stream, member.name, BLOCK_BYTES):
                data, skip = data[skip:], max(0, skip - len(data))
                yield stream.tell() / size, partial(_parse, data, separator, header.names, columns)

    return Grid(head, blocks, separator=separator)


def _with_plain_lines(member: Member, encoding: str) -> Path:
    """A copy that can be cut at line feeds, of UTF-16 text or of lines that end in a return."""
    path = member.scratch / "unpacked" / f"{member.key}.txt"
    written = "latin-1" if encoding == "latin-1" else "utf-8"  # latin-1 passes bytes through
    with (
        written_whole(path) as partial_copy,
        member.path.open(encoding=encoding, errors="replace") as source,
        partial_copy.open("w", encoding=written, newline="") as copy,
    ):
        shutil.copyfileobj(source, copy)
    return path


def _encoding(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    possible = _WIDE_ENCODINGS if b"\0" in data[:4096] else _ENCODINGS
    matches = from_bytes(data, cp_isolation=possible, threshold=math.inf, enable_fallback=False)
    if not matches:
        raise _not_text(name)
    # Other encodings are almost never valid UTF-8 by chance, however well their text may score.
    return min(matches, key=lambda match: match.encoding != "utf_8").encoding


def _not_text(name: str) -> InputError:
    return InputError(
        f"{name} is not a table, or its text is in an unusual encoding. "
        "Save it as CSV in UTF-8, Excel or Parquet. Unpack any archive but zip and gzip."
    )


def _whole_lines(stream: IO[bytes], name: str, size: int) -> Iterator[bytes]:
    """Runs of whole rows, in UTF-8."""
    while data := stream.read(size):
        data += _rest_of_line(stream, name)
        # A line break inside quotes ends no row. Quotes that never pair up are stray ones.
        if b'"' in data and data.count(b'"') % 2:
            more = [_rest_of_line(stream, name)]
            while more[-1] and len(more) < 200 and more[-1].count(b'"') % 2 == 0:
                more.append(_rest_of_line(stream, name))
            data += b"".join(more)
        if not data.isascii():
            data = data.removeprefix(codecs.BOM_UTF8)
            data = data.decode(_encoding(data, name)).encode()
        yield data


def _rest_of_line(stream: IO[bytes], name: str) -> bytes:
    line = stream.readline(limits.LINE_BYTES)
    if len(line) == limits.LINE_BYTES:
        raise InputError(
            f"{name} has a line of over {limits.LINE_BYTES // 10**6} MB, so it is not a table. "
            "Export it as CSV."
        )
    return line


def _separator(lines: Sequence[str]) -> str:
    """The one that splits most rows alike. A comma loses ties: it may be a decimal mark."""

    def alike(separator: str) -> int:
        widths = Counter(len(row) for row, _ in _rows(lines, separator) if len(row) > 1)
        return max(widths.values(), default=0)

    text = "".join(lines)
    return max((s for s in "\t;|," if s in text), key=alike, default=",")


def _rows(lines: Sequence[str], separator: str) -> Iterator[tuple[list[str], int]]:
    """Each row, and the lines read so far. A quote that is never closed spoils only its line."""
    done = 0
    while done < len(lines):
        start, rest = done, map(lines.__getitem__, range(done, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                done = start + reader.line_num
                yield row, done
        except csv.Error:
            done += 1
            yield lines[done - 1].rstrip("\r\n").replace('"', "").split(separator), done


def _parse(data: bytes, separator: str, names: Sequence[str], columns: Sequence[str]) -> Block:
    quoted = b'"' in data
    # Arrow takes neither ragged rows nor a space before a quote, and forgives an open quote.
    if not quoted or (f'{separator} "'.encode() not in data and data.count(b'"') % 2 == 0):
        try:
            return Block(_parse_regular(data, separator, names, columns, quoted))
        except pa.ArrowInvalid:
            pass
    # Python's parser is ten times slower, so it gets only the rows around the fault.
    middle = data.find(b"\n", len(data) // 2, -1) + 1
    if len(data) > _SLOW_BYTES and middle and data.count(b'"', 0, middle) % 2 == 0:
        first, last = (_parse(d, separator, names, columns) for d in (data[:middle], data[middle:]))
        cells = pa.concat_tables([first.cells, last.cells])
        return Block(cells, [*first.unread, *last.unread], last.cut_short)
    lines = list(io.StringIO(data.decode(), newline=""))
    rows = [row for row, _ in _rows(lines, separator) if row]
    unended = len(rows) > 1 and not data.endswith((b"\n", b"\r"))
    cut_short = unended and len(rows[-1]) < min(len(names), len(rows[-2]))
    return from_rows(rows, names, columns, cut_short)


def _parse_regular(
    data: bytes, separator: str, names: Sequence[str], columns: Sequence[str], quoted: bool
) -> pa.Table:
    first = data[: max(data.find(b"\n"), 0)]
    spare: list[str] = []  # for separators at the end of every row, which the header lacks
    if not (quoted and b'"' in first) or separator.encode() in first[-2:]:
        spare = [f"\0{n}" for n in range(first.count(separator.encode()) + 1 - len(names))]
    wanted = [*columns, *spare]
    cells = pyarrow.csv.read_csv(
        pa.BufferReader(data),
        pyarrow.csv.ReadOptions(
            column_names=[*names, *spare], use_threads=False, block_size=len(data) + 1
        ),
        pyarrow.csv.ParseOptions(delimiter=separator, newlines_in_values=quoted),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(wanted, pa.string()),
            include_columns=wanted,
            null_values=[""],
            strings_can_be_null=True,
            check_utf8=False,
        ),
    )
    if any(cells[name].null_count < len(cells) for name in spare):
        raise pa.ArrowInvalid("cells beyond the last column")
    return cells.select(list(columns))
