"""Join a file's lanes and short intervals into the study's own."""

import numpy as np
import pandas as pd
from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.corridor import MEASURES, Scope

RUN = ["day", "alternative", "seed"]
_SERIES = [*RUN, "place"]
_PART = [*_SERIES, "location", "lane"]


def row_seconds(rows: pd.DataFrame, scope: Scope) -> pd.Series:
    """Each row's length: as stated, or the step that the times of its place keep to."""
    interval = scope.minutes * 60

    def step(starts: pd.Series) -> int:
        own = int(np.gcd.reduce(np.diff(starts.unique().round().astype(int))))
        return own if own > interval else int(np.gcd(own, interval))

    if rows["seconds"].notna().all():
        return rows["seconds"]
    return rows["seconds"].fillna(rows.groupby("place")["start"].transform(step))


def join_rows(name: str, rows: pd.DataFrame, scope: Scope) -> pd.DataFrame:
    """A row for each run, place, measure and interval. A partly covered interval's value is NaN.

    Volume comes as vehicles in the row's own `seconds`.
    """
    interval = scope.minutes * 60
    slot, into = np.divmod(rows["start"].round() - scope.start * 60, interval)
    if (astride := into + rows["seconds"] > interval + 1).any():
        row = rows[astride].iloc[0]
        raise InputError(
            "simulated.astride",
            name,
            minutes=row["seconds"] / 60,
            start=row["start"] / 60,
            scope=scope,
        )
    grouped = rows.assign(slot=slot.astype(int)).groupby([*_PART, "start"], sort=False)
    if (repeats := grouped[list(MEASURES)].count().max(axis=1) > 1).any():
        *_, location, _, start = repeats.idxmax()
        raise InputError("simulated.two_values", name, location=location, start=start / 60)
    once = grouped[["slot", "seconds", *MEASURES]].first().reset_index()
    return pd.concat([_joined(once, m, interval) for m in MEASURES if once[m].notna().any()])


def _joined(rows: pd.DataFrame, measure: str, interval: int) -> pd.DataFrame:
    rows = rows[rows.groupby(_SERIES)[measure].transform("count") > 0]
    value, weight = rows[measure], rows["seconds"]
    known = value.notna()
    if measure in ("speed", "travel_time"):
        # A lane that nobody used has no speed, and leaves no gap.
        known |= rows["volume"] == 0
        cell = [rows[key] for key in (*_SERIES, "slot")]
        counted = rows["volume"].notna().groupby(cell).transform("all")
        weight = rows["volume"].where(
            counted & (rows["volume"].groupby(cell).transform("sum") > 0), weight
        )
    weight = weight.where(value.notna(), 0)
    lane = rows.groupby(_PART).ngroup()
    terms = rows[[*_SERIES, "slot"]].assign(
        total=value if measure == "volume" else value * weight,
        weight=weight,
        covered=rows["seconds"] * known,
        lanes=lane.groupby([rows[key] for key in _SERIES]).transform("nunique"),
    )
    cells = terms.groupby([*_SERIES, "slot"], as_index=False, sort=False).agg(
        {"total": "sum", "weight": "sum", "covered": "sum", "lanes": "first"}
    )
    joined = cells["total"] if measure == "volume" else cells["total"] / cells["weight"]
    whole = cells["covered"] >= cells["lanes"] * (interval - 1)
    return cells[[*_SERIES, "slot"]].assign(measure=measure, value=joined.where(whole))
