"""When each row is, and which clock says so."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import Question
from scenarist.analysis.notes import Note, note
from scenarist.analysis.readers.dates import (
    DAY,
    MINGUO,
    MONTHS,
    Stamps,
    as_seconds,
    from_iso_week,
    month_of,
    parse_clock,
    span_form,
    weekday_of,
)
from scenarist.analysis.readers.formats.format import title_text
from scenarist.analysis.readers.formats.hints import mentions
from scenarist.analysis.readers.numbers import by_cell, distinct_text
from scenarist.analysis.readers.roles import PLACE_ROLES, says, unit_in
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.time_forms import TimeForm

TIME_ROLES = ("time", "date", "year", "month", "week", "day", "minute", "half")
UTC_WORDS = "utc|gmt|zulu"
_CLOCKS = {"utc": UTC_WORDS, "standard": "lst|local standard time|normal(tid|zeit)"}
_STANDARD = "(ak|a|nz|a?[ecmpw])st|cet|mez"  # which people also write for the local clock
_NOON = DAY // 2
_HALVES = {"a": 0, "p": _NOON}
_STARTS = r"start\w*|begin\w*|from|von|fr(a|ån)|d[ée]but|inicio"
_ENDS = "end|ending|ended|endtime|ende|bis|fin|eind\\w*"
_YEAR_FIRST = re.compile(r"(?<!\d)((?:19|20)\d\d)[-_./]?(0[1-9]|1[0-2])[-_./]?([0-3]\d)(?!\d)")
_RUN_TOGETHER = re.compile(r"(?<!\d)([0-3]\d)([0-3]\d)(20\d\d)(?!\d)")
_YEAR_LAST = re.compile(
    rf"(?i)(?<![\da-z])(?:\d\d?[-_./]\d\d?[-_./]|(?:\d\d? )?(?:{'|'.join(MONTHS)})[a-z]*"
    r" (?:\d\d?,? )?)(?:19|20)\d\d(?!\d)"
)


@dataclass(frozen=True)
class Clock:
    kind: str  # local, standard (all year), utc, or offset (the file's own)
    zone: str | None = None  # the local zone, where the file or its format gives it
    quiet_at_night: bool = False  # by its times as written, and the analyst has named no clock


def _written_stamps(table: InputTable, block: pa.Table, time_role: str, date_role: str) -> Stamps:
    roles = table.roles
    time, date = roles.get(time_role), roles.get(date_role)
    if time and holds_dates(table, time) and not (date and table.values.is_clock_only(time)):
        return table.times(time, block)
    if not (date or "day" in roles):
        if "midnight" not in table.stated:
            return table.times(str(time), block)
        days = Stamps(np.full(len(block), float(table.stated["midnight"])))
    elif time and date and date_role == "date":
        # A sheet may write each date once, or merge its cells, beside that day's times.
        days = table.times(date, pa.table({date: pc.fill_null_forward(block[date])}))
        if pc.any(pc.and_(block[date].is_null(), block[time].is_valid())).as_py():
            table.note(note("columns.dates_filled"))
    else:
        days = table.times(date, block) if date else Stamps(_from_parts(table, block))
    if date and not table.values.is_date_only(date):
        return days
    if days.offsets is not None and not np.nansum(np.abs(days.offsets)):
        days = Stamps(days.seconds)  # a date's Z says nothing of the clock beside it
    days = Stamps((days.seconds + 11 * 3600) // DAY * DAY, days.offsets)
    if not time:
        return days
    clock = _clock(table, time, block)
    minutes = table.numbers(roles["minute"], block) if "minute" in roles else 0
    seconds = np.where(clock.seconds % 3600 == 0, clock.seconds + minutes * 60, clock.seconds)
    if "half" in roles and time_role == "time":
        later = by_cell(block[roles["half"]], lambda half: _HALVES.get(half[:1].lower(), np.nan))
        seconds = np.where(
            np.isnan(later) | (seconds >= 13 * 3600), seconds, seconds % _NOON + later
        )
    if "overruns" in table.stated:
        seconds = seconds + overrun(table, block)
    return Stamps(days.seconds + seconds, days.offsets if clock.offsets is None else clock.offsets)


def row_stamps(
    table: InputTable, block: pa.Table, time_role: str = "time", date_role: str = "date"
) -> Stamps:
    """From one column, from a date and a time of day, or from a column for each part."""
    stamps = _written_stamps(table, block, time_role, date_role)
    if table.stated.get("half_days") != "in-turn":
        return stamps
    return replace(stamps, seconds=_in_turn(table, block, stamps.seconds)[0])


def _in_turn(table: InputTable, block: pa.Table, seconds: np.ndarray) -> tuple[np.ndarray, float]:
    """Times on a 12-hour clock, with evenings after mornings; and the most turns in one day."""
    days, clock = seconds // DAY, pd.Series(seconds % _NOON)
    named = table.columns_for([*PLACE_ROLES, "class", "measure_name"])
    keys = [days, *(distinct_text(block[name])[0] for name in named)]
    turns = (clock.groupby(keys).diff() < 0).groupby(keys).cumsum()
    # A block that begins within a day, and has no noon in it, has that day's evening.
    leading = np.logical_and.accumulate(days == days[0])
    evening = leading & (turns.groupby(keys).transform("max") == 0) & ~leading[-1]
    return (days * DAY + clock + _NOON * (turns + evening)).to_numpy(), turns.max()


def ask_half_days(table: InputTable) -> None:
    """Readings in order show by that order which are the evening's."""
    seconds = first_stamps(table)
    if _lacks_halves(seconds, 0) and _in_turn(table, table.values.cells, seconds)[1] == 1:
        text, why = note("corridor.half_days"), note("corridor.no_halves")
        kinds = ("in-turn", "as-written")
        table.stated["half_days"] = table.ask("half_days", text, kinds, why=why, proposed="in-turn")
        table.values.times = first_stamps(table)


