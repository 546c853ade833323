"""The study's tables as they are shown, on screen and in the report."""

import numpy as np
import pandas as pd

from scenarist.analysis.climate.lookup import Match
from scenarist.analysis.climate.matrix import Matrix
from scenarist.analysis.climate.parameters import parameter_for
from scenarist.analysis.climate.regions import REGIONS, UNKNOWN
from scenarist.analysis.climate.study import ClimateStudy
from scenarist.analysis.climate.tree import Tree
from scenarist.analysis.climate.zoning import RivalZonings, Zoning
from scenarist.analysis.units import UnitSystem, distance_unit
from scenarist.presentation.blocks import Table
from scenarist.presentation.messages import worded
from scenarist.presentation.titles import METHOD_NAMES
from scenarist.presentation.wording import counted

STATISTICS = {"ccc": "CCC", "pseudo_f": "Pseudo-F", "pseudo_t2": "Pseudo-t²", "r_squared": "R²"}
_SCORES = {
    "r_squared": "R²",
    "r_squared_2_components": "R² on 2 components",
    "r_squared_3_components": "R² on 3 components",
    "pseudo_f": "Pseudo-F",
    "ccc": "CCC",
    "silhouette": "Silhouette",
    "largest_share": "Largest zone",
}
_FORMATS = {
    **dict.fromkeys(["R²", "R² on 2 components", "R² on 3 components", "Largest zone"], ".1%"),
    **dict.fromkeys(["CCC", "Pseudo-F", "Pseudo-t²", "Pseudo-t² at one fewer"], ",.1f"),
    **dict.fromkeys(["Variation", "Running total"], ".1%"),
    "Silhouette": ".2f",
    "Eigenvalue": ".2f",
}
_NEARLY_ALL = 0.9
_NEAREST = {"location": "The nearest stations", "climate": "The stations most like it"}


def in_units(values: pd.DataFrame, units: UnitSystem) -> pd.DataFrame:
    """Parameters under their headings, in the units shown."""
    parameters = [parameter_for(key) for key in values]
    return pd.DataFrame({p.heading(units): p.unit(units).shown(values[p.key]) for p in parameters})


def _climate_table(title: str, frame: pd.DataFrame, note: str = "") -> Table:
    return Table(title, frame, dict.fromkeys(frame.select_dtypes("floating"), "z,.1f"), note)


def parameter_table(matrix: Matrix) -> Table:
    account = matrix.parameters
    columns = {
        "Parameter": [parameter_for(key).label for key in account.index],
        "Usable stations": account["stations"],
        "Used": [worded(why) if why else "Yes" for why in account["reason"]],
    }
    return Table("Parameters", pd.DataFrame(columns))


def left_out(matrix: Matrix) -> pd.DataFrame:
    return matrix.left_out.assign(reason=matrix.left_out["reason"].map(worded))


def shortlist_table(tree: Tree, k: int) -> Table:
    """The statistics at each number of zones that one of them points to, and at `k`."""
    shortlists, criteria = tree.suggestion.shortlists, tree.criteria
    ks = {k, tree.suggestion.k}.union(*shortlists.values())
    table = criteria[list(STATISTICS)].rename(columns=STATISTICS)
    table.insert(3, "Pseudo-t² at one fewer", criteria["pseudo_t2"].shift(1))
    table = table[table.index.isin(ks)].rename_axis("Zones").reset_index()
    table["Suggested by"] = [
        ", ".join(STATISTICS[name] for name, best in shortlists.items() if zones in best)
        for zones in table["Zones"]
    ]
    return Table("Candidate numbers of zones", table, _FORMATS)


def method_table(rivals: RivalZonings) -> Table:
    table = rivals.scores[list(_SCORES)].rename(columns=_SCORES)
    table.insert(0, "Method", rivals.scores["method"].map(METHOD_NAMES))
    note = (
        "R² is the share of the variation that lies between zones, in all columns or in the "
        "leading components alone. A higher silhouette means better separated zones."
    )
    return Table("Methods compared", table, _FORMATS, note)


def component_table(tree: Tree) -> Table:
    """The first three components, and any others with an eigenvalue over 1."""
    components, rows = tree.components, len(tree.components.scores)
    eigenvalues = components.eigenvalues * rows / (rows - 1)  # of the correlation matrix
    table = pd.DataFrame(
        {
            "Component": np.arange(1, len(eigenvalues) + 1),
            "Eigenvalue": eigenvalues,
            "Variation": eigenvalues / eigenvalues.sum(),
            "Running total": components.cumulative,
        }
    )
    return Table(
        "Principal components", table.head(np.clip((eigenvalues > 1).sum(), 3, 12)), _FORMATS
    )


def main_regions(zoning: Zoning) -> list[str]:
    """A zone that straddles a border is named for both sides of it."""
    names = []
    for counts in zoning.by_region[list(REGIONS)].to_numpy():
        order = np.argsort(-counts, kind="stable")[:2]
        shares = {REGIONS[at]: counts[at] / counts.sum() for at in order if counts[at]}
        mixed = len(shares) > 1 and max(shares.values()) < _NEARLY_ALL
        parts = [f"{region} {share:.0%}" for region, share in shares.items()]
        names.append(", ".join(parts).capitalize() if mixed else next(iter(shares), UNKNOWN))
    return names


def profile_table(study: ClimateStudy, note: str, most: int | None = None) -> Table:
    """With the first `most` parameters."""
    zoning, units = study.zoning, study.settings.units
    lead = {"Zone": zoning.profiles.index + 1, "Stations": np.bincount(zoning.zones)}
    values = in_units(zoning.profiles.iloc[:, :most], units)
    frame = pd.DataFrame(lead).join(values).assign(Region=main_regions(zoning))
    return _climate_table("Zone profiles", frame, note)


def zone_table(study: ClimateStudy, zone: int) -> Table:
    """One zone beside all stations."""
    values = in_units(study.matrix.means, study.settings.units)
    own = values[study.zoning.zones == zone]
    table = {"Mean": own.mean(), "Lowest": own.min(), "Highest": own.max(), "All": values.mean()}
    return _climate_table(
        f"Zone {zone + 1}: {counted(len(own), 'station')}",
        pd.DataFrame(table).rename_axis("Parameter").reset_index(),
        "Long-term means of its stations, beside the mean of all stations.",
    )


def region_table(zoning: Zoning) -> Table:
    counts = zoning.by_region
    table = {"Stations": counts.sum(), "Zones found in it": (counts > 0).sum()}
    frame = pd.DataFrame(table).rename_axis("Region").reset_index()
    return Table("Zones in each region", frame.query("Stations > 0"))


def nearest_table(study: ClimateStudy, match: Match) -> Table:
    matrix, units = study.matrix, study.settings.units
    nearest, unit = match.nearest, distance_unit(units)
    table = pd.DataFrame({"Station": nearest.index, "Zone": nearest["zone"] + 1})
    if match.by == "location":
        table[f"Distance ({unit.label})"] = nearest["distance"] * unit.factor
    keys = [parameter.key for parameter in matrix.used[:4]]
    values = in_units(matrix.means.loc[nearest.index, keys], units)
    return _climate_table(_NEAREST[match.by], table.join(values), worded(match.basis))
