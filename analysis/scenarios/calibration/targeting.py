"""The stage that works out each representative day's targets from the study."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scenarist.analysis.progress import Progress
from scenarist.analysis.scenarios.calibration.bands import onset_and_end, two_peaks, variation
from scenarist.analysis.scenarios.calibration.targets import (
    CORRIDOR,
    Place,
    Series,
    Target,
    Targets,
)
from scenarist.analysis.scenarios.corridor import MEASURES, Corridor
from scenarist.analysis.scenarios.selection import Selection
from scenarist.analysis.scenarios.settings import ScenarioSettings

FREE_FLOW_PERCENTILE = 95


def set_targets(
    study: Corridor, selection: Selection, *, settings: ScenarioSettings, progress: Progress
) -> Targets:
    series = _all_series(study)
    share = settings.calibration.congested_below_pct
    threshold = _free_flow_speeds(study) * share / 100
    days = []
    for done, scenario in enumerate(selection.scenarios):
        progress(done / len(selection.scenarios), "Working out the variation bands")
        values = series_values(study, series, scenario.days)
        for chosen in scenario.representatives:
            observed = series_values(study, series, np.array([chosen.day]))[0]
            congested = study.readings.speed[chosen.day] < threshold[:, None]
            critical = [_critical(*pair, congested) for pair in zip(series, observed, strict=True)]
            about = scenario.number, scenario.name, scenario.colour, chosen.date.date()
            numbers = observed, *variation(values, observed), np.array(critical)
            days.append(Target(*about, float(chosen.weight), len(scenario.days), *numbers))
    minutes = study.scope.minutes
    lead = min(-(-settings.simulator.warm_up_minutes // minutes), study.lead.filled.shape[2])
    suggested = suggest_bottleneck(study)
    targets = Targets(
        scope=study.scope,
        warm_up_minutes=lead * minutes,
        places=places_of(study),
        series=series,
        days=tuple(days),
        bottleneck=suggested,
        suggested_bottleneck=suggested,
        congested_below_pct=share,
        units={s: {m: study.unit(m, s) for m in MEASURES} for s in ("us", "metric")},
    )
    return targets.with_bottleneck(settings.calibration.bottleneck)


def series_values(study: Corridor, series: Sequence[Series], days: np.ndarray) -> np.ndarray:
    """Day x series x interval."""
    values = np.empty((len(days), len(series), len(study.scope.starts)))
    for at, one in enumerate(series):
        if one.place == CORRIDOR and study.travel_time is not None:
            values[:, at] = study.travel_time[days]
        else:
            values[:, at] = study.readings.of(one.measure)[days, one.place]
    return values


def suggest_bottleneck(study: Corridor) -> int:
    """The head of the usual queue. Without speeds: the most delay, or else the most traffic."""
    if study.bottleneck is not None:
        return study.bottleneck
    measure = study.key_measures[0]
    values = study.values(measure)
    size = values.mean(axis=(0, 2))
    if measure == "travel_time":
        size = size - np.percentile(values, 100 - FREE_FLOW_PERCENTILE, axis=(0, 2))
    return int(study.places(measure)[np.argmax(size)])


def _all_series(study: Corridor) -> tuple[Series, ...]:
    series = [Series("travel_time", CORRIDOR)] if study.travel_time is not None else []
    for measure in study.measures:
        places = study.places(measure)
        if measure != "travel_time" or len(places) > 1:  # a lone one is the corridor
            series += [Series(measure, int(place)) for place in places]
    return tuple(series)


def _free_flow_speeds(study: Corridor) -> np.ndarray:
    """The lead counts too, as a bottleneck may never flow freely within its peak."""
    speeds = np.full(len(study.locations), np.nan)
    for place in study.places("speed"):
        readings = np.hstack([study.lead.speed[:, place], study.readings.speed[:, place]])
        speeds[place] = np.nanpercentile(readings, FREE_FLOW_PERCENTILE)
    return speeds


def _critical(series: Series, observed: np.ndarray, congested: np.ndarray) -> np.ndarray:
    if series.measure == "volume":
        return onset_and_end(congested[series.place], observed)
    return two_peaks(-observed if series.measure == "speed" else observed)


def places_of(study: Corridor) -> tuple[Place, ...]:
    timed = set(study.places("travel_time"))
    return tuple(
        Place(
            id=str(row.location),
            name="" if pd.isna(row.name) else str(row.name),
            length_mi=float(row.length_mi) if row.length_mi > 0 else None,
            lanes=round(row.lanes) if pd.notna(row.lanes) and row.lanes >= 1 else None,
            timed=at in timed,
        )
        for at, row in enumerate(study.locations.itertuples())
    )
