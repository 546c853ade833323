"""The stage that judges the runs: criteria, a verdict for each day, and the runs needed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport
from scenarist.analysis.progress import Progress
from scenarist.analysis.readers.tables import SKIP
from scenarist.analysis.scenarios.calibration import criteria
from scenarist.analysis.scenarios.calibration.annual import annual_results, seed_table
from scenarist.analysis.scenarios.calibration.criteria import CRITERIA, GEH
from scenarist.analysis.scenarios.calibration.file_problems import require_no_problem
from scenarist.analysis.scenarios.calibration.links import LinkTable
from scenarist.analysis.scenarios.calibration.results import Calibration, Fit, Verdict
from scenarist.analysis.scenarios.calibration.settings import CalibrationSettings
from scenarist.analysis.scenarios.calibration.simulated.reading import Simulation
from scenarist.analysis.scenarios.calibration.targets import Target, Targets
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.presentation.wording import clock, listed

_BASE_NAMES = ("base", "baseline", "base case", "existing", "current", "no-build", "no build")
_CHECK_COLUMNS = ["series", "criterion", "value", "limit", "passed", "detail"]


def judge(
    targets: Targets,
    link_table: LinkTable,
    simulation: Simulation,
    *,
    settings: ScenarioSettings,
    progress: Progress,
) -> Calibration:
    require_no_problem([*link_table.files, *simulation.files])
    asked, runs = settings.calibration, simulation.runs
    if len(runs) and not simulation.given.any():
        have = listed(dict.fromkeys(series.measure.replace("_", " ") for series in targets.series))
        raise InputError(
            f"{simulation.files[0].name} has nothing that was observed at its locations. The study "
            f"has {have}. Start from the template."
        )
    base = _base(list(runs["alternative"].unique()), asked.base)
    fits: dict[int, Fit] = {}
    for day, at in runs.groupby("day").indices.items():
        progress(len(fits) / len(targets.days), "Judging the simulation")
        at = at[(runs["alternative"].to_numpy()[at] == base) & simulation.given[at].any(axis=1)]
        if len(at):
            fits[int(day)] = _fit(targets, int(day), simulation, at, asked)
    return Calibration(
        base=base,
        fits=fits,
        seeds=seed_table(targets, simulation, asked.tolerance_pct / 100),
        annual=annual_results(targets, simulation, base),
        notes=(*simulation.notes, *_file_notes([*link_table.files, *simulation.files])),
    )


def _file_notes(reports: Sequence[FileReport]) -> list[str]:
    """Each note once, with the files that it is about. Those on skipped files come last."""
    names: dict[str, list[str]] = {}
    for report in sorted(reports, key=lambda report: report.content == SKIP):
        for note in report.notes:
            names.setdefault(note, []).append(report.name)
    return [f"{listed(files, 2)}: {note}" for note, files in names.items()]


def _base(alternatives: list[str], asked: str | None) -> str:
    by_name = {name.casefold().replace("_", " "): name for name in alternatives}
    wanted = [asked.casefold().replace("_", " ")] if asked else _BASE_NAMES
    if not alternatives or (len(alternatives) == 1 and not asked):
        return "".join(alternatives)
    if found := next((by_name[name] for name in wanted if name in by_name), None):
        return found
    raise InputError(
        f"The alternatives are {listed(alternatives)}, and none is called {asked or 'base'}. Say "
        "which one is today's road, on the Calibrate step or with --base."
    )


def _fit(
    targets: Targets, day: int, simulation: Simulation, runs: np.ndarray, asked: CalibrationSettings
) -> Fit:
    target, given = targets.days[day], simulation.given[runs]
    seeds = given.sum(axis=0)
    total = simulation.values[runs].sum(axis=0, where=given[:, :, None])
    simulated = total / np.where(seeds, seeds, np.nan)[:, None]
    scores = criteria.score(simulated, target.observed, target.sd, target.bdae, target.critical)
    flows = [criteria.hourly_flows(v, targets.scope.minutes) for v in (simulated, target.observed)]
    counts = (seeds > 0) & [series.measure == "volume" for series in targets.series]
    gehs = criteria.geh(*flows)
    judged = _Judged(targets, target, simulated, scores, gehs, asked.geh_limit)
    rows = [row for at in targets.key_first if seeds[at] for row in judged.rows(at)]
    checks = pd.DataFrame(rows, columns=_CHECK_COLUMNS).astype({"passed": bool})
    share = float((gehs[counts] < asked.geh_limit).mean()) if counts.any() else np.nan

    key_checks = checks[checks["series"].isin(targets.key_series)]
    verdict: Verdict = "Calibrated"
    if not key_checks["passed"].all() or share < asked.geh_share_pct / 100:
        verdict = "Not calibrated"
    elif not seeds[list(targets.key_series)].all() or np.isnan(simulated[seeds > 0]).any():
        verdict = "Incomplete"
    elif not target.has_bands:
        verdict = "No bands"
    return Fit(simulated, seeds, scores, checks, share, verdict)


@dataclass(frozen=True)
class _Judged:
    """Puts one day's scores into rows, with the intervals at fault in words."""

    targets: Targets
    target: Target
    simulated: np.ndarray
    scores: criteria.Scores
    gehs: np.ndarray
    geh_limit: float

    def rows(self, at: int) -> Iterator[tuple[Any, ...]]:
        scores, lacking = self.scores, np.isnan(self.simulated[at])
        gap = f"No simulated value at {self._times(lacking)}." if lacking.any() else ""
        for row, name in enumerate(CRITERIA if self.target.has_bands else ()):
            passed = scores.passed[row, at]
            detail = "" if passed else gap or self._fault(name, at)
            yield at, name, scores.values[row, at], scores.limits[row, at], passed, detail
        if self.targets.series[at].measure == "volume":
            scope, worst = self.targets.scope, self.gehs[at].max()
            hour = criteria.clock_hours(len(lacking), scope.minutes)[self.gehs[at].argmax()]
            passed = worst < self.geh_limit
            detail = gap or f"Worst in the hour from {clock(scope.starts[hour.start])}."
            yield at, GEH, worst, self.geh_limit, passed, "" if passed else detail

    def _fault(self, criterion: str, at: int) -> str:
        narrow = self.scores.outside_narrow[at]
        if criterion == "I":
            return f"Outside the wide band at {self._times(self.scores.outside_wide[at])}."
        if criterion == "II" and (missed := narrow & self.target.critical[at]).any():
            return f"Outside the narrow band at the critical {self._times(missed)}."
        if criterion == "II":
            return f"Outside the narrow band at {self._times(narrow)}."
        if criterion == "III":
            return "Further from the day than the scenario's other days are."
        high = (self.simulated[at] - self.target.observed[at]).mean() > 0
        return f"Too {'high' if high else 'low'} on average."

    def _times(self, marked: np.ndarray) -> str:
        return listed(map(clock, self.targets.scope.starts[marked]), 6)
