"""The settings of each method. A field left empty takes its value from the data, and shows it."""

from typing import Any

from scenarist.analysis.settings import SettingPath, Settings, path_parts
from scenarist.analysis.trajectories.results import Corridors, Groups, Overview, WholeTrips
from scenarist.analysis.trajectories.settings import method_for
from scenarist.analysis.trajectories.study import TrajectoryStudy
from scenarist.analysis.units import Unit
from scenarist.components import controls
from scenarist.components.layout import card, fields, folded, row
from scenarist.components.step import View
from scenarist.presentation.titles import DISTANCE_NAMES, TRIP_METHOD_NAMES
from scenarist.presentation.trajectories.findings import METHOD_NOTES
from scenarist.presentation.trajectories.wording import time_unit


def method_form(view: View[TrajectoryStudy]) -> Any:
    overview, settings = view.study.overview, view.study.settings
    method = method_for(settings.method, settings.rounds, overview.usual_method)
    offered = {
        key: name
        for key, name in TRIP_METHOD_NAMES.items()
        if overview.frame.timed or key in ("optics", "traclus", method)
    }
    choice = view.select("method", "Method", offered, default=method)
    unit = length_unit(view)
    if method == "optics":
        main, more = optics_fields(view, ("optics",), unit), _undo_round(view)
    elif method == "traclus":
        main, more = _traclus(view, unit)
    else:
        main, more = _together(view, unit, _typed_time(overview), method)
    return card("What to look for", fields(choice, *main), more, note=METHOD_NOTES[method])


def length_unit(view: View[TrajectoryStudy]) -> Unit:
    overview = view.study.overview
    return overview.frame.unit(view.study.settings.units, overview.table["length"].median() / 50)


def _typed_time(overview: Overview) -> Unit:
    label, seconds = time_unit((overview.table["end"] - overview.table["start"]).median() / 20)
    return Unit(label, 1 / seconds)


def _number(
    view: View[TrajectoryStudy], path: SettingPath, label: str, unit: Unit | None = None
) -> Any:
    *section, name = path_parts(path)
    used = view.in_use(lambda study: _settings_used(study.clusters.detail, section))
    return view.number(path, label, default=getattr(used, name, None), unit=unit)


def _settings_used(detail: WholeTrips | Corridors | Groups, section: list[str]) -> Settings | None:
    if not isinstance(detail, WholeTrips):
        return detail.settings
    done = detail.splits.get(section[1]) if section[0] == "splits" else detail.rounds[-1]
    return done.settings if done else None


def optics_fields(
    view: View[TrajectoryStudy], section: tuple[str, ...], unit: Unit, of: str = ""
) -> list[Any]:
    """For a round or, with the name `of` what it makes, for a split."""
    labels = ("Distance, eps", "Fewest neighbours")
    eps, least = (f"{of}: {label.lower()}" if of else label for label in labels)
    return [
        view.select((*section, "distance"), f"{of or 'Trips'} are alike by", DISTANCE_NAMES),
        _number(view, (*section, "eps"), eps, unit),
        _number(view, (*section, "min_neighbours"), least),
    ]


def _undo_round(view: View[TrajectoryStudy]) -> Any:
    """Here, and not beside the result, because a saved round can make the result fail."""
    saved = len(view.study.settings.rounds)
    return (
        row(controls.button(f"Go back to round {saved}", "reopen", str(saved))) if saved else None
    )


def _traclus(view: View[TrajectoryStudy], unit: Unit) -> tuple[list[Any], Any]:
    main = [
        _number(view, "traclus.eps", "Distance, eps", unit),
        _number(view, "traclus.min_lines", "Fewest segments, MinLns"),
        view.switch("traclus.directed", "Keep directions apart"),
    ]
    expert = fields(
        _number(view, "traclus.scale", "Scale of the partition", unit),
        view.number("traclus.cut_penalty", "Cost of a cut (bits)"),
        view.number("traclus.shortest", "Shortest segment (× scale)"),
        view.number("traclus.max_turn", "Largest turn in a corridor (°)"),
        view.number("traclus.perpendicular_weight", "Perpendicular weight"),
        view.number("traclus.parallel_weight", "Parallel weight"),
        view.number("traclus.angle_weight", "Angle weight"),
        view.switch("traclus.test_chance", "Raise MinLns above chance"),
    )
    return main, folded("Partition and weights", expert)


def _together(
    view: View[TrajectoryStudy], unit: Unit, time: Unit, method: str
) -> tuple[list[Any], Any]:
    size = {"flocks": "Disc's diameter", "rectangles": "Rectangle's width"}.get(
        method, "Distance, eps"
    )
    main = [
        _number(view, "together.eps", size, unit),
        _number(view, "together.min_members", "Fewest trips"),
        _number(view, "together.min_seconds", "Least time together", time),
    ]
    expert = [_number(view, "together.step_seconds", "Compare every", time)]
    if method == "rectangles":
        expert.append(_number(view, "together.height", "Rectangle's height", unit))
        expert.append(_number(view, "together.lag_seconds", "Similar times are within", time))
    if method == "moving-clusters":
        expert.append(view.number("together.overlap", "Share in common, step to step"))
    expert.append(view.switch("together.moving_only", "Only groups that move"))
    expert.append(view.switch("together.test_chance", "Only groups beyond chance"))
    if method != "moving-clusters":
        expert.append(view.switch("together.echoes", "List a group's parts too"))
    return main, folded("More settings", fields(*expert))
