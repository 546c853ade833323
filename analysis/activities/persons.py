"""What the tables say of persons and households, joined to one another and to the diaries."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from scenarist.analysis.activities.attributes import with_household_structure
from scenarist.analysis.activities.episodes import DIARY
from scenarist.analysis.activities.layouts import HOUSEHOLDS, PERSONS
from scenarist.analysis.activities.settings import DiarySettings
from scenarist.analysis.activities.time_columns import day_types
from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, caution, note


@dataclass(frozen=True)
class SurveyTable:
    """What one table held."""

    content: str
    rows: pd.DataFrame  # of diaries, if any
    about: pd.DataFrame  # what it says of each person, diary day or household
    numbered_in: str  # the table's name, if its persons have no ids and are numbered by row
    slice_minutes: int | None = None


def among(values: pd.Series, known: pd.Series) -> np.ndarray:
    """As `isin`, which is many times slower on a long list of strings."""
    return pd.Index(known.unique()).get_indexer(values) >= 0


def with_unique_persons(parts: list[SurveyTable]) -> list[SurveyTable]:
    """A person's number within a household, or within one of several tables, is no id by itself."""
    pairs = [
        p.about[["household", "person"]] for p in parts if {"household", "person"} <= set(p.about)
    ]
    within_households = any(
        p.dropna().drop_duplicates()["person"].duplicated().any() for p in pairs
    )
    within_tables = sum(bool(part.numbered_in) for part in parts) > 1

    def renamed(frame: pd.DataFrame, part: SurveyTable) -> pd.DataFrame:
        if part.numbered_in and within_tables and "person" in frame:
            return frame.assign(person=f"{part.numbered_in} " + frame["person"])
        if within_households and {"household", "person"} <= set(frame):
            return frame.assign(person=frame["household"].fillna("") + "-" + frame["person"])
        return frame

    return [replace(p, about=renamed(p.about, p), rows=renamed(p.rows, p)) for p in parts]


def joined_persons(parts: list[SurveyTable]) -> pd.DataFrame:
    """A row per person and day. What a table of persons says wins over what a diary says."""
    ranked = sorted(parts, key=lambda part: part.content != PERSONS.key)
    frames = [
        p.about.assign(listed=p.content == PERSONS.key) for p in ranked if "person" in p.about
    ]
    if not frames:
        return pd.DataFrame({"person": [], "day": [], "listed": []})
    stacked = pd.concat(frames, ignore_index=True)
    persons = stacked.groupby(DIARY, sort=False, as_index=False).first()
    if persons["person"].duplicated().any():
        # A row for the whole person fills in what that person's days leave unsaid.
        whole = stacked[stacked["listed"] | (stacked["day"] == "")].groupby("person").first()
        persons = persons.fillna(whole.reindex(persons["person"]).reset_index(drop=True))
    households = [part.about for part in parts if part.content == HOUSEHOLDS.key]
    if households and "household" in persons:
        known = pd.concat(households).groupby("household").first()
        if "weight" in persons:  # a household's weight is on another scale than a person's
            known = known.drop(columns="weight", errors="ignore")
        filler = known.reindex(persons["household"]).reset_index(drop=True)
        persons = persons.combine_first(filler)[list(dict.fromkeys([*persons, *filler]))]
    return with_household_structure(persons)


def about_each_diary(table: pd.DataFrame, persons: pd.DataFrame) -> pd.DataFrame:
    """Each diary's row of the persons: that of its own day, or else the person's first."""
    own = pd.MultiIndex.from_frame(persons[DIARY]).get_indexer(
        pd.MultiIndex.from_frame(table[DIARY])
    )
    firsts = persons.drop_duplicates("person")
    first = firsts.index[pd.Index(firsts["person"]).get_indexer(table["person"])]
    about = persons.iloc[np.where(own < 0, first, own)].reset_index(drop=True)
    day_type = day_types(table["date"]).fillna(about.get("day_type", np.nan))
    return about.drop(columns="listed").assign(day=table["day"], day_type=day_type)


def check_persons_match(
    diarists: pd.Series, persons: pd.DataFrame, files: list[str], notes: list[Note]
) -> None:
    listed = persons.loc[persons["listed"], "person"]
    strangers = diarists[~among(diarists, listed)]
    if not len(listed) or not len(strangers):
        return
    if len(strangers) > len(diarists) / 2 and among(listed, diarists).mean() < 0.5:
        raise InputError(
            "activities.persons_differ",
            files=files,
            diarist=strangers.iloc[0],
            listed=listed.iloc[0],
        )
    notes.append(caution("activities.unlisted", n=len(strangers), example=strangers.iloc[0]))


def diary_weights(
    about: pd.DataFrame, options: DiarySettings, notes: list[Note]
) -> tuple[np.ndarray, bool]:
    if not options.weighted or "weight" not in about:
        return np.ones(len(about)), False
    stated = about["weight"].astype(float)
    lacking = ~((stated > 0) & np.isfinite(stated))
    if lacking.mean() > 0.5:
        raise InputError("activities.few_weights", n=lacking.sum(), total=len(about))
    if lacking.any():
        notes.append(note("activities.no_weight", n=int(lacking.sum())))
    # A person's one weight is shared among that person's days.
    days = about.groupby(["person", "weight"], dropna=False)["day"].transform("size")
    return (stated / days).mask(lacking, 0).to_numpy(), True
