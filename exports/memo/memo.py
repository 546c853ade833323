"""Put the memo together: the result first, the evidence next, and the statistics last."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from string import ascii_uppercase

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.exports.clustering.report import comparison_section
from scenarist.exports.memo.basis import attribute_section, left_out_section, scope_section
from scenarist.exports.memo.checklist import Part, checklist
from scenarist.exports.memo.conventions import convention_section
from scenarist.exports.memo.first_page import first_page, signatures
from scenarist.exports.memo.scenarios import fidelity_section, refinement_section, scenario_sections
from scenarist.exports.study_report import provenance
from scenarist.presentation.alternatives.report import alternatives_section
from scenarist.presentation.blocks import Block, Document, Heading
from scenarist.presentation.calibration.report import calibration_section
from scenarist.presentation.charts import Chart
from scenarist.presentation.congestion.report import congestion_section
from scenarist.presentation.messages.scope import roadway_name
from scenarist.presentation.modelling.report import modelling_section
from scenarist.presentation.readings.report import quality_section
from scenarist.presentation.wording import capitalised, listed

_USUAL_HEIGHT, _PAGE_HEIGHT = Chart("", ()).height, 285
Section = Callable[[SimulationStudy], list[Block]]


def _calibration(study: SimulationStudy) -> list[Block]:
    return [Heading("Calibration"), *calibration_section(study, 2), *modelling_section(study, 2)]


def _statistics(study: SimulationStudy) -> list[Block]:
    compared = comparison_section(study.comparison, study.settings.choice, study.robustness)
    parts = [*attribute_section(study), *compared, *refinement_section(study)]
    lowered = (replace(b, level=b.level + 1) if isinstance(b, Heading) else b for b in parts)
    return [Heading("How the days were clustered"), *lowered]


# Each is given for every period. The checklist cites them by these keys.
_EVIDENCE: dict[Part, Section] = {
    "scope": scope_section,
    "congestion": congestion_section,
    "scenarios": scenario_sections,
    "fidelity": fidelity_section,
    "calibration": _calibration,
    "alternatives": lambda study: alternatives_section(study, 1),
}
_APPENDICES: dict[Part, Section] = {"left out": left_out_section, "statistics": _statistics}


def memo(study: SimulationStudy) -> Document:
    settings, periods, project = study.settings, study.periods(), study.settings.project
    if len(templates := study.template.files) > 1:
        raise InputError("memo.two_templates", files=study.template.names)
    file_sets = [getattr(study, name) for name in study.file_sets()]
    evidence = [(key, _of(p, periods, make)) for p in periods for key, make in _EVIDENCE.items()]
    appendices: list[tuple[Part, list[Block]]] = [
        ("data", quality_section(study.data)),
        *((key, _of(p, periods, make)) for key, make in _APPENDICES.items() for p in periods),
        ("conventions", convention_section(study)),
        ("settings", provenance(settings, *file_sets)),
    ]
    places: dict[Part, list[str]] = {}
    letters = (f"Appendix {letter}" for letter in ascii_uppercase)
    body = [
        *_numbered(evidence, map(str, count(3)), places),
        *_numbered(appendices, letters, places),
    ]
    blocks = [
        *first_page(study),
        Heading("2. FHWA's steps, and where each is met", new_page=True),
        checklist(study, places),
        signatures(project),
        *body,
    ]
    months = " to ".join(study.corridor.dates[[0, -1]].strftime("%B %Y").unique())
    roads = capitalised(
        listed(filter(None, (roadway_name(c.scope.roadway) for c in study.corridors)))
    )
    times = listed(period.corridor.scope.period for period in periods)
    return Document(
        project.name or "Representative days for simulation",
        "; ".join(filter(None, (roads, times, months))),
        [_fitted(block) for block in blocks],
        project.author,
        next(iter(templates), None),
    )


def _of(period: SimulationStudy, periods: Sequence[SimulationStudy], make: Section) -> list[Block]:
    """Where there are several periods, a section's heading names its own."""
    blocks = make(period)
    if len(periods) > 1 and blocks and isinstance(heading := blocks[0], Heading):
        blocks[0] = replace(heading, text=f"{heading.text}, {period.corridor.scope.period}")
    return blocks


def _numbered(
    sections: Sequence[tuple[Part, list[Block]]],
    numbers: Iterator[str],
    places: dict[Part, list[str]],
) -> Iterator[Block]:
    """Notes in `places` the numbers that each part is given."""
    for key, blocks in sections:
        for block in blocks:
            if isinstance(block, Heading) and block.level == 1:
                places.setdefault(key, []).append(number := next(numbers))
                new_page = block.new_page or number == "Appendix A"
                block = replace(block, text=f"{number}. {block.text}", new_page=new_page)
            yield block


def _fitted(block: Block) -> Block:
    """Charts are drawn lower than on screen."""
    usual = isinstance(block, Chart) and block.height == _USUAL_HEIGHT
    return replace(block, height=_PAGE_HEIGHT) if usual and isinstance(block, Chart) else block
