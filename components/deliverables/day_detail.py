"""One representative day on the Calibrate step: its series in their bands, and each criterion."""

from dataclasses import replace
from typing import Any

import pandas as pd

from scenarist.analysis.scenarios.calibration.results import DayFit
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.scenarios.calibration.targets import Targets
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
from scenarist.presentation.calibration.charts import attempts_chart, band_chart
from scenarist.presentation.calibration.contours import contours
from scenarist.presentation.calibration.faults import reasons
from scenarist.presentation.calibration.names import FAIL, PASS, series_label, series_title

_BDAE = "BDAE is the mean error allowed: how far the scenario's other days lie from this one."
_SHOWN_FIRST = ("failing", "incomplete", "calibrated", "no_bands")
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
    titles = {targets.series_key(at): series_title(targets, at) for at in targets.key_first}
    days = {target.key: target.title for target in targets.days}
    choosers = row(
        view.select("view.calibrate_day", "Day", days, default=targets.days[day].key, w=440),
        view.select(
            "view.calibrate_series", "Series", titles, default=targets.series_key(shown[-1]), w=320
        ),
    )
    system = view.study.settings.units
    charts = [band_chart(targets, day, at, system, fit) for at in shown]
    attempts = attempts_chart(view.study)
    key = "Solid: the observed day, in bands of ± 1 and ± 1.96 standard deviations. "
    key += "Diamonds: critical intervals." + " Dashed: the run, with its misses in red." * bool(fit)
    if attempts:
        charts.append(attempts)
        key += " Attempts: each day's error in travel time, ringed if calibrated."
    roadway = targets.site(shown[-1]).roadway
    speeds = contours(targets, fit, roadway, system).values() if fit else ()
    return stack(
        choosers,
        columns(*map(chart_card, speeds)) if speeds else None,
        columns(
            *(chart_card(replace(chart, height=190, legend=False, note="")) for chart in charts)
        ),
        note(key),
    )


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
    road = tables.road_table(view.study, day) if fit else pd.DataFrame()
    meanings = findings.criteria_in_words(view.study)
    every = tables.series_table(view.study, day, targets.key_first, results=True)
    failing = (every == FAIL).any(axis=1).sum()
    intervals = tables.band_table(view.study, day, shown[-1])
    return stack(
        bullets(reasons(view.study, fit)) if fit else None,
        columns(*cards),
        card("Queues and demand", table(with_badges(road, "Result"))) if len(road) else None,
        folded(
            "What the criteria mean",
            bullets(f"{name} ({source}): {meaning}" for name, source, meaning in meanings),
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
    """The day picked; at first, the one that most needs work."""
    targets, fits = view.study.targets, view.study.calibration.fits
    picked = targets.days_called(view.options.get("calibrate_day") or "")
    first = min(fits, key=lambda day: _SHOWN_FIRST.index(fits[day].verdict), default=0)
    day = picked[0] if picked else first
    return targets, day, fits.get(day)


def _shown_series(view: View[SimulationStudy], targets: Targets, fit: DayFit | None) -> list[int]:
    """A roadway's travel time, beside the series picked or else its bottleneck's."""
    picked = [
        at
        for at in targets.key_first
        if targets.series_key(at) == view.options.get("calibrate_series")
    ]
    failing = [at for at in targets.key_series if fit and not fit.series_passed.get(at, True)]
    roadway = targets.site(failing[0]).roadway if failing else 0
    second = [at for at in targets.key_series if targets.site(at).roadway == roadway][-1]
    if fit and not fit.given[list(targets.key_series)].any():
        second = int(fit.given.argmax())
    second = picked[0] if picked else second
    beside = (
        at for at in targets.key_series if targets.site(at).roadway == targets.site(second).roadway
    )
    return list(dict.fromkeys([next(beside, second), second]))
