"""The terms that name a scenario, from what it holds: true of most members, and all different."""

from collections import Counter
from collections.abc import Collection
from itertools import combinations

import numpy as np

from scenarist.analysis.notes import Note, note
from scenarist.analysis.scenarios.travel_conditions import Occurrence, TravelConditions
from scenarist.analysis.times import ALL_DAYS, DAY, WEEKEND

MOST = 0.5  # an event names a scenario if it is in more than this share of the members
NEARLY_ALL = 0.7  # and a weekday, season or time of day if it has this share
# Where each of PACES after the first begins: mean travel time over the median of all.
PACES_BEGIN = (0.93, 1.07, 1.3, 1.8)
LEAST_DEMAND_STEP = 0.03
_LEAST_COUNT_STEP = 0.05  # without speeds
_CHANCE = 0.002  # strict, since fifteen sets of weekdays are tried
_NORMAL = note("names.normal")
_FAST, _SLOW = note("names.fast"), note("names.slow")
_JAMMED = (note("names.very_slow"), note("names.severe_queues"))
_EXTREME = note("names.extreme_queues")  # the worse of two that are severe, if this much slower
_FAR_SLOWER = 1.25
PACES = (_FAST, None, _SLOW, *_JAMMED, _EXTREME)
_PARTS_BEGIN = (5, 10, 14, 18, 22)  # hours: morning, midday, afternoon, evening and night


def name_terms(
    conditions: TravelConditions,
    members: dict[int, np.ndarray],
    named: Collection[int] = (),
    calendar: Collection[str] | None = None,
    everyone: np.ndarray | None = None,
) -> dict[int, tuple[Note, ...]]:
    """`members` are the positions of each scenario's observations. Those `named` need no terms.

    With `calendar`, the events are those that mattered, and it says whether weekday and season do.
    """
    everyone = np.concatenate(list(members.values())) if everyone is None else everyone
    usual = None if calendar is None else _most_usual(conditions, members, everyone)
    terms, extras = {}, {}
    for number, rows in members.items():
        if number not in named:
            pace = _pace(conditions, rows, everyone)
            demand = _demand(conditions, rows, everyone, slow=pace in (_SLOW, *_JAMMED))
            if calendar is not None and _hardly_differs(conditions, rows, everyone):
                demand = None
            whens = [when(conditions, rows, everyone) for when in _WHEN]
            if calendar is None:
                events = _events(conditions, rows)
                normal = None if pace in _JAMMED else _NORMAL
                lead = [events, pace or demand] if events else [demand or normal, pace]
            else:
                whens = [
                    None,
                    _usual_weekdays(conditions, rows, everyone) if "weekday" in calendar else None,
                    _season(conditions, rows, everyone) if "season" in calendar else None,
                ]
                lead = _cause_and_severity(conditions, rows, whens[1] or whens[2], pace, demand)
                lead = [_NORMAL] if number == usual and pace not in _JAMMED else lead
                demand = None if pace else demand  # paced twins are told apart by how slow they are
                if commonest_events(conditions, rows):  # the calendar is no cause of theirs
                    whens = [_past_bottleneck(conditions, rows), None, None]
            terms[number], extras[number] = list(filter(None, lead)), [demand, *whens]

    for twins in _twins(terms):
        times = conditions.travel_time
        if calendar is not None and times is not None and terms[twins[0]][-1:] == [_JAMMED[-1]]:
            means = {number: times[members[number]].mean() for number in twins}
            *_, runner_up, slowest = sorted(twins, key=means.__getitem__)
            if means[slowest] > _FAR_SLOWER * means[runner_up]:
                terms[slowest][-1] = _EXTREME
    for step in range(1 + len(_WHEN)):
        for twins in _twins(terms):
            if len({extras[number][step] for number in twins}) > 1:
                for number in twins:
                    if (extra := extras[number][step]) and extra not in terms[number]:
                        terms[number].append(extra)
    for twins in _twins(terms):
        paced = next((term for term in terms[twins[0]] if term in PACES), None)
        # "Light demand, busier" would contradict itself, so only normal days are compared in words.
        in_figures = calendar is not None and terms[twins[0]] != [_NORMAL]
        rows_of_twins = [members[number] for number in twins]
        contrasts, exact = _contrast(conditions, rows_of_twins, everyone, bool(paced), in_figures)
        for number, term in zip(twins, contrasts, strict=True):
            if number != usual or in_figures:
                terms[number] = [t for t in terms[number] if not (exact and t == paced)] + [term]
    return {number: tuple(own) for number, own in terms.items()}


