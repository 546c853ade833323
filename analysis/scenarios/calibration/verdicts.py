"""Each run against its targets, and the run that gives each day's verdict."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, caution, note
from scenarist.analysis.progress import Progress
from scenarist.analysis.scenarios.calibration import criteria
from scenarist.analysis.scenarios.calibration.annual import annual_results, seed_table
from scenarist.analysis.scenarios.calibration.criteria import CRITERIA, GEH
from scenarist.analysis.scenarios.calibration.links import LinkTable, require_no_problem
from scenarist.analysis.scenarios.calibration.queue_tests import check_queues, queued, road_of
from scenarist.analysis.scenarios.calibration.results import Calibration, DayFit, Verdict
from scenarist.analysis.scenarios.calibration.runs import ModelRun, Simulation
from scenarist.analysis.scenarios.calibration.settings import CalibrationSettings
from scenarist.analysis.scenarios.calibration.symptoms import symptoms_of
from scenarist.analysis.scenarios.calibration.targets import Targets

_BASE_NAMES = (
    "base", "baseline", "base case", "existing", "current", "no build", "nobuild", "do nothing",
    "do minimum",
)  # fmt: skip
_BEST_FIRST: tuple[Verdict, ...] = ("calibrated", "no_bands", "incomplete", "failing")


def assess_runs(
    targets: Targets,
    link_table: LinkTable,
    simulation: Simulation,
    asked: CalibrationSettings,
    progress: Progress,
) -> Calibration:
    require_no_problem([*link_table.files, *simulation.files])
    runs = [run for run in simulation.runs if run.given.any()]
    if simulation.runs and not runs:
        have = list(dict.fromkeys(series.measure.replace("_", " ") for series in targets.series))
        raise InputError("calibration.nothing_observed", simulation.runs[0].name, have=have)
    base = base_among([run for run in runs if run.year == "base"] or runs, asked.base)
    chosen = targets.days_called(asked.scenario or "") or range(len(targets.days))
    tried: dict[int, dict[int, list[DayFit]]] = defaultdict(lambda: defaultdict(list))
    for done, run in enumerate(runs):
        progress(done / len(runs), note("progress.criteria"))
        if (run.alternative, run.year) == (base, "base") and run.day in chosen:
            tried[run.day][run.attempt].append(judge(targets, run, asked))
    attempts = {
        day: [_ranked(seeds, asked.judged_seed) for seeds in tried[day].values()]
        for day in sorted(tried)
    }
    fits = {day: seeds[-1][0] for day, seeds in attempts.items()}
    cautions = [n for report in simulation.files for n in report.notes if n.severity == "caution"]
    cautions += [n for n in simulation.notes if n.severity == "caution"]
    if runs and not base:
        names = list(dict.fromkeys(run.alternative for run in runs))
        cautions.append(caution("calibration.no_base", names=names, asked=asked.base or "base"))
    return Calibration(
        base=base,
        fits=fits,
        attempts=attempts,
        seeds=seed_table(targets, simulation, asked.tolerance_pct / 100),
        annual=annual_results(targets, simulation, base),
        deciding=deciding_series(targets, asked),
        left_out=frozenset(range(len(targets.days))) - set(chosen),
        cautions=tuple(dict.fromkeys([*cautions, *_unused_settings(targets, asked, fits)])),
    )


def base_among(runs: list[ModelRun], asked: str | None) -> str:
    """The alternative that the others are set against. Empty if there is none."""

    def plain(name: str) -> str:
        return name.casefold().replace("_", " ").replace("-", " ")

    by_name = {plain(run.alternative): run.alternative for run in runs}
    named = [
        by_name[name] for name in ([plain(asked)] if asked else _BASE_NAMES) if name in by_name
    ]
    judged = {run.alternative for run in runs if not run.proposed}
    return named[0] if named else "".join(judged) if len(judged) == 1 and not asked else ""


def deciding_series(targets: Targets, asked: CalibrationSettings) -> tuple[int, ...]:
    added = [at for at in range(len(targets.series)) if targets.series_key(at) in asked.deciding]
    return tuple(dict.fromkeys([*targets.key_series, *added]))


def judge(targets: Targets, run: ModelRun, asked: CalibrationSettings) -> DayFit:
    """One run, by itself."""
    target, given, deciding = targets.days[run.day], run.given, deciding_series(targets, asked)
    scores = criteria.score(run.values, target.observed, target.sd, target.bdae, target.critical)
    flows = [criteria.hourly_flows(v, targets.scope.minutes) for v in (run.values, target.observed)]
    counts = given & [series.measure == "volume" for series in targets.series]
    gehs = criteria.geh(*flows)
    worst = gehs.max(axis=1)
    share = float((gehs[counts] < asked.geh_limit).mean()) if counts.any() else np.nan

    # Test x series, of which those that apply become the rows of `checks`.
    order = np.array(targets.key_first)
    applies = np.vstack([np.tile(given & target.has_bands, (len(CRITERIA), 1)), counts])
    at, test = np.nonzero(applies[:, order].T)
    at = order[at]
    checks = pd.DataFrame(
        {
            "series": at,
            "criterion": np.array([*CRITERIA, GEH], object)[test],
            "value": np.vstack([scores.values, worst])[test, at],
            "limit": np.vstack([scores.limits, np.full_like(worst, asked.geh_limit)])[test, at],
            "passed": np.vstack([scores.passed, worst < asked.geh_limit])[test, at],
            "decides": np.isin(at, deciding) & ((test < len(CRITERIA)) | asked.geh_decides),
        }
    )
    queues = [check_queues(targets, run, at, asked) for at in range(len(targets.roadways))]
    first = [at for at in order if given[at]][:1]
    miss = np.abs(run.values[first] - target.observed[first]).sum()
    fit = DayFit(
        run=_with_demand(targets, run),
        scores=scores,
        checks=checks,
        gehs=gehs,
        geh_share=share,
        queue_checks=tuple(check for own in queues for check in own or ()),
        queue_unseen=None in queues,
        unserved_passed=_served(targets, _with_demand(targets, run), asked),
        verdict="calibrated",
        error=float(miss / (target.observed[first].sum() or np.nan)),
    )
    if not all(fit.deciding) or (asked.geh_decides and share < asked.geh_share_pct / 100):
        fit = replace(fit, verdict="failing")
    elif not given[list(deciding)].all() or np.isnan(run.values[given]).any():
        fit = replace(fit, verdict="incomplete")
    elif not target.has_bands:
        fit = replace(fit, verdict="no_bands")
    return replace(fit, symptoms=tuple(symptoms_of(targets, fit, deciding)))


def _with_demand(targets: Targets, run: ModelRun) -> ModelRun:
    """Where a run does not give its demand, the day's highest count stands for it."""
    if np.isnan(run.unserved) or not np.isnan(run.demand):
        return run
    totals = targets.days[run.day].observed.sum(axis=1)
    roadways = range(len(targets.roadways))
    counted = sum(totals[targets.along("volume", at)].max(initial=0) for at in roadways)
    return replace(run, demand=counted or np.nan)


