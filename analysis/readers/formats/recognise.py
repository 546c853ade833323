"""Say which format a table is in, and what it holds."""

import numpy as np

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers.formats import events, traffic, weather
from scenarist.analysis.readers.formats.accounting import find_roles
from scenarist.analysis.readers.formats.content import (
    NAMED_FOR,
    content_of,
    is_aside,
    is_of_spells,
    is_of_works,
)
from scenarist.analysis.readers.formats.hints import hints
from scenarist.analysis.readers.formats.keys import find_direction
from scenarist.analysis.readers.formats.layouts import EVENTS, LAYOUTS
from scenarist.analysis.readers.roles import column_named, says, unit_in
from scenarist.analysis.readers.sources.event_words import category_in
from scenarist.analysis.readers.sources.slots import dates_across, day_slots, spread_columns
from scenarist.analysis.readers.sources.stamps import TIME_ROLES, ask_date
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.tables import SKIP
from scenarist.analysis.readers.time_forms import TimeForm

FORMATS = (*traffic.FORMATS, *events.FORMATS, *weather.FORMATS)
_START = r"(start|begin|began|creat|report|occur|open|detect|notif|receiv|from)\w*"
_END = r"end(ed|ing|s|time|date)?|(clos|clear|reopen|finish|stop|resolv|restor)\w*|until"
_LENGTH = "duration|elapsed|updated?"
_LANES = r"^(?!.*(duration|time)).*(lanes? (block|clos)|(blocked|closed) lane)\w*"
_NOT_THE_END = r"(dispatch|arriv|notif|verif|respon|detect|report|creat|receiv|publish)\w*"


def recognise(table: InputTable) -> str:
    """Match the table's columns to roles, take in what its format states, and give its content."""
    table.contents = {key: layout.label for key, layout in LAYOUTS.items()}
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
    content, sure = (
        (chosen, True) if chosen else (form.content, True) if form else content_of(table)
    )
    named = unit_in(f"{table.member.stem} {table.grid.sheet}", NAMED_FOR)
    if content == "incident" and not chosen and named in EVENTS:
        content = named
    if content == "incident" and not chosen and not form and is_of_works(table):
        content, sure = "work_zone", False
    if not sure:
        table.guess("content", content, note("corridor.holds", label=LAYOUTS[content].label))
    table.match([LAYOUTS[content]], known)
    if content in EVENTS and not chosen and not form and is_of_spells(table):
        raise InputError("corridor.spells", table.name)
    if content in EVENTS:
        _find_ends(table)
    if content not in ("stations", "segments"):
        _find_time(table)
    if form:
        table.stated |= {**form.states, **(form.inspect(table) if form.inspect else {})}
    elif content in EVENTS:
        _find_event_id(table)
        _find_event_details(table)
    elif content not in ("stations", "segments"):
        find_roles(table)
    return content


def _alike(content: str, chosen: str) -> bool:
    return chosen in content.split("+") or content == chosen or {content, chosen} <= set(EVENTS)


def _find_ends(table: InputTable) -> None:
    """Every agency has its own names for an event's start and end, but they share a few words."""

    def edge(named: str, holding: TimeForm) -> list[str]:
        return [name for name in table.spare(named, holding) if not says(name, _LENGTH)]

    def undated(role: str) -> bool:
        return role not in table.roles or not table.holds(table.roles[role], TimeForm.WRITTEN, 0)

    table.offer(
        "time", edge(_START, TimeForm.STAMP | TimeForm.COUNT) + edge(_START, TimeForm.CLOCK)
    )
    if undated("time"):
        table.offer("date", edge(_START, TimeForm.WRITTEN))
    clocks = [name for name in edge(_END, TimeForm.CLOCK) if says(name, "time")]
    table.offer("end", edge(_END, TimeForm.STAMP | TimeForm.COUNT) + clocks)
    if undated("end"):
        table.offer("end_date", edge(_END, TimeForm.WRITTEN))
    table.offer("duration", table.spare("duration"))
    table.offer("lanes_blocked", table.spare(_LANES))
    table.offer("severity", table.spare("severity"))


def _find_event_id(table: InputTable) -> None:
    """A log may have a row for each person, vehicle or update, under the event's own number."""
    sample, when = table.values, table.columns_for(TIME_ROLES)
    numbers = [name for name in table.spare() if hints(name, "id") or says(name, "case")]
    events = {name: sample.distinct([name]) for name in numbers if "id" not in table.roles}
    shared = [name for name, count in events.items() if 1 < count < 0.95 * len(sample.cells)]
    table.offer("id", [n for n in shared if sample.distinct([n, *when]) == events[n]], sure=False)


def _find_event_details(table: InputTable) -> None:
    """Columns that show by their values what they are."""
    sample, roles = table.values, table.roles
    find_direction(table)
    telling = [n for n in table.spare() if any(map(category_in, table.sample(n)[:40]))]
    telling = [name for name in telling if not says(name, "street|road|address|location|agency")]
    if not {"type", "description"} & set(roles):
        table.offer("description", telling)
    if {"end", "end_date", "duration"} & set(roles) or "time" not in roles:
        return
    for name in table.spare(holding=TimeForm.STAMP):
        lengths = sample.seconds(name) - sample.seconds(roles["time"])
        lengths = lengths[~np.isnan(lengths)]
        if len(lengths) and np.mean(lengths >= 0) > 0.95 and not says(name, _NOT_THE_END):
            # A last change to the record may come long after the event itself.
            usual = 5 * 60 <= np.median(lengths) <= 4 * 3600
            if usual and table.offer("end", [name], sure=not says(name, "updated?|modified")):
                table.note(note("corridor.end_found", column=name))


def _find_time(table: InputTable) -> None:
    """A column of dates is the time, whatever its name."""
    roles = table.roles
    table.offer("date", list(filter(table.has_six_digits, table.spare())))
    if not {"year", "month", "day"} <= set(roles) or "date" in roles:
        day = roles.get("day")
        for part in ("year", "month", "day"):
            roles.pop(part, None)
        compact = (name for name in table.counted_dates() if name in table.spare())
        column = next(
            table.dated(), None if {"time", "date"} & set(roles) else day or next(compact, None)
        )
        if column and column not in roles.values() and "date" not in roles:
            roles["date" if "time" in roles else "time"] = column
    if "time" not in roles or (
        "date" not in roles and table.holds(roles["time"], TimeForm.DATE, 1)
    ):
        spare = [name for name in table.spare() if name not in spread_columns(table.columns)]
        clocks = [n for n in spare if table.holds(n, TimeForm.CLOCK) and not says(n, _LENGTH)]
        if not table.known_format and not spread_columns(table.columns):
            clocks += [name for name in spare if _counts_hours(table, name)]
        if clocks and table.chosen_columns.get("time") != "":
            roles |= {"date": roles["time"]} if "time" in roles else {}
            roles["time"] = clocks[0]
    dated = {"date", "day"} & set(roles) or dates_across(table.columns)
    time = roles.get("time")
    if dated or (time and not table.holds(time, TimeForm.CLOCK) and not _counts_hours(table, time)):
        return
    if not time and not day_slots(table.columns):
        raise table.lacks(note("columns.of_times"), "time")
    ask_date(table)


def _counts_hours(table: InputTable, column: str) -> bool:
    """Whole numbers that go round the clock, each about as often as the others."""
    if not all(cell.isdecimal() and len(cell) < 3 for cell in table.sample(column)):
        return False
    hours, rows = np.unique(table.values.values(column), return_counts=True)
    return hours.tolist() in ([*range(24)], [*range(1, 25)]) and rows.min() >= 0.5 * rows.max()
