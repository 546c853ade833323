import numpy as np
import pandas as pd
import pytest
from scipy.stats import zscore

from scenarist.analysis.errors import InputError
from scenarist.presentation.climate.findings import losses
from scenarist.presentation.messages import sentences
from tests.analysis.climate.made import FREEZE, RAIN, TEMPERATURE, station_years, study

TABLE = station_years()
NUMBER = TABLE["station_id"].astype(int)
PARAMETERS = [TEMPERATURE, FREEZE, RAIN]


def test_both_layouts_are_z_scores(tmp_path):
    annual = TABLE.pivot(index="station_id", columns="YEAR", values=PARAMETERS)
    mean = TABLE.groupby("station_id")[PARAMETERS].mean()
    for layout, expected in (("annual", annual), ("mean", mean)):
        matrix = study(tmp_path, TABLE, {"scope.layout": layout}).study.matrix
        assert matrix.points == pytest.approx(zscore(expected.to_numpy(), ddof=1))


def test_sparse_precipitation_comes_from_the_neighbours_and_parts_wet_from_dry(tmp_path):
    rain = TABLE[RAIN].where((NUMBER < 12) & (TABLE["YEAR"] == 1990 + NUMBER % 6))
    alike = {TEMPERATURE: TABLE[TEMPERATURE] + 4 * (NUMBER % 4 == 1)}  # as Phoenix and Miami
    run = study(tmp_path, TABLE.assign(**{RAIN: rain}, **alike), {"choice.k": 4}).study
    assert pd.factorize(run.zoning.zones)[0].tolist() == [0, 1, 2, 3] * 10
    assert run.matrix.borrowed["precipitation"].tolist() == [False] * 12 + [True] * 28
    truth = TABLE.groupby("station_id")[RAIN].mean().to_numpy()
    assert run.matrix.means["precipitation"].to_numpy() == pytest.approx(truth, abs=120)
    assert "Precipitation is estimated at 28 stations" in losses(run.matrix)[1]


def test_one_wet_year_is_not_a_wet_climate(tmp_path):
    rain = TABLE[RAIN].where((TABLE["YEAR"] < 1991) | ((TABLE["YEAR"] < 1992) & (NUMBER != 1)))
    table = TABLE.assign(**{RAIN: rain * np.where(NUMBER == 1, 4, 1)})
    points = study(tmp_path, table).study.matrix.points[:, -1]
    assert abs(points[1] - points[5]) < 0.25 * abs(points[0] - points[5])


@pytest.mark.parametrize("changes", [{}, {"scope.estimate": False}])
def test_precipitation_that_cannot_be_estimated_goes_and_the_stations_stay(tmp_path, changes):
    table = TABLE.assign(**{RAIN: TABLE[RAIN].where(NUMBER < 10)})
    table = table if changes else table.drop(columns=["LATITUDE", "LONGITUDE"])
    matrix = study(tmp_path, table, changes).study.matrix
    assert len(matrix.stations) == 40
    assert (
        losses(matrix)[0]
        == "Precipitation is not used (too sparse: it would leave 10 of 40 stations)."
    )
    assert "do not tell wet from dry" in losses(matrix)[1]
    assert matrix.means["precipitation"].count() == 10


@pytest.mark.parametrize(("column", "placed"), [(RAIN, 32), ("sunshine", 40)])
def test_a_fifth_of_the_stations_is_given_up_for_precipitation_only(tmp_path, column, placed):
    table = TABLE.assign(**{column: TABLE[RAIN].where(NUMBER < 32)})
    assert len(study(tmp_path, table, {"scope.estimate": False}).study.matrix.stations) == placed


def test_nothing_is_estimated_from_stations_out_of_reach(tmp_path):
    table = TABLE.assign(**{RAIN: TABLE[RAIN].where(NUMBER % 4 == 0)})
    asked = {"scope.parameters": ["Mean temperature", RAIN]}
    matrix = study(tmp_path, table, asked).study.matrix
    assert set(sentences(matrix.left_out["reason"])) == {"Precipitation is missing"}
    assert "30 stations" in losses(matrix)[0]
    assert "most of them" in losses(matrix)[0]


@pytest.mark.parametrize("lacks", [1, 4])
def test_a_station_that_lacks_years_gets_its_zone(tmp_path, lacks):
    table = TABLE[(NUMBER != 6) | (TABLE["YEAR"] >= 1990 + lacks)]
    assert study(tmp_path, table).study.zoning.zones.tolist() == [0, 1, 2, 3] * 10


def test_a_chosen_parameter_that_the_files_no_longer_have_is_passed_over(tmp_path):
    matrix = study(tmp_path, TABLE, {"scope.parameters": ["hail", RAIN]}).study.matrix
    assert [parameter.key for parameter in matrix.used] == ["precipitation"]
    assert "no parameter called 'hail'" in losses(matrix)[0]


def test_thin_years_are_left_out_by_default(tmp_path):
    matrix = study(tmp_path, TABLE[(TABLE["YEAR"] > 1991) | (NUMBER < 5)]).study.matrix
    assert (matrix.years, len(matrix.stations)) == ((1992, 1995), 40)


def test_scattered_gaps_are_estimated_rather_than_cost_most_stations(tmp_path):
    table = TABLE[TABLE["YEAR"] != 1990 + NUMBER % 7]
    matrix = study(tmp_path, table, {"scope.years": "1990-1995"}).study.matrix
    assert len(matrix.stations) == 40
    assert sentences(matrix.notes)[0].startswith("Missing years are estimated at 35 stations")
    assert np.abs(matrix.points - study(tmp_path, TABLE).study.matrix.points).max() < 0.15
    strict = {"scope.years": "1990-1995", "scope.fill_pct": 0}
    assert len(study(tmp_path, table, strict).study.matrix.stations) == 5


def test_a_constant_parameter_is_dropped_with_its_reason(tmp_path):
    matrix = study(tmp_path, TABLE.assign(**{FREEZE: 0})).study.matrix
    assert losses(matrix) == ["Freezing index is not used (the same everywhere)."]


@pytest.mark.parametrize(
    ("table", "changes", "said"),
    [
        (TABLE, {"scope.years": "1950-1960"}, "The files cover 1990-1995"),
        (TABLE, {"scope.years": "1996-1980"}, "not a span of years"),
        (TABLE[NUMBER < 2], {}, "Only 2 stations"),
        (TABLE.assign(**dict.fromkeys(PARAMETERS, 7)), {}, "the same climate"),
    ],
)
def test_a_scope_that_cannot_work_says_why(tmp_path, table, changes, said):
    with pytest.raises(InputError, match=said):
        study(tmp_path, table, changes).study.matrix
