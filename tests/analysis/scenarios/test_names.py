import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from scenarist.analysis.scenarios.names import name_terms, spell_names
from scenarist.analysis.scenarios.travel_conditions import TravelConditions

USUAL = {"travel_time": 20.0, "flow": 5000.0, "severity": 0, "rain_class": 0, "weekday": 2}


def names_of(*groups, given=None, daily=False, calendar=None):
    """Each group is ten alike days; sixty ordinary ones come first, and are not returned."""
    rows = [USUAL] * 60 + [USUAL | group for group in groups for _ in range(10)]
    columns = {key: np.array([row[key] for row in rows]) for key in USUAL}
    events = {"incident": columns["severity"] > 0, "rain": columns["rain_class"] > 0}
    same = np.ones(len(rows), int)
    conditions = TravelConditions(
        **columns, rain=None, events=events, month=same, minute=420 * same, daily_weather=daily
    )
    members = dict(enumerate(np.split(np.arange(len(rows)), range(60, len(rows), 10))))
    names = spell_names(name_terms(conditions, members, given or {}, calendar), given or {})
    return [names[number] for number in members][1:]


def test_names_say_what_the_scenario_holds():
    assert names_of(
        {"severity": 3, "travel_time": 24},
        {"rain_class": 1, "flow": 5500},
        {"flow": 4500, "travel_time": 17},
        {"rain_class": 3, "severity": 1, "travel_time": 34},
    ) == [
        "Major incident, slow",
        "Rain, heavy demand",
        "Light demand, fast",
        "Heavy rain and minor incident, very slow",
    ]


def test_a_jam_is_not_called_light_demand_nor_a_daily_total_rain():
    assert names_of({"flow": 4000, "travel_time": 30}) == ["Low flow, very slow"]
    assert names_of({"rain_class": 2}, daily=True) == ["Wet day"]


def test_twins_are_told_apart_by_what_differs():
    assert names_of({"flow": 6000}, {"flow": 6000, "weekday": 4})[1] == "Heavy demand, Fridays"
    assert names_of({"severity": 3, "travel_time": 30}, {"severity": 3, "travel_time": 34}) == [
        "Major incident, travel time +50%",
        "Major incident, travel time +70%",
    ]


def test_a_name_by_cause_and_severity_never_contradicts_itself():
    assert names_of(
        {"flow": 4700}, {"flow": 4000}, {"flow": 5500, "travel_time": 17}, calendar=()
    ) == [
        "Light demand, volume -6%",
        "Light demand, volume -20%",
        "Little congestion, fast",
    ]


GROUP = st.fixed_dictionaries(
    {
        "travel_time": st.sampled_from([15, 20, 20.01, 30]),
        "flow": st.sampled_from([0, 5000, 6000]),
        "severity": st.integers(0, 3),
    }
)


@given(st.lists(GROUP, min_size=2, max_size=19))
def test_names_always_differ_even_from_one_the_analyst_gave(groups):
    taken = names_of(*groups)[1]
    names = names_of(*groups, given={1: taken})
    assert names[0] == taken
    assert len(set(names)) == len(groups)
