"""What the study knows of a roadway and its representative days, in a model's terms."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import ndimage

from scenarist.analysis.notes import note
from scenarist.analysis.scenarios.calibration.queue_tests import Road, tested_heads
from scenarist.analysis.scenarios.calibration.targets import Target, Targets
from scenarist.analysis.scenarios.congestion.blockages import minutes_from
from scenarist.analysis.scenarios.congestion.capacities import HEADROOM, MOST_DROP
from scenarist.analysis.scenarios.congestion.queues import find_queues, known_quantile
from scenarist.analysis.scenarios.congestion.results import Congestion
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.modelling.model import ModelRoad, SeenEvent
from scenarist.analysis.scenarios.modelling.survey import RoadSurvey, SeenDay, Surveys

_RAMP_STEP = 0.08  # counts that differ by less than this are taken for the detectors' own error
_ENTRY_STEP = 0.02
_FLOWING = 0.8  # of free-flow speed
_LANE_VPH, _MOST_LANE_VPH = 2000, 2600
_FULL_MERGE_VPH = 0.95 * _LANE_VPH  # a detector may count that much too few
_KEPT_UP = 0.96  # of the highest count
_SLOWEST_WAVE_MPH, _WAVE_MPH, _FASTEST_WAVE_MPH = 8, 13, 30
_LONGEST_OUTSIDE = 120  # minutes: an entry may stay open long after the lanes are
_FEW = 4  # intervals or days, too few to measure anything by


def survey_all(
    corridors: Sequence[Corridor], congestions: Sequence[Congestion], targets: Targets
) -> Surveys:
    surveys, first = [], 0
    for corridor, congestion, roadway in zip(corridors, congestions, targets.roadways, strict=True):
        name = corridor.scope.roadway * (len(corridors) > 1)
        if congestion.grid is None:
            return Surveys((), note("modelling.no_speeds", roadway=name))
        if "volume" not in corridor.measures:
            return Surveys((), note("modelling.no_counts", roadway=name))
        if corridor.travel_time_basis == "per mile" or np.isnan(congestion.grid.free_mph).any():
            return Surveys((), note("modelling.no_lengths", roadway=name))
        surveys.append(survey(corridor, congestion, targets.days, roadway.bottleneck - first))
        first += len(corridor.locations)
    return Surveys(tuple(surveys))


def survey(
    corridor: Corridor, congestion: Congestion, targets: Sequence[Target], bottleneck: int
) -> RoadSurvey:
    """`bottleneck` is the location whose count is a key measure."""
    grid = congestion.grid
    assert grid is not None
    rows = corridor.locations.iloc[grid.places]
    length, minutes = rows["length_mi"].to_numpy(float), corridor.scope.minutes
    cover = _cover(corridor.locations, grid.places)
    hours = _hours(corridor, grid.places, cover)
    links = {int(place): link for link, place in enumerate(grid.places)}
    heads = [links[place] for place in congestion.bottlenecks["place"]]
    judged = int(cover[bottleneck].argmax())
    counts = _counts(corridor, cover)
    joining, entries, ramped = _ramps(corridor, rows)
    starts, level = stretches(counts.mean(axis=(0, 2)), judged, ramped)
    starts = np.union1d(starts, [head + 1 for head in heads if head + 1 < len(length)]).astype(int)
    flow = _agreed(counts / counts.mean(axis=(0, 2))[:, None], judged, ramped) * level[:, None]
    entering, passing = _conserved(flow, hours, starts, judged, minutes)
    # An hour off the peak shows little of what the road can carry.
    busiest = rows["location"].map(corridor.whole_day.busiest).to_numpy(float) * 60 / minutes
    peak_vph = _agreed((busiest / counts.mean(axis=(0, 2)))[:, None], judged, ramped)[:, 0] * level
    # As the verdict finds them, which takes in lighter queues than the diagnosis does.
    relative = (length / grid.free_mph)[:, None] / hours
    along = Road([], list(grid.places), rows["position_mi"].to_numpy(float), length)
    queued = find_queues(relative, along.position_mi, minutes).queued
    road = _road(
        rows, congestion, hours, (entering + passing) / 2, passing, queued, heads, peak_vph
    )
    merges = _full_merges(road, starts, level, heads)
    road = _with_merges(road, merges, entering / congestion.capacity_left[:, None])
    days = []
    for target in targets:
        day = corridor.dates.get_loc(pd.Timestamp(target.date))
        seen = congestion.impacts[(congestion.impacts["day"] == day) & congestion.impacts["seen"]]
        events = [
            SeenEvent(
                row.cause, links[row.place], int(row.onset), int(row.end), *_outside(corridor, row)
            )
            for row in seen.itertuples()
        ]
        traffic = hours[day], entering[day], passing[day], joining[day], queued[day]
        weather = congestion.speed_left[day], congestion.capacity_left[day]
        own = tuple(tested_heads(along, queued[day]))
        days.append(
            SeenDay(target.key, *traffic, own, *weather, _trucks(corridor, day), tuple(events))
        )
    return RoadSurvey(
        corridor.scope,
        road,
        cover,
        entries,
        tuple(starts.tolist()),
        tuple(heads),
        tuple(merges),
        judged,
        _rise(corridor),
        tuple(days),
    )


def stretches(level: np.ndarray, judged: int, ramped: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each run of links with one flow starts, and the flow of each link."""
    even = _agreed(level[:, None], judged, ramped)[:, 0]
    starts = np.arange(len(level))
    while True:
        sizes = np.diff(starts, append=len(level))
        means = np.add.reduceat(even, starts) / sizes
        steps = np.where(ramped[starts[1:]], np.inf, np.abs(np.diff(np.log(means))))
        if not len(steps) or steps.min() >= _RAMP_STEP:
            means[np.searchsorted(starts, judged, "right") - 1] = level[judged]
            levels = means.repeat(sizes)
            # What enters is kept as counted, since a model is first checked by that.
            if abs(levels[0] / level[0] - 1) > _ENTRY_STEP:
                starts, levels[0] = np.union1d(starts, [1]), level[0]
            return starts, levels
        starts = np.delete(starts, steps.argmin() + 1)


