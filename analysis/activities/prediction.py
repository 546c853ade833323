"""Memberships for persons who kept no diary, and a cluster drawn for each."""

import numpy as np
import pandas as pd
from scenarist.analysis.activities.logit import draw_clusters, probabilities
from scenarist.analysis.activities.model import design_matrix, fit_model
from scenarist.analysis.activities.persons import among
from scenarist.analysis.activities.results import (
    Diaries,
    Logit,
    MembershipModel,
    Patterns,
    Prediction,
    Survey,
)
from scenarist.analysis.activities.settings import ActivitySettings
from scenarist.analysis.errors import InputError
from scenarist.analysis.progress import Progress
from scenarist.presentation.wording import counted, listed

_AT_ONCE = 100_000


def prediction_stage(
    survey: Survey,
    newcomers: Survey,
    diaries: Diaries,
    patterns: Patterns,
    model: MembershipModel,
    *,
    settings: ActivitySettings,
    progress: Progress,
) -> Prediction:
    """For the new persons; or, if none are given, for the survey's persons with no sound diary."""
    for report in newcomers.files:
        if report.problem:
            raise InputError(report.problem)
    names = listed(report.name for report in newcomers.files if report.rows)
    persons, logit, notes = newcomers.persons, model.logit, []
    if not names:
        unusable = diaries.left_out.loc[diaries.left_out["faulty"], "person"]
        unusable = unusable[~among(unusable, diaries.table["person"])]
        persons = survey.persons[among(survey.persons["person"], unusable)].drop_duplicates(
            "person"
        )
    elif logit is None:
        raise InputError(f"The persons in {names} cannot be given memberships. {model.obstacle}")
    elif lacking := [
        a for a in logit.attributes if a.key not in persons or persons[a.key].isna().all()
    ]:
        present = [attribute for attribute in logit.attributes if attribute not in lacking]
        if not present or not len(persons):
            raise InputError(
                f"There are no persons with any of the model's attributes in {names}. Give it a "
                f"row a person, with columns for {listed(a.label.lower() for a in lacking)}."
            )
        logit = fit_model(diaries, patterns, present, settings.seed, progress)
        notes.append(
            f"The new persons have no {listed((a.label.lower() for a in lacking), 12, 'or')}, so "
            f"the model was fitted again without: its hit rate is {logit.accuracy.hit_rate:.0%}."
        )
    if logit is None or not len(persons):
        nobody = pd.DataFrame(columns=["person", "day"])
        return Prediction(nobody, patterns.memberships[:0], np.empty(0, int), np.empty(0), "")
    memberships = _memberships(persons, logit, names, notes)
    weights = persons["weight"] if "weight" in persons else pd.Series(1.0, persons.index)
    weights = weights.astype(float).clip(lower=0).fillna(0)
    return Prediction(
        persons=persons[["person", "day"]].reset_index(drop=True),
        memberships=memberships,
        drawn=draw_clusters(memberships, settings.seed),
        weights=weights.to_numpy() if weights.any() else np.ones(len(persons)),
        whom=counted(len(persons), "new person")
        if names
        else f"{counted(len(persons), 'person')} of the survey without a usable diary",
        notes=tuple(notes),
    )


def _memberships(persons: pd.DataFrame, logit: Logit, names: str, notes: list[str]) -> np.ndarray:
    levels = np.column_stack([a.positions(persons[a.key]) for a in logit.attributes])
    for index, attribute in enumerate(logit.attributes):
        fitted = [logit.bases[index], *(level for own, level in logit.terms if own == index)]
        unknown = ~np.isin(levels[:, index], fitted)
        levels[unknown, index] = -1
        strange = persons.loc[unknown, attribute.key].dropna()
        if names and len(strange) > max(len(persons) / 2, 5):
            raise InputError(
                f"In {names}, {attribute.label.lower()} has values that the survey does not, such "
                f"as {strange.iloc[0]!r:.40}. Write them as the survey does "
                f"({listed(attribute.levels, 12, 'or')}), or remove the column."
            )
        if unknown.any():
            example = f", such as {strange.iloc[0]!r:.40}" if len(strange) else ""
            notes.append(
                f"{attribute.label} is blank or unlike any in the survey for "
                f"{counted(int(unknown.sum()), 'person')}{example}; the survey's mix stands in."
            )
    of_term = [attribute for attribute, _ in logit.terms]
    parts = []
    for some in np.array_split(levels, 1 + len(levels) // _AT_ONCE):
        design = design_matrix(some, logit.terms)
        design[:, 1:] = np.where(some[:, of_term] < 0, logit.term_shares, design[:, 1:])
        parts.append(probabilities(design, logit.coefficients).astype(np.float32))
    return np.vstack(parts)
