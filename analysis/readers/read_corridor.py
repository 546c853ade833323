"""A corridor's files, of any kinds and formats, to its tidy tables."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.inputs import FileReport, InputFiles
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress, portion, silent
from scenarist.analysis.readers import limits
from scenarist.analysis.readers.corridor import CorridorData
from scenarist.analysis.readers.corridor_files import read_files
from scenarist.analysis.readers.country import country_from, units_in_use
from scenarist.analysis.readers.dates import as_seconds
from scenarist.analysis.readers.findings import Finding
from scenarist.analysis.readers.members import unpack
from scenarist.analysis.readers.merging.clocks import WallClock
from scenarist.analysis.readers.merging.events import TimeSpan, merge_events
from scenarist.analysis.readers.merging.naming import listed_places
from scenarist.analysis.readers.merging.traffic import MergedTraffic, merge_traffic
from scenarist.analysis.readers.merging.unnamed import with_stand_ins
from scenarist.analysis.readers.merging.weather import choose_gauge, merge_weather
from scenarist.analysis.readers.merging.zone import Timed, on_likely_clock, settle_zone
from scenarist.analysis.readers.questions import FileReading, confirmed, pinned, unheeded
from scenarist.analysis.readers.sources.beats import QUARTER
from scenarist.analysis.readers.sources.event_file import EventFile
from scenarist.analysis.readers.sources.event_words import NOT_EVENTS
from scenarist.analysis.readers.sources.places import PlaceList
from scenarist.analysis.readers.sources.series_file import SeriesFile
from scenarist.analysis.readers.sources.weather_file import WeatherFile
from scenarist.analysis.readers.tables import names_of
from scenarist.analysis.settings import ReadingSettings

T = TypeVar("T")

_PLACE, _POSITION = ["name", "road", "direction"], ["latitude", "longitude"]
_STATION = [
    "station",
    *_PLACE,
    "milepost_mi",
    *_POSITION,
    "length_mi",
    "lanes",
    "mainline",
    "site",
    "ramp",
]
_SEGMENT = ["segment", *_PLACE, "order", "length_mi", *_POSITION]


def read_corridor(
    files: InputFiles,
    reading: ReadingSettings,
    progress: Progress = silent,
    *,
    any_clock: bool = False,
    counts_only: bool = False,
) -> CorridorData:
    """With `any_clock`, files that share a clock stay on it when the local zone is unknown.

    With `counts_only`, `detectors` has just station, time, volume and filled, and no estimates.
    """
    members = unpack(files, portion(progress, 0, 0.1))
    reading = pinned(reading, names_of(members))
    read, first_reports = read_files(members, files.reusable, reading, portion(progress, 0.1, 0.85))
    reports = _Reports(first_reports, reading)

    def records(kind: type[T], source: str | None = None) -> list[T]:
        found = (r for r in read if isinstance(r, kind) and reports.is_usable(r))
        return [r for r in found if source is None or getattr(r, "source", None) == source]

    progress(0.85, note("progress.readings"))
    timed: list[Timed] = [*records(SeriesFile), *records(EventFile), *records(WeatherFile)]
    zone = settle_zone(timed, records(PlaceList), reading, any_clock, reports.ask)
    clock = WallClock(zone.name)
    stand_ins = [
        with_stand_ins(records(SeriesFile, s), reports.ask) for s in ("detectors", "probe")
    ]
    series = [on_likely_clock(file, zone.name, reports.ask) for file in chain(*stand_ins)]
    read = [*(r for r in read if not isinstance(r, SeriesFile)), *series]
    country = country_from(zone.name if zone.stated else None, (r.signs for r in first_reports))
    # A clock changes no number while the times stay as written, nor a speed's unit any count.
    idle = {"clock" * (zone.name is None), "speed_unit" * counts_only}
    reports.settle_guesses(country, idle)
    # Weather waits for its gauge, so that one confirmation covers that too.
    reports.confirm([report.name for report in first_reports if report.content != "weather"])
    lengths = listed_places(records(PlaceList, "probe")).dropna(subset="length_mi")
    intervals = 0.0
    for file in records(SeriesFile):
        intervals += sum(
            len(r["time"]) * min(step / QUARTER, 1) for step, r in file.readings.items()
        )
        reports.ask(file.name, partial(_require_usable, file, set(lengths["station"]), intervals))
    detectors, probe = (
        merge_traffic(
            source,
            records(SeriesFile, source),
            records(PlaceList, source),
            clock,
            portion(progress, 0.85, 0.95),
            counts_only and source == "detectors",
        )
        for source in ("detectors", "probe")
    )
    progress(0.95, note("progress.logs"))
    places = pd.concat([detectors.places, probe.places])
    span = _span(detectors, probe)
    events, log_spans, of_events = merge_events(records(EventFile), clock, places, span)
    is_event = ~events["category"].isin(NOT_EVENTS)
    middle = places[_POSITION].median()
    near = None if middle.isna().any() else (middle["latitude"], middle["longitude"])
    gauges = {
        file.name: reports.ask(file.name, partial(choose_gauge, file, near))
        for file in records(WeatherFile)
    }
    reports.confirm(gauges)
    weather = merge_weather(records(WeatherFile), gauges, clock, reading.weather_words)
    found = *records(Finding), *detectors.findings, *probe.findings, *of_events, *weather.findings
    reported = tuple(reports.by_name.values())
    notes = [*zone.notes, *detectors.notes, *probe.notes, *weather.notes]
    return CorridorData(
        detectors=detectors.readings,
        stations=detectors.places[_STATION],
        travel_times=probe.readings,
        segments=probe.places.rename(columns={"station": "segment"})[_SEGMENT],
        incidents=events[is_event].reset_index(drop=True),
        weather=weather.spans,
        log_spans=log_spans,
        findings=pd.DataFrame(found, columns=Finding._fields),
        detector_minutes=detectors.minutes,
        probe_minutes=probe.minutes,
        weather_is_daily=weather.is_daily,
        files=reported,
        notes=(*unheeded(reading, reported), *notes),
        clock=zone.clock,
        timezone=zone.name,
        gauge=weather.gauge,
        country=country,
        advisories=events[~is_event].reset_index(drop=True),
    )


class _Reports:
    """The files' reports, open to the questions that only the other files can raise."""

    def __init__(self, reports: Sequence[FileReport], reading: ReadingSettings) -> None:
        self.by_name, self.reading = {report.name: report for report in reports}, reading

    def is_usable(self, record: Any) -> bool:
        return not self.by_name[record.file if isinstance(record, Finding) else record.name].problem

    def ask(self, name: str, question: Callable[[FileReading], Any]) -> Any:
        report, answer = self.by_name[name], None
        file = FileReading(self.reading, name, report.source)
        file.adopt(report.mapping)
        try:
            answer = question(file)
        except InputError as error:
            report = replace(report, problem=error.note)
        self.by_name[name] = replace(
            report,
            questions=(*({q.key: q for q in report.questions} | file.asked).values(),),
            guesses=(*report.guesses, *file.guesses.values()),
        )
        return answer

    def settle_guesses(self, country: str | None, idle: set[str]) -> None:
        """A guess stands if the study's other evidence bears it out. The rest await confirming."""
        # A weather service's units say nothing of the road's.
        of_road = [report for report in self.by_name.values() if report.content != "weather"]
        usual = units_in_use(country, {sign for report in of_road for sign in report.signs})
        for name, report in self.by_name.items():
            units = [g for g in report.guesses if g.key.endswith("_unit") and g.answer in usual]
            rest = [g for g in report.guesses if g not in units and g.key not in idle]
            notes = [note("units.borne_out", key=g.key, unit=g.answer) for g in units]
            self.by_name[name] = replace(report, guesses=tuple(rest), notes=(*report.notes, *notes))

    def confirm(self, names: Iterable[str]) -> None:
        self.by_name |= {name: confirmed(self.by_name[name], self.reading) for name in names}


def _require_usable(file: SeriesFile, measured: set[str], intervals: float, _: object) -> None:
    """`intervals` counts this file's readings and those of the files before it."""
    if intervals > limits.INTERVALS:
        raise InputError("corridor.too_many", file.name, most=limits.INTERVALS)
    only_speeds = any("pace" in readings for readings in file.readings.values())
    known = file.series["station"].isin(measured) | file.series["length_mi"].notna()
    if only_speeds and not known.any():
        raise InputError("corridor.no_lengths", file.name)


def _span(*sources: MergedTraffic) -> TimeSpan | None:
    edges = [
        as_seconds([times.min().floor("D"), times.max().floor("D") + pd.Timedelta(days=1)])
        for times in (source.readings["time"] for source in sources)
        if len(times)
    ]
    return (float(np.min(edges)), float(np.max(edges))) if edges else None
