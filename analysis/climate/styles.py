"""Colours, shapes and label positions that keep many zones apart on a map."""

import numpy as np
import pandas as pd

from scenarist.analysis.climate.nearest import nearest
from scenarist.analysis.earth import on_sphere

COLOURS = 10  # those of the palette that are easily told apart as small dots
SYMBOLS = ("circle", "square", "diamond", "triangle")
_REACH = 12  # nearest stations that count as neighbours


def zone_styles(stations: pd.DataFrame, zones: np.ndarray, scores: np.ndarray) -> pd.DataFrame:
    """By zone: colour (from 0), symbol, and `label_at`, the station with its number (or -1).

    Zones that touch, on the ground or in the plot of `scores`, get different colours.
    """
    k = int(zones.max()) + 1
    located = np.flatnonzero(stations["latitude"].notna())
    where = on_sphere(stations["latitude"].to_numpy(), stations["longitude"].to_numpy())[located]
    colour, symbol = np.arange(k), np.zeros(k, int)
    if k > COLOURS:
        touching = 5 * _touching(where, zones[located], k) + _touching(scores[:, :2], zones, k)
        colour, symbol = _spread(touching)
    label_at = np.full(k, -1)
    for zone, at in _label_places(where, zones[located]).items():
        label_at[zone] = located[at]
    return pd.DataFrame(
        {"colour": colour, "symbol": np.array(SYMBOLS)[symbol], "label_at": label_at}
    )


def _touching(places: np.ndarray, zones: np.ndarray, k: int) -> np.ndarray:
    cells = k * zones[:, None] + zones[nearest(places, places, _REACH)]
    pairs = np.bincount(cells.ravel(), minlength=k * k).reshape(k, k)
    np.fill_diagonal(pairs, 0)
    return pairs + pairs.T


def _spread(touching: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The most crowded zone chooses first: a colour that its neighbours lack, then a rare shape."""
    colour, symbol = np.full((2, len(touching)), -1)
    uses = np.zeros((COLOURS, len(SYMBOLS)))
    for zone in np.argsort(-(touching > 0).sum(axis=1), kind="stable"):
        done = colour >= 0
        clashes = np.bincount(colour[done], touching[zone, done], COLOURS)
        colour[zone] = np.lexsort((uses.sum(axis=1), clashes))[0]
        symbol[zone] = uses[colour[zone]].argmin()
        uses[colour[zone], symbol[zone]] += 1
    return colour, symbol


def _label_places(where: np.ndarray, zones: np.ndarray) -> dict[int, int]:
    """A central station of each zone that is clear of earlier labels. Small zones go first."""
    chosen: dict[int, int] = {}
    present, sizes = np.unique(zones, return_counts=True)
    room = 0.12 * np.linalg.norm(where.std(axis=0)) if len(where) else 0
    for zone in present[np.argsort(sizes, kind="stable")].tolist():
        members = np.flatnonzero(zones == zone)
        off_centre = np.linalg.norm(where[members] - np.median(where[members], axis=0), axis=1)
        apart = np.linalg.norm(where[members, None] - where[list(chosen.values())], axis=2)
        chosen[zone] = int(members[np.lexsort((off_centre, -apart.min(axis=1, initial=room)))[0]])
    return chosen
