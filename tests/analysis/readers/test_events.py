import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.readers import findings
from scenarist.analysis.readers.dates import DAY, as_seconds
from scenarist.analysis.readers.merging.events import covered_spans
from scenarist.analysis.readers.sources import event_words, roads


def minutes(data):
    return ((data.incidents["end"] - data.incidents["start"]).dt.total_seconds() / 60).tolist()


def seconds(*dates):
    return tuple(as_seconds(dates))


def test_an_event_with_no_end_or_an_earlier_one_counts_at_its_start(desk):
    text = (
        "start,end\n"
        "2024-01-05 07:00,\n"
        "2024-01-06 07:00,2024-01-06 06:00\n"
        "2024-01-07 23:50,2024-01-08 00:20\n"
    )
    data = desk.read({"log.csv": text})
    assert minutes(data) == [0, 0, 30]
    assert desk.counts(data) == {findings.NO_END: 1, findings.ENDS_FIRST: 1}


@pytest.mark.parametrize(
    "text",
    [
        "Date,Start Time,End Time\n2024-01-07,23:50,00:20\n",
        "Start Date,Start Time,End Date,End Time\n1/17/2024,11:50 PM,1/18/2024,12:20 AM\n",
        "start,duration\n2024-01-07 23:50,30\n",
        "start,Duration (h)\n2024-01-07 23:50,0.5\n",
        "start,duration\n2024-01-07 23:50,0:30:00\n",
        "start,end\n2024-11-03 01:50-05:00,2024-11-03 01:20-06:00\n",
    ],
)
def test_ways_of_giving_the_end(desk, text):
    assert minutes(desk.read({"log.csv": text})) == [30]


def test_ritis_events(desk):
    text = (
        "Standardized Type,Start time,Closed time,Location,Direction,Max Lanes Closed,"
        "Duration (Incident clearance time),Latitude,Longitude\n"
        "Injuries involved,2024-05-01 07:00:00-04:00,2024-05-01 08:00:00-04:00,I-695 AT I-95,"
        "North,2,59 minutes,39.2,-76.6\n"
        "Road maintenance operations,2024-05-02 07:00:00-04:00,,I-95 S,both,,1 day 2 hours,0,0\n"
    )
    data = desk.read({"events.csv": text})
    assert minutes(data) == [60, 1560]
    assert data.incidents[
        ["category", "road", "direction", "severity_level"]
    ].to_numpy().tolist() == [
        ["incident", "I-695", "N", 2],
        ["work_zone", "I-95", "", 1],
    ]
    assert np.isnan(data.incidents["latitude"][1])


def test_overlapping_logs_count_once_and_roads_are_spelled_as_the_traffic_has_them(desk):
    log = pd.DataFrame(
        {"start": pd.date_range("2024-01-01 07:00", periods=9), "duration_min": 20, "road": "57"}
    )
    traffic = "time,station,road,volume\n2024-01-01 00:00,A,SR57-S,5\n"
    data = desk.read({"a.csv": log[:6], "b.csv": log[3:], "c.csv": traffic})
    assert data.incidents["road"].tolist() == ["SR-57"] * 9


def test_a_files_name_or_the_analyst_says_that_it_lists_work_zones(desk):
    text = "start,end\n2024-01-05 07:00,2024-01-05 09:00\n"
    assert desk.read({"Work_Zones.csv": text}).log_spans["source"].tolist() == ["work_zone"]
    said = {"a.csv": {"content": "special_event", "answers": {"covers": "2024-01-01..2024-12-31"}}}
    spans = desk.read({"a.csv": text}, files=said).log_spans
    assert spans.astype(str).to_numpy().tolist() == [["special_event", "2024-01-01", "2025-01-01"]]


