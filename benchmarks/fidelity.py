"""Do the chosen days give the right answer? On simulated years, and on real corridors.

A simulated year's truth is the simulator's own rerun of every day under each alternative, never the
replay. The method was tuned on seeds below 10000. `--sumo 2` reruns two years in SUMO as well.
"""

import argparse
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.fidelity_sumo import sumo_delay
from benchmarks.measure import REAL_DATA, print_header, print_row
from scenarist.analysis.inputs import InputFiles
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.scenarios.balanced import AllDays
from scenarist.analysis.scenarios.day_curve import alternate_weeks
from scenarist.analysis.scenarios.fidelity import WeightedDays, days_of
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.scenarios.study import ScenarioStudy
from scenarist.examples.freeway.records import corridor_data
from scenarist.examples.freeway.truth import ALTERNATIVES, AS_IT_WAS, true_delay
from scenarist.examples.freeway.year import plant_year
from scenarist.workspace.kinds.scenarios import KIND
from scenarist.workspace.local_run import LocalRun

STATIONS = (8, 12, 16, 24, 32)  # on 16 miles
FEW = {"clustering.k_max": 8}  # no more are ever recommended
BEFORE = {"attributes.table": "logged", "day_rule": "fhwa", "clustering.format_1": True}
LEFT_OUT = 2  # in each year


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--years", type=int, default=20)
    parser.add_argument("--seed", type=int, default=10000, help="The first year's.")
    parser.add_argument("--sumo", type=int, default=0, help="How many years to rerun in SUMO.")
    parser.add_argument("--no-real", action="store_true", help="Skip the real corridors.")
    asked = parser.parse_args()
    if asked.years:
        check_years(range(asked.seed, asked.seed + asked.years))
    for seed in range(asked.seed, asked.seed + asked.sumo):
        check_in_sumo(seed)
    if not asked.no_real and (folders := sorted((REAL_DATA / "data" / "corridors").glob("*/"))):
        check_corridors(folders)


def study_of(data: CorridorData, changes: dict[str, Any]) -> ScenarioStudy:
    settings = ScenarioSettings().changed(FEW | changes)
    study = ScenarioStudy(settings, lambda _: InputFiles((), Path()))
    compute = study.resolve
    study.resolve = lambda stage, own: data if stage.name == "data" else compute(stage, own)
    return study


def changed(study: ScenarioStudy, changes: dict[str, Any]) -> ScenarioStudy:
    return study.variant(study.settings.changed(changes))


def ways_of(study: ScenarioStudy) -> dict[str, WeightedDays]:
    typical, fhwa = study.fidelity.approaches[:2]
    return {
        "One typical day": (typical.days, typical.weights),
        "Events as logged, FHWA's rule": days_of(changed(study, BEFORE).selection),
        "Default scenarios, FHWA's rule": (fhwa.days, fhwa.weights),
        "Default": days_of(study.selection),
    }


def benefit_errors(
    study: ScenarioStudy, changes: dict[str, np.ndarray]
) -> Iterator[dict[str, Any]]:
    """In percent of the change over all days. An alternative that does nothing has none."""
    for way, (days, weights) in ways_of(study).items():
        errors = {
            name: 100 * abs(weights @ change[days] / (study.day_weights @ change) - 1)
            for name, change in changes.items()
            if change.any()
        }
        yield {"way": way, "days": len(days), **errors}


def print_errors(rows: list[dict[str, Any]]) -> None:
    ways = pd.DataFrame(rows).groupby("way", sort=False)
    names = [name for name in ALTERNATIVES if any(name in row for row in rows)]
    print_header(["Benefit error (%), days by", "Days (most)", *names, "Mean"])
    for way, own in ways:
        yearly, days = own[names].mean(axis=1), f"{own['days'].mean():.1f} ({own['days'].max()})"
        mean = f"{yearly.mean():.1f}" + f" ± {yearly.sem():.1f}" * (len(own) > 1)
        print_row([way, days, *(f"{error:.1f}" for error in own[names].mean()), mean])
    print()


def check_years(seeds: range) -> None:
    errors, named, moved = [], [], []
    for seed in seeds:
        year, random = plant_year(seed), np.random.default_rng(seed)
        data = corridor_data(year, STATIONS[seed % len(STATIONS)])
        study = study_of(data, {"scope.holidays": "US"})
        scope, dates = study.corridor.scope, study.corridor.dates
        delay = partial(true_delay, year, dates=dates, start=scope.start, end=scope.end)
        base = delay(AS_IT_WAS)
        errors += benefit_errors(study, {n: delay(r) - base for n, r in ALTERNATIVES.items()})
        named.append(named_when_shuffled(study, random))
        moved += one_day_left_out(study, random, LEFT_OUT)
    print(f"{len(seeds)} simulated years, from seed {seeds[0]}\n")
    print_errors(errors)
    print_header(["Target", "Measured"])
    for event, runs in pd.DataFrame(named).items():
        print_row([f"Named for {event}, shuffled: 1 run in 20", f"{runs.sum()} of {len(runs)}"])
    count, half = (f"{runs} of {len(moved)}" for runs in np.sum(moved, axis=0))
    print_row(["A day left out changes the number of days: 1 run in 40", count])
    print_row(["It replaces half of them: 2 runs in 40", half])
    print()


