"""Days so unlike the rest, such as a storm or the eve of a holiday, that they may not belong."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scenarist.analysis.scenarios.assembly.calendars import holidays_on
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.selection import Selection
from scenarist.analysis.scenarios.traits import traits_of

MOST_SUGGESTED = 6
# In robust standard deviations, for any day and for one next to a holiday.
_FAR, _FAR_BY_A_HOLIDAY = 5.0, 3.0
_LEAST_SHARE = 0.1  # however steady the corridor is, a smaller difference is ordinary


@dataclass(frozen=True)
class SpecialDay:
    date: pd.Timestamp
    reason: str


def suggest_special_days(study: Corridor, selection: Selection) -> list[SpecialDay]:
    """The strangest first. A slow day with an incident or rain is what the scenarios are for."""
    traits, used = traits_of(study, by_day=True), selection.used_days
    explained = np.logical_or.reduce([np.zeros(len(study.dates), bool), *traits.events.values()])
    beside = {
        word: holidays_on(study.scope.holidays, study.dates + pd.Timedelta(days=shift))
        for word, shift in (("after", -1), ("before", 1))
    }
    limit = np.where((beside["after"] != "") | (beside["before"] != ""), _FAR_BY_A_HOLIDAY, _FAR)
    weekend = traits.weekday >= 5
    slow = np.zeros(len(study.dates), bool)
    found: dict[int, tuple[float, str]] = {}
    for name, values in (("travel time", traits.travel_time), ("volume", traits.flow)):
        if values is None:
            continue
        excess, score = np.zeros((2, len(values)))
        for days in filter(len, (used[weekend[used]], used[~weekend[used]])):
            excess[days] = values[days] / max(np.median(values[days]), 1e-9) - 1
            score[days] = np.abs(excess[days]) / max(1.4826 * np.median(np.abs(excess[days])), 0.01)
        if name == "travel time":
            slow = excess > _LEAST_SHARE
        odd = (score > limit) & (np.abs(excess) > _LEAST_SHARE) & ~(slow & explained)
        for day in np.flatnonzero(odd).tolist():
            side = "above" if excess[day] > 0 else "below"
            words = f"{name} {abs(excess[day]):.0%} {side} the usual"
            found[day] = max(found.get(day, (0, "")), (score[day], words))

    def reason(day: int) -> str:
        parts = [found[day][1]]
        parts += [f"the day {word} {names[day]}" for word, names in beside.items() if names[day]]
        if "snow" in traits.events and traits.events["snow"][day]:
            parts.append("in snow")
        elif traits.rain_class is not None and traits.rain_class[day] == 3:
            parts.append("in heavy rain")
        return ", ".join(parts)

    strangest = sorted(found, key=found.__getitem__, reverse=True)[:MOST_SUGGESTED]
    return [SpecialDay(study.dates[day], reason(day)) for day in strangest]
