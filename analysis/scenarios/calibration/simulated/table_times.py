"""The times in a table of simulation output: on the clock, or counted from the run's start."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa

from scenarist.analysis.notes import note
from scenarist.analysis.readers.dates import DAY, parse_stamps
from scenarist.analysis.readers.roles import says
from scenarist.analysis.readers.table import InputTable
from scenarist.analysis.readers.time_forms import TimeForm
from scenarist.analysis.scenarios.calibration.simulated import placing
from scenarist.analysis.scenarios.calibration.simulated.coding import coded
from scenarist.analysis.scenarios.calibration.simulated.days import day_number
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.units import DURATIONS

_CLOCK_RANGE = r"^\d\d?:\d\d ?(?:-|–|to) ?(\d\d?):(\d\d)$"
_SECONDS = r"^(\d+(?:[.,]\d+)?)(?: ?- ?(\d+(?:[.,]\d+)?))?$"


def timed(rows: pd.DataFrame, table: InputTable, context: placing.Context) -> pd.DataFrame:
    """With date, second, seconds and start."""
    targets = context.targets
    rows = rows.assign(date=np.nan, seconds=np.nan)
    if "date" in table.roles:
        rows["date"] = _stamps(table, "date", targets) // DAY
    if (span := _run_seconds(table, "time")) is not None:
        end = _run_seconds(table, "end") if "end" in table.roles else None
        rows = rows.assign(second=span[0], seconds=(span[1] if end is None else end[0]) - span[0])
        if _names_the_end(table):
            rows["second"] -= _step(rows["second"])
        return placing.on_the_clock(rows, table, context)
    date, second = _date_and_second(table, "time", targets)
    ranges = _extracted(coded(table, "time"), _CLOCK_RANGE)
    if "end" in table.roles:
        # An interval may be said to end at 07:14:59.
        rows["seconds"] = (
            np.ceil((_date_and_second(table, "end", targets)[1] - second) % DAY / 2) * 2
        )
    elif ranges[0].notna().all():
        rows["seconds"] = (ranges[0] * 3600 + ranges[1] * 60 - second) % DAY
    else:
        second = second - _lead_of_stamps(second, table, targets)
    placed = placing.within_the_day(rows.assign(second=second, date=date), targets)
    # A column of dates may hold the period's date after midnight too.
    after = placed["start"] >= DAY
    ours = [day_number(day.date) for day in targets.days]
    own_date = rows["date"].where(~after | rows["date"].isin(ours), rows["date"] - 1)
    return placed.assign(date=placed["date"].fillna(own_date))


def _lead_of_stamps(second: np.ndarray, table: InputTable, targets: Targets) -> float:
    """How far a row's time lies after its start: nothing, or its length if it marks the end."""
    scope, step = targets.scope, _step(pd.Series(second))
    ends = np.arange(scope.start * 60, scope.end * 60, step or DAY) + step
    # Over a whole day the starts and the ends are the same times.
    only_ends = (
        step > 0 and scope.end - scope.start < 1440 and set(pd.unique(second)) == set(ends % DAY)
    )
    usual = "end" if only_ends or _names_the_end(table) else "start"
    if table.ask("stamps", note("columns.stamps"), ("start", "end"), usual) == "start":
        return 0
    table.note(note("simulated_tables.stamped_at_end"))
    return step or scope.minutes * 60


def _names_the_end(table: InputTable) -> bool:
    return says(table.roles["time"], "end|ending")


def _step(seconds: pd.Series) -> float:
    steps = np.diff(np.sort(seconds.dropna().unique()))
    return float(steps.min()) if len(steps) else 0


def _run_seconds(table: InputTable, role: str) -> pd.DataFrame | None:
    """The two ends of "900-1800", or one number, where the column counts a run's seconds."""
    texts = coded(table, role)
    ends = _extracted(texts, _SECONDS)
    given, numbers = ends[0].count(), ends[0].dropna().unique()
    if given and says(table.roles[role], DURATIONS["minutes"].spelling):
        return ends * 60
    if given <= (texts != "").sum() / 2 or (numbers % 1).any() or numbers.max() > 3 * DAY:
        return None
    # 0700 and 715 are times of day, and so is 7. A run's seconds fall on whole minutes.
    on_a_clock = ((numbers % 100 < 60) & (numbers <= 2400)).all() and ends[1].isna().all()
    in_minutes = not (numbers % 60).any() and not texts.categories.str.match(r"0\d").any()
    return None if on_a_clock and not in_minutes else ends


def _extracted(texts: pd.Categorical, pattern: str) -> pd.DataFrame:
    """The two numbers that a pattern finds in each row."""
    found = [re.match(pattern, text.replace(",", ".")) for text in texts.categories]
    pairs = np.array([match.groups("nan") if match else ("nan", "nan") for match in found], float)
    return pd.DataFrame(pairs[texts.codes])


def _date_and_second(
    table: InputTable, role: str, targets: Targets
) -> tuple[np.ndarray, np.ndarray]:
    column = table.roles[role]
    if not table.holds(column, TimeForm.DATED, share=0):
        return np.full(table.rows, np.nan), table.clock(column).seconds
    date, second = np.divmod(_stamps(table, role, targets), DAY)
    # A spreadsheet dates a bare time of day to about 1900.
    return np.where(date > 365, date, np.nan), second


def _stamps(table: InputTable, role: str, targets: Targets) -> np.ndarray:
    """Where 03/04 could be read either way, it is the way that gives a representative day."""
    parsed = parse_stamps(pa.array(coded(table, role).categories.tolist(), pa.string()))
    ours = [day_number(day.date) for day in targets.days]
    day, month = (np.isin(s // DAY, ours).sum() for s in (parsed.day_first, parsed.month_first))
    if day != month:
        table.stated["usual_date_order"] = "day-first" if day > month else "month-first"
    return table.times(table.roles[role]).seconds
