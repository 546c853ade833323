"""Reading 200 runs of 50 stations against a pandas script, and how often the range for the choice
of days holds the truth, on simulated years that can be rerun. Times are CPU seconds.

    python -m benchmarks.alternatives [--years 10]
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measure import cpu, print_cost, print_header, print_row
from scenarist.analysis.inputs import InputFiles
from scenarist.analysis.scenarios.alternatives.intervals import day_spreads, margins
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.examples.freeway.records import corridor_data
from scenarist.examples.freeway.truth import ALTERNATIVES, AS_IT_WAS, true_delay
from scenarist.examples.freeway.year import SimulatedYear, plant_year
from scenarist.workspace.local_run import gather_files

RUNS, STATIONS = 200, 50


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--years", type=int, default=10)
    parser.add_argument("--seed", type=int, default=10000, help="The first year's.")
    parser.add_argument("--no-timing", action="store_true")
    asked = parser.parse_args()
    if not asked.no_timing:
        time_reading()
    if asked.years:
        check_ranges(range(asked.seed, asked.seed + asked.years))


def study_of(year: SimulatedYear, stations: int, **changes: object) -> SimulationStudy:
    nothing, data = InputFiles((), Path()), corridor_data(year, stations)
    study = SimulationStudy(ScenarioSettings().changed(changes), lambda _: nothing)
    study.data = data
    return study


def time_reading() -> None:
    study = study_of(plant_year(1, 120), STATIONS, **{"scope.period": "06:00-10:00", "choice.k": 5})
    print_header()
    for form, (write, read) in FORMS.items():
        with tempfile.TemporaryDirectory() as name:
            (folder := Path(name, "runs")).mkdir()
            write_runs(study.targets, folder, write)
            study.simulated = InputFiles(gather_files([folder]), Path(name), reusable=False)
            assert len(SimulationStudy.output.compute(study).runs) == RUNS
            ours = cpu(lambda: SimulationStudy.output.compute(study))
            theirs = cpu(lambda: with_pandas(folder, read))  # noqa: B023
        print_cost(f"Read {RUNS} runs of {STATIONS} stations: {form}", ours, "pandas", theirs)


def write_runs(targets: Targets, folder: Path, write: Callable[[pd.DataFrame, Path], None]) -> None:
    """Each day under 4 alternatives, with a row for each station and interval."""
    random, starts = np.random.default_rng(0), targets.scope.starts
    volumes, speeds = (targets.along(measure, 0) for measure in ("volume", "speed"))
    for run in range(RUNS):
        rest, day = divmod(run, len(targets.days))
        target, (seed, alternative) = targets.days[day], divmod(rest, 4)
        noise = random.normal(1, 0.02, (2, len(volumes), len(starts)))
        columns = {
            "station": np.repeat([targets.location(at) for at in volumes], len(starts)),
            "time": np.tile(
                pd.Timestamp(target.date) + pd.to_timedelta(starts, "min"), len(volumes)
            ),
            "second": np.tile(starts * 60, len(volumes)),
            "volume": (target.observed[volumes] * noise[0]).round().astype(int).ravel(),
            "speed_mph": (target.observed[speeds] * noise[1]).round(1).ravel(),
        }
        write(pd.DataFrame(columns), folder / f"alt-{alternative}_{target.key}_seed{seed}")


def with_pandas(folder: Path, read: Callable[[Path], pd.DataFrame]) -> pd.DataFrame:
    """The least that a script must do: label each file's rows, join them by interval, and pivot."""
    tables = []
    for path in folder.iterdir():
        alternative, scenario, _, seed = path.stem.split("_")
        tables.append(read(path).assign(alternative=alternative, scenario=scenario, seed=seed))
    rows = pd.concat(tables).eval("moved = volume * speed")
    keys = ["alternative", "scenario", "seed", "station", "slot"]
    cells = rows.groupby(keys)[["volume", "moved"]].sum()
    return cells.assign(speed=cells.pop("moved") / cells["volume"]).unstack("slot")


def write_csv(rows: pd.DataFrame, path: Path) -> None:
    rows.drop(columns="second").to_csv(path.with_suffix(".csv"), index=False)


