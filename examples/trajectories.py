"""Simulated GPS trips on the streets of an invented city, with patterns planted in them."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from scenarist.analysis.earth import METRES_PER_DEGREE
from scenarist.exports.csv_file import write_csv

TRIPS = 1500
INTERVAL = 15
_SIDE, _BLOCK = 41, 400.0  # junctions along a side, and metres between them
_CENTRE = np.array([-98.3, 39.6])
_METRES_PER_DEGREE = round(METRES_PER_DEGREE) * np.array([np.cos(np.radians(_CENTRE[1])), 1])
_FIRST_MORNING = pd.Timestamp("2025-03-05 06:00")
# Places that draw trips: junction column and row, share of trips, and spread in metres.
PLACES = {
    "downtown": (20, 20, 0.24, 170),
    "airport": (36, 35, 0.14, 70),
    "university": (10, 28, 0.11, 120),
    "hospital": (29, 11, 0.09, 80),
    "freight yard": (5, 6, 0.07, 90),
    "mall": (33, 22, 0.05, 80),
}
_SUBURBS = np.array([[3, 19], [18, 38], [38, 5], [19, 3]])
_PLATOON_SIZE, _TRIPS_PER_PLATOON = 5, 250


def write_example(
    folder: Path, *, seed: int, days: int | None = None, stations: int | None = None
) -> None:
    """`stations` is the number of trips."""
    fixes = simulate_trips(stations or TRIPS, days or 1, seed)
    write_csv(fixes.drop(columns=["place", "platoon"]), folder / "simulated_gps_points.csv")


def simulate_trips(count: int, days: int = 1, seed: int = 0) -> pd.DataFrame:
    """Fixes from 06:00 to 10:00, with each trip's planted place and platoon (-1 for none)."""
    random = np.random.default_rng(seed)
    junctions, paces, towards = _streets()
    shares = [share for _, _, share, _ in PLACES.values()]
    places = random.choice([*PLACES, ""], count, p=[*shares, 1 - sum(shares)])
    platoons = np.arange(count) // _PLATOON_SIZE
    platoons[platoons >= min(count // _TRIPS_PER_PLATOON + 1, count // _PLATOON_SIZE)] = -1
    tracks, times = [], []
    for trip, platoon in enumerate(platoons):
        if platoon < 0 or trip % _PLATOON_SIZE == 0:
            route, end = _route(places[trip], towards, junctions, random)
            points = np.vstack([junctions[route], end])
            lengths = np.hypot(*np.diff(points, axis=0).T)
            pace = np.r_[np.maximum(paces[route[1:]], paces[route[:-1]]), paces.max()]
            along = np.r_[0, np.cumsum(lengths * pace * random.lognormal(0, 0.3, len(pace)))]
            start = 86_400 * random.integers(days) + int(random.triangular(0, 6300, 14_400))
        else:
            places[trip], start = places[trip - 1], start + 1
        seconds = np.arange(0, along[-1] + INTERVAL, INTERVAL)
        tracks.append(np.column_stack([np.interp(seconds, along, axis) for axis in points.T]))
        times.append(start + seconds)
    sizes = [len(track) for track in tracks]
    xy = np.vstack(tracks) + random.normal(0, 6, (sum(sizes), 2))
    jumps = random.random(len(xy)) < 0.0005
    xy[jumps] += random.choice([-4000, 4000], (jumps.sum(), 2))
    longitude, latitude = (_CENTRE + xy / _METRES_PER_DEGREE).T
    return pd.DataFrame(
        {
            "trip_id": np.repeat(np.arange(1, count + 1), sizes),
            "time": _FIRST_MORNING + pd.to_timedelta(np.concatenate(times), unit="s"),
            "latitude": latitude,
            "longitude": longitude,
            "place": pd.Categorical(places).repeat(sizes),
            "platoon": np.repeat(platoons, sizes),
        }
    )


def _streets() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Junctions in metres, seconds a metre at each, and the next junction towards any other."""
    column, row = np.divmod(np.arange(_SIDE**2), _SIDE)
    x, y = column - _SIDE // 2, row - _SIDE // 2
    junctions = _BLOCK * np.column_stack([x + 0.9 * np.sin(y / 6), y + 0.9 * np.sin(x / 7)])
    ring = np.maximum(abs(x), abs(y)) == 12
    paces = 1 / np.select([ring, (x == 0) | (y == 0), (x % 6 == 0) | (y % 6 == 0)], [25, 19, 13], 8)
    north, east = np.flatnonzero(row < _SIDE - 1), np.flatnonzero(column < _SIDE - 1)
    a, b = np.r_[north, east], np.r_[north + 1, east + _SIDE]
    seconds = np.hypot(*(junctions[a] - junctions[b]).T) * np.maximum(paces[a], paces[b])
    graph = coo_array((seconds, (a, b)), shape=(_SIDE**2,) * 2)
    return junctions, paces, dijkstra(graph, directed=False, return_predecessors=True)[1]


def _route(
    place: str, towards: np.ndarray, junctions: np.ndarray, random: np.random.Generator
) -> tuple[list[int], np.ndarray]:
    """The junctions of the quickest route, and the point where the trip parks."""
    *goal, _, spread = PLACES.get(place) or (*random.integers(_SIDE, size=2), 0, 150)
    home = random.integers(_SIDE, size=2)
    if random.random() < 0.55:
        home = (random.choice(_SUBURBS) + random.normal(0, 1.2, 2)).round().clip(0, _SIDE - 1)
    route, last = [int(home[0] * _SIDE + home[1])], int(goal[0] * _SIDE + goal[1])
    while route[-1] != last:
        route.append(towards[last, route[-1]])
    return route, junctions[last] + random.normal(0, spread, 2)
