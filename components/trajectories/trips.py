"""The Trips step: what cleaning made of the files, and the filters."""

from typing import Any

from scenarist.analysis.trajectories.study import TrajectoryStudy
from scenarist.analysis.units import KM_PER_MILE, Unit, speed_unit
from scenarist.components.graph import chart_card
from scenarist.components.layout import card, columns, fields, finding, folded, stack
from scenarist.components.step import Panel, Step, View
from scenarist.presentation.trajectories.charts import departures_chart, lengths_chart
from scenarist.presentation.trajectories.findings import trips_finding
from scenarist.presentation.trajectories.maps import trips_map

_DAYS = {"all": "All days", "weekday": "Weekdays", "weekend": "Weekends"}
_AREA_RULES = {
    "passes": "Pass through it",
    "starts": "Start in it",
    "ends": "End in it",
    "inside": "Stay inside it",
}


def _finding(view: View[TrajectoryStudy]) -> Any:
    first, *rest = trips_finding(view.study)
    return finding(first, " ".join(rest))


def _form(view: View[TrajectoryStudy]) -> Any:
    frame, units = view.study.data.frame, view.study.settings.units
    asked = view.study.settings.filters
    times = [
        view.text("filters.start", "From", placeholder="YYYY-MM-DD"),
        view.text("filters.end", "To", placeholder="YYYY-MM-DD"),
        view.text("filters.hours", "Starting between", placeholder="All day, or 06:00-10:00"),
        view.select("filters.days", "Days", _DAYS),
    ]
    filters = fields(
        # Set for earlier files, a filter by time must stay in sight until it is cleared.
        *(times if frame.dated or asked.by_time else ()),
        view.number(
            "filters.min_length", "Shortest trip", unit=frame.unit(units), placeholder="Any"
        ),
        view.text("filters.area", "Area", placeholder="West, south, east, north"),
        view.select("filters.area_rule", "Keep trips that", _AREA_RULES),
    )
    speed = speed_unit(units)
    speed = (
        Unit(speed.label, speed.factor / KM_PER_MILE)
        if frame.geographic
        else Unit("units/s", 1 / 3.6)
    )
    used = view.in_use(lambda study: study.overview.cleaning)
    gap, fastest = (used.longest_gap / 60, used.speed_limit * 3.6) if used else (None, None)
    cleaning = fields(
        view.number("cleaning.gap_minutes", "Split at gaps over (min)", default=gap),
        view.number("cleaning.stop_minutes", "Split at stops over (min)", placeholder="Never"),
        view.number(
            "cleaning.max_speed_kmh", "Drop jumps faster than", unit=speed, default=fastest
        ),
        _zone(view),
    )
    return card(
        "Which trips", filters, folded("Cleaning and clock", cleaning) if frame.timed else None
    )


def _zone(view: View[TrajectoryStudy]) -> Any:
    hint = "Such as America/Chicago"
    return view.text("reading.timezone", "Local time zone", placeholder=hint)


def _zone_alone(view: View[TrajectoryStudy]) -> Any:
    """The form needs the files read, which a mistyped zone prevents."""
    return card("", fields(_zone(view))) if view.study.settings.reading.timezone else None


def _charts(view: View[TrajectoryStudy]) -> Any:
    lengths, departures = lengths_chart(view.study), departures_chart(view.study.overview)
    beside = stack(chart_card(lengths), chart_card(departures))
    return columns(chart_card(trips_map(view.study)), beside, widths=(2, 1))


STEP = Step("trips", "Trips", _finding, _charts, Panel(_form, _zone_alone))
