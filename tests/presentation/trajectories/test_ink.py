import numpy as np

from scenarist.presentation.trajectories.ink import without_overdraw

GAP = [[np.nan, np.nan]]


def test_a_road_is_painted_once_and_a_branch_is_not_lost():
    road, branch = [[0, 0], [10, 0], [20, 0]], [[0, 0], [10, 0], [10, 9]]
    drawn = without_overdraw(np.array((road + GAP) * 50 + branch + GAP), 1)
    np.testing.assert_array_equal(drawn, road + GAP + branch[1:] + GAP)


def test_no_line_stays_no_line():
    assert without_overdraw(np.empty((0, 2)), 1).shape == (0, 2)
