"""Agreement with R's cluster, clValid, clustMixType and PCAmixdata."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import adjusted_rand_score

from scenarist.analysis.clustering.compare import compare
from scenarist.analysis.clustering.criteria import tree_criteria
from scenarist.analysis.clustering.dataset import Dataset
from scenarist.analysis.clustering.gower import Gower
from scenarist.analysis.clustering.medoids import Medoids
from scenarist.analysis.clustering.pcamix import pcamix
from scenarist.analysis.clustering.robustness import gap_statistic
from scenarist.analysis.clustering.scorecard import Spread
from scenarist.analysis.clustering.settings import ClusteringSettings
from scenarist.analysis.clustering.silhouettes import (
    connectivity,
    euclidean_silhouettes,
    nearest_neighbours,
    silhouettes,
)
from scenarist.analysis.clustering.space import build_space
from scenarist.analysis.clustering.trees import cut, link

NOMINAL = ("gender", "worker", "day")


@pytest.fixture
def reference(shared):
    def load(topic, name):
        folder = shared / "reference" / topic
        expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
        return pd.read_csv(folder / f"{name}.csv"), expected

    return load


def ranked(table):
    return Dataset(table, NOMINAL, ordered=("rank",))


def nominal(table):
    return Dataset(table, (*NOMINAL, "rank"))


def gower(dataset):
    return Gower(build_space(dataset)).among(np.arange(len(dataset.table)))


def same(labels, expected):
    return adjusted_rand_score(labels, np.array(expected)) == 1


def test_gower_with_blanks_and_an_ordered_column(reference):
    table, expected = reference("gower", "input")
    assert squareform(gower(ranked(table))) == pytest.approx(expected["ordered"], abs=1e-9)


@pytest.mark.parametrize("weight", [1, 1 + 1e-12], ids=["prince", "weighted"])
def test_pcamix(reference, weight):
    table, expected = reference("pcamix", "input")
    components = pcamix(build_space(Dataset(table, (*NOMINAL, "rank"), weights={"age": weight})))
    assert components.eigenvalues == pytest.approx(expected["eigenvalues"], abs=1e-9)
    assert np.abs(components.scores) == pytest.approx(np.abs(expected["scores"]), abs=1e-8)


def test_pam(reference):
    table, expected = reference("pam", "input_mixed")
    comparison = compare(ranked(table), ClusteringSettings(methods=("kmedoids",), k_max=8), seed=0)
    for run in expected["gower"]:
        partition = comparison.partitions["kmedoids", run["k"]]
        assert same(partition.labels, run["labels"])
        assert comparison.scores(partition)["silhouette"] == pytest.approx(run["avg_silhouette"])
    medoids = Medoids(squareform(pdist(reference("pam", "input_numeric")[0])), 8, seed=0)
    for run in expected["euclidean"]:
        assert medoids.find(run["k"]).tolist() == sorted(run["medoids"])


def test_linkages_on_numbers(reference):
    table, expected = reference("hierarchical", "input_numeric")
    comparison = compare(Dataset(table), ClusteringSettings(scale="none", k_max=8), seed=0)
    trees = {**comparison.trees, "average_sas": link(table.to_numpy(), "average-squared")}
    assert len(trees) == 6
    for name, tree in trees.items():
        assert tree[:, 2] == pytest.approx(expected["euclidean"][name]["heights"], abs=1e-9)
        for k, labels in expected["euclidean"][name]["cuts"].items():
            assert cut(tree, int(k)).tolist() == labels
    for run in expected["kmeans_from_average"]:
        if partition := comparison.partitions.get(("average-kmeans", run["k"])):
            assert same(partition.labels, run["labels"])
            assert comparison.scores(partition)["wss"] == pytest.approx(run["wss"])


@pytest.mark.parametrize("method", ["single", "complete", "average", "centroid"])
def test_linkages_on_gower(reference, method):
    table, expected = reference("hierarchical", "input_mixed")
    comparison = compare(ranked(table), ClusteringSettings(methods=(method,), k_max=8), seed=0)
    for k, labels in expected["gower"][method.replace("centroid", "centroid_r_unsquared")][
        "cuts"
    ].items():
        assert same(comparison.partitions[method, int(k)].labels, labels)


@pytest.mark.parametrize("metric", ["euclidean", "gower"])
def test_silhouettes_and_connectivity(reference, metric):
    name = "input_mixed" if metric == "gower" else "input_numeric"
    table, expected = reference("silhouette_connectivity", name)
    distances = gower(ranked(table)) if metric == "gower" else squareform(pdist(table))
    labelings = np.array([run["labels"] for run in expected[metric]])
    widths = np.array([run["widths"] for run in expected[metric]])
    assert silhouettes(distances, labelings) == pytest.approx(widths, abs=1e-9)
    if metric == "euclidean":
        assert euclidean_silhouettes(table.to_numpy(), labelings) == pytest.approx(widths, abs=1e-7)
    neighbours = nearest_neighbours(distances, 10)
    found = [connectivity(neighbours, labels) for labels in labelings]
    assert found == pytest.approx([run["connectivity"] for run in expected[metric]])


def test_kprototypes_matches_the_best_of_150_starts(reference):
    table, expected = reference("kprototypes", "input")
    settings = ClusteringSettings(methods=("kprototypes",), gamma=expected["lambda"], k_max=8)
    comparison = compare(nominal(table), settings, seed=0)
    for run in expected["runs"]:
        cost = Spread(comparison.space).within(np.array(run["labels"]))[0]
        assert cost == pytest.approx(run["best_cost"])
        assert (
            comparison.scores(comparison.partitions["kprototypes", run["k"]])["wss"] <= cost * 1.002
        )


@pytest.mark.parametrize(
    ("key", "name", "method"),
    [
        ("average", "input_numeric", "average"),
        ("average_sas", "input_numeric", "average-squared"),
        ("ward", "input_numeric", "ward"),
        ("ward_unscaled_uncentred", "input_unscaled", "ward"),
    ],
)
def test_ccc_and_its_companions(reference, key, name, method):
    table, expected = reference("ccc", name)
    points, wanted = table.to_numpy(), expected["definition"][key]
    found = [tree_criteria(points, link(points, method), wanted["k"])]
    if method != "average-squared":
        settings = ClusteringSettings(scale="none", methods=(method,), k_max=15)
        found.append(compare(Dataset(table), settings, seed=0).scorecard)
    for scores in found:
        for ours in ("r_squared", "ccc", "pseudo_f", "pseudo_t2"):
            values = np.array(wanted[ours.replace("r_squared", "r2")], dtype=float)
            assert scores[ours].to_numpy() == pytest.approx(values, abs=1e-7, nan_ok=True)


def test_gap(reference):
    table, expected = reference("gap", "input_numeric")
    run = next(run for run in expected if (run["d_power"], run["space"]) == (2, "scaledPCA"))
    settings = ClusteringSettings(scale="none", methods=("ward",), k_max=10)
    gap = gap_statistic(compare(Dataset(table), settings, seed=0), "ward", references=100)
    assert gap["gap"].tolist() == pytest.approx(run["gap"][1:], abs=0.02)
    assert gap["error"].tolist() == pytest.approx(run["SE_sim"][1:], abs=0.015)
