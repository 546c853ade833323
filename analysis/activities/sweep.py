"""From sequences to fuzzy partitions for each k. The distance matrix lives only in here."""

from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from scenarist.analysis.activities.alignment import Scoring, dissimilarities
from scenarist.analysis.activities.patterns import time_use
from scenarist.analysis.activities.projection import project
from scenarist.analysis.activities.results import Diaries, FuzzyPartition, FuzzySweep
from scenarist.analysis.activities.sequences import distinct_rows, spells
from scenarist.analysis.activities.settings import AlignmentSettings, FuzzySettings
from scenarist.analysis.clustering.fanny import FuzzyFit, fanny, fuzzy_centres, weighted_sample
from scenarist.analysis.clustering.silhouettes import silhouettes
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress, portion

# Every pair of this many sequences takes 576 MB. Beyond it a sample is fitted, and the rest placed.
MOST_FITTED = 12_000
SAMPLE_FITTED = 5_000
MOST_STATES = 1_000
_PLACED_AT_ONCE = 10_000


def sweep_diaries(
    diaries: Diaries,
    alignment: AlignmentSettings,
    fuzzy: FuzzySettings,
    seed: int,
    progress: Progress,
) -> FuzzySweep:
    sweep = fit_sweep(diaries, alignment, fuzzy, seed, progress)
    if not sweep.usable and fuzzy.exponent:
        raise InputError(
            "activities.all_collapse", setting="fuzzy.exponent", exponent=fuzzy.exponent
        )
    if not sweep.usable:
        raise InputError("activities.no_clusters", setting="alignment")
    return sweep


def warm_up() -> None:
    tiny = np.array([[0, 1], [1, 1], [1, 0]], np.int16)
    for extension in (0.1, 0.123):  # the whole-number kernel, and the fractional one
        distances = dissimilarities(tiny, Scoring(10 * np.eye(2), 1, extension))
    silhouettes(distances, [np.array([0, 1, 1])])


@threadpool_limits.wrap(1)  # the heavy parts have threads of their own
def fit_sweep(
    diaries: Diaries,
    alignment: AlignmentSettings,
    fuzzy: FuzzySettings,
    seed: int,
    progress: Progress,
    only: int | None = None,
) -> FuzzySweep:
    """With `only`, no more than that many rows are fitted, and the others get no memberships."""
    location_weight = alignment.location_weight
    if location_weight is None:
        location_weight = 0.5 if diaries.places_recorded else 0
    states, scoring = _states(diaries, alignment, location_weight)
    sequences, rows = distinct_rows(states)
    weights = np.bincount(rows, diaries.sequence_weights)
    counting = np.flatnonzero(weights)
    most_k = min(fuzzy.max_k, len(counting))
    if most_k < 2:
        raise InputError("activities.one_day", n=len(diaries.table))
    size = only or (MOST_FITTED if len(counting) <= MOST_FITTED else SAMPLE_FITTED)
    drawn, fit_weights = weighted_sample(weights[counting], size, seed)
    fitted = counting[drawn]
    rest = np.setdiff1d(np.arange(0 if only else len(sequences)), fitted)
    part = len(fitted) / (len(fitted) + len(rest))

    distances = dissimilarities(sequences[fitted], scoring, None, portion(progress, 0, 0.7 * part))
    fits = fanny(
        distances, range(2, most_k + 1), fit_weights,
        exponent=fuzzy.exponent, starts=fuzzy.starts, seed=seed,
        progress=portion(progress, 0.7 * part, 0.95 * part),
    )  # fmt: skip
    progress(0.95 * part, note("progress.scoring_clusters"))
    memberships = {
        k: _spread_out(fit.memberships, fitted, len(sequences)) for k, fit in fits.items()
    }
    projection = project(distances, fit_weights, seed)

    if len(rest):
        centres = [
            fuzzy_centres(distances, fit.memberships, fit_weights, fit.exponent)
            for fit in fits.values()
        ]
        for start in range(0, len(rest), _PLACED_AT_ONCE):
            some = rest[start : start + _PLACED_AT_ONCE]
            ends = (np.array([start, start + len(some)]) + len(fitted)) / len(sequences)
            across = dissimilarities(
                sequences[some], scoring, sequences[fitted], portion(progress, *ends)
            )
            for k, own in zip(fits, centres, strict=True):
                memberships[k][some] = own.memberships(across @ own.shares)

    all_widths = silhouettes(
        distances, [f.labels for f in fits.values()], fit_weights, repeats=True
    )
    partitions = {
        k: _scored(fit, memberships[k], widths, distances, fit_weights, fitted, diaries, rows)
        for (k, fit), widths in zip(fits.items(), all_widths, strict=True)
    }

    return FuzzySweep(
        rows=rows,
        fit_weights=np.bincount(fitted, fit_weights, len(sequences)),
        partitions=partitions,
        projection=replace(projection, rows=fitted[projection.rows]),
        location_weight=location_weight,
        sampled=len(fitted) < len(counting),
    )


