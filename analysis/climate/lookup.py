"""The zone of a new site, from its position or from its climate."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scenarist.analysis.climate.matrix import Matrix, parameter_named
from scenarist.analysis.climate.parameters import parameter_for
from scenarist.analysis.climate.settings import ClimateSettings, Site
from scenarist.analysis.climate.styles import on_sphere
from scenarist.analysis.climate.zoning import Zoning
from scenarist.analysis.errors import InputError
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.units import UnitSystem, distance_unit
from scenarist.presentation.wording import listed

EARTH_RADIUS_MILES = 3958.8
NEAREST = 5
FAR_MILES = 100
UNLIKE = 1.0  # standard deviations, per parameter, from the most similar station


@dataclass(frozen=True)
class Match:
    by: str  # "location" or "climate"
    zone: int
    basis: str  # how it was found, in a sentence
    caution: str
    nearest: pd.DataFrame  # by station: zone, and distance in miles or standard deviations


def look_up(
    matrix: Matrix, zoning: Zoning, *, settings: ClimateSettings, progress: Progress = silent
) -> tuple[Match, ...]:
    site, units = settings.site, settings.units
    found = []
    if site.latitude is not None and site.longitude is not None:
        found.append(_by_location(matrix, zoning, site, units))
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


def _by_location(matrix: Matrix, zoning: Zoning, site: Site, units: UnitSystem) -> Match:
    stations = matrix.stations
    if stations["latitude"].isna().all():
        raise InputError("No station has coordinates. Add them, or look the site up by climate.")
    where = on_sphere(stations["latitude"].to_numpy(), stations["longitude"].to_numpy())
    chords = np.linalg.norm(where - on_sphere(*np.array([site.latitude, site.longitude])), axis=1)
    nearest = _nearest(
        matrix, zoning, 2 * EARTH_RADIUS_MILES * np.arcsin(np.minimum(chords / 2, 1))
    )
    zone, miles, unit = nearest["zone"].iloc[0], nearest["distance"].iloc[0], distance_unit(units)
    votes = np.bincount(nearest["zone"])
    basis = (
        f"The nearest station, {nearest.index[0]}, is {miles * unit.factor:,.0f} {unit.label} "
        f"away. Its zone has {votes[zone]} of the {len(nearest)} nearest."
    )
    caution = ""
    if miles > FAR_MILES:
        caution = "That is too far to rely on. Check the longitude's sign, or give its climate."
    elif votes.max() > votes[zone]:
        caution = (
            f"Zone {votes.argmax() + 1} has more of the nearest stations. Give the site's climate "
            "to settle it."
        )
    return Match("location", int(zone), basis, caution, nearest)


def _by_climate(matrix: Matrix, zoning: Zoning, climate: pd.Series) -> Match:
    """The nearest zone mean in z-scores, over those of the zoning's parameters that are given."""
    given = [parameter for parameter in matrix.used if parameter.key in climate]
    if not given:
        wanted = listed((parameter.key for parameter in matrix.used), 20, "or")
        raise InputError(f"The zones are not based on those parameters. Give {wanted}.")
    keys = [parameter.key for parameter in given]
    spread = matrix.means[keys].std().replace(0, 1)

    def distances(table: pd.DataFrame) -> np.ndarray:
        return np.sqrt((((table[keys] - climate[keys]) / spread) ** 2).mean(axis=1).to_numpy())

    zone, runner_up = np.argsort(distances(zoning.profiles), kind="stable")[:2].tolist()
    nearest = _nearest(matrix, zoning, distances(matrix.means))
    basis = (
        f"Its mean is the nearest in {listed(p.label.lower() for p in given)} ({len(given)} of "
        f"the zones' {len(matrix.used)} parameters). Zone {runner_up + 1} comes next."
    )
    unlike = nearest["distance"].iloc[0] > UNLIKE
    caution = "No station has a climate like this. Check the values and their units." * bool(unlike)
    return Match("climate", zone, basis, caution, nearest)


def _nearest(matrix: Matrix, zoning: Zoning, distances: np.ndarray) -> pd.DataFrame:
    table = pd.DataFrame({"zone": zoning.zones, "distance": distances}, matrix.stations.index)
    return table.dropna().nsmallest(NEAREST, "distance")
