"""The few points that stand for a trip, and the distance between trips that follows from them."""

import numpy as np

from scenarist.analysis.trajectories.settings import ROUTE_LANDMARKS, TripDistance
from scenarist.analysis.trajectories.tracks import Trips

_ENDS = {"destination": [-1], "origin": [0], "origin-destination": [0, -1]}


def landmarks(trips: Trips, distance: TripDistance) -> np.ndarray:
    """Trips by landmarks by 2: each trip's ends, or points evenly spaced along it."""
    firsts, lasts = trips.bounds[:-1], trips.bounds[1:] - 1
    if distance != "route":
        return trips.xy[np.column_stack([firsts, lasts])[:, _ENDS[distance]]]
    steps = np.hypot(*np.diff(trips.xy, axis=0).T)
    steps[lasts[:-1]] = trips.span  # any positive length keeps one trip apart from the next
    along = np.r_[0, np.cumsum(steps)]
    wanted = np.linspace(along[firsts], along[lasts], ROUTE_LANDMARKS, axis=1)
    return np.stack([np.interp(wanted, along, axis) for axis in trips.xy.T], axis=2)


def apart(routes: np.ndarray, other: np.ndarray, distance: TripDistance) -> np.ndarray:
    """The distances between routes' landmarks and those of one other route, or of one each."""
    used = _ENDS.get(distance, slice(None))
    return np.linalg.norm(routes[:, used] - other[..., used, :], axis=2).mean(axis=1)
