"""Which trips the analyst's filters leave out, and why."""

from datetime import datetime

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.times import DAY, DAY_TYPES, parse_range
from scenarist.analysis.trajectories.settings import Filters
from scenarist.analysis.trajectories.tracks import Frame


def reasons_to_leave_out(
    table: pd.DataFrame, position: np.ndarray, frame: Frame, filters: Filters
) -> np.ndarray:
    """The code of the first test that each trip fails; empty for one that stays."""
    sizes = table["fixes"].to_numpy()
    failed = {"single_fix": sizes < 2, **_by_time(table["start"].to_numpy(), frame, filters)}
    if box := filters.box():
        failed["area"] = ~_in_area(position, sizes, box, filters.area_rule, frame)
    if filters.min_length:
        failed["length"] = table["length"].to_numpy() < filters.min_length
    return np.select(list(failed.values()), list(failed), "")


def _by_time(starts: np.ndarray, frame: Frame, filters: Filters) -> dict[str, np.ndarray]:
    if not filters.by_time:
        return {}
    if not (frame.timed and frame.dated):
        raise InputError("trajectories.undated", setting="filters")
    clock, failed = frame.clock(starts), {}
    if filters.start:
        failed["start"] = clock < datetime.fromisoformat(filters.start)
    if filters.end:
        tested = clock.dt.normalize() if len(filters.end) <= len("2024-03-06") else clock
        failed["end"] = tested > datetime.fromisoformat(filters.end)
    if filters.days != "all":
        failed[filters.days] = ~clock.dt.day_of_week.isin(DAY_TYPES[filters.days])
    if filters.hours:
        first, last = parse_range(filters.hours)
        failed["hours"] = (60 * clock.dt.hour + clock.dt.minute - first) % DAY >= last - first
    return {reason: test.to_numpy() for reason, test in failed.items()}


def _in_area(
    position: np.ndarray, sizes: np.ndarray, box: tuple[float, ...], rule: str, frame: Frame
) -> np.ndarray:
    west, south, east, north = box
    x, y = position.T
    if frame.geographic:  # the area may cross the 180th meridian
        x, east = west + (x - west) % 360, east if east > west else east + 360
    inside = (x >= west) & (x <= east) & (y >= south) & (y <= north)
    firsts = np.cumsum(sizes) - sizes
    if rule in ("starts", "ends"):
        return inside[firsts if rule == "starts" else firsts + sizes - 1]
    return (np.logical_and if rule == "inside" else np.logical_or).reduceat(inside, firsts)
