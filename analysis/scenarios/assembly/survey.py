"""One roadway over the whole day: its layout, its extent, its faulty stations and its peaks."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note
from scenarist.analysis.scenarios.assembly.grid import Grids, ReadingGrid, known_mean
from scenarist.analysis.scenarios.assembly.positions import (
    RoadLayout,
    lay_out_segments,
    lay_out_stations,
)
from scenarist.analysis.scenarios.assembly.roadway import Roadway
from scenarist.analysis.scenarios.assembly.stretches import cut_to_extents
from scenarist.analysis.scenarios.congestion.period import peak_periods
from scenarist.analysis.scenarios.congestion.queues import free_speeds, known_quantile, leniency
from scenarist.analysis.scenarios.congestion.stations import discordant_stations
from scenarist.analysis.scenarios.corridor import Measure, PeakPeriod, WholeDay
from scenarist.analysis.scenarios.scope_settings import ScopeSettings
from scenarist.analysis.times import DAY

# The usual day is as plain from a sample of the days, once there are this many readings.
_ENOUGH_CELLS, _ENOUGH_DAYS = 1_500_000, 120


@dataclass(frozen=True)
class WholeDaySurvey:
    roadway: Roadway
    grid: ReadingGrid  # of all the roadway
    places: pd.DataFrame  # the grid's locations, stations first and each kind in the order driven
    layouts: list[RoadLayout]  # of the extent; the index of their places is a position in the grid

    @property
    def studied(self) -> np.ndarray:
        return np.concatenate([layout.places.index for layout in self.layouts])


@dataclass(frozen=True)
class UsualDay:
    whole_day: WholeDay
    free_mph: dict[str, float]
    discordant: dict[str, Note]
    # What the peaks are found from, at the sound locations of the extent.
    speed: np.ndarray | None
    volume: np.ndarray | None
    position_mi: np.ndarray
    free: np.ndarray


def survey_roadway(
    grids: Grids, roadway: Roadway, asked: ScopeSettings, minutes: int
) -> WholeDaySurvey:
    places = roadway.places
    places = places[places["reporting"] | (places["kind"] == "segment")].reset_index(drop=True)
    grid = grids.of(roadway.name, places, minutes)
    if not grid.values.keys() - {"occupancy"}:
        raise InputError("scope.no_measures")
    stations, segments = (places[places["kind"] == kind] for kind in ("station", "segment"))
    layouts = []
    if len(stations):
        layouts.append(lay_out_stations(stations, roadway.direction, grid, asked))
    if segments["reporting"].any():
        layouts.append(lay_out_segments(segments, roadway.direction))
    places = pd.concat([layout.places for layout in layouts])
    grid, places = grid.take(places.index.to_numpy()), places.reset_index(drop=True)
    kinds = (places[places["kind"] == layout.places["kind"].iloc[0]] for layout in layouts)
    layouts = [replace(layout, places=own) for layout, own in zip(layouts, kinds, strict=True)]
    return WholeDaySurvey(roadway, grid, places, cut_to_extents(layouts, asked.extents.values()))


def sample_of(dates: pd.DatetimeIndex, surveys: list[WholeDaySurvey]) -> pd.DatetimeIndex:
    cells = sum(survey.grid.filled[0].size for survey in surveys)
    order = np.random.default_rng(0).permutation(len(dates))
    return dates[np.sort(order[: max(_ENOUGH_CELLS // cells, _ENOUGH_DAYS)])]


def usual_day(survey: WholeDaySurvey, dates: pd.DatetimeIndex, keep_discordant: bool) -> UsualDay:
    places, days = survey.places, survey.grid.window(dates, 0, DAY)
    values: dict[Measure, np.ndarray] = {m: a.astype(np.float32) for m, a in days.values.items()}
    station, names = (places["kind"] == "station").to_numpy(), places["location"].to_numpy()
    position, lengths = (places[column].to_numpy(float) for column in ("position_mi", "length_mi"))
    speed, volume = (values[m][:, station] if m in values else None for m in ("speed", "volume"))
    placed = survey.layouts[0].measured and not keep_discordant
    faults = discordant_stations(speed, volume, position[station]) if placed else {}

    busiest = {}
    if volume is not None:
        by_station = volume.swapaxes(0, 1).reshape(volume.shape[1], -1)
        highest = known_quantile(by_station, 0.99, axis=1).tolist()
        busiest = dict(zip(names[station], highest, strict=True))

    # Queues are looked for at the stations or, where those are few, on the probe segments.
    rows, mph = np.flatnonzero(station), np.ones(int(station.sum()))
    measure: Measure = "speed" if speed is not None else "volume"
    shown = speed if speed is not None else volume
    if "travel_time" in values and (speed is None or station.sum() < 3):
        rows, times = np.flatnonzero(~station), values["travel_time"][:, ~station]
        speed, volume, mph = 1 / times, None, 60 * lengths[rows]
        measure, shown = ("travel_time", times) if np.isnan(mph).any() else ("speed", speed)
    assert shown is not None
    mean = known_mean(shown, 0) * (mph[:, None] if measure == "speed" else 1)
    free = np.full(len(rows), np.nan) if speed is None else free_speeds(speed)
    used = np.isin(rows, survey.studied) & ~np.isin(rows, list(faults))
    used |= ~used.any()
    return UsualDay(
        WholeDay(places.iloc[rows].reset_index(drop=True), measure, mean, busiest),
        dict(zip(names[rows], map(float, free * mph), strict=True)),
        {names[place]: why for place, why in faults.items() if place in survey.studied},
        None if speed is None else speed[:, used],
        None if volume is None else volume[:, used],
        position[rows][used],
        (free / leniency(free * mph))[used],
    )


def find_peaks(days: list[UsualDay], minutes: int) -> tuple[PeakPeriod, ...]:
    """Those of all the roadways together, which are laid end to end for it."""
    timed = [day for day in days if day.speed is not None] or days
    speeds = [day.speed for day in timed if day.speed is not None]
    volumes = [day.volume for day in days if day.volume is not None]
    steps = np.concatenate([np.append(1, np.diff(day.position_mi)) for day in timed])
    speed, volume = (np.concatenate(own, axis=1) if own else None for own in (speeds, volumes))
    free = np.concatenate([day.free for day in timed])
    return tuple(peak_periods(speed, volume, steps.cumsum(), minutes, free))
