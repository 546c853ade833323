"""Counts or hourly rates: told by the values, and asked where they leave it open."""

import numpy as np
import pandas as pd
import pytest

YES = {"confirm": "yes"}


def counted(minutes, peak, noise=True):
    """Three days of one place, with `peak` vehicles an hour at their busiest."""
    time = pd.date_range("2024-05-13", periods=3 * 1440 // minutes, freq=f"{minutes}min")
    level = 0.53 - 0.47 * np.cos((time.hour + time.minute / 60 - 3) / 12 * np.pi)
    mean = level.to_numpy() * peak * minutes / 60
    flow = np.random.default_rng(0).poisson(mean) if noise else mean.round()
    return pd.DataFrame({"time": time, "flow": flow})


def reads_as_rates(desk, rows, vehicles):
    assert "look like hourly rates" in desk.problem({"a.csv": rows})
    total = desk.read({"a.csv": rows}, answers=YES).detectors["volume"].sum()
    assert total == pytest.approx(vehicles, rel=0.01)


@pytest.mark.parametrize("minutes", [3, 5, 10, 15])
@pytest.mark.parametrize("rounded", [0, 1])
def test_rates_show_as_multiples_or_by_their_scatter(desk, minutes, rounded):
    rows = counted(minutes, 900)
    rates = rows["flow"] * (60 // minutes) + rounded * (rows.index % 3 - 1)
    reads_as_rates(desk, rows.assign(flow=rates.mask(rows.index == 9, -1)), rows["flow"].sum())


@pytest.mark.parametrize("lanes", [{"lanes": 2}, {"lane": [1, 2]}])
def test_more_than_a_lane_can_carry_is_a_rate(desk, lanes):
    rows = counted(15, 1900, noise=False)
    rates = rows.assign(volume=rows["flow"] * 4 + rows.index % 3 - 1).drop(columns="flow")
    rates = rates.merge(pd.DataFrame(lanes, [0, 1]).drop_duplicates(), how="cross")
    reads_as_rates(desk, rates, rows["flow"].sum() * len(rates) / len(rows))


@pytest.mark.parametrize(("minutes", "peak"), [(5, 9000), (15, 7500), (15, 400)])
def test_counts_headed_flow_need_no_answer(desk, minutes, peak):
    rows = counted(minutes, peak)
    assert desk.read({"a.csv": rows}).detectors["volume"].sum() == rows["flow"].sum()


def test_smooth_flows_that_could_be_either_are_asked_about(desk):
    rows = counted(15, 7000, noise=False)
    assert "could be counts or hourly rates" in desk.problem({"a.csv": rows})
    for settled in (rows.assign(lanes=4), rows.rename(columns={"flow": "count"})):
        assert desk.read({"a.csv": settled}).detectors["volume"].sum() == rows["flow"].sum()


def test_rates_in_other_layouts(desk):
    rows = counted(15, 1500)
    rates, time = rows.assign(flow=rows["flow"] * 4), rows["time"].dt
    slots = rates.assign(date=time.date, slot=time.strftime("%H:%M"))
    for layout in (
        rates.assign(speed_mph=61).melt("time"),
        slots.pivot(index="date", columns="slot", values="flow").reset_index(),
        rates.assign(time=time.hour * 3600 + time.minute * 60, date=time.date),
    ):
        reads_as_rates(desk, layout, rows["flow"].sum())


def test_a_rate_for_one_lane_is_multiplied_by_the_lanes(desk):
    rows = counted(15, 1800)
    a_lane = pd.DataFrame({"time": rows["time"], "flow (veh/h/lane)": rows["flow"] * 4})
    assert "number of lanes" in desk.problem({"a.csv": a_lane})
    read = desk.read({"a.csv": a_lane.assign(lanes=3)}).detectors
    assert read["volume"].sum() == 3 * rows["flow"].sum()


def test_a_probe_feeds_count_is_of_its_samples(desk):
    rows = counted(5, 90).rename(columns={"flow": "count"})
    rows = rows.assign(speed_mph=50 + rows.index % 9, freeflow=60, confidence=0.9)
    assert desk.read({"a.csv": rows}, answers=YES).detectors["volume"].isna().all()
