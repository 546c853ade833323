import numpy as np
import pytest
from scipy.optimize import minimize

from scenarist.analysis.scenarios.congestion.balance import balance, link_table
from tests.analysis.scenarios.made import Run, corridor, posted, readings


def counted(noise=0.0, **levels):
    """Capitals are stations a mile apart; n enters after A, and f leaves after B."""
    table = readings(levels, noise=noise).assign(speed_mph=60)
    table["volume"] *= table["station"].map(levels) / 100
    miles = {"A": 1, "B": 2, "C": 3, "D": 4, "n": 1.5, "f": 2.5}
    stations = posted(**{name: miles[name] for name in levels})
    stations["ramp"] = stations["station"].map({"n": "on", "f": "off"}).fillna("")
    data = corridor(detectors=table, stations=stations.assign(mainline=stations["ramp"] == ""))
    study = Run(data, {"scope.period": "07:00-09:00", "scope.mileposts": "increase"})
    return study.corridor, balance(study.corridor, study.congestion, [0, 3])


def means(found, array="balanced"):
    keys = np.where(found.table["kind"] == "uncounted", "+", "") + found.table["location"]
    return dict(zip(keys, getattr(found, array).mean(axis=(0, 2)), strict=True))


def test_counts_that_add_up_are_left_alone_though_one_is_far_from_both_neighbours():
    road, found = counted(A=500, B=900, C=500, n=400, f=400)
    assert list(link_table(road)["finding"]) == ["balances"] * 2
    assert found.balanced == pytest.approx(found.counts)


def test_a_small_gap_is_shared_as_a_general_solver_shares_it():
    levels = {"A": 1000, "B": 1290, "C": 1000, "n": 200, "f": 260}
    road, found = counted(**levels)
    assert list(link_table(road)["finding"]) == ["spread", "balances"]
    given = np.array(list(levels.values()), float)
    rules = {"type": "eq", "fun": lambda x: [x[0] + x[3] - x[1], x[1] - x[4] - x[2]]}
    best = minimize(lambda x: ((x - given) ** 2 / given).sum(), given, constraints=rules).x
    assert [means(found)[name] for name in levels] == pytest.approx(best, abs=0.5)
    assert means(found)["+A"] == means(found)["+B"] == 0


def test_a_station_that_alone_overcounts_takes_all_of_the_adjustment():
    _, found = counted(A=1000, B=1350, C=1000, n=200, f=200)
    assert [means(found)[name] for name in "ABCnf"] == pytest.approx([1000, 1200, 1000, 200, 200])


def test_a_wide_gap_is_an_uncounted_ramp_and_every_interval_adds_up():
    road, found = counted(0.05, A=1000, B=1200, C=1000, D=1500, n=200, f=200)
    assert list(link_table(road)["finding"]) == ["balances", "balances", "uncounted"]
    a, b, c, d, on, off, *uncounted = found.balanced.swapaxes(0, 1)
    assert np.allclose(np.add([a + on, b - off, c], uncounted), [b, c, d])
    assert list(found.table["reason"][-3:]) == ["", "", "uncounted"]


def test_without_ramp_counts_only_a_spike_is_adjusted():
    road, found = counted(A=1000, B=2000, C=1100, D=1120)
    assert list(link_table(road)["finding"]) == ["miscount", "miscount", "balances"]
    assert means(found) == pytest.approx(
        {"A": 1000, "B": 1100, "C": 1100, "D": 1120, "+A": 100, "+B": 0, "+C": 20}
    )


def test_one_station_has_nothing_to_balance():
    road, found = counted(A=1000)
    assert link_table(road).empty and means(found) == {"A": 1000}
