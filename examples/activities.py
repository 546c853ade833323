"""A simulated household survey: diaries as episodes with places, and a table of persons."""

import datetime as dt
from pathlib import Path

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError

PERSONS = 1500
MOST_DIARIES = 300_000
DAY_START, DAY_END = 240, 1680
FIRST_MONDAY = dt.date(2025, 3, 3)
INCOMES = ("Under $35,000", "$35,000 to $74,999", "$75,000 to $149,999", "$150,000 or more")

# A kind of day is its outings: the activity, its place, the chance that it happens, its usual
# start and length in hours, and their spread.
Outing = tuple[str, str, float, float, float, float]
DAYS: dict[str, tuple[Outing, ...]] = {
    "day shift": (
        ("Work", "Work", 1, 7.8, 8.5, 0.8),
        ("Shopping", "Other", 0.3, 17, 0.6, 0.3),
        ("Social", "Other", 0.2, 19.5, 1.8, 0.5),
    ),
    "late shift": (("Errands", "Other", 0.3, 11, 0.8, 0.4), ("Work", "Work", 1, 14.5, 8, 0.9)),
    "school": (("School", "School", 1, 7.7, 7, 0.4), ("Exercise", "Other", 0.4, 16, 1.5, 0.5)),
    "outing": (
        ("Shopping", "Other", 0.6, 10, 1.2, 0.6),
        ("Social", "Other", 1, 13, 5.5, 1.2),
    ),
    "at home": (("Errands", "Other", 0.35, 10.5, 1, 0.7), ("Shopping", "Other", 0.3, 15, 1, 0.7)),
}
# The chances of each kind of day above, on a weekday and at the weekend.
CHANCES = {
    "Full time": ((0.78, 0.1, 0, 0.03, 0.09), (0.08, 0.05, 0, 0.4, 0.47)),
    "Part time": ((0.25, 0.35, 0, 0.12, 0.28), (0.1, 0.2, 0, 0.3, 0.4)),
    "Student": ((0, 0.02, 0.9, 0.02, 0.06), (0, 0.03, 0, 0.47, 0.5)),
    "Not employed": ((0, 0, 0, 0.25, 0.75), (0, 0, 0, 0.35, 0.65)),
    "Retired": ((0, 0, 0, 0.2, 0.8), (0, 0, 0, 0.25, 0.75)),
}


def write_example(
    folder: Path, *, seed: int, days: int | None = None, stations: int | None = None
) -> None:
    """`stations` is the number of persons, and `days` the number of diary days that each keeps."""
    episodes, persons, _ = simulate_survey(stations or PERSONS, days or 1, seed)
    episodes.to_csv(folder / "simulated_episodes.csv", index=False, lineterminator="\n")
    persons.to_csv(folder / "simulated_persons.csv", index=False, lineterminator="\n")


def simulate_survey(
    count: int, days: int, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
    """The episodes, the persons, and the kind of day that each diary was drawn as."""
    if count * days > MOST_DIARIES:
        raise InputError("activities.example_too_large", limit=MOST_DIARIES)
    random = np.random.default_rng(seed)
    persons = _persons(count, random)
    rows, kinds = [], []
    for person, employment, first in persons[["person_id", "employment", "first_day"]].to_numpy():
        for day in range(days):
            date = FIRST_MONDAY + dt.timedelta(first + day)
            kinds.append(str(random.choice(list(DAYS), p=CHANCES[employment][date.weekday() > 4])))
            rows += [
                (person, date, _hours(start), _hours(end), *doing)
                for start, end, *doing in _day(DAYS[kinds[-1]], random)
            ]
    columns = ["person_id", "date", "start", "end", "activity", "location"]
    return pd.DataFrame(rows, columns=columns), persons.drop(columns="first_day"), kinds


def _hours(minutes: int) -> str:
    """Past midnight the hours go on, to 28:00, as surveys write them."""
    return f"{minutes // 60:02d}:{minutes % 60:02d}"


def _persons(count: int, random: np.random.Generator) -> pd.DataFrame:
    rows: list[dict[str, object]] = []
    household = 0
    while len(rows) < count:
        household += 1
        head = int(random.integers(20, 86))
        ages = [head, *[max(18, head + int(random.integers(-4, 5)))] * (random.random() < 0.65)]
        ages += random.integers(5, 18, random.integers(0, 4) if 27 < head < 55 else 0).tolist()
        jobs = [_employment(age, random) for age in ages]
        income = int(np.clip(jobs.count("Full time") + random.integers(-1, 3), 0, 3))
        shared = {
            "household_size": len(ages),
            "household_income": INCOMES[income],
            "household_vehicles": int(random.binomial(3, 0.35 + 0.1 * income)),
            "weight": round(float(random.lognormal(5, 0.4)), 1),
            "first_day": int(random.integers(0, 28)),
        }
        rows += [
            {
                "person_id": f"H{household:04d}-{member}",
                "household_id": f"H{household:04d}",
                "age": age,
                "gender": "Female" if random.random() < 0.5 else "Male",
                "employment": job,
                **shared,
            }
            for member, (age, job) in enumerate(zip(ages, jobs, strict=True), 1)
        ]
    return pd.DataFrame(rows[:count])


def _employment(age: int, random: np.random.Generator) -> str:
    if age < 18 or (age < 24 and random.random() < 0.4):
        return "Student"
    if age > 64 and random.random() < 0.85:
        return "Retired"
    return str(random.choice(["Full time", "Part time", "Not employed"], p=[0.68, 0.17, 0.15]))


def _day(
    outings: tuple[Outing, ...], random: np.random.Generator
) -> list[tuple[int, int, str, str]]:
    def minutes(hours: float, spread: float, least: int) -> int:
        return max(least, 5 * round(random.normal(hours, spread) * 12))

    plan = [
        (minutes(start, spread, 300), minutes(length, spread, 15), activity, place)
        for activity, place, chance, start, length, spread in outings
        if random.random() < chance
    ]
    now = min([minutes(7, 0.8, 270), *(leave - 45 for leave, *_ in plan)])
    changes = [(DAY_START, "Sleep", "Home"), (now, "Home activities", "Home")]
    for leave, length, activity, place in plan:
        leave, way = max(leave, now + 5), minutes(0.4, 0.15, 5)
        now = leave + length + 2 * way
        changes += [
            (leave, "Travel", "Travel"),
            (leave + way, activity, place),
            (now - way, "Travel", "Travel"),
            (now, "Home activities", "Home"),
        ]
    changes.append((max(now + 30, minutes(22.7, 0.8, 0)), "Sleep", "Home"))
    changes = [change for change in changes if change[0] < DAY_END]
    ends = [*(start for start, *_ in changes[1:]), DAY_END]
    return [
        (start, end, what, where) for (start, what, where), end in zip(changes, ends, strict=True)
    ]
