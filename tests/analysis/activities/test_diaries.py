"""Every way of writing a survey must give the same sequences."""

from itertools import groupby

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarist.analysis.activities.sequences import episode_at_each_slice, place_of, spells
from scenarist.analysis.activities.settings import ActivitySettings
from scenarist.analysis.errors import InputError
from scenarist.analysis.times import clock
from scenarist.workspace.kinds.activities import KIND
from scenarist.workspace.local_run import LocalRun

EPISODES = pd.DataFrame(
    [
        ("0970", 240, 480, "Home"),
        ("0970", 480, 510, "Travel"),
        ("0970", 510, 1020, "Work"),
        ("0970", 1020, 1050, "Travel"),
        ("0970", 1050, 1680, "Home"),
        ("b", 240, 1290, "Home"),
        ("b", 1290, 1305, "Travel"),
        ("b", 1305, 1500, "Party"),
        ("b", 1500, 1530, "Travel"),
        ("b", 1530, 1680, "Home"),
        ("c", 240, 1680, "Home"),
    ],
    columns=["person", "start", "end", "activity"],
)
EXPECTED = {
    "0970": "Home 16, Travel 2, Work 34, Travel 2, Home 42",
    "b": "Home 70, Travel 1, Party 13, Travel 2, Home 10",
    "c": "Home 96",
}
TRIPS = """person,depart,arrive,to_activity
0970,08:00,08:30,Work
0970,17:00,17:30,Home
b,21:30,21:45,Party
b,01:00,01:30,Home
"""
PERSONS = "person,age\n0970,30\nb,20\nc,80\n"
MIDNIGHT = pd.Timestamp("2025-03-14")


def days(run):
    """Each diary as its runs of slices."""
    diaries = run.study.diaries
    names = np.array(diaries.activity_names)[diaries.activities[diaries.sequences]]
    keys = (diaries.table["person"] + " " + diaries.table["day"]).str.strip()
    return {
        key: ", ".join(f"{name} {len(list(same))}" for name, same in groupby(day))
        for key, day in zip(keys, names, strict=True)
    }


def written(spell, table=EPISODES):
    return table.assign(start=table["start"].map(spell), end=table["end"].map(spell))


def slices(name):
    minutes = np.arange(240, 1680, 15)
    rows = {
        person: own["activity"].to_numpy()[np.searchsorted(own["start"], minutes, "right") - 1]
        for person, own in EPISODES.groupby("person")
    }
    columns = [name(number, minute) for number, minute in enumerate(minutes, 1)]
    return pd.DataFrame(rows, columns).T.rename_axis("person").reset_index()


@pytest.mark.parametrize(
    "spell",
    [
        clock,
        lambda m: f"{m // 60}:{m % 60:02d}:00",
        lambda m: f"{MIDNIGHT + pd.Timedelta(minutes=m):%I:%M %p}",
        lambda m: m // 60 % 24 * 100 + m % 60,
        lambda m: f"{m // 60}.{m % 60:02d}",
        lambda m: m,
        lambda m: m * 60,
        lambda m: m / 60,
        lambda m: m / 1440,
    ],
    ids=["clock", "28:00", "am", "hhmm", "h.mm", "minutes", "seconds", "hours", "days"],
)
def test_every_spelling_of_time_gives_the_same_days(study, spell):
    run = study(episodes=written(spell))
    assert days(run) == EXPECTED
    assert run.study.diaries.start == 240


@pytest.mark.parametrize(
    "table",
    [
        written(clock).sample(frac=1, random_state=0),
        written(clock).drop(columns="end"),
        written(clock).drop(columns="end").assign(duration=EPISODES["end"] - EPISODES["start"]),
        pd.concat([written(clock)] * 2),
        written(clock).assign(activity=["HOME", *EPISODES["activity"][1:]]),
        written(clock).set_axis(["Person ID", "Start Time", "End Time", "Purpose"], axis=1),
        slices(lambda n, m: clock(m)),
        slices(lambda n, m: f"t{clock(m).replace(':', '')}"),
        slices(lambda n, m: f"slot_{n}"),
        slices(lambda n, m: f"m{m}"),
        slices(lambda n, m: clock(m)).melt("person", var_name="time", value_name="activity"),
    ],
    ids=[
        "shuffled",
        "no-ends",
        "durations",
        "twice",
        "case",
        "names",
        "times",
        "hhmm",
        "numbered",
        "minutes",
        "long",
    ],
)
def test_every_layout_gives_the_same_days(study, table):
    run = study(diaries=table)
    assert days(run) == EXPECTED
    assert run.study.diaries.start == 240


