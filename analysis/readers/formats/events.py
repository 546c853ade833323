"""Exports of incident logs."""

from collections.abc import Mapping

from scenarist.analysis.readers.formats.format import Format, found_in, title_text
from scenarist.analysis.readers.formats.traffic import CALTRANS
from scenarist.analysis.readers.table import InputTable

_CHP = {**CALTRANS, "duration_unit": "minutes"}


def _dates_asked_for(table: InputTable) -> Mapping[str, str]:
    date = r",(\d\d/\d\d/\d{4})"
    found = found_in(title_text(table), first=f"Start Date{date}", last=f"End Date{date}")
    dates = [f"{text[6:]}-{text[:2]}-{text[3:5]}" for text in found.values()]
    return {"covers": "..".join(dates)} if len(dates) == 2 else {}


FORMATS = (
    Format(
        "CHP incidents (PeMS clearinghouse)",
        "incident",
        "Incident id, CC code, Number, Timestamp, Description, Location, Area, Zoom map, TB xy, "
        "Latitude, Longitude, District, County, City, Freeway, Direction, State PM, Abs PM, "
        "Severity, Duration",
        row=r"[\d.]+,[A-Z]{4},[\d.]+,\d[^,]+(,[^,]*){14,}",
        states=_CHP,
    ),
    Format(
        "CHP incident details",
        "skip",
        "Incident id, Detail id, Timestamp, Text",
        row=r"\d{7,},\d{7,},\d\d/\d\d/\d{4} [\d:]+,.*[A-Za-z].*",
    ),
    Format(
        "CHP incidents (PeMS report)",
        "incident",
        "Incident Id, Start Time, Duration (mins), Freeway, Abs PM",
        states=_CHP,
        inspect=_dates_asked_for,
    ),
    Format(
        "RITIS events",
        "incident",
        "Standardized Type|Agency-specific Type|EDC Incident Type, Start time",
        states={"usual_date_order": "month-first"},
    ),
    Format(
        "WZDx work zone feed",
        "work_zone",
        "start_date, end_date, vehicle_impact",
        roles={
            "time": "start_date",
            "end": "end_date",
            "date": "",
            "end_date": "",
            "road": "road_names|road_name",
            "milepost": "beginning_milepost",
            "lanes_blocked": "vehicle_impact",
        },
    ),
    Format(
        "511 NY events",
        "incident",
        "Event Type, Facility Name, Create Time, Close Time",
        states={"usual_date_order": "month-first", "zone": "America/New_York"},
    ),
)
