import json

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import OPTICS
from sklearn.metrics import adjusted_rand_score

from scenarist.analysis.errors import InputError
from scenarist.analysis.trajectories.settings import Round, SavedRound
from scenarist.analysis.trajectories.whole_trips.landmarks import landmarks
from scenarist.analysis.trajectories.whole_trips.optics import optics
from scenarist.analysis.trajectories.whole_trips.rounds import cluster_whole_trips
from tests.analysis.trajectories.made import trips_of


def test_it_equals_r(shared):
    folder = shared / "reference" / "optics"
    points = pd.read_csv(folder / "input.csv").to_numpy()[:, None, :]
    for case in json.loads((folder / "expected.json").read_text(encoding="utf-8")):
        found = optics(points, case["min_pts"], float(case["eps"]))
        assert found.order.tolist() == case["order"]
        for name in ("reachability", "core_distance"):
            expected = [np.inf if value is None else value for value in case[name]]
            assert getattr(found, name) == pytest.approx(expected, rel=1e-9)
        assert found.cut(case["eps_cl"]).tolist() == case["extract_labels"]


@pytest.mark.parametrize("count", [1, 2, 16])
def test_the_index_loses_nothing_that_a_full_matrix_has(count):
    random = np.random.default_rng(count)
    marks = random.normal(0, 30, (150, 1, 2)) + random.normal(0, 5, (150, count, 2))
    matrix = np.linalg.norm(marks[:, None] - marks, axis=3).mean(axis=2)
    found = optics(marks, 5, 20.0)
    peer = OPTICS(min_samples=5, max_eps=20, metric="precomputed").fit(matrix)
    assert found.core_distance == pytest.approx(peer.core_distances_)
    offers = np.where(matrix <= 20, np.maximum(matrix, found.core_distance[:, None]), np.inf)
    for step in range(1, 150):
        best = offers[found.order[:step]].min(axis=0)[found.order[step:]]
        assert found.reachability[found.order[step]] == pytest.approx(best.min())
        assert best[0] == pytest.approx(best.min())


def to_places(random, *places):
    """Straight trips from anywhere to each (x, y, spread, trips)."""
    ends = np.vstack([random.normal((x, y), spread, (n, 2)) for x, y, spread, n in places])
    return trips_of([[random.uniform(0, 10_000, 2), end] for end in ends])


@pytest.mark.parametrize("places", [1, 2, 6])
def test_defaults_find_planted_destinations(places):
    trips = to_places(np.random.default_rng(0), *[(2000 * i, 0, 100, 80) for i in range(places)])
    labels, _ = cluster_whole_trips(trips, (), Round())
    assert labels.max() + 1 == places
    assert (labels >= 0).mean() > 0.9


def test_scraps_are_kept_only_at_an_eps_that_was_asked_for():
    dropped = 0
    for seed in range(5):
        trips = trips_of(np.random.default_rng(seed).uniform(0, 10_000, (1500, 2, 2)))
        labels, found = cluster_whole_trips(trips, (), Round(min_neighbours=10))
        assert np.bincount(labels[labels >= 0]).min() >= 5
        done = found.rounds[0]
        assert cluster_whole_trips(trips, (), done.settings)[0].max() + 1 == done.found
        dropped += done.found - len(done.clusters)
    assert dropped


def test_each_distance_sees_its_own_difference():
    """Four families end alike: two origins, and from one of them three roads."""
    random = np.random.default_rng(1)
    shapes = [[[0, 0], [500, bend], [1000, 0]] for bend in (-400, 0, 400)]
    shapes.append([[1000, 900], [1000, 400], [1000, 0]])
    trips = trips_of([shape + random.normal(0, 5, (3, 2)) for shape in shapes for _ in range(20)])
    expected = {"destination": [0] * 4, "origin-destination": [0, 0, 0, 1], "route": range(4)}
    for distance, families in expected.items():
        labels, _ = cluster_whole_trips(trips, (), Round(distance=distance, eps=50))
        assert adjusted_rand_score(np.repeat(families, 20), labels) == 1


def test_a_route_does_not_depend_on_how_often_it_was_sampled():
    dense = np.r_[np.linspace([0, 0], [90, 0], 50), [[90, 0]] * 9, [[90, 60]]]
    marks = landmarks(trips_of([[[0, 0], [90, 0], [90, 60]], dense]), "route")
    assert marks[0] == pytest.approx(marks[1])


def test_a_later_round_finds_the_sparse_cluster_and_keeps_the_dense_ones():
    places = (0, 0, 10, 60), (200, 0, 10, 50), (5000, 0, 150, 20)
    trips = to_places(np.random.default_rng(2), *places)
    first = SavedRound(eps=40, min_neighbours=10)
    labels, found = cluster_whole_trips(trips, [first], Round(eps=500, min_neighbours=5))
    assert labels.tolist() == [0] * 60 + [1] * 50 + [2] * 20
    assert [len(done.trips) for done in found.rounds] == [130, 20]
    second_only = first.changed({"keep": [2]})
    labels, _ = cluster_whole_trips(trips, [second_only], Round(eps=1e-3))
    assert labels.tolist() == [-1] * 60 + [0] * 50 + [-1] * 20
    with pytest.raises(InputError, match="Round 1 keeps its cluster 3, but finds 2"):
        cluster_whole_trips(trips, [first.changed({"keep": [3]})], Round())
