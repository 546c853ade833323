import numpy as np
import pytest
from pyproj import Geod

from scenarist.analysis.extent import unwrap_longitudes
from scenarist.presentation.charts import Line, Points
from scenarist.presentation.maps import map_chart


def outline_points(chart):
    return np.vstack([np.c_[m.x, m.y] for m in chart.marks if isinstance(m, Line)])


def test_a_national_map_has_small_outlines_in_the_right_places():
    chart = map_chart("Stations", [Points([-124, -68], [25, 49])])
    points = outline_points(chart)
    assert len(points) < 15_000
    for place in [(-109.045, 37.0), (-80.13, 25.8)]:  # Four Corners, Miami Beach
        assert np.nanmin(np.hypot(*(points - place).T)) < 0.3
    assert chart.aspect == pytest.approx(1 / np.cos(np.radians(37)))


@pytest.mark.parametrize(("units", "metres"), [("us", 1609.344), ("metric", 1000)])
def test_a_city_map_has_a_true_scale_and_no_outlines(units, metres):
    _, bar, label = map_chart("Trips", [Points([-8.7, -8.5], [41.1, 41.2])], units=units).marks
    length = Geod(ellps="WGS84").line_length(bar.x, bar.y)
    assert length == pytest.approx(float(label.labels[0].split()[0]) * metres, rel=0.01)


def test_the_aleutians_stay_beside_alaska():
    longitudes = unwrap_longitudes([173.2, -150, -359.1 + 180])
    assert longitudes == pytest.approx([-186.8, -150, -179.1])
    assert np.nanmin(outline_points(map_chart("", [Points(longitudes, [52, 61, 51])]))[:, 0]) < -185
    assert unwrap_longitudes([-359.1, -80]) == pytest.approx([0.9, -80])


def test_no_marks_give_the_world():
    assert map_chart("", []).x.limits == (-180, 180)
