"""The alternatives over all of a study's periods."""

import numpy as np

from scenarist.analysis.scenarios.alternatives.money import is_significant
from scenarist.analysis.scenarios.alternatives.periods import ProjectBenefit
from scenarist.analysis.scenarios.calibration.study import CalibrationStudy
from scenarist.presentation.alternatives.findings import case_title, rounded, with_range
from scenarist.presentation.wording import listed


def project_lines(study: CalibrationStudy) -> list[str]:
    """The best first. There are none with one period."""
    return list(map(_line, study.project_benefits()))


def _line(total: ProjectBenefit) -> str:
    name = case_title(total.case)
    if total.lacking:
        return (
            f"{name} has no total over the periods: it has no result for {listed(total.lacking)}."
        )
    if total.hours[0] < 0:
        added = f"adds {rounded(-total.hours[0])} vehicle-hours of delay a year"
        unsure = is_significant(*total.hours[1:]) is False
        return f"Over all periods, {name} {added}." + " That is not significant." * unsure
    line = f"Over all periods, {name} saves {with_range(total.hours)} vehicle-hours of delay a year"
    if not np.isnan(total.money[0]):
        line += f", worth {with_range(total.money)}"
    if not np.isnan(total.ratio[0]):
        line += f", and returns {with_range(total.ratio)} times its cost"
    return f"{line}." + " That is not significant." * (is_significant(*total.hours[1:]) is False)
