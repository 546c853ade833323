from itertools import combinations, product

import numpy as np
import pytest
from sklearn.cluster import DBSCAN

from scenarist.analysis.errors import InputError
from scenarist.analysis.trajectories.settings import Together
from scenarist.analysis.trajectories.together.groups import find_groups
from tests.analysis.trajectories.made import trips_of

LASTING = ["convoys", "flocks", "close-segments", "rectangles"]
EPS, TRIPS, TICKS = 10.0, 7, 12


def groups_of(trips, method, **settings):
    members = find_groups(trips, method, Together(**settings), seed=0)[1].members
    return {
        (tuple(group["trip"]), group["joins"].min(), group["leaves"].max())
        for _, group in members.groupby("cluster")
    }


def smallest_circle(points):
    """The diameter, by trying every circle through two or three of the points."""
    z = points @ np.array([1, 1j])
    centres = [(a + b) / 2 for a, b in combinations(z, 2)]
    for a, b, c in combinations(z, 3):
        w = (c - a) / (b - a)
        centres.append(a + (b - a) * (w - abs(w) ** 2) / (2j * w.imag))
    return 2 * min(np.abs(z - centre).max() for centre in centres)


def dense_clusters(points):
    fit = DBSCAN(EPS, min_samples=3).fit(points)
    near = np.linalg.norm(points[:, None] - points, axis=2) <= EPS
    core = fit.core_sample_indices_
    return [
        set(np.flatnonzero(near[core[fit.labels_[core] == c]].any(axis=0)))
        for c in set(fit.labels_[core])
    ]


def together(method, paths, group, tick, dense):
    points = paths[list(group), tick]
    if method == "convoys":
        return any(set(group) <= cluster for cluster in dense[tick])
    if method == "rectangles":
        recent = paths[list(group), max(tick - 1, 0) : tick + 1] - paths.min(axis=(0, 1))
        corners = np.array(list(product(np.arange(-1, 14) * EPS / 2, repeat=2)))[:, None, None]
        inside = ((recent >= corners) & (recent < corners + EPS)).all(axis=3)
        return inside.any(axis=2).all(axis=1).any()
    close = np.linalg.norm(points[:, None] - points, axis=2).max() <= EPS
    return close and (method == "close-segments" or smallest_circle(points) <= EPS)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("method", LASTING)
def test_it_equals_trying_every_set_and_every_interval(method, seed):
    random = np.random.default_rng(seed)
    paths = random.uniform(0, 14, (TRIPS, 1, 2)) + random.normal(0, 1.8, (TRIPS, TICKS, 2)).cumsum(
        axis=1
    )
    dense, found = [dense_clusters(paths[:, tick]) for tick in range(TICKS)], []
    for group in (g for size in range(3, TRIPS + 1) for g in combinations(range(TRIPS), size)):
        holds = [together(method, paths, group, tick, dense) for tick in range(TICKS)]
        spans = combinations(range(TICKS), 2)
        found += [(group, a, b) for a, b in spans if b - a >= 2 and all(holds[a : b + 1])]
    found.sort(key=lambda item: (-len(item[0]), item[1] - item[2]))
    maximal = set()
    for group, a, b in found:
        if not any(set(group) <= set(other) and c <= a and b <= d for other, c, d in maximal):
            maximal.add((group, a, b))
    settings = {
        "min_members": 3,
        "min_seconds": 2,
        "lag_seconds": 1,
        "moving_only": False,
        "test_chance": False,
    }
    assert maximal
    assert groups_of(trips_of(paths), method, eps=EPS, echoes=True, **settings) == maximal


def planted(lag=0):
    """Trips 0-3 and 4-6 travel together, on their own clocks; 7 takes the first road much later."""
    random = np.random.default_rng(0)
    roads = [(0, 0, 0 + lag * i) for i in range(4)] + [(3000, 1, 200)] * 3 + [(0, 0, 5000)]
    roads += [(random.uniform(5000, 50_000), random.uniform(0, 6), 0) for _ in range(20)]
    paths, times = [], []
    for y, angle, start in roads:
        seconds = np.arange(0, 600, 10) + random.uniform(0, 10)
        path = 12 * seconds[:, None] * [np.cos(angle), np.sin(angle)] + [0, y]
        paths.append(path + random.normal(0, 8, path.shape))
        times.append(start + seconds)
    return trips_of(paths, times)


