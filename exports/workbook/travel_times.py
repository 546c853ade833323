"""Every simulated travel time with its weight, from which the percentiles follow."""

import numpy as np

from scenarist.analysis.scenarios.alternatives.cases import Case
from scenarist.analysis.scenarios.alternatives.performance import TIMES
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.analysis.times import clock
from scenarist.exports.workbook.cells import Formula
from scenarist.exports.workbook.sheet import DATE, NUMBER, SCORE, Book, Sheet, SheetColumn
from scenarist.presentation.alternatives.findings import case_title

_HEADINGS = (
    SheetColumn("Alternative", 28),
    SheetColumn("Route"),
    SheetColumn("Day", 12, DATE),
    SheetColumn("Seed", 7),
    SheetColumn("From", 7),
    SheetColumn("Travel time", 10, NUMBER),
    SheetColumn("Weight", 10, SCORE),
    SheetColumn("Weight at or below it", 11, SCORE),
    SheetColumn("Time, if that is 80%", 11, NUMBER),
    SheetColumn("Time, if that is 95%", 11, NUMBER),
)


def add_travel_times(
    book: Book, study: CalibrationStudy, cases: list[Case]
) -> dict[tuple[str, str], dict[str, str]]:
    """For each case's title and route, the formula of each of TIMES."""
    if not study.outcomes.free:
        return {}
    sheet, formulas = Sheet(book, "Times", _HEADINGS, 1), {}
    days, starts = study.targets.days, study.targets.scope.starts
    for case in cases:
        for route, free in study.outcomes.free.items():
            times = np.array(list(case.times[route].values()))
            weights = np.repeat([day.weight for day in days], times[0].size)
            weights /= weights.sum()
            order = np.argsort(times, axis=None)
            ranks = np.searchsorted(times.ravel()[order], times.ravel(), side="right") - 1
            below = weights[order].cumsum()[ranks]
            first, last = sheet.next_row, sheet.next_row + times.size - 1
            values, shares, p80, p95 = (f"Times!{c}${first}:{c}${last}" for c in "FGIJ")
            for at, ((day, seed, slot), time) in enumerate(np.ndenumerate(times)):
                row = sheet.next_row
                sheet.add(
                    *(case_title(case), route or "corridor", days[day].date, case.seeds[day][seed]),
                    *(clock(starts[slot]), time, weights[at]),
                    Formula(f"=SUMPRODUCT(({values}<=F{row})*{shares})", below[at]),
                    *(
                        Formula(
                            f'=IF(H{row}>={share}-1E-9,F{row},"")',
                            time if below[at] >= share - 1e-9 else "",
                        )
                        for share in (0.8, 0.95)
                    ),
                )
            mean, high = f"SUMPRODUCT({values},{shares})", f"MIN({p95})"
            texts = mean, f"MIN({p80})", high, f"{high}/{free!r}", f"{high}/{mean}-1"
            formulas[case_title(case), route] = {
                measure: f"={text}" for measure, text in zip(TIMES, texts, strict=True)
            }
    sheet.finish()
    return formulas
