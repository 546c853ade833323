"""The replay's model, measured from the contour; and when the data cannot support one."""

import numpy as np
import pandas as pd
from scipy import ndimage

from scenarist.analysis.notes import Note, note
from scenarist.analysis.scenarios.congestion.blockages import Blockages
from scenarist.analysis.scenarios.congestion.bottlenecks import BottleneckSite
from scenarist.analysis.scenarios.congestion.capacities import measure_capacities
from scenarist.analysis.scenarios.congestion.contour import Contour
from scenarist.analysis.scenarios.congestion.queues import Queues, known_quantile
from scenarist.analysis.scenarios.congestion.replay import AlternativeName, QueueModel, SectionDays
from scenarist.analysis.scenarios.corridor import Conditions

_LONGEST_MINUTES = 30
_MOSTLY = 0.5
_USUAL_INTERVALS = 3  # a day's discharge is drawn to the usual, as if seen so for this many more
_MOST_BY_DAY = 0.04


def held_vehicles(contour: Contour, in_queue: np.ndarray, pace: np.ndarray) -> np.ndarray:
    """In each cell, those who would have gone on but for the queue."""
    assert contour.flow is not None
    # A queue's tail, onset and end fill only part of a cell, which then reads as merely slow.
    near = in_queue.copy()
    near[:, :-1] |= in_queue[:, 1:]
    near[..., 1:] |= in_queue[..., :-1]
    near[..., :-1] |= in_queue[..., 1:]
    busy = ~near & (contour.flow >= np.median(contour.flow, axis=(0, 2))[:, None])
    speed = np.where(busy, contour.relative_speed / pace[:, None], np.nan).transpose(1, 0, 2)
    usual = known_quantile(speed.reshape(len(speed), -1), 0.5, axis=1)
    running = contour.free_hours / np.nan_to_num(usual, nan=1).clip(0.85, 1)[:, None]
    return near * contour.flow * (contour.hours - running / pace[:, None]).clip(min=0)


def why_no_replay(contour: Contour, bottlenecks: pd.DataFrame) -> Note | None:
    if contour.flow is None:
        return note("congestion.replay_no_counts")
    if len(contour.places) == 1:
        return note("congestion.replay_one_station")
    if not contour.has_lengths:
        return note("congestion.replay_no_lengths")
    if contour.minutes > _LONGEST_MINUTES:
        return note("congestion.replay_coarse", minutes=contour.minutes)
    if len(bottlenecks) and (share := bottlenecks["tail_beyond_time"].iloc[0]) > _MOSTLY:
        return note("congestion.replay_tail_beyond", share=float(share))
    return None


def unsupported(conditions: Conditions, bottlenecks: pd.DataFrame) -> dict[AlternativeName, Note]:
    """The alternatives that cannot be replayed, though others can."""
    reasons: dict[AlternativeName, Note] = {}
    if conditions.incident_minutes is None:
        reasons["faster_clearance"] = note("congestion.replay_no_log")
    if conditions.rain is None:
        reasons["weather_response"] = note("congestion.replay_no_weather")
    if bottlenecks.empty:
        reasons["ramp_metering"] = note("congestion.replay_no_bottleneck")
    elif bottlenecks["beyond_limit"].iloc[0]:
        reasons["ramp_metering"] = note("congestion.replay_head_beyond")
    elif not (bottlenecks["drop_pct"] > 0).any():
        reasons["ramp_metering"] = note("congestion.replay_no_drop")
    return reasons


