"""Columns that have none of the usual names, found by part of their name or by their cells."""

import re

from scenarist.analysis.readers.roles import words
from scenarist.analysis.readers.table import Table
from scenarist.analysis.trajectories.reading.layouts import LINES, POINTS

_NAMED_BY = {
    "latitude": r"\blat(itude)?$",
    "longitude": r"\b(lon|lng|long|longitude)$",
    "trip": r"\b(trip|track|journey|trajectory) id$",
}
_DATE_AND_TIME = re.compile(r".*\d[-/. ]\w+[-/. ]\d.*\d:\d\d.*")
_UNIX_TIME = re.compile(r"1\d{9}(\d{3})*(\.\d*)?")


def likely_roles(table: Table) -> dict[str, str]:
    """Such as gps_lat, vehicle.trip.trip_id and CaptureDate. Two rivals for a role get neither."""
    roles = table.roles_in(LINES) | table.roles_in(POINTS)
    free = {c: " ".join(words(c)) for c in table.columns if c not in roles.values()}
    found = {}
    for role, pattern in _NAMED_BY.items():
        rivals = [column for column, name in free.items() if re.search(pattern, name)]
        # Beside a column of lines, a latitude is that of the trip's origin.
        if role not in roles and len(rivals) == 1 and (role == "trip" or "line" not in roles):
            found[role] = rivals[0]
    if not {"time", "date"} & set(roles):
        # A table may also have each trip's start, which changes less often than the fix's time.
        times = [column for column, name in free.items() if _holds_times(table, column, name)]
        if times:
            found["time"] = max(times, key=lambda column: len(set(table.sample(column))))
    return found


def _holds_times(table: Table, column: str, name: str) -> bool:
    cells = table.sample(column)[:20]
    named = re.search("time|date|stamp|epoch", name)
    return bool(cells) and all(
        _DATE_AND_TIME.fullmatch(cell[:60]) or (named and _UNIX_TIME.fullmatch(cell))
        for cell in cells
    )
