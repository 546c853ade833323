"""The average-link tree of the stations, and the numbers of zones that its statistics suggest."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.climate.matrix import Matrix
from scenarist.analysis.clustering.criteria import tree_criteria
from scenarist.analysis.clustering.pca import Components, oriented
from scenarist.analysis.clustering.trees import link
from scenarist.analysis.notes import Note, note
from scenarist.analysis.progress import Progress

CLEAR_CCC = 3
STATIONS_A_ZONE = 10  # with fewer on average, the CCC cannot be trusted
ALWAYS_ALLOWED = 8  # zones, however few the stations
SHORTLIST = 3
# Which of several like jumps is the largest changes with the years chosen, so the first is taken.
LARGE_JUMP = 0.75  # of the largest


@dataclass(frozen=True)
class ZoneSuggestion:
    k: int
    reason: Note
    most: int  # the most zones that were considered
    shortlists: dict[str, list[int]]  # by statistic, best first


@dataclass(frozen=True)
class Tree:
    merges: np.ndarray
    criteria: pd.DataFrame  # by k: wss, r_squared, pseudo_f, pseudo_t2, ccc
    suggestion: ZoneSuggestion
    components: Components  # with the scores of the first three only
    distinct: int  # different rows, which is the most zones there can be


def grow_tree(matrix: Matrix, most_zones: int, hold_pct: int, progress: Progress) -> Tree:
    points = matrix.points
    progress(0, note("progress.joining_stations"))
    merges = link(points, "average-squared")
    distinct = 1 + int((merges[:, 2] > 0).sum())
    progress(0.7, note("progress.scoring_zones"))
    ks = range(1, min(most_zones, distinct) + 1)
    criteria = tree_criteria(points, merges, ks).set_index("k")
    most = min(max(len(points) // STATIONS_A_ZONE, ALWAYS_ALLOWED), max(distinct // 2, 2), ks[-1])
    return Tree(
        merges,
        criteria,
        suggest(criteria, most, hold_pct / 100),
        _leading_components(points),
        distinct,
    )


def _leading_components(points: np.ndarray) -> Components:
    """From the covariance matrix: loading scikit-learn would take half of a run's time."""
    centred = points - points.mean(axis=0)
    if centred.shape[1] > len(centred):
        _, roots, axes = np.linalg.svd(centred, full_matrices=False)
        squares = roots**2
    else:
        squares, axes = np.linalg.eigh(centred.T @ centred)
        squares, axes = squares[::-1], axes.T[::-1]
    return oriented(squares / len(points), centred @ axes[:3].T)


def suggest(criteria: pd.DataFrame, most: int, hold: float) -> ZoneSuggestion:
    """A standing peak of the CCC; else its first large jump that the other statistics support.

    A gradual climate has such jumps all along. So the jump is sought between the fewest zones
    that `hold` that share of the variation and twice as many, if there is one there.
    """
    ccc, f, t2 = criteria["ccc"], criteria["pseudo_f"], criteria["pseudo_t2"]
    allowed = (criteria.index >= 2) & (criteria.index <= most)
    clear = allowed & (ccc > CLEAR_CCC)
    jumps = ccc.diff()[(clear if clear.any() else allowed) & (ccc.diff() > 0)]
    f_peaks = f[allowed & ~(f <= f.shift(1)) & ~(f < f.shift(-1))].dropna()
    # A large pseudo-t² at k - 1 says that going from k to k - 1 merges two unlike zones.
    t2_drops = (t2.shift(1) / t2)[allowed & (t2.shift(1) > t2)]
    rankings = {"ccc": jumps, "pseudo_f": f_peaks, "pseudo_t2": t2_drops}
    shortlists = {name: r.nlargest(SHORTLIST).index.tolist() for name, r in rankings.items()}
    supported = jumps[((f > f.shift(1)) & ~(t2.shift(1) <= t2))[jumps.index]]
    fewest = int((criteria["r_squared"] >= hold).idxmax())
    if detailed := fewest > 1 and len(supported.loc[fewest : 2 * fewest]):
        supported = supported.loc[fewest : 2 * fewest]
    peak = int(ccc[clear].idxmax()) if clear.any() else 0
    if peak and ccc[peak] >= ccc.loc[: 2 * peak].max():
        k, reason = peak, note("climate.ccc_peak", ccc=ccc[peak])
        shortlists["ccc"] = list(dict.fromkeys([peak, *shortlists["ccc"]]))[:SHORTLIST]
    elif len(supported):
        k = int((supported >= LARGE_JUMP * supported.max()).idxmax())
        reason = note("climate.ccc_jump", k=k, before=ccc[k - 1], ccc=ccc[k])
        if detailed:
            reason = note("climate.detailed", reason=reason, fewest=fewest, hold=hold)
    else:
        k = shortlists["pseudo_f"][0] if len(f_peaks) else most
        reason = note("climate.f_peak") if len(f_peaks) else note("climate.cannot_tell")
    if not clear.any():
        reason = note("climate.gradual", reason=reason, clear=CLEAR_CCC)
    return ZoneSuggestion(k, reason, most, shortlists)
