"""The fitted SUMO models: their verdicts, their speed against Optuna, and what they predict.

The fit was tuned on years 0 and 1 and on the real corridors. Times are CPU seconds.
"""

import argparse
import os
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

import scenarist
from benchmarks.measure import REAL_DATA, print_header, print_row
from scenarist.analysis.progress import silent
from scenarist.analysis.scenarios.calibration.runs import Simulation
from scenarist.analysis.scenarios.calibration.verdicts import assess_runs
from scenarist.analysis.scenarios.modelling import building, corrections
from scenarist.analysis.scenarios.modelling.fitting import FittedDay, as_run, fit_days
from scenarist.analysis.scenarios.modelling.model import DayModel
from scenarist.analysis.scenarios.modelling.schemes import changed
from scenarist.analysis.scenarios.modelling.trials import run_trials
from scenarist.analysis.scenarios.simulator_settings import Scheme
from scenarist.examples.freeway.records import write_records
from scenarist.examples.freeway.truth import ALTERNATIVES, AS_IT_WAS, true_delay
from scenarist.examples.freeway.year import SimulatedYear, plant_year
from scenarist.workspace.sumo.engine import Sumo

CORRIDORS = {
    "taiwan_freeway_1": ("detectors.csv.gz", "incidents.csv", "weather.csv"),
    "california_sr57": ("pems_exports.zip", "stations.xlsx", "incident.xlsx"),
    "arizona_i10": ("detectors.csv.gz",),
    "utah_i15": ("detectors.csv.gz",),
    "california_i680": ("detectors.csv.gz",),
}
PATIENCE = 10  # Optuna is stopped at this many times our time


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corridors", nargs="*", default=list(CORRIDORS), choices=CORRIDORS)
    parser.add_argument("--days", type=int, help="At most this many of a real corridor's days.")
    parser.add_argument("--years", type=int, default=2)
    parser.add_argument("--seed", type=int, default=100, help="The first year's.")
    asked = parser.parse_args()
    print_header(["Case", "Measured"])
    with TemporaryDirectory() as scratch:
        sumo = Sumo(Path(scratch), silent)
        for name in asked.corridors if REAL_DATA.exists() else ():
            files = [REAL_DATA / "data" / "corridors" / name / file for file in CORRIDORS[name]]
            study = scenarist.select(files).study
            fitted, seconds = judged(name, study, sumo, asked.days)
            if name == "taiwan_freeway_1":
                race(study, fitted[0], seconds, sumo)
        for seed in range(asked.seed, asked.seed + asked.years):
            year, folder = plant_year(seed), Path(scratch, str(seed))
            folder.mkdir()
            write_records(year, 16, folder)
            study = scenarist.select(folder).study
            predict(year, study, judged(f"Simulated year {seed}", study, sumo, None)[0], sumo)


def cpu() -> float:
    return sum(os.times()[:4])


def judged(
    name: str, study: Any, sumo: Sumo, most: int | None
) -> tuple[tuple[FittedDay, ...], float]:
    """The verdicts are those of the middle of four seeds. Also gives the time of a run."""
    targets, asked = (
        replace(study.targets, days=study.targets.days[:most]),
        study.settings.calibration,
    )
    surveys = [replace(survey, days=survey.days[:most]) for survey in study.surveys.required()]
    start = cpu()
    fitted = fit_days(surveys, targets, asked, sumo, 0, silent)
    a_run = (cpu() - start) / sum(day.runs for day in fitted)
    trials = run_trials(surveys, targets, fitted, {}, study.settings.growth, 5, sumo, 0, silent)
    seconds = (cpu() - start) / len(fitted)
    runs = Simulation().joined(trials.runs)
    fits = assess_runs(targets, study.link_table, runs, asked, silent).fits
    banded = [fit for day, fit in fits.items() if targets.days[day].has_bands]
    timed = sum(bool(fit.series_passed[0]) for fit in banded)
    whole = sum(fit.verdict == "calibrated" for fit in banded)
    errors = ", ".join(f"{fit.error:.1%}" for fit in fits.values())
    passed = f"travel time passes on {timed} and the verdict on {whole} of {len(banded)} with bands"
    print_row([name, f"{len(fits)} days, {seconds:.0f} s each; {passed}; errors {errors}"])
    return fitted, a_run


