"""The study's tables as they are shown, on screen and in the report."""

import numpy as np
import pandas as pd
from scenarist.analysis.climate.lookup import Match
from scenarist.analysis.climate.matrix import Matrix
from scenarist.analysis.climate.parameters import parameter_for
from scenarist.analysis.climate.regions import REGIONS, UNKNOWN
from scenarist.analysis.climate.settings import METHOD_NAMES
from scenarist.analysis.climate.tree import Tree
from scenarist.analysis.climate.zoning import Zoning
from scenarist.analysis.units import UnitSystem, distance_unit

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
FORMATS = {
    **dict.fromkeys(["R²", "R² on 2 components", "R² on 3 components", "Largest zone"], ".1%"),
    **dict.fromkeys(["CCC", "Pseudo-F", "Pseudo-t²", "Pseudo-t² at one fewer"], ",.1f"),
    **dict.fromkeys(["Variation", "Running total"], ".1%"),
    "Silhouette": ".2f",
    "Eigenvalue": ".2f",
}
METHODS_NOTE = (
    "R² is the share of the variation that lies between zones, in all columns or in the leading "
    "components alone. A higher silhouette means better separated zones."
)


def in_units(values: pd.DataFrame, units: UnitSystem) -> pd.DataFrame:
    """Parameters under their headings, in the units shown."""
    parameters = [parameter_for(key) for key in values]
    return pd.DataFrame({p.heading(units): p.shown(values[p.key], units) for p in parameters})


def one_decimal(table: pd.DataFrame) -> dict[str, str]:
    """Formats for a table of climate values."""
    return dict.fromkeys(table.select_dtypes("floating"), "z,.1f")


def parameter_table(matrix: Matrix) -> pd.DataFrame:
    table = matrix.parameters
    return pd.DataFrame(
        {
            "Parameter": [parameter_for(key).label for key in table.index],
            "Usable stations": table["stations"],
            "Used": table["reason"].replace("", "Yes"),
        }
    )


def shortlist_table(tree: Tree, k: int) -> pd.DataFrame:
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
    return table


def method_table(zoning: Zoning) -> pd.DataFrame:
    table = zoning.methods[list(_SCORES)].rename(columns=_SCORES)
    table.insert(0, "Method", zoning.methods["method"].map(METHOD_NAMES))
    return table


def component_table(tree: Tree) -> pd.DataFrame:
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
    return table.head(min(max(3, int((eigenvalues > 1).sum())), 12))


def main_regions(zoning: Zoning) -> pd.Series:
    known = zoning.by_region[list(REGIONS)]
    return known.idxmax(axis=1).where(known.sum(axis=1) > 0, UNKNOWN)


def profile_table(zoning: Zoning, units: UnitSystem, most: int | None = None) -> pd.DataFrame:
    """With the first `most` parameters."""
    lead = {"Zone": zoning.profiles.index + 1, "Stations": np.bincount(zoning.zones)}
    values = in_units(zoning.profiles.iloc[:, :most], units)
    return pd.DataFrame(lead).join(values).assign(**{"Mostly in": main_regions(zoning)})


def zone_table(matrix: Matrix, zoning: Zoning, zone: int, units: UnitSystem) -> pd.DataFrame:
    """One zone beside all stations."""
    values = in_units(matrix.means, units)
    own = values[zoning.zones == zone]
    table = {"Mean": own.mean(), "Lowest": own.min(), "Highest": own.max(), "All": values.mean()}
    return pd.DataFrame(table).rename_axis("Parameter").reset_index()


def region_table(zoning: Zoning) -> pd.DataFrame:
    counts = zoning.by_region
    table = {"Stations": counts.sum(), "Zones found in it": (counts > 0).sum()}
    return pd.DataFrame(table).rename_axis("Region").reset_index().query("Stations > 0")


def nearest_table(matrix: Matrix, match: Match, units: UnitSystem) -> pd.DataFrame:
    nearest, unit = match.nearest, distance_unit(units)
    table = pd.DataFrame({"Station": nearest.index, "Zone": nearest["zone"] + 1})
    if match.by == "location":
        table[f"Distance ({unit.label})"] = nearest["distance"] * unit.factor
    keys = [parameter.key for parameter in matrix.used[:4]]
    return table.join(in_units(matrix.means.loc[nearest.index, keys], units))
