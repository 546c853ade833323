import numpy as np
import pytest
from scenarist.analysis.errors import InputError
from scenarist.presentation.climate.findings import losses
from scenarist.presentation.messages import sentences
from scipy.stats import zscore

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


def test_a_sparse_parameter_goes_and_the_stations_stay(tmp_path):
    table = TABLE.assign(**{RAIN: TABLE[RAIN].where(NUMBER < 10)})
    matrix = study(tmp_path, table).study.matrix
    assert len(matrix.stations) == 40
    assert losses(matrix) == [
        "Precipitation is not used. Too sparse: it would leave 10 of 40 stations.",
        "So the zones do not tell wet from dry. Choose long-term means and add it to the "
        "parameters, to zone up to 10 stations on precipitation too.",
    ]
    assert matrix.means["precipitation"].count() == 10


@pytest.mark.parametrize(("column", "placed"), [(RAIN, 32), ("sunshine", 40)])
def test_a_fifth_of_the_stations_is_given_up_for_precipitation_only(tmp_path, column, placed):
    table = TABLE.assign(**{column: TABLE[RAIN].where(NUMBER < 32)})
    assert len(study(tmp_path, table).study.matrix.stations) == placed


def test_asking_for_a_sparse_parameter_says_what_it_costs(tmp_path):
    table = TABLE.assign(**{RAIN: TABLE[RAIN].where(NUMBER < 10)})
    asked = {"scope.parameters": ["Mean temperature", RAIN]}
    matrix = study(tmp_path, table, asked).study.matrix
    assert set(sentences(matrix.left_out["reason"])) == {"Precipitation is missing"}
    assert "30 stations" in losses(matrix)[0]
    assert "most of them" in losses(matrix)[0]


def test_thin_years_are_left_out_by_default(tmp_path):
    matrix = study(tmp_path, TABLE[(TABLE["YEAR"] > 1991) | (NUMBER < 5)]).study.matrix
    assert (matrix.years, len(matrix.stations)) == ((1992, 1995), 40)


def test_scattered_gaps_are_estimated_rather_than_cost_most_stations(tmp_path):
    table = TABLE[TABLE["YEAR"] != 1990 + NUMBER % 7]
    matrix = study(tmp_path, table, {"scope.years": "1990-1995"}).study.matrix
    assert len(matrix.stations) == 40
    assert sentences(matrix.notes)[0].startswith("Estimated, to keep 35 stations")
    assert np.abs(matrix.points - study(tmp_path, TABLE).study.matrix.points).max() < 0.15
    strict = {"scope.years": "1990-1995", "scope.fill_pct": 0}
    assert len(study(tmp_path, table, strict).study.matrix.stations) == 5


def test_a_constant_parameter_is_dropped_with_its_reason(tmp_path):
    matrix = study(tmp_path, TABLE.assign(**{FREEZE: 0})).study.matrix
    assert losses(matrix) == ["Freezing index is not used. The same everywhere."]


@pytest.mark.parametrize(
    ("table", "changes", "said"),
    [
        (TABLE, {"scope.years": "1950-1960"}, "The files cover 1990-1995"),
        (TABLE, {"scope.years": "1996-1980"}, "not a span of years"),
        (TABLE, {"scope.parameters": ["hail"]}, "no parameter called 'hail'"),
        (TABLE[NUMBER < 2], {}, "Only 2 stations"),
        (TABLE.assign(**dict.fromkeys(PARAMETERS, 7)), {}, "the same climate"),
    ],
)
def test_a_scope_that_cannot_work_says_why(tmp_path, table, changes, said):
    with pytest.raises(InputError, match=said):
        study(tmp_path, table, changes).study.matrix
