"""What the study found, in sentences: the same on screen, in the report and on the terminal."""

from scenarist.analysis.trajectories.results import (
    Corridors,
    Groups,
    RoundResult,
    TripClusters,
    WholeTrips,
)
from scenarist.analysis.trajectories.study import TrajectoryStudy
from scenarist.analysis.trajectories.tracks import Cleaned, Frame
from scenarist.analysis.units import UnitSystem
from scenarist.presentation.titles import DISTANCE_NAMES, TRIP_METHOD_NAMES
from scenarist.presentation.trajectories.wording import (
    cluster_name,
    distance,
    duration,
    left_out,
    noun,
    setting,
    speed,
)
from scenarist.presentation.wording import counted, listed

METHOD_NOTES = {
    "optics": "Groups whole trips that end, start or run near one another, at any time.",
    "traclus": "Cuts trips into straight parts, and finds the stretches that many of them share.",
    "convoys": "The same trips stay in one dense group, of any shape, for a length of time.",
    "flocks": "The same trips stay inside one moving disc for a length of time.",
    "moving-clusters": "A dense group lasts while trips join and leave it.",
    "close-segments": "Every two trips of the group stay close for a length of time.",
    "rectangles": "The same trips pass through the same rectangles at similar times.",
}


def trips_finding(study: TrajectoryStudy) -> list[str]:
    overview, units = study.overview, study.settings.units
    table, frame = overview.table, overview.frame
    typical = distance(table["length"].median(), frame, units)
    if frame.timed:
        typical += f" in {duration((table['end'] - table['start']).median())}"
    lines = [
        f"{counted(len(table), 'trip')} with {counted(table['fixes'].sum(), 'fix', 'fixes')}; "
        f"a typical one covers {typical}."
    ]
    if frame.dated:
        first, last = frame.clock(table[["start", "end"]].to_numpy().ravel()).agg(["min", "max"])
        zone = f" ({frame.zone})" if frame.zone else ""
        lines.append(f"They run from {first:%Y-%m-%d %H:%M} to {last:%Y-%m-%d %H:%M}{zone}.")
    if not frame.timed:
        lines.append("The fixes have no times, so they are taken in order and are not cleaned.")
    if len(overview.left_out):
        reasons = overview.left_out["excluded"].value_counts().to_dict()
        lines.append(f"Trips left out: {left_out(reasons)}.")
    if overview.cleaning:
        lines.append(_cleaning_words(overview.cleaning, frame, units))
    if overview.stretch >= 0.02:
        lines.append(
            "The trips cover so much of the globe that distances at the edge of the map are "
            f"overstated by about {overview.stretch:.0%}."
        )
    return lines


def clusters_finding(study: TrajectoryStudy) -> list[str]:
    """The finding, then the settings that gave it, then any advice."""
    frame, clusters, units = study.overview.frame, study.clusters, study.settings.units
    count, total, detail = clusters.count, len(clusters.labels), clusters.detail
    inside = int((clusters.labels >= 0).sum())
    if count:
        verb = ("carries", "carry") if isinstance(detail, Corridors) else ("holds", "hold")
        largest = f"; the largest has {clusters.table['trips'].max():,}" * (count > 1)
        lines = [
            f"{counted(count, noun(clusters))} {verb[count > 1]} {inside:,} of {total:,} trips "
            f"({inside / total:.0%}){largest}."
        ]
    else:
        lines = [f"There is no {noun(clusters)} among the {total:,} trips with these settings."]
    if isinstance(detail, WholeTrips):
        for number, done in enumerate(detail.rounds, 1):
            opening = f"Round {number}" if len(detail.rounds) > 1 else "OPTICS"
            lines.append(f"{opening}: {_round_words(done, frame, units)}.")
            if done.lost:
                lines[-1] += (
                    f" {counted(done.lost, 'kept cluster has', 'kept clusters have')} no trips now."
                )
        for split in filter(None, detail.splits.values()):
            words = _round_words(split, frame, units)
            lines.append(f"{cluster_name(clusters, split.parent)} is split by {words}.")
    elif isinstance(detail, Corridors):
        lines.append(_corridor_words(detail, frame, units))
    else:
        lines += _group_words(clusters, detail, frame, units)
    if not count and not (isinstance(detail, Groups) and detail.by_chance):
        lines.append("Raise the distance (eps), or ask for fewer trips or less time.")
    return lines


def _round_words(done: RoundResult, frame: Frame, units: UnitSystem) -> str:
    used = done.settings
    kept = f", {len(done.clusters)} kept" * (len(done.clusters) < done.found)
    among = (
        "its trips under the filters that it was saved with"
        if done.refiltered
        else counted(len(done.trips), "trip")
    )
    found = counted(done.found, "part" if done.parent >= 0 else "cluster")
    return (
        f"{DISTANCE_NAMES[used.distance].lower()}, eps {setting(used.eps or 0, frame, units)}, "
        f"{used.min_neighbours} neighbours: {found} among "
        f"{among}{kept}"
    )


def _cleaning_words(done: Cleaned, frame: Frame, units: UnitSystem) -> str:
    fast, long = speed(done.speed_limit, frame, units), duration(done.longest_gap)
    dropped = [f"{counted(done.jumps, 'jump')} faster than {fast}"] * (done.jumps > 0)
    dropped += [f"{counted(done.repeats, 'fix', 'fixes')} with a repeated time"] * (
        done.repeats > 0
    )
    splits = [f"{counted(done.gaps, 'gap')} over {long}"] * (done.gaps > 0)
    splits += [counted(done.stops, "stop")] * (done.stops > 0)
    return (f"Dropped {listed(dropped)}; " if dropped else f"No step is faster than {fast}; ") + (
        f"split tracks at {listed(splits)}." if splits else f"no gap is over {long}."
    )


def _corridor_words(detail: Corridors, frame: Frame, units: UnitSystem) -> str:
    used, labels = detail.settings, detail.segments["cluster"]
    suggested = setting(detail.suggested_eps, frame, units)
    raised = (
        f" MinLns is raised from {detail.plain_min_lines}, which is too near chance: many "
        "segments still reach it when each is turned at random."
    )
    return (
        f"TRACLUS: {counted(len(labels), 'segment')} at a scale of "
        f"{setting(used.scale or 0, frame, 'metric')}, {(labels >= 0).mean():.0%} of them in "
        f"corridors; eps {setting(used.eps or 0, frame, units)}, MinLns {used.min_lines}. "
        f"The entropy curve suggests eps {suggested}.{raised * bool(detail.plain_min_lines)}"
    )


def _group_words(
    clusters: TripClusters, detail: Groups, frame: Frame, units: UnitSystem
) -> list[str]:
    used = detail.settings
    near = f"within {setting(used.eps or 0, frame, units)}"
    if clusters.method == "rectangles":
        near = (
            f"in rectangles {setting(used.eps or 0, frame, units)} by "
            f"{setting(used.height or 0, frame, units)}, "
            f"up to {duration(used.lag_seconds or 0)} apart,"
        )
    lines = [
        f"{TRIP_METHOD_NAMES[clusters.method]}: at least {used.min_members} trips {near} for "
        f"{duration(used.min_seconds or 0)}, checked every {duration(used.step_seconds or 0)}."
    ]
    if detail.by_chance:
        weak = counted(detail.by_chance, "group")
        lines.append(
            f"Left out {weak} that may be chance: trips at shifted times form such groups too."
            if used.test_chance
            else f"The last {weak} may be chance: trips at shifted times form such groups too."
        )
    if detail.standing:
        lines.append(f"Left out {counted(detail.standing, 'group')} that stayed in one place.")
    return lines
