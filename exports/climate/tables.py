"""A climate study's results as CSV and GeoJSON."""

from pathlib import Path

import numpy as np
import pandas as pd
from scenarist.analysis.climate.lookup import Match
from scenarist.analysis.climate.matrix import Matrix
from scenarist.analysis.climate.parameters import parameter_for
from scenarist.analysis.climate.records import Records
from scenarist.analysis.climate.regions import UNKNOWN
from scenarist.analysis.climate.tree import Tree
from scenarist.analysis.climate.zoning import Zoning
from scenarist.analysis.settings import StudySettings
from scenarist.analysis.units import UnitSystem
from scenarist.exports.csv_file import write_csv
from scenarist.exports.geojson import point, write_geojson

_SUFFIXES = str.maketrans({"°": "", "-": "_", "/": "p", "%": "pct"})


def write_zones(
    records: Records, matrix: Matrix, zoning: Zoning, *, settings: StudySettings, folder: Path
) -> None:
    stations = _stations(matrix, zoning, settings.units)
    write_csv(stations, folder / "zones.csv")
    if len(records.sections):
        sections = records.sections.merge(stations[["station", "zone"]], how="left")
        write_csv(sections.astype({"zone": "Int64"}), folder / "section_zones.csv")


def write_map(matrix: Matrix, zoning: Zoning, *, settings: StudySettings, folder: Path) -> None:
    stations = _stations(matrix, zoning, settings.units)
    stations["colour"] = zoning.styles[zoning.method]["colour"].to_numpy()[zoning.zones]
    points = map(point, stations.pop("longitude"), stations.pop("latitude"))
    write_geojson(points, stations, folder / "zones.geojson")


def write_profiles(zoning: Zoning, *, settings: StudySettings, folder: Path) -> None:
    lead = pd.DataFrame({"zone": zoning.profiles.index + 1, "stations": np.bincount(zoning.zones)})
    regions = zoning.by_region.rename(
        columns=lambda r: r.lower().replace(" ", "_").translate(_SUFFIXES)
    )
    table = pd.concat([lead, _with_units(zoning.profiles, settings.units), regions], axis=1)
    write_csv(table, folder / "profiles.csv")


def write_statistics(tree: Tree, zoning: Zoning, *, settings: StudySettings, folder: Path) -> None:
    criteria = tree.criteria.assign(suggested=tree.criteria.index == tree.suggestion.k)
    write_csv(criteria.reset_index(), folder / "criteria.csv")
    write_csv(zoning.methods, folder / "methods.csv")


def write_account(matrix: Matrix, *, settings: StudySettings, folder: Path) -> None:
    write_csv(matrix.left_out, folder / "left_out.csv")
    write_csv(matrix.parameters.rename_axis("parameter").reset_index(), folder / "parameters.csv")


def write_site(matches: tuple[Match, ...], *, settings: StudySettings, folder: Path) -> None:
    rows = [(m.by, m.zone + 1, m.nearest.index[0], m.basis, m.caution) for m in matches]
    columns = ["by", "zone", "nearest_station", "basis", "caution"]
    write_csv(pd.DataFrame(rows, columns=columns), folder / "site.csv")


def _stations(matrix: Matrix, zoning: Zoning, units: UnitSystem) -> pd.DataFrame:
    zones = pd.DataFrame({"zone": zoning.zones + 1}, matrix.stations.index)
    parts = [zones, matrix.stations, zoning.regions.rename("region").replace(UNKNOWN, None)]
    return pd.concat([*parts, _with_units(matrix.means, units)], axis=1).reset_index()


def _with_units(values: pd.DataFrame, units: UnitSystem) -> pd.DataFrame:
    """Columns named like mean_temperature_f."""
    columns = {}
    for parameter in map(parameter_for, values):
        name = f"{parameter.key}_{parameter.unit(units).translate(_SUFFIXES).lower()}".rstrip("_")
        columns[name] = parameter.shown(values[parameter.key], units).round(3)
    return pd.DataFrame(columns)
