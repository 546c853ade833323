"""A station's long-term mean of a parameter that it lacks or seldom has, from those around it."""

import numpy as np
import pandas as pd

from scenarist.analysis.climate.nearest import nearest
from scenarist.analysis.earth import METRES_PER_MILE, RADIUS_METRES, on_sphere

NEIGHBOURS, REACH_MILES = 3, 200
_SAME_PLACE_MILES = 10  # nearer than this, a station counts for no more
_ENOUGH_YEARS = 5  # likewise with more years than this
# An estimate from next door is worth this many years of a station's own, and half at this distance.
_WORTH_YEARS, _HALF_MILES = 6, 30
_RADIUS_MILES = RADIUS_METRES / METRES_PER_MILE


def from_neighbours(stations: pd.DataFrame, means: pd.Series, years: pd.Series) -> pd.DataFrame:
    """Each station's `estimate`, by inverse squared distance, and its `worth` in years.

    Both are NaN where none is in reach. A station is never its own neighbour, so those that have
    the value test the estimate.
    """
    located = stations["latitude"].notna().to_numpy()
    where = on_sphere(stations["latitude"].to_numpy(), stations["longitude"].to_numpy())
    found = pd.DataFrame(np.nan, stations.index, ["estimate", "worth"])
    if not len(donors := np.flatnonzero(located & means.notna())):
        return found
    near = donors[nearest(where[located], where[donors], NEIGHBOURS + 1)]
    miles = _RADIUS_MILES * np.linalg.norm(where[located, None] - where[near], axis=2)
    others = (near != np.flatnonzero(located)[:, None]) & (miles < REACH_MILES)
    miles = np.where(others & (others.cumsum(axis=1) <= NEIGHBOURS), miles, np.inf)
    weights = years.to_numpy()[near].clip(1, _ENOUGH_YEARS) / miles.clip(_SAME_PLACE_MILES) ** 2
    total = np.where(weights.any(axis=1), weights.sum(axis=1), np.nan)
    found.loc[located, "estimate"] = (weights * means.to_numpy()[near]).sum(axis=1) / total
    found.loc[located, "worth"] = _WORTH_YEARS / (1 + (miles.min(axis=1) / _HALF_MILES) ** 2)
    return found.where(found["estimate"].notna(), axis=0)


def steadied(means: pd.Series, years: pd.Series, around: pd.DataFrame) -> pd.Series:
    """A mean of few years leans on the neighbours': one wet year is not a wet climate."""
    share = around["worth"] / (around["worth"] + years)
    return means + (share * (around["estimate"] - means)).fillna(0)
