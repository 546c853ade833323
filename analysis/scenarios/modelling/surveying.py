"""What the study knows of a roadway and its representative days, in a model's terms."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from scenarist.analysis.notes import note
from scenarist.analysis.scenarios.calibration.targets import Target, Targets
from scenarist.analysis.scenarios.congestion.queues import known_quantile
from scenarist.analysis.scenarios.congestion.results import Congestion
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.modelling.model import ModelRoad, SeenEvent
from scenarist.analysis.scenarios.modelling.survey import RoadSurvey, SeenDay, Surveys

_RAMP_STEP = 0.08  # counts that differ by less than this are taken for the detectors' own error
_FLOWING = 0.8  # of free-flow speed
_HEADROOM = 1.1  # a road that never queued of itself can carry more than it was seen to
_LANE_VPH, _MOST_LANE_VPH = 2000, 2600
_FEW = 4  # intervals, too few to measure anything by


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
    flow = counts * (level / counts.mean(axis=(0, 2)))[:, None]
    entering, passing = _conserved(flow, hours, starts, judged, minutes)
    # An hour off the peak shows little of what the road can carry.
    busiest = rows["location"].map(corridor.whole_day.busiest).to_numpy(float) * 60 / minutes
    peak_vph = busiest * level / counts.mean(axis=(0, 2))
    road = _road(rows, congestion, hours, flow, passing, heads, peak_vph)
    days = []
    for target in targets:
        day = corridor.dates.get_loc(pd.Timestamp(target.date))
        seen = congestion.impacts[(congestion.impacts["day"] == day) & congestion.impacts["seen"]]
        events = [
            SeenEvent(row.cause, links[row.place], int(row.onset), int(row.end))
            for row in seen.itertuples()
        ]
        traffic = hours[day], entering[day], passing[day], joining[day], grid.queued[day]
        weather = congestion.speed_left[day], congestion.capacity_left[day]
        days.append(SeenDay(target.key, *traffic, *weather, tuple(events)))
    return RoadSurvey(
        corridor.scope,
        road,
        cover,
        entries,
        tuple(starts.tolist()),
        tuple(heads),
        judged,
        tuple(days),
    )


def stretches(level: np.ndarray, judged: int, ramped: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each run of links with one flow starts, and the flow of each link.

    A lone count that differs from both neighbours is the detector's doing, unless it is the one
    that the model is judged by or there are counted ramps (`ramped`) on both its sides.
    """
    even = level.copy()
    even[1:-1] = np.median([level[:-2], level[1:-1], level[2:]], axis=0)
    even = np.where(ramped & np.append(ramped[1:], False), level, even)
    even[judged] = level[judged]
    starts = np.arange(len(level))
    while True:
        sizes = np.diff(starts, append=len(level))
        means = np.add.reduceat(even, starts) / sizes
        steps = np.where(ramped[starts[1:]], np.inf, np.abs(np.diff(np.log(means))))
        if not len(steps) or steps.min() >= _RAMP_STEP:
            means[np.searchsorted(starts, judged, "right") - 1] = level[judged]
            return starts, means.repeat(sizes)
        starts = np.delete(starts, steps.argmin() + 1)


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


def _road(
    rows: pd.DataFrame,
    congestion: Congestion,
    hours: np.ndarray,
    flow: np.ndarray,
    passing: np.ndarray,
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
    discharge, drop = most.copy(), np.zeros(len(length))
    for rank, link in enumerate(heads):
        discharge[link] = np.median(dry[:, link][grid.active[:, rank]])
        drop[link] = congestion.bottlenecks["drop_pct"].iloc[rank] / 100
    drop[np.isnan(drop)] = np.nan_to_num(drop[heads[:1]].sum())
    given = rows["lanes"].to_numpy(float).round()
    lanes = np.where(given >= 1, given, np.ceil(most / _LANE_VPH))
    lanes = np.maximum(lanes, np.ceil(most / _MOST_LANE_VPH))
    # A link that the queue's tail has just reached is only partly filled.
    full = grid.queued & np.concatenate([grid.queued[:, :1], grid.queued[:, :-1]], axis=1)
    full = np.where((full.sum(axis=(0, 2)) < _FEW)[:, None], grid.queued, full)
    queue_vph, queue_vpm = usual(flow, full), usual(flow * hours / length[:, None], full)
    queue_vph = np.where(np.isnan(queue_vph), 0.8 * most, queue_vph)
    queue_vpm = np.where(np.isnan(queue_vpm), queue_vph / (0.45 * free), queue_vpm)
    return ModelRoad(
        tuple(map(str, rows["location"])),
        length,
        lanes,
        free,
        _HEADROOM * most,
        discharge,
        drop.clip(0, 0.15),
        queue_vpm,
        queue_vph,
    )
