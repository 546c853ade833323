"""Which of a study's periods a file of output simulates."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.readers.questions import FileReading
from scenarist.analysis.scenarios.calibration.simulated.coding import UnlikeFiles, grouped
from scenarist.analysis.scenarios.calibration.simulated.file_names import in_name
from scenarist.analysis.times import DAY, parse_range

LONGEST_WARM_UP = 120  # minutes
_NOON = DAY // 2


def named_period(name: str, periods: Sequence[str]) -> str | None:
    """The one that a file's name points to, as 0700-0900 or as AM or PM."""
    said = in_name(name, "period").casefold()
    named = [
        period
        for period in periods
        if said in (period.replace(":", ""), "am" if parse_range(period)[0] < _NOON else "pm")
    ]
    return named[0] if len(named) == 1 else None


def from_midnight(seconds: np.ndarray, source: FileReading, periods: Sequence[str]) -> bool:
    """Whether most of a run's seconds, read as times of day, lie in a period that it may be of."""
    said = source.given("period") or named_period(source.name, periods)
    among = [period for period in periods if said in (None, period)]
    return sum(within(seconds / 60, period).sum() for period in among) > len(seconds) / 2


def require_period(source: FileReading, own: str, periods: Sequence[str]) -> None:
    """A run that counts seconds from its own start would fit any period, so it must name one."""
    text, why = note("simulated.which_period"), note("simulated.no_period_named")
    answer = source.ask("period", text, periods, named_period(source.name, periods), why=why)
    if answer != own:
        raise InputError("simulated.other_period", period=answer)


def within(minutes: np.ndarray, period: str, margin: int = 0) -> np.ndarray:
    start, end = parse_range(period)
    return (minutes - start + margin) % DAY < end - start + 2 * margin


def require_own_times(rows: pd.DataFrame, own: str, periods: Sequence[str]) -> None:
    """Another period's output is not this one's, though its warm-up may reach into this one."""
    times = rows.iloc[grouped(rows["file"], rows["start"])[1]]
    file, minutes = times["file"].to_numpy(), times["start"].to_numpy() / 60

    def covered(period: str) -> np.ndarray:
        start, end = parse_range(period)
        return np.bincount(file, within(minutes, period)) / (end - start)

    whose = np.full(file.max() + 1, periods.index(own))
    for at, period in enumerate(periods):
        beyond = within(minutes, own) & ~within(minutes, period, LONGEST_WARM_UP)
        whose[(covered(period) > covered(own)) & (np.bincount(file, beyond) == 0)] = at
    if len(set(whose)) > 1:
        raise UnlikeFiles(dict(enumerate(whose)))
    if periods[whose[0]] != own:
        raise InputError("simulated.other_period", period=periods[whose[0]])
