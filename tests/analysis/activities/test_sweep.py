import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn.metrics import adjusted_rand_score, silhouette_score

from scenarist.analysis.activities import penalties
from scenarist.analysis.activities import sweep as sweep_module
from scenarist.analysis.activities.alignment import Scoring, dissimilarities
from scenarist.analysis.activities.projection import project
from scenarist.analysis.errors import InputError
from scenarist.exports.activities.tables import cluster_files
from scenarist.presentation.activities.names import cluster_names

QUICK = {"fuzzy.max_k": 6, "fuzzy.starts": 4}


def letters(*days, **columns):
    return pd.DataFrame({"person": range(len(days)), "sequence": days, **columns})


def labels(run):
    return run.study.patterns.memberships.argmax(axis=1)


def test_the_planted_kinds_of_day_are_found_and_named(study, simulated):
    episodes, persons, kinds = simulated
    run = study(QUICK, episodes=episodes, persons=persons)
    patterns = run.study.patterns
    assert len(patterns.clusters) == 5
    assert adjusted_rand_score(kinds, labels(run)) > 0.9
    names = cluster_names(run.study)
    named = {kinds[c.typical[0]]: names[c.number - 1].split(",")[0] for c in patterns.clusters}
    assert (named["school"], named["late shift"], named["outing"]) == ("School", "Work", "Social")
    shares = [cluster.share for cluster in patterns.clusters]
    assert shares == sorted(shares, reverse=True)


def test_scores_and_typical_diaries_are_those_of_all_diaries_repeats_included(study, simulated):
    run = study(
        QUICK | {"alignment.location_weight": 0, "diaries.slice_minutes": 60}, e=simulated[0]
    )
    diaries, patterns, own = run.study.diaries, run.study.patterns, labels(run)
    assert len(diaries.activities) < 0.9 * len(diaries.table)
    distances = dissimilarities(
        diaries.activities[diaries.sequences], Scoring(10 * np.eye(9), 1, 0.1)
    )
    expected = silhouette_score(distances, own, metric="precomputed")
    assert patterns.partition.silhouette == pytest.approx(expected, abs=1e-5)
    assert patterns.partition.dunn == pytest.approx((patterns.memberships**2).sum(axis=1).mean())
    for index, cluster in enumerate(patterns.clusters):
        means = distances[:, own == index].mean(axis=1)
        assert means[cluster.typical[0]] == pytest.approx(means[own == index].min())


def test_distributions_equal_a_weighted_cross_table(study, simulated):
    episodes, persons, _ = simulated
    run = study(QUICK | {"choice.k": 3}, episodes=episodes, persons=persons)
    patterns, shares = run.study.patterns, persons["weight"] / persons["weight"].sum()
    (gender,) = (each for each in patterns.distributions if each.attribute.key == "gender")
    fuzzy = pd.DataFrame(patterns.memberships).mul(shares, axis=0).groupby(persons["gender"]).sum()
    crisp = pd.crosstab(persons["gender"], labels(run), shares, aggfunc="sum")
    assert gender.fuzzy == pytest.approx(fuzzy.to_numpy())
    assert gender.crisp == pytest.approx(crisp.to_numpy())


def test_the_order_of_rows_changes_nothing(study, simulated):
    def memberships(episodes):
        run = study(QUICK, episodes=episodes)
        return run.study.patterns.memberships[run.study.diaries.table["person"].argsort()]

    shuffled = simulated[0].sample(frac=1, random_state=0)
    assert np.array_equal(memberships(shuffled), memberships(simulated[0]))


def test_location_parts_days_that_differ_only_in_place(study):
    rows = [
        row
        for person in range(12)
        for row in (
            (person, "04:00", f"08:{person // 2}0", "Rest", "Home"),
            (person, f"08:{person // 2}0", "17:00", "Work", "Office" if person % 2 else "Home"),
            (person, "17:00", "04:00", "Rest", "Home"),
        )
    ]
    episodes = pd.DataFrame(rows, columns=["person", "start", "end", "activity", "location"])
    assert adjusted_rand_score(labels(study({"choice.k": 2}, e=episodes)), [0, 1] * 6) == 1
    ignored = labels(study({"choice.k": 2, "alignment.location_weight": 0}, e=episodes))
    assert np.array_equal(ignored[::2], ignored[1::2])


