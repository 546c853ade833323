import json

import numpy as np
import pandas as pd

from scenarist.exports.geojson import line, point, write_geojson


def written(tmp_path, geometries, **properties):
    write_geojson(geometries, pd.DataFrame(properties), tmp_path / "out.geojson")
    return json.loads((tmp_path / "out.geojson").read_text(encoding="utf-8"))["features"]


def test_properties_keep_their_types_and_unknowns_are_null(tmp_path):
    first, second = written(
        tmp_path,
        [point(-181.5, 52), point(np.nan, 1)],
        station=["0970", "=SUM(A1)"],
        rain=[1.5, np.nan],
        start=pd.to_datetime(["2024-03-01 07:00", None]),
    )
    assert first["geometry"] == {"type": "Point", "coordinates": [178.5, 52]}
    assert first["properties"] == {"station": "0970", "rain": 1.5, "start": "2024-03-01T07:00:00"}
    assert second["geometry"] is None
    assert second["properties"] == {"station": "=SUM(A1)", "rain": None, "start": None}


def test_a_line_is_cut_at_the_180th_meridian_unless_it_is_planar(tmp_path):
    track = [[-182, 10], [-178, 14]]
    cut, planar = written(tmp_path, [line(track), line(track, geographic=False)], id=[1, 2])
    assert cut["geometry"]["coordinates"] == [[[178, 10], [180, 12]], [[-180, 12], [-178, 14]]]
    assert planar["geometry"] == {"type": "LineString", "coordinates": track}


def test_no_features_is_still_a_collection(tmp_path):
    assert written(tmp_path, [], id=[]) == []
