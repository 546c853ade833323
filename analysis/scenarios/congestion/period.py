"""The periods worth studying, found from the whole day."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import uniform_filter1d

from scenarist.analysis.notes import caution, note
from scenarist.analysis.scenarios.congestion.queues import find_queues, free_speeds, known_quantile
from scenarist.analysis.scenarios.corridor import PeakPeriod

_COVERED_DAYS = 0.9
_RECURS = 0.25  # a queue at one time of day on fewer days than this is no peak
_STANDING = 0.2  # of a peak's usual worst: less is a slow spot somewhere, not the peak's queue
_MARGIN_MINUTES = 30  # in which a queue builds to that, or clears from it
_SLOW_BUILD_MINUTES = 90
_LOW_PEAK = 0.15  # of the worst peak's height
_MINOR_PEAK = 0.05  # of its delay
_APART_MINUTES = 180
_LEAST_MINUTES = 120
_BUSIEST_MINUTES = 180
_EXTRACT_MINUTES = 300  # data that covers no more of the day was downloaded for its period


def peak_periods(
    speed: np.ndarray | None,
    volume: np.ndarray | None,
    position_mi: np.ndarray,
    minutes: int,
    free: np.ndarray | None = None,
) -> list[PeakPeriod]:
    """One for each peak, worst first. The first is the default, and there is always one.

    The arrays are day x location x time of day, for the whole of the days that may be studied, in
    the order driven, with NaN for unknown. For probes, 1 / travel time serves as speed. `free`
    saves working out each location's free speed again.
    """
    given = [values for values in (speed, volume) if values is not None]
    days = np.max([(~np.isnan(values)).any(axis=1).sum(axis=0) for values in given], axis=0)
    covered = days >= days.max() / 2
    slots = _longest_stretch(covered)

    def span(first: int, last: int) -> dict[str, Any]:
        start = int(slots[first]) * minutes
        return {"start": start, "end": start + int(last - first) * minutes}

    if len(slots) == covered.sum() and len(slots) * minutes <= _EXTRACT_MINUTES:
        times = span(0, len(slots))
        return [PeakPeriod(**times, note=note("congestion.period_all", **times))]
    lost = np.zeros((1, len(covered)))
    if speed is not None and not np.isnan(speed).all():
        relative = speed / (free_speeds(speed) if free is None else free)[:, None]
        lost = _time_lost(relative, position_mi, minutes)
    load = _load(volume) if volume is not None else _load(1 / given[0])
    if covered.all():  # begin the day at its quietest, so that no peak is cut at midnight
        calm = lost.mean(axis=0) / max(lost.mean(), 1e-9) + load
        around = uniform_filter1d(calm, max(_BUSIEST_MINUTES // minutes, 1), mode="wrap")
        slots = np.roll(slots, -int(around.argmin()))

    periods = []
    for first, last, share in _peaks(lost[:, slots], minutes):
        times = span(first, last)
        why = note("congestion.period_queue", **times)
        if share < _COVERED_DAYS:
            why = caution("congestion.period_cut", share=share, **times)
        periods.append(PeakPeriod(**times, note=why))
    if periods:
        return periods
    width = min(max(_BUSIEST_MINUTES // minutes, 1), len(slots))
    loads = sliding_window_view(load[slots], width).mean(axis=1)
    on_half_hour = slots[: len(loads)] * minutes % 30 == 0
    first = int((loads + on_half_hour * loads.max()).argmax())
    times = span(first, first + width)
    if speed is None:
        return [PeakPeriod(**times, note=note("congestion.period_no_speeds", **times))]
    why = note("congestion.period_no_queue", **times)
    return [PeakPeriod(**times, note=why)]


def _longest_stretch(covered: np.ndarray) -> np.ndarray:
    # Twice round the clock, so that a stretch can cross midnight.
    edges = np.flatnonzero(np.diff(np.r_[0, covered, covered, 0])).reshape(-1, 2)
    first, last = edges[np.argmax(edges[:, 1] - edges[:, 0])]
    return np.arange(first, last)[: len(covered)] % len(covered)


def _load(values: np.ndarray) -> np.ndarray:
    """By time of day, the usual reading as a share of its highest."""
    total = np.nansum(known_quantile(values, 0.5, axis=0), axis=0)
    return total / max(total.max(), 1e-9)


def _time_lost(relative: np.ndarray, position_mi: np.ndarray, minutes: int) -> np.ndarray:
    """Day x time of day: in proportion to the time that a trip spends in queues."""
    queued = find_queues(relative, position_mi, minutes).queued
    lengths = np.ones(len(position_mi))
    if len(position_mi) > 1 and (np.gradient(position_mi) > 0).all():
        lengths = np.gradient(position_mi)
    lost = np.nansum(np.where(queued, 1 / relative - 1, 0).clip(min=0) * lengths[:, None], axis=1)
    return lost[~np.isnan(relative).all(axis=(1, 2))]


def _peaks(lost: np.ndarray, minutes: int) -> list[tuple[int, int, float]]:
    """Each peak's first interval, the one after its last, and the share of days that it holds."""
    usual = np.quantile(lost, 1 - _RECURS, axis=0)
    tops: list[int] = []
    for top in np.argsort(-usual, kind="stable")[: np.count_nonzero(usual)]:
        troughs = (usual[min(top, other) : max(top, other) + 1].min() for other in tops)
        apart = all(abs(top - other) * minutes >= _APART_MINUTES for other in tops)
        high = usual[top] >= _LOW_PEAK * usual.max()
        if high and apart and all(trough < usual[top] / 2 for trough in troughs):
            tops.append(int(top))
    tops.sort()
    calm = usual + np.quantile(lost, _COVERED_DAYS, axis=0) + lost.mean(axis=0)
    cuts = [a + _middle_of_lowest(calm[a:b]) for a, b in pairwise(tops)]
    peaks = []
    for top, low, high in zip(tops, [0, *cuts], [*cuts, len(usual)], strict=False):
        standing = lost[:, low:high] > _STANDING * usual[top]
        first, last, share = _window(standing, usual[low:high] >= usual[top] / 2, minutes)
        queued = (lost[:, low:high] > 0).mean(axis=0)
        first = _outset(queued, first, minutes)
        last = len(queued) - _outset(queued[::-1], len(queued) - last, minutes)
        peaks.append((usual[low:high].sum(), (low + first, low + last, share)))
    peaks.sort(reverse=True)
    return [peak for size, peak in peaks if size >= _MINOR_PEAK * peaks[0][0]]


