"""Reading files of GPS points and lines."""

from scenarist.presentation.messages import Advised, Messages

MESSAGES: Messages = {
    "of_trips": "column that names each trip or vehicle",
    "unnamed": "No column names the trips, so each {each} is one track.",
    "shared_names": "Vehicles share trip names, so a track is named by both.",
    "one_day": "{column} has no dates, so all trips are taken to start on one day.",
    "counted": lambda column, seconds: (
        f"{column} is taken to count {'seconds' if seconds else 'time'} from some start."
    ),
    "no_times": Advised(
        "{file}: {column} holds no dates and times, but {cell!r:.40}.",
        "Write them as 2024-03-06 07:30:15, or choose another column.",
        "Write them as 2024-03-06 07:30:15, or choose another column with --column time=NAME.",
    ),
    "no_seconds": "The times have no seconds, so each minute's fixes are spread evenly over it.",
    "not_a_line": "{file}: {column} has a cell that is not a list of points, {cell!r:.60}. Write "
    "each line as [[longitude, latitude], ...] or LINESTRING (longitude latitude, ...).",
    "interval": "Seconds between a line's points? 0 is unknown.",
    "not_seconds": "{file}: interval is a number of seconds, not {answer!r:.40}.",
    "apart": "A line's points are taken to be {seconds:g} s apart, from its time on.",
    "coordinates": "What are the coordinates?",
    "planar": "The coordinates are planar, so distances are in the file's own units.",
    "not_degrees": Advised(
        "{file} has latitudes beyond 90 or longitudes beyond 360.",
        "Under the file, choose the columns if they are swapped, or say that they are planar.",
        "If the columns are swapped, choose them with --column; if they are not degrees, say so "
        "with --answer coordinates=planar.",
    ),
    "left_out": "Left out {n:# fix/fixes} with {lack}.",
    "most_lack": Advised(
        "{file}: half of its fixes or more have {lack}.",
        "Check its columns under the file, or remove those rows.",
        "Choose its columns with --column, or remove those rows.",
    ),
    "no_position": "no usable position",
    "no_trip": "no trip name",
    "no_time": "no time",
    "unlike": "{file} has {own}, but {main} has {theirs}. Put them in separate studies, or check "
    "their columns.",
    "nature": lambda degrees, timed, dated: (
        f"{'degrees' if degrees else 'planar coordinates'} with "
        f"{'dates and times' if dated else 'plain seconds' if timed else 'no times'}"
    ),
    # GeoJSON, GPX and GeoParquet
    "unreadable": "{file} cannot be read as {format}: {cause}. Export it again, or remove it.",
    "too_large": "it is over {megabytes} MB; split it, or use a plain table",
    "no_shapes": "it holds no points, lines or tracks",
    "other_shape": "it has a geometry that is neither a point nor a single line",
    "uneven": "feature {feature} has {n} times for {of} points",
    "not_standard": "a feature or its coordinates are not laid out as the standard says",
}
CHOICES = {"coordinates": {"degrees": "Longitude and latitude", "planar": "Planar x and y"}}
