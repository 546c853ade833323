"""JSON that is a list of records, or GeoJSON or ArcGIS features, as a grid with a row for each."""

import json
from collections.abc import Iterator
from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.readers import limits
from scenarist.analysis.readers.grids.grid import Grid
from scenarist.analysis.readers.grids.workbook import rows_grid
from scenarist.analysis.readers.members import Member


def is_json(member: Member) -> bool:
    with member.path.open("rb") as file:
        start = b"".join(file.read(200).removeprefix(b"\xef\xbb\xbf").split())
    return start.startswith((b'{"', b'[{"'))


def json_grid(member: Member) -> Grid:
    if member.path.stat().st_size > limits.JSON_BYTES:
        raise InputError("files.large_json", member.name, megabytes=limits.JSON_BYTES // 10**6)
    try:
        whole = json.loads(member.path.read_bytes(), parse_float=str, parse_int=str)
        lists = [whole] if isinstance(whole, list) else [whole.get("features"), *whole.values()]
        found = [
            v for v in lists if isinstance(v, list) and v and all(isinstance(r, dict) for r in v)
        ]
        records = [dict(_fields(record, "")) for record in max(found, key=len)]
    except (ValueError, RecursionError):
        raise InputError("files.markup", member.name) from None
    paths = list(dict.fromkeys(path for record in records for path in record))
    if len(paths) > limits.COLUMNS:
        raise InputError("files.wide", member.name, most=limits.COLUMNS)
    names = [path.rpartition(".")[2] for path in paths]
    names = [
        name if names.count(name) == 1 else path for name, path in zip(names, paths, strict=True)
    ]
    rows = [names, *([record.get(path, "") for path in paths] for record in records)]
    return rows_grid(rows, has_names=True)


def _fields(record: dict[str, Any], above: str) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if key == "geometry" and isinstance(value, dict):
            yield from _position(value)
        elif isinstance(value, dict):
            yield from _fields(value, f"{above}{key}.")
        elif isinstance(value, list):
            yield above + key, ", ".join(each for each in value if isinstance(each, str))
        elif value is not None and (key, value) != ("type", "Feature"):
            yield above + key, str(value)


def _position(geometry: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """A point, or where a line starts."""
    point, start = geometry.get("coordinates") or [geometry.get("x"), geometry.get("y")], ""
    while isinstance(point, list) and point and isinstance(point[0], list):
        point, start = point[0], "start "
    if isinstance(point, list) and all(isinstance(each, str) for each in point):
        yield from zip((f"{start}longitude", f"{start}latitude"), point, strict=False)
