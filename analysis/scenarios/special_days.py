"""Days so unlike the rest, such as a storm or the eve of a holiday, that they may not belong."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.notes import Note, note
from scenarist.analysis.scenarios.assembly.calendars import holidays_beside
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.selection import Selection
from scenarist.analysis.scenarios.travel_conditions import travel_conditions

MOST_SUGGESTED = 6
# In robust standard deviations, for any day and for one next to a holiday.
_FAR, _FAR_BY_A_HOLIDAY = 5.0, 3.0
_LEAST_SHARE = 0.1  # however steady the corridor is, a smaller difference is ordinary


@dataclass(frozen=True)
class SpecialDay:
    date: pd.Timestamp
    reasons: tuple[Note, ...]  # how it differs, then whatever may explain that


def suggest_special_days(corridor: Corridor, selection: Selection) -> list[SpecialDay]:
    """The strangest first. Never a slow day: its delay is real, and a jam lowers the count."""
    conditions, used = travel_conditions(corridor, by_day=True), selection.used_days
    beside = holidays_beside(corridor.scope.holidays, corridor.dates)
    limit = np.where((beside["after"] != "") | (beside["before"] != ""), _FAR_BY_A_HOLIDAY, _FAR)
    weekend = conditions.weekday >= 5
    slow = np.zeros(len(corridor.dates), bool)
    found: dict[int, tuple[float, Note]] = {}
    for name, values in (("travel time", conditions.travel_time), ("volume", conditions.flow)):
        if values is None:
            continue
        excess, score = np.zeros((2, len(values)))
        for days in filter(len, (used[weekend[used]], used[~weekend[used]])):
            excess[days] = values[days] / max(np.median(values[days]), 1e-9) - 1
            score[days] = np.abs(excess[days]) / max(1.4826 * np.median(np.abs(excess[days])), 0.01)
        if name == "travel time":
            slow = excess > _LEAST_SHARE
        odd = (score > limit) & (np.abs(excess) > _LEAST_SHARE) & ~slow
        for day in np.flatnonzero(odd).tolist():
            if score[day] >= found.get(day, (0,))[0]:
                found[day] = score[day], note("days.unusual", measure=name, excess=excess[day])

    def reasons(day: int) -> tuple[Note, ...]:
        parts = [found[day][1]]
        for side, names in beside.items():
            parts += [note("days.by_holiday", side=side, holiday=names[day])] if names[day] else []
        if "snow" in conditions.events and conditions.events["snow"][day]:
            parts.append(note("days.in_snow"))
        elif conditions.rain_class is not None and conditions.rain_class[day] == 3:
            parts.append(note("days.in_heavy_rain"))
        return tuple(parts)

    strangest = sorted(found, key=lambda day: found[day][0], reverse=True)[:MOST_SUGGESTED]
    return [SpecialDay(corridor.dates[day], reasons(day)) for day in strangest]
