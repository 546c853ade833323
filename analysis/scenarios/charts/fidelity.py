"""How closely weighted days follow all days: as a distribution, by location, and by count."""

import numpy as np
from scenarist.analysis.scenarios.corridor import MEASURE_TITLES, Corridor
from scenarist.analysis.scenarios.day_curve import DayCurve
from scenarist.analysis.scenarios.fidelity import APPROACH_TITLES, Fidelity
from scenarist.analysis.scenarios.selection import Selection
from scenarist.analysis.scenarios.tables import fidelity_unit
from scenarist.analysis.units import UnitSystem
from scenarist.presentation.charts import Axis, Chart, Line, Mark, Rule
from scenarist.presentation.palette import ACCENT, BAD, FAINT, MUTED, series_colour

_COLOURS = {"typical": MUTED, "fhwa": ACCENT, "balanced": series_colour(1), "chosen": BAD}
_LEVELS = np.linspace(0.005, 0.995, 199)


def distribution_chart(
    study: Corridor, selection: Selection, fidelity: Fidelity, system: UnitSystem
) -> Chart:
    unit, title = fidelity_unit(study, fidelity, system), MEASURE_TITLES[fidelity.measure]

    def curve(days: np.ndarray, weights: np.ndarray) -> np.ndarray:
        values = study.key_profile[days] * unit.factor
        shares = np.repeat(weights, values.shape[1])
        return np.quantile(values.ravel(), _LEVELS, weights=shares, method="inverted_cdf")

    used = selection.used_days
    marks = [Line(curve(used, np.ones(len(used))), _LEVELS, "All days", FAINT, 7)]
    marks += [
        Line(curve(a.days, a.weights), _LEVELS, a.title, _COLOURS[a.key], 2, a.key == "typical")
        for a in fidelity.approaches
    ]
    x, y = Axis(f"{title} ({unit.label})"), Axis("Share of intervals at or below", percent=True)
    note = "The closer a line keeps to the grey one, the better its days stand for all days."
    return Chart(f"{title} distribution", marks, x, y, note)


def location_chart(study: Corridor, fidelity: Fidelity) -> Chart | None:
    names = study.locations["name"].iloc[study.places(fidelity.measure)]
    if len(names) < 2:
        return None
    x, step = np.arange(len(names)), -(-len(names) // 10)
    marks = [
        Line(
            x,
            a.errors[1:],
            a.title,
            _COLOURS[a.key],
            dashed=a.key == "typical",
            markers=True,
            hover=[f"{name}: {error:.1%}" for name, error in zip(names, a.errors[1:], strict=True)],
        )
        for a in fidelity.approaches
    ]
    ticks = {float(at): names.iloc[at] for at in x[::step]}
    across = Axis("Location, in the order driven", ticks=ticks, grid=False)
    note = "The same error at each location, so that opposite errors cannot cancel out."
    return Chart("Error by location", marks, across, _error_axis("Error"), note)


def curve_chart(curve: DayCurve, selection: Selection, fidelity: Fidelity, delay: bool) -> Chart:
    column = "delay_error" if delay else "error"
    title = "Delay error" if delay else f"{MEASURE_TITLES[fidelity.measure]} error"
    marks: list[Mark] = [
        Line(rows["days"], rows[column], APPROACH_TITLES[key], _COLOURS[key], markers=True)
        for key, rows in curve.points.groupby("approach", sort=False)
    ]
    marks.append(Rule("x", len(selection.representatives), "Now"))
    counts = curve.points["days"].unique()
    x = Axis("Days simulated", ticks={float(n): str(n) for n in counts[:: -(-len(counts) // 15)]})
    note = "Fewer days merge the most alike scenarios; each further day comes from the widest."
    return Chart(f"{title} against the number of days", marks, x, _error_axis(title), note)


def _error_axis(title: str) -> Axis:
    return Axis(title, from_zero=True, percent=True)
