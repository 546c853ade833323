"""A climate study's results as CSV and GeoJSON."""

from functools import partial

import numpy as np
import pandas as pd

from scenarist.analysis.climate.parameters import parameter_for
from scenarist.analysis.climate.regions import UNKNOWN
from scenarist.analysis.climate.study import ClimateStudy
from scenarist.analysis.units import UnitSystem
from scenarist.exports.files import Files
from scenarist.exports.geojson import point, write_geojson
from scenarist.presentation.climate.tables import left_out
from scenarist.presentation.climate.zone_marks import zone_colours
from scenarist.presentation.messages import worded

_SUFFIXES = str.maketrans({"°": "", "-": "_", "/": "p", "%": "pct"})


def zone_files(study: ClimateStudy) -> Files:
    """Every station's zone, region and climate, and every LTPP section's zone."""
    stations, sections = _stations(study), study.records.sections
    files = {"zones.csv": stations.round(6)}
    if len(sections):
        zoned = sections.merge(stations[["station", "zone"]], how="left")
        files["section_zones.csv"] = zoned.astype({"zone": "Int64"}).round(6)
    return files


def map_files(study: ClimateStudy) -> Files:
    """The stations as points with their zones, for any GIS."""
    stations, zoning = _stations(study), study.zoning
    stations["colour"] = zone_colours(zoning)[zoning.zones]
    points = list(map(point, stations.pop("longitude"), stations.pop("latitude")))
    return {"zones.geojson": partial(write_geojson, points, stations)}


def profile_files(study: ClimateStudy) -> Files:
    """Each zone's mean climate, and its stations in each customary region."""
    zoning = study.zoning
    lead = pd.DataFrame({"zone": zoning.profiles.index + 1, "stations": np.bincount(zoning.zones)})
    regions = zoning.by_region.rename(
        columns=lambda r: r.lower().replace(" ", "_").translate(_SUFFIXES)
    )
    means = _with_units(zoning.profiles, study.settings.units)
    return {"profiles.csv": pd.concat([lead, means, regions], axis=1)}


def statistics_files(study: ClimateStudy) -> Files:
    """CCC, pseudo-F, pseudo-t² and R² for each number of zones, and the methods' scores."""
    tree = study.tree
    criteria = tree.criteria.assign(suggested=tree.criteria.index == tree.suggestion.k)
    return {
        "criteria.csv": criteria.reset_index().round(6),
        "methods.csv": study.rivals.scores.round(6),
    }


def left_out_files(study: ClimateStudy) -> Files:
    """The stations and parameters that were not used, each with its reason."""
    parameters = study.matrix.parameters.rename_axis("parameter").reset_index()
    parameters["reason"] = [worded(why) if why else "" for why in parameters["reason"]]
    return {"left_out.csv": left_out(study.matrix), "parameters.csv": parameters}


def site_files(study: ClimateStudy) -> Files:
    """The zone of the site that you looked up."""
    found, site = study.site, study.settings.site
    rows = [
        (
            m.by,
            m.zone + 1,
            m.nearest.index[0],
            worded(m.basis),
            worded(m.caution) if m.caution else "",
        )
        for m in found.matches
    ]
    table = pd.DataFrame(rows, columns=["by", "zone", "nearest_station", "basis", "caution"])
    climate = _with_units(pd.DataFrame(found.climate, table.index), study.settings.units)
    return {"site.csv": table.assign(latitude=site.latitude, longitude=site.longitude, **climate)}


def _stations(study: ClimateStudy) -> pd.DataFrame:
    matrix, zoning, units = study.matrix, study.zoning, study.settings.units
    zones = pd.DataFrame({"zone": zoning.zones + 1}, matrix.stations.index)
    parts = [zones, matrix.stations, zoning.regions.rename("region").replace(UNKNOWN, None)]
    table = pd.concat([*parts, _with_units(matrix.means, units)], axis=1)
    keys = matrix.borrowed.columns.to_numpy()
    table["estimated"] = [" ".join(keys[row]) for row in matrix.borrowed.to_numpy()]
    return table.reset_index()


def _with_units(values: pd.DataFrame, units: UnitSystem) -> pd.DataFrame:
    """Columns named like mean_temperature_f."""
    columns = {}
    for parameter in map(parameter_for, values):
        name = f"{parameter.key}_{parameter.unit(units).label.translate(_SUFFIXES).lower()}".rstrip(
            "_"
        )
        columns[name] = parameter.unit(units).shown(values[parameter.key]).round(3)
    return pd.DataFrame(columns)
