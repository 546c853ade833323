"""Kept and split clusters stay the same places while filters and files change."""

import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.errors import InputError
from scenarist.analysis.trajectories.settings import TrajectorySettings
from scenarist.components.step import View
from scenarist.components.trajectories import rounds
from scenarist.workspace.kinds.trajectories import KIND
from scenarist.workspace.local_run import LocalRun

# Name, destination, bend in the road, and the trips in the morning and in the evening.
FAMILIES = [
    ("town", (0, 0), 0, 70, 4),
    ("airport-north", (9000, 0), 2500, 20, 3),
    ("airport-south", (9000, 0), -2500, 14, 2),
    ("mall", (0, 9000), 0, 0, 25),
]


def fixes(seed=0, without=""):
    random, rows = np.random.default_rng(seed), []
    for name, end, bend, *counts in FAMILIES:
        for hour, count in zip((7, 18), counts, strict=True):
            for n in range(count * (not name.startswith(without or "-"))):
                path = np.array([[4000, -100], [6500, bend], end]) + random.normal(0, 25, (3, 2))
                times = pd.date_range(f"2025-03-05 {hour}:00", periods=3, freq="4min")
                rows += [(f"{name} {hour} {n}", t, *xy) for t, xy in zip(times, path, strict=True)]
    return pd.DataFrame(rows, columns=["trip", "time", "x", "y"])


@pytest.fixture
def study(tmp_path_factory):
    def start(settings, table=None):
        folder = tmp_path_factory.mktemp("trips")
        (fixes() if table is None else table).to_csv(folder / "fixes.csv", index=False)
        return LocalRun(KIND, settings, {"files": [folder / "fixes.csv"]}, folder).study

    return start


def names(study, cluster):
    members = study.clusters.members
    return set(
        study.overview.table["trajectory"].iloc[members["trip"][members["cluster"] == cluster]]
    )


def kept(study, cluster):
    picks = rounds._picks(View(study))
    view = View(study, {picks: [study.clusters.table["key"][cluster]]})
    return rounds.ACTIONS["keep"].apply(view, f"view.{picks}")


def test_a_filter_thins_a_kept_cluster_and_never_moves_it(study):
    first = study(TrajectorySettings())
    airport = names(first, 1)
    assert len(airport) > 35 and all(name.startswith("airport") for name in airport)
    evening = study(kept(first, 1).changed({"filters.hours": "17:00-20:00"}))
    assert names(evening, 0) == {name for name in airport if " 18 " in name}
    assert all(name.startswith("mall") for name in names(evening, 1))


def test_trips_that_a_wider_filter_lets_in_join_the_kept_cluster(study):
    morning = study(TrajectorySettings().changed({"filters.hours": "06:00-09:00"}))
    wider = names(study(kept(morning, 1).changed({"filters.hours": None})), 0)
    assert names(morning, 1) < wider
    assert all(name.startswith("airport") for name in wider)


def test_with_other_files_a_kept_cluster_is_found_by_its_place_or_reported(study):
    settings = kept(study(TrajectorySettings()), 1)
    assert all(n.startswith("airport") for n in names(study(settings, fixes(1, "town")), 0))
    done = study(settings, fixes(1, "airport")).clusters.detail.rounds[0]
    assert (done.lost, len(done.clusters)) == (1, 0)


def test_a_rank_in_a_settings_file_is_tied_to_that_files_filters(study):
    settings = TrajectorySettings.parse(
        {"rounds": [{"eps": 200, "min_neighbours": 5, "keep": [2]}]}
    )
    evening = study(settings.changed({"filters.hours": "17:00-20:00"}))
    assert all(name.startswith("airport") for name in names(evening, 0))


def test_going_back_frees_what_was_free_and_acts_once(study):
    first = study(TrajectorySettings())
    second = study(kept(first, 0))
    third = study(kept(second, 1))
    back = rounds.ACTIONS["reopen"].apply(View(third), "2")
    assert back == second.settings == rounds.ACTIONS["reopen"].apply(View(study(back)), "2")
    assert rounds.ACTIONS["reopen"].apply(View(second), "1").optics == first.settings.optics
    with pytest.raises(InputError, match="just changed"):
        rounds.ACTIONS["keep"].apply(View(second), f"view.{rounds._picks(View(first))}")


def test_a_split_finds_the_routes_keeps_its_parent_and_follows_it(study):
    whole = study(TrajectorySettings())
    split = {"course": whole.clusters.detail.clusters[1].course, "within": ["destination"]}
    settings = whole.settings.changed({"splits": {"any": split}})
    parted = study(settings)
    assert parted.clusters.table["label"].tolist() == ["1", "2", "3", "2a", "2b"]
    assert (parted.clusters.labels == whole.clusters.labels).all()
    assert [{n.split()[0] for n in names(parted, c)} for c in (3, 4)] == [
        {"airport-north"},
        {"airport-south"},
    ]
    assert study(settings, fixes(1, "town")).clusters.table["label"].tolist() == [
        "1",
        "2",
        "1a",
        "1b",
    ]
    assert study(settings, fixes(1, "airport")).clusters.detail.splits == {"any": None}


def test_a_clusters_key_goes_with_its_trips_and_not_with_its_number(study):
    first = study(TrajectorySettings())
    keys = first.clusters.table["key"]
    assert study(kept(first, 1)).clusters.table["key"][0] == keys[1]
    by_route = study(first.settings.changed({"optics.distance": "route"}))
    assert keys[1] not in set(by_route.clusters.table["key"])
