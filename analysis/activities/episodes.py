"""Diary rows of any form as episodes on the diary day's own clock, which starts at 0."""

import numpy as np
import pandas as pd

from scenarist.analysis.activities.time_columns import date_names
from scenarist.analysis.times import DAY

TRAVEL = "Travel"
USUAL_START = 240
DIARY = ["person", "day"]

_FEWEST_STAYS = 30  # from which an activity's usual length is known
_OTHER_STARTS = (180, 0, 120, 300, 60, 360)


def find_day_start(episodes: pd.DataFrame, trips: pd.DataFrame) -> int:
    """When most diaries' episodes begin; or else the hour that leaves the rows in their order."""
    rows = (episodes if len(episodes) else trips).dropna(subset="start")
    if not len(rows):
        return USUAL_START
    rows = rows.assign(diary=rows.groupby(DIARY).ngroup(), clock=rows["start"].round() % DAY)
    stamped = rows["stamped"].astype(bool)
    rows = rows.assign(order=rows["start"].where(stamped, rows["order"]))
    rows = rows.sort_values(["diary", "order"], kind="stable")
    if len(episodes) and episodes["start"].isna().sum() < rows["diary"].nunique() / 2:
        having = rows.drop_duplicates(["diary", "clock"])["clock"].value_counts()
        common = having.index[having >= max(0.9 * having.max(), rows["diary"].nunique() / 2)]
        firsts = rows.drop_duplicates("diary")["clock"].value_counts()
        # In a handful of diaries any time is common, but only one has nothing ending at it.
        opening = rows.loc[rows["start"] < DAY, "clock"][~rows["start"].isin(rows["end"])]
        if len(common):
            return int(max(common, key=lambda c: ((opening == c).any(), firsts.get(c, 0))))
    if stamped.any():
        return USUAL_START
    same_diary = np.diff(rows["diary"]) == 0

    def out_of_order(start: int) -> int:
        return int((same_diary & (np.diff((rows["clock"] - start) % DAY) < 0)).sum())

    counts = {start: out_of_order(start) for start in (USUAL_START, *_OTHER_STARTS)}
    best = min(counts, key=counts.__getitem__)
    # In rows that are not in order of time at all, a small difference is chance.
    return best if counts[best] < counts[USUAL_START] / 2 else USUAL_START


