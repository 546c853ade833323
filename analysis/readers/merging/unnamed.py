"""Files that name no station: which of them are one station, and what it is called."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

import numpy as np

from scenarist.analysis.notes import note
from scenarist.analysis.readers.dates import MONTHS
from scenarist.analysis.readers.intervals import measures_of
from scenarist.analysis.readers.merging.zone import Ask
from scenarist.analysis.readers.numbers import plain_name
from scenarist.analysis.readers.questions import FileReading
from scenarist.analysis.readers.sources.series_file import SeriesFile
from scenarist.analysis.readers.sources.spread import MEASURES

_NOT_A_NAME = re.compile(
    rf"(?<![a-z\d])((19|20)\d\d([-_]?\d\d){{0,2}}|{'|'.join(MEASURES.values())})(?![a-z\d])|\(\d\)",
    re.IGNORECASE,
)
_SUFFIX = r"(?i)(\.[a-z]\w{1,6})?(\.gz)?(?=/|$)"
# What may differ between the names of one station's files.
_A_PERIOD = (
    rf"(?i)(part|week|wk|day|month|export|download|file|sheet|q)[ _-]?\d+|\b({'|'.join(MONTHS)})"
    r"(\w*(ary|ch|il|e|y|ust|ber))?\b|\b\d\d?\b|\b(mph|kmh|station)\b|\W"
)


def with_stand_ins(files: Sequence[SeriesFile], ask: Ask) -> list[SeriesFile]:
    """The fewest stations whose files do not contradict each other, unless the analyst says."""
    bare = [f for f in files if (f.series[["station", "site"]] == "").all(axis=None)]
    if not bare:
        return list(files)
    whole = {f.name: re.sub(_SUFFIX, "", plain_name(f.name)) for f in bare}
    namings = {
        "file": {name: _last_part(PurePosixPath(path).parts) for name, path in whole.items()},
        "folder": {
            name: _last_part(PurePosixPath(path).parts[:-1]) for name, path in whole.items()
        },
        "path": {name: _tidied(path) or path for name, path in whole.items()},
    }
    if not _agree(bare, namings["path"]):
        namings["path"] = whole
    namings["one"] = dict.fromkeys(whole, namings["file"][bare[0].name])
    valid = [way for way in namings if way == "path" or _agree(bare, namings[way])]
    default = proposed = min(valid, key=lambda way: (len({*namings[way].values()}), way != "one"))
    if default == "one":  # files that never overlap may yet be of different places
        differ = (way for way in ("folder", "file") if _name_places(namings[way]))
        proposed = next(differ, "one")

    def stand_in(name: str, file: FileReading) -> str:
        text, why = note("corridor.station_from"), note("corridor.names_differ")
        sure = default if default == proposed else None
        return namings[
            file.ask("station_from", text, tuple(namings), sure, why=why, proposed=proposed)
        ][name]

    names = {name: ask(name, partial(stand_in, name)) for name in whole}
    return [replace(file, stand_in=names.get(file.name) or "Unnamed") for file in files]


def _tidied(text: str) -> str:
    return _NOT_A_NAME.sub("", text).strip(" _-./")


def _last_part(parts: Sequence[str]) -> str:
    """A sheet called Speed, or a file called 2024, takes the name above it."""
    return next(filter(None, map(_tidied, reversed(parts))), "Station")


def _name_places(names: Mapping[str, str]) -> bool:
    return len({re.sub(_A_PERIOD, "", n.lower().replace("_", " ")) for n in names.values()}) > 1


def _agree(files: Sequence[SeriesFile], names: Mapping[str, str]) -> bool:
    stations = defaultdict(list)
    for file in files:
        stations[names[file.name]].append(file)
    return not any(_disagree(*pair) for own in stations.values() for pair in _overlapping(own))


def _overlapping(files: Sequence[SeriesFile]) -> list[tuple[SeriesFile, SeriesFile]]:
    """Each file with the next few by first stamp: those that it could overlap."""
    ordered = sorted(files, key=lambda f: min(r["time"].min() for r in f.readings.values()))
    return [(file, other) for at, file in enumerate(ordered) for other in ordered[at + 1 : at + 7]]


def _disagree(one: SeriesFile, other: SeriesFile) -> bool:
    for length in one.readings.keys() & other.readings.keys():
        first, second = one.readings[length], other.readings[length]
        _, here, there = np.intersect1d(first["time"], second["time"], return_indices=True)
        for name in set(measures_of(first)) & set(measures_of(second)):
            if len(here) > 1 and np.mean(np.abs(first[name][here] - second[name][there]) > 0) > 0.5:
                return True
    return False
