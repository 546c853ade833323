"""What any study says of how its files were read."""

from collections.abc import Mapping
from importlib import import_module

from scenarist.analysis.inputs import FileReport, Question
from scenarist.analysis.notes import Note
from scenarist.analysis.units import KM_PER_MILE, MM_PER_INCH
from scenarist.presentation import messages
from scenarist.presentation.roles import content_title
from scenarist.presentation.wording import counted


def choice_labels(question: Question) -> dict[str, str]:
    """From the CHOICES beside the question's words. An answer that has none there is its own."""
    labels = question.choices
    if not isinstance(labels, Mapping):
        area, _, what = question.text.code.partition(".")
        labels = getattr(import_module(f"{messages.__name__}.{area}"), "CHOICES", {}).get(what, {})
    named = {answer: labels.get(answer, answer) for answer in question.choices}
    return {a: messages.worded(n) if isinstance(n, Note) else n for a, n in named.items()}


def read_as(report: FileReport) -> str:
    """Its format, or else what it holds."""
    plain = f"Table of {counted(len(report.columns), 'column')}" if report.columns else ""
    return report.format or content_title(report.content) or plain


def totals_text(report: FileReport) -> str:
    """Such as "11 stations, 7 days, 1,204,330 vehicles"; "" for a table that has no totals."""
    return totals_of(report.totals)


def totals_of(totals: Mapping[str, float]) -> str:
    """Both systems of units are given, since the source may be in either."""

    def part(key: str, value: float) -> str:
        if key == "speed_mph":
            return f"mean speed {value:.1f} mph ({value * KM_PER_MILE:.1f} km/h)"
        if key == "travel_time_s":
            return f"mean travel time {value:,.1f} s"
        if key == "rain_in":
            return f"{value:,.2f} in ({value * MM_PER_INCH:,.1f} mm) of precipitation"
        return counted(round(value), key.removesuffix("s").replace("_", " "))

    return ", ".join(part(*total) for total in totals.items())
