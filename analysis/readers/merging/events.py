"""All event logs as one table, and the time that they cover."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from scenarist.analysis.readers import findings
from scenarist.analysis.readers.dates import DAY, as_datetimes, as_seconds
from scenarist.analysis.readers.findings import Finding
from scenarist.analysis.readers.merging.clocks import WallClock
from scenarist.analysis.readers.sources.event_file import EventFile
from scenarist.analysis.readers.sources.event_words import ALL_LANES, NOT_EVENTS
from scenarist.analysis.readers.sources.roads import each, same_road
from scenarist.analysis.readers.sources.stamps import shown

TimeSpan = tuple[float, float]

COLUMNS = {
    "start": "datetime64[us]", "end": "datetime64[us]", "category": "str", "lanes_blocked": float,
    "severity": "str", "severity_level": float, "road": "str", "direction": "str",
    "milepost_mi": float, "latitude": float, "longitude": float, "description": "str", "id": "str",
    "all_lanes": bool,
}  # fmt: skip
_CHANCE = 0.01
_FEW = 5


def merge_events(
    files: Sequence[EventFile], clock: WallClock, places: pd.DataFrame, traffic: TimeSpan | None
) -> tuple[pd.DataFrame, pd.DataFrame, list[Finding]]:
    """The events, the spans that the logs cover, and findings. `places` are the traffic data's."""
    roads = [road for road in places["road"].unique() if road]
    logs, spans, found = [], [], []
    for file in files:
        events = _with_full_closures(file.events, places)
        written, offsets = events["start"].to_numpy(), events["offset"].to_numpy()
        start = clock.times(written, offsets, file.clock)
        end = np.maximum(
            clock.times(written + events["seconds"].to_numpy(), offsets, file.clock), start
        )
        log = events.assign(start=as_datetimes(start), end=as_datetimes(end))[list(COLUMNS)]
        # Two events alike in one log are two events; the same two in another log are repeats.
        logs.append(
            log.assign(file=file.name, nth=log.groupby(list(COLUMNS), dropna=False).cumcount())
        )
        covered = [file.covers] if file.covers else covered_spans(start, traffic)
        kinds = {file.category, *log["category"]} - set(NOT_EVENTS)
        spans += [(kind, *span) for kind in kinds for span in covered]
        found += file.tally.findings(file.name, "incidents", [""])
    if not logs:
        return pd.DataFrame(columns=list(COLUMNS)).astype(COLUMNS), _united([]), []
    events = pd.concat(logs, ignore_index=True).sort_values(["start", "end"], kind="stable")
    updated = (events["id"] != "") & events.duplicated(
        ["id", "start", "road", "direction"], keep="last"
    )
    repeated = updated | ((events["id"] == "") & events.duplicated([*COLUMNS, "nth"]))
    for name, own in events[repeated].groupby("file"):
        example = shown(as_seconds(own["start"])[0])
        found.append(Finding(str(name), "incidents", "", findings.REPEATED, len(own), example))
    events = events.loc[~repeated, list(COLUMNS)].reset_index(drop=True)
    events["road"] = each(events["road"], lambda road: _as_traffic_has_it(road, roads))
    return events.astype(COLUMNS), _united(spans), found


def _with_full_closures(events: pd.DataFrame, places: pd.DataFrame) -> pd.DataFrame:
    """All lanes are as many as the log gives that road, or else as the stations have."""
    full = events["lanes_blocked"] == ALL_LANES
    lanes = events.groupby(["road", "direction"])["road_lanes"].transform("median")
    lanes = lanes.fillna(places.loc[places["mainline"], "lanes"].median()).round()
    return events.assign(all_lanes=full, lanes_blocked=events["lanes_blocked"].mask(full, lanes))


def covered_spans(starts: np.ndarray, traffic: TimeSpan | None) -> list[TimeSpan]:
    """The time that a log covers, judged from when its events start.

    A log reaches back from its first event, and on from its last, to the furthest natural edge
    (the traffic data's, the year's, the month's or the day's) where a quiet stretch that long
    could well be chance. A silence far too long for chance is a hole in the log.
    """
    starts = np.sort(starts)
    gaps = np.diff(starts)
    typical = (
        gaps[gaps <= np.quantile(gaps, 0.95, method="lower")].mean() if len(gaps) >= 20 else np.inf
    )
    runs = np.split(starts, np.flatnonzero(gaps > max(14 * DAY, 25 * typical)) + 1)
    # A few stray events outside the main runs are long closures that began earlier, or typos.
    runs = [run for run in runs if len(run) >= _FEW] or [starts]
    return [(_edge(run, traffic, -1), _edge(run, traffic, 1)) for run in runs]


def _edge(run: np.ndarray, traffic: TimeSpan | None, side: int) -> float:
    event = run[-1] if side > 0 else run[0]
    moment = np.datetime64(int(event), "s")
    day, *edges = (
        float(as_seconds(moment.astype(f"datetime64[{unit}]") + (side > 0))) for unit in "DMY"
    )
    edges = edges[: 1 if len(run) < _FEW else 2] + ([traffic[side > 0]] if traffic else [])
    length = max(run[-1] - run[0], DAY)
    plausible = [
        edge
        for edge in edges
        if len(run) < _FEW or (length / (length + abs(edge - event))) ** (len(run) - 1) > _CHANCE
    ]
    return side * max(side * edge for edge in (day, *plausible))


def _as_traffic_has_it(road: str, roads: Sequence[str]) -> str:
    return road if road in roads else next((r for r in roads if road and same_road(road, r)), road)


def _united(spans: Sequence[tuple[str, float, float]]) -> pd.DataFrame:
    united: list[list] = []
    for source, start, end in sorted(spans):
        if united and united[-1][0] == source and start <= united[-1][2]:
            united[-1][2] = max(united[-1][2], end)
        else:
            united.append([source, start, end])
    table = pd.DataFrame(united, columns=["source", "start", "end"]).astype({"source": "str"})
    return table.assign(**{e: as_datetimes(table[e].to_numpy(float)) for e in ("start", "end")})
