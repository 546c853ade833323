import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from harness.intervals import simulated_intervals
from scenarist.analysis.clustering import compare as comparing
from scenarist.analysis.clustering.dataset import Dataset
from scenarist.analysis.clustering.methods import METHODS
from scenarist.analysis.clustering.robustness import check_robustness
from scenarist.analysis.clustering.settings import (
    METHOD_KEYS,
    Choice,
    ClusteringSettings,
    method_flags,
)
from scenarist.analysis.errors import Cancelled, InputError
from scenarist.presentation.clustering import charts, cluster_charts, summaries
from scenarist.presentation.messages import sentences, worded
from scenarist.presentation.palette import series_colour
from scenarist.presentation.titles import METHOD_NAMES

EVERY = tuple(METHOD_NAMES)


def compare(dataset, settings=None, seed=0, **more):
    return comparing.compare(dataset, settings or ClusteringSettings(), seed, **more)


def only(method, k, **more):
    return ClusteringSettings(methods=(method,), k_min=k, k_max=k, **more)


def mixed(numbers, categories):
    return Dataset(pd.DataFrame({"x": numbers, "c": list(categories)}), ("c",))


def blobs(count, rows=120):
    groups = np.arange(rows) % count
    noise = np.random.default_rng(0).normal(0, 0.03, (rows, count))
    return Dataset(pd.DataFrame(np.eye(count)[groups] + noise).add_prefix("x")), groups


@pytest.fixture(scope="module")
def traffic():
    return compare(simulated_intervals(700, 2), ClusteringSettings(methods=EVERY, k_max=9), seed=3)


@pytest.mark.parametrize("method", EVERY)
def test_a_partition_is_the_same_alone_and_on_any_threads(traffic, method, monkeypatch):
    for threads in "13":
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        alone = compare(traffic.dataset, only(method, 6), seed=3)
        assert list(alone.partitions) == [(method, 6)]
        assert (alone.pick(Choice()).labels == traffic.partitions[method, 6].labels).all()


def test_every_method_has_a_name():
    assert list(METHODS) == list(METHOD_KEYS) == list(METHOD_NAMES)


@pytest.mark.parametrize("score", ["wss", "silhouette"])
def test_a_point_of_a_curve_picks_its_method_and_k(traffic, score):
    curves = charts.score_chart(traffic, traffic.pick(Choice()), score).marks[: len(EVERY)]
    chosen = traffic.recommendation.method
    assert len({curve.colour for curve in curves[:-1]} - {curves[-1].colour}) == 1
    for method, curve in zip(sorted(EVERY, key=chosen.__eq__), curves, strict=True):
        assert curve.hover[0].startswith(f"{METHOD_NAMES[method]}, k = ")
        picks = [{"choice.method": method, "choice.k": k} for k in curve.x]
        assert [click.changes for click in curve.clicks] == picks


def test_a_dendrogram_gives_each_cluster_its_colour_and_its_rows(traffic):
    *_, tips, _cut = charts.dendrogram(traffic, "ward", 5).marks
    sizes = pd.Series([int(text.split()[0]) for text in tips.hover]).groupby(np.array(tips.colour))
    expected = np.bincount(traffic.partitions["ward", 5].labels)
    assert sizes.sum()[list(map(series_colour, range(5)))].tolist() == expected.tolist()


def test_every_partition_has_k_clusters_largest_first(traffic):
    assert len(traffic.partitions) == len(EVERY) * 8
    for (_, k), partition in traffic.partitions.items():
        sizes = np.bincount(partition.labels)
        assert len(sizes) == k and sizes.min() > 0 and (np.diff(sizes) <= 0).all()


def test_the_recommendation_is_useful_and_says_why(traffic):
    best = pickle.loads(pickle.dumps(traffic)).recommendation
    scores = traffic.scores(traffic.pick(Choice()))
    assert 4 <= best.k <= 8 and scores["largest_share"] < 0.75
    assert min(scores["isolation_incident"], scores["isolation_rain"]) > 0.7
    assert scores["silhouette"] < traffic.scorecard["silhouette"].max()
    reason = summaries.reason(traffic, Choice())
    assert "has the highest silhouette" in reason and "of rain rows" in reason


