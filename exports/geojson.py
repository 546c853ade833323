"""Write points and lines as GeoJSON (RFC 7946), which any GIS opens."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import pandas as pd

from scenarist.presentation.charts import Values

Geometry = dict[str, Any] | None
_DECIMALS = 6  # about 10 cm


def point(longitude: float, latitude: float) -> Geometry:
    """A Point, or no geometry where the position is unknown."""
    if not np.isfinite([longitude, latitude]).all():
        return None
    position = np.round([longitude - 360 * np.round(longitude / 360), latitude], _DECIMALS)
    return {"type": "Point", "coordinates": position.astype(float)}


def multi_point(points: Values, geographic: bool = True) -> Geometry:
    points = np.array(points, dtype=float, order="C")
    points[:, 0] -= 360 * np.round(points[:, 0] / 360) * geographic
    return {"type": "MultiPoint", "coordinates": points.round(_DECIMALS)}


def line(points: Values, geographic: bool = True) -> Geometry:
    """A LineString through rows of (longitude, latitude), cut in two at the 180th meridian.

    Longitudes are continuous, as `unwrap_longitudes` gives them. Planar x and y are kept as given.
    """
    points = np.ascontiguousarray(points, dtype=float)
    if len(points) == 1:
        points = np.repeat(points, 2, axis=0)
    crosses = geographic and np.abs(points[:, 0]).max() > 180
    parts = [p.round(_DECIMALS) for p in (_cut_at_meridian(points) if crosses else [points])]
    if len(parts) == 1:
        return {"type": "LineString", "coordinates": parts[0]}
    return {"type": "MultiLineString", "coordinates": parts}


def write_geojson(geometries: Iterable[Geometry], properties: pd.DataFrame, path: Path) -> None:
    """A feature for each row of `properties`, one to a line. Unknown values are null."""
    rows = orjson.loads(properties.to_json(orient="records", date_format="iso", date_unit="s"))
    with path.open("wb") as file:
        file.write(b'{"type":"FeatureCollection","features":[')
        for index, (geometry, row) in enumerate(zip(geometries, rows, strict=True)):
            feature = {"type": "Feature", "geometry": geometry, "properties": row}
            file.write(b",\n" if index else b"\n")
            file.write(orjson.dumps(feature, option=orjson.OPT_SERIALIZE_NUMPY))
        file.write(b"\n]}\n")


def _cut_at_meridian(points: np.ndarray) -> Iterator[np.ndarray]:
    turns = np.round(points[:, 0] / 360)
    start, lead = 0, np.empty((0, 2))
    for after in np.flatnonzero(np.diff(turns)) + 1:
        (x0, y0), (x1, y1) = points[after - 1], points[after]
        x = 180 * (turns[after - 1] + turns[after])
        crossing = np.array([[x, y0 + (y1 - y0) * (x - x0) / (x1 - x0)]])
        yield np.vstack([lead, points[start:after], crossing]) - [360 * turns[start], 0]
        start, lead = int(after), crossing
    yield np.vstack([lead, points[start:]]) - [360 * turns[start], 0]
