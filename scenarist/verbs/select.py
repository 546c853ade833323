from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Unpack

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note, note
from scenarist.verbs.keywords import (
    Changes,
    Day,
    Documents,
    FileArguments,
    Flag,
    Location,
    Options,
    Pairs,
    Several,
    Sources,
    Text,
    items,
    lower,
    pairs,
)
from scenarist.verbs.result import Result
from scenarist.verbs.simulate import (
    DesignYear,
    EntryGrowth,
    Growth,
    Schemes,
    growth_changes,
    schemes_of,
)

if TYPE_CHECKING:
    from scenarist.analysis.scenarios.calibration.study import SimulationStudy


def select(
    files: FileArguments = None,
    *,
    period: Annotated[
        Several, Flag("Such as 07:00-09:30. Repeatable. Default: the peak.", repeatable=True)
    ] = None,
    same_dates: Annotated[bool | None, Flag("Give all the periods the same dates.")] = None,
    direction: Annotated[Text, Flag("N, NB, north... or both. Default: the slower.")] = None,
    road: Annotated[Text, Flag("Where the files hold several roads.")] = None,
    roadways: Annotated[
        Several, Flag("Several to study together, as 'I-95 N,I-595', or all.")
    ] = None,
    extent: Annotated[
        Several, Flag("The first and last stations. Repeatable.", metavar="A..B", repeatable=True)
    ] = None,
    route: Annotated[
        Pairs,
        Flag("A trip that is a key measure. Repeatable.", metavar="NAME=A..B", repeatable=True),
    ] = None,
    keep_discordant: Annotated[
        bool, Flag("Use stations unlike both neighbours, and counts that drop out.")
    ] = False,
    stations: Annotated[Several, Flag("Stations or segments to use, as A,B.")] = None,
    first_day: Annotated[Day, Flag("The first date, as 2024-01-31.")] = None,
    last_day: Annotated[Day, Flag("The last date.")] = None,
    weekdays: Annotated[Several, Flag("Such as tue,wed,thu. Default: mon-fri.")] = None,
    holidays: Annotated[Text, Flag("US, TW, US-FL... or none.")] = None,
    leave_out: Annotated[Several, Flag("Dates to leave out, with commas.")] = None,
    ignore: Annotated[
        Several, Flag("Of incidents, weather, work_zones, special_events, probes.")
    ] = None,
    weighting: Annotated[Text, Flag("Of the days: calendar (the default) or equal.")] = None,
    size: Annotated[
        Pairs,
        Flag(
            "An alternative's size in percent, such as faster_clearance=20. Repeatable.",
            metavar="NAME=PCT",
            repeatable=True,
        ),
    ] = None,
    widen: Annotated[
        Text, Flag("The station of the bottleneck to widen. Default: the worst.")
    ] = None,
    unit: Annotated[Text, Flag("Cluster each day (the default) or interval.")] = None,
    method: Annotated[Text, Flag("Default: the recommended one.")] = None,
    k: Annotated[int | None, Flag("The number of clusters, 2 to 20.", "-k")] = None,
    scale: Annotated[Text, Flag("minmax (the default) or zscore.")] = None,
    days: Annotated[Text, Flag("balanced (the default) or fhwa.")] = None,
    attributes: Annotated[
        Text, Flag("Cluster on the traffic (the default), or on the events as logged.")
    ] = None,
    alternatives: Annotated[
        Several,
        Flag(
            "Those that the project will test, of wider_bottleneck, faster_clearance, "
            "weather_response, ramp_metering and growth; or none. Default: all."
        ),
    ] = None,
    links: Annotated[Sources, Flag("A table of stations and their simulator links.")] = None,
    warm_up: Annotated[
        int | None, Flag("Minutes before the period in the simulator files.")
    ] = None,
    design_year: DesignYear = None,
    growth: Growth = None,
    entry_growth: EntryGrowth = None,
    fit: Annotated[bool, Flag("Fit a SUMO model of each day, for the memo.")] = False,
    try_alternative: Schemes = None,
    simulated: Annotated[
        Sources, Flag("Simulation output to score. Repeatable.", repeatable=True)
    ] = None,
    alternative_runs: Annotated[
        Sources, Flag("Simulation output of alternatives, to compare. Repeatable.", repeatable=True)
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

    ignored, tested = items(ignore), items(alternatives)
    routes, sizes = pairs(route, "--route", "NAME=FIRST..LAST"), pairs(size, "--size", "NAME=PCT")
    changes: Changes = {
        **_period_changes(items(period), same_dates, method, k),
        "project.name": project,
        "project.number": project_number,
        "project.author": author,
        "project.purpose": purpose,
        "scope.direction": direction,
        "scope.road": road,
        "scope.roadways": items(roadways),
        "scope.extents": extent
        and {text: _stretch(text, "--extent") for text in items(extent) or ()},
        "scope.routes": route and {n: _stretch(text, "--route") for n, text in routes.items()},
        "scope.keep_discordant": keep_discordant or None,
        "weighting": lower(weighting),
        "screening.widen": widen,
        **{("screening", n.lower().replace("-", "_")): pct.rstrip("%") for n, pct in sizes.items()},
        "scope.stations": items(stations),
        "scope.first_day": first_day,
        "scope.last_day": last_day,
        "scope.weekdays": weekdays,
        "scope.holidays": holidays,
        "scope.leave_out": items(leave_out),
        "scope.ignore": ignored and [name.lower().replace("-", "_") for name in ignored],
        "attributes.unit": lower(unit),
        "attributes.table": lower(attributes),
        "attributes.alternatives": tested
        and [name.lower().replace("-", "_") for name in tested if name.lower() != "none"],
        "clustering.scale": lower(scale),
        "day_rule": lower(days),
        "simulator.warm_up_minutes": warm_up,
        **growth_changes(design_year, growth, entry_growth),
        "calibration.bottleneck": bottleneck,
        "modelling.fit": bool(fit or try_alternative) or None,
        "schemes": schemes_of(try_alternative),
        **method_flags(method, k),
    }
    sources = {"files": files, "links": links, "simulated": simulated, "template": template}
    sources["alternative_runs"] = alternative_runs
    refused = {
        "scope.stations_elsewhere": stations,
        "scope.extent_elsewhere": extent,
        "scope.routes_lost": route,
    }

    def unmet(study: "SimulationStudy") -> Iterator[Note]:
        yield from (said for said in study.corridor.notes if refused.get(said.code))
        heads = [name for own in study.congestions for name in own.bottlenecks["station"]]
        if widen and widen not in heads:
            yield note("congestion.no_such_bottleneck", station=widen, stations=heads)

    return run_study(KIND, sources, changes, options, documents=documents, unmet=unmet)


def _stretch(text: str, flag: str) -> dict[str, str]:
    first, dots, last = text.partition("..")
    if not dots:
        raise InputError("settings.flag_form", flag=flag, form="FIRST..LAST", given=text)
    return {side: name.strip() for side, name in (("first", first), ("last", last)) if name.strip()}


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
