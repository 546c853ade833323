"""The alternatives for a reviewer: a section of the memo or of the calibration report."""

from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.presentation.alternatives import findings, tables
from scenarist.presentation.alternatives.charts import alternatives_charts
from scenarist.presentation.alternatives.project import project_lines
from scenarist.presentation.blocks import Block, Bullets, Heading, Table
from scenarist.presentation.messages import sentences

_MOST_COLUMNS = 3  # alternatives beside their base, on a page


def alternatives_section(study: CalibrationStudy, level: int) -> list[Block]:
    """Under a heading of its own, at `level`. Empty while there is no alternative."""
    outcomes = study.outcomes
    if not outcomes.proposals:
        return []
    blocks: list[Block] = [
        Heading("Alternatives", level),
        findings.headline(study),
        *project_lines(study),
        Bullets([f"Caution: {line}" for line in findings.cautions(study)]),
        tables.benefit_table(study),
        findings.money_sentence(study) if study.appraisal.benefits else None,
        *alternatives_charts(study).values(),
    ]
    for year in dict.fromkeys(case.year for case in outcomes.cases):
        base = [case for case in outcomes.cases if case.year == year and case.is_base]
        others = [case for case in outcomes.proposals if case.year == year and not case.missing]
        for first in range(0, len(others), _MOST_COLUMNS):
            frame = tables.measure_table(study, base + others[first : first + _MOST_COLUMNS])
            note = f"{tables.CELLS_KEY} {tables.INDICES_KEY}"
            blocks.append(Table(f"Performance in the {year} year", frame, note=note))
    how = sentences(note for note in outcomes.notes if note.severity != "caution")
    return [*blocks, tables.scenario_table(study), Bullets(how)]
