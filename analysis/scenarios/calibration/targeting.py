"""The stage that works out each representative day's targets from the study."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress
from scenarist.analysis.scenarios.calibration.bands import onset_and_end, two_peaks, variation
from scenarist.analysis.scenarios.calibration.settings import CalibrationSettings
from scenarist.analysis.scenarios.calibration.targets import (
    CORRIDOR,
    Place,
    Series,
    Target,
    TargetRoadway,
    Targets,
    TimedRoute,
)
from scenarist.analysis.scenarios.congestion.queues import known_quantile
from scenarist.analysis.scenarios.congestion.replay import AlternativeName
from scenarist.analysis.scenarios.congestion.results import Congestion
from scenarist.analysis.scenarios.congestion.screening import Screened
from scenarist.analysis.scenarios.corridor import MEASURES, Corridor
from scenarist.analysis.scenarios.selection import Selection
from scenarist.analysis.scenarios.simulator_settings import SimulatorSettings

FREE_FLOW_PERCENTILE = 95
_PLACE_COLUMNS = ("location", "name", "length_mi", "lanes", "position_mi")


def set_targets(
    corridors: Sequence[Corridor],
    congestions: Sequence[Congestion],
    screenings: Sequence[Mapping[AlternativeName, Screened]],
    day_weights: np.ndarray,
    selection: Selection,
    asked: CalibrationSettings,
    simulator: SimulatorSettings,
    progress: Progress,
) -> Targets:
    first, series = corridors[0], _all_series(corridors)
    share = asked.congested_below_pct
    free_speeds = list(map(_free_flow_speeds, corridors))
    threshold = np.concatenate(free_speeds) * share / 100
    every_day = series_values(corridors, series, np.arange(len(first.dates)))
    days = []
    for done, scenario in enumerate(selection.scenarios):
        progress(done / len(selection.scenarios), note("progress.bands"))
        values = every_day[scenario.days]
        for chosen in scenario.representatives:
            observed = every_day[chosen.day].copy()
            speeds = np.concatenate([corridor.readings.speed[chosen.day] for corridor in corridors])
            congested = speeds < threshold[:, None]
            critical = _critical(series, observed, congested)
            about = scenario.number, scenario.name, chosen.date.date()
            numbers = observed, *variation(values, observed), critical
            days.append(Target(*about, float(chosen.weight), len(scenario.days), *numbers))
    roadways, routes = [], []
    for at, (corridor, start) in enumerate(zip(corridors, _first_places(corridors), strict=False)):
        place = start + _suggested_bottleneck(corridor, congestions[at])
        roadways.append(TargetRoadway(corridor.scope.roadway * (len(corridors) > 1), place, place))
        for route in corridor.routes:
            parts = {start + int(n): float(route.shares[n]) for n in np.flatnonzero(route.shares)}
            routes.append(TimedRoute(route.name, at, parts))
    minutes, weekdays = first.scope.minutes, first.dates.day_of_week.nunique()
    lead = min(-(-simulator.warm_up_minutes // minutes), first.lead.filled.shape[2])
    targets = Targets(
        scope=first.scope,
        warm_up_minutes=lead * minutes,
        places=_places_of(corridors, congestions, free_speeds),
        series=series,
        days=tuple(days),
        roadways=tuple(roadways),
        congested_below_pct=share,
        units={s: {m: first.unit(m, s) for m in MEASURES} for s in ("us", "metric")},
        named_routes=tuple(routes),
        days_a_year=365 if weekdays == 7 else 50 * weekdays,
        screening=_screening(screenings, day_weights),
    )
    return targets.with_bottleneck(asked.bottleneck)


def series_values(
    corridors: Sequence[Corridor], series: Sequence[Series], days: np.ndarray
) -> np.ndarray:
    """Day x series x interval."""
    values = np.empty((len(days), len(series), len(corridors[0].scope.starts)))
    places = [(corridor, at) for corridor in corridors for at in range(len(corridor.locations))]
    routes = _route_times(corridors)
    for at, one in enumerate(series):
        if one.place < 0:
            values[:, at] = np.asarray(routes[CORRIDOR - one.place])[days]
        else:
            corridor, place = places[one.place]
            values[:, at] = corridor.readings.of(one.measure)[days, place]
    return values


def _places_of(
    corridors: Sequence[Corridor], congestions: Sequence[Congestion], free_speeds: list[np.ndarray]
) -> tuple[Place, ...]:
    """An id that two roadways share is followed by its roadway's name."""
    places = []
    for roadway, (corridor, congestion) in enumerate(zip(corridors, congestions, strict=True)):
        timed, free = set(corridor.places("travel_time")), free_speeds[roadway].copy()
        if grid := congestion.grid:
            free[grid.places] = grid.free_mph
        columns = (corridor.locations[name].tolist() for name in _PLACE_COLUMNS)
        for at, (location, name, length, lanes, position) in enumerate(zip(*columns, strict=True)):
            minutes = 60 * length / free[at]
            if at in timed and np.isnan(minutes):
                times = corridor.readings.travel_time[:, at]
                minutes = np.percentile(times, 100 - FREE_FLOW_PERCENTILE)
            place = Place(
                id=str(location),
                name="" if pd.isna(name) else str(name),
                length_mi=float(length) if length > 0 else None,
                lanes=round(lanes) if pd.notna(lanes) and lanes >= 1 else None,
                timed=at in timed,
                roadway=roadway,
                position_mi=_known(position),
                free_mph=_known(free[at]),
                free_minutes=_known(minutes),
            )
            places.append(place)
    uses = Counter(name for name, _ in {(place.id, place.roadway) for place in places})
    return tuple(
        replace(p, id=f"{p.id} {corridors[p.roadway].scope.roadway}") if uses[p.id] > 1 else p
        for p in places
    )


