"""Say which format a table is in, and what it holds."""

import re

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers.formats import events, traffic, weather
from scenarist.analysis.readers.formats.layouts import EVENTS, LAYOUTS
from scenarist.analysis.readers.roles import column_named, says, unit_in
from scenarist.analysis.readers.sources.spread import day_slots, is_spread
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.tables import SKIP
from scenarist.analysis.readers.time_forms import TimeForm

FORMATS = (*traffic.FORMATS, *events.FORMATS, *weather.FORMATS)
_START = r"(start|begin|began|creat|report|occur|open|detect|notif|receiv|from)\w*"
_END = r"end(ed|ing|s|time|date)?|(clos|clear|reopen|finish|stop|resolv|restor)\w*|until"
_LENGTH = "duration|elapsed|updated?"
_LANES = r"^(?!.*(duration|time)).*(lanes? (block|clos)|(blocked|closed) lane)\w*"
_NAMED_FOR = {
    "work_zone": "work ?zones?|road ?works?|construction|planned closures?",
    "special_event": "special ?events?|games|concerts",
}


def recognise(table: InputTable) -> str:
    """Match the table's columns to roles, take in what its format states, and give its content."""
    table.contents = {key: layout.label for key, layout in LAYOUTS.items()}
    chosen = table.chosen_content
    if chosen and chosen not in LAYOUTS:
        raise InputError("columns.no_content", table.name, got=chosen, choices=list(LAYOUTS))
    fitting = (form for form in FORMATS if form.fits(table))
    form = next((f for f in fitting if not chosen or _alike(f.content, chosen)), None)
    known: dict[str, str] = {}
    if form:
        table.format = form.name
        if form.content == SKIP:
            return SKIP
        if form.row:
            table.rename([name.strip() for name in form.columns.split(",")], form.widths)
        for role, names in form.roles.items():
            found = (column_named(name, table.columns) for name in names.split("|") if name)
            known[role] = next(filter(None, found), "")
    content = chosen or (form.content if form else _content(table))
    if content == "incident" and not chosen:
        content = unit_in(table.member.stem, _NAMED_FOR) or content
    table.match([LAYOUTS[content]], known)
    if content in EVENTS:
        _find_ends(table)
    _find_time(table)
    if form:
        table.stated |= {**form.states, **(form.inspect(table) if form.inspect else {})}
    return content


def _alike(content: str, chosen: str) -> bool:
    return chosen in content.split("+") or content == chosen or {content, chosen} <= set(EVENTS)


def _content(table: InputTable) -> str:
    roles = {key: table.roles_in(layout) for key, layout in LAYOUTS.items()}

    def has(key: str, *any_of: str) -> bool:
        return any(role in roles[key] for role in any_of)

    measured = has("detectors", "volume", "speed", "occupancy")
    event_words = re.compile("incident|crash|accident|block|clos|severity|clear")
    of_events = any(event_words.search(name.lower()) for name in roles["incident"].values())
    if has("incident", "time", "date") and of_events and not has("detectors", "occupancy"):
        return "incident"
    if not measured and not day_slots(table.columns) and not _dated_column(table):
        if has("stations", "milepost", "latitude", "road", "direction", "detector", "length"):
            is_segments = has("segments", "station") and has("segments", "order", "length")
            return "segments" if is_segments else "stations"
        return "detectors"
    if has("probe", "travel_time") and not has("detectors", "volume"):
        return "probe"
    if has("weather", "precipitation", "snow"):
        return (
            "detectors+weather"
            if has("detectors", "volume", "occupancy") or (measured and has("detectors", "station"))
            else "weather"
        )
    is_log = has("incident", "end", "end_date", "duration", "type", "description")
    is_log |= bool(table.spare(_END, TimeForm.WRITTEN))
    return "incident" if is_log and not measured and not is_spread(table) else "detectors"


def _dated_column(table: InputTable) -> str | None:
    """The first column that holds dates, or failing that is named for a time."""
    roles = table.roles_in(LAYOUTS["weather"])
    named = roles.get("time") or roles.get("date") or roles.get("day")
    return next(table.dated(), named)


def _find_ends(table: InputTable) -> None:
    """Every agency has its own names for an event's start and end, but they share a few words."""

    def edge(named: str, holding: TimeForm) -> list[str]:
        return [name for name in table.spare(named, holding) if not says(name, _LENGTH)]

    def undated(role: str) -> bool:
        return role not in table.roles or not table.holds(table.roles[role], TimeForm.WRITTEN, 0)

    table.offer("time", edge(_START, TimeForm.STAMP) + edge(_START, TimeForm.CLOCK))
    if undated("time"):
        table.offer("date", edge(_START, TimeForm.WRITTEN))
    clocks = [name for name in edge(_END, TimeForm.CLOCK) if says(name, "time")]
    table.offer("end", edge(_END, TimeForm.STAMP) + clocks)
    if undated("end"):
        table.offer("end_date", edge(_END, TimeForm.WRITTEN))
    table.offer("duration", table.spare("duration"))
    table.offer("lanes_blocked", table.spare(_LANES))
    table.offer("severity", table.spare("severity"))


def _find_time(table: InputTable) -> None:
    """A column of dates is the time, whatever its name."""
    roles = table.roles
    if table.layout is None or table.layout.key in ("stations", "segments"):
        return
    if not {"year", "month", "day"} <= set(roles) or "date" in roles:
        for part in ("year", "month", "day"):
            roles.pop(part, None)
        column = _dated_column(table)
        if column and column not in roles.values() and "date" not in roles:
            roles["date" if "time" in roles else "time"] = column
    if not {"time", "date", "day"} & set(roles):
        raise table.lacks(note("columns.of_times"), "time")
