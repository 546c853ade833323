from typing import TYPE_CHECKING, Annotated, Unpack

from scenarist.analysis.errors import InputError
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
    lower,
)
from scenarist.verbs.result import Result

if TYPE_CHECKING:
    from scenarist.analysis.trajectories.study import TrajectoryStudy


_METHODS = "optics, traclus, convoys, flocks, moving-clusters, close-segments or rectangles."
_DISTANCES = "For optics: destination (the default), origin, origin-destination or route."
_TOGETHER = "For every method but optics and traclus:"


def trajectories(
    files: FileArguments = None,
    *,
    method: Annotated[Text, Flag(_METHODS)] = None,
    eps: Annotated[
        float | None,
        Flag("For every method: how near is near, in metres (or planar files' own units)."),
    ] = None,
    min_neighbours: Annotated[
        int | None,
        Flag(
            "MinNbs for optics, MinLns for traclus, or else the smallest group.",
            "--min-neighbours",
            "--min-neighbors",
        ),
    ] = None,
    gap_minutes: Annotated[float | None, Flag("Cleaning: a longer gap ends a trip.")] = None,
    stop_minutes: Annotated[float | None, Flag("Cleaning: a longer stop ends a trip.")] = None,
    max_speed_kmh: Annotated[float | None, Flag("Cleaning: a faster step is a jump.")] = None,
    start: Annotated[Day, Flag("Filter: the first date or time.", "--from")] = None,
    end: Annotated[Day, Flag("Filter: the last date or time.", "--to")] = None,
    hours: Annotated[Text, Flag("Filter: starting times, such as 06:00-10:00.")] = None,
    day_group: Annotated[Text, Flag("Filter: all, weekday or weekend.")] = None,
    area: Annotated[Several, Flag("Filter: an area, as west,south,east,north.")] = None,
    area_rule: Annotated[
        Text, Flag("For --area: passes (the default), starts, ends or inside.")
    ] = None,
    min_length: Annotated[float | None, Flag("Filter: the shortest trip, in metres.")] = None,
    distance: Annotated[Text, Flag(_DISTANCES)] = None,
    rounds: Annotated[Several, Flag("For optics: MinNbs for each round, such as 15,10,5.")] = None,
    split: Annotated[
        Several,
        Flag(
            "For optics: clusters to split, as NUMBER:DISTANCE[:EPS[:NEIGHBOURS]], such as 2:route."
        ),
    ] = None,
    scale: Annotated[float | None, Flag("For traclus: metres in a unit of the partition.")] = None,
    weights: Annotated[Several, Flag("For traclus: perpendicular,parallel,angle (1,1,1).")] = None,
    directed: Annotated[
        bool | None, Flag("For traclus: keep directions apart.", "--directed/--undirected")
    ] = None,
    min_seconds: Annotated[float | None, Flag(f"{_TOGETHER} the least time together.")] = None,
    step_seconds: Annotated[float | None, Flag(f"{_TOGETHER} how often to compare.")] = None,
    lag_seconds: Annotated[
        float | None, Flag("For rectangles: how far apart similar times are.")
    ] = None,
    overlap: Annotated[float | None, Flag("For moving-clusters: the share kept at a step.")] = None,
    test_chance: Annotated[
        bool | None,
        Flag(
            "For corridors and groups: leave out what chance gives (the default).",
            "--test-chance/--no-test-chance",
        ),
    ] = None,
    documents: Documents = True,
    **options: Unpack[Options],
) -> "Result[TrajectoryStudy]":
    """Cluster GPS trips: common destinations and routes, shared corridors, moving together."""
    from scenarist.verbs.running import run_study
    from scenarist.workspace.kinds.trajectories import KIND

    method = method.lower() if method else "optics" if distance or rounds or split else None
    changes: Changes = {
        "method": method,
        "cleaning.gap_minutes": gap_minutes,
        "cleaning.stop_minutes": stop_minutes,
        "cleaning.max_speed_kmh": max_speed_kmh,
        "filters.start": start,
        "filters.end": end,
        "filters.hours": hours,
        "filters.days": day_group,
        "filters.area": area if isinstance(area, str | None) else ",".join(map(str, area)),
        "filters.area_rule": lower(area_rule),
        "filters.min_length": min_length,
        "optics.distance": lower(distance),
        "traclus.scale": scale,
        "traclus.directed": directed,
        "together.min_seconds": min_seconds,
        "together.step_seconds": step_seconds,
        "together.lag_seconds": lag_seconds,
        "together.overlap": overlap,
        "together.test_chance": test_chance,
        "traclus.test_chance": test_chance,
    }
    counts = {"optics": "min_neighbours", "traclus": "min_lines", "together": "min_members"}
    for section, count in counts.items():
        # Without --method, the settings file or the data will choose one.
        if method is None or section == (method if method in counts else "together"):
            changes |= {f"{section}.eps": eps, f"{section}.{count}": min_neighbours}
    if passes := items(rounds):
        if min_neighbours is not None or method != "optics":
            raise InputError("trajectories.rounds_conflict")
        shared = {"eps": eps, "distance": changes["optics.distance"] or "destination"}
        changes["rounds"] = [{**shared, "min_neighbours": count} for count in passes[:-1]]
        changes["optics.min_neighbours"] = passes[-1]
    if splits := items(split):
        if method != "optics":
            raise InputError("trajectories.splits_conflict")
        changes["splits"] = dict(map(_split, splits))
    if (three := items(weights)) is not None:
        if len(three) != 3:
            raise InputError("trajectories.three_weights", given=weights)
        names = (f"traclus.{name}_weight" for name in ("perpendicular", "parallel", "angle"))
        changes |= dict(zip(names, three, strict=True))
    return run_study(KIND, {"files": files}, changes, options, documents=documents)


def _split(given: object) -> tuple[str, dict[str, str]]:
    cluster, *values = (part.strip() for part in str(given).lower().split(":"))
    if len(values) > 3:
        raise InputError("trajectories.not_a_split", given=given)
    named = zip(("distance", "eps", "min_neighbours"), values, strict=False)
    return cluster, {name: value for name, value in named if value}