def test_each_side_of_the_comparison_is_the_study_under_those_penalties(study, simulated):
    low = study(QUICK | {"choice.k": 5}, episodes=simulated[0])
    penalties = {"alignment.gap_open": 8, "alignment.gap_extend": 3, "choice.k": 5}
    high = study(QUICK | penalties, episodes=simulated[0])
    comparison = low.study.penalties
    scores = [sweep.partitions[5].silhouette for sweep in comparison.sweeps.values()]
    assert scores == [run.study.patterns.partition.silhouette for run in (low, high)]
    assert scores[0] != scores[1]
    overlap = pd.crosstab(labels(low), labels(high)).max(axis=1).sum() / 400
    assert comparison.agreement[5] == pytest.approx(overlap)


def test_past_the_limit_a_sample_is_fitted_and_everyone_is_placed(study, simulated, monkeypatch):
    changes = QUICK | {"choice.k": 5}
    whole = labels(study(changes, episodes=simulated[0]))
    for name, size in (("MOST_FITTED", 200), ("SAMPLE_FITTED", 150), ("_PLACED_AT_ONCE", 90)):
        monkeypatch.setattr(sweep_module, name, size)
    monkeypatch.setattr(penalties, "COMPARED", 100)
    run = study(changes, episodes=simulated[0])
    assert np.count_nonzero(run.study.sweep.fit_weights) == 150
    assert run.study.patterns.memberships.sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert adjusted_rand_score(whole, labels(run)) > 0.95
    assert (run.study.penalties.rows, run.study.penalties.agreement[5] > 0.9) == (100, True)


def test_a_diary_without_weight_gets_memberships_and_no_share(study):
    table = letters("AAAAAAAA", "BBBBBBBB", "AAAAAAAB", weight=[3, 1, 0])
    patterns = study(diaries=table).study.patterns
    assert [cluster.share for cluster in patterns.clusters] == [0.75, 0.25]
    assert patterns.memberships[2, 0] > 0.9


def test_diaries_of_pure_noise_still_get_memberships_that_have_not_collapsed(study):
    noise = np.random.default_rng(0).choice(list("ABCDEFGH"), (200, 96))
    run = study({"fuzzy.max_k": 3, "fuzzy.starts": 2}, diaries=letters(*map("".join, noise)))
    assert run.study.sweep.usable == [2, 3]
    assert "clusters are weak" in " ".join(run.summary())
    with pytest.raises(InputError, match="exponent of 2 the clusters collapse"):
        study({"fuzzy.exponent": 2}, diaries=letters(*map("".join, noise))).study.sweep


def test_there_are_no_more_clusters_than_distinct_diaries(study):
    table = letters(*["AAAAAAAA", "BBBBBBBB", "AAAACCCC"] * 3)
    assert study(diaries=table).study.sweep.usable == [2, 3]
    with pytest.raises(InputError, match="only 3 distinct"):
        study({"choice.k": 12}, diaries=table).study.patterns
    with pytest.raises(InputError, match="only one distinct"):
        study(diaries=letters("AAAAAAAA", "AAAAAAAA")).study.sweep


def test_points_on_a_plane_are_projected_at_their_distances():
    points = np.random.default_rng(0).normal(size=(30, 2))
    plane = project(cdist(points, points), np.arange(1.0, 31), seed=0)
    assert pdist(plane.points) == pytest.approx(pdist(points), abs=1e-5)
    assert plane.explained == pytest.approx(1)


def test_a_typed_name_follows_its_cluster_into_the_tables(study, simulated):
    changes = {"fuzzy.max_k": 3, "fuzzy.starts": 2, "choice.k": 3}
    first, second, third = cluster_names(study(changes, episodes=simulated[0]).study)
    renamed = study(changes | {"choice.names": {second: "Mine"}}, episodes=simulated[0]).study
    assert cluster_files(renamed)["clusters.csv"]["name"].tolist() == [first, "Mine", third]
