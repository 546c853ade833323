"""Incidents, work zones and special events: those on the corridor, interval by interval."""

import numpy as np
import pandas as pd

from scenarist.analysis.earth import plane
from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.scenarios.assembly.geography import locate
from scenarist.analysis.scenarios.assembly.roadway import Roadway, fits
from scenarist.analysis.scenarios.assembly.spans import overlap, worst
from scenarist.analysis.scenarios.scope_settings import ScopeSettings

_LOGS = ("incident", "work_zone", "special_event")
# Past an end location, the corridor runs on for a gap between locations, within these miles.
_REACH = (0.5, 3.0)
_BESIDE_MI = 0.3  # how far from the line of stations a point on the road can be
_VENUE_MI = 5.0  # a special event draws traffic from beside the road
_MOST_LANES = 12


def corridor_events(
    data: CorridorData, roadway: Roadway, layouts: list[pd.DataFrame], scope: ScopeSettings
) -> tuple[pd.DataFrame, list[Note]]:
    """The events on the study's road, direction and extent. What a row does not say, passes."""
    events = data.incidents
    events = events[~(events["category"].astype(str) + "s").isin(scope.ignore)]
    if events.empty:
        return events.assign(position_mi=np.nan), []
    venue = (events["category"] == "special_event").to_numpy()
    inside, position = np.full(len(events), np.nan), np.full(len(events), np.nan)
    for places in layouts:
        here, where = _within(events, places, scope.incident_reach_mi, venue)
        inside, position = np.fmax(inside, here), np.where(np.isnan(position), where, position)

    def other(column: str, ours: set[str]) -> np.ndarray:
        stated = (events[column].fillna("") != "").to_numpy()
        return stated & any(ours) & ~fits(events[column], ours - {""})

    roads = {roadway.road, *roadway.places["road"]}
    tests = {
        "road": other("road", roads) & ~venue,
        "direction": other("direction", {roadway.direction}),
        "place": inside == 0,
    }
    kept, dropped = np.ones(len(events), bool), {}
    for why, fails in tests.items():
        if count := int((kept & fails).sum()):
            dropped[why] = count
        kept &= ~fails
    notes = []
    if dropped:
        notes.append(note("scope.events_kept", kept=int(kept.sum()), dropped=dropped))
    if not kept.any():
        notes.append(caution("scope.no_events"))
    if unplaced := int((kept & np.isnan(inside)).sum()):
        notes.append(note("scope.events_unplaced", count=unplaced))
    events = events.assign(position_mi=position)[kept]
    for column, known in (("road", any(roads)), ("direction", roadway.direction)):
        names = sorted(set(events[column].dropna()) - {""})
        if not known and len(names) > 1:
            notes.append(note("scope.events_unsorted", column=column, names=names))
    # One that has no length still happened: it counts for the minute of its start.
    least = events["start"] + pd.Timedelta(minutes=1)
    events["end"] = events["end"].where(events["end"] > events["start"], least)
    return events.sort_values("start", kind="stable", ignore_index=True), notes


def _within(
    events: pd.DataFrame, places: pd.DataFrame, reach_mi: float | None, venue: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """1 inside the extent, 0 outside, NaN if there is no telling; and the position along it."""
    inside, position = np.full(len(events), np.nan), np.full(len(events), np.nan)
    along = places["position_mi"].to_numpy()
    if np.isnan(along).any():
        return inside, position
    gaps = np.diff(np.unique(along))
    ends = np.clip(np.maximum(gaps[[0, -1]], gaps.mean()) if len(gaps) else [1.0, 1.0], *_REACH)
    reach = (ends[0], ends[1]) if reach_mi is None else (reach_mi, reach_mi)

    line = places[["latitude", "longitude"]].to_numpy(float)
    points = events[["latitude", "longitude"]].to_numpy(float, na_value=np.nan)
    drawn, mapped = ~np.isnan(line).any(axis=1), ~np.isnan(points).any(axis=1)
    if drawn.any() and mapped.any():
        around = line[drawn, 0].mean()
        line, points = (plane(p[:, 0], p[:, 1], around) for p in (line[drawn], points[mapped]))
        position[mapped], away = locate(points, line, along[drawn], reach)
        # The farther apart the stations, the farther the road can bend from the line between.
        beside = max(_BESIDE_MI, np.diff(along[drawn]).max(initial=0) / 4)
        inside[mapped] = away <= np.where(venue[mapped], _VENUE_MI, beside)

    posts, posted = places["milepost_mi"].to_numpy(), events["milepost_mi"].notna().to_numpy()
    if not np.isnan(posts).any():
        sign = -1 if posts[-1] < posts[0] else 1
        where = along[0] + sign * (
            events["milepost_mi"].to_numpy(float, na_value=np.nan) - posts[0]
        )
        position[posted] = where[posted]
        slack = 1e-6
        on = (where >= along[0] - reach[0] - slack) & (where <= along[-1] + reach[1] + slack)
        inside[posted] = on[posted]
    return inside, position


def logs_in_use(data: CorridorData, events: pd.DataFrame, scope: ScopeSettings) -> list[str]:
    """An incident log with nothing on the corridor still says that nothing happened there."""
    logged = {*data.log_spans["source"], *data.incidents["category"].unique()}
    quiet = {"incident"} & logged if "incidents" not in scope.ignore else set()
    held = {*events["category"].unique(), *quiet}
    return [category for category in _LOGS if category in held]


def uncovered(data: CorridorData, category: str, edges: np.ndarray) -> np.ndarray:
    """The days whose period the log does not cover."""
    spans = data.log_spans[data.log_spans["source"] == category]
    if spans.empty:
        return np.zeros(len(edges), bool)
    if category != "incident":
        # Works and fixtures come in seasons, so a quiet half-year is no hole in their list.
        last = spans["end"] - pd.Timedelta(seconds=1)
        first, last = (times.to_numpy("datetime64[Y]") for times in (spans["start"], last))
        years = {"start": first, "end": last + 1}
        spans = pd.DataFrame({side: year.astype("datetime64[s]") for side, year in years.items()})
    return (overlap(spans, 1, edges) < np.diff(edges, axis=1) / 2).sum(axis=1) > 0


def event_conditions(
    events: pd.DataFrame, logs: list[str], edges: np.ndarray
) -> dict[str, np.ndarray]:
    """The fields of Conditions that the logs give."""
    by_log = {log: events[events["category"] == log] for log in logs}
    conditions = {f"{log}_minutes": overlap(rows, 1, edges) for log, rows in by_log.items()}
    if (incidents := by_log.get("incident")) is not None:
        levels = incidents["severity_level"].to_numpy(float, na_value=np.nan)
        conditions["severity"] = worst(incidents, np.nan_to_num(levels, nan=1).clip(1, 3), edges)
        lanes = incidents["lanes_blocked"].to_numpy(float, na_value=np.nan)
        if len(lanes) and np.isnan(lanes).mean() <= 0.5:
            lanes = np.nan_to_num(lanes).clip(0, _MOST_LANES)
            conditions["lane_minutes"] = overlap(incidents, lanes, edges)
            conditions["lanes_blocked"] = worst(incidents, np.ceil(lanes), edges)
    return conditions
