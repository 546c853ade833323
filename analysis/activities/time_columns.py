"""The columns of a diary that say when: clock times, dates, days of the week and time slices."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from scenarist.analysis.notes import note
from scenarist.analysis.readers.dates import parse_clock
from scenarist.analysis.readers.merging.clocks import from_utc, zone_named
from scenarist.analysis.readers.roles import squashed
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.time_forms import TimeForm
from scenarist.analysis.times import DAY, DAY_KEYS

FEWEST_SLICES = 8

# Of days, a spreadsheet's serial numbers too; among times those would be seconds.
_DAYS = TimeForm.DATED | TimeForm.DAY_COUNT
_SLOTS = (48, 72, 96, 144, 288)
_MINUTES_IN = {"minutes": 1, "hours": 60, "seconds": 1 / 60, "days": DAY}
# The numbers that each way of counting gives to the weekend.
_WEEKENDS = {"sunday-1": (1, 7), "monday-1": (6, 7), "monday-0": (5, 6), "sunday-0": (0, 6)}
_SLICE_NAME = re.compile(
    r"(.*?)(\d\d?[:.h]\d\d(?::\d\d)?(?: ?[ap]m)?|\d+)(?: ?(?:-|–|to) ?\d\d?:\d\d)?", re.IGNORECASE
)
_OF_PLACES = re.compile(r"loc|place|wher", re.IGNORECASE)


@dataclass(frozen=True)
class SliceColumns:
    activities: list[str]
    places: list[str]  # empty, or one for each activity column
    starts: np.ndarray | None  # minutes after midnight; None where the columns are only numbered


def wall_clock_minutes(
    table: InputTable, columns: list[str], timezone: str | None
) -> list[np.ndarray]:
    """Minutes since 1970. Times in UTC are moved to the zone in which the days were lived."""
    stamps = [table.times(column) for column in columns]
    offsets = stamps[0].offsets
    if offsets is None or np.nan_to_num(offsets).any():
        return [each.seconds / 60 for each in stamps]
    text, why = note("diary_files.zone"), note("diary_files.in_utc")
    zone = zone_named(table.ask("timezone", text, (), timezone, why=why))
    return [from_utc(each.seconds, zone) / 60 for each in stamps]


def minutes_of(table: InputTable, columns: list[str]) -> list[np.ndarray]:
    """Minutes after midnight; or since 1970, where the columns hold dates as well."""
    if table.holds(columns[0], TimeForm.DATED):
        return [table.times(column).seconds / 60 for column in columns]
    if not all(map(table.is_numeric, columns)):
        return [table.clock(column).seconds / 60 for column in columns]
    numbers = np.array([table.numbers(column) for column in columns])
    numbers[numbers < 0] = np.nan  # a survey's code for "not known"
    likeliest = _time_form(numbers[~np.isnan(numbers)], table.sample(columns[0]), columns[0])
    form = _asked_form(table, likeliest)
    if form != "clock":
        return list(np.round(numbers * _MINUTES_IN[form], 3))
    largest = np.nanmax(numbers, initial=0)
    digits = np.round(numbers * (100 if largest < 49 else 0.01 if largest > 4859 else 1), 2)
    return list(digits // 100 * 60 + digits % 100 // 1)


def slot_minutes(table: InputTable) -> int | None:
    """The length of a slot, where each row's only time is the number of a slot of the day."""
    count = _slot_count(table)
    return DAY // count if count and _asked_form(table, "slots") == "slots" else None


def _asked_form(table: InputTable, likeliest: str) -> str:
    forms = (*["slots"] * bool(_slot_count(table)), "clock", *_MINUTES_IN)
    return table.ask("time_form", note("diary_files.time_form"), forms, likeliest)


def _slot_count(table: InputTable) -> int | None:
    column = table.roles.get("start")
    if not column or {"end", "duration"} & set(table.roles) or not table.is_numeric(column):
        return None
    numbers = np.unique(pd.Series(table.numbers(column)).dropna())
    if not len(numbers) or numbers[0] not in (0, 1) or (numbers % 1).any():
        return None
    # Past 30 they cannot be hours, even of a day that starts at 06:00.
    return next((n for n in _SLOTS if 30 < numbers[-1] < n + numbers[0]), None)


