"""Fixes to trips: drop repeats and jumps, split at gaps and stops, and filter."""

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.analysis.progress import Progress, silent
from scenarist.analysis.trajectories.filters import reasons_to_leave_out
from scenarist.analysis.trajectories.settings import Cleaning, Filters
from scenarist.analysis.trajectories.tracks import Cleaned, Fixes, Frame, Trips, tidy

MAX_TRIPS = 1_000_000
_LONGEST_JUMP = 3  # fixes; a longer run of consistent fixes is believed
_LEAST_SPEED_LIMIT = 200 / 3.6
_LEAST_GAP = 300
_STOP_RADIUS = 100


def build_trips(
    fixes: Fixes, cleaning: Cleaning, filters: Filters, progress: Progress = silent
) -> Trips:
    progress(0, note("progress.cleaning"))
    frame, cleaned = fixes.frame, None
    track, position, seconds = fixes.track, fixes.position, fixes.seconds
    cuts = np.zeros(len(track) - 1, bool)
    if frame.timed:
        kept, cuts, cleaned = _clean(fixes, cleaning)
        track, position, seconds = track[kept], position[kept], seconds[kept]
    progress(0.7, note("progress.filtering"))
    firsts = np.flatnonzero(np.r_[True, cuts | (np.diff(track) != 0)])
    if len(firsts) > MAX_TRIPS:
        raise InputError("trajectories.too_many_trips", n=len(firsts), limit=MAX_TRIPS)
    sizes = np.diff(firsts, append=len(track))
    steps = np.r_[0, frame.distance(position[1:], position[:-1])]
    steps[firsts] = 0
    table = _names(fixes.names, track[firsts]).assign(
        start=seconds[firsts],
        end=seconds[firsts + sizes - 1],
        fixes=sizes,
        length=np.add.reduceat(steps, firsts),
    )
    reasons = reasons_to_leave_out(table, position, frame, filters)
    used = reasons == ""
    if not used.any():
        raise InputError(
            "trajectories.none_left",
            setting="filters",
            reasons=pd.Series(reasons).value_counts().to_dict(),
        )
    empty = np.delete(fixes.names, track[firsts])
    left_out = [
        table.loc[~used, ["trajectory", "track"]].assign(excluded=reasons[~used]),
        pd.DataFrame({"trajectory": empty, "track": empty, "excluded": "no_fix"}),
    ]
    rows = np.repeat(used, sizes)
    return Trips(
        frame,
        table[used].reset_index(drop=True),
        np.r_[0, np.cumsum(sizes[used])],
        position[rows],
        seconds[rows],
        pd.concat(left_out, ignore_index=True),
        cleaned,
    )


def _clean(fixes: Fixes, asked: Cleaning) -> tuple[np.ndarray, np.ndarray, Cleaned]:
    """The fixes to keep, and whether a trip ends after each of them but the last."""
    fresh = np.r_[True, (np.diff(fixes.track) != 0) | (np.diff(fixes.seconds) > 0)]
    kept = np.flatnonzero(fresh)
    same, lengths, waits = _steps(fixes, kept)
    if not same.any():
        raise InputError("trajectories.no_steps")
    gap, limit = _limits(lengths[same], waits[same], fixes.frame, asked)
    jumps = _jumps(fixes, kept, ~same | (waits > gap), lengths > limit * waits, limit)
    if jumps.any():
        kept = kept[~jumps]
        same, lengths, waits = _steps(fixes, kept)
    # What is still too fast is a lost signal, unless even the longest gap could not explain it.
    cuts = same & ((waits > gap) | (lengths > limit * gap))
    gaps, stops = int(cuts.sum()), 0
    if asked.stop_minutes:
        stopped = _stopped(fixes, kept, ~same | cuts, 60 * asked.stop_minutes)
        stops = int((np.diff(stopped, prepend=False) & stopped).sum())
        ended = stopped | cuts | ~same
        alone = np.r_[True, ended] & np.r_[ended, True]
        idle = alone & (np.r_[False, stopped] | np.r_[stopped, False])
        idle[0] &= not idle.all()
        kept, cuts = kept[~idle], np.r_[ended, True][~idle][:-1]
    return kept, cuts, Cleaned(int((~fresh).sum()), int(jumps.sum()), limit, gaps, gap, stops)


