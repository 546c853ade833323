"""What each real corridor's own description, and its contour, say is there."""

from functools import cache

import numpy as np
import pytest

from scenarist.analysis.scenarios.congestion.diagnose import diagnose
from scenarist.analysis.scenarios.congestion.screening import screen
from tests.analysis.scenarios import made
from tests.analysis.scenarios.congestion.roads import codes


@pytest.fixture(scope="module")
def real(shared):
    @cache
    def read(name):
        files = (shared / "data" / "corridors" / name).iterdir()
        # The tidy table holds the same readings as the 120 workbooks, and is far quicker to read.
        return made.read(*(f for f in files if f.name not in ("SOURCE.md", "pems_exports.zip")))

    return lambda name, period="00:00-24:00", **scope: made.study_of(
        read(name), period=period, **scope
    )


def test_i680_has_its_main_queue_and_a_second_bottleneck(real):
    day = real("california_i680", None)
    evening, morning = day.peaks
    assert (day.scope.start, day.scope.end) == (evening.start, evening.end)
    assert 12 * 60 <= evening.start < 14 * 60 + 40 and 19 * 60 + 25 < evening.end <= 21 * 60
    assert morning.start < 7 * 60 + 40 and 9 * 60 + 5 < morning.end < 11 * 60
    assert day.discordant == {}
    found = diagnose(day)
    main, second = found.bottlenecks.iloc[0], found.bottlenecks.iloc[1]
    assert main.milepost_mi == pytest.approx(49, abs=0.4) and not main.beyond_limit
    # The description's times are those of one station's mean speed, and ours the median day's.
    assert (main.onset, main.end) == pytest.approx((14 * 60 + 40, 19 * 60 + 25), abs=30)
    assert second.milepost_mi == pytest.approx(40.3, abs=0.2)
    assert second.discharge_vph == pytest.approx(5980, rel=0.06)
    assert codes(found.notes) == {"no_log", "no_weather"}


def test_i680_in_the_morning_doubts_the_station_that_is_slow_alone(real):
    corridor = real("california_i680", "06:00-10:15")
    found = diagnose(corridor)
    assert found.bottlenecks["milepost_mi"][0] == pytest.approx(40.2, abs=0.3)
    assert (found.bottlenecks["milepost_mi"] < 49).all()
    (doubt,) = (note for note in found.notes if note.code == "congestion.slow_alone")
    posts = corridor.locations.set_index("name")["milepost_mi"]
    assert 49.327 in list(posts[list(doubt.values["stations"])])


def test_utah_has_one_faulty_station_and_two_peaks(real):
    corridor = real("utah_i15")
    posts = corridor.whole_day.locations.set_index("location")["milepost_mi"]
    assert list(posts[list(corridor.discordant)]) == [291.15]
    evening, morning = corridor.peaks
    assert evening.start < 15 * 60 + 25 and evening.end > 18 * 60 + 5
    assert morning.start < 7 * 60 + 20 and 8 * 60 + 50 < morning.end < evening.start
    found = diagnose(real("utah_i15", "14:15-19:30"))
    assert "tail_beyond" in codes(found.notes) and not found.bottlenecks["beyond_limit"][0]


def test_taiwans_northbound_head_lies_beyond_the_corridor(real):
    found = diagnose(real("taiwan_freeway_1", "13:30-20:45"))
    assert tuple(found.bottlenecks.loc[0, ["station", "beyond_limit"]]) == ("01F0376N", True)
    assert screen(found)["wider_bottleneck"].declined.code == "congestion.replay_head_beyond"
    crash = found.impacts.loc[found.impacts["capacity_lost_pct"].idxmax()]
    assert (f"{crash.date:%m-%d}", crash.station, crash.cause) == ("01-25", "01F0467N", "incidents")


def test_arizonas_queue_has_both_ends_outside_and_is_not_replayed(real):
    corridor = real("arizona_i10", None)
    found = diagnose(corridor)
    assert found.grid.queued[:, :, [0, -1]].any(axis=1).mean(axis=0).max() < 0.2
    assert found.grid.understated.mean() > 0.3
    assert {"head_beyond", "tail_beyond"} <= codes(found.notes)
    assert all(np.isnan(result.change_pct()) for result in screen(found).values())


def test_on_the_m25_weekday_matters_and_rain_does_not(real):
    found = diagnose(real("england_m25", "05:45-11:00"))
    effects = found.effects.table.set_index("factor")
    assert not effects.loc["rain", "matters"] and effects.loc["rain", "explained_pct"] < 1
    assert effects.loc["weekday", "matters"] and effects.loc["weekday", "against"] == 4
    assert effects.loc["weekday", "explained_pct"] == pytest.approx(35, abs=8)
    assert found.cause_shares["weather"] == 0
    assert "05-07" in list(found.impacts["date"].head(3).dt.strftime("%m-%d"))


def test_most_of_sr57s_log_did_nothing(real):
    found = diagnose(real("california_sr57", "05:45-10:45"))
    assert found.impacts.query("cause == 'incidents'")["seen"].mean() < 0.2
    assert found.cause_shares["recurring"] > 0.85 and not found.effects.matters("incidents")


def test_minnesotas_counts_give_effects_and_nothing_else(real):
    found = diagnose(real("minnesota_i94", "15:00-18:00"))
    assert codes(found.notes) == {"no_speeds"} and found.bottlenecks.empty
    assert found.effects.measure == "volume" and found.effects.matters("season")
