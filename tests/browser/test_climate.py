import json

import pandas as pd

from tests.analysis.climate.made import station_years


def test_an_analyst_maps_sixty_zones_and_looks_up_a_site(analyst):
    analyst.example("climate").type("Number of zones", 60)
    assert "60 climate zones" in analyst.text()
    assert "Lowest" in analyst.choose("Zone", "Zone 2").text()
    assert "Daily high humidity is not used" in analyst.step("Scope").text()
    assert "Pseudo-t²" in analyst.step("Number").text()
    assert "of the 60 zones cross" in analyst.step("Regions").text()
    assert "Two principal components hold" in analyst.step("Check").toggle("K-means").text()
    analyst.step("Look up").type("Latitude", 40).type("Longitude", -100)
    assert "By its location, the site is in zone" in analyst.text()
    assert analyst.errors() == []
    saved = analyst.step("Export").download("Download Map (GeoJSON)")
    features = json.loads(saved.read_text(encoding="utf-8"))["features"]
    assert {feature["properties"]["zone"] for feature in features} == set(range(1, 61))


def test_a_picked_zone_and_a_site_outlast_other_changes(analyst, tmp_path):
    station_years().to_csv(tmp_path / "made.csv", index=False)
    analyst.new_study("climate").upload(tmp_path / "made.csv").step("Zones")
    analyst.choose("Zone", "Zone 4").type("Number of zones", 2)
    assert analyst.field("Zone").input_value() == "Zone 2"  # still the coldest stations

    analyst.step("Look up").add_latency()
    analyst.type("Latitude", "39.74, -104.99").type("Mean temperature (°F)", 50)
    analyst.toggle("Metric").type("Mean temperature (°C)", 20).toggle("US")
    assert analyst.field("Mean temperature (°F)").input_value() == "68"
    analyst.add_latency(0)
    analyst.step("Scope").choose("Parameters", "Precipitation").step("Look up")
    assert "mean temperature is not used" in analyst.text() and analyst.errors() == []
    site = pd.read_csv(analyst.step("Export").download("Download New site"))
    assert site[["latitude", "longitude"]].to_numpy().tolist() == [[39.74, -104.99]]
    assert "is not used" not in analyst.step("Look up").press("Forget it").text()
