"""TRACLUS from trips to corridors, with eps and MinLns suggested by the entropy curve."""

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.progress import Progress, portion, silent
from scenarist.analysis.readers.intervals import spans
from scenarist.analysis.trajectories.results import Corridors
from scenarist.analysis.trajectories.settings import Traclus
from scenarist.analysis.trajectories.tracks import Trips, tidy
from scenarist.analysis.trajectories.traclus.density import Segments
from scenarist.analysis.trajectories.traclus.partition import partition, suggest_scale
from scenarist.analysis.trajectories.traclus.representative import representative

_CURVE_STEPS = 60  # one for each unit of the scale, at equal weights
_CURVE_SAMPLE = 5000
_CHANCE_SAMPLE = 30_000
_MOST_CHANCE = 0.15
_VALLEY_FLOOR = 0.05  # of the entropy's range
_FEWEST_STEPS = 3  # among very many trips, entropy is least at an eps as small as GPS error
_LEVEL = 1.25  # neighbours grow by no more than this while eps grows by half
# In units of the scale: between a representative's points, and from end to end.
_SPACING, _SHORTEST = 10, 30


def find_corridors(
    trips: Trips, settings: Traclus, seed: int, progress: Progress = silent
) -> tuple[np.ndarray, Corridors]:
    """Each trip's corridor (the one that it follows farthest), and the corridors themselves."""
    scale = settings.scale or suggest_scale(trips)
    first, last = partition(trips, scale, settings, portion(progress, 0, 0.2))
    if not len(first):
        raise InputError(
            "trajectories.no_segments",
            setting="traclus",
            shortest=settings.shortest * scale,
            frame=trips.frame,
        )
    ends = np.hstack([trips.xy[first], trips.xy[last]])
    sample = np.sort(np.random.default_rng(seed).permutation(len(ends))[:_CURVE_SAMPLE])
    curve = entropy_curve(ends, sample, scale, settings, portion(progress, 0.2, 0.4))
    suggested, suggested_lines = suggest(curve, len(trips))
    eps, min_lines = settings.eps or suggested, settings.min_lines or suggested_lines
    index = Segments(ends, eps, settings)
    counts = index.neighbour_counts(np.arange(len(ends)), 1, portion(progress, 0.4, 0.7))[:, 0]
    if settings.test_chance and not settings.min_lines:
        min_lines = beyond_chance(ends, counts, eps, min_lines, settings, seed)
    segments = pd.DataFrame(
        {
            "trip": trips.trip[first],
            "cluster": index.clusters(counts, min_lines, portion(progress, 0.7, 0.95)),
            "length": trips.frame.distance(trips.position[first], trips.position[last]),
        }
    )
    lines = _keep_corridors(segments, trips.xy, first, last, min_lines, scale)
    followed = segments[segments["cluster"] >= 0].groupby(["trip", "cluster"])["length"].sum()
    main = followed.reset_index().sort_values("length", kind="stable")
    main = main.drop_duplicates("trip", keep="last")
    labels = np.full(len(trips), -1)
    labels[main["trip"]] = main["cluster"]
    return labels, Corridors(
        settings.model_copy(update={"eps": eps, "min_lines": min_lines, "scale": scale}),
        suggested,
        suggested_lines * (not settings.min_lines and min_lines > suggested_lines),
        curve,
        segments,
        np.hstack([trips.position[first], trips.position[last]]),
        tuple(trips.unproject(line) for line in lines),
    )


def entropy_curve(
    ends: np.ndarray, sample: np.ndarray, scale: float, settings: Traclus, progress: Progress
) -> pd.DataFrame:
    """The entropy of the neighbourhood sizes against eps: least where they differ most."""
    weight = (settings.perpendicular_weight + settings.parallel_weight + settings.angle_weight) / 3
    for widening in (1, 2, 4):
        step = tidy(scale * weight * widening)
        index = Segments(ends, step * _CURVE_STEPS, settings)
        sizes = index.neighbour_counts(sample, _CURVE_STEPS, progress)
        shares = sizes / sizes.sum(axis=0)
        entropy = -(shares * np.log2(shares)).sum(axis=0) + np.log2(len(ends) / len(sample))
        if entropy.argmin() < _CURVE_STEPS - 3:
            break
    eps = [tidy(step * (k + 1), 6) for k in range(_CURVE_STEPS)]
    return pd.DataFrame({"eps": eps, "entropy": entropy, "neighbours": sizes.mean(axis=0)})


