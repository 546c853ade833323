"""The zone of a new site, from its position or from its climate."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from scenarist.analysis.climate.matrix import Matrix
from scenarist.analysis.climate.parameters import parameter_for, parameter_named
from scenarist.analysis.climate.records import Records
from scenarist.analysis.climate.site import Site
from scenarist.analysis.climate.zoning import Zoning
from scenarist.analysis.earth import METRES_PER_MILE, great_circle_metres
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


@dataclass(frozen=True)
class SiteZones:
    matches: tuple[Match, ...]
    climate: dict[str, float]  # the metric values that were used, by parameter
    # What was given and cannot be used. It outlasts a change of files or scope, and stops nothing.
    unused: tuple[Note, ...]


def look_up(
    records: Records, matrix: Matrix, zoning: Zoning, site: Site, units: UnitSystem
) -> SiteZones:
    matches, climate, unused = [], {}, []
    if site.latitude is not None and site.longitude is not None:
        if matrix.stations["latitude"].isna().all():
            unused.append(caution("climate.no_positions", setting="site.latitude"))
        else:
            position = site.latitude, site.longitude
            matches.append(_by_location(records, matrix, zoning, position, units))
    for name, typed in site.climate.items():
        if parameter := parameter_named(name, matrix.used):
            climate[parameter.key] = parameter.unit(typed.units).held(typed.value)
        else:
            label, used = parameter_for(name).label, [p.label.lower() for p in matrix.used]
            unused.append(caution("climate.value_unused", name=name, label=label, used=used))
    if climate:
        matches.append(_by_climate(matrix, zoning, pd.Series(climate)))
    return SiteZones(tuple(matches), climate, tuple(unused))


def _by_location(
    records: Records,
    matrix: Matrix,
    zoning: Zoning,
    position: tuple[float, float],
    units: UnitSystem,
) -> Match:
    stations = records.stations
    metres = great_circle_metres(stations["latitude"], stations["longitude"], *position)
    apart = pd.Series(np.asarray(metres) / METRES_PER_MILE, stations.index)
    nearest = _nearest(matrix, zoning, apart[matrix.stations.index].to_numpy())
    zone, miles, unit = nearest["zone"].iloc[0], nearest["distance"].iloc[0], distance_unit(units)
    votes = np.bincount(nearest["zone"])
    pull = np.bincount(nearest["zone"], nearest["distance"].clip(0.1) ** -2)
    away = {"station": nearest.index[0], "distance": miles * unit.factor, "unit": unit.label}
    basis = note("climate.by_location", votes=votes[zone], n=len(nearest), **away)
    doubt = None
    if miles > FAR_MILES:
        doubt = caution("climate.too_far")
    elif apart.min() < miles / 2:
        doubt = caution("climate.nearer_left_out", station=apart.idxmin())
    elif pull.argmax() != zone:
        doubt = caution("climate.outvoted", zone=pull.argmax() + 1)
    return Match("location", int(zone), basis, doubt, nearest)


def _by_climate(matrix: Matrix, zoning: Zoning, climate: pd.Series) -> Match:
    """The nearest zone mean in z-scores, over those of the zoning's parameters that are given."""
    given = [parameter for parameter in matrix.used if parameter.key in climate]
    keys = [parameter.key for parameter in given]
    spread = matrix.means[keys].std().replace(0, 1)
    weights = matrix.weights[[parameter in given for parameter in matrix.used]]

    def distances(table: pd.DataFrame) -> np.ndarray:
        squares = ((table[keys] - climate[keys]) / spread) ** 2
        return np.sqrt(np.average(squares, axis=1, weights=weights))

    zone, runner_up = np.argsort(distances(zoning.profiles), kind="stable")[:2].tolist()
    nearest = _nearest(matrix, zoning, distances(matrix.means))
    labels, used = [parameter.label.lower() for parameter in given], len(matrix.used)
    basis = note("climate.by_climate", labels=labels, n=len(given), used=used, next=runner_up + 1)
    doubt = None
    if nearest["distance"].iloc[0] > UNLIKE:
        doubt = caution("climate.unlike")
    elif len(given) < used and (nearest["zone"] == zone).mean() < 0.5:
        doubt = caution("climate.undecided")
    return Match("climate", zone, basis, doubt, nearest)


def _nearest(matrix: Matrix, zoning: Zoning, distances: np.ndarray) -> pd.DataFrame:
    table = pd.DataFrame({"zone": zoning.zones, "distance": distances}, matrix.stations.index)
    return table.dropna().nsmallest(NEAREST, "distance")
