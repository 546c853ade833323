"""The bands, the four criteria and GEH, as formulas on the readings."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from scenarist.analysis.scenarios.calibration import criteria
from scenarist.analysis.scenarios.calibration.bands import WIDE
from scenarist.analysis.scenarios.calibration.results import Calibration
from scenarist.analysis.scenarios.calibration.targets import Target
from scenarist.analysis.scenarios.selection import Scenario
from scenarist.analysis.times import clock
from scenarist.exports.workbook.cells import Formula
from scenarist.exports.workbook.readings import Contents, days_range
from scenarist.exports.workbook.sheet import DATE, NUMBER, Book, Sheet, SheetColumn
from scenarist.presentation.calibration.names import BAND_TITLES, FAIL, PASS

_WHICH = (SheetColumn("Scenario", 10), SheetColumn("Day", 12, DATE), SheetColumn("Series", 38))


@dataclass(frozen=True)
class SeriesRows:
    """One series on one day: a run of rows on the Bands sheet."""

    scenario: Scenario
    target: Target
    series: int
    label: str
    factor: float
    simulated: np.ndarray  # in held units; NaN where there is none
    first_row: int
    readings_row: int

    @property
    def which(self) -> tuple[object, ...]:
        return self.target.scenario, self.target.date, self.label

    def cells(self, column: str, part: slice = slice(None)) -> str:
        rows = range(self.first_row, self.first_row + len(self.simulated))[part]
        return f"Bands!{column}{rows[0]}:{column}{rows[-1]}"


def blocks_of(contents: Contents, calibration: Calibration) -> Iterator[SeriesRows]:
    intervals, row = contents.intervals, 2
    scenarios = {scenario.number: scenario for scenario in contents.scenarios}
    for day, target in enumerate(contents.targets.days):
        fit = calibration.fits.get(day)
        for at, series in enumerate(contents.series):
            factor = contents.targets.unit(series, contents.system).factor
            simulated = fit.simulated[series] if fit else np.full(intervals, np.nan)
            about = scenarios[target.scenario], target, series, contents.label(series), factor
            yield SeriesRows(*about, simulated, row, 2 + at * intervals)
            row += intervals


def add_bands(book: Book, contents: Contents, blocks: list[SeriesRows]) -> None:
    headings = [
        *_WHICH,
        SheetColumn("From", 7),
        SheetColumn("Critical (1)", 9),
        SheetColumn("Simulated", 11, NUMBER, typed_in=True),
        SheetColumn("Observed", 11, NUMBER),
        *(SheetColumn(title, 12, NUMBER) for title in BAND_TITLES.values()),
        SheetColumn("Mean distance of the other days", 12, NUMBER),
    ]
    sheet = Sheet(book, "Bands", headings, 4)
    starts = list(map(clock, contents.targets.scope.starts))
    for block in blocks:
        target, dates = block.target, days_range(block.scenario, 1)
        bands = target.bands(block.series, block.factor)
        observed = bands["observed"]
        distance = np.abs(contents.values(block.scenario, [block.series]) - observed).sum(axis=0)
        for at, start in enumerate(starts):
            row, days = sheet.next_row, days_range(block.scenario, block.readings_row + at)
            r, s = f"G{row}", f"H{row}"
            cells = [
                start,
                int(target.critical[block.series, at]),
                block.simulated[at] * block.factor,
                Formula(f"=INDEX({days},MATCH(B{row},{dates},0))", observed[at]),
            ]
            if target.has_bands:
                others = f"=SUMPRODUCT(ABS({days}-{r}))/(COUNT({days})-1)"
                formulas = {
                    "sd": f"=STDEV({days})",
                    "wide_low": f"=MAX(0,{r}-{WIDE}*{s})",
                    "narrow_low": f"=MAX(0,{r}-{s})",
                    "narrow_high": f"={r}+{s}",
                    "wide_high": f"={r}+{WIDE}*{s}",
                }
                cells += [Formula(formulas[name], bands[name][at]) for name in BAND_TITLES]
                cells.append(Formula(others, distance[at] / (target.days - 1)))
            sheet.add(*block.which, *cells)
    sheet.finish()


def add_criteria(book: Book, blocks: list[SeriesRows]) -> None:
    headings = [
        *_WHICH,
        SheetColumn("Intervals", 10),
        SheetColumn("Intervals simulated", 11),
        SheetColumn("BDAE", 10, NUMBER),
        SheetColumn("Outside the wide band"),
        SheetColumn("Allowed", 10),
        SheetColumn("I", 7),
        SheetColumn("Inside the narrow band"),
        SheetColumn("Needed", 10),
        SheetColumn("Critical intervals outside it"),
        SheetColumn("II", 7),
        SheetColumn("Mean absolute error", 11, NUMBER),
        SheetColumn("III", 7),
        SheetColumn("Mean error, high or low", 11, NUMBER),
        SheetColumn("IV", 7),
    ]
    sheet = Sheet(book, "Criteria", headings, 3)
    for block in blocks:
        if block.target.has_bands:
            sheet.add(*block.which, *_criteria(block, sheet.next_row))
    sheet.finish(verdicts=True)


def _criteria(block: SeriesRows, row: int) -> list[Formula]:
    target, at, factor = block.target, block.series, block.factor
    critical, bdae = target.critical[at], target.bdae[at]
    scores = criteria.score(block.simulated, target.observed[at], target.sd[at], bdae, critical)
    given, slack = int((~np.isnan(block.simulated)).sum()), f"{criteria.ROUNDING * factor:.10f}"
    flags, s, r, lowest, low, high, highest, distance = map(block.cells, "EFGIJKLM")

    def outside(low: str, high: str) -> str:
        return f"(({s}<{low}-{slack})+({s}>{high}+{slack}))"

    def figure(text: str, value: float) -> Formula:
        return Formula(f'=IF(E{row}<D{row},"",{text})', value if given == len(critical) else "")

    def verdict(test: str, passed: bool) -> Formula:
        text = f'=IF(E{row}=0,"",IF(E{row}<D{row},"{FAIL}",IF({test},"{PASS}","{FAIL}")))'
        return Formula(text, "" if not given else PASS if passed else FAIL)

    values, passed = scores.values, scores.passed
    return [
        Formula(f"=COUNT({r})", len(critical)),
        Formula(f"=COUNT({s})", given),
        Formula(f"=AVERAGE({distance})", bdae * factor),
        figure(f"SUMPRODUCT({outside(lowest, highest)})", values[0]),
        Formula(f"=MAX(1,INT(D{row}/20))", scores.limits[0]),
        verdict(f"G{row}<=H{row}", passed[0]),
        figure(f"D{row}-SUMPRODUCT({outside(low, high)})", values[1]),
        Formula(f"=ROUNDUP(2*D{row}/3,0)", scores.limits[1]),
        figure(
            f"SUMPRODUCT({outside(low, high)}*{flags})", (scores.outside_narrow & critical).sum()
        ),
        verdict(f"AND(J{row}>=K{row},L{row}=0)", passed[1]),
        figure(f"SUMPRODUCT(ABS({r}-{s}))/D{row}", values[2] * factor),
        verdict(f"N{row}<=F{row}+{slack}", passed[2]),
        figure(f"ABS(AVERAGE({r})-AVERAGE({s}))", values[3] * factor),
        verdict(f"P{row}<=F{row}/3+{slack}", passed[3]),
    ]


def add_geh(book: Book, contents: Contents, blocks: list[SeriesRows], limit: float) -> None:
    flows = [b for b in blocks if contents.targets.series[b.series].measure == "volume"]
    if not flows:
        return
    figures = [SheetColumn(title, 12, NUMBER) for title in ("Counted", "Modelled", "GEH")]
    headings = [*_WHICH, SheetColumn("Hour from", 8), *figures, SheetColumn(f"Under {limit:g}", 9)]
    sheet, scope = Sheet(book, "GEH", headings, 4), contents.targets.scope
    hours = criteria.clock_hours(contents.intervals, scope.minutes)
    for block in flows:
        counted = criteria.hourly_flows(block.target.observed[block.series], scope.minutes)
        modelled = criteria.hourly_flows(block.simulated, scope.minutes)
        gehs, given = criteria.geh(modelled, counted), not np.isnan(block.simulated).all()
        for at, hour in enumerate(hours):
            row = sheet.next_row
            observed = block.cells("G", hour)
            simulated = block.cells("F", hour)
            c, m, geh = f"E{row}", f"F{row}", f"G{row}"
            test = f'IF({geh}="","{FAIL}",IF({geh}<{limit},"{PASS}","{FAIL}"))'
            sheet.add(
                *block.which,
                clock(scope.starts[hour.start]),
                Formula(f"=AVERAGE({observed})", counted[at]),
                Formula(
                    f'=IF(COUNT({simulated})<COUNT({observed}),"",AVERAGE({simulated}))',
                    modelled[at],
                ),
                Formula(f'=IF({m}="","",IF({m}+{c}=0,0,SQRT(2*({m}-{c})^2/({m}+{c}))))', gehs[at]),
                Formula(
                    f'=IF(COUNT({block.cells("F")})=0,"",{test})',
                    "" if not given else PASS if gehs[at] < limit else FAIL,
                ),
            )
    sheet.finish(verdicts=True)
