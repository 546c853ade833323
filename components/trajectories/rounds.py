"""Progressive clustering: split one cluster, or keep the clear ones and cluster the rest."""

from typing import Any
from zlib import crc32

from scenarist.analysis.errors import InputError
from scenarist.analysis.trajectories.results import WholeTrips
from scenarist.analysis.trajectories.settings import Round, TrajectorySettings
from scenarist.analysis.trajectories.study import TrajectoryStudy
from scenarist.components import controls
from scenarist.components.layout import card, message, row, stack
from scenarist.components.step import Action, View
from scenarist.components.trajectories.forms import length_unit, optics_fields
from scenarist.presentation.titles import DISTANCE_NAMES
from scenarist.presentation.trajectories.wording import cluster_name

MOST_OFFERED = 200
_SPLIT_BY = {
    "route": "Route",
    "origin": "Origin",
    "destination": "Destination",
    "origin-destination": "Both ends",
}


def split_card(view: View[TrajectoryStudy], picked: int | None) -> Any:
    clusters = view.study.clusters
    if not isinstance(detail := clusters.detail, WholeTrips) or not detail.clusters:
        return None
    gone = [
        message(
            f"The cluster that was split by {DISTANCE_NAMES[asked.distance].lower()} is not found "
            "with these settings. The split returns when the cluster does.",
            controls.set_button("Forget the split", {("splits", key): None}),
            tone="warning",
        )
        for key, asked in view.study.settings.splits.items()
        if detail.splits[key] is None
    ]
    if picked is None:
        hint = "Click a cluster's number on the map, and it can be split by route or by origin."
        return stack(card("Split a cluster", note=hint), *gone)
    name, cluster = cluster_name(clusters, picked), detail.clusters[picked]
    if split := detail.split_of(picked):
        # Its parts' own splits go with it.
        parts = [own[0] for c in clusters.nested(picked) if (own := detail.split_of(c))]
        join = controls.set_button(
            "Join the parts", {("splits", k): None for k in (split[0], *parts)}
        )
        form = optics_fields(view, ("splits", split[0]), length_unit(view), "Parts")
        return stack(card(f"The parts of {name}", row(*form, join)), *gone)
    key = clusters.table["key"][picked]
    where = {"course": cluster.course, "within": cluster.distances}
    buttons = [
        controls.set_button(label, {("splits", key): {"distance": distance, **where}})
        for distance, label in _SPLIT_BY.items()
        if distance != cluster.distances[-1]
    ]
    kept = f"{name} stays whole in the tables and downloads, and each trip also gets its part."
    return stack(card("Split this cluster by", row(*buttons), note=kept), *gone)


def rounds_card(view: View[TrajectoryStudy]) -> Any:
    clusters = view.study.clusters
    if not isinstance(clusters.detail, WholeTrips) or not clusters.detail.rounds[-1].clusters:
        return None
    number, offered = len(clusters.detail.rounds), clusters.detail.rounds[-1].clusters
    choices = {clusters.table["key"][c]: cluster_name(clusters, c) for c in offered[:MOST_OFFERED]}
    picks = f"view.{_picks(view)}"
    return card(
        f"Round {number}",
        row(
            view.multi_select(picks, "Clusters to keep", choices, placeholder="All", w=520),
            controls.button("Keep them and cluster the rest", "keep", picks),
        ),
        note="One setting rarely suits both busy and quiet places. Keep the clear clusters, and "
        "the other trips are clustered again with fewer neighbours. Rounds are saved.",
    )


def _picks(view: View[TrajectoryStudy]) -> str:
    """The option that holds what is picked among just these clusters: others start with none."""
    keys = " ".join(view.study.clusters.table["key"][: view.study.clusters.count])
    return f"keep-{len(view.study.settings.rounds)}-{crc32(keys.encode()):x}"


def _keep(view: View[TrajectoryStudy], picks: str) -> TrajectorySettings:
    clusters, settings = view.study.clusters, view.study.settings
    if not isinstance(clusters.detail, WholeTrips) or picks != f"view.{_picks(view)}":
        raise InputError("trajectories.clusters_changed")
    done, picked = clusters.detail.rounds[-1], view.options.get(_picks(view)) or ()
    kept = [c for c in done.clusters if clusters.table["key"][c] in picked]
    # As they were asked for, so that going back leaves free what was free.
    saved = settings.optics.model_dump() | {
        "courses": [clusters.detail.clusters[c].course for c in kept],
        "filters": settings.filters,
    }
    fewer = max(2 * (done.settings.min_neighbours or 0) // 3, 2)
    return settings.changed(
        {"method": "optics", "rounds": [*settings.rounds, saved], "optics.min_neighbours": fewer}
    )


def _reopen(view: View[TrajectoryStudy], number: str) -> TrajectorySettings:
    settings = view.study.settings
    if number != str(len(settings.rounds)) or not settings.rounds:
        return settings
    *earlier, last = settings.rounds
    asked = last.model_dump(include=set(Round.model_fields))
    return settings.changed({"rounds": earlier, "optics": asked})


ACTIONS = {"keep": Action(_keep), "reopen": Action(_reopen)}
