"""Fixes as they were read, and trips as the methods take them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from pyproj import Proj

from scenarist.analysis.earth import RADIUS_METRES, great_circle_metres
from scenarist.analysis.inputs import FileReport
from scenarist.analysis.units import KM_PER_MILE, METRES_PER_FOOT, Unit, UnitSystem, distance_unit

_FEW_TRIPS = 10
_WANDERING = 5  # a trip's length over its span


@dataclass(frozen=True)
class Frame:
    """What the coordinates and times of a study are."""

    geographic: bool = True  # longitude and latitude; otherwise planar, in unknown units
    timed: bool = True
    dated: bool = True  # False where times only count seconds from some start
    zone: str | None = None  # the local clock, where times are UTC; None if they are as written

    def clock(self, seconds: np.ndarray) -> pd.Series:
        """Times as the analyst reads them: the local wall clock, or plain seconds."""
        if not self.dated:
            return pd.Series(seconds, dtype=float)
        times = pd.Series(pd.to_datetime(np.round(seconds), unit="s"))
        if self.zone:
            times = times.dt.tz_localize("UTC").dt.tz_convert(self.zone).dt.tz_localize(None)
        return times

    def unit(self, system: UnitSystem, metres: float = np.inf) -> Unit:
        """The unit that suits a distance of about `metres`."""
        if not self.geographic:
            return Unit("units")
        if metres < 1000:
            return Unit("ft", 1 / METRES_PER_FOOT) if system == "us" else Unit("m")
        long = distance_unit(system)
        return Unit(long.label, long.factor / KM_PER_MILE / 1000)

    def distance(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Between rows of positions: metres along the great circle, or planar units."""
        if not self.geographic:
            return np.hypot(*(a - b).T)
        return great_circle_metres(a[:, 1], a[:, 0], b[:, 1], b[:, 0])


@dataclass(frozen=True)
class Fixes:
    """Every usable position of every file, a track's together and in order."""

    files: tuple[FileReport, ...]
    frame: Frame
    names: np.ndarray  # of the tracks, including any without a fix
    track: np.ndarray  # per fix: an index into names
    position: np.ndarray  # per fix: longitude and latitude, or x and y
    seconds: np.ndarray  # per fix: NaN where the frame is not timed


@dataclass(frozen=True)
class Cleaned:
    """What cleaning did, and the limits that it used."""

    repeats: int
    jumps: int
    speed_limit: float  # metres a second
    gaps: int
    longest_gap: float  # seconds
    stops: int


@dataclass(frozen=True)
class Trips:
    """Cleaned trips. Trip i is rows bounds[i] to bounds[i + 1] of the per-fix arrays."""

    frame: Frame
    table: pd.DataFrame  # per trip: trajectory, track, start, end, fixes, length
    bounds: np.ndarray
    position: np.ndarray
    seconds: np.ndarray
    left_out: pd.DataFrame  # trajectory, track, and a code for why it is `excluded`
    cleaning: Cleaned | None = None  # none without times

    def __len__(self) -> int:
        return len(self.table)

    def __getstate__(self) -> dict[str, object]:
        # Every method needs the plane, and loading it is far quicker than projecting again.
        return {name: getattr(self, name) for name in (*self.__dataclass_fields__, "xy", "span")}

    @cached_property
    def trip(self) -> np.ndarray:
        """Per fix: its trip."""
        return np.repeat(np.arange(len(self)), np.diff(self.bounds))

    @cached_property
    def centre(self) -> np.ndarray:
        return np.median(self.position[self.bounds[:-1]], axis=0)

    @cached_property
    def xy(self) -> np.ndarray:
        """Per fix: metres east and north of the centre, on an azimuthal equidistant plane."""
        return self.project(self.position)

    @cached_property
    def span(self) -> float:
        """The size of a typical trip: the median diagonal of the boxes around those that move."""
        firsts = self.bounds[:-1]
        sides = np.maximum.reduceat(self.xy, firsts) - np.minimum.reduceat(self.xy, firsts)
        diagonals = np.hypot(*sides.T)
        return float(np.median(diagonals[diagonals > 0])) if diagonals.any() else 1.0

    @property
    def usual_method(self) -> str:
        """Whole trips, unless they are too few or wander too much for their ends to matter."""
        wandering = self.table["length"].median() > _WANDERING * self.span
        return "traclus" if wandering or len(self) < _FEW_TRIPS else "optics"

    def project(self, position: np.ndarray) -> np.ndarray:
        if not self.frame.geographic:
            return position
        return np.column_stack(self._projection(*position.T))

    def unproject(self, xy: np.ndarray) -> np.ndarray:
        """Planar points back in the coordinates of `position`."""
        if not self.frame.geographic:
            return xy
        longitude, latitude = self._projection(xy[:, 0], xy[:, 1], inverse=True)
        turns = np.round((longitude - self.centre[0]) / 360)
        return np.column_stack([longitude - 360 * turns, latitude])

    def path(self, trip: int) -> np.ndarray:
        return self.position[self.bounds[trip] : self.bounds[trip + 1]]

    @cached_property
    def _projection(self) -> Proj:
        return Proj(proj="aeqd", lon_0=self.centre[0], lat_0=self.centre[1], R=RADIUS_METRES)


def tidy(value: float, digits: int = 2) -> float:
    """A suggested setting, short enough to be typed again."""
    return float(f"{value:.{digits}g}")
