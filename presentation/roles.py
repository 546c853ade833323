"""What the kinds of table, and the meanings of their columns, are called."""

from scenarist.analysis.activities.attributes import LABELS
from scenarist.analysis.climate.parameters import KNOWN
from scenarist.analysis.inputs import SKIP

CONTENT_TITLES = {
    "detectors": "Detector readings",
    "probe": "Probe travel times",
    "incident": "Incidents",
    "work_zone": "Work zones",
    "special_event": "Special events",
    "weather": "Weather",
    "detectors+weather": "Detector readings and weather",
    "stations": "Station list",
    "segments": "Segment list",
    "episodes": "Diaries as episodes",
    "trips": "Diaries as trips",
    "slices": "Diaries as time slices",
    "persons": "Persons",
    "households": "Households",
    "years": "Climate by station and year",
    "links": "Stations and links",
    "simulated": "Simulation output",
    "points": "GPS points",
    "lines": "Trips as lines",
    SKIP: "Leave it out",
}
# A role that is not here is called by its key: lanes_blocked is "Lanes blocked".
_ROLES = {
    "time": "Time, or date and time",
    "date": "Date, if apart from the time",
    "day": "Day of the month",
    "week": "ISO week, if the day is of the week",
    "half": "AM or PM",
    "site": "Intersection",
    "group": "Second part of the station's name",
    "class": "Vehicle class",
    "measure_name": "Name of the row's measure",
    "value": "Value of the row's measure",
    "trucks": "Number of trucks",
    "truck_pct": "Percent of trucks",
    "observed": "Percent observed",
    "filled": "Marked as estimated",
    "lanes": "Number of lanes",
    "confidence": "Confidence score",
    "order": "Order along the road",
    "end_date": "End date, if apart from the time",
    "id": "Identifier",
    "location": "Location in words",
    "snow": "Snowfall",
    "conditions": "Weather in words",
    "conditions_2": "More weather in words",
    "detector": "Detector within the station",
    "coordinates": "Latitude and longitude together",
    "timezone": "Time zone",
    "active_from": "In use from",
    "place": "Kind of place",
    "weekday": "Day of the week",
    "weight": "Survey weight",
    "origin": "Activity at the origin",
    "origin_place": "Kind of origin",
    "sequence": "The day as one letter a slice",
    "at_home": "Began the day at home",
    "section": "LTPP section",
    "state_code": "LTPP state code",
    "detectors": "Simulated detectors",
    "seed": "Seed or run",
    "unserved": "Vehicles that never entered",
    "measure": "Name of the measure",
    "unit": "Its unit",
    "vehicle": "Vehicle or object",
    "line": "Line or WKT point",
    **LABELS,
    **{key: parameter.label for key, parameter in KNOWN.items()},
}
_ON_THE_ROAD = {"length": "Length of road", "type": "Lane type"}
_IN_A_DIARY = {"order": "Order in the day", "day": "Date or number of the diary day"}
_BY_CONTENT = {
    "detectors": _ON_THE_ROAD,
    "probe": {"station": "Segment"},
    "incident": {"time": "Start"},
    "work_zone": {"time": "Start"},
    "special_event": {"time": "Start"},
    "weather": {"station": "Weather station", "name": "Station name"},
    "detectors+weather": _ON_THE_ROAD,
    "stations": _ON_THE_ROAD,
    "segments": {"station": "Segment"},
    "episodes": {"duration": "Duration in minutes", **_IN_A_DIARY},
    "trips": {
        "start": "Departure",
        "end": "Arrival",
        "activity": "Activity at the destination",
        "place": "Kind of destination",
        **_IN_A_DIARY,
    },
    "slices": _IN_A_DIARY,
    "persons": _IN_A_DIARY,
    "years": {"name": "Name or state"},
    "links": {"lanes": "Lanes"},
    "simulated": {
        "time": "Start of the interval",
        "end": "End of the interval",
        "date": "Date",
        "year": "Base or design year",
        "location": "Station or segment",
        "link": "Link or detector",
        "value": "Its value",
    },
    "points": {
        "time": "Time",
        "order": "Order, if there is no time",
        "latitude": "Latitude or y",
        "longitude": "Longitude or x",
    },
    "lines": {"time": "Time"},
}


def content_title(content: str | None) -> str:
    return CONTENT_TITLES.get(content or "", content or "")


def role_title(content: str | None, role: str) -> str:
    titles = _ROLES | _BY_CONTENT.get(content or "", {})
    return titles.get(role, role.replace("_", " ").capitalize())