def first_stamps(table: InputTable) -> np.ndarray:
    """The first rows' times, once their columns have roles."""
    unread = dict(table.unread)  # the reading itself counts these
    seconds, table.unread = row_stamps(table, table.values.cells).seconds, unread
    return seconds


def overrun(table: InputTable, block: pa.Table) -> np.ndarray:
    """Seconds to add where a day's readings begin after midnight and run on under its date."""
    keys = table.columns_for(
        ["date", "month", "week", "day", *PLACE_ROLES, "class", "measure_name"]
    )
    days = [distinct_text(pc.fill_null_forward(block[n]))[0] for n in keys] or [
        np.zeros(len(block))
    ]
    clock = pd.Series(parse_clock(block[table.roles["time"]])[0].seconds).groupby(days)
    back = clock.diff().where(clock.transform("first") > 0, 0)
    in_turn = not back.between(-23 * 3600, 0, "neither").any()
    return (back < 0).groupby(days).cumsum().to_numpy() * DAY * in_turn


def _clock(table: InputTable, column: str, block: pa.Table) -> Stamps:
    """Times of day, which may be the numbers of a day's intervals, minutes or seconds."""
    if table.values.is_clock_only(column):
        return Stamps(table.times(column, block).seconds % DAY)
    if all(map(str.isdecimal, table.sample(column))):
        numbers = np.unique(table.values.values(column))
        if len(numbers) in (48, 96, 288) and len(steps := set(np.diff(numbers))) == 1:
            slots = (table.numbers(column, block) - numbers[0]) / steps.pop()
            return Stamps(slots * DAY / len(numbers))
        if len(numbers) > 24 and 2400 < numbers[-1] <= DAY and (numbers % 100 >= 60).any():
            return Stamps(table.numbers(column, block))
    hours = table.values.values(column)
    # 7.75 is no time in hours and minutes.
    if len(hours) and hours.max() <= 24 and np.mean(hours % 1 > 0.6) > 0.1:
        return Stamps((table.numbers(column, block) * 60).round() * 60)
    return table.clock(column, block)


