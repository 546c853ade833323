"""GeoJSON, GPX and GeoParquet, rewritten as plain tables."""

import struct
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError, iterparse

import orjson
import pandas as pd
import pyarrow as pa
from pyarrow import parquet

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, note
from scenarist.analysis.readers.members import Member
from scenarist.analysis.readers.roles import match_roles
from scenarist.analysis.trajectories.reading.layouts import TRIP, VEHICLE

FORMATS = {".geojson": "GeoJSON", ".json": "GeoJSON", ".gpx": "GPX"}
MAX_BYTES = 500_000_000
_TIME_LISTS = ("coordTimes", "times", "timestamps", "time")


def as_table(member: Member, scratch: Path) -> Member:
    """The member itself, or its stand-in as a Parquet table."""
    name = FORMATS.get(member.suffix) or _geoparquet(member)
    if name is None or member.problem:
        return member
    path = scratch / f"{member.key}.fixes.parquet"
    try:
        if member.path.stat().st_size > MAX_BYTES:
            raise InputError("gps_files.too_large", megabytes=MAX_BYTES // 10**6)
        if name == "GeoParquet":
            parquet.write_table(_with_text_geometry(parquet.read_table(member.path)), path)
        else:
            rows = _gpx_rows(member) if name == "GPX" else _geojson_rows(member)
            table = pd.DataFrame(rows, dtype=object).dropna(axis="columns", how="all")
            if table.empty:
                raise InputError("gps_files.no_shapes")
            table.astype("string").to_parquet(path, index=False)
    except InputError as error:
        cause: Note | str = error.note
    except (ParseError, ValueError) as error:
        cause = str(error)  # the parser's own words, with the line
    except (LookupError, TypeError, AttributeError, struct.error):
        cause = note("gps_files.not_standard")
    else:
        return replace(member, path=path)
    problem = InputError("gps_files.unreadable", member.name, format=name, cause=cause)
    return replace(member, problem=problem.note)


def _geoparquet(member: Member) -> str | None:
    try:
        schema = parquet.read_schema(member.path)
    except (pa.ArrowException, OSError):  # not Parquet, or damaged: the table reader says which
        return None
    binary = [field.name for field in schema if field.type in (pa.binary(), pa.large_binary())]
    return "GeoParquet" if "geometry" in binary else None


def _with_text_geometry(table: pa.Table) -> pa.Table:
    shapes = pa.array([wkb and _wkt(wkb) for wkb in table["geometry"].to_pylist()], pa.string())
    return table.drop_columns("geometry").append_column("geometry", shapes)


def _wkt(wkb: bytes) -> str:
    """A point or a line in ISO well-known binary, without any height or measure."""
    order = "<" if wkb[0] else ">"
    extras, shape = divmod(struct.unpack_from(f"{order}I", wkb, 1)[0], 1000)
    if shape not in (1, 2) or extras > 3:
        raise InputError("gps_files.other_shape")
    pair = f"{order}dd{8 * (0, 1, 1, 2)[extras]}x"
    points = ", ".join(
        f"{x} {y}" for x, y in struct.iter_unpack(pair, wkb[5 if shape == 1 else 9 :])
    )
    return f"{'POINT' if shape == 1 else 'LINESTRING'} ({points})"


def _gpx_rows(member: Member) -> Iterator[dict[str, Any]]:
    """Each track segment and each route is a trip. Waypoints are only places."""
    parts: list[list[tuple[str | None, ...]]] = []
    points: list[tuple[str | None, ...]] = []
    for _, element in iterparse(member.path):
        tag = element.tag.rpartition("}")[2]
        if tag in ("trkpt", "rtept"):
            points.append((element.findtext("{*}time"), element.get("lat"), element.get("lon")))
            element.clear()
        elif tag in ("trkseg", "rte") and points:
            parts.append(points)
            points = []
        if tag in ("trk", "rte"):
            name = (element.findtext("{*}name") or "").strip() or member.stem
            for part in parts:
                opens = True
                for time, latitude, longitude in part:
                    yield _fix(name, time, longitude, latitude, opens)
                    opens = False
            parts = []


def _geojson_rows(member: Member) -> Iterator[dict[str, Any]]:
    document = orjson.loads(member.path.read_text(encoding="utf-8-sig"))
    features = document.get("features", [document])
    lines = any("Line" in (f.get("geometry", f) or {}).get("type", "") for f in features)
    for number, feature in enumerate(features, 1):
        geometry = feature.get("geometry", feature) or {}
        shape, properties = geometry.get("type"), feature.get("properties") or {}
        if shape == "Point" and not lines and geometry["coordinates"]:
            plain = {k: v for k, v in properties.items() if not isinstance(v, list | dict)}
            longitude, latitude, *_ = geometry["coordinates"]
            yield {**plain, "longitude": longitude, "latitude": latitude}
        elif shape in ("LineString", "MultiLineString"):
            named = match_roles((TRIP, VEHICLE), list(properties), {})
            column = named.get("trip") or named.get("vehicle")
            name = properties[column] if column else feature.get("id")
            points, times = geometry["coordinates"], _times(properties)
            if shape == "MultiLineString":
                points = [point for part in points for point in part]
            times = times or [point[3] if len(point) > 3 else None for point in points]
            if len(times) != len(points):
                raise InputError("gps_files.uneven", feature=number, n=len(times), of=len(points))
            for at, (point, time) in enumerate(zip(points, times, strict=True)):
                yield _fix(number if name is None else name, time, point[0], point[1], at == 0)


def _times(properties: dict[str, Any]) -> list[Any]:
    places = {**properties, **(properties.get("coordinateProperties") or {})}
    times: list[Any] = next(
        (places[key] for key in _TIME_LISTS if isinstance(places.get(key), list)), []
    )
    return [time for part in times for time in (part if isinstance(part, list) else [part])]


def _fix(name: Any, time: Any, longitude: Any, latitude: Any, opens: bool) -> dict[str, Any]:
    return {
        "trip": name,
        "time": time,
        "longitude": longitude,
        "latitude": latitude,
        "new line": int(opens),
    }
