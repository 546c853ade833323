"""Activity patterns: alignment, fuzzy clustering, the logit, and the whole command.

    python -m benchmarks.activities [--diaries 8400]

The peers are parasail, Biopython, scikit-learn and, if Rscript is on the PATH, R's cluster::fanny.
Alignment and the logit are timed on one core. The alignment peers would take many minutes for
every pair, so they are timed on a sample of the pairs and scaled.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
import parasail
from Bio.Align import PairwiseAligner
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from benchmarks.measure import (
    REAL_DATA,
    SCENARIST,
    Cost,
    print_cost,
    print_header,
    print_row,
    time_call,
    time_process,
)
from scenarist.analysis.activities.alignment import Scoring, alignment_scores, dissimilarities
from scenarist.analysis.activities.logit import fit_logit, probabilities
from scenarist.analysis.activities.sweep import warm_up
from scenarist.analysis.clustering.fanny import fanny

LETTERS = "ABCDEFGHIJKL"
SCORING = Scoring(10 * np.eye(len(LETTERS)), 1, 0.1)
R_FANNY = """
d <- as.dist(matrix(readBin(commandArgs(TRUE)[1], "double", {n}^2), {n}))
fit <- function(k) cluster::fanny(d, k, diss = TRUE, memb.exp = 1.2, tol = 1e-8)$objective[1]
cat(system.time(objectives <- sapply(2:8, fit))[["user.self"]], objectives)
"""


def distinct_diaries(count: int, seed: int = 0) -> np.ndarray:
    """Days at home (state 0) with two to eight spells away, between 06:00 and midnight."""
    random = np.random.default_rng(seed)
    days: dict[bytes, np.ndarray] = {}
    while len(days) < count:
        cuts = np.sort(random.choice(np.arange(8, 80), random.integers(3, 10), replace=False))
        states = [0, *random.zipf(1.6, len(cuts) - 1) % len(LETTERS), 0]
        day = np.repeat(states, np.diff([0, *cuts, 96])).astype(np.int16)
        days[day.tobytes()] = day
    return np.array(list(days.values()))


def time_alignment(job: str, days: np.ndarray) -> None:
    texts = ["".join(LETTERS[state] for state in day) for day in days[:200]]
    pairs = len(days) * (len(days) - 1) / 2
    ours = time_call(lambda: alignment_scores(days, SCORING), repeats=1)
    expected = alignment_scores(days[:200], SCORING)
    matrix = parasail.matrix_create(LETTERS, 100, 0)  # whole numbers only, so all times ten

    def with_parasail(kernel: str) -> list[list[float]]:
        align, profiles = getattr(parasail, kernel), []
        for text in texts:
            profiles.append(parasail.profile_create_16(text, matrix))
        return [[align(profile, text, 10, 1).score / 10 for text in texts] for profile in profiles]

    kernels = ("nw_scan_profile_16", "nw_striped_profile_16")
    assert np.allclose(with_parasail(kernels[0]), expected, atol=1e-3)
    best = min(time_call(partial(with_parasail, kernel), 2).seconds for kernel in kernels)
    print_cost(job, ours, "parasail, scaled", Cost(best * pairs / len(texts) ** 2))
    aligner = PairwiseAligner(
        mode="global", match_score=10, mismatch_score=0, open_gap_score=-1, extend_gap_score=-0.1
    )
    theirs = time_call(lambda: [aligner.score(a, b) for a in texts[:50] for b in texts], 1)
    print_cost(job, ours, "Biopython, scaled", Cost(theirs.seconds * pairs / 50 / len(texts)))


def time_fanny(days: np.ndarray, folder: Path) -> None:
    """Both use one core, so both are timed by the processor's clock. R has one start, we ten."""
    job = f"FANNY, {len(days):,} diaries, k = 2 to 8"
    probe = ["Rscript", "-e", "library(cluster)"]
    if (
        not shutil.which("Rscript")
        or subprocess.run(probe, capture_output=True, check=False).returncode
    ):
        print_row([job, "", "skipped: it needs R and its cluster package", "", ""])
        return
    distances, start = dissimilarities(days, SCORING), time.process_time()
    fits = fanny(distances, range(2, 9), exponent=1.2, seed=0).values()
    ours = Cost(time.process_time() - start)
    distances.astype(float).tofile(folder / "distances")
    (folder / "fanny.R").write_text(R_FANNY.format(n=len(days)), encoding="utf-8")
    command = ["Rscript", folder / "fanny.R", folder / "distances"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    seconds, *objectives = map(float, printed.split())
    worst = max(fit.objective / theirs for fit, theirs in zip(fits, objectives, strict=True))
    peer = f"R cluster::fanny (our objective at most {worst:.4f} of its)"
    print_cost(job, ours, peer, Cost(seconds))


def time_logit(persons: int) -> None:
    random = np.random.default_rng(0)
    columns = [np.eye(5)[random.integers(0, 5, persons)][:, 1:] for _ in range(10)]
    design = np.column_stack([np.ones(persons), *columns])
    shares = probabilities(design, random.normal(0, 0.6, (design.shape[1], 5)))
    ours = time_call(lambda: fit_logit(design, shares, np.ones(persons)))
    rows, chosen = np.repeat(design[:, 1:], 5, axis=0), np.tile(np.arange(5), persons)
    theirs = min(
        time_call(partial(peer.fit, rows, chosen, sample_weight=shares.ravel()), 1).seconds
        for peer in (
            LogisticRegression(C=10, solver=s, tol=1e-6) for s in ("lbfgs", "newton-cholesky")
        )
    )
    print_cost(f"Logit, {persons:,} persons, 5 clusters", ours, "scikit-learn", Cost(theirs))


def time_command(job: str, path: Path, folder: Path) -> None:
    command = (*SCENARIST, "activities", path, "--out", folder / "out", "--no-documents")
    print_cost(job, time_process(*command))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--diaries", type=int, default=8400)
    count = parser.parse_args().diaries
    days = distinct_diaries(count)
    warm_up()
    print_header()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with patch.dict(os.environ, OMP_NUM_THREADS="1"), threadpool_limits(1):
            time_alignment(f"Align {count:,} diaries, one core", days)
            noise = np.random.default_rng(0).integers(0, len(LETTERS), (count // 4, 96), np.int16)
            time_alignment(f"Align {len(noise):,} random sequences, one core", noise)
            for size in (60, 300, 1050):
                time_fanny(days[:size], folder)
            time_logit(2 * count)
        table = pd.DataFrame(np.array(list(LETTERS))[days]).add_prefix("slice_")
        table.to_csv(folder / "diaries.csv", index_label="person")
        time_command(
            f"File to memberships, {count:,} distinct diaries", folder / "diaries.csv", folder
        )
        survey = REAL_DATA / "data" / "diaries" / "nhts_2022"
        if survey.is_dir() and count >= parser.get_default("diaries"):
            time_command("NHTS 2022, 16,589 diaries, with the model", survey, folder)


if __name__ == "__main__":
    main()
