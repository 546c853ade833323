"""Counts that cover only part of their interval, because the feed of every station dropped out.

Their speeds are sound, so nothing else marks them, and they would pass for days of light demand.
A closure upstream lowers the counts once; a jam slows the road; and snow or a holiday comes on
gradually. A failing feed falls and recovers again and again, at the usual speeds.
"""

import numpy as np

from scenarist.analysis.scenarios.assembly.grid import ReadingGrid, known_mean

_JUMP, _STATION_JUMP = 1.4, 1.2  # from one interval to the next: the corridor's, and a station's
_AGREEING = 0.8  # of the stations
_FEWEST_TURNS = 3  # down, up and down, or the reverse
_JAMMED = 0.6  # of the usual speed at that time
_SHORT = 0.75  # of the day's level
_FEWEST_VEHICLES = 100  # a smaller count jumps by chance


def partly_counted(period: ReadingGrid) -> np.ndarray:
    """Day x interval. One station cannot show it, nor can counts without speeds."""
    found = np.zeros(period.filled.shape[::2], bool)
    if not {"volume", "speed"} <= period.values.keys():
        return found
    volume, speed = period.values["volume"], period.values["speed"]
    usual = known_mean(volume, 0)
    shares = volume / np.where(usual >= _FEWEST_VEHICLES, usual, np.nan)
    level = known_mean(shares, 1)
    steps = np.diff(np.log(level.clip(min=0.01)))
    days = np.flatnonzero((np.abs(steps) > np.log(_JUMP)).sum(axis=1) >= _FEWEST_TURNS)
    if not len(days):
        return found
    calm = known_mean(speed[days] / known_mean(speed, 0), 1) > _JAMMED
    for day, unjammed in zip(days, calm, strict=True):
        way = np.sign(steps[day])
        moves = np.diff(np.log(shares[day].clip(min=0.01))) * way
        agreeing = (moves > np.log(_STATION_JUMP)).sum(axis=0)
        together = agreeing >= np.maximum(_AGREEING * (~np.isnan(moves)).sum(axis=0), 2)
        jumps = way[together & (np.abs(steps[day]) > np.log(_JUMP)) & unjammed[1:] & unjammed[:-1]]
        if 1 + np.count_nonzero(np.diff(jumps)) >= _FEWEST_TURNS:
            whole = min(np.nanquantile(level[day], 0.9), 1)
            found[day] = unjammed & (level[day] < _SHORT * whole)
    return found
