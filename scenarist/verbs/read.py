from typing import TYPE_CHECKING, Unpack

from scenarist.verbs.keywords import FileArguments, Options
from scenarist.verbs.result import Result

if TYPE_CHECKING:
    from scenarist.analysis.readers.study import ReadingStudy


def read(files: FileArguments = None, **options: Unpack[Options]) -> "Result[ReadingStudy]":
    """Read detector, probe, incident and weather files into tidy tables, and check them."""
    from scenarist.verbs.running import run_study
    from scenarist.workspace.kinds import kind_named
    from scenarist.workspace.kinds.readings import KIND

    saved_by = kind_named(KIND.key) if options.get("settings") else None
    return run_study(KIND, {"files": files}, {}, options, documents=False, saved_by=saved_by)
