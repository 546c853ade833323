"""The diaries of every form in a survey as one table of episodes."""

import numpy as np
import pandas as pd

from scenarist.analysis.activities.episodes import (
    DIARY,
    end_open_stays,
    find_day_start,
    from_episodes,
    from_trips,
    home_of,
    on_diary_clock,
)
from scenarist.analysis.activities.persons import among
from scenarist.analysis.activities.results import Survey
from scenarist.analysis.activities.settings import DiarySettings
from scenarist.analysis.notes import Note, note
from scenarist.analysis.times import DAY, parse_time

_NO = ("no", "n", "false", "0", "2", "02")


def day_start_of(survey: Survey, options: DiarySettings) -> int:
    if options.day_start:
        return parse_time(options.day_start)
    clocked = survey.slices.loc[survey.slices["clocked"].eq(True), "start"]
    if len(clocked) and not len(survey.episodes):
        return int(clocked.iloc[0]) % DAY  # that of the first column
    return find_day_start(survey.episodes, survey.trips)


def all_episodes(
    survey: Survey, day_start: int, send_home: bool, notes: list[Note]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The episodes of the sound diaries; and every diary, with the reason if it is not sound.

    A person whose diary comes in several forms is read from the fullest of them.
    """
    shift = np.where(survey.slices["clocked"].eq(True), 0, day_start)
    slices = survey.slices.assign(
        start=survey.slices["start"] + shift, end=survey.slices["end"] + shift
    )
    found, diaries = [], []
    seen = pd.Series([], dtype="str")
    for form, typed in (("episodes", survey.episodes), ("slices", slices), ("trips", survey.trips)):
        repeated = among(typed["person"], seen)
        if repeated.any():
            persons = typed.loc[repeated, "person"].nunique()
            notes.append(note("activities.repeated_diaries", form=form, n=persons))
        if repeated.all():
            continue
        rows = on_diary_clock(typed[~repeated], day_start)
        own, faults = from_trips(rows, home_of(rows)) if form == "trips" else from_episodes(rows)
        if form == "trips" and send_home:
            own, sent = end_open_stays(own, rows)
            notes += [note("activities.sent_home", n=sent)] * bool(sent)
        listing = rows.assign(reason=faults).sort_index().groupby(DIARY, sort=False, as_index=False)
        found.append(own)
        diaries.append(listing[["date", "reason"]].first())
        if form == "trips" and not len(seen) and survey.persons["listed"].any():
            at_home = _days_without_trips(survey.persons, rows, notes)
            diaries.append(at_home)
            found.append(at_home.assign(**home_of(rows), **{"from": 0.0}, until=DAY, stamped=False))
        seen = pd.concat([seen, rows["person"]])
    if not diaries:
        return pd.DataFrame(), pd.DataFrame()
    table = pd.concat(diaries, ignore_index=True).astype({"reason": "str", "date": float})
    episodes = pd.concat(found, ignore_index=True).astype({"activity": "str", "place": "str"})
    keys = pd.MultiIndex.from_frame(table[DIARY])
    episodes["diary"] = keys.get_indexer(pd.MultiIndex.from_frame(episodes[DIARY]))
    episodes = episodes[table["reason"].isna().to_numpy()[episodes["diary"]]]
    carried_to = episodes["diary"]
    if (stamped := episodes["stamped"].astype(bool)).any():
        dated = table.reset_index().dropna(subset="date").drop_duplicates(["person", "date"])
        ends = episodes[["person"]].assign(
            date=episodes["date"] + (episodes["until"] - 1e-6) // DAY
        )
        later = ends.merge(dated, "left", ["person", "date"])["index"].fillna(-1).to_numpy(int)
        carried_to = carried_to.mask(stamped, later)
    return episodes.assign(carried_to=carried_to), table


def _days_without_trips(
    persons: pd.DataFrame, trips: pd.DataFrame, notes: list[Note]
) -> pd.DataFrame:
    """A travel survey has no rows for those who stayed at home, and they are often a third."""
    persons = persons[persons["listed"]]
    own_day, trip_day = (each["person"] + " " + each["day"] for each in (persons, trips))
    if among(trip_day, own_day).mean() > 0.5:  # the table of persons lists their diary days
        idle = persons[~among(own_day, trip_day)]
    else:
        idle = persons[~among(persons["person"], trips["person"])].drop_duplicates("person")
        idle = idle.assign(day="")
    away = idle["at_home"].str.lower().isin(_NO) if "at_home" in idle else np.zeros(len(idle), bool)
    if staying := int((~away).sum()):
        notes.append(note("activities.days_at_home", n=staying))
    reasons = pd.Series("away", idle.index).where(away)
    return idle[DIARY].assign(date=np.nan, reason=reasons)