def suggest(curve: pd.DataFrame, trips: int) -> tuple[float, int]:
    """Eps and MinLns: the paper's rule, made steady against a flat curve and clean corridors."""
    eps, entropy, neighbours = curve[["eps", "entropy", "neighbours"]].to_numpy().T
    # Which point of a flat valley is lowest is chance, so take the start of its floor.
    floor = int((entropy <= entropy.min() + _VALLEY_FLOOR * np.ptp(entropy) + 1e-9).argmax())
    floor = max(floor, _FEWEST_STEPS - 1)
    min_lines = min(round(neighbours[floor] + 2), trips // 3)
    # Corridors that lie apart have least entropy when only their cores have joined. They are
    # whole where a wider eps brings in few more neighbours.
    for narrow in range(max(floor, int(entropy.round(9).argmin())), 2 * len(eps) // 3):
        wide = round(1.5 * (narrow + 1)) - 1
        if neighbours[narrow] >= 3 and neighbours[wide] - 1 <= _LEVEL * (neighbours[narrow] - 1):
            return float(eps[wide]), max(min(min_lines, round(neighbours[wide] / 2)), 2)
    return float(eps[floor]), max(min_lines, 2)


def beyond_chance(
    ends: np.ndarray, counts: np.ndarray, eps: float, least: int, settings: Traclus, seed: int
) -> int:
    """The least MinLns at which chance gives at most 15% as many core segments as the trips do.

    Chance is each segment turned at random about its middle: as crowded, but with no common way.
    """
    random = np.random.default_rng(seed)
    tips = ends.reshape(-1, 2, 2) @ np.array([1, 1j])
    middles, tested = (
        tips.mean(axis=1, keepdims=True),
        np.arange(0, len(ends), len(ends) // _CURVE_SAMPLE + 1),
    )
    by_chance = []
    for _ in range(np.clip(_CHANCE_SAMPLE // len(ends), 1, 20)):
        turned = middles + (tips - middles) * np.exp(2j * np.pi * random.random(middles.shape))
        by_chance.append(Segments(turned.view(float), eps, settings).neighbour_counts(tested))
    chance = np.concatenate(by_chance)
    for lines in range(least, counts.max() + 1):
        cores = np.count_nonzero(counts >= lines)
        # Fewer cores than one corridor has are a knot, which chance also makes now and then.
        enough = lines == least or cores >= lines
        if enough and (chance >= lines).mean() * len(ends) <= _MOST_CHANCE * cores:
            return lines
    return max(least, int(counts.max()) + 1)


def _keep_corridors(
    segments: pd.DataFrame,
    xy: np.ndarray,
    first: np.ndarray,
    last: np.ndarray,
    min_lines: int,
    scale: float,
) -> list[np.ndarray]:
    """Renumber the clusters by their trips, in place, and return their representatives.

    A cluster needs `min_lines` different trips, and a stretch along which that many run abreast.
    """
    clustered = segments[segments["cluster"] >= 0]
    trips = clustered.groupby("cluster")["trip"].nunique()
    rows = segments.groupby("cluster").indices
    labels = np.full(len(segments), -1)
    lines: list[np.ndarray] = []
    for label in trips[trips >= min_lines].sort_values(ascending=False, kind="stable").index:
        starts, stops = first[rows[label]], last[rows[label]]
        fixes = spans(starts, stops - starts)
        ends, steps = np.hstack([xy[starts], xy[stops]]), np.hstack([xy[fixes], xy[fixes + 1]])
        line = representative(ends, steps, min_lines, _SPACING * scale)
        if len(line) and np.hypot(*(line[-1] - line[0])) >= _SHORTEST * scale:
            labels[rows[label]] = len(lines)
            lines.append(line)
    segments["cluster"] = labels
    return lines
