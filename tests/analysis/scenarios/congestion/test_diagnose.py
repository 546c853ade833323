"""The diagnosis of roads made by hand, where the answer is arithmetic or "nothing there"."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.errors import InputError
from scenarist.analysis.scenarios.congestion.diagnose import diagnose
from scenarist.analysis.scenarios.congestion.results import CAUSES
from scenarist.analysis.scenarios.congestion.screening import screen
from scenarist.analysis.scenarios.day_effects import measure_day_effects
from scenarist.presentation.messages import sentences
from tests.analysis.scenarios import made
from tests.analysis.scenarios.congestion.roads import MILES, codes, slowed, steady_road, study

JAM_DAY = "2024-03-06"


def queued_road(stations="CDE", **how):
    return slowed(steady_road(**how), stations, "07:00", "09:00")


def jammed_road():
    """For an hour only half get past D, which then lets the rest through."""
    table = slowed(steady_road(noise=0.01), "EFGH", "07:00", "08:00", 60, 50, JAM_DAY)
    return slowed(table, "CD", "07:00", "08:00", 10, 50, JAM_DAY)


def log(*rows, category="incident"):
    columns = ["start", "end", "milepost_mi"]
    return pd.DataFrame(rows, columns=columns).assign(category=category)


def declined(found):
    return codes(result.declined for result in screen(found).values() if result.declined)


def test_a_daily_queue_has_its_place_times_length_and_delay():
    found = diagnose(study(queued_road()))
    (row,) = found.bottlenecks.itertuples()
    assert (row.station, row.tail_station, row.beyond_limit) == ("E", "C", False)
    assert (row.days_share, row.onset, row.end, row.queue_mi) == (1, 420, 540, 3)
    assert row.discharge_vph == 400
    # 800 vehicles each lose two minutes on each of three miles.
    assert row.delay == pytest.approx(80)
    assert found.daily_delay == pytest.approx(80)
    assert found.cause_shares["recurring"] == pytest.approx(1)


def test_demand_runs_ahead_of_the_count_by_the_vehicles_held():
    corridor = study(queued_road())
    ahead = (diagnose(corridor).grid.demand - corridor.readings.volume).cumsum(axis=2)
    assert ahead[:, -1, 8] == pytest.approx(40)  # 400 an hour, each held for six minutes
    assert ahead[..., -1] == pytest.approx(0, abs=1e-9)
    assert not ahead[:, :2].any()


def test_an_empty_road_has_nothing_to_find():
    found = diagnose(study(steady_road(noise=0.03)))
    assert found.bottlenecks.empty and found.impacts.empty and not found.grid.queued.any()
    assert not found.effects.table["matters"].any()
    assert declined(found) == {"replay_no_bottleneck", "replay_no_log", "replay_no_weather"}


@pytest.mark.parametrize(
    ("stations", "miles", "expected", "refusal"),
    [
        ("FGH", MILES, "head_beyond", "replay_head_beyond"),
        ("ABC", MILES, "tail_beyond", "replay_tail_beyond"),
        ("CDE", MILES | {"F": 9, "G": 10, "H": 11}, "head_in_gap", "replay_no_drop"),
        ("CDE", MILES | {"A": -5, "B": -4}, "tail_in_gap", "replay_no_drop"),
    ],
)
def test_ends_that_cannot_be_seen_are_said_to_be(stations, miles, expected, refusal):
    found = diagnose(study(queued_road(stations), miles=miles))
    assert codes(found.notes) == {expected, "no_log", "no_weather"}
    assert all(sentences(found.notes)) and refusal in declined(found)


@pytest.mark.parametrize("category", ["incident", "work_zone"])
def test_a_jam_goes_to_the_entry_that_fits_and_the_others_did_nothing(category):
    entries = log(
        (f"{JAM_DAY} 06:55", f"{JAM_DAY} 07:40", 6.5),
        (f"{JAM_DAY} 07:05", f"{JAM_DAY} 08:00", 3.4),
        ("2024-03-07 07:05", "2024-03-07 08:00", 3.4),
        category=category,
    )
    found = diagnose(study(jammed_road(), incidents=entries))
    worst = found.impacts.iloc[0]
    assert list(found.impacts["seen"]) == [True, False, False]
    assert (worst.event, worst.station, worst.onset, worst.end) == (1, "D", 420, 480)
    assert worst.capacity_lost_pct == pytest.approx(51, abs=2)
    assert worst.queue_mi == 2
    # 200 vehicles each lose five minutes on each of two miles.
    assert found.causes[f"{category}s"].sum() == pytest.approx(worst.delay)
    assert worst.delay == pytest.approx(200 * 10 / 60, rel=0.1)


@pytest.mark.parametrize(
    ("entry", "doubted"),
    [
        (("07:05", "08:00", 3.4), False),
        (("07:00", "07:15", 3.4), True),
        (("07:05", "08:00", 4.8), True),
    ],
)
def test_a_day_is_doubted_where_its_entry_fits_its_jam_badly(entry, doubted):
    start, end, milepost = entry
    road = study(jammed_road(), incidents=log((f"{JAM_DAY} {start}", f"{JAM_DAY} {end}", milepost)))
    found = diagnose(road)
    assert found.impacts["cause"].iloc[0] == "incidents"
    assert (
        list(road.dates[measure_day_effects(road, found).doubtful])
        == [pd.Timestamp(JAM_DAY)] * doubted
    )


@pytest.mark.parametrize("road", [jammed_road, steady_road])
def test_no_day_is_doubted_without_a_log(road):
    road = study(road())
    assert not measure_day_effects(road, diagnose(road)).doubtful.any()


@pytest.mark.parametrize("counted", [True, False])
def test_a_queue_that_stands_on_into_the_period_goes_to_the_crash_before_it(counted):
    table = slowed(steady_road(noise=0.01), "EFGH", "05:00", "05:45", 60, 50, JAM_DAY)
    table = slowed(table, "CD", "05:00", "05:45", 10, 50, JAM_DAY)
    table = slowed(table, "BC", "05:45", "06:30", 20, None, JAM_DAY)
    crashes = [(f"{day} 05:00", f"{day} 05:40", 3.4) for day in (JAM_DAY, "2024-03-07")]
    table = table if counted else table.drop(columns="volume")
    found = diagnose(study(table, incidents=log(*crashes)))
    (row,) = found.impacts.itertuples()
    assert (row.cause, row.event, row.station, row.onset) == ("incidents", 0, "D", 300)
    # Only its part after 06:00 counts.
    assert 0.8 < row.delay / found.daily_delay[row.day] <= 1


def test_a_jam_that_has_cleared_before_the_period_costs_it_nothing():
    table = slowed(steady_road(noise=0.01), "EFGH", "04:15", "05:00", 60, 50, JAM_DAY)
    table = slowed(table, "CD", "04:15", "05:00", 10, 50, JAM_DAY)
    found = diagnose(study(table, incidents=log((f"{JAM_DAY} 04:15", f"{JAM_DAY} 05:00", 3.4))))
    assert found.impacts.empty and not found.causes["incidents"].any()


@pytest.mark.parametrize("counted", [True, False])
def test_a_jam_with_no_entry_is_unexplained(counted):
    table = jammed_road()
    found = diagnose(study(table if counted else table.drop(columns="volume")))
    (row,) = found.impacts.itertuples()
    assert (row.cause, row.date, row.station) == ("unexplained", pd.Timestamp(JAM_DAY), "D")
    assert found.causes.loc[row.day, "unexplained"] > 0.8 * found.daily_delay[row.day]
    assert found.bottlenecks.empty


def test_special_events_and_snow_get_the_delay_of_their_days():
    table, dates = queued_road(days=140, noise=0.01), pd.bdate_range("2024-03-04", periods=100)
    games, snowy = dates[::9], dates[4::9]
    table.loc[table["time"].dt.normalize().isin(snowy), "speed_mph"] *= 0.65
    longer = table["time"].dt.normalize().isin(games) & table["time"].dt.hour.isin([7, 8])
    table.loc[longer & (table["station"] == "B"), "speed_mph"] = 20
    weather = made.hourly_rain(days=140)
    weather["snow_in"] = 0.5 * weather["start"].dt.normalize().isin(snowy)
    times = [(day, day + pd.Timedelta(hours=12), np.nan) for day in games]
    found = diagnose(study(table, weather=weather, incidents=log(*times, category="special_event")))
    assert found.effects.matters("snow") and found.effects.matters("special_events")
    assert found.weather.set_index("factor").loc["snow", "speed_loss_pct"] == pytest.approx(
        35, 0.05
    )
    causes = found.causes.set_index("date")
    assert causes.loc[games, "special_events"].mean() == pytest.approx(80 / 3, rel=0.1)
    assert causes.loc[snowy, "recurring"].mean() == pytest.approx(80, rel=0.1)
    assert causes[list(CAUSES)].sum(axis=1).to_numpy() == pytest.approx(found.daily_delay)


def test_probes_give_queues_and_delay_per_vehicle():
    table = queued_road().rename(columns={"station": "segment"})
    times = table[["segment", "time"]].assign(travel_time_s=3600 / table["speed_mph"])
    segments = {"segment": list(MILES), "order": range(8), "length_mi": 1.0}
    data = made.corridor(travel_times=times, segments=segments)
    found = diagnose(made.study_of(data, period="06:00-10:00"))
    assert found.unit == "min_per_veh"
    assert found.daily_delay == pytest.approx(3)  # six minutes, for half of the period
    assert list(found.bottlenecks["station"]) == ["E"]
    assert found.grid.demand is None and found.bottlenecks["discharge_vph"].isna().all()
    assert declined(found) == {"replay_no_counts"}


def test_probes_with_one_counting_station_give_vehicle_hours():
    table = queued_road()
    times = table[["station", "time"]].rename(columns={"station": "segment"})
    data = made.corridor(
        detectors=table[table["station"] == "D"].assign(station="count"),
        travel_times=times.assign(travel_time_s=3600 / table["speed_mph"]),
        segments={"segment": list(MILES), "order": range(8), "length_mi": 1.0},
    )
    found = diagnose(made.study_of(data, period="06:00-10:00"))
    assert found.unit == "veh_h" and found.daily_delay == pytest.approx(80)
    assert list(found.bottlenecks["station"]) == ["E"]


def test_one_station_volumes_alone_and_hourly_readings_say_what_they_cannot_give():
    table = queued_road()
    alone = diagnose(made.study_of(made.corridor(detectors=table[table["station"] == "D"])))
    assert alone.unit == "veh_h_per_mi" and alone.bottlenecks["queue_mi"].isna().all()
    assert "one_station" in codes(alone.notes) and declined(alone) == {"replay_one_station"}
    counts = diagnose(study(table.drop(columns="speed_mph")))
    assert counts.grid is None and counts.causes.empty and counts.effects.measure == "volume"
    assert declined(counts) == {"replay_no_speeds"}
    assert declined(diagnose(study(queued_road(minutes=60), 60))) == {"replay_coarse"}


def test_a_few_days_are_diagnosed_with_a_caution():
    found = diagnose(study(queued_road(days=3)))
    assert list(found.bottlenecks["station"]) == ["E"] and "few_days" in codes(found.notes)
    assert found.effects.table["effect_pct"].isna().all()


def test_a_size_out_of_range_is_refused():
    with pytest.raises(InputError, match="from 0% to 100%, not 120%"):
        screen(diagnose(study(queued_road())), {"faster_clearance": 120})


def test_a_result_is_opened_and_replayed_without_the_heavy_libraries():
    script = (
        "import pickle, sys; from scenarist.analysis.scenarios.congestion.screening import screen;"
        "screen(pickle.load(sys.stdin.buffer)); import scenarist.examples.freeway.records;"
        "assert not {'numba', 'scipy', 'sklearn'} & set(sys.modules)"
    )
    kept = pickle.dumps(diagnose(study(queued_road())))
    assert subprocess.run([sys.executable, "-c", script], input=kept).returncode == 0
