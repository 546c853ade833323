"""The zones: each station's, by each method, and what each zone is like."""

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
from scenarist.analysis.errors import InputError
from scenarist.analysis.progress import Progress, portion


@dataclass(frozen=True)
class Zoning:
    """Zones count from 0, the warmest first, and are shown from 1."""

    method: str
    labelings: dict[str, np.ndarray]  # by method: each station's zone
    styles: dict[str, pd.DataFrame]  # by method, a row per zone: colour, symbol, label_at
    methods: pd.DataFrame  # a row of scores per method
    regions: pd.Series  # each station's customary region
    profiles: pd.DataFrame  # by zone: its stations' mean of each parameter

    @property
    def zones(self) -> np.ndarray:
        return self.labelings[self.method]

    @property
    def k(self) -> int:
        return len(self.profiles)

    @cached_property
    def by_region(self) -> pd.DataFrame:
        """How many stations each zone has in each region."""
        counts = pd.crosstab(self.zones, self.regions.to_numpy())
        return counts.reindex(columns=[*REGIONS, UNKNOWN], fill_value=0).rename_axis(
            index=None, columns=None
        )


def find_zones(
    matrix: Matrix, tree: Tree, choice: ZoneChoice, seed: int, progress: Progress
) -> Zoning:
    from scenarist.analysis.climate.partitions import partition, score_methods

    chosen, k = choice.method, choice.k or tree.suggestion.k
    if k > tree.distinct:
        raise InputError("climate.too_many_zones", setting="choice.k", n=tree.distinct, k=k)
    methods = dict.fromkeys((*COMPARED, chosen))
    found = partition(matrix.points, tree, methods, k, seed, portion(progress, 0, 0.7))
    labelings = {m: _warmest_first(found[m, k][matrix.record], matrix) for m in methods}
    scores = tree.components.scores[matrix.record]
    return Zoning(
        chosen,
        labelings,
        {m: zone_styles(matrix.stations, zones, scores) for m, zones in labelings.items()},
        score_methods(matrix.points, tree, found, seed, portion(progress, 0.7, 1)),
        customary_regions(matrix.means),
        matrix.means.groupby(labelings[chosen]).mean(),
    )


def _warmest_first(labels: np.ndarray, matrix: Matrix) -> np.ndarray:
    """Without a temperature: by rising freezing index, else by the first parameter, falling."""
    means = matrix.means.groupby(labels).mean()
    key = next(k for k in (TEMPERATURE, FREEZE_INDEX, matrix.used[0].key) if k in means)
    order = np.argsort(means[key].to_numpy() * (1 if key == FREEZE_INDEX else -1), kind="stable")
    return np.argsort(order)[labels]
