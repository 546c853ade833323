"""Find the row of column names among a table's first rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import median

from scenarist.analysis.readers.numbers import NO_VALUE
from scenarist.analysis.readers.time_forms import TimeForm, time_form

Rows = Sequence[Sequence[str]]

SAMPLE_ROWS = 120
_TITLE_ROWS = 50
_NUMBER = re.compile(r"""(=")?[-+−$€£]?[\d.,'’\s]*\d\.?([eE][-+]?\d+)?\s?%?"?""")
_UNIT = re.compile(
    r"[(\[]?(mph|km/?h|kph|veh\S*|vph|%|mm|in|inch(es)?|sec|min|mi|km"
    r"|°[CF]|deg\w* ?[CF]?|celsius|fahrenheit|millimet\w+|percent|m/s|knots|hpa|mb|w/m\S+)[)\]]?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Header:
    names: tuple[str, ...]
    first_data_row: int
    title: tuple[tuple[str, ...], ...]  # the rows above the names
    row: int | None  # None where the file has no names, and they are made up


def find_header(rows: Rows, stated_row: int | None = None) -> Header:
    """`stated_row` counts from 1, and 0 says that there is no header."""
    rows = [[cell.strip() for cell in row] for row in rows]
    if stated_row is None:
        at, start = _locate(rows)
    else:
        at, start = (min(stated_row, len(rows)) - 1 if stated_row else None), stated_row
    names = [] if at is None else list(rows[at])
    if at:
        names = _under_groups(names, rows[at - 1])
    if at is not None and start < len(rows) and _is_units(rows[start]):
        units = rows[start] + [""] * len(names)
        names = [
            f"{n} ({u.strip('()[]')})" if u.strip("-") else n
            for n, u in zip(names, units, strict=False)
        ]
        start += 1
    # Unnamed columns count only where most rows reach them: one long row is a fault, not a column.
    extents = sorted(_extent(row) for row in rows[start:] if any(row)) or [0]
    if at is None:
        width = Counter(len(row) for row in rows[start:] if any(row)).most_common(1)[0][0]
    else:
        # Notes in a sheet's margin lie past an empty column, within the header's own separators.
        noted = (row for row in rows[start:] if not any(row[_extent(names) : _extent(names) + 1]))
        margin = min(len(names), max(map(_extent, noted), default=0))
        width = max(_extent(names), extents[(len(extents) - 1) // 2], margin)
    title = tuple(tuple(row) for row in rows[: start if at is None else at] if any(row))
    return Header(_distinct([*names, *[""] * width][:width]), start, title, at)


def _locate(rows: list[list[str]]) -> tuple[int | None, int]:
    """The header is the full row that is least like the rows of data below it."""
    filled = {at: sum(map(bool, row)) for at, row in enumerate(rows) if any(row)}
    usual = median(list(filled.values())[len(filled) // 2 :])
    full = [at for at, count in filled.items() if count >= max(0.6 * usual, min(2, usual))]
    body = [rows[at] for at in full[len(full) // 2 :]][-12:]
    typed, worded = {}, set()
    for column in range(max(map(len, body))):
        kinds = Counter(_kind(row[column]) for row in body if column < len(row))
        kind = max(("number", "date", "text"), key=kinds.__getitem__)
        if kinds[kind] and kind != "text":
            typed[column] = kind
        elif kinds["text"] == kinds.total():
            worded.add(column)

    def is_dated(at: int) -> bool:
        """A date above dates is data, whatever the row's other cells hold."""
        return any(typed.get(c) == "date" == _kind(cell) for c, cell in enumerate(rows[at]))

    def unlike(at: int) -> int:
        cells = () if is_dated(at) else rows[at]
        return sum(_kind(cells[c]) not in (k, "") for c, k in typed.items() if c < len(cells))

    best, most = full[0], unlike(full[0])
    for at in full[1:_TITLE_ROWS]:
        count, row = unlike(at), rows[at]
        distinct = len(set(row) - {""}) >= 0.7 * filled[at]
        distinct |= count == len(typed) > 3 and not _looks_like_data(row) and count > most
        if not distinct or _is_units(row) or _kind(row[0]) == "date" or row == rows[best]:
            continue
        wider = filled[at] > filled[best] and not _looks_like_data(row)
        # Where a title and a row tie, the row must not be data with a stray word in it.
        after_title = not any(rows[at - 1]) or rows[best][0].endswith(":")
        named = not any(re.match(r"[-+]?\d", cell) for cell in row) and filled[at] > 1
        stands_out = wider or (named and (count > 1 or (after_title and at - best < 4)))
        beats = count > most or (count == most > 0 and stands_out)
        if beats and (wider or count >= len(typed) / 2):
            best, most = at, count
    # Clock times or numbers can head columns of words, as in a diary.
    figures = sum(
        _kind(cell) in ("number", "date") for c, cell in enumerate(rows[best]) if c in worded
    )
    below = [rows[at] for at in full if at > best]
    is_data = not most and (figures <= len(worded) / 2 or is_dated(best))
    is_data &= _looks_like_data(rows[best]) or _shares_a_word(rows[best], below[:1])
    is_data &= not _numbers_stations(rows[best], below)
    if not is_data:
        return best, best + 1
    # With no header, the first rows may be sparse, as a ramp's are among a freeway's.
    while filled.get(best - 1, 0) > 2 and not unlike(best - 1) and _looks_like_data(rows[best - 1]):
        best -= 1
    return None, best


def _shares_a_word(row: Sequence[str], below: Rows) -> bool:
    """A row of numbers and words, one of which runs on down its column as no heading does."""
    return "number" in map(_kind, row) and any(
        cell == under and _kind(cell) == "text"
        for other in below
        if other != row
        for cell, under in zip(row, other, strict=False)
    )


def _numbers_stations(row: Sequence[str], below: Rows) -> bool:
    """Whole numbers as headings: after a blank over the times, or far longer than any below."""
    over_times = not row[0] and len(below) > 1 and all(_kind(r[0]) == "date" for r in below[:5])
    names = [cell for cell in row if cell]
    if len(set(names)) < max(len(names), 2) or not all(map(str.isdecimal, names)):
        return False
    digits = [len(re.split("[.,]", cell)[0]) for other in below for cell in other]
    return over_times or (len(below) > 10 and min(map(len, names)) > max(digits) + 1)


def _under_groups(names: list[str], groups: Sequence[str]) -> list[str]:
    """Names that repeat, as Left and Right do under each approach, take their group's name."""
    named = [name for name in names if name]
    if len(set(named)) > 0.7 * len(named) or sum(map(bool, groups)) < 2:
        return names
    spread = [next(filter(None, groups[at::-1]), "") for at in range(len(names))]
    return [
        f"{group} {name}".strip() if name and named.count(name) > 1 else name
        for group, name in zip(spread, names, strict=False)
    ]


def _looks_like_data(row: Sequence[str]) -> bool:
    kinds = [_kind(cell) for cell in row if cell]
    fraction = any(re.fullmatch(r"-?\d*[.,]\d+", cell) for cell in row)
    record = len(row[0]) > 100 and row[0][1:3].isdigit()  # a line of fixed-width fields
    return "date" in kinds or "text" not in kinds or fraction or record


@lru_cache(maxsize=1 << 12)
def _kind(cell: str) -> str:
    if cell.lower() in NO_VALUE:
        return ""
    if time_form(cell[:80]) & (TimeForm.WRITTEN | TimeForm.CLOCK):
        return "date"
    return "number" if _NUMBER.fullmatch(cell) else "text"


def _is_units(row: Sequence[str]) -> bool:
    cells = [cell for cell in row if cell]  # a dash stands for no unit
    units = sum(cell == "-" or bool(_UNIT.fullmatch(cell)) for cell in cells)
    return units > len(cells) / (2 if any(row[:1]) else 4) and all(
        _kind(cell) in ("text", "") for cell in cells
    )


def _extent(row: Sequence[str]) -> int:
    return max((at + 1 for at, cell in enumerate(row) if cell), default=0)


def _distinct(names: Sequence[str]) -> tuple[str, ...]:
    taken: dict[str, None] = {}
    for at, name in enumerate(names):
        base = re.sub(r"^'(?=[=@+-])", "", " ".join(name.split())) or f"Column {at + 1}"
        name, copy = base, 1
        while name in taken:
            copy += 1
            name = f"{base} ({copy})"
        taken[name] = None
    return tuple(taken)
