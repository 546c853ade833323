from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.scope_settings import ScopeSettings
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.times import parse_range
from scenarist.presentation.messages import sentences
from tests.analysis.scenarios.made import Run, corridor, excluded, posted, readings, study_of


def reason(study, date):
    return excluded(study)[date]


def two_way():
    table = readings("ABCD")
    evening = table["time"].dt.hour.between(16, 18)
    table.loc[table["station"].isin(["C", "D"]) & evening, "speed_mph"] = 30
    stations = posted(A=1, B=2, C=1, D=2).assign(direction=list("NNSS"))
    return corridor(detectors=table, stations=stations)


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("07:00-09:30", (420, 570)),
        ("7:00 – 9:30", (420, 570)),
        ("0700-0930", (420, 570)),
        ("4pm to 6:30 PM", (960, 1110)),
        ("22:00-02:00", (1320, 1560)),
        ("20:00-00:00", (1200, 1440)),
        ("00:00-24:00", (0, 1440)),
    ],
)
def test_periods_as_people_type_them(text, minutes):
    assert parse_range(ScopeSettings(period=text).period) == minutes


@pytest.mark.parametrize("text", ["morning", "07:00", "07:00-25:00", "8:00-8:00", "4-6pm"])
def test_an_unreadable_period_is_refused(text):
    with pytest.raises(InputError, match="period"):
        ScenarioSettings().changed({"scope.period": text})


@pytest.mark.parametrize(
    ("typed", "days"),
    [(["Tuesday", "thurs"], "tue thu"), (["mon-wed"], "mon tue wed"), (["Sun-Mon"], "mon sun")],
)
def test_weekdays_by_name_or_as_a_run(typed, days):
    assert ScopeSettings(weekdays=typed).weekdays == tuple(days.split())
    with pytest.raises(InputError, match="not a day of the week"):
        ScopeSettings.parse({"weekdays": ["monsoon"]})


@pytest.mark.parametrize("typed", ["N", "nb", "North", "northbound", "N/B"])
def test_a_direction_by_any_name(typed):
    assert list(study_of(two_way(), direction=typed).locations["location"]) == ["A", "B"]


def test_with_no_flags_the_slower_direction_and_its_peak_are_chosen_and_said():
    study = Run(two_way()).corridor
    assert (study.scope.direction, study.scope.period) == ("S", "15:30-19:30")
    assert list(study.locations["location"]) == ["D", "C"]
    assert "The study is of the southbound" in sentences(study.notes)[0]
    pinned = Run(two_way(), {"scope.period_rule": "three-hours"}).corridor
    assert pinned.scope.period == "16:00-19:00"


def test_a_drag_on_the_contour_gives_the_period():
    dragged = ScenarioSettings().changed({"scope.start": "06:15", "scope.end": "24:00"})
    assert dragged.scope.period == "06:15-24:00"


@pytest.mark.parametrize(
    ("scope", "words"),
    [
        ({"direction": "E"}, "Use N or S"),
        ({"roadways": ["N", "I-5 W"]}, "Use N or S"),
        ({"stations": ["Z"]}, "no readings for Z"),
        ({"holidays": "Narnia"}, "no holiday calendar"),
        ({"first_day": "2030-01-01", "last_day": "2030-02-01"}, "0 can be used"),
    ],
)
def test_a_scope_that_does_not_fit_the_data_says_why(scope, words):
    with pytest.raises(InputError, match=words):
        study_of(two_way(), **scope)


def test_other_roads_and_ramps_stay_out():
    stations = posted(A=1, B=2, C=3, D=1.5).assign(
        road=["I-95", "I-95", "I-595", "I-95"], mainline=[True, True, True, False]
    )
    study = study_of(corridor(detectors=readings("ABCD"), stations=stations))
    assert list(study.locations["location"]) == ["A", "B"]


