"""A table's columns as numbers and times. Its decimal mark and date order are settled once."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, note
from scenarist.analysis.readers.dates import (
    DAY,
    WEEKDAY,
    DateOrder,
    ParsedStamps,
    Stamps,
    parse_clock,
    parse_date,
    parse_stamps,
    plain_iso,
    weekday_of,
)
from scenarist.analysis.readers.numbers import DecimalMark, decimal_mark, parse_numbers
from scenarist.analysis.readers.raw_table import RawTable
from scenarist.analysis.readers.roles import says, squashed
from scenarist.analysis.readers.time_forms import SOME, TimeForm, holds_times

_ORDERS: tuple[DateOrder, ...] = ("month-first", "day-first")
_ISO_DATE = re.compile(r"(?<!\d)(20\d\d)[-_.]?(\d\d)[-_.]?(\d\d)")
_OF_TIMES = r"\w*(time|date|stamp)\w*|ts|epoch|millis|unix|utc|start|end|created|reported"
_OF_SIX_DIGITS = "date|datum|fecha|(yy|jj|aa|dd|tt)mm(dd|tt|jj|yy|aa)|mmddyy"
_DIGITS = {"yymmdd": r"20\1-\2-\3", "ddmmyy": r"20\3-\2-\1", "mmddyy": r"20\3-\1-\2"}


def _spelled_out(cells: pa.Array | pa.ChunkedArray, order: str) -> pa.Array | pa.ChunkedArray:
    return pc.replace_substring_regex(
        cells.cast(pa.string()), r"^\s*(\d\d)(\d\d)(\d\d)\s*$", _DIGITS[order]
    )


class TypedTable(RawTable):
    """A cell that cannot be read becomes NaN, and is counted. `block` is one of `map_blocks`."""

    _date_order: DateOrder | None = None

    def holds(self, column: str, forms: TimeForm, share: float = 0.5) -> bool:
        return holds_times(self.sample(column)[:20], forms, share)

    def dated(self) -> Iterator[str]:
        """The columns that hold dates, whatever their names."""
        return (name for name in self.columns if self.holds(name, TimeForm.WRITTEN, SOME))

    def counted_dates(self) -> Iterator[str]:
        """The columns of dates as numbers. Unix times could be ids, but for their names."""
        counts = TimeForm.COUNT | TimeForm.DAY_COUNT
        for name in self.columns:
            named = says(name, _OF_TIMES)
            if self.holds(name, TimeForm.COMPACT | (counts if named else TimeForm.NONE), 0.9):
                yield name

    def has_six_digits(self, column: str) -> bool:
        """Whether it is named for dates, and holds such as 240331."""
        named = says(column, _OF_SIX_DIGITS) and column in self.columns
        cells = self.sample(column) if named else []
        return bool(cells) and all(len(cell) == 6 and cell.isdecimal() for cell in cells)

    def _digit_order(self, column: str) -> str:
        """Proposed: the order that reads most cells, and then keeps them closest together."""

        def misfit(order: str) -> tuple[int, float]:
            parsed = parse_stamps(_spelled_out(pa.array(self.sample(column)), order))
            return np.isnan(parsed.day_first).sum(), parsed.spread("day-first")

        with self._lock:
            text, named = note("columns.date_digits", column=column), squashed(column)
            default, proposed = named if named in _DIGITS else None, min(_DIGITS, key=misfit)
            return self.ask("date_digits", text, tuple(_DIGITS), default, proposed=proposed)

    def is_numeric(self, column: str) -> bool:
        values, failed = parse_numbers(self.whole[column], True, lambda cell: ".")
        return not failed and not np.isnan(values).all()

    def numbers(self, column: str, block: pa.Table | None = None) -> np.ndarray:
        plain = self._decimal_mark == "." or (not self._decimal_mark and self.grid.separator != ";")
        values, failed = parse_numbers(self._column(column, block), plain, self._settle_mark)
        self.count_unread(column, failed, again=block is None)
        return values

    def times(self, column: str, block: pa.Table | None = None) -> Stamps:
        cells = self._column(column, block)
        if self.has_six_digits(column):
            cells = _spelled_out(cells, self._digit_order(column))
        if pa.types.is_string(cells.type) and (stamps := plain_iso(cells)):
            return stamps
        parsed = parse_stamps(cells)
        order = self._settle_order(column, parsed) if parsed.depends_on_order() else "day-first"
        stamps, failed = parsed.read(order)
        self.count_unread(column, failed, again=block is None)
        return stamps

    def clock(self, column: str, block: pa.Table | None = None) -> Stamps:
        """A time of day (7:30, 0730, 7:30 PM) as seconds after midnight."""
        stamps, failed = parse_clock(self._column(column, block))
        self.count_unread(column, failed, again=block is None)
        return stamps

    def _column(self, column: str, block: pa.Table | None) -> pa.ChunkedArray:
        return (self.whole if block is None else block)[column]

    @cached_property
    def _decimal_mark(self) -> DecimalMark | None:
        if self.given("decimal_mark"):
            return self._ask_mark()
        return decimal_mark(cell for row in self.head[:40] for cell in row)

    def _settle_mark(self, cell: str) -> DecimalMark:
        if self._decimal_mark:
            return self._decimal_mark
        if self.grid.separator in (",", "") or ("." in cell and self.grid.separator != ";"):
            return "."
        return self._ask_mark(note("columns.either_mark", cell=cell))

    def _ask_mark(self, why: Note | None = None) -> DecimalMark:
        text, usual = note("columns.decimal_mark"), "comma" if self.grid.separator == ";" else None
        answer = self.ask("decimal_mark", text, ("point", "comma"), why=why, proposed=usual)
        return "." if answer == "point" else ","

    def _settle_order(self, column: str, parsed: ParsedStamps) -> DateOrder:
        with self._lock:
            shown = self._order_shown(parsed)
            if self._date_order is None:
                shown = shown or self._order_shown_in([column])
                why = note("columns.either_order", cell=parsed.either())
                text = note("columns.date_order")
                others = [name for name in self.dated() if name != column]
                default = shown or self._order_shown_in(others) or self._usual_order(parsed)
                # Days in a row, read the other way, are the same day of many months.
                near, far = sorted(_ORDERS, key=parsed.spread)
                is_run = parsed.spread(far) > 10 * parsed.spread(near)
                run = near if is_run else self._order_by_habit(parsed.either() or "")
                run = self._order_borne_out(column) or run
                answer = self.ask(
                    "date_order", text, _ORDERS, default, stated=bool(shown), why=why, proposed=run
                )
                self._date_order = cast(DateOrder, answer)
            return self._date_order

    def _order_borne_out(self, column: str) -> DateOrder | None:
        """The one order that fits a column of weekdays, or the date in the file's name."""
        if column not in self.columns:
            return None
        parsed = parse_stamps(pa.array([row[self.columns.index(column)] for row in self.head]))
        named = [parse_date("-".join(date))[0] // DAY for date in _ISO_DATE.findall(self.name)]
        weekdays = [
            [weekday_of(cell) if WEEKDAY.fullmatch(cell.lower()) else np.nan for cell in cells]
            for cells in zip(*self.head, strict=True)
        ]

        def fits(order: DateOrder) -> bool:
            days = parsed.read(order)[0].seconds // DAY
            told = any(np.mean((days + 3) % 7 + 1 == own) > 0.9 for own in weekdays)
            return told or bool(np.isin(days, named).any())

        fitting = [order for order in _ORDERS if fits(order)]
        return fitting[0] if len(fitting) == 1 else None

    def _order_by_habit(self, stamp: str) -> DateOrder | None:
        """Americans write slashes, AM and PM, and no leading zeros; others, dots and semicolons."""
        if re.match(r"\d\d?\.\d\d?\.", stamp) or self.grid.separator == ";":
            return "day-first"
        if self.saved_by(3):
            return None
        text = " ".join([*self.columns, *(cell[:80] for row in self.head[:5] for cell in row)])
        if re.search(r"[^\W\x00-\x7f]", text) or says(text, "km|kmh|kph"):
            return "day-first"
        american = re.match(r"\d/|\d\d/\d/", stamp) or says(text, r"\d\d ?[ap]m|mph|milepost")
        return "month-first" if american else "day-first"

    def _usual_order(self, parsed: ParsedStamps) -> str | None:
        """The format's order, unless it turns a run of days into the same day of many months."""
        usual = self.stated.get("usual_date_order")
        return usual if usual and usual == min((usual, *_ORDERS), key=parsed.spread) else None

    def _order_shown(self, parsed: ParsedStamps) -> DateOrder | None:
        day, month = parsed.only("day-first"), parsed.only("month-first")
        if min(len(day), len(month)) > 0.05 * max(len(day), len(month)):
            raise InputError("columns.mixed_dates", self.name, day=day[0], month=month[0])
        if not day and not month:
            return None
        return "day-first" if len(day) > len(month) else "month-first"

    def _order_shown_in(self, columns: Sequence[str]) -> DateOrder | None:
        """Look through the whole file."""
        columns = [name for name in columns if name in self.columns]
        for _, parse in self.grid.blocks(self.header, columns) if columns else ():
            for cells in parse().cells.columns:
                if shown := self._order_shown(parse_stamps(cells)):
                    return shown
        return None
