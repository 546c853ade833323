"""Plain names for scenarios, from what they hold: true of most members, and all different."""

import calendar
from collections import Counter
from collections.abc import Callable

import numpy as np
from scenarist.analysis.scenarios.corridor import SEVERITIES
from scenarist.analysis.scenarios.traits import Traits

MOST = 0.5  # an event names a scenario if it is in more than this share of the members
NEARLY_ALL = 0.7  # and a weekday, season or time of day if it has this share
# Where each of _PACES after the first begins: mean travel time over the median of all.
PACES_BEGIN = (0.93, 1.07, 1.3, 1.8)
LEAST_DEMAND_STEP = 0.03
_PACES = ("fast", "", "slow", "very slow", "severe queues")
_PARTS_OF_DAY = ("night", "morning", "midday", "afternoon", "evening", "night")
_PARTS_BEGIN = (5, 10, 14, 18, 22)


def name_scenarios(
    traits: Traits, members: dict[int, np.ndarray], given: dict[int, str], daily_weather: bool
) -> dict[int, str]:
    """`members` are the positions of each scenario's observations; `given` names stay."""
    everyone = np.concatenate(list(members.values()))
    words, extras = {}, {}
    for number, rows in members.items():
        if number not in given:
            events = _events(traits, rows, daily_weather)
            pace = _pace(traits, rows, everyone)
            demand = _demand(traits, rows, everyone, slow=pace in _PACES[2:])
            normal = "" if pace in _PACES[3:] else "normal"
            lead = [events, pace or demand] if events else [demand or normal, pace]
            words[number] = [word for word in lead if word]
            extras[number] = [demand, *(f(traits, rows, everyone) for f in _WHEN)]

    for step in range(1 + len(_WHEN)):
        for twins in _twins(words):
            if len({extras[number][step] for number in twins}) > 1:
                for number in twins:
                    if (extra := extras[number][step]) and extra not in words[number]:
                        words[number].append(extra)
    for twins in _twins(words):
        paced = next((word for word in words[twins[0]] if word in _PACES), None)
        contrasts, exact = _contrast(traits, [members[n] for n in twins], everyone, bool(paced))
        for number, word in zip(twins, contrasts, strict=True):
            words[number] = [w for w in words[number] if not (exact and w == paced)] + [word]

    names = {number: ", ".join(filter(None, parts)) for number, parts in words.items()}
    uses = Counter(name.casefold() for name in (*names.values(), *given.values()))
    for number, name in names.items():
        while uses[name.casefold()] > (name == names[number]):
            name += f" ({number})"
        names[number] = name[0].upper() + name[1:]
    return {number: given.get(number) or names[number] for number in members}


def _twins(words: dict[int, list[str]]) -> list[list[int]]:
    alike: dict[tuple[str, ...], list[int]] = {}
    for number, parts in words.items():
        alike.setdefault(tuple(parts), []).append(number)
    return [numbers for numbers in alike.values() if len(numbers) > 1]


def _events(traits: Traits, rows: np.ndarray, daily_weather: bool) -> str:
    def mostly(mask: np.ndarray) -> bool:
        return bool(mask[rows].mean() > MOST)

    found = {event: event for event, mask in traits.events.items() if mostly(mask)}
    if "snow" in found:
        found.pop("rain", None)
        found["snow"] = "snow day" if daily_weather else "snow"
    if "rain" in found and traits.rain_class is not None:
        wording = ("wet day", "very wet day") if daily_weather else ("rain", "heavy rain")
        found["rain"] = wording[mostly(traits.rain_class == 3)]
    if "incident" in found and traits.severity is not None:
        # A log in which everything is minor has most likely not graded its incidents.
        for level in (1, 2, 3) if traits.severity.max() > 1 else ():
            if mostly(traits.severity == level):
                found["incident"] = f"{SEVERITIES[level]} incident"
    if not found and traits.events and mostly(np.logical_or.reduce(list(traits.events.values()))):
        return "mixed events"
    order = ("snow", "rain", "incident", "work zone", "special event")
    return " and ".join(found[event] for event in order if event in found)


def _pace(traits: Traits, rows: np.ndarray, everyone: np.ndarray) -> str:
    if traits.travel_time is None:
        return ""
    ratio = traits.travel_time[rows].mean() / np.median(traits.travel_time[everyone])
    return _PACES[np.digitize(ratio, PACES_BEGIN)]


def _demand(traits: Traits, rows: np.ndarray, everyone: np.ndarray, slow: bool) -> str:
    if traits.flow is None:
        return ""
    low, median, high = np.percentile(traits.flow[everyone], [25, 50, 75])
    usual = (low + 2 * median + high) / 4  # with two seasons, the median lies in one of them
    step = max(LEAST_DEMAND_STEP * usual, (high - low) / 3, 1e-9)
    excess = traits.flow[rows].mean() - usual
    if excess >= step:
        return "heavy demand"
    if excess > -step:
        return ""
    # In a queue, detectors count what gets through and not what wanted to.
    return "low flow" if slow else "very light demand" if excess < -0.3 * usual else "light demand"


def _stands_out(mask: np.ndarray, rows: np.ndarray, everyone: np.ndarray) -> bool:
    return bool(len(rows) > 2 and mask[rows].mean() >= NEARLY_ALL > 1.4 * mask[everyone].mean())


def _time_of_day(traits: Traits, rows: np.ndarray, everyone: np.ndarray) -> str:
    parts = np.array(_PARTS_OF_DAY)[np.digitize(traits.minute % 1440 // 60, _PARTS_BEGIN)]
    return next((p for p in _PARTS_OF_DAY if _stands_out(parts == p, rows, everyone)), "")


def _weekday(traits: Traits, rows: np.ndarray, everyone: np.ndarray) -> str:
    kinds = {f"{calendar.day_name[day]}s": traits.weekday == day for day in range(7)}
    kinds["weekends"] = traits.weekday >= 5
    return next((name for name, mask in kinds.items() if _stands_out(mask, rows, everyone)), "")


def _months(traits: Traits, rows: np.ndarray, everyone: np.ndarray) -> str:
    counts = np.bincount(traits.month[rows] - 1, minlength=12)
    for length in range(1, 5):
        runs = (np.arange(12)[:, None] + np.arange(length)) % 12
        months = runs[counts[runs].sum(axis=1).argmax()] + 1
        if _stands_out(np.isin(traits.month, months), rows, everyone):
            return "–".join(dict.fromkeys(calendar.month_abbr[m] for m in months[[0, -1]]))
    return ""


_WHEN: tuple[Callable[[Traits, np.ndarray, np.ndarray], str], ...] = (
    _time_of_day,
    _weekday,
    _months,
)


def _contrast(
    traits: Traits, twins: list[np.ndarray], everyone: np.ndarray, paced: bool
) -> tuple[list[str], bool]:
    """Words for whichever measure parts the twins most, and whether they give the pace exactly."""

    def means(values: np.ndarray) -> np.ndarray:
        return np.array([values[rows].mean() for rows in twins])

    known = [values for values in (traits.travel_time, traits.flow) if values is not None]
    values = max(known, key=lambda v: np.diff(np.sort(means(v))).min() / (v.std() or 1))
    timed = values is traits.travel_time
    if len(twins) == 2 and not (timed and paced):
        words = ("faster", "slower") if timed else ("quieter", "busier")
        return [words[place] for place in means(values).argsort()], False
    excess = means(values) / (np.median(values[everyone]) or 1) - 1
    return [f"{'travel time' if timed else 'volume'} {share:+.0%}" for share in excess], timed
