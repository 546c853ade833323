import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.errors import InputError
from scenarist.presentation.alternatives.findings import base_cautions
from scenarist.presentation.calibration.charts import band_chart
from scenarist.presentation.calibration.findings import cautions, headline, reading_notes
from scenarist.presentation.calibration.names import series_title
from scenarist.presentation.calibration.report import calibration_section
from scenarist.presentation.calibration.tables import shown_checks, verdict_rows
from tests.analysis.scenarios.calibration.small_study import (
    clustered,
    own_readings,
    own_values,
    with_files,
)

FIRST = {"calibration.scenario": "1"}


def is_exact(run, day=0):
    fit = run.calibration.fits[day]
    assert fit.simulated == pytest.approx(run.targets.days[day].observed, abs=1e-4)
    return fit.verdict == "calibrated" and fit.checks["passed"].all()


def in_period(rows, before=0):
    """With `s`, the seconds from `before` minutes ahead of the period."""
    seconds = (rows["time"] - rows["time"].dt.normalize()).dt.total_seconds() - (420 - before) * 60
    return rows.assign(s=seconds.astype(int))[seconds.between(0, 7199 + before * 60)]


def five_minute_lanes(rows):
    parts = [
        rows.assign(time=rows.time + pd.Timedelta(minutes=step), lane=lane, volume=rows.volume / 6)
        for step in (0, 5, 10)
        for lane in (1, 2)
    ]
    return pd.concat(parts)


def clock(rows, form="%H:%M"):
    return rows.assign(time=rows["time"].dt.strftime(form))


def vissim(rows):
    lines = [
        f"{run};{row.s}-{row.s + 900};{row.station};{row.volume * (run == 1):.0f};{row.speed_mph}"
        for run in (1, "AVG", "STDDEV")
        for row in in_period(rows, 30).itertuples()
    ]
    head = "$DATACOLLECTIONMEASUREMENTEVALUATION:SIMRUN;TIMEINT;DATACOLLECTIONMEASUREMENT"
    top = ["$VISION", "* File: model.inpx", "* Table: Data Collection Results", "*"]
    return "\n".join([*top, f"{head};VEHS(ALL);SPEEDAVGARITH(ALL)", *lines])


