"""What a log's row is: one event, a part of one, or a total of many."""

import pandas as pd
import pytest

YES = {"confirm": "yes"}
DAYS = pd.date_range("2024-03-13", periods=30)
STARTS = DAYS + pd.to_timedelta([n * 487 % 1300 for n in range(30)], "min")
ENDS = STARTS + pd.Timedelta(minutes=45)
FEW = [1 + n * 7 % 5 for n in range(30)]


def events(desk, rows, **reading):
    return desk.read({"crashes.csv": pd.DataFrame(rows)}, **reading).incidents


@pytest.mark.parametrize("name", ["crashes", "Count", "accident_count", "Number of incidents"])
def test_daily_totals_are_not_events(desk, name):
    files = {"crashes.csv": pd.DataFrame({"date": DAYS, name: FEW})}
    assert f"gives totals of events ({name})" in desk.problem(files, answers=YES)
    for said in ({"content": "incident"}, {"assumed": {"clock": "local"}}):  # the latter as saved
        data = desk.corridor(files, files={"crashes.csv": said | {"answers": YES}})
        assert len(data.incidents) == 30


@pytest.mark.parametrize("name", ["Total injured", "Crash number", "Vehicle count"])
def test_a_log_by_date_may_count_other_things(desk, name):
    assert len(events(desk, {"date": DAYS, "type": "Crash", name: FEW}, answers=YES)) == 30


def test_updates_under_one_id_are_one_event(desk):
    rows = pd.DataFrame({"id": [*range(30)] * 2, "time": [*STARTS, *ENDS], "type": "Crash"})
    assert "one event, from the first to the last" in desk.problem({"crashes.csv": rows})
    read = events(desk, rows, answers=YES)
    assert (list(read["start"]), list(read["end"])) == (list(STARTS), list(ENDS))


def test_ids_that_start_afresh_each_day_join_nothing(desk):
    assert len(events(desk, {"id": [*range(6)] * 5, "time": STARTS, "type": "Crash"})) == 30


def test_rows_at_one_minute_and_place_are_one_event(desk):
    crashes = pd.DataFrame({"time": STARTS, "where": [f"km {n}" for n in range(30)]})
    assert len(events(desk, pd.concat(crashes.assign(party=n) for n in "AB"), answers=YES)) == 30


@pytest.mark.parametrize(
    "when",
    [
        {"time": STARTS.strftime("%Y-%m-%d %H:%M/") + ENDS.strftime("%Y-%m-%d %H:%M")},
        {"date": DAYS, "time": STARTS.strftime("%H:%M - ") + ENDS.strftime("%H:%M")},
        {"date": DAYS, "time": STARTS.time, "TijdEind": ENDS.time},
        {"date": DAYS, "time": STARTS.time, "back to normal": ENDS.time},
    ],
)
def test_an_end_may_be_half_a_span_or_a_later_time_of_day(desk, when):
    assert list(events(desk, when | {"type": "Crash"}, answers=YES)["end"]) == list(ENDS)


def test_parts_of_a_time_and_casualties_in_japanese(desk):
    parts = {"年": "year", "月": "month", "日": "day", "時": "hour", "分": "minute"}
    rows = {f"発生 {name}": getattr(STARTS, part) for name, part in parts.items()}
    read = events(desk, rows | {"死者数": [1] + [0] * 29, "負傷者数": 1}, answers=YES)
    assert list(read["start"]) == list(STARTS) and list(read["severity_level"]) == [3] + [2] * 29


@pytest.mark.parametrize("name", ["FATALS", "mortes"])
def test_deaths_count_without_a_column_of_injuries(desk, name):
    read = events(desk, {"time": STARTS, name: [1] + [0] * 29}, answers=YES)
    assert list(read["severity_level"] == 3) == [True] + [False] * 29


def test_a_kind_of_road_is_not_its_name(desk):
    read = events(desk, {"time": STARTS, "type": "Crash", "Route": 1, "Trafficway": "I-65"})
    assert set(read["road"]) == {"I-65"}


def test_closures_of_which_some_name_their_works_are_all_works(desk):
    start = DAYS + pd.Timedelta(hours=21)
    rows = {"closure start": start, "closure end": start + pd.Timedelta(hours=2)}
    files = {"a.csv": pd.DataFrame(rows | {"type of work": ["Paving", "Litter", "Signs"] * 10})}
    assert set(desk.read(files, answers=YES).incidents["category"]) == {"work_zone"}