def test_every_date_is_used_or_has_its_reason():
    table = readings(start="2024-07-01")
    data = corridor(detectors=table[table["time"].dt.day != 9])
    study = study_of(data, leave_out=["2024-07-02"], last_day="2024-07-11", usual_holidays="US")
    assert len(study.exclusions.dates) == 14
    assert list(study.dates.day) == [1, 3, 5, 8, 10, 11]
    assert [reason(study, f"2024-07-{day}") for day in ("02", "04", "06", "09", "12")] == [
        "Left out by the analyst",
        "Holiday: Independence Day",
        "Weekend",
        "No traffic readings",
        "Outside the chosen dates",
    ]
    assert any("United States, assumed" in note for note in sentences(study.notes))
    assert pd.Timestamp("2024-07-04") in study_of(data, holidays="None").dates


def test_the_holiday_calendar_follows_the_traffic_or_the_time_zone():
    table = readings("A", days=70, start="2024-03-25", minutes=60)
    days = table["time"].dt.normalize()
    bank_holidays = pd.to_datetime(["2024-03-29", "2024-04-01", "2024-05-06", "2024-05-27"])
    table.loc[(days.dt.day_of_week >= 5) | days.isin(bank_holidays), "volume"] = 40
    data = corridor(60, detectors=table)
    assert study_of(data).scope.holidays == "GB-ENG"
    assert study_of(replace(data, timezone="Asia/Taipei", country="TW")).scope.holidays == "TW"


def test_a_zone_that_only_fits_the_files_offsets_names_no_country():
    data = replace(with_quiet_days(), timezone="America/New_York")  # as for Toronto
    study = study_of(data)
    assert study.scope.holidays == "none" and "2024-07-04" in study.dates
    assert study_of(data, usual_holidays="CA").scope.holidays == "US"  # as it was saved


def with_quiet_days(*quiet, days=56):
    table = readings("A", days=days, start="2024-05-20", minutes=60)
    dates = table["time"].dt.normalize()
    table.loc[(dates.dt.day_of_week >= 5) | dates.isin(pd.to_datetime(quiet)), "volume"] = 40
    return corridor(60, detectors=table)


@pytest.mark.parametrize(
    ("quiet", "left_out"), [(["2024-07-04"], 0), (["2024-05-27", "2024-07-04"], 2)]
)
def test_a_calendar_without_evidence_is_asked_about_and_not_assumed(quiet, left_out):
    study = study_of(with_quiet_days(*quiet))
    (asking,) = (note for note in study.notes if note.code == "scope.holidays_unknown")
    assert (study.scope.holidays, asking.severity) == ("none", "caution")
    assert asking.values["guess"] == "US" and list(asking.values["off"]) == quiet[:left_out]
    assert len(study.dates) == 40 - left_out and len(asking.values["days"]) == 3 - left_out
    assert pd.to_datetime(list(asking.values["days"])).isin(study.dates).all()


def test_days_off_that_most_countries_share_name_none():
    table = readings("A", days=21, start="2023-12-18", minutes=60)
    dates = table["time"].dt.normalize()
    off = pd.to_datetime(["2023-12-25", "2024-01-01"])
    table.loc[(dates.dt.day_of_week >= 5) | dates.isin(off), "volume"] = 40
    study = study_of(corridor(60, detectors=table))
    assert study.scope.holidays == "none" and not off.isin(study.dates).any()


def test_nothing_is_asked_where_the_traffic_tells_or_no_day_would_change():
    told = study_of(with_quiet_days("2024-05-27", "2024-06-19", "2024-07-04"))
    assert told.scope.holidays == "US"
    assert not any("olidays" in text for text in sentences(study_of(two_way()).notes))


@pytest.mark.parametrize("seed", range(8))
def test_weekends_like_any_other_day_point_to_no_country(seed):
    table = readings("A", days=150, start="2024-01-01", minutes=60, noise=0.05, seed=seed)
    study = study_of(corridor(60, detectors=table))
    assert study.scope.holidays == "none" and len(study.dates) == 108


