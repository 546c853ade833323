"""One table to its fixes."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.time_forms import TimeForm
from scenarist.analysis.trajectories.reading.fix_times import read_times, spread_over_minutes
from scenarist.analysis.trajectories.reading.geo_files import FORMATS
from scenarist.analysis.trajectories.reading.layouts import LINES, POINTS
from scenarist.analysis.trajectories.reading.lines import along_lines

_NAMED_BY = {
    "latitude": "lat(itude)?$",
    "longitude": "(lon|lng|long|longitude)$",
    "trip": "(trip|track|journey|trajectory) id$",
}
_WKT_POINT = re.compile(r"(?i)(?:srid=\d+;)?point ?z? ?\(\s*(\S+)\s+([^\s)]+)")


@dataclass(frozen=True)
class FilePoints:
    name: str
    tracks: np.ndarray  # names, including any without a fix
    fixes: pd.DataFrame  # track (an index into tracks), x, y, seconds, offset, order
    geographic: bool
    timed: bool
    dated: bool


def read_points(table: InputTable) -> FilePoints:
    table.format = FORMATS.get(table.member.suffix, "")
    shapes = table.match([POINTS, LINES], _likely_roles(table)) is LINES
    lines = shapes and not all(map(_WKT_POINT.match, table.sample(table.roles["line"]) or [""]))
    track, names = _tracks(table, lines)
    stamps, dated = read_times(table, track)
    fixes = pd.DataFrame({"track": track, "seconds": stamps.seconds, "offset": np.nan})
    if stamps.offsets is not None:
        fixes["offset"] = stamps.offsets
    if lines:
        fixes = along_lines(table, fixes)
    elif shapes:
        numbers = table.text[table.roles["line"]].str.extract(_WKT_POINT)
        fixes[["x", "y"]] = numbers.apply(pd.to_numeric, errors="coerce").astype(float).to_numpy()
        fixes["order"] = 0.0
    else:
        fixes["x"], fixes["y"] = (table.numbers(table.roles[r]) for r in ("longitude", "latitude"))
        fixes["order"] = table.numbers(table.roles["order"]) if "order" in table.roles else 0.0
    timed = bool(fixes["seconds"].notna().any())
    geographic = _in_degrees(table, fixes)
    fixes = _usable(table, fixes, geographic, timed)
    unnamed = not lines and not {"trip", "vehicle"} & set(table.roles)
    if unnamed and (fixes["seconds" if timed else "order"].duplicated().mean() > 0.05):
        raise table.lacks(note("gps_files.of_trips"), "trip")
    if dated and timed and not lines:
        fixes = spread_over_minutes(table, fixes)
    return FilePoints(table.name, names, fixes, geographic, timed, dated and timed)


def _likely_roles(table: InputTable) -> dict[str, str]:
    """Such as gps_lat, vehicle.trip.trip_id and CaptureDate. Two rivals for a role get neither."""
    table.roles = roles = table.roles_in(LINES) | table.roles_in(POINTS)
    usual = set(roles)
    for role, pattern in _NAMED_BY.items():
        # Beside a column of lines, a latitude is that of the trip's origin.
        if len(rivals := table.spare(pattern)) == 1 and (role == "trip" or "line" not in roles):
            table.offer(role, rivals)
    if "date" not in roles:
        times = table.spare(holding=TimeForm.STAMP)
        times += table.spare(r"\w*(time|date|stamp|epoch)\w*", TimeForm.COUNT)
        # A table may also have each trip's start, which changes less often than the fix's time.
        table.offer("time", sorted(times, key=lambda column: -len(set(table.sample(column)))))
    return {role: column for role, column in roles.items() if role not in usual}


def _tracks(table: InputTable, lines: bool) -> tuple[np.ndarray, np.ndarray]:
    """Each row's track (-1 where it has no name), and the tracks' names."""
    text, roles = table.text, table.roles

    def only_counts_rows(column: str) -> bool:
        return not lines and len(text) > 1 and text[column].is_unique

    if "vehicle" in roles and only_counts_rows(roles["vehicle"]):
        del roles["vehicle"]
    if not {"trip", "vehicle"} & set(roles):
        table.offer("trip", [c for c in table.spare("id$") if not only_counts_rows(c)])
    if column := roles.get("trip") or roles.get("vehicle"):
        name = text[column]
    else:
        table.note(note("gps_files.unnamed", each="row" if lines else "file"))
        name = pd.Series(np.arange(1, len(text) + 1) if lines else table.member.stem, text.index)
        name = name.astype("str")
    if "trip" in roles and "vehicle" in roles and not lines:
        vehicle = text[roles["vehicle"]]
        owners = pd.Series(vehicle.factorize()[0]).replace(-1, np.nan).groupby(name.factorize()[0])
        # A vehicle column that changes from fix to fix is only a row number.
        if owners.nunique().max() > 1 and vehicle.nunique() < len(vehicle) / 2:
            table.note(note("gps_files.shared_names"))
            name = vehicle.fillna("") + "/" + name
    if lines or "new line" in text:
        opens = pd.Series(True, text.index) if lines else text["new line"] == "1"
        repeat = opens.groupby(name).cumsum().fillna(1).astype(int)
        name = name.mask(repeat > 1, name + " (" + repeat.astype("str") + ")")
    track, names = name.factorize()
    return track, names.to_numpy(object)


def _in_degrees(table: InputTable, fixes: pd.DataFrame) -> bool:
    fits = (fixes["x"].abs() <= 360) & (fixes["y"].abs() <= 90)
    fit = fits[fixes["x"].notna() & fixes["y"].notna()].mean() > 0.9
    column = table.roles.get("latitude", "")
    if "lat" in column.lower() and not table.format.startswith("GeoJSON"):
        usual = True
    elif column and not table.format.startswith("GeoJSON"):
        # Columns called x and y are degrees only if they move as little as a vehicle does.
        steps = fixes.groupby("track")[["x", "y"]].diff().abs().sum(axis=1)
        usual = fit and steps[steps > 0].median() < 0.02
    else:
        usual = fit
    default = "degrees" if usual else "planar"
    answer = table.ask("coordinates", note("gps_files.coordinates"), ("degrees", "planar"), default)
    if answer == "planar":
        table.note(note("gps_files.planar"))
    elif not fit and (fixes["x"] + fixes["y"]).notna().any():
        raise InputError("gps_files.not_degrees", table.name)
    return answer == "degrees"


def _usable(table: InputTable, fixes: pd.DataFrame, geographic: bool, timed: bool) -> pd.DataFrame:
    x, y = fixes["x"].abs(), fixes["y"].abs()
    # A receiver with no signal reports 0, 0.
    placed = (x <= 360) & (y <= 90) & (x + y > 0) if geographic else (x < 1e12) & (y < 1e12)
    needs = {
        note("gps_files.no_position"): placed,
        note("gps_files.no_trip"): fixes["track"] >= 0,
        note("gps_files.no_time"): fixes["seconds"].notna() | (not timed),
    }
    kept = pd.Series(True, fixes.index)
    for lack, has in needs.items():
        if lost := int((kept & ~has).sum()):
            table.note(note("gps_files.left_out", n=lost, lack=lack))
        kept &= has
    if kept.sum() <= len(kept) / 2:
        lack = min(needs, key=lambda lack: needs[lack].sum())
        raise InputError("gps_files.most_lack", table.name, lack=lack)
    return fixes[kept]
