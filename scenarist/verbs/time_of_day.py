from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Unpack

from scenarist.verbs.keywords import (
    Changes,
    Day,
    Documents,
    FileArguments,
    Flag,
    Options,
    Several,
    Text,
    items,
)
from scenarist.verbs.result import Result

if TYPE_CHECKING:
    from scenarist.analysis.notes import Note
    from scenarist.analysis.time_of_day.study import TimeOfDayStudy


def time_of_day(
    files: FileArguments = None,
    *,
    periods: Annotated[int | None, Flag("1 to 12. Default: suggested.")] = None,
    min_minutes: Annotated[int | None, Flag("The shortest period (120).")] = None,
    method: Annotated[Text, Flag("exact (the default) or kmeans.")] = None,
    k: Annotated[
        int | None, Flag("K-means clusters, 2 to 8. Default: best silhouette.", "-k")
    ] = None,
    day_group: Annotated[
        Several, Flag("all, weekday, weekend, or as mon-thu,fri. Default: suggested.")
    ] = None,
    baseline: Annotated[
        Several, Flag("Every time at which today's plan changes (00:00,07:00,19:00).")
    ] = None,
    basis: Annotated[Text, Flag("total (the default), direction or approach.")] = None,
    wrap: Annotated[
        bool | None, Flag("Let a period run past midnight (yes).", "--wrap/--no-wrap")
    ] = None,
    boundaries: Annotated[
        Sequence[str] | Mapping[str, Several] | None,
        Flag(
            "Your own, as weekday=06:30,09:00. Repeatable.", metavar="GROUP=TIMES", repeatable=True
        ),
    ] = None,
    detectors: Annotated[Several, Flag("Detectors to use, as A,B or 0970*.")] = None,
    first_day: Annotated[Day, Flag("The first date, as 2024-01-31.")] = None,
    last_day: Annotated[Day, Flag("The last date.")] = None,
    holidays: Annotated[Text, Flag("Leave out those of US, CA-ON...")] = None,
    documents: Documents = True,
    **options: Unpack[Options],
) -> "Result[TimeOfDayStudy]":
    """Find when signal timing plans should change during the day."""
    from scenarist.verbs.running import run_study
    from scenarist.workspace.kinds.time_of_day import KIND

    if not isinstance(boundaries, Mapping):
        texts = [boundaries] if isinstance(boundaries, str) else boundaries or ()
        parts = (text.rpartition("=") for text in texts)
        boundaries = {
            group or ",".join(items(day_group) or ["all"]): times for group, _, times in parts
        }
    changes: Changes = {
        "choice.periods": periods,
        "choice.group_periods": None if periods is None else {},
        "choice.method": method,
        "choice.k": k,
        "rules.min_minutes": min_minutes,
        "rules.wrap": wrap,
        "scope.day_groups": day_group,
        "scope.basis": basis,
        "scope.detectors": items(detectors),
        "scope.first_day": first_day,
        "scope.last_day": last_day,
        "scope.holidays": holidays,
        "baseline.times": baseline,
        **{("edits", "boundaries", group): times for group, times in boundaries.items()},
    }

    def unmet(study: "TimeOfDayStudy") -> list["Note"]:
        notes = study.plan.notes if periods else ()
        return [note for note in notes if note.code == "time_of_day.too_many_periods"]

    return run_study(KIND, {"files": files}, changes, options, documents=documents, unmet=unmet)
