"""The fitted SUMO models: their verdicts, their speed against Optuna, and what they predict.

The fit was tuned on years below 10000, and on the real corridors' chosen days. `--others` takes
other days of the same scenarios, drawn at random. Times are CPU seconds.
"""

import argparse
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

import scenarist
from benchmarks.measure import REAL_DATA, print_header, print_row
from scenarist.analysis.progress import silent
from scenarist.analysis.scenarios.calibration.bands import FEWEST_DAYS
from scenarist.analysis.scenarios.calibration.results import DayFit
from scenarist.analysis.scenarios.calibration.runs import Simulation
from scenarist.analysis.scenarios.calibration.targeting import set_targets
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.calibration.verdicts import assess_runs
from scenarist.analysis.scenarios.modelling import building, corrections
from scenarist.analysis.scenarios.modelling.fitting import FittedDay, as_run, fit_days
from scenarist.analysis.scenarios.modelling.model import DayModel
from scenarist.analysis.scenarios.modelling.survey import RoadSurvey
from scenarist.analysis.scenarios.modelling.surveying import survey_all
from scenarist.analysis.scenarios.modelling.trials import plan_trials, run_trials, with_breakdowns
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
    parser.add_argument("--others", type=int, help="In their place, so many days not chosen.")
    parser.add_argument("--races", type=int, default=1, help="Days of each against Optuna.")
    parser.add_argument("--years", type=int, default=2)
    parser.add_argument("--seed", type=int, default=10000, help="The first year's.")
    asked = parser.parse_args()
    print_header(["Case", "Measured"])
    with TemporaryDirectory() as scratch:
        sumo = Sumo(Path(scratch), silent)
        for name in asked.corridors if REAL_DATA.exists() else ():
            files = [REAL_DATA / "data" / "corridors" / name / file for file in CORRIDORS[name]]
            study = scenarist.select(files).study
            targets = other_days(study, asked.others) if asked.others else study.targets
            targets = replace(targets, days=targets.days[: asked.days])
            surveys, fitted, a_run = judged(name, study, targets, sumo)
            for day, ours in enumerate(fitted[: asked.races]):
                race(surveys, targets, day, ours, a_run, sumo)
        for seed in range(asked.seed, asked.seed + asked.years):
            year, folder = plant_year(seed), Path(scratch, str(seed))
            folder.mkdir()
            write_records(year, 16, folder)
            study = scenarist.select(folder).study
            fitted = judged(f"Simulated year {seed}", study, study.targets, sumo)[1]
            predict(year, study, fitted, sumo)


def cpu() -> float:
    return sum(os.times()[:4])


def other_days(study: Any, count: int) -> Targets:
    """Each is judged by its scenario's variation, as a chosen day is."""
    scenarios = [each for each in study.selection.scenarios if len(each.days) >= FEWEST_DAYS]
    others = [
        day
        for each in scenarios
        for day in np.setdiff1d(each.days[each.eligible], [r.day for r in each.representatives])
    ]
    drawn = np.random.default_rng(0).permutation(others)[:count]
    for at, each in enumerate(scenarios):
        days = [
            replace(each.representatives[0], day=day, date=study.corridor.dates[day])
            for day in np.intersect1d(each.days, drawn)
        ]
        scenarios[at] = replace(each, representatives=tuple(days))
    asked = study.settings.calibration, study.settings.simulator
    roadways = study.corridors, study.congestions, study.screenings, study.day_weights
    return set_targets(*roadways, replace(study.selection, scenarios=scenarios), *asked, silent)


def judged(
    name: str, study: Any, targets: Targets, sumo: Sumo
) -> tuple[Sequence[RoadSurvey], tuple[FittedDay, ...], float]:
    """The verdicts are those of the middle of four seeds. Also gives the time of a run."""
    asked = study.settings.calibration
    surveys = survey_all(study.corridors, study.congestions, targets).required()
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
    failed = Counter(test for fit in banded for test in failed_tests(fit))
    passed += "".join(f"; {test} fails on {days}" for test, days in failed.items())
    print_row([name, f"{len(fits)} days, {seconds:.0f} s each; {passed}; errors {errors}"])
    return surveys, fitted, a_run


def failed_tests(fit: DayFit) -> set[str]:
    checks = fit.checks[fit.checks["decides"] & ~fit.checks["passed"]]
    tests = {"Throughput" if series else "Travel time" for series in checks["series"]}
    return tests | {check.criterion for check in fit.queue_checks if not check.passed}


def race(
    surveys: Sequence[RoadSurvey],
    targets: Targets,
    day: int,
    ours: FittedDay,
    a_run: float,
    sumo: Sumo,
) -> None:
    """To the error of the day's kept attempt, from the same start and bounds."""
    import optuna

    first = ours.first[0]
    seen, observed = surveys[0].days[day], targets.days[day].observed[0]
    mainline = building.reaching(seen, first.junctions, first.joining.shape[1])
    starts = {"demand": 0 * mainline, "pace": first.pace, "variation": first.variation}
    starts |= {"density": first.density, "road": np.ones(len(first.hours))}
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
        model = replace(model, variation=tried["variation"], density=tried["density"])
        run = as_run(surveys, targets, day, [sumo(model, 0)])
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
    print_row([f"  {targets.days[day].date}, against Optuna", f"{mine}; {theirs}"])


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
    schemes = {name: Scheme(kind=name) for name in ALTERNATIVES}
    trials = plan_trials(surveys, study.targets, fitted, schemes, study.settings.growth)
    trials = with_breakdowns(trials, sumo, 0, silent)
    for name, rerun in ALTERNATIVES.items():
        after = [delay(trial.models[0]) for trial in trials if trial.alternative == name]
        change = true_delay(year, rerun, *span) - truly
        ours, truth = np.dot(weights, after - base), change @ study.day_weights
        off = f" ({ours / truth - 1:+.0%})" if truth else ""
        same = f"{np.dot(weights, change[chosen]):+.0f} on the same days"
        print_row([f"  {name}", f"{ours:+.0f} against {truth:+.0f}{off}; the truth is {same}"])


if __name__ == "__main__":
    main()