SPELLINGS = {
    "as read": lambda r: r,
    "clock": clock,
    "am and pm": lambda r: clock(r, "%I:%M %p"),
    "military": lambda r: clock(r, "%H%M"),
    "day first": lambda r: clock(r, "%d/%m/%Y %H:%M"),
    "date apart": lambda r: clock(r.assign(Date=r.time.dt.strftime("%m/%d/%y"))),
    "ranges": lambda r: r.assign(
        time=r.time.dt.strftime("%H:%M-") + (r.time + pd.Timedelta("15min")).dt.strftime("%H:%M")
    ),
    "seconds from warm-up": lambda r: in_period(r, 30).assign(time=lambda t: t.pop("s")),
    "seconds from period": lambda r: in_period(r).assign(time=lambda t: t.pop("s")),
    "seconds from midnight": lambda r: in_period(r, 420).assign(time=lambda t: t.pop("s")),
    "other units": lambda r: pd.DataFrame(
        {
            "Site": r.station.str.lower(),
            "Start Time": r.time,
            "Flow (veh/h)": r.volume * 4,
            "Avg Speed km/h": r.speed_mph * 1.609344,
        }
    ),
    "lanes and 5 minutes": five_minute_lanes,
    "long": lambda r: r.melt(["station", "time"], var_name="Metric", value_name="Value"),
    "semicolons": lambda r: "Run of Monday\n\n" + r.to_csv(index=False, sep=";", decimal=","),
    "vissim": vissim,
    "seconds with another warm-up": lambda r: in_period(r, 15).assign(time=lambda t: t.pop("s")),
    "minutes": lambda r: (
        in_period(r).assign(Minute=lambda t: t.pop("s") // 60).drop(columns="time")
    ),
    "stamped at the end": lambda r: clock(
        in_period(r).drop(columns="s").assign(time=lambda t: t.time + pd.Timedelta("15min"))
    ),
    "named as the end": lambda r: r.assign(time=r.time + pd.Timedelta("15min")).rename(
        columns={"time": "Interval end"}
    ),
    "hourly rates without a unit": lambda r: r.assign(volume=r.volume * 4),
    "beside the observed": lambda r: r.assign(
        **{"Modelled Volume": r.volume, "speed_sim": r.speed_mph, "volume": 1, "speed_mph": 1}
    ),
    "a column for each seed": lambda r: r[["station", "time"]].assign(
        **{f"{name}_seed{seed}": r[name] for name in ("volume", "speed_mph") for seed in (1, 2)}
    ),
    "xml2csv": lambda r: in_period(r, 420).pipe(
        lambda t: pd.DataFrame(
            {
                "begin": t.s,
                "end": t.s + 900,
                "flow": t.volume * 4,
                "id": "det_" + t.station,
                "nVehContrib": t.volume,
                "occupancy": 5,
                "speed": t.speed_mph * 0.44704,
            }
        ).add_prefix("interval_")
    ),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_day_is_read_however_it_is_written(tmp_path, spelling):
    table = SPELLINGS[spelling](own_readings())
    assert is_exact(with_files(tmp_path, {"out.csv": table}, settings=FIRST))


@pytest.mark.parametrize("system", ["us", "metric"])
def test_the_template_passes_with_the_days_own_values(tmp_path, system):
    run = with_files(tmp_path, {"t.csv": own_values(system=system).sample(frac=1, random_state=0)})
    assert is_exact(run, 0) and is_exact(run, 1)


@pytest.mark.parametrize(
    "study",
    [
        {"period": "23:00-01:00", "peak_hour": 0},
        {"period": "00:00-24:00"},
        {"stations": ("0970", "=SUM(A1)", "<b>007</b>")},
        {"stations": ("only",)},
        {"without": ("speed_mph",)},
        {"without": ("volume",)},
    ],
)
def test_the_template_passes_on_other_corridors(tmp_path, study):
    study = clustered(**study)
    run = with_files(tmp_path, {"t.csv": own_values(study)}, study=study)
    assert is_exact(run, 0) and is_exact(run, 1)


def test_a_day_is_found_by_its_date_or_its_file_name(tmp_path):
    files = {"x.csv": own_readings(0), "Scenario 2.csv": clock(own_readings(1))}
    run = with_files(tmp_path, files)
    assert is_exact(run, 0) and is_exact(run, 1)


def test_links_and_detectors_name_the_stations(tmp_path):
    links = "Station ID,Edge,Detectors\nA,-7#0,\nb,8,loop1 loop2\nC,9,\nZ,10,"
    rows = own_readings().rename(columns={"station": "detector"})
    halves = rows[rows.detector == "B"].assign(volume=lambda t: t.volume / 2)
    parts = [halves.assign(detector="loop1"), halves.assign(detector="loop2")]
    others = rows[rows.detector != "B"].replace({"A": "-7#0", "C": "e1_9_0"})
    run = with_files(tmp_path, {"o.csv": pd.concat([others, *parts])}, {"l.csv": links})
    assert is_exact(run)
    assert "l.csv: Not in the study: Z." in reading_notes(run, "page")


def test_a_column_called_simulated_is_judged_and_not_the_count_beside_it(tmp_path):
    rows = own_readings().drop(columns="speed_mph")
    run = with_files(tmp_path, {"o.csv": rows.assign(Simulated=rows.volume * 1.5)})
    flow = run.targets.key_series[1]
    observed = run.targets.days[0].observed[flow]
    assert run.calibration.fits[0].simulated[flow] == pytest.approx(1.5 * observed)


def vissim_routes(*factors):
    lines = [
        f"1;{900 * slot}-{900 * slot + 900};{route};77;{60 * minutes * factor}"
        for slot, minutes in enumerate(clustered().targets.days[0].observed[0])
        for route, factor in enumerate(factors, 1)
    ]
    head = "$VEHICLETRAVELTIMEMEASUREMENTEVALUATION:SIMRUN;TIMEINT;VEHICLETRAVELTIMEMEASUREMENT"
    return "\n".join(["$VISION", "*", f"{head};VEHS(ALL);TRAVTM(ALL)", *lines])


def test_a_vissim_route_is_the_corridor_and_never_the_detector_of_its_number(tmp_path):
    links = {"l.csv": "station,link,detectors\nA,7,1\nB,8,2\nC,9,3"}

    def judged(folder, routes, settings):
        run = with_files(tmp_path / folder, {"times.att": routes}, links, FIRST | settings)
        fit = run.calibration.fits[0]
        assert list(np.flatnonzero(fit.given)) == [0]
        assert fit.simulated[0] == pytest.approx(run.targets.days[0].observed[0])

    judged("one", vissim_routes(1), {})
    with pytest.raises(InputError, match="Which is the whole corridor"):
        judged("two", vissim_routes(0.5, 1), {})
    said = {("calibration", "reading", "files", "*", "answers", "route"): "2"}
    judged("said", vissim_routes(0.5, 1), said)


def test_a_vissim_detector_is_not_taken_for_the_link_of_its_number(tmp_path):
    links = {"l.csv": "station,link,detectors\nA,4,1\nB,5,2\nC,6,3"}
    rows = own_readings().replace({"A": "1", "B": "2", "C": "3"})
    ramp = rows[rows.station == "1"].assign(station="4")
    assert is_exact(with_files(tmp_path, {"o.att": vissim(pd.concat([rows, ramp]))}, links, FIRST))


GAPS = {
    "row": lambda rows, at: rows[~at],
    "blank": lambda rows, at: rows.assign(volume=rows.volume.mask(at)),
    "text": lambda rows, at: rows.assign(volume=rows.volume.astype(object).mask(at, "error")),
    "five minutes": lambda rows, at: pd.concat(
        [five_minute_lanes(rows[~at]), five_minute_lanes(rows[at]).iloc[1:]]
    ),
}


@pytest.mark.parametrize("gap", GAPS)
@pytest.mark.parametrize("station", "BC")
def test_a_series_that_lacks_an_interval_fails_and_says_where(tmp_path, gap, station):
    rows = own_readings()
    at = (rows.station == station) & (rows.time.dt.strftime("%H:%M") == "07:30")
    run = with_files(tmp_path, {"o.csv": GAPS[gap](rows, at)})
    fit = run.calibration.fits[0]
    titles = fit.checks["series"].map(lambda series: series_title(run.targets, series))
    checks = shown_checks(run, 0)[titles.isin([f"Volume at {station}", f"Throughput at {station}"])]
    assert len(checks) == 5 and not checks["passed"].any()
    assert set(checks["detail"]) == {"No simulated value at 07:30."}
    assert fit.verdict != "calibrated"


def test_a_day_without_a_key_series_is_incomplete(tmp_path):
    run = with_files(tmp_path, {"o.csv": own_readings().drop(columns="speed_mph")})
    assert run.calibration.fits[0].verdict == "incomplete"


def test_a_miss_is_found_named_and_marked(tmp_path):
    target, rows = clustered().targets.days[0], own_values()
    worst = int(target.observed[0].argmax())
    rows.loc[worst, "simulated"] += 1.5 * target.sd[0, worst]
    run = with_files(tmp_path, {"o.csv": rows})
    fit, start = run.calibration.fits[0], run.targets.scope.starts[worst]
    (failed,) = shown_checks(run, 0)[~fit.checks["passed"]].itertuples()
    assert (failed.criterion, fit.verdict) == ("II", "failing")
    assert f"critical {start // 60:02}:{start % 60:02}" in failed.detail
    marks = {mark.name: mark for mark in band_chart(run.targets, 0, 0, "us", fit).marks}
    assert list(marks["Outside the narrow band"].x) == [start]


def test_annual_results_weigh_each_days_seeds(tmp_path):
    rows, factors = own_values(), np.array([0.98, 0.99, 1.01, 1.02])
    runs = [
        rows.assign(simulated=rows.simulated * factor * effect, seed=seed, alternative=name)
        for name, effect in (("Ramp meter", 0.9), ("No-Build", 1))
        for seed, factor in enumerate(factors)
    ]
    half_done = rows[rows.scenario == 1].assign(seed=1, alternative="Widen")
    run = with_files(tmp_path, {"o.csv": pd.concat([*runs, half_done])})
    annual = run.calibration.annual.query("series == 0").set_index("alternative")
    parts = np.array([day.weight * day.observed[0].mean() for day in run.targets.days])
    error = np.sqrt((parts**2).sum()) * factors.std(ddof=1) / 2
    assert run.calibration.base == "No-Build"
    assert annual.loc["No-Build", "value"] == pytest.approx(parts.sum())
    assert 2.447 * error < annual.loc["No-Build", "margin"] < 3.183 * error  # 6 to 3 degrees
    assert annual.loc["Ramp meter", "change"] == pytest.approx(-0.1 * parts.sum())
    assert np.isnan(annual.loc["Widen", "value"]) and annual.loc["Widen", "lacking"] == 1
    assert set(run.calibration.seeds["needed"].dropna()) == {2}  # (3.182 x 0.01826 / 0.05)^2


REFUSED = {
    "no simulated values": lambda: own_values().assign(observed=1, simulated=""),
    "does not say which representative day": lambda: clock(own_readings()),
    "two values for A at 07:00": lambda: pd.concat([own_readings()] * 2),
    "study's locations are A, B and C": lambda: own_readings().assign(station="X"),
    "measure called 'queue'": lambda: own_values().assign(measure="queue"),
    "unit of volume": lambda: own_readings().rename(columns={"volume": "flow"}),
    "unit of speed": lambda: (
        own_readings().rename(columns={"speed_mph": "speed"}).assign(speed=100)
    ),
    "speed has no unit": lambda: own_readings().assign(speed=lambda t: t.pop("speed_mph") * 0.447),
    "is output that can be judged": lambda: '<?xml version="1.0"?><tripinfos/>',
    "does not fit the study's": lambda: own_readings().assign(
        end=lambda t: t.time + pd.Timedelta("1h")
    ),
    "interval of 60 minutes": lambda: own_readings().query("time.dt.minute == 0"),
    "no column of simulated": lambda: own_readings()[["station", "time"]],
    "not whole SUMO output": lambda: '<?xml version="1.0"?><detector><interval begin="0"',
}


@pytest.mark.parametrize("cause", REFUSED)
def test_output_that_cannot_be_judged_is_refused_by_name(tmp_path, cause):
    run = with_files(tmp_path, {"bad.csv": REFUSED[cause]()})
    with pytest.raises(InputError, match=cause) as refusal:
        _ = run.calibration
    assert "bad.csv" in str(refusal.value) and "Data step" not in str(refusal.value)


def test_sumo_loops_are_joined_by_vehicle_and_an_empty_lane_leaves_no_gap(tmp_path):
    lanes = {
        "A_0": (30, 10.0),
        "A_1": (90, 30.0),
        "B_0": (50, 20.0),
        "B_1": (0, -1),
        "C_0": (0, -1),
    }
    lines = [
        f'<interval begin="{s}" end="{s + 900}" id="e1det_{lane}" nVehContrib="{n}" speed="{v}"/>'
        for s in range(25200, 32400, 900)
        for lane, (n, v) in lanes.items()
    ]
    run = with_files(tmp_path, {"e1.xml": f"<detector>{''.join(lines)}</detector>"}, settings=FIRST)
    first = dict(
        zip(
            [series_title(run.targets, at) for at in range(10)],
            run.calibration.fits[0].simulated[:, 0],
            strict=True,
        )
    )
    assert (first["Volume at A"], first["Volume at C"]) == (120, 0)
    assert [first["Speed at A"], first["Speed at B"]] == pytest.approx([55.923, 44.739], abs=1e-3)
    assert np.isnan(first["Speed at C"])


def test_sumo_lane_data_and_a_route_timed_from_entry_to_exit_make_one_run(tmp_path):
    spans = [f'begin="{s}" end="{s + 900}"' for s in range(25200, 32400, 900)]
    lanes = '<lane id="B_0" entered="30" departed="5" speed="10"/><lane id="B_1" entered="0"/>'
    edges = "".join(f'<interval {span}><edge id="B">{lanes}</edge></interval>' for span in spans)
    timed = "".join(f'<interval {span} id="corridor" meanTravelTime="90"/>' for span in spans)
    files = {"a.xml": f"<meandata>{edges}</meandata>", "b.xml": f"<e3Detector>{timed}</e3Detector>"}
    run = with_files(tmp_path, files, settings=FIRST)
    assert list(run.calibration.fits[0].simulated[list(run.targets.key_series), 0]) == [1.5, 35]


OUT_OF_DATE = {
    "outside the study's period": lambda: own_readings().query("time.dt.hour > 12"),
    "is dated 2020-01-01, but": lambda: own_values().replace(r"^\S+ ", "2020-01-01 ", regex=True),
    "No scenario with a day is called '9'": lambda: clock(own_readings()).assign(scenario=9),
    "no longer a representative day": lambda: clock(own_readings()),
}


@pytest.mark.parametrize("cause", OUT_OF_DATE)
def test_output_of_an_earlier_selection_is_passed_over_and_blocks_nothing(tmp_path, cause):
    files = {"scenario-1_2020-01-01.csv": OUT_OF_DATE[cause](), "new.csv": own_readings(1)}
    run = with_files(tmp_path, files)
    (caution,) = cautions(run, "document")
    assert cause in caution and "scenario-1_2020-01-01.csv" in caution
    assert list(run.calibration.fits) == [1] and calibration_section(run, 1)


def test_runs_outlive_an_edit_that_renumbers_a_day_or_replaces_another(tmp_path):
    rows, study = own_values(), clustered()
    rows["scenario"] = 3 - rows["scenario"]
    other = study.corridor.dates[study.selection.scenarios[1].runners_up[0]].date()
    edits = {"edits": [{"action": "choose", "scenario": 2, "date": other, "reason": "Counts"}]}
    run = with_files(tmp_path, {"t.csv": rows}, settings=edits)
    assert list(run.calibration.fits) == [0] and is_exact(run)
    assert f"representative day: {study.targets.days[1].date}" in " ".join(
        reading_notes(run, "page")
    )


def test_a_scenario_with_two_days_is_judged_on_each(tmp_path):
    edits = {"edits": [{"action": "take_days", "scenario": 1, "count": 2}]}
    run = with_files(tmp_path, {"t.csv": own_values(clustered().changed(edits))}, settings=edits)
    assert [is_exact(run, day) for day in range(3)] == [True] * 3


def test_a_scenario_of_two_days_is_never_called_calibrated(tmp_path):
    study = clustered()
    dates = study.corridor.dates[study.selection.scenarios[1].days[2:]].date
    edits = {"edits": [{"action": "set_aside", "dates": list(dates)}]}
    run = with_files(tmp_path, {"t.csv": own_values(study.changed(edits))}, settings=edits)
    fit = run.calibration.fits[1]
    assert (fit.verdict, set(fit.checks["criterion"])) == ("no_bands", {"GEH"})


def test_a_day_that_no_criterion_can_fail_says_how_far_out_it_is(tmp_path):
    dates = clustered().corridor.dates[clustered().selection.scenarios[1].days[2:]].date
    edits = {"edits": [{"action": "set_aside", "dates": list(dates)}]}
    rows = own_values(clustered().changed(edits))
    rows.loc[(rows.scenario == 2) & (rows.measure == "travel_time"), "simulated"] *= 1.3
    run = with_files(tmp_path, {"t.csv": rows}, settings=edits)
    said = [headline(run), verdict_rows(run)["why"][1], *base_cautions(run)]
    assert len(said) == 3 and all("corridor travel time is 30.0% out" in line for line in said)
