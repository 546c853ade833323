from itertools import pairwise

import numpy as np

from scenarist.analysis.trajectories.overview import SKETCH_POINTS, overview_of
from tests.analysis.trajectories.made import trips_of


def sketch_of(paths):
    return overview_of(trips_of(paths)).sketch


def test_a_sketch_keeps_ends_corners_and_turns_back():
    stops = np.array([[0, 0], [900, 0], [900, 600], [900, 300]])
    path = np.vstack([np.linspace(a, b, 31) for a, b in pairwise(stops)])
    sketch = sketch_of([path, path + 50])
    for trip in (0, 1):
        own = sketch.points[sketch.trip == trip] - 50 * trip
        assert len(own) < 20
        assert set(map(tuple, stops)) <= set(map(tuple, own))


def test_many_trips_are_sampled_whole():
    sketch = sketch_of(np.random.default_rng(0).uniform(0, 1000, (2000, 30, 2)))
    assert len(sketch.points) <= SKETCH_POINTS
    assert 500 < sketch.shown == len(set(sketch.trip)) < 2000
