"""The calibration for a reviewer: a section of the memo, or a report of its own."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd
from scenarist.analysis.inputs import InputFile, InputFiles
from scenarist.analysis.scenarios.calibration import findings, tables
from scenarist.analysis.scenarios.calibration.charts import band_chart
from scenarist.analysis.scenarios.calibration.criteria import CRITERIA, GEH
from scenarist.analysis.scenarios.calibration.results import Calibration, Fit
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.analysis.units import UnitSystem
from scenarist.exports.document import provenance, simulated_notice, write_document
from scenarist.presentation.blocks import Block, Bullets, Heading, Table
from scenarist.presentation.cells import UNKNOWN, cell_text
from scenarist.presentation.charts import Chart

BANDS_KEY = (
    "The dark band is that day ± 1 standard deviation of the scenario's days, the pale band "
    "± 1.96, and diamonds mark the critical intervals."
)
_SLIM_HEIGHT = 200
_MOST_NOTES = 12


def write_report(
    path: Path,
    targets: Targets,
    calibration: Calibration,
    settings: ScenarioSettings,
    study_files: Sequence[str],
    *file_sets: InputFiles,
) -> None:
    """`study_files` are the names of the files that the targets came from."""
    named = InputFiles(tuple(InputFile(name, Path(), 0) for name in study_files), Path())
    scope = targets.scope
    subtitle = ", ".join(filter(None, (f"{scope.road} {scope.direction}".strip(), scope.period)))
    blocks = [simulated_notice(named), *calibration_section(targets, calibration, settings, 1)]
    write_document(
        path, "Calibration report", subtitle, [*blocks, *provenance(settings, *file_sets)]
    )


def calibration_section(
    targets: Targets, calibration: Calibration, settings: ScenarioSettings, level: int
) -> list[Block]:
    """`level` is that of its own headings."""
    asked, system = settings.calibration, settings.units
    meanings = findings.criteria_in_words(targets, asked)
    if not any(series.measure == "volume" for series in targets.series):
        del meanings[GEH]
    rules: list[Block] = [
        f"A day is calibrated when the mean of its runs meets every criterion for "
        f"{findings.key_titles(targets)}. {findings.bottleneck_sentence(targets)} "
        f"{findings.critical_sentence(targets)}",
        Table(
            "Acceptance criteria", pd.DataFrame(meanings.items(), columns=["Test", "Passes with"])
        ),
    ]
    if not calibration.fits:
        waiting = (
            "No simulation output has been judged yet. These are the targets that it must meet."
        )
        return [waiting, *rules, _target_table(targets, system)]
    verdicts = tables.verdict_table(targets, calibration, asked)
    notes = list(dict.fromkeys(calibration.notes))
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"{len(notes) - _MOST_NOTES} more are in calibration_notes.txt."]
    return [
        findings.headline(targets, calibration),
        Table(
            "Verdict on each day",
            verdicts,
            tables.verdict_formats(asked),
            tables.VERDICT_NOTE,
        ),
        *rules,
        _criteria_table(targets, calibration, system),
        Heading("Each day against its bands", level),
        f"The solid line is the observed day. {BANDS_KEY} The dashed line is the simulation: a "
        "red ring is outside the dark band, and a red cross outside both.",
        *(_day_chart(targets, day, fit, system) for day, fit in calibration.fits.items()),
        Heading("Runs needed", level),
        findings.runs_sentence(calibration, asked),
        _runs(targets, calibration, system),
        Heading("Annual results", level),
        Bullets(findings.annual_sentences(targets, calibration, system)),
        Table(
            "Annual results",
            tables.annual_table(targets, calibration, system),
            note=tables.ANNUAL_NOTE,
        ),
        Heading("How the output was read", level) if notes else None,
        Bullets(notes),
    ]


def _target_table(targets: Targets, system: UnitSystem) -> Table:
    parts = [
        tables.series_table(targets, at, None, targets.key_series, system).assign(
            Day=str(day.date), Scenario=day.scenario
        )
        for at, day in enumerate(targets.days)
    ]
    frame = pd.concat(parts)
    columns = ["Scenario", "Day", *frame.columns[:-2]]
    note = "bands.csv and the workbook give every interval's bands."
    return Table("Targets for the key series", frame[columns].astype({"Scenario": str}), note=note)


def _shown(targets: Targets, fit: Fit) -> list[int]:
    """The key series that were simulated; failing those, the first that was."""
    judged = list(fit.series_passed.index)
    return [series for series in targets.key_series if series in judged] or judged[:1]


def _criteria_table(targets: Targets, calibration: Calibration, system: UnitSystem) -> Table:
    rows = []
    for day, fit in calibration.fits.items():
        checks = tables.shown_checks(targets, fit, system)
        for series in _shown(targets, fit):
            row = {
                "Day": str(targets.days[day].date),
                "Series": f"{targets.title(series)} ({targets.unit(series, system).label})",
                **dict.fromkeys((*CRITERIA, GEH), UNKNOWN),
            }
            for check in checks[checks["series"] == series].itertuples():
                value = round(check.value, tables.SHOWN_DECIMALS)
                figures = f"{cell_text(value)} / {cell_text(check.limit)}"
                row[check.criterion] = f"{tables.PASS if check.passed else 'FAIL'}\n{figures}"
            rows.append(row)
    note = (
        "Each cell has the value, then its limit, which for II is a minimum. criteria.csv has "
        "every series."
    )
    return Table("Criteria for the key series", pd.DataFrame(rows), note=note)


def _day_chart(targets: Targets, day: int, fit: Fit, system: UnitSystem) -> Block:
    """Of the first key series that fails, or else the first."""
    if not (shown := _shown(targets, fit)):
        return None
    series = min(shown, key=lambda series: fit.series_passed[series])
    chart = band_chart(targets, day, series, system, fit)
    faults = fit.checks.loc[fit.checks["series"] == series, "detail"].unique()
    title = f"{chart.title}, scenario {targets.days[day].title}"
    return slim(chart, title, " ".join(filter(None, faults)))


def slim(chart: Chart, title: str, note: str) -> Chart:
    """One of a run of band charts, which the text before them explains."""
    x = replace(chart.x, title="")
    return replace(chart, title=title, x=x, note=note, legend=False, height=_SLIM_HEIGHT)


def _runs(targets: Targets, calibration: Calibration, system: UnitSystem) -> Block:
    """For each day, the series and alternative that need the most."""
    seeds = calibration.seeds.dropna(subset="needed")
    seeds = seeds.iloc[(seeds["sd"] / seeds["mean"]).argsort()]
    seeds = seeds.sort_values("needed", kind="stable").drop_duplicates("day", keep="last")
    frame = tables.runs_table(targets, replace(calibration, seeds=seeds.sort_values("day")), system)
    frame["Day"] = [str(targets.days[day].date) for day in sorted(seeds["day"])]
    note = f"For each day, the series that needs most; runs.csv has all. {tables.RUNS_NOTE}"
    return Table("Runs needed", frame, note=note)
