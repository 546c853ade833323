"""A simulated three-station corridor with calm and jammed days, and output to judge against it."""

from functools import cache

import numpy as np
import pandas as pd

from scenarist.analysis.inputs import InputFile, InputFiles
from scenarist.exports.calibration.targets import band_rows
from scenarist.exports.files import write_files
from scenarist.workspace.kinds.scenarios import KIND
from tests.analysis.scenarios.made import Run, corridor, hourly_rain

SETTINGS = {
    "scope.period": "07:00-09:00",
    "scope.holidays": "none",
    "clustering.methods": ["kmeans"],
    "choice.method": "kmeans",
    "choice.k": 2,
    "day_rule": "fhwa",
}
DAYS = 28


def detectors(stations=("A", "B", "C"), peak_hour=8, slowing=(20, 38, 3)):
    """Every third day queues at the second station. The third gains 40 vehicles an interval."""
    random = np.random.default_rng(1)
    times = pd.date_range("2024-03-04", periods=DAYS * 96, freq="15min")
    day = np.arange(len(times)) // 96
    apart = (times.hour + times.minute / 60 - peak_hour + 12).to_numpy() % 24 - 12
    peak, jammed = np.exp(-((apart / 0.7) ** 2)), day % 3 == 0
    demand = (120 + 80 * peak) * random.normal(1, 0.06, DAYS)[day]
    tables = []
    for at, station in enumerate(stations):
        lost = peak * np.where(jammed, slowing[at % len(slowing)], (2, 6, 1)[at % 3])
        volume = (demand + 40 * (at == 2)) * random.normal(1, 0.02, len(times))
        speed = (62 - lost) * random.normal(1, 0.03, len(times))
        columns = {"station": station, "time": times, "volume": volume.round()}
        place = {"milepost": 0.5 * (at + 1), "lanes": 2}
        tables.append(pd.DataFrame({**columns, "speed_mph": speed.round(1), **place}))
    return pd.concat(tables, ignore_index=True)


def crashes():
    """A lane of the second station is blocked from 07:45 to 08:15 on each jammed day."""
    starts = pd.date_range("2024-03-04 07:45", periods=DAYS // 3 + 1, freq="3D")
    columns = {"start": starts, "end": starts + pd.Timedelta(minutes=30), "lanes_blocked": 1.0}
    return pd.DataFrame({**columns, "milepost_mi": 1.05, "description": '=HYPERLINK("x") <b>'})


@cache
def clustered(
    stations=("A", "B", "C"), period="07:00-09:00", peak_hour=8, without=(), slowing=(20, 38, 3)
):
    table = detectors(stations, peak_hour, slowing)
    places = table.drop_duplicates("station").rename(columns={"milepost": "milepost_mi"})
    data = corridor(
        detectors=table.drop(columns=["milepost", "lanes", *without]).astype(
            {"station": "category"}
        ),
        stations=places[["station", "milepost_mi", "lanes"]],
        incidents=crashes(),
        weather=hourly_rain({f"{day:%F} 08:00": 0.1 for day in crashes()["start"]}, DAYS),
    )
    run = Run(data, {**SETTINGS, "scope.period": period})
    assert len(run.selection.scenarios) == 2
    return run


def with_files(folder, simulated=None, links=None, settings=None, study=None, alternatives=None):
    """A run of the study with these files, given by name as frames or as text.

    A list of such mappings is one drop after another.
    """
    study = (study or clustered()).changed(settings or {})
    kept = ("corridors", "congestions", "selection")
    run = Run(study.data, **{name: getattr(study, name) for name in kept})
    run.settings = study.settings
    sets = {"files": {}, "simulated": simulated, "links": links, "alternative_runs": alternatives}
    for file_set, drops in sets.items():
        files = {}
        for drop, dropped in enumerate(drops if isinstance(drops, list) else [drops or {}]):
            for name, content in dropped.items():
                name = f"copy {drop + 1}/{name}" if name in files else name
                (path := folder / file_set / name).parent.mkdir(parents=True, exist_ok=True)
                text = content if isinstance(content, str) else content.to_csv(index=False)
                path.write_text(text, encoding="utf-8")
                files[name] = InputFile(name, path, path.stat().st_size, drop=drop)
        setattr(run, file_set, InputFiles(tuple(files.values()), folder / "scratch"))
    return run


def write_output(run, name, folder):
    output, out = KIND.output(name), folder / "out"
    out.mkdir(exist_ok=True)
    write_files(output.files(run), out)
    return out


def write_inputs(folder):
    """The same corridor as a file, for the command line and the dashboard."""
    folder.mkdir(exist_ok=True)
    detectors().to_csv(folder / "simulated_detectors.csv", index=False)
    return folder / "simulated_detectors.csv"


def own_values(run=None, system="us"):
    """The template, filled in with what was observed."""
    rows = band_rows((run or clustered()).targets, system)
    rows = rows[["scenario", "measure", "location", "time", "unit"]].assign(simulated=rows.observed)
    return rows.round(6)


def own_readings(day=0):
    """One representative day's rows of the detector file."""
    table, date = detectors(), clustered().targets.days[day].date
    return table.loc[table["time"].dt.date == date, ["station", "time", "volume", "speed_mph"]]