def spell_names(terms: dict[int, tuple[Note, ...]], given: dict[int, str]) -> dict[int, str]:
    """Every scenario's name. One that would repeat another ends in its number."""
    # Upwards, because a name is also an identifier: simulation output is matched against it.
    from scenarist.presentation.messages import sentences

    names = {number: ", ".join(sentences(own)) for number, own in terms.items()}
    uses = Counter(name.casefold() for name in (*names.values(), *given.values()))
    for number, name in names.items():
        while uses[name.casefold()] > (name == names[number]):
            name += f" ({number})"
        names[number] = name[0].upper() + name[1:]
    return names | given


def _twins(terms: dict[int, list[Note]]) -> list[list[int]]:
    alike: dict[tuple[Note, ...], list[int]] = {}
    for number, own in terms.items():
        alike.setdefault(tuple(own), []).append(number)
    return [numbers for numbers in alike.values() if len(numbers) > 1]


def commonest_events(conditions: TravelConditions, rows: np.ndarray) -> list[Occurrence]:
    """Those that came together on the most days; none if half of the days have none."""
    days = zip(*(mask[rows] for mask in conditions.located.values()), strict=True)
    eventful = Counter(day for day in days if any(day))
    if eventful.total() <= MOST * len(rows):
        return []
    commonest = max(eventful, key=lambda day: (eventful[day], -sum(day), day))
    return [key for key, has in zip(conditions.located, commonest, strict=True) if has]


def _most_usual(
    conditions: TravelConditions, members: dict[int, np.ndarray], everyone: np.ndarray
) -> int | None:
    """The uneventful scenario with the most days in the middle half of all."""
    values = conditions.flow if conditions.travel_time is None else conditions.travel_time
    assert values is not None
    low, high = np.percentile(values[everyone], [25, 75])
    middling = (low <= values) & (values <= high)
    quiet = [n for n, rows in members.items() if not commonest_events(conditions, rows)]
    return max(quiet, key=lambda number: middling[members[number]].sum(), default=None)


def _cause_and_severity(
    conditions: TravelConditions,
    rows: np.ndarray,
    when: Note | None,
    pace: Note | None,
    demand: Note | None,
) -> list[Note | None]:
    timed = conditions.travel_time is not None
    if found := commonest_events(conditions, rows):
        events = _events_term(conditions, {event: 0 for event, _ in found}, found)
        return [events, pace or note("names.mild") if timed else demand]
    if not timed:
        return [when, demand] if when or demand else [_NORMAL]
    # More are counted for want of a queue, and fewer because of one: neither is a cause.
    result = note("names.heavy_demand" if pace == _FAST else "names.low_flow")
    cause = None if demand == result else demand
    level = note("names.uncongested") if pace == _FAST else note("names.recurring")
    return [when or cause or (level if pace else _NORMAL), pace]


def _events_term(
    conditions: TravelConditions, levels: dict[str, int], found: list[Occurrence]
) -> Note:
    places = tuple((event, where) for event, where in found if event in levels and any(where))
    return note("names.events", levels=levels, daily=conditions.daily_weather, places=places)


def _events(conditions: TravelConditions, rows: np.ndarray) -> Note | None:
    def mostly(mask: np.ndarray) -> bool:
        return bool(mask[rows].mean() > MOST)

    # Each event, with its level where most members share one and otherwise 0.
    levels = {event: 0 for event, mask in conditions.events.items() if mostly(mask)}
    if "snow" in levels:
        levels.pop("rain", None)
    if "rain" in levels and conditions.rain_class is not None:
        levels["rain"] = 3 * mostly(conditions.rain_class == 3)
    # A log in which everything is minor has most likely not graded its incidents.
    if (
        "incident" in levels
        and (severity := conditions.severity) is not None
        and severity.max() > 1
    ):
        levels["incident"] = next((level for level in (1, 2, 3) if mostly(severity == level)), 0)
    if levels:
        found = [key for key, mask in conditions.located.items() if mostly(mask)]
        return _events_term(conditions, levels, found)
    masks = list(conditions.events.values())
    return note("names.mixed_events") if masks and mostly(np.any(masks, axis=0)) else None


def _pace(conditions: TravelConditions, rows: np.ndarray, everyone: np.ndarray) -> Note | None:
    if (times := conditions.travel_time) is None:
        return None
    return PACES[np.digitize(times[rows].mean() / np.median(times[everyone]), PACES_BEGIN)]


def usual_flow(flows: np.ndarray) -> tuple[float, float]:
    """The usual, and how far from it demand is light or heavy."""
    low, median, high = np.percentile(flows, [25, 50, 75])
    usual = (low + 2 * median + high) / 4  # with two seasons, the median lies in one of them
    return usual, max(LEAST_DEMAND_STEP * usual, (high - low) / 3, 1e-9)


def _demand(
    conditions: TravelConditions, rows: np.ndarray, everyone: np.ndarray, slow: bool
) -> Note | None:
    if conditions.flow is None:
        return None
    usual, step = usual_flow(conditions.flow[everyone])
    excess = conditions.flow[rows].mean() - usual
    if excess > -step:
        return note("names.heavy_demand") if excess >= step else None
    if slow:  # in a queue, detectors count what gets through and not what wanted to
        return note("names.low_flow")
    return note("names.very_light_demand" if excess < -0.3 * usual else "names.light_demand")


