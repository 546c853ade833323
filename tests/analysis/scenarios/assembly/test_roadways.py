"""Several roadways on one set of dates; extents, routes, ramps, trucks and the weather's words."""

import numpy as np
import pandas as pd
import pytest

from scenarist.presentation.messages import sentences
from tests.analysis.scenarios.made import (
    Run,
    corridor,
    excluded,
    hourly_rain,
    posted,
    readings,
    study_of,
)

STATIONS = posted(A=1, B=2, C=1, D=2, E=5, F=6).assign(
    direction=list("NNSSEE"), road=["I-95"] * 4 + ["I-595"] * 2
)


def network(table=None, **tables):
    table = readings("ABCDEF", days=28) if table is None else table
    return corridor(detectors=table, stations=STATIONS, **tables)


def run(data, **scope):
    return Run(data, {"scope": {"period": "07:00-09:00", **scope}})


def held(study):
    return {c.scope.roadway: "".join(c.locations["location"]) for c in study.corridors}


def said(study):
    return " ".join(sentences(study.corridor.notes))


@pytest.mark.parametrize(
    ("scope", "roadways"),
    [
        ({"direction": "both"}, {"I-95 N": "AB", "I-95 S": "DC"}),
        ({"direction": "Both", "road": "595"}, {"I-595 E": "EF"}),
        ({"roadways": ["Interstate 95 southbound", "I-595"]}, {"I-95 S": "DC", "I-595 E": "EF"}),
        ({"roadways": ["all"]}, {"I-95 N": "AB", "I-95 S": "DC", "I-595 E": "EF"}),
        ({"stations": ["A", "C"]}, {"I-95 N": "A", "I-95 S": "C"}),
        ({"stations": ["A"], "direction": "both"}, {"I-95 N": "A", "I-95 S": "DC"}),
        ({"stations": ["E"]}, {"I-595 E": "E"}),
    ],
)
def test_the_roadways_that_are_asked_for_are_studied(scope, roadways):
    assert held(run(network(), **scope)) == roadways


def test_stations_of_the_other_direction_are_no_dead_end():
    study = run(network(), stations=["A"], direction="S")
    assert held(study) == {"I-95 S": "DC"} and "on another roadway" in said(study)


def test_each_direction_has_its_own_incidents_and_both_lose_a_day_that_one_lacks():
    table = readings("ABCDEF", days=28)
    table = table[~(table["station"].isin(["C", "D"]) & (table["time"].dt.day == 6))]
    log = {"start": ["2024-03-07 07:00"], "end": ["2024-03-07 08:00"], "direction": "S"}
    north, south = run(network(table, incidents=log), roadways=["I-95"]).corridors
    assert north.dates.equals(south.dates) and len(north.dates) == 19
    assert excluded(north)["2024-03-06"] == "No traffic readings (I-95 southbound)"
    assert excluded(north)["2024-03-09"] == "Weekend"
    assert north.readings.speed.shape == south.readings.speed.shape == (19, 2, 8)
    assert (
        north.conditions.incident_minutes.sum(),
        south.conditions.incident_minutes[2].sum(),
    ) == (0, 60)


@pytest.mark.parametrize(
    ("start", "roadways", "days", "words"),
    [
        ("2024-03-11", 2, 15, "cover different dates"),
        ("2024-08-05", 1, 20, "I-95 southbound is left out"),
    ],
)
def test_directions_that_cover_different_dates_say_so(start, roadways, days, words):
    table = pd.concat([readings("AB", days=28), readings("CD", days=21, start=start)])
    study = run(network(table), direction="both")
    assert (len(study.corridors), len(study.corridor.dates)) == (roadways, days)
    assert words in said(study)


def test_a_roadway_with_no_usable_day_leaves_the_rest_as_it_would_be_alone():
    table = readings("ABCD", days=28, noise=0.1)
    table = table[table["station"].isin(["A", "B"]) | (table["time"].dt.hour > 12)]
    study, alone = (run(network(table), direction=way) for way in ("both", "N"))
    assert list(held(study)) == ["I-95 N"] and "No detector readings".lower() in said(study)
    assert np.array_equal(study.corridor.travel_time, alone.corridor.travel_time)


def test_the_default_period_holds_the_queues_of_both_directions():
    table = readings("ABCD", days=28)
    for stations, hours in (("AB", [15, 16]), ("CD", [16, 17, 18])):
        slow = table["station"].isin(list(stations)) & table["time"].dt.hour.isin(hours)
        table.loc[slow, "speed_mph"] = 25
    study = run(network(table), direction="both", period=None)
    assert {each.scope.period for each in study.corridors} == {"14:30-19:30"}


