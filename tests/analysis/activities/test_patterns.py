"""The suggested number of clusters, and names that follow their persons."""

import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.activities.results import FuzzyPartition, FuzzySweep
from scenarist.presentation.activities.names import cluster_names, name_keys
from scenarist.workspace.migrations import from_format_1


def diaries(seed, **counts):
    """Days at home, at work and at school; and errands, of which no two are alike."""
    random, days = np.random.default_rng(seed), []
    for kind, count in counts.items():
        for _ in range(count):
            day = np.full(48, "H")
            for _ in range(4 * (kind == "errands")):
                start = random.integers(6, 36)
                day[start : start + random.integers(2, 9)] = random.choice(list("ABCDEFGIJK"))
            if kind in ("work", "school"):
                start = 8 + random.integers(2)
                day[start : start + {"work": 18, "school": 13}[kind] + random.integers(2)] = kind[
                    0
                ].upper()
            days.append("".join(day))
    return pd.DataFrame({"id": range(len(days)), "sequence": days})


def sweep_of(*partitions):
    """Each partition is its rows' labels and its clusters' silhouettes; rows weigh the same."""
    fits = {}
    for labels, widths in partitions:
        shares, widths = np.bincount(labels) / len(labels), np.array(widths)
        fits[len(widths)] = FuzzyPartition(
            np.eye(len(widths))[labels],
            1.2,
            0,
            1,
            True,
            False,
            None,
            None,
            shares @ widths,
            widths,
            shares,
            None,
        )
    return FuzzySweep(None, np.ones(len(labels)), fits, None, 0, False)


def test_a_clear_pattern_among_varied_days_raises_k_and_half_of_a_clear_one_does_not():
    two = [0] * 6 + [1] * 4, [0.8, -0.1]
    school = [0] * 6 + [1] * 3 + [2], [0.7, -0.2, 0.6]
    halves = [0] * 3 + [2] * 3 + [1] * 4, [0.6, -0.1, 0.6]
    as_released = from_format_1("activities", {})["choice"]["rule"]
    assert sweep_of(two, school).suggested(as_released) == 2
    assert sweep_of(two, school).suggested() == 3
    assert sweep_of(two, halves).suggested() == 2


@pytest.mark.parametrize("counts", [{"home": 90, "work": 40, "school": 20}, {"errands": 150}])
def test_planted_patterns_and_none_keep_the_highest_silhouette(study, counts):
    sweep = study({"fuzzy.max_k": 6}, days=diaries(0, **counts)).study.sweep
    assert sweep.suggested() == sweep.highest_silhouette


def test_a_typed_name_follows_its_persons_to_other_ks_and_settings(study):
    days = diaries(1, home=90, work=40, school=20, errands=30)

    def at(k, names=None, **more):
        changes = {"fuzzy.max_k": 6, "choice.k": k, "choice.names": names or {}, **more}
        return study(changes, days=days).study

    def name_of(own, row):
        return cluster_names(own)[own.patterns.memberships[row].argmax()]

    first, rows = at(4), {"Homebodies": 0, "Workers": 100, "Pupils": 140}
    typed = {
        name_keys(first)[first.patterns.memberships[row].argmax()]: n for n, row in rows.items()
    }
    for other in (at(3, typed), at(4, typed, **{"diaries.slice_minutes": 60})):
        assert [name_of(other, row) for row in (0, 100)] == ["Homebodies", "Workers"]
    assert set(rows.keys()) <= set(cluster_names(at(6, typed)))
    # The pupils are a small part of whichever cluster takes them in.
    assert "Pupils" not in cluster_names(at(2, typed))
