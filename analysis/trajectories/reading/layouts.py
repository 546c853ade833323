"""The two kinds of table: a row for each fix, and a row for each trip."""

from scenarist.analysis.readers.roles import Column, Layout

TRIP = Column(
    "trip",
    "trip id, trajectory id, traj id, track id, journey id, trace id, trip, trajectory, traj, "
    "track, journey, trace, trip number, trip no, tid",
)
VEHICLE = Column(
    "vehicle",
    "vehicle id, veh id, taxi id, car id, truck id, bus id, device id, storm id, animal id, "
    "individual local identifier, user id, person id, unit id, mmsi, icao24, sid, uid, vehicle, "
    "taxi, car, truck, bus, device, storm, animal, user, object, plate, imei, "
    "tag local identifier, id, object id, name, unit",
)
TIME = Column(
    "time",
    "timestamp, date time, time, iso time, base date time, gps time, capture time, recorded at, "
    "start time, unix time, epoch, timestep time, ts, t, seconds",
    "time",
)

POINTS = Layout(
    "points",
    (
        TRIP,
        VEHICLE,
        TIME,
        Column("date", "date, day", "time"),
        Column("order", "seq, sequence, order, point, step, frame, frame id", "number"),
        Column(
            "latitude",
            "latitude, lat, y, northing, vehicle y, global y, pos y, y coord",
            "number",
            True,
        ),
        Column(
            "longitude",
            "longitude, lon, lng, long, x, easting, vehicle x, global x, pos x, x coord",
            "number",
            True,
        ),
    ),
)
LINES = Layout(
    "lines",
    (
        TRIP,
        VEHICLE,
        TIME,
        Column("line", "polyline, linestring, wkt, geometry, geom", "text", True),
    ),
)
