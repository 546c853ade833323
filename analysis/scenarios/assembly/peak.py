"""The period that the analyst gave, and the three-hour rule for one that was not given."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scenarist.analysis.notes import Note, note
from scenarist.analysis.scenarios.assembly.grid import ReadingGrid, known_mean
from scenarist.analysis.times import DAY, clock_range, parse_range

PEAK_MINUTES = 180
# Data that covers no more of the day than this was downloaded for its period.
_EXTRACT_MINUTES = 300
# Slower than the quietest time by less than this is no congestion to go by.
_CONGESTED = 1.1


def asked_period(asked: str, step: int) -> tuple[int, int, Note | None]:
    """The start and the end on whole intervals, and a note if that moved them."""
    start, end = parse_range(asked)
    first = start // step * step
    last = min(-(-end // step) * step, first + DAY)
    rounded = note("scope.period_rounded", minutes=step, period=clock_range(first, last))
    return first, last, None if (first, last) == (start, end) else rounded


def three_hours(grid: ReadingGrid, wanted: np.ndarray) -> tuple[int, int, Note]:
    """The slowest or else the busiest. `wanted` marks the grid's dates that may be studied."""
    step = grid.minutes
    flow, slowness = grid.level("volume"), grid.slowness()
    levels = [level[wanted] for level in (flow, slowness) if level is not None]
    days = np.max([(~np.isnan(level)).sum(axis=0) for level in levels], axis=0)
    covered = days >= days.max() / 2
    # Twice round the clock, so that a stretch can cross midnight.
    edges = np.flatnonzero(np.diff(np.r_[0, covered, covered, 0])).reshape(-1, 2)
    first, last = edges[np.argmax(edges[:, 1] - edges[:, 0])]
    if covered.sum() == last - first and (last - first) * step <= _EXTRACT_MINUTES:
        start, end = int(first * step), int(last * step)
        return start, end, note("scope.period_covered", period=clock_range(start, end))

    width = min(max(PEAK_MINUTES // step, 1), last - first)

    def by_start(level: np.ndarray) -> np.ndarray:
        profile = np.where(covered, known_mean(level[wanted], 0), np.nan)
        return sliding_window_view(np.tile(profile, 2), width).mean(axis=1)[: len(profile)]

    load, code = None if flow is None else by_start(flow), "scope.period_busiest"
    if slowness is not None:
        slow = by_start(slowness)
        if load is None or np.fmax.reduce(slow) > _CONGESTED * np.fmin.reduce(slow):
            load, code = slow, "scope.period_slowest"
    assert load is not None
    on_half_hour = np.where(np.arange(len(load)) * step % 30 == 0, load, np.nan)
    load = load if np.isnan(on_half_hour).all() else on_half_hour
    start = int(np.nan_to_num(load, nan=-1).argmax()) * step
    end = start + int(width) * step
    return start, end, note(code, period=clock_range(start, end))