@pytest.mark.parametrize("header", ["depart,arrive,to_activity", "start_time,end_time,purpose"])
def test_trips_give_the_same_days_and_those_without_any_stay_at_home(study, header):
    trips = TRIPS.replace("depart,arrive,to_activity", header)
    assert days(study(trips=trips, persons=PERSONS)) == EXPECTED


def test_the_same_diaries_in_two_forms_count_once(study):
    assert days(study(trips=TRIPS, episodes=written(clock), persons=PERSONS)) == EXPECTED


def test_dated_trips_add_a_day_at_home_only_where_none_is_recorded(study):
    trips = TRIPS.replace("\n", ",2025-03-14\n").replace("2025-03-14", "date", 1)
    assert list(days(study(trips=trips, persons=PERSONS))) == [
        "0970 2025-03-14",
        "b 2025-03-14",
        "c",
    ]
    by_day = "person,date\n0970,2025-03-14\nb,2025-03-14\nb,2025-03-15\n"
    assert days(study(trips=trips, persons=by_day))["b 2025-03-15"] == "Home 96"


def test_rows_without_ids_in_two_tables_are_different_persons(study):
    table = slices(lambda n, m: f"t{n}").drop(columns="person")
    assert len(days(study(spring=table, autumn=table))) == 6


def test_trips_on_a_day_from_midnight_are_seen_to_be(study):
    trips = "person,depart,arrive,to_activity\n" + "".join(
        f"{person},01:00,01:30,Work\n{person},09:00,09:30,Home\n" for person in "ab"
    )
    run = study(trips=trips)
    assert run.study.diaries.start == 0
    assert days(run)["a"] == "Home 4, Travel 2, Work 30, Travel 2, Home 58"


def test_a_stated_day_start_turns_the_day(study):
    run = study({"diaries.day_start": "00:00"}, episodes=written(clock))
    assert days(run)["b"] == "Party 4, Travel 2, Home 80, Travel 1, Party 9"


def test_times_with_dates_run_on_from_one_diary_day_into_the_next(study):
    rows = EPISODES.iloc[:5].assign(end=[480, 510, 1020, 1050, 2000])
    rows.loc[5] = "0970", 2000, 3120, "Work"
    table = written(lambda m: MIDNIGHT + pd.Timedelta(minutes=m), rows)
    run = study(episodes=table)
    assert days(run) == {"0970 2025-03-14": EXPECTED["0970"], "0970 2025-03-15": "Home 21, Work 75"}
    assert run.study.diaries.attributes[0].levels == ("Weekday", "Weekend")


@pytest.mark.parametrize("by_calendar", [False, True])
def test_the_small_hours_belong_to_the_day_before_however_they_are_dated(study, by_calendar):
    dates = np.where((EPISODES["start"] >= 1440) & by_calendar, "2025-03-15", "2025-03-14")
    run = study(episodes=written(clock).assign(date=dates))
    assert days(run) == {f"{person} 2025-03-14": day for person, day in EXPECTED.items()}


def test_times_in_utc_wait_for_their_zone(study):
    table = written(lambda m: f"{MIDNIGHT + pd.Timedelta(minutes=m + 300):%Y-%m-%dT%H:%MZ}")
    with pytest.raises(InputError, match=r"in UTC.*--timezone"):
        study(episodes=table).study.diaries
    run = study({"reading.timezone": "America/Chicago"}, episodes=table)
    assert days(run) == {f"{person} 2025-03-14": day for person, day in EXPECTED.items()}
    assert run.study.diaries.start == 240


def test_a_string_of_letters_is_a_sequence(study):
    run = study(diaries="id,sequence\n1,OOJAADDDD\n2,OOOJADDDO\n")
    assert days(run) == {"1": "O 2, J 1, A 2, D 4", "2": "O 3, J 1, A 1, D 3, O 1"}


def test_slices_carry_places_weights_and_attributes(study):
    table = slices(lambda n, m: f"act{n}")
    places = slices(lambda n, m: f"where{n}").drop(columns="person").replace("Party", "Bar")
    table = pd.concat([table, places], axis=1).assign(sex=list("FMF"), weight=[1, 2, 3])
    diaries = study(diaries=table).study.diaries
    assert diaries.places_recorded
    assert "Bar" in diaries.place_names
    assert diaries.weights.tolist() == [0.5, 1, 1.5]
    assert [attribute.label for attribute in diaries.attributes] == ["Gender"]


