from datetime import time
from typing import TYPE_CHECKING, Annotated, Unpack

from scenarist.verbs.keywords import (
    Changes,
    Documents,
    FileArguments,
    Flag,
    Options,
    Several,
    Sources,
    items,
)
from scenarist.verbs.result import Result

if TYPE_CHECKING:
    from scenarist.analysis.activities.study import ActivityStudy


def activities(
    files: FileArguments = None,
    *,
    k: Annotated[int | None, Flag("Clusters (default: by their silhouettes).", "-k")] = None,
    gap_open: Annotated[
        float | None, Flag("The cost of a gap's first slice (default 1; high is 8).")
    ] = None,
    gap_extend: Annotated[
        float | None, Flag("The cost of each further one (default 0.1; high is 3).")
    ] = None,
    location_weight: Annotated[
        float | None, Flag("The part of a match, 0 to 1, that is for the place.")
    ] = None,
    exponent: Annotated[
        float | None, Flag("Fuzziness, above 1 (default 1.2, or lower if need be).")
    ] = None,
    max_k: Annotated[int | None, Flag("The most clusters to try (default 8).")] = None,
    days: Annotated[Several, Flag("all (the default), weekday or weekend.")] = None,
    day_start: Annotated[
        str | time | None, Flag("When the diary day starts, such as 04:00 (default: found).")
    ] = None,
    slice_minutes: Annotated[int | None, Flag("5, 10, 15 (the default), 20, 30 or 60.")] = None,
    weights: Annotated[
        bool | None,
        Flag("Use the survey's weights (the default).", "--weights/--no-weights"),
    ] = None,
    attributes: Annotated[
        Several, Flag("The model's attributes, such as age,employment,income.")
    ] = None,
    new_persons: Annotated[
        Sources, Flag("A table of persons to give memberships to.", repeatable=True)
    ] = None,
    documents: Documents = True,
    **options: Unpack[Options],
) -> "Result[ActivityStudy]":
    """Find daily activity patterns in a survey's diaries."""
    from scenarist.verbs.running import run_study
    from scenarist.workspace.kinds.activities import KIND

    changes: Changes = {
        "choice.k": k,
        "alignment.gap_open": gap_open,
        "alignment.gap_extend": gap_extend,
        "alignment.location_weight": location_weight,
        "fuzzy.exponent": exponent,
        "fuzzy.max_k": max_k,
        "diaries.days": days,
        "diaries.day_start": day_start,
        "diaries.slice_minutes": slice_minutes,
        "diaries.weighted": weights,
        "model.attributes": items(attributes) or None,
    }
    return run_study(
        KIND, {"files": files, "new_persons": new_persons}, changes, options, documents=documents
    )