def read_csv(path: Path) -> pd.DataFrame:
    rows = pd.read_csv(path, parse_dates=["time"]).rename(columns={"speed_mph": "speed"})
    return rows.assign(slot=rows["time"].dt.hour * 4 + rows["time"].dt.minute // 15)


def write_loops(rows: pd.DataFrame, path: Path) -> None:
    lines = (
        f'<interval begin="{r.second}.00" end="{r.second + 900}.00" id="e1_{r.station}_0" '
        f'nVehContrib="{r.volume}" flow="1200.00" occupancy="9.10" '
        f'speed="{r.speed_mph * 0.447:.2f}" '
        f'harmonicMeanSpeed="20.00" length="5.00" nVehEntered="{r.volume}"/>'
        for r in rows.itertuples()
    )
    path.with_suffix(".xml").write_text("\n".join(["<detector>", *lines, "</detector>"]), "utf-8")


def read_loops(path: Path) -> pd.DataFrame:
    rows = pd.read_xml(path).rename(columns={"nVehContrib": "volume"})
    return rows.assign(station=rows["id"].str[3:-2], slot=rows["begin"] // 900)


def write_vissim(rows: pd.DataFrame, path: Path) -> None:
    head = "$DATACOLLECTIONMEASUREMENTEVALUATION:SIMRUN;TIMEINT;DATACOLLECTIONMEASUREMENT"
    top = ["$VISION", "* SPEEDAVGARITH(ALL): Speed [mph]", f"{head};VEHS(ALL);SPEEDAVGARITH(ALL)"]
    run = path.name.rpartition("seed")[2]
    lines = (
        f"{run};{r.second}-{r.second + 900};{r.station};{r.volume};{r.speed_mph}"
        for r in rows.itertuples()
    )
    path.with_suffix(".att").write_text("\n".join([*top, *lines]), "utf-8")


def read_vissim(path: Path) -> pd.DataFrame:
    rows = pd.read_csv(
        path, sep=";", skiprows=3, names=["run", "span", "station", "volume", "speed"]
    )
    return rows.assign(slot=rows["span"].str.split("-").str[0].astype(int) // 900)


def write_unlike(rows: pd.DataFrame, path: Path) -> None:
    """Each alternative's runs go on for a different time after the period."""
    last = rows[rows["second"] == rows["second"].max()]
    after = (last.assign(second=last["second"] + 900 * (n + 1)) for n in range(int(path.name[4])))
    write_vissim(pd.concat([rows, *after]), path)


FORMS = {
    "CSV": (write_csv, read_csv),
    "SUMO loops": (write_loops, read_loops),
    "Vissim": (write_vissim, read_vissim),
    "Vissim, of four lengths": (write_unlike, read_vissim),
}


def check_ranges(seeds: range) -> None:
    """A perfect model has no scatter between seeds, so any error is the choice of days."""
    found = []
    for seed in seeds:
        study = study_of(year := plant_year(seed), 16)
        dates, targets, scope = study.corridor.dates, study.targets, study.corridor.scope
        chosen = dates.get_indexer([pd.Timestamp(day.date) for day in targets.days])
        before = true_delay(year, AS_IT_WAS, dates, scope.start, scope.end)
        for name, rerun in ALTERNATIVES.items():
            change = true_delay(year, rerun, dates, scope.start, scope.end) - before
            if abs(truth := study.day_weights @ change) > 1e-3 * before.mean():
                parts = change[chosen] * [day.weight for day in targets.days]
                below, above = margins(parts, day_spreads(targets), 0)
                holds = parts.sum() - below <= truth <= parts.sum() + above
                width = (below + above) / 2 / abs(truth)
                found.append((name, holds, abs(parts.sum() / truth - 1), width))
    rows = pd.DataFrame(found, columns=["name", "holds", "error", "width"])
    print_header(["Alternative", "Years", "Range holds the truth", "Median error", "Half-width"])
    for name, own in (*rows.groupby("name"), ("all", rows)):
        shares = own["holds"].mean(), own["error"].median(), own["width"].median()
        print_row([name, len(own), *(f"{share:.0%}" for share in shares)])


if __name__ == "__main__":
    main()
