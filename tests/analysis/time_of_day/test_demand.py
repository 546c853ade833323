import numpy as np
import pandas as pd
import pytest

from scenarist.analysis.errors import InputError
from scenarist.presentation.messages import worded
from tests.analysis.time_of_day.made import (
    COMMUTE,
    LEISURE,
    counts,
    schedules,
    steps,
    study,
    working_week,
)

ALL = {"scope.day_groups": "all"}


def test_each_detector_gives_its_own_complete_days(tmp_path):
    table = counts({"A": COMMUTE, "B": 2 * COMMUTE}, days=4)
    # B is absent on the first day and lacks one reading on the second. A is dead on the last.
    table = table.drop([*range(384, 480), 530])
    table.loc[288:383, "volume"] = 0
    demand = study(tmp_path, table, ALL).study.demand
    expected = sum(
        table.loc[first:last, "volume"].to_numpy().reshape(-1, 96).mean(axis=0)
        for first, last in ((0, 287), (576, 767))
    )
    assert demand.groups[0].profile[:, 0] == pytest.approx(expected)
    assert demand.detectors["used"].tolist() == [3, 2]
    assert demand.coverage.tolist() == [1, 1, 2, 1]


def test_days_that_are_alike_share_a_schedule(tmp_path):
    run = study(tmp_path, counts({"A": working_week}))
    weekday = "06:00, 09:00, 15:00, 19:00, 22:00"
    assert schedules(run) == {"weekday": weekday, "weekend": "09:00, 20:00"}


def test_the_weekend_is_found_wherever_it_falls(tmp_path):
    table = counts({"A": lambda date: working_week(date + pd.Timedelta(days=1))})
    assert list(schedules(study(tmp_path, table))) == ["mon-thu+sun", "fri-sat"]


def test_days_without_counts_get_no_schedule(tmp_path):
    table = counts({"A": COMMUTE}, days=3, first="2024-06-04")
    run = study(tmp_path, table)
    assert list(schedules(run)) == ["tue-thu"]
    assert "no complete Monday, Friday, Saturday or Sunday" in worded(run.study.demand.notes[0])
    with pytest.raises(InputError, match="Choose another day group"):
        schedules(study(tmp_path, table, {"scope.day_groups": "weekend"}))


@pytest.mark.parametrize(
    ("basis", "starts"),
    [
        ("total", "06:00, 20:00"),
        ("direction", "06:00, 13:00, 20:00"),
        ("approach", "06:00, 13:00, 20:00"),
    ],
)
def test_directions_tell_opposite_peaks_apart(tmp_path, basis, starts):
    tides = {"N": steps({6: 400, 13: 100, 20: 20}), "S": steps({6: 100, 13: 400, 20: 20})}
    table = counts(tides, days=7).assign(direction=lambda table: table["detector"])
    assert schedules(study(tmp_path, table, {"scope.basis": basis})) == {"all": starts}


def test_directions_must_be_known(tmp_path):
    with pytest.raises(InputError, match="no direction for any detector"):
        schedules(study(tmp_path, counts({"17": COMMUTE}, 2), {"scope.basis": "direction"}))


def test_detectors_dates_and_holidays_narrow_the_study(tmp_path):
    table = counts(dict.fromkeys(["0970-1", "0970-2", "2000-1"], COMMUTE), 10, "2024-07-01")
    scope = {"detectors": ["0970*"], "last_day": "2024-07-08", "holidays": "us"}
    demand = study(tmp_path, table, {"scope": scope}).study.demand
    assert demand.detectors["used"].tolist() == [7, 7, 0]
    with pytest.raises(InputError, match="no detector '55'"):
        study(tmp_path, table, {"scope.detectors": ["55"]}).study.demand


def test_a_detector_that_arrives_is_not_a_season(tmp_path):
    spring = counts({"A": COMMUTE}, 14, "2024-05-25")
    table = pd.concat([spring, counts({"B": COMMUTE}, 7, "2024-06-01")])
    seasons = study(tmp_path, table, ALL).study.demand.groups[0].seasons
    assert [season.name for season in seasons] == ["Mar–May", "Jun–Aug"]
    assert [s.profile.sum() for s in seasons] == pytest.approx([COMMUTE.sum()] * 2, rel=0.02)


def test_hourly_counts_stay_hourly(tmp_path):
    table = counts({"A": steps({6: 400, 19: 20})}, 7)
    hourly = table.groupby(["detector", table["timestamp"].dt.floor("h")])["volume"].sum()
    run = study(tmp_path, hourly.reset_index(), {"baseline.times": "06:45"})
    assert schedules(run) == {"all": "06:00, 19:00"}
    assert run.study.plan.baseline == (7,)
    assert "rounded to the counts' 60-minute intervals" in worded(run.study.plan.notes[0])


def test_part_days_and_daily_totals_are_refused(tmp_path):
    table = counts({"A": COMMUTE}, 5)
    daytime = table[np.isin(table["timestamp"].dt.hour, range(7, 19))]
    with pytest.raises(InputError, match=r"counts\.csv: no detector has a whole day.*48 of 96"):
        schedules(study(tmp_path, daytime))
    with pytest.raises(InputError, match="1,440 minutes apart"):
        schedules(study(tmp_path, table[::96]))


def test_sites_counted_on_different_days_share_a_schedule(tmp_path):
    sites = [counts({f"S{n}": n * COMMUTE}, 1, f"2024-06-0{3 + n}") for n in (1, 2, 3)]
    assert list(schedules(study(tmp_path, pd.concat(sites)))) == ["tue-thu"]


def test_one_holiday_does_not_give_mondays_their_own_schedule(tmp_path):
    table = counts({"A": lambda date: LEISURE if date.day == 10 else working_week(date)})
    assert list(schedules(study(tmp_path, table))) == ["weekday", "weekend"]


def test_chance_on_a_quiet_street_does_not_part_the_days(tmp_path):
    assert list(schedules(study(tmp_path, counts({"A": COMMUTE / 25}, 7)))) == ["all"]
