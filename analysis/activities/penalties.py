"""The same diaries under low and under high gap penalties."""

from dataclasses import replace

import numpy as np
from scipy.optimize import linear_sum_assignment

from scenarist.analysis.activities.results import Diaries, FuzzySweep, PenaltyComparison
from scenarist.analysis.activities.settings import PENALTIES, AlignmentSettings, FuzzySettings
from scenarist.analysis.activities.sweep import fit_sweep
from scenarist.analysis.progress import Progress, portion

COMPARED = 2_000  # distinct diaries, at most


def compare_penalties(
    diaries: Diaries,
    study: FuzzySweep,
    alignment: AlignmentSettings,
    fuzzy: FuzzySettings,
    seed: int,
    progress: Progress,
) -> PenaltyComparison:
    sweeps = {}
    for turn, (name, (opening, extension)) in enumerate(PENALTIES.items()):
        own = alignment.changed({"gap_open": opening, "gap_extend": extension})
        trial, report = study, portion(progress, turn / 2, turn / 2 + 0.5)
        if own != alignment or np.count_nonzero(study.fit_weights) > COMPARED:
            trial = fit_sweep(diaries, own, fuzzy, seed, report, COMPARED)
        sweeps[name] = _numbered_like(trial, study)
    low, high = sweeps.values()
    agreement = {
        k: float(np.average(own.labels == high.partitions[k].labels, weights=low.fit_weights))
        for k, own in low.partitions.items()
    }
    return PenaltyComparison(sweeps, agreement, int(np.count_nonzero(low.fit_weights)), low.sampled)


def _numbered_like(trial: FuzzySweep, study: FuzzySweep) -> FuzzySweep:
    """Each cluster takes the number of the study's cluster that it overlaps most."""
    partitions = {}
    for k, partition in trial.partitions.items():
        own = np.nan_to_num(partition.memberships) * trial.fit_weights[:, None]
        _, order = linear_sum_assignment(study.partitions[k].memberships.T @ own, maximize=True)
        partitions[k] = replace(
            partition,
            memberships=partition.memberships[:, order],
            silhouettes=partition.silhouettes[order],
            shares=partition.shares[order],
            days=partition.days[order],
        )
    # A projection's sides are arbitrary: turn it the way that the study's lies.
    _, ours, theirs = np.intersect1d(
        trial.projection.rows, study.projection.rows, return_indices=True
    )
    facing = (trial.projection.points[ours] * study.projection.points[theirs]).sum(axis=0)
    points = trial.projection.points * np.where(facing < 0, -1, 1)
    return replace(
        trial, partitions=partitions, projection=replace(trial.projection, points=points)
    )
