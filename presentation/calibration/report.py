"""The calibration for a reviewer: a section of the memo, or a report of its own."""

import pandas as pd
from scenarist.analysis.scenarios.calibration.criteria import CRITERIA, GEH
from scenarist.analysis.scenarios.calibration.results import DayFit
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.presentation.blocks import Block, Bullets, Heading, Table
from scenarist.presentation.calibration import findings, tables
from scenarist.presentation.calibration.charts import BANDS_KEY, band_chart, slim
from scenarist.presentation.calibration.names import PASS, series_label
from scenarist.presentation.cells import UNKNOWN, cell_text


def calibration_section(study: CalibrationStudy, level: int) -> list[Block]:
    """`level` is that of its own headings."""
    targets, calibration, asked = study.targets, study.calibration, study.settings.calibration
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
        return [waiting, *rules, _target_table(study)]
    notes = findings.reading_notes(study, "document", 12)
    return [
        findings.headline(study),
        tables.verdict_table(study),
        *rules,
        _criteria_table(study),
        Heading("Each day against its bands", level),
        f"The solid line is the observed day. {BANDS_KEY} The dashed line is the simulation: a "
        "red ring is outside the dark band, and a red cross outside both.",
        *(_day_chart(study, day) for day in calibration.fits),
        Heading("Runs needed", level),
        findings.runs_sentence(study),
        _runs(study),
        Heading("Annual results", level),
        Bullets(findings.annual_sentences(study)),
        tables.annual_table(study),
        Heading("How the output was read", level) if notes else None,
        Bullets(notes),
    ]


def _target_table(study: CalibrationStudy) -> Table:
    parts = {
        (str(day.scenario), str(day.date)): tables.series_table(study, at, study.targets.key_series)
        for at, day in enumerate(study.targets.days)
    }
    frame = pd.concat(parts, names=["Scenario", "Day"]).reset_index(["Scenario", "Day"])
    note = "bands.csv and the workbook give every interval's bands."
    return Table("Targets for the key series", frame, note=note)


def _shown(targets: Targets, fit: DayFit) -> list[int]:
    """The key series that were simulated; failing those, the first that was."""
    judged = list(fit.series_passed.index)
    return [series for series in targets.key_series if series in judged] or judged[:1]


def _criteria_table(study: CalibrationStudy) -> Table:
    targets, rows = study.targets, []
    for day, fit in study.calibration.fits.items():
        checks = tables.shown_checks(study, day)
        for series in _shown(targets, fit):
            row = {
                "Day": str(targets.days[day].date),
                "Series": series_label(targets, series, study.settings.units),
                **dict.fromkeys((*CRITERIA, GEH), UNKNOWN),
            }
            for check in checks[checks["series"] == series].itertuples():
                value = round(check.value, tables.SHOWN_DECIMALS)
                figures = f"{cell_text(value)} / {cell_text(check.limit)}"
                row[check.criterion] = f"{PASS if check.passed else 'FAIL'}\n{figures}"
            rows.append(row)
    note = (
        "Each cell has the value, then its limit, which for II is a minimum. criteria.csv has "
        "every series."
    )
    return Table("Criteria for the key series", pd.DataFrame(rows), note=note)


def _day_chart(study: CalibrationStudy, day: int) -> Block:
    """Of the first key series that fails, or else the first."""
    targets, fit = study.targets, study.calibration.fits[day]
    if not (shown := _shown(targets, fit)):
        return None
    series = min(shown, key=lambda series: fit.series_passed[series])
    chart = band_chart(targets, day, series, study.settings.units, fit)
    faults = tables.check_table(study, day, series)["At fault"].unique()
    title = f"{chart.title}, scenario {targets.days[day].title}"
    return slim(chart, title, " ".join(filter(None, faults)))


def _runs(study: CalibrationStudy) -> Block:
    """For each day, the series and alternative that need the most."""
    seeds = study.calibration.seeds.dropna(subset="needed")
    seeds = seeds.iloc[(seeds["sd"] / seeds["mean"]).argsort()]
    seeds = seeds.sort_values("needed", kind="stable").drop_duplicates("day", keep="last")
    frame = tables.runs_table(study, seeds.sort_values("day"))
    frame["Day"] = [str(study.targets.days[day].date) for day in sorted(seeds["day"])]
    note = f"For each day, the series that needs most; runs.csv has all. {tables.RUNS_NOTE}"
    return Table("Runs needed", frame, note=note)
