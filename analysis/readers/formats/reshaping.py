"""Reports that are laid out for the eye, rewritten as one plain table."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd

from scenarist.analysis.notes import Note, note
from scenarist.analysis.readers import limits
from scenarist.analysis.readers.dates import month_of
from scenarist.analysis.readers.formats.format import title_text
from scenarist.analysis.readers.formats.hints import hints
from scenarist.analysis.readers.formats.layouts import LAYOUTS
from scenarist.analysis.readers.numbers import as_typed
from scenarist.analysis.readers.roles import says
from scenarist.analysis.readers.sources.roads import direction_of
from scenarist.analysis.readers.sources.stamps import date_in
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.time_forms import TimeForm

_COPY = r"(?i) \(\d+\)$|\.\d+$|^[ap]m "  # what tells a heading from its like in the next table
_TITLE_LINES = 8
_HALF = r"(?i)(?<![a-z])(?:(?P<morning>am|-)|(?P<evening>pm|=))$"  # the signs are Madrid's


Rewritten = tuple[pd.DataFrame, Note] | None  # the plain table, and what was found


def reshape(table: InputTable) -> None:
    if table.member.path.stat().st_size > limits.REPORT_BYTES or not table.head:
        return
    if found := _sections(table) or _side_by_side(table) or _calendar(table) or _half_days(table):
        # A mapping that fits the columns as they stand was made for them.
        usual, kinds = "as-written" if table.mapping else None, ("plain", "as-written")
        text = note("corridor.shape")
        if table.ask("shape", text, kinds, usual, why=found[1], proposed="plain") == "plain":
            table.rewrite(found[0])


def _text(table: InputTable) -> pd.DataFrame:
    blocks = (parse().cells for _, parse in table.grid.blocks(table.header, table.columns))
    frames = [
        pd.DataFrame({n: as_typed(cells[n]).fill_null("").to_pandas() for n in table.columns})
        for cells in blocks
    ]
    cells = pd.concat(frames)
    return cells[(cells != "").any(axis=1)].reset_index(drop=True)


def _sections(table: InputTable) -> Rewritten:
    """Each station's or day's rows under lines that name it, and the same header again."""
    first, title = table.columns[0], table.header.title[-_TITLE_LINES:]
    if not title or first not in table.values.cells[first].unique().to_pylist():
        return None
    cells = _text(table)
    rows = cells.to_numpy()
    starts = np.flatnonzero((rows[:, :2] == table.columns[:2]).all(axis=1))
    above = [_lines_above(rows[max(at - len(title), 0) : at]) for at in starts]
    if not (depth := min(map(len, above), default=0)):
        return None
    section = np.searchsorted(starts, np.arange(len(rows)), "right")
    labels: dict[str, np.ndarray] = {}
    for lines in zip(*(own[-depth:] for own in (title, *above)), strict=True):
        name, values = _labelled([" ".join(filter(None, line)) for line in lines], lines[0])
        if len(set(values)) > 1 and name not in (*labels, *cells) and not says(name, "page"):
            labels[name] = np.array(values)[section]
    if any(table.dated()):
        labels.pop("Date", None)
    if not labels:
        return None
    why = note("corridor.sections", n=len(starts) + 1, columns=list(labels))
    headings = [at - n for at, own in zip(starts, above, strict=True) for n in range(len(own) + 1)]
    cells = cells.assign(**labels).drop(headings)
    sums = cells[first].str.fullmatch(r"\d\d-\d\d")  # of several hours, as 07-19
    return cells[~sums] if sums.mean() < 0.3 else cells, why


def _lines_above(rows: np.ndarray) -> list[Sequence[str]]:
    """The last of these rows, as far up as they are worded and have a cell or two."""
    lines: list[Sequence[str]] = []
    for row in rows[::-1]:
        if not re.search(r"[^\W\d]", row[0]) or (len(row) > 2 and any(row[2:])):
            break
        lines.insert(0, row)
    return lines


def _labelled(lines: Sequence[str], cells: Sequence[str]) -> tuple[str, list[str]]:
    """What a line of each section's heading gives, and its values. `cells` are the first's."""
    if all(dates := [date_in(line) or "" for line in lines]):
        return "Date", dates
    label = re.match(r"[^\d:]+:|(?i:site|station|page)\b", lines[0])
    name = label[0] if label else cells[0] * any(cells[1:])
    if not all(line.startswith(name) for line in lines):
        name = ""
    values = [line.removeprefix(name).strip() for line in lines]
    bound = all(direction_of(value) in tuple("NSEW") for value in values)
    return name.strip(" :") or ("Direction" if bound else "Station"), values


def _side_by_side(table: InputTable) -> Rewritten:
    """Headings that repeat in order, each run with its own times."""
    named = [name for name in table.columns if not re.fullmatch(r"Column \d+", name)]
    plain = [re.sub(_COPY, "", name) for name in named]
    width = len(set(plain))
    if not 1 < width < len(plain) or plain != plain[:width] * (len(plain) // width):
        return None
    names, forms = plain[:width], TimeForm.WRITTEN | TimeForm.CLOCK
    if not (times := [names[at] for at in range(width) if table.holds(named[at], forms)]):
        return None
    cells, parts = _text(table), []
    for at in range(0, len(named), width):
        part = cells[named[at : at + width]].set_axis(names, axis=1)
        for name, heading in zip(names, named[at:], strict=False):
            if name in times and (half := re.match("(?i)[ap]m ", heading)):
                part[name] = part[name].str.replace(r"(:\d\d)$", rf"\1 {half[0]}", regex=True)
        parts.append(part[(part != "").any(axis=1)])
    placed = any(hints(name, "station") or hints(name, "direction") for name in names)
    if not placed and len({str(part[times][:1].to_numpy()) for part in parts}) < len(parts):
        parts = [part.assign(Station=f"Table {n}") for n, part in enumerate(parts, 1)]
    why = note("corridor.side_by_side", n=len(parts))
    return pd.concat(parts), why


def _numbered(table: InputTable) -> dict[str, dict[str, int]]:
    """The headings that have a number, by what else they have."""
    numbered: dict[str, dict[str, int]] = defaultdict(dict)
    for name in table.columns:
        if match := re.fullmatch(r"(\D*)(\d\d?)(\D*)", name):
            numbered[match[1] + match[3]][name] = int(match[2])
    return numbered


def _half_days(table: InputTable) -> Rewritten:
    """Twelve hours across, and a column that marks each row as a morning or an evening."""
    hours = next((own for own in _numbered(table).values() if len(own) == 12), {})
    for name in (name for name in table.columns if hours and name not in hours):
        marks = [re.search(_HALF, cell) for cell in table.values.texts(name)]
        if all(marks) and len({mark and mark.lastgroup for mark in marks}) == 2:
            cells = _text(table)
            later = 12 * cells[name].str.extract(_HALF)["evening"].notna()
            rest = cells.drop(columns=[n for n in cells if n in hours or says(n, "total")])
            rest[name] = rest[name].str.replace(re.compile(_HALF), "", regex=True)
            rows = pd.concat(
                rest.assign(Hour=(later + at).astype(str) + ":00", Value=cells[hour])
                for at, hour in enumerate(hours)
            )
            why = note("corridor.half_day_rows", columns=list(hours), column=name)
            return rows.sort_index(kind="stable").loc[:, (rows != "").any()], why
    return None


def _calendar(table: InputTable) -> Rewritten:
    """A row for each month with its days across, or for each day with the months across."""
    numbered = _numbered(table)
    stem = next((s for s, own in numbered.items() if [*own.values()] == [*range(1, 32)]), None)
    months = {name: month_of(name) for name in table.columns if name.isalpha() and month_of(name)}
    by_month = [*months.values()] == [*range(1, 13)]
    if stem is None and not by_month:
        return None
    roles, cells = table.roles_in(LAYOUTS["weather"]), _text(table)
    parts = {part: cells[roles[part]] for part in ("year", "month", "day") if part in roles}
    for name in list(table.dated())[:1]:  # a month may be given by its first day
        parts = cells[name].str.extract(r"^01\D(?P<month>\d\d)\D(?P<year>\d{4})$")
        parts = dict(parts.fillna(cells[name].str.extract(r"^(?P<year>\d{4})-(?P<month>\d\d)-01$")))
    years = set(re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", f"{title_text(table)} {table.name}"))
    if "year" not in parts and len(years) == 1:
        parts["year"] = pd.Series(years.pop(), cells.index)
    across, part = (months, "month") if by_month else (numbered[stem or ""], "day")
    if {*parts, part} != {"year", "month", "day"} or part in parts:
        return None
    numbers = {
        p: pd.to_numeric(v.map(lambda t: month_of(str(t)) or t), errors="coerce")
        for p, v in parts.items()
    }
    if any(values.isna().mean() > 0.5 for values in numbers.values()):
        return None
    value = stem.strip(" _") if stem and not says(stem, "d|day|d[ií]a|tag|jour|日") else "Value"
    places = [n for n in cells if n not in across and (hints(n, "station") or hints(n, "id"))]
    days = pd.concat(
        cells[places].assign(
            Date=pd.to_datetime(pd.DataFrame(numbers | {part: number}), errors="coerce"),
            **{value: cells[name]},
        )
        for name, number in across.items()
    )
    why = note("corridor.calendar", columns=list(across))
    days = days.dropna(subset="Date").sort_values([*places, "Date"], kind="stable")
    return days.assign(Date=days["Date"].dt.strftime("%Y-%m-%d")), why