def test_a_choice_may_leave_the_method_or_k_open(traffic):
    assert traffic.pick(Choice(k=3)).k == 3
    assert traffic.pick(Choice(method="Ward")).method == "ward"
    assert "Use it with care" in summaries.reason(traffic, Choice(method="single", k=2))
    assert traffic.pick(Choice(k=12)).k == 9
    assert "no result with 12 clusters, so 9 are used" in worded(traffic.unmet(Choice(k=12)))
    with pytest.raises(InputError, match="no method called 'dbscan'"):
        method_flags("dbscan", None)


@pytest.mark.parametrize("count", [2, 3, 5, 10])
def test_distinct_groups_are_recommended_whatever_their_number(count):
    dataset, groups = blobs(count)
    comparison = compare(dataset, ClusteringSettings(methods=("kmeans", "single"), k_max=13))
    assert adjusted_rand_score(comparison.pick(Choice()).labels, groups) == 1
    robustness = check_robustness(comparison, Choice())
    assert robustness.stability == 1 and (robustness.cluster_stability == 1).all()
    assert robustness.gap_k == comparison.suggestions["kmeans"].silhouette == count


def test_clusters_of_noise_are_not_stable():
    table = pd.DataFrame(np.random.default_rng(0).random((150, 8))).add_prefix("x")
    robustness = check_robustness(compare(Dataset(table), only("ward", 6)), Choice())
    assert "not stable" in summaries.stability_verdict(robustness, "row")


@pytest.mark.parametrize("stations", [2, 8, 40])
def test_more_stations_do_not_drown_the_events(stations):
    for seed in range(3):
        dataset = simulated_intervals(1000, stations, seed)
        scores = compare(dataset, only("kprototypes", 7), seed).scorecard.iloc[0]
        assert scores["isolation_incident"] >= 0.7 and scores["isolation_rain"] >= 0.7


def test_two_step_never_mixes_eventful_and_uneventful_rows(traffic):
    eventful = np.any(list(traffic.dataset.events.values()), axis=0)
    for k in traffic.ks():
        labels = traffic.partitions["two-step", k].labels
        assert not set(labels[eventful]) & set(labels[~eventful])


@pytest.mark.parametrize("method", ["kmeans", "pcamix", "kmedoids", "ward", "kmodes"])
def test_a_heavy_weight_decides_the_partition(method):
    a, b = np.arange(80) % 2, np.arange(80) // 40
    table = pd.DataFrame({"a": a, "b": b})
    for name, groups in (("a", a), ("b", b)):
        comparison = compare(Dataset(table, weights={name: 9}), only(method, 2))
        assert adjusted_rand_score(comparison.pick(Choice()).labels, groups) == 1


def test_a_sample_gives_nearly_the_exact_scores_and_says_so(traffic):
    sampled = compare(traffic.dataset, ClusteringSettings(k_max=6), seed=3, paired_rows=350)
    assert any("stratified sample" in note for note in sentences(sampled.notes))
    assert all(len(partition.labels) == 700 for partition in sampled.partitions.values())
    for k in sampled.ks():
        near, exact = (c.scores(c.partitions["kprototypes", k]) for c in (sampled, traffic))
        assert near["silhouette"] == pytest.approx(exact["silhouette"], abs=0.03)


def test_cancelling_stops_the_work(traffic):
    def cancel(done, doing):
        if done > 0.4:
            raise Cancelled

    with pytest.raises(Cancelled):
        compare(traffic.dataset, progress=cancel)


def test_nine_close_rows_and_a_far_one_make_six_clusters():
    dataset = mixed([*np.arange(9) / 100, 1000], "a" * 9 + "b")
    comparison = compare(dataset)
    assert comparison.ks("kprototypes") == tuple(range(2, 11))
    assert len(set(comparison.pick(Choice(method="kprototypes", k=6)).labels)) == 6


def test_three_distinct_rows_stop_the_sweep_at_three():
    dataset = mixed([1, 2, 3] * 6, "abc" * 6)
    comparison = compare(dataset)
    assert comparison.ks() == (2, 3)
    assert "only 3 distinct rows" in worded(comparison.unmet(Choice(k=5)))
    with pytest.raises(InputError, match="only 3 distinct rows"):
        compare(dataset, only("ward", 5))


def test_a_blank_category_is_explained():
    comparison = compare(mixed([1, 2, 3, 4], ["a", None, "b", "a"]))
    assert any("a blank as a category of its own" in note for note in sentences(comparison.notes))


