"""The Calibrate step: each day's targets, and how the simulation meets them."""

from typing import Any

from scenarist.analysis.scenarios.calibration import findings, tables
from scenarist.analysis.scenarios.calibration.targeting import places_of, suggest_bottleneck
from scenarist.components import controls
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

_JUDGED = ("targets", "calibration")


def _finding(view: View) -> Any:
    targets, calibration = (getattr(view.study, name) for name in _JUDGED)
    asked = view.study.settings.calibration
    lines = [findings.bottleneck_sentence(targets)]
    if calibration.fits:
        lines.insert(
            0, f"A day is calibrated when {findings.key_titles(targets)} meet every criterion."
        )
    heading = finding(findings.headline(targets, calibration), " ".join(lines))
    if not calibration.fits:
        return heading
    verdicts = with_badges(tables.verdict_table(targets, calibration, asked), "Verdict")
    names = zip(verdicts["Scenario"], targets.days, strict=True)
    verdicts["Scenario"] = [swatch(name, day.colour) for name, day in names]
    download = row(download_button("Download results", "criteria"))
    listing = table(verdicts, tables.verdict_formats(asked))
    return stack(heading, card("Verdicts", listing, note=tables.VERDICT_NOTE, tools=download))


def _upload(view: View) -> Any:
    hint = (
        "The template filled in, a table of your own, Vissim's results, or SUMO's detector or edge "
        "output. Several seeds and alternatives can come together."
    )
    return card(
        "Simulation output",
        drop_zone("Drop your model's output here", hint, "simulated", compact=True),
        tools=row(download_button("Template to fill in", "template")),
    )


def _files(view: View) -> Any:
    return added_files(view, "simulated", view.study.simulation.files)


def _over_the_year(view: View) -> Any:
    targets, calibration = (getattr(view.study, name) for name in _JUDGED)
    if not calibration.fits:
        return None
    asked, system = view.study.settings.calibration, view.study.settings.units
    annual = tables.annual_table(targets, calibration, system)
    runs = table(tables.runs_table(targets, calibration, system), {"Runs needed": ",.0f"})
    return stack(
        card(
            "Annual results",
            bullets(findings.annual_sentences(targets, calibration, system)),
            table(annual) if len(annual) else None,
            note=tables.ANNUAL_NOTE,
        ),
        card(
            "Runs needed",
            bullets([findings.runs_sentence(calibration, asked)]),
            folded("Day by day", note(tables.RUNS_NOTE), runs),
        ),
        folded("How the output was read", bullets(calibration.notes[:50]))
        if calibration.notes
        else None,
    )


def _settings(view: View) -> Any:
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
        Panel(_files, lambda view: added_files(view, "simulated", ())),
        Panel(day_charts),
        Panel(day_tables),
        Panel(_over_the_year),
        Panel(_settings),
    ),
)
