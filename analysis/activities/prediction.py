"""Memberships for persons who kept no diary, and a cluster drawn for each."""

import numpy as np
import pandas as pd

from scenarist.analysis.activities.attributes import NOT_STATED
from scenarist.analysis.activities.logit import draw_clusters, probabilities
from scenarist.analysis.activities.model import fit_model
from scenarist.analysis.activities.persons import among
from scenarist.analysis.activities.results import (
    Diaries,
    Logit,
    MembershipModel,
    Patterns,
    Prediction,
    Survey,
)
from scenarist.analysis.activities.terms import design_matrix
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.progress import Progress

_AT_ONCE = 100_000


def predict_memberships(
    survey: Survey,
    newcomers: Survey,
    diaries: Diaries,
    patterns: Patterns,
    model: MembershipModel,
    seed: int,
    progress: Progress,
) -> Prediction:
    """For the new persons; or, if none are given, for the survey's persons with no sound diary."""
    for report in newcomers.files:
        if report.problem:
            raise InputError(report.problem)
    files = [report.name for report in newcomers.files if report.rows]
    persons, logit, notes = newcomers.persons, model.logit, []
    if not files:
        unusable = diaries.left_out.loc[diaries.left_out["faulty"], "person"]
        unusable = unusable[~among(unusable, diaries.table["person"])]
        persons = survey.persons[among(survey.persons["person"], unusable)].drop_duplicates(
            "person"
        )
    elif logit is None:
        raise InputError("activities.no_model", files=files, why=model.obstacle)
    elif lacking := [
        a for a in logit.attributes if a.key not in persons or persons[a.key].isna().all()
    ]:
        present = [attribute for attribute in logit.attributes if attribute not in lacking]
        labels = [attribute.label.lower() for attribute in lacking]
        if not present or not len(persons):
            raise InputError("activities.no_attributes", files=files, lacking=labels)
        logit = fit_model(diaries, patterns, present, seed, progress)
        notes.append(note("activities.refitted", lacking=labels, hit_rate=logit.accuracy.hit_rate))
    if logit is None or not len(persons):
        nobody = pd.DataFrame(columns=["person", "day"])
        return Prediction(nobody, patterns.memberships[:0], np.empty(0, int), np.empty(0), False)
    memberships = _memberships(persons, logit, files, notes)
    weights = persons["weight"] if "weight" in persons else pd.Series(1.0, persons.index)
    weights = weights.astype(float).clip(lower=0).fillna(0)
    return Prediction(
        persons=persons[["person", "day"]].reset_index(drop=True),
        memberships=memberships,
        drawn=draw_clusters(memberships, seed),
        weights=weights.to_numpy() if weights.any() else np.ones(len(persons)),
        new=bool(files),
        notes=tuple(notes),
    )


def _memberships(
    persons: pd.DataFrame, logit: Logit, files: list[str], notes: list[Note]
) -> np.ndarray:
    levels = np.column_stack([a.positions(persons[a.key]) for a in logit.attributes])
    for repeat in logit.repeats:
        index, level = repeat.term
        if logit.attributes[index].levels[level] == NOT_STATED:
            # In the survey a blank meant a child, say. For anyone else it is simply unknown.
            rows = np.flatnonzero(levels[:, index] == level)
            others = design_matrix(levels[rows], logit.terms) @ repeat.combination < 0.5
            levels[rows[others], index] = -1
    known = [*logit.terms, *(repeat.term for repeat in logit.repeats)]
    for index, attribute in enumerate(logit.attributes):
        fitted = [logit.bases[index], *(level for own, level in known if own == index)]
        unknown = ~np.isin(levels[:, index], fitted)
        levels[unknown, index] = -1
        strange = persons.loc[unknown, attribute.key].dropna()
        if files and len(strange) > max(len(persons) / 2, 5):
            raise InputError(
                "activities.strange_values",
                files=files,
                label=attribute.label,
                example=strange.iloc[0],
                levels=attribute.levels,
            )
        if unknown.any():
            n, examples = int(unknown.sum()), list(strange.head(1))
            notes.append(
                caution("activities.unknown_values", label=attribute.label, n=n, examples=examples)
            )
    of_term = [attribute for attribute, _ in logit.terms]
    parts = []
    for some in np.array_split(levels, 1 + len(levels) // _AT_ONCE):
        design = design_matrix(some, logit.terms)
        design[:, 1:] = np.where(some[:, of_term] < 0, logit.term_shares, design[:, 1:])
        parts.append(probabilities(design, logit.coefficients).astype(np.float32))
    return np.vstack(parts)
