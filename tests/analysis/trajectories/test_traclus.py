import json

import numpy as np
import pytest
from scipy.signal import lfilter
from scipy.spatial.distance import squareform
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_rand_score

from scenarist.analysis.trajectories.settings import Traclus
from scenarist.analysis.trajectories.traclus.corridors import find_corridors
from scenarist.analysis.trajectories.traclus.density import Segments
from scenarist.analysis.trajectories.traclus.representative import representative
from scenarist.workspace.migrations import from_format_1
from tests.analysis.trajectories.made import trips_in, trips_of


def all_distances(ends, weights=(1, 1, 1)):
    """The paper's three distances, for every pair."""
    points = ends.reshape(-1, 2, 2) @ np.array([1, 1j])
    matrix = np.zeros((len(ends), len(ends)))
    for i, j in zip(*np.triu_indices(len(ends), 1), strict=True):
        (a, b), (c, d) = sorted(points[[i, j]], key=lambda line: -abs(line[1] - line[0]))
        p, q = (np.array([c, d]) - a) * abs(b - a) / (b - a)
        perpendicular = (p.imag**2 + q.imag**2) / (abs(p.imag) + abs(q.imag) or 1)
        parallel = min(abs(end.real - tip) for end in (p, q) for tip in (0, abs(b - a)))
        angle = abs(d - c) * abs(np.sin(np.angle((d - c) / (b - a))))
        matrix[i, j] = matrix[j, i] = np.dot(weights, [perpendicular, parallel, angle])
    return matrix


def test_hurricanes_agree_with_the_java_port(shared):
    folder = shared / "reference" / "traclus"
    port = json.loads((folder / "expected_hurricane_1950_2004.json").read_text(encoding="utf-8"))
    trips = trips_in(folder / "input_hurricane_1950_2004.csv.gz")
    _, found = find_corridors(trips, Traclus(eps=30, min_lines=6, directed=False), seed=0)
    theirs = np.array(port["segments"])[:, 1:]
    assert found.settings.scale == 1
    assert (found.ends == theirs).all(axis=1).mean() > 0.995
    assert all_distances(theirs[:40]) == pytest.approx(
        squareform(port["distances_first_40"]), abs=1e-4
    )
    curve = np.array(port["eps_entropy_mean_neighbours"])
    counts = Segments(theirs, 60, Traclus(directed=False)).neighbour_counts(np.arange(1312), 60)
    assert counts.mean(axis=0) == pytest.approx(curve[:, 2], abs=0.005)
    assert found.curve.to_numpy() == pytest.approx(curve, rel=0.005)
    kept = np.where(np.isin(port["labels"], port["kept_labels"]), port["labels"], -1)
    assert adjusted_rand_score(kept, found.segments["cluster"]) > 0.95
    assert 7 <= len(found.lines) <= 9


@pytest.mark.parametrize("weights", [(1, 1, 1), (0.3, 2, 0), (3, 0.2, 1)])
def test_the_index_finds_the_same_neighbours_and_clusters_as_all_pairs(weights):
    random = np.random.default_rng(3)
    starts = random.uniform(0, 300, (120, 2))
    ends = np.hstack([starts, starts + random.normal(0, 40, (120, 2))])
    names = ("perpendicular_weight", "parallel_weight", "angle_weight")
    index = Segments(ends, 28, Traclus(directed=False, **dict(zip(names, weights, strict=True))))
    matrix = all_distances(ends, weights)
    expected = np.column_stack([(matrix <= eps).sum(axis=1) for eps in (14, 28)])
    assert (index.neighbour_counts(np.arange(120), 2) == expected).all()
    peer, labels = (
        DBSCAN(28, min_samples=3, metric="precomputed").fit(matrix),
        index.clusters(expected[:, 1], 3),
    )
    core = peer.core_sample_indices_
    assert len(core) > 5
    assert adjusted_rand_score(peer.labels_[core], labels[core]) == 1
    assert ((labels < 0) == (peer.labels_ < 0)).all()


def two_way_road(fixes=60):
    random = np.random.default_rng(4)
    east = np.linspace([0, 0], [5000, 0], fixes)
    return [way + random.normal(0, 4, east.shape) for way in (east, east[::-1]) for _ in range(15)]


