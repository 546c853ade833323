"""The kinds of table in a corridor study, and the usual names of their columns."""

from scenarist.analysis.readers.roles import Column, Layout

_TIME = (
    "timestamp, date time, time stamp, date and time, start time, interval start, time start, "
    "start, start date time, period start, hour beginning, hour starting, measurement start, "
    "measurement tstamp, local time, time, valid, observation time, measurement time, obs time, "
    "count time, sample time, hour ending, interval end, period end, time period ending, end time, "
    "time end, end, time of day, tod, datetime beginning, ts, dt, interval, period, hour, hr, "
    "minute of day, minutes since midnight, minutes after midnight, seconds since midnight"
)
_DATE = "date, local date, count date, report date, start date, obs date, observation date"
TIME = (
    Column("time", _TIME),
    Column("date", _DATE),
    Column("year", "year, year record, yr, yyyy, an, année, jahr, jaar, año, ano, anno, år, vuosi"),
    Column("month", "month, month record, mo, mm, mois, monat, maand, mes, mese, kuukausi"),
    Column("day", "day, day record, day of month, dy, dd, jour, tag, dag, día, dia, giorno, päivä"),
    Column("week", ""),
    Column("minute", "minute"),
    Column("half", "am pm, meridiem"),
)
_ROAD = Column(
    "road",
    "road, freeway, fwy, route, highway, roadway, road name, roadway name, facility name, "
    "facility, corridor, route name, road number, road num, street, rte",
)
_DIRECTION = Column(
    "direction",
    "side of hwy, direction, dir, travel dir, direction of travel, travel direction, "
    "freeway direction, bound",
)
_MILEPOST = Column(
    "milepost",
    "abs pm, absolute pm, absolute postmile, milepost, mile marker, postmile, mile point, mp, mm, "
    "mile, km, kilometre, kilometer, km post, chainage, position, begin milepost, start milepost",
)
_COORDINATES = (
    Column("latitude", "latitude, lat, start latitude, start lat, nb latitude"),
    Column(
        "longitude",
        "longitude, lon, lng, long, start longitude, start lng, start lon, nb longitude",
    ),
)
_PLACE = (_ROAD, _DIRECTION, _MILEPOST, *_COORDINATES)
_DETECTOR = "detector, detector id, det id, detector name, loop, loop id"
_STATION = (
    "station, station id, station number, station no, station code, vds, vds id, zone id, zone, "
    f"{_DETECTOR}, sensor, sensor id, counter, counter id, count station, atr, device id, site, "
    "site id, site number, scats number, location id, link id, link, segment id, segment, gantry, "
    "station name, site name, location"
)
_ABOUT_STATION = (
    Column("name", "name, station name, location description, location text, location"),
    *_PLACE,
    Column("length", "length, station length, segment length"),
    Column("lanes", "lanes, number of lanes, number lanes, num lanes, lane count"),
    Column("type", "lane type, station type, type, location type, ramp type"),
)
_GROUP = Column("group", "")
_CLASS = Column("class", "vehicle class, veh class, class, vehicle type, fhwa class")
_READINGS = (
    Column("station", _STATION),
    Column(
        "site",
        "site, site id, scats number, intersection, intersection id, int id, "
        "signal id, signal, device id, controller id",
    ),
    _GROUP,
    Column("lane", f"lane, lane number, lane no, lane num, lane id, travel lane, {_DETECTOR}"),
    Column(
        "volume",
        "volume, total volume, traffic volume, vol, flow, total flow, total carriageway flow, "
        "count, counts, vehicle count, veh count, traffic count, total count, vehicles, flow "
        "rate, hourly volume, volume 15 min, factored up volume, traffic flow, traffic, vph, veh",
    ),
    Column(
        "speed",
        "speed, avg speed, average speed, mean speed, speed avg, speed mean, speed value, spd, "
        "volume weighted speed, avg mph, velocity, mph, kmh, kph",
    ),
    Column("occupancy", "occupancy, avg occupancy, average occupancy, mean occupancy, occ"),
    _CLASS,
    Column("measure_name", ""),
    Column("value", ""),
    Column("trucks", ""),
    Column("truck_pct", ""),
    Column("observed", "pct observed, percent observed, percent obs, pct obs, observed"),
    Column("filled", "filled, imputed, estimated"),
    *_ABOUT_STATION,
)
_SEGMENT = "tmc code, tmc, tmc id, xd id, xd, xd seg id, segment, segment id, link id, link"
_ABOUT_SEGMENT = (
    Column("name", "intersection, name, segment name"),
    _ROAD,
    Column("direction", f"{_DIRECTION.names}, bearing"),
    Column("order", "road order, order, sequence, seq"),
    Column("length", "miles, length, segment length, distance"),
    *_COORDINATES,
)
_RAIN = (
    Column(
        "precipitation",
        "precipitation, precip, prcp, hourly precipitation, precipitation sum, total "
        "precipitation, total precip, precipitation amount, precip amount, precipitation total, "
        "rainfall, rain, rain 1h, rain sum, total rain, rainfall amount, hourly rain, hourly "
        "rainfall, daily rain, daily rainfall, daily precipitation, precipitation rate, precip "
        "rate, rain rate, precip intensity, rain intensity, p01i, p01m, hpcp, ppt, pcp, rr",
    ),
    Column("snow", "snowfall, snow, snow 1h, snowfall sum, total snow, daily snowfall"),
    Column(
        "conditions",
        "wxcodes, presentwx, hourly present weather type, weather main, conditions, weather, "
        "condition, weather condition, weather conditions, present weather, weather type, wx, "
        "pres wx aw1, pres wx mw1",
    ),
    Column(
        "conditions_2",
        "weather description, precip type, precipitation type, road condition, surface condition",
    ),
)
_EVENT = (
    Column(
        "time",
        "start, start time, start date time, started, started at, begin, begin time, incident "
        "start, event start, time start, start timestamp, create time, created, reported, time "
        "reported, reported time, open time, opened, detected, notification time, timestamp, date "
        "time, incident time, crash date time, crash time, event time, time, from time, hour",
    ),
    Column("date", "start date, date, incident date, crash date, event date, begin date"),
    Column(
        "end",
        "end, end time, end date time, ended, ended at, incident end, event end, time end, end "
        "timestamp, closed time, close time, closed, cleared, clear time, cleared time, time "
        "cleared, cleared at, finish, stop, stop time, to time",
    ),
    *TIME[2:],
    Column("end_date", "end date"),
    Column(
        "duration",
        "duration, incident duration, event duration, clearance time, incident clearance time, "
        "total duration, minutes, mins",
    ),
    Column(
        "lanes_blocked",
        "lanes blocked, blocked lanes, lanes closed, closed lanes, max lanes closed, max lanes "
        "blocked, number of lanes blocked, number of lanes closed, num lanes blocked, lanes "
        "affected, lane blockage, lane blocked, blocked, lanes",
    ),
    Column(
        "severity", "severity, incident severity, crash severity, severity level, injury severity"
    ),
    Column(
        "type",
        "category, standardized type, incident type, event type, type, crash type, issue reported",
    ),
    Column(
        "description",
        "description, event description, agency specific type, details, event, event name, subtype",
    ),
    Column("id", "incident id, event id, id, crash id, incident number, incident no"),
    Column("location", "location, location description"),
    *_PLACE,
)
_ZONE = Column("timezone", "timezone name, timezone, tz")
_PROBE = (
    *TIME,
    Column("station", f"{_SEGMENT}, route, route id, station, id"),
    _GROUP,
    Column("travel_time", "travel time, avg travel time, mean travel time, tt, journey time"),
    Column("speed", "speed, avg speed, mean speed"),
    _CLASS,
    Column("confidence", "confidence score, confidence"),
    Column("filled", "filled, imputed, estimated"),
    *_ABOUT_SEGMENT,
)
_WEATHER = (
    *TIME,
    *_RAIN,
    Column("station", "station, station id, gauge, gauge id, location id, site"),
    Column("name", "name, station name"),
    Column("measure_name", ""),
    Column("report_type", "report type, precipitation report type"),
    *_COORDINATES,
)
_STATIONS = (
    Column("station", f"{_STATION}, id", required=True),
    _GROUP,
    Column("detector", _DETECTOR),
    *_ABOUT_STATION,
    Column("coordinates", "latlon, lat lng, coordinates"),
    _ZONE,
)
_SEGMENTS = (
    Column("station", f"{_SEGMENT}, id", required=True),
    *_ABOUT_SEGMENT,
    Column("active_from", "active start date"),
    _ZONE,
)

LAYOUTS = {
    layout.key: layout
    for layout in (
        Layout("detectors", (*TIME, *_READINGS)),
        Layout("probe", _PROBE),
        Layout("incident", _EVENT),
        Layout("work_zone", _EVENT),
        Layout("special_event", _EVENT),
        Layout("weather", _WEATHER),
        Layout("detectors+weather", (*TIME, *_READINGS, *_RAIN)),
        Layout("stations", _STATIONS),
        Layout("segments", _SEGMENTS),
    )
}
EVENTS = ("incident", "work_zone", "special_event")