def _agreed(counts: np.ndarray, judged: int, ramped: np.ndarray) -> np.ndarray:
    """A lone count that differs from both neighbours is the detector's doing, unless it is the one
    that the model is judged by or there are counted ramps (`ramped`) on both its sides."""
    trusted = ramped & np.append(ramped[1:], False)
    trusted[judged] = True
    even = ndimage.median_filter(counts, 3, mode="nearest", axes=[-2])
    return np.where(trusted[:, None], counts, even)


def _ramps(
    corridor: Corridor, rows: pd.DataFrame
) -> tuple[np.ndarray, tuple[tuple[str, ...], ...], np.ndarray]:
    """Before each link: the counted on-ramps' flow, its entries' names, whether it has ramps."""
    joining = np.zeros((len(corridor.dates), len(rows), len(corridor.scope.starts)))
    names, ramped = [(str(name),) for name in rows["location"]], np.zeros(len(rows), bool)
    if (ramps := corridor.ramps) is not None:
        links = np.searchsorted(rows["position_mi"], ramps.table["position_mi"])
        for at, (link, ramp) in enumerate(zip(links, ramps.table.itertuples(), strict=True)):
            if 0 < link < len(rows):
                ramped[link] = True
                if ramp.kind == "on":
                    joining[:, link] += ramps.volume[:, at] * 60 / corridor.scope.minutes
            if link < len(rows) and ramp.kind == "on":
                names[link] += (str(ramp.location),)
    return joining, tuple(names), ramped


def _rise(corridor: Corridor) -> np.ndarray:
    """Level where nothing was counted before the period."""
    lead, first = corridor.lead.volume, corridor.readings.volume[..., :1]
    shares = (lead / first.clip(min=1)).reshape(first.size, lead.shape[2])
    return np.append(np.nan_to_num(known_quantile(shares, 0.5, axis=0), nan=1), 1)


