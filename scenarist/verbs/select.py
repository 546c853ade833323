from typing import TYPE_CHECKING, Annotated, Unpack

from scenarist.verbs.keywords import (
    Changes,
    Day,
    Documents,
    Files,
    Flag,
    Location,
    Options,
    Several,
    Sources,
    Text,
    items,
    lower,
)
from scenarist.verbs.result import Result

if TYPE_CHECKING:
    from scenarist.analysis.scenarios.calibration.study import SimulationStudy


def select(
    files: Files = None,
    *,
    period: Annotated[
        Several, Flag("Such as 07:00-09:30. Repeatable. Default: the peak.", repeatable=True)
    ] = None,
    same_dates: Annotated[bool | None, Flag("Give all the periods the same dates.")] = None,
    direction: Annotated[Text, Flag("N, NB, north... Default: the slower.")] = None,
    road: Annotated[Text, Flag("Where the files hold several roads.")] = None,
    stations: Annotated[Several, Flag("Stations or segments to use, as A,B.")] = None,
    first_day: Annotated[Day, Flag("The first date, as 2024-01-31.")] = None,
    last_day: Annotated[Day, Flag("The last date.")] = None,
    weekdays: Annotated[Several, Flag("Such as tue,wed,thu. Default: mon-fri.")] = None,
    holidays: Annotated[Text, Flag("US, TW, US-FL... or none.")] = None,
    leave_out: Annotated[Several, Flag("Dates to leave out, with commas.")] = None,
    ignore: Annotated[
        Several, Flag("Of incidents, weather, work_zones, special_events, probes.")
    ] = None,
    unit: Annotated[Text, Flag("Cluster each day (the default) or interval.")] = None,
    method: Annotated[Text, Flag("Default: the recommended one.")] = None,
    k: Annotated[int | None, Flag("The number of clusters, 2 to 20.", "-k")] = None,
    scale: Annotated[Text, Flag("minmax (the default) or zscore.")] = None,
    days: Annotated[Text, Flag("fhwa (the default) or balanced.")] = None,
    links: Annotated[Sources, Flag("A table of stations and their simulator links.")] = None,
    warm_up: Annotated[
        int | None, Flag("Minutes before the period in the simulator files.")
    ] = None,
    simulated: Annotated[
        Sources, Flag("Simulation output to score. Repeatable.", repeatable=True)
    ] = None,
    bottleneck: Annotated[Text, Flag("The station to calibrate throughput at.")] = None,
    project: Annotated[Text, Flag("The project's name, for the memo.")] = None,
    project_number: Annotated[Text, Flag("Its number, for the memo.")] = None,
    author: Annotated[Text, Flag("Who signs the memo.")] = None,
    purpose: Annotated[Text, Flag("What the model is to decide, for the memo.")] = None,
    template: Annotated[Location | None, Flag("A Word file whose styles the memo takes.")] = None,
    documents: Documents = True,
    **options: Unpack[Options],
) -> "Result[SimulationStudy]":
    """Find a corridor's operational scenarios and their representative days."""
    from scenarist.analysis.clustering.settings import method_flags
    from scenarist.verbs.running import run_study
    from scenarist.workspace.kinds.scenarios import KIND

    ignored = items(ignore)
    changes: Changes = {
        **_period_changes(items(period), same_dates, method, k),
        "project.name": project,
        "project.number": project_number,
        "project.author": author,
        "project.purpose": purpose,
        "scope.direction": direction,
        "scope.road": road,
        "scope.stations": items(stations),
        "scope.first_day": first_day,
        "scope.last_day": last_day,
        "scope.weekdays": weekdays,
        "scope.holidays": holidays,
        "scope.leave_out": items(leave_out),
        "scope.ignore": ignored and [name.lower().replace("-", "_") for name in ignored],
        "attributes.unit": lower(unit),
        "clustering.scale": lower(scale),
        "day_rule": lower(days),
        "simulator.warm_up_minutes": warm_up,
        "calibration.bottleneck": bottleneck,
        **method_flags(method, k),
    }
    sources = {"files": files, "links": links, "simulated": simulated, "template": template}
    return run_study(KIND, sources, changes, options, documents=documents)


def _period_changes(
    periods: list[str] | None, same_dates: bool | None, method: Text, k: int | None
) -> Changes:
    if not periods:
        return {}
    first, *others = dict.fromkeys(periods)
    choices = {"choice": {"method": method, "k": k}}
    return {
        "scope.period": first,
        "other_periods": dict.fromkeys(others, choices),
        "scope.same_dates_as": sorted(others) if same_dates else [],
    }
