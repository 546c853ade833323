"""The replay's model, measured from the contour; and when the data cannot support one."""

from itertools import pairwise

import numpy as np
import pandas as pd

from scenarist.analysis.notes import Note, note
from scenarist.analysis.scenarios.congestion.blockages import Blockages
from scenarist.analysis.scenarios.congestion.bottlenecks import BottleneckSite, discharge_of
from scenarist.analysis.scenarios.congestion.contour import Contour
from scenarist.analysis.scenarios.congestion.queues import Queues, known_quantile
from scenarist.analysis.scenarios.congestion.replay import AlternativeName, QueueModel, SectionDays
from scenarist.analysis.scenarios.corridor import Conditions

_LONGEST_MINUTES = 30
_MOSTLY = 0.5
_HEADROOM = 1.1  # a road that never queued of itself can carry more than it was seen to
_MOST_DROP = 0.15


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
    capacity: np.ndarray,
    slowed_delay: np.ndarray,
    declined: dict[AlternativeName, Note],
) -> QueueModel:
    """`capacity` is the share that the weather leaves, day x interval."""
    assert contour.flow is not None
    hours, last = contour.minutes / 60, len(contour.places) - 1
    by_end = {int(site.members.max()): site for site in sites}
    ends = np.array(sorted({*by_end, last}))
    firsts = np.append(0, ends[:-1] + 1)
    passed = contour.flow[:, [by_end[end].gauge if end in by_end else end for end in ends]] * hours
    queued = np.logical_or.reduceat(queues.queued | blockages.cells, firsts, axis=1)
    backed_up = queues.head[:, ends] > ends[:, None]
    dry, at_bottleneck = passed / capacity[:, None], ~queued | backed_up
    headroom = np.where(np.isin(ends, list(by_end)), 1, _HEADROOM)
    period = np.s_[..., contour.lead :]
    rates = headroom * np.quantile(dry[period], 0.995, axis=(0, 2))
    drops = np.full(len(ends), np.nan)
    dry_counts = contour.flow * hours / capacity[:, None]
    for section, end in enumerate(ends):
        if end in by_end:
            rates[section], drops[section] = discharge_of(by_end[end], dry_counts)
            at_bottleneck[:, section] |= by_end[end].active
    ranked = tuple(int(np.searchsorted(ends, site.members.max())) for site in sites if site.recurs)
    # Where breakdowns are few, or a worse bottleneck meters the flow before them, the drop is
    # taken to be the worst bottleneck's.
    measured = np.isin(np.arange(len(ends)), ranked) & ~np.isnan(drops)
    drops[~measured] = drops[ranked[0]] if ranked else 0
    drops[-1] *= last not in by_end  # what happens beyond the corridor stays as it was
    drops = np.nan_to_num(drops).clip(0, _MOST_DROP)
    # A queue that comes from elsewhere says little of what the road can carry without one.
    ceilings = np.maximum(rates / (1 - drops), np.quantile(dry[period], 0.95, axis=(0, 2)))
    discharge, ceiling = (each[:, None] * capacity[:, None] for each in (rates, ceilings))
    in_sections = np.add.reduceat(held, firsts, axis=1)

    table = blockages.table
    day, section = table["day"].to_numpy(), np.searchsorted(ends, table["place"].to_numpy())
    # Where no queue recurs, the most that was seen to pass did so before any breakdown.
    draining = discharge * np.where(headroom > 1, (1 - drops) / headroom, 1)[:, None]
    lost = _losses(table, section, (draining - passed).clip(min=0), in_sections)

    running = (contour.delay - held * hours)[period].sum(axis=(1, 2)).clip(min=0)
    weather = np.broadcast_to((1 / capacity - 1)[:, None], passed.shape)
    return QueueModel(
        SectionDays(
            in_sections, passed, discharge, ceiling, queued, at_bottleneck, backed_up, weather
        ),
        hours,
        contour.lead,
        drops,
        _onward(contour.flow[period], ends),
        ranked,
        running,
        np.minimum(slowed_delay, running),
        day,
        section,
        (table["cause"] == "incidents").to_numpy(),
        lost,
        declined,
    )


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


def _onward(flow: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Exits show as the fall in counts to their lowest between one section's end and the next."""
    level = flow.mean(axis=(0, 2)).clip(min=1)
    shares = np.ones(len(ends))
    for section, (end, following) in enumerate(pairwise(ends)):
        shares[section] = level[end + 1 : following + 1].min() / level[end : end + 2].max()
    return shares.clip(0.5, 1)
