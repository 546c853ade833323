"""When each row is, and which clock says so."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scenarist.analysis.notes import note
from scenarist.analysis.readers.dates import DAY, Stamps, as_seconds
from scenarist.analysis.readers.roles import says
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.time_forms import TimeForm

TIME_ROLES = ("time", "date", "year", "month", "day", "minute")
UTC_WORDS = "utc|gmt|zulu"


@dataclass(frozen=True)
class Clock:
    kind: str  # local, standard (all year), utc, or offset (the file's own)
    zone: str | None = None  # the local zone, where the file or its format gives it


def row_stamps(
    table: InputTable, block: pa.Table, time_role: str = "time", date_role: str = "date"
) -> Stamps:
    """From one column, from a date and a time of day, or from a column for each part."""
    roles = table.roles
    time, date = roles.get(time_role), roles.get(date_role)
    if time and holds_dates(table, time):
        return table.times(time, block)
    if time and not (date or "day" in roles):
        day = _date_in_title(table)
        return Stamps(day + table.clock(time, block).seconds) if day else table.times(time, block)
    if time and date and date_role == "date":
        # A sheet may write each date once, or merge its cells, beside that day's times.
        days = table.times(date, pa.table({date: pc.fill_null_forward(block[date])}))
        if pc.any(pc.and_(block[date].is_null(), block[time].is_valid())).as_py():
            table.note(note("columns.dates_filled"))
    else:
        days = table.times(date, block) if date else Stamps(_from_parts(table, block))
    if not time or np.any(days.seconds % DAY > 0):
        return days
    clock = table.clock(time, block)
    minutes = table.numbers(roles["minute"], block) if "minute" in roles else 0
    seconds = np.where(clock.seconds % 3600 == 0, clock.seconds + minutes * 60, clock.seconds)
    return Stamps(days.seconds + seconds, days.offsets if clock.offsets is None else clock.offsets)


def _date_in_title(table: InputTable) -> float | None:
    """A one-day count sheet gives its date once, above the times of day."""
    title = "\n".join(" ".join(filter(None, row)) for row in table.header.title)
    found = re.search(r"(?im)^(?:start |count |survey )?date:? +(.+)$", title)
    if not found:
        return None
    day = table.times("the title's date", pa.table({"the title's date": [found[1]]})).seconds[0]
    return day // DAY * DAY


def holds_dates(table: InputTable, column: str) -> bool:
    return table.holds(column, TimeForm.DATED, share=0)


def _from_parts(table: InputTable, block: pa.Table) -> np.ndarray:
    parts = {part: table.numbers(table.roles[part], block) for part in ("year", "month", "day")}
    year = parts["year"]
    parts["year"] = np.where(year < 69, year + 2000, np.where(year < 100, year + 1900, year))
    return as_seconds(pd.to_datetime(pd.DataFrame(parts), errors="coerce"))


def _time_says(table: InputTable, pattern: str) -> bool:
    return says(f"{table.roles.get('time', '')} {table.roles.get('date', '')}", pattern)


def ask_clock(table: InputTable, offsets: np.ndarray, looks_local: bool = False) -> Clock:
    """`offsets` are those that the stamps state, NaN where they state none."""
    stated, offsets = table.stated, offsets[~np.isnan(offsets)]
    if offsets.any():
        stated["clock"] = "offset"
    elif len(offsets) and looks_local:
        table.note(note("columns.not_utc"))
    elif len(offsets) or _time_says(table, UTC_WORDS):
        stated["clock"] = "utc"
    elif _time_says(table, "lst"):
        stated["clock"] = "standard"
    choices = ("local", "standard", "utc", *["offset"] * (stated.get("clock") == "offset"))
    return Clock(table.ask("clock", note("columns.clock"), choices, "local"), stated.get("zone"))


def ask_stamped_at_end(table: InputTable) -> bool:
    if _time_says(table, "end|ending|endtime") or _runs_to_24(table):
        table.stated.setdefault("stamps", "end")
    return table.ask("stamps", note("columns.stamps"), ("start", "end"), "start") == "end"


def _runs_to_24(table: InputTable) -> bool:
    """A day that has a 24:00 and no 00:00 is stamped at the ends of its intervals."""
    cells = table.sample(table.roles["time"]) if "time" in table.roles else []
    hours = {m[1] for cell in cells if (m := re.search(r"(?:^|[ T])(24|0?0)(:?00){0,2}$", cell))}
    return hours == {"24"}


def commonest_step(gaps: np.ndarray) -> float | None:
    """The usual seconds between readings: the commonest gap, or a common one that divides it."""
    steps, counts = np.unique(gaps[gaps > 0], return_counts=True)
    if not len(steps):
        return None
    usual = steps[counts.argmax()]
    return float(steps[(usual % steps == 0) & (counts >= 0.5 * counts.max())][0])


def clocks_may_change(seconds: np.ndarray) -> np.ndarray:
    """Whether a wall-clock time is in the small hours of a Sunday on which some zones change."""
    days, hours = seconds // DAY, seconds % DAY // 3600
    maybe = (days % 7 == 3) & (hours >= 1) & (hours <= 3)
    dates = pd.DatetimeIndex(days[maybe].astype("int64").astype("datetime64[D]"))
    place = np.asarray(dates.month * 100 + dates.day)
    weeks = ((308, 314), (325, 407), (924, 1007), (1025, 1107))
    maybe[maybe] = np.any([(place >= first) & (place <= last) for first, last in weeks], axis=0)
    return maybe


def shown(seconds: float) -> str:
    return f"{pd.Timestamp(int(seconds), unit='s'):%Y-%m-%d %H:%M}"
