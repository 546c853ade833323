"""What the values in a table's first rows say about columns whose names say too little."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from scenarist.analysis.readers.dates import DAY, parse_clock, parse_stamps
from scenarist.analysis.readers.numbers import distinct_text, parse_numbers
from scenarist.analysis.readers.roles import column_named
from scenarist.analysis.readers.time_forms import TimeForm
from scenarist.analysis.readers.typed_table import TypedTable

_ROWS = 30_000


class ColumnValues:
    """Looking asks no question and counts no fault: the reading itself does that."""

    def __init__(self, table: TypedTable) -> None:
        self.table, self._share = table, 1.0
        self._codes: dict[str, np.ndarray] = {}
        self._numbers: dict[str, np.ndarray] = {}
        self._seconds: dict[str, np.ndarray] = {}

    @cached_property
    def cells(self) -> pa.Table:
        table = self.table
        asked, short = (table.header, table.columns), table.grid.short_blocks
        for self._share, parse in short(*asked, _ROWS) if short else table.grid.blocks(*asked):
            return parse().cells[:_ROWS]
        raise table.no_rows()

    @property
    def is_partial(self) -> bool:
        return len(self.cells) == _ROWS or self._share < 1

    def codes(self, column: str) -> np.ndarray:
        if column not in self._codes:
            self._codes[column] = distinct_text(self.cells[column])[0]
        return self._codes[column]

    def texts(self, column: str) -> list[str]:
        """Its distinct texts, but for blanks and a repeat of its name."""
        return [t for t in distinct_text(self.cells[column])[1].to_pylist() if t and t != column]

    def numbers(self, column: str) -> np.ndarray:
        """A number for each row; all NaN where over a tenth of its cells are something else."""
        if column not in self._numbers:
            values, failed = parse_numbers(self.cells[column], True, lambda cell: ".")
            worded = sum(count for _, count in failed) > max(0.1 * np.sum(values == values), 1)
            self._numbers[column] = values * np.nan if worded else values
        return self._numbers[column]

    def values(self, column: str) -> np.ndarray:
        numbers = self.numbers(column)
        return numbers[~np.isnan(numbers)]

    def varies(self, column: str) -> bool:
        """Whether it could be a measure: numbers that change, and do not just count the rows."""
        values = self.values(column)
        counts_rows = len(values) > 3 and np.mean(np.diff(values) == 1) > 0.9 and values[0] <= 1
        return len(values) > 0 and values.min() < values.max() and not counts_rows

    def follows_the_day(self, column: str) -> bool:
        """Whether it is far lower in the small hours than in the morning and the afternoon."""
        numbers, hours = self.numbers(column), self.times % DAY // 3600
        night, *day = (numbers[(abs(hours - h) <= 1) & (numbers >= 0)] for h in (3, 8, 16))
        return all(len(night) and len(own) and 3 * night.mean() < own.mean() for own in day)

    def is_whole(self, column: str) -> bool:
        return not (self.values(column) % 1).any()

    def groups(self, columns: Sequence[str]) -> np.ndarray:
        """A number for each row, the same where these columns are."""
        groups = np.zeros(len(self.cells), "int64")
        for column in columns if len(groups) else ():
            codes = self.codes(column)
            groups = pd.factorize(groups * (codes.max() + 1) + codes)[0]
        return groups

    def distinct(self, columns: Sequence[str]) -> int:
        return int(self.groups(columns).max(initial=-1)) + 1

    def follows(self, column: str, keys: Sequence[str]) -> bool:
        """Whether it has one value wherever these columns have one, in more rows than one."""
        return self.distinct([*keys, column]) == self.distinct(keys) < len(self.cells)

    def seconds(self, column: str) -> np.ndarray:
        """A column's stamps, in whichever date order reads more of them or keeps them closer."""
        if column in self._seconds:
            return self._seconds[column]
        parsed = parse_stamps(self.cells[column])
        readings = (parsed.month_first, parsed.day_first)
        best = min(
            readings, key=lambda s: (np.isnan(s).sum(), np.ptp(np.nan_to_num(s)) if len(s) else 0)
        )
        return self._seconds.setdefault(column, best[parsed.codes])

    def is_date_only(self, column: str) -> bool:
        """An export may put every date at midnight on another clock: one or two times in all."""
        seconds = self.seconds(column)
        days, times = (pd.Series(part).nunique() for part in np.divmod(seconds, DAY))
        return not np.nansum(seconds % DAY) or (times <= 2 and days > 3 * times)

    def is_clock_only(self, column: str) -> bool:
        """Databases write a time of day on their day zero, such as 1899-12-30."""
        stamps = self.table.holds(column, TimeForm.STAMP)
        return stamps and bool(np.nan_to_num(self.seconds(column)).max() < DAY)

    def beat(self, places: Sequence[str] = ()) -> float | None:
        """The seconds from a place's reading to its next; None where rows come at odd times."""
        seconds = self.times
        known = ~np.isnan(seconds)
        stamps = np.stack([seconds, self.groups(places)])[:, known]
        gaps, moves = np.diff(stamps[:, np.lexsort(stamps)])
        gaps = gaps[(moves == 0) & (gaps > 0)]
        if len(gaps) < 2:
            return None if (seconds[known] % 300).any() else float(gaps.sum() or 900)
        step = float(np.quantile(gaps, 0.4, method="lower"))
        steady = np.mean(np.abs(gaps - step) <= 0.15 * step) >= 0.6
        on_the_hour = not (seconds[known] % 3600).any()
        return step if steady and (step <= 3600 or (step <= DAY and on_the_hour)) else None

    def finer_stamps(self, keys: Sequence[str]) -> str | None:
        """The column of round stamps that divides these, as a quarter of an hour does its hour."""

        def divides(name: str) -> bool:
            count = self.distinct([name])
            finer = self.distinct([*keys, name]) == count >= 2 * self.distinct(keys)
            return finer and not np.nansum(self.seconds(name) % 300)

        stamps = (name for name in self.table.columns if self.table.holds(name, TimeForm.STAMP))
        return max(filter(divides, stamps), key=lambda name: self.distinct([name]), default=None)

    @cached_property
    def times(self) -> np.ndarray:
        """Each row's time, as well as can be told before any column has a role."""
        table, seconds = self.table, np.zeros(len(self.cells))
        dated = (name for name in table.columns if table.holds(name, TimeForm.WRITTEN))
        if date := next(dated, None) or next(table.counted_dates(), None):
            seconds = self.seconds(date)
        clock = next((c for c in table.columns if table.holds(c, TimeForm.CLOCK)), None)
        if date and not clock and (finer := self.finer_stamps([date])):
            seconds = self.seconds(finer)
        elif clock and not np.nansum(seconds % DAY):
            seconds = seconds + parse_clock(self.cells[clock])[0].seconds
        elif not np.nansum(seconds % DAY):  # a column for each part
            for part, size in (("day", 0 if date else DAY), ("hour", 3600), ("minute", 60)):
                column = column_named(part, table.columns)
                if column and len(self.values(column)) == len(seconds):
                    seconds = seconds + size * self.values(column)
        return seconds
