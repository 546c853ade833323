"""One table to its fixes."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers.dates import Stamps
from scenarist.analysis.readers.numbers import FLOAT
from scenarist.analysis.readers.roles import says, unit_in
from scenarist.analysis.readers.sources.stamps import UTC_WORDS
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.time_forms import TimeForm
from scenarist.analysis.trajectories.reading.geo_files import FORMATS
from scenarist.analysis.trajectories.reading.layouts import LINES, POINTS
from scenarist.analysis.units import DURATIONS, Unit

_NAMED_BY = {
    "latitude": "lat(itude)?$",
    "longitude": "(lon|lng|long|longitude)$",
    "trip": "(trip|track|journey|trajectory) id$",
}
_TIME_UNITS = {"ms": Unit("ms", 1000, "ms"), **DURATIONS}
_PORTO_INTERVAL = "15"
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
    stamps, dated = _times(table, track)
    fixes = pd.DataFrame({"track": track, "seconds": stamps.seconds, "offset": np.nan})
    if stamps.offsets is not None:
        fixes["offset"] = stamps.offsets
    if lines:
        fixes = _along_lines(table, fixes)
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
        fixes = _spread_over_minutes(table, fixes)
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


def _times(table: InputTable, track: np.ndarray) -> tuple[Stamps, bool]:
    """The stamps, and whether they are dates and not just a count of seconds."""
    column, date = table.roles.get("time"), table.roles.get("date")
    if not (column := column or date):
        return Stamps(np.full(len(table.text), np.nan)), False
    sample = table.sample(column)
    if date and date != column and all(len(cell) < 12 or cell[2:3] == ":" for cell in sample):
        clock = table.clock(column)
        stamps = Stamps(table.times(date).seconds // 86_400 * 86_400 + clock.seconds, clock.offsets)
    elif table.holds(column, TimeForm.CLOCK, share=1):
        table.note(note("gps_files.one_day", column=column))
        seconds = pd.Series(table.clock(column).seconds)
        midnights = (seconds.groupby(track).diff() < -20 * 3600).groupby(track).cumsum()
        return Stamps((seconds + 86_400 * midnights).to_numpy()), False
    elif not any(":" in cell for cell in sample) and _counts_seconds(table, column):
        unit = unit_in(column, _TIME_UNITS) or "seconds"
        table.note(note("gps_files.counted", column=column, seconds=unit == "seconds"))
        return Stamps(table.numbers(column) * _TIME_UNITS[unit].size), False
    else:
        stamps = table.times(column)
    if np.isnan(stamps.seconds).all() and sample:
        raise InputError("gps_files.no_times", table.name, column=column, cell=sample[0])
    if stamps.offsets is None:
        utc = says(column, UTC_WORDS) or table.format == "GPX"
        if (
            table.ask("clock", note("columns.clock"), ("local", "utc"), "utc" if utc else "local")
            == "utc"
        ):
            return Stamps(stamps.seconds, np.zeros(len(stamps.seconds))), True
    return stamps, True


def _spread_over_minutes(table: InputTable, fixes: pd.DataFrame) -> pd.DataFrame:
    """A spreadsheet saves times without their seconds, which would make most fixes repeats."""
    if (fixes["seconds"] % 60).any():
        return fixes
    distinct = fixes.drop_duplicates(["track", "seconds", "x", "y"])
    minute = distinct.sort_values("order", kind="stable").groupby(["track", "seconds"])["x"]
    sizes = minute.transform("size")
    if (sizes > 1).mean() < 0.5:
        return fixes
    table.note(note("gps_files.no_seconds"))
    return distinct.assign(seconds=distinct["seconds"] + 60 * minute.cumcount() / sizes)


def _counts_seconds(table: InputTable, column: str) -> bool:
    if not table.is_numeric(column):
        return False
    values = pd.Series(table.numbers(column)).dropna()
    steps = values.diff().abs()
    spreadsheet_days = values.between(20_000, 70_000).all() and steps[steps > 0].median() < 0.09
    return values.max() < 1e7 and not spreadsheet_days


def _along_lines(table: InputTable, trips: pd.DataFrame) -> pd.DataFrame:
    """Rows that hold [[x, y], ...] or LINESTRING (x y, ...), as a row for each point."""
    column = table.roles["line"]
    text = pa.array(table.text[column].fillna(""), pa.large_string())
    bare = pc.replace_substring_regex(text, r"(?i)^\s*linestring", "")
    for mark in "[](),":
        bare = pc.replace_substring(bare, mark, " ")
    bare = pc.replace_substring_regex(pc.ascii_trim_whitespace(bare), "(?i)^empty$", "")
    cells = pc.ascii_split_whitespace(bare)
    row, numbers = pc.list_parent_indices(cells).to_numpy(), pc.list_flatten(cells)
    filled = pc.not_equal(numbers, "")
    row, numbers = row[filled.to_numpy(zero_copy_only=False)], numbers.filter(filled)
    counts = np.bincount(row, minlength=len(trips))
    commas = pc.count_substring(text, ",").to_numpy()
    wrong = (counts > 0) & (
        (counts % 2 > 0) | ((commas != counts - 1) & (2 * commas != counts - 2))
    )
    brackets = pc.count_substring(text, "[").to_numpy()
    wrong |= (counts > 0) & (brackets > 0) & (2 * brackets != counts + 2)
    wrong[row[~pc.match_substring_regex(numbers, FLOAT).to_numpy(zero_copy_only=False)]] = True
    if wrong.any():
        cell = table.text[column].iloc[wrong.argmax()]
        raise InputError("gps_files.not_a_line", table.name, column=column, cell=cell)
    fixes = trips.iloc[row[::2]].reset_index(drop=True)
    fixes[["x", "y"]] = numbers.cast(pa.float64()).to_numpy().reshape(-1, 2)
    fixes["order"] = fixes.groupby(row[::2]).cumcount().astype(float)
    if "time" in table.roles:
        usual = _PORTO_INTERVAL if column.upper() == "POLYLINE" else "0"
        answer = table.ask("interval", note("gps_files.interval"), (), usual)
        interval = pd.to_numeric(answer, errors="coerce")
        if not 0 <= interval < 1e9:
            raise InputError("gps_files.not_seconds", table.name, answer=answer)
        if interval:
            table.note(note("gps_files.apart", seconds=float(interval)))
        fixes["seconds"] += fixes["order"] * (interval or np.nan)
    return fixes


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
