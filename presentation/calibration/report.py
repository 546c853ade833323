"""The calibration for a reviewer: a section of the memo, or a report of its own."""

from dataclasses import replace

import pandas as pd

from scenarist.analysis.scenarios.calibration.criteria import CRITERIA, DEMAND, EXTRA, GEH, PLACE
from scenarist.analysis.scenarios.calibration.results import DayFit
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.presentation.blocks import Block, Bullets, Heading, Table
from scenarist.presentation.calibration import findings, tables
from scenarist.presentation.calibration.charts import BANDS_KEY, attempts_chart, band_chart, slim
from scenarist.presentation.calibration.contours import CONTOURS_KEY, contours
from scenarist.presentation.calibration.faults import reason
from scenarist.presentation.calibration.names import PASS, series_label
from scenarist.presentation.cells import UNKNOWN, cell_text


def calibration_section(study: CalibrationStudy, level: int) -> list[Block]:
    """`level` is that of its own headings."""
    targets, calibration = study.targets, study.calibration
    tests = pd.DataFrame(findings.criteria_in_words(study), columns=["Test", "From", "Passes with"])
    rules: list[Block] = [
        f"{findings.rule_sentence(study)} {findings.bottleneck_sentence(targets)} "
        f"{findings.critical_sentence(targets)}",
        Table(
            "Acceptance criteria",
            tests,
            note="Only I to IV are FHWA's acceptance criteria. Scenarist adds its own tests "
            "because a model can meet those with its queue in the wrong place.",
        ),
    ]
    cautions = Bullets([f"Caution: {line}" for line in findings.cautions(study, "document")])
    if not calibration.fits:
        waiting = (
            "No simulation output has been judged yet. These are the targets that it must meet."
        )
        return [waiting, cautions, *rules, _target_table(study)]
    notes = findings.reading_notes(study, "document", 12)
    return [
        findings.result(study),
        *_verdicts(study),
        cautions,
        attempts_chart(study),
        *rules,
        _criteria_table(study),
        _road_table(study),
        Heading("Each day against its bands", level),
        f"The solid line is the observed day. {BANDS_KEY} The dashed line is the simulation: a "
        "red ring is outside the dark band, and a red cross outside both.",
        *(_day_chart(study, day) for day in calibration.fits),
        *_contours(study, level),
        Heading("Runs needed", level),
        findings.runs_sentence(study),
        _runs(study),
        Heading("How the output was read", level) if notes else None,
        Bullets(notes),
    ]


def _verdicts(study: CalibrationStudy) -> list[Block]:
    """A page is too narrow for the remarks to stand in the table."""
    verdicts, fits = tables.verdict_table(study), study.calibration.fits
    remarks = ((study.targets.days[day].title, reason(study, fit)) for day, fit in fits.items())
    return [
        replace(verdicts, frame=verdicts.frame.drop(columns="Remarks", errors="ignore")),
        Bullets([f"Scenario {title}: {words}" for title, words in remarks if words]),
    ]


def _road_table(study: CalibrationStudy) -> Block:
    """A row for each bottleneck of each day."""
    rows: dict[tuple[str, str], dict[str, str]] = {}
    labels = {place.id: place.label for place in study.targets.places}
    for day in study.calibration.fits:
        date, checks = str(study.targets.days[day].date), tables.road_checks(study, day)
        for check in checks.itertuples():
            # Demand is the whole day's, and stands on its first row.
            at = checks["location"].iloc[0] if check.criterion == DEMAND else check.location
            row = rows.setdefault((date, at), {"Day": date, "At": labels.get(at, at)})
            sides = check.simulated
            if check.criterion not in (PLACE, EXTRA, DEMAND):
                sides += f" / {check.observed}"
            row[check.criterion] = f"{PASS if check.passed else 'FAIL'}\n{sides}"
    frame = pd.DataFrame(rows.values()).fillna(UNKNOWN)
    note = "Each cell has what was simulated, then what was observed."
    return Table("Scenarist's tests of queues and demand", frame, note=note) if rows else None


