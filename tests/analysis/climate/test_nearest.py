import numpy as np
import pytest

from scenarist.analysis.climate.nearest import nearest


@pytest.mark.parametrize(("points", "among"), [(300, 200), (5, 2), (3300, 3100)])
def test_few_and_many_points_alike_get_their_nearest_in_order(points, among):
    random = np.random.default_rng(0)
    here, there = random.normal(size=(points, 3)), random.normal(size=(among, 3))
    expected = np.linalg.norm(here[-100:, None] - there, axis=2).argsort(axis=1)[:, :4]
    assert np.array_equal(nearest(here, there, 4)[-100:], expected)
