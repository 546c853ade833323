"""Travel time under each alternative, and the scenarios that its benefit comes from."""

from collections import defaultdict

import numpy as np

from scenarist.analysis.scenarios.alternatives.cases import Case
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.presentation.alternatives.findings import case_title, day_savings
from scenarist.presentation.charts import Axis, Bars, Chart, Line, Mark, Rule
from scenarist.presentation.palette import MUTED, series_colour
from scenarist.presentation.scenarios.tables import scenario_colour

_POINTS = np.linspace(0, 1, 101)


def alternatives_charts(study: CalibrationStudy) -> dict[str, Chart | None]:
    if not study.outcomes.proposals:
        return {}
    charts = {
        f"travel_times {r}".strip(): distribution_chart(study, r) for r in study.outcomes.free
    }
    return charts | {"benefit_sources": sources_chart(study)}


def distribution_chart(study: CalibrationStudy, route: str) -> Chart | None:
    names = list(dict.fromkeys(case.name for case in study.outcomes.proposals))
    marks: list[Mark] = []
    for case in (case for case in study.outcomes.cases if not case.missing):
        # From the far end of the palette, as its first colours are the scenarios'.
        colour = MUTED if case.is_base else series_colour(5 + 3 * names.index(case.name))
        times = _percentiles(study, case, route)
        marks.append(Line(times, _POINTS, case_title(case), colour, 2.5, case.year == "design"))
    if not marks:
        return None
    return Chart(
        ", ".join(filter(None, ("Travel time over the year", route))),
        [*marks, Rule("y", 0.8), Rule("y", 0.95)],
        Axis(f"Travel time ({study.targets.units['us']['travel_time'].label})"),
        Axis("Share of the time", (0, 1.02), percent=True),
        "Further left is better. The dotted lines are the 80th and 95th percentiles.",
        height=290,
    )


def _percentiles(study: CalibrationStudy, case: Case, route: str) -> np.ndarray:
    times = np.array([case.times[route][at].ravel() for at in range(len(study.targets.days))])
    weights = np.repeat([day.weight for day in study.targets.days], times.shape[1])
    return np.quantile(times.ravel(), _POINTS, weights=weights, method="inverted_cdf")


def sources_chart(study: CalibrationStudy) -> Chart | None:
    days, cases = study.targets.days, [benefit.case for benefit in study.appraisal.benefits]
    if not cases:
        return None
    saved: dict[tuple[int, str], np.ndarray] = defaultdict(lambda: np.zeros(len(cases)))
    for day, hours in zip(days, np.transpose([day_savings(study, c) for c in cases]), strict=True):
        saved[day.scenario, day.name] += hours
    titles = list(map(case_title, cases))
    bars = [
        Bars(titles, hours, f"{number}. {name}", scenario_colour(number), horizontal=True)
        for (number, name), hours in saved.items()
    ]
    return Chart(
        "Where the benefit comes from",
        bars,
        Axis("Vehicle-hours of delay saved a year"),
        Axis(reverse=True, grid=False),
        "Each scenario's saving, times its share of the year.",
        stacked=True,
        height=max(290, 130 + 30 * len(cases)),
    )
