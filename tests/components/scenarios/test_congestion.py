"""The diagnosis reaches every reader, for every shape of data, and says what it found."""

from dataclasses import replace

import pandas as pd
import pytest

from scenarist.analysis.scenarios.congestion.results import CAUSES
from scenarist.components.scenarios.congestion import CONGESTION
from scenarist.components.scenarios.scope import SCOPE
from scenarist.exports.scenarios import congestion as exports
from scenarist.presentation.congestion.charts import congestion_charts
from scenarist.presentation.congestion.findings import congestion_summary
from scenarist.presentation.congestion.report import congestion_section
from scenarist.presentation.figure import figure
from tests.analysis.scenarios.congestion.roads import MILES, slowed, steady_road, without
from tests.analysis.scenarios.made import Run, corridor, example_run, posted, readings
from tests.components.scenarios.test_steps import SHAPES, page, press

FEW = {"clustering": {"methods": ["ward"], "k_max": 3}, "scope.mileposts": "increase"}


def queued():
    table = slowed(steady_road(noise=0.03), "CDE", "07:00", "08:30")
    return corridor(detectors=table, stations=posted(**MILES))


def probed(**tables):
    table = queued().detectors.rename(columns={"station": "segment"})
    times = table.assign(travel_time_s=3600 / table["speed_mph"])[
        ["segment", "time", "travel_time_s"]
    ]
    segments = {"segment": list(MILES), "order": range(8), "length_mi": 1.0}
    return corridor(travel_times=times, segments=segments, **tables)


def two_ways():
    """Southbound has counts alone."""
    south = readings("XY", 28, noise=0.03).drop(columns="speed_mph")
    stations = posted(**MILES, X=3, Y=1).assign(direction=list("NNNNNNNNSS"))
    return corridor(detectors=pd.concat([queued().detectors, south]), stations=stations)


MORE_SHAPES = {
    "probes": lambda: Run(probed(), FEW | {"scope.routes": {"r": {"first": "B", "last": "E"}}}),
    "probes and one station": lambda: Run(probed(detectors=readings("Z", 28, noise=0.03)), FEW),
    "speeds alone": lambda: Run(without(queued(), "volume"), FEW),
    "no positions": lambda: Run(
        replace(queued(), stations=corridor(detectors=steady_road()).stations), FEW
    ),
    "an extent of one station": lambda: Run(
        queued(), FEW | {"scope.extents": {"e": {"first": "D", "last": "D"}}}
    ),
    "two unlike directions": lambda: Run(two_ways(), FEW | {"scope.direction": "both"}),
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("shape", SHAPES | MORE_SHAPES)
def test_every_reader_gets_the_diagnosis(shape):
    run = (SHAPES | MORE_SHAPES)[shape]()
    for one in run.roadways():
        assert max(len(page(one, step)) for step in (SCOPE, CONGESTION)) < 2_000_000
    assert all(figure(chart)["data"] for chart in congestion_charts(run).values() if chart)
    words = [block for block in congestion_section(run) if isinstance(block, str)]
    assert "nan" not in " ".join(words + congestion_summary(run)).lower().split()
    files = {
        **exports.congestion_files(run),
        **exports.screening_files(run),
        **exports.count_files(run),
    }
    assert all("roadway" in table for table in files.values())
    causes = files["causes.csv"]
    assert list(causes[list(CAUSES)].sum(axis=1)) == pytest.approx(list(causes["delay"]), abs=1e-4)


def test_without_counts_delay_is_per_vehicle_and_nothing_is_replayed():
    run = MORE_SHAPES["probes"]()
    lines = congestion_summary(run)
    assert lines[0] == (
        "The main bottleneck is just after E: its queue stands from 07:00 to 08:30 on 100% of days "
        "and is 3.0 mi long."
    )
    assert "min a vehicle" in lines[1] and "No alternative is replayed" in lines[-1]
    assert exports.congestion_files(run)["causes.csv"]["delay_veh_h"].isna().all()


def test_the_analysts_size_changes_the_screening_and_nothing_before_it():
    run = example_run()
    bolder = run.changed({"screening.faster_clearance": 60})
    usual, more = (each.screened["faster_clearance"].change_pct() for each in (run, bolder))
    assert more < usual < 0 and bolder.congestion is run.congestion
    assert "Clearing incidents 60% sooner would save" in page(bolder, CONGESTION)


def test_a_large_screened_change_is_never_given_without_its_condition():
    run = example_run()
    assert run.screened["growth"].change_pct() > 20
    lines = congestion_summary(run)
    (growth,) = (line for line in lines if "Growth" in line)
    assert "only if nobody changed route or time" in growth and growth.endswith("expect less.")
    assert "expect less" not in next(line for line in lines if "Faster clearance" in line)


def test_the_worst_incident_is_shown_first_and_any_day_on_request():
    run = example_run()
    worst = f"{run.congestion.impacts['date'][0]:%Y-%m-%d}: speed along the road"
    assert worst in page(run, CONGESTION, {"day": "never", "station": "none"})
    assert "2023-09-13: speed along the road" in page(run, CONGESTION, {"day": "2023-09-13"})


def test_routes_are_added_and_removed_by_name():
    run = press(Run(queued(), FEW), SCOPE, "add_route", route_name="A.M. trip", route_first="C")
    assert run.settings.scope.routes["A.M. trip"].model_dump() == {"first": "C", "last": "H"}
    assert [route.name for route in run.corridor.routes] == ["A.M. trip"]
    assert not press(run, SCOPE, "remove_route", "A.M. trip").corridor.routes


def test_scope_offers_what_else_the_files_hold_and_only_that():
    assert "Study both directions" in page(Run(two_ways()), SCOPE)
    assert "Study both directions" not in page(Run(queued()), SCOPE)
    table = readings("A", 1100, minutes=60, noise=0.02)
    table.loc[table["time"].dt.year >= 2026, "volume"] *= 0.85
    assert "Study 2026 onwards" in page(Run(corridor(60, detectors=table)), SCOPE)
