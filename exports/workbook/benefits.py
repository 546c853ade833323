"""Each alternative's benefit, from values that the reader can change."""

import numpy as np

from scenarist.analysis.scenarios.alternatives.performance import DELAY
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.exports.workbook.alternatives import FigureRows
from scenarist.exports.workbook.cells import Formula
from scenarist.exports.workbook.sheet import NUMBER, Book, Sheet, SheetColumn
from scenarist.presentation.alternatives.findings import case_title

_WHOLE = "#,##0"
_FORMS = {"Vehicle-hours saved a year": _WHOLE, "Benefit a year": _WHOLE, "Benefit ÷ cost": NUMBER}
_FIGURES = [
    SheetColumn(each, 13, form) for title, form in _FORMS.items() for each in (title, "From", "To")
]


def add_benefits(book: Book, study: CalibrationStudy, rows: FigureRows) -> None:
    asked, appraisal = study.settings.alternatives, study.appraisal
    if not appraisal.benefits or study.targets.per_distance:
        return
    values = Sheet(book, "Values", [SheetColumn("Of", 38), SheetColumn("Value", 12, NUMBER, True)])
    values.add("A person's hour", asked.value_of_time)
    values.add("Persons in a vehicle", asked.occupancy)
    values.add("Days a year", appraisal.days_a_year)
    values.add("Life (years)", asked.life_years)
    values.add("Discount rate (%)", asked.discount_pct)
    annuity = "=IF(B6=0,B5,(1-(1+B6/100)^(-B5))/(B6/100))"
    values.add("Present value of 1 a year over the life", Formula(annuity, appraisal.annuity))

    headings = [SheetColumn("Alternative", 28), SheetColumn("Cost", 14, _WHOLE, typed_in=True)]
    sheet = Sheet(book, "Benefits", [*headings, *_FIGURES], 1)
    for benefit in appraisal.benefits:
        row, name = sheet.next_row, case_title(benefit.case)
        delay = rows[name, ("", DELAY)]
        texts = [f"=-Alternatives!{column}{delay}*Values!B4" for column in "DGF"]
        texts += [f"={column}{row}*Values!B2*Values!B3" for column in "CDE"]
        texts += [f'=IF(B{row}>0,{column}{row}*Values!B7/B{row},"")' for column in "FGH"]
        results = *benefit.hours, *benefit.money, *benefit.ratio
        known = np.tile(~np.isnan(benefit.hours), 3)
        cells = (
            Formula(t, v) if k else None for t, v, k in zip(texts, results, known, strict=True)
        )
        sheet.add(name, benefit.cost, *cells)


def suffix_of(period: CalibrationStudy) -> str:
    return "_" + period.period.replace(":", "").replace("-", "_")


def add_project(book: Book, study: CalibrationStudy) -> None:
    """The sum of the periods' Benefits."""
    totals = [total for total in study.project_benefits() if not np.isnan(total.money[0])]
    if not totals:
        return
    sheet = Sheet(book, "All periods", [SheetColumn("Alternative", 28), *_FIGURES], 1)
    for total in totals:
        name, rows = case_title(total.case), {}
        for period in study.periods():
            titles = [case_title(benefit.case).casefold() for benefit in period.appraisal.benefits]
            rows[f"Benefits{suffix_of(period)}!"] = titles.index(name.casefold()) + 2
        cells = []
        for column, value in zip(
            "CDEFGHIJK", (*total.hours, *total.money, *total.ratio), strict=True
        ):
            parts = ",".join(f"{own}{column}{row}" for own, row in rows.items())
            cells.append(Formula(f'=IF(COUNT({parts})<{len(rows)},"",SUM({parts}))', value))
        sheet.add(name, *cells)
