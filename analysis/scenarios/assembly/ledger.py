"""The account of every date: used, or left out for the first reason that applies."""

from typing import Any

import numpy as np
import pandas as pd
from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.assembly.calendars import holidays_on
from scenarist.analysis.scenarios.scope_settings import WEEKDAYS, ScopeSettings
from scenarist.presentation.wording import counted, listed

FEWEST_DAYS = 2
NOT_COVERED = "Not covered by"


class Ledger:
    def __init__(self, dates: pd.DatetimeIndex) -> None:
        self.dates = dates
        self._reasons = np.full(len(dates), "", dtype=object)
        self._causes = self._reasons.copy()

    @property
    def used(self) -> np.ndarray:
        return self._causes == ""

    def leave_out(self, days: np.ndarray, cause: Any, reasons: Any = None) -> None:
        """A cause or a reason is one text, or a text for each date."""
        days = days & self.used
        for column, texts in ((self._causes, cause), (self._reasons, reasons)):
            texts = np.asarray(cause if texts is None else texts, dtype=object)
            column[days] = np.broadcast_to(texts, len(days))[days]

    def apply_calendar(self, scope: ScopeSettings, calendar: str) -> None:
        dates = self.dates
        first, last = scope.first_day or dates[0].date(), scope.last_day or dates[-1].date()
        self.leave_out((dates.date < first) | (dates.date > last), "Outside the chosen dates")
        unwanted = ~dates.day_of_week.isin([WEEKDAYS.index(day) for day in scope.weekdays])
        self.leave_out(unwanted & (dates.day_of_week >= 5), "Weekend")
        self.leave_out(unwanted, "Not a chosen day of the week")
        names = holidays_on(calendar, dates)
        self.leave_out(names != "", "Holiday", "Holiday: " + names)
        self.leave_out(dates.isin(pd.to_datetime(list(scope.leave_out))), "Left out by the analyst")

    def apply_coverage(self, uncovered: dict[str, np.ndarray]) -> None:
        """`uncovered` marks, for each source's name, the dates about which it is silent."""
        if uncovered:
            causes = [
                f"{NOT_COVERED} {listed(np.compress(row, list(uncovered)), joiner='or')}"
                for row in np.column_stack(list(uncovered.values()))
            ]
            self.leave_out(np.logical_or.reduce(list(uncovered.values())), causes)

    def require_days(self) -> None:
        if self.used.sum() >= FEWEST_DAYS:
            return
        causes = pd.Series(self._causes[~self.used], dtype=str).value_counts()
        account = "; ".join(f"{cause.lower()}: {count:,}" for cause, count in causes.items())
        fix = "Choose other dates, stations or another period, or add more data."
        if causes.index.str.startswith(NOT_COVERED).any():
            fix = "Add files for the same dates as the traffic, or ignore that source (--ignore)."
        raise InputError(
            f"Of the {counted(len(self.dates), 'day')} from {self.dates[0]:%Y-%m-%d} to "
            f"{self.dates[-1]:%Y-%m-%d}, {self.used.sum()} can be used, and a study needs at least "
            f"{FEWEST_DAYS}.{f' Left out: {account}.' if account else ''} {fix}"
        )

    def table(self) -> pd.DataFrame:
        columns = {"date": self.dates, "excluded": self._reasons, "cause": self._causes}
        return pd.DataFrame(columns).astype({"excluded": str, "cause": str})