def _steps(fixes: Fixes, kept: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """From each kept fix to the next: whether it is the same track, how far and how long."""
    position = fixes.position[kept]
    lengths = fixes.frame.distance(position[1:], position[:-1])
    return np.diff(fixes.track[kept]) == 0, lengths, np.diff(fixes.seconds[kept])


def _limits(
    lengths: np.ndarray, waits: np.ndarray, frame: Frame, asked: Cleaning
) -> tuple[float, float]:
    """The longest gap within a trip, and the fastest believable speed."""
    gap = 60 * (asked.gap_minutes or 0) or max(10 * float(np.median(waits)), _LEAST_GAP)
    if asked.max_speed_kmh:
        return gap, asked.max_speed_kmh / 3.6
    speeds = (lengths / waits)[lengths > 0]
    brisk = float(np.quantile(speeds, 0.9)) if len(speeds) else 1
    limit = max(3 * brisk, _LEAST_SPEED_LIMIT) if frame.geographic else 10 * brisk
    return gap, tidy(limit * 3.6) / 3.6


def _jumps(
    fixes: Fixes, kept: np.ndarray, apart: np.ndarray, fast: np.ndarray, limit: float
) -> np.ndarray:
    """Fixes in short runs that cannot be reached from the believed run before or after them."""
    opens = np.r_[True, apart | fast]
    run, piece = np.cumsum(opens) - 1, np.r_[0, np.cumsum(apart)]
    sizes = pd.Series(np.bincount(run))
    believed = (sizes > _LONGEST_JUMP).to_numpy(copy=True)
    believed[sizes.groupby(piece[opens]).idxmax()] = True
    anchors, doubted = np.flatnonzero(believed[run]), np.flatnonzero(~believed[run])
    after = np.searchsorted(anchors, doubted)
    jumps = np.zeros(len(kept), bool)
    for side in (after - 1, after):
        anchor = anchors[side.clip(0, len(anchors) - 1)]
        a, b = kept[doubted], kept[anchor]
        length = fixes.frame.distance(fixes.position[a], fixes.position[b])
        too_far = length > limit * np.abs(fixes.seconds[a] - fixes.seconds[b])
        jumps[doubted] |= too_far & (piece[anchor] == piece[doubted])
    return jumps


def _stopped(fixes: Fixes, kept: np.ndarray, apart: np.ndarray, least: float) -> np.ndarray:
    """Steps in a stretch of `least` seconds whose middle and end are both near its start."""
    position, piece = fixes.position[kept], np.r_[0, np.cumsum(apart)]
    elapsed = np.r_[0, np.cumsum(np.where(apart, 0, np.diff(fixes.seconds[kept])))]
    first = np.arange(len(kept))
    last = np.searchsorted(elapsed, elapsed + least)
    still = last < len(kept)
    last[~still] = first[~still]
    still &= piece[last] == piece
    for other in (last, (first + last) // 2):
        still &= fixes.frame.distance(position, position[other]) <= _STOP_RADIUS
    return (np.maximum.accumulate(np.where(still, last, 0)) > first)[:-1]


def _names(names: np.ndarray, tracks: np.ndarray) -> pd.DataFrame:
    """A track's only trip has its name; several are numbered after it."""
    name = pd.Series(names[tracks], dtype="str")
    siblings = pd.Series(tracks).groupby(tracks)
    numbered = name + "#" + (siblings.cumcount() + 1).astype("str")
    return pd.DataFrame(
        {"trajectory": name.mask(siblings.transform("size") > 1, numbered), "track": name}
    )
