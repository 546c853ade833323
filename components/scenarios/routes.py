"""Named routes, whose travel times are key measures."""

from typing import Any

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.settings import ScenarioSettings
from scenarist.components import controls
from scenarist.components.layout import bullets, folded, note, row
from scenarist.components.scenarios.edits import ScenarioView
from scenarist.components.scenarios.scope_forms import station_names
from scenarist.components.step import Action
from scenarist.presentation.congestion.findings import route_findings


def _ends(view: ScenarioView) -> dict[str, str]:
    """Those that are picked on the roadway in view, or else its own ends."""
    places = view.study.corridor.locations
    own = list(places.loc[places["location"].isin(station_names(view)), "location"])
    picked = {side: view.options.get(f"route_{side}") for side in ("first", "last")}
    usual = {"first": own[0], "last": own[-1]} if own else {}
    return {side: str(picked[side]) if picked[side] in own else usual[side] for side in usual}


def routes_form(view: ScenarioView) -> Any:
    corridor, routes = view.study.corridor, view.study.settings.scope.routes
    studied = set(corridor.locations["location"])
    names = {key: name for key, name in station_names(view).items() if key in studied}
    if not routes and (len(names) < 2 or corridor.travel_time_basis not in ("probe", "derived")):
        return None
    ends = (
        view.select(f"view.route_{side}", label, names, default=_ends(view).get(side))
        for side, label in (("first", "Route from"), ("last", "Route to"))
    )
    return folded(
        f"Routes: {len(routes)}" if routes else "Name a route",
        note("A route's travel time is a key measure: days are scored and calibrated on it."),
        bullets(sentence for one in view.study.roadways() for sentence in route_findings(one)),
        row(
            view.text("view.route_name", "Route's name"),
            *ends,
            controls.button("Add route", "add_route", keyboard="Enter"),
        ),
        row(*(controls.button(f"Remove {name}", "remove_route", name, "quiet") for name in routes)),
    )


def _add(view: ScenarioView, _: str) -> ScenarioSettings:
    ends, name = _ends(view), str(view.options.get("route_name") or "").strip()
    if len(set(ends.values())) < 2:
        raise InputError("scope.route_ends")
    name = name or " to ".join(ends.values())[:80]
    return view.study.settings.changed({("scope", "routes", name): ends})


def _remove(view: ScenarioView, name: str) -> ScenarioSettings:
    return view.study.settings.changed({("scope", "routes", name): None})


ROUTE_ACTIONS = {"add_route": Action(_add, clears=("route_name",)), "remove_route": Action(_remove)}
