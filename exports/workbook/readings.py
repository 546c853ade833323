"""Each scenario's readings, a column for each day, and the day scores that follow from them."""

from dataclasses import dataclass

import numpy as np
from xlsxwriter.utility import xl_col_to_name

from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.scenarios.calibration.targeting import series_values
from scenarist.analysis.scenarios.calibration.targets import CORRIDOR, Targets
from scenarist.analysis.scenarios.corridor import Corridor
from scenarist.analysis.scenarios.selection import Scenario, Selection
from scenarist.analysis.times import clock
from scenarist.analysis.units import UnitSystem
from scenarist.exports.workbook.cells import Formula
from scenarist.exports.workbook.sheet import (
    DATE,
    NUMBER,
    SCORE,
    SHARE,
    Book,
    Sheet,
    SheetColumn,
)
from scenarist.presentation.calibration.names import (
    series_label,
)
from scenarist.presentation.messages import worded

MOST_READINGS = 250_000
MOST_BAND_ROWS = 10_000
_FIRST_DAY = 4  # the column


@dataclass(frozen=True)
class Contents:
    """The study, and which of its series the workbook has room for."""

    corridors: tuple[Corridor, ...]
    day_weights: np.ndarray
    selection: Selection
    targets: Targets
    system: UnitSystem
    series: list[int]
    scored: list[int]  # all that count in a day's score, with room or not

    @property
    def scenarios(self) -> list[Scenario]:
        return [scenario for scenario in self.selection.scenarios if len(scenario.days)]

    @property
    def intervals(self) -> int:
        return len(self.targets.scope.starts)

    @property
    def whole_scores(self) -> bool:
        return set(self.scored) <= set(self.series)

    def label(self, series: int) -> str:
        return series_label(self.targets, series, self.system)

    def values(self, scenario: Scenario, series: list[int]) -> np.ndarray:
        """Day x row of the sheet, in the units shown."""
        factors = np.array([self.targets.unit(at, self.system).factor for at in series])
        values = series_values(
            self.corridors, [self.targets.series[at] for at in series], scenario.days
        )
        return (values * factors[:, None]).reshape(len(scenario.days), -1)


