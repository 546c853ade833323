"""Which interval a time stands for, however it is written and wherever it stands."""

import pandas as pd
import pytest

YES = {"confirm": "yes"}
HOURS = pd.date_range("2024-05-13", periods=72, freq="h")
HOUR = pd.Timedelta(hours=1)
COUNTS = [50 + 37 * n % 101 for n in range(72)]


def counts(data):
    return list(zip(data.detectors["time"], data.detectors["volume"], strict=True))


def days_across(names):
    rows = [COUNTS[at : at + 24] for at in (0, 24, 48)]
    return pd.DataFrame(rows, columns=names).assign(date=HOURS[::24].strftime("%Y-%m-%d"))


RIGHT = list(zip(HOURS, COUNTS, strict=True))


def test_days_that_run_to_midnight_are_proposed_as_stamped_at_their_ends(desk):
    files = {"a.csv": pd.DataFrame({"time": HOURS + HOUR, "volume": COUNTS})}
    assert "one interval after midnight" in desk.problem(files)
    assert counts(desk.read(files, answers=YES)) == RIGHT


def test_a_missing_first_reading_raises_no_question(desk):
    rows = pd.DataFrame({"time": HOURS, "volume": COUNTS})[1:]
    assert counts(desk.read({"a.csv": rows})) == RIGHT[1:]


@pytest.mark.parametrize("short", [0, 1, 60])
def test_an_end_may_be_the_intervals_last_moment(desk, short):
    ends = HOURS + HOUR - pd.Timedelta(seconds=short)
    rows = pd.DataFrame({"interval end": ends, "volume": COUNTS})
    assert counts(desk.read({"a.csv": rows})) == RIGHT


def test_a_publisher_that_stamps_ends(desk):
    ends = (HOURS + HOUR).strftime("%Y-%m-%dT%H:%M:%S+02:00")
    files = {"a.csv": pd.DataFrame({"iu_ac": 7, "t_1h": ends, "q": COUNTS})[5:]}
    assert "Its publisher stamps" in desk.problem(files)
    assert counts(desk.read(files, answers=YES)) == RIGHT[5:]


@pytest.mark.parametrize("form", ["%I%p", "%H:%M"])
def test_columns_from_one_oclock_to_midnight_are_ends(desk, form):
    rows = days_across((HOURS[:24] + HOUR).strftime(form))
    assert counts(desk.read({"a.csv": rows})) == RIGHT


def test_columns_numbered_by_hour_and_quarter(desk):
    names = [f"interval_{hour}_{quarter}" for hour in range(1, 25) for quarter in range(1, 5)]
    rows = pd.DataFrame([range(100, 196)], columns=names).assign(date="2024-05-13", total=14160)
    read = desk.read({"a.csv": rows}).detectors.set_index("time")["volume"]
    assert (len(read), read["2024-05-13 01:15"]) == (96, 105)


