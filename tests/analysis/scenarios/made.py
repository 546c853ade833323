"""Small corridors made by hand, and the study's stages run on them."""

import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from scenarist.analysis.inputs import InputFiles
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.examples.scenarios import write_example
from scenarist.presentation.scenarios.tables import date_table
from scenarist.workspace.kinds.scenarios import KIND
from scenarist.workspace.local_run import LocalRun

NAN = np.nan
_PLACE = {"name": "", "road": "", "direction": "", "latitude": NAN, "longitude": NAN}
_DEFAULTS = {
    "detectors": {"volume": NAN, "speed_mph": NAN, "occupancy_pct": NAN, "filled": False},
    "stations": {**_PLACE, "milepost_mi": NAN, "length_mi": NAN, "lanes": NAN, "mainline": True},
    "travel_times": {"travel_time_s": NAN, "filled": False},
    "segments": {**_PLACE, "order": NAN, "length_mi": NAN},
    "incidents": {
        **_PLACE,
        "category": "incident",
        "lanes_blocked": NAN,
        "severity": "",
        "severity_level": 1,
        "milepost_mi": NAN,
        "description": "",
    },
    "weather": {"precipitation_in": NAN, "snow_in": NAN},
    "log_spans": {"source": "incident"},
    "findings": {},
}
_KEYS = {
    "detectors": ["station", "time"],
    "stations": ["station"],
    "travel_times": ["segment", "time"],
    "segments": ["segment"],
    "findings": ["file", "source", "station", "finding", "count", "example"],
}


def corridor(minutes=15, daily=False, **given):
    """Tables are frames, or what makes one; absent columns and inventories take defaults."""
    tables = {}
    for name, defaults in _DEFAULTS.items():
        table = pd.DataFrame(given.get(name))
        if table.empty:
            table = pd.DataFrame(columns=_KEYS.get(name, ["start", "end"]))
        for column in {"time", "start", "end"} & set(table):
            table[column] = pd.to_datetime(table[column], format="ISO8601")
        tables[name] = table.assign(**{c: v for c, v in defaults.items() if c not in table})
    for places, readings in (("stations", "detectors"), ("segments", "travel_times")):
        if places not in given:
            names = tables[readings][_KEYS[places]].drop_duplicates()
            tables[places] = names.assign(**_DEFAULTS[places])
    return CorridorData(
        **tables,
        detector_minutes=minutes,
        probe_minutes=minutes,
        weather_is_daily=daily,
        files=(),
        notes=(),
    )


def readings(stations="ABC", days=14, start="2024-03-04", minutes=15, noise=0.0, seed=0):
    """100 vehicles at 60 mph, from a Monday on."""
    times = pd.date_range(start, periods=days * 1440 // minutes, freq=f"{minutes}min")
    table = pd.MultiIndex.from_product([list(stations), times], names=["station", "time"])
    wobble = np.random.default_rng(seed).normal(1, noise, (2, len(table)))
    return table.to_frame(index=False).assign(volume=100 * wobble[0], speed_mph=60 * wobble[1])


def posted(**mileposts):
    return pd.DataFrame({"station": list(mileposts), "milepost_mi": list(mileposts.values())})


def hourly_rain(wet=(), days=14, start="2024-03-04"):
    """`wet` maps the start of an hour to its inches."""
    starts = pd.date_range(start, periods=days * 24, freq="h")
    depths = pd.Series(0.0, starts)
    for time, depth in dict(wet).items():
        depths[time] = depth
    ends = starts + pd.Timedelta(hours=1)
    return pd.DataFrame({"start": starts, "end": ends, "precipitation_in": depths.to_numpy()})


class Run(SimulationStudy):
    """A study that starts from tidy tables, and from any other stages that are given."""

    def __init__(self, data, settings=None, **results):
        no_files = InputFiles((), Path(tempfile.gettempdir()))
        super().__init__(ScenarioSettings().changed(settings or {}), lambda name: no_files)
        given, compute = {"data": data, **results}, self.resolve
        self.resolve = lambda s, study: given[s.name] if s.name in given else compute(s, study)

    def changed(self, settings):
        """Stages that the changes do not touch are shared."""
        return self.variant(self.settings.changed(settings))


def study_of(data, **scope):
    return Run(data, {"scope": {"period": "07:00-09:00", **scope}}).corridor


def excluded(holder):
    """Why each date is left out of a corridor or a selection, in words."""
    return date_table(holder.exclusions).set_index("date")["excluded"]


def read(*paths):
    with tempfile.TemporaryDirectory() as scratch:
        return LocalRun(KIND, ScenarioSettings(), {"files": paths}, Path(scratch)).study.data


@cache
def example_run():
    """Written out and read back as an upload would be, once for all the tests."""
    with tempfile.TemporaryDirectory() as folder:
        write_example(Path(folder), seed=0)
        return Run(read(Path(folder)))
