"""The zone of a new site, from its position or from its climate."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from scenarist.analysis.climate.matrix import Matrix, parameter_named
from scenarist.analysis.climate.parameters import parameter_for
from scenarist.analysis.climate.settings import Site
from scenarist.analysis.climate.zoning import Zoning
from scenarist.analysis.earth import METRES_PER_MILE, great_circle_metres
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.units import UnitSystem, distance_unit

NEAREST = 5
FAR_MILES = 100
UNLIKE = 1.0  # standard deviations, per parameter, from the most similar station


@dataclass(frozen=True)
class Match:
    by: Literal["location", "climate"]
    zone: int
    basis: Note  # how it was found
    caution: Note | None
    nearest: pd.DataFrame  # by station: zone, and distance in miles or standard deviations


def look_up(matrix: Matrix, zoning: Zoning, site: Site, units: UnitSystem) -> tuple[Match, ...]:
    found = []
    if site.latitude is not None and site.longitude is not None:
        found.append(_by_location(matrix, zoning, (site.latitude, site.longitude), units))
    if climate := site_climate(matrix, site, units):
        found.append(_by_climate(matrix, zoning, pd.Series(climate)))
    return tuple(found)


def site_climate(matrix: Matrix, site: Site, units: UnitSystem) -> dict[str, float]:
    """Metric values by parameter. One typed in the units now shown wins."""
    parameters, values = [parameter_for(key) for key in matrix.means], {}
    for system in sorted(site.climate, key=lambda system: system == units):
        for name, value in site.climate[system].items():
            parameter = parameters[parameter_named(name, parameters)]
            values[parameter.key] = parameter.held(value, system)
    return values


def _by_location(
    matrix: Matrix, zoning: Zoning, position: tuple[float, float], units: UnitSystem
) -> Match:
    stations = matrix.stations
    if stations["latitude"].isna().all():
        raise InputError("climate.no_positions")
    metres = great_circle_metres(stations["latitude"], stations["longitude"], *position)
    nearest = _nearest(matrix, zoning, metres / METRES_PER_MILE)
    zone, miles, unit = nearest["zone"].iloc[0], nearest["distance"].iloc[0], distance_unit(units)
    votes = np.bincount(nearest["zone"])
    away = {"station": nearest.index[0], "distance": miles * unit.factor, "unit": unit.label}
    basis = note("climate.by_location", votes=votes[zone], n=len(nearest), **away)
    doubt = None
    if miles > FAR_MILES:
        doubt = caution("climate.too_far")
    elif votes.max() > votes[zone]:
        doubt = caution("climate.outvoted", zone=votes.argmax() + 1)
    return Match("location", int(zone), basis, doubt, nearest)


def _by_climate(matrix: Matrix, zoning: Zoning, climate: pd.Series) -> Match:
    """The nearest zone mean in z-scores, over those of the zoning's parameters that are given."""
    given = [parameter for parameter in matrix.used if parameter.key in climate]
    if not given:
        raise InputError("climate.other_parameters", keys=[p.key for p in matrix.used])
    keys = [parameter.key for parameter in given]
    spread = matrix.means[keys].std().replace(0, 1)

    def distances(table: pd.DataFrame) -> np.ndarray:
        return np.sqrt((((table[keys] - climate[keys]) / spread) ** 2).mean(axis=1).to_numpy())

    zone, runner_up = np.argsort(distances(zoning.profiles), kind="stable")[:2].tolist()
    nearest = _nearest(matrix, zoning, distances(matrix.means))
    labels, used = [parameter.label.lower() for parameter in given], len(matrix.used)
    basis = note("climate.by_climate", labels=labels, n=len(given), used=used, next=runner_up + 1)
    doubt = caution("climate.unlike") if nearest["distance"].iloc[0] > UNLIKE else None
    return Match("climate", zone, basis, doubt, nearest)


def _nearest(matrix: Matrix, zoning: Zoning, distances: np.ndarray) -> pd.DataFrame:
    table = pd.DataFrame({"zone": zoning.zones, "distance": distances}, matrix.stations.index)
    return table.dropna().nsmallest(NEAREST, "distance")
