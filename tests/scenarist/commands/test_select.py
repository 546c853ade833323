import pandas as pd
import pytest

from scenarist.examples.scenarios import write_example
from tests.analysis.scenarios.made import hourly_rain, readings

QUICK = "--no-documents", "--attributes", "logged", "--method", "kprototypes", "-k", 3
TAIWAN_MORNING = "--direction", "northbound", "--period", "07:00-09:30", "--holidays", "TW"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    write_example(folder, seed=0, days=42, stations=4)
    return folder


@pytest.fixture
def select(scenarist, tmp_path):
    """Run the command, and give a function that reads what it wrote."""

    def run(*arguments, out="out"):
        finished = scenarist("select", *arguments, "--out", tmp_path / out)
        assert finished.code == 0, finished.err
        return lambda name: pd.read_csv(tmp_path / out / f"{name}.csv")

    return run


def test_the_tables_agree_with_each_other(select, files):
    table = select(files, *QUICK, "--units", "metric")
    scenarios, days = table("scenarios"), table("days").set_index("date")
    assert scenarios["weight"].sum() == pytest.approx(1)
    assert len(days) == 42
    assert (days["scenario"].isna() == days["excluded"].notna()).all()
    assert list(days["scenario"].value_counts().sort_index()) == list(scenarios["days"])
    assert list(days["scenario"][scenarios["representative_day"]]) == [1, 2, 3]
    observations = table("observations")
    assert list(observations["scenario"]) == list(days["scenario"].dropna())
    assert observations["speed_kmh_S01"].median() > 90
    assert table("methods")[["method", "k"]].values.tolist() == [["kprototypes", 3]]
    assert set(table("fidelity")["approach"]) == {"all", "typical", "fhwa", "balanced"}


def test_the_settings_file_repeats_the_run_and_replays_edits(select, files, tmp_path):
    first = select(files, *QUICK, "--days", "balanced", "--weekdays", "Tue-thu")
    settings = tmp_path / "out" / "settings.toml"
    again = select("--settings", settings, "--no-documents", out="again")
    assert again("scenarios").equals(first("scenarios"))

    edited = settings.read_text(encoding="utf-8").replace("edits = []\n", "") + (
        '[[edits]]\naction = "rename"\nscenario = 1\nname = "=SUM(A1)"\n'
        '[[edits]]\naction = "take_days"\nscenario = 1\ncount = 2\n'
        "[saved.plain]\n[saved.wider.choice]\nk = 9\n"
    )
    (tmp_path / "edited.toml").write_text(edited, encoding="utf-8")
    table = select("--settings", tmp_path / "edited.toml", "--no-documents", out="edited")
    assert list(table("scenarios")["name"][:2]) == ["'=SUM(A1)"] * 2
    assert table("scenarios")["weight"].sum() == pytest.approx(1)
    counts = table("selections")["selection"].value_counts()
    assert counts.to_dict() == {"(current)": 4, "plain": 3, "wider": 1}


def test_intervals_past_midnight_carry_their_own_date(select, files):
    rows = select(files, *QUICK, "--unit", "interval", "--period", "23:30-00:30")("observations")
    assert rows[["day", "date", "time"]][1:3].values.tolist() == [
        ["2023-01-03", "2023-01-03", "23:45"],
        ["2023-01-03", "2023-01-04", "00:00"],
    ]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--period", "breakfast"], "07:00-09:30"),
        (["--direction", "W"], "Use N"),
        (["--days", "best"], "balanced"),
        (["--first-day", "2023-02-10"], "at least 2"),
    ],
)
def test_bad_flags_get_one_message_and_no_output(scenarist, files, tmp_path, flags, words):
    finished = scenarist("select", files, *flags, "--out", tmp_path / "out")
    assert finished.code == 2
    assert words in finished.err
    assert not (tmp_path / "out").exists()


def test_odd_station_names_a_dry_month_and_the_night_the_clocks_go_back(scenarist, tmp_path):
    table = readings(["0970", "=SUM(A1)"], days=21, start="2024-10-28", noise=0.05)
    table = table.round({"volume": 1, "speed_mph": 1})
    repeated = table[table["time"].between("2024-11-03 01:00", "2024-11-03 01:45")]
    table = pd.concat([table, repeated.assign(volume=90)]).sort_values("time", kind="stable")
    table.to_csv(tmp_path / "detectors.csv", index=False)
    rain = hourly_rain(days=22, start="2024-10-28").rename(columns={"end": "hour_ending"})
    rain.drop(columns="start").to_csv(tmp_path / "rain.csv", index=False)
    flags = "--period", "00:00-03:00", "--weekdays", "all", "--timezone", "America/Chicago"
    finished = scenarist("select", *tmp_path.iterdir(), *flags, *QUICK, "--out", tmp_path / "out")
    assert "Dropped as constant" in finished.out, finished.err
    rows = pd.read_csv(tmp_path / "out/observations.csv", index_col="date")
    assert rows.loc["2024-11-03", "demand_vph"] == pytest.approx(400, rel=0.06)
    places = pd.read_csv(tmp_path / "out/fidelity.csv", dtype=str)["location"]
    assert set(places) == {"corridor", "0970", "'=SUM(A1)"}


def test_incidents_and_weather_alone_are_not_a_study(scenarist, files, tmp_path):
    finished = scenarist("select", files / "simulated_weather.csv", "--out", tmp_path / "out")
    assert finished.code == 2
    assert "no detector readings" in finished.err


def test_taiwan_leaves_out_the_months_that_crashes_and_rain_do_not_cover(select, shared):
    folder = shared / "data/corridors/taiwan_freeway_1"
    days = select(folder, *TAIWAN_MORNING, *QUICK)("days")
    assert days["scenario"].count() == 37
    spring = days[days["date"] >= "2024-03"]["excluded"]
    assert set(spring[~spring.str.contains("Weekend|Holiday")]) == {
        "Not covered by the incident log or the weather data"
    }


def test_taiwan_intervals_isolate_incidents_and_rain(select, shared):
    flags = "--period", "06:00-20:00", "--unit", "interval", "--method", "kprototypes", "-k", 7
    folder = shared / "data/corridors/taiwan_freeway_1"
    table = select(folder, "--direction", "N", "--holidays", "TW", *flags, "--no-documents")
    rows = table("observations")

    def isolated(event):
        return (event.groupby(rows["scenario"]).transform("mean")[event] > 0.5).mean()

    assert isolated(rows["severity"] != "none") >= 0.7
    assert isolated(rows["lanes_blocked"].astype(str) != "0") >= 0.7
    assert isolated(rows["precipitation_class"] != "dry") >= 0.9


@pytest.mark.parametrize(
    ("corridor", "fewest_days", "holiday"),
    [
        ("california_sr57", 17, "2022-01-17"),
        ("england_m25", 250, "2014-08-25"),
        ("minnesota_i94", 400, "2016-07-04"),
        ("taiwan_freeway_1", 36, "2024-02-28"),
    ],
)
def test_real_corridors_run_from_their_folders(select, shared, corridor, fewest_days, holiday):
    table = select(shared / "data/corridors" / corridor, "--no-documents")
    scenarios, days = table("scenarios"), table("days").set_index("date")
    assert scenarios["days"].sum() >= fewest_days
    assert scenarios["name"].is_unique
    assert days["representative"].sum() == len(scenarios)
    assert days["excluded"][holiday].startswith("Holiday")