def _outside(corridor: Corridor, impact: Any) -> tuple[int, int]:
    """The minutes of its log entry that fall before the period, and after it."""
    if impact.event < 0:
        return 0, 0
    times = corridor.incidents[["start", "end"]].iloc[impact.event]
    start, end = minutes_from(impact.date, times)
    outside = np.nan_to_num([corridor.scope.start - start, end - corridor.scope.end])
    earlier, later = outside.clip(0, _LONGEST_OUTSIDE).astype(int).tolist()
    return earlier, later


def _trucks(corridor: Corridor, day: int) -> float:
    if corridor.truck_pct is None:
        return 0
    shares, counts = corridor.truck_pct[day] / 100, corridor.readings.volume[day]
    return float(np.nansum(shares * counts) / max(np.nansum(counts * ~np.isnan(shares)), 1))


def _cover(locations: pd.DataFrame, places: np.ndarray) -> np.ndarray:
    """Location x link: the share of each location's road that lies on each link."""
    middle, half = locations["position_mi"].to_numpy(float), locations["length_mi"].to_numpy(float)
    low, high = middle - half / 2, middle + half / 2
    shared = np.minimum(high[:, None], high[places]) - np.maximum(low[:, None], low[places])
    cover = np.nan_to_num(shared).clip(min=0)
    apart = np.nan_to_num(np.abs(middle[:, None] - middle[places]), nan=np.inf)
    nearest = np.eye(len(places))[apart.argmin(axis=1)]
    cover = np.where(cover.any(axis=1, keepdims=True), cover, nearest)
    cover[places] = np.eye(len(places))
    return cover / cover.sum(axis=1, keepdims=True)


def _hours(corridor: Corridor, places: np.ndarray, cover: np.ndarray) -> np.ndarray:
    """To drive each link. Where probes time the corridor, the stations' times add up to theirs."""
    lengths, readings = corridor.locations["length_mi"].to_numpy(float), corridor.readings
    pace = readings.travel_time[:, places] / 60 / lengths[places, None]
    pace = np.where(np.isnan(pace), 1 / readings.speed[:, places], pace)
    timed = corridor.places("travel_time")
    whole = np.einsum("l,dlt->dt", lengths[timed] @ cover[timed], pace)
    return pace * lengths[places, None] * (corridor.key_profile / 60 / whole)[:, None]


def _counts(corridor: Corridor, cover: np.ndarray) -> np.ndarray:
    """Each link's flow, from the nearest station that counts."""
    counting = corridor.places("volume")
    apart = np.abs(np.arange(cover.shape[1])[:, None] - cover[counting].argmax(axis=1))
    nearest = counting[(apart - cover[counting].T / 2).argmin(axis=1)]
    return (corridor.readings.volume[:, nearest] * 60 / corridor.scope.minutes).clip(min=1)


def _conserved(
    flow: np.ndarray, hours: np.ndarray, starts: np.ndarray, judged: int, minutes: int
) -> tuple[np.ndarray, np.ndarray]:
    """The flow into and out of each link, such that no vehicle is lost between two ramps."""
    entering, passing = np.empty_like(flow), np.empty_like(flow)
    for links in np.split(np.arange(flow.shape[1]), starts[1:]):
        typical = np.median(flow[:, links], axis=1, keepdims=True)
        stored = growth(typical * hours[:, links]) * 60 / minutes
        before = stored.cumsum(axis=1) - stored
        inflow = np.median(flow[:, links] + before + stored / 2, axis=1)
        if judged in links:
            inflow = flow[:, judged] + before[:, judged - links[0]]
        entering[:, links] = inflow[:, None] - before
        passing[:, links] = entering[:, links] - stored
    return entering.clip(min=1), passing.clip(min=1)


def growth(vehicles: np.ndarray) -> np.ndarray:
    """In each interval, from the numbers at the intervals' middles."""
    padded = np.concatenate([vehicles[..., :1], vehicles, vehicles[..., -1:]], axis=-1)
    return (padded[..., 2:] - padded[..., :-2]) / 2