def test_periods_that_share_their_dates_keep_those_that_all_can_use():
    table = readings("AB", days=28)
    table = table[~((table["time"].dt.day == 6) & (table["time"].dt.hour > 12))]
    study = run(network(table), period="16:00-18:00", same_dates_as=["07:00-09:00"])
    morning = run(network(table), same_dates_as=["16:00-18:00"])
    assert excluded(morning.corridor)["2024-03-06"].endswith("in the period (16:00-18:00)")
    assert [(c.scope.start, len(d.causes)) for c, d in study.clustered] == [(420, 19), (960, 19)]


def five_stations(**tables):
    speeds = dict(zip("ABCDE", (60, 60, 30, 60, 60), strict=True))
    table = readings("ABCDE")
    morning = table["time"].dt.hour.between(6, 9)
    table.loc[morning, "speed_mph"] = table["station"].map(speeds)
    return {"detectors": table, "stations": posted(A=10, B=11, C=12, D=14, E=15), **tables}


def test_an_extent_cuts_the_corridor_but_not_the_whole_days_contour():
    log = {"start": ["2024-03-05 07:00"], "end": ["2024-03-05 08:00"], "milepost_mi": 12.5}
    data = corridor(**five_stations(incidents=log))
    study = study_of(data, extents={"any": {"first": "D", "last": "B"}})
    assert list(study.locations["location"]) == list("BCD")
    assert list(study.locations["position_mi"]) == [0.5, 1.5, 3.5]
    assert list(study.incidents["position_mi"]) == [2]
    assert study.whole_day.values.shape == (5, 96) and study.whole_day.values[2, 30] == 30


def test_a_routes_travel_time_runs_from_one_station_to_the_other_and_is_a_key_measure():
    routes = {"To work": {"first": "B", "last": "D"}, "Nowhere": {"first": "B", "last": "Z"}}
    study = study_of(corridor(**five_stations()), routes=routes)
    (route,) = study.routes
    # Half a mile at 60, a mile and a half at 30 and a mile at 60.
    assert np.allclose(route.travel_time, 0.5 + 3 + 1)
    assert np.allclose(study.key_readings[-1], 4.5)
    assert "route Nowhere" in " ".join(sentences(study.notes))


def test_a_station_that_disagrees_all_day_is_set_aside_unless_it_is_wanted():
    tables = five_stations()
    tables["detectors"].loc[tables["detectors"]["station"] == "D", "volume"] = 25
    study = study_of(corridor(**tables))
    assert list(study.locations["location"]) == list("ABCE") and list(study.discordant) == ["D"]
    assert study.length_mi == study_of(corridor(**tables), keep_discordant=True).length_mi == 6


def test_ramps_are_placed_between_stations_and_trucks_are_carried():
    stations = posted(A=1, B=2, X=2, Y=2, Z=9).assign(
        mainline=[True, True, False, False, False], ramp=["", "", "on", "off", "on"]
    )
    table = readings("ABXYZ").assign(truck_pct=lambda t: np.where(t["station"] == "A", 8, np.nan))
    study = study_of(corridor(detectors=table, stations=stations))
    assert study.ramps.table[["location", "kind", "after"]].values.tolist() == [
        ["Y", "off", 0],
        ["X", "on", 1],
    ]
    assert study.ramps.volume.shape == (10, 2, 8) and (study.ramps.volume == 100).all()
    assert (study.truck_pct[:, 0] == 8).all() and np.isnan(study.truck_pct[:, 1]).all()


def test_the_weathers_words_give_snow_fog_and_the_rain_that_no_gauge_measured():
    weather = hourly_rain({"2024-03-04 07:00": 0.1}).set_index("start", drop=False)
    weather = weather.assign(said_rain=0.0, said_snow=0.0, said_fog=0.0, said_ice=0.0)
    weather.loc["2024-03-05", "precipitation_in"] = np.nan
    for day, word in ((5, "rain"), (6, "snow"), (7, "fog"), (8, "rain")):
        weather.loc[f"2024-03-0{day} 08:00", f"said_{word}"] = 1
    found = study_of(corridor(detectors=readings(), weather=weather.reset_index(drop=True)))
    wet = {
        name: getattr(found.conditions, name)[:5].any(axis=1) for name in ("rain", "snow", "fog")
    }
    assert {name: list(np.flatnonzero(days)) for name, days in wet.items()} == {
        "rain": [0, 1],
        "snow": [2],
        "fog": [3],
    }
    assert found.conditions.ice is None
