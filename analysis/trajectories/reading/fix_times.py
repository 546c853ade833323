"""When each of a table's fixes was taken."""

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers.dates import Stamps
from scenarist.analysis.readers.roles import says, unit_in
from scenarist.analysis.readers.sources.stamps import UTC_WORDS
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.time_forms import TimeForm
from scenarist.analysis.units import DURATIONS, Unit

_TIME_UNITS = {"ms": Unit("ms", 1000, "ms"), **DURATIONS}


def read_times(table: InputTable, track: np.ndarray) -> tuple[Stamps, bool]:
    """The stamps, and whether they are dates and not just a count of seconds."""
    column, date = table.roles.get("time"), table.roles.get("date")
    if not (column := column or date):
        return Stamps(np.full(len(table.text), np.nan)), False
    sample = table.sample(column)
    if date and date != column and all(len(cell) < 12 or cell[2:3] == ":" for cell in sample):
        clock = table.clock(column)
        stamps = Stamps(table.times(date).seconds // 86_400 * 86_400 + clock.seconds, clock.offsets)
    elif table.holds(column, TimeForm.CLOCK, share=1):
        table.note(note("gps_files.one_day", column=column))
        seconds = pd.Series(table.clock(column).seconds)
        midnights = (seconds.groupby(track).diff() < -20 * 3600).groupby(track).cumsum()
        return Stamps((seconds + 86_400 * midnights).to_numpy()), False
    elif not any(":" in cell for cell in sample) and _counts_seconds(table, column):
        unit = unit_in(column, _TIME_UNITS) or "seconds"
        table.note(note("gps_files.counted", column=column, seconds=unit == "seconds"))
        return Stamps(table.numbers(column) * _TIME_UNITS[unit].size), False
    else:
        stamps = table.times(column)
    if np.isnan(stamps.seconds).all() and sample:
        raise InputError("gps_files.no_times", table.name, column=column, cell=sample[0])
    if stamps.offsets is None:
        utc = says(column, UTC_WORDS) or table.format == "GPX"
        if (
            table.ask("clock", note("columns.clock"), ("local", "utc"), "utc" if utc else "local")
            == "utc"
        ):
            return Stamps(stamps.seconds, np.zeros(len(stamps.seconds))), True
    return stamps, True


def spread_over_minutes(table: InputTable, fixes: pd.DataFrame) -> pd.DataFrame:
    """A spreadsheet saves times without their seconds, which would make most fixes repeats."""
    if (fixes["seconds"] % 60).any():
        return fixes
    distinct = fixes.drop_duplicates(["track", "seconds", "x", "y"])
    minute = distinct.sort_values("order", kind="stable").groupby(["track", "seconds"])["x"]
    sizes = minute.transform("size")
    if (sizes > 1).mean() < 0.5:
        return fixes
    table.note(note("gps_files.no_seconds"))
    return distinct.assign(seconds=distinct["seconds"] + 60 * minute.cumcount() / sizes)


def _counts_seconds(table: InputTable, column: str) -> bool:
    if not table.is_numeric(column):
        return False
    values = pd.Series(table.numbers(column)).dropna()
    steps = values.diff().abs()
    spreadsheet_days = values.between(20_000, 70_000).all() and steps[steps > 0].median() < 0.09
    return values.max() < 1e7 and not spreadsheet_days
