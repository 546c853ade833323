"""Exports of detector readings, probe travel times and their lists of places."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise

from scenarist.analysis.readers.formats.format import Format, found_in, title_text
from scenarist.analysis.readers.table import InputTable

CALTRANS = {"zone": "America/Los_Angeles", "usual_date_order": "month-first"}
_US = {"usual_date_order": "month-first", "speed_unit": "mph"}
_OF_TMAS = {"layout": "tmas", "repeats": "first", "country": "US"}
_STATE = {"group": "State code|State FIPS|FIPS State Code"}  # an id is local to its state
_TMAS = partial(Format, "FHWA TMAS volume", "detectors", roles=_STATE, states=_OF_TMAS)
_WEBTRIS = {"zone": "Europe/London", "usual_date_order": "day-first", "repeats": "first"}
_TMAS_FIELDS = (
    "Record type, State code, F system, Station id, Travel dir, Travel lane, Year, Month, Day, "
    f"Day of week, {', '.join(f'Hour {hour:02d}' for hour in range(24))}, Restrictions"
)
_PORTAL = {**_US, "zone": "America/Los_Angeles", "occupancy_unit": "percent"}


def _pems_station(table: InputTable) -> Mapping[str, str]:
    """A web report names its station only on its description sheet."""
    return found_in(table.name, station=r"(?<!\d)(?!20\d{4}\b)(\d{6,7})(?!\d)") | found_in(
        title_text(table),
        station=r"Segment Name,.*?VDS (\d+)",
        type=r"Segment Name,(.*?) VDS",
        name=r"Segment Name,.*?VDS \d+ - (.*)",
    )


def _webtris_site(table: InputTable) -> Mapping[str, str]:
    below = (row for above, row in pairwise(table.header.title) if "site" in "".join(above).lower())
    site = next(below, ())
    return found_in(
        ",".join(site),
        station=r"(?:site at |site )([^;,]+?)(?: priority| on link|;|,|$)",
        road=r"\b([MA]\d+)\b",
        direction=r"; *((?:north|south|east|west)bound|(?:anti-?)?clockwise)",
    )


FORMATS = (
    Format(
        "RITIS detector readings",
        "detectors",
        "zone_id, measurement_start",
        states={**_US, "occupancy_unit": "percent"},
    ),
    Format(
        "RITIS detector inventory",
        "stations",
        "zone_id, display_name, road",
        roles={"name": "display_name"},
    ),
    Format(
        "PeMS clearinghouse station data",
        "detectors",
        "Timestamp, Station, District, Freeway, Direction, Lane type, Station length, Samples, "
        "% Observed, Total flow, Avg occupancy, Avg speed",
        row=r"[^,]{8,30}(,[\d.]+){3},[NSEW],[A-Z]{2}(,.*)?",
        states={
            **CALTRANS,
            "speed_unit": "mph",
            "occupancy_unit": "fraction",
            "repeats": "first",
            "usual_interval": "300",
        },
    ),
    Format(
        "PeMS clearinghouse station data",
        "detectors",
        "Timestamp, Station, District, Freeway, Lane type",  # under a header that a user added
        states={**CALTRANS, "speed_unit": "mph", "repeats": "first"},
    ),
    Format("PeMS station metadata", "stations", "ID, Fwy, Dir, Abs_PM", states=CALTRANS),
    Format("PeMS station list", "stations", "ID, Fwy, Abs PM, CA PM, Lanes", states=CALTRANS),
    Format(
        "PeMS time series report",
        "detectors",
        "5 Minutes|Hour|Day|Sample Time, # Lane Points, % Observed",
        roles={"time": "5 Minutes|Hour|Day|Sample Time", "day": ""},
        states={"zone": CALTRANS["zone"], "repeats": "first"},
        inspect=_pems_station,
    ),
    _TMAS(
        _TMAS_FIELDS,
        row=r"3\d\d\w\w.{6}\d\d20\d\d[01 ]\d[0-3 ]\d[1-7 ][-\d ]{120}[0-5]",
        widths=(1, 2, 2, 6, 1, 1, 4, 2, 2, 1, *[5] * 24, 1),
    ),
    _TMAS(
        _TMAS_FIELDS,
        row=r"3\d\d\w\w.{6}\d\d[\d ]{7}[-\d ]{5,121}",
        widths=(1, 2, 2, 6, 1, 1, 2, 2, 2, 1, *[5] * 24, 1),
    ),
    _TMAS(_TMAS_FIELDS, row=r"[3V],\d\d?,\w\w?,\w+,\d,\d(,\d+){3},\d?(,[-\d]*){24,25}"),
    _TMAS("Station_Id, Travel_Dir, Travel_Lane, Hour_00"),
    Format(
        "FHWA TMAS classification",
        "detectors",
        "Station_Id, Travel_Dir, Travel_Lane, Hour_Record|Hour, Class_1|Class_01",
        roles={**_STATE, "time": "Hour_Record|Hour"},
        states=_OF_TMAS,
    ),
    Format(
        "FHWA TMAS stations",
        "stations",
        "Record type, State code, Station id, Travel dir, Travel lane, Year, F system, Lanes, "
        "Equipment, Latitude, Longitude, Other codes, Route, Station location",
        roles={**_STATE, "name": "Station location", "direction": ""},
        row=r"S\d\d.{6}\d\d(19|20)\d\d.{86}[\d ]{17}.*",
        widths=(1, 2, 6, 1, 1, 4, 2, 1, 83, 8, 9, 37, 8, 50),
        states=_OF_TMAS,
    ),
    Format(
        "FHWA TMAS stations",
        "stations",
        "Station_Id, Travel_Dir, Posted_Route_Sign_Number",
        states=_OF_TMAS,
        roles={
            **_STATE,
            "road": "Posted_Route_Sign_Number",
            "name": "Station_Location",
            "lanes": "Number_Lanes_In_Direction",
            "direction": "",  # a code, which the volume records repeat
        },
    ),
    Format(
        "WebTRIS site report",
        "detectors",
        "Local Date, Local Time, Total Carriageway Flow",
        # Newer reports stamp an interval with its last minute.
        states={**_WEBTRIS, "speed_unit": "kmh", "interval": "900"},
        inspect=_webtris_site,
    ),
    Format(
        "WebTRIS daily report",
        "detectors",
        "Site Name, Report Date, Time Period Ending, Total Volume",
        states={**_WEBTRIS, "stamps": "start", "interval": "900"},
    ),
    Format(
        "PORTAL loop data", "detectors", "detectorid, starttime, volume, dqflags", states=_PORTAL
    ),
    Format(
        "PORTAL loop data, without its header",
        "detectors",
        "detectorid, starttime, volume, speed, occupancy, status, dqflags",
        row=r"\d+,\d+[-/]\d+[-/]\d+ \d+:[^,]+,\d{0,2},\d{0,3},\d{0,3},[0-5],\d{1,2}",
        states=_PORTAL,
    ),
    Format(
        "PORTAL highways download",
        "detectors",
        "starttime, resolution, detector_id, countreadings",
        states={**_PORTAL, "volume_unit_unsure": "yes"},
    ),
    Format(
        "PORTAL station or detector list",
        "stations",
        "stationid, highwayid, milepost",
        states=_PORTAL,
    ),
    Format(
        "Turning movement counts",
        "detectors",
        "NBL|NBT|NBR|SBL|SBT|SBR, EBL|EBT|EBR|WBL|WBT|WBR",
        roles={"station": "", "volume": ""},
    ),
    Format(
        "New York City automated counts",
        "detectors",
        "Yr, M, D, HH, MM, Vol",
        roles={"month": "M", "day": "D", "time": "HH", "minute": "MM", "milepost": ""},
    ),
    Format(
        "SCATS volumes",
        "detectors",
        "SCATS Number, Location, V00, V95",
        roles={"station": "Location", "site": "SCATS Number", "lane": "VR Internal Loc"},
        states={"named_with_site": "yes"},
    ),
    Format(
        "SCATS detector volumes",
        "detectors",
        "NB_SCATS_SITE, QT_INTERVAL_COUNT, NB_DETECTOR, V00",
        roles={"site": "NB_SCATS_SITE", "station": "NB_DETECTOR", "date": "QT_INTERVAL_COUNT"},
        states={"named_with_site": "yes"},
    ),
    Format(
        "ATSPM controller events",
        "detectors",
        "DeviceId|SignalID, Timestamp, EventId|EventCode, Parameter|EventParam",
        roles={
            "site": "DeviceId|SignalID",
            "station": "Parameter|EventParam",
            "measure_name": "EventId|EventCode",
        },
        states={"rows": "vehicle", "named_with_site": "yes", "counted": "82"},  # detector on
    ),
    # Nothing in these two says that a time ends its hour, or that a speed is in km/h.
    Format(
        "Paris permanent counts",
        "detectors",
        "Identifiant arc|iu_ac, Date et heure de comptage|t_1h",
        roles={
            "station": "Identifiant arc|iu_ac",
            "name": "Libelle",
            "volume": "Débit horaire|q",
            "occupancy": "Taux d'occupation|k",
            "time": "Date et heure de comptage|t_1h",
        },
        states={"usual_stamps": "end", "occupancy_unit": "percent", "zone": "Europe/Paris"},
    ),
    Format(
        "CityPulse road traffic",
        "detectors",
        "avgMeasuredTime, avgSpeed, vehicleCount, REPORT_ID",
        roles={"station": "REPORT_ID"},
        states={"speed_unit": "kmh", "zone": "Europe/Copenhagen"},
    ),
    Format("NPMRDS or INRIX TMC travel times", "probe", "tmc_code, measurement_tstamp", states=_US),
    Format("INRIX XD travel times", "probe", "xd_id, measurement_tstamp", states=_US),
    Format("TMC identification", "segments", "tmc, miles, road_order|road", states=_US),
    Format("XD identification", "segments", "xd, miles", states=_US),
)