def _outset(queued: np.ndarray, start: int, minutes: int) -> int:
    """`start`, or earlier where a queue builds so slowly that it is often there already.

    `queued` is the share of days with any queue. Some roads are never clear on nine days in ten.
    """
    earliest = max(start - _SLOW_BUILD_MINUTES // minutes, 0)
    above = queued[earliest : start + 1] - queued[earliest : start + 1].min()
    if above[-1] < _RECURS:
        return start
    return earliest + int(np.flatnonzero(above <= 1 - _COVERED_DAYS)[-1])


def _middle_of_lowest(values: np.ndarray) -> int:
    lowest = np.flatnonzero(values == values.min())
    return int(lowest[len(lowest) // 2])


def _window(standing: np.ndarray, core: np.ndarray, minutes: int) -> tuple[int, int, float]:
    """The shortest that holds nine days' queues in ten, with a margin on each side."""
    count, times = len(core), np.arange(len(core))
    # A day's queue is every unbroken spell that touches the core.
    spell = np.cumsum(~standing, axis=1) + np.arange(len(standing))[:, None] * (count + 1)
    ours = standing & np.isin(spell, spell[standing & core])
    onset = np.where(ours, times, 2 * count).min(axis=1)
    end = np.where(ours, times + 1, -count).max(axis=1)
    edges, margin = np.arange(count + 1), max(_MARGIN_MINUTES // minutes, 1)
    early, late = edges[:, None] <= (onset - margin).clip(min=0), edges[:, None] >= end + margin
    late[-1] = True
    held = early.astype(float) @ late.T / len(standing)
    fits = (edges[:, None] <= times[core][0]) & (edges > times[core][-1]) & (held >= _COVERED_DAYS)
    width = edges - edges[:, None]
    fits &= width >= min(_LEAST_MINUTES / minutes, count)
    # Of equally short ones, that which holds the most days, then the most central.
    off_centre = np.abs(edges + edges[:, None] - 2 * times[core].mean() - 1)
    cost = np.where(fits, width - held / 2 + off_centre * 1e-6, np.inf)
    first, last = np.unravel_index(cost.argmin(), cost.shape)
    share = ((onset > first) & (end < last)).mean()
    return int(first), int(last), float(share)
