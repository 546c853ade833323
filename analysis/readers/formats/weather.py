"""Exports of weather records."""

import re
from collections.abc import Mapping
from itertools import pairwise

from scenarist.analysis.errors import InputError
from scenarist.analysis.readers.formats.format import Format, found_in, title_text
from scenarist.analysis.readers.roles import squashed
from scenarist.analysis.readers.table import InputTable

# Airport reports give the rain since the last routine report, so reports within an hour overlap.
_AIRPORT = {"totals": "running", "stamps": "end", "usual_date_order": "month-first"}
_METEOSTAT = {"stamps": "end", "precipitation_unit": "mm"}
_ENDS_IN_UTC = {"clock": "utc", "stamps": "end"}
_UTC_NAMES = ("", "utc", "gmt", "etc/utc")


def _lcd_units(table: InputTable) -> Mapping[str, str]:
    """Both versions have the same columns. Only the newer, metric one has ids like USW00014939."""
    station = "".join(table.sample(table.roles["station"])[:1]) if "station" in table.roles else ""
    if not re.fullmatch(r"[A-Z]{2}\w{9}|WBAN:\d+|[\dA]\d{10}(\.0)?|[\d.]+E\+10", station):
        return {}
    return {"precipitation_unit": "mm" if station[:2].isalpha() and station[:4] != "WBAN" else "in"}


def _mesonet_clock(table: InputTable) -> Mapping[str, str]:
    """The zone is UTC unless another was asked for, which shows in the preamble or the header."""
    text = f"{title_text(table)}\n{table.roles.get('time', '')}"
    zone = found_in(text, zone=r"(?:Time Zone\s*->\s*|valid ?\()([\w/+-]+)").get("zone", "")
    unit = {"precipitation_unit": "mm" if table.roles.get("precipitation") == "p01m" else "in"}
    if not zone:
        return unit | {"usual_clock": "utc"}
    return unit | (
        {"clock": "utc"} if zone.lower() in _UTC_NAMES else {"clock": "local", "zone": zone}
    )


def _open_meteo_clock(table: InputTable) -> Mapping[str, str]:
    """Every stamp has the offset in force on the day of the download, whatever its season."""
    about = {
        squashed(name): value
        for names, values in pairwise(table.header.title)
        for name, value in zip(names, values, strict=False)
    }
    offset = about.get("utcoffsetseconds", "").removesuffix(".0")
    if not offset.lstrip("-").isdecimal():
        raise InputError("corridor.no_offset", table.name)
    zone = about.get("timezone", "")
    facts = {"clock": "offset", "offset": offset}
    return facts | ({} if zone.lower() in _UTC_NAMES else {"zone": zone})


FORMATS = (
    Format(
        "NOAA Local Climatological Data",
        "weather",
        "DATE, HourlyPrecipitation|HOURLYPrecip, REPORT_TYPE|REPORTTPYE|DailyPrecipitation",
        roles={
            "precipitation": "HourlyPrecipitation|HOURLYPrecip",
            "report_type": "REPORT_TYPE|REPORTTPYE",  # so spelled until 2019
            "snow": "",
        },
        states={**_AIRPORT, "clock": "standard", "layout": "lcd"},
        inspect=_lcd_units,
    ),
    Format(
        "NOAA Integrated Surface Database",
        "weather",
        "DATE, REPORT_TYPE, AA1|WND|TMP",
        roles={"precipitation": "AA1"},
        states={**_AIRPORT, "clock": "utc", "precipitation_unit": "tenths-mm", "layout": "isd"},
    ),
    Format(
        "NOAA GHCN hourly",
        "weather",
        "precipitation, precipitation_Measurement_Code",
        roles={"report_type": "precipitation_Report_Type"},
        states={**_AIRPORT, "clock": "utc", "precipitation_unit": "mm"},
    ),
    Format(
        "NOAA hourly precipitation",
        "weather",
        "DATE, HPCP",
        states={"clock": "standard", "stamps": "end", "layout": "hpcp"},
    ),
    Format(
        "Iowa Mesonet ASOS",
        "weather",
        "p01i|p01m",
        states=_AIRPORT,
        inspect=_mesonet_clock,
    ),
    Format(
        "Meteostat",
        "weather",
        "prcp, wspd|wdir|coco, pres|tsun|dwpt",
        roles={"snow": ""},  # the depth on the ground
        states={**_METEOSTAT, "usual_clock": "utc"},
    ),
    Format(
        "Meteostat",
        "weather",
        "date, hour, temp, dwpt, rhum, prcp, snow depth, wdir, wspd, wpgt, pres, tsun, coco",
        row=r"\d{4}-\d\d-\d\d,\d\d?(,-?[\d.]*){11}",
        states={**_METEOSTAT, "clock": "utc"},
    ),
    Format(
        "NOAA Global Summary of the Day",
        "weather",
        "DATE, PRCP, FRSHTT|SNDP",
        roles={"conditions": "FRSHTT"},
        states={"precipitation_unit": "in", "layout": "gsod"},
    ),
    Format(
        "DWD station data",
        "weather",
        "STATIONS_ID, MESS_DATUM, R1|RWS_10|RSK|RS",
        roles={"station": "STATIONS_ID", "time": "MESS_DATUM", "precipitation": "R1|RWS_10|RSK|RS"},
        states={**_ENDS_IN_UTC, "precipitation_unit": "mm", "zone": "Europe/Berlin"},
    ),
    Format(
        "KNMI station data",
        "weather",
        "STN, YYYYMMDD, RH",
        roles={"station": "STN", "date": "YYYYMMDD", "time": "HH|H", "precipitation": "RH"},
        states={
            **_ENDS_IN_UTC,
            "precipitation_unit": "tenths-mm",
            "zone": "Europe/Amsterdam",
            "trace": "-1",
        },
    ),
    Format(
        "Météo-France hourly",
        "weather",
        "NUM_POSTE, AAAAMMJJHH, RR1",
        roles={"station": "NUM_POSTE", "time": "AAAAMMJJHH", "precipitation": "RR1"},
        states={**_ENDS_IN_UTC, "precipitation_unit": "mm"},
    ),
    Format(
        "Met Office MIDAS hourly rain",
        "weather",
        "ob_end_time, prcp_amt",
        roles={"station": "src_id", "time": "ob_end_time", "precipitation": "prcp_amt"},
        states={**_ENDS_IN_UTC, "precipitation_unit": "mm", "zone": "Europe/London"},
    ),
    Format("NOAA GHCN daily", "weather", "DATE, PRCP", states={"layout": "ghcn"}),
    Format(
        "NOAA GHCN daily",
        "weather",
        "STATION, DATE, ELEMENT, PRCP, Measurement Flag, Quality Flag, Source Flag, Time read",
        row=r"[A-Z]{2}\w{9},\d{8},[A-Z]\w{3},-?\d+(,.*)?",
        states={"precipitation_unit": "tenths-mm", "layout": "ghcn"},
    ),
    Format(
        "Open-Meteo",
        "weather",
        "time, precipitation (mm)|precipitation (inch)|rain (mm)|rain (inch)"
        "|precipitation_sum (mm)|precipitation_sum (inch)",
        states={"stamps": "end"},
        inspect=_open_meteo_clock,
        title="utc_offset_seconds",
    ),
    Format(
        "OpenWeather, with traffic counts",
        "detectors+weather",
        "rain_1h, traffic_volume",
        states={"precipitation_unit": "mm"},
    ),
)
