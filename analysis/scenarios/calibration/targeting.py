"""The stage that works out each representative day's targets from the study."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scenarist.analysis.progress import Progress
from scenarist.analysis.scenarios.calibration.bands import onset_and_end, two_peaks, variation
from scenarist.analysis.scenarios.calibration.settings import CalibrationSettings
from scenarist.analysis.scenarios.calibration.targets import (
    CORRIDOR,
    Place,
    Series,
    Target,
    Targets,
)
from scenarist.analysis.scenarios.corridor import MEASURES, Corridor
from scenarist.analysis.scenarios.selection import Selection
from scenarist.analysis.scenarios.simulator_settings import SimulatorSettings

FREE_FLOW_PERCENTILE = 95


def set_targets(
    corridor: Corridor,
    selection: Selection,
    asked: CalibrationSettings,
    simulator: SimulatorSettings,
    progress: Progress,
) -> Targets:
    series = _all_series(corridor)
    share = asked.congested_below_pct
    threshold = _free_flow_speeds(corridor) * share / 100
    days = []
    for done, scenario in enumerate(selection.scenarios):
        progress(done / len(selection.scenarios), "Working out the variation bands")
        values = series_values(corridor, series, scenario.days)
        for chosen in scenario.representatives:
            observed = series_values(corridor, series, np.array([chosen.day]))[0]
            congested = corridor.readings.speed[chosen.day] < threshold[:, None]
            critical = [_critical(*pair, congested) for pair in zip(series, observed, strict=True)]
            about = scenario.number, scenario.name, chosen.date.date()
            numbers = observed, *variation(values, observed), np.array(critical)
            days.append(Target(*about, float(chosen.weight), len(scenario.days), *numbers))
    minutes = corridor.scope.minutes
    lead = min(-(-simulator.warm_up_minutes // minutes), corridor.lead.filled.shape[2])
    suggested = suggest_bottleneck(corridor)
    targets = Targets(
        scope=corridor.scope,
        warm_up_minutes=lead * minutes,
        places=places_of(corridor),
        series=series,
        days=tuple(days),
        bottleneck=suggested,
        suggested_bottleneck=suggested,
        congested_below_pct=share,
        units={s: {m: corridor.unit(m, s) for m in MEASURES} for s in ("us", "metric")},
    )
    return targets.with_bottleneck(asked.bottleneck)


def series_values(corridor: Corridor, series: Sequence[Series], days: np.ndarray) -> np.ndarray:
    """Day x series x interval."""
    values = np.empty((len(days), len(series), len(corridor.scope.starts)))
    for at, one in enumerate(series):
        if one.place == CORRIDOR and corridor.travel_time is not None:
            values[:, at] = corridor.travel_time[days]
        else:
            values[:, at] = corridor.readings.of(one.measure)[days, one.place]
    return values


def suggest_bottleneck(corridor: Corridor) -> int:
    """The head of the usual queue. Without speeds: the most delay, or else the most traffic."""
    if corridor.bottleneck is not None:
        return corridor.bottleneck
    measure = corridor.key_measures[0]
    values = corridor.values(measure)
    size = values.mean(axis=(0, 2))
    if measure == "travel_time":
        size = size - np.percentile(values, 100 - FREE_FLOW_PERCENTILE, axis=(0, 2))
    return int(corridor.places(measure)[np.argmax(size)])


def _all_series(corridor: Corridor) -> tuple[Series, ...]:
    series = [Series("travel_time", CORRIDOR)] if corridor.travel_time is not None else []
    for measure in corridor.measures:
        places = corridor.places(measure)
        if measure != "travel_time" or len(places) > 1:  # a lone one is the corridor
            series += [Series(measure, int(place)) for place in places]
    return tuple(series)


def _free_flow_speeds(corridor: Corridor) -> np.ndarray:
    """The lead counts too, as a bottleneck may never flow freely within its peak."""
    speeds = np.full(len(corridor.locations), np.nan)
    for place in corridor.places("speed"):
        readings = np.hstack([corridor.lead.speed[:, place], corridor.readings.speed[:, place]])
        speeds[place] = np.nanpercentile(readings, FREE_FLOW_PERCENTILE)
    return speeds


def _critical(series: Series, observed: np.ndarray, congested: np.ndarray) -> np.ndarray:
    if series.measure == "volume":
        return onset_and_end(congested[series.place], observed)
    return two_peaks(-observed if series.measure == "speed" else observed)


def places_of(corridor: Corridor) -> tuple[Place, ...]:
    timed = set(corridor.places("travel_time"))
    return tuple(
        Place(
            id=str(row.location),
            name="" if pd.isna(row.name) else str(row.name),
            length_mi=float(row.length_mi) if row.length_mi > 0 else None,
            lanes=round(row.lanes) if pd.notna(row.lanes) and row.lanes >= 1 else None,
            timed=at in timed,
        )
        for at, row in enumerate(corridor.locations.itertuples())
    )
