"""Each value of a fitted model beside its starting one and its bounds."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.modelling.building import (
    MOST_EVENT_LOSS,
    PACE,
    VARIATION,
    reaching,
)
from scenarist.analysis.scenarios.modelling.corrections import DAY_DENSITY, DEMAND, ROAD_DENSITY
from scenarist.analysis.scenarios.modelling.fitting import FittedDay
from scenarist.analysis.scenarios.modelling.model import DayModel, ModelRoad
from scenarist.analysis.scenarios.modelling.survey import RoadSurvey, SeenDay

COLUMNS = ["parameter", "station", "minute", "start", "fitted", "low", "high"]
_Row = tuple[object, ...]


def parameter_table(surveys: Sequence[RoadSurvey], fitted: Sequence[FittedDay]) -> pd.DataFrame:
    """COLUMNS, after roadway and day (-1 for what all days share). What is measured, and not
    fitted, has no bounds. Speeds are mph, flows vehicles an hour, and densities vehicles a mile."""
    rows: list[_Row] = []
    for at, survey in enumerate(surveys):
        rows += [(at, -1, *row) for row in _road(survey, fitted[0].best[at].road)]
        for day, fit in enumerate(fitted):
            rows += [(at, day, *row) for row in _day(survey.days[day], fit.first[at], fit.best[at])]
    table = pd.DataFrame(rows, columns=["roadway", "day", *COLUMNS])
    held = [np.isclose(*table[["fitted", side]].to_numpy(float).T) for side in ("low", "high")]
    return table.assign(at_bound=held[0] | held[1])


def _road(survey: RoadSurvey, road: ModelRoad) -> Iterator[_Row]:
    for link, station in enumerate(road.stations):
        measured = {"free_speed": road.free_mph[link], "link_capacity": road.capacity_vph[link]}
        measured["wave_speed"] = road.wave_mph[link]
        if link in (*survey.bottlenecks, *survey.merges):
            measured["discharge"] = road.discharge_vph[link]
        for name, value in measured.items():
            yield name, station, np.nan, value, value, np.nan, np.nan
        start = survey.road.queue_vpm[link]
        yield (
            "queue_density",
            station,
            np.nan,
            start,
            road.queue_vpm[link],
            *np.multiply(start, ROAD_DENSITY),
        )


def _day(seen: SeenDay, first: DayModel, best: DayModel) -> Iterator[_Row]:
    stations, starts = best.road.stations, best.starts
    if best.trucks:
        yield "truck_share", "", np.nan, best.trucks, best.trucks, np.nan, np.nan
    for link, before, after in zip(best.gates, first.density, best.density, strict=True):
        yield "density_factor", stations[link], np.nan, before, after, *DAY_DENSITY
    for at, minute in enumerate(starts):
        yield "speed_factor", "", minute, first.pace[at], best.pace[at], *PACE
        for name, left in (
            ("weather_speed", best.weather_speed),
            ("weather_capacity", best.weather_capacity),
        ):
            if left[at] < 1:
                yield name, "", minute, left[at], left[at], np.nan, np.nan
        if best.imposed[at]:
            yield (
                "exit_flow",
                stations[-1],
                minute,
                first.gate_vph[-1, at],
                best.gate_vph[-1, at],
                np.nan,
                np.nan,
            )
    for gate, at in np.argwhere((first.variation != 1) | (best.variation != 1)):
        pair = first.variation[gate, at], best.variation[gate, at]
        yield "capacity_factor", stations[best.gates[gate]], starts[at], *pair, *VARIATION
    for gate, at in np.argwhere(best.event_loss):
        pair = first.event_loss[gate, at], best.event_loss[gate, at]
        yield "event_loss", stations[best.gates[gate]], starts[at], *pair, 0, MOST_EVENT_LOSS
    mainline = reaching(seen, best.junctions, best.joining.shape[1])
    start, now = (each.joining - each.leaving * mainline for each in (first, best))
    for junction, at in np.ndindex(start.shape):
        value, room = start[junction, at], DEMAND * mainline[junction, at]
        where = stations[best.junctions[junction]], best.start + (at - best.warm_up) * best.minutes
        yield (
            "ramp_demand" if junction else "demand",
            *where,
            value,
            now[junction, at],
            value - room,
            value + room,
        )
