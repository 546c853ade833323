"""What the study rests on: its scope, the days left out, and the attributes."""

import re
from dataclasses import replace

import pandas as pd
from scenarist.analysis.scenarios import findings, tables
from scenarist.analysis.scenarios.charts.days import contour_chart, usual_day_chart
from scenarist.exports.memo.subject import Subject
from scenarist.presentation.blocks import Block, Bullets, Heading, Table
from scenarist.presentation.cells import cell_text
from scenarist.presentation.wording import counted, listed

_MOST_LOCATIONS = 40
_MOST_DATES, _MOST_BARE_DATES = 30, 10  # with reasons, and without
_BRACKETED = re.compile(r"^\((.*)\)$")
_AT_A_PLACE = re.compile(r" at .*?(?=( \([^()]*\))?$)")
# A reviewer can tell these from the calendar.
_ROUTINE = ("Weekend", "Not a chosen day of the week", "Outside the chosen dates")


def scope_section(subject: Subject) -> list[Block]:
    study, units = subject.study, subject.units
    places, formats = tables.location_table(study, units)
    more = len(places) - _MOST_LOCATIONS
    unused = study.unused_locations.groupby("reason")["location"].agg(listed)
    set_aside = len(study.dates) - len(subject.selection.used_days)
    along_the_road = len(study.places("speed")) > 2
    return [
        Heading("Scope", new_page=True),
        f"{findings.scope_finding(study, units)} Readings are {study.scope.minutes} minutes apart."
        + f" The analyst then set aside {counted(set_aside, 'day')}." * (set_aside > 0),
        Bullets([*study.notes, *(f"Not used ({why}): {names}." for why, names in unused.items())]),
        Table(
            "Locations, in the order driven",
            places.head(_MOST_LOCATIONS),
            formats,
            f"And {more:,} more, which links_template.csv lists." * (more > 0),
        ),
        contour_chart(study, None, units) if along_the_road else usual_day_chart(study, units),
    ]


def left_out_section(subject: Subject) -> list[Block]:
    ledger = subject.selection.ledger
    out = ledger[ledger["cause"] != ""]
    if out.empty:
        return [Heading("Days left out"), "No day was left out."]
    counts, _ = tables.left_out_table(ledger)
    rows = []
    for cause, days in zip(counts["Reason"], counts["Days"], strict=True):
        own = out[out["cause"] == cause]
        rows.append((cause, days, "" if cause in _ROUTINE else _dates(own, cause)))
    return [
        Heading("Days left out"),
        f"Of {counted(len(ledger), 'date')} from {ledger['date'].iloc[0]:%Y-%m-%d} to "
        f"{ledger['date'].iloc[-1]:%Y-%m-%d}, {len(out):,} {'was' if len(out) == 1 else 'were'} "
        "left out. days.csv and the workbook give the reason for each.",
        Table("Days left out", pd.DataFrame(rows, columns=["Reason", "Days", "Dates"])),
    ]


def _dates(days: pd.DataFrame, cause: str) -> str:
    """Runs of dates with one reason are joined, though weekends fall between them."""
    dates, reasons = days["date"], days["excluded"]
    starts = (dates.diff() > pd.Timedelta(days=1)) | (reasons != reasons.shift())
    starts &= ~(
        (dates.diff().dt.days == 3) & (dates.dt.day_of_week == 0) & (reasons == reasons.shift())
    )
    runs = []
    for _, run in days.groupby(starts.cumsum()):
        first, last = (f"{date:%Y-%m-%d}" for date in run["date"].iloc[[0, -1]])
        why = _BRACKETED.sub(r"\1", run["excluded"].iloc[0].removeprefix(cause).strip(" :"))
        runs.append((first if first == last else f"{first} to {last}", why))
    if len(runs) <= _MOST_DATES and any(why for _, why in runs):
        return "\n".join(": ".join(filter(None, run)) for run in runs)
    return listed((dates for dates, _ in runs), _MOST_BARE_DATES)


def attribute_section(subject: Subject) -> list[Block]:
    dataset = subject.observations.dataset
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
        if len(names) > 1:
            label = _AT_A_PLACE.sub(f" at each of {len(names):,} locations", label)
        rows.append((label, len(names), dataset.weights.get(names[0], 1.0), seen))
    frame = pd.DataFrame(
        rows, columns=["Attribute", "Columns", "Weight of each", "Range, or counts"]
    )
    table = Table(f"What describes each {dataset.noun}", frame, {"Weight of each": ".2g"})
    by_interval = (
        " A day then joins the scenario in which it spends most time, for that scenario's size."
    )
    return [
        Heading("Attributes"),
        f"The unit of observation is the {dataset.noun}: "
        f"{counted(len(dataset.table), dataset.noun)}"
        f", each described by {counted(dataset.table.shape[1], 'column')}."
        + by_interval
        * (dataset.noun == "interval"),
        replace(table, note="observations.csv has every value."),
    ]