def build_model(
    contour: Contour,
    queues: Queues,
    sites: list[BottleneckSite],
    blockages: Blockages,
    held: np.ndarray,
    left: np.ndarray,
    discharge_share: np.ndarray,
    slowed_delay: np.ndarray,
    declined: dict[AlternativeName, Note],
) -> QueueModel:
    """`left` is the share of capacity that the weather leaves, and `discharge_share` what the
    active bottlenecks let through, against their usual. Both are day x interval."""
    assert contour.flow is not None
    hours, period = contour.minutes / 60, np.s_[..., contour.lead :]
    counts, table = contour.flow * hours, blockages.table
    road = measure_capacities(contour, sites, counts / left[:, None])
    capacity = (left * _own_capacity(discharge_share / left))[:, None]

    day, place = table["day"].to_numpy(), table["place"].to_numpy(copy=True)
    slow, at_end = queues.queued | blockages.cells, np.ones(held.shape, bool)
    for site in sites:
        place[(place >= site.head) & (place <= site.end)] = site.end
        at_end[:, site.end] = slow[:, site.members].any(axis=1)
    times = np.arange(held.shape[2])
    during = (times >= table[["first"]].to_numpy()) & (times <= table[["last"]].to_numpy())
    blocked = np.zeros(held.shape, bool)
    np.logical_or.at(blocked, (day, place), during)
    ends = _section_ends(road.limiting | blocked.any(axis=2))
    at, used = (np.arange(len(ends))[:, None], ends), (ends >= 0)[..., None]
    queued = _by_section(slow, ends) > 0

    # A blockage costs what the next bottleneck could have passed, and so does all the road between.
    limits = np.flatnonzero(road.limiting)
    limit = np.searchsorted(limits, place)
    shortfall = road.draining[limits, None] * capacity - counts[:, road.gauge[limits]]
    behind = _by_section(held, np.tile(limits, (len(held), 1)))
    passed = _evened(counts)[:, road.gauge][at] * used
    # Whatever is usual, a road can carry what it did carry that day, for some time, with no queue.
    carried = ndimage.minimum_filter1d(passed * ~queued / capacity, 2).max(axis=2, keepdims=True)
    running = (contour.delay - held * hours)[period].sum(axis=(1, 2)).clip(min=0)
    days = SectionDays(
        ends,
        road.drop[ends],
        _onward(counts[period], ends),
        _by_section(held, ends),
        passed,
        road.discharge[ends][..., None] * capacity,
        np.maximum(road.ceiling[ends][..., None], carried) * capacity,
        queued,
        ~queued | at_end[at],
        (queues.head[at] > ends[..., None]) & ~blocked[at] & used,
        (1 / left - 1)[:, None],
    )
    return QueueModel(
        days,
        hours,
        contour.lead,
        road.widened,
        running,
        np.minimum(slowed_delay, running),
        day,
        (ends[day] >= place[:, None]) & (ends[day] <= limits[limit, None]),
        (table["cause"] == "incidents").to_numpy(),
        _losses(table, limit, shortfall.clip(min=0), behind),
        declined,
    )


def _own_capacity(discharge_share: np.ndarray) -> np.ndarray:
    """Day x 1. Light, trucks and drivers differ by the day, and alike all along the road."""
    seen = (~np.isnan(discharge_share)).sum(axis=1, keepdims=True)
    excess = np.nansum(discharge_share - 1, axis=1, keepdims=True) / (seen + _USUAL_INTERVALS)
    return 1 + excess.clip(-_MOST_BY_DAY, _MOST_BY_DAY)


def _evened(counts: np.ndarray) -> np.ndarray:
    """Without a detector's own noise: each count rises and falls as the median of three does."""
    level = counts.mean(axis=(0, 2)).clip(min=0.1)[:, None]
    return ndimage.median_filter(counts / level, (1, 3, 1), mode="nearest") * level


def _section_ends(cut: np.ndarray) -> np.ndarray:
    """Day x section. A day with fewer sections than the most begins with -1 for each."""
    ends = np.sort(np.where(cut, np.arange(cut.shape[1]), -1), axis=1)
    return ends[:, -cut.sum(axis=1).max() :]


def _by_section(values: np.ndarray, ends: np.ndarray) -> np.ndarray:
    so_far = np.pad(values.cumsum(axis=1), ((0, 0), (1, 0), (0, 0)))
    return np.diff(so_far[np.arange(len(ends))[:, None], ends + 1], axis=1, prepend=0)


def _losses(
    blockages: pd.DataFrame, section: np.ndarray, shortfall: np.ndarray, held: np.ndarray
) -> np.ndarray:
    """Blockage x interval: the vehicles that each kept from passing."""
    day, times = blockages["day"].to_numpy(), np.arange(held.shape[2])
    first, last = (blockages[side].to_numpy()[:, None] for side in ("first", "last"))
    # It begins and ends inside an interval, in which too little may be lost for it to be noticed.
    during = (times >= first - 1) & (times <= last + 1) & (held[day, section] > 0)
    # Where two meet, one that is seen to block has the claim over one that only may.
    claim = during * np.where((times >= first) & (times <= last), 1, 0.01)
    claims = np.zeros(held.shape)
    np.add.at(claims, (day, section), claim)
    # What it took before the first interval is the queue then standing, beyond the usual.
    standing = held[..., 0] - np.median(held[..., 0], axis=0)
    opening = np.maximum(shortfall[..., 0], standing + shortfall[..., 0] / 2)
    shortfall = np.dstack([opening, shortfall[..., 1:]])
    return (shortfall / claims.clip(min=0.01))[day, section] * claim


def _onward(counts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Exits show as the fall in counts to their lowest between one section's end and the next."""
    level = counts.mean(axis=(0, 2)).clip(min=0.1)
    shares = np.ones((len(level), len(level)))
    for end in range(len(level) - 1):
        lowest = np.minimum.accumulate(level[end + 1 :])
        shares[end, end + 1 :] = lowest / level[end : end + 2].max()
    return shares[ends, np.column_stack([ends[:, 1:], ends[:, -1]])].clip(0.5, 1)