def _known(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None


def _first_places(corridors: Sequence[Corridor]) -> list[int]:
    return np.cumsum([0, *(len(corridor.locations) for corridor in corridors)]).tolist()


def _route_times(corridors: Sequence[Corridor]) -> list[np.ndarray | None]:
    """In the order of Targets.route_at."""
    named = [r.travel_time for corridor in corridors for r in corridor.routes]
    return [*(corridor.travel_time for corridor in corridors), *named]


def _suggested_bottleneck(corridor: Corridor, congestion: Congestion) -> int:
    """The count nearest the head of the worst queue. Failing a queue: the most delay or traffic."""
    if (head := congestion.main_place) is not None:
        counting, along = corridor.places("volume"), corridor.locations["position_mi"].to_numpy()
        apart = np.abs(along[counting] - along[head])
        alone = head in counting or np.isnan(apart).all()
        return head if alone else int(counting[np.nanargmin(apart)])
    measure = corridor.key_measures[0]
    values = corridor.values(measure)
    size = values.mean(axis=(0, 2))
    if measure == "travel_time":
        size = size - np.percentile(values, 100 - FREE_FLOW_PERCENTILE, axis=(0, 2))
    return int(corridor.places(measure)[np.argmax(size)])


def _all_series(corridors: Sequence[Corridor]) -> tuple[Series, ...]:
    routes = enumerate(_route_times(corridors))
    series = [Series("travel_time", CORRIDOR - at) for at, times in routes if times is not None]
    for corridor, start in zip(corridors, _first_places(corridors), strict=False):
        for measure in corridor.measures:
            places = corridor.places(measure)
            if measure != "travel_time" or len(places) > 1:  # a lone one is the corridor
                series += [Series(measure, start + int(place)) for place in places]
    return tuple(series)


def _free_flow_speeds(corridor: Corridor) -> np.ndarray:
    """The lead counts too, as a bottleneck may never flow freely within its peak."""
    speeds = np.concatenate([corridor.lead.speed, corridor.readings.speed], axis=2)
    by_place = speeds.swapaxes(0, 1).reshape(len(corridor.locations), -1)
    return known_quantile(by_place, FREE_FLOW_PERCENTILE / 100, axis=1)


def _critical(series: Sequence[Series], observed: np.ndarray, congested: np.ndarray) -> np.ndarray:
    worse = np.array([-1 if one.measure == "speed" else 1 for one in series])
    critical = two_peaks(observed * worse[:, None])
    counts = [at for at, one in enumerate(series) if one.measure == "volume"]
    places = [series[at].place for at in counts]
    critical[counts] = onset_and_end(congested[places], observed[counts])
    return critical


def _screening(
    screened: Sequence[Mapping[AlternativeName, Screened]], weights: np.ndarray
) -> dict[str, tuple[float, float]]:
    """Of all the roadways' delay. An alternative that any roadway's replay declines is left out."""
    estimates = {}
    for name, first in screened[0].items():
        changes = [own[name].change for own in screened]
        if all(change is not None for change in changes):
            delay = sum(weights @ own[name].delay for own in screened)
            if delay > 0:
                estimates[str(name)] = (
                    first.size_pct,
                    float(100 * (changes @ weights).sum() / delay),
                )
    return estimates
