"""Say which format a table is in, and what it holds."""

import re
from collections.abc import Sequence

from scenarist.analysis.errors import InputError
from scenarist.analysis.readers.formats import events, traffic, weather
from scenarist.analysis.readers.formats.layouts import EVENTS, LAYOUTS
from scenarist.analysis.readers.roles import column_named, words
from scenarist.analysis.readers.sources.spread import day_slots, is_spread
from scenarist.analysis.readers.table import Table
from scenarist.analysis.readers.tables import SKIP
from scenarist.presentation.wording import listed

FORMATS = (*traffic.FORMATS, *events.FORMATS, *weather.FORMATS)
_DATE = re.compile(
    r"\d{1,4}[-/.]\w{1,9}[-/.]\d{1,4}(\b|T)|[A-Za-z]{3,9} \d\d?,? \d{4}|\d\d? [A-Za-z]{3,9} \d{4}"
)
_CLOCK = re.compile(r"(.*[ T])?\d\d?:\d\d")
_START = r"\b(start|begin|began|creat|report|occur|open|detect|notif|receiv|from)"
_END = r"\b(end(ed|ing|s|time|date)?\b|clos|clear|reopen|finish|stop|resolv|restor|until\b)"
_LENGTH = r"\b(duration|elapsed|updated?)\b"
_NAMED_FOR = {
    "work_zone": r"\b(work ?zones?|road ?works?|construction|planned closures?)\b",
    "special_event": r"\b(special ?events?|games|concerts)\b",
}


def recognise(table: Table) -> str:
    """Match the table's columns to roles, take in what its format states, and give its content."""
    table.contents = {key: layout.label for key, layout in LAYOUTS.items()}
    chosen = table.chosen_content
    if chosen and chosen not in LAYOUTS:
        raise InputError(
            f"{table.name} cannot hold {chosen!r}. Use {listed(table.contents, 12, 'or')}."
        )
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
        name = " ".join(words(table.member.stem))
        content = next((key for key, text in _NAMED_FOR.items() if re.search(text, name)), content)
    table.match([LAYOUTS[content]], known)
    if content in EVENTS:
        _find_ends(table)
    _find_time(table)
    if form:
        table.stated |= {**form.states, **(form.inspect(table) if form.inspect else {})}
    return content


def _alike(content: str, chosen: str) -> bool:
    return chosen in content.split("+") or content == chosen or {content, chosen} <= set(EVENTS)


def _content(table: Table) -> str:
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
    is_log |= bool(_named(_END, _holding(_DATE, table)))
    return "incident" if is_log and not measured and not is_spread(table) else "detectors"


def _holding(pattern: re.Pattern[str], table: Table) -> list[str]:
    return [name for name in table.columns[:50] if any(map(pattern.match, table.sample(name)[:3]))]


def _dated_column(table: Table) -> str | None:
    """The first column that holds dates, or failing that is named for a time."""
    roles = table.roles_in(LAYOUTS["weather"])
    named = roles.get("time") or roles.get("date") or roles.get("day")
    return next(iter(_holding(_DATE, table)), named)


def _named(pattern: str, columns: Sequence[str]) -> list[str]:
    return [name for name in columns if re.search(pattern, " ".join(words(name)))]


def _find_ends(table: Table) -> None:
    """Every agency has its own names for an event's start and end, but they share a few words."""
    roles, said = table.roles, table.chosen_columns
    dated, clocks = _holding(_DATE, table), _holding(_CLOCK, table)

    def offer(role: str, columns: Sequence[str]) -> None:
        free = [name for name in columns if name not in roles.values()]
        if free and role not in roles and role not in said:
            roles[role] = free[0]

    def staged(pattern: str, columns: Sequence[str]) -> list[str]:
        return [name for name in _named(pattern, columns) if name not in _named(_LENGTH, columns)]

    offer("time", staged(_START, [name for name in dated if name in clocks] + clocks))
    if roles.get("time") not in dated:
        offer("date", staged(_START, dated))
    offer("end", staged(_END, [name for name in dated if name in clocks]))
    offer("end", [name for name in staged(_END, clocks) if "time" in words(name)])
    if roles.get("end") not in dated:
        offer("end_date", staged(_END, dated))
    offer("duration", _named(r"\bduration\b", table.columns))
    offer(
        "lanes_blocked",
        _named(
            r"^(?!.*(duration|time)).*(lanes? (block|clos)|(blocked|closed) lane)", table.columns
        ),
    )
    offer("severity", _named(r"\bseverity\b", table.columns))


def _find_time(table: Table) -> None:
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
        raise table.lacks("column of dates and times", "time")