def test_persons_numbered_within_households_stay_apart_and_get_their_households(study):
    episodes = written(clock).assign(household=EPISODES["person"].map({"0970": 1, "b": 1, "c": 2}))
    episodes["person"] = episodes["person"].map({"0970": 1, "b": 2, "c": 1})
    run = study(
        episodes=episodes,
        persons="household,person,age\n1,1,40\n1,2,9\n2,1,70\n",
        households="household,income\n1,high\n2,low\n",
    )
    assert days(run) == dict(zip(["1-1", "1-2", "2-1"], EXPECTED.values(), strict=True))
    diaries = run.study.diaries
    found = {
        a.key: [a.levels[level] for level in levels]
        for a, levels in zip(diaries.attributes, diaries.levels.T, strict=True)
    }
    assert found == {
        "age": ["35 to 44", "Under 16", "65 or more"],
        "income": ["high", "high", "low"],
        "household_structure": ["One adult with children"] * 2 + ["One adult"],
    }


def test_weekdays_and_weekends_can_be_studied_apart_and_days_share_a_weight(study):
    two_days = pd.concat([written(clock).assign(day=day) for day in ("Fri", "Sat")])
    files = {"episodes": two_days, "persons": "person,age,weight\n0970,30,10\nb,20,20\nc,80,30\n"}
    both = study(**files).study.diaries
    assert sorted(both.table["weight"]) == [5, 5, 10, 10, 15, 15]
    assert "age" in [attribute.key for attribute in both.attributes]
    assert set(days(study({"diaries.days": "weekend"}, **files))) == {"0970 Sat", "b Sat", "c Sat"}


def test_unsound_diaries_are_left_out_each_with_its_reason(study):
    trips = TRIPS + "d,08:00,,Work\ne,08:00,09:00,Work\ne,08:30,09:30,Home\n"
    persons = (
        "person,started_at_home\n" + "".join(f"{p},Yes\n" for p in ["0970", *"bcdef"]) + "g,No\n"
    )
    persons += "h,Yes\ni,Yes\n"
    left_out = study(trips=trips, persons=persons).study.diaries.left_out
    assert dict(zip(left_out["person"], left_out["reason"], strict=True)) == {
        "d": "trip_untimed",
        "e": "trips_overlap",
        "g": "away",
    }


def test_a_short_gap_is_marked_and_a_long_one_leaves_the_diary_out(study):
    assert days(study(episodes=written(clock).drop(index=[1, 5]))) == {
        "0970": EXPECTED["0970"].replace("Travel", "Not recorded", 1),
        "c": "Home 96",
    }


def test_replicate_weights_are_not_time_slices(study):
    replicates = {f"weight{n}": np.arange(3) + n for n in range(1, 97)}
    persons = pd.DataFrame({"person": list(EXPECTED), "weight": 1, **replicates})
    assert days(study(trips=TRIPS, persons=persons)) == EXPECTED


def test_activities_can_be_merged(study):
    run = study({"diaries.activities": {"Work": "Out", "Party": "Out"}}, episodes=written(clock))
    assert run.study.diaries.activity_names == ("Home", "Out", "Travel")


@pytest.mark.parametrize(
    ("changes", "tables", "words"),
    [
        ({}, {"persons": PERSONS}, "no diaries in persons.csv"),
        (
            {},
            {"e": written(clock).rename(columns={"activity": "x"})},
            "e.csv has no column for act",
        ),
        ({}, {"e": written(lambda m: "soon")}, "e.csv has no times that can be read"),
        (
            {},
            {"trips": TRIPS, "persons": "person,age\n970,3\nB,4\n"},
            "most diaries' persons are not in",
        ),
        ({}, {"trips": TRIPS, "p": PERSONS + "d,1\ne,2\nf,3\nc,81\n"}, "different rows for .* 'c'"),
        ({}, {"trips": TRIPS, "p": "person,weight\n0970,\nb,0\nc,4\n"}, "no survey weight"),
        ({}, {"s": slices(lambda n, m: f"t{n}").assign(person="x")}, "as if of several days"),
        ({"diaries.days": "weekend"}, {"trips": TRIPS}, "do not say which diaries"),
    ],
)
def test_what_cannot_be_used_is_named(study, changes, tables, words):
    with pytest.raises(InputError, match=words):
        study(changes, **tables).study.diaries


