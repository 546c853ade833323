"""The Calibrate step: each day's targets, and how the simulation meets them."""

from typing import Any

from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.scenarios.modelling.study import CorridorModelStudy
from scenarist.components.deliverables import modelling
from scenarist.components.deliverables.added_files import added_files
from scenarist.components.deliverables.calibration_settings import deciding_tests, which_runs
from scenarist.components.deliverables.day_detail import day_charts, day_tables, with_badges
from scenarist.components.downloads import download_button
from scenarist.components.layout import (
    bullets,
    card,
    columns,
    finding,
    folded,
    message,
    note,
    row,
    stack,
    swatch,
)
from scenarist.components.step import Panel, Step, View
from scenarist.components.tables import table
from scenarist.components.upload import drop_zone
from scenarist.presentation.calibration import findings, tables
from scenarist.presentation.scenarios.tables import scenario_colour

_SETTINGS = "Settings: the deciding tests, bottleneck, seeds and days"


def _finding(view: View[SimulationStudy]) -> Any:
    targets, calibration = view.study.targets, view.study.calibration
    lines = findings.rule_sentence(view.study), findings.bottleneck_sentence(targets)
    heading = stack(
        finding(findings.headline(view.study), findings.fhwa_sentence(view.study), " ".join(lines)),
        *(message(line, tone="warning") for line in findings.cautions(view.study, "page", 3)),
    )
    if not calibration.fits:
        return heading
    block = tables.verdict_table(view.study)
    verdicts = with_badges(block.frame, "Verdict")
    verdicts["Day"] = verdicts["Day"].str.replace("-", "\N{NON-BREAKING HYPHEN}")
    names = zip(verdicts["Scenario"], targets.days, strict=True)
    verdicts["Scenario"] = [swatch(name, scenario_colour(day.scenario)) for name, day in names]
    download = row(download_button("Download results", "criteria"))
    listing = table(verdicts, block.formats)
    return stack(heading, card("Verdicts", listing, note=block.note, tools=download))


def _upload(view: View[SimulationStudy]) -> Any:
    hint = "The template, your own table, or Vissim's or SUMO's output. Each drop is a new attempt."
    zone = drop_zone("Drop your model's output here", hint, "simulated", compact=True)
    return columns(zone, row(download_button("Template to fill in", "template")), widths=(7, 1))


def _files(view: View[SimulationStudy]) -> Any:
    return added_files(view, "simulated", view.study.output.files)


def _runs(view: View[SimulationStudy]) -> Any:
    study = view.study
    notes = findings.reading_notes(study, "page", 50)
    titles = {"scenario": "Scenario", "attempt": "Attempt", "seed": "Seed", "file": "File"}
    titles |= {"verdict": "Verdict", "error_pct": "Error (%)", "why": "Remarks"}
    judged = tables.attempt_rows(study)[list(titles)].rename(columns=titles)
    needed = table(tables.runs_table(study, study.calibration.seeds), {"Runs needed": ",.0f"})
    return folded(
        "Every attempt and seed, the runs needed, and how the output was read",
        table(judged, {"Error (%)": ".1f"}),
        folded(
            "Runs needed", bullets([findings.runs_sentence(study)]), note(tables.RUNS_NOTE), needed
        ),
        folded("How the output was read", bullets(notes)) if notes else None,
    )


def _details(view: View[SimulationStudy]) -> Any:
    if not view.study.calibration.fits:
        return folded("Each test on this day", day_tables(view))
    return folded("Each test on this day, and every attempt", day_tables(view), _runs(view))


def _own_model(view: View[SimulationStudy]) -> bool:
    """An analyst who has one needs the offer of a fitted model only among the settings."""
    return bool(view.files_of("simulated")) and not view.study.settings.modelling.fit


def _models(view: View[CorridorModelStudy]) -> Any:
    return None if _own_model(view) else modelling.models(view)


def _settings(view: View[CorridorModelStudy]) -> Any:
    offer = modelling.models(view) if _own_model(view) else None
    runs = which_runs(view, view.study.targets.places)
    return folded(_SETTINGS, deciding_tests(view), runs, offer)


CALIBRATE = Step(
    "calibrate",
    "Calibrate",
    _finding,
    day_charts,
    _upload,
    Panel(_files, lambda view: added_files(view, "simulated")),
    Panel(_models, modelling.while_fitting),
    _details,
    Panel(_settings, lambda view: folded(_SETTINGS, which_runs(view, ()))),
    actions=modelling.ACTIONS,
)