@pytest.mark.parametrize("method", [*LASTING, "moving-clusters"])
def test_defaults_find_planted_groups_and_nothing_else(method):
    assert {group for group, *_ in groups_of(planted(), method)} == {(0, 1, 2, 3), (4, 5, 6)}


def test_rectangles_find_followers_that_are_never_close():
    trips = planted(lag=20)
    assert {group for group, *_ in groups_of(trips, "convoys", eps=100)} == {(4, 5, 6)}
    found = groups_of(trips, "rectangles", eps=400, lag_seconds=60, min_members=4)
    assert {group for group, *_ in found} == {(0, 1, 2, 3)}


def test_a_part_that_sets_off_a_little_sooner_is_no_group_of_its_own():
    times = [np.arange(start, 30) for start in (0, 0, 0, 2)]
    trips = trips_of([np.c_[10 * t, np.full(len(t), i)] for i, t in enumerate(times)], times)
    whole, part = ((0, 1, 2, 3), 2, 29), ((0, 1, 2), 0, 29)
    assert groups_of(trips, "convoys", eps=10) == {whole}
    assert groups_of(trips, "convoys", eps=10, echoes=True) == {whole, part}


def test_a_moving_cluster_outlives_all_of_its_first_members():
    times = [np.arange(5 * i, 5 * i + 20) for i in range(10)]
    trips = trips_of([np.c_[10 * t, np.full(20, i)] for i, t in enumerate(times)], times)
    settings = {"eps": 10, "min_members": 3, "min_seconds": 30}
    assert groups_of(trips, "moving-clusters", **settings) == {(tuple(range(10)), 10, 54)}
    assert groups_of(trips, "moving-clusters", overlap=0.9, **settings) == set()
    assert groups_of(trips, "convoys", **settings) == set()


def test_similarity_is_the_time_that_two_trips_stay_close():
    t = np.arange(21)
    trips = trips_of([np.c_[10 * t, 0 * t], np.c_[10 * t, np.abs(t - 10)]])
    _, found = find_groups(trips, "close-segments", Together(eps=4, min_seconds=2), seed=0)
    assert found.pairs.to_numpy().tolist() == [[0, 1, 8]]


def test_a_taxi_rank_is_no_convoy():
    trips = trips_of(np.random.default_rng(0).normal(0, 1, (4, 30, 2)))
    labels, found = find_groups(trips, "convoys", Together(eps=20), seed=0)
    assert (set(labels), found.standing) == ({-1}, 1)


def test_too_fine_a_step_is_refused_at_once():
    with pytest.raises(InputError, match="Lengthen the step"):
        find_groups(
            trips_of([[[0, 0], [9, 9]]] * 2, [[0, 5e7]] * 2),
            "flocks",
            Together(step_seconds=1),
            seed=0,
        )


def busy_road(seed, platoons):
    """Vehicles that each keep their own changing speed; then platoons of four that share one."""
    random = np.random.default_rng(seed)
    paths, times = [], []
    for size in [1] * 300 + [4] * platoons:
        x, start = random.lognormal(5, 0.35, 40).cumsum(), random.uniform(0, 3000)
        paths += [np.c_[x - 10 * place, random.normal(0, 3, 40)] for place in range(size)]
        times += [start + 10 * np.arange(40)] * size
    return trips_of(paths, times)


@pytest.mark.parametrize("method", [*LASTING, "moving-clusters"])
def test_dense_traffic_gives_no_group_by_chance_and_hides_no_platoon(method):
    settings = {"eps": 70, "min_seconds": 30, "lag_seconds": 0}
    assert len(groups_of(busy_road(0, 0), method, test_chance=False, **settings)) > 10
    assert not groups_of(busy_road(0, 0), method, **settings)
    found = [set(group) for group, *_ in groups_of(busy_road(1, 3), method, **settings)]
    assert all(
        any(set(range(first, first + 4)) <= group for group in found) for first in (300, 304, 308)
    )
    assert sum(max(group) < 300 for group in found) <= 1


@pytest.mark.parametrize("method", [*LASTING, "moving-clusters"])
@pytest.mark.parametrize("size", [3, 6])
def test_a_slow_group_that_is_the_whole_of_a_short_record_is_no_chance(method, size):
    trips = trips_of([np.c_[5 * np.arange(20), np.full(20, lane)] for lane in range(size)])
    assert {group for group, *_ in groups_of(trips, method, eps=25)} == {tuple(range(size))}
