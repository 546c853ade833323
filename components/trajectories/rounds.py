"""Progressive clustering: keep the clear clusters, then look at the rest with looser settings."""

from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.trajectories.results import WholeTrips
from scenarist.analysis.trajectories.settings import TrajectorySettings
from scenarist.analysis.trajectories.study import TrajectoryStudy
from scenarist.components import controls
from scenarist.components.layout import card, row
from scenarist.components.step import Action, View
from scenarist.presentation.trajectories.wording import cluster_name

_KEEP = "view.keep"
_MOST_OFFERED = 200


def rounds_card(view: View[TrajectoryStudy]) -> Any:
    clusters = view.study.clusters
    if not isinstance(clusters.detail, WholeTrips) or not clusters.detail.rounds[-1].clusters:
        return None
    choices = {
        str(c): cluster_name(clusters, c)
        for c in clusters.detail.rounds[-1].clusters[:_MOST_OFFERED]
    }
    return card(
        f"Round {len(clusters.detail.rounds)}",
        row(
            controls.multi_select(
                view, _KEEP, "Clusters to keep", choices, placeholder="All", w=520
            ),
            controls.button("Keep them and cluster the rest", "keep"),
        ),
        note="One setting rarely suits both busy and quiet places. Keep the clear clusters, and "
        "the other trips are clustered again with fewer neighbours. Rounds are saved.",
    )


def _keep(view: View[TrajectoryStudy], _: str) -> TrajectorySettings:
    detail = view.study.clusters.detail
    if not isinstance(detail, WholeTrips):
        raise InputError("trajectories.rounds_need_optics")
    done, picked = detail.rounds[-1], view.options.get("keep") or ()
    keep = [number for number, c in enumerate(done.clusters, 1) if str(c) in picked]
    if not keep and len(done.clusters) < done.found:
        keep = list(range(1, len(done.clusters) + 1))
    saved = [*view.study.settings.rounds, {**done.settings.model_dump(), "keep": keep}]
    fewer = max(2 * (done.settings.min_neighbours or 0) // 3, 2)
    return view.study.settings.changed(
        {"method": "optics", "rounds": saved, "optics.min_neighbours": fewer}
    )


def _reopen(view: View[TrajectoryStudy], _: str) -> TrajectorySettings:
    if not view.study.settings.rounds:
        return view.study.settings
    *earlier, last = view.study.settings.model_dump()["rounds"]
    del last["keep"]
    return view.study.settings.changed({"rounds": earlier, "optics": last})


ACTIONS = {"keep": Action(_keep, clears=("keep",)), "reopen": Action(_reopen)}
