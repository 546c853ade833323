"""The study's first stage: every file's fixes, on one clock and in one order."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from scenarist.analysis.extent import unwrap_longitudes
from scenarist.analysis.inputs import FileReport, InputFiles
from scenarist.analysis.notes import Note, note
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.readers.members import unpack
from scenarist.analysis.readers.merging.clocks import zone_named, zone_with_offsets
from scenarist.analysis.readers.tables import read_tables
from scenarist.analysis.settings import ReadingSettings
from scenarist.analysis.trajectories.reading.geo_files import as_table
from scenarist.analysis.trajectories.reading.points import FilePoints, read_points
from scenarist.analysis.trajectories.tracks import Fixes, Frame


def read_fixes(files: InputFiles, reading: ReadingSettings, progress: Progress = silent) -> Fixes:
    members = []
    for member in unpack(files):
        progress(0, note("progress.reading", member.name))
        members.append(as_table(member, files.scratch))
    parts, reports = read_tables(members, read_points, reading, progress)
    if not parts:
        return Fixes(reports, Frame(), np.empty(0), np.empty(0), np.empty((0, 2)), np.empty(0))
    main = max(parts, key=lambda part: len(part.fixes))
    reports = _refuse_unlike(main, parts, reports)
    fixes = pd.concat(
        [part.fixes.assign(file=i) for i, part in enumerate(parts)], ignore_index=True
    )
    names, fixes["track"] = _tracks(parts, fixes, main.timed)
    seconds, zone = _one_clock(fixes, reading.timezone if main.dated else None)
    order = np.lexsort((fixes["order"], seconds, fixes["track"]))
    x = unwrap_longitudes(fixes["x"]) if main.geographic else fixes["x"]
    return Fixes(
        reports,
        Frame(main.geographic, main.timed, main.dated, zone),
        names,
        fixes["track"].to_numpy()[order],
        np.column_stack([x, fixes["y"]])[order],
        seconds[order],
    )


def _refuse_unlike(
    main: FilePoints, parts: Sequence[FilePoints], reports: Sequence[FileReport]
) -> tuple[FileReport, ...]:
    def nature(part: FilePoints) -> Note:
        return note("gps_files.nature", degrees=part.geographic, timed=part.timed, dated=part.dated)

    other = {"main": main.name, "theirs": nature(main)}
    problems = {
        part.name: Note("gps_files.unlike", "error", {"own": nature(part), **other}, part.name)
        for part in parts
        if nature(part) != nature(main)
    }
    return tuple(replace(r, problem=problems.get(r.name, r.problem)) for r in reports)


def _tracks(
    parts: Sequence[FilePoints], fixes: pd.DataFrame, timed: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The tracks' names in natural order, and each fix's place in them.

    A name in two files is one track, unless it would have to be in two places at once.
    """
    sizes = np.array([len(part.tracks) for part in parts])
    name = pd.Series(np.concatenate([part.tracks for part in parts]), dtype="str")
    own = (np.cumsum(sizes) - sizes)[fixes["file"]] + fixes["track"].to_numpy()
    clash = name.duplicated(keep=False)
    if timed and clash.any():
        shared = fixes.assign(own=own, track=name.factorize()[0][own])[clash.to_numpy()[own]]
        spans = shared.groupby(["track", "own"])["seconds"].agg(["min", "max"]).sort_values("min")
        overlaps = spans["min"] < spans.groupby("track")["max"].shift()
        shared = shared.drop_duplicates(["own", "seconds"])
        repeated = shared[shared.duplicated(["track", "seconds", "x", "y"])]
        rivals = np.setdiff1d(spans.index[overlaps].get_level_values("track"), repeated["track"])
        clash &= np.isin(name.factorize()[0], rivals)
    file = pd.Series(np.repeat([part.name for part in parts], sizes), dtype="str")
    name = name.mask(clash, file + ": " + name)
    names = pd.Index(sorted(name.unique(), key=_natural))
    return names.to_numpy(object), names.get_indexer(name)[own]


def _natural(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(24), name), name


def _one_clock(fixes: pd.DataFrame, zone: str | None) -> tuple[np.ndarray, str | None]:
    """Seconds in UTC and the zone to show them in, or seconds as written and no zone."""
    seconds, offset = fixes["seconds"].to_numpy(), fixes["offset"].to_numpy(copy=True)
    local = np.isnan(offset)
    if zone is None:
        if local.all():
            return seconds, None
        if np.nanmax(np.abs(offset)) == 0:
            return seconds, "UTC"
        stated = np.flatnonzero(~local)[:: len(local) // 500 + 1]
        zone = zone_with_offsets(seconds[stated], offset[stated])
    if zone is None:
        offset[local] = usual = fixes["offset"].mode()[0]
        hours, minutes = divmod(abs(int(usual)) // 60, 60)
        return seconds - offset, f"UTC{'-' if usual < 0 else '+'}{hours:02d}:{minutes:02d}"
    zone = zone_named(zone)
    written = pd.to_datetime(np.nan_to_num(seconds[local]) // 900 * 900, unit="s")
    placed = written.tz_localize(zone, np.ones(len(written), bool), nonexistent="shift_backward")
    offset[local] = np.round((placed.tz_localize(None) - placed.tz_convert(None)).total_seconds())
    return seconds - offset, zone
