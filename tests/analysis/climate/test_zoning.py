import json

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, calinski_harabasz_score

from scenarist.analysis.climate.regions import REGIONS, UNKNOWN, customary_regions
from scenarist.analysis.climate.settings import ZONE_METHODS
from scenarist.analysis.climate.tree import suggest
from scenarist.analysis.errors import InputError
from scenarist.examples.climate import write_example
from scenarist.presentation.climate import charts, maps, tables
from scenarist.workspace.kinds.climate import KIND
from scenarist.workspace.local_run import LocalRun
from tests.analysis.climate.made import station_years, study

TABLE = station_years()


@pytest.fixture(scope="module")
def sixty(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    write_example(folder, seed=3)
    return LocalRun(KIND, KIND.settings().changed({"choice.k": 60}), {"files": [folder]}, folder)


@pytest.mark.parametrize("method", ZONE_METHODS)
def test_plain_climates_are_found_and_numbered_from_the_warmest(tmp_path, method):
    zoning = study(tmp_path, TABLE, {"choice.method": method}).study.zoning
    assert zoning.zones.tolist() == [0, 1, 2, 3] * 10
    assert zoning.by_region[list(REGIONS)].idxmax(axis=1).tolist() == [
        REGIONS[at] for at in (1, 3, 0, 2)
    ]


def test_the_methods_agree_with_scipy_and_scikit_learn(sixty):
    points, rivals = sixty.study.matrix.points, sixty.study.rivals
    average = fcluster(linkage(pdist(points, "sqeuclidean"), "average"), 60, "maxclust")
    seeds = pd.DataFrame(points).groupby(average).mean().to_numpy()
    seeded = KMeans(60, init=seeds, n_init=1, tol=0).fit_predict(points)
    assert adjusted_rand_score(average, rivals.zonings["average"].zones) == 1
    assert adjusted_rand_score(seeded, sixty.study.zoning.zones) == 1
    assert sixty.study.zoning.explained == pytest.approx(rivals.scores["r_squared"][0])
    criteria = sixty.study.tree.criteria
    assert criteria.index[-1] == 200
    assert criteria.loc[60, "pseudo_f"] == pytest.approx(calinski_harabasz_score(points, average))
    eigenvalues = np.linalg.eigvalsh(np.corrcoef(points.T))[::-1]
    shown = tables.component_table(sixty.study.tree).frame["Eigenvalue"]
    assert shown.to_numpy() == pytest.approx(eigenvalues[: len(shown)])


def test_the_statistics_agree_with_the_reference(shared, tmp_path):
    folder = shared / "reference" / "ccc"
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    table = pd.read_csv(folder / "input_numeric.csv").add_prefix("measure_")
    criteria = study(tmp_path, table.rename_axis("station").reset_index()).study.tree.criteria
    for name in ("r2", "pseudo_f", "pseudo_t2", "ccc"):
        values = expected["definition"]["average_sas"][name]
        found = criteria.loc[expected["k"], name.replace("r2", "r_squared")].to_numpy()
        assert found == pytest.approx(np.array(values, float), rel=1e-6, nan_ok=True)


def test_a_rising_ccc_suggests_its_first_large_supported_jump():
    criteria = pd.DataFrame({"ccc": 0.2, "pseudo_f": -1.0, "pseudo_t2": 5.0}, range(1, 201))
    criteria.loc[[10, 61, 70, 80, 150], ["ccc", "pseudo_f"]] = np.c_[
        [1, 4, 6, 5, 9], [9, 9, -1, 9, 9]
    ]
    criteria.loc[[9, 60, 69, 79, 149], "pseudo_t2"] = 70
    criteria[["ccc", "pseudo_f"]] = criteria[["ccc", "pseudo_f"]].cumsum()
    criteria["r_squared"] = criteria.index / 80
    assert suggest(criteria, 86, hold=0).k == 61
    assert suggest(criteria, 86, hold=0.9).k == 80
    assert suggest(criteria, 86, hold=0.1).k == 61  # none supported between 8 and 16


def test_a_point_of_a_curve_picks_its_number_of_zones(sixty):
    curve, *_, diamonds = charts.criterion_chart(sixty.study.tree, "ccc", 60).marks
    for mark in (curve, diamonds):
        assert [click.changes for click in mark.clicks] == [{"choice.k": k} for k in mark.x]


def test_too_many_zones_are_refused(tmp_path):
    with pytest.raises(InputError, match="only 40 distinct stations"):
        study(tmp_path, TABLE, {"choice.k": 41}).study.zoning


def test_the_regions_turn_just_over_their_limits():
    means = pd.DataFrame(
        {"precipitation": [508, 508.1, 508, np.nan], "freeze_index": [83.3, 83.3, 83.4, 500]}
    )
    expected = ["Dry no-freeze", "Wet no-freeze", "Dry freeze", UNKNOWN]
    assert customary_regions(means).tolist() == expected


def test_sixty_zones_stay_apart_on_the_map(sixty):
    from scipy.spatial import KDTree

    matrix, zoning = sixty.study.matrix, sixty.study.zoning
    places = matrix.stations[["longitude", "latitude"]].to_numpy()
    nearest = KDTree(places).query(places, 2)[1][:, 1]
    styles = zoning.styles
    colours, border = (
        styles["colour"].to_numpy()[zoning.zones],
        zoning.zones != zoning.zones[nearest],
    )
    assert border.sum() > 50
    assert (colours != colours[nearest])[border].all()
    assert zoning.zones[styles["label_at"]].tolist() == list(range(60))
    assert len(maps.zone_map(sixty.study, zoning).marks[-1].labels) == 60
