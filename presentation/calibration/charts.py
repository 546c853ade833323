"""A representative day in its bands, with the simulation over it."""

from dataclasses import replace

import numpy as np

from scenarist.analysis.scenarios.calibration.results import DayFit
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.analysis.times import clock
from scenarist.analysis.units import UnitSystem
from scenarist.presentation.calibration.contours import contours
from scenarist.presentation.calibration.faults import run_title
from scenarist.presentation.calibration.names import VERDICTS, series_title
from scenarist.presentation.charts import Axis, Band, Chart, Line, Mark, Points, Span, clock_axis
from scenarist.presentation.palette import BAD, GOOD, INK
from scenarist.presentation.scenarios.tables import scenario_colour
from scenarist.presentation.titles import MEASURE_TITLES
from scenarist.presentation.wording import counted, lowered

BANDS_KEY = (
    "The dark band is that day ± 1 standard deviation of the scenario's days, the pale band "
    "± 1.96, and diamonds mark the critical intervals."
)


def band_chart(
    targets: Targets, day: int, series: int, system: UnitSystem, fit: DayFit | None = None
) -> Chart:
    target, scope, unit = targets.days[day], targets.scope, targets.unit(series, system)
    x, colour = scope.starts, scenario_colour(target.scenario)
    bands = target.bands(series, unit.factor)
    observed = bands["observed"]
    marks: list[Mark] = []
    note = f"The scenario has only {counted(target.days, 'day')}, which is too few for bands."
    if target.has_bands:
        note = f"The bands show how the scenario's {target.days:,} days vary from one another."
        marks += [
            Band(x, bands["wide_low"], bands["wide_high"], "Wide band", colour, 0.13),
            Band(x, bands["narrow_low"], bands["narrow_high"], "Narrow band", colour, 0.27),
        ]
    critical = target.critical[series]
    marks += [
        Line(x, observed, str(target.date), colour, 2.5),
        Points(x[critical], observed[critical], "Critical interval", colour, 11, "diamond"),
    ]
    if fit and fit.given[series]:
        marks += _simulated(targets, fit, series, unit.factor)
        note += " Red marks misses." * target.has_bands
    title = f"{MEASURE_TITLES[targets.series[series].measure]} ({unit.label})"
    across = clock_axis(x[0], x[-1], "Start of the interval")
    if len(x) <= 8:
        across = replace(across, ticks={float(minute): clock(minute) for minute in x})
    return Chart(series_title(targets, series), marks, across, Axis(title), note)


def attempts_chart(study: CalibrationStudy) -> Chart | None:
    """None until a day has been tried twice."""
    targets, attempts = study.targets, study.calibration.attempts
    if (most := max(map(len, attempts.values()), default=0)) < 2:
        return None
    marks: list[Mark] = []
    rings: list[Mark] = []
    for day, tried in attempts.items():
        target, fits = targets.days[day], [seeds[0] for seeds in tried]
        x, y = np.array([[fit.run.attempt, fit.error] for fit in fits]).T
        hover = [f"{run_title(s[0], s)}: {VERDICTS[s[0].verdict]}, {s[0].error:.1%}" for s in tried]
        name, colour = f"{target.scenario}. {target.name}", scenario_colour(target.scenario)
        marks.append(Line(x, y, name, colour, markers=True, hover=hover))
        if (passed := np.array([fit.verdict == "calibrated" for fit in fits])).any():
            rings.append(Points(x[passed], y[passed], "Calibrated", GOOD, 11, "ring", hover=False))
    ticks = {float(at): str(at) for at in range(1, most + 1, -(-most // 15))}
    title = lowered(series_title(targets, targets.key_series[0]))
    return Chart(
        "Attempts",
        marks + rings,
        Axis("Attempt", ticks=ticks),
        Axis("Error", from_zero=True, percent=True),
        f"The mean absolute error in {title}. A ring marks an attempt that is calibrated.",
        height=300,
    )


def key_charts(study: CalibrationStudy) -> dict[str, Chart | None]:
    """Each simulated day's are named as "scenario-1_2024-03-04/volume/S5"."""
    targets, system = study.targets, study.settings.units
    charts = {"attempts": attempts_chart(study)}
    for day, fit in study.calibration.fits.items():
        key = targets.days[day].key
        for at in study.calibration.deciding:
            name = f"{key}/{targets.series[at].measure}/{targets.location(at)}"
            charts[name] = band_chart(targets, day, at, system, fit)
        for at, roadway in enumerate(targets.roadways):
            for name, chart in contours(targets, fit, at, system).items():
                charts[f"{key}/contour/{name} {roadway.name}".strip()] = chart
    return charts


def _simulated(targets: Targets, fit: DayFit, series: int, factor: float) -> list[Mark]:
    x, half = targets.scope.starts, targets.scope.minutes / 2
    values = fit.simulated[series] * factor
    name = f"Simulated, seed {fit.run.seed}" if fit.run.seed else "Simulated"
    wide = fit.scores.outside_wide[series]
    narrow = fit.scores.outside_narrow[series] & ~wide
    marks: list[Mark] = [Line(x, values, name, INK, dashed=True, markers=len(x) <= 32)]
    if narrow.any():
        marks.append(Points(x[narrow], values[narrow], "Outside the narrow band", BAD, 12, "ring"))
    if wide.any():
        marks.append(Points(x[wide], values[wide], "Outside the wide band", BAD, 12, "cross"))
    edges = np.flatnonzero(np.diff(np.isnan(values), prepend=False, append=False)).reshape(-1, 2)
    return marks + [Span(x[a] - half, x[b - 1] + half, "Lacking", BAD) for a, b in edges]


def slim(chart: Chart, title: str, note: str) -> Chart:
    """One of a run of band charts, which the text before them explains."""
    x = replace(chart.x, title="")
    return replace(chart, title=title, x=x, note=note, legend=False, height=200)
