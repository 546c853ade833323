"""Trips made in memory."""

import numpy as np
import pandas as pd

from scenarist.analysis.trajectories.cleaning import build_trips
from scenarist.analysis.trajectories.settings import Cleaning, Filters
from scenarist.analysis.trajectories.tracks import Fixes, Frame


def fixes_of(paths, times=None, geographic=False):
    """Fixes a second apart from 0, unless `times` has each path's own."""
    sizes = [len(path) for path in paths]
    seconds = np.concatenate([np.arange(size) for size in sizes] if times is None else times)
    return Fixes(
        (),
        Frame(geographic, timed=True, dated=geographic),
        np.array([str(number) for number in range(len(paths))], object),
        np.repeat(np.arange(len(paths)), sizes),
        np.vstack(paths).astype(float),
        seconds.astype(float),
    )


def trips_of(paths, times=None):
    """Planar trips that cleaning leaves as they are."""
    cleaning = Cleaning(max_speed_kmh=1e9, gap_minutes=1e6)
    return build_trips(fixes_of(paths, times), cleaning, Filters())


def trips_in(path):
    """One of the TRACLUS paper's files."""
    rows = pd.read_csv(path).groupby("track_id")
    return trips_of([track[["x", "y"]].to_numpy() for _, track in rows])
