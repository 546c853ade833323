import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.scenarios.representative import stratum_of
from scenarist.presentation.messages import worded
from tests.analysis.scenarios.made import Run, corridor, excluded, posted, readings, study_of

STATIONS = posted(A=0, B=1, C=2, D=3, E=4)


def probes(segments="PQR"):
    table = readings(segments).rename(columns={"station": "segment"})
    return table[["segment", "time"]].assign(travel_time_s=60.0)


def mile_segments(names="PQR"):
    return pd.DataFrame({"segment": list(names), "order": range(len(names)), "length_mi": 1.0})


@pytest.mark.parametrize("names", ["AB", "ABC", "ABCDE"])
def test_one_bad_station_is_set_aside_and_costs_no_days_and_no_length(names):
    table = readings(names)
    table = table[(table["station"] != "A") | (table["time"] < "2024-03-08")]
    study = study_of(corridor(detectors=table, stations=STATIONS))
    assert len(study.dates) == 10
    assert study.unused_locations == {"A": pytest.approx(0.6, abs=0.005)}
    assert np.allclose(study.travel_time, len(names))
    assert not study.filled_share.any()


def test_a_gap_is_filled_like_its_neighbours_and_marked():
    table = readings("ABCDE")
    table.loc[table["time"].dt.day.isin([5, 6]), "speed_mph"] = 30
    table = table[(table["station"] != "C") | (table["time"].dt.day != 5)]
    study = study_of(corridor(detectors=table, stations=STATIONS))
    assert study.readings.speed[1, 2] == pytest.approx(30, rel=0.15)
    assert (study.readings.volume[1, 2] == 100).all()
    assert list(study.filled_share[:3]) == [0, 0.2, 0]


def test_a_blackout_is_not_estimated_from_its_ragged_edges_nor_clustered():
    table = readings()
    table.loc[
        table["time"].isin(pd.to_datetime(["2024-03-04 07:45", "2024-03-04 09:00"])), "volume"
    ] = 5
    table = table[~table["time"].between("2024-03-04 08:00", "2024-03-04 08:45")]
    run = Run(
        corridor(detectors=table), {"scope.period": "06:00-10:00", "attributes.unit": "interval"}
    )
    assert (run.corridor.readings.volume[0, :, 8:12] == 100).all()
    assert len(run.observations.dataset.table) == 10 * 16 - 4


def test_a_mostly_filled_day_is_left_out_and_a_partly_filled_one_is_never_chosen():
    table = readings(noise=0.1)
    day = table["time"].dt.day
    table.loc[day.isin([4, 5]), ["volume", "speed_mph"]] = 100, 60  # the most typical days
    table["filled"] = (day == 4) | (table["time"] == "2024-03-05 08:00")
    study = study_of(corridor(detectors=table))
    assert excluded(study).iloc[0] == "No detector readings in the period"
    assert study.dates[0].day == 5
    assert 0 not in stratum_of(study, np.arange(9)).ranked


def test_where_no_day_is_complete_the_selection_says_so():
    table = readings("ABCDE", noise=0.1)
    table = table[(table["station"] != "A") | (table["time"].dt.strftime("%H:%M") != "08:00")]
    selection = Run(corridor(detectors=table), {"scope.period": "07:00-09:00"}).selection
    assert all(
        "2.5% of the readings are estimates" in worded(s.notes[0]) for s in selection.scenarios
    )


def test_an_empty_road_without_a_speed_is_observed():
    table = readings()
    table.loc[table["time"] == "2024-03-04 07:00", ["volume", "speed_mph"]] = 0, np.nan
    study = study_of(corridor(detectors=table))
    assert not study.filled_share.any()
    assert np.allclose(study.travel_time, 1)


def test_a_station_without_speeds_gives_its_road_to_a_neighbour():
    table = readings("ABC")
    table.loc[table["station"] == "B", "speed_mph"] = np.nan
    study = study_of(corridor(detectors=table, stations=STATIONS))
    assert (len(study.places("volume")), len(study.places("speed"))) == (3, 2)
    assert np.allclose(study.travel_time, 3)


@pytest.mark.parametrize("inventory", [{"segments": mile_segments()}, {}])
@pytest.mark.parametrize("missing", [0.2, 0.9])
def test_a_missing_probe_reading_never_shortens_the_corridor(inventory, missing):
    table = probes()
    lost = (table["segment"] == "Q") & (np.random.default_rng(0).random(len(table)) < missing)
    study = study_of(corridor(travel_times=table[~lost], **inventory))
    assert study.travel_time_basis == "probe"
    assert len(study.dates) == 10
    assert np.allclose(study.travel_time, 3)


def test_nor_does_a_segment_with_no_readings_at_all():
    study = study_of(corridor(travel_times=probes("PR"), segments=mile_segments("PQRS")))
    assert np.allclose(study.travel_time, 4)
    assert np.allclose(study.values("speed"), 60)
    assert study.length_mi == 4


def test_with_both_sources_travel_time_is_the_probes():
    data = corridor(
        detectors=readings("AB"), stations=STATIONS, travel_times=probes(), segments=mile_segments()
    )
    study = study_of(data)
    assert np.allclose(study.travel_time, 3)
    assert list(study.places("volume")) == [0, 1]
    assert np.allclose(study_of(data, ignore=["probes"]).travel_time, 2)


def scaled_counts(shares, stations="ABCDE", mph=60):
    """From 07:00 on one day, an interval for each share."""
    table = readings("ABCDE", noise=0.02)
    table["volume"] *= 10
    slot = (table["time"] - pd.Timestamp("2024-03-06 07:00")) // pd.Timedelta(minutes=15)
    share = slot.map(dict(enumerate(shares))).where(table["station"].isin(list(stations)))
    table["volume"] *= share.fillna(1)
    table.loc[share < 1, "speed_mph"] = mph
    return corridor(detectors=table, stations=STATIONS)


FLICKERING = [1, 0.3, 1, 1, 0.5, 1, 1, 1]


def test_counts_that_drop_out_at_every_station_are_estimated():
    study = study_of(scaled_counts(FLICKERING))
    assert study.readings.filled.any(axis=1)[2].tolist() == [share < 1 for share in FLICKERING]
    assert study.readings.filled.sum() == 10
    assert np.allclose(study.readings.volume, 1000, rtol=0.1)
    assert study_of(scaled_counts(FLICKERING), keep_discordant=True).readings.volume.min() < 350


def test_a_day_with_many_dropouts_is_left_out():
    reasons = excluded(study_of(scaled_counts([1, 0.3, 0.2, 1, 0.5, 0.4, 1, 0.6])))
    assert "missing" in reasons["2024-03-06"]


@pytest.mark.parametrize(
    ("shares", "stations", "mph"),
    [
        pytest.param([1, 0.6, 0.1, 0.1, 0.1, 0.6, 1.1, 1], "ABCDE", 60, id="closure upstream"),
        pytest.param([1, 0.9, 0.75, 0.6, 0.5, 0.4, 0.4, 0.4], "ABCDE", 40, id="snow"),
        pytest.param(FLICKERING, "ABCDE", 12, id="stop and go"),
        pytest.param(FLICKERING, "CDE", 60, id="blockages within"),
    ],
)
def test_a_real_fall_in_the_counts_stands(shares, stations, mph):
    assert not study_of(scaled_counts(shares, stations, mph)).readings.filled.any()
