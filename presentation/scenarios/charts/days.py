"""A day against its scenario's spread."""

import numpy as np

from scenarist.analysis.scenarios.corridor import Corridor, Measure
from scenarist.analysis.scenarios.study import ScenarioStudy
from scenarist.analysis.times import clock
from scenarist.analysis.units import UnitSystem
from scenarist.presentation.charts import Axis, Band, Chart, Line, Mark
from scenarist.presentation.palette import MUTED
from scenarist.presentation.scenarios.charts.axes import (
    corridor_series,
    measure_title,
    middles,
    period_axis,
)
from scenarist.presentation.scenarios.tables import day_text, scenario_colour
from scenarist.presentation.titles import MEASURE_TITLES


def usual_day_chart(corridor: Corridor, system: UnitSystem) -> Chart:
    measure = corridor.key_measures[0]
    series, x = corridor_series(corridor, measure, system), middles(corridor)
    low, median, high = np.percentile(series, [10, 50, 90], axis=0)
    marks: list[Mark] = [
        Band(x, low, high, "10th to 90th percentile"),
        Line(x, median, "Median day", markers=len(x) < 6, hover=_readings(corridor, median)),
    ]
    title = f"{MEASURE_TITLES[measure]} through the period"
    y = Axis(measure_title(corridor, measure, system))
    note = "The wider the band, the less one typical day can say."
    return Chart(title, marks, period_axis(corridor), y, note)


def profile_charts(study: ScenarioStudy, measure: Measure) -> list[Chart]:
    """Each scenario's days against its spread, on one scale so that they can be compared."""
    corridor, system, scenarios = study.corridor, study.settings.units, study.selection.with_days
    everyone, x = corridor_series(corridor, measure, system), middles(corridor)
    weights = study.day_weights
    bands = [
        np.quantile(everyone[s.days], [0.1, 0.9], 0, method="inverted_cdf", weights=weights[s.days])
        for s in scenarios
    ]
    drawn = np.vstack([*bands, everyone[[day.day for _, day in study.selection.representatives]]])
    margin = 0.05 * np.ptp(drawn) or 1
    limits = drawn.min() - margin, drawn.max() + margin
    y, charts = Axis(measure_title(corridor, measure, system), limits=limits), []
    for scenario, (low, high) in zip(scenarios, bands, strict=True):
        mean = np.average(everyone[scenario.days], 0, weights[scenario.days])
        colour = scenario_colour(scenario.number)
        marks: list[Mark] = [
            Band(x, low, high, "10th to 90th", colour),
            Line(x, mean, "Mean", MUTED, 1.5, dashed=True, hover=_readings(corridor, mean)),
        ]
        for place, chosen in enumerate(scenario.representatives):
            values, hover = everyone[chosen.day], _readings(corridor, everyone[chosen.day])
            name, marked = day_text(chosen.date), place % 2 == 1 or len(x) < 6
            marks.append(Line(x, values, name, colour, 3, place > 1, marked, hover=hover))
        note = f"{scenario.weight:.0%} of the days. The band holds 8 in 10 of them."
        charts.append(Chart(scenario.name, marks, period_axis(corridor), y, note, height=250))
    return charts


def _readings(corridor: Corridor, values: np.ndarray) -> list[str]:
    return [
        f"{clock(at)}: {value:,.4g}"
        for at, value in zip(corridor.scope.starts, values, strict=True)
    ]