@pytest.mark.parametrize("fixes", [20, 60, 2000])
def test_opposite_directions_are_apart_by_default(fixes):
    trips = trips_of(two_way_road(fixes))
    labels, found = find_corridors(trips, Traclus(), seed=0)
    assert (labels >= 0).mean() > 0.8
    assert not set(labels[:15]) & set(labels[15:]) - {-1}
    assert {np.sign(line[-1, 0] - line[0, 0]) for line in found.lines} == {-1, 1}
    assert max(np.abs(line[:, 1]).max() for line in found.lines) < 10


@pytest.mark.parametrize("noise", [0, 10, 30])
def test_defaults_find_whole_corridors_among_stray_trips(noise):
    random = np.random.default_rng(0)
    roads = [np.linspace([0, y], [8000, y], 50) for y in (0, 2000, 4000, 6000)]
    strays = [np.linspace(*random.uniform(0, 8000, (2, 2)), 50) for _ in range(20)]
    paths = [road + random.normal(0, noise, road.shape) for road in roads for _ in range(20)]
    labels, _ = find_corridors(trips_of(paths + strays), Traclus(), seed=0)
    assert adjusted_rand_score(np.repeat(range(5), 20), labels) > 0.9


def test_undirected_joins_them():
    labels, found = find_corridors(
        trips_of(two_way_road()), Traclus(eps=100, directed=False), seed=0
    )
    assert set(labels) == {0}
    assert np.ptp(found.lines[0][:, 0]) > 4500


def test_a_ring_road_cannot_chain_round_to_the_opposite_direction():
    angles = np.linspace(0, 2 * np.pi, 200)
    ring = np.exp(1j * (angles + np.random.default_rng(5).uniform(0, 6, (40, 1)))) * 3000
    _, found = find_corridors(
        trips_of([np.c_[z.real, z.imag] for z in ring]), Traclus(eps=600), seed=0
    )
    headings = (found.ends[:, 2:] - found.ends[:, :2]) @ np.array([1, 1j])
    assert len(found.lines) >= 3
    for cluster in range(len(found.lines)):
        own = headings[found.segments["cluster"] == cluster]
        assert np.degrees(np.abs(np.angle(own[:, None] / own))).max() <= 120


def test_the_unit_of_the_coordinates_does_not_matter():
    labels, found = find_corridors(trips_of(two_way_road()), Traclus(), seed=0)
    again, large = find_corridors(
        trips_of([1000 * path for path in two_way_road()]), Traclus(), seed=0
    )
    assert (labels == again).all()
    assert large.settings.scale == 1000 * found.settings.scale


def test_a_representative_is_the_mean_where_enough_segments_run():
    ends = np.array([[0, 0, 10, 0], [2, 3, 12, 3], [4, 6, 20, 6]], float)
    assert representative(ends, ends, 3, 1) == pytest.approx(np.array([[4, 3], [10, 3]]))
    assert representative(ends, ends, 2, 5) == pytest.approx(np.array([[2, 1.5], [10, 3]]))
    assert len(representative(ends, ends, 4, 1)) == 0


def test_a_representative_follows_the_bend_that_its_segments_cut():
    x = np.linspace(0, 5000, 20)
    road = np.c_[x, 40 * np.sin(x / 5000 * np.pi)]
    _, found = find_corridors(trips_of([road] * 9), Traclus(cut_penalty=100), seed=0)
    assert len(found.segments) == 9
    line = found.lines[0]
    assert line[:, 1] == pytest.approx(np.interp(line[:, 0], *road.T), abs=1e-6)
    assert line[:, 1].max() > 39


def wandering(random):
    """Thirty animals that roam about their homes, with no way in common."""
    steps = random.normal(0, 20, (30, 700, 2))
    return list(
        random.uniform(200, 550, (30, 1, 2)) + lfilter([1], [1, -1.25, 0.29], steps, axis=1)
    )


@pytest.mark.parametrize("seed", range(3))
def test_wandering_gives_no_corridor_and_does_not_hide_a_real_one(seed):
    random = np.random.default_rng(seed)
    paths = wandering(random)
    as_released = Traclus(**from_format_1("trajectories", {})["traclus"])
    assert len(find_corridors(trips_of(paths), as_released, seed=0)[1].lines) > 5
    assert not find_corridors(trips_of(paths), Traclus(), seed=0)[1].lines
    trail = [
        np.linspace([100, 300], [700, 400], 40) + random.normal(0, 3, (40, 2)) for _ in range(15)
    ]
    labels, found = find_corridors(trips_of(paths + trail), Traclus(), seed=0)
    assert len(found.lines) == 1
    assert (labels[30:] == 0).mean() > 0.8