@given(
    st.lists(
        st.tuples(st.integers(0, 1439), st.integers(0, 900)),
        min_size=1,
        max_size=8,
        unique_by=lambda e: e[0],
    )
)
def test_a_slice_has_the_latest_episode_under_way_at_its_middle(spans):
    table = pd.DataFrame(
        [(0, -1, s, s + n) for s, n in spans], columns=["diary", "carried_to", "from", "until"]
    )
    expected = [
        max(((s, row) for row, (s, n) in enumerate(spans) if s <= middle < s + n), default=(0, -1))[
            1
        ]
        for middle in np.arange(5, 1440, 10)
    ]
    assert episode_at_each_slice(table, 1, 10)[0].tolist() == expected


def test_spells_keep_only_the_order():
    assert spells(np.array([[0, 0, 1, 0], [2, 2, 2, 2]])).tolist() == [[0, 1, 0], [2, -1, -1]]


def test_places_are_inferred_from_names():
    names = ["Work from home", "Work at a non-home site", "Sleeping", "Commute", "Homework", "Gym"]
    assert list(map(place_of, names)) == ["Home", "Work", "Home", "Travel", "Other", "Other"]


def test_the_national_survey_reads_alike_from_episodes_and_from_trips(shared, tmp_path):
    folder = shared / "data" / "diaries" / "nhts_2022"
    # Its episodes were derived with every last activity running to the end of the day.
    as_derived = ActivitySettings().changed({"diaries.send_home": False})
    as_it_lies, from_trips = (
        LocalRun(KIND, as_derived, {"files": paths}, tmp_path)
        for paths in ([folder], [folder / "trips.csv.gz", folder / "persons.csv.gz"])
    )
    read = days(as_it_lies)
    assert len(read) == 16_589
    assert days(from_trips) == read
    letters = pd.read_csv(shared / "reference" / "alignment" / "codes.csv", index_col=0)["activity"]
    for person, day, _ in pd.read_csv(shared / "reference" / "alignment" / "input.csv").to_numpy():
        assert read[person] == ", ".join(
            f"{letters[a]} {len(list(run))}" for a, run in groupby(day)
        )


def test_plans_need_no_start_for_the_first_episode_and_no_end_for_the_last(study):
    plans = EPISODES.assign(
        start=60 * EPISODES["start"].where(EPISODES["start"] > 240),
        end=60 * EPISODES["end"].where(EPISODES["end"] < 1680),
    )
    assert days(study(plans=plans)) == EXPECTED


@pytest.mark.parametrize(("count", "first"), [(48, 1), (96, 0), (144, 1)])
def test_a_row_for_each_numbered_slot_fills_the_day(study, count, first):
    day = ["Sleep"] * (count // 4) + ["Work"] * (count // 2) + ["Home"] * (count // 4)
    rows = pd.DataFrame({"id": "a", "time": np.arange(count) + first, "activity": day})
    diaries = study(slots=rows).study.diaries
    hours = np.bincount(diaries.activities[0]) * diaries.slice_minutes / 60
    assert dict(zip(diaries.activity_names, hours, strict=True)) == {
        "Sleep": 6,
        "Work": 12,
        "Home": 6,
    }


def test_slots_are_still_offered_after_another_answer(study):
    rows = pd.DataFrame({"id": "a", "time": np.arange(48), "activity": "Home"})
    answered = {("reading", "files", "slots.csv"): {"answers": {"time_form": "hours"}}}
    questions = study(answered, slots=rows).study.data.files[0].questions
    assert "slots" in next(each for each in questions if each.key == "time_form").choices


def test_nobody_exercises_all_night_for_want_of_a_trip_home(study):
    rows = [
        ("walker", "08:00", "08:30", "Home", "Gym"),
        ("guest", "08:00", "08:30", "Home", "Visit"),
    ]
    rows += [
        ("late", "02:00", "03:30", "Home", "Gym"),
        ("waker", "08:00", "08:30", "Visit", "Home"),
    ]
    for number in range(80):
        away = "Gym" if number % 2 else "Visit"
        rows += [(number, "08:00", "08:30", "Home", away), (number, "09:30", "10:00", away, "Home")]
    columns = ["person", "depart", "arrive", "from_activity", "to_activity"]
    run = study(trips=pd.DataFrame(rows, columns=columns))
    read = days(run)
    assert read["walker"] == "Home 16, Travel 2, Gym 4, Home 74"
    assert read["guest"] == "Home 16, Travel 2, Visit 78"
    assert read["late"] == "Home 88, Travel 6, Gym 2"
    assert [(n.code, n.values) for n in run.study.diaries.notes] == [
        ("activities.sent_home", {"n": 1})
    ]