def test_centres_keep_their_columns_and_types():
    table = pd.DataFrame({"kind": list("aabb"), "size": [1, 2, 9, 10]})
    comparison = compare(Dataset(table, ("kind",)), only("kprototypes", 2))
    centres = comparison.centres(comparison.pick(Choice()).labels)
    assert centres.to_dict("list") == {"kind": ["a", "b"], "size": [1.5, 9.5]}


def test_numbers_alone_run_and_a_constant_column_is_dropped():
    table = pd.DataFrame({"volume": [10, 20, 30, 45], "cold": [-9, -2, -7, -1], "rain": 0})
    comparison = compare(Dataset(table))
    assert comparison.space.numeric == ("volume", "cold")
    assert len(comparison.components.eigenvalues) == 2
    assert any("constant" in note and "rain" in note for note in sentences(comparison.notes))
    assert set(comparison.left_out) == {"kprototypes", "two-step", "kmodes"}
    assert compare(Dataset(table), only("kprototypes", 2)).methods == ("kprototypes",)


def test_categories_alone_bring_in_kmodes():
    table = pd.DataFrame({"a": list("xxxyyyzz"), "b": list("pppqqqrq")})
    comparison = compare(Dataset(table, ("a", "b")))
    assert "kmodes" in comparison.methods and "numeric column" in worded(
        comparison.left_out["kmeans"]
    )
    with pytest.raises(InputError, match="K-means does not suit"):
        compare(comparison.dataset, only("kmeans", 2))


def test_a_cluster_of_one_in_a_thousand_is_scored_on_a_sample():
    values = np.r_[np.random.default_rng(0).random(999), 500]
    comparison = compare(Dataset(pd.DataFrame({"x": values})), only("kmeans", 2), paired_rows=100)
    assert 999 in comparison.scored_rows and len(comparison.scored_rows) <= 102
    assert comparison.scorecard["silhouette"].iloc[0] == pytest.approx(0.998, abs=0.002)


cells = st.tuples(
    st.sampled_from([-1e9, 0, 0, 1e-9, 1, 2, np.nan]),
    st.sampled_from([0, 1, np.nan]),
    st.sampled_from(["a", "b", "c", None]),
)


@given(
    st.lists(cells, min_size=2, max_size=12),
    st.sampled_from(["minmax", "zscore", "none"]),
    st.sampled_from(EVERY),
)
def test_any_small_table_is_clustered_and_drawn_or_refused_in_words(rows, scale, method):
    table = pd.DataFrame(rows, columns=["x", "y", "c"])
    dataset = replace(Dataset(table, ("c",)), events={"rain": (table["y"] == 1).to_numpy()})
    try:
        comparison = compare(dataset, ClusteringSettings(scale=scale, methods=(method, "ward")))
    except InputError as error:
        assert "only 1 distinct" in str(error)
        return
    assert comparison.scorecard[["wss", "silhouette", "r_squared"]].notna().all(axis=None)
    chosen = comparison.pick(Choice())
    names = [str(number) for number in range(chosen.k)]
    robustness = check_robustness(comparison, Choice(method=comparison.methods[0]))
    assert summaries.stability_verdict(robustness, "row")
    assert charts.dendrogram(comparison, "ward", chosen.k).marks
    assert cluster_charts.silhouette_chart(comparison, chosen, names).marks
    scatter = cluster_charts.scatter_chart(comparison, chosen.labels, names)
    assert sum(len(mark.x) for mark in scatter.marks) == len(table)


def corners(*more):
    centres = np.repeat([[0, 0], [0, 1], [1, 0], [1, 1]], 40, axis=0)
    points = centres + np.random.default_rng(0).normal(0, 0.2, centres.shape)
    return Dataset(pd.DataFrame([*points, *more], columns=["x", "y"]))


def test_a_lone_extreme_row_disqualifies_no_method():
    card = compare(corners([12, 12]), ClusteringSettings(k_max=6)).scorecard
    own = card.query("method == 'kmeans' and k == 5").iloc[0]
    assert (own["smallest_size"], own["flaw"]) == (1, "")


def test_a_tree_of_a_sample_is_not_recommended_unless_format_1_did():
    settings = ClusteringSettings(methods=("ward", "kmeans"), k_max=5)
    sampled = compare(corners(), settings, paired_rows=60)
    assert set(sampled.scorecard.query("method == 'ward'")["flaw"]) == {"sampled"}
    assert sampled.recommendation.method == "kmeans"
    old = compare(corners(), settings.changed({"format_1": True}), paired_rows=60)
    assert "sampled" not in set(old.scorecard["flaw"])
