"""The kinds of table in a corridor study, and the usual names of their columns."""

from scenarist.analysis.readers.roles import Column, Layout

_TIME = (
    "timestamp, date time, time stamp, date and time, start time, interval start, time start, "
    "start, start date time, period start, hour beginning, hour starting, measurement start, "
    "measurement tstamp, local time, time, valid, observation time, measurement time, obs time, "
    "count time, sample time, hour ending, interval end, period end, time period ending, end time, "
    "time end, end, time of day, tod, datetime beginning, ts, dt, interval, period, hour, hr"
)
_DATE = "date, local date, count date, report date, start date, obs date, observation date"
TIME = (
    Column("time", "Time, or date and time", _TIME),
    Column("date", "Date, if apart from the time", _DATE),
    Column(
        "year",
        "Year",
        "year, year record, yr, yyyy, an, année, jahr, jaar, año, ano, anno, år, vuosi",
    ),
    Column(
        "month", "Month", "month, month record, mo, mm, mois, monat, maand, mes, mese, kuukausi"
    ),
    Column(
        "day",
        "Day of the month",
        "day, day record, day of month, dy, dd, jour, tag, dag, día, dia, giorno, päivä",
    ),
    Column("minute", "Minute", "minute"),
    Column("half", "AM or PM", "am pm, meridiem"),
)
_ROAD = Column(
    "road",
    "Road",
    "road, freeway, fwy, route, highway, roadway, road name, roadway name, facility name, "
    "facility, corridor, route name, road number, road num, street, rte",
)
_DIRECTION = Column(
    "direction",
    "Direction",
    "side of hwy, direction, dir, travel dir, direction of travel, travel direction, "
    "freeway direction, bound",
)
_MILEPOST = Column(
    "milepost",
    "Milepost",
    "abs pm, absolute pm, absolute postmile, milepost, mile marker, postmile, mile point, mp, mm, "
    "mile, km, kilometre, kilometer, km post, chainage, position, begin milepost, start milepost",
)
_COORDINATES = (
    Column("latitude", "Latitude", "latitude, lat, start latitude, start lat, nb latitude"),
    Column(
        "longitude",
        "Longitude",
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
    Column("name", "Name", "name, station name, location description, location text, location"),
    *_PLACE,
    Column("length", "Length of road", "length, station length, segment length"),
    Column(
        "lanes", "Number of lanes", "lanes, number of lanes, number lanes, num lanes, lane count"
    ),
    Column(
        "type",
        "Lane type",
        "lane type, station type, type, location type, ramp type",
    ),
)
_GROUP = Column("group", "Second part of the station's name", "")
_READINGS = (
    Column("station", "Station", _STATION),
    Column(
        "site",
        "Intersection",
        "site, site id, scats number, intersection, intersection id, int id, "
        "signal id, signal, device id, controller id",
    ),
    _GROUP,
    Column(
        "lane", "Lane", f"lane, lane number, lane no, lane num, lane id, travel lane, {_DETECTOR}"
    ),
    Column(
        "volume",
        "Volume",
        "volume, total volume, traffic volume, vol, flow, total flow, total carriageway flow, "
        "count, counts, vehicle count, veh count, traffic count, total count, vehicles, flow "
        "rate, hourly volume, volume 15 min, factored up volume, traffic flow, traffic, vph, veh",
    ),
    Column(
        "speed",
        "Speed",
        "speed, avg speed, average speed, mean speed, speed avg, speed mean, speed value, spd, "
        "volume weighted speed, avg mph, velocity, mph, kmh, kph",
    ),
    Column(
        "occupancy", "Occupancy", "occupancy, avg occupancy, average occupancy, mean occupancy, occ"
    ),
    Column("class", "Vehicle class", "vehicle class, veh class, class, vehicle type, fhwa class"),
    Column("measure_name", "Name of the row's measure", ""),
    Column("value", "Value of the row's measure", ""),
    Column("trucks", "Number of trucks", ""),
    Column("truck_pct", "Percent of trucks", ""),
    Column(
        "observed",
        "Percent observed",
        "pct observed, percent observed, percent obs, pct obs, observed",
    ),
    Column("filled", "Marked as estimated", "filled, imputed, estimated"),
    *_ABOUT_STATION,
)
_SEGMENT = "tmc code, tmc, tmc id, xd id, xd, xd seg id, segment, segment id, link id, link"
_ABOUT_SEGMENT = (
    Column("name", "Name", "intersection, name, segment name"),
    _ROAD,
    Column("direction", "Direction", f"{_DIRECTION.names}, bearing"),
    Column("order", "Order along the road", "road order, order, sequence, seq"),
    Column("length", "Length", "miles, length, segment length, distance"),
    *_COORDINATES,
)
_RAIN = (
    Column(
        "precipitation",
        "Precipitation",
        "precipitation, precip, prcp, hourly precipitation, precipitation sum, total "
        "precipitation, total precip, precipitation amount, precip amount, precipitation total, "
        "rainfall, rain, rain 1h, rain sum, total rain, rainfall amount, hourly rain, hourly "
        "rainfall, daily rain, daily rainfall, daily precipitation, precipitation rate, precip "
        "rate, rain rate, precip intensity, rain intensity, p01i, p01m, hpcp, ppt, pcp, rr",
    ),
    Column("snow", "Snowfall", "snowfall, snow, snow 1h, snowfall sum, total snow, daily snowfall"),
    Column(
        "conditions",
        "Weather in words",
        "wxcodes, presentwx, hourly present weather type, weather main, conditions, weather, "
        "condition, weather condition, weather conditions, present weather, weather type, wx, "
        "pres wx aw1, pres wx mw1",
    ),
    Column(
        "conditions_2",
        "More weather in words",
        "weather description, precip type, precipitation type, road condition, surface condition",
    ),
)
_EVENT = (
    Column(
        "time",
        "Start",
        "start, start time, start date time, started, started at, begin, begin time, incident "
        "start, event start, time start, start timestamp, create time, created, reported, time "
        "reported, reported time, open time, opened, detected, notification time, timestamp, date "
        "time, incident time, crash date time, crash time, event time, time, from time, hour",
    ),
    Column(
        "date",
        "Date, if apart from the time",
        "start date, date, incident date, crash date, event date, begin date",
    ),
    Column(
        "end",
        "End",
        "end, end time, end date time, ended, ended at, incident end, event end, time end, end "
        "timestamp, closed time, close time, closed, cleared, clear time, cleared time, time "
        "cleared, cleared at, finish, stop, stop time, to time",
    ),
    *TIME[2:],
    Column("end_date", "End date, if apart from the time", "end date"),
    Column(
        "duration",
        "Duration",
        "duration, incident duration, event duration, clearance time, incident clearance time, "
        "total duration, minutes, mins",
    ),
    Column(
        "lanes_blocked",
        "Lanes blocked",
        "lanes blocked, blocked lanes, lanes closed, closed lanes, max lanes closed, max lanes "
        "blocked, number of lanes blocked, number of lanes closed, num lanes blocked, lanes "
        "affected, lane blockage, lane blocked, blocked, lanes",
    ),
    Column(
        "severity",
        "Severity",
        "severity, incident severity, crash severity, severity level, injury severity",
    ),
    Column(
        "type",
        "Type",
        "category, standardized type, incident type, event type, type, crash type, issue reported",
    ),
    Column(
        "description",
        "Description",
        "description, event description, agency specific type, details, event, event name, subtype",
    ),
    Column("id", "Identifier", "incident id, event id, id, crash id, incident number, incident no"),
    Column("location", "Location in words", "location, location description"),
    *_PLACE,
)
_ZONE = Column("timezone", "Time zone", "timezone name, timezone, tz")
_PROBE = (
    *TIME,
    Column("station", "Segment", f"{_SEGMENT}, route, route id, station, id"),
    _GROUP,
    Column(
        "travel_time",
        "Travel time",
        "travel time, avg travel time, mean travel time, tt, journey time",
    ),
    Column("speed", "Speed", "speed, avg speed, mean speed"),
    Column("confidence", "Confidence score", "confidence score, confidence"),
    Column("filled", "Marked as estimated", "filled, imputed, estimated"),
    *_ABOUT_SEGMENT,
)
_WEATHER = (
    *TIME,
    *_RAIN,
    Column("station", "Weather station", "station, station id, gauge, gauge id, location id, site"),
    Column("name", "Station name", "name, station name"),
    Column("report_type", "Report type", "report type, precipitation report type"),
    *_COORDINATES,
)
_STATIONS = (
    Column("station", "Station", f"{_STATION}, id", required=True),
    _GROUP,
    Column("detector", "Detector within the station", _DETECTOR),
    *_ABOUT_STATION,
    Column("coordinates", "Latitude and longitude together", "latlon, lat lng, coordinates"),
    _ZONE,
)
_SEGMENTS = (
    Column("station", "Segment", f"{_SEGMENT}, id", required=True),
    *_ABOUT_SEGMENT,
    Column("active_from", "In use from", "active start date"),
    _ZONE,
)

LAYOUTS = {
    layout.key: layout
    for layout in (
        Layout("detectors", "Detector readings", (*TIME, *_READINGS)),
        Layout("probe", "Probe travel times", _PROBE),
        Layout("incident", "Incidents", _EVENT),
        Layout("work_zone", "Work zones", _EVENT),
        Layout("special_event", "Special events", _EVENT),
        Layout("weather", "Weather", _WEATHER),
        Layout("detectors+weather", "Detector readings and weather", (*TIME, *_READINGS, *_RAIN)),
        Layout("stations", "Station list", _STATIONS),
        Layout("segments", "Segment list", _SEGMENTS),
    )
}
EVENTS = ("incident", "work_zone", "special_event")
