"""Simulated corridors for the diagnosis, and one whose queue is worked out by hand."""

from dataclasses import replace
from functools import cache

import numpy as np

from scenarist.examples.freeway.records import corridor_data
from scenarist.examples.freeway.year import plant_year
from tests.analysis.scenarios import made

PERIOD = "06:00-10:30"
MILES = dict(zip("ABCDEFGH", range(8), strict=True))


@cache
def simulated(seed, stations=16, days=365):
    year = plant_year(seed, days)
    data = corridor_data(year, stations)
    return year, data, made.study_of(data, period=PERIOD)


def without(data, *columns):
    return replace(data, detectors=data.detectors.assign(**dict.fromkeys(columns, np.nan)))


def codes(notes):
    return {note.code.removeprefix("congestion.") for note in notes}


def steady_road(days=28, noise=0.0, minutes=15):
    """Eight stations a mile apart, with 400 vehicles an hour at 60 mph."""
    return made.readings(MILES, days, noise=noise, minutes=minutes)


def slowed(table, stations, start, end, mph=20, volume=None, date=None):
    clock = table["time"].dt.strftime("%H:%M")
    rows = table["station"].isin(list(stations)) & (clock >= start) & (clock < end)
    if date:
        rows &= table["time"].dt.normalize() == date
    table.loc[rows, "speed_mph"] = mph
    if volume:
        table.loc[rows, "volume"] = volume
    return table


def study(table, minutes=15, miles=MILES, **tables):
    data = made.corridor(minutes, detectors=table, stations=made.posted(**miles), **tables)
    return made.study_of(data, period="06:00-10:00", holidays="none", mileposts="increase")