def _hardly_differs(conditions: TravelConditions, rows: np.ndarray, everyone: np.ndarray) -> bool:
    """A few percent of demand make a different day only where they are seen to make a queue."""
    if conditions.travel_time is not None or (flow := conditions.flow) is None:
        return False
    usual = usual_flow(flow[everyone])[0]
    return bool(abs(flow[rows].mean() - usual) < _LEAST_COUNT_STEP * usual)


def _stands_out(
    mask: np.ndarray, rows: np.ndarray, everyone: np.ndarray, share: float = NEARLY_ALL
) -> bool:
    return bool(len(rows) > 2 and mask[rows].mean() >= share > 1.4 * mask[everyone].mean())


def _beyond_chance(mask: np.ndarray, rows: np.ndarray, everyone: np.ndarray) -> bool:
    """Three of five days fall on one weekday often enough, and that is no cause to name."""
    from scipy.special import bdtrc

    return bool(bdtrc(mask[rows].sum() - 1, len(rows), mask[everyone].mean()) < _CHANCE)


def _past_bottleneck(conditions: TravelConditions, rows: np.ndarray) -> Note | None:
    """Such days respond to widening in their own way, which is often what sets them apart."""
    past = conditions.past_bottleneck
    return note("names.past_bottleneck") if past is not None and past[rows].mean() > MOST else None


def _time_of_day(
    conditions: TravelConditions, rows: np.ndarray, everyone: np.ndarray
) -> Note | None:
    parts = np.digitize(conditions.minute % DAY // 60, _PARTS_BEGIN) % 5  # night is 0
    found = (part for part in range(5) if _stands_out(parts == part, rows, everyone))
    return next((note("names.part_of_day", part=part) for part in found), None)


def _weekday(conditions: TravelConditions, rows: np.ndarray, everyone: np.ndarray) -> Note | None:
    for days in (*((day,) for day in ALL_DAYS), WEEKEND):
        if _stands_out(np.isin(conditions.weekday, days), rows, everyone):
            return note("names.weekdays", days=days)
    return None


def _months(conditions: TravelConditions, rows: np.ndarray, everyone: np.ndarray) -> Note | None:
    counts = np.bincount(conditions.month[rows] - 1, minlength=12)
    for length in range(1, 5):
        runs = (np.arange(12)[:, None] + np.arange(length)) % 12
        months = runs[counts[runs].sum(axis=1).argmax()] + 1
        if _stands_out(np.isin(conditions.month, months), rows, everyone):
            return note("names.months", ends=months[[0, -1]].tolist())
    return None


def _usual_weekdays(
    conditions: TravelConditions, rows: np.ndarray, everyone: np.ndarray
) -> Note | None:
    for days in (*combinations(ALL_DAYS, 1), *combinations(ALL_DAYS, 2)):
        mask = np.isin(conditions.weekday, days)
        share = NEARLY_ALL + 0.1 if days[1:] else MOST + 0.01
        if _stands_out(mask, rows, everyone, share) and _beyond_chance(mask, rows, everyone):
            return note("names.weekdays", days=days)
    return None


def _season(conditions: TravelConditions, rows: np.ndarray, everyone: np.ndarray) -> Note | None:
    for season in range(4):
        mask = conditions.month % 12 // 3 == season
        if _stands_out(mask, rows, everyone, MOST + 0.01) and _beyond_chance(mask, rows, everyone):
            return note("names.season", season=season, southern=conditions.southern)
    return _months(conditions, rows, everyone)


_WHEN = (_time_of_day, _weekday, _months)


def _contrast(
    conditions: TravelConditions,
    twins: list[np.ndarray],
    everyone: np.ndarray,
    paced: bool,
    in_figures: bool,
) -> tuple[list[Note], bool]:
    """Terms for whichever measure parts the twins most, and whether they give the pace exactly."""

    def means(values: np.ndarray) -> np.ndarray:
        return np.array([values[rows].mean() for rows in twins])

    known = [values for values in (conditions.travel_time, conditions.flow) if values is not None]
    values = max(known, key=lambda v: np.diff(np.sort(means(v))).min() / (v.std() or 1))
    timed = values is conditions.travel_time
    if len(twins) == 2 and not (in_figures or (timed and paced)):
        codes = ("names.faster", "names.slower") if timed else ("names.quieter", "names.busier")
        return [note(codes[place]) for place in means(values).argsort()], False
    excess = means(values) / (np.median(values[everyone]) or 1) - 1
    code = "names.travel_time" if timed else "names.volume"
    return [note(code, excess=share) for share in excess], timed
