"""The Calibrate step: each day's targets, and how the simulation meets them."""

from typing import Any

from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.components.deliverables import modelling
from scenarist.components.deliverables.added_files import added_files
from scenarist.components.deliverables.calibration_settings import deciding_tests, which_runs
from scenarist.components.deliverables.day_detail import day_charts, day_tables, with_badges
from scenarist.components.downloads import download_button
from scenarist.components.layout import (
    bullets,
    card,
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


def _finding(view: View[SimulationStudy]) -> Any:
    targets, calibration = view.study.targets, view.study.calibration
    lines = findings.rule_sentence(view.study), findings.bottleneck_sentence(targets)
    heading = stack(
        finding(findings.headline(view.study), " ".join(lines)),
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
    hint = (
        "The template filled in, a table of your own, Vissim's results, or SUMO's detector or edge "
        "output. Each drop is a new attempt, and the latest is judged."
    )
    return card(
        "Simulation output",
        drop_zone("Drop your model's output here", hint, "simulated", compact=True),
        tools=row(download_button("Template to fill in", "template")),
    )


def _files(view: View[SimulationStudy]) -> Any:
    return added_files(view, "simulated", view.study.output.files)


def _runs(view: View[SimulationStudy]) -> Any:
    study = view.study
    if not study.calibration.fits:
        return None
    notes = findings.reading_notes(study, "page", 50)
    titles = {"scenario": "Scenario", "attempt": "Attempt", "seed": "Seed", "file": "File"}
    titles |= {"verdict": "Verdict", "error_pct": "Error (%)", "why": "What is wrong"}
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


CALIBRATE = Step(
    "calibrate",
    "Calibrate",
    (
        Panel(_finding),
        Panel(day_charts),
        Panel(_upload),
        Panel(_files, lambda view: added_files(view, "simulated")),
        *modelling.CALIBRATE_PANELS,
        Panel(day_tables),
        Panel(_runs),
        Panel(deciding_tests),
        Panel(which_runs),
    ),
    modelling.ACTIONS,
)
