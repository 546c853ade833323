"""Say which format a table is in, and what it holds."""

import re

import numpy as np

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import SKIP
from scenarist.analysis.notes import note
from scenarist.analysis.readers.dates import DAY, month_of, weekday_of
from scenarist.analysis.readers.formats import events, traffic, weather
from scenarist.analysis.readers.formats.accounting import find_roles
from scenarist.analysis.readers.formats.content import (
    content_of,
    is_aside,
    is_of_spells,
    named_for,
    planned_kind,
    totals_of_events,
)
from scenarist.analysis.readers.formats.event_columns import (
    OF_THE_RECORD,
    find_event_details,
    find_event_times,
    is_clock,
)
from scenarist.analysis.readers.formats.hints import DAY_OF_YEAR, measure_hinted
from scenarist.analysis.readers.formats.keys import listed_by
from scenarist.analysis.readers.formats.layouts import EVENTS, LAYOUTS
from scenarist.analysis.readers.formats.reshaping import reshape
from scenarist.analysis.readers.roles import column_named, says, spaced
from scenarist.analysis.readers.sources.slots import dates_across, day_slots, spread_columns
from scenarist.analysis.readers.sources.stamps import (
    TIME_ROLES,
    UTC_WORDS,
    ask_date,
    ask_half_days,
    first_stamps,
    holds_dates,
    overrun,
)
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.time_forms import TimeForm

FORMATS = (*traffic.FORMATS, *events.FORMATS, *weather.FORMATS)
_NO_CLOCK = r"duration|elapsed|updated?|travel|journey|peak|max\w*|sun\w*|hours"
_WEEK, _WEEKDAY = "(?<!of )(iso)?week(?! ?day)|kw|semaine", "(iso)?(week)?day|dow|wochentag|jour"
_PLAIN_TIMES = TimeForm.DATED | TimeForm.CLOCK
# The parts of a date in other languages, whose longer names put them first or last.
_PARTS = {
    "year": "any|año|ano|anno|année|jahr|jaar|\\w*(年|年度|년|년도)$",
    "month": "mes|mese|mois|monat|maand|\\w*(月|月份|월)$",
    "day": "dia|día|giorno|jour|tag|dag|\\w*日$|일",
}
_INITIALS = {"year": "y+|yr|year", "month": "m", "day": "d", "time": "hh?", "minute": "mm|mi|min"}


def recognise(table: InputTable) -> str:
    """Match the table's columns to roles, take in what its format states, and give its content."""
    table.contents = tuple(LAYOUTS)
    chosen = table.chosen_content
    if chosen and chosen not in LAYOUTS:
        raise InputError("columns.no_content", table.name, got=chosen, choices=list(LAYOUTS))
    fitting = (form for form in FORMATS if form.fits(table))
    form = next((f for f in fitting if not chosen or _alike(f.content, chosen)), None)
    known: dict[str, str] = {}
    if not chosen and is_aside(table):
        return SKIP
    if form:
        table.format, table.known_format = form.name, True
        if form.content == SKIP:
            return SKIP
        if form.row:
            table.rename([name.strip() for name in form.columns.split(",")], form.widths)
        for role, names in form.roles.items():
            found = (column_named(name, table.columns) for name in names.split("|") if name)
            known[role] = next(filter(None, found), "")
    else:
        reshape(table)
        chosen, known = table.chosen_content, _time_parts(table)
    stated = chosen or (form and form.content)
    content, sure = (stated, True) if stated else content_of(table, "day" in known)
    if content == "incident" and not chosen and (named := named_for(table)) in EVENTS:
        content = named
    if content == "incident" and not chosen and not form and (planned := planned_kind(table)):
        content, sure = planned, False
    if not sure:
        table.guess("content", content, note("corridor.holds", content=content))
    if content in ("stations", "segments") and not form:
        known |= listed_by(table, content)
    table.match([LAYOUTS[content]], known)
    if content in EVENTS and not chosen and not form and is_of_spells(table):
        raise InputError("corridor.spells", table.name)
    as_saved = chosen or form or table.saved_by(2)
    if content in EVENTS and not as_saved and (column := totals_of_events(table)):
        raise InputError("corridor.event_totals", table.name, column=column)
    if content in EVENTS:
        find_event_times(table)
    if content not in ("stations", "segments"):
        _find_time(table)
    if form:
        table.stated |= {**form.states, **(form.inspect(table) if form.inspect else {})}
    elif content in EVENTS:
        find_event_details(table)
    elif content not in ("stations", "segments"):
        find_roles(table)
        if "time" in table.roles and not table.holds(table.roles["time"], _PLAIN_TIMES, 0):
            table.values.times = first_stamps(table)  # bare figures did not show as times before
        if "time" in table.roles and table.values.distinct(table.columns_for(TIME_ROLES)) > 11:
            ask_half_days(table)
        clocked = "time" in table.roles and not holds_dates(table, table.roles["time"])
        if clocked and "half" not in table.roles and overrun(table, table.values.cells).any():
            table.stated["overruns"] = "yes"
    return content


