"""Each alternative's figures for the year and their ranges, as formulas on its runs."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from xlsxwriter.utility import xl_col_to_name

from scenarist.analysis.scenarios.alternatives.cases import Case, Figure
from scenarist.analysis.scenarios.alternatives.intervals import Z
from scenarist.analysis.scenarios.alternatives.money import is_significant
from scenarist.analysis.scenarios.alternatives.performance import MEAN_TIME, TIMES
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.exports.workbook.cells import Formula
from scenarist.exports.workbook.sheet import DATE, NUMBER, SHARE, Book, Sheet, SheetColumn
from scenarist.exports.workbook.travel_times import add_travel_times
from scenarist.presentation.alternatives.findings import case_title
from scenarist.presentation.alternatives.tables import measure_factor, measure_title

_FIRST_SEED = 9  # the column
_WHICH = SheetColumn("Alternative", 28), SheetColumn("Measure", 34)
# A case's title and a figure, to its row on a sheet.
FigureRows = dict[tuple[str, Figure], int]


@dataclass(frozen=True)
class _RunRows:
    """One figure of one case on the Runs sheet: a row for each day, then the year's."""

    first: int
    table: np.ndarray  # day x seed

    @property
    def year(self) -> int:
        return self.first + len(self.table)

    def days(self, column: str) -> str:
        return f"Runs!{column}{self.first}:{column}{self.year - 1}"

    def seeds(self, row: int) -> str:
        first, last = (xl_col_to_name(_FIRST_SEED + at) for at in (0, self.table.shape[1] - 1))
        return f"Runs!{first}{row}:{last}{row}"


def add_alternatives(book: Book, study: CalibrationStudy) -> FigureRows:
    """Of the cases that have every day and seed."""
    cases = [case for case in study.outcomes.cases if not case.missing]
    titles = ("Value", "Change from the base", "Seeds' part of the range", "Range from", "Range to")
    headings = [*_WHICH, *(SheetColumn(title, 13, NUMBER) for title in titles)]
    sheet = Sheet(book, "Alternatives", [*headings, SheetColumn("Significant")], 2)
    runs, times = _add_runs(book, study, cases), add_travel_times(book, study, cases)
    rows: FigureRows = {}
    for case in cases:
        name, base = case_title(case), case_title(case.base) if case.base else ""
        for figure, found in study.outcomes.rows(case).to_dict("index").items():
            row = rows[name, figure] = sheet.next_row
            factor, own = measure_factor(study, figure[1]), runs.get((name, figure))
            value, change, low, high, seeds = (
                found[key] * factor for key in ("value", "change", "low", "high", "seed_margin")
            )
            text = f"=Runs!F{own.year}" if own else times[name, figure[0]][figure[1]]
            cells: list[object] = [Formula(text, value)]
            if not np.isnan(change):
                cells.append(Formula(f"=C{row}-C{rows[base, figure]}", change))
            if not np.isnan(low):
                cells += [seeds, low, high]
                if own:
                    paired = bool(case.base and case.seeds == case.base.seeds)
                    cells[2:] = (
                        Formula(_seed_margin(own, runs[base, figure], paired, row), seeds),
                        Formula(f"=D{row}-SQRT(SUMSQ({own.days('H')},E{row}))", low),
                        Formula(f"=D{row}+SQRT(SUMSQ({own.days('I')},E{row}))", high),
                    )
                test = f'=IF(OR(F{row}>1E-9,G{row}<-1E-9),"Yes","No")'
                cells.append(Formula(test, "Yes" if is_significant(low, high) else "No"))
            sheet.add(name, measure_title(study, *figure), *cells)
    sheet.finish()
    return rows


def _seed_margin(own: _RunRows, base: _RunRows, paired: bool, row: int) -> str:
    (a, n), (b, m) = ((side.seeds(side.year), side.table.shape[1]) for side in (own, base))
    if paired:
        return f"=TINV(0.05,{n - 1})*SQRT(SUMPRODUCT(({a}-{b}-D{row})^2)/{n * (n - 1)})"
    one, other = f"(VAR({a})/{n})", f"(VAR({b})/{m})"
    freedom = f"INT(({one}+{other})^2/({one}^2/{n - 1}+{other}^2/{m - 1})+1E-9)"
    return f"=IF({one}+{other}=0,0,TINV(0.05,{freedom})*SQRT({one}+{other}))"


def _tables(study: CalibrationStudy, case: Case) -> Iterator[tuple[Figure, np.ndarray]]:
    """Day x seed, for each figure whose days add up to the year."""
    for where, measure in study.outcomes.rows(case).index:
        if measure == MEAN_TIME:
            yield (where, measure), np.array(list(case.times[where].values())).mean(axis=2)
        elif measure not in TIMES:
            table = np.array(list(case.totals[where, measure].values()))
            yield (where, measure), table * measure_factor(study, measure)


def _add_runs(
    book: Book, study: CalibrationStudy, cases: list[Case]
) -> dict[tuple[str, Figure], _RunRows]:
    days, seeds = study.targets.days, max(len(case.seeds[0]) for case in cases)
    weights = np.array([day.weight for day in days]) / sum(day.weight for day in days)
    titles = ["Spread of the day", "Mean of the runs", "Part of the change", "Part's reach down"]
    titles += ["Part's reach up", *(f"Run {n + 1}" for n in range(seeds))]
    headings = [*_WHICH, SheetColumn("Day", 12, DATE), SheetColumn("Weight", 9, SHARE)]
    sheet = Sheet(book, "Runs", [*headings, *(SheetColumn(t, 11, NUMBER) for t in titles)], 3)
    placed: dict[tuple[str, Figure], _RunRows] = {}
    for case in cases:
        for figure, table in _tables(study, case):
            which = case_title(case), measure_title(study, *figure)
            own = placed[which[0], figure] = _RunRows(sheet.next_row, table)
            base = placed.get((case_title(case.base), figure)) if case.base else None
            for at, (day, spread) in enumerate(zip(days, study.outcomes.spreads, strict=True)):
                row, mean = sheet.next_row, table[at].mean()
                change: list[Formula | None] = [None] * 3
                if base:
                    part = weights[at] * (mean - base.table[at].mean())
                    ends = part * (np.exp([-Z * spread, Z * spread]) - 1)
                    both = ",".join(f"G{row}*(EXP({z}*E{row})-1)" for z in (-Z, Z))
                    change = [
                        Formula(f"=D{row}*(F{row}-F{base.first + at})", part),
                        Formula(f"=MIN({both})", ends.min()),
                        Formula(f"=MAX({both})", ends.max()),
                    ]
                average = Formula(f"=AVERAGE({own.seeds(row)})", mean)
                sheet.add(*which, day.date, weights[at], spread, average, *change, *table[at])
            totals = (
                Formula(f"=SUMPRODUCT({own.days('D')},{own.days(xl_col_to_name(column))})", value)
                for column, value in enumerate(weights @ table, _FIRST_SEED)
            )
            average = Formula(f"=AVERAGE({own.seeds(own.year)})", (weights @ table).mean())
            sheet.add(*which, "The year", None, None, average, None, None, None, *totals)
    sheet.finish()
    return placed
