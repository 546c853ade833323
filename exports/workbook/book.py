"""Put the workbook together."""

from pathlib import Path

from scenarist.analysis.inputs import InputFiles
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.scenarios.selection import Selection
from scenarist.exports.document import simulated_notice
from scenarist.exports.workbook import criteria, readings
from scenarist.exports.workbook.sheet import DATE, Sheet, SheetColumn
from scenarist.presentation.calibration.findings import critical_sentence
from scenarist.presentation.scenarios.tables import date_table
from xlsxwriter import Workbook


def write_workbook(study: SimulationStudy, path: Path) -> None:
    contents = readings.choose_contents(study)
    blocks = list(criteria.blocks_of(contents, study.calibration))
    with Workbook(path) as book:
        book.set_properties({"title": "Day scores, bands and criteria", "author": "Scenarist"})
        _add_guide(book, contents, study.files)
        readings.add_scenarios(book, contents)
        readings.add_days(book, contents)
        criteria.add_bands(book, contents, blocks)
        criteria.add_criteria(book, blocks)
        criteria.add_geh(book, contents, blocks, study.settings.calibration.geh_limit)
        _add_left_out(book, study.selection)
        for scenario in contents.scenarios:
            readings.add_readings(book, contents, scenario)


def _add_guide(book: Workbook, contents: readings.Contents, files: InputFiles) -> None:
    scope, targets = contents.targets.scope, contents.targets
    road = f"{scope.road} {scope.direction}".strip()
    covers = f"{len(contents.selection.used_days):,} days, {scope.period}"
    study = f"{road}, {covers}." if road else f"{covers}."
    guide = {
        "Study": f"{study} {simulated_notice(files) or ''}".strip(),
        "Scenarios": "Each one's weight, and its lowest-scoring day beside the one used.",
        "Days": "A day's score is the mean of |reading − scenario mean| ÷ scenario mean, over "
        "travel time and volume at each location and interval. Cells whose mean is 0 are skipped.",
        "Bands": "The representative day ± 1 and ± 1.96 standard deviations of its scenario. "
        "Type or paste a model's output into the yellow column, and the criteria follow. "
        + critical_sentence(targets),
        "Criteria": "FHWA's criteria I to IV. A series that lacks an interval fails. The small "
        "constant in each test allows for rounding. A scenario of under 3 days has no bands.",
        "GEH": "Hourly flows against the counts, where the study has volumes.",
        "Left out": "Every date that is not used, and why.",
        "Readings": "A sheet for each scenario, with a column for each day. Scores, bands and "
        "criteria are formulas on these: change a reading and they change. The scenarios, the "
        "representative days and the critical intervals are as the study chose them.",
        "Series": f"{len(contents.series):,} of the study's {len(targets.series):,} series are "
        "here: the key ones, those that are scored, the bottleneck's and those simulated, as far "
        "as there is room. bands.csv and criteria.csv have them all."
        + " The locations without room enter each day's score as a sum."
        * (not contents.whole_scores),
    }
    sheet = book.add_worksheet("Guide")
    sheet.hide_gridlines(2)
    sheet.set_column(0, 0, 14, book.add_format({"bold": True, "valign": "top"}))
    sheet.set_column(1, 1, 110, book.add_format({"text_wrap": True, "valign": "top"}))
    sheet.set_landscape()
    sheet.fit_to_pages(1, 1)
    for row, (name, words) in enumerate(guide.items()):
        sheet.set_row(row, 8 + 15 * (1 + len(words) // 115))
        sheet.write_string(row, 0, name)
        sheet.write_string(row, 1, words)


def _add_left_out(book: Workbook, selection: Selection) -> None:
    sheet = Sheet(book, "Left out", [SheetColumn("Date", 12, DATE), SheetColumn("Why", 90)])
    for row in date_table(selection.exclusions)[~selection.exclusions.used].itertuples():
        sheet.add(row.date.date(), row.excluded)
    sheet.finish()
