"""The logit that gives memberships from a person's attributes, tested on held-out households."""

from collections.abc import Sequence

import numpy as np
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
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress
from threadpoolctl import threadpool_limits

FOLDS = 5
FEWEST_HOUSEHOLDS = 20
MOST_TERMS = 200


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
    counting = diaries.weights > 0
    weights = diaries.weights[counting]
    levels = diaries.levels[counting][:, [diaries.attributes.index(a) for a in attributes]]
    memberships = patterns.memberships[counting].astype(float)
    memberships /= memberships.sum(axis=1, keepdims=True)
    households = np.unique(diaries.table["household"].to_numpy()[counting], return_inverse=True)[1]
    totals = [np.bincount(column, weights) for column in levels.T]
    bases = tuple(int(total.argmax()) for total in totals)
    terms = tuple(
        (attribute, int(level))
        for attribute, total in enumerate(totals)
        for level in np.flatnonzero(total)
        if level != bases[attribute]
    )
    if len(terms) > MOST_TERMS:
        raise InputError("activities.too_many_terms", n=len(terms), limit=MOST_TERMS)
    design = design_matrix(levels, terms)
    progress(0, "Fitting the membership model")
    coefficients = fit_logit(design, memberships, weights)

    # Members of a household share trips, so a household is never on both sides of the test.
    folds = (np.random.default_rng(seed).permutation(households.max() + 1) % FOLDS)[households]
    predicted, baseline = np.empty_like(memberships), np.empty_like(memberships)
    for fold in range(FOLDS):
        progress((fold + 1) / (FOLDS + 1), "Testing the model on other households")
        held, rest = folds == fold, folds != fold
        # The objective has one maximum, so starting from the full fit leaks nothing.
        own = fit_logit(design[rest], memberships[rest], weights[rest], coefficients)
        predicted[held] = probabilities(design[held], own)
        baseline[held] = np.average(memberships[rest], axis=0, weights=weights[rest])
    return Logit(
        attributes=tuple(attributes),
        terms=terms,
        bases=bases,
        term_shares=np.average(design[:, 1:], axis=0, weights=weights),
        coefficients=coefficients,
        errors=standard_errors(design, memberships, weights, coefficients, households),
        accuracy=_accuracy(memberships, predicted, baseline, weights / weights.sum()),
    )


def design_matrix(levels: np.ndarray, terms: Sequence[tuple[int, int]]) -> np.ndarray:
    columns = [levels[:, attribute] == level for attribute, level in terms]
    return np.column_stack([np.ones(len(levels)), *columns])


def _asked_for(attributes: Sequence[Attribute], names: Sequence[str]) -> list[Attribute]:
    if not names:
        return [attribute for attribute in attributes if attribute.recognised]
    known = {name.casefold(): a for a in attributes for name in (a.label, a.key)}
    for name in names:
        if name.casefold() not in known:
            valid = [attribute.key for attribute in attributes]
            raise InputError("activities.no_such_attribute", name=name, valid=valid)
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
