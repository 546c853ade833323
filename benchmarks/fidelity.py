"""How well representative days stand for all days: one typical day, FHWA's rule, balanced days.

    python -m benchmarks.fidelity

Each row averages a corridor's morning and evening peaks. The first two errors are close to what
balanced days are chosen to lower. The last two are the check: at each location, and on alternate
weeks, where the scenarios too are found from one set of weeks and judged on the other.
"""

import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scenarist.analysis.clustering.compare import compare
from scenarist.analysis.clustering.settings import Choice
from scenarist.analysis.progress import silent
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.scenarios.assembly.assemble import assemble_roadways
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.day_curve import alternate_weeks
from scenarist.analysis.scenarios.distribution import distribution_of
from scenarist.analysis.scenarios.fidelity import compare_approaches, evaluate
from scenarist.analysis.scenarios.observations import observe
from scenarist.analysis.scenarios.representative import Stratum, stratum_of
from scenarist.analysis.scenarios.selecting import select
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.examples.scenarios import write_example
from scenarist.presentation.scenarios.tables import APPROACH_TITLES
from scenarist.workspace.kinds.scenarios import KIND
from scenarist.workspace.local_run import LocalRun

from benchmarks.measure import REAL_DATA, print_header, print_row

PERIODS = ("07:00-09:30", "16:00-19:00")
CHOICES: dict[str, list[dict[str, Any]]] = {
    "the recommended method and k": [{}],
    "K-means, k = 4 to 7": [{"method": "kmeans", "k": k} for k in range(4, 8)],
}
ERRORS = ("Travel time", "Delay", "By location", "On other weeks")
APPROACHES = ("typical", "fhwa", "balanced")


def read(folder: Path) -> CorridorData:
    with tempfile.TemporaryDirectory() as scratch:
        return LocalRun(KIND, ScenarioSettings(), {"files": [folder]}, Path(scratch)).study.data


def corridors() -> Iterator[tuple[str, CorridorData]]:
    for folder in sorted((REAL_DATA / "data" / "corridors").glob("*/")):
        yield folder.name, read(folder)
    with tempfile.TemporaryDirectory() as example:
        write_example(Path(example), seed=1)
        yield "simulated", read(Path(example))


def scenarios_of(
    data: CorridorData, scope: Mapping[str, Any], whole: Corridor
) -> Iterator[tuple[str, list[Stratum]]]:
    """The scenarios under each choice, as days of the whole study."""
    settings = ScenarioSettings.parse({"scope": scope, "clustering": {"k_max": 8}})
    corridor, *_ = assemble_roadways(data, settings.scope, silent)
    observations = observe(corridor, settings.attributes, settings.units)
    comparison = compare(observations.dataset, settings.clustering, settings.seed, silent)
    days = whole.dates.get_indexer(corridor.dates)
    for title, choices in CHOICES.items():
        for choice in choices:
            selection = select(corridor, observations, comparison, Choice.parse(choice), "fhwa", ())
            yield (
                title,
                [stratum_of(whole, days[scenario.days]) for scenario in selection.scenarios],
            )


def measure(data: CorridorData, direction: str, period: str) -> Iterator[dict[str, Any]]:
    """A row per choice and approach, in percent."""
    scope: dict[str, Any] = {"direction": direction, "period": period}
    corridor, *_ = assemble_roadways(data, ScenarioSettings.parse({"scope": scope}).scope, silent)
    if corridor.travel_time is None:
        return
    odd, whole = (
        alternate_weeks(corridor.dates),
        distribution_of(corridor, np.arange(len(corridor.dates))),
    )
    halves = [distribution_of(corridor, np.flatnonzero(half)) for half in (odd, ~odd)]
    scope |= {"stations": list(corridor.locations["location"])}
    trained = [
        scenarios_of(data, scope | {"leave_out": list(corridor.dates[other.days].date)}, corridor)
        for other in halves[::-1]
    ]
    pairs = list(zip(halves, halves[::-1], strict=True))
    floor = np.mean([evaluate("all", b, a.days, np.ones(len(a.days))).errors[0] for a, b in pairs])
    for (title, strata), *own in zip(scenarios_of(data, scope, corridor), *trained, strict=True):
        held = [compare_approaches(corridor, *p, s) for p, (_, s) in zip(pairs, own, strict=True)]
        for key, approach in compare_approaches(corridor, whole, whole, strata).items():
            errors = (
                approach.errors[0],
                abs(approach.delay_errors[0]),
                approach.location_error,
                np.mean([half[key].errors[0] for half in held]),
            )
            yield {
                "choice": title,
                "approach": key,
                "days": len(corridor.dates),
                "floor": 100 * floor,
                **dict(zip(ERRORS, 100 * np.array(errors), strict=True)),
            }


def report(runs: pd.DataFrame) -> None:
    """Every corridor counts once in the mean, however many directions it has."""
    columns = [*ERRORS, "floor", "days"]
    by_corridor = runs.groupby(["corridor", "approach"])[columns].mean()
    names = list(runs["corridor"].unique())
    rows = {name: by_corridor.loc[name] for name in names}
    if real := [name for name in names if name != "simulated"]:
        rows["Mean of the real ones"] = by_corridor.loc[real].groupby("approach").mean()
    print_header(["Corridor", "Days", *ERRORS, "All days, on other weeks"])
    for name, row in rows.items():
        cells = [" / ".join(f"{row.loc[key, e]:.1f}" for key in APPROACHES) for e in ERRORS]
        print_row([name, f"{row['days'].mean():.0f}", *cells, f"{row['floor'].mean():.1f}"])
    fhwa, balanced = row.loc["fhwa"], row.loc["balanced"]
    print_row(["Balanced over FHWA's", "", *(f"{balanced[e] / fhwa[e]:.2f}" for e in ERRORS), ""])
    closed = (fhwa - balanced)[ERRORS[-1]] / (fhwa[ERRORS[-1]] - fhwa["floor"])
    print(f"\nOn other weeks, balanced days close {closed:.0%} of the gap to using all days.")
    counted = runs[runs["corridor"].isin(real or names)]
    ours, theirs = (
        counted.loc[counted["approach"] == key, list(ERRORS)] for key in APPROACHES[:0:-1]
    )
    worse = (ours.to_numpy() > theirs.to_numpy() + 1e-9).sum(axis=0)
    losses = ", ".join(
        f"{error.lower()} {count}" for error, count in zip(ERRORS, worse, strict=True)
    )
    print(f"Of {len(ours)} single runs, balanced days did worse in: {losses}.")


def main() -> None:
    start = time.perf_counter()
    runs = pd.DataFrame(
        {"corridor": name, **row}
        for name, data in corridors()
        for direction in sorted(set(data.stations["direction"][_reporting(data)]))
        for period in PERIODS
        for row in measure(data, direction, period)
    )
    order = " / ".join(APPROACH_TITLES[key] for key in APPROACHES)
    for title, own in runs.groupby("choice", sort=False):
        print(f"\nMean error in percent ({order}), with {title}\n")
        report(own)
    print(f"\nTook {time.perf_counter() - start:.0f} s.")


def _reporting(data: CorridorData) -> pd.Series:
    return data.stations["station"].isin(data.detectors["station"].unique())


if __name__ == "__main__":
    main()
