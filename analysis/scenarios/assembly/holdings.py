"""What the files hold to choose a scope from, so that a form need not load their readings."""

from dataclasses import dataclass

import pandas as pd

from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.scenarios.assembly.roadway import inventory, roadways_in


@dataclass(frozen=True)
class Holdings:
    places: pd.DataFrame  # the inventory's rows that have readings, less the ramps
    roadways: dict[str, tuple[str, str]]  # the road and the direction of each, by its name
    logged_roads: frozenset[str]
    times: tuple[pd.Timestamp, ...]  # the first and the last reading's, if there is any


def list_holdings(data: CorridorData) -> Holdings:
    places = inventory(data)
    times = (table["time"] for table in (data.detectors, data.travel_times) if len(table))
    ends = sorted(end for own in times for end in (own.min(), own.max()))
    return Holdings(
        places.query("reporting and ramp == ''"),
        roadways_in(places),
        frozenset(data.incidents["road"].dropna()),
        (*ends[:1], *ends[-1:]),
    )
