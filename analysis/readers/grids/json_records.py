"""JSON that is a list of records, or GeoJSON or ArcGIS features, as a grid with a row for each."""

import json
import re
from collections.abc import Iterator
from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.readers import limits
from scenarist.analysis.readers.grids.grid import Grid
from scenarist.analysis.readers.grids.workbook import rows_grid
from scenarist.analysis.readers.members import Member

_MANY = 20  # more records than describe one thing, as a road's lanes do


def is_json(member: Member) -> bool:
    with member.path.open("rb") as file:
        start = b"".join(file.read(200).removeprefix(b"\xef\xbb\xbf").split())
    return start.startswith((b'{"', b'[{"'))


def json_grid(member: Member) -> Grid:
    if member.path.stat().st_size > limits.JSON_BYTES:
        raise InputError("files.large_json", member.name, megabytes=limits.JSON_BYTES // 10**6)
    try:
        whole = json.loads(member.path.read_bytes(), parse_float=str, parse_int=str)
        records = _records(whole)
    except (ValueError, RecursionError):
        records = []
    if not records:
        raise InputError("files.markup", member.name)
    paths = list(dict.fromkeys(path for record in records for path in record))
    if len(paths) > limits.COLUMNS:
        raise InputError("files.wide", member.name, most=limits.COLUMNS)
    names = [re.sub(r".*?((wind|rain|snow)\.)?([^.]*)$", r"\1\3", path, count=1) for path in paths]
    names = [
        name if names.count(name) == 1 else path for name, path in zip(names, paths, strict=True)
    ]
    rows = [names, *([record.get(path, "") for path in paths] for record in records)]
    return rows_grid(rows, has_names=True)


def _records(value: Any) -> list[dict[str, str]]:
    """The longest list of records, or of columns' cells, however deep it lies."""
    if isinstance(value, list):
        own = value if all(isinstance(each, dict) for each in value) else []
        if own and len(_records(own[0])) > _MANY:  # such as stations, each with its readings
            return [_scalars(each) | record for each in own for record in _records(each)]
        return [dict(_fields(record, "")) for record in own]
    if not isinstance(value, dict):
        return []
    lists = {key: each for key, each in value.items() if isinstance(each, list) and each}
    columns = {key: own for key, own in lists.items() if not isinstance(own[0], dict | list)}
    if len(columns) > 1 and len({*map(len, columns.values())}) == 1 and len(columns) == len(lists):
        rows = zip(*columns.values(), strict=True)
        return [dict(_fields(dict(zip(columns, row, strict=True)), "")) for row in rows]
    found = max(map(_records, value.values()), key=len, default=[])
    clock = {key: value[key] for key in ("timezone",) if isinstance(value.get(key), str)}
    return [clock | record for record in found] if clock else found


def _scalars(record: dict[str, Any]) -> dict[str, str]:
    return {key: value for key, value in record.items() if isinstance(value, str)}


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
