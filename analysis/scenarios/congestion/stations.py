"""Stations that disagree with both of their neighbours all the time."""

import numpy as np

from scenarist.analysis.notes import Note, note
from scenarist.analysis.scenarios.congestion.queues import known_quantile

# Ramps can make a sound station count half or twice what its neighbours do, so those are kept.
_COUNT_FACTOR = 2.5
_SPEED_FACTOR = 1.2
_ALWAYS = 0.85  # of the times of day
_LEAST_TIMES = 8
_CLOSE_MI = 3  # farther off, the road itself may differ


def discordant_stations(
    speed: np.ndarray | None, volume: np.ndarray | None, position_mi: np.ndarray
) -> dict[int, Note]:
    """The reason to set each aside, by its place along the second axis.

    The arrays are day x station x time of day, for the whole day and one roadway, in the order
    driven, with NaN for unknown. An end station has one neighbour, and so cannot be outvoted.
    """
    found = {}
    if volume is not None:
        for place, ratio in _outvoted(volume, position_mi, _COUNT_FACTOR).items():
            found[place] = note("congestion.station_count", ratio=ratio)
    if speed is not None:
        for place, ratio in _outvoted(speed, position_mi, _SPEED_FACTOR, free=True).items():
            found[place] = note("congestion.station_speed", ratio=ratio)
    return dict(sorted(found.items()))


def _outvoted(
    values: np.ndarray, position_mi: np.ndarray, factor: float, free: bool = False
) -> dict[int, float]:
    """With `free`, only the times at which both neighbours run freely are compared."""
    usual = known_quantile(values, 0.5, axis=0)
    places = np.flatnonzero(~np.isnan(usual).all(axis=1))
    found = {}
    for before, place, after in zip(places, places[1:], places[2:], strict=False):
        if not np.abs(position_mi[[before, after]] - position_mi[place]).max() <= _CLOSE_MI:
            continue
        around, own = usual[[before, after]], usual[place]
        compared = (around > 0).all(axis=0) & ~np.isnan(own)
        if free:
            compared &= (around > 0.8 * np.nanmax(around, axis=1, keepdims=True)).all(axis=0)
        if compared.sum() < _LEAST_TIMES:
            continue
        ratios = own[compared] / around[:, compared]
        low, high = (ratios < 1 / factor).all(axis=0), (ratios > factor).all(axis=0)
        if max(low.mean(), high.mean()) >= _ALWAYS:
            found[int(place)] = float(np.median(ratios))
    if not found:
        return found
    # Between two bad stations a sound one is outvoted too, but is more like the rest of the road.
    typical = np.nanmedian(usual[places], axis=1)
    oddness = dict(zip(places, np.abs(typical - np.median(typical)), strict=True))
    return {
        place: ratio
        for place, ratio in found.items()
        if not any(oddness[other] > oddness[place] for other in {place - 1, place + 1} & {*found})
    }