def choose_contents(study: SimulationStudy) -> Contents:
    """The key series, then those of the score, then any others that were simulated."""
    selection, targets, calibration = study.selection, study.targets, study.calibration
    whole = {
        CORRIDOR - at for at in range(len(targets.roadways)) if targets.along("travel_time", at)
    }
    scored = [
        at
        for at, series in enumerate(targets.series)
        if series.measure in ("travel_time", "volume") and series.place not in whole
    ]
    simulated = [int(at) for fit in calibration.fits.values() for at in np.flatnonzero(fit.given)]
    at_bottleneck = [
        at for at, one in enumerate(targets.series) if one.place in targets.bottlenecks
    ]
    wanted = list(dict.fromkeys([*calibration.deciding, *scored, *at_bottleneck, *simulated]))
    room = min(MOST_READINGS // len(selection.used_days), MOST_BAND_ROWS // len(targets.days))
    kept = wanted[: max(len(calibration.deciding), room // len(targets.scope.starts))]
    return Contents(
        study.corridors, study.day_weights, selection, targets, study.settings.units, kept, scored
    )


def sheet_name(scenario: int) -> str:
    return f"Readings_{scenario}"


def days_range(scenario: Scenario, row: int) -> str:
    """One row of a scenario's readings, over its days. Row 1 has their dates."""
    first, last = xl_col_to_name(_FIRST_DAY), xl_col_to_name(_FIRST_DAY + len(scenario.days) - 1)
    return f"{sheet_name(scenario.number)}!${first}${row}:${last}${row}"


def add_readings(book: Book, contents: Contents, scenario: Scenario) -> None:
    dates = [
        SheetColumn(date.date(), 11, NUMBER) for date in contents.corridors[0].dates[scenario.days]
    ]
    headings = [
        SheetColumn("Series", 38),
        SheetColumn("From", 7),
        SheetColumn("Mean of the days", 11, NUMBER),
        SheetColumn("1 / mean, where scored", 11, SCORE),
    ]
    sheet = Sheet(book, sheet_name(scenario.number), [*headings, *dates], _FIRST_DAY)
    table = contents.values(scenario, contents.series)
    rows = zip(table.T.tolist(), table.mean(axis=0).tolist(), strict=True)
    starts = list(map(clock, contents.targets.scope.starts))
    for series in contents.series:
        label, scored = contents.label(series), series in contents.scored
        for start, (values, mean) in zip(starts, rows, strict=False):
            row = sheet.next_row
            share = Formula(f"=IF(C{row}>0,1/C{row},0)", 1 / mean if mean > 0 else 0)
            average = Formula(f"=AVERAGE({days_range(scenario, row)})", mean)
            sheet.add(label, start, average, share if scored else 0, numbers=values)


def add_scenarios(book: Book, contents: Contents) -> None:
    headings = [
        SheetColumn("Scenario", 10),
        SheetColumn("Name", 38),
        SheetColumn("Days", 8),
        SheetColumn("Weight", 9, SHARE),
        SheetColumn("Lowest score that can be chosen", 13, SCORE),
        SheetColumn("Its day", 12, DATE),
        SheetColumn("Representative day", 15, DATE),
        SheetColumn("That day's weight", 10, SHARE),
        SheetColumn("How it was chosen", 70),
    ]
    sheet, first = Sheet(book, "Scenarios", headings), 2
    total = len(contents.selection.used_days) + 1
    for scenario in contents.scenarios:
        row, last = sheet.next_row, first + len(scenario.days) - 1
        scores, dates = (f"Days!{column}{first}:{column}{last}" for column in "EB")
        lowest = np.where(scenario.eligible, scenario.scores, np.inf).round(12)
        best = contents.corridors[0].dates[scenario.days[lowest.argmin()]].date()
        own = [
            scenario.number,
            scenario.name,
            Formula(f"=COUNTIF(Days!A2:A{total},A{row})", len(scenario.days)),
            Formula(f"=SUM(Days!F{first}:F{last})/SUM(Days!F2:F{total})", scenario.weight),
            Formula(f"=MIN({scores})", lowest.min()),
            Formula(f"=INDEX({dates},MATCH(E{row},{scores},0))", best),
        ]
        for day in scenario.representatives:
            sheet.add(*own, day.date.date(), day.weight, worded(day.reason, "document"))
            own = [scenario.number, *[None] * 5]
        first = last + 1


def add_days(book: Book, contents: Contents) -> None:
    headings = [
        SheetColumn("Scenario", 10),
        SheetColumn("Date", 12, DATE),
        SheetColumn("Complete, and fits the name", 12),
        SheetColumn("Score", 11, SCORE),
        SheetColumn("Score, if it can be chosen", 13, SCORE),
        SheetColumn("Share of the year", 10, SCORE),
    ]
    if not contents.whole_scores:
        headings += [
            SheetColumn("Other locations: sum", 12, NUMBER),
            SheetColumn("Other locations: cells"),
        ]
    sheet, last = Sheet(book, "Days", headings), len(contents.series) * contents.intervals + 1
    for scenario in contents.scenarios:
        name, rest = sheet_name(scenario.number), _other_locations(contents, scenario)
        means, shares = (f"{name}!${column}$2:${column}${last}" for column in "CD")
        for at, date in enumerate(contents.corridors[0].dates[scenario.days]):
            row = sheet.next_row
            column = xl_col_to_name(_FIRST_DAY + at)
            score = scenario.scores[at]
            total = f"SUMPRODUCT(ABS({name}!{column}2:{column}{last}-{means})*{shares})"
            cells = f'COUNTIF({shares},">0")'
            if rest:
                total, cells = f"({total}+G{row})", f"{cells}+H{row}"
            eligible = scenario.eligible[at]
            sheet.add(
                scenario.number,
                date.date(),
                "Yes" if eligible else "No",
                Formula(f"={total}/MAX(1,{cells})", score),
                Formula(
                    f'=IF(C{row}="Yes",ROUND(D{row},12),"")', round(score, 12) if eligible else ""
                ),
                contents.day_weights[scenario.days[at]],
                *(rest[at] if rest else ()),
            )
    sheet.finish()


def _other_locations(contents: Contents, scenario: Scenario) -> list[tuple[float, int]]:
    """For each day, the part of its score that comes from the series without room."""
    if contents.whole_scores:
        return []
    values = contents.values(scenario, [at for at in contents.scored if at not in contents.series])
    values = values[:, values.mean(axis=0) > 0]
    sums = np.abs(values / values.mean(axis=0) - 1).sum(axis=1)
    return [(total, values.shape[1]) for total in sums]
