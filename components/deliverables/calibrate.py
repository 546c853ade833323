"""The Calibrate step: each day's targets, and how the simulation meets them."""

from typing import Any

from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.scenarios.calibration.targeting import places_of, suggest_bottleneck
from scenarist.components import controls
from scenarist.components.deliverables import modelling
from scenarist.components.deliverables.added_files import added_files
from scenarist.components.deliverables.day_detail import day_charts, day_tables, with_badges
from scenarist.components.downloads import download_button
from scenarist.components.layout import (
    bullets,
    card,
    fields,
    finding,
    folded,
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
    lines = [findings.bottleneck_sentence(targets)]
    if calibration.fits:
        lines.insert(
            0, f"A day is calibrated when {findings.key_titles(targets)} meet every criterion."
        )
    heading = finding(findings.headline(view.study), " ".join(lines))
    if not calibration.fits:
        return heading
    block = tables.verdict_table(view.study)
    verdicts = with_badges(block.frame, "Verdict")
    names = zip(verdicts["Scenario"], targets.days, strict=True)
    verdicts["Scenario"] = [swatch(name, scenario_colour(day.scenario)) for name, day in names]
    download = row(download_button("Download results", "criteria"))
    listing = table(verdicts, block.formats)
    return stack(heading, card("Verdicts", listing, note=block.note, tools=download))


def _upload(view: View[SimulationStudy]) -> Any:
    hint = (
        "The template filled in, a table of your own, Vissim's results, or SUMO's detector or edge "
        "output. Several seeds and alternatives can come together."
    )
    return card(
        "Simulation output",
        drop_zone("Drop your model's output here", hint, "simulated", compact=True),
        tools=row(download_button("Template to fill in", "template")),
    )


def _files(view: View[SimulationStudy]) -> Any:
    return added_files(view, "simulated", view.study.simulation.files)


def _over_the_year(view: View[SimulationStudy]) -> Any:
    study = view.study
    if not study.calibration.fits:
        return None
    annual, notes = tables.annual_table(study), findings.reading_notes(study, "page", 50)
    runs = tables.runs_table(study, study.calibration.seeds)
    by_day = folded("Day by day", note(tables.RUNS_NOTE), table(runs, {"Runs needed": ",.0f"}))
    results = table(annual.frame) if len(annual.frame) else None
    return stack(
        card(annual.title, bullets(findings.annual_sentences(study)), results, note=annual.note),
        card("Runs needed", bullets([findings.runs_sentence(study)]), by_day),
        folded("How the output was read", bullets(notes)) if notes else None,
    )


def _settings(view: View[SimulationStudy]) -> Any:
    study, asked = view.study.corridor, view.study.settings.calibration
    places = {place.id: place.label for place in places_of(study)}
    suggested = f"Suggested: {list(places.values())[suggest_bottleneck(study)]}"
    if asked.bottleneck:  # listed even when no longer in the study, so that it can be cleared
        places.setdefault(asked.bottleneck, asked.bottleneck)

    def number(name: str, label: str, description: str) -> Any:
        return controls.number(view, f"calibration.{name}", label, description=description)

    return folded(
        "Bottleneck, limits and alternatives",
        fields(
            controls.select(
                view, "calibration.bottleneck", "Bottleneck", places, placeholder=suggested
            ),
            number("congested_below_pct", "Congested below (%)", "Of free-flow speed."),
            number("tolerance_pct", "Tolerance (%)", "Of the mean, for the runs needed."),
            number("geh_limit", "GEH limit", "For an hourly flow."),
            number("geh_share_pct", "Flows under it (%)", "The share that must pass."),
            controls.text(
                view,
                "calibration.base",
                "Base alternative",
                placeholder="base",
                description="Today's road, which the criteria judge.",
            ),
            controls.text(
                view,
                "calibration.scenario",
                "Judge only this scenario",
                placeholder="All",
                description="Its number, name or date.",
            ),
        ),
    )


CALIBRATE = Step(
    "calibrate",
    "Calibrate",
    (
        Panel(_finding),
        Panel(_upload),
        Panel(_files, lambda view: added_files(view, "simulated")),
        *modelling.CALIBRATE_PANELS,
        Panel(day_charts),
        Panel(day_tables),
        Panel(_over_the_year),
        Panel(_settings),
    ),
    modelling.ACTIONS,
)
