"""Problems with the files that are added after the Data step."""

from collections.abc import Sequence
from dataclasses import replace

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport


def for_step(reports: Sequence[FileReport], step: str) -> tuple[FileReport, ...]:
    """The reports, with their advice pointing to the step where these files are."""

    def moved(problem: str) -> str:
        there = problem.replace("the Data step", f"the {step} step")
        return there.replace("--answer scenario=", "--scenario ")

    return tuple(replace(r, problem=moved(r.problem)) if r.problem else r for r in reports)


def require_no_problem(reports: Sequence[FileReport]) -> None:
    if problem := next((report.problem for report in reports if report.problem), None):
        raise InputError(problem)
