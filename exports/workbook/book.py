"""Put the workbook together."""

from pathlib import Path

from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.scenarios.selection import Selection
from scenarist.exports.study_report import simulated_notice
from scenarist.exports.workbook import criteria, readings
from scenarist.exports.workbook.alternatives import add_alternatives
from scenarist.exports.workbook.benefits import add_benefits, add_project, suffix_of
from scenarist.exports.workbook.sheet import DATE, Book, Sheet, SheetColumn, open_book
from scenarist.presentation.alternatives.findings import METHOD, cautions
from scenarist.presentation.calibration.findings import critical_sentence
from scenarist.presentation.calibration.names import road_title
from scenarist.presentation.calibration.tables import road_table
from scenarist.presentation.scenarios.tables import date_table


def write_workbook(study: SimulationStudy, path: Path) -> None:
    periods = study.periods()
    with open_book(path) as book:
        book.set_properties({"title": "Days, criteria and alternatives", "author": "Scenarist"})
        for period in periods:
            book.suffix = suffix_of(period) * (len(periods) > 1)
            _add_period(book, period)
        book.suffix = ""
        add_project(book, study)


def _add_period(book: Book, study: SimulationStudy) -> None:
    contents = readings.choose_contents(study)
    blocks = list(criteria.blocks_of(contents, study.calibration))
    _add_guide(book, contents, study)
    readings.add_scenarios(book, contents)
    readings.add_days(book, contents)
    criteria.add_bands(book, contents, blocks)
    criteria.add_criteria(book, blocks)
    criteria.add_geh(book, contents, blocks, study.settings.calibration.geh_limit)
    _add_queues(book, study)
    if any(not case.missing for case in study.outcomes.proposals):
        add_benefits(book, study, add_alternatives(book, study))
    _add_left_out(book, study.selection)
    for scenario in contents.scenarios:
        readings.add_readings(book, contents, scenario)


def _add_guide(book: Book, contents: readings.Contents, study: SimulationStudy) -> None:
    scope, targets = contents.targets.scope, contents.targets
    road = road_title(targets)
    covers = f"{len(contents.selection.used_days):,} days, {scope.period}"
    about = f"{road}, {covers}." if road else f"{covers}."
    guide = {
        "Study": f"{about} {simulated_notice(study.files.names)}".strip(),
        "Scenarios": "Each one's weight, and its lowest-scoring day beside the one used.",
        "Days": "A day's score is the mean of |reading − scenario mean| ÷ scenario mean, over "
        "travel time and volume at each location and interval. Cells whose mean is 0 are skipped.",
        "Bands": "The representative day ± 1 and ± 1.96 standard deviations of its scenario. "
        "Type or paste a model's output into the yellow column, and the criteria follow. "
        + critical_sentence(targets),
        "Criteria": "FHWA's criteria I to IV. A series that lacks an interval fails. The small "
        "constant in each test allows for rounding. A scenario of under 3 days has no bands.",
        "GEH": "Hourly flows against the counts, where the study has volumes. "
        + ("It decides." if study.settings.calibration.geh_decides else "It does not decide."),
        "Queues": "Scenarist's own tests of each queue and of demand, as the study found them. "
        "These and the Bands are of the run that gives each day's verdict.",
        "Alternatives": "Each one's year and its change from the base, as formulas on Runs and "
        "Times. The ranges of percentiles and indices are as the study found them. Benefits "
        f"follows from these and from Values. {METHOD} " + " ".join(cautions(study)),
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
    if not study.outcomes.proposals:
        del guide["Alternatives"]
    if not study.calibration.fits:
        del guide["Queues"]
    sheet = book.add_worksheet("Guide" + book.suffix)
    sheet.hide_gridlines(2)
    sheet.set_column(0, 0, 14, book.add_format({"bold": True, "valign": "top"}))
    sheet.set_column(1, 1, 110, book.add_format({"text_wrap": True, "valign": "top"}))
    sheet.set_landscape()
    sheet.fit_to_pages(1, 1)
    for row, (name, words) in enumerate(guide.items()):
        sheet.set_row(row, 8 + 15 * (1 + len(words) // 115))
        sheet.write_string(row, 0, name)
        sheet.write_string(row, 1, words)


def _add_queues(book: Book, study: SimulationStudy) -> None:
    if not study.calibration.fits:
        return
    tables = {day: road_table(study, day) for day in study.calibration.fits}
    titles = next(iter(tables.values())).columns
    sheet = Sheet(
        book, "Queues", [SheetColumn("Day", 12, DATE), *(SheetColumn(t, 18) for t in titles)]
    )
    for day, table in tables.items():
        for row in table.itertuples(index=False):
            sheet.add(study.targets.days[day].date, *row)
    sheet.finish(verdicts=True)


def _add_left_out(book: Book, selection: Selection) -> None:
    sheet = Sheet(book, "Left out", [SheetColumn("Date", 12, DATE), SheetColumn("Why", 90)])
    for row in date_table(selection.exclusions)[~selection.exclusions.used].itertuples():
        sheet.add(row.date.date(), row.excluded)
    sheet.finish()