def _time_form(numbers: np.ndarray, cells: list[str], name: str) -> str:
    largest, whole = numbers.max(initial=0), (numbers % 1 == 0).all()
    if largest <= 2 and not whole:
        return "days"
    if largest <= 48:
        with_minutes = all(re.fullmatch(r"\d+[.,][0-5]\d", cell) for cell in cells)
        return "clock" if with_minutes and (np.round(numbers % 1, 2) < 0.6).all() else "hours"
    could_be_clock = whole and (numbers % 100 < 60).all()
    if largest > 4859:
        return "clock" if could_be_clock and (numbers // 100 % 100 < 60).all() else "seconds"
    return "clock" if could_be_clock and "min" not in name.lower() else "minutes"


def day_columns(table: InputTable) -> pd.DataFrame:
    """`day` names the diary day, `date` counts days from 1970, and `day_type` is its type."""
    days = pd.DataFrame({"day": "", "date": np.nan}, index=table.text.index)
    column = table.roles.get("day")
    if column and table.holds(column, _DAYS):
        days["date"] = table.times(column).seconds // 86_400
        days["day"] = date_names(days["date"])
        days["day_type"] = day_types(days["date"])
    elif column:
        days["day"] = table.text[column].fillna("")
        days["day_type"] = _named_day_types(table.text[column])
    if column := table.roles.get("weekday"):
        days["day_type"] = _stated_day_types(table, column)
    return days


def date_names(dates: pd.Series) -> pd.Series:
    known = dates.dropna().unique()
    return dates.map({date: str(np.datetime64(int(date), "D")) for date in known}).fillna("")


def day_types(dates: pd.Series) -> pd.Series:
    # Day 0, the first of January 1970, was a Thursday.
    return _day_types(((dates + 3) % 7 >= 5), dates.notna())


def _day_types(weekend: pd.Series, known: pd.Series) -> pd.Series:
    return weekend.map({True: "Weekend", False: "Weekday"}).astype("str").where(known)


def _named_day_types(names: pd.Series) -> pd.Series:
    start = names.str.lower().str.replace("week end", "weekend")
    weekend = start.str.startswith((*DAY_KEYS[5:], "weekend"), na=False)
    return _day_types(weekend, start.str.startswith((*DAY_KEYS, "week", "work"), na=False))


def _stated_day_types(table: InputTable, column: str) -> pd.Series:
    text, name = table.text[column].str.lower(), squashed(column)
    yes, no = text.isin(["1", "yes", "y", "true"]), text.isin(["0", "no", "n", "false"])
    if ("weekend" in name or "weekday" in name) and (yes | no | text.isna()).all():
        return _day_types(yes if "weekend" in name else no, yes | no)
    if table.holds(column, _DAYS):
        return day_types(pd.Series(table.times(column).seconds // 86_400))
    if not table.is_numeric(column):
        return _named_day_types(text)
    usual = "sunday-1" if name in ("travday", "tudiaryday") else "unused"
    choices = (*_WEEKENDS, "unused")
    numbering = table.ask("weekdays", note("diary_files.weekdays"), choices, usual)
    numbers = pd.Series(table.numbers(column))
    if numbering == "unused":
        table.note(note("diary_files.weekdays_unused", column=column))
    weekend = numbers.isin(_WEEKENDS.get(numbering, ()))
    return _day_types(weekend, numbers.between(0, 7) & (numbering != "unused"))


def slice_columns(columns: tuple[str, ...]) -> SliceColumns | None:
    """The longest run of columns named alike but for a time or a number, and its run of places."""
    runs: dict[str, dict[str, str]] = defaultdict(dict)
    for column in columns:
        if parts := _SLICE_NAME.fullmatch(column):
            runs[parts[1].lower()][parts[2]] = column
    activities = max((r for n, r in runs.items() if not _OF_PLACES.search(n)), key=len, default={})
    if len(activities) < FEWEST_SLICES:
        return None
    marks = list(activities)
    numbers = np.array([int(mark) for mark in marks if mark.isdecimal()])
    steps = np.diff(np.sort(numbers)) if len(numbers) == len(marks) else np.array([])
    starts: np.ndarray | None = None
    if len(steps) and (steps == 1).all() and sorted(numbers) != list(range(24)):
        marks.sort(key=int)
    elif len(steps) and (numbers % 100 >= 60).any():
        starts = numbers.astype(float)
    else:
        starts = parse_clock(pa.array(marks))[0].seconds / 60
        if np.isnan(starts).any():
            return None
    places = next(
        (r for n, r in runs.items() if _OF_PLACES.search(n) and r.keys() == activities.keys()), {}
    )
    return SliceColumns(
        [activities[mark] for mark in marks], [places[mark] for mark in marks if places], starts
    )
