"""The zones by one method, what each is like, and the other methods' zones beside them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from scenarist.analysis.climate.matrix import Matrix
from scenarist.analysis.climate.parameters import FREEZE_INDEX, TEMPERATURE
from scenarist.analysis.climate.regions import REGIONS, UNKNOWN, customary_regions
from scenarist.analysis.climate.settings import COMPARED, ZoneChoice
from scenarist.analysis.climate.styles import zone_styles
from scenarist.analysis.climate.tree import Tree
from scenarist.analysis.clustering.criteria import within_squares
from scenarist.analysis.errors import InputError
from scenarist.analysis.progress import Progress, portion


@dataclass(frozen=True)
class Zoning:
    """Zones count from 0, the warmest first, and are shown from 1."""

    method: str
    zones: np.ndarray  # each station's
    explained: float  # the share of the variation that lies between zones
    regions: pd.Series  # each station's customary region
    profiles: pd.DataFrame  # by zone: its stations' mean of each parameter
    stations: pd.DataFrame  # as in the matrix
    scores: np.ndarray  # each station's, on the leading components

    @property
    def k(self) -> int:
        return len(self.profiles)

    @cached_property
    def styles(self) -> pd.DataFrame:
        """A row per zone: colour, symbol, label_at."""
        return zone_styles(self.stations, self.zones, self.scores)

    @cached_property
    def by_region(self) -> pd.DataFrame:
        """How many stations each zone has in each region."""
        return pd.DataFrame(
            {
                region: np.bincount(self.zones[self.regions == region], minlength=self.k)
                for region in (*REGIONS, UNKNOWN)
            }
        )


@dataclass(frozen=True)
class RivalZonings:
    zonings: dict[str, Zoning]  # by method, the one in use among them
    scores: pd.DataFrame  # a row per method


def find_zones(
    matrix: Matrix, tree: Tree, choice: ZoneChoice, seed: int, progress: Progress
) -> Zoning:
    k = choice.k or tree.suggestion.k
    if k > tree.distinct:
        raise InputError("climate.too_many_zones", setting="choice.k", n=tree.distinct, k=k)
    zoning = _zonings(matrix, tree, [choice.method], k, seed, progress)[choice.method]
    _ = zoning.styles  # kept with it, for every page; its rivals' are seldom asked for
    return zoning


def compare_zonings(
    matrix: Matrix, tree: Tree, zoning: Zoning, seed: int, progress: Progress
) -> RivalZonings:
    from scenarist.analysis.climate.partitions import score_methods

    others = [method for method in COMPARED if method != zoning.method]
    found = _zonings(matrix, tree, others, zoning.k, seed, portion(progress, 0, 0.7))
    zonings = {method: found.get(method, zoning) for method in (*COMPARED, zoning.method)}
    first = np.unique(matrix.record, return_index=True)[1]
    labelings = {(method, each.k): each.zones[first] for method, each in zonings.items()}
    scores = score_methods(matrix.points, tree, labelings, seed, portion(progress, 0.7, 1))
    return RivalZonings(zonings, scores)


def _zonings(
    matrix: Matrix, tree: Tree, methods: list[str], k: int, seed: int, progress: Progress
) -> dict[str, Zoning]:
    from scenarist.analysis.climate.partitions import partition

    points, zonings = matrix.points, {}
    for (method, _), labels in partition(points, tree, methods, k, seed, progress).items():
        zones = _warmest_first(labels[matrix.record], matrix)
        zonings[method] = Zoning(
            method,
            zones,
            1 - within_squares(points, labels) / tree.criteria["wss"][1],
            customary_regions(matrix.means),
            matrix.means.groupby(zones).mean(),
            matrix.stations,
            tree.components.scores[matrix.record],
        )
    return zonings


def _warmest_first(labels: np.ndarray, matrix: Matrix) -> np.ndarray:
    """Without a temperature: by rising freezing index, else by the first parameter, falling."""
    means = matrix.means.groupby(labels).mean()
    key = next(k for k in (TEMPERATURE, FREEZE_INDEX, matrix.used[0].key) if k in means)
    order = np.argsort(means[key].to_numpy() * (1 if key == FREEZE_INDEX else -1), kind="stable")
    return np.argsort(order)[labels]
