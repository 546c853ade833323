"""The study's dates as a calendar: a column a week and a block a year."""

import calendar
from collections.abc import Sequence
from itertools import count

import numpy as np
import pandas as pd

from scenarist.analysis.scenarios.exclusions import Exclusions
from scenarist.analysis.scenarios.selection import Selection
from scenarist.presentation.charts import Axis, Chart, Heat, Mark, Points
from scenarist.presentation.clicks import Sets
from scenarist.presentation.palette import ACCENT, FAINT, GRID, INK, series_colour
from scenarist.presentation.scenarios.tables import date_table, scenario_colour, scenario_dates

_MOST_YEARS = 12
# Reasons that a reader can tell from the date, and their quiet colours.
ROUTINE = {
    "exclusions.weekend": GRID,
    "exclusions.other_weekday": GRID,
    "exclusions.outside_dates": FAINT,
}


def exclusion_calendar(exclusions: Exclusions) -> Chart:
    days = date_table(exclusions)
    out = days[~exclusions.used]
    causes = out["cause"].value_counts().index.tolist()
    reasons, bright = out.groupby("cause")["reason"].first(), map(series_colour, count(1))
    colours = [ROUTINE.get(reasons[cause].code) or next(bright) for cause in causes]
    return _calendar(
        "Every day, used or left out",
        "Point at a day to see why it was left out.",
        days.assign(words=days["excluded"].replace("", "Used")),
        pd.Index(["", *causes]).get_indexer(days["cause"]),
        dict(zip(["Used", *causes], [ACCENT, *colours], strict=True)),
    )


def scenario_calendar(selection: Selection, only: int | None = None) -> Chart:
    """`only` is the number of one scenario to pick out."""
    days, used = scenario_dates(selection), selection.exclusions.used_dates
    months = used[0].replace(day=1), used[-1] + pd.offsets.MonthEnd(0)
    days = days[days["date"].between(*months) & days["date"].dt.day_of_week.isin(used.day_of_week)]
    numbers = days["scenario"].fillna(0).astype(int)
    shown = [scenario for scenario in selection.scenarios if only in (None, scenario.number)]
    classes = {scenario.name: scenario_colour(scenario.number) for scenario in shown}
    codes = pd.Index([scenario.number for scenario in shown]).get_indexer(numbers)
    if only is not None:
        codes = np.where((codes < 0) & (numbers > 0), len(classes), codes)
        classes["Other scenarios "] = FAINT
    return _calendar(
        "Calendar of the scenarios",
        "Each day in its scenario's colour. A ring marks a day to simulate.",
        days.assign(words=days["name"].fillna(days["excluded"])),
        np.where(codes < 0, len(classes), codes),
        # The spaces keep these apart from a scenario that the analyst has named the same.
        classes | {"Left out ": GRID},
        [day.date for scenario in shown for day in scenario.representatives],
    )


def _calendar(
    title: str,
    note: str,
    days: pd.DataFrame,
    codes: np.ndarray,
    classes: dict[str, str],
    ringed: Sequence[pd.Timestamp] = (),
) -> Chart:
    dates = pd.DatetimeIndex(days["date"])
    # Up to a year and a bit reads best on one line, even across New Year.
    one_line = (dates[-1] - dates[0]).days <= 400
    years = np.zeros(len(dates), int) if one_line else dates.year.to_numpy()
    in_use = (days["cause"] == "").to_numpy()
    blocks = np.unique(years if np.ptp(years) < _MOST_YEARS else years[in_use])[-_MOST_YEARS:]
    shown = np.isin(years, blocks)
    dates, years, codes, words = dates[shown], years[shown], codes[shown], days["words"][shown]
    elapsed = (dates - dates[0]).days.to_numpy() if one_line else dates.day_of_year.to_numpy() - 1
    week = (elapsed - dates.day_of_week.to_numpy() + 6) // 7
    weekdays, line = np.unique(dates.day_of_week, return_inverse=True)
    row = np.searchsorted(blocks, years) * (len(weekdays) + 1) + line

    cells = np.full((row.max() + 1, week.max() + 1), np.nan)
    hover = np.full(cells.shape, "", dtype=object)
    cells[row, week] = codes
    hover[row, week] = dates.strftime("%a %Y-%m-%d: ").to_numpy() + words.to_numpy(object)
    clicks, used = np.full(cells.shape, None), in_use[shown]
    clicks[row[used], week[used]] = [
        Sets({"view.day": day}) for day in dates[used].strftime("%Y-%m-%d")
    ]
    marks: list[Mark] = [
        Heat(
            np.arange(cells.shape[1]),
            np.arange(len(cells)),
            cells,
            colours=list(classes.values()),
            classes=list(classes),
            gap=2 if len(blocks) < 4 else 1,
            hover=hover.tolist(),
            clicks=clicks.tolist(),
        )
    ]
    if (at := dates.isin(ringed)).any():
        size = 11 if one_line else 8
        marks.append(Points(week[at], row[at], colour=INK, size=size, symbol="ring", hover=False))
    months = dates.strftime("%b %Y" if one_line and len(set(dates.year)) > 1 else "%b")
    starts = pd.Series(week).groupby(months.to_numpy()).min()
    if one_line:
        rows = {float(n): calendar.day_abbr[day] for n, day in enumerate(weekdays)}
    else:
        rows = {(n + 0.5) * (len(weekdays) + 1) - 1: str(year) for n, year in enumerate(blocks)}
    across = Axis(
        limits=(week.min() - 0.5, week.max() + 0.5),
        ticks={float(first): month for month, first in starts.sort_values().items()},
        grid=False,
    )
    down = Axis(limits=(-0.5, len(cells) - 0.5), ticks=rows, reverse=True, grid=False)
    height = 90 + len(cells) * (24 if one_line else 12)
    return Chart(title, marks, across, down, note, height=height)
