import numpy as np
import pytest
from pyproj import Geod

from scenarist.analysis.errors import InputError
from scenarist.analysis.trajectories.cleaning import build_trips
from scenarist.analysis.trajectories.settings import TrajectorySettings
from tests.analysis.trajectories.made import fixes_of

WEDNESDAY = 1_741_132_800  # 2025-03-05 00:00


def road(fixes=40, west=-8.6):
    return np.linspace([west, 41.1], [west + 0.002 * (fixes - 1), 41.1], fixes)


def cleaned(paths, times=None, **settings):
    times = times or [15 * np.arange(len(path)) for path in paths]
    fixes = fixes_of(paths, [WEDNESDAY + t for t in times], geographic=True)
    asked = TrajectorySettings.parse(settings)
    return build_trips(fixes, asked.cleaning, asked.filters)


@pytest.mark.parametrize("wrong", [[0], [39], [20], [20, 21, 22], [0, 1, 30]])
def test_jumps_go_and_their_neighbours_stay(wrong):
    path = road()
    path[wrong] += [0, 0.5]
    trips = cleaned([path, road(200)])
    assert trips.path(0) == pytest.approx(np.delete(road(), wrong, axis=0))
    assert trips.cleaning.jumps == len(wrong)


def test_a_long_gap_splits_a_track_and_a_repeated_time_is_dropped():
    seconds = np.r_[0, 15 * np.arange(19), 4000 + 15 * np.arange(20)]
    trips = cleaned([road()], [seconds])
    assert trips.table[["trajectory", "fixes"]].to_numpy().tolist() == [["0#1", 19], ["0#2", 20]]
    assert len(cleaned([road()], [seconds], cleaning={"gap_minutes": 120})) == 1


def test_a_stop_splits_a_track_only_when_asked():
    path = np.vstack([road(20), np.tile(road(20)[-1], (60, 1)), road(20)[::-1]])
    assert len(cleaned([path])) == 1
    trips = cleaned([path], cleaning={"stop_minutes": 5})
    assert trips.table["fixes"].tolist() == [20, 20]
    assert trips.left_out.empty


def test_lengths_and_the_plane_are_in_metres():
    trips = cleaned([road()])
    metres = Geod(ellps="WGS84").line_length(*road().T)
    assert trips.table["length"][0] == pytest.approx(metres, rel=0.005)
    assert np.hypot(*(trips.xy[-1] - trips.xy[0])) == pytest.approx(metres, rel=0.005)
    assert trips.unproject(trips.xy) == pytest.approx(road())


@pytest.mark.parametrize(
    ("filters", "kept"),
    [
        ({"hours": "22:00-02:00"}, "02"),
        ({"hours": "7-9"}, "1"),
        ({"end": "2025-03-05"}, "01"),
        ({"start": "2025-03-05 07:00", "end": "2025-03-05 07:00"}, "1"),
        ({"days": "weekend"}, "2"),
        ({"area": "-8.55,41,-8,42"}, "01"),
        ({"area": "-8.55,41,-8,42", "area_rule": "starts"}, "1"),
        ({"area": "179,41,-179,42", "area_rule": "inside"}, "2"),
        ({"min_length": 5000}, "0"),
    ],
)
def test_filters(filters, kept):
    paths = [road(), road(10, -8.5), road(10, -180.01)]
    starts = (3600, 7 * 3600, 3 * 86_400 + 23 * 3600)
    times = [start + 15 * np.arange(len(path)) for start, path in zip(starts, paths, strict=True)]
    trips = cleaned(paths, times, filters=filters)
    assert "".join(trips.table["trajectory"]) == kept
    assert len(trips.left_out) == 3 - len(kept)


def test_filtering_everything_out_says_why():
    with pytest.raises(InputError, match="No trip is left: 1 outside the hours"):
        cleaned([road()], filters={"hours": "12-13"})


@pytest.mark.parametrize("hours", ["22:00-02:00", "22-2", "10pm to 2am", ("22:00", "2:00")])
def test_hours_may_be_spelt_as_in_any_study_and_cross_midnight(hours):
    times = [3600 * hour - WEDNESDAY % 86_400 + 15 * np.arange(40) for hour in (1, 2, 21, 22)]
    trips = cleaned([road()] * 4, times, filters={"hours": hours, "days": "mon-fri"})
    assert trips.table["trajectory"].tolist() == ["0", "3"]
    assert trips.left_out["excluded"].tolist() == ["hours", "hours"]
