"""From a survey's tables to the diaries of a study: sequences, weights and attributes."""

import numpy as np
import pandas as pd

from scenarist.analysis.activities.assembly import all_episodes, day_start_of
from scenarist.analysis.activities.attributes import find_attributes
from scenarist.analysis.activities.episodes import DIARY
from scenarist.analysis.activities.persons import (
    about_each_diary,
    among,
    check_persons_match,
    diary_weights,
)
from scenarist.analysis.activities.results import NOT_RECORDED, Diaries, Survey
from scenarist.analysis.activities.sequences import (
    by_time_spent,
    coded,
    distinct_rows,
    episode_at_each_slice,
    place_of,
)
from scenarist.analysis.activities.settings import SLICE_LENGTHS, DiarySettings
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, note
from scenarist.analysis.progress import Progress

MOST_DIARIES = 300_000
MOST_ACTIVITIES = 600
MOST_PLACES = 50
MOST_UNRECORDED = 0.25


def build_diaries(survey: Survey, options: DiarySettings, progress: Progress) -> Diaries:
    progress(0, note("progress.slicing"))
    files, notes = [report.name for report in survey.files if report.rows], list[Note]()
    day_start = day_start_of(survey, options)
    episodes, table = all_episodes(survey, day_start, options.send_home, notes)
    if not len(table):
        raise InputError("activities.no_diaries", files=files)
    if len(table) > MOST_DIARIES:
        raise InputError(
            "activities.too_many_diaries", files=files, n=len(table), limit=MOST_DIARIES
        )
    own = survey.slice_minutes if survey.slice_minutes in SLICE_LENGTHS[1:] else None
    minutes = options.slice_minutes or own or 15
    at_slice = episode_at_each_slice(episodes, len(table), minutes)
    typed = tuple(episodes["activity"].value_counts().index)
    episodes["activity"] = episodes["activity"].replace(options.activities)
    codes, activity_names = coded(episodes["activity"])
    if len(activity_names) > MOST_ACTIVITIES:
        raise InputError(
            "activities.too_many_activities", files=files, n=len(typed), limit=MOST_ACTIVITIES
        )
    recorded = codes[at_slice] != activity_names.index(NOT_RECORDED)
    # A survey may cover only a part of the day.
    covered = np.flatnonzero(recorded.mean(axis=0) > 0.1 * recorded.mean(axis=0).max())
    window = slice(covered[0], covered[-1] + 1) if len(covered) else slice(0, None)
    at_slice, recorded = at_slice[:, window], recorded[:, window]
    patchy = table["reason"].isna() & (1 - recorded.mean(axis=1) > MOST_UNRECORDED)
    table.loc[patchy, "reason"] = "patchy"
    table["faulty"] = table["reason"].notna()
    _refuse_if_mostly_unusable(table, files)

    diarists = pd.concat(
        [rows["person"] for rows in (survey.episodes, survey.trips, survey.slices) if len(rows)]
    )
    check_persons_match(diarists.drop_duplicates(), survey.persons, files, notes)
    about = about_each_diary(table, survey.persons)
    _apply_filters(table, about, (codes[at_slice] == codes[at_slice[:, :1]]).all(axis=1), options)
    used = table["reason"].isna().to_numpy()
    about, at_slice = about[used].reset_index(drop=True), at_slice[used]
    if patchy_count := int((~recorded[used]).any(axis=1).sum()):
        notes.append(note("activities.gaps", n=patchy_count, name=NOT_RECORDED))
    places, places_recorded = _places(episodes, notes)
    place_codes, place_names = coded(places)
    activities, activities_used = by_time_spent(codes[at_slice], activity_names)
    whereabouts, places_used = by_time_spent(place_codes[at_slice], place_names)
    distinct, sequence = distinct_rows(np.hstack([activities, whereabouts]))
    weights, weighted = diary_weights(about, options, notes)
    attributes = find_attributes(about)
    levels = np.array([a.positions(about[a.key]) for a in attributes], np.int8).reshape(
        -1, len(about)
    )
    households = (
        about["household"].fillna(about["person"]) if "household" in about else about["person"]
    )
    return Diaries(
        table=about[DIARY].assign(
            household=pd.factorize(households, sort=True)[0], weight=weights, sequence=sequence
        ),
        activities=distinct[:, : activities.shape[1]],
        places=distinct[:, activities.shape[1] :],
        activity_names=activities_used,
        place_names=places_used,
        places_recorded=places_recorded,
        typed_activities=typed,
        day_start=day_start,
        start=day_start + int(window.start) * minutes,
        slice_minutes=minutes,
        weighted=weighted,
        attributes=attributes,
        levels=levels.T,
        left_out=_left_out(table, survey),
        notes=tuple(notes),
    )


def _refuse_if_mostly_unusable(table: pd.DataFrame, files: list[str]) -> None:
    if table["reason"].notna().mean() > 0.5:
        reason = table["reason"].mode()[0]
        example = table.loc[table["reason"] == reason, "person"].iloc[0]
        raise InputError(
            "activities.mostly_unusable",
            files=files,
            n=table["reason"].count(),
            total=len(table),
            reason=reason,
            example=example,
        )


def _apply_filters(
    table: pd.DataFrame, about: pd.DataFrame, unchanging: np.ndarray, options: DiarySettings
) -> None:
    if options.days != "all":
        if about["day_type"].isna().all():
            raise InputError("activities.no_day_types", setting="diaries.days", days=options.days)
        others = about["day_type"].str.lower() != options.days
        table.loc[others & table["reason"].isna(), "reason"] = f"not_{options.days}"
    if options.travellers_only:
        table.loc[unchanging & table["reason"].isna(), "reason"] = "one_activity"
    if table["reason"].notna().all():
        raise InputError(
            "activities.all_left_out",
            setting="diaries",
            reasons=list(table["reason"].value_counts().index),
        )


def _places(episodes: pd.DataFrame, notes: list[Note]) -> tuple[pd.Series, bool]:
    kinds = episodes["place"].nunique()
    if kinds > MOST_PLACES:
        notes.append(note("activities.too_many_places", n=kinds, limit=MOST_PLACES))
    activities = episodes["activity"]
    inferred = activities.map({name: place_of(name) for name in activities.dropna().unique()})
    if not 1 < kinds <= MOST_PLACES:
        return inferred, False
    return episodes["place"].fillna(inferred), True


def _left_out(table: pd.DataFrame, survey: Survey) -> pd.DataFrame:
    without = survey.persons[~among(survey.persons["person"], table["person"])].drop_duplicates(
        "person"
    )
    unused = table.loc[table["reason"].notna(), [*DIARY, "reason", "faulty"]]
    return pd.concat(
        [unused, without[DIARY].assign(reason="no_diary", faulty=True)], ignore_index=True
    )
