import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from scenarist.analysis.time_of_day.sharing import DAYS_ALIKE, suggest_groups


@pytest.mark.parametrize("seed", range(20))
def test_days_are_grouped_as_scipys_complete_linkage_groups_them(seed):
    pairs = np.random.default_rng(seed).uniform(0, 2 * DAYS_ALIKE, 21)
    labels = fcluster(linkage(pairs, "complete"), DAYS_ALIKE, "distance")
    expected = sorted(tuple(np.flatnonzero(labels == label)) for label in set(labels))
    assert list(suggest_groups(range(7), squareform(pairs))) == expected
