"""Join lanes and short intervals into the study's own."""

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.calibration.simulated.coding import grouped
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.corridor import MEASURES, Scope


def row_seconds(rows: pd.DataFrame, scope: Scope) -> np.ndarray:
    """Each row's length: as stated, or the step that the times of its place keep to."""
    interval, stated = scope.minutes * 60, rows["seconds"].to_numpy()
    if not np.isnan(stated).any():
        return stated
    places, starts = rows["place"].to_numpy(), rows["start"].to_numpy().round().astype(int)
    pairs, firsts = grouped(places, starts)
    places, starts, steps = places[firsts], starts[firsts], np.empty(len(firsts))
    for place in np.unique(places):
        own = np.gcd.reduce(np.diff(starts[places == place]))
        steps[places == place] = own if own > interval else np.gcd(own, interval)
    return np.where(np.isnan(stated), steps[pairs], stated)


def join_rows(
    name: str, rows: pd.DataFrame, run: np.ndarray, targets: Targets
) -> tuple[np.ndarray, np.ndarray]:
    """Run x measure x place x interval, and whether each of those series is given at all.

    Volume comes as vehicles in the row's own `seconds`. A partly covered interval's value is NaN.
    """
    scope, interval = targets.scope, targets.scope.minutes * 60
    start, seconds = rows["start"].to_numpy().round().astype(int), rows["seconds"].to_numpy()
    slot, into = np.divmod(start - scope.start * 60, interval)
    if (astride := into + seconds > interval + 1).any():
        minutes, first = seconds[astride][0] / 60, start[astride][0] / 60
        raise InputError("simulated.astride", name, minutes=minutes, start=first, scope=scope)
    shape = run.max() + 1, targets.width, len(scope.starts)
    series = run * targets.width + rows["place"].to_numpy() % targets.width
    lane, firsts = grouped(series, rows["location"], rows["lane"])
    lanes = np.bincount(series[firsts], minlength=shape[0] * shape[1]).reshape(*shape[:2], 1)

    # A long table has a row for each measure of one reading.
    reading, firsts = grouped(lane, start)
    columns = {m: rows[m].to_numpy(float) for m in MEASURES if m in rows}
    for measure, column in columns.items() if len(firsts) < len(rows) else ():
        known = ~np.isnan(column)
        if (twice := np.bincount(reading, known) > 1).any():
            row = rows.iloc[firsts[twice][0]]
            where = {"location": row["location"], "start": row["start"] / 60}
            raise InputError("simulated.two_values", name, **where)
        columns[measure] = np.full(len(firsts), np.nan)
        columns[measure][reading[known]] = column[known]
    cell, seconds = (series * shape[2] + slot)[firsts], seconds[firsts]

    def total(terms: np.ndarray) -> np.ndarray:
        return np.bincount(cell, terms, np.prod(shape)).reshape(shape)

    values = np.full((shape[0], len(MEASURES), *shape[1:]), np.nan)
    given = np.zeros(values.shape[:3], bool)
    volume = columns.get("volume", np.full(len(cell), np.nan))
    by_vehicle = np.where(total(volume).ravel()[cell] > 0, volume, seconds)
    for measure, column in columns.items():
        known, moving = ~np.isnan(column), measure in ("speed", "travel_time")
        weight = known * (by_vehicle if moving else 1 if measure == "volume" else seconds)
        joined, weights = total(np.where(known, column * weight, 0)), total(weight)
        # A lane that nobody used has no speed, and leaves no gap.
        covered = total(seconds * (known | (moving & (volume == 0))))
        whole = (covered >= lanes * (interval - 1)) & (weights > 0)
        at = MEASURES.index(measure)
        np.divide(joined, 1 if measure == "volume" else weights, out=values[:, at], where=whole)
        given[:, at] = weights.any(axis=2)
    return values, given