def named_when_shuffled(study: ScenarioStudy, random: np.random.Generator) -> dict[str, bool]:
    """Every date's rain, or its log, is moved to another date."""
    found = {}
    for event, source in (("rain", "weather"), ("incident", "incidents")):
        table = getattr(study.data, source)
        day = (table["start"] - table["start"].min().normalize()).dt.days.to_numpy()
        shift = pd.to_timedelta(random.permutation(day.max() + 1)[day] - day, unit="D")
        table = table.assign(start=table["start"] + shift, end=table["end"] + shift)
        data = replace(study.data, **{source: table.sort_values("start", ignore_index=True)})
        scenarios = study_of(data, {"scope": study.settings.scope}).selection.scenarios
        found[event] = any(event in scenario.name.lower() for scenario in scenarios)
    return found


def one_day_left_out(
    study: ScenarioStudy, random: np.random.Generator, runs: int
) -> Iterator[tuple[bool, bool]]:
    """Whether the number of days changes, and whether half of them do, without an ordinary day."""
    level, dates = study.corridor.key_profile.mean(axis=1), study.corridor.dates
    low, high = np.percentile(level, [25, 75])
    ordinary = (low <= level) & (level <= high)
    for days in study.observations.measured.events.values():
        ordinary &= ~days
    before = {day.date for _, day in study.selection.representatives}
    for date in random.permutation(dates[ordinary].date)[:runs]:
        selection = changed(study, {"scope.leave_out": [date]}).selection
        after = {day.date for _, day in selection.representatives}
        yield len(after) != len(before), 2 * len(before - after) >= len(before)


def check_in_sumo(seed: int) -> None:
    """The days are chosen from the year's records as ever, and SUMO gives the truth."""
    year = plant_year(seed)
    study = study_of(corridor_data(year, STATIONS[seed % len(STATIONS)]), {"scope.holidays": "US"})
    scope, dates = study.corridor.scope, study.corridor.dates
    delay = partial(sumo_delay, year, dates=dates, start=scope.start, end=scope.end)
    base = delay(AS_IT_WAS)
    agreement = np.corrcoef(base, study.congestion.daily_delay)[0, 1]
    print(f"Seed {seed} in SUMO. Its delays correlate with the records' at {agreement:.2f}.\n")
    print_errors([*benefit_errors(study, {n: delay(r) - base for n, r in ALTERNATIVES.items()})])


def check_corridors(folders: list[Path]) -> None:
    """Held out: scenarios and days come from alternate weeks, and are judged on the others."""
    print_header(
        ["FHWA's rule / balanced / all days (%)", "Days", "Travel time", "Delay", *_HELD_OUT]
    )
    rows = []
    for folder in folders:
        with tempfile.TemporaryDirectory() as scratch:
            data = LocalRun(KIND, ScenarioSettings(), {"files": [folder]}, Path(scratch)).study.data
        study = study_of(data, {})
        for each in changed(study, {"scope.direction": "both"}).corridors:
            own = changed(study, {"scope.direction": each.scope.direction or None})
            rows.append(100 * corridor_errors(own))
            count = f"{len(own.selection.representatives)} of {len(own.corridor.dates)}"
            print_row([f"{folder.name} {each.scope.direction}", count, *_cells(rows[-1])])
    mean = np.nanmean(rows, axis=0)
    print_row(["Mean", "", *_cells(mean)])
    print_row(["Balanced over FHWA's", "", *(f"{ratio:.2f}" for ratio in mean[1] / mean[0])])
    print_row(["All days over FHWA's", "", *(f"{ratio:.2f}" for ratio in mean[2] / mean[0])])


_HELD_OUT = ("Travel time, held out", "Delay, held out")


def corridor_errors(study: ScenarioStudy) -> np.ndarray:
    """Rows for FHWA's rule and balanced days, on the same scenarios, and for every day."""
    corridor, odd, held = study.corridor, alternate_weeks(study.corridor.dates), []
    same = {"scope.period": corridor.scope.period, "scope.stations": [*corridor.locations.location]}
    for half in (odd, ~odd):
        known = changed(study, same | {"scope.leave_out": list(corridor.dates[half].date)})
        other, at = AllDays(study.record, np.flatnonzero(half)), known.corridor.dates
        days = corridor.dates.get_indexer(at)
        ways = [(days[way.days], way.weights) for way in known.fidelity.approaches[1:3]]
        held.append([other.errors(*way)[:2] for way in (*ways, (days, known.day_weights))])
    own = [(way.errors[0], abs(way.delay_errors[0])) for way in study.fidelity.approaches[1:3]]
    return np.hstack([[*own, (0, 0)], np.mean(held, axis=0)])


def _cells(errors: np.ndarray) -> list[str]:
    return ["" if np.isnan(own[0]) else " / ".join(f"{e:.1f}" for e in own) for own in errors.T]


if __name__ == "__main__":
    main()