def _states(
    diaries: Diaries, settings: AlignmentSettings, location_weight: float
) -> tuple[np.ndarray, Scoring]:
    """Sequences of states (an activity, or an activity at a place), and how states score."""
    kinds = len(diaries.place_names)
    pairs = np.zeros(diaries.activities.shape, np.int32)
    if location_weight < 1:
        pairs += diaries.activities.astype(np.int32) * kinds
    if location_weight > 0:
        pairs += diaries.places
    used = np.flatnonzero(np.bincount(pairs.ravel()))
    if len(used) > MOST_STATES:
        raise InputError(
            "activities.too_many_states",
            setting="alignment.location_weight",
            n=len(used),
            limit=MOST_STATES,
        )
    states = np.searchsorted(used, pairs).astype(np.int16)
    activity, place = np.divmod(used, kinds)
    alike = (1 - location_weight) * (activity[:, None] == activity)
    alike += location_weight * (place[:, None] == place)
    scores = settings.mismatch + (settings.match - settings.mismatch) * alike
    scoring = Scoring(scores, settings.gap_open, settings.gap_extend, settings.free_end_gaps)
    return spells(states) if settings.compare == "spells" else states, scoring


def _spread_out(values: np.ndarray, fitted: np.ndarray, rows: int) -> np.ndarray:
    everyone = np.full((rows, *values.shape[1:]), np.nan, np.float32)
    everyone[fitted] = values
    return everyone


def _scored(
    fit: FuzzyFit,
    memberships: np.ndarray,
    widths: np.ndarray,
    distances: np.ndarray,
    weights: np.ndarray,
    fitted: np.ndarray,
    diaries: Diaries,
    rows: np.ndarray,
) -> FuzzyPartition:
    members = (np.eye(fit.k)[fit.labels] * weights[:, None]).astype(np.float32)
    masses = np.maximum(np.bincount(fit.labels, weights, fit.k), 1e-300)
    totals = np.take_along_axis(distances @ members, fit.labels[:, None], axis=1)[:, 0]
    placed = ~np.isnan(memberships[rows, 0])
    labels, placed_weights = memberships.argmax(axis=1)[rows], diaries.sequence_weights * placed
    return FuzzyPartition(
        **vars(replace(fit, memberships=memberships)),
        widths=_spread_out(widths, fitted, len(memberships)),
        to_own_cluster=_spread_out(totals / masses[fit.labels], fitted, len(memberships)),
        silhouette=float(np.average(widths, weights=weights)),
        silhouettes=np.bincount(fit.labels, weights * widths, fit.k) / masses,
        shares=np.bincount(labels, placed_weights, fit.k) / placed_weights.sum(),
        days=time_use(
            diaries.activities, len(diaries.activity_names), labels, placed_weights, fit.k
        ),
    )