def _contours(study: CalibrationStudy, level: int) -> list[Block]:
    """For each roadway, of the day that fails most tests of its queues, or else the heaviest."""
    targets, charts = study.targets, []
    for roadway in range(len(targets.roadways)):
        standings = [
            (own.count(False), targets.days[day].weight, day)
            for day, fit in study.calibration.fits.items()
            if (
                own := [
                    c.passed for c in fit.queue_checks if targets.places[c.place].roadway == roadway
                ]
            )
        ]
        for *_, day in sorted(standings)[-1:]:
            drawn = contours(targets, study.calibration.fits[day], roadway, study.settings.units)
            charts += [
                replace(chart, title=f"{chart.title}, {targets.days[day].date}", height=190)
                for chart in drawn.values()
            ]
    which = "The day shown fails most tests of its queues or, where none fails, has most weight."
    return [Heading("Where the queues stand", level), f"{which} {CONTOURS_KEY}", *charts] * bool(
        charts
    )


def _target_table(study: CalibrationStudy) -> Table:
    parts = {
        (str(day.scenario), str(day.date)): tables.series_table(
            study, at, study.calibration.deciding
        )
        for at, day in enumerate(study.targets.days)
    }
    frame = pd.concat(parts, names=["Scenario", "Day"]).reset_index(["Scenario", "Day"])
    note = "bands.csv and the workbook give every interval's bands."
    return Table("Targets for the key series", frame, note=note)


def _shown(study: CalibrationStudy, fit: DayFit) -> list[int]:
    """The key series that were simulated; failing those, the first that was."""
    judged = list(fit.series_passed.index)
    return [series for series in study.calibration.deciding if series in judged] or judged[:1]


def _criteria_table(study: CalibrationStudy) -> Table:
    targets, rows = study.targets, []
    for day, fit in study.calibration.fits.items():
        checks = tables.shown_checks(study, day)
        for series in _shown(study, fit):
            row = {
                "Day": str(targets.days[day].date),
                "Series": series_label(targets, series, study.settings.units),
                **dict.fromkeys(
                    CRITERIA + (GEH,) * study.settings.calibration.geh_decides, UNKNOWN
                ),
            }
            for check in checks[
                (checks["series"] == series) & checks["criterion"].isin(row)
            ].itertuples():
                value = round(check.value, tables.SHOWN_DECIMALS)
                figures = f"{cell_text(value)} / {cell_text(check.limit)}"
                if check.criterion == "II" and not check.passed and value >= check.limit:
                    figures += ", but not at a critical interval"
                row[check.criterion] = f"{PASS if check.passed else 'FAIL'}\n{figures}"
            rows.append(row)
    note = (
        "Each cell has the value, then its limit, which for II is a minimum. criteria.csv has "
        "every series."
    )
    return Table("FHWA's criteria for the deciding series", pd.DataFrame(rows), note=note)


def _day_chart(study: CalibrationStudy, day: int) -> Block:
    """Of the first key series that fails, or else the first."""
    targets, fit = study.targets, study.calibration.fits[day]
    shown = _shown(study, fit) or [at for at in targets.key_first if fit.given[at]]
    if not shown:
        return None
    series = min(shown, key=lambda series: fit.series_passed.get(series, True))
    chart = band_chart(targets, day, series, study.settings.units, fit)
    faults = tables.check_table(study, day, series)["At fault"].unique()
    title = f"{chart.title}, scenario {targets.days[day].title}"
    note = " ".join(filter(None, faults)) if targets.days[day].has_bands else chart.note
    return slim(chart, title, note)


def _runs(study: CalibrationStudy) -> Block:
    """For each day, the series and alternative that need the most."""
    seeds = study.calibration.seeds.dropna(subset="needed")
    seeds = seeds.iloc[(seeds["sd"] / seeds["mean"]).argsort()]
    seeds = seeds.sort_values("needed", kind="stable").drop_duplicates("day", keep="last")
    frame = tables.runs_table(study, seeds.sort_values("day"))
    frame["Day"] = [str(study.targets.days[day].date) for day in sorted(seeds["day"])]
    note = f"For each day, the series that needs most; runs.csv has all. {tables.RUNS_NOTE}"
    return Table("Runs needed", frame, note=note)
