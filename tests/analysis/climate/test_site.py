import pytest

from scenarist.analysis.climate.settings import ClimateSettings
from scenarist.analysis.errors import InputError
from scenarist.exports.climate.tables import site_files
from scenarist.presentation.messages import sentences, worded
from tests.analysis.climate.made import station_years, study

TABLE = station_years()


@pytest.mark.parametrize(
    "typed",
    [
        {"latitude": "39.74, -104.99"},
        {"latitude": 1, "longitude": "(39.74 −104.99)"},
        {"latitude": "39.74", "longitude": "104.99 W"},
        {"latitude": "N 39,74", "longitude": "104.99° west"},
        {"latitude": "104.99W, 39.74N", "longitude": 5},
        {"latitude": "39°44'24\"N 104°59'24\"W"},
        {"latitude": "39 44.4 N", "longitude": "-104 59 24"},
        {"latitude": "39,74; -104,99"},
        {"latitude": "39.74,-104.99"},
    ],
)
def test_a_position_as_it_is_typed_or_pasted(typed):
    site = ClimateSettings.parse({"site": typed}).site
    assert (site.latitude, site.longitude) == (39.74, -104.99)


@pytest.mark.parametrize("typed", ["Denver", "104.99 W", "-39 N", "39 75 N", "1, 2, 3", "95"])
def test_what_is_no_latitude_is_refused(typed):
    with pytest.raises(InputError):
        ClimateSettings().changed({"site.latitude": typed})


def test_the_latest_value_stands_whatever_the_units():
    path, settings = "site.climate.mean_temperature", ClimateSettings()
    for change in ({path: "50"}, {"units": "metric"}, {path: "20"}, {"units": "us"}):
        settings = settings.changed(change)
    assert dict(settings.at(path)) == {"value": 20, "units": "metric"}
    assert settings.changed({path: "-3 °C"}).at(path).units == "metric"
    assert settings.changed({path: None}).site.climate == {}
    with pytest.raises(InputError, match="not a value of Mean temperature"):
        settings.changed({path: "20 mm"})


def test_a_site_is_looked_up_by_position_and_by_climate_in_either_units(tmp_path):
    for climate in (
        {"us": {"mean_temperature": 46.4, "precipitation": 43}},
        {"metric": {"MEAN_ANN_TEMP_AVG": 8, "precipitation": 1092.2}},
        {"mean_temperature": "8 C", "precipitation": "43 inches"},
    ):
        site = {"latitude": 33, "longitude": -112, "climate": climate}
        run = study(tmp_path, TABLE, {"site": site}).study
        found = [(m.by, m.zone, m.caution) for m in run.site.matches]
        assert found == [("location", 1, None), ("climate", 2, None)]
        given = site_files(run)["site.csv"].loc[0, "latitude":]
        assert dict(given) == {
            "latitude": 33,
            "longitude": -112,
            "mean_temperature_f": 46.4,
            "precipitation_in": 43,
        }


def test_a_value_of_a_parameter_since_removed_stops_nothing(tmp_path):
    changes = {"site.climate.precipitation": 43, "scope.parameters": ["mean_temperature"]}
    found = study(tmp_path, TABLE, changes).study.site
    assert found.matches == ()
    assert "precipitation is not used" in sentences(found.unused)[0]


def test_a_site_unlike_any_station_is_flagged(tmp_path):
    site = {"latitude": 33, "longitude": 112, "climate": {"metric": {"mean_temperature": 70}}}
    by_location, by_climate = study(tmp_path, TABLE, {"site": site}).study.site.matches
    assert "longitude's sign" in worded(by_location.caution)
    assert "their units" in worded(by_climate.caution)


def test_a_site_among_other_zones_stations_is_flagged_unless_one_is_on_the_spot(tmp_path):
    table, number = TABLE.copy(), TABLE["station_id"].astype(int)
    table.loc[number % 4 == 0, ["LATITUDE", "LONGITUDE"]] = 29.5, -82
    table.loc[number == 3, ["LATITUDE", "LONGITUDE"]] = 29, -82
    near, between = (
        study(tmp_path, table, {"site.latitude": f"{north}, -82"}).study.site.matches[0]
        for north in (29.01, 29.24)
    )
    assert (near.zone, near.caution, between.zone) == (3, None, 3)
    assert "Zone 1 has more of the nearest" in worded(between.caution)


def test_a_nearer_station_without_a_zone_is_named(tmp_path):
    table = TABLE.drop(index=0)
    site = {"latitude": TABLE["LATITUDE"][0], "longitude": TABLE["LONGITUDE"][0]}
    (match,) = study(tmp_path, table, {"site": site, "scope.fill_pct": 0}).study.site.matches
    assert "Station 0000 is much nearer" in worded(match.caution)