def _alike(content: str, chosen: str) -> bool:
    return chosen in content.split("+") or content == chosen or {content, chosen} <= set(EVENTS)


def _time_parts(table: InputTable) -> dict[str, str]:
    """Where no column has whole stamps: parts of one under longer names, such as COUNT_HOUR."""
    dated = list(table.dated())
    if any(len(set(table.sample(n))) > 1 and not table.values.is_date_only(n) for n in dated):
        return {}
    whole = [
        n for n in table.columns if table.sample(n) and all(map(str.isdecimal, table.sample(n)))
    ]
    initials = {p: [n for n in whole if re.fullmatch(f, n.lower())] for p, f in _INITIALS.items()}
    if all(initials[p] for p in ("year", "month", "day")) and not (dated or table.saved_by(3)):
        return {part: names[0] for part, names in initials.items() if names}
    minutes = [
        n
        for n in whole
        if says(n, r"minute$|\w*(?<![区區部])分$|분") and table.values.values(n).max() < 60
    ]
    hours = (n for n in whole if says(n, r"hour|hr|hora|heure|stunde|uur|\w*[時时]( hours)?$|시"))
    parts = {
        "time": [
            n
            for n in hours
            if _counts_hours(table, n) or (minutes and table.values.values(n).max() <= 24)
        ],
        "minute": minutes,
    }
    for part in ("year", "month", "day") if not dated else ():
        named = (n for n in whole if says(n, f"{part}$|{_PARTS[part]}"))
        parts[part] = sorted((n for n in named if _could_be(table, n, part)), key=len)
    if not dated and not parts["month"]:
        parts["month"] = [n for n in table.spare("month$") if any(map(month_of, table.sample(n)))]
    if not dated and not (parts["month"] and parts["day"]) and (days := table.spare(DAY_OF_YEAR)):
        parts |= {"month": [""], "day": days}
    elif not dated and parts["year"] and (weeks := [n for n in whole if says(n, _WEEK)]):
        days = [
            n
            for n in table.spare(_WEEKDAY)
            if all(weekday_of(c) > 0 for c in table.values.texts(n))
        ]
        if days and not (parts["month"] and set(parts["day"]) - set(days)):
            parts |= {"month": [""], "week": weeks, "day": days}
            table.guess("week", weeks[0], note("corridor.iso_weeks", column=weeks[0]))
    if any(table.holds(name, TimeForm.CLOCK) for name in table.columns):
        del parts["time"]
    return {role: names[0] for role, names in parts.items() if names}


def _could_be(table: InputTable, column: str, part: str) -> bool:
    """Dia_mes is the day of the month, and Mes_any the month of the year."""
    most = table.values.values(column).max()
    if says(column, f"{part}$"):
        return True
    larger = [*_PARTS][: [*_PARTS].index(part)]
    others = "|".join(words for key, words in _PARTS.items() if key not in (part, *larger))
    return not says(column, others) and (most > 90) == (part == "year")


