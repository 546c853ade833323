"""The four customary regions: wet or dry, freeze or no freeze."""

import numpy as np
import pandas as pd

from scenarist.analysis.climate.parameters import FREEZE_INDEX, PRECIPITATION

WET_MM, FREEZE_DEGREE_DAYS = 508, 83.3
REGIONS = ("Wet freeze", "Wet no-freeze", "Dry freeze", "Dry no-freeze")
UNKNOWN = "Unknown"


def customary_regions(means: pd.DataFrame) -> pd.Series:
    """Unknown where a station has no precipitation or no freezing index."""
    known = means.reindex(columns=[PRECIPITATION, FREEZE_INDEX])
    dry, mild = known[PRECIPITATION] <= WET_MM, known[FREEZE_INDEX] <= FREEZE_DEGREE_DAYS
    names = pd.Series(np.array(REGIONS)[2 * dry + mild], means.index)
    return names.where(known.notna().all(axis=1), UNKNOWN)
