"""The earth as a sphere of its mean radius. Latitudes and longitudes are in degrees."""

import math

import numpy as np
from numpy.typing import ArrayLike

from scenarist.analysis.units import KM_PER_MILE

RADIUS_METRES = 6_371_008.8
METRES_PER_MILE = 1000 * KM_PER_MILE
METRES_PER_DEGREE = math.radians(RADIUS_METRES)  # of latitude
MILES_PER_DEGREE = METRES_PER_DEGREE / METRES_PER_MILE


def great_circle_metres(
    latitude: ArrayLike, longitude: ArrayLike, to_latitude: ArrayLike, to_longitude: ArrayLike
) -> np.ndarray:
    """By the haversine formula, pair by pair; one place is paired with each of many."""
    north = np.sin(np.radians(np.subtract(latitude, to_latitude)) / 2) ** 2
    east = np.sin(np.radians(np.subtract(longitude, to_longitude)) / 2) ** 2
    half = north + east * np.cos(np.radians(latitude)) * np.cos(np.radians(to_latitude))
    return 2 * RADIUS_METRES * np.arcsin(np.sqrt(np.minimum(half, 1)))


def on_sphere(latitude: np.ndarray, longitude: np.ndarray) -> np.ndarray:
    """Unit vectors, whose straight distances rank as great circles do."""
    north, east = np.radians(latitude), np.radians(longitude)
    return np.stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)], -1)


def plane(latitude: np.ndarray, longitude: np.ndarray, around: float) -> np.ndarray:
    """Miles east and north, a row per point; true enough near the latitude `around`."""
    return MILES_PER_DEGREE * np.column_stack([longitude * np.cos(np.radians(around)), latitude])
