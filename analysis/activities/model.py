"""The logit that gives memberships from a person's attributes, tested on held-out households."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from scenarist.analysis.activities.attributes import Attribute
from scenarist.analysis.activities.logit import (
    fit_logit,
    log_likelihood,
    probabilities,
    standard_errors,
)
from scenarist.analysis.activities.results import (
    Accuracy,
    Diaries,
    Logit,
    MembershipModel,
    Patterns,
)
from scenarist.analysis.activities.terms import all_terms, design_matrix, without_repeats
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress

FOLDS = 5
FEWEST_HOUSEHOLDS = 20
MOST_TERMS = 200


@dataclass(frozen=True)
class LogitSample:
    """The diaries that count, as the logit takes them."""

    levels: np.ndarray
    memberships: np.ndarray
    weights: np.ndarray
    households: np.ndarray
    folds: np.ndarray

    def overall_shares(self) -> np.ndarray:
        """For each diary, the prediction without attributes: the shares in the other folds."""
        totals = np.eye(FOLDS)[self.folds].T @ (self.memberships * self.weights[:, None])
        others = totals.sum(axis=0) - totals
        return (others / others.sum(axis=1, keepdims=True))[self.folds]


def membership_model(
    diaries: Diaries, patterns: Patterns, asked: Sequence[str], seed: int, progress: Progress
) -> MembershipModel:
    attributes = _asked_for(diaries.attributes, asked)
    if not diaries.attributes:
        return MembershipModel(None, note("activities.model_needs_persons"))
    if not attributes:
        return MembershipModel(None, note("activities.model_needs_attributes"))
    if diaries.table.loc[diaries.weights > 0, "household"].nunique() < FEWEST_HOUSEHOLDS:
        return MembershipModel(None, note("activities.few_households", least=FEWEST_HOUSEHOLDS))
    return MembershipModel(fit_model(diaries, patterns, attributes, seed, progress))


@threadpool_limits.wrap(1)  # products this small only lose by threads
def fit_model(
    diaries: Diaries,
    patterns: Patterns,
    attributes: Sequence[Attribute],
    seed: int,
    progress: Progress,
) -> Logit:
    sample = sample_of(diaries, patterns, attributes, seed)
    memberships, weights = sample.memberships, sample.weights
    bases, candidates = all_terms(sample.levels, weights)
    if len(candidates) > MOST_TERMS:
        raise InputError(
            "activities.too_many_terms",
            setting="model.attributes",
            n=len(candidates),
            limit=MOST_TERMS,
        )
    terms, repeats = without_repeats(attributes, sample.levels, weights, candidates)
    design = design_matrix(sample.levels, terms)
    progress(0, note("progress.fitting_model"))
    coefficients = fit_logit(design, memberships, weights)
    predicted = np.empty_like(memberships)
    for fold in range(FOLDS):
        progress((fold + 1) / (FOLDS + 1), note("progress.testing_model"))
        held, rest = sample.folds == fold, sample.folds != fold
        # The objective has one maximum, so starting from the full fit leaks nothing.
        own = fit_logit(design[rest], memberships[rest], weights[rest], coefficients)
        predicted[held] = probabilities(design[held], own)
    return Logit(
        attributes=tuple(attributes),
        terms=terms,
        repeats=repeats,
        bases=bases,
        term_shares=np.average(design[:, 1:], axis=0, weights=weights),
        coefficients=coefficients,
        errors=standard_errors(design, memberships, weights, coefficients, sample.households),
        accuracy=_accuracy(
            memberships, predicted, sample.overall_shares(), weights / weights.sum()
        ),
    )


def sample_of(
    diaries: Diaries, patterns: Patterns, attributes: Sequence[Attribute], seed: int
) -> LogitSample:
    counting = diaries.weights > 0
    levels = diaries.levels[counting][:, [diaries.attributes.index(a) for a in attributes]]
    memberships = patterns.memberships[counting].astype(float)
    memberships /= memberships.sum(axis=1, keepdims=True)
    households = np.unique(diaries.table["household"].to_numpy()[counting], return_inverse=True)[1]
    # Members of a household share trips, so a household is never on both sides of the test.
    folds = (np.random.default_rng(seed).permutation(households.max() + 1) % FOLDS)[households]
    return LogitSample(levels, memberships, diaries.weights[counting], households, folds)


def _asked_for(attributes: Sequence[Attribute], names: Sequence[str]) -> list[Attribute]:
    if not names:
        return [attribute for attribute in attributes if attribute.recognised]
    known = {name.casefold(): a for a in attributes for name in (a.label, a.key)}
    for name in names:
        if name.casefold() not in known:
            valid = [attribute.key for attribute in attributes]
            raise InputError(
                "activities.no_such_attribute", setting="model.attributes", name=name, valid=valid
            )
    return list(dict.fromkeys(known[name.casefold()] for name in names))


def _accuracy(
    memberships: np.ndarray, predicted: np.ndarray, baseline: np.ndarray, shares: np.ndarray
) -> Accuracy:
    own, k = memberships.argmax(axis=1), memberships.shape[1]
    confusion = np.bincount(own * k + predicted.argmax(axis=1), shares, k * k).reshape(k, k)
    everyone = np.arange(len(own))
    fitted, plain = (log_likelihood(memberships, each, shares) for each in (predicted, baseline))
    return Accuracy(
        folds=FOLDS,
        hit_rate=float(confusion.trace()),
        baseline_hit_rate=float(confusion.sum(axis=1).max()),
        drawn_hit_rate=float(shares @ predicted[everyone, own]),
        baseline_drawn_hit_rate=float(shares @ baseline[everyone, own]),
        rho_squared=1 - fitted / plain,
        confusion=confusion,
    )
