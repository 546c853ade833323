"""How closely weighted days follow all days: as a distribution, by location, and by count."""

from dataclasses import replace

import numpy as np

from scenarist.analysis.scenarios.fidelity import Approach
from scenarist.analysis.scenarios.study import ScenarioStudy
from scenarist.presentation.charts import Axis, Chart, Line, Mark, Rule
from scenarist.presentation.palette import ACCENT, BAD, FAINT, MUTED, series_colour
from scenarist.presentation.scenarios.tables import APPROACH_TITLES, key_unit
from scenarist.presentation.titles import MEASURE_TITLES

_COLOURS = {"typical": MUTED, "fhwa": ACCENT, "balanced": series_colour(1), "chosen": BAD}
_LEVELS = np.linspace(0.005, 0.995, 199)


def distribution_chart(study: ScenarioStudy) -> Chart:
    corridor, fidelity = study.corridor, study.fidelity
    unit, title = key_unit(corridor, study.settings.units), MEASURE_TITLES[fidelity.measure]

    def curve(days: np.ndarray, weights: np.ndarray) -> np.ndarray:
        values = corridor.key_profile[days] * unit.factor
        shares = np.repeat(weights, values.shape[1])
        return np.quantile(values.ravel(), _LEVELS, weights=shares, method="inverted_cdf")

    marks = [
        Line(curve(fidelity.whole.days, fidelity.whole.weights), _LEVELS, "All days", FAINT, 7)
    ]
    marks += [_line(a, curve(a.days, a.weights), _LEVELS) for a in fidelity.approaches]
    x, y = Axis(f"{title} ({unit.label})"), Axis("Share of intervals at or below", percent=True)
    note = "The closer a line keeps to the grey one, the better its days stand for all days."
    return Chart(f"{title} distribution", marks, x, y, note)


def location_chart(study: ScenarioStudy) -> Chart | None:
    corridor, fidelity = study.corridor, study.fidelity
    names = corridor.locations["name"].iloc[corridor.places(fidelity.measure)]
    if len(names) < 2:
        return None
    x, step = np.arange(len(names)), -(-len(names) // 10)
    marks = []
    for approach in fidelity.approaches:
        errors = approach.errors[1 : len(names) + 1]
        hover = [f"{name}: {error:.1%}" for name, error in zip(names, errors, strict=True)]
        marks.append(replace(_line(approach, x, errors), markers=True, hover=hover))
    ticks = {float(at): names.iloc[at] for at in x[::step]}
    across = Axis("Location, in the order driven", ticks=ticks, grid=False)
    note = "The same error at each location, so that opposite errors cannot cancel out."
    return Chart("Error by location", marks, across, _error_axis("Error"), note)


def curve_chart(study: ScenarioStudy, column: str = "error") -> Chart:
    curve, selection, fidelity = study.day_curve, study.selection, study.fidelity
    titles = {"delay_error": "Delay error", "benefit_error": "Benefit error"}
    title = titles.get(column, f"{MEASURE_TITLES[fidelity.measure]} error")
    marks: list[Mark] = [
        Line(rows["days"], rows[column], APPROACH_TITLES[key], _COLOURS[key], markers=True)
        for key, rows in curve.points.groupby("approach", sort=False)
    ]
    marks.append(Rule("x", len(selection.representatives), "Now"))
    counts = curve.points["days"].unique()
    x = Axis("Days simulated", ticks={float(n): str(n) for n in counts[:: -(-len(counts) // 15)]})
    note = "Fewer days merge the most alike scenarios; each further day comes from the widest."
    return Chart(f"{title} by number of days", marks, x, _error_axis(title), note)


def _line(approach: Approach, x: np.ndarray, y: np.ndarray) -> Line:
    key = approach.key
    return Line(x, y, APPROACH_TITLES[key], _COLOURS[key], dashed=key == "typical")


def _error_axis(title: str) -> Axis:
    return Axis(title, from_zero=True, percent=True)