def _served(targets: Targets, run: ModelRun, asked: CalibrationSettings) -> bool | None:
    """Vehicles are rightly left waiting if the day ends with its queue past the first station."""
    if not run.demand > 0 or np.isnan(run.unserved):
        return None
    for road in filter(None, (road_of(targets, at) for at in range(len(targets.roadways)))):
        if queued(targets, road, road.relative(targets, targets.days[run.day].observed))[0, -1]:
            return None
    return bool(100 * run.unserved / run.demand <= asked.unserved_pct)


def _ranked(seeds: list[DayFit], named: str | None) -> list[DayFit]:
    """First the seed named, or else the middle one: a lucky seed must not pass a model."""

    def standing(fit: DayFit) -> tuple[float, ...]:
        return _BEST_FIRST.index(fit.verdict), fit.deciding.count(False), np.nan_to_num(fit.error)

    middle = sorted(seeds, key=standing)[(len(seeds) - 1) // 2]
    speaks = next((fit for fit in seeds if fit.run.seed == named), middle)
    return [speaks, *(fit for fit in seeds if fit is not speaks)]


def _unused_settings(
    targets: Targets, asked: CalibrationSettings, fits: dict[int, DayFit]
) -> list[Note]:
    notes = []
    if asked.scenario and not targets.days_called(asked.scenario):
        known = [day.title for day in targets.days]
        notes.append(caution("calibration.no_scenario", text=asked.scenario, known=known))
    keys = list(map(targets.series_key, range(len(targets.series))))
    if unknown := [key for key in asked.deciding if key not in keys]:
        notes.append(caution("calibration.no_series", names=unknown, example=keys[-1]))
    if asked.judged_seed and fits and all(f.run.seed != asked.judged_seed for f in fits.values()):
        notes.append(caution("calibration.no_seed", seed=asked.judged_seed))
    return notes
