"""All that scoring, choosing and checking days need to know of the road."""

from typing import Protocol

import numpy as np
import pandas as pd
from scenarist.analysis.scenarios.corridor import Measure
from scenarist.analysis.scenarios.exclusions import Exclusions


class DayRecord(Protocol):
    """Each array has a row for each of `dates`."""

    @property
    def dates(self) -> pd.DatetimeIndex: ...
    @property
    def exclusions(self) -> Exclusions: ...
    @property
    def filled_share(self) -> np.ndarray: ...
    @property
    def key_measures(self) -> tuple[Measure, ...]: ...
    @property
    def key_readings(self) -> list[np.ndarray]: ...
    @property
    def key_profile(self) -> np.ndarray: ...
    @property
    def location_profiles(self) -> np.ndarray: ...