def test_a_run_of_hours_for_each_direction_or_measure(desk):
    def runs(first, second):
        left, right = (days_across([f"{n}{h:02d}" for h in range(24)]) for n in (first, second))
        return {"a.csv": left.join(right.drop(columns="date") // 2)}

    both = desk.read(runs("R1H", "R2H"), answers=YES).detectors
    assert both.groupby("station", observed=True)["volume"].first().to_dict() == {
        "R1": 50,
        "R2": 25,
    }
    data = desk.read(runs("volume_", "mph_"))
    assert counts(data) == RIGHT and data.detectors["speed_mph"][0] == 25


def test_a_dates_offset_of_zero_does_not_put_its_hours_on_utc(desk):
    rows = days_across([f"hour_{hour:02d}" for hour in range(24)])
    assert counts(desk.read({"a.csv": rows.assign(date=rows["date"] + " 00:00:00+00")})) == RIGHT


def test_a_local_time_is_preferred_to_its_copy_on_utc(desk):
    rows = pd.DataFrame({"time_utc": HOURS + 4 * HOUR, "eastern": HOURS, "volume": COUNTS})
    assert counts(desk.read({"a.csv": rows})) == RIGHT


def test_the_day_of_loading_is_not_the_time(desk):
    rows = pd.DataFrame({"LoadDate": "2024-06-01 03:12", "Seen": HOURS, "volume": COUNTS})
    assert counts(desk.read({"a.csv": rows}, answers=YES)) == RIGHT


@pytest.mark.parametrize(("start", "end"), [("%H-", "%H"), ("%I:%M - ", "%I:%M %p")])
def test_ranges_of_the_clock(desk, start, end):
    ranges = HOURS.strftime(start) + (HOURS + HOUR).strftime(end)
    rows = pd.DataFrame({"date": HOURS.date, "time": ranges, "volume": COUNTS})
    assert counts(desk.read({"a.csv": rows})) == RIGHT


@pytest.mark.parametrize("form", ["%d. Mai %Y %H:%M", "%d de mayo de %Y %H:%M", "%d mei %Y %H:%M"])
def test_months_in_other_languages(desk, form):
    rows = pd.DataFrame({"time": HOURS.strftime(form), "volume": COUNTS})
    assert counts(desk.read({"a.csv": rows})) == RIGHT


def test_a_column_of_months_by_name(desk):
    rows = pd.DataFrame({"year": 2024, "month": "May", "day": HOURS.day, "hour": HOURS.hour})
    assert counts(desk.read({"a.csv": rows.assign(volume=COUNTS)})) == RIGHT


def test_columns_parted_by_spaces(desk):
    lines = "".join(f" {time:%Y%m%d  %H%M} {count:6d}\n" for time, count in RIGHT)
    assert counts(desk.read({"a.txt": f"date time volume\n{lines}"})) == RIGHT


def test_a_gauge_on_standard_time(desk):
    rows = pd.DataFrame({"Time (PST)": HOURS, "rain_in": [0.3 * (n == 8) for n in range(72)]})
    weather = desk.read(
        {"a.csv": rows}, answers=YES | {"stamps": "start"}, timezone="US/Pacific"
    ).weather
    assert weather.query("precipitation_in > 0")["start"].tolist() == [HOURS[9]]


def test_a_total_of_several_hours_among_single_ones_is_not_an_hours_rain(desk):
    rows = pd.DataFrame({"ob_end_time": HOURS, "ob_hour_count": 1, "prcp_amt": 0.0})
    rows.loc[8, "prcp_amt"] = 2.54
    rows.loc[99] = [HOURS[9], 12, 2.54]
    wet = desk.read({"a.csv": rows}).weather.query("precipitation_in > 0")
    assert wet["start"].tolist() == [HOURS[8]]  # it ends at 08:00 UTC, in British summer time


def test_a_column_of_am_and_pm(desk):
    rows = pd.DataFrame({"date": HOURS.date, "time": HOURS.strftime("%I:%M"), "volume": COUNTS})
    assert counts(desk.read({"a.csv": rows.assign(AM_PM=HOURS.strftime("%p"))})) == RIGHT


def test_a_count_that_runs_past_midnight_under_its_first_date(desk):
    rows = pd.DataFrame({"time": HOURS.strftime("%H:%M"), "volume": COUNTS})[11:59]
    assert (
        counts(desk.read({"a.csv": f"Date: 2024-05-13\n\n{rows.to_csv(index=False)}"}))
        == RIGHT[11:59]
    )


def test_a_midnight_that_closes_its_date(desk):
    rows = pd.DataFrame({"date": HOURS.date, "time": (HOURS + HOUR).strftime("%H:%M")})
    assert counts(desk.read({"a.csv": rows.assign(volume=COUNTS)}, answers=YES)) == RIGHT


def test_rows_in_no_order_keep_their_dates(desk):
    rows = pd.DataFrame({"date": HOURS.date, "time": HOURS.strftime("%H:%M"), "volume": COUNTS})
    assert (
        counts(desk.read({"a.csv": rows.iloc[[23, 0, *range(71, 23, -1), *range(22, 0, -1)]]}))
        == RIGHT
    )


def test_a_column_that_names_the_clock(desk):
    rows = pd.DataFrame({"time": HOURS - 2 * HOUR, "timezone": "UTC", "volume": COUNTS})
    assert counts(desk.read({"a.csv": rows}, answers=YES, timezone="Europe/Rome")) == RIGHT


def test_a_z_after_times_that_the_traffic_shows_to_be_local(desk):
    volumes = [20 + 40 * min(abs(hour - 3), 27 - hour) for hour in HOURS.hour]

    def first(times, **answers):
        rows = pd.DataFrame({"time": times.strftime("%Y-%m-%dT%H:%MZ"), "volume": volumes})
        return counts(desk.read({"a.csv": rows}, timezone="America/Chicago", answers=answers))[0][0]

    assert first(HOURS, confirm="yes") == first(HOURS + 5 * HOUR) == HOURS[0]
    assert first(HOURS, clock="utc") == HOURS[0] - 5 * HOUR


@pytest.mark.parametrize("forms", [["%H%M%S"], ["%H.%M"], ["%Hh%M"], ["%H", "%M"]])
def test_a_crashs_time_of_day(desk, forms):
    times = HOURS + pd.to_timedelta(COUNTS, "min")
    names = ["crash_time"] if len(forms) == 1 else ["crash_hr", "crash_min"]
    rows = pd.DataFrame(
        {n: times.strftime(f).str.removeprefix("0") for n, f in zip(names, forms, strict=True)}
    )
    read = desk.read({"crashes.csv": rows.assign(crash_date=times.date)}).incidents
    assert read["start"].tolist() == sorted(times)


def test_an_events_end_is_on_the_clock_of_its_start(desk):
    ends = {"end_utc": HOURS + 6 * HOUR, "end_local": HOURS + HOUR}
    rows = pd.DataFrame({"start_utc": HOURS + 5 * HOUR, "start_local": HOURS, **ends})
    read = desk.read({"incidents.csv": rows}).incidents
    assert (read["start"][0], read["end"][0]) == (HOURS[0], HOURS[1])


def test_depths_reported_less_often_than_the_rest_cover_the_time_between_them(desk):
    times = pd.date_range("2024-05-13", periods=120, freq="3h")
    rows = pd.DataFrame({"period end": times, "temp": 9, "rain_in": [0.2, None, None, None] * 30})
    first = desk.read({"a.csv": rows}).weather.iloc[0]
    assert (first["start"], first["end"]) == (times[0] - 12 * HOUR, times[0])


def test_a_crash_log_headed_in_chinese(desk):
    times = HOURS + pd.to_timedelta(COUNTS, "min")
    rows = {"日期": times.strftime("%Y%m%d"), "時間": times.strftime("%H%M%S"), "事故類別": "A2"}
    read = desk.read({"a.csv": pd.DataFrame(rows)}, answers=YES).incidents
    assert read["start"].tolist() == sorted(times)


@pytest.mark.parametrize(
    "form",
    [
        "[{0},{1})",
        '["{0}","{1}")',
        "{0:%Y-%m-%dT%H:%M}/{1:%Y-%m-%dT%H:%M}",
        "{0:%m/%d/%Y %I:%M %p} - {1:%m/%d/%Y %I:%M %p}",
        "{0:%d.%m.%Y %H:%M}-{1:%H:%M}",
        "{0:%Y-%m-%d %H:%M} - {2}:00",
    ],
)
@pytest.mark.parametrize("beside", [{}, {"date": HOURS.date}])
def test_a_span_stands_for_its_start(desk, form, beside):
    spans = [form.format(start, start + HOUR, start.hour + 1) for start in HOURS]
    rows = pd.DataFrame(beside | {"window": spans, "volume": COUNTS})
    assert counts(desk.read({"a.csv": rows})) == RIGHT


@pytest.mark.parametrize(
    "times",
    [
        HOURS.strftime("%m/%d/%Y %H:%M PDT"),
        HOURS.strftime("%Y-%m-%d %H:%M-07:00"),
        [f"/Date({hour.value // 10**6 + 7 * 3_600_000}-0700)/" for hour in HOURS],
    ],
)
def test_times_with_their_zone(desk, times):
    rows = pd.DataFrame({"time": times, "volume": COUNTS})
    assert counts(desk.read({"a.csv": rows}, timezone="America/Los_Angeles")) == RIGHT


def test_dotted_times_of_day_beside_a_yes_or_no_headed_valid(desk):
    rows = pd.DataFrame({"valid": "Y", "at": HOURS.strftime("%H.%M.%S"), "volume": COUNTS})
    assert counts(desk.read({"day-05132024.csv": rows[:24]}, answers=YES)) == RIGHT[:24]


def test_a_file_waits_if_many_of_its_times_cannot_be_read(desk):
    times = [*HOURS[:40].astype(str), *HOURS[40:].strftime("%Y-%m-%d hour %H of 24")]
    rows = pd.DataFrame({"time": times, "volume": COUNTS})
    assert "Many times in time" in desk.problem({"a.csv": rows})


@pytest.mark.parametrize("names", [["1st", "2nd", "3rd", "4th"], [":00", ":15", ":30", ":45"]])
def test_an_hour_a_row_with_its_quarters_across(desk, names):
    rows = pd.DataFrame([range(n, n + 4) for n in COUNTS], columns=names).assign(time=HOURS)
    read = desk.read({"a.csv": rows}).detectors.set_index("time")["volume"]
    assert (len(read), read["2024-05-13 01:30"]) == (288, COUNTS[1] + 2)


def test_a_gauge_read_each_morning_gives_the_day_befores_rain(desk):
    days = pd.date_range("2024-05-13", periods=20)
    rows = pd.DataFrame({"date": days, "rain_in": [0, 0.3] + [0] * 18})
    for more, wet in (({"time": "07:00"}, days[0]), ({"coldest at": "05:40"}, days[1])):
        read = desk.read({"a.csv": rows.assign(**more)}, answers=YES).weather
        assert read.query("precipitation_in > 0")["start"].tolist() == [wet]
