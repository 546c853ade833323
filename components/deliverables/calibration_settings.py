"""The Calibrate step's folded settings."""

from collections.abc import Sequence
from typing import Any

from scenarist.analysis.scenarios.calibration.study import SimulationStudy
from scenarist.analysis.scenarios.calibration.targets import Place
from scenarist.components.layout import card, fields
from scenarist.components.step import View
from scenarist.presentation.calibration.names import series_title

_REPEATS = ("calibration", "reading", "files", "*", "answers", "repeat")


def deciding_tests(view: View[SimulationStudy]) -> Any:
    targets, asked = view.study.targets, view.study.settings.calibration
    others = targets.key_first[len(targets.key_series) :]
    series = {key: key for key in asked.deciding}  # even those that are gone, to be cleared
    series |= {targets.series_key(at): series_title(targets, at) for at in others}
    return card(
        "What decides",
        fields(
            view.multi_select("calibration.deciding", "More series that must pass", series),
            _number(view, "queue_minutes", "Queue's onset and end (minutes)", "Either way."),
            _number(view, "queue_length_pct", "Queue's length (%)", "Either way."),
            _number(view, "unserved_pct", "Unserved demand (%)", "The most that may not enter."),
            _number(view, "congested_below_pct", "Congested below (%)", "For critical intervals."),
        ),
        fields(
            view.switch("calibration.geh_decides", "GEH decides too"),
            _number(view, "geh_limit", "GEH limit", "For an hourly flow."),
            _number(view, "geh_share_pct", "Flows under it (%)", "The share that must pass."),
        ),
    )


def which_runs(view: View[SimulationStudy], stations: Sequence[Place]) -> Any:
    """It needs no results, so it is still there when a bottleneck that is gone makes them fail."""
    asked = view.study.settings.calibration
    places = {place.id: place.label for place in stations}
    if asked.bottleneck:
        places.setdefault(asked.bottleneck, asked.bottleneck)

    def text(name: str, label: str, placeholder: str, description: str) -> Any:
        more = {"placeholder": placeholder, "description": description}
        return view.text(f"calibration.{name}", label, **more)

    worst = view.in_use(
        lambda study: [study.targets.places[at].id for at in study.targets.bottlenecks]
    )
    only = worst[0] if worst and len(worst) == 1 else None
    repeats = {"attempt": "Attempts", "seed": "Seeds of one model"}
    return card(
        "Bottleneck, seeds and days",
        fields(
            view.select(
                "calibration.bottleneck",
                "Bottleneck",
                places,
                default=only,
                placeholder="The worst",
            ),
            view.select(
                _REPEATS, "Repeated runs are", repeats, default="attempt", placeholder="Attempts"
            ),
            text("judged_seed", "Judge this seed", "The middle one", "It gives the verdict."),
            _number(view, "tolerance_pct", "Tolerance (%)", "Of the mean, for the runs needed."),
            text("base", "Base alternative", "base", "Today's road, which the criteria judge."),
            text("scenario", "Judge only this scenario", "All", "Its number, name or date."),
        ),
    )


def _number(view: View[SimulationStudy], name: str, label: str, description: str) -> Any:
    return view.number(f"calibration.{name}", label, description=description)
