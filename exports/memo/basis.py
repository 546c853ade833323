"""What the study rests on: its scope, the days left out, and the attributes."""

from dataclasses import replace

import pandas as pd

from scenarist.analysis.notes import Note
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.presentation.blocks import Block, Bullets, Heading, Table
from scenarist.presentation.cells import cell_text
from scenarist.presentation.messages import sentences, worded
from scenarist.presentation.messages.exclusions import detail_of
from scenarist.presentation.messages.scope import roadway_name
from scenarist.presentation.scenarios import findings, tables
from scenarist.presentation.scenarios.charts.calendars import ROUTINE
from scenarist.presentation.scenarios.charts.days import usual_day_chart
from scenarist.presentation.scenarios.charts.schematic import schematic
from scenarist.presentation.wording import capitalised, counted, listed

_ATTRIBUTE_HEADINGS = ["Attribute", "Columns", "Weight of each", "Range, or counts"]
_MOST_LOCATIONS = 40
_MOST_DATES, _MOST_BARE_DATES = 30, 10  # with reasons, and without


def scope_section(study: SimulationStudy) -> list[Block]:
    corridors, units = study.corridors, study.settings.units
    set_aside = len(study.corridor.dates) - len(study.selection.used_days)
    said = [sentences(corridor.notes, "document") for corridor in corridors]
    shared = [line for line in said[0] if all(line in own for own in said)]
    blocks: list[Block] = [
        Heading("Scope"),
        f"{findings.scope_finding(corridors, units)} Readings are "
        f"{study.corridor.scope.minutes} minutes apart."
        + f" The analyst then set aside {counted(set_aside, 'day')}."
        * (set_aside > 0),
        Bullets(shared),
    ]
    for each, own in zip(study.roadways(), said, strict=True):
        if len(corridors) > 1:
            blocks.append(Heading(capitalised(roadway_name(each.corridor.scope.roadway)), 2))
        blocks += _roadway(each, [line for line in own if line not in shared])
    return blocks


def _roadway(study: SimulationStudy, notes: list[str]) -> list[Block]:
    corridor, units = study.corridor, study.settings.units
    places = tables.location_table(corridor, units)
    more = len(places.frame) - _MOST_LOCATIONS
    cut = f"And {more:,} more, which links_template.csv lists." * (more > 0)
    return [
        Bullets(notes),
        schematic(corridor, study.congestion, units) or usual_day_chart(corridor, units),
        replace(places, frame=places.frame.head(_MOST_LOCATIONS), note=cut),
    ]


def left_out_section(study: SimulationStudy) -> list[Block]:
    exclusions = study.selection.exclusions
    dates, out = exclusions.dates, int((~exclusions.used).sum())
    if not out:
        return [Heading("Days left out"), "No day was left out."]
    return [
        Heading("Days left out"),
        f"Of {counted(len(dates), 'date')} from {dates[0]:%Y-%m-%d} to {dates[-1]:%Y-%m-%d}, "
        f"{out:,} {'was' if out == 1 else 'were'} left out. days.csv and the workbook give the "
        "reason for each.",
        tables.left_out_table(exclusions, _dates),
    ]


def _dates(days: pd.DataFrame) -> str:
    """Runs of dates with one reason are joined, though weekends fall between them."""
    if days["reason"].iloc[0].code in ROUTINE:
        return ""
    dates, reasons = days["date"], days["excluded"]
    gaps = dates.diff().dt.days
    follows = (gaps == 1) | (gaps == 3) & (dates.dt.day_of_week == 0)
    starts = ~follows | (reasons != reasons.shift())
    runs = []
    for _, run in days.groupby(starts.cumsum()):
        first, last = (f"{date:%Y-%m-%d}" for date in run["date"].iloc[[0, -1]])
        why = detail_of(run["reason"].iloc[0])
        runs.append((first if first == last else f"{first} to {last}", why))
    if len(runs) <= _MOST_DATES and any(why for _, why in runs):
        return "\n".join(": ".join(filter(None, run)) for run in runs)
    return listed((dates for dates, _ in runs), _MOST_BARE_DATES)


def attribute_section(study: SimulationStudy) -> list[Block]:
    dataset = study.observations.dataset
    family_of = {name: family for family, names in dataset.families.items() for name in names}
    groups: dict[str, list[str]] = {}
    for name in dataset.table:
        groups.setdefault(family_of.get(name, name), []).append(name)
    rows = []
    for names in groups.values():
        values, label = dataset.table[names], dataset.label(names[0])
        if dataset.is_categorical(names[0]):
            counts = values[names[0]].value_counts(sort=False)
            seen = "; ".join(f"{level}: {count:,}" for level, count in counts.items() if count)
        else:
            seen = f"{cell_text(values.min(axis=None))} to {cell_text(values.max(axis=None))}"
        if len(names) > 1 and isinstance(label, Note):
            label = replace(
                label, values={**label.values, "at": f"each of {len(names):,} locations"}
            )
        rows.append((worded(label), len(names), dataset.weights.get(names[0], 1.0), seen))
    frame = pd.DataFrame(rows, columns=_ATTRIBUTE_HEADINGS)
    noun, (count, columns) = dataset.noun, dataset.table.shape
    words = (
        f"The unit of observation is the {noun}: {counted(count, noun)}, each described by "
        f"{counted(columns, 'column')}."
    )
    if noun == "interval":
        words += (
            " A day then joins the scenario in which it spends most time, for that scenario's size."
        )
    title, key = f"What describes each {noun}", "observations.csv has every value."
    return [Heading("Attributes"), words, Table(title, frame, {"Weight of each": ".2g"}, key)]