def on_diary_clock(rows: pd.DataFrame, day_start: int) -> pd.DataFrame:
    """Adds `from` and `until`, and gives each row that has its own date the diary day it is in."""
    rows = rows.drop_duplicates([c for c in rows.columns if c != "order"]).copy()
    stamped = rows["stamped"].astype(bool)
    start, length = rows["start"].astype(float), (rows["end"] - rows["start"]).astype(float)
    length = length.where(stamped | (length >= 0), length % DAY)
    # Small hours that never share a person's first date are dated by the calendar, not the diary.
    early = ~stamped & rows["date"].notna() & (start < day_start)
    if early.any() and not (early & (rows["date"] == _first(rows, "date"))).any():
        start = start + (rows["date"] * DAY).where(~stamped, 0)
        stamped = stamped | rows["date"].notna()
    if stamped.any():
        rows["date"] = ((start - day_start) // DAY).where(stamped, rows["date"])
        rows["date"] = rows["date"].fillna(_first(rows, "date").where(stamped))
        rows["day"] = date_names(rows["date"]).where(stamped, rows["day"])
    rows["stamped"], rows["from"] = stamped, (start - day_start) % DAY
    rows["until"] = (rows["from"] + length).mask(start.isna(), (rows["end"] - day_start) % DAY)
    return rows.sort_values([*DIARY, "from", "until", "order"], kind="stable")


def from_episodes(rows: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    """The episodes, and for each row of a diary that cannot be used, why not."""
    # What starts a whole day after the diary does would land on its morning.
    rows = rows[~(rows["start"] >= _first(rows, "start") + DAY) | rows["stamped"]]
    # Activity plans give a day's first episode no start, as they give its last no end.
    opens = rows["from"].isna() & (rows["order"] == _first(rows, "order"))
    alone = ~rows.duplicated(DIARY, keep=False) & rows["end"].isna()
    opens &= (rows["until"] <= _first(rows, "from")) | alone
    rows = rows.assign(**{"from": rows["from"].mask(opens, 0)})
    rows = rows.sort_values([*DIARY, "from"], kind="stable")
    diaries = rows.groupby(DIARY, sort=False)
    until = rows["until"].fillna(diaries["from"].shift(-1)).fillna(DAY)
    whole_day = (diaries["from"].transform("size") == 1) & (until == rows["from"])
    rows = rows.assign(until=until + DAY * whole_day)
    within = rows["until"].clip(upper=DAY) - rows["from"]
    filled = within.groupby([rows["person"], rows["day"]], sort=False).transform("sum")
    faults = pd.Series(np.nan, rows.index, dtype="str")
    faults[filled > 1.5 * DAY] = "episodes_overlap"
    faults[rows["until"] < rows["from"]] = "episode_reversed"
    faults[rows["from"].isna()] = "episode_untimed"
    return rows, faults


def from_trips(trips: pd.DataFrame, home: pd.Series) -> tuple[pd.DataFrame, pd.Series]:
    """Travel, and between trips the activity at the last destination; and the faults, as above."""
    diaries = trips.groupby(DIARY, sort=False)
    length, following = trips["until"] - trips["from"], diaries["from"].shift(-1)
    faults = pd.Series(np.nan, trips.index, dtype="str")
    faults[following < trips["until"]] = "trips_overlap"
    faults[length < 0] = "trip_reversed"
    faults[length.isna()] = "trip_untimed"
    until = trips["until"].clip(upper=DAY)
    firsts = trips[diaries.cumcount() == 0]
    at_home = firsts["origin"].isna() | (firsts["origin"] == home["activity"])
    mornings = firsts.assign(
        activity=firsts["origin"].astype("str").fillna(home["activity"]),
        place=firsts["origin_place"]
        .astype("str")
        .mask(at_home & firsts["origin_place"].isna(), home["place"]),
        until=firsts["from"],
    ).assign(**{"from": 0.0})
    on_the_way = TRAVEL if trips["place"].notna().any() else np.nan
    travel = trips.assign(activity=TRAVEL, place=on_the_way, until=until)
    stays = trips.assign(until=following.fillna(DAY), **{"from": until})
    return pd.concat([mornings, travel, stays], ignore_index=True), faults


def end_open_stays(episodes: pd.DataFrame, trips: pd.DataFrame) -> tuple[pd.DataFrame, int]:
    """Sends home those whose trip back was not reported; and how many they are.

    The survey is its own evidence: far more days end in such an activity than begin in it, and
    the stay would outlast nearly all that have an end. It is given their median length instead.
    """
    home, firsts = home_of(trips), trips.drop_duplicates(DIARY)["origin"]
    if firsts.isna().mean() > 0.5:
        return episodes, 0
    length, activity = episodes["until"] - episodes["from"], episodes["activity"].astype("str")
    stay = (episodes["from"] > 0) & (length >= 0) & ~activity.isin([TRAVEL, home["activity"]])
    last = stay & (episodes["until"] >= DAY)
    ended = length[stay & ~last].groupby(activity)
    endings = activity[last].value_counts()
    never_overnight = endings > 2 * firsts.value_counts().reindex(endings.index, fill_value=0)
    longest = ended.quantile(0.99).where((ended.size() >= _FEWEST_STAYS) & never_overnight)
    cut = last & (length > activity.map(longest))
    back = (episodes["from"] + activity.map(ended.median()))[cut]
    at_home = episodes[cut].assign(**home, **{"from": back})
    shortened = episodes.assign(until=episodes["until"].mask(cut, back))
    return pd.concat([shortened, at_home], ignore_index=True), len(at_home)


def home_of(trips: pd.DataFrame) -> pd.Series:
    """The activity and place at which most days of trips end."""
    lasts = trips.drop_duplicates(DIARY, keep="last")
    return pd.Series({r: next(iter(lasts[r].mode()), np.nan) for r in ("activity", "place")})


def _first(rows: pd.DataFrame, column: str) -> pd.Series:
    by = ["person"] if column == "date" else DIARY
    return rows.groupby(by, sort=False)[column].transform("min")
