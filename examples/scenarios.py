"""The built-in example: a simulated year on a northbound freeway, as ordinary input files."""

from pathlib import Path

from scenarist.analysis.errors import InputError
from scenarist.examples.freeway.records import write_records
from scenarist.examples.freeway.year import plant_year

MOST_STATIONS = 160  # one every tenth of a mile
MOST_READINGS = 20_000_000


def write_example(
    folder: Path, *, seed: int, days: int | None = None, stations: int | None = None
) -> None:
    days, stations = days or 365, stations or 12
    if stations > MOST_STATIONS or days * stations * 96 > MOST_READINGS:
        raise InputError("running.example_size", stations=MOST_STATIONS, readings=MOST_READINGS)
    write_records(plant_year(seed, days), stations, folder)
