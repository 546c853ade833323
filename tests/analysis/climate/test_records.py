import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.errors import InputError
from scenarist.presentation.messages import sentences
from scenarist.workspace.kinds.climate import KIND
from scenarist.workspace.local_run import LocalRun
from tests.analysis.climate.made import FREEZE, RAIN, TEMPERATURE, station_years, study

TABLE = station_years(12)
VALUES = TABLE[[TEMPERATURE, FREEZE, RAIN]].to_numpy()
POSITIONS = TABLE.groupby("station_id")[["LATITUDE", "LONGITUDE"]].first().to_numpy()
SECTION = ["STATE_CODE", "SHRP_ID"]


def ltpp():
    """Two sections at each station, the first of which names it."""
    number = TABLE["station_id"].astype(int)
    first = TABLE.assign(STATE_CODE=1 + number // 6, SHRP_ID=100 * (1 + number % 6))
    first["VWS_ID"] = first["STATE_CODE"] * 10_000 + first["SHRP_ID"]
    second = first.assign(SHRP_ID=first["SHRP_ID"] + 1, LATITUDE=first["LATITUDE"] + 0.01)
    return pd.concat([second, first])


@pytest.mark.parametrize(
    ("temperature_keys", "rain_keys", "linked"),
    [
        (["VWS_ID"], ["VWS_ID"], True),
        (["VWS_ID"], ["VWS_ID"], False),
        ([*SECTION, "VWS_ID"], SECTION, False),
        (SECTION, SECTION, True),
    ],
)
def test_ltpp_tables_join_by_any_of_their_keys(tmp_path, temperature_keys, rain_keys, linked):
    rows = ltpp().assign(DATUM=1, NO_DAYS=365, RECORD_STATUS="E")
    tables = {
        "temp": rows[[*temperature_keys, "YEAR", TEMPERATURE, FREEZE, "NO_DAYS", "RECORD_STATUS"]],
        "precip": rows[[*rain_keys, "YEAR", RAIN]],
        "monthly": rows[[*rain_keys, "YEAR"]].assign(MONTH=1, TOTAL_MON_PRECIP=5),
        "gps": rows[[*SECTION, "LATITUDE", "LONGITUDE", "DATUM"]].drop_duplicates(),
    }
    if linked:
        tables["link"] = rows[[*SECTION, "VWS_ID"]].drop_duplicates()
    records = study(tmp_path, tables).study.records
    assert records.stations.index[0] == "010100"
    assert records.values.to_numpy() == pytest.approx(VALUES)
    assert records.stations[["latitude", "longitude"]].to_numpy() == pytest.approx(POSITIONS)


def test_a_workbook_gives_its_climate_and_not_its_traffic_or_notes(tmp_path):
    rows, path = ltpp(), tmp_path / "export.xlsx"
    sheets = {
        "Field Reference": pd.DataFrame({"TABLE_NAME": ["CLM"], "DESCRIPTION": ["Climate"]}),
        "Codes": pd.DataFrame({"STATE_CODE": [1, 2], "STATE": ["Alabama", "Alaska"]}),
        "Climate": rows[[*SECTION, "VWS_ID", "YEAR", TEMPERATURE, FREEZE, RAIN]],
        "Traffic": rows[[*SECTION, "YEAR"]].assign(AADTT_ALL_TRUCKS_TREND=range(len(rows))),
    }
    with pd.ExcelWriter(path) as workbook:
        for name, sheet in sheets.items():
            sheet.to_excel(workbook, sheet_name=name, index=False)
    records = LocalRun(KIND, KIND.settings(), {"files": [path]}, tmp_path).study.records
    assert records.values.to_numpy() == pytest.approx(VALUES)
    assert "export.xlsx/Traffic is not used: it has no climate values." in sentences(
        records.assumptions
    )


def test_a_deserts_own_file_is_in_the_unit_of_the_other_files(tmp_path):
    table = TABLE[["station_id", "YEAR", RAIN]].rename(columns={RAIN: "PRCP"})
    table.loc[table["station_id"] == "0001", "PRCP"] = 80
    run = study(tmp_path, dict(iter(table.groupby("station_id"))))
    assert run.study.records.values["precipitation"].tolist() == table["PRCP"].tolist()
    assert "PRCP states no unit; it is taken to be in mm." in run.summary()


def test_a_word_among_the_numbers_costs_one_value_and_not_the_column(tmp_path):
    table = TABLE.rename(columns={TEMPERATURE: "mean_temp_c"}).astype({"mean_temp_c": object})
    table.loc[3, "mean_temp_c"] = "faulty"
    records = study(tmp_path, table).study.records
    assert records.values["mean_temperature"].count() == len(TABLE) - 1
    assert "faulty" in sentences(records.assumptions)[0]


def test_an_impossible_value_is_missing_and_reported(tmp_path):
    table = TABLE.copy()
    table.loc[0, TEMPERATURE] = 999
    records = study(tmp_path, table).study.records
    assert records.values["mean_temperature"].isna().sum() == 1
    assert sentences(records.assumptions) == [
        f"Read as missing: 1 impossible value of {TEMPERATURE}."
    ]


def test_sections_that_share_a_station_count_once_and_all_get_its_zone(tmp_path):
    run = study(tmp_path, ltpp().drop(columns=["station_id", "VWS_ID"]))
    matrix, zones = run.study.matrix, run.study.zoning.zones
    assert (len(matrix.stations), len(matrix.points)) == (24, 12)
    assert zones[::2].tolist() == zones[1::2].tolist()
    assert "Counted once: 12 stations" in sentences(matrix.notes)[0]


@pytest.mark.parametrize(
    "names",
    [
        ("Mean Temp (°F)", "Freezing index (F-days)", "Precipitation (in)"),
        ("mean_temp_f", "freeze_index_f_days", "total_precip_inches"),
        ("Temperature", "Freezing Index", "Rainfall"),
    ],
)
def test_us_units_are_recognised(tmp_path, names):
    us = pd.DataFrame(VALUES * [1.8, 1.8, 1 / 25.4] + [32, 0, 0], columns=names)
    records = study(tmp_path, TABLE[["station_id", "YEAR"]].join(us)).study.records
    assert records.values.to_numpy() == pytest.approx(VALUES)


def test_a_unit_that_nothing_shows_is_asked_for(tmp_path):
    table = TABLE[["station_id", "YEAR", FREEZE]].rename(columns={FREEZE: "Freezing index"})
    with pytest.raises(InputError, match="What are temperatures in"):
        study(tmp_path, table).study.records
    said = {("reading", "files", "*", "answers", "temperature_unit"): "us"}
    values = study(tmp_path, table, said).study.records.values
    assert values["freeze_index"].to_numpy() == pytest.approx(VALUES[:, 1] / 1.8)


def test_a_column_per_parameter_and_year(tmp_path):
    wide = TABLE.pivot(index="station_id", columns="YEAR", values=[TEMPERATURE, FREEZE, RAIN])
    wide.columns = [f"{name}_{year}" for name, year in wide.columns]
    records = study(tmp_path, wide.reset_index()).study.records
    assert records.values.to_numpy() == pytest.approx(VALUES)


def test_long_term_means_need_no_year(tmp_path):
    matrix = study(tmp_path, TABLE.query("YEAR == 1990").drop(columns="YEAR")).study.matrix
    assert (matrix.years, matrix.annual, matrix.points.shape) == (None, False, (12, 3))


def test_marks_for_no_data_are_not_values(tmp_path):
    table = TABLE.assign(MAX_ANN_HUM_AVG=80, sunshine=np.arange(len(TABLE)), ELEVATION=5)
    table.loc[0, [RAIN, "MAX_ANN_HUM_AVG"]] = -9999, 0
    values = study(tmp_path, table).study.records.values
    assert list(values)[3:] == ["high_humidity", "sunshine"]
    assert values.isna().sum().tolist() == [0, 0, 1, 1, 0]


def test_stations_without_coordinates_are_kept_and_counted(tmp_path):
    table = TABLE.copy()
    table.loc[table["station_id"] == "0003", ["LATITUDE", "LONGITUDE"]] = 0
    records = study(tmp_path, table).study.records
    assert len(records.stations) == 12
    assert sentences(records.notes)[0].startswith("No coordinates for 1 station")


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (TABLE.assign(YEAR=1990), r"climate\.csv has different values for station '0000' in 1990"),
        (TABLE.drop(columns="YEAR"), "and no year column"),
        (TABLE.drop(columns="station_id"), "no column for the station"),
        (TABLE.assign(YEAR=TABLE["YEAR"] - 1900), "YEAR holds no years"),
        (TABLE[["station_id", "LATITUDE", "LONGITUDE"]], "no annual climate values"),
    ],
)
def test_tables_that_cannot_be_used_say_why(tmp_path, table, said):
    with pytest.raises(InputError, match=said):
        study(tmp_path, table).study.records