def ask_date(table: InputTable) -> None:
    """A one-day sheet gives its date once: in a corner, its title, its sheet's name or its own."""
    title = "\n".join(
        " ".join(filter(None, row)) for row in (*table.header.title, table.columns[:1])
    )
    labelled = re.search(r"(?im)^(?:start |count |survey )?date:? +(.+)$", title)
    default = labelled[1] if labelled else date_in(table.columns[0]) or date_in(table.grid.sheet)
    # A title's or a file name's date may be that of the download.
    proposed = date_in(title) or date_in(table.name)
    if not (default or proposed or table.given("date")):
        table.asked["date"] = Question("date", note("corridor.date"), ())
        raise InputError(
            "columns.undated", table.name, listing=note("columns.named", columns=table.columns)
        )
    why = note("corridor.no_date")
    answer = table.ask("date", note("corridor.date"), (), default, why=why, proposed=proposed)
    day = table.times("date", pa.table({"date": [answer]})).seconds[0]
    if np.isnan(day):
        raise InputError("corridor.bad_date", table.name, given=answer)
    table.stated["midnight"] = str(day // DAY * DAY)


def date_in(text: str) -> str | None:
    """The one date in a text, if it has just one."""
    found = {"-".join(parts) for parts in _YEAR_FIRST.findall(text)}
    found = found or {"-".join(parts) for parts in _RUN_TOGETHER.findall(text)}
    found = found or {date.replace("_", "-") for date in _YEAR_LAST.findall(text)}
    return found.pop() if len(found) == 1 else None


def holds_dates(table: InputTable, column: str) -> bool:
    return table.holds(column, TimeForm.DATED, share=0)


def _from_parts(table: InputTable, block: pa.Table) -> np.ndarray:
    if (month := table.roles.get("month")) and any(map(month_of, table.sample(month)[:5])):
        numbers = by_cell(block[month], lambda name: month_of(name) or np.nan)
        block = block.drop(month).append_column(month, pa.array(numbers))
    roles = table.roles
    if "week" in roles:
        year, week = (table.numbers(roles[part], block) for part in ("year", "week"))
        return from_iso_week(year, week, by_cell(block[roles["day"]], weekday_of))
    parts = {p: table.numbers(roles[p], block) for p in ("year", "month", "day") if p in roles}
    later = 0 if "month" in parts else (parts.pop("day") - 1) * DAY  # a day of the year
    year = parts["year"]
    if not roles["year"].isascii():
        year = np.where((year > 90) & (year < 130), year + MINGUO, year)
    parts["year"] = np.where(year < 69, year + 2000, np.where(year < 100, year + 1900, year))
    return (
        as_seconds(pd.to_datetime(pd.DataFrame({"month": 1, "day": 1} | parts), errors="coerce"))
        + later
    )


def _time_names(table: InputTable) -> str:
    names = table.columns_for(["time", "date"])
    return " ".join(names[:1] if names and holds_dates(table, names[0]) else names)


def doubt_half_days(table: InputTable, seconds: np.ndarray) -> None:
    """Days whose hours run only from 1 to 12 have lost their AM and PM."""
    if not table.known_format and "half_days" not in table.asked and _lacks_halves(seconds, 2):
        table.guess("half_days", "", note("corridor.halves_lost"))


def _lacks_halves(seconds: np.ndarray, more_days: int) -> bool:
    some = seconds[:: len(seconds) // 10_000 | 1]
    days, hours = np.divmod(some[~np.isnan(some)] // 3600, 24)
    return {*np.unique(hours)} == {*range(1, 13)} and np.ptp(days) >= more_days


def ask_clock(table: InputTable, offsets: np.ndarray, shifted: bool = False) -> Clock:
    """`offsets` are those that the stamps state, NaN where they state none.

    `shifted` says that the readings' daily round does not fit a local clock.
    """
    stated, offsets = table.stated, offsets[~np.isnan(offsets)]
    if offsets.any():
        stated["clock"] = "offset"
    elif len(offsets) and "looks_local" in stated:
        table.note(note("columns.not_utc"))
    elif named := "utc" if len(offsets) else unit_in(_time_names(table), _CLOCKS):
        stated["clock"] = named
    choices = ("local", "standard", "utc", *["offset"] * (stated.get("clock") == "offset"))
    usual = stated.get("usual_clock")  # of a source that gives another on request, and no sign
    if usual and (_has_zulu_times(table) or shifted or "clock" in table.assumed):
        stated.setdefault("clock", usual)
    text, why = note("columns.clock"), note("corridor.clock_unsaid")
    if not table.known_format:  # this may be only the clock of the download's own time
        zones = [cell for name in table.spare("tz|time ?zone") for cell in table.sample(name)[:1]]
        ends = table.labels("end")[:1] if not table.saved_by(3) else []
        zones += ["utc" for end in ends if re.search(r"(Z|\+00:?00)$", end)]
        about = " ".join([table.member.stem, title_text(table), *zones])
        if titled := unit_in(about, _CLOCKS):
            usual, why = titled, note("corridor.clock_in_title")
        elif "precipitation" in table.roles and says(_time_names(table), _STANDARD):
            usual, why = "standard", note("corridor.clock_in_title")
        elif shifted:
            usual, why = "utc", note("corridor.clock_shifted")
    kind = table.ask("clock", text, choices, None if usual else "local", why=why, proposed=usual)
    return Clock(kind, stated.get("zone"))


def _has_zulu_times(table: InputTable) -> bool:
    """A METAR gives its own time in UTC, as 011151Z."""
    found = (re.search(r"(\d\d):(\d\d).* \d\d(\d{4})Z ", " ".join(row)) for row in table.head[:5])
    return any(match and match[1] + match[2] == match[3] for match in found)


def warmest_at_night(table: InputTable, seconds: pd.Series) -> bool:
    """On a local clock, the air is warmest between noon and five. `seconds` is indexed by row."""
    named = (name for name in table.spare() if mentions(name, r"tmp[fc]|temp\w*|tair|air t\w*"))
    column = next((name for name in named if table.values.varies(name)), None)
    if not column:
        return False
    warmth = pd.Series(table.values.numbers(column)).reindex(seconds.index)
    by_day = warmth.groupby(seconds // DAY)
    change = (warmth - by_day.transform("mean")).dropna()
    swing = (change * np.exp(2j * np.pi * seconds / DAY)).sum()
    plain = by_day.ngroups >= 5 and abs(swing) > 0.3 * change.abs().sum()
    return bool(plain and not 11 <= np.angle(swing) % (2 * np.pi) * 12 / np.pi <= 17.5)


def ask_stamped_at_end(table: InputTable, why: Note | None = None) -> bool:
    """`why` is a reason to think that the source stamps the ends of its intervals."""
    if span_form(table.sample(table.roles["time"]) if "time" in table.roles else []):
        table.stated.setdefault("stamps", "start")
    elif says(_time_names(table), _ENDS) or _runs_to_24(table):
        table.stated.setdefault("stamps", "end")
    if "usual_stamps" in table.stated:
        why = note("corridor.publisher_ends")
    elif not why and _runs_to_midnight(table):
        why = note("corridor.to_midnight")
    likely = why and not says(_time_names(table), _STARTS)
    text, usual = note("columns.stamps"), None if likely else "start"
    return table.ask("stamps", text, ("start", "end"), usual, why=why, proposed="end") == "end"


def _runs_to_midnight(table: InputTable) -> bool:
    """Whole days of readings that lack their first midnight, and have the one after their last."""
    if table.known_format or table.stated.get("rows") == "vehicle" or "time" not in table.roles:
        return False
    step, times = table.values.beat(table.columns_for(PLACE_ROLES)), table.values.times
    if "overruns" in table.stated:
        times = times + overrun(table, table.values.cells)
    if not step or step >= DAY or np.isnan(times).all() or np.nanmin(times) % DAY != step:
        return False
    return bool(np.nanmax(times) % DAY == 0 or table.values.is_partial)


def _runs_to_24(table: InputTable) -> bool:
    """A day that has a 24:00 and no 00:00 is stamped at the ends of its intervals."""
    cells = table.sample(table.roles["time"]) if "time" in table.roles else []
    hours = {m[1] for cell in cells if (m := re.search(r"(?:^|[ T])(24|0?0)(:?00){0,2}$", cell))}
    # A 25 numbers the day's intervals, and a 25:00 is of a day that runs on past midnight.
    return hours == {"24"} and not any(re.match(r"25(:|$)", cell) for cell in cells)


def commonest_step(gaps: np.ndarray) -> float | None:
    """The usual seconds between readings: the commonest gap, or a common one that divides it."""
    steps, counts = np.unique(gaps[gaps > 0], return_counts=True)
    if not len(steps):
        return None
    usual = steps[counts.argmax()]
    near = gaps[np.abs(gaps - usual) < usual / 4]
    if counts.max() < len(near) / 2:  # stamps that jitter have no commonest gap to speak of
        return float(np.median(near))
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
