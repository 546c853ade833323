"""Find the corridor's time zone, and ask for it only when it is needed and no file gives it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from scenarist.analysis.notes import Note, note
from scenarist.analysis.readers.merging.clocks import (
    from_utc,
    in_northern_winter,
    is_zone,
    zone_named,
    zone_with_offsets,
)
from scenarist.analysis.readers.questions import FileReading
from scenarist.analysis.readers.sources.event_file import EventFile
from scenarist.analysis.readers.sources.places import PlaceList
from scenarist.analysis.readers.sources.series_file import SeriesFile
from scenarist.analysis.readers.sources.weather_file import WeatherFile
from scenarist.analysis.settings import ReadingSettings

Timed = SeriesFile | EventFile | WeatherFile
Ask = Callable[[str, Callable[[FileReading], Any]], Any]


@dataclass(frozen=True)
class StudyZone:
    name: str | None
    clock: str  # what the study's times end up on: "local", "UTC" or "standard"
    notes: list[Note]
    stated: bool = False  # and not just some zone whose clock fits the stamps


def settle_zone(
    files: Sequence[Timed],
    lists: Sequence[PlaceList],
    reading: ReadingSettings,
    any_clock: bool,
    ask: Ask,
) -> StudyZone:
    answers = (mapping.answers.get("timezone") for mapping in reading.files.values())
    given = reading.timezone or next(filter(None, answers), None)
    stated = [*(each.zone for each in lists), *(file.clock.zone for file in files)]
    zone = next((name for name in stated if name and is_zone(name)), None)
    if reading.timezone:
        zone = zone_named(reading.timezone)
    is_stated = bool(zone or given)
    unsettled = [file for file in files if _needs_zone(file)]
    if not zone and not given and unsettled:
        shown = (
            zone_with_offsets(*_stamps(f))
            for f in files
            if f.clock.kind == "offset" and not _needs_zone(f)
        )
        zone = next(filter(None, shown), None)
    kinds = {_kind(file) if _needs_zone(file) else "local" for file in files}
    has_traffic = any(isinstance(file, SeriesFile) for file in files)
    if not zone and not given and len(kinds) == 1 and unsettled and (any_clock or not has_traffic):
        kind = kinds.pop()
        return StudyZone(
            None, "UTC" if kind == "utc" else kind, [note("corridor.stay", clock=kind)]
        )
    for file in unsettled or [file for file in files if given and not reading.timezone][:1]:
        zone = ask(file.name, partial(_ask_zone, file, given or zone)) or zone
    return StudyZone(zone, "local", _notes(files, zone), is_stated)


def on_likely_clock(file: SeriesFile, zone: str | None, ask: Ask) -> SeriesFile:
    """Portals write a Z after local times too. Far from Greenwich, the night's lull shows it."""
    if not zone or not file.clock.quiet_at_night or _kind(file) != "utc":
        return file
    first = _times(file)[0][:1]
    if abs(from_utc(first, zone) - first)[0] >= 4 * 3600:
        text, why = note("columns.clock"), note("corridor.clock_unshifted")
        clocks = ("local", "standard", "utc")
        kind = ask(file.name, lambda f: f.ask("clock", text, clocks, why=why, proposed="local"))
        return replace(file, clock=replace(file.clock, kind=kind))
    return file


def _ask_zone(file: Timed, known: str | None, reading: FileReading) -> str:
    why = note("corridor.zone_needed", clock=_kind(file))
    return zone_named(reading.ask("timezone", note("corridor.zone"), (), known, why=why))


def _kind(file: Timed) -> str:
    """The file's clock. An offset that is always zero says nothing of local time."""
    return "utc" if file.clock.kind == "offset" and not _stamps(file)[1].any() else file.clock.kind


def _needs_zone(file: Timed) -> bool:
    kind = _kind(file)
    return kind == "utc" or (kind == "standard" and not in_northern_winter(_times(file)[0]))


def _times(file: Timed) -> tuple[Any, np.ndarray]:
    """Times as written, and their offsets. Of a large file, a sample."""
    if isinstance(file, SeriesFile):
        readings = next(iter(file.readings.values()))
        some = slice(None, None, len(readings["time"]) // 100_000 + 1)
        offsets = file.series["offset"].to_numpy()[readings["series"][some]]
        return readings["time"][some].astype(float), offsets
    rows = file.events if isinstance(file, EventFile) else file.spans
    return rows["start"].to_numpy(), rows["offset"].to_numpy()


def _stamps(file: Timed) -> tuple[np.ndarray, np.ndarray]:
    written, offsets = _times(file)
    return written[~np.isnan(offsets)], offsets[~np.isnan(offsets)]


def _notes(files: Sequence[Timed], zone: str | None) -> list[Note]:
    names = defaultdict(list)
    for file in files:
        names[_kind(file)].append(file.name)
    notes = [
        note("corridor.moved", names=list(dict.fromkeys(own)), clock=kind, zone=zone)
        for kind, own in names.items()
        if kind != "local" and zone
    ]
    if not zone and "standard" in names:
        notes.append(note("corridor.winter"))
    return notes or ([note("corridor.as_written")] if files else [])
