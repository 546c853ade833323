"""On every real corridor, under both rules, each day is what its scenario's name says."""

import calendar
import re

import numpy as np
import pytest

from scenarist.analysis.scenarios.fewest_days import LIMITS
from scenarist.analysis.scenarios.special_days import suggest_special_days
from tests.analysis.scenarios.made import Run, read

CORRIDORS = {
    "arizona_i10": {},
    "california_i680": {},
    "california_sr57": {},
    "england_m25": {},
    "minnesota_i94": {},
    "taiwan_freeway_1": {"direction": "N"},
    "utah_i15": {},
}
SEASONS = {"winter": (12, 1, 2), "spring": (3, 4, 5), "summer": (6, 7, 8), "autumn": (9, 10, 11)}
PACES = {
    "fast(?!er)": (0, 0.93),
    "(?<!very )slow(?!er)": (1.07, 1.3),
    "very slow": (1.3, 1.8),
    "queues": (1.8, np.inf),
}
FEW = {"methods": ["two-step", "kmeans"], "k_max": 8}


def check_day(run, name, day):
    """From the name's words and the diagnosis, and not from what the selection worked out."""
    level, date = run.corridor.key_profile.mean(axis=1), run.corridor.dates[day]
    now, causes = run.corridor.conditions, run.congestion.causes
    for words, (least, most) in PACES.items():
        assert not re.search(words, name) or least <= level[day] / np.median(level) < most
    if weekdays := [n for n, word in enumerate(calendar.day_name) if word.lower() in name]:
        assert date.day_of_week in weekdays
    assert all(date.month in months for season, months in SEASONS.items() if season in name)
    for words, values in (("rain|wet", now.rain), ("incident", now.incident_minutes)):
        assert not re.search(words, name) or values[day].any()
    assert ("snow" in name) == (now.snow is not None and now.snow[day].any())
    if len(causes):
        blocked = causes[["incidents", "unexplained"]].iloc[day] / causes["delay"].mean()
        assert bool(re.search("incident|jam", name)) == (blocked.max() > 0.15)


@pytest.mark.parametrize("folder", CORRIDORS)
def test_each_day_fits_its_name(shared, folder):
    data = read(shared / "data" / "corridors" / folder)
    run = Run(data, {"scope": CORRIDORS[folder], "clustering": FEW})
    for rule in ("balanced", "fhwa"):
        selection = run.changed({"day_rule": rule}).selection
        for scenario, day in selection.representatives:
            check_day(run, scenario.name.lower(), day.day)
            assert not run.record.beside_outage[day.day]
            assert f"{day.date:%m-%d}" not in ("12-24", "12-26", "12-31", "07-03")
    names = " ".join(scenario.name for scenario in run.selection.scenarios)
    assert "Normal" in names
    if folder == "arizona_i10":  # its feed failed on and off that summer
        assert "Summer" not in names
        assert not run.corridor.dates.isin(["2016-06-23", "2016-06-29", "2016-06-30"]).any()
    if folder == "england_m25":
        assert "Fridays" in names and "wet" not in names.lower()
        special = suggest_special_days(run.corridor, run.selection)
        assert "2014-05-07" not in [f"{day.date:%Y-%m-%d}" for day in special]
    if folder == "minnesota_i94":  # half of its days are 3% above the median
        assert max(run.selection.scenarios, key=lambda s: s.weight).name.startswith("Normal")
    if folder == "taiwan_freeway_1":
        assert "Incident" in names
        assert run.record.beside_outage[run.corridor.dates == "2024-01-16"].all()


def test_a_less_steady_method_is_taken_where_only_its_days_match_the_traffic(shared):
    data = read(shared / "data" / "corridors" / "utah_i15")
    free = Run(data, {"scope.period": "15:30-18:30"})
    steady = free.changed({"clustering.methods": ["two-step"]})
    assert steady.fidelity.in_use.errors[0] > LIMITS["travel_time_error"]
    assert free.fidelity.in_use.errors[0] < LIMITS["travel_time_error"]
