"""One representative day on the Calibrate step: its series in their bands, and each criterion."""

from typing import Any

import pandas as pd
from scenarist.analysis.scenarios.calibration.results import DayFit
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.scenarios.calibration.targets import Targets
from scenarist.components import controls
from scenarist.components.graph import chart_card
from scenarist.components.layout import (
    Tone,
    badge,
    bullets,
    card,
    columns,
    folded,
    note,
    row,
    stack,
)
from scenarist.components.step import View
from scenarist.components.tables import table
from scenarist.presentation.calibration import findings, names, tables
from scenarist.presentation.calibration.charts import band_chart
from scenarist.presentation.calibration.names import FAIL, PASS, series_label, series_title

_BDAE = "BDAE is the mean error allowed: how far the scenario's other days lie from this one."
_TONES: dict[str, Tone] = {
    PASS: "good",
    FAIL: "bad",
    names.VERDICTS["calibrated"]: "good",
    names.VERDICTS["failing"]: "bad",
    names.VERDICTS["incomplete"]: "warning",
    names.VERDICTS["no_bands"]: "warning",
}


def with_badges(frame: pd.DataFrame, column: str) -> pd.DataFrame:
    marked = [badge(word, _TONES.get(word, "info")) for word in frame[column]]
    return frame.assign(**{column: pd.Series(marked, frame.index, dtype=object)})


def day_charts(view: View[SimulationStudy]) -> Any:
    targets, day, fit = _day(view)
    shown = _shown_series(view, targets, fit)
    titles = {_name(targets, at): series_title(targets, at) for at in targets.key_first}
    days = {target.key: target.title for target in targets.days}
    choosers = row(
        controls.select(
            view, "view.calibrate_day", "Day", days, default=targets.days[day].key, w=440
        ),
        controls.select(
            view,
            "view.calibrate_series",
            "Series",
            titles,
            default=_name(targets, shown[-1]),
            w=320,
        ),
    )
    system = view.study.settings.units
    charts = [chart_card(band_chart(targets, day, at, system, fit)) for at in shown]
    return stack(choosers, columns(*charts))


def day_tables(view: View[SimulationStudy]) -> Any:
    targets, day, fit = _day(view)
    system, shown = view.study.settings.units, _shown_series(view, targets, fit)
    cards = []
    for at in shown:
        if fit and len(checks := tables.check_table(view.study, day, at)):
            faults = checks.loc[checks["At fault"] != "", ["Criterion", "At fault"]]
            by_fault = faults.groupby("At fault", sort=False)["Criterion"].agg(", ".join)
            results = table(with_badges(checks.drop(columns="At fault"), "Result"))
            words = bullets(f"{tests}: {fault}" for fault, tests in by_fault.items())
            cards.append(card(f"Criteria: {series_title(targets, at)}", results, words))
        else:
            series = tables.series_table(view.study, day, [at]).drop(columns="Series")
            cards.append(card(f"Targets: {series_title(targets, at)}", table(series), note=_BDAE))
    meanings = findings.criteria_in_words(targets, view.study.settings.calibration)
    every = tables.series_table(view.study, day, targets.key_first, results=True)
    failing = (every == FAIL).any(axis=1).sum()
    intervals = tables.band_table(view.study, day, shown[-1])
    return stack(
        columns(*cards),
        folded(
            "What the criteria mean",
            bullets(f"{name}: {meaning}" for name, meaning in meanings.items()),
            note(findings.critical_sentence(targets)),
        ),
        folded(
            f"{series_label(targets, shown[-1], system)}, interval by interval", table(intervals)
        ),
        folded(
            f"All {len(every):,} series on this day" + f" ({failing:,} failing)" * bool(failing),
            table(every),
        ),
    )


def _day(view: View[SimulationStudy]) -> tuple[Targets, int, DayFit | None]:
    """The day picked; at first, the first that is not calibrated."""
    targets, fits = view.study.targets, view.study.calibration.fits
    picked = targets.days_called(view.options.get("calibrate_day") or "")
    first = min(fits, key=lambda day: fits[day].verdict == "calibrated", default=0)
    day = picked[0] if picked else first
    return targets, day, fits.get(day)


def _shown_series(view: View[SimulationStudy], targets: Targets, fit: DayFit | None) -> list[int]:
    """The first key series, beside the one picked or else the other."""
    picked = [
        at for at in targets.key_first if _name(targets, at) == view.options.get("calibrate_series")
    ]
    second = targets.key_series[-1]
    if fit and not fit.seeds[list(targets.key_series)].any():
        second = int(fit.seeds.argmax())
    return list(dict.fromkeys([targets.key_series[0], *(picked or [second])]))


def _name(targets: Targets, series: int) -> str:
    return f"{targets.series[series].measure}:{targets.location(series)}"