def _full_merges(
    road: ModelRoad, starts: np.ndarray, level: np.ndarray, heads: list[int]
) -> list[int]:
    """The merges that a bottleneck upstream shields, though they carry what a merge can."""
    joins = starts[1:][level[starts[1:]] > (1 + _RAMP_STEP) * level[starts[1:] - 1]]
    busy = joins[road.discharge_vph[joins] > _FULL_MERGE_VPH * road.lanes[joins]]
    # One that is next to a bottleneck is a part of it, and one in its queue has shown its capacity.
    return [int(link) for link in busy if link > max(heads, default=np.inf) + 1]


def _with_merges(road: ModelRoad, merges: list[int], dry_vph: np.ndarray) -> ModelRoad:
    """A full merge's capacity is the most that it has kept up. A single count is partly noise."""
    kept_up = np.quantile(ndimage.uniform_filter1d(dry_vph, 2), 0.99, axis=(0, 2))
    capacity = np.maximum(kept_up, _KEPT_UP * road.discharge_vph)  # the period may miss the peak
    full = np.isin(np.arange(len(capacity)), merges)
    discharge = np.where(full, capacity * (1 - road.drop), road.discharge_vph)
    return replace(road, discharge_vph=discharge)


def _road(
    rows: pd.DataFrame,
    congestion: Congestion,
    hours: np.ndarray,
    flow: np.ndarray,
    passing: np.ndarray,
    queued: np.ndarray,
    heads: list[int],
    peak_vph: np.ndarray,
) -> ModelRoad:
    """From all the study's days, not only those that are simulated."""
    grid, length = congestion.grid, rows["length_mi"].to_numpy(float)
    assert grid is not None

    def usual(values: np.ndarray, where: np.ndarray, share: float = 0.5) -> np.ndarray:
        cells = np.where(where, values, np.nan).swapaxes(0, 1).reshape(len(length), -1)
        return np.where(where.sum(axis=(0, 2)) < _FEW, np.nan, known_quantile(cells, share, axis=1))

    dry_mph = length[:, None] / hours / congestion.speed_left[:, None]
    free = usual(dry_mph, dry_mph > _FLOWING * grid.free_mph[:, None])
    free = np.where(np.isnan(free), grid.free_mph, free)
    dry = passing / congestion.capacity_left[:, None]
    most = np.fmax(np.quantile(dry, 0.99, axis=(0, 2)), peak_vph)
    discharge, drop = most.copy(), np.full(len(length), np.nan)
    for rank, link in enumerate(heads):
        discharge[link] = np.median(dry[:, link][grid.active[:, rank]])
        drop[link] = congestion.bottlenecks["drop_pct"].iloc[rank] / 100
    # Where too few breakdowns were seen, the drop is taken to be the worst bottleneck's.
    drop[np.isnan(drop)] = np.nan_to_num(drop[heads[:1]].sum())
    given = rows["lanes"].to_numpy(float).round()
    lanes = np.where(given >= 1, given, np.ceil(most / _LANE_VPH))
    lanes = np.maximum(lanes, np.ceil(most / _MOST_LANE_VPH))
    # A link that the queue's tail has just reached is only partly filled.
    full = queued & np.concatenate([queued[:, :1], queued[:, :-1]], axis=1)
    full = np.where((full.sum(axis=(0, 2)) < _FEW)[:, None], queued, full)
    density = flow * hours / length[:, None]
    queue_vph, queue_vpm = usual(flow, full), usual(density, full)
    low, high = (full & side(flow, queue_vph[:, None]) for side in (np.less, np.greater))
    span, fall = (np.nan_to_num(usual(v, high) - usual(v, low)) for v in (flow, -density))
    prior = (0.1 * most) ** 2  # a narrow range of flows says little of the slope
    slope = (span * fall + prior / _WAVE_MPH) / (span**2 + prior)
    queue_vph = np.where(np.isnan(queue_vph), 0.8 * most, queue_vph)
    queue_vpm = np.where(np.isnan(queue_vpm), queue_vph / (0.45 * free), queue_vpm)
    return ModelRoad(
        tuple(map(str, rows["location"])),
        length,
        lanes,
        free,
        HEADROOM * most,
        discharge,
        drop.clip(0, MOST_DROP),
        queue_vpm,
        queue_vph,
        1 / slope.clip(1 / _FASTEST_WAVE_MPH, 1 / _SLOWEST_WAVE_MPH),
    )
