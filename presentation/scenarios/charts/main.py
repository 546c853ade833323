"""The study's main charts, by their names in Python."""

from scenarist.analysis.scenarios.study import ScenarioStudy
from scenarist.presentation.charts import Chart
from scenarist.presentation.congestion.contour import speed_contour
from scenarist.presentation.scenarios.charts.calendars import exclusion_calendar, scenario_calendar
from scenarist.presentation.scenarios.charts.days import (
    profile_charts,
    usual_day_chart,
)
from scenarist.presentation.scenarios.charts.fidelity import distribution_chart, location_chart
from scenarist.presentation.scenarios.charts.scenarios import (
    incident_chart,
    silhouette_chart,
    speed_flow_chart,
)


def main_charts(study: ScenarioStudy) -> dict[str, Chart | None]:
    corridor, selection, units = study.corridor, study.selection, study.settings.units
    profiles = profile_charts(study, corridor.key_measures[0])
    return {
        "contour": speed_contour(corridor, units, weights=study.day_weights),
        "usual_day": usual_day_chart(corridor, units),
        "left_out": exclusion_calendar(corridor.exclusions),
        "calendar": scenario_calendar(selection),
        "silhouettes": silhouette_chart(study),
        "speed_flow": speed_flow_chart(study),
        "incidents": incident_chart(study),
        "distribution": distribution_chart(study),
        "error_by_location": location_chart(study),
        **{f"scenario_{s.number}": c for s, c in zip(selection.with_days, profiles, strict=True)},
    }
