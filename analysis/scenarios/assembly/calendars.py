"""Public holidays, and which country's to use when the analyst has not said."""

import holidays
import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.readers.country import country_of_zone
from scenarist.analysis.scenarios.assembly.grid import ReadingGrid, known_mean
from scenarist.analysis.scenarios.exclusions import Exclusions
from scenarist.analysis.scenarios.scope_settings import ScopeSettings
from scenarist.analysis.times import WEEKEND, parse_weekdays

# The calendars that the traffic is tried against, and that the form lists first.
COMMON_CALENDARS = (
    "US", "CA", "MX", "GB-ENG", "IE", "AU", "NZ", "TW", "JP", "KR", "CN", "SG", "DE", "FR",
    "NL", "BE", "ES", "IT", "SE", "NO", "DK", "FI", "BR",
)  # fmt: skip
# The United Kingdom's own list has only the days that all four nations share.
_MEANT = {"UK": "GB-ENG", "GB": "GB-ENG", "USA": "US"}
# By how many days another calendar must fit the traffic better than the United States'.
_MARGIN = 3


def calendar_code(asked: str) -> str:
    code = asked.strip().upper().replace("_", "-")
    return "none" if code == "NONE" else _MEANT.get(code, code)


def calendar_exclusions(dates: pd.DatetimeIndex, scope: ScopeSettings, calendar: str) -> Exclusions:
    """The dates that are left out whatever the traffic was, and so for every roadway alike."""
    exclusions = Exclusions(dates, np.full(len(dates), None))
    leave_out = exclusions.leave_out
    first, last = scope.first_day or dates[0].date(), scope.last_day or dates[-1].date()
    leave_out((dates.date < first) | (dates.date > last), note("exclusions.outside_dates"))
    unwanted = ~dates.day_of_week.isin(parse_weekdays(scope.weekdays))
    leave_out(unwanted & dates.day_of_week.isin(WEEKEND), note("exclusions.weekend"))
    leave_out(unwanted, note("exclusions.other_weekday"))
    names = holidays_on(calendar, dates)
    leave_out(names != "", [note("exclusions.holiday", detail=name) for name in names])
    leave_out(dates.isin(pd.to_datetime(list(scope.leave_out))), note("exclusions.by_analyst"))
    return exclusions


def holidays_on(code: str, dates: pd.DatetimeIndex) -> np.ndarray:
    """Each date's holiday, or an empty string."""
    if code == "none":
        return np.full(len(dates), "", dtype=object)
    country, _, region = code.partition("-")
    try:
        calendar = holidays.country_holidays(
            country, subdiv=region or None, years=set(dates.year), language="en_US"
        )
    except NotImplementedError:
        raise InputError("scope.unknown_calendar", calendar=code) from None
    names = pd.Series(list(calendar.values()), pd.to_datetime(list(calendar)), dtype=object)
    return names.reindex(dates).fillna("").to_numpy()


def holidays_beside(code: str, dates: pd.DatetimeIndex) -> dict[str, np.ndarray]:
    """The holiday that each date comes the day "after", and the day "before"."""
    shifts = {"after": -1, "before": 1}
    return {side: holidays_on(code, dates.shift(days, "D")) for side, days in shifts.items()}


def choose_holidays(
    dates: pd.DatetimeIndex, scope: ScopeSettings, data: CorridorData, grid: ReadingGrid
) -> tuple[str, Exclusions, Note | None]:
    """The calendar's code, the dates left out so far, and a note if it had to be worked out.

    With no evidence of the country, a day is left out only if its traffic was like a weekend's
    and most of the likeliest calendars have it. The note names those days, and asks about the rest.
    """

    def taken(code: str, why: Note | None) -> tuple[str, Exclusions, Note | None]:
        return code, calendar_exclusions(dates, scope, code), why

    if scope.holidays:
        return taken(calendar_code(scope.holidays), None)
    # A zone that merely fits the files' offsets names no country, but in a study saved by 0.1.0.
    zoned = country_of_zone(data.timezone)
    country = zoned if scope.usual_holidays else data.country
    if country and (code := calendar_code(country))[:2] in holidays.list_supported_countries():
        by = "scope.holidays_by_zone" if country == zoned else "scope.holidays_by_files"
        return taken(code, note(by, calendar=code))

    quiet, usual = _quiet_weekdays(grid), calendar_code(scope.usual_holidays or "US")
    tried = dict.fromkeys([usual, *COMMON_CALENDARS] if quiet.any() else [usual])
    on = {code: quiet[holidays_on(code, pd.DatetimeIndex(quiet.index)) != ""] for code in tried}
    hits = {code: int(days.sum()) for code, days in on.items()}
    fits = {code: 2 * hits[code] - len(on[code]) for code in tried}  # quiet less ordinary
    best = max(fits, key=fits.__getitem__)
    if fits[best] >= max(fits[usual], 0) + _MARGIN:
        return taken(best, note("scope.holidays_by_traffic", calendar=best))
    if scope.usual_holidays:
        return taken(usual, note("scope.holidays_assumed", calendar=usual))

    # Nearly any date is a holiday somewhere, so one quiet day points to no country.
    most = max(hits.values())
    rivals = [code for code in hits if hits[code] == most or most < 2]
    guess = rivals[0]
    if most >= _MARGIN and len(rivals) == 1:
        return taken(guess, note("scope.holidays_by_traffic", calendar=guess))
    shared = np.mean([holidays_on(code, dates) != "" for code in rivals], axis=0) > 0.5
    exclusions, guessed = (calendar_exclusions(dates, scope, code) for code in ("none", guess))
    off = exclusions.used & ~guessed.used & shared & dates.isin(quiet.index[quiet.to_numpy(bool)])
    exclusions.leave_out(off, list(guessed.reasons))
    doubted = exclusions.used & ~guessed.used & dates.isin(grid.dates)
    if not (doubted | off).any():
        return "none", exclusions, None

    def named(days: np.ndarray) -> dict[str, str]:
        names = holidays_on(guess, dates[days])
        return dict(zip(dates[days].strftime("%Y-%m-%d"), names, strict=True))

    asking = caution("scope.holidays_unknown", guess=guess, days=named(doubted), off=named(off))
    return "none", exclusions, asking


def _quiet_weekdays(grid: ReadingGrid) -> pd.Series:
    """For each weekday with readings, whether its profile is nearer a weekend's.

    Where weekends are missing, or like any other day, a day off is taken to have half the traffic.
    """
    level = grid.level("volume") if "volume" in grid.values else grid.slowness()
    assert level is not None
    weekend = grid.dates.day_of_week >= 5
    working = known_mean(level[~weekend], 0)

    def nearer(difference: np.ndarray) -> pd.Series:
        size = known_mean(np.where(np.isnan(level), np.nan, difference**2), 1)
        shift = known_mean((level - working) * difference, 1)
        judged = ~weekend & (size > 0)
        return pd.Series((shift > size / 2)[judged], grid.dates[judged])

    difference = known_mean(level[weekend], 0) - working
    scatter = known_mean((level[~weekend] - working) ** 2, 1)
    usual = np.median(scatter[scatter >= 0]) if (scatter >= 0).any() else np.inf
    return nearer(difference if known_mean(difference**2, 0) > usual else -working / 2)