def test_one_quiet_day_is_not_taken_for_a_far_countrys_holiday():
    study = study_of(with_quiet_days("2024-07-15", days=63))  # Marine Day in Japan
    assert study.scope.holidays == "none" and "2024-07-15" in study.dates


def test_a_holiday_shows_where_there_are_no_weekends():
    data = with_quiet_days("2024-05-27", "2024-06-19", "2024-07-04")
    weekdays = data.detectors[data.detectors["time"].dt.day_of_week < 5]
    assert study_of(replace(data, detectors=weekdays)).scope.holidays == "US"


def test_a_period_across_midnight_belongs_to_the_day_it_starts_on():
    table = readings("A").assign(volume=lambda t: t["time"].dt.day)
    study = study_of(corridor(detectors=table), period="22:00-02:00")
    assert list(study.values("volume")[0, 0]) == [4] * 8 + [5] * 8


def test_hourly_data_stays_hourly():
    study = study_of(corridor(60, detectors=readings(minutes=60)), period="07:00-09:30")
    assert (study.scope.minutes, study.scope.period) == (60, "07:00-10:00")
    assert (study.flow == 100).all()


def test_data_downloaded_for_a_period_is_studied_over_all_of_it():
    table = readings().set_index("time").between_time("07:00", "09:15").reset_index()
    assert Run(corridor(detectors=table)).corridor.scope.period == "07:00-09:30"


def test_lengths_and_order_come_from_positions():
    stations = posted(A=13, B=10, C=11).assign(direction="N")
    table = readings().assign(speed_mph=lambda t: t["station"].map({"A": 60, "B": 30, "C": 45}))
    study = study_of(corridor(detectors=table, stations=stations))
    assert list(study.locations["location"]) == ["B", "C", "A"]
    assert list(study.locations["length_mi"]) == [1, 1.5, 2]
    assert np.allclose(study.travel_time, 2 + 2 + 2)


def test_coordinates_serve_where_there_are_no_mileposts():
    stations = pd.DataFrame(
        {"station": list("ABC"), "latitude": [26.0, 26.2, 26.1], "longitude": -80, "direction": "S"}
    )
    study = study_of(corridor(detectors=readings(), stations=stations))
    assert list(study.locations["location"]) == ["B", "C", "A"]
    assert study.length_mi == pytest.approx(3 * 6.9, rel=0.01)


def test_the_traffic_shows_which_way_the_mileposts_run():
    table = readings("A", days=35, noise=0.1)
    later = table.assign(station="B", volume=table["volume"].rolling(2, min_periods=1).mean())
    data = corridor(detectors=pd.concat([table, later]), stations=posted(A=9, B=2))
    assert list(study_of(data).locations["location"]) == ["A", "B"]
    assert list(study_of(data, mileposts="increase").locations["location"]) == ["B", "A"]


def test_without_positions_travel_time_is_per_mile_and_without_speeds_there_is_none():
    study = study_of(corridor(detectors=readings()))
    assert study.travel_time_basis == "per mile"
    assert np.allclose(study.travel_time, 1)
    counts = study_of(corridor(detectors=readings().drop(columns="speed_mph")))
    assert counts.travel_time is None
    assert counts.key_measures == ("volume",)


def test_a_scope_gives_the_same_readings_whichever_scopes_came_before_it():
    table = readings("ABCD", noise=0.1).sample(frac=0.95, random_state=0).sort_index()
    data = corridor(detectors=table, stations=posted(A=1, B=2, C=3, D=4))
    study = Run(data)
    for scope in (
        {},
        {"stations": ["B", "C"]},
        {"stations": ["A", "C"]},
        {"period": "22:00-02:00"},
    ):
        asked = {"scope": {"period": "07:00-09:00", **scope}}
        later, alone = study.variant(ScenarioSettings.parse(asked)), Run(data, asked)
        assert np.array_equal(later.corridor.readings.speed, alone.corridor.readings.speed)
    assert later.grids is study.grids
