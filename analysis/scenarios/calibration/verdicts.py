"""The runs against their targets: criteria, a verdict for each day, and the runs needed."""

import numpy as np
import pandas as pd
from scenarist.analysis.errors import InputError
from scenarist.analysis.progress import Progress
from scenarist.analysis.scenarios.calibration import criteria
from scenarist.analysis.scenarios.calibration.annual import annual_results, seed_table
from scenarist.analysis.scenarios.calibration.criteria import CRITERIA, GEH
from scenarist.analysis.scenarios.calibration.links import LinkTable, require_no_problem
from scenarist.analysis.scenarios.calibration.results import Calibration, DayFit, Verdict
from scenarist.analysis.scenarios.calibration.settings import CalibrationSettings
from scenarist.analysis.scenarios.calibration.simulated.reading import Simulation
from scenarist.analysis.scenarios.calibration.targets import Targets

_BASE_NAMES = ("base", "baseline", "base case", "existing", "current", "no-build", "no build")


def assess_runs(
    targets: Targets,
    link_table: LinkTable,
    simulation: Simulation,
    asked: CalibrationSettings,
    progress: Progress,
) -> Calibration:
    require_no_problem([*link_table.files, *simulation.files])
    runs = simulation.runs
    if len(runs) and not simulation.given.any():
        have = list(dict.fromkeys(series.measure.replace("_", " ") for series in targets.series))
        raise InputError("calibration.nothing_observed", simulation.files[0].name, have=have)
    base = _base(list(runs["alternative"].unique()), asked.base)
    fits: dict[int, DayFit] = {}
    for day, at in runs.groupby("day").indices.items():
        progress(len(fits) / len(targets.days), "Applying the criteria")
        at = at[(runs["alternative"].to_numpy()[at] == base) & simulation.given[at].any(axis=1)]
        if len(at):
            fits[int(day)] = _fit(targets, int(day), simulation, at, asked)
    return Calibration(
        base=base,
        fits=fits,
        seeds=seed_table(targets, simulation, asked.tolerance_pct / 100),
        annual=annual_results(targets, simulation, base),
    )


def _base(alternatives: list[str], asked: str | None) -> str:
    by_name = {name.casefold().replace("_", " "): name for name in alternatives}
    wanted = [asked.casefold().replace("_", " ")] if asked else _BASE_NAMES
    if not alternatives or (len(alternatives) == 1 and not asked):
        return "".join(alternatives)
    if found := next((by_name[name] for name in wanted if name in by_name), None):
        return found
    raise InputError("calibration.no_base", names=alternatives, asked=asked or "base")


def _fit(
    targets: Targets, day: int, simulation: Simulation, runs: np.ndarray, asked: CalibrationSettings
) -> DayFit:
    target, given = targets.days[day], simulation.given[runs]
    seeds = given.sum(axis=0)
    total = simulation.values[runs].sum(axis=0, where=given[:, :, None])
    simulated = total / np.where(seeds, seeds, np.nan)[:, None]
    scores = criteria.score(simulated, target.observed, target.sd, target.bdae, target.critical)
    flows = [criteria.hourly_flows(v, targets.scope.minutes) for v in (simulated, target.observed)]
    counts = (seeds > 0) & [series.measure == "volume" for series in targets.series]
    gehs = criteria.geh(*flows)
    rows = []
    for at in (at for at in targets.key_first if seeds[at]):
        results = zip(CRITERIA, scores.values, scores.limits, scores.passed, strict=True)
        if target.has_bands:
            rows += [(at, name, *(row[at] for row in result)) for name, *result in results]
        if counts[at]:
            worst = gehs[at].max()
            rows.append((at, GEH, worst, asked.geh_limit, worst < asked.geh_limit))
    columns = ["series", "criterion", "value", "limit", "passed"]
    checks = pd.DataFrame(rows, columns=columns).astype({"passed": bool})
    share = float((gehs[counts] < asked.geh_limit).mean()) if counts.any() else np.nan

    key_checks = checks[checks["series"].isin(targets.key_series)]
    verdict: Verdict = "calibrated"
    if not key_checks["passed"].all() or share < asked.geh_share_pct / 100:
        verdict = "failing"
    elif not seeds[list(targets.key_series)].all() or np.isnan(simulated[seeds > 0]).any():
        verdict = "incomplete"
    elif not target.has_bands:
        verdict = "no_bands"
    return DayFit(simulated, seeds, scores, checks, gehs, share, verdict)
