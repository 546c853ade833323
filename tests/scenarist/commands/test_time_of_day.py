from datetime import time

import docx
import numpy as np
import pandas as pd
import pytest

import scenarist as library
from scenarist.analysis.time_of_day.exact import best_schedules
from tests.analysis.time_of_day.made import counts, working_week


@pytest.fixture
def run(scenarist, tmp_path):
    def time_of_day(*arguments, out="out"):
        done = scenarist("time-of-day", *arguments, "--no-documents", "--out", tmp_path / out)
        assert done.code == 0, done.err
        return pd.read_csv(tmp_path / out / "schedule.csv")

    return time_of_day


@pytest.fixture
def week(tmp_path):
    counts({"=SUM(A1)": working_week, "0970": working_week}, 14).to_csv(
        tmp_path / "week.csv", index=False
    )
    return tmp_path / "week.csv"


def test_the_example_gives_every_file_and_a_report(scenarist, tmp_path):
    scenarist("example", "time-of-day", "--days", 70, "--stations", 4, "--out", tmp_path / "in")
    out = tmp_path / "out"
    flags = ("--day-group", "weekday", "--basis", "direction", "--out", out)
    done = scenarist("time-of-day", tmp_path / "in", *flags)
    assert done.code == 0, done.err
    assert "On days kept out of the fit" in done.out
    schedule = pd.read_csv(out / "schedule.csv")
    assert list(schedule)[:4] == ["day_group", "start", "end", "plan"]
    assert schedule["minutes"].sum() == 1440
    assert schedule["end"].tolist() == np.roll(schedule["start"], -1).tolist()
    assert "volume Northbound" in pd.read_csv(out / "profile.csv")
    report = docx.Document(out / "report.docx")
    assert any("simulated data" in paragraph.text for paragraph in report.paragraphs)
    events = pd.read_csv(out / "day_plan.csv")
    cells = [cell.text for cell in report.tables[0].columns[1].cells[1:]]
    assert cells == (events["time"] + " plan " + events["plan"].astype(str)).tolist()


def test_the_settings_file_repeats_the_run(run, week, tmp_path):
    own = ("--boundaries", "weekend=8:30,21:00", "--baseline", "6:30,18:30", "--min-minutes", 60)
    first = run(week, "--periods", 4, "--day-group", "weekday,weekend", *own)
    assert first.groupby("day_group").size().to_dict() == {"weekday": 4, "weekend": 2}
    run("--settings", tmp_path / "out" / "settings.toml", out="again")
    for written in (tmp_path / "out").glob("*.csv"):
        assert written.read_bytes() == (tmp_path / "again" / written.name).read_bytes()
    detectors = pd.read_csv(tmp_path / "out" / "detector_days.csv")["detector"]
    assert set(detectors) == {"0970", "'=SUM(A1)"}


def test_the_kmeans_rule_runs_from_midnight_to_midnight(run, week):
    schedule = run(week, "--method", "kmeans", "--day-group", "weekend")
    assert schedule[["start", "end", "plan"]].to_numpy().tolist() == [
        ["00:00", "09:00", 1],
        ["09:00", "20:00", 2],
        ["20:00", "24:00", 1],
    ]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (("--periods", 12, "--min-minutes", 180), "do not fit in a day"),
        (("--baseline", "noon"), "not a time of day"),
        (("--method", "ward"), "'exact' or 'kmeans'"),
        (("--first-day", "2030-01-01"), "The counts run from 2024-06-03"),
    ],
)
def test_bad_input_writes_nothing(scenarist, week, tmp_path, flags, said):
    done = scenarist("time-of-day", week, *flags, "--out", tmp_path / "out")
    assert (done.code, said in done.err, (tmp_path / "out").exists()) == (2, True, False)


def test_melbourne_is_the_same_long_wide_or_both(run, shared, tmp_path):
    folder = shared / "data" / "time_of_day" / "melbourne_scats_2006_10"
    wide = pd.read_csv(folder / "volumes_wide.csv.gz", parse_dates=["date"])
    volumes = wide[wide["date"].dt.day_of_week < 5].set_index("detector").filter(regex=r"^V\d\d$")
    profile = volumes.groupby("detector").mean().sum().to_numpy()
    best = [f"{s // 4:02d}:{s % 4 * 15:02d}" for s in best_schedules(profile[:, None], 8, 5)[5]]
    for path in (folder, *folder.glob("*.gz")):
        assert run(path, "--day-group", "weekday", "--periods", 5)["start"].tolist() == best
        written = pd.read_csv(tmp_path / "out" / "profile.csv")["volume"]
        assert written.to_numpy() == pytest.approx(profile, abs=0.01)


def test_toronto_runs_from_its_folder(run, shared, tmp_path):
    schedule = run(shared / "data" / "time_of_day" / "toronto_permanent_counts")
    assert (schedule.groupby("day_group")["minutes"].sum() == 1440).all()
    assert schedule["minutes"].min() >= 120
    starts = schedule.loc[schedule["day_group"] == "weekday", "start"]
    assert starts.between("15:00", "16:30").sum() == 1, "the evening peak has its own period"
    assert pd.read_csv(tmp_path / "out" / "seasons.csv")["season"].nunique() == 4
    assert (pd.read_csv(tmp_path / "out" / "scores.csv")["gain"] > 0).all()
    assert (pd.read_csv(tmp_path / "out" / "kmeans.csv")["exact_gain"] >= 0).all()


def test_the_verb_takes_lists_times_and_a_dict():
    result = library.time_of_day(
        counts({"a": working_week}, 14),
        day_group=["Mon to Fri", "weekends"],
        baseline=[time(6, 30), "7pm"],
        boundaries={"weekdays": [6, "9.30", time(19)]},
    )
    starts = result.schedule.groupby("day_group")["start"].agg(list).to_dict()
    assert starts == {"weekday": ["06:00", "09:30", "19:00"], "weekend": ["09:00", "20:00"]}
    assert result.study.settings.baseline.times == "06:30, 19:00"


def test_melbournes_sunday_day_plan_has_the_plan_that_runs_past_midnight(shared):
    path = shared / "data" / "time_of_day" / "melbourne_scats_2006_10" / "volumes_wide.csv.gz"
    result = library.time_of_day(path, periods=6, min_minutes=180)
    events = result.day_plan.query("days == 'sun'")[["time", "plan"]].to_numpy().tolist()
    periods = result.schedule.query("day_group == 'sun'")[["start", "plan"]].to_numpy().tolist()
    assert periods[-1] == ["21:45", 3]
    assert events == [["00:00", 3], *periods]
