"""The fitted days, as they are and under each scheme, run with as many seeds as they need."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from scenarist.analysis.notes import Note, note
from scenarist.analysis.progress import Progress
from scenarist.analysis.scenarios.calibration.runs import BASE, ModelRun, Year
from scenarist.analysis.scenarios.calibration.seeds import FEWEST_SEEDS, runs_needed
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.modelling.breakdowns import broken_down
from scenarist.analysis.scenarios.modelling.fitting import FittedDay, as_run, run_all
from scenarist.analysis.scenarios.modelling.growth import check_growth, design_key, growth_factors
from scenarist.analysis.scenarios.modelling.model import DayModel, Engine
from scenarist.analysis.scenarios.modelling.schemes import changed, doubts
from scenarist.analysis.scenarios.modelling.survey import RoadSurvey
from scenarist.analysis.scenarios.simulator_settings import GrowthSettings, Scheme

MOST_SEEDS = 20


@dataclass(frozen=True)
class Trial:
    day: int
    alternative: str
    year: Year
    models: Sequence[DayModel]  # one for each roadway
    screened: tuple[str, float] | None = None


@dataclass(frozen=True)
class Trials:
    each: tuple[Trial, ...] = ()
    runs: tuple[ModelRun, ...] = ()
    notes: tuple[Note, ...] = ()


def plan_trials(
    surveys: Sequence[RoadSurvey],
    targets: Targets,
    fitted: Sequence[FittedDay],
    schemes: Mapping[str, Scheme],
    growth: GrowthSettings,
) -> list[Trial]:
    check_growth(growth, [name for s in surveys for names in s.entries for name in names])
    trials = []
    for day, fit in enumerate(fitted):
        years: dict[Year, Sequence[DayModel]] = {"base": fit.best}
        if growth.design_year:
            years["design"] = [
                _in_design_year(s, m, targets, growth)
                for s, m in zip(surveys, fit.best, strict=True)
            ]
        for year, models in years.items():
            trials.append(Trial(day, BASE, year, models))
            for name, scheme in schemes.items():
                size, change = targets.screening.get(scheme.kind, (np.nan, np.nan))
                standard = scheme.amount == size and not (
                    scheme.first or scheme.last or scheme.meter_vph
                )
                screened = (scheme.kind, change) if standard and year == "base" else None
                trials.append(Trial(day, name, year, changed(surveys, models, scheme), screened))
    return trials


def with_breakdowns(
    trials: Sequence[Trial], engine: Engine, seed: int, progress: Progress
) -> list[Trial]:
    """Each day's first trial is the fitted day. The others break down at other times or places."""
    doing = note("progress.breakdowns")
    jobs = [(trial.models, seed) for trial in trials]
    runs = run_all(engine, jobs, lambda share: progress(share, doing))
    pairs = list(zip(trials, runs, strict=True))
    fitted = {trial.day: (trial.models, run) for trial, run in reversed(pairs)}
    return [
        replace(trial, models=list(map(broken_down, trial.models, run, *fitted[trial.day])))
        for trial, run in pairs
    ]


def run_trials(
    surveys: Sequence[RoadSurvey],
    targets: Targets,
    fitted: Sequence[FittedDay],
    schemes: Mapping[str, Scheme],
    growth: GrowthSettings,
    tolerance_pct: float,
    engine: Engine,
    first_seed: int,
    progress: Progress,
) -> Trials:
    """Every trial has the same seeds: four, then as many as the most variable one needs."""
    planned = plan_trials(surveys, targets, fitted, schemes, growth)
    trials = with_breakdowns(planned, engine, first_seed, progress)
    runs: list[list[ModelRun]] = [[] for _ in trials]

    def run(count: int) -> None:
        seeds = range(first_seed + len(runs[0]), first_seed + count)
        jobs = [(at, seed) for at in range(len(trials)) for seed in seeds]
        doing = note("progress.runs", n=len(jobs))
        done = run_all(
            engine,
            [(trials[at].models, seed) for at, seed in jobs],
            lambda share: progress(share, doing),
        )
        for (at, seed), traffic in zip(jobs, done, strict=True):
            trial = trials[at]
            about = {
                "alternative": trial.alternative,
                "year": trial.year,
                "screened": trial.screened,
            }
            last = len(fitted[trial.day].attempts)
            runs[at].append(
                as_run(surveys, targets, trial.day, traffic, seed=str(seed), attempt=last, **about)
            )

    if not trials:
        return Trials()
    run(FEWEST_SEEDS)
    times = (np.array([each.values[0].mean() for each in own]) for own in runs)
    needed = np.nanmax([runs_needed(own, tolerance_pct / 100) for own in times])
    run(int(min(needed, MOST_SEEDS)))
    earlier = [attempt.run for fit in fitted for attempt in fit.attempts[:-1]]
    best = [fit.best for fit in fitted]
    notes = [n for name, scheme in schemes.items() for n in doubts(surveys, best, name, scheme)]
    return Trials(tuple(trials), (*earlier, *(run for own in runs for run in own)), tuple(notes))


def _in_design_year(
    survey: RoadSurvey, model: DayModel, targets: Targets, growth: GrowthSettings
) -> DayModel:
    """A junction is known by the names of every link up to the next."""
    stretches = np.split(np.arange(len(survey.entries)), model.junctions[1:])
    entries = [{name for link in links for name in survey.entries[link]} for links in stretches]
    joining = model.joining * growth_factors(growth, targets, entries)[:, None]
    return replace(model, key=design_key(model.key, growth), joining=joining)
