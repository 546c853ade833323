"""The tables of a diary survey, and the names that their columns usually have."""

from dataclasses import replace

from scenarist.analysis.readers.roles import Column, Layout

_PERSON = Column(
    "person",
    "person id, person, pid, per id, person no, person number, per no, pnum, respondent id, "
    "respondent, resp id, individual id, individual, tucaseid, case id, diary id, diary, "
    "participant id, participant, user id, agent id, id",
    required=True,
)
_HOUSEHOLD = Column("household", "household id, household, hh id, house id, hid, hh, hh no, sampno")
_DAY = Column(
    "day",
    "date, travel date, diary date, survey date, day, diary day, day id, day number, day num, "
    "day no",
)
_WEEKDAY = Column(
    "weekday",
    "day of week, day of the week, day type, weekday, dow, travel day, travel dow, travday, "
    "tudiaryday, weekend, is weekend, is weekday",
)
_WEIGHT = Column(
    "weight",
    "person weight, weight, survey weight, sample weight, sampling weight, final weight, wtperfin, "
    "tufinlwgt, tufnwgtp, per weight, expansion factor, expansion weight, wgt, wt",
    "number",
)
_ORDER = Column(
    "order",
    "trip no, trip number, trip num, episode no, episode number, episode, activity no, seq, "
    "sequence no, order, tdtrpnum, tuactivity n",
    "number",
)
_ATTRIBUTE_NAMES = {
    "age": "age, r age, teage, person age, age years, age group, age band, age category",
    "gender": "gender, sex, r sex imp, r sex, tesex",
    "employment": "employment, employment status, worker, work status, employed, telfs, "
    "labour force status, labor force status, economic activity",
    "income": "household income, hh income, income, hhfaminc imp, hhfaminc, family income, "
    "income group, income band, income category",
    "person_type": "person type, ptype, person category, non worker status, prmact, occupation",
    "student": "student, student status, is student",
    "driver": "driver, licence, license, driving licence, drivers license, has license",
    "household_size": "household size, hh size, persons in household, num people",
    "household_structure": "household structure, household type, hh type, life cycle, lif cyc",
    "vehicles": "household vehicles, vehicles, hh vehicles, hhvehcnt, cars, num vehicles, autos",
    "area": "urban rural, area type, urbrur, urban",
}
ATTRIBUTES = tuple(Column(key, names) for key, names in _ATTRIBUTE_NAMES.items())
_OF_A_DIARY = (_HOUSEHOLD, _DAY, _WEEKDAY, _WEIGHT)

_STARTS = (
    "start, start time, begin, begin time, started at, starttim, tustarttim, time from, from time, "
    "start minute, start hour"
)
_ENDS = (
    "end, end time, finish, finish time, finished at, ended at, stop, stop time, tustoptime, "
    "time to, to time, end minute, end hour"
)
_ACTIVITIES = (
    "activity, activity type, activity name, main activity, primary activity, activity code, act, "
    "act type, act code, activity label, activity category, activity description, activity desc, "
    "trcode, trcodep, purpose, state"
)
_PLACES = "location, location type, place, place type, where, tewhere, loc"


def _of_episodes(edge: str) -> str:
    return ", ".join(
        f"{what} {edge}{time}" for what in ("activity", "act", "episode") for time in ("", " time")
    )


EPISODES = Layout(
    "episodes",
    (
        _PERSON,
        Column("start", f"{_STARTS}, {_of_episodes('start')}, from, time, slot", required=True),
        Column("end", f"{_ENDS}, {_of_episodes('end')}, to"),
        Column("duration", "duration, tuactdur24, dur, minutes", "number"),
        Column("activity", _ACTIVITIES, required=True),
        Column("place", _PLACES),
        _ORDER,
        *_OF_A_DIARY,
    ),
)
TRIPS = Layout(
    "trips",
    (
        _PERSON,
        Column(
            "start",
            f"depart, departure, depart time, departure time, dep time, strttime, {_STARTS}",
            required=True,
        ),
        Column(
            "end", f"arrive, arrival, arrive time, arrival time, arr time, {_ENDS}", required=True
        ),
        Column(
            "activity",
            "to activity, destination activity, destination purpose, dest purpose, d purpose, "
            f"to purpose, purpose to, whyto, trip purpose, {_ACTIVITIES}",
            required=True,
        ),
        Column(
            "origin",
            "from activity, origin activity, origin purpose, o purpose, from purpose, "
            "purpose from, whyfrom",
        ),
        Column(
            "place", f"to location, to place, destination location, destination type, {_PLACES}"
        ),
        Column("origin_place", "from location, from place, origin location, origin type"),
        _ORDER,
        _HOUSEHOLD,
        _DAY,
        _WEEKDAY,
    ),
)
SLICES = Layout(
    "slices",
    (
        replace(_PERSON, required=False),
        Column("sequence", "sequence, activity sequence"),
        *_OF_A_DIARY,
    ),
)
PERSONS = Layout(
    "persons",
    (
        _PERSON,
        *_OF_A_DIARY,
        *ATTRIBUTES,
        Column("at_home", "started at home, began at home, frsthm"),
    ),
)
HOUSEHOLDS = Layout(
    "households",
    (
        replace(_HOUSEHOLD, required=True),
        _WEEKDAY,
        replace(_WEIGHT, names=f"household weight, hh weight, wthhfin, {_WEIGHT.names}"),
        *ATTRIBUTES,
    ),
)
LAYOUTS = {layout.key: layout for layout in (EPISODES, TRIPS, SLICES, PERSONS, HOUSEHOLDS)}
