import json

import docx
import pandas as pd
import pytest

from tests.analysis.climate.made import RAIN, TEMPERATURE, station_years


@pytest.fixture
def run(scenarist, tmp_path):
    def climate(*arguments, out="out"):
        done = scenarist("climate", *arguments, "--no-documents", "--out", tmp_path / out)
        assert done.code == 0, done.err
        return pd.read_csv(tmp_path / out / "zones.csv", dtype={"station": str}), done.out

    return climate


@pytest.fixture
def made(tmp_path):
    station_years().replace({"0001": "=SUM(A1)"}).to_csv(tmp_path / "made.csv", index=False)
    return tmp_path / "made.csv"


def test_the_example_gives_a_map_and_a_report(scenarist, tmp_path):
    scenarist("example", "climate", "--stations", 120, "--out", tmp_path / "in")
    out = tmp_path / "out"
    done = scenarist("climate", tmp_path / "in", "-k", 9, "--site", "40,-100", "--out", out)
    assert done.code == 0, done.err
    assert "Daily high humidity is not used (too sparse" in done.out
    zones = pd.read_csv(out / "zones.csv")
    assert list(zones)[:2] == ["station", "zone"]
    assert sorted(zones["zone"].unique()) == list(range(1, 10))
    features = json.loads((out / "zones.geojson").read_text(encoding="utf-8"))["features"]
    assert [feature["properties"]["zone"] for feature in features] == zones["zone"].tolist()
    assert (
        features[0]["geometry"]["coordinates"] == zones.loc[0, ["longitude", "latitude"]].tolist()
    )
    text = " ".join(paragraph.text for paragraph in docx.Document(out / "report.docx").paragraphs)
    assert "simulated data" in text
    assert f"the site is in zone {pd.read_csv(out / 'site.csv')['zone'].item()}." in text


def test_profiles_are_in_real_units(run, made, tmp_path):
    warmest = station_years().query("station_id.astype('int') % 4 == 0")
    run(made)
    us = pd.read_csv(tmp_path / "out" / "profiles.csv").iloc[0]
    assert us["mean_temperature_f"] == pytest.approx(
        warmest[TEMPERATURE].mean() * 1.8 + 32, abs=1e-3
    )
    assert us["precipitation_in"] == pytest.approx(warmest[RAIN].mean() / 25.4, abs=1e-3)
    assert us["wet_no_freeze"] == us["stations"] == 10
    run(made, "--units", "metric")
    metric = pd.read_csv(tmp_path / "out" / "profiles.csv").iloc[0]
    assert metric["precipitation_mm"] == pytest.approx(warmest[RAIN].mean(), abs=1e-3)


def test_the_settings_file_repeats_the_run(run, made, tmp_path):
    flags = ("--years", "1991-1994", "--layout", "mean", "--method", "kmeans", "-k", 7, "--seed", 5)
    zones, _ = run(made, *flags, "--site-us", "mean_temperature=46")
    assert {"0000", "'=SUM(A1)"} <= set(zones["station"])
    run("--settings", tmp_path / "out" / "settings.toml", out="again")
    for written in (tmp_path / "out").glob("*.csv"):
        assert written.read_bytes() == (tmp_path / "again" / written.name).read_bytes()


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (("--method", "kmodes"), "no method called 'kmodes'"),
        (("--site", "40"), "is not a position"),
        (("--site-us", "hail=3"), "hail is not used"),
        (("--parameters", "hail"), "no parameter called 'hail'"),
        (("-k", 100), "only 40 distinct stations"),
    ],
)
def test_bad_input_writes_nothing(scenarist, made, tmp_path, flags, said):
    done = scenarist("climate", made, *flags, "--out", tmp_path / "out")
    assert (done.code, said in done.err, (tmp_path / "out").exists()) == (2, True, False)


@pytest.mark.parametrize("years", [(), ("--years", "1980-1996")])
def test_ltpp_tells_wet_from_dry_and_places_nearly_every_station(run, shared, tmp_path, years):
    folder = shared / "data" / "climate" / "ltpp_virtual_weather_stations"
    zones, said = run(folder, *years, "--site", "40.65, -73.79")
    assert len(zones) >= 875
    assert "34-0801, is 0.4 mi away" in said
    assert len(zones) + len(pd.read_csv(tmp_path / "out" / "left_out.csv")) == 893
    assert len(pd.read_csv(tmp_path / "out" / "section_zones.csv")) == 2575
    rain = zones.groupby("zone")["precipitation_in"]
    assert not ((rain.min() < 15) & (rain.max() > 35)).any()
    # Phoenix, Miami, Atlanta, Chicago, Denver and Minneapolis
    cities = (33.5, -112), (25.8, -80.2), (33.8, -84.4), (41.9, -87.6), (39.7, -105), (45, -93.3)
    places = zones[["latitude", "longitude"]]
    nearest = [(places - list(city)).abs().sum(axis=1).idxmin() for city in cities]
    assert zones["zone"][nearest].is_unique


@pytest.mark.parametrize("layout", ["annual", "mean"])
def test_noaa_runs_from_its_folder(run, shared, layout):
    zones, _ = run(shared / "data" / "climate" / "noaa_central_us", "--layout", layout)
    assert len(zones) > 110
    assert zones.groupby("zone")["mean_temperature_f"].mean().is_monotonic_decreasing
    assert zones["region"].ne("Unknown").all()