def _find_time(table: InputTable) -> None:
    """A column of dates is the time, whatever its name."""
    roles = table.roles
    for role in {"time", "date"} & set(roles) - set(table.chosen_columns):
        cells = table.sample(roles[role])  # "Valid" may say yes or no, and "Period" AM or PM
        if cells and not re.search(r"\d", "".join(cells)):
            del roles[role]
    table.offer("date", list(filter(table.has_six_digits, table.spare())))
    of_year = "year" in roles and ("week" in roles or says(roles.get("day", ""), DAY_OF_YEAR))
    if not (of_year or {"year", "month", "day"} <= set(roles)) or "date" in roles:
        day = roles.get("day")
        for part in ("year", "month", "week", "day"):
            roles.pop(part, None)
        timed = {"time", "date"} & set(roles)
        counted = [name for name in table.counted_dates() if name in table.spare() and not timed]
        written = sorted(table.dated(), key=lambda name: says(name, OF_THE_RECORD))
        column = next(iter([*written, *counted, None if timed else day]))
        whole = "time" in roles and holds_dates(table, roles["time"])
        if column and column not in roles.values() and "date" not in roles and not whole:
            stamped = "time" not in table.chosen_columns and not table.values.is_date_only(column)
            roles["date" if "time" in roles and not stamped else "time"] = column
    if "time" not in roles or (
        "date" not in roles
        and table.holds(roles["time"], TimeForm.DATE | TimeForm.COMPACT, 1)
        and table.values.is_date_only(roles["time"])
    ):
        spare = [name for name in table.spare() if name not in spread_columns(table.columns)]
        clocks = [n for n in spare if table.holds(n, TimeForm.CLOCK) and not says(n, _NO_CLOCK)]
        if not table.known_format and not spread_columns(table.columns):
            clocks += [name for name in spare if _counts_hours(table, name)]
            numbers = (
                n
                for n in spare
                if {"date", "time"} & set(roles) and table.values.distinct([n]) > 11
            )
            clocks += [
                n
                for n in numbers
                if is_clock(table, n) and not (says(n, _NO_CLOCK) or measure_hinted(n))
            ]
        dates = table.columns_for(["date", "time"])[:1]
        daily = dates and table.values.distinct(dates) == len(table.values.cells) > 2
        if daily and table.layout == LAYOUTS["weather"]:  # those are of its highs and lows
            clocks = []
        elif dates and not daily and not clocks:
            clocks = [name for name in spare if _falls_on(table, name, dates[0])]
        if clocks and table.chosen_columns.get("time") != "":
            roles |= {"date": roles["time"]} if "time" in roles else {}
            roles["time"] = clocks[0]
    if hour := re.fullmatch("(.+) (hr|hour)", spaced(roles.get("time", ""))):
        table.offer("minute", table.spare(f"^{hour[1]} min$"))
    _prefer_finer(table)
    for role in ("time", "end") if not table.known_format else ():
        _prefer_local(table, role)
    dated = {"date", "day"} & set(roles) or dates_across(table.columns)
    time = roles.get("time")
    if dated or (time and not table.holds(time, TimeForm.CLOCK) and not _counts_hours(table, time)):
        return
    if not time and not day_slots(table.columns):
        raise table.lacks(note("columns.of_times"), "time")
    ask_date(table)


def _falls_on(table: InputTable, column: str, date: str) -> bool:
    """Whether it holds whole stamps, within the days of a column of dates."""
    if not table.holds(column, TimeForm.STAMP) or says(column, OF_THE_RECORD):
        return False
    days = table.values.seconds(column) // DAY - table.values.seconds(date) // DAY
    return bool(np.mean(days == 0) > 0.9)


def _prefer_finer(table: InputTable) -> None:
    """Readings may carry their day and their hour beside their own interval."""
    roles, keys = table.roles, table.columns_for(TIME_ROLES)
    settled = table.known_format or {*TIME_ROLES} & {*table.chosen_columns} or "end" in roles
    if settled or not keys or table.layout in map(LAYOUTS.get, EVENTS):
        return
    if (finer := table.values.finer_stamps(keys)) and not says(finer, OF_THE_RECORD):
        for role in TIME_ROLES:
            roles.pop(role, None)
        roles["time"] = finer


def _prefer_local(table: InputTable, role: str) -> None:
    """Where each time is written twice, the one that is not on UTC needs no time zone."""

    def is_utc(name: str) -> bool:
        return says(name, UTC_WORDS) or "".join(table.sample(name)[:1]).endswith(("Z", "+00:00"))

    time = table.roles.get(role, "")
    if time and is_utc(time) and role not in table.chosen_columns:
        for name in table.spare(holding=TimeForm.STAMP):
            hours = set((table.values.seconds(name) - table.values.seconds(time)) / 3600)
            shifted = len(hours) <= 2 and all(0 < abs(h) <= 14 and h % 0.5 == 0 for h in hours)
            other = "updated?|standard|lst" + "|end|to" * (not says(time, "end|to"))
            if shifted and not is_utc(name) and not says(name, other):
                table.roles[role] = name
                return


def _counts_hours(table: InputTable, column: str) -> bool:
    """Whole numbers that go round the clock, each about as often as the others."""
    if not all(cell.isdecimal() and len(cell) < 3 for cell in table.sample(column)):
        return False
    hours, rows = np.unique(table.values.values(column), return_counts=True)
    return hours.tolist() in ([*range(24)], [*range(1, 25)]) and rows.min() >= 0.5 * rows.max()