def race(study: Any, ours: FittedDay, a_run: float, sumo: Sumo) -> None:
    """To the error of the first day's kept attempt, from the same start and bounds."""
    import optuna

    surveys, first = study.surveys.each, ours.first[0]
    seen, observed = surveys[0].days[0], study.targets.days[0].observed[0]
    mainline = building.reaching(seen, first.junctions, first.joining.shape[1])
    starts = {"demand": 0 * mainline, "pace": first.pace, "variation": first.variation}
    starts |= {"density": np.ones(1), "road": np.ones(len(first.hours))}
    bounds = {"demand": (-corrections.DEMAND, corrections.DEMAND), "pace": building.PACE}
    bounds |= {"variation": building.VARIATION, "density": corrections.DAY_DENSITY}
    bounds |= {"road": corrections.ROAD_DENSITY}

    def error(trial: optuna.Trial) -> float:
        tried = {
            name: np.reshape(
                [trial.suggest_float(f"{name}{at}", *bounds[name]) for at in range(start.size)],
                start.shape,
            )
            for name, start in starts.items()
        }
        net = first.joining + (tried["demand"] - first.leaving) * mainline
        joining, leaving = building.ramp_flows(net, seen, first.junctions)
        road = replace(first.road, queue_vpm=first.road.queue_vpm * tried["road"])
        model = replace(first, road=road, joining=joining, leaving=leaving, pace=tried["pace"])
        model = replace(model, variation=tried["variation"], density=tried["density"][0])
        run = as_run(surveys, study.targets, 0, [sumo(model, 0)])
        return float(np.abs(run.values[0] - observed).sum() / observed.sum())

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    search = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=0))
    search.enqueue_trial(
        {f"{n}{at}": float(v) for n, own in starts.items() for at, v in enumerate(own.flat)}
    )
    goal, needed, start = ours.attempts[-1].error, a_run * len(ours.attempts), cpu()
    search.optimize(error, n_trials=1)
    while search.best_value > goal and cpu() - start < PATIENCE * needed:
        search.optimize(error, n_trials=1)
    theirs = (
        f"Optuna's TPE {search.best_value:.1%} in {len(search.trials)} runs, {cpu() - start:.0f} s"
    )
    mine = f"from {ours.attempts[0].error:.1%}, ours {goal:.1%} "
    mine += f"in {len(ours.attempts)} runs, {needed:.1f} s"
    print_row(["Its first day, against Optuna", f"{mine}; {theirs}"])


def predict(year: SimulatedYear, study: Any, fitted: tuple[FittedDay, ...], sumo: Sumo) -> None:
    """Changes in vehicle-hours a day, on one seed. The truth reruns every day of the year."""
    corridor, surveys, days = study.corridor, study.surveys.each, study.targets.days
    free_mph = study.congestion.grid.free_mph[:, None]
    weights, chosen = (
        [day.weight for day in days],
        corridor.dates.get_indexer(pd.to_datetime([day.date for day in days])),
    )

    def delay(model: DayModel) -> float:
        run = sumo(model, 0)
        held = run.flow * model.road.length_mi[:, None] * (1 / run.speed_mph - 1 / free_mph)
        return (held.sum() + run.waiting.sum()) * model.minutes / 60

    span = corridor.dates, corridor.scope.start, corridor.scope.end
    base, truly = (
        np.array([delay(day.best[0]) for day in fitted]),
        true_delay(year, AS_IT_WAS, *span),
    )
    for name, rerun in ALTERNATIVES.items():
        after = [delay(changed(surveys, day.best, Scheme(kind=name))[0]) for day in fitted]
        change = true_delay(year, rerun, *span) - truly
        ours, truth = np.dot(weights, after - base), change @ study.day_weights
        off = f" ({ours / truth - 1:+.0%})" if truth else ""
        same = f"{np.dot(weights, change[chosen]):+.0f} on the same days"
        print_row([f"  {name}", f"{ours:+.0f} against {truth:+.0f}{off}; the truth is {same}"])


if __name__ == "__main__":
    main()
