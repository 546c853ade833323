import numpy as np
import pytest
from pyproj import Geod

from scenarist.analysis import earth

SPHERE = Geod(a=earth.RADIUS_METRES, f=0)


def test_great_circles_and_chords_agree_with_proj():
    north, east = np.random.default_rng(0).uniform([-90, -180], [90, 180], (200, 2)).T
    metres = SPHERE.inv(east, north, np.full(200, 179.5), np.full(200, 40.0))[2]
    assert earth.great_circle_metres(north, east, 40, 179.5) == pytest.approx(metres)
    points = earth.on_sphere(np.append(40, north), np.append(179.5, east))
    chords = np.linalg.norm(points[1:] - points[0], axis=1)
    assert np.array_equal(np.argsort(chords), np.argsort(metres))


def test_the_plane_is_true_along_a_corridor():
    a, b = earth.plane(np.array([47.5, 47.7]), np.array([-122.3, -122.1]), 47.6)
    miles = SPHERE.inv(-122.3, 47.5, -122.1, 47.7)[2] / earth.METRES_PER_MILE
    assert np.linalg.norm(a - b) == pytest.approx(miles, rel=1e-5)