def test_what_a_log_covers():
    year = seconds("2024-01-01", "2025-01-01")

    def every(days, first, last):
        return np.arange(*seconds(first, last), days * DAY) + 3600

    assert covered_spans(every(20, "2024-02-10", "2024-11-20"), year) == [year]
    assert covered_spans(every(0.3, "2024-01-01", "2024-03-01"), year) == [
        seconds("2024-01-01", "2024-03-01")
    ]
    assert covered_spans(every(0.1, "2024-01-10", "2024-01-20"), year) == [
        seconds("2024-01-10", "2024-01-20")
    ]
    assert covered_spans(every(30, "2024-06-05", "2024-06-06"), year) == [year]
    stray_and_holed = np.r_[
        seconds("2019-05-01"),
        every(0.5, "2024-01-01", "2024-02-01"),
        every(0.5, "2024-04-01", "2024-05-01"),
    ]
    assert covered_spans(stray_and_holed, year) == [
        seconds("2024-01-01", "2024-02-01"),
        seconds("2024-04-01", "2024-05-01"),
    ]


@pytest.mark.parametrize(
    ("read", "cases"),
    [
        (
            roads.road_of,
            {
                "I5-N": "I-5",
                "Interstate 95": "I-95",
                "US 101 SB": "US-101",
                "CA-57": "SR-57",
                "405": "405",
                "M25": "M25",
                "I-35W": "I-35",
                "Main St": "MAIN ST",
                "5th Ave": "5TH AVE",
                "34 Street": "34 STREET",
            },
        ),
        (
            roads.direction_of,
            {
                "NB": "N",
                "eastbound": "E",
                "West": "W",
                "Both Directions": "",
                "clockwise": "Clockwise",
            },
        ),
        (
            roads.direction_in,
            {"SR57-S": "S", "Sunnyside NB": "N", "Elm St E": "", "I-95 north at exit 4": "N"},
        ),
        (
            event_words.level_in,
            {
                "Trfc Collision-No Inj": 1,
                "Collision-Unkn Inj": 1,
                "Hit and Run w/Injuries": 2,
                "Fatal crash": 3,
                "Non-fatal injury": 2,
                "Collision-Minor Inj": 2,
            },
        ),
        (
            event_words.level_of_code,
            {"A1": 3, "A3": 1, "PDO": 1, "Moderate": 2, "Major": 3, "Minor": 1},
        ),
        (
            event_words.lanes_in,
            {
                "2 right lanes closed": 2,
                "Left lane blocked": 1,
                "right shoulder closed": 0,
                "Two lanes blocked": 2,
                "1 of 3 lanes blocked": 1,
            },
        ),
    ],
)
def test_words(read, cases):
    assert {text: read(text) for text in cases} == cases


@pytest.mark.parametrize(
    ("text", "lanes"),
    [
        ("#4 lane blocked", 1),
        ("#3 and #4 lanes closed", 2),
        ("Lanes 1-3 blocked", 3),
        ("lane 2 is blocked", 1),
        ("Blocking the left and centre lanes", 2),
        ("left lane and right shoulder blocked", 1),
        ("right shoulder of 3 lanes blocked", 0),
        ("2 right lanes of 4 lanes closed", 2),
        ("Crash at Exit 7 right lane blocked", 1),
        ("all northbound lanes closed", np.inf),
        ("All lanes closed on the ramp", np.nan),
        ("Crash near Park Lane", np.nan),
        ("Park Lane closed", np.nan),
        ("Crash where the road has 4 lanes", np.nan),
        ("Exit 4 right lanes closed", np.nan),
    ],
)
def test_lanes_are_taken_only_from_plain_words(text, lanes):
    np.testing.assert_equal(event_words.lanes_in(text), lanes)


def test_only_incidents_are_incidents(desk):
    kinds = ["Delays", "Utility work", "Weather advisory", "specialevents", "Stalled car", "Crash"]
    words = [*[""] * 4, "On Major Deegan Expwy in roadworks", "Major crash, all lanes closed"]
    start = pd.date_range("2024-03-04 07:00", periods=6)
    log = pd.DataFrame({"start": start, "duration_min": 30, "type": kinds, "description": words})
    data = desk.read({"log.csv": log, "list.csv": "station,milepost,lanes\nA,1,4\n"})
    assert data.advisories["category"].tolist() == ["congestion", "advisory"]
    assert data.incidents["category"].tolist() == ["work_zone", "special_event", *["incident"] * 2]
    assert data.incidents["severity_level"].tolist()[2:] == [1, 3]
    assert data.incidents["lanes_blocked"].iloc[-1] == 4
