"""Every date of the record: used, or left out for the first reason that applies."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import Note

FEWEST_DAYS = 2


@dataclass(frozen=True)
class Exclusions:
    dates: pd.DatetimeIndex  # from the data's first to its last, with none skipped
    reasons: np.ndarray  # a Note for each date that is left out, and None for the rest

    @property
    def used(self) -> np.ndarray:
        return pd.isna(self.reasons)

    @property
    def used_dates(self) -> pd.DatetimeIndex:
        return self.dates[self.used]

    def leave_out(self, days: np.ndarray, reason: Note | Sequence[Note | None]) -> None:
        """There is one reason for all, or one for each date."""
        np.copyto(self.reasons, np.array(reason, object), where=days & self.used)

    def require_days(self) -> None:
        if (used := int(self.used.sum())) < FEWEST_DAYS:
            raise InputError(
                "exclusions.too_few",
                dates=self.dates,
                used=used,
                fewest=FEWEST_DAYS,
                reasons=list(self.reasons[~self.used]),
            )
