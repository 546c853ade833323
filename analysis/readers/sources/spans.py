"""The time that a count or a depth covers, where that is not the time between rows."""

import re

import numpy as np
import pandas as pd

from scenarist.analysis.notes import Note, note
from scenarist.analysis.readers.dates import DAY
from scenarist.analysis.readers.intervals import run_lengths, run_starts
from scenarist.analysis.readers.roles import PLACE_ROLES, says, spaced
from scenarist.analysis.readers.table import InputTable

_NAMED = re.compile(
    r"(?:(?<![\d:])(\d{1,3}) ?|\b(?:per|vehs?|vehicles|rolling|past|last) )"
    r"(min(?:ute)?s?|h(?:ou)?rs?|h|days?)\b"
)
_SECONDS = {"m": 60, "h": 3600, "d": DAY}
_FEWEST_RUNS = 8


def span_in(name: str) -> int:
    """The seconds that a name gives, as "veh/5 min" and "rain_24h" do; else 0."""
    if found := _NAMED.search(spaced(name)):
        return int(found[1] or 1) * _SECONDS[found[2][0]]
    return DAY * says(name, "daily")


def ask_held(table: InputTable, why: Note) -> bool:
    """Whether each value covers several rows' time, so that one in so many is to be taken."""
    text, kinds = note("corridor.held"), ("whole", "share")
    return table.ask("held", text, kinds, why=why, proposed="whole") == "whole"


def in_turn(table: InputTable, volumes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first rows' volumes by series and then by time, and each one's series."""
    series = table.values.groups(table.columns_for([*PLACE_ROLES, "class"]))
    order = np.lexsort([table.values.times, series])
    return volumes[order], series[order]


def rolling_rows(table: InputTable, volumes: np.ndarray, step: int) -> int:
    """How many rows' vehicles each count sums; 1 if only its own.

    A chance surge enters such a sum, and leaves it again exactly that many rows later.
    """
    values, series = in_turn(table, volumes)
    bends = np.diff(values, 3) / np.sqrt(values[1:-2].clip(min=1))  # free of the peak's own curve
    bends = pd.Series(np.where(series[:-3] == series[3:], bends, np.nan)).rank()
    if bends.count() < 300 or bends.nunique() < 30:
        return 1
    lags = [span // step for span in (300, 900, 3600) if span % step == 0 and span > 2 * step]
    # Such sums give -0.5 there, and separate counts 0. A signal's cycle would echo further on.
    return next((n for n in lags if bends.autocorr(n) < -0.35 and bends.autocorr(2 * n) < 0.15), 1)


def depth_span(table: InputTable, reports: pd.DataFrame, step: int) -> tuple[int, Note | None]:
    """The seconds that each depth covers, and the sign of that if it is over `step`."""
    column = table.roles.get("precipitation", "")
    if (named := span_in(column)) > max(step, 3600) and not says(column, "per|rate|intensity"):
        return named, note("corridor.named_span", column=column, minutes=named // 60)
    depth = np.nan_to_num(reports.sort_values(["gauge", "time"])["depth"].to_numpy())
    starts = run_starts(depth)
    wet = depth[starts] > 0
    lengths = run_lengths(starts, len(depth))[wet]
    if len(lengths) < _FEWEST_RUNS or len(set(depth[starts][wet])) < 4:
        return step, None
    usual = int(np.bincount(lengths).argmax())
    held = usual > 1 and np.mean(lengths % usual == 0) > 0.9
    if held and DAY % (usual * step) == 0 and not (named == 3600 or says(column, "hourly")):
        return usual * step, note("corridor.held_for", n=usual)
    spells = run_starts(depth > 0)
    spells = run_lengths(spells, len(depth))[depth[spells] > 0]
    if len(spells) >= _FEWEST_RUNS and np.quantile(spells, 0.1) * step >= DAY:
        return DAY, note("corridor.rolling", n=DAY // step)
    return step, None
