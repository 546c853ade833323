"""Which attributes matter: what the model loses on other households without each."""

import numpy as np
from threadpoolctl import threadpool_limits

from scenarist.analysis.activities.logit import fit_logit, information, probabilities
from scenarist.analysis.activities.model import FOLDS, LogitSample, sample_of
from scenarist.analysis.activities.results import (
    Diaries,
    Importance,
    MembershipModel,
    Patterns,
)
from scenarist.analysis.activities.terms import all_terms, design_matrix
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress
from scenarist.analysis.threads import in_threads


@threadpool_limits.wrap(1)
def rank_attributes(
    diaries: Diaries, patterns: Patterns, model: MembershipModel, seed: int, progress: Progress
) -> tuple[Importance, ...]:
    """The greatest loss first. Losses and gains are in rho-squared."""
    if model.logit is None:
        return ()
    attributes = model.logit.attributes
    sample = sample_of(diaries, patterns, attributes, seed)
    # Repeated terms are in, since each must stand in for its twin when that is taken away.
    terms = all_terms(sample.levels, sample.weights)[1]
    design, owners = design_matrix(sample.levels, terms), np.array([-1, *(a for a, _ in terms)])
    choices = [owners != left_out for left_out in (*range(len(attributes)), len(attributes))]
    predicted = np.empty((len(choices), *sample.memberships.shape))
    whole = fit_logit(design, sample.memberships, sample.weights)

    def test_on(fold: int) -> None:
        held, rest = sample.folds == fold, sample.folds != fold
        known, tested = design[rest], design[held]
        memberships, weights = sample.memberships[rest], sample.weights[rest]
        curvature = information(known, probabilities(known, whole), weights)
        for index, used in enumerate(choices):
            blocks = np.tile(used, whole.shape[1] - 1)
            near = curvature[np.ix_(blocks, blocks)]
            own = fit_logit(
                known[:, used], memberships, weights, whole[used], curvature=near, tolerance=1e-6
            )
            predicted[index, held] = probabilities(tested[:, used], own)

    in_threads(test_on, range(FOLDS), progress, note("progress.testing_attributes"))

    def by_household(shares: np.ndarray) -> np.ndarray:
        fit = (sample.memberships * np.log(np.maximum(shares, 1e-300))).sum(axis=1)
        return np.bincount(sample.households, sample.weights * fit)

    full, plain = by_household(predicted[-1]), by_household(sample.overall_shares()).sum()
    ranked = []
    for index, attribute in enumerate(attributes):
        losses = (full - by_household(predicted[index])) / -plain
        alone = 1 - by_household(_by_level(sample, index)).sum() / plain
        error = losses.std() * np.sqrt(len(losses))
        ranked.append(Importance(attribute, float(losses.sum()), float(error), float(alone)))
    return tuple(sorted(ranked, key=lambda each: -each.loss))


def _by_level(sample: LogitSample, attribute: int) -> np.ndarray:
    """What one attribute predicts: its level's shares in the other folds, plus one usual person."""
    levels, k = sample.levels[:, attribute], sample.memberships.shape[1]
    totals = np.zeros((FOLDS, levels.max() + 1, k))
    np.add.at(totals, (sample.folds, levels), sample.memberships * sample.weights[:, None])
    others = (totals.sum(axis=0) - totals)[sample.folds, levels] + sample.overall_shares()
    return others / others.sum(axis=1, keepdims=True)
